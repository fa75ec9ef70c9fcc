/* Makes the types that TypeDef and GenericParam rows define. This loads no other assembly, so a
 * struct can be laid out without the core library. */
#include "metadata/describe.h"
#include "types/name_index.h"
#include "types/system.h"

bool type_is_core(const cli_type *type, const char *name_space, const char *name)
{
    return type->module != NULL && type->module == type->system->core && !type_is_parameter(type) &&
           strcmp(type->name, name) == 0 && strcmp(type->name_space, name_space) == 0;
}

cli_type *type_nullable_argument(const cli_type *type)
{
    return type->kind == ELEMENT_VALUETYPE && type->arguments.count == 1 &&
                   type_is_core(type, "System", "Nullable`1")
               ? type->arguments.items[0]
               : NULL;
}

clr_status type_define_parameters(cli_module *module, md_token owner, type_list *out,
                                  clr_error *error)
{
    const metadata *md = module->md;
    const uint32_t count = md_generic_parameter_count(md, owner);
    const element_type kind = token_table(owner) == TABLE_TYPE_DEF ? ELEMENT_VAR : ELEMENT_MVAR;

    *out = (type_list){0};
    if (count == 0) {
        return CLR_OK;
    }

    /* Every instance of a generic type shares its methods' parameters. */
    arena *memory = &module->system->memory;
    const uintptr_t key[] = {kind, (uintptr_t)module, owner};
    map_entry *entry =
        map_insert_copy(memory, &module->system->constructed, span_of(key, sizeof key), NULL);
    TRY(allocated(entry != NULL, error));
    if (entry->pointer != NULL) {
        *out = (type_list){.items = entry->pointer, .count = count};
        return CLR_OK;
    }

    cli_type **items = ARENA_ARRAY(memory, cli_type *, count);
    cli_type *parameters = ARENA_ARRAY(memory, cli_type, count);
    TRY(allocated(items != NULL && parameters != NULL, error));

    row_search search = md_search(md, COL_GENERIC_PARAM_Owner, owner);
    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        const uint32_t number = md_value(md, COL_GENERIC_PARAM_Number, row);

        if (number >= count || items[number] != NULL) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "%s: the generic parameters of %s are misnumbered", module->file->path,
                            md_name(md, owner));
        }
        items[number] = &parameters[number];
        parameters[number] = (cli_type){.system = module->system,
                                        .kind = kind,
                                        .storage = kind,
                                        .is_open = true,
                                        .module = module,
                                        .token = row,
                                        .flags = md_value(md, COL_GENERIC_PARAM_Flags, row),
                                        .name_space = "",
                                        .name = md_name(md, row),
                                        .definition = &parameters[number],
                                        .number = number};
    }
    entry->pointer = items;
    *out = (type_list){.items = items, .count = count};
    return CLR_OK;
}

/* II.14.3: an enum's one instance field has its underlying type. */
static clr_status find_underlying_type(cli_type *type, clr_error *error)
{
    const metadata *md = type->module->md;
    const row_list fields = md_list(md, COL_TYPE_DEF_FieldList, type->token);
    uint32_t instance_count = 0;

    for (uint32_t i = 0; i < fields.count; i++) {
        const md_token field = md_list_at(md, fields, i);
        signature decoded;

        if ((md_value(md, COL_FIELD_Flags, field) & FIELD_ATTR_STATIC) == 0 &&
            instance_count++ == 0 &&
            signature_decode_as(&type->system->memory, md_signature(md, field), CONVENTION_FIELD,
                                &decoded, NULL) == CLR_OK) {
            type->storage = sig_unmodified(&decoded.result)->element;
        }
    }
    if (instance_count != 1 ||
        !((type->storage >= ELEMENT_BOOLEAN && type->storage <= ELEMENT_R8) ||
          type->storage == ELEMENT_I || type->storage == ELEMENT_U)) {
        return clr_fail(
            error, CLR_BAD_IMAGE, "%s: enum %s does not have one field of a numeric type",
            type->module->file->path, token_description(&type->system->memory, md, type->token));
    }
    return CLR_OK;
}

/* Goes by the base type's name; type_load_base later checks that it is the core library's. */
static clr_status classify(cli_type *type, clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token base = md_reference(md, COL_TYPE_DEF_Extends, type->token);

    type->is_enum = md_type_is(md, base, "System", "Enum");
    type->is_value = type->is_enum || (md_type_is(md, base, "System", "ValueType") &&
                                       !md_type_is(md, type->token, "System", "Enum"));
    type->kind = type->is_value ? ELEMENT_VALUETYPE : ELEMENT_CLASS;
    type->storage = type->kind;
    return type->is_enum ? find_underlying_type(type, error) : CLR_OK;
}

clr_status type_define(cli_module *module, md_token token, cli_type **out, clr_error *error)
{
    const metadata *md = module->md;

    if (token_table(token) != TABLE_TYPE_DEF || !md_has_row(md, token)) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: token 0x%08x names no type definition",
                        module->file->path, token);
    }
    *out = module->type_defs[token_row(token)];
    if (*out != NULL) {
        return CLR_OK;
    }

    cli_type *type = ARENA_NEW(&module->system->memory, cli_type);
    TRY(allocated(type != NULL, error));
    *type = (cli_type){.system = module->system,
                       .module = module,
                       .token = token,
                       .flags = md_value(md, COL_TYPE_DEF_Flags, token),
                       .name_space = md_string(md, COL_TYPE_DEF_Namespace, token),
                       .name = md_string(md, COL_TYPE_DEF_Name, token),
                       .definition = type};
    TRY(classify(type, error));
    TRY(type_index_names(type, error));
    TRY(type_define_parameters(module, token, &type->arguments, error));
    type->is_open = type->arguments.count != 0;
    module->type_defs[token_row(token)] = type;
    *out = type;
    return CLR_OK;
}

clr_status type_enclosing(const cli_type *type, cli_type **out, clr_error *error)
{
    const md_token outer =
        type->module == NULL ? 0 : md_enclosing_type(type->module->md, type->token);

    *out = NULL;
    return outer == 0 ? CLR_OK : type_define(type->module, outer, out, error);
}
