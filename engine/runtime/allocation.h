/* Takes memory from the collector for a thread, at its domain's expense. */
#ifndef RUNTIME_ALLOCATION_H
#define RUNTIME_ALLOCATION_H

#include "heap/heap.h"
#include "runtime/thread.h"

void *thread_allocate_slowly(clr_thread *thread, size_t size, runtime_class *class);

/* Returns a zeroed object of that class and size, or NULL with OutOfMemoryException pending. */
static inline void *thread_allocate(clr_thread *thread, size_t size, runtime_class *class)
{
    void *cell = heap_take_cell(&thread->mutator, size, class);

    return cell != NULL ? cell : thread_allocate_slowly(thread, size, class);
}

/* The same for collected memory that is no object. If it has references, any of its words may be
 * one. */
void *thread_allocate_raw(clr_thread *thread, size_t size, bool has_references);

/* Every store of a reference, or of raw memory's address, into collected memory goes through this.
 * The only exception is a value that was in a variable before a small holder was allocated. */
static inline void store_reference(clr_thread *thread, void *slot, const void *object)
{
    heap_store_reference(&thread->mutator, slot, object);
}

/* Copies whole values of a class, as memmove does. */
void copy_values(clr_thread *thread, const runtime_class *class, void *target, const void *source,
                 size_t size);

/* Makes a System.WeakCell. value may be NULL. */
weak_cell *weak_cell_new(clr_thread *thread, clr_object *key, clr_object *value,
                         bool tracks_resurrection);

#endif
