/* Files, folders and links, by name. A negative result is an error number, negated. */
#ifndef BASE_PLATFORM_PATHS_H
#define BASE_PLATFORM_PATHS_H

#include "base/common.h"

enum {
    PLATFORM_PATH_SIZE = 4096, /* Holds any path that the system takes, with its terminator. */
};

int platform_make_folder(const char *path, uint32_t permissions);
int platform_remove_file(const char *path);
int platform_remove_folder(const char *path);

/* Replaces any file that has the new name, in one step. */
int platform_rename(const char *from, const char *to);

int platform_make_link(const char *path, const char *target);
int platform_make_hard_link(const char *path, const char *target);

/* Returns the size of the target, which is not terminated. */
int platform_read_link(const char *path, char target[PLATFORM_PATH_SIZE]);

int platform_set_permissions(const char *path, uint32_t permissions);

/* Times count 100 ns from 1970. */
int platform_set_times(const char *path, int64_t accessed, int64_t written);

/* Calls visit for each name in a folder, other than "." and "..", in no particular order. */
int platform_list_folder(const char *path, void (*visit)(void *context, const char *name),
                         void *context);

/* Gives the absolute path of something that exists, with no link in it. */
int platform_real_path(const char *path, char out[PLATFORM_PATH_SIZE]);

/* Gives the real path of the running program. */
int platform_program_path(char out[PLATFORM_PATH_SIZE]);

int platform_current_folder(char out[PLATFORM_PATH_SIZE]);
int platform_set_current_folder(const char *path);

/* Makes a folder that only this user can enter, among the system's temporary files. Its name starts
 * with prefix. After a failure, out is the path that was tried. */
int platform_make_temporary_folder(const char *prefix, char out[PLATFORM_PATH_SIZE]);

/* Removes a folder and all that is in it. It follows no link. */
int platform_remove_tree(const char *path);

#endif
