/* Finds the types that hosts and attribute blobs name in reflection's syntax. */
#ifndef TYPES_REFLECTION_NAMES_H
#define TYPES_REFLECTION_NAMES_H

#include "metadata/attribute.h"
#include "types/system.h"

/* Finds a type that module defines or forwards, from a name such as "N.Outer+Inner". */
clr_status type_find_by_path(cli_module *module, const char *path, cli_type **out,
                             clr_error *error);

/* Returns what attribute_decode needs for the attributes of module. It loads the assembly of each
 * enum, and leaves the decoder to infer the width of one that cannot be found. */
enum_resolver module_enum_resolver(cli_module *module);

#endif
