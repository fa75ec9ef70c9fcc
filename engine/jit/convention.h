/* Where the System V x86-64 convention (psABI 3.2.3) puts arguments and results. */
#ifndef JIT_CONVENTION_H
#define JIT_CONVENTION_H

#include "ir/ir.h"
#include "jit/assembler.h"

enum {
    WORD_SIZE = 8,
    STACK_ALIGNMENT = 16,
    CALLEE_SAVED = 1 << RBX | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15,
};

/* A register for each eight bytes, or none and a place on the stack. */
typedef struct {
    uint32_t register_count;
    x64_register registers[2];
    uint64_t stack_offset;
} passing;

/* What the earlier arguments have taken. */
typedef struct {
    uint32_t integers;
    uint32_t floats;
    uint64_t stack_size;
} argument_walk;

static inline bool is_callee_saved(x64_register number)
{
    return number < XMM0 && (CALLEE_SAVED >> number & 1) != 0;
}

/* A struct that gets no registers is written where a hidden first argument points. */
passing pass_result(const value_shape *shape);

/* Steps over the hidden argument, if there is one, and gives the register for the thread. */
argument_walk start_arguments(const value_shape *result_shape, x64_register *thread);

passing pass_argument(argument_walk *walk, const ir_function *function,
                      const ir_argument *argument);

#endif
