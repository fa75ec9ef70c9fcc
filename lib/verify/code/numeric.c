/* Constants, arithmetic, conversions and comparisons, by the tables of ECMA-335 III.1.5. */
#include "verify/code/simulation.h"

static bool is_integer(const stack_value *value)
{
    return value->kind <= STACK_NATIVE;
}

static stack_kind converted_kind(il_opcode opcode)
{
    switch (opcode) {
    case IL_CONV_I8:
    case IL_CONV_U8:
    case IL_CONV_OVF_I8:
    case IL_CONV_OVF_U8:
    case IL_CONV_OVF_I8_UN:
    case IL_CONV_OVF_U8_UN:
        return STACK_INT64;
    case IL_CONV_I:
    case IL_CONV_U:
    case IL_CONV_OVF_I:
    case IL_CONV_OVF_U:
    case IL_CONV_OVF_I_UN:
    case IL_CONV_OVF_U_UN:
        return STACK_NATIVE;
    case IL_CONV_R4:
    case IL_CONV_R8:
    case IL_CONV_R_UN:
        return STACK_FLOAT;
    default:
        return STACK_INT32;
    }
}

static clr_status pop_number(simulation *run, bool takes_float, stack_value *out)
{
    TRY(pop(run, out));
    if (out->kind == STACK_BY_REF ||
        (out->kind == STACK_OBJECT && converted_kind(run->instruction.opcode) == STACK_NATIVE)) {
        return FAULT(run, POINTER, "%s found %s used as an address, expected a number",
                     opcode_name(run), value_description(run, out));
    }
    return is_integer(out) || (takes_float && out->kind == STACK_FLOAT)
               ? CLR_OK
               : refuse_value(run, out, takes_float ? "a number" : "an integer");
}

static clr_status push_kind(simulation *run, stack_kind kind)
{
    return push(run, (stack_value){.kind = kind});
}

/* int and nint mix; nothing else does. */
static bool are_compatible(stack_kind a, stack_kind b)
{
    return a == b || (a == STACK_INT32 && b == STACK_NATIVE) ||
           (a == STACK_NATIVE && b == STACK_INT32);
}

static clr_status step_binary(simulation *run, bool takes_float)
{
    stack_value left;
    stack_value right;

    TRY(pop_number(run, takes_float, &right));
    TRY(pop_number(run, takes_float, &left));
    if (!are_compatible(left.kind, right.kind)) {
        return refuse_value(run, &right, value_description(run, &left));
    }
    return push_kind(run, MAX_OF(left.kind, right.kind));
}

static clr_status step_unary(simulation *run, bool takes_float)
{
    stack_value value;

    TRY(pop_number(run, takes_float, &value));
    return push_kind(run, value.kind);
}

clr_status step_numeric(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    stack_value value;

    switch (opcode) {
    case IL_LDC_I4:
        return push(run, (stack_value){.kind = STACK_INT32,
                                       .origin = ORIGIN_CONSTANT,
                                       .constant = (intptr_t)run->instruction.integer});
    case IL_LDC_I8:
        return push_kind(run, STACK_INT64);
    case IL_LDC_R4:
    case IL_LDC_R8:
        return push_kind(run, STACK_FLOAT);
    case IL_SHL:
    case IL_SHR:
    case IL_SHR_UN:
        TRY(pop_index(run));
        return step_unary(run, false);
    case IL_NEG:
    case IL_NOT:
        return step_unary(run, opcode == IL_NEG);
    case IL_CKFINITE:
        TRY(pop_as(run, simple_type(run, ELEMENT_R8), &value));
        return push_kind(run, STACK_FLOAT);
    default:
        break;
    }
    if (il_opcodes[opcode].pops == 2) {
        return step_binary(run, opcode <= IL_DIV || opcode == IL_REM);
    }
    TRY(pop_number(run, true, &value));
    return push_kind(run, converted_kind(opcode));
}

clr_status step_comparison(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    const bool takes_objects =
        opcode == IL_BEQ || opcode == IL_BNE_UN || opcode == IL_CEQ || opcode == IL_CGT_UN;
    stack_value left;
    stack_value right;

    TRY(pop(run, &right));
    TRY(pop(run, &left));

    const stack_kind left_kind = left.kind == STACK_NULL ? STACK_OBJECT : left.kind;
    const stack_kind right_kind = right.kind == STACK_NULL ? STACK_OBJECT : right.kind;
    if (left_kind == STACK_VALUE || (left_kind == STACK_OBJECT && !takes_objects)) {
        return refuse_value(
            run, &left, takes_objects ? "a number, an object or a by-ref" : "a number or a by-ref");
    }
    return are_compatible(left_kind, right_kind)
               ? CLR_OK
               : refuse_value(run, &right, value_description(run, &left));
}
