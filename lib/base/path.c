/* Path arithmetic, and looking for a file as a case-blind file system would. */
#include "base/path.h"

#include <strings.h>

#include "base/platform/files.h"
#include "base/platform/paths.h"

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
    char real[PLATFORM_PATH_SIZE];

    if (platform_real_path(path, real) == 0) {
        return arena_copy_text(memory, real);
    }

    const char *folder = path_folder(memory, path);
    if (folder != NULL && platform_real_path(folder, real) == 0) {
        return path_join(memory, real, path_name(path));
    }
    return folder != NULL ? arena_copy_text(memory, path) : NULL;
}

static bool is_there(const char *path, bool as_folder)
{
    file_facts facts;

    return platform_path_facts(path, &facts) == 0 && (facts.kind == FILE_KIND_FOLDER) == as_folder;
}

typedef struct {
    arena *memory;
    const char *parent;
    const char *name;
    bool as_folder;
    char *best;
} name_search;

static void consider_name(void *context, const char *name)
{
    name_search *search = context;
    char *path = strcasecmp(name, search->name) == 0
                     ? path_join(search->memory, search->parent, name)
                     : NULL;

    if (path != NULL && is_there(path, search->as_folder) &&
        (search->best == NULL || strcmp(path, search->best) < 0)) {
        search->best = path;
    }
}

static char *find_any_case(arena *memory, char *exact, bool as_folder)
{
    if (exact == NULL || is_there(exact, as_folder)) {
        return exact;
    }

    char *parent = strlen(exact) < PLATFORM_PATH_SIZE ? path_folder(memory, exact) : NULL;
    if (parent != NULL && strlen(parent) < strlen(exact) && strchr(exact, '/') != NULL) {
        parent = find_any_case(memory, parent, true);
    }

    name_search search = {memory, parent, path_name(exact), as_folder, NULL};
    if (parent != NULL) {
        platform_list_folder(parent, consider_name, &search);
    }
    return search.best;
}

char *path_find_any_case(arena *memory, const char *folder, const char *name)
{
    return find_any_case(memory, path_join(memory, folder, name), false);
}

char *path_find_folder_any_case(arena *memory, const char *path)
{
    return find_any_case(memory, arena_copy_text(memory, path), true);
}
