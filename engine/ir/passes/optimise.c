/* The order of the passes. */
#include "ir/passes.h"

enum {
    ROUND_LIMIT = 4,
};

static void mark_if_slot(ir_function *function, ir_ref ref)
{
    if (ir_is(function, ref, IR_SLOT)) {
        function->slots.items[ir_value_at(function, ref)->number].is_used = true;
    }
}

static void mark_used_slots(ir_function *function)
{
    for (ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            ir_instruction *instruction = &block->code.items[i];

            for (uint32_t j = 0; j < ir_operand_count(instruction); j++) {
                mark_if_slot(function, *ir_operand(instruction, j));
            }
        }
    }
}

/* One round prepares the next: a slot is promoted once its address has been propagated away, and an
 * index is known not to be negative once its increment is known not to overflow. */
static bool run_round(ir_function *function, uint32_t round)
{
    const bool has_decided = ir_propagate(function, round > 0 && function->has_loop);

    if (has_decided && !function->has_failed) {
        ir_tidy_flow(function);
    }
    if (!function->has_failed) {
        ir_remove_dead_code(function);
    }
    if (function->has_failed || round + 1 == ROUND_LIMIT) {
        return false;
    }

    const bool has_promoted = ir_promote_slots(function);
    return has_promoted || (round == 0 && (has_decided || function->has_loop));
}

static void run_rounds(ir_function *function)
{
    uint32_t round = 0;

    ir_promote_slots(function);
    while (!function->has_failed && run_round(function, round)) {
        round++;
    }
    if (!function->has_failed) {
        ir_tidy_flow(function);
    }
}

void ir_optimise(ir_function *function)
{
    if (!function->has_failed) {
        ir_tidy_flow(function);
    }
    if (!function->has_failed && !function->is_draft) {
        run_rounds(function);
    }
    if (!function->has_failed && function->slots.count != 0) {
        mark_used_slots(function);
    }
}
