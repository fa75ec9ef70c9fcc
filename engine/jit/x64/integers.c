/* Integer arithmetic, other than division. */
#include "jit/x64/generator.h"

static void apply(generator *g, x64_alu_operation operation, x64_register target, ir_ref b)
{
    const x64_opcode width = width_of(type_of(g, b));
    int32_t immediate = 0;

    if (is_immediate(g, b, &immediate)) {
        x64_alu_immediate(&g->as, operation, width, direct(target), immediate);
    } else {
        x64_alu(&g->as, operation, width, target, as_operand(g, b, R11));
    }
}

/* LEA can leave a sum in a third register. */
static bool try_address_sum(generator *g, const ir_instruction *sum, bool is_difference)
{
    const x64_register target = register_for(g, sum->result, RAX);
    const x64_register a = register_of(g, sum->a);
    x64_operand address = indexed(a, register_of(g, sum->b), 0, 0);

    if (a == NO_REGISTER || a == target) {
        return false;
    }
    if (is_immediate(g, sum->b, &address.offset) && address.offset != INT32_MIN) {
        address.offset = is_difference ? -address.offset : address.offset;
    } else if (is_difference || address.index == NO_REGISTER || address.index == target) {
        return false;
    } else {
        address.offset = 0;
    }
    x64_emit(&g->as, OP_LEA | width_of(type_of(g, sum->a)), target, address);
    assign(g, sum->result, target);
    return true;
}

/* Loads a into a register that b is not in, exchanging them if that is allowed and saves a move. */
static x64_register start_binary(generator *g, ir_ref result, ir_ref a, ir_ref *b, bool commutes)
{
    x64_register target = register_for(g, result, RAX);

    if (register_of(g, *b) == target && a != *b) {
        if (commutes) {
            *b = a;
            return target;
        }
        target = RAX;
    }
    load_into(g, target, a);
    return target;
}

static void emit_alu(generator *g, const ir_instruction *instruction, x64_alu_operation operation)
{
    ir_ref b = instruction->b;
    int32_t immediate = 0;

    if ((operation == ALU_ADD || operation == ALU_SUB) &&
        try_address_sum(g, instruction, operation == ALU_SUB)) {
        return;
    }
    if (instruction->result == instruction->a && is_immediate(g, b, &immediate)) {
        x64_alu_immediate(&g->as, operation, width_of(type_of(g, b)),
                          as_operand(g, instruction->a, RAX), immediate);
        return;
    }

    const x64_register target =
        start_binary(g, instruction->result, instruction->a, &b, operation != ALU_SUB);
    apply(g, operation, target, b);
    assign(g, instruction->result, target);
}

static void emit_multiply(generator *g, const ir_instruction *instruction, x64_opcode width)
{
    x64_register target = register_for(g, instruction->result, RAX);
    ir_ref b = instruction->b;
    int32_t factor = 0;

    if (!is_immediate(g, b, &factor)) {
        target = start_binary(g, instruction->result, instruction->a, &b, true);
        x64_emit(&g->as, OP_IMUL | width, target, as_operand(g, b, R11));
    } else if (factor == 3 || factor == 5 || factor == 9) {
        const x64_register a = in_register(g, instruction->a, RAX);

        x64_emit(&g->as, OP_LEA | width, target,
                 indexed(a, a, (uint8_t)__builtin_ctz((uint32_t)factor - 1), 0));
    } else {
        x64_emit_immediate(&g->as, OP_IMUL_IMMEDIATE | width, target,
                           as_operand(g, instruction->a, RAX), factor, 4);
    }
    assign(g, instruction->result, target);
}

static void emit_shift(generator *g, const ir_instruction *instruction, x64_opcode width)
{
    static const uint8_t kinds[] = {[FAMILY_SHL] = SHIFT_SHL,
                                    [FAMILY_SHR] = SHIFT_SAR,
                                    [FAMILY_USHR] = SHIFT_SHR,
                                    [FAMILY_ROTATE] = SHIFT_ROL};
    const uint32_t kind = kinds[ir_family_of(instruction->operation)];
    x64_register target = register_for(g, instruction->result, RAX);
    int32_t count = 0;

    if (is_immediate(g, instruction->b, &count)) {
        load_into(g, target, instruction->a);
        x64_shift(&g->as, kind, width, target, (uint32_t)count & (width != 0 ? 63 : 31));
    } else {
        target = target == RCX || target == register_of(g, instruction->b) ? RAX : target;
        load_into(g, target, instruction->a);
        load_into(g, RCX, instruction->b);
        x64_emit(&g->as, OP_SHIFT_CL | width, kind, direct(target));
    }
    assign(g, instruction->result, target);
}

static void emit_checked(generator *g, const ir_instruction *instruction, x64_opcode width)
{
    const ir_family family = ir_family_of(instruction->operation);
    const bool is_unsigned = ir_has(instruction->operation, IS_UNSIGNED);
    const bool adds = family == FAMILY_CHECKED_ADD || family == FAMILY_CHECKED_UADD;
    const bool multiplies = family == FAMILY_CHECKED_MUL || family == FAMILY_CHECKED_UMUL;

    load_into(g, RAX, instruction->a);
    if (!multiplies) {
        apply(g, adds ? ALU_ADD : ALU_SUB, RAX, instruction->b);
    } else {
        x64_emit(&g->as, (is_unsigned ? OP_UNARY : OP_IMUL) | width, is_unsigned ? UNARY_MUL : RAX,
                 as_operand(g, instruction->b, R11));
    }
    x64_jump(&g->as, is_unsigned ? ON_BELOW : ON_OVERFLOW, fault_label(g, FAULT_OVERFLOW));
    assign(g, instruction->result, RAX);
}

/* BSR and BSF find no bit in zero, and every x86-64 has them. */
static void emit_zero_count(generator *g, const ir_instruction *instruction, x64_opcode width)
{
    const bool is_leading = ir_family_of(instruction->operation) == FAMILY_LEADING_ZEROS;
    const int32_t bits = width != 0 ? 64 : 32;

    x64_emit(&g->as, (is_leading ? OP_BSR : OP_BSF) | width, RAX,
             as_operand(g, instruction->a, RAX));
    x64_load_integer(&g->as, R11, is_leading ? bits * 2 - 1 : bits);
    x64_emit(&g->as, OP_CMOV + ON_EQUAL, RAX, direct(R11));
    if (is_leading) {
        x64_alu_immediate(&g->as, ALU_XOR, 0, direct(RAX), bits - 1);
    }
    assign(g, instruction->result, RAX);
}

static void emit_unary(generator *g, const ir_instruction *instruction, x64_opcode width)
{
    static const x64_opcode extensions[] = {
        [FAMILY_EXTEND_I8] = OP_MOVSX_8,   [FAMILY_EXTEND_U8] = OP_MOVZX_8,
        [FAMILY_EXTEND_I16] = OP_MOVSX_16, [FAMILY_EXTEND_U16] = OP_MOVZX_16,
        [FAMILY_WIDEN] = OP_MOVSXD,        [FAMILY_WIDEN_UNSIGNED] = OP_LOAD,
        [FAMILY_NARROW] = OP_LOAD};
    const ir_family family = ir_family_of(instruction->operation);
    const x64_register target = register_for(g, instruction->result, RAX);

    if (family == FAMILY_NEG || family == FAMILY_NOT) {
        load_into(g, target, instruction->a);
        x64_emit(&g->as, OP_UNARY | width, family == FAMILY_NEG ? UNARY_NEG : UNARY_NOT,
                 direct(target));
    } else if (family == FAMILY_ONES) {
        x64_emit(&g->as, OP_POPCNT | width, target, as_operand(g, instruction->a, RAX));
    } else if (family != FAMILY_WIDEN_UNSIGNED || register_of(g, instruction->a) != target) {
        x64_emit(&g->as, extensions[family], target, as_operand(g, instruction->a, RAX));
    }
    assign(g, instruction->result, target);
}

static void emit_multiply_high(generator *g, const ir_instruction *instruction)
{
    load_into(g, RAX, instruction->a);
    x64_emit(&g->as, OP_UNARY | WIDE, UNARY_MUL, as_operand(g, instruction->b, R11));
    assign(g, instruction->result, RDX);
}

bool emit_integer_operation(generator *g, const ir_instruction *instruction)
{
    const x64_opcode width = width_of(ir_operations[instruction->operation].a);

    switch (ir_family_of(instruction->operation)) {
    case FAMILY_ADD:
        emit_alu(g, instruction, ALU_ADD);
        break;
    case FAMILY_SUB:
        emit_alu(g, instruction, ALU_SUB);
        break;
    case FAMILY_AND:
        emit_alu(g, instruction, ALU_AND);
        break;
    case FAMILY_OR:
        emit_alu(g, instruction, ALU_OR);
        break;
    case FAMILY_XOR:
        emit_alu(g, instruction, ALU_XOR);
        break;
    case FAMILY_MUL:
        emit_multiply(g, instruction, width);
        break;
    case FAMILY_MULTIPLY_HIGH:
        emit_multiply_high(g, instruction);
        break;
    case FAMILY_DIV:
    case FAMILY_REM:
    case FAMILY_UDIV:
    case FAMILY_UREM:
        emit_division(g, instruction);
        break;
    case FAMILY_SHL:
    case FAMILY_SHR:
    case FAMILY_USHR:
    case FAMILY_ROTATE:
        emit_shift(g, instruction, width);
        break;
    case FAMILY_CHECKED_ADD:
    case FAMILY_CHECKED_UADD:
    case FAMILY_CHECKED_SUB:
    case FAMILY_CHECKED_USUB:
    case FAMILY_CHECKED_MUL:
    case FAMILY_CHECKED_UMUL:
        emit_checked(g, instruction, width);
        break;
    case FAMILY_LEADING_ZEROS:
    case FAMILY_TRAILING_ZEROS:
        emit_zero_count(g, instruction, width);
        break;
    case FAMILY_ONES:
        if (!processor_has(FEATURE_POPCNT)) {
            return false;
        }
        emit_unary(g, instruction, width);
        break;
    case FAMILY_NEG:
    case FAMILY_NOT:
    case FAMILY_EXTEND_I8:
    case FAMILY_EXTEND_U8:
    case FAMILY_EXTEND_I16:
    case FAMILY_EXTEND_U16:
    case FAMILY_WIDEN:
    case FAMILY_WIDEN_UNSIGNED:
    case FAMILY_NARROW:
        emit_unary(g, instruction, width);
        break;
    default:
        return false;
    }
    return true;
}
