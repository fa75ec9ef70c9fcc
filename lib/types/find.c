/* Finds types by name, through each module's index and its exported types. */
#include "base/hash.h"
#include "types/system.h"

static uint32_t hash_name(uint32_t enclosing_row, const char *name)
{
    return (uint32_t)hash_bytes(enclosing_row, span_of_text(name));
}

/* Indexes TypeDefs and ExportedTypes by simple name and enclosing row. Slot n + entry holds the
 * entry's successor in its chain, and until it has one, that row. */
static bool build_index(cli_module *module)
{
    const metadata *md = module->md;
    const uint32_t defined = md_row_count(md, TABLE_TYPE_DEF);
    const uint32_t total = defined + md_row_count(md, TABLE_EXPORTED_TYPE);
    uint32_t count = 1;

    while (count < total) {
        count *= 2;
    }

    uint32_t *slots = ARENA_ARRAY(&module->system->memory, uint32_t, (size_t)count + total + 1);
    if (slots == NULL) {
        return false;
    }
    for (uint32_t row = md_row_count(md, TABLE_NESTED_CLASS); row > 0; row--) {
        const md_token nested = md_reference(md, COL_NESTED_CLASS_NestedClass, row);

        if (md_has_row(md, nested)) {
            slots[count + token_row(nested)] =
                token_row(md_reference(md, COL_NESTED_CLASS_EnclosingClass, row));
        }
    }
    for (uint32_t entry = defined + 1; entry <= total; entry++) {
        slots[count + entry] =
            token_row(md_enclosing_type(md, make_token(TABLE_EXPORTED_TYPE, entry - defined)));
    }
    for (uint32_t entry = total; entry > 0; entry--) {
        const char *name = entry <= defined
                               ? md_string(md, COL_TYPE_DEF_Name, entry)
                               : md_string(md, COL_EXPORTED_TYPE_Name, entry - defined);
        uint32_t *head = &slots[hash_name(slots[count + entry], name) & (count - 1)];

        slots[count + entry] = *head;
        *head = entry;
    }
    module->name_slots = slots;
    module->name_slot_count = count;
    return true;
}

/* Returns the TypeDef, or failing that the ExportedType, of that name within enclosing. */
static md_token find_row(cli_module *module, md_token enclosing, type_name name)
{
    const metadata *md = module->md;
    const uint32_t defined = md_row_count(md, TABLE_TYPE_DEF);

    if (module->name_slots == NULL && !build_index(module)) {
        module->system->lacked_memory = true;
        return 0;
    }

    const uint32_t hash = hash_name(token_row(enclosing), name.name);
    for (uint32_t entry = module->name_slots[hash & (module->name_slot_count - 1)]; entry != 0;
         entry = module->name_slots[module->name_slot_count + entry]) {
        const md_token token = entry <= defined ? make_token(TABLE_TYPE_DEF, entry)
                                                : make_token(TABLE_EXPORTED_TYPE, entry - defined);

        if (md_type_is(md, token, name.name_space, name.name) &&
            md_enclosing_type(md, token) == enclosing) {
            return token;
        }
    }
    return 0;
}

md_token module_find_type_def(cli_module *module, md_token enclosing, type_name name)
{
    const md_token token = find_row(module, enclosing, name);

    return token_table(token) == TABLE_TYPE_DEF ? token : 0;
}

static clr_status follow_export(cli_module *module, md_token export, type_name name, cli_type **out,
                                clr_error *error)
{
    const md_token home = md_reference(module->md, COL_EXPORTED_TYPE_Implementation, export);
    const char *home_name = md_name(module->md, home);
    cli_module *next = NULL;

    if (token_table(home) == TABLE_FILE) {
        TRY(type_system_find_module(module, home_name, &next, error));
    } else {
        TRY(type_system_find_assembly(module->system, module, home_name, &next, error));
    }
    TRY(type_system_enter(module->system, error));
    return type_system_leave(module->system, type_find(next, name, out, error));
}

clr_status type_find(cli_module *module, type_name name, cli_type **out, clr_error *error)
{
    const md_token token = find_row(module, 0, name);

    if (token == 0) {
        module->system->missing = MISSING_TYPE;
        return clr_fail(error, CLR_UNRESOLVED, "assembly '%s' has no type %s%s%s", module->name,
                        name.name_space, name.name_space[0] != '\0' ? "." : "", name.name);
    }
    return token_table(token) == TABLE_TYPE_DEF ? type_define(module, token, out, error)
                                                : follow_export(module, token, name, out, error);
}

clr_status type_find_nested(cli_type *outer, type_name name, cli_type **out, clr_error *error)
{
    const md_token token =
        outer->module == NULL ? 0 : module_find_type_def(outer->module, outer->token, name);

    if (token == 0) {
        outer->system->missing = MISSING_TYPE;
        return clr_fail(error, CLR_UNRESOLVED, "type %s has no nested type %s", outer->name,
                        name.name);
    }
    return type_define(outer->module, token, out, error);
}

clr_status type_find_core(type_system *system, const char *name_space, const char *name,
                          cli_type **out, clr_error *error)
{
    if (system->core == NULL) {
        system->missing = MISSING_TYPE;
        return clr_fail(error, CLR_UNRESOLVED, "%s.%s is needed, but no core library is loaded",
                        name_space, name);
    }
    return type_find(system->core, (type_name){name_space, name}, out, error);
}
