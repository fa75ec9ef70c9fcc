/* Finds what an assembly needs from the framework and the core library lacks. */
#ifndef TOOLS_MISSING_H
#define TOOLS_MISSING_H

#include "types/system.h"

/* Appends a line for each type and member, sorted. A missing type's members are left out. */
clr_status list_missing(cli_module *module, buffer *output, clr_error *error);

#endif
