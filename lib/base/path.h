/* Taking paths apart and putting them together. Functions that allocate return NULL when memory
 * runs out. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* Returns what follows the last slash: "a/b.dll" gives "b.dll". */
const char *path_name(const char *path);

/* Returns the name's last dot and what follows it, or the empty end of path if it has none. */
const char *path_extension(const char *path);

/* Returns the name without its extension: "a/b.dll" gives "b". */
char *path_stem(arena *memory, const char *path);

/* Returns the folder that holds path: "a/b.dll" gives "a", and "b.dll" gives ".". */
char *path_folder(arena *memory, const char *path);

/* Returns name within folder. An absolute name stands alone, as does any name within ".". */
char *path_join(arena *memory, const char *folder, const char *name);

/* Returns one spelling for all the paths of a file or folder, which need not exist yet. If its
 * folder does not exist either, that is path itself. */
char *path_canonical(arena *memory, const char *path);

/* Returns the path of the file in folder that Windows would open for name: the exact spelling, or
 * else the first, in byte order, that differs only in the case of ASCII letters, in its folders
 * too. NULL if none, or, with errno set to ENOMEM, if memory ran out. */
char *path_find_any_case(arena *memory, const char *folder, const char *name);

/* The same for the path of a folder. */
char *path_find_folder_any_case(arena *memory, const char *path);

#endif
