/* Constants, arithmetic, comparisons and conversions (ECMA-335 III.1.5). */
#include "ir/import/importer.h"

/* What a conversion gives. */
typedef struct {
    element_type target;
    bool is_checked;
    bool is_source_unsigned;
} conversion;

static void push_boolean(importer *im, ir_ref value)
{
    push_entry(im, entry_for(simple_type(im, ELEMENT_BOOLEAN), value));
}

static ir_ref widen(importer *im, stack_entry entry, ir_type type, bool is_unsigned)
{
    return is_unsigned && entry.kind == STACK_INT32 && type == IR_I64
               ? emit_arithmetic(im, IR_U32_TO_I64, entry.value, 0)
               : coerce(im, entry, type);
}

static stack_kind common_kind(stack_entry a, stack_entry b)
{
    const bool has_long = a.kind == STACK_INT64 || b.kind == STACK_INT64;
    const stack_kind kind = MAX_OF(a.kind, b.kind);

    return has_long && kind == STACK_NATIVE ? STACK_INT64 : kind;
}

void pop_comparands(importer *im, ir_ref *a, ir_ref *b)
{
    const stack_entry second = pop_lazily(im);
    const stack_entry first = pop_lazily(im);
    const ir_type type = machine_type_for_kind(common_kind(first, second));

    if (first.is_non_null && !second.is_non_null && ir_equals(im->function, second.value, 0)) {
        *a = ir_integer(im->function, type, 1);
    } else {
        *a = coerce(im, first, type);
    }
    *b = coerce(im, second, type);
}

static void import_comparison(importer *im, ir_condition condition)
{
    ir_instruction comparison = {.operation = IR_COMPARE, .condition = (uint8_t)condition};

    pop_comparands(im, &comparison.a, &comparison.b);
    push_boolean(im, emit(im, IR_I32, comparison));
}

static void check_divisor(importer *im, ir_type type, ir_ref a, ir_ref b, bool is_unsigned)
{
    ir_function *function = im->function;
    const ir_ref zero = ir_integer(function, type, 0);
    const ir_ref lowest = ir_integer(function, type, type == IR_I32 ? INT32_MIN : INT64_MIN);
    int64_t known = 0;

    emit_check(im, IF_NE, b, zero, FAULT_DIVIDE_BY_ZERO);
    if (is_unsigned || (ir_is_integer(function, b, &known) && known != -1) ||
        (ir_is_integer(function, a, &known) && a != lowest)) {
        return;
    }

    /* Both of these are zero only for the lowest number divided by -1. */
    const ir_ref from_lowest = emit_arithmetic(im, ir_form(FAMILY_XOR, type), a, lowest);
    const ir_ref from_minus_one = emit_arithmetic(im, ir_form(FAMILY_NOT, type), b, 0);
    emit_check(im, IF_NE,
               emit_arithmetic(im, ir_form(FAMILY_OR, type), from_lowest, from_minus_one), zero,
               FAULT_OVERFLOW);
}

/* corlib does its by-ref arithmetic on pointers, which mcs can express. The sum must stay traced.
 */
static bool steps_by_ref(const importer *im, const ir_instruction *instruction)
{
    const ir_family family = ir_family_of(instruction->operation);

    return (family == FAMILY_ADD || family == FAMILY_SUB) &&
           ir_type_is_traced(ir_type_of(im->function, instruction->a)) &&
           !ir_type_is_traced(ir_type_of(im->function, instruction->b));
}

static void import_binary(importer *im, ir_family family)
{
    const stack_entry second = pop_entry(im);
    const stack_entry first = pop_entry(im);
    stack_kind kind = common_kind(first, second);
    const ir_type type = machine_type_for_kind(kind);
    const ir_operation operation = ir_form(family, type);
    const bool is_unsigned = ir_has(operation, IS_UNSIGNED);

    if (operation == IR_NOTHING) {
        import_invalid(im, "the operation needs integers");
        return;
    }

    const ir_ref a = widen(im, first, type, is_unsigned);
    const ir_ref b = widen(im, second, type, is_unsigned);
    if (ir_has(operation, DIVIDES)) {
        check_divisor(im, type, a, b, is_unsigned);
    }
    if (kind == STACK_OBJECT || (kind == STACK_BY_REF && first.kind == second.kind)) {
        kind = STACK_NATIVE;
    }

    const ir_instruction instruction = {.operation = (uint8_t)operation, .a = a, .b = b};
    const bool is_by_ref =
        kind == STACK_BY_REF || (kind == STACK_NATIVE && steps_by_ref(im, &instruction));
    stack_entry result = {.value = emit(im, is_by_ref ? IR_BYREF : type, instruction),
                          .kind = kind};
    if (ir_has(operation, IS_BITWISE) && kind == STACK_INT32 && first.type == second.type) {
        result.type = first.type;
    }
    push_entry(im, result);
}

static void import_shift(importer *im, ir_family family)
{
    const ir_ref count = coerce(im, pop_entry(im), IR_I32);
    const stack_entry value = pop_entry(im);

    if (value.kind > STACK_BY_REF) {
        import_invalid(im, "the operation needs integers");
        return;
    }
    push_scalar(im, value.kind,
                emit_arithmetic(im, ir_form(family, machine_type_for_kind(value.kind)), value.value,
                                count));
}

static void import_unary(importer *im, ir_family family)
{
    const stack_entry value = pop_entry(im);
    const ir_type type = machine_type_for_kind(value.kind);

    if (ir_form(family, type) == IR_NOTHING) {
        import_invalid(im, "the operation needs integers");
        return;
    }
    push_scalar(im, value.kind,
                emit_arithmetic(im, ir_form(family, type), coerce(im, value, type), 0));
}

static ir_ref real(importer *im, double value)
{
    return ir_constant(im->function, IR_F64, (ir_cell){.F64 = value});
}

static bool is_unsigned_element(element_type element)
{
    return element == ELEMENT_U1 || element == ELEMENT_U2 || element == ELEMENT_U4 ||
           element == ELEMENT_U8 || element == ELEMENT_U;
}

/* The number of bits that hold the magnitude of the target's values. */
static uint32_t value_bits(element_type target)
{
    return memory_size(memory_for_storage(target)) * 8 - !is_unsigned_element(target);
}

static ir_ref integer_from_real(importer *im, ir_ref value, conversion wanted)
{
    const uint32_t bits = value_bits(wanted.target);
    const bool is_unsigned = is_unsigned_element(wanted.target);
    const double limit = ldexp(1, (int)bits);

    if (wanted.is_checked) {
        /* No double lies between the lowest long and one less. */
        emit_check(im, bits == 63 ? IF_GE : IF_GT, value, real(im, is_unsigned ? -1 : -limit - 1),
                   FAULT_OVERFLOW);
        emit_check(im, IF_LT, value, real(im, limit), FAULT_OVERFLOW);
    }
    return emit_arithmetic(im,
                           bits == 64   ? IR_F64_TO_U64
                           : bits == 63 ? IR_F64_TO_I64
                           : bits == 32 ? IR_F64_TO_U32
                                        : IR_F64_TO_I32,
                           value, 0);
}

static void check_integer_range(importer *im, ir_ref value, conversion wanted)
{
    ir_function *function = im->function;
    const ir_type type = ir_machine_type_of(function, value);
    const uint32_t source_bits = (type == IR_I32 ? 32U : 64U) - !wanted.is_source_unsigned;
    const uint32_t bits = value_bits(wanted.target);
    const int64_t highest = (int64_t)(UINT64_MAX >> (64 - bits));
    const bool is_unsigned = is_unsigned_element(wanted.target);

    if (!wanted.is_source_unsigned && (is_unsigned || bits < source_bits)) {
        emit_check(im, IF_GE, value, ir_integer(function, type, is_unsigned ? 0 : -highest - 1),
                   FAULT_OVERFLOW);
    }
    if (bits < source_bits) {
        emit_check(im, wanted.is_source_unsigned ? IF_ULE : IF_LE, value,
                   ir_integer(function, type, highest), FAULT_OVERFLOW);
    }
}

static void convert_to_integer(importer *im, conversion wanted)
{
    stack_entry source = pop_entry(im);
    cli_type *target = simple_type(im, wanted.target);
    const ir_type from = machine_type_for_kind(source.kind);

    if (ir_type_is_float(from)) {
        source.value = integer_from_real(im, coerce(im, source, IR_F64), wanted);
        source.kind = ir_type_of(im->function, source.value) == IR_I32 ? STACK_INT32 : STACK_INT64;
        source.type = NULL;
    } else if (wanted.is_checked) {
        check_integer_range(im, coerce(im, source, from), wanted);
    }

    const bool extends_with_zeros = is_unsigned_element(wanted.target) || wanted.is_source_unsigned;
    stack_entry result = entry_for(target, 0);
    if (ir_type_for(target) == IR_I64 && machine_type_for_kind(source.kind) == IR_I32) {
        result.value = emit_arithmetic(im, extends_with_zeros ? IR_U32_TO_I64 : IR_I32_TO_I64,
                                       coerce(im, source, IR_I32), 0);
    } else {
        result.value = coerce_to(im, source, target);
    }
    push_entry(im, result);
}

static void convert_to_real(importer *im, ir_type type, bool is_source_unsigned)
{
    const stack_entry source = pop_entry(im);
    const ir_type from = machine_type_for_kind(source.kind);
    const bool is_single = type == IR_F32;
    ir_ref value = 0;

    if (ir_type_is_float(from)) {
        value = coerce(im, source, type);
    } else if (from == IR_I32 && !is_source_unsigned) {
        value = emit_arithmetic(im, is_single ? IR_I32_TO_F32 : IR_I32_TO_F64, source.value, 0);
    } else if (from == IR_I64 && is_source_unsigned) {
        value = emit_arithmetic(im, is_single ? IR_U64_TO_F32 : IR_U64_TO_F64,
                                coerce(im, source, IR_I64), 0);
    } else {
        value = emit_arithmetic(im, is_single ? IR_I64_TO_F32 : IR_I64_TO_F64,
                                widen(im, source, IR_I64, true), 0);
    }
    push_scalar(im, is_single ? STACK_FLOAT32 : STACK_FLOAT64, value);
}

/* Going through a double on the way to a float would round twice. */
static bool is_followed_by_conv_r4(const importer *im)
{
    const byte_span code = im->frame->summary->body.code;
    const uint32_t next = im->frame->instruction.next;

    return next < code.size && code.bytes[next] == IL_CONV_R4;
}

static conversion conversion_for(il_opcode opcode)
{
    static const uint8_t signed_first[] = {ELEMENT_I1, ELEMENT_I2, ELEMENT_I4, ELEMENT_I8,
                                           ELEMENT_U1, ELEMENT_U2, ELEMENT_U4, ELEMENT_U8,
                                           ELEMENT_I,  ELEMENT_U};

    if (opcode >= IL_CONV_OVF_I1_UN && opcode <= IL_CONV_OVF_U_UN) {
        return (conversion){signed_first[opcode - IL_CONV_OVF_I1_UN], true, true};
    }
    if (opcode >= IL_CONV_OVF_I1 && opcode <= IL_CONV_OVF_U8) {
        return (conversion){(element_type)(ELEMENT_I1 + (opcode - IL_CONV_OVF_I1)), true, false};
    }
    if (opcode >= IL_CONV_I1 && opcode <= IL_CONV_I8) {
        return (conversion){.target = signed_first[opcode - IL_CONV_I1]};
    }
    switch (opcode) {
    case IL_CONV_U1:
        return (conversion){.target = ELEMENT_U1};
    case IL_CONV_U2:
        return (conversion){.target = ELEMENT_U2};
    case IL_CONV_U4:
        return (conversion){.target = ELEMENT_U4};
    case IL_CONV_U8:
        return (conversion){.target = ELEMENT_U8};
    case IL_CONV_I:
    case IL_CONV_OVF_I:
        return (conversion){.target = ELEMENT_I, .is_checked = opcode == IL_CONV_OVF_I};
    case IL_CONV_U:
    case IL_CONV_OVF_U:
        return (conversion){.target = ELEMENT_U, .is_checked = opcode == IL_CONV_OVF_U};
    default:
        return (conversion){.target = ELEMENT_END};
    }
}

static void import_finite_check(importer *im)
{
    const stack_entry value = pop_entry(im);

    emit_check(im, IF_LT, emit_arithmetic(im, IR_ABS_F64, coerce(im, value, IR_F64), 0),
               real(im, (double)INFINITY), FAULT_OVERFLOW);
    push_entry(im, value);
}

static ir_family family_for(il_opcode opcode)
{
    static const uint8_t families[] = {[IL_ADD] = FAMILY_ADD,
                                       [IL_SUB] = FAMILY_SUB,
                                       [IL_MUL] = FAMILY_MUL,
                                       [IL_DIV] = FAMILY_DIV,
                                       [IL_DIV_UN] = FAMILY_UDIV,
                                       [IL_REM] = FAMILY_REM,
                                       [IL_REM_UN] = FAMILY_UREM,
                                       [IL_AND] = FAMILY_AND,
                                       [IL_OR] = FAMILY_OR,
                                       [IL_XOR] = FAMILY_XOR,
                                       [IL_SHL] = FAMILY_SHL,
                                       [IL_SHR] = FAMILY_SHR,
                                       [IL_SHR_UN] = FAMILY_USHR,
                                       [IL_NEG] = FAMILY_NEG,
                                       [IL_NOT] = FAMILY_NOT,
                                       [IL_ADD_OVF] = FAMILY_CHECKED_ADD,
                                       [IL_ADD_OVF_UN] = FAMILY_CHECKED_UADD,
                                       [IL_MUL_OVF] = FAMILY_CHECKED_MUL,
                                       [IL_MUL_OVF_UN] = FAMILY_CHECKED_UMUL,
                                       [IL_SUB_OVF] = FAMILY_CHECKED_SUB,
                                       [IL_SUB_OVF_UN] = FAMILY_CHECKED_USUB};

    return opcode < COUNT_OF(families) ? (ir_family)families[opcode] : FAMILY_NONE;
}

static bool import_operator(importer *im, il_opcode opcode)
{
    static const uint8_t conditions[] = {IF_EQ, IF_GT, IF_UGT, IF_LT, IF_ULT};
    const ir_family family = family_for(opcode);
    const ir_operation sample = ir_form(family, IR_I32);

    if (ir_has(sample, SHIFTS)) {
        import_shift(im, family);
    } else if (ir_operations[sample].b != IR_VOID) {
        import_binary(im, family);
    } else if (family != FAMILY_NONE) {
        import_unary(im, family);
    } else if (opcode >= IL_CEQ && opcode <= IL_CLT_UN) {
        import_comparison(im, conditions[opcode - IL_CEQ]);
    } else if (conversion_for(opcode).target != ELEMENT_END) {
        convert_to_integer(im, conversion_for(opcode));
    } else {
        return false;
    }
    return true;
}

bool import_numeric(importer *im, const il_instruction *instruction)
{
    ir_function *function = im->function;

    switch (instruction->opcode) {
    case IL_LDC_I4:
        if (instruction->integer == 0 || instruction->integer == 1) {
            push_boolean(im, ir_integer(function, IR_I32, instruction->integer));
        } else {
            push_scalar(im, STACK_INT32, ir_integer(function, IR_I32, instruction->integer));
        }
        return true;
    case IL_LDC_I8:
        push_scalar(im, STACK_INT64, ir_integer(function, IR_I64, instruction->integer));
        return true;
    case IL_LDC_R4:
        push_scalar(im, STACK_FLOAT32,
                    ir_constant(function, IR_F32, (ir_cell){.F32 = (float)instruction->real}));
        return true;
    case IL_LDC_R8:
        push_scalar(im, STACK_FLOAT64, real(im, instruction->real));
        return true;
    case IL_CONV_R4:
    case IL_CONV_R8:
        convert_to_real(im, instruction->opcode == IL_CONV_R4 ? IR_F32 : IR_F64, false);
        return true;
    case IL_CONV_R_UN:
        convert_to_real(im, is_followed_by_conv_r4(im) ? IR_F32 : IR_F64, true);
        return true;
    case IL_CKFINITE:
        import_finite_check(im);
        return true;
    default:
        return import_operator(im, instruction->opcode);
    }
}
