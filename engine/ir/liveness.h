/* Which registers hold a value that may still be read, at the edges of each block. Only those that
 * cross from one block to another have a number, and a bit in the sets.
 *
 * The sets take a bit for each such register in each block, which is quadratic. So in a very large
 * function only the busiest registers are tracked, and the others count as live everywhere. */
#ifndef IR_LIVENESS_H
#define IR_LIVENESS_H

#include "ir/ir.h"

typedef struct {
    uint32_t *number_of; /* By value; 0 for one that never crosses, or is not tracked. */
    bool *is_untracked;  /* By value. It crosses, but is in no set. */
    ir_ref *registers;   /* By number. */
    uint32_t word_count;
    uint64_t *sets;
} ir_liveness;

typedef enum {
    LIVE_IN,
    LIVE_OUT, /* At the block's end, so its handler is left out. */
    LIVE_SET_COUNT,
} live_set_kind;

bool ir_find_liveness(ir_function *function, ir_liveness *out);

static inline bool live_across_blocks(const ir_liveness *liveness, ir_ref ref)
{
    return liveness->number_of[ref] != 0 || liveness->is_untracked[ref];
}

/* Walks a set: for (live_walk walk = live_registers(...); live_next(&walk, &ref);) */
typedef struct {
    const ir_liveness *liveness;
    const uint64_t *set;
    uint32_t word;
    uint64_t bits;
} live_walk;

static inline uint64_t *live_set(const ir_liveness *liveness, const ir_block *block,
                                 live_set_kind kind)
{
    return liveness->sets + ((size_t)block->index * LIVE_SET_COUNT + kind) * liveness->word_count;
}

static inline live_walk live_registers(const ir_liveness *liveness, const ir_block *block,
                                       live_set_kind kind)
{
    const uint64_t *set = live_set(liveness, block, kind);

    return (live_walk){.liveness = liveness, .set = set, .bits = set[0]};
}

static inline bool live_next(live_walk *walk, ir_ref *out)
{
    while (walk->bits == 0) {
        if (++walk->word == walk->liveness->word_count) {
            return false;
        }
        walk->bits = walk->set[walk->word];
    }
    *out = walk->liveness->registers[walk->word * 64 + (uint32_t)__builtin_ctzll(walk->bits)];
    walk->bits &= walk->bits - 1;
    return true;
}

#endif
