/* What the JIT remembers of each piece of code, so that a stack walk can name it and pass it. */
#ifndef JIT_UNWIND_H
#define JIT_UNWIND_H

#include "base/platform/platform.h"
#include "jit/target.h"

/* Offsets are from the start of the code heap. Between body and tail the whole frame is in place;
 * elsewhere, wherever a call is made, only the return address is. */
typedef struct {
    const runtime_method *method; /* NULL for a stub. */
    uint32_t start;
    uint32_t body;
    uint32_t tail;
    uint32_t end;
    register_set pushed;     /* The saved registers, which were pushed from the lowest up. */
    uint32_t frame_size;     /* Below those. */
    uint8_t popped_size;     /* Of the arguments that its return takes off the stack. */
    bool uses_frame_pointer; /* That, and not the stack pointer, marks the bottom of the frame. */
} code_region;

/* The regions from first on, up to the next batch's. */
typedef struct {
    unwind_table *table;
    size_t first;
} unwind_batch;

typedef struct {
    VECTOR(code_region) regions; /* In the order of their addresses. */
    VECTOR(unwind_batch) batches;
    size_t described_count;
} unwind_index;

/* Takes the index's tables away from the unwinder. */
void unwind_index_release(unwind_index *index);

/* See ir/back_end.h. */
void jit_describe_frames(clr_domain *domain);
const runtime_method *jit_method_at(clr_domain *domain, const machine_frame *frame);

#endif
