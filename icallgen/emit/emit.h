/* The writers of each output. They append to a buffer, whose status the caller checks. */
#ifndef ICALLGEN_EMIT_H
#define ICALLGEN_EMIT_H

#include "icallgen/job.h"

/* What a file's declarations are for. */
typedef enum {
    DECLARE_FOR_IMPLEMENTER,
    DECLARE_FOR_DISPATCHER,
} declaration_use;

/* Appends the comment that opens a generated file, then every type and prototype. */
void emit_declarations(buffer *output, job *run, declaration_use use);

/* Appends what the prototypes need, leaving out the definitions that existing already has. */
void emit_types(buffer *output, const job *run, const char *existing);

void emit_includes(buffer *output, text_vector names);

/* Appends an #error for C compilers, because what is named needs C++. */
void emit_cxx_demand(buffer *output, const char *host_name);

/* Appends a static function for each method that is bound to one of the host's. */
void emit_bound_functions(buffer *output, job *run);

/* Appends the statements of a function that throws NotImplementedException for call. */
void emit_throwing_body(buffer *output, const job *run, const job_method *call);

/* Append what follows the declarations in the source file. */
clr_status emit_clrkit_table(buffer *output, job *run);
clr_status emit_mono_registration(buffer *output, job *run);
clr_status emit_typed_calls(buffer *output, job *run);

void emit_typed_call_declarations(buffer *output, job *run);

/* Appends the start of a static function with call's signature, named prefix and its symbol. */
void emit_wrapper_head(buffer *output, const job *run, const job_method *call, const char *prefix);

/* Says whether Mono must call "clr_barrier_" and the symbol, which emit_mono_barriers defines. */
bool call_needs_barrier(const job *run, const job_method *call);
void emit_mono_barriers(buffer *output, job *run);

typedef enum {
    CALLS_OUT, /* Internal calls. */
    CALLS_IN,  /* Typed calls. */
} call_direction;

/* Appends name, an array of clr_mono_assembly with all that those calls assume. */
clr_status emit_mono_facts(buffer *output, job *run, call_direction direction, const char *name,
                           size_t *assembly_count);

/* Appends the declarations of the functions of Mono's that generated code calls. */
void emit_mono_imports(buffer *output);

void emit_list(buffer *output, const job *run);

/* Appends the whole of the stub file: what it holds now, and then the stubs that it lacks. */
clr_status emit_stubs(buffer *output, job *run);

#endif
