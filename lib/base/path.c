/* Path arithmetic, and looking for a file as a case-blind file system would. */
#include "base/path.h"

#include <dirent.h>
#include <strings.h>

#include "base/file.h"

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

char *path_find_any_case(arena *memory, const char *folder, const char *name)
{
    char *exact = path_join(memory, folder, name);
    char *best = NULL;

    if (exact == NULL || file_exists(exact)) {
        return exact;
    }

    const char *parent = path_folder(memory, exact);
    DIR *listing = parent == NULL ? NULL : opendir(parent);
    if (listing == NULL) {
        return NULL;
    }
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (strcasecmp(entry->d_name, path_name(exact)) == 0) {
            char *path = path_join(memory, parent, entry->d_name);

            if (path != NULL && file_exists(path) && (best == NULL || strcmp(path, best) < 0)) {
                best = path;
            }
        }
    }
    closedir(listing);
    return best;
}
