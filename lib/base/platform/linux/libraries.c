#include "base/platform/libraries.h"

#include <dlfcn.h>
#include <link.h>

#include "base/platform/paths.h"

void *platform_library_open(const char *name, const char **reason)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);

    *reason = library == NULL ? dlerror() : NULL;
    return library;
}

void *platform_library_find(void *library, const char *name)
{
    return dlsym(library, name);
}

void platform_library_close(void *library)
{
    dlclose(library);
}

const char *platform_engine_path(arena *memory)
{
    static const char landmark = 0;
    struct link_map *object = NULL;
    Dl_info unused;

    /* The loader has no name for the program itself. */
    const bool is_library = dladdr1(&landmark, &unused, (void **)&object, RTLD_DL_LINKMAP) != 0 &&
                            object->l_name[0] != '\0';
    char path[PLATFORM_PATH_SIZE];
    const int result =
        is_library ? platform_real_path(object->l_name, path) : platform_program_path(path);

    return result == 0 ? arena_copy_text(memory, path) : NULL;
}
