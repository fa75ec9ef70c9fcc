/* The C names and definitions of managed types. */
#ifndef ICALLGEN_C_TYPES_H
#define ICALLGEN_C_TYPES_H

#include "icallgen/job.h"

/* Returns value's C type without any stars. */
const char *c_base_type_name(const job *run, icall_value value);

/* Appends value's C type, ready for a declarator: "int32_t " or "clr_string *". */
void c_put_type(buffer *output, const job *run, icall_value value);

/* The same with nothing to follow it: "int32_t". */
void c_put_bare_type(buffer *output, const job *run, icall_value value);

/* Says whether name is reserved, or is that of a type or a constant. */
bool c_name_is_taken(const job *run, const char *name);

/* Takes wanted, which is emptied, or a variant of it that nothing in scope or in the whole file
 * has. memory holds scope. */
const char *c_claim_name(job *run, arena *memory, hash_map *scope, buffer *wanted);

/* Names every layout that the calls reach, and their members, and hashes each. */
clr_status c_name_types(job *run);

/* Returns a hash of type and of every layout that it reaches. */
uint64_t c_reach_hash(job *run, c_type *type);

/* Writes the definition of type, after those of the types that it holds. */
clr_status c_define_type(job *run, c_type *type);

/* Append a call's prototype, and its declaration in C# as a comment. */
void c_put_prototype(buffer *output, const job *run, const job_method *call);
void c_put_declaration_comment(buffer *output, job *run, const job_method *call);

/* Returns the last digits of every link name, which depend only on the table's name. */
const char *c_name_digits(job *run);

/* Returns the prototype, for a message. */
const char *c_prototype(job *run, const job_method *call);

void c_put_assertions(job *run, const c_type *type, buffer *output);

#endif
