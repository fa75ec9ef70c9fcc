/* Where the references lie in a type's instance fields. */
#ifndef RUNTIME_REFERENCE_MAP_H
#define RUNTIME_REFERENCE_MAP_H

#include "heap/layout.h"
#include "types/type.h"

/* Gives the map of an object of type, from the start of its header. For a value type that is the
 * map of a box. Needs the domain's lock. */
clr_status reference_map_of_object(cli_type *type, reference_map *out, clr_error *error);

/* Gives the map of a variable of type, such as an array's element. Needs the domain's lock. */
clr_status reference_map_of_value(cli_type *type, reference_map *out, clr_error *error);

#endif
