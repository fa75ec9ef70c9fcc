/* The fields and methods that a type declares. */
#ifndef TYPES_MEMBER_H
#define TYPES_MEMBER_H

#include "types/type.h"

/* Static and instance fields, in the order of their declaration. */
uint32_t type_field_count(const cli_type *type);
clr_status type_field_at(cli_type *type, uint32_t index, cli_field **out, clr_error *error);
clr_status field_load_type(cli_field *field, clr_error *error);

uint32_t type_method_count(const cli_type *type);
clr_status type_method_at(cli_type *type, uint32_t index, cli_method **out, clr_error *error);
clr_status method_load_signature(cli_method *method, clr_error *error);

/* Gives a generic method with its type arguments. */
clr_status method_instantiate(cli_method *method, type_list arguments, cli_method **out,
                              clr_error *error);

/* Returns the index of the first method from start on that has that name, or the method count. */
uint32_t type_next_method_named(const cli_type *type, const char *name, uint32_t start);

/* Find a member that type itself declares; CLR_UNRESOLVED if there is none. The method is the
 * first with that name and that many parameters, or any number if the count is negative. */
clr_status type_find_field(cli_type *type, const char *name, cli_field **out, clr_error *error);
clr_status type_find_method(cli_type *type, const char *name, int32_t parameter_count,
                            cli_method **out, clr_error *error);

/* Gives one of an array type's own methods. A constructor takes parameter_count integers. */
clr_status type_array_method(cli_type *array, array_method operation, uint32_t parameter_count,
                             cli_method **out, clr_error *error);

#endif
