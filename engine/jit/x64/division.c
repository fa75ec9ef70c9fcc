/* Integer division. A constant divisor becomes a multiplication by its reciprocal, as in Granlund
 * and Montgomery, "Division by Invariant Integers using Multiplication" (1994). */
#include "jit/x64/generator.h"

typedef struct {
    x64_opcode width;
    uint32_t bits;
    bool is_signed;
    uint64_t divisor;
    uint32_t logarithm; /* Of the divisor, rounded up. */
} constant_division;

/* Returns 2^exponent / divisor, rounded down, modulo 2^64. The divisor is below 2^63. */
static uint64_t divide_power_of_two(uint32_t exponent, uint64_t divisor)
{
    uint64_t quotient = 0;
    uint64_t remainder = 1;

    for (uint32_t i = 0; i < exponent; i++) {
        const bool fits = remainder * 2 >= divisor;

        quotient = quotient * 2 + fits;
        remainder = remainder * 2 - (fits ? divisor : 0);
    }
    return quotient;
}

/* Each of these takes the dividend in R11 and keeps it, and leaves the quotient in RDX. */

static void divide_by_power_of_two(assembler *as, const constant_division *d)
{
    x64_emit(as, OP_LOAD | d->width, RDX, direct(R11));
    if (d->is_signed) {
        x64_shift(as, SHIFT_SAR, d->width, RDX, d->bits - 1);
        x64_shift(as, SHIFT_SHR, d->width, RDX, d->bits - d->logarithm);
        x64_alu(as, ALU_ADD, d->width, RDX, direct(R11));
    }
    x64_shift(as, d->is_signed ? SHIFT_SAR : SHIFT_SHR, d->width, RDX, d->logarithm);
}

static void divide_unsigned(assembler *as, const constant_division *d)
{
    /* For 32 bits, a reciprocal of 64 is exact enough as it stands. */
    const uint32_t exponent = 64 + (d->bits == 64 ? d->logarithm : 0);

    x64_load_integer(as, RAX, (int64_t)(divide_power_of_two(exponent, d->divisor) + 1));
    x64_emit(as, OP_UNARY | WIDE, UNARY_MUL, direct(R11));
    if (d->bits == 64) {
        x64_emit(as, OP_LOAD | WIDE, RAX, direct(R11));
        x64_alu(as, ALU_SUB, WIDE, RAX, direct(RDX));
        x64_shift(as, SHIFT_SHR, WIDE, RAX, 1);
        x64_alu(as, ALU_ADD, WIDE, RDX, direct(RAX));
        x64_shift(as, SHIFT_SHR, WIDE, RDX, d->logarithm - 1);
    }
}

static void divide_signed(assembler *as, const constant_division *d)
{
    const uint32_t exponent = d->bits + d->logarithm - 1;

    x64_load_integer(as, RAX, (int64_t)(divide_power_of_two(exponent, d->divisor) + 1));
    if (d->bits == 64) {
        x64_emit(as, OP_UNARY | WIDE, UNARY_IMUL, direct(R11));
        x64_alu(as, ALU_ADD, WIDE, RDX, direct(R11));
        x64_shift(as, SHIFT_SAR, WIDE, RDX, d->logarithm - 1);
    } else {
        x64_emit(as, OP_MOVSXD, RDX, direct(R11));
        x64_emit(as, OP_IMUL | WIDE, RDX, direct(RAX));
        x64_shift(as, SHIFT_SAR, WIDE, RDX, exponent);
    }
    x64_emit(as, OP_LOAD | d->width, RAX, direct(R11));
    x64_shift(as, SHIFT_SHR, d->width, RAX, d->bits - 1);
    x64_alu(as, ALU_ADD, d->width, RDX, direct(RAX));
}

static x64_register divide_by_constant(generator *g, ir_ref dividend, constant_division *d,
                                       bool wants_remainder)
{
    assembler *as = &g->as;

    d->logarithm = 64 - (uint32_t)__builtin_clzll(d->divisor - 1);
    load_into(g, R11, dividend);
    if (is_power_of_two(d->divisor)) {
        divide_by_power_of_two(as, d);
    } else if (d->is_signed) {
        divide_signed(as, d);
    } else {
        divide_unsigned(as, d);
    }
    if (!wants_remainder) {
        return RDX;
    }
    if (is_power_of_two(d->divisor)) {
        x64_shift(as, SHIFT_SHL, d->width, RDX, d->logarithm);
    } else {
        x64_load_integer(as, RAX, (int64_t)d->divisor);
        x64_emit(as, OP_IMUL | d->width, RDX, direct(RAX));
    }
    x64_alu(as, ALU_SUB, d->width, R11, direct(RDX));
    return R11;
}

void emit_division(generator *g, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const bool is_signed = !ir_has(operation, IS_UNSIGNED);
    const bool wants_remainder = ir_family_of(operation) == (is_signed ? FAMILY_REM : FAMILY_UREM);
    const x64_opcode width = width_of(ir_operations[operation].a);
    int64_t divisor = 0;

    if (ir_is_integer(g->function, instruction->b, &divisor) && divisor > 1) {
        constant_division d = {width, width != 0 ? 64 : 32, is_signed, (uint64_t)divisor, 0};

        assign(g, instruction->result, divide_by_constant(g, instruction->a, &d, wants_remainder));
        return;
    }

    x64_operand by = as_operand(g, instruction->b, R11);
    if (is_direct(by, RDX)) {
        load_into(g, R11, instruction->b);
        by = direct(R11);
    }
    load_into(g, RAX, instruction->a);
    if (is_signed) {
        x64_extend_sign(&g->as, width);
    } else {
        x64_alu(&g->as, ALU_XOR, 0, RDX, direct(RDX));
    }
    x64_emit(&g->as, OP_UNARY | width, is_signed ? UNARY_IDIV : UNARY_DIV, by);
    assign(g, instruction->result, wants_remainder ? RDX : RAX);
}
