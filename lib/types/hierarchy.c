/* Loads base types and interface lists, refusing cycles and illegal derivation. */
#include "types/hierarchy.h"

#include "types/describe.h"
#include "types/resolve.h"

typedef VECTOR(cli_type *) type_vector;

static clr_status fail_derivation(const cli_type *type, const char *fault, clr_error *error)
{
    return clr_fail(error, CLR_BAD_IMAGE, "%s%s%s %s",
                    type->module != NULL ? type->module->file->path : "",
                    type->module != NULL ? ": " : "", type_description(type), fault);
}

/* Runs load once for type, with state guarding against cycles. A failure may be tried again. */
static clr_status load_once(cli_type *type, load_state *state,
                            clr_status (*load)(cli_type *type, clr_error *error), clr_error *error)
{
    if (*state == LOAD_IN_PROGRESS) {
        return fail_derivation(type, "inherits from itself", error);
    }
    TRY(type_system_enter(type->system, error));
    *state = LOAD_IN_PROGRESS;

    const clr_status status = type_system_leave(type->system, load(type, error));
    *state = status == CLR_OK ? LOAD_DONE : LOAD_NOT_STARTED;
    return status;
}

static clr_status check_base(const cli_type *type, const cli_type *base, clr_error *error)
{
    const bool makes_values =
        type_is_core(base, "System", "Enum") ||
        (type_is_core(base, "System", "ValueType") && !type_is_core(type, "System", "Enum"));

    if ((base->kind != ELEMENT_CLASS && base->kind != ELEMENT_OBJECT) || type_is_interface(base) ||
        (base->flags & TYPE_ATTR_SEALED) != 0) {
        return fail_derivation(type, "extends a type that is sealed or is not a class", error);
    }
    if (makes_values != type->is_value) {
        return fail_derivation(
            type, "extends a System.ValueType or System.Enum that is not the core library's",
            error);
    }
    if (base->ancestor_count >= TYPE_DEPTH_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "%s has more than %d base types",
                        type_description(type), TYPE_DEPTH_LIMIT);
    }
    return CLR_OK;
}

static clr_status load_base(cli_type *type, clr_error *error)
{
    const generic_context context = type_context(type);
    cli_type *base = NULL;

    if (type_is_array(type)) {
        TRY(type_find_core(type->system, "System", "Array", &base, error));
    } else if (token_table(type->token) == TABLE_TYPE_DEF && !type_is_interface(type)) {
        const md_token token = md_reference(type->module->md, COL_TYPE_DEF_Extends, type->token);

        if (token != 0) {
            TRY(resolve_type(type->module, token, &context, &base, error));
        } else if (type->kind != ELEMENT_OBJECT && type->token != GLOBAL_TYPE_TOKEN) {
            return fail_derivation(type, "has no base type", error);
        }
    }
    if (base != NULL) {
        TRY(type_load_base(base, error));
        TRY(check_base(type, base, error));
        type->base = base;
        type->ancestor_count = (uint16_t)(base->ancestor_count + 1);
    }
    return CLR_OK;
}

clr_status type_load_base(cli_type *type, clr_error *error)
{
    return type->base_state == LOAD_DONE ? CLR_OK
                                         : load_once(type, &type->base_state, load_base, error);
}

static clr_status add_unique(cli_type *type, type_vector *list, cli_type *interface,
                             clr_error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == interface) {
            return CLR_OK;
        }
    }
    if (list->count == INTERFACE_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "%s has more than %d interfaces",
                        type_description(type), INTERFACE_LIMIT);
    }
    return allocated(VECTOR_PUSH(&type->system->memory, list, interface), error);
}

static clr_status add_inherited(cli_type *type, type_vector *list, cli_type *from, clr_error *error)
{
    TRY(type_load_interfaces(from, error));
    for (uint32_t i = 0; i < from->interfaces.count; i++) {
        TRY(add_unique(type, list, from->interfaces.items[i], error));
    }
    return CLR_OK;
}

static clr_status add_declared(cli_type *type, type_vector *list, clr_error *error)
{
    const metadata *md = type->module->md;
    const generic_context context = type_context(type);
    row_search search = md_search(md, COL_INTERFACE_IMPL_Class, type->token);

    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        cli_type *interface = NULL;

        TRY(resolve_type(type->module, md_reference(md, COL_INTERFACE_IMPL_Interface, row),
                         &context, &interface, error));
        if (!type_is_interface(interface)) {
            return fail_derivation(type, "implements a type that is not an interface", error);
        }
        TRY(add_unique(type, list, interface, error));
        TRY(add_inherited(type, list, interface, error));
    }
    return CLR_OK;
}

static clr_status add_list_interfaces(cli_type *vector, type_vector *list, clr_error *error)
{
    static const char names[][sizeof "IReadOnlyList`1"] = {"IList`1", "IReadOnlyList`1"};
    cli_module *core = vector->system->core;

    if (vector->element->kind == ELEMENT_PTR || vector->element->kind == ELEMENT_FNPTR) {
        return CLR_OK;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const md_token token =
            module_find_type_def(core, 0, (type_name){"System.Collections.Generic", names[i]});
        cli_type *interface = NULL;

        if (token != 0) {
            TRY(type_define(core, token, &interface, error));
            TRY(type_instantiate(interface, (type_list){&vector->element, 1}, &interface, error));
            TRY(add_unique(vector, list, interface, error));
            TRY(add_inherited(vector, list, interface, error));
        }
    }
    return CLR_OK;
}

static clr_status load_interfaces(cli_type *type, clr_error *error)
{
    type_vector list = {0};

    TRY(type_load_base(type, error));
    if (type->kind == ELEMENT_SZARRAY) {
        TRY(add_list_interfaces(type, &list, error));
    } else if (token_table(type->token) == TABLE_TYPE_DEF) {
        TRY(add_declared(type, &list, error));
    }
    type->own_interface_count = (uint32_t)list.count;
    if (type->base != NULL) {
        TRY(add_inherited(type, &list, type->base, error));
    }
    type->interfaces = (type_list){.items = list.items, .count = (uint32_t)list.count};
    return CLR_OK;
}

clr_status type_load_interfaces(cli_type *type, clr_error *error)
{
    return type->interface_state == LOAD_DONE
               ? CLR_OK
               : load_once(type, &type->interface_state, load_interfaces, error);
}

clr_status type_parameter_constraints(arena *memory, const cli_type *parameter,
                                      const generic_context *context, type_list *out,
                                      clr_error *error)
{
    const metadata *md = parameter->module->md;
    row_search search = md_search(md, COL_GENERIC_PARAM_CONSTRAINT_Owner, parameter->token);
    type_vector list = {0};

    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        cli_type *constraint = NULL;

        TRY(resolve_type(parameter->module,
                         md_reference(md, COL_GENERIC_PARAM_CONSTRAINT_Constraint, row), context,
                         &constraint, error));
        TRY(allocated(VECTOR_PUSH(memory, &list, constraint), error));
    }
    *out = (type_list){.items = list.items, .count = (uint32_t)list.count};
    return CLR_OK;
}

bool type_derives_from(const cli_type *type, const cli_type *ancestor)
{
    while (type != NULL && type != ancestor) {
        type = type->base;
    }
    return type != NULL;
}

bool type_is_delegate(const cli_type *type)
{
    return type->base != NULL && type_is_core(type->base, "System", "MulticastDelegate");
}
