/* All that the neutral part of the JIT knows about a processor and its C calling convention. A
 * folder such as jit/x64 defines jit_host, and the build picks the folder. */
#ifndef JIT_TARGET_H
#define JIT_TARGET_H

#include "ir/ir.h"

/* A target numbers its integer registers and its float registers together, from 0. */
typedef uint32_t machine_register;
typedef uint64_t register_set;

enum {
    REGISTER_LIMIT = 64,
    NO_REGISTER = REGISTER_LIMIT,
    PASSING_REGISTER_LIMIT = 4, /* For one argument or result. */
    CODE_ALIGNMENT = 16,
    UNCHECKED_FRAME_LIMIT = 1024, /* The stack's reserve covers this much. */
    FRAME_SIZE_LIMIT = 1 << 30,   /* No stack holds more. */
};

#define REGISTER_BIT(number) ((register_set)1 << (number))

/* Where an argument or a result goes: a register for each piece, or none and a place on the stack.
 */
typedef struct {
    uint32_t register_count;
    machine_register registers[PASSING_REGISTER_LIMIT];
    uint64_t stack_offset;
} passing;

/* What the earlier arguments of a call have taken. */
typedef struct {
    uint32_t integers;
    uint32_t floats;
    uint64_t stack_size;
} argument_walk;

typedef struct {
    const uint8_t *numbers;
    uint32_t count;
} register_order;

struct compilation;
struct jit;

typedef struct {
    /* The registers that may be given out, in the order in which they are tried. Any other is the
     * code generator's own. */
    register_order integer_order;
    register_order float_order;
    register_set callee_saved;
    machine_register stack_pointer;
    machine_register frame_pointer;
    machine_register
        thread_register; /* Is callee-saved; holds the thread in a method that calls. */
    machine_register callee_register; /* Holds the runtime_method of an indirect call. */

    uint32_t stack_alignment;
    uint32_t return_address_size; /* What a call pushes. */
    uint32_t largest_register_struct;
    uint32_t reach;               /* How far away code can name an address by its distance. */
    const uint8_t *dwarf_numbers; /* By register. */
    uint8_t return_address_column;

    /* A struct result that gets no registers is written where a hidden argument points. The second
     * steps over that argument, if there is one, and gives the register for the thread. */
    passing (*pass_result)(const value_shape *shape);
    argument_walk (*start_arguments)(const value_shape *result_shape, machine_register *thread);
    passing (*pass_argument)(argument_walk *walk, const ir_function *function,
                             const ir_argument *argument);

    /* Returns a register that could be given out and that the instruction overwrites, or none. */
    machine_register (*needed_register)(const ir_function *function,
                                        const ir_instruction *instruction);

    /* Says whether it does a COPY or a FILL without a call. */
    bool (*moves_block_inline)(const ir_function *function, const ir_instruction *instruction);

    /* The first generates a function's code and fills in its region, with no lock held. The second
     * writes that code out, for the address at which it will run. */
    bool (*emit)(struct compilation *unit);
    void (*link)(const struct compilation *unit, uint8_t *output, uintptr_t address);

    /* Puts the stubs that jit/code_heap.h describes in a new code heap. */
    bool (*add_stubs)(struct jit *heap);

    /* If a direct call ends at call_end, points it at code, while other threads may be running it.
     */
    void (*patch_call)(const struct jit *heap, const uint8_t *call_end, machine_code code);
} jit_target;

extern const jit_target jit_host;

static inline bool is_callee_saved(machine_register number)
{
    return (jit_host.callee_saved >> number & 1) != 0;
}

#endif
