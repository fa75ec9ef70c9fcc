/* Floating-point arithmetic and conversions. What the processor gets wrong at the edges of a range
 * takes a slow path to the IR's own definition. */
#include "jit/x64/generator.h"

/* The immediate of ROUNDSS and ROUNDSD, which also asks for no exception. */
static const uint8_t roundings[FAMILY_COUNT] = {
    [FAMILY_FLOOR] = 9, [FAMILY_CEILING] = 10, [FAMILY_TRUNCATE] = 11};

static void emit_binary(generator *g, const ir_instruction *instruction, x64_opcode opcode,
                        ir_type type)
{
    x64_register target = register_for(g, instruction->result, XMM15);
    ir_ref a = instruction->a;
    ir_ref b = instruction->b;

    if (register_of(g, b) == target && a != b) {
        if (opcode == SSE_ADD || opcode == SSE_MUL) {
            a = instruction->b;
            b = instruction->a;
        } else {
            target = XMM15;
        }
    }
    load_into(g, target, a);
    x64_emit(&g->as, opcode | scalar_prefix(type), target, as_operand(g, b, XMM14));
    assign(g, instruction->result, target);
}

/* Working in place avoids a false dependency on whatever the target held. */
static void emit_unary(generator *g, const ir_instruction *instruction, ir_type type)
{
    const ir_family family = ir_family_of(instruction->operation);
    const x64_register target = register_for(g, instruction->result, XMM15);
    const uint64_t sign = UINT64_C(1) << (type == IR_F64 ? 63 : 31);

    load_into(g, target, instruction->a);
    if (family == FAMILY_NEG) {
        x64_emit(&g->as, SSE_XOR, target, literal(g, sign));
    } else if (family == FAMILY_ABS) {
        x64_emit(&g->as, SSE_AND, target, literal(g, sign - 1));
    } else if (roundings[family] != 0) {
        x64_emit_immediate(&g->as, type == IR_F64 ? SSE_ROUND_DOUBLE : SSE_ROUND_FLOAT, target,
                           direct(target), roundings[family], 1);
    } else {
        x64_emit(&g->as, (family == FAMILY_SQRT ? SSE_SQRT : SSE_CONVERT) | scalar_prefix(type),
                 target, direct(target));
    }
    assign(g, instruction->result, target);
}

static void emit_from_integer(generator *g, const ir_instruction *instruction)
{
    const ir_operation_info *info = &ir_operations[instruction->operation];
    const x64_register target = register_for(g, instruction->result, XMM15);
    const x64_register source = in_register(g, instruction->a, RAX);
    slow_path slow = {0};

    if (ir_has(instruction->operation, IS_UNSIGNED)) {
        slow = add_slow_path(g, (slow_path){.kind = SLOW_PATH_SERVICE}, instruction);
        x64_emit(&g->as, OP_TEST | WIDE, source, direct(source));
        x64_jump(&g->as, ON_SIGN, slow.entry);
    }
    x64_emit(&g->as, SSE_XOR, target, direct(target));
    x64_emit(&g->as, SSE_FROM_INTEGER | scalar_prefix(info->result) | width_of(info->a), target,
             direct(source));
    assign(g, instruction->result, target);
    x64_bind(&g->as, slow.resume);
}

/* The processor gives the lowest integer for anything out of range. */
static void emit_to_integer(generator *g, const ir_instruction *instruction)
{
    assembler *as = &g->as;
    const ir_operation operation = instruction->operation;
    const x64_opcode width = operation == IR_F64_TO_I32 ? 0 : WIDE;
    const slow_path slow = add_slow_path(g, (slow_path){.kind = SLOW_PATH_SERVICE}, instruction);

    x64_emit(as, SSE_TO_INTEGER | PREFIX_F2 | width, RAX, as_operand(g, instruction->a, XMM15));
    if (operation == IR_F64_TO_U32) {
        x64_emit(as, OP_LOAD, R11, direct(RAX));
        x64_alu(as, ALU_CMP, WIDE, RAX, direct(R11));
        x64_jump(as, ON_NOT_EQUAL, slow.entry);
    } else if (operation == IR_F64_TO_U64) {
        x64_emit(as, OP_TEST | WIDE, RAX, direct(RAX));
        x64_jump(as, ON_SIGN, slow.entry);
    } else {
        x64_alu_immediate(as, ALU_CMP, width, direct(RAX), 1);
        x64_jump(as, ON_OVERFLOW, slow.entry);
    }
    assign(g, instruction->result, RAX);
    x64_bind(as, slow.resume);
}

bool emit_float_operation(generator *g, const ir_instruction *instruction)
{
    const ir_type type = ir_operations[instruction->operation].a;

    switch (ir_family_of(instruction->operation)) {
    case FAMILY_ADD:
        emit_binary(g, instruction, SSE_ADD, type);
        break;
    case FAMILY_SUB:
        emit_binary(g, instruction, SSE_SUB, type);
        break;
    case FAMILY_MUL:
        emit_binary(g, instruction, SSE_MUL, type);
        break;
    case FAMILY_DIV:
        emit_binary(g, instruction, SSE_DIV, type);
        break;
    case FAMILY_FLOOR:
    case FAMILY_CEILING:
    case FAMILY_TRUNCATE:
        if (!processor_has(FEATURE_SSE4_1)) {
            return false;
        }
        emit_unary(g, instruction, type);
        break;
    case FAMILY_NEG:
    case FAMILY_ABS:
    case FAMILY_SQRT:
    case FAMILY_WIDEN:
    case FAMILY_NARROW:
        emit_unary(g, instruction, type);
        break;
    case FAMILY_TO_F32:
    case FAMILY_TO_F64:
    case FAMILY_UNSIGNED_TO_F32:
    case FAMILY_UNSIGNED_TO_F64:
        emit_from_integer(g, instruction);
        break;
    case FAMILY_TO_I32:
    case FAMILY_TO_I64:
    case FAMILY_TO_U32:
    case FAMILY_TO_U64:
        emit_to_integer(g, instruction);
        break;
    case FAMILY_TO_BITS:
    case FAMILY_FROM_BITS:
        load_bits(g, RAX, instruction->a);
        assign_bits(g, instruction->result, RAX);
        break;
    default:
        return false;
    }
    return true;
}
