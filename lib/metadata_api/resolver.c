/* Follows references between files, through a type system whose modules are all public handles. */
#include <stdlib.h>

#include "metadata_api/handle.h"
#include "types/reflection_names.h"
#include "types/resolve.h"

struct clr_resolver {
    type_system system;
};

static void close_file(void *md)
{
    clr_metadata_close(md);
}

static clr_status open_file(type_system *system, const char *path, const module_file **out,
                            clr_error *error)
{
    clr_metadata *md = NULL;

    TRY(clr_metadata_open(path, &md, error));
    *out = &md->file;
    return allocated(arena_defer(&system->memory, close_file, md), error);
}

static const clr_metadata *handle_of(const cli_module *module)
{
    return (const clr_metadata *)module->file;
}

static clr_status module_of(clr_resolver *resolver, const clr_metadata *md, cli_module **out,
                            clr_error *error)
{
    for (size_t i = 0; i < resolver->system.modules.count; i++) {
        *out = resolver->system.modules.items[i];
        if (handle_of(*out) == md) {
            return CLR_OK;
        }
    }
    return type_system_add(&resolver->system, &md->file, out, error);
}

clr_status clr_resolver_create(const char *const *folders, size_t folder_count, clr_resolver **out,
                               clr_error *error)
{
    clr_resolver *resolver = calloc(1, sizeof *resolver);

    *out = NULL;
    TRY(allocated(resolver != NULL, error));

    type_system *system = &resolver->system;
    type_system_init(system, target_abi_of_host());
    system->open_file = open_file;
    system->missing_assembly_fix = "give its folder to clr_resolver_create";
    for (size_t i = 0; i < folder_count; i++) {
        const char *folder = arena_copy_text(&system->memory, folders[i]);

        if (folder == NULL || !VECTOR_PUSH(&system->memory, &system->folders, folder)) {
            clr_resolver_destroy(resolver);
            return clr_no_memory(error);
        }
    }
    *out = resolver;
    return CLR_OK;
}

void clr_resolver_destroy(clr_resolver *resolver)
{
    if (resolver != NULL) {
        type_system_destroy(&resolver->system);
        free(resolver);
    }
}

clr_status clr_resolver_assembly(clr_resolver *resolver, const char *name, const clr_metadata **out,
                                 clr_error *error)
{
    cli_module *module = NULL;

    TRY(type_system_find_assembly(&resolver->system, NULL, name, &module, error));
    *out = handle_of(module);
    return CLR_OK;
}

clr_status clr_resolver_type(clr_resolver *resolver, const clr_metadata *md, clr_token type_ref,
                             const clr_metadata **home, clr_token *definition, clr_error *error)
{
    cli_module *module = NULL;
    cli_type *type = NULL;

    TRY(expect_token(md, type_ref, TABLE_BIT(TYPE_REF), "TypeRef", error));
    TRY(module_of(resolver, md, &module, error));
    TRY(resolve_type(module, type_ref, NULL, &type, error));
    *home = handle_of(type->module);
    *definition = type->token;
    return CLR_OK;
}

clr_status resolver_find_enum(clr_resolver *resolver, const clr_metadata *md, attribute_enum type,
                              element_type *out, clr_error *error)
{
    cli_module *module = NULL;

    TRY(module_of(resolver, md, &module, error));

    const enum_resolver enums = module_enum_resolver(module);
    return enums.underlying_type(enums.context, type, out, error);
}
