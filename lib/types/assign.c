/* Assignment compatibility between object types (ECMA-335 I.8.7). */
#include "types/hierarchy.h"
#include "types/resolve.h"

clr_status type_own_constraints(cli_type *parameter, type_list *out, clr_error *error)
{
    cli_module *module = parameter->module;
    const md_token owner = md_reference(module->md, COL_GENERIC_PARAM_Owner, parameter->token);
    generic_context context = {0};

    if (parameter->constraints.items == NULL) {
        if (parameter->kind == ELEMENT_MVAR) {
            TRY(type_define_parameters(module, owner, &context.method, error));
        }
        TRY(type_define_parameters(
            module, parameter->kind == ELEMENT_MVAR ? md_parent(module->md, owner) : owner,
            &context.type, error));
        TRY(type_parameter_constraints(&module->system->memory, parameter, &context,
                                       &parameter->constraints, error));
    }
    *out = parameter->constraints;
    return CLR_OK;
}

static clr_status has_class_constraint(cli_type *parameter, bool *out, clr_error *error)
{
    type_list constraints = {0};

    TRY(type_own_constraints(parameter, &constraints, error));
    for (uint32_t i = 0; i < constraints.count && !*out; i++) {
        TRY(type_admits_only_references(constraints.items[i], out, error));
    }
    return CLR_OK;
}

clr_status type_admits_only_references(cli_type *constraint, bool *out, clr_error *error)
{
    *out = type_is_reference(constraint) && !type_is_interface(constraint) &&
           constraint->kind != ELEMENT_OBJECT && !type_is_core(constraint, "System", "ValueType") &&
           !type_is_core(constraint, "System", "Enum");
    if (!type_is_parameter(constraint)) {
        return CLR_OK;
    }

    /* That U is constrained with "class" says nothing of a T within it, as U may be object. */
    TRY(type_system_enter(constraint->system, error));
    return type_system_leave(constraint->system, has_class_constraint(constraint, out, error));
}

clr_status type_is_surely_reference(cli_type *type, bool *out, clr_error *error)
{
    *out = type_is_reference(type) ||
           (type_is_parameter(type) && (type->flags & GENERIC_REFERENCE_TYPE) != 0);
    return *out || !type_is_parameter(type) ? CLR_OK : has_class_constraint(type, out, error);
}

/* Variance and covariance convert references only: they never box. */
static clr_status is_reference_assignable(cli_type *source, cli_type *target, bool *out,
                                          clr_error *error)
{
    *out = source == target;
    if (!*out) {
        TRY(type_is_surely_reference(source, out, error));
    }
    return *out ? type_is_assignable(source, target, out, error) : CLR_OK;
}

/* Returns the signed integer type of the same size, or ELEMENT_END for any other type. */
static element_type reduced_type(const cli_type *type)
{
    if (!type->is_value) {
        return ELEMENT_END;
    }
    if (type->storage >= ELEMENT_I1 && type->storage <= ELEMENT_U8) {
        return type->storage & ~1U;
    }
    if (type->storage == ELEMENT_I || type->storage == ELEMENT_U) {
        return ELEMENT_I;
    }
    return type->storage == ELEMENT_VALUETYPE ? ELEMENT_END : type->storage;
}

clr_status type_is_element_compatible(cli_type *source, cli_type *target, bool *out,
                                      clr_error *error)
{
    if (reduced_type(source) != ELEMENT_END) {
        *out = reduced_type(source) == reduced_type(target);
        return CLR_OK;
    }
    return is_reference_assignable(source, target, out, error);
}

clr_status type_is_variant_of(cli_type *source, cli_type *target, bool *out, clr_error *error)
{
    *out = source->definition == target->definition;
    for (uint32_t i = 0; *out && i < source->arguments.count; i++) {
        cli_type *from = source->arguments.items[i];
        cli_type *to = target->arguments.items[i];

        switch (source->definition->arguments.items[i]->flags & GENERIC_VARIANCE_MASK) {
        case GENERIC_COVARIANT:
            TRY(is_reference_assignable(from, to, out, error));
            break;
        case GENERIC_CONTRAVARIANT:
            TRY(is_reference_assignable(to, from, out, error));
            break;
        default:
            *out = from == to;
            break;
        }
    }
    return CLR_OK;
}

static clr_status implements(cli_type *source, cli_type *target, bool *out, clr_error *error)
{
    TRY(type_load_interfaces(source, error));
    TRY(type_is_variant_of(source, target, out, error));
    for (uint32_t i = 0; !*out && i < source->interfaces.count; i++) {
        cli_type *interface = source->interfaces.items[i];

        if (source->kind == ELEMENT_SZARRAY && interface->definition == target->definition &&
            target->arguments.count == 1) {
            /* A vector's list interfaces are as covariant as the vector is. */
            TRY(type_is_element_compatible(source->element, target->arguments.items[0], out,
                                           error));
        } else {
            TRY(type_is_variant_of(interface, target, out, error));
        }
    }
    return CLR_OK;
}

static clr_status parameter_is_assignable(cli_type *source, cli_type *target, bool *out,
                                          clr_error *error)
{
    type_list constraints = {0};

    *out = (source->flags & GENERIC_VALUE_TYPE) != 0 && type_is_core(target, "System", "ValueType");
    TRY(type_own_constraints(source, &constraints, error));
    for (uint32_t i = 0; !*out && i < constraints.count; i++) {
        TRY(type_is_assignable(constraints.items[i], target, out, error));
    }
    return CLR_OK;
}

static clr_status compare(cli_type *source, cli_type *target, bool *out, clr_error *error)
{
    if (type_is_parameter(source)) {
        return parameter_is_assignable(source, target, out, error);
    }
    if (type_is_interface(target)) {
        return implements(source, target, out, error);
    }
    if (type_is_array(target)) {
        *out = type_is_array(source) && source->number == target->number &&
               (source->kind == target->kind || source->kind == ELEMENT_SZARRAY);
        return *out ? type_is_element_compatible(source->element, target->element, out, error)
                    : CLR_OK;
    }
    TRY(type_load_base(source, error));
    *out = type_derives_from(source, target);
    return !*out && type_is_delegate(source) ? type_is_variant_of(source, target, out, error)
                                             : CLR_OK;
}

clr_status type_is_assignable(cli_type *source, cli_type *target, bool *out, clr_error *error)
{
    const bool is_object =
        type_is_reference(source) || source->is_value || type_is_parameter(source);

    *out = source == target || (is_object && target->kind == ELEMENT_OBJECT);
    if (*out || !is_object) {
        return CLR_OK;
    }
    TRY(type_system_enter(source->system, error));
    return type_system_leave(source->system, compare(source, target, out, error));
}
