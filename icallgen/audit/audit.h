/* One run of clraudit: what its passes share. Each pass fills in the members marked with its name.
 *
 * libclang ends the process when memory runs out, and so do the helpers here. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "base/diagnostic.h"
#include "icallgen/audit/options.h"
#include "icallgen/audit/shape.h"
#include "icallgen/audit/value.h"
#include "types/system.h"

/* docs/clraudit.md lists these. */
typedef enum {
    CODE_NONE = 0,
    CODE_FILE = 1001,
    CODE_SOURCE = 1002,
    CODE_ACCEPT_LINE = 1003,
    CODE_UNREGISTERED = 2001,
    CODE_NOT_EXPORTED = 2002,
    CODE_COUNT = 2003,
    CODE_INDIRECTION = 2004,
    CODE_NUMBER = 2005,
    CODE_LAYOUT = 2006,
    CODE_STRING = 2007,
    CODE_CALLBACK = 2008,
    CODE_ENUM = 2009,
    CODE_CONVENTION = 2010,
    CODE_OBJECT = 2011,
    CODE_MONO_STRUCT = 2012,
    CODE_DEAD = 3001,
    CODE_OTHER_ABI = 3002,
    CODE_STALE_ACCEPTANCE = 3003,
    CODE_PASSED_ERROR = 3004,
} finding_code;

typedef struct {
    const char *name;
    const char *declaration; /* "float mass(Handle id)". */
    source_place place;
    const shape *type;
    bool is_defined;
    bool is_static;
    bool is_mangled; /* It lacks extern "C". */
} native_function;

/* A call of mono_add_internal_call, with its arguments worked out. */
typedef struct registration {
    const char *key;                 /* UNKNOWN_TEXT stands for each part that is not known. */
    const native_function *function; /* NULL if it is not known. */
    source_place place;
    struct registration *next; /* With the same key. */
    bool is_used;
} registration;

typedef struct {
    md_token token;
    md_token declared; /* The method that people wrote: for LibraryImport, the one around it. */
    const char *name;  /* "Game.Player::Jump(float)". */
    const char *key;   /* An internal call's, with its parameters; otherwise NULL. */
    const char *entry; /* An import's name in its library; otherwise NULL. */
    const char *library;
} managed_method;

typedef struct {
    finding_code code;
    source_place place;
    const char *method; /* The managed method, or a registration's key. */
    const char *where;  /* "parameter 2 (body)", or NULL. */
    const char *cause;
    const char *managed; /* The two declarations; either may be NULL. */
    const char *native;
    const char *fix;
    bool is_shared; /* It is about a type, so other methods may have the same one. */
    bool is_accepted;
} finding;

typedef struct {
    source_place place;
    const char *method;
    const char *reason;
} unchecked_item;

typedef struct {
    arena memory;
    diagnostic_sink sink;
    clr_error error;
    audit_options options;
    text_vector inputs; /* Every file that was read. */

    /* load_methods. */
    type_system system;
    cli_module *module;
    VECTOR(managed_method) methods;
    hash_map
        foreign_keys;    /* Of the internal calls of -r assemblies, with and without parameters. */
    hash_map prototypes; /* By the name of each import: a native_function, once one is found. */
    bool has_mangled_imports;

    /* read_sources. */
    abi_id abi;
    bool has_microsoft_cxx;
    call_graph calls;
    hash_map read_headers;
    hash_map defined_records;          /* By name: an incomplete one where two differ. */
    VECTOR(shape *) undefined_records; /* Those that their own source only declares. */
    double parsing_seconds;

    VECTOR(registration *) registrations; /* resolve_registrations. */

    /* compare_methods. */
    hash_map managed_shapes;
    uint32_t depth; /* Of the types that are being followed through pointers. */
    hash_map compared_types;
    VECTOR(finding) findings;
    VECTOR(unchecked_item) unchecked;
    size_t checked_count;
} audit;

/* Returns pointer, unless it is NULL. */
void *audit_need(const void *pointer);
void audit_need_true(bool has_worked);

#define AUDIT_NEW(run, type) ((type *)audit_need(ARENA_NEW(&(run)->memory, type)))
#define AUDIT_PUSH(run, vector, ...) \
    audit_need_true(VECTOR_PUSH(&(run)->memory, vector, __VA_ARGS__))

const char *audit_format(audit *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the entry for key, which is copied. It is valid until the next insertion. */
map_entry *audit_entry(audit *run, hash_map *map, byte_span key);

shape *audit_shape(audit *run, shape content);

/* Reports a fault that stops the audit. */
void audit_fail(audit *run, source_place place, finding_code code, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline bool code_is_error(finding_code code)
{
    return code != CODE_NONE && code < CODE_DEAD;
}

/* The passes, in order. */
clr_status load_methods(audit *run);
clr_status read_sources(audit *run);
clr_status resolve_registrations(audit *run);
clr_status compare_methods(audit *run);
clr_status accept_findings(audit *run);
clr_status write_report(audit *run);

#endif
