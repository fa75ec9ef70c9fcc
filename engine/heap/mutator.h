/* The collector's fast paths: taking a small object's memory, and storing a reference. Native
 * images are given the text of this file, so it includes nothing of the project's.
 *
 * A signal may stop a thread between any two instructions, and a whole step of the collector may
 * run there. The fences keep the C compiler to an order that is right wherever that happens. */
#ifndef HEAP_MUTATOR_H
#define HEAP_MUTATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HEAP_GRANULE = 8,
    HEAP_SMALL_LIMIT = 512, /* Objects up to this size come from the lists below. */
    HEAP_LIST_COUNT = HEAP_SMALL_LIMIT / HEAP_GRANULE + 1,

    /* There is a mark byte for each 16 bytes, and no object is smaller. A young object has neither
     * of the two colour bits. */
    HEAP_MARK_SHIFT = 4,
    HEAP_COLOURS = 3,
};

/* What a system thread needs in order to allocate and to store. No other thread touches it. */
typedef struct {
    /* The log holds the address of each slot that the thread has stored a reference in. */
    void **log_next;
    void **log_end;

    uintptr_t mark_bias; /* Plus an object's address shifted, it gives that of the mark. */

    /* The stack that the thread is declared to be on. The size is 0 while the thread is parked. */
    uintptr_t stack_lowest;
    size_t running_size;

    struct heap_thread *owner;
    void *free_lists[HEAP_LIST_COUNT]; /* By size in granules; linked through their first words. */
} heap_mutator;

/* Returns zeroed memory that starts with layout, if the thread has some of that size at hand, and
 * otherwise NULL. */
static inline void *heap_take_cell(heap_mutator *mutator, size_t size, const void *layout)
{
    if (size > HEAP_SMALL_LIMIT) {
        return NULL;
    }

    void **list = &mutator->free_lists[(size + HEAP_GRANULE - 1) / HEAP_GRANULE];
    void **cell = *list;
    if (cell != NULL) {
        *list = *cell;
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        *(const void **)cell = layout;
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
    }
    return cell;
}

/* The write barrier, for a log that has room. It comes before the store. If a step runs between the
 * two, it uses up the entry too early, but it finds the object in a register instead. */
static inline void heap_log_slot(heap_mutator *mutator, void *slot, const void *object)
{
    __asm__ volatile("" : : "r"(object) : "memory");
    *mutator->log_next++ = slot;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

/* Says whether a store into holder, the start of an object, must be logged. A young one need not
 * be, since the collector reads all of it if it survives. */
static inline bool heap_is_old(const heap_mutator *mutator, const void *holder, const void *object)
{
    const uintptr_t mark = mutator->mark_bias + ((uintptr_t)holder >> HEAP_MARK_SHIFT);

    __asm__ volatile("" : : "r"(object) : "memory");
    return (__atomic_load_n((const uint8_t *)mark, __ATOMIC_RELAXED) & HEAP_COLOURS) != 0;
}

/* The store itself. A thread that reads the reference also sees what was written to the object. */
static inline void heap_publish(void *slot, const void *object)
{
    __atomic_store_n((const void **)slot, object, __ATOMIC_RELEASE);
}

#endif
