/* The bind pass: finds what each declaration in the merged metadata means. A managed definition
 * comes first, so that managed callers never go through a thunk; then native code or an import;
 * then what the linker can supply. What is left is an error only if the output uses it. */
#include "passes/bind.h"

#include "crt/crt.h"
#include "input/decorated.h"
#include "merge/merge.h"
#include "names/offers.h"
#include "names/symbols.h"
#include "passes/passes.h"

static bool is_reference(md_token member)
{
    return token_table(member) == TABLE_MEMBER_REF;
}

static uint32_t fixed_signature_of(linker *link, md_token member)
{
    return fixed_signature(link, member_signature(link, member));
}

static bool can_define(linker *link, md_token declaration, md_token member)
{
    return member != 0 && member != declaration && !member_is_declaration(link, member) &&
           member_is_field(link, member) == member_is_field(link, declaration);
}

/* An object leaves calls to these for the last link, since two of its rows cannot share a body. */
static bool is_named_entry(const input_row *offer)
{
    return token_table(offer->token) == TABLE_METHOD_DEF &&
           input_row_has(offer->input, offer->token, ROLE_UNMANAGED_CALLERS_ONLY);
}

/* An extern "C" declaration may be defined in IL, or by C++ that declared it differently. */
static md_token find_by_c_name(linker *link, md_token declaration, const char *link_name)
{
    const char *plain = link_name[0] != '?'
                            ? link_name
                            : native_counterpart(link->memory, link_name, MACHINE_UNKNOWN, 0);
    const input_row *offer = plain == NULL || plain[0] == '?'
                                 ? NULL
                                 : find_offer(link, native_offer_key(link, span_of_text(plain)));
    const md_token member =
        offer == NULL || (is_named_entry(offer) && link->kind == OUTPUT_OBJECT)
            ? 0
            : offer->input->merged[token_table(offer->token)][token_row(offer->token)];

    return can_define(link, declaration, member) &&
                   decode_signature(link, member).count ==
                       decode_signature(link, declaration).fixed_count
               ? named_entry_target(link, member)
               : 0;
}

static md_token find_named_entry(linker *link, md_token declaration)
{
    const char *name = builder_string(&link->md, member_name(link, declaration));
    const input_row *offer = find_offer(link, native_offer_key(link, span_of_text(name)));

    if (offer == NULL || !is_named_entry(offer) || link->kind == OUTPUT_OBJECT) {
        return 0;
    }

    const md_token method = offer->input->merged[TABLE_METHOD_DEF][token_row(offer->token)];
    return can_define(link, declaration, method) &&
                   plain_signature(link, member_signature(link, method)) ==
                       plain_signature(link, member_signature(link, declaration))
               ? named_entry_target(link, method)
               : 0;
}

static md_token find_managed(linker *link, md_token declaration)
{
    const char *link_name = row_info(link, declaration)->link_name;
    const global_name *global = link_name == NULL ? NULL : find_global(link, link_name);

    if (global != NULL && can_define(link, declaration, global->member)) {
        return global->member;
    }

    const md_token namesake = find_global_member(link, member_name(link, declaration),
                                                 fixed_signature_of(link, declaration));
    const merged_row *info = row_info(link, namesake);
    const bool has_other_name = info->definition != NULL && info->input != NULL &&
                                info->input->is_from_cpp && link_name != NULL;
    if (can_define(link, declaration, namesake) && !has_other_name) {
        return namesake;
    }
    return link_name == NULL ? find_named_entry(link, declaration)
                             : find_by_c_name(link, declaration, link_name);
}

static const global_name *find_native(linker *link, const char *name)
{
    if (wrapped_runtime_function(name) != NULL) {
        return find_c_symbol(link, wrapped_runtime_function(name));
    }
    if (!name_is_managed(name)) {
        const global_name *exact = find_global(link, name);

        return exact != NULL && exact->definition != NULL ? exact : find_c_symbol(link, name);
    }

    const char *native = name_is_clrcall(name) ? NULL : name;
    for (uint32_t i = 0; native != NULL; i++) {
        native = native_counterpart(link->memory, name, naming_machine(link), i);

        const global_name *global = native == NULL ? NULL : find_global(link, native);
        if (global != NULL && global->definition != NULL) {
            return global;
        }
    }
    return NULL;
}

static void redirect(linker *link, md_token declaration, md_token member)
{
    const bool has_variable_part =
        fixed_signature_of(link, declaration) != member_signature(link, declaration);
    merged_row *info = row_info(link, declaration);

    info->is_unresolved = false;
    if (is_reference(declaration) && has_variable_part) {
        builder_set(&link->md, COL_MEMBER_REF_Class, declaration, member);
    } else if (!is_reference(declaration) && !info->is_optional &&
               !member_is_field(link, declaration)) {
        emit_forwarder(link, declaration, member);
    } else {
        info->stand_in = member;
    }
}

/* The parameters say how the arguments are marshalled. */
static void copy_parameters(linker *link, merged_row declaration, md_token method)
{
    const metadata *md = declaration.input->md;
    const row_list parameters = md_list(md, COL_METHOD_DEF_ParamList, declaration.token);

    for (uint32_t i = 0; i < parameters.count; i++) {
        const md_token parameter = md_list_at(md, parameters, i);
        const md_token marshalling = md_find(md, COL_FIELD_MARSHAL_Parent, parameter);
        const md_token copy = copy_row(link, declaration.input, parameter, method);

        builder_set(&link->md, COL_PARAM_Flags, copy,
                    cell(link, COL_PARAM_Flags, copy) & ~(uint32_t)PARAM_ATTR_HAS_DEFAULT);
        if (marshalling != 0) {
            copy_row(link, declaration.input, marshalling, 0);
        }
    }
}

/* Microsoft's runtime allows a native method only in <Module>, and no P/Invoke in a generic type.
 */
static bool needs_global_twin(const linker *link, md_token declaration)
{
    const merged_row *info = row_info(link, declaration);

    return token_table(declaration) == TABLE_METHOD_DEF &&
           builder_owner(&link->md, declaration) != GLOBAL_TYPE_TOKEN &&
           (link->type == IMAGE_IJW || member_is_in_generic_type(info->input->md, info->token));
}

static md_token add_global_twin(linker *link, md_token declaration)
{
    const uint32_t name = member_name(link, declaration);
    const uint32_t blob = member_signature(link, declaration);
    const uint32_t key[] = {TABLE_NONE, name, blob};
    const md_token method =
        add_global_method(link, link_format(link, "%s", builder_string(&link->md, name)), blob);

    /* Only compiler-controlled members may share a name and a signature. */
    if (link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key))->number++ != 0 ||
        find_member(link, GLOBAL_TYPE_TOKEN, name, blob) != 0) {
        builder_set(&link->md, COL_METHOD_DEF_Flags, method, METHOD_ATTR_STATIC);
    }
    row_info(link, method)->is_unresolved = true;
    copy_parameters(link, *row_info(link, declaration), method);
    redirect(link, declaration, method);
    return method;
}

/* Returns a Field or MethodDef that can take a definition on declaration's behalf. */
static md_token own_row(linker *link, md_token declaration)
{
    if (!is_reference(declaration)) {
        return needs_global_twin(link, declaration) ? add_global_twin(link, declaration)
                                                    : declaration;
    }

    const uint32_t blob = fixed_signature_of(link, declaration);
    const char *name = link_format(link, "%s", cell_text(link, COL_MEMBER_REF_Name, declaration));
    const md_token rival = find_member(link, GLOBAL_TYPE_TOKEN, add_text(link, name), blob);
    const uintptr_t key[] = {
        TABLE_METHOD_DEF, blob,
        (uintptr_t)intern_global(link, row_info(link, declaration)->link_name != NULL
                                           ? row_info(link, declaration)->link_name
                                           : name)};
    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));

    if (entry->number == 0) {
        entry->number = member_is_field(link, declaration) ? add_global_field(link, name, blob)
                                                           : add_global_method(link, name, blob);
        row_info(link, (md_token)entry->number)->is_unresolved = true;
    }

    const md_token member = (md_token)entry->number;
    if (rival != 0 && !member_is_declaration(link, rival)) {
        builder_set(&link->md, COL_METHOD_DEF_Flags, member,
                    member_flags(link, member) & ~(uint32_t)ACCESS_MASK);
    }
    redirect(link, declaration, member);
    return member;
}

/* Says whether the symbol is of a kind that declaration can mean. */
static bool is_suitable(linker *link, md_token declaration, const global_name *global)
{
    const chunk *piece = symbol_chunk(global->definition);
    const bool is_field = member_is_field(link, declaration);

    if (piece == NULL || piece->is_per_domain || token_table(global->member) == TABLE_METHOD_DEF) {
        return false;
    }
    if (global->import != NULL) {
        return is_field ? link->type == IMAGE_IJW && global->definition == global->import->slot
                        : global->definition == global->import->thunk;
    }
    return is_field || (link->type == IMAGE_IJW && (piece->characteristics & SECTION_EXECUTE) != 0);
}

static void bind_to_symbol(linker *link, md_token member, const global_name *global)
{
    if (!member_is_declaration(link, member)) {
        return;
    }
    if (token_table(member) == TABLE_FIELD) {
        bind_to_data(link, member, global->definition);
    } else if (global->import != NULL) {
        bind_to_import(link, member, global->import);
    } else {
        bind_to_code(link, member, global->definition, global->name);
    }
}

/* Says whether a declaration is one that a function or variable outside its type can define. */
static bool is_free_standing(linker *link, md_token declaration)
{
    const merged_row *info = row_info(link, declaration);

    if (is_reference(declaration)) {
        return cell(link, COL_MEMBER_REF_Class, declaration) == GLOBAL_TYPE_TOKEN;
    }
    return info->input != NULL && (member_flags(link, declaration) & METHOD_ATTR_STATIC) != 0 &&
           (!info->input->is_from_cpp ||
            (info->link_name != NULL &&
             (info->link_name[0] != '?' ||
              builder_owner(&link->md, declaration) == GLOBAL_TYPE_TOKEN)));
}

static void bind_declaration(linker *link, md_token declaration)
{
    const md_token managed = find_managed(link, declaration);

    if (managed != 0) {
        redirect(link, declaration, managed);
        return;
    }
    if (link->kind == OUTPUT_OBJECT) {
        return;
    }

    const char *name = row_info(link, declaration)->link_name;
    if (name == NULL) {
        name = link_format(link, "%s", builder_string(&link->md, member_name(link, declaration)));
    }

    const global_name *native = find_native(link, name);
    const bool is_supplied =
        native == NULL || (native->definition->input == NULL && native->import == NULL);
    if (is_supplied && can_supply_function(link, name, declaration)) {
        const md_token method = own_row(link, declaration);

        if (member_is_declaration(link, method)) {
            supply_function(link, name, method);
        }
    } else if (native != NULL && can_define(link, declaration, native->member) &&
               member_is_field(link, declaration)) {
        redirect(link, declaration, native->member);
    } else if (native != NULL && is_suitable(link, declaration, native)) {
        bind_to_symbol(link, own_row(link, declaration), native);
    }
}

/* A global variable of IL's that has no data is the C variable of that name, if there is one. */
static void share_variable(linker *link, md_token field)
{
    const merged_row *info = row_info(link, field);

    if (info->input == NULL || info->input->is_from_cpp || info->definition != NULL ||
        builder_owner(&link->md, field) != GLOBAL_TYPE_TOKEN ||
        (member_flags(link, field) & FIELD_ATTR_LITERAL) != 0) {
        return;
    }

    const global_name *global = find_c_symbol(link, md_name(info->input->md, info->token));
    if (global != NULL && !global->definition->is_function && is_suitable(link, field, global)) {
        bind_to_data(link, field, global->definition);
    }
}

void bind_references(linker *link)
{
    static const table_id tables[] = {TABLE_FIELD, TABLE_METHOD_DEF, TABLE_MEMBER_REF};

    apply_last_error(link);
    if (link->kind != OUTPUT_OBJECT) {
        bind_symbols(link);
        delay_imports(link);
    }
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const uint32_t count = builder_row_count(&link->md, tables[i]);

        for (uint32_t row = 1; row <= count; row++) {
            const md_token member = make_token(tables[i], row);

            if (member_is_declaration(link, member) && is_free_standing(link, member)) {
                bind_declaration(link, member);
            } else if (tables[i] == TABLE_FIELD && link->type == IMAGE_IJW &&
                       link->kind != OUTPUT_OBJECT) {
                share_variable(link, member);
            }
        }
    }
}
