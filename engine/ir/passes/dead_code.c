/* Removes the instructions whose only effect is a result that nothing reads. */
#include "ir/liveness.h"
#include "ir/passes.h"

/* A register is live if its mark is that of the block being walked. */
static void mark_set(const ir_liveness *liveness, const ir_block *block, live_set_kind kind,
                     uint32_t *marks, uint32_t mark)
{
    ir_ref ref = 0;

    for (live_walk walk = live_registers(liveness, block, kind); live_next(&walk, &ref);) {
        marks[ref] = mark;
    }
}

static bool has_effect(const ir_instruction *instruction)
{
    return ir_has(instruction->operation, WRITES_MEMORY | MAY_THROW | ENDS_BLOCK) &&
           !ir_has(instruction->operation, IS_DISCARDABLE);
}

static void sweep_block(const ir_liveness *liveness, ir_block *block, uint32_t *marks)
{
    const uint32_t mark = block->index + 1;
    size_t kept = block->code.count;

    mark_set(liveness, block, LIVE_OUT, marks, mark);
    for (size_t i = block->code.count; i-- > 0;) {
        ir_instruction *instruction = &block->code.items[i];
        const bool is_needed =
            instruction->result != 0 &&
            (marks[instruction->result] == mark || liveness->is_untracked[instruction->result]);

        if (!is_needed && !has_effect(instruction)) {
            continue;
        }
        if (!is_needed && instruction->operation == IR_CALL) {
            instruction->result = 0;
        }
        marks[instruction->result] = 0;
        for (uint32_t j = 0; j < ir_operand_count(instruction); j++) {
            marks[*ir_operand(instruction, j)] = mark;
        }
        if (block->handler != NULL && ir_can_throw(instruction)) {
            mark_set(liveness, block->handler, LIVE_IN, marks, mark);
        }
        block->code.items[--kept] = *instruction;
    }
    block->code.count -= kept;
    memmove(block->code.items, block->code.items + kept,
            block->code.count * sizeof(ir_instruction));
}

void ir_remove_dead_code(ir_function *function)
{
    uint32_t *marks = IR_ARRAY(function, uint32_t, function->values.count);
    ir_liveness liveness;

    if (marks == NULL || !ir_find_liveness(function, &liveness)) {
        return;
    }
    for (ir_block *block = function->entry; block != NULL; block = block->next) {
        sweep_block(&liveness, block, marks);
    }
}
