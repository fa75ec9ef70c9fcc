#include "interop/libraries.h"

#include <strings.h>

#include "base/path.h"
#include "base/platform/platform.h"
#include "interop/c_runtime.h"
#include "interop/form.h"
#include "runtime/exception.h"
#include "types/system.h"

typedef struct {
    arena memory;
    const char *folder;
    const char *reason; /* The most telling of the failures. */
} search;

static void *try_file(search *s, const char *path)
{
    const char *reason = NULL;
    void *library = path != NULL ? platform_library_open(path, &reason) : NULL;

    if (reason != NULL && (s->reason == NULL || strstr(reason, "No such file") == NULL)) {
        s->reason = arena_copy_text(&s->memory, reason);
    }
    return library;
}

/* Tries the spellings that .NET does, beside the assembly and then where the system looks. */
static void *open_library(search *s, const char *name)
{
    static const char *const affixes[][2] = {{"", ".so"}, {"lib", ".so"}, {"", ""}, {"lib", ""}};
    const char *stem = strcasecmp(path_extension(name), ".dll") == 0 && path_name(name) == name
                           ? path_stem(&s->memory, name)
                           : name;
    void *library = NULL;

    for (size_t i = 0; library == NULL && stem != NULL && i < COUNT_OF(affixes); i++) {
        const char *file = arena_format(&s->memory, "%s%s%s", affixes[i][0], stem, affixes[i][1]);

        if (file != NULL && file[0] != '/' && s->folder != NULL) {
            library = try_file(s, arena_format(&s->memory, "%s/%s", s->folder, file));
        }
        library = library != NULL ? library : try_file(s, file);
    }
    return library;
}

/* The files of these names are linker scripts, if they exist at all. */
static bool is_c_library(const char *name)
{
    static const char *const parts[] = {"c", "m", "dl", "rt", "pthread"};

    name += strncmp(name, "lib", strlen("lib")) == 0 ? strlen("lib") : 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const size_t length = strlen(parts[i]);

        if (strncmp(name, parts[i], length) == 0 &&
            (name[length] == '\0' || strcmp(name + length, ".so") == 0)) {
            return true;
        }
    }
    return false;
}

static void *find_function(search *s, void *library, const char *name, uint32_t flags)
{
    const bool is_wide = (flags & PINVOKE_CHAR_SET_MASK) == PINVOKE_CHAR_SET_UNICODE;
    void *function = platform_library_find(library, name);

    if (function == NULL && (flags & PINVOKE_NO_MANGLE) == 0) {
        name = arena_format(&s->memory, "%s%c", name, is_wide ? 'W' : 'A');
        function = name != NULL ? platform_library_find(library, name) : NULL;
    }
    return function;
}

static void *open_scope(search *s, const char *scope)
{
    return c_runtime_is_library(scope) || is_c_library(scope) || strcmp(scope, "__Internal") == 0
               ? platform_library_open(NULL, &s->reason)
               : open_library(s, scope);
}

static void *finish_search(clr_thread *thread, search *s, const char *name, void *library)
{
    if (library == NULL) {
        throw_message(thread, FAULT_DLL_NOT_FOUND, "The library '%s' does not load: %s", name,
                      s->reason != NULL ? s->reason : "it has no name");
    }
    arena_destroy(&s->memory);
    return library;
}

void *library_search(clr_thread *thread, const cli_module *module, const char *name)
{
    search s = {0};

    s.folder = module != NULL ? path_folder(&s.memory, module->file->path) : NULL;
    return finish_search(thread, &s, name, name[0] != '\0' ? open_scope(&s, name) : NULL);
}

void *library_open(clr_thread *thread, const char *path)
{
    search s = {0};

    return finish_search(thread, &s, path, path[0] != '\0' ? try_file(&s, path) : NULL);
}

/* chosen is the library that the program's own resolver gave, or NULL. */
static void *bind(clr_thread *thread, search *s, void *chosen, const char *scope, const char *name,
                  uint32_t flags)
{
    const bool is_windows_runtime = chosen == NULL && c_runtime_is_library(scope);
    void *library = chosen != NULL ? chosen : open_scope(s, scope);
    const c_runtime_function *same = c_runtime_find(name);

    if (library == NULL) {
        throw_message(thread, FAULT_DLL_NOT_FOUND,
                      "The library '%s', which should supply '%s', does not load: %s", scope, name,
                      s->reason != NULL ? s->reason : "out of memory");
        return NULL;
    }

    void *function = !is_windows_runtime ? find_function(s, library, name, flags)
                     : same != NULL      ? platform_library_find(library, same->host_name)
                                         : NULL;
    if (function == NULL) {
        throw_message(thread, FAULT_ENTRY_POINT_NOT_FOUND,
                      "The library '%s' has no function '%s'%s.", scope, name,
                      is_windows_runtime ? ": this system's C library has nothing that is the same"
                                         : "");
    }
    return function;
}

void *library_bind(clr_thread *thread, const cli_method *method)
{
    const cli_module *module = method->parent->module;
    const metadata *md = module->md;
    const md_token impl_map = md_find(md, COL_IMPL_MAP_MemberForwarded, method->token);
    const char *scope = md_name(md, md_reference(md, COL_IMPL_MAP_ImportScope, impl_map));
    const char *name = md_string(md, COL_IMPL_MAP_ImportName, impl_map);
    void *chosen = (void *)form_call(thread, "ResolveLibrary", method, scope);
    search s = {0};

    if (thread->exception != NULL) {
        return NULL;
    }
    s.folder = path_folder(&s.memory, module->file->path);

    void *function = bind(thread, &s, chosen, scope, name[0] != '\0' ? name : method->name,
                          md_value(md, COL_IMPL_MAP_MappingFlags, impl_map));
    arena_destroy(&s.memory);
    return function;
}
