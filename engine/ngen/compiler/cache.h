/* The user's cache of native images, for this build of the engine. */
#ifndef NGEN_COMPILER_CACHE_H
#define NGEN_COMPILER_CACHE_H

#include "ngen/format.h"

/* Writes a shared object as the image for module: to path, or if that is NULL to the cache, in
 * place of any earlier image of the same file. */
clr_status cache_store(arena *memory, const cli_module *module, byte_span object, const char *path,
                       clr_error *error);

/* Removes the images of the assembly at a path, which need not exist any more. */
clr_status cache_remove(arena *memory, const char *assembly, clr_error *error);

/* Appends a line for each image: its assembly, a tab and its own path. */
clr_status cache_list(buffer *output, clr_error *error);

#endif
