/* Where the core libraries of the engine and of Mono are installed. */
#ifndef ICALLGEN_CORLIB_H
#define ICALLGEN_CORLIB_H

#include "base/arena.h"

#define MONO_FRAMEWORK "/usr/lib/mono/4.5"

/* Returns where corlib.dll is if it was installed with this program; "" if that cannot be told, and
 * NULL if memory ran out. */
const char *installed_corlib_path(arena *memory);

#endif
