/* Tidies the graph of blocks. */
#include "ir/passes.h"

enum {
    THREADING_LIMIT = 16, /* Empty blocks that an edge skips; a loop may be made of nothing else. */
    LOOKBACK_LIMIT = 8,
};

static bool ends_with(const ir_block *block, ir_operation operation)
{
    return block->code.count != 0 && ir_last(block)->operation == operation;
}

static void become_jump(ir_block *block, ir_block *target)
{
    ir_replace(ir_last(block), (ir_instruction){.operation = IR_JUMP});
    block->successors[0] = target;
    block->successor_count = 1;
}

static void fold_ending(ir_function *function, ir_block *block)
{
    if (block->code.count == 0 || !ir_has(ir_last(block)->operation, ENDS_BLOCK)) {
        /* The instruction that would have ended it failed, so nothing runs this far. */
        ir_append(function, block,
                  (ir_instruction){.operation = IR_UNWIND, .origin = {IL_OFFSET_NONE, 1}});
        block->successor_count = 0;
        return;
    }

    const ir_instruction *last = ir_last(block);
    bool is_taken = true;
    int64_t index = -1;
    if (last->operation == IR_BRANCH &&
        (block->successors[0] == block->successors[1] ||
         ir_decide(function, last->condition, last->a, last->b, &is_taken))) {
        become_jump(block, block->successors[is_taken ? 0 : 1]);
    } else if (last->operation == IR_SWITCH &&
               (ir_is_integer(function, last->a, &index) || block->successor_count == 1)) {
        const bool is_listed = index >= 0 && index + 1 < block->successor_count;

        become_jump(block, block->successors[is_listed ? index + 1 : 0]);
    }
}

static void skip_empty_blocks(ir_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++) {
        ir_block **target = &block->successors[i];

        for (uint32_t hops = 0;
             hops < THREADING_LIMIT && (*target)->code.count == 1 && ends_with(*target, IR_JUMP);
             hops++) {
            *target = (*target)->successors[0];
        }
    }
}

/* Says whether the block ends by giving the register a value that a test can be fused with. */
static bool settles(const ir_block *block, ir_ref tested)
{
    for (size_t i = block->code.count; i-- > 0 && block->code.count - i < LOOKBACK_LIMIT;) {
        const ir_instruction *instruction = &block->code.items[i];

        if (instruction->result == tested) {
            return instruction->operation == IR_COMPARE || instruction->operation == IR_MOVE;
        }
    }
    return false;
}

/* An inlined test, or a cast, leaves its answer in a register and jumps to a branch on it. */
static void absorb_branch(ir_function *function, ir_block *block)
{
    if (!ends_with(block, IR_JUMP)) {
        return;
    }

    const ir_block *target = block->successors[0];
    if (target->code.count != 1 || !ends_with(target, IR_BRANCH)) {
        return;
    }

    const ir_instruction branch = *ir_last(target);
    if (ir_is_equality(branch.condition) && ir_equals(function, branch.b, 0) &&
        settles(block, branch.a)) {
        *ir_last(block) = branch;
        ir_set_successors(function, block, target->successors, 2);
    }
}

static bool may_throw(const ir_block *block)
{
    for (size_t i = 0; i < block->code.count; i++) {
        if (ir_can_throw(&block->code.items[i])) {
            return true;
        }
    }
    return false;
}

static void reach(ir_function *function, ir_block *block, uint32_t weight)
{
    if (block->predecessor_count == 0) {
        function->has_failed |= !VECTOR_PUSH(function->memory, &function->blocks, block);
    }
    block->predecessor_count += weight;
}

static void count_predecessors(ir_function *function)
{
    function->entry->predecessor_count = 0;
    for (ir_block *block = function->entry->next; block != NULL; block = block->next) {
        block->predecessor_count = 0;
    }
    function->blocks.count = 0;
    reach(function, function->entry, 2);
    for (size_t i = 0; i < function->blocks.count && !function->has_failed; i++) {
        ir_block *block = function->blocks.items[i];

        skip_empty_blocks(block);
        fold_ending(function, block);
        absorb_branch(function, block);
        skip_empty_blocks(block);
        block->can_throw = may_throw(block);
        block->handler = block->can_throw ? block->handler : NULL;
        if (block->handler != NULL) {
            reach(function, block->handler, 2);
        }
        for (uint32_t j = 0; j < block->successor_count; j++) {
            reach(function, block->successors[j], 1);
        }
    }
}

/* Drops the blocks that nothing reaches, and moves the cold ones after the rest. */
static void order_blocks(ir_function *function)
{
    ir_block *cold = NULL;
    ir_block **tails[2] = {&function->entry->next, &cold};

    for (ir_block *block = function->entry->next; block != NULL; block = block->next) {
        if (block->predecessor_count != 0) {
            block->is_cold |= ends_with(block, IR_UNWIND);
            *tails[block->is_cold] = block;
            tails[block->is_cold] = &block->next;
        }
    }
    *tails[true] = NULL;
    *tails[false] = cold;
}

static bool can_join(const ir_block *first, const ir_block *second)
{
    return second != NULL && ends_with(first, IR_JUMP) && first->successors[0] == second &&
           second->predecessor_count == 1 &&
           (!first->can_throw || !second->can_throw || first->handler == second->handler);
}

static void join_next(ir_function *function, ir_block *first)
{
    const ir_block *second = first->next;

    if (!VECTOR_RESERVE(function->memory, &first->code, second->code.count)) {
        function->has_failed = true;
        return;
    }
    memcpy(ir_last(first), second->code.items, second->code.count * sizeof(ir_instruction));
    first->code.count += second->code.count - 1;
    first->successors = second->successors;
    first->successor_count = second->successor_count;
    first->handler = first->can_throw ? first->handler : second->handler;
    first->can_throw |= second->can_throw;
    first->next = second->next;
}

/* A loop is taken to be what lies between the two ends of a backward edge. */
static void measure_loops(ir_function *function)
{
    const size_t count = function->blocks.count;
    uint32_t *last_of = IR_ARRAY(function, uint32_t, count * 2 + 1);

    function->has_loop = false;
    if (last_of == NULL) {
        return;
    }

    uint32_t *endings = last_of + count;
    for (uint32_t i = 0; i < count; i++) {
        const ir_block *block = function->blocks.items[i];

        for (uint32_t j = 0; j < block->successor_count && !block->is_cold; j++) {
            if (block->successors[j]->index <= i) {
                last_of[block->successors[j]->index] = i + 1;
                function->has_loop = true;
            }
        }
    }
    for (uint32_t i = 0, depth = 0; i < count; i++) {
        depth += (last_of[i] != 0) - endings[i];
        endings[last_of[i]] += last_of[i] != 0;
        function->blocks.items[i]->loop_depth = depth;
    }
}

void ir_tidy_flow(ir_function *function)
{
    count_predecessors(function);
    if (function->has_failed) {
        return;
    }
    order_blocks(function);
    function->blocks.count = 0;
    for (ir_block *block = function->entry; block != NULL; block = block->next) {
        while (!function->has_failed && can_join(block, block->next)) {
            join_next(function, block);
        }
        block->index = (uint32_t)function->blocks.count;
        function->blocks.items[function->blocks.count++] = block;
    }
    measure_loops(function);
}
