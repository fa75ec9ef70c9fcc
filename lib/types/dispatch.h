/* Which method a virtual call reaches (ECMA-335 II.10.3 and II.12.2). */
#ifndef TYPES_DISPATCH_H
#define TYPES_DISPATCH_H

#include "types/type.h"

/* A class's virtual methods have slots; an override shares the slot of what it overrides. */
clr_status type_slot_count(cli_type *type, uint32_t *out, clr_error *error);
clr_status method_slot(cli_method *method, uint32_t *out, clr_error *error);

/* Gives the method that fills a slot for type. It may be abstract, or generic and uninstantiated.
 */
clr_status type_slot_method(cli_type *type, uint32_t slot, cli_method **out, clr_error *error);

/* Gives what a call of declared reaches on exactly type, with declared's type arguments. declared
 * is any method of a base class or an interface, static ones included. If type has no
 * implementation, that is CLR_UNRESOLVED. */
clr_status method_dispatch(cli_type *type, cli_method *declared, cli_method **out,
                           clr_error *error);

/* Gives the method of type that answers for an interface's, as reflection reports it: it may be a
 * class's abstract method, and is NULL where a call would find no body, or no best one. */
clr_status method_map_interface(cli_type *type, cli_method *declared, cli_method **out,
                                clr_error *error);

/* Says whether two methods have the same name and signature, given their parents' arguments. */
bool methods_are_alike(const cli_method *a, const cli_method *b);

/* Resolves both sides of a MethodImpl row of type. */
clr_status type_method_impl(cli_type *type, md_token row, cli_method **declaration,
                            cli_method **body, clr_error *error);

/* Gives the member of type, or of one of its ancestors, that has the same definition as method. */
clr_status method_seen_from(cli_type *type, const cli_method *method, cli_method **out,
                            clr_error *error);

#endif
