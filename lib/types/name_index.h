/* Finds a type's members by name. A type with many has them indexed when it is defined, so that
 * resolving every member of a generated class does not take quadratic time. Private to lib/types.
 */
#ifndef TYPES_NAME_INDEX_H
#define TYPES_NAME_INDEX_H

#include "types/system.h"

typedef enum {
    NAMES_OF_FIELDS,
    NAMES_OF_METHODS,
    NAMES_OF_OVERRIDDEN, /* The declarations of its MethodImpl rows. */
    NAME_KIND_COUNT
} name_kind;

/* Sets type->names, if type is large enough to gain by it. */
clr_status type_index_names(cli_type *type, clr_error *error);

/* Returns the first position from start on whose name is name, or UINT32_MAX. A position is an
 * index among the type's fields or methods, or the number of a MethodImpl row. */
uint32_t type_next_named(const cli_type *type, name_kind kind, const char *name, uint32_t start);

#endif
