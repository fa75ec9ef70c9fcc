/* call, callvirt, calli, newobj and ret: their types, and where references flow through them. */
#include "types/dispatch.h"
#include "verify/code/simulation.h"

typedef struct {
    cli_method *method;
    const contract *terms;
    type_list parameters;   /* With a vararg call's extra ones. */
    stack_value *arguments; /* Still in the stack's memory. */
    stack_value *instance;  /* NULL for a static method and for newobj. */
    contract_term this_term;
} call_site;

static contract_term term_at(const call_site *site, uint32_t index)
{
    return contract_term_at(site->terms, index + 1);
}

/* A vararg call, or any that names a MethodDef through a MemberRef, has a signature of its own. */
static clr_status read_call_site(simulation *run, call_site *site)
{
    const type_list fixed = site->parameters;
    cli_signature written;

    TRY(resolve_signature(&run->memory, run->module,
                          md_signature(run->module->md, run->instruction.token), &run->context,
                          &written, run->error));

    bool agrees = written.convention == site->method->signature->convention &&
                  written.fixed_count == fixed.count &&
                  written.has_this == site->method->signature->has_this &&
                  written.result == site->method->signature->result;
    for (uint32_t i = 0; agrees && i < fixed.count; i++) {
        agrees = written.parameters.items[i] == fixed.items[i];
    }
    if (!agrees) {
        return FAULT(run, CALL, "found another signature at the call, expected that of %s",
                     method_description(site->method));
    }
    for (uint32_t i = fixed.count; i < written.parameters.count; i++) {
        cli_type *extra = written.parameters.items[i];

        TRY(admit_type(run, extra));
        if (written.convention != CONVENTION_VARARG ||
            type_is_by_ref_like(run->checker,
                                extra->kind == ELEMENT_BYREF ? extra->element : extra)) {
            return FAULT(
                run, BY_REF_LIKE,
                "found an extra argument of %s, expected a type that a TypedReference may hold",
                type_description(extra));
        }
    }
    site->parameters = written.parameters;
    return CLR_OK;
}

static clr_status take_arguments(simulation *run, call_site *site)
{
    const md_token token = run->instruction.token;
    const bool has_instance =
        site->method->signature->has_this && run->instruction.opcode != IL_NEWOBJ;

    TRY(contract_of(run->checker, site->method, &site->terms));
    site->this_term = site->terms->terms[0];
    site->parameters = site->method->signature->parameters;
    if (site->method->signature->convention == CONVENTION_VARARG ||
        (token_table(token) == TABLE_MEMBER_REF &&
         token_table(md_parent(run->module->md, token)) == TABLE_METHOD_DEF)) {
        TRY(read_call_site(run, site));
    }

    const uint32_t count = site->parameters.count + has_instance;
    if (run->state.depth < count) {
        return FAULT(run, STACK_DEPTH, "%s found %u on the stack, expected %u for %s",
                     opcode_name(run), run->state.depth, count, method_description(site->method));
    }
    run->state.depth -= count;
    site->instance = has_instance ? &run->state.stack[run->state.depth] : NULL;
    site->arguments = &run->state.stack[run->state.depth + has_instance];
    return CLR_OK;
}

static clr_status check_arguments(simulation *run, const call_site *site, uint32_t first)
{
    for (uint32_t i = first; i < site->parameters.count; i++) {
        const stack_value *argument = &site->arguments[i];
        cli_type *type = site->parameters.items[i];
        bool fits = false;

        TRY(require_initialised(run, argument));
        TRY(is_assignable(run, argument, type, &fits));
        if (!fits) {
            return FAULT(run, STACK_TYPE, "%s found %s, expected %s for parameter %u of %s",
                         opcode_name(run), value_description(run, argument), type_description(type),
                         i + 1, method_description(site->method));
        }
        if (argument->kind == STACK_BY_REF && !term_at(site, i).is_read_only) {
            TRY(require_writable(run, argument));
        }
    }
    return CLR_OK;
}

static clr_status refuse_instance(simulation *run, const call_site *site, const char *qualifier,
                                  const cli_type *type)
{
    return FAULT(run, STACK_TYPE, "%s found %s, expected %s%s as the this of %s", opcode_name(run),
                 value_description(run, site->instance), qualifier, type_description(type),
                 method_description(site->method));
}

/* III.1.8.1.2.2 lets a struct's methods change it through a controlled-mutability by-ref. Through
 * a ref readonly they must be readonly, except the framework's, which older ones do not mark. */
static clr_status check_mutation(simulation *run, const call_site *site, const cli_method *target)
{
    const stack_value *instance = site->instance;
    const cli_module *home = target->parent->module;

    if (instance->source.right == WRITE_ANY || site->this_term.is_read_only) {
        return CLR_OK;
    }
    if (site->terms->initialises && instance->source.right == WRITE_NONE) {
        return require_writable(run, instance);
    }
    if (type_is_by_ref_like(run->checker, instance->type)) {
        return require_writable(run, instance);
    }
    return instance->source.right == WRITE_CONTROLLED || !target->parent->is_value ||
                   home == run->checker->system->core || assembly_name_is_framework(home->name)
               ? CLR_OK
               : require_writable(run, instance);
}

static clr_status check_constrained(simulation *run, call_site *site)
{
    cli_method *target = site->method;
    cli_type *type = NULL;
    bool fits = false;

    TRY(type_operand(run, run->constraint, &type));
    if (site->instance->kind != STACK_BY_REF || !types_are_alike(site->instance->type, type)) {
        return refuse_instance(run, site, "ref ", type);
    }
    TRY(type_is_assignable(type, target->parent, &fits, run->error));
    if (!fits) {
        return FAULT(run, STACK_TYPE, "found constrained. %s, expected a type that has %s",
                     type_description(type), method_description(target));
    }
    site->instance->type = type;

    const bool is_stack_only = type_is_by_ref_like(run->checker, type);
    if (type->is_value && (is_stack_only || site->instance->source.right == WRITE_NONE)) {
        const contract *own = NULL;

        TRY(method_dispatch(type, site->method, &target, run->error));
        TRY(contract_of(run->checker, target, &own));
        site->this_term.is_read_only = own->terms[0].is_read_only;
    }

    /* Any other method would get a box. A ref struct has its own for each interface's. */
    if (is_stack_only &&
        (type->is_value ? target->parent != type
                        : !type_is_interface(target->parent) || !method_is_virtual(target))) {
        return FAULT(run, BY_REF_LIKE,
                     "found %s, which needs a boxed this, expected %s's own method",
                     method_description(target), type_description(type));
    }
    return check_mutation(run, site, target);
}

clr_status check_direct_binding(simulation *run, cli_method *method, const stack_value *instance)
{
    if ((method->flags & METHOD_ATTR_ABSTRACT) != 0) {
        return FAULT(run, CALL, "%s found the abstract %s, expected a method with a body",
                     opcode_name(run), method_description(method));
    }
    if (!method_is_virtual(method) || (method->flags & METHOD_ATTR_FINAL) != 0 ||
        (method->parent->flags & TYPE_ATTR_SEALED) != 0 || instance->origin == ORIGIN_THIS ||
        (instance->kind != STACK_NULL && instance->type->is_value)) {
        return CLR_OK;
    }
    return FAULT(run, CALL,
                 "found the virtual %s bound without dispatch, expected that only on the caller's "
                 "own unchanged this",
                 method_description(method));
}

static clr_status check_base_constructor_call(simulation *run, const call_site *site)
{
    const cli_type *parent = site->method->parent;
    const region *area = run->current->within;

    if (site->instance->origin != ORIGIN_THIS || run->state.this_states != THIS_UNINITIALISED ||
        (parent != run->owner && parent != run->owner->base) ||
        (area != NULL && area->is_interleaved)) {
        return FAULT(
            run, INITIALISATION,
            "found a call of %s, expected one only from a constructor of that class or the "
            "next, once, on its this",
            method_description(site->method));
    }
    run->state.this_states = THIS_INITIALISED;
    run->has_changed_variables = true;
    return CLR_OK;
}

static clr_status check_instance(simulation *run, call_site *site)
{
    cli_method *method = site->method;
    const bool is_virtual = run->instruction.opcode == IL_CALLVIRT;
    bool fits = false;

    if ((run->prefixes & PREFIX_CONSTRAINED) != 0) {
        return is_virtual && !method_is_constructor(method)
                   ? check_constrained(run, site)
                   : FAULT(run, PREFIX,
                           "found constrained. %s of %s, expected callvirt of an ordinary method",
                           opcode_name(run), method_description(method));
    }
    if (method->parent->is_value) {
        if (is_virtual) {
            return FAULT(run, CALL, "found callvirt of the value type's %s, expected call",
                         method_description(method));
        }
        if (site->instance->kind != STACK_BY_REF ||
            !types_are_alike(site->instance->type, method->parent)) {
            return refuse_instance(run, site, "ref ", method->parent);
        }
        TRY(check_mutation(run, site, method));
    } else if (method_is_constructor(method)) {
        return check_base_constructor_call(run, site); /* F# makes this call with callvirt. */
    } else {
        TRY(require_initialised(run, site->instance));
        TRY(is_assignable(run, site->instance, method->parent, &fits));
        if (!fits) {
            return refuse_instance(run, site, "", method->parent);
        }
    }
    return is_virtual ? CLR_OK : check_direct_binding(run, method, site->instance);
}

clr_status check_static_target(simulation *run, cli_method *method)
{
    cli_type *type = NULL;
    bool fits = false;

    if ((run->prefixes & PREFIX_CONSTRAINED) == 0) {
        return (method->flags & METHOD_ATTR_ABSTRACT) == 0
                   ? CLR_OK
                   : FAULT(run, CALL, "found the abstract %s, expected constrained. before it",
                           method_description(method));
    }
    TRY(type_operand(run, run->constraint, &type));
    TRY(type_is_assignable(type, method->parent, &fits, run->error));
    if (!fits || !method_is_virtual(method) || !method_is_static(method)) {
        return FAULT(run, PREFIX,
                     "found constrained. %s before %s, expected a static virtual method of one of "
                     "its interfaces",
                     type_description(type), method_description(method));
    }
    return CLR_OK;
}

/* The shortest lives among the references that the callee may return, and may store. */
typedef struct {
    provenance returned;
    lifetime stored;
} outflow;

static void add_life(outflow *flow, lifetime actual, lifetime promised)
{
    if (promised != LIFE_FRAME) {
        flow->returned.life = MAX_OF(flow->returned.life, actual);
    }
    if (promised == LIFE_CALLER) {
        flow->stored = MAX_OF(flow->stored, actual);
    }
}

static void add_inflow(const simulation *run, outflow *flow, const stack_value *value,
                       contract_term term, bool returns_stack_only_address)
{
    const bool is_by_ref = value->kind == STACK_BY_REF;

    if (is_by_ref && term.address != LIFE_FRAME) {
        flow->returned.targets |= value->source.targets;
    }

    /* No field can point to a by-ref-like value, so a by-ref to one is one that was passed in. */
    if (returns_stack_only_address) {
        if (is_by_ref && value->source.targets != 0) {
            add_life(flow, value->source.life, term.address);
        }
        return;
    }
    if (is_by_ref) {
        add_life(flow, value->source.life, term.address);
    }
    add_life(flow, content_life(run, value), term.content);
}

static outflow gather(const simulation *run, const call_site *site, bool for_stack_only_address)
{
    outflow flow = {0};

    if (site->instance != NULL) {
        add_inflow(run, &flow, site->instance, site->this_term, for_stack_only_address);
    }
    for (uint32_t i = 0; i < site->parameters.count; i++) {
        add_inflow(run, &flow, &site->arguments[i], term_at(site, i), for_stack_only_address);
    }
    return flow;
}

static clr_status store_in(simulation *run, const stack_value *value, contract_term term,
                           outflow flow)
{
    if (value->kind != STACK_BY_REF || term.is_read_only) {
        return CLR_OK;
    }
    return store_content(run, value, term.content == LIFE_RETURN ? flow.returned.life : flow.stored,
                         false);
}

/* The callee may store whatever its contract lets it. One variable may be passed as both out and
 * ref, and so pass a life on, which a second round catches. */
static clr_status apply_stores(simulation *run, const call_site *site)
{
    for (int round = 0; round < 2; round++) {
        const outflow flow = gather(run, site, false);

        if (flow.returned.life == LIFE_CALLER) {
            break;
        }
        if (site->instance != NULL) {
            TRY(store_in(run, site->instance, site->this_term, flow));
        }
        for (uint32_t i = 0; i < site->parameters.count; i++) {
            TRY(store_in(run, &site->arguments[i], term_at(site, i), flow));
        }
    }
    return CLR_OK;
}

static clr_status push_result(simulation *run, const call_site *site, cli_type *type)
{
    stack_value result;

    TRY(apply_stores(run, site));
    if (type->kind == ELEMENT_VOID) {
        return CLR_OK;
    }
    TRY(value_of_type(run, type, &result));
    if (result.kind == STACK_BY_REF || result.kind == STACK_VALUE) {
        const bool is_stack_only = type_is_by_ref_like(run->checker, result.type);
        const bool is_address = result.kind == STACK_BY_REF;

        if (is_address || is_stack_only) {
            result.source = gather(run, site, is_address && is_stack_only).returned;
            result.source.targets = is_address && is_stack_only ? result.source.targets : 0;
        }
        if (is_address && site->terms->returns_read_only) {
            result.source.right = WRITE_NONE;
        }
    }
    if ((run->prefixes & PREFIX_READONLY) != 0) {
        result.source.right = WRITE_CONTROLLED;
    }
    return push(run, result);
}

/* III.2.4. The caller's frame is gone by the time that the callee runs. */
static clr_status check_tail_call(simulation *run, const call_site *site)
{
    const stack_value *end = site->arguments + site->parameters.count;

    if (opcode_after(run) != IL_RET || run->state.depth != 0 || run->current->within != NULL) {
        return FAULT(run, PREFIX,
                     "found a tail call here, expected only its arguments on the stack, then ret, "
                     "outside any try block or handler");
    }
    for (const stack_value *value = run->state.stack; value < end; value++) {
        if (value->kind == STACK_BY_REF || value->source.life == LIFE_FRAME) {
            return FAULT(run, ESCAPE, "found %s passed to a tail call, expected no by-ref",
                         value_description(run, value));
        }
    }
    return CLR_OK;
}

/* III.3.20: a call through a pointer is verifiable where the method is known. */
static clr_status pop_callee(simulation *run, cli_method **out)
{
    const md_token token = run->instruction.token;
    stack_value pointer;
    cli_signature written = {.convention = CONVENTION_FIELD};

    TRY(pop(run, &pointer));
    if (pointer.origin != ORIGIN_METHOD || !method_is_static(pointer.method)) {
        return FAULT(run, UNVERIFIABLE,
                     "calli found %s, expected a static method's address straight from ldftn",
                     value_description(run, &pointer));
    }
    if (token_table(token) == TABLE_STAND_ALONE_SIG && md_has_row(run->module->md, token)) {
        TRY(resolve_signature(&run->memory, run->module, md_signature(run->module->md, token),
                              &run->context, &written, run->error));
    }

    const cli_signature *actual = pointer.method->signature;
    bool agrees = written.convention == CONVENTION_DEFAULT &&
                  actual->convention == CONVENTION_DEFAULT && !written.has_this &&
                  written.result == actual->result &&
                  written.parameters.count == actual->parameters.count;
    for (uint32_t i = 0; agrees && i < actual->parameters.count; i++) {
        agrees = written.parameters.items[i] == actual->parameters.items[i];
    }
    *out = pointer.method;
    return agrees ? CLR_OK
                  : FAULT(run, CALL, "found another signature at the calli, expected that of %s",
                          method_description(pointer.method));
}

static clr_status check_construction(simulation *run, cli_method *constructor)
{
    const cli_type *type = constructor->parent;

    if (!method_is_constructor(constructor) || method_is_static(constructor) ||
        constructor->signature->result->kind != ELEMENT_VOID) {
        return FAULT(run, CALL, "newobj found %s, expected a constructor",
                     method_description(constructor));
    }
    if ((type->flags & (TYPE_ATTR_ABSTRACT | TYPE_ATTR_INTERFACE)) != 0 ||
        type->kind == ELEMENT_VOID) {
        return FAULT(run, CALL, "newobj found the abstract %s, expected a concrete type",
                     type_description(type));
    }
    return CLR_OK;
}

static clr_status check_callee(simulation *run, call_site *site)
{
    const il_opcode opcode = run->instruction.opcode;
    cli_method *method = site->method;
    cli_type *instance_type = opcode == IL_NEWOBJ ? method->parent : NULL;

    if ((run->prefixes & PREFIX_READONLY) != 0 && method->array_operation != ARRAY_METHOD_ADDRESS) {
        return FAULT(run, PREFIX, "found readonly. before %s, expected an array's Address",
                     method_description(method));
    }
    if (site->instance != NULL) {
        TRY(check_instance(run, site));
        instance_type = site->instance->type;
    } else if (opcode == IL_CALLVIRT) {
        return FAULT(run, CALL, "found callvirt of the static %s, expected call",
                     method_description(method));
    } else if (opcode == IL_CALL) {
        TRY(check_static_target(run, method));
    }
    return check_method_access(run->checker, run->owner, method, instance_type);
}

clr_status step_call(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    call_site site = {0};
    uint32_t proved = 0;

    TRY(opcode == IL_CALLI ? pop_callee(run, &site.method) : method_operand(run, &site.method));
    if (opcode == IL_NEWOBJ) {
        TRY(check_construction(run, site.method));
        TRY(type_load_base(site.method->parent, run->error));
        if (type_is_delegate(site.method->parent)) {
            return construct_delegate(run, site.method);
        }
    }
    TRY(take_arguments(run, &site));
    TRY(check_trusting_call(run, site.method, site.arguments, &proved));
    TRY(check_arguments(run, &site, proved));
    TRY(check_callee(run, &site));
    if ((run->prefixes & PREFIX_TAIL) != 0) {
        TRY(check_tail_call(run, &site));
    }
    return push_result(run, &site,
                       opcode == IL_NEWOBJ ? site.method->parent : site.method->signature->result);
}

clr_status step_return(simulation *run)
{
    cli_type *type = run->method->signature->result;
    const uint32_t expected = type->kind != ELEMENT_VOID;
    stack_value result = {0};

    if (run->current->within != NULL) {
        return FAULT(run, REGION, "found ret in a try block or a handler, expected leave");
    }
    if (run->state.depth != expected) {
        return FAULT(run, STACK_DEPTH, "ret found %u on the stack, expected %u", run->state.depth,
                     expected);
    }
    if ((run->state.this_states & THIS_UNINITIALISED) != 0) {
        return FAULT(run, INITIALISATION,
                     "ret found this uninitialised, expected a constructor to be called on it");
    }
    if (expected != 0) {
        TRY(pop_as(run, type, &result));
    }
    if (result.source.life == LIFE_FRAME) {
        return FAULT(run, ESCAPE, "ret found %s with %s, expected one that outlives the method",
                     value_description(run, &result), life_description(LIFE_FRAME));
    }
    return run->terms->returns_read_only ? CLR_OK : require_writable(run, &result);
}
