/* Method pointers, and the two sequences that make a delegate (ECMA-335 III.4.21 and II.14.6.1). */
#include "verify/code/simulation.h"

/* A struct's method is bound to a box of it. */
static clr_status require_target(simulation *run, const stack_value *target, cli_method *method)
{
    if (!method->parent->is_value) {
        return require_assignable(run, target, method->parent);
    }
    if (target->kind != STACK_OBJECT || target->type != method->parent) {
        return FAULT(run, STACK_TYPE, "%s found %s, expected boxed %s", opcode_name(run),
                     value_description(run, target), type_description(method->parent));
    }
    return CLR_OK;
}

clr_status step_method_pointer(simulation *run)
{
    const bool is_virtual = run->instruction.opcode == IL_LDVIRTFTN;
    stack_value instance = {0};
    cli_method *method = NULL;

    TRY(method_operand(run, &method));
    if (method_is_constructor(method) || (is_virtual && method_is_static(method)) ||
        method->array_operation != ARRAY_METHOD_NONE) {
        return FAULT(run, CALL, "%s found %s, expected an ordinary %smethod", opcode_name(run),
                     method_description(method), is_virtual ? "instance " : "");
    }
    if (is_virtual) {
        TRY(pop_object(run, &instance));
        TRY(require_target(run, &instance, method));
    } else {
        TRY(check_static_target(run, method));
    }
    TRY(check_method_access(run->checker, run->owner, method, instance.type));
    TRY(check_untracked_use(run, method));
    return push(run, (stack_value){.kind = STACK_NATIVE,
                                   .origin = is_virtual ? ORIGIN_VIRTUAL_METHOD : ORIGIN_METHOD,
                                   .method = method});
}

/* No code runs between a delegate and its method, so a value must pass unchanged. */
static clr_status passes_as(simulation *run, cli_type *source, cli_type *target, bool *out)
{
    *out = source == target;
    return *out || source->is_value ? CLR_OK
                                    : type_is_element_compatible(source, target, out, run->error);
}

/* The method's first bound_count parameters are filled by the delegate's target. */
static clr_status check_signature(simulation *run, cli_method *method, cli_method *invoke,
                                  uint32_t bound_count)
{
    const cli_signature *taken = method->signature;
    const cli_signature *given = invoke->signature;
    bool fits = taken->convention == CONVENTION_DEFAULT &&
                given->convention == CONVENTION_DEFAULT &&
                taken->parameters.count == given->parameters.count + bound_count;

    for (uint32_t i = 0; fits && i < given->parameters.count; i++) {
        TRY(passes_as(run, given->parameters.items[i], taken->parameters.items[bound_count + i],
                      &fits));
    }
    if (fits) {
        TRY(passes_as(run, taken->result, given->result, &fits));
    }
    if (!fits) {
        return FAULT(run, DELEGATE, "found %s returning %s, expected a method like %s returning %s",
                     method_description(method), type_description(taken->result),
                     method_description(invoke), type_description(given->result));
    }

    const contract *offered = NULL;
    const contract *promised = NULL;
    TRY(contract_of(run->checker, method, &offered));
    TRY(contract_of(run->checker, invoke, &promised));

    const char *expected = contract_find_breach(offered, 1 + bound_count, promised, 1);
    return expected == NULL
               ? CLR_OK
               : FAULT(run, DELEGATE, "found %s for %s, expected %s", method_description(method),
                       type_description(invoke->parent), expected);
}

/* An extension method's delegate holds the first argument as its target. */
static clr_status check_static_binding(simulation *run, cli_method *method, cli_method *invoke,
                                       const stack_value *target)
{
    const type_list parameters = method->signature->parameters;
    bool is_closed = parameters.count > invoke->signature->parameters.count;

    if (is_closed) {
        TRY(type_is_surely_reference(parameters.items[0], &is_closed, run->error));
    }
    TRY(check_signature(run, method, invoke, is_closed));
    if (is_closed) {
        return require_assignable(run, target, parameters.items[0]);
    }
    return target->kind == STACK_NULL ? CLR_OK
                                      : refuse_value(run, target, "null for a static method");
}

clr_status construct_delegate(simulation *run, cli_method *constructor)
{
    const bool is_direct = instruction_before(run, 1)->opcode == IL_LDFTN;
    stack_value pointer;
    stack_value target;
    cli_method *invoke = NULL;

    if (constructor->signature->parameters.count != 2 ||
        (!is_direct && (instruction_before(run, 1)->opcode != IL_LDVIRTFTN ||
                        instruction_before(run, 2)->opcode != IL_DUP))) {
        return FAULT(run, DELEGATE,
                     "found another way to make %s, expected 'ldftn; newobj' or 'dup; ldvirtftn; "
                     "newobj' with no branch into it",
                     type_description(constructor->parent));
    }
    TRY(pop(run, &pointer));
    TRY(pop_object(run, &target));
    TRY(check_method_access(run->checker, run->owner, constructor, NULL));
    TRY(check_permission(run->checker, run->owner, constructor));
    TRY(type_find_method(constructor->parent, "Invoke", -1, &invoke, run->error));

    cli_method *method = pointer.method;
    if (method_is_static(method)) {
        TRY(check_static_binding(run, method, invoke, &target));
    } else {
        TRY(check_signature(run, method, invoke, 0));
        TRY(require_target(run, &target, method));
        TRY(check_method_access(run->checker, run->owner, method, target.type));
        if (is_direct) {
            TRY(check_direct_binding(run, method, &target));
        }
    }
    return push_type(run, constructor->parent);
}
