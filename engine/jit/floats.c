/* Floating-point arithmetic and conversions. What the processor gets wrong at the edges of a range
 * takes a detour to the IR's own definition. */
#include "jit/generator.h"

enum {
    ROUND_DOWN_QUIETLY = 9, /* Rounding up and towards zero follow. */
};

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
    const ir_operation operation = instruction->operation;
    const x64_register target = register_for(g, instruction->result, XMM15);
    const uint64_t sign = UINT64_C(1) << (type == IR_F64 ? 63 : 31);

    load_into(g, target, instruction->a);
    if (operation == IR_NEG_F32 || operation == IR_NEG_F64) {
        x64_emit(&g->as, SSE_XOR, target, literal(g, (uint64_t[]){sign, 0}, VECTOR_SIZE));
    } else if (operation == IR_ABS_F32 || operation == IR_ABS_F64) {
        x64_emit(&g->as, SSE_AND, target, literal(g, (uint64_t[]){sign - 1, 0}, VECTOR_SIZE));
    } else if (operation >= IR_FLOOR_F32 && operation <= IR_TRUNCATE_F64) {
        x64_emit_immediate(&g->as, type == IR_F64 ? SSE_ROUND_DOUBLE : SSE_ROUND_FLOAT, target,
                           direct(target),
                           ROUND_DOWN_QUIETLY + (int32_t)(operation - IR_FLOOR_F32) / 2, 1);
    } else {
        x64_emit(&g->as, (operation <= IR_SQRT_F64 ? SSE_SQRT : SSE_CONVERT) | scalar_prefix(type),
                 target, direct(target));
    }
    assign(g, instruction->result, target);
}

static void emit_from_integer(generator *g, const ir_instruction *instruction)
{
    const ir_operation_info *info = &ir_operations[instruction->operation];
    const x64_register target = register_for(g, instruction->result, XMM15);
    const x64_register source = in_register(g, instruction->a, RAX);
    detour slow = {0};

    if (instruction->operation >= IR_U64_TO_F32) {
        slow = add_detour(g, (detour){.kind = DETOUR_SERVICE}, instruction);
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
    const detour slow = add_detour(g, (detour){.kind = DETOUR_SERVICE}, instruction);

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

    switch (instruction->operation) {
    case IR_ADD_F32:
    case IR_ADD_F64:
        emit_binary(g, instruction, SSE_ADD, type);
        break;
    case IR_SUB_F32:
    case IR_SUB_F64:
        emit_binary(g, instruction, SSE_SUB, type);
        break;
    case IR_MUL_F32:
    case IR_MUL_F64:
        emit_binary(g, instruction, SSE_MUL, type);
        break;
    case IR_DIV_F32:
    case IR_DIV_F64:
        emit_binary(g, instruction, SSE_DIV, type);
        break;
    case IR_FLOOR_F32:
    case IR_FLOOR_F64:
    case IR_CEILING_F32:
    case IR_CEILING_F64:
    case IR_TRUNCATE_F32:
    case IR_TRUNCATE_F64:
        if (!processor_has(g, FEATURE_SSE4_1)) {
            return false;
        }
        emit_unary(g, instruction, type);
        break;
    case IR_NEG_F32:
    case IR_NEG_F64:
    case IR_ABS_F32:
    case IR_ABS_F64:
    case IR_SQRT_F32:
    case IR_SQRT_F64:
    case IR_F32_TO_F64:
    case IR_F64_TO_F32:
        emit_unary(g, instruction, type);
        break;
    case IR_I32_TO_F32:
    case IR_I32_TO_F64:
    case IR_I64_TO_F32:
    case IR_I64_TO_F64:
    case IR_U64_TO_F32:
    case IR_U64_TO_F64:
        emit_from_integer(g, instruction);
        break;
    case IR_F64_TO_I32:
    case IR_F64_TO_I64:
    case IR_F64_TO_U32:
    case IR_F64_TO_U64:
        emit_to_integer(g, instruction);
        break;
    case IR_BITS_OF_F32:
    case IR_BITS_OF_F64:
    case IR_F32_OF_BITS:
    case IR_F64_OF_BITS:
        load_bits(g, RAX, instruction->a);
        assign_bits(g, instruction->result, RAX);
        break;
    default:
        return false;
    }
    return true;
}
