/* Names resolved types and members for people, in the style of metadata/describe.h. */
#ifndef TYPES_DESCRIBE_H
#define TYPES_DESCRIBE_H

#include "types/type.h"

void describe_type(buffer *output, const cli_type *type);

/* Appends the name as Type.ToString() gives it: "System.Collections.Generic.List`1[System.Int32]".
 */
void describe_full_name(buffer *output, const cli_type *type);

/* Appends "(float, bool)", with each type whole however many there are. */
void describe_type_list(buffer *output, type_list types);

/* Appends "Game.Player::Jump(float, bool)". */
void describe_method(buffer *output, cli_method *method);

/* Return the same text, which lasts as long as the type system. They are meant for messages. */
const char *type_description(const cli_type *type);
const char *method_description(cli_method *method);

#endif
