/* The dependencies on those of Microsoft's C runtimes that are side-by-side assemblies. */
#include <strings.h>

#include "manifest/merge.h"
#include "manifest/values.h"

static const struct {
    const char *suffix; /* Of the DLL's name, after msvcr, msvcp or msvcm. */
    const char *name;
    const char *version; /* The first, which every later release's policy redirects. */
} runtimes[] = {
    {"80", "Microsoft.VC80.CRT", "8.0.50608.0"},
    {"80d", "Microsoft.VC80.DebugCRT", "8.0.50608.0"},
    {"90", "Microsoft.VC90.CRT", "9.0.21022.8"},
    {"90d", "Microsoft.VC90.DebugCRT", "9.0.21022.8"},
};

static const char runtime_key_token[] = "1fc8b3b9a1e18e3b";

/* Returns the DLL's index in runtimes, or the count if it is in none. */
static size_t find_runtime(const char *dll_name)
{
    static const char stem[] = "msvc";
    const size_t kind = strlen(stem);

    if (strncasecmp(dll_name, stem, kind) != 0 || strspn(dll_name + kind, "rpmRPM") != 1) {
        return COUNT_OF(runtimes);
    }

    const char *suffix = dll_name + kind + 1;
    for (size_t i = 0; i < COUNT_OF(runtimes); i++) {
        const size_t length = strlen(runtimes[i].suffix);

        if (strncasecmp(suffix, runtimes[i].suffix, length) == 0 &&
            (suffix[length] == '\0' || strcasecmp(suffix + length, ".dll") == 0)) {
            return i;
        }
    }
    return COUNT_OF(runtimes);
}

bool manifest_is_crt_dll(const char *dll_name)
{
    return find_runtime(dll_name) < COUNT_OF(runtimes);
}

static bool depends_on(manifest *work, const char *name)
{
    const dependency_list list = list_dependencies(work, work->root);

    for (size_t i = 0; i < list.count; i++) {
        if (strcasecmp(element_get(list.items[i].identity, "name"), name) == 0) {
            return true;
        }
    }
    return false;
}

clr_status manifest_add_crt_dependency(manifest *target, const char *dll_name, pe_machine machine,
                                       const char *origin)
{
    const uint32_t start = step_start(target);
    const size_t index = find_runtime(dll_name);

    if (index < COUNT_OF(runtimes) && !depends_on(target, runtimes[index].name)) {
        xml_element *root = fragment_create(target, origin);
        xml_element *identity = element_add_reference(target, root);

        element_set(target, identity, "type", "win32");
        element_set(target, identity, "name", runtimes[index].name);
        element_set(target, identity, "version", runtimes[index].version);
        element_set(target, identity, "processorArchitecture", architecture_name(machine));
        element_set(target, identity, "publicKeyToken", runtime_key_token);
        merge_tree(target, root);
    }
    return step_status(target, start);
}
