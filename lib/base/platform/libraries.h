/* Shared libraries. */
#ifndef BASE_PLATFORM_LIBRARIES_H
#define BASE_PLATFORM_LIBRARIES_H

#include "base/arena.h"

/* Opens a shared library, or the program itself for NULL. On failure, *reason says why. */
void *platform_library_open(const char *name, const char **reason);
void *platform_library_find(void *library, const char *name);
void platform_library_close(void *library);

/* Returns the path of the program or shared library that holds the engine, or NULL. */
const char *platform_engine_path(arena *memory);

#endif
