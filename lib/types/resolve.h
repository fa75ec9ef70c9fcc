/* Turns a module's tokens and signatures into types and members. context may be NULL where there
 * are no generic arguments. What cannot be found is CLR_UNRESOLVED; see type_system.missing. */
#ifndef TYPES_RESOLVE_H
#define TYPES_RESOLVE_H

#include "types/system.h"

/* token is a TypeDef, TypeRef or TypeSpec. */
clr_status resolve_type(cli_module *module, md_token token, const generic_context *context,
                        cli_type **out, clr_error *error);

/* Modifiers and PINNED are dropped. */
clr_status resolve_sig_type(cli_module *module, const sig_type *type,
                            const generic_context *context, cli_type **out, clr_error *error);

/* Resolves any blob that starts with a calling convention. A field's type is the result; locals
 * and type arguments are the parameters. The parameter list is allocated in memory. */
clr_status resolve_signature(arena *memory, cli_module *module, byte_span blob,
                             const generic_context *context, cli_signature *out, clr_error *error);

/* token is a Field or MemberRef. */
clr_status resolve_field(cli_module *module, md_token token, const generic_context *context,
                         cli_field **out, clr_error *error);

/* token is a MethodDef, MemberRef or MethodSpec. A vararg call site gives the method it calls. */
clr_status resolve_method(cli_module *module, md_token token, const generic_context *context,
                          cli_method **out, clr_error *error);

/* Says whether a token names a field: a Field, or a MemberRef with a field's signature. */
bool token_is_field(const metadata *md, md_token token);

#endif
