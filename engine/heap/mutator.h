/* The collector's fast paths: taking a small object's memory, and storing a reference. Native
 * images are given the text of this file, so it includes nothing of the project's. */
#ifndef HEAP_MUTATOR_H
#define HEAP_MUTATOR_H

#include <stdbool.h>
#include <stddef.h>

enum {
    HEAP_GRANULE = 16,
    HEAP_SMALL_LIMIT = 512, /* Objects up to this size come from a thread's free lists. */
    HEAP_LIST_COUNT = HEAP_SMALL_LIMIT / HEAP_GRANULE + 1,
};

/* What the collector keeps for one system thread. */
typedef struct heap_mutator {
    void *free_lists[2][HEAP_LIST_COUNT]; /* By whether objects hold references, then granules. */
    struct heap_mutator *next;
} heap_mutator;

/* Returns zeroed memory if the thread has some of that size at hand, and otherwise NULL. */
static inline void *heap_take_cell(heap_mutator *mutator, size_t size, bool has_references)
{
    if (size > HEAP_SMALL_LIMIT) {
        return NULL;
    }

    void **list = &mutator->free_lists[has_references][(size + HEAP_GRANULE - 1) / HEAP_GRANULE];
    void **cell = *list;
    if (cell != NULL) {
        /* A collection may stop this thread anywhere, and must find the list whole. */
        *list = *cell;
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        *cell = NULL;
    }
    return cell;
}

/* The IR's STORE_REF. */
static inline void heap_store_reference(void *slot, void *object)
{
    __atomic_store_n((void **)slot, object, __ATOMIC_RELEASE);
}

#endif
