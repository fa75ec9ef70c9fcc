/* Base types, interfaces, and which types are assignable to which. */
#ifndef TYPES_HIERARCHY_H
#define TYPES_HIERARCHY_H

#include "types/type.h"

/* Loads type->base and all of its ancestors. An interface or a generic parameter has none. */
clr_status type_load_base(cli_type *type, clr_error *error);

/* Loads type->interfaces, and the base types too. A vector has the generic list interfaces. */
clr_status type_load_interfaces(cli_type *type, clr_error *error);

/* Gives the types that constrain a generic parameter, resolved in context. */
clr_status type_parameter_constraints(arena *memory, const cli_type *parameter,
                                      const generic_context *context, type_list *out,
                                      clr_error *error);

/* The same, in terms of the declaration that the parameter belongs to. */
clr_status type_own_constraints(cli_type *parameter, type_list *out, clr_error *error);

/* Say whether every type that may stand for type, or that meets constraint, is a reference type. */
clr_status type_is_surely_reference(cli_type *type, bool *out, clr_error *error);
clr_status type_admits_only_references(cli_type *constraint, bool *out, clr_error *error);

/* These need type_load_base first. */
bool type_derives_from(const cli_type *type, const cli_type *ancestor);
bool type_is_delegate(const cli_type *type);

/* Says whether an object whose exact type is source, boxed if it is a value, may be held as
 * target: ECMA-335 I.8.7.1, with variance and array covariance. A generic parameter stands for a
 * boxed value of it. */
clr_status type_is_assignable(cli_type *source, cli_type *target, bool *out, clr_error *error);

/* Says whether source and target instantiate one generic type, and source may stand for target. */
clr_status type_is_variant_of(cli_type *source, cli_type *target, bool *out, clr_error *error);

/* Says whether an array of source may be held as an array of target. */
clr_status type_is_element_compatible(cli_type *source, cli_type *target, bool *out,
                                      clr_error *error);

#endif
