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

void emit_includes(buffer *output, const job *run);

/* Appends an #error for C compilers, because what is named needs C++. */
void emit_cxx_demand(buffer *output, const char *host_name);

/* Appends a static function for each method that is bound to one of the host's. */
void emit_bound_functions(buffer *output, job *run);

/* Appends the statements of a function that throws NotImplementedException for call. */
void emit_throwing_body(buffer *output, const job *run, const internal_call *call);

/* Append what follows the declarations in the source file. */
clr_status emit_clrkit_table(buffer *output, job *run);
void emit_mono_registration(buffer *output, const job *run);

/* Appends the declarations of the functions of Mono's that generated code calls. */
void emit_mono_imports(buffer *output);

void emit_list(buffer *output, const job *run);

clr_status emit_depfile(buffer *output, job *run, text_vector inputs);

/* Appends the whole of the stub file: what it holds now, and then the stubs that it lacks. */
clr_status emit_stubs(buffer *output, job *run);

#endif
