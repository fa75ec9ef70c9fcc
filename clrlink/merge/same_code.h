/* Compares methods of two inputs before either is merged. */
#ifndef CLRLINK_SAME_CODE_H
#define CLRLINK_SAME_CODE_H

#include "merge/input_types.h"

/* Says whether two MethodDefs have the same instructions and handlers, but for nop. What they refer
 * to is compared by name, so visit is called for each type of second's that the code depends on. */
bool have_same_code(linker *link, input_row first, input_row second, type_visitor visit,
                    void *context);

#endif
