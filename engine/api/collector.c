/* <clrkit/clrkit.h>: the collector, and fibers. */
#include <clrkit/clrkit.h>

#include "runtime/fibers.h"

enum {
    NANOSECONDS_PER_MICROSECOND = 1000,
};

void clr_collect(clr_thread *thread)
{
    if (thread_resume(thread, NULL) == CLR_OK) {
        heap_collect(&thread->mutator);
    }
}

int32_t clr_collect_step(clr_thread *thread, uint32_t microseconds)
{
    return thread_resume(thread, NULL) == CLR_OK &&
           heap_collect_for(&thread->mutator, (int64_t)microseconds * NANOSECONDS_PER_MICROSECOND);
}

void clr_heap_get_statistics(clr_heap_statistics *out)
{
    const clr_thread *thread = thread_current();
    const bool is_running = thread != NULL && heap_is_running(&thread->mutator);
    const heap_statistics statistics = heap_get_statistics(is_running ? &thread->mutator : NULL);

    *out = (clr_heap_statistics){.used_bytes = statistics.used_size,
                                 .live_bytes = statistics.live_size,
                                 .resident_bytes = statistics.resident_size,
                                 .allocated_bytes = statistics.allocated_size,
                                 .step_count = statistics.step_count,
                                 .cycle_count = statistics.cycle_count,
                                 .total_pause_nanoseconds = (uint64_t)statistics.total_pause,
                                 .longest_pause_nanoseconds = (uint64_t)statistics.longest_pause,
                                 .most_step_work = statistics.most_work};
}

clr_status clr_heap_use_memory(void *memory, size_t size, clr_error *error)
{
    return heap_use_memory(memory, size)
               ? CLR_OK
               : clr_fail(error, CLR_BAD_ARGUMENT,
                          "the heap takes memory only once, before the first domain is made, and "
                          "needs at least 1 MiB");
}

void clr_heap_stress(size_t interval)
{
    heap_set_stress(interval);
}

clr_status clr_fiber_create(void *stack, size_t size, clr_fiber **out, clr_error *error)
{
    return fiber_create(stack, size, out, error);
}

clr_status clr_fiber_destroy(clr_fiber *fiber, clr_error *error)
{
    return fiber != NULL ? fiber_destroy(fiber, error) : CLR_OK;
}

void clr_fiber_switch(void (*suspend)(void *context), void *context)
{
    fiber_switch(suspend, context);
}
