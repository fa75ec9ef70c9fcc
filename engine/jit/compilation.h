/* One function on its way through the JIT: what the neutral stages hand to the target. */
#ifndef JIT_COMPILATION_H
#define JIT_COMPILATION_H

#include "jit/code_heap.h"
#include "jit/intervals.h"

/* A method's frame. From the stack pointer up, it holds outgoing arguments, staged structs, the
 * homes of spilled registers, slots, saved registers, the return address and incoming arguments.
 * Offsets are from the base register. */
typedef struct {
    machine_register thread;
    machine_register base; /* The stack pointer, or the frame pointer if the former moves. */
    register_set pushed;   /* What the prologue saves. */
    uint64_t size;         /* Below those. */
    uint32_t outgoing_size;
    int32_t thread_offset;         /* Where the thread is kept across a call, if it needs to be. */
    int32_t result_pointer_offset; /* See has_result_pointer. */
    int32_t staging_offset;        /* Where structs are copied on their way to registers. */
    int32_t *slot_offsets;
    bool checks_stack;
} frame_layout;

typedef struct compilation {
    jit *heap;
    ir_function *function;
    allocation plan;
    frame_layout frame;
    code_region region; /* Its offsets are from the start of the function. */
    const void *code;   /* In the target's own form. */
} compilation;

/* Turns into calls what the target does not do inline. */
void lower_function(ir_function *function);

/* Sets registers aside for the frame, allocates the others, and then lays the frame out. */
bool plan_frame(compilation *unit);

/* Says whether the function writes its result where a hidden argument points. */
bool has_result_pointer(const ir_function *function);

/* Returns where a parameter that was passed on the stack lies. */
int32_t incoming_offset(const frame_layout *frame, const passing *where);

#endif
