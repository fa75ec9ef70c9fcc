/* One run of icallgen: what its passes share. Each pass fills in the members marked with its name.
 *
 * A pass reports every fault that it finds in users' input, through job_report, and goes on. It
 * returns a failure, with job.error set, only when it cannot go on. */
#ifndef ICALLGEN_JOB_H
#define ICALLGEN_JOB_H

#include "base/diagnostic.h"
#include "icallgen/options.h"
#include "types/icall_shapes.h"

/* docs/icallgen.md lists these. */
typedef enum {
    FAULT_FILE = 1001,
    FAULT_SAME_SYMBOL = 1002,
    FAULT_NO_C_FORM = 1003,
    FAULT_TYPE = 1004,
    FAULT_LIST_ENTRY = 1005,
    FAULT_STALE_OUTPUT = 1006,
    FAULT_MONO_KEY = 2001,
    FAULT_MONO_STRUCT = 2002,
    FAULT_MISSING = 3001,
    FAULT_UNDECLARED = 3002,
    FAULT_CHANGED = 3003,
} fault_code;

/* A line of an exclusion or bindings file. */
typedef struct {
    const char *file;
    uint32_t line;
} source_place;

typedef struct {
    source_place place;
    const char *managed_name;
    const char *host_name;
    text_vector members; /* The host's names for the fields; empty if they are the same. */
    bool is_used;
} type_binding;

typedef enum {
    ROLE_REQUIRED, /* Someone must define its symbol. */
    ROLE_BOUND,    /* An existing function of the host's implements it. */
    ROLE_EXCLUDED,
    ROLE_COM, /* Flagged, but the runtime asks for no code. */
} call_role;

typedef struct {
    /* collect. */
    md_token token;
    signature decoded;
    const char *symbol;
    const char *description;
    call_role role;

    /* read_bindings. */
    const char *host_function;
    bool host_takes_thread;
    bool is_raw;

    /* map_types. An excluded call has only a result, and only for Mono. */
    icall_signature shape;

    /* write_prototypes. */
    const char *function_type; /* "void (*)(clr_thread *, float)". */
    const char *prototype;
    const char *declaration; /* In C#. */
    const char **parameter_names;
    const char *link_suffix; /* "_abi" and the hash; only for --header and --check. */

    const char *mono_key; /* check_for_mono. */
    bool is_found;        /* check_objects. */
} internal_call;

/* The C form of a struct or an enum. */
typedef struct c_type {
    const icall_layout *layout;
    const char *name;
    const char **member_names;
    const type_binding *binding;
    const char *guard;      /* The macro that says that it is defined. */
    const char *definition; /* With its assertions. */
    uint64_t hash;          /* Of its own layout. */
    uint64_t reach_hash;    /* Of every layout that it reaches; 0 until that is needed. */
    uint32_t visit;
    uint32_t alignment; /* As C has it, which #pragma pack may have lowered. */

    /* These take in the structs within it. */
    uint32_t widest_scalar;
    bool has_padding; /* Members that exist only to place others. */
    bool has_float;
    bool is_misaligned;
    const cli_field *marshalled_field; /* A bool or char that Mono would resize. */
} c_type;

typedef struct {
    arena memory;
    diagnostic_sink sink;
    clr_error error;
    bool is_out_of_memory; /* Set by job_check and its like. */
    icallgen_options options;

    /* load_assemblies. */
    type_system system;
    cli_module *module;
    const char *name;

    /* collect. */
    VECTOR(internal_call) calls; /* In the order of their rows. */
    hash_map calls_by_symbol;

    /* read_bindings. */
    text_vector includes;
    VECTOR(type_binding *) type_bindings;
    hash_map type_bindings_by_name;

    /* map_types. */
    icall_shapes shapes;
    c_type **types;                 /* By icall_layout.index. Several may be one. */
    VECTOR(c_type *) ordered_types; /* Each after those that it holds. */
    hash_map global_names;
    icall_fact_vector facts;
} job;

/* Reports an error at a place, or in the assembly if the place has no file. */
void job_report(job *run, source_place place, fault_code code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* These return text that lasts as long as the job, or "" after noting that memory ran out.
 * job_check takes the result of an allocation; job_keep copies the buffer and empties it. */
const char *job_check(job *run, const char *text);
const char *job_keep(job *run, buffer *text);
const char *job_format(job *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says whether anything that is asked for needs C types. A plain list does not. */
bool job_needs_types(const job *run);

static inline bool job_is_for_mono(const job *run)
{
    return run->options.runtime == RUNTIME_MONO;
}

static inline bool call_has_code(const internal_call *call)
{
    return call->role == ROLE_REQUIRED || call->role == ROLE_BOUND;
}

static inline c_type *job_type(const job *run, const icall_layout *layout)
{
    return run->types[layout->index];
}

/* The passes, in order. */
clr_status load_assemblies(job *run);
clr_status collect(job *run);
clr_status read_exclusions(job *run);
clr_status read_bindings(job *run);
clr_status map_types(job *run);
clr_status write_prototypes(job *run);
clr_status check_for_mono(job *run);
clr_status check_objects(job *run);
clr_status write_outputs(job *run);

/* The first half of check_for_mono, so that one run reports the faults of both. */
clr_status assign_mono_keys(job *run);

#endif
