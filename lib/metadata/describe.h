/* Names rows for people, close to how C# writes them: "Game.Player::Jump(float, ref int)".
 *
 * The text is for messages and listings, and need not be unique. What cannot be decoded appears
 * as its token. */
#ifndef METADATA_DESCRIBE_H
#define METADATA_DESCRIBE_H

#include "base/buffer.h"
#include "metadata/query.h"
#include "metadata/signature.h"

/* Appends the name of a type, a member with its parent and parameters, or any other row. */
void describe_token(buffer *output, const metadata *md, md_token token);

/* Appends a type from a signature. Generic parameters take their names from owner, a MethodDef or
 * TypeDef; with 0 they appear as !0 and !!0. */
void describe_sig_type(buffer *output, const metadata *md, const sig_type *type, md_token owner);

/* Appends a method's parameter types, in parentheses. */
void describe_parameters(buffer *output, const metadata *md, const signature *method,
                         md_token owner);

/* Returns describe_token's text, in memory; "" if that ran out. */
const char *token_description(arena *memory, const metadata *md, md_token token);

/* Returns C#'s keyword for a simple element type, or its name if it has none. */
const char *element_keyword(element_type element);

#endif
