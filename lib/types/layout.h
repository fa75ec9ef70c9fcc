/* Where instance fields lie, for the type system's ABI.
 *
 * Automatic layout keeps the order of declaration, as sequential layout does. A bool takes one byte
 * and a char two: this is the managed layout, not a marshalled one. An empty struct takes a byte.
 */
#ifndef TYPES_LAYOUT_H
#define TYPES_LAYOUT_H

#include "types/type.h"

/* Fills in type->layout and the offset of each instance field. A struct needs only the structs
 * within it, and a class its base classes too. A field's type stays unloaded unless it is a value.
 */
clr_status type_load_layout(cli_type *type, clr_error *error);

/* Gives the room that a variable of type takes: a pointer's, for a reference. */
clr_status type_value_layout(cli_type *type, type_layout *out, clr_error *error);

/* Returns the room that a value with that storage takes, unless it is a struct. */
type_layout storage_layout(target_abi abi, element_type storage);

#endif
