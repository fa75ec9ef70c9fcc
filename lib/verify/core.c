/* Chooses the core library against which a tool verifies a module. */
#include <errno.h>

#include "base/path.h"
#include "base/platform/paths.h"
#include "verify/verify.h"

/* Follows the references to the framework, and their forwarders, until one defines Object. */
static clr_status follow_references(cli_module *module, clr_error *error)
{
    type_system *system = module->system;

    for (uint32_t row = 1;
         system->core == NULL && row <= md_row_count(module->md, TABLE_ASSEMBLY_REF); row++) {
        const char *name = md_string(module->md, COL_ASSEMBLY_REF_Name, row);
        cli_module *assembly = NULL;
        cli_type *object = NULL;

        if (!assembly_name_is_framework(name) && strcmp(name, "corlib") != 0) {
            continue;
        }

        clr_status status = type_system_find_assembly(system, module, name, &assembly, error);
        if (status == CLR_OK) {
            status = type_find(assembly, (type_name){"System", "Object"}, &object, error);
        }
        if (status != CLR_OK && status != CLR_UNRESOLVED) {
            return status;
        }
    }
    return CLR_OK;
}

/* The program is PREFIX/bin/NAME, in the build tree as in an installed one. */
static const char *own_corlib_path(arena *memory)
{
    char program[PLATFORM_PATH_SIZE];
    const char *folder = platform_program_path(program) == 0 ? path_folder(memory, program) : NULL;
    const char *prefix = folder != NULL ? path_folder(memory, folder) : NULL;

    return prefix != NULL ? path_find_any_case(memory, prefix, "share/clrkit/corlib.dll") : NULL;
}

clr_status verify_load_core(cli_module *module, clr_error *error)
{
    type_system *system = module->system;
    const char *fix = system->missing_assembly_fix;

    TRY(follow_references(module, error));
    TRY(allocated(!system->lacked_memory, error));
    if (system->core == NULL) {
        errno = 0;

        const char *path = own_corlib_path(&system->memory);
        cli_module *corlib = NULL;
        TRY(allocated(path != NULL || errno != ENOMEM, error));
        if (path != NULL) {
            TRY(type_system_load(system, path, &corlib, error));
        }
    }
    if (system->core == NULL) {
        system->missing = MISSING_ASSEMBLY;
        return clr_fail(error, CLR_UNRESOLVED,
                        "%s: its core library cannot be found, and corlib.dll is not installed%s%s",
                        module->file->path, fix != NULL ? "\n  fix: " : "", fix != NULL ? fix : "");
    }
    system->core_is_framework = strcmp(system->core->name, "corlib") == 0;
    return CLR_OK;
}
