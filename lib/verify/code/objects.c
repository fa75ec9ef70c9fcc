/* Literals, boxing, casts and typed references. */
#include "verify/code/simulation.h"

/* Boxing Nullable<T> gives a boxed T. */
static clr_status push_boxed(simulation *run, cli_type *type)
{
    cli_type *underlying = type_nullable_argument(type);

    return push(
        run, (stack_value){.kind = STACK_OBJECT, .type = underlying != NULL ? underlying : type});
}

static clr_status require_boxable(simulation *run, const cli_type *type)
{
    if (type_is_by_ref_like(run->checker, type)) {
        return FAULT(run, BY_REF_LIKE, "%s found %s, expected a type that is not by-ref-like",
                     opcode_name(run), type_description(type));
    }
    if (type_is_pointer(type)) {
        return FAULT(run, POINTER, "%s found %s, expected a managed type", opcode_name(run),
                     type_description(type));
    }
    return CLR_OK;
}

static clr_status box(simulation *run, cli_type *type)
{
    const il_opcode next = opcode_after(run);
    stack_value value;

    TRY(pop_as(run, type, &value));

    /* This is how C# tests a T for null. The box goes nowhere, so T may be by-ref-like. */
    if (!type_is_parameter(type) || (next != IL_BRTRUE && next != IL_BRFALSE)) {
        TRY(require_boxable(run, type));
    }
    return push_boxed(run, type);
}

static clr_status unbox(simulation *run, cli_type *type)
{
    /* There is no Nullable<T> in a box, so one is made in the frame. */
    stack_value address =
        by_ref_to(type, type_nullable_argument(type) != NULL ? LIFE_FRAME : LIFE_CALLER);

    if (type_is_parameter(type) ? (type->flags & GENERIC_VALUE_TYPE) == 0 : !type->is_value) {
        return FAULT(run, OPERAND, "unbox found the type %s, expected a value type",
                     type_description(type));
    }
    address.source.right = WRITE_CONTROLLED;
    return push(run, address);
}

static clr_status cast(simulation *run, cli_type *type)
{
    stack_value object;

    TRY(pop_object(run, &object));
    TRY(require_boxable(run, type));
    if (run->instruction.opcode == IL_UNBOX) {
        return unbox(run, type);
    }
    return run->instruction.opcode == IL_UNBOX_ANY ? push_type(run, type) : push_boxed(run, type);
}

static clr_status make_typed_reference(simulation *run, cli_type *type)
{
    stack_value address;

    TRY(pop_address(run, &address));
    TRY(require_boxable(run, type));
    TRY(require_writable(run, &address));
    if (!types_are_alike(address.type, type)) {
        return FAULT(run, STACK_TYPE, "mkrefany found %s, expected ref %s",
                     value_description(run, &address), type_description(type));
    }
    return push(run, (stack_value){.kind = STACK_VALUE,
                                   .type = simple_type(run, ELEMENT_TYPEDBYREF),
                                   .source.life = address.source.life});
}

static clr_status push_core_value(simulation *run, const char *name, lifetime life)
{
    stack_value value = {.kind = STACK_VALUE, .source.life = life};

    TRY(type_find_core(run->checker->system, "System", name, &value.type, run->error));
    return push(run, value);
}

static clr_status step_with_type(simulation *run)
{
    cli_type *type = NULL;
    stack_value reference;

    TRY(type_operand(run, run->instruction.token, &type));
    switch (run->instruction.opcode) {
    case IL_BOX:
        return box(run, type);
    case IL_SIZEOF:
        return push(run, (stack_value){.kind = STACK_INT32});
    case IL_MKREFANY:
        return make_typed_reference(run, type);
    case IL_REFANYVAL:
        TRY(pop_as(run, simple_type(run, ELEMENT_TYPEDBYREF), &reference));
        TRY(require_boxable(run, type));
        return push(run, by_ref_to(type, reference.source.life));
    default:
        return cast(run, type);
    }
}

clr_status step_object(simulation *run)
{
    byte_span text;
    stack_value reference;

    switch (run->instruction.opcode) {
    case IL_LDNULL:
        return push(run, (stack_value){.kind = STACK_NULL});
    case IL_LDSTR:
        TRY(md_user_string(run->module->md, run->instruction.token, &text, run->error));
        return push_type(run, simple_type(run, ELEMENT_STRING));
    case IL_ARGLIST:
        if (run->method->signature->convention != CONVENTION_VARARG) {
            return FAULT(run, OPERAND, "found arglist here, expected it in a vararg method");
        }
        return push_core_value(run, "RuntimeArgumentHandle", LIFE_FRAME);
    case IL_REFANYTYPE:
        TRY(pop_as(run, simple_type(run, ELEMENT_TYPEDBYREF), &reference));
        return push_core_value(run, "RuntimeTypeHandle", LIFE_CALLER);
    default:
        return step_with_type(run);
    }
}
