/* The calling thread's stack: its bounds, and the frames on it. */
#ifndef BASE_PLATFORM_STACKS_H
#define BASE_PLATFORM_STACKS_H

#include "base/common.h"

/* One frame of machine code on the calling thread's stack. */
typedef struct {
    uintptr_t position; /* Within the call that it is making. */
    uintptr_t function; /* Where the function starts. */
    uintptr_t bottom;   /* Its lowest address. */
} machine_frame;

/* Visits frames from the innermost outwards, until visit returns false or one has no unwind table.
 */
void platform_walk_stack(bool (*visit)(const machine_frame *frame, void *context), void *context);

/* Lets the walk pass through generated code, which eh_frame describes in DWARF. Both the table and
 * its description must outlast the removal. */
typedef struct {
    const void *eh_frame;
    void *unwinder_state[8];
} unwind_table;

void platform_add_unwind_table(unwind_table *table);
void platform_remove_unwind_table(unwind_table *table);

/* Gives the lowest address of the calling thread's stack, and its size. */
void platform_stack_bounds(uintptr_t *lowest, size_t *size);

#endif
