/* Assigns virtual methods to slots.
 *
 * This is done once for a generic definition, not for each instance: in Base<T>, M(T) and M(int)
 * stay different methods even when T is int. */
#include "types/describe.h"
#include "types/dispatch.h"
#include "types/hierarchy.h"
#include "types/match.h"
#include "types/member.h"
#include "types/resolve.h"

typedef struct {
    cli_type *definition;
    uint32_t index;
} slot_entry;

struct slot_table {
    VECTOR(slot_entry) entries;
    uint32_t *slot_of; /* For each virtual method that the type declares. */
};

static clr_status load_slots(cli_type *type, const slot_table **out, clr_error *error);

bool methods_are_alike(const cli_method *a, const cli_method *b)
{
    const signature_source first = method_signature_source(a);
    const signature_source second = method_signature_source(b);
    const type_system *system = a->parent->system;
    const bool involves_core = first.module == system->core || second.module == system->core;

    return strcmp(a->name, b->name) == 0 &&
           signatures_match(&first, &second,
                            involves_core && system->core_is_framework ? MATCH_IGNORING_MODIFIERS
                                                                       : MATCH_EXACTLY);
}

clr_status type_method_impl(cli_type *type, md_token row, cli_method **declaration,
                            cli_method **body, clr_error *error)
{
    const metadata *md = type->module->md;
    const generic_context context = type_context(type);

    TRY(resolve_method(type->module, md_reference(md, COL_METHOD_IMPL_MethodDeclaration, row),
                       &context, declaration, error));
    TRY(resolve_method(type->module, md_reference(md, COL_METHOD_IMPL_MethodBody, row), &context,
                       body, error));
    return method_seen_from(type, *body, body, error);
}

static clr_status member_seen_from(cli_type *type, slot_entry member, cli_method **out,
                                   clr_error *error)
{
    TRY(type_load_base(type, error));
    for (cli_type *holder = type; holder != NULL; holder = holder->base) {
        if (holder->definition == member.definition) {
            return type_method_at(holder, member.index, out, error);
        }
    }
    return clr_fail(error, CLR_BAD_IMAGE, "%s uses a method of %s, from which it does not derive",
                    type_description(type), type_description(member.definition));
}

clr_status method_seen_from(cli_type *type, const cli_method *method, cli_method **out,
                            clr_error *error)
{
    return member_seen_from(type, (slot_entry){method->parent->definition, method->index}, out,
                            error);
}

/* II.10.3.3: a strict method cannot be overridden from where it cannot be seen. */
static bool is_hidden_from(const cli_method *inherited, const cli_type *type)
{
    const member_access access = inherited->flags & ACCESS_MASK;

    return (inherited->flags & METHOD_ATTR_STRICT) != 0 && access <= ACCESS_ASSEMBLY &&
           access != ACCESS_COMPILER_CONTROLLED && access != ACCESS_PRIVATE &&
           inherited->parent->module->assembly != type->module->assembly &&
           md_find_attribute(inherited->parent->module->assembly->md, make_token(TABLE_ASSEMBLY, 1),
                             COMPILER_SERVICES, "InternalsVisibleToAttribute") == 0;
}

/* Gives the nearest inherited virtual method that method overrides by name, or NULL. */
static clr_status find_overridden(const cli_method *method, cli_method **out, clr_error *error)
{
    *out = NULL;
    for (cli_type *holder = method->parent->base; holder != NULL && *out == NULL;
         holder = holder->base) {
        const uint32_t count = type_method_count(holder);

        for (uint32_t i = type_next_method_named(holder, method->name, 0); i < count;
             i = type_next_method_named(holder, method->name, i + 1)) {
            cli_method *candidate = NULL;

            TRY(type_method_at(holder, i, &candidate, error));
            if (method_is_virtual(candidate) && methods_are_alike(candidate, method) &&
                !is_hidden_from(candidate, method->parent)) {
                *out = candidate;
            }
        }
    }
    return CLR_OK;
}

static clr_status override(slot_table *table, cli_method *overridden, const cli_method *method,
                           uint32_t *slot, clr_error *error)
{
    if ((overridden->flags & METHOD_ATTR_FINAL) != 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: %s::%s overrides %s, which is final",
                        method->parent->module->file->path, type_description(method->parent),
                        method->name, method_description(overridden));
    }
    TRY(method_slot(overridden, slot, error));
    if (*slot < table->entries.count) {
        table->entries.items[*slot] = (slot_entry){method->parent->definition, method->index};
    }
    return CLR_OK;
}

static clr_status place_methods(cli_type *type, slot_table *table, clr_error *error)
{
    const metadata *md = type->module->md;
    const row_list rows = md_list(md, COL_TYPE_DEF_MethodList, type->token);

    table->slot_of = ARENA_ARRAY(&type->system->memory, uint32_t, rows.count);
    TRY(allocated(table->slot_of != NULL, error));
    for (uint32_t i = 0; i < rows.count; i++) {
        const uint32_t flags = md_value(md, COL_METHOD_DEF_Flags, md_list_at(md, rows, i));
        cli_method *method = NULL;
        cli_method *overridden = NULL;

        if ((flags & METHOD_ATTR_VIRTUAL) == 0) {
            continue;
        }
        if ((flags & METHOD_ATTR_NEW_SLOT) == 0) {
            TRY(type_method_at(type, i, &method, error));
            TRY(find_overridden(method, &overridden, error));
        }
        if (overridden != NULL) {
            TRY(override(table, overridden, method, &table->slot_of[i], error));
        } else {
            table->slot_of[i] = (uint32_t)table->entries.count;
            TRY(allocated(
                VECTOR_PUSH(&type->system->memory, &table->entries, (slot_entry){type, i}), error));
        }
    }
    return CLR_OK;
}

/* Applies explicit overrides of class methods. Those of interface methods are looked up when they
 * are called, so a type loads even if the interface that it was compiled against had more. */
static clr_status apply_method_impls(cli_type *type, slot_table *table, clr_error *error)
{
    const metadata *md = type->module->md;
    const generic_context context = type_context(type);
    row_search search = md_search(md, COL_METHOD_IMPL_Class, type->token);

    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        const md_token parent =
            md_parent(md, md_reference(md, COL_METHOD_IMPL_MethodDeclaration, row));
        cli_type *holder = NULL;
        cli_method *declaration = NULL;
        cli_method *body = NULL;
        uint32_t slot = 0;

        TRY(resolve_type(type->module, parent, &context, &holder, error));
        if (type_is_interface(holder)) {
            continue;
        }
        TRY(type_method_impl(type, row, &declaration, &body, error));
        if (!type_derives_from(type, declaration->parent) || !method_is_virtual(declaration) ||
            !method_is_virtual(body)) {
            return clr_fail(error, CLR_BAD_IMAGE, "%s: %s cannot override %s",
                            type->module->file->path, method_description(body),
                            method_description(declaration));
        }
        TRY(override(table, declaration, body, &slot, error));
    }
    return CLR_OK;
}

static clr_status build_slots(cli_type *type, slot_table *table, clr_error *error)
{
    const slot_table *inherited = NULL;

    TRY(type_load_base(type, error));
    if (type->base != NULL) {
        TRY(load_slots(type->base, &inherited, error));
        for (size_t i = 0; i < inherited->entries.count; i++) {
            TRY(allocated(
                VECTOR_PUSH(&type->system->memory, &table->entries, inherited->entries.items[i]),
                error));
        }
    }
    if (token_table(type->token) != TABLE_TYPE_DEF) {
        return CLR_OK;
    }
    TRY(place_methods(type, table, error));
    type->slots = table; /* An explicit override may name one of the type's own methods. */
    return apply_method_impls(type, table, error);
}

static clr_status load_slots(cli_type *type, const slot_table **out, clr_error *error)
{
    cli_type *definition = type->definition;

    if (definition->slots == NULL) {
        slot_table *table = ARENA_NEW(&type->system->memory, slot_table);

        TRY(allocated(table != NULL, error));

        const clr_status status = build_slots(definition, table, error);
        definition->slots = status == CLR_OK ? table : NULL;
        TRY(status);
    }
    *out = definition->slots;
    return CLR_OK;
}

clr_status type_slot_count(cli_type *type, uint32_t *out, clr_error *error)
{
    const slot_table *table = NULL;

    TRY(load_slots(type, &table, error));
    *out = (uint32_t)table->entries.count;
    return CLR_OK;
}

clr_status method_slot(cli_method *method, uint32_t *out, clr_error *error)
{
    const slot_table *table = NULL;

    TRY(load_slots(method->parent, &table, error));
    *out = table->slot_of[method->index];
    return CLR_OK;
}

clr_status type_slot_method(cli_type *type, uint32_t slot, cli_method **out, clr_error *error)
{
    const slot_table *table = NULL;

    TRY(load_slots(type, &table, error));
    if (slot >= table->entries.count) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s has no virtual slot %u", type_description(type),
                        slot);
    }

    /* A method that fills another's slot explicitly takes its own overrides along (II.10.3.4). */
    slot_entry entry = table->entries.items[slot];
    for (;;) {
        const slot_entry own = table->entries.items[entry.definition->slots->slot_of[entry.index]];

        if (own.definition->ancestor_count <= entry.definition->ancestor_count) {
            return member_seen_from(type, entry, out, error);
        }
        entry = own;
    }
}
