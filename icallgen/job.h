/* One run of icallgen: what its passes share. Each pass fills in the members marked with its name.
 *
 * A pass reports every fault that it finds in users' input, through job_report, and goes on. It
 * returns a failure, with job.error set, only when it cannot go on. */
#ifndef ICALLGEN_JOB_H
#define ICALLGEN_JOB_H

#include "base/diagnostic.h"
#include "icallgen/input/list_file.h"
#include "icallgen/model/mono_passing.h"
#include "icallgen/model/symbol.h"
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

/* An internal call, or a managed method that the host calls. */
typedef struct {
    /* collect, or read_typed_calls. */
    md_token token;
    signature decoded;
    const char *symbol;
    const char *description;
    call_role role;

    /* read_bindings. */
    const char *host_function;
    bool host_takes_thread;
    bool is_raw;
    bool is_direct;        /* It is handed the true addresses of its by-ref parameters. */
    size_t pattern_length; /* The rank of the line that bound it; see bind_method. */

    /* map_types. An excluded call has only a result, and only for Mono. */
    icall_signature shape;

    /* write_prototypes. */
    const char *function_type;     /* "void (*)(clr_thread *, float)". */
    uint32_t function_type_number; /* Calls with one function type share it. */
    const char **parameter_names;
    const char *link_suffix; /* "_abi" and the hash; only for --header and --check. */

    const char *mono_key; /* check_for_mono. */
    bool is_found;        /* By check_objects; or by a --calls file. */
} job_method;

typedef VECTOR(job_method) method_vector;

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
    c_form form;
    u32_vector references; /* Their offsets; empty until they are needed. */
} c_type;

typedef struct {
    arena memory;
    diagnostic_sink sink;
    clr_error error;
    bool is_out_of_memory; /* Set by job_check and its like. */
    icallgen_options options;
    buffer scratch; /* For text that is copied at once. */

    /* load_assemblies. */
    type_system system;
    cli_module *module;
    const char *name;

    /* collect. */
    method_vector calls; /* In the order of their rows. */
    hash_map calls_by_symbol;

    /* read_bindings. */
    text_vector includes;
    text_vector included_sources; /* Only the generated source may include these. */
    VECTOR(type_binding *) type_bindings;
    hash_map type_bindings_by_name;

    method_vector typed_calls; /* read_typed_calls. */

    /* map_types. Each direction is checked against only the layouts that it reaches. */
    icall_shapes shapes; /* Those of the internal calls, and then those of the typed calls. */
    size_t internal_layout_count;
    size_t internal_fact_count;
    icall_shapes typed_shapes;
    c_type **types;                 /* By icall_layout.index. Several may be one. */
    VECTOR(c_type *) ordered_types; /* Each after those that it holds. */
    hash_map global_names;
    icall_fact_vector facts;
    buffer definition_text;

    hash_map function_types; /* write_prototypes. */

    mono_marshalling marshalling; /* check_for_mono. */

    /* write_outputs. */
    const buffer *printed;
    clr_status print_status; /* Of job_drain. */
} job;

/* Reports an error at a place, or in the assembly if the place has no file. */
void job_report(job *run, source_place place, fault_code code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* These return text that lasts as long as the job, or "" after noting that memory ran out.
 * job_check takes the result of an allocation; job_keep copies the buffer and empties it. */
const char *job_check(job *run, const char *text);
const char *job_keep(job *run, buffer *text);
const char *job_format(job *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the text in run->scratch, until that is next written to, and empties it. */
const char *job_borrow(job *run);

/* Prints and empties output if it is run->printed and has grown. Fresh memory costs more than the
 * text that fills it, so a source for standard output is not held whole. */
void job_drain(job *run, buffer *output);

/* Says whether anything that is asked for needs C types. A plain list does not. */
bool job_needs_types(const job *run);

static inline bool job_is_for_mono(const job *run)
{
    return run->options.runtime == RUNTIME_MONO;
}

static inline bool call_has_code(const job_method *call)
{
    return call->role == ROLE_REQUIRED || call->role == ROLE_BOUND;
}

static inline bool value_is_void(icall_value value)
{
    return value.element == ELEMENT_VOID && value.indirection == 0;
}

/* Returns the declared type of one of shape's parameters, or NULL for "this". */
static inline const sig_type *call_declared_parameter(const job_method *call, uint32_t index)
{
    return index < call->shape.has_this
               ? NULL
               : sig_unmodified(
                     &call->decoded.items[call->decoded.count - (call->shape.count - index)]);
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
clr_status read_typed_calls(job *run);
clr_status map_types(job *run);
clr_status write_prototypes(job *run);
clr_status check_for_mono(job *run);
clr_status check_objects(job *run);
clr_status write_outputs(job *run);

/* Decodes the signature of method->token, and gives it its symbol and description. */
clr_status describe_job_method(job *run, job_method *method, symbol_form form, buffer *text);

#endif
