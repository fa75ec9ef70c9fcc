/* Register allocation. Each IR register has one home for its whole life: a machine register, which
 * others may use in the holes of that life, or a word of the frame. One that lives across a call in
 * a register that the callee may change is saved around that call. */
#ifndef JIT_INTERVALS_H
#define JIT_INTERVALS_H

#include "jit/target.h"

/* An instruction reads its operands, then calls or throws, and then assigns its result. */
enum {
    PHASE_READ,
    PHASE_CLOBBER,
    PHASE_ASSIGN,
    PHASE_COUNT,
};

enum {
    ENTRY_WEIGHT = 16, /* Of an instruction that runs once a call. */
};

typedef struct live_range {
    uint32_t from;
    uint32_t to; /* Not included. */
    struct live_range *next;
} live_range;

typedef struct interval {
    live_range *ranges; /* In order. */
    uint32_t end;
    uint8_t type;            /* A machine type. */
    uint8_t assigned;        /* A machine_register; NO_REGISTER means the frame. */
    uint8_t preferred;       /* Where a call or the caller wants it. */
    bool needs_word;         /* In the frame. */
    bool is_local;           /* To one block. */
    bool is_always_in_frame; /* Its life is not tracked, so it has no ranges. */
    int32_t word_offset;
    uint64_t weight;              /* Of its reads and assignments. */
    uint64_t call_weight;         /* Of the calls that it lives across. */
    struct interval *partners[2]; /* Sharing a register with these saves a move. */
    struct interval *next;        /* In whichever list the allocator has it. */
} interval;

typedef struct saved_interval {
    const interval *saved;
    struct saved_interval *next;
} saved_interval;

typedef struct {
    ir_function *function;
    interval *intervals; /* By value. */
    uint32_t instruction_count;

    /* By the instruction's number, in the order of layout. */
    uint32_t *next_call;
    saved_interval **saves;

    /* By register, a bit for each position at which an interval has it, and at which an instruction
     * needs it for itself. Each is NULL until it has a bit. */
    uint32_t word_count;
    uint64_t *taken[REGISTER_LIMIT];
    uint64_t *needed[REGISTER_LIMIT];

    bool has_warm_call;
    register_set reserved; /* What the function keeps for itself. */
    register_set used;     /* What the allocator gave out. */
} allocation;

/* Works out where each register is live. */
bool find_intervals(ir_function *function, allocation *out);

/* Linear scan. */
void allocate_registers(allocation *plan);

/* Returns the first instruction whose clobbering phase is not before position. */
static inline uint32_t instruction_from(uint32_t position)
{
    return (position + PHASE_COUNT - 1 - PHASE_CLOBBER) / PHASE_COUNT;
}

#endif
