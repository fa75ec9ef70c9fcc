/* Takes memory from the collector for a thread, at its domain's expense. */
#ifndef RUNTIME_ALLOCATION_H
#define RUNTIME_ALLOCATION_H

#include "heap/heap.h"
#include "runtime/thread.h"

void *thread_allocate_slowly(clr_thread *thread, size_t size, bool has_references);

/* Returns zeroed, collected memory, or NULL with OutOfMemoryException pending. */
static inline void *thread_allocate(clr_thread *thread, size_t size, bool has_references)
{
    void *cell = heap_take_cell(&thread->mutator, size, has_references);

    return cell != NULL ? cell : thread_allocate_slowly(thread, size, has_references);
}

#endif
