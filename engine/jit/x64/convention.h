/* Where the System V x86-64 convention (psABI 3.2.3) puts arguments and results. */
#ifndef JIT_X64_CONVENTION_H
#define JIT_X64_CONVENTION_H

#include "ir/ir.h"
#include "jit/x64/assembler.h"

enum {
    WORD_SIZE = 8,
    STACK_ALIGNMENT = 16,
};

/* These are members of jit_target. */
passing pass_result(const value_shape *shape);
argument_walk start_arguments(const value_shape *result_shape, x64_register *thread);
passing pass_argument(argument_walk *walk, const ir_function *function,
                      const ir_argument *argument);

#endif
