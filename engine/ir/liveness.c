#include "ir/liveness.h"

#include <stdlib.h>

enum {
    SET_BITS_BUDGET = 1 << 22, /* For one kind of set, over all the blocks. */
    FEWEST_TRACKED = 256,      /* Whatever the number of blocks. */
    LOOP_USE_WEIGHT = 8,
};

typedef struct {
    uint64_t weight;
    ir_ref ref;
} ranked_register;

/* What a block assigns: anywhere, and before the first instruction that can throw. */
typedef enum {
    ASSIGNED,
    ASSIGNED_EARLY,
    ASSIGNED_SET_COUNT,
} assigned_set_kind;

/* A register crosses if some block reads it before assigning it. */
static uint32_t number_registers(ir_function *function, ir_liveness *liveness,
                                 uint32_t *assigned_in)
{
    uint32_t count = 1;

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            ir_instruction *instruction = &block->code.items[i];

            for (uint32_t j = 0; j < ir_operand_count(instruction); j++) {
                const ir_ref ref = *ir_operand(instruction, j);

                if (ir_is(function, ref, IR_REGISTER) && assigned_in[ref] != block->index + 1 &&
                    liveness->number_of[ref] == 0) {
                    liveness->registers[count] = ref;
                    liveness->number_of[ref] = count++;
                }
            }
            assigned_in[instruction->result] = block->index + 1;
        }
    }
    return count;
}

static int busiest_first(const void *a, const void *b)
{
    const ranked_register *first = a;
    const ranked_register *second = b;

    if (first->weight != second->weight) {
        return first->weight > second->weight ? -1 : 1;
    }
    return first->ref < second->ref ? -1 : 1;
}

/* Of the count - 1 registers that have numbers, leaves numbers to only the busiest limit - 1. */
static bool track_busiest(ir_function *function, ir_liveness *liveness, uint32_t count,
                          uint32_t limit)
{
    ranked_register *ranks = IR_ARRAY(function, ranked_register, count);

    if (ranks == NULL) {
        return false;
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            for (uint32_t j = 0; j < ir_operand_count(&block->code.items[i]); j++) {
                const ir_ref ref = *ir_operand(&block->code.items[i], j);
                ranked_register *rank = &ranks[liveness->number_of[ref]];

                rank->ref = ref;
                rank->weight += 1 + (uint64_t)block->loop_depth * LOOP_USE_WEIGHT;
            }
        }
    }
    qsort(ranks + 1, count - 1, sizeof *ranks, busiest_first);
    for (uint32_t i = 1; i < count; i++) {
        liveness->registers[i] = ranks[i].ref;
        liveness->number_of[ranks[i].ref] = i < limit ? i : 0;
        liveness->is_untracked[ranks[i].ref] = i >= limit;
    }
    return true;
}

static void summarise(const ir_liveness *liveness, const ir_block *block, uint64_t *assigned)
{
    uint64_t *read = live_set(liveness, block, LIVE_IN);
    uint64_t *early = assigned + liveness->word_count;
    bool is_early = block->handler != NULL;

    for (size_t i = 0; i < block->code.count; i++) {
        ir_instruction *instruction = &block->code.items[i];

        for (uint32_t j = 0; j < ir_operand_count(instruction); j++) {
            const uint32_t number = liveness->number_of[*ir_operand(instruction, j)];

            read[number / 64] |= (UINT64_C(1) << number % 64) & ~assigned[number / 64];
        }

        const uint32_t number = liveness->number_of[instruction->result];
        is_early = is_early && !ir_can_throw(instruction);
        assigned[number / 64] |= UINT64_C(1) << number % 64;
        early[number / 64] |= (uint64_t)is_early << number % 64;
    }
    read[0] &= ~UINT64_C(1);
}

static bool flow_backwards(const ir_liveness *liveness, const ir_block *block,
                           const uint64_t *assigned)
{
    uint64_t *in = live_set(liveness, block, LIVE_IN);
    uint64_t *out = live_set(liveness, block, LIVE_OUT);
    uint64_t changes = 0;

    for (uint32_t word = 0; word < liveness->word_count; word++) {
        for (uint32_t i = 0; i < block->successor_count; i++) {
            out[word] |= live_set(liveness, block->successors[i], LIVE_IN)[word];
        }

        uint64_t live = out[word] & ~assigned[word];
        if (block->handler != NULL) {
            live |= live_set(liveness, block->handler, LIVE_IN)[word] &
                    ~assigned[liveness->word_count + word];
        }
        changes |= live & ~in[word];
        in[word] |= live;
    }
    return changes != 0;
}

bool ir_find_liveness(ir_function *function, ir_liveness *out)
{
    const size_t value_count = function->values.count;
    const size_t block_count = function->blocks.count;

    out->number_of = IR_ARRAY(function, uint32_t, value_count * 3);
    out->is_untracked = IR_ARRAY(function, bool, value_count);
    if (out->number_of == NULL || out->is_untracked == NULL) {
        return false;
    }
    out->registers = out->number_of + value_count;

    const uint32_t count = number_registers(function, out, out->registers + value_count);
    const uint32_t limit = (uint32_t)MAX_OF(SET_BITS_BUDGET / block_count, (size_t)FEWEST_TRACKED);
    if (count > limit && !track_busiest(function, out, count, limit)) {
        return false;
    }
    out->word_count = (MIN_OF(count, limit) + 63) / 64;

    const size_t stride = (size_t)ASSIGNED_SET_COUNT * out->word_count;
    uint64_t *assigned = IR_ARRAY(function, uint64_t, block_count * stride);
    out->sets = IR_ARRAY(function, uint64_t, block_count * LIVE_SET_COUNT * out->word_count);
    if (assigned == NULL || out->sets == NULL) {
        return false;
    }
    for (size_t i = 0; i < block_count; i++) {
        summarise(out, function->blocks.items[i], assigned + i * stride);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = block_count; i-- > 0;) {
            has_changed |= flow_backwards(out, function->blocks.items[i], assigned + i * stride);
        }
    }
    return true;
}
