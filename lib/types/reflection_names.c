#include "types/reflection_names.h"

#include "metadata/reflection_name.h"
#include "types/resolve.h"

static clr_status follow_path(arena *scratch, cli_module *module, const reflection_name *name,
                              cli_type **out, clr_error *error)
{
    type_name outermost;

    TRY(reflection_name_outermost(scratch, name, &outermost, error));
    TRY(type_find(module, outermost, out, error));
    for (size_t i = 1; i < name->path.count; i++) {
        TRY(type_find_nested(*out, (type_name){"", name->path.items[i]}, out, error));
    }
    return CLR_OK;
}

clr_status type_find_by_path(cli_module *module, const char *path, cli_type **out, clr_error *error)
{
    arena scratch = {0};
    reflection_name name;
    clr_status status = reflection_name_parse_path(&scratch, path, &name, error);

    if (status == CLR_OK) {
        status = follow_path(&scratch, module, &name, out, error);
    }
    arena_destroy(&scratch);
    return status;
}

/* With no assembly, ECMA-335 II.23.3 means the module's own and then the core library. An enum may
 * be nested in a generic type, but its width does not depend on the type arguments. */
static clr_status find_enum_by_name(arena *scratch, cli_module *module, byte_span text,
                                    cli_type **out)
{
    reflection_name name;

    TRY(reflection_name_parse(scratch, text, &name, NULL));
    if (name.assembly != NULL) {
        const char *simple = arena_copy(scratch, name.assembly, strcspn(name.assembly, ","));

        TRY(allocated(simple != NULL, NULL));
        TRY(type_system_find_assembly(module->system, module, simple, &module, NULL));
        return follow_path(scratch, module, &name, out, NULL);
    }

    const clr_status status = follow_path(scratch, module, &name, out, NULL);
    return status == CLR_UNRESOLVED && module->system->core != NULL
               ? follow_path(scratch, module->system->core, &name, out, NULL)
               : status;
}

static clr_status find_underlying_type(void *module, attribute_enum type, element_type *out,
                                       clr_error *error)
{
    arena scratch = {0};
    cli_type *found = NULL;
    const clr_status status = type.token != 0
                                  ? resolve_type(module, type.token, NULL, &found, NULL)
                                  : find_enum_by_name(&scratch, module, type.name, &found);

    arena_destroy(&scratch);
    if (status == CLR_OK && found->is_enum) {
        *out = found->storage;
    }
    return allocated(status != CLR_NO_MEMORY, error);
}

enum_resolver module_enum_resolver(cli_module *module)
{
    return (enum_resolver){.underlying_type = find_underlying_type, .context = module};
}
