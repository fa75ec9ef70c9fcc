/* Tests the rules that every pass must keep, so that a fault shows where it was made and not as
 * wrong machine code later. */
#include "ir/passes.h"

/* What the columns of instructions.def may say about an operand. */
typedef enum {
    RULE_NONE,
    RULE_OPTIONAL,
    RULE_ANY,
    RULE_I32,
    RULE_WORD,  /* A pointer-sized integer, a REF or a BYREF. */
    RULE_INDEX, /* That, an I32 or none. */
    RULE_REF,   /* A REF register, or a word that is in no register. */
    RULE_SYMBOL,
} operand_rule;

static const uint8_t rules[IR_OPERATION_COUNT][4] = {
#define INSTRUCTION(name, result, a, b, c, properties) \
    [IR_##name] = {RULE_##result, RULE_##a, RULE_##b, RULE_##c},
#include "ir/instructions.def"
#undef INSTRUCTION
};

static bool obeys(const ir_function *function, ir_ref ref, operand_rule rule)
{
    const ir_type type = ir_machine_type_of(function, ref);

    switch (rule) {
    case RULE_NONE:
        return ref == 0;
    case RULE_OPTIONAL:
        return true;
    case RULE_ANY:
        return ref != 0;
    case RULE_I32:
        return type == IR_I32;
    case RULE_WORD:
        return type == IR_POINTER;
    case RULE_INDEX:
        return ref == 0 || type == IR_I32 || type == IR_POINTER;
    case RULE_REF:
        return ir_is(function, ref, IR_REGISTER) ? ir_type_of(function, ref) == IR_REF
                                                 : type == IR_POINTER;
    case RULE_SYMBOL:
        return ir_is(function, ref, IR_SYMBOL);
    }
    return false;
}

static bool operands_suit(const ir_function *function, const ir_instruction *instruction)
{
    const ir_operation_info *info = &ir_operations[instruction->operation];
    const ir_ref refs[] = {instruction->result, instruction->a, instruction->b, instruction->c};
    const uint8_t types[] = {info->result, info->a, info->b, IR_VOID};

    for (size_t i = 0; i < COUNT_OF(refs); i++) {
        if (ir_has(instruction->operation, IS_ARITHMETIC)
                ? ir_machine_type_of(function, refs[i]) != types[i]
                : !obeys(function, refs[i], rules[instruction->operation][i])) {
            return false;
        }
    }
    return true;
}

static bool are_alike(const ir_function *function, ir_ref first, ir_ref second)
{
    return ir_machine_type_of(function, first) == ir_machine_type_of(function, second);
}

/* The rules that tie one operand's type to another's, or to the rest of the instruction. */
static bool types_agree(const ir_function *function, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;

    if (ir_has(operation, TAKES_CONDITION)) {
        return are_alike(function, instruction->a, instruction->b);
    }
    if (ir_has(operation, IS_ATOMIC)) {
        return ir_type_of(function, instruction->result) ==
                   memory_value_type(instruction->memory) &&
               are_alike(function, instruction->result, instruction->b);
    }
    switch (operation) {
    case IR_MOVE:
        return are_alike(function, instruction->result, instruction->a);
    case IR_LOAD:
        return ir_type_of(function, instruction->result) == memory_value_type(instruction->memory);
    case IR_STORE:
    case IR_STORE_REF:
        return ir_machine_type_of(function, instruction->c) ==
               ir_machine_type(memory_value_type(instruction->memory));
    case IR_CALL:
        return instruction->result == 0 ||
               ir_type_of(function, instruction->result) == instruction->call->result_type;
    case IR_RETURN:
        return ir_machine_type_of(function, instruction->a) ==
               ir_machine_type(function->result_type);
    default:
        return true;
    }
}

static const char *instruction_fault(const ir_function *function, ir_instruction *instruction)
{
    if ((instruction->call != NULL) != (instruction->operation == IR_CALL)) {
        return "a CALL, and nothing else, has an ir_call";
    }
    for (uint32_t i = 0; i < ir_operand_count(instruction); i++) {
        if (MAX_OF(*ir_operand(instruction, i), instruction->result) >= function->values.count) {
            return "an operand is not one of the function's values";
        }
    }
    if (instruction->origin.inlining == 0 ||
        instruction->origin.inlining >= function->inlinings.count) {
        return "it has lost its place in the IL";
    }
    if (instruction->result != 0 && !ir_is(function, instruction->result, IR_REGISTER)) {
        return "its result is not a register";
    }
    if (!operands_suit(function, instruction) || !types_agree(function, instruction)) {
        return "an operand has the wrong type";
    }
    if (instruction->operation == IR_STORE && instruction->memory == MEMORY_REF &&
        !ir_store_is_private(function, instruction)) {
        return "it may put a reference in the heap, which only STORE_REF may do";
    }
    return NULL;
}

static bool has_right_successors(const ir_block *block)
{
    switch (ir_last(block)->operation) {
    case IR_JUMP:
        return block->successor_count == 1;
    case IR_BRANCH:
        return block->successor_count == 2;
    case IR_SWITCH:
        return block->successor_count >= 1;
    default:
        return block->successor_count == 0;
    }
}

static bool is_listed(const ir_function *function, const ir_block *block)
{
    return block->index < function->blocks.count && function->blocks.items[block->index] == block;
}

static const char *block_fault(const ir_function *function, const ir_block *block)
{
    bool has_known_edges = block->handler == NULL || is_listed(function, block->handler);

    for (uint32_t i = 0; i < block->successor_count; i++) {
        has_known_edges &= is_listed(function, block->successors[i]);
    }
    if (!is_listed(function, block) || !has_known_edges) {
        return "it, or a block that it leads to, is not among the function's blocks";
    }
    for (size_t i = 0; i < block->code.count; i++) {
        if (ir_has(block->code.items[i].operation, ENDS_BLOCK) != (i + 1 == block->code.count)) {
            return "its last instruction, and no other, must end it";
        }
    }
    return block->code.count != 0 && has_right_successors(block)
               ? NULL
               : "its successors do not suit its last instruction";
}

clr_status ir_check(const ir_function *function, clr_error *error)
{
    uint32_t number = 0;

    for (const ir_block *block = function->entry; block != NULL; block = block->next, number++) {
        /* The importer leaves blocks that nothing reaches unfinished, and numbers none. */
        const char *fault = function->blocks.count != 0 ? block_fault(function, block) : NULL;

        if (fault != NULL) {
            return clr_fail(error, CLR_BAD_INPUT, "b%u: %s", number, fault);
        }
        for (size_t i = 0; i < block->code.count; i++) {
            fault = instruction_fault(function, &block->code.items[i]);
            if (fault != NULL) {
                return clr_fail(error, CLR_BAD_INPUT, "b%u, instruction %zu, %s: %s", number, i,
                                ir_operations[block->code.items[i].operation].name, fault);
            }
        }
    }
    return CLR_OK;
}
