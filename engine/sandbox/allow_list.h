/* The members of the core library that untrusted code may use. The lists are corlib's resources
 * "*.allowed": each type's name on a line, then its members on lines that start with two
 * spaces. A member that is not listed, overload by overload, is closed. */
#ifndef SANDBOX_ALLOW_LIST_H
#define SANDBOX_ALLOW_LIST_H

#include "types/system.h"

typedef struct {
    arena *memory;
    hash_map sections; /* From a type's name to the byte_span of its members' lines. */
} allow_list;

clr_status allow_list_open(cli_module *core, allow_list *out, clr_error *error);

/* An instance of a generic member is judged by its definition. */
bool allow_list_has_method(const allow_list *list, cli_method *method);
bool allow_list_has_field(const allow_list *list, const cli_field *field);

/* Append the text by which a list names a definition. */
void allow_list_name_type(buffer *output, const cli_type *type);
void allow_list_name_method(buffer *output, cli_method *method);

#endif
