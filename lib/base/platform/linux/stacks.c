#include "base/platform/stacks.h"

#include <pthread.h>
#include <unwind.h>

#include "base/platform/linux/system.h"

/* libgcc and LLVM's libunwind have these, but no header declares them.
 * NOLINTBEGIN(bugprone-reserved-identifier) */
void __register_frame_info(const void *eh_frame, void *state);
void *__deregister_frame_info(const void *eh_frame);
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    bool (*visit)(const machine_frame *frame, void *context);
    void *context;
} stack_walk;

static _Unwind_Reason_Code visit_unwound(struct _Unwind_Context *state, void *subject)
{
    const stack_walk *walk = subject;

    /* The address is the one after the call, and the CFA is still that of the callee. */
    const machine_frame frame = {(uintptr_t)_Unwind_GetIP(state) - 1,
                                 (uintptr_t)_Unwind_GetRegionStart(state),
                                 (uintptr_t)_Unwind_GetCFA(state)};
    return walk->visit(&frame, walk->context) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void platform_walk_stack(bool (*visit)(const machine_frame *frame, void *context), void *context)
{
    _Unwind_Backtrace(visit_unwound, &(stack_walk){visit, context});
}

void platform_add_unwind_table(unwind_table *table)
{
    __register_frame_info(table->eh_frame, table->unwinder_state);
}

void platform_remove_unwind_table(unwind_table *table)
{
    __deregister_frame_info(table->eh_frame);
}

void platform_stack_bounds(uintptr_t *lowest, size_t *size)
{
    const size_t largest = (size_t)1 << 28; /* An unlimited stack still has to end somewhere. */
    pthread_attr_t attributes;
    void *start = NULL;

    *size = SMALLEST_STACK;
    *lowest = (uintptr_t)__builtin_frame_address(0) - SMALLEST_STACK;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, size);
        pthread_attr_destroy(&attributes);
        *lowest = (uintptr_t)start + *size - MIN_OF(*size, largest);
        *size = MIN_OF(*size, largest);
    }
}
