/* Linked with a generated Game_icalls: checks the assembly that is its argument against the table,
 * as the engine does, and prints what each internal call is bound to. */
#include <stdio.h>

#include "types/icall_binding.h"
#include "types/resolve.h"

extern const clr_icall_table Game_icalls;

static clr_status bind_all(type_system *system, const char *path, clr_error *error)
{
    cli_module *module = NULL;

    TRY(type_system_load(system, path, &module, error));
    TRY(icall_table_check(&Game_icalls, module, error));
    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_METHOD_DEF); row++) {
        cli_method *method = NULL;
        icall_target target;

        if (icall_is_flagged(module->md, row)) {
            TRY(resolve_method(module, make_token(TABLE_METHOD_DEF, row), NULL, &method, error));
            TRY(icall_table_find(&Game_icalls, method, &target, error));
            printf("%s = %s%s\n", method->name, target.description,
                   target.function == NULL ? ", excluded" : "");
        }
    }
    return CLR_OK;
}

int main(int argc, char **argv)
{
    type_system system;
    clr_error error;

    type_system_init(&system, target_abi_of_host());

    const clr_status status = bind_all(&system, argv[argc - 1], &error);
    if (status != CLR_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    type_system_destroy(&system);
    return status != CLR_OK;
}
