/* The garbage collector. This is the only part of the engine that knows that it is libgc. */
#ifndef HEAP_HEAP_H
#define HEAP_HEAP_H

#include "base/common.h"
#include "heap/mutator.h"

/* Prepares the collector, once for the process. */
void heap_start(void);

/* Bounds the whole process's managed heap. */
void heap_set_limit(size_t size);

/* Forces a collection after about that many bytes of allocation, to shake out faults. */
void heap_set_stress(size_t interval);

/* Makes the calling thread known to the collector; says whether it must be unregistered later. */
bool heap_register_thread(void);
void heap_unregister_thread(void);

/* Returns zeroed, collected memory, or NULL. */
void *heap_allocate(size_t size, bool has_references);

/* A mutator lies in memory that is scanned. */
void heap_add_mutator(heap_mutator *mutator);
void heap_remove_mutator(heap_mutator *mutator);

/* As heap_allocate, for when heap_take_cell has nothing. */
void *heap_refill_and_take(heap_mutator *mutator, size_t size, bool has_references);

/* The IR's COPY_REFS and CLEAR_REFS. No other thread sees half of a reference. */
void heap_copy_references(void *target, const void *source, size_t size);
void heap_clear_references(void *target, size_t size);

/* Zeroed memory that is scanned, and lasts until it is freed. */
void *heap_allocate_roots(size_t size);
void heap_free_roots(void *roots);

void heap_collect(void);

/* Clears the stack below the caller, where stale references would keep objects alive. */
void heap_scrub_stack(void);

/* Visits what the latest collection found alive. visit must not allocate. */
typedef void (*heap_visitor)(void *memory, size_t size, void *context);
void heap_visit_live(heap_visitor visit, void *context);

uint64_t heap_collection_count(void);
size_t heap_size_in_use(void);
uint64_t heap_total_allocated(void);

/* Has finalize(object, context) called by heap_run_finalizers once object is unreachable, in place
 * of any earlier request. NULL cancels. context is kept alive if it is collected memory. */
void heap_set_finalizer(void *object, void (*finalize)(void *object, void *context), void *context);
void heap_run_finalizers(void);

/* notify is called, perhaps inside an allocation, when there are finalisers to run. */
void heap_on_finalizers_ready(void (*notify)(void));

/* A weak cell lies in memory that is not scanned. It becomes NULL when its object is unreachable:
 * before finalisation, or after it if tracks_resurrection is set. */
bool heap_weak_set(void **cell, void *object, bool tracks_resurrection);
void *heap_weak_get(void *const *cell);

#endif
