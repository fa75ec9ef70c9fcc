/* The parts of the bind pass: declarations in metadata (bind.c), and the symbols of native code
 * (bind_symbols.c). */
#ifndef CLRLINK_BIND_H
#define CLRLINK_BIND_H

#include "crt/transitions.h"

/* Finds a definition, if there can be one, for each external symbol that lacks it. */
void bind_symbols(linker *link);

#endif
