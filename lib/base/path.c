/* Path arithmetic, and looking for a file as a case-blind file system would. */
#include "base/path.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash == NULL ? path : slash + 1;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');

    return dot == NULL || dot == name ? name + strlen(name) : dot;
}

char *path_stem(arena *memory, const char *path)
{
    const char *name = path_name(path);

    return arena_copy(memory, name, (size_t)(path_extension(name) - name));
}

char *path_folder(arena *memory, const char *path)
{
    const size_t length = (size_t)(path_name(path) - path);

    if (length == 0) {
        return arena_copy_text(memory, ".");
    }
    return arena_copy(memory, path, length == 1 ? 1 : length - 1);
}

char *path_join(arena *memory, const char *folder, const char *name)
{
    const size_t length = strlen(folder);

    if (name[0] == '/' || length == 0 || strcmp(folder, ".") == 0) {
        return arena_copy_text(memory, name);
    }
    return arena_format(memory, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
}

char *path_canonical(arena *memory, const char *path)
{
    char real[PATH_MAX];

    if (realpath(path, real) != NULL) {
        return arena_copy_text(memory, real);
    }

    const char *folder = path_folder(memory, path);
    if (folder != NULL && realpath(folder, real) != NULL) {
        return path_join(memory, real, path_name(path));
    }
    return folder != NULL ? arena_copy_text(memory, path) : NULL;
}

static bool is_there(const char *path, bool as_folder)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode) == as_folder;
}

static char *find_any_case(arena *memory, char *exact, bool as_folder)
{
    char *best = NULL;

    if (exact == NULL || is_there(exact, as_folder)) {
        return exact;
    }

    char *parent = strlen(exact) < PATH_MAX ? path_folder(memory, exact) : NULL;
    if (parent != NULL && strlen(parent) < strlen(exact) && strchr(exact, '/') != NULL) {
        parent = find_any_case(memory, parent, true);
    }

    DIR *listing = parent == NULL ? NULL : opendir(parent);
    if (listing == NULL) {
        return NULL;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (strcasecmp(entry->d_name, path_name(exact)) == 0) {
            char *path = path_join(memory, parent, entry->d_name);

            if (path != NULL && is_there(path, as_folder) &&
                (best == NULL || strcmp(path, best) < 0)) {
                best = path;
            }
        }
    }
    closedir(listing);
    return best;
}

char *path_find_any_case(arena *memory, const char *folder, const char *name)
{
    return find_any_case(memory, path_join(memory, folder, name), false);
}

char *path_find_folder_any_case(arena *memory, const char *path)
{
    return find_any_case(memory, arena_copy_text(memory, path), true);
}
