/* Comparisons, checks and the instructions that end a block. */
#include "jit/x64/generator.h"

/* What the flags say after a comparison. */
typedef struct {
    x64_condition condition;
    bool heeds_parity; /* A NaN sets it, and makes floats unequal whatever the other flags say. */
} outcome;

static outcome compare_floats(generator *g, ir_condition condition, ir_ref a, ir_ref b)
{
    /* A NaN reads as "below", so each condition is turned to make that the right answer. */
    static const struct {
        uint8_t condition;
        bool exchanges;
    } forms[IF_COUNT] = {
        [IF_EQ] = {ON_EQUAL, false},  [IF_NE] = {ON_NOT_EQUAL, false},
        [IF_LT] = {ON_ABOVE, true},   [IF_GE] = {ON_NOT_BELOW, false},
        [IF_GT] = {ON_ABOVE, false},  [IF_LE] = {ON_NOT_BELOW, true},
        [IF_ULT] = {ON_BELOW, false}, [IF_UGE] = {ON_NOT_ABOVE, true},
        [IF_UGT] = {ON_BELOW, true},  [IF_ULE] = {ON_NOT_ABOVE, false},
    };
    const bool exchanges = forms[condition].exchanges;
    const x64_register left = in_register(g, exchanges ? b : a, XMM15);

    x64_emit(&g->as, SSE_COMPARE | (type_of(g, a) == IR_F64 ? PREFIX_66 : 0), left,
             as_operand(g, exchanges ? a : b, XMM14));
    return (outcome){forms[condition].condition, ir_is_equality(condition)};
}

static outcome compare(generator *g, ir_condition condition, ir_ref a, ir_ref b)
{
    static const uint8_t conditions[IF_COUNT] = {
        [IF_EQ] = ON_EQUAL,     [IF_NE] = ON_NOT_EQUAL,  [IF_LT] = ON_LESS,
        [IF_GE] = ON_NOT_LESS,  [IF_GT] = ON_GREATER,    [IF_LE] = ON_NOT_GREATER,
        [IF_ULT] = ON_BELOW,    [IF_UGE] = ON_NOT_BELOW, [IF_UGT] = ON_ABOVE,
        [IF_ULE] = ON_NOT_ABOVE};
    const x64_opcode width = width_of(type_of(g, a));
    int32_t immediate = 0;

    if (ir_type_is_float(type_of(g, a))) {
        return compare_floats(g, condition, a, b);
    }
    if (!is_immediate(g, b, &immediate)) {
        const x64_register left = in_register(g, a, RAX);

        x64_alu(&g->as, ALU_CMP, width, left, as_operand(g, b, R11));
    } else if (immediate == 0 && register_of(g, a) != NO_REGISTER) {
        x64_emit(&g->as, OP_TEST | width, register_of(g, a), direct(register_of(g, a)));
    } else {
        x64_alu_immediate(&g->as, ALU_CMP, width, as_operand(g, a, RAX), immediate);
    }
    return (outcome){.condition = conditions[condition]};
}

static void jump_if(generator *g, const ir_instruction *test, bool is_negated, x64_label target)
{
    const ir_condition condition =
        is_negated ? ir_negated(test->condition, type_of(g, test->a)) : test->condition;
    const outcome flags = compare(g, condition, test->a, test->b);
    const x64_label unordered =
        flags.heeds_parity && flags.condition == ON_EQUAL ? x64_new_label(&g->as) : 0;

    if (flags.heeds_parity) {
        x64_jump(&g->as, ON_PARITY, unordered != 0 ? unordered : target);
    }
    x64_jump(&g->as, flags.condition, target);
    x64_bind(&g->as, unordered);
}

static void emit_compare(generator *g, const ir_instruction *test)
{
    const outcome flags = compare(g, test->condition, test->a, test->b);
    const x64_register target = register_for(g, test->result, RAX);

    x64_emit(&g->as, OP_SET + flags.condition, 0, direct(RAX));
    if (flags.heeds_parity) {
        const bool is_equal = flags.condition == ON_EQUAL;

        x64_emit(&g->as, OP_SET + (is_equal ? ON_NO_PARITY : ON_PARITY), 0, direct(R11));
        x64_alu(&g->as, is_equal ? ALU_AND : ALU_OR, 0, RAX, direct(R11));
    }
    x64_emit(&g->as, OP_MOVZX_8, target, direct(RAX));
    assign(g, test->result, target);
}

static void emit_bounds(generator *g, const ir_instruction *check)
{
    const x64_operand length = pointee(g, check->a, offsetof(clr_array, length), R11);
    const x64_label outside = fault_label(g, FAULT_INDEX_OUT_OF_RANGE);
    int32_t index = 0;

    if (is_immediate(g, check->b, &index)) {
        x64_alu_immediate(&g->as, ALU_CMP, 0, length, index);
        x64_jump(&g->as, ON_NOT_ABOVE, outside);
    } else {
        x64_alu(&g->as, ALU_CMP, 0, in_register(g, check->b, RAX), length);
        x64_jump(&g->as, ON_NOT_BELOW, outside);
    }
}

static void jump_unless_next(generator *g, const ir_block *target)
{
    if (target != g->block->next) {
        x64_jump(&g->as, ALWAYS, block_label(g, target));
    }
}

static void emit_switch(generator *g, const ir_instruction *instruction)
{
    assembler *as = &g->as;
    const x64_register index = in_register(g, instruction->a, RAX);
    const slow_path table = add_slow_path(g, (slow_path){.kind = SLOW_PATH_TABLE}, instruction);

    x64_alu_immediate(as, ALU_CMP, 0, direct(index), (int32_t)g->block->successor_count - 1);
    x64_jump(as, ON_NOT_BELOW, block_label(g, g->block->successors[0]));
    x64_emit(as, OP_LEA | WIDE, R11, at_label(table.entry));
    x64_emit(as, OP_MOVSXD, RAX, indexed(R11, index, 2, 0));
    x64_alu(as, ALU_ADD, WIDE, RAX, direct(R11));
    x64_emit(as, OP_INDIRECT, INDIRECT_JUMP, direct(RAX));
}

void emit_control(generator *g, const ir_instruction *instruction)
{
    ir_block *const *successors = g->block->successors;

    switch (instruction->operation) {
    case IR_COMPARE:
        emit_compare(g, instruction);
        break;
    case IR_CHECK:
        jump_if(g, instruction, true, fault_label(g, instruction->fault));
        break;
    case IR_BOUNDS:
        emit_bounds(g, instruction);
        break;
    case IR_JUMP:
        jump_unless_next(g, successors[0]);
        break;
    case IR_BRANCH: {
        const bool is_negated = successors[0] == g->block->next;

        jump_if(g, instruction, is_negated, block_label(g, successors[is_negated]));
        jump_unless_next(g, successors[!is_negated]);
        break;
    }
    case IR_SWITCH:
        emit_switch(g, instruction);
        break;
    case IR_RETURN:
        emit_return_value(g, instruction->a);
        emit_epilogue(g);
        break;
    default:
        assert(instruction->operation == IR_UNWIND);
        x64_jump(&g->as, ALWAYS, handler_label(g, g->block));
        break;
    }
}
