/* The garbage collector. docs/collector.md explains it, and heap/state.h lists its invariants.
 *
 * There is one heap in a process. No object moves. The collector finds references exactly in
 * objects, and takes any word of a stack or of a root for one if it points into an object.
 *
 * An attached thread is running or parked. Only a running one may touch references or call a
 * function that takes a mutator, unless that says otherwise. The collector stops running threads
 * with a signal, and neither signals nor waits for parked ones. */
#ifndef HEAP_HEAP_H
#define HEAP_HEAP_H

#include "base/platform/collector.h"
#include "heap/layout.h"
#include "heap/mutator.h"

/* Settings */

/* Has the heap and its tables lie in that memory. False means that the heap is already in use, or
 * that the memory is too small. */
bool heap_use_memory(void *memory, size_t size);

/* Bounds the whole process's managed heap. */
void heap_set_limit(size_t size);

/* Runs a step of the smallest size after about that many bytes of allocation, with a cycle always
 * under way, to shake out faults. A build with assertions also checks the heap. 0 ends that. */
void heap_set_stress(size_t interval);

/* Threads and stacks */

enum {
    HEAP_SAVED_WORDS = 64,
};

typedef struct heap_stack {
    uintptr_t lowest;
    uintptr_t highest;
    uintptr_t scan_from;                   /* 0 if it holds nothing. */
    uintptr_t registers[HEAP_SAVED_WORDS]; /* As heap_park_here found them. */
    struct heap_stack *next;
    struct heap_stack **link; /* What points to this one. */
} heap_stack;

/* Makes the calling thread known, on its own stack, whose bounds are filled in. It starts parked.
 * False means that there is no memory. */
bool heap_attach(heap_mutator *mutator, heap_stack *stack);
void heap_detach(heap_mutator *mutator);

/* For a stack that is no thread's own. Any thread may call these, attached or not. */
void heap_add_stack(heap_stack *stack);
void heap_remove_stack(heap_stack *stack);

/* Says which stack a parked thread is on now. */
void heap_switch_stack(heap_mutator *mutator, heap_stack *stack);

/* Says whether the thread is running, and on the stack that it is declared to be on. */
static inline bool heap_is_running(const heap_mutator *mutator)
{
    return (uintptr_t)__builtin_frame_address(0) - mutator->stack_lowest < mutator->running_size;
}

/* Calls action with the thread parked. What the callers refer to stays alive. */
void heap_call_parked(heap_mutator *mutator, void (*action)(void *context), void *context);

/* Parks the thread. top is where the frame of the calling function ends, and that frame must be
 * small. What the frames above it refer to stays alive, and so does what their registers refer to,
 * until heap_forget_registers. */
void heap_park_here(heap_mutator *mutator, uintptr_t top);
void heap_forget_registers(heap_mutator *mutator);

/* The first makes any attached thread a running one. The second puts it back as it was. */
typedef struct {
    bool was_parked;
    uintptr_t scan_from;
} heap_parking;

heap_parking heap_unpark(heap_mutator *mutator);
void heap_repark(heap_mutator *mutator, heap_parking parking);

/* Hold the heap's lock across a fork, after which the child has only the calling thread. */
void heap_before_fork(void);
void heap_after_fork(bool is_child);

/* Owners */

typedef struct object_node {
    void *object;
    struct object_node *next;
} object_node;

typedef struct {
    object_node *first;
    object_node *last;
} object_queue;

/* A group of layouts that end together, as a domain's do. It starts zeroed, but for wake. */
typedef struct heap_owner {
    /* Is told that there are finalisers to run. The heap's lock is held, so it may use no function
     * here. */
    void (*wake)(struct heap_owner *owner);

    heap_layout raw_layouts[2]; /* By whether the memory holds references. */

    /* The rest is the collector's. */
    object_queue ready;
    object_queue staged[2][2]; /* By generation, and then by whether they are critical. */
    uint64_t staged_count[2];
    object_node *unmarked; /* The first of ready that this cycle has not seen. */
    uint64_t ready_count;  /* Of all that have ever been put there. */
    struct heap_owner *next;
} heap_owner;

/* Any thread may call these three. Removal makes each of the owner's objects an empty one, so that
 * its layouts can be freed. The last returns the size of its objects, dead or alive. */
void heap_add_owner(heap_owner *owner);
void heap_remove_owner(heap_owner *owner);
size_t heap_measure_owner(const heap_owner *owner);

/* Allocating */

/* Returns zeroed memory that starts with layout, or NULL. It may run the collector. */
void *heap_allocate(heap_mutator *mutator, size_t size, const heap_layout *layout);

/* The same for memory that is no object. owner may be NULL. Stores into it need the barrier too. */
void *heap_allocate_raw(heap_mutator *mutator, const heap_owner *owner, size_t size,
                        bool has_references);

/* Says whether the thread has a cell at hand for such memory. */
bool heap_has_raw_cell(const heap_mutator *mutator, size_t size);

/* Zeroed memory that lasts until it is freed. Every step reads all of it, so it needs no barrier,
 * and there should be little of it. Any thread may call these. */
void *heap_allocate_roots(size_t size);
void heap_free_roots(void *roots);

/* Storing */

void heap_flush_log(heap_mutator *mutator);

/* Comes before any write of object to slot, which may be anywhere. */
static inline void heap_barrier(heap_mutator *mutator, void *slot, const void *object)
{
    if (mutator->log_next == mutator->log_end) {
        heap_flush_log(mutator);
    }
    heap_log_slot(mutator, slot, object);
}

/* The IR's STORE_REF, COPY_REFS and CLEAR_REFS. */
static inline void heap_store_reference(heap_mutator *mutator, void *slot, const void *object)
{
    heap_barrier(mutator, slot, object);
    heap_publish(slot, object);
}

void heap_copy_references(heap_mutator *mutator, void *target, const void *source, size_t size);
void heap_clear_references(heap_mutator *mutator, void *target, size_t size);

/* Lets code that has no barrier store into the object around address, for as long as that lives.
 * Every step then reads the whole object. The address may be anywhere, and any thread may ask. */
void heap_expose(const void *address);

/* Fills in a cell that has just been allocated. Only one that tracks resurrection has a value. */
void heap_weak_set(weak_cell *cell, void *key, void *value, bool tracks_resurrection);

/* Returns a cell's key, or NULL if that has died, and gives its value if that is wanted. */
void *heap_weak_get(const weak_cell *cell, void **value);

/* Finalisers */

/* Says whether the object is to go to its owner's queue when it dies. False means no memory. */
bool heap_set_finalizer(void *object, bool is_wanted);

/* Takes the next object from the owner's queue, and says whether there was one. The object is NULL
 * if its finaliser has been suppressed since. count goes up with the queue's lock held, so that it
 * is right after a fork. The second returns how many have ever joined the queue. */
bool heap_take_finalizable(heap_owner *owner, void **object, uint64_t *count);
uint64_t heap_finalizable_count(const heap_owner *owner);

/* Collecting */

/* The first finds all that is dead, in one pause. The second looks only at young objects. */
void heap_collect(heap_mutator *mutator);
void heap_collect_young(heap_mutator *mutator);

/* Does now, for about that long, work that would otherwise fall on later allocations. Says whether
 * a cycle is still under way. */
bool heap_collect_for(heap_mutator *mutator, int64_t nanoseconds);

/* Counts memory outside the heap towards the start of the next cycle. */
void heap_add_pressure(heap_mutator *mutator, size_t size);
void heap_remove_pressure(size_t size);

/* Clears the stack below the caller, where stale references would keep objects alive. */
void heap_scrub_stack(void);

/* As System.Runtime.GCLatencyMode. */
typedef enum {
    LATENCY_BATCH, /* Each cycle runs in one pause. */
    LATENCY_INTERACTIVE,
    LATENCY_LOW, /* This and the next put cycles off for longer. */
    LATENCY_SUSTAINED_LOW,
    LATENCY_NO_COLLECTION,
} heap_latency;

heap_latency heap_get_latency(void);
void heap_set_latency(heap_latency latency);

typedef enum {
    REGION_NONE,
    REGION_OPEN,
    REGION_OUTGROWN,
    REGION_COLLECTED,
} region_state;

/* Bracket a stretch in which that many bytes can be allocated with no step. The first fails if they
 * would not fit, and the second says how the region stood. */
bool heap_begin_region(heap_mutator *mutator, size_t size, bool may_collect);
region_state heap_end_region(void);

typedef struct {
    uint64_t used_size;      /* Of objects that are not yet known to be dead. */
    uint64_t live_size;      /* When the latest cycle ended. */
    uint64_t resident_size;  /* What the heap has taken from the system and not given back. */
    uint64_t allocated_size; /* Since the process began. */
    uint64_t survived_size;  /* Of all that has ever become old, or still may. */
    uint64_t step_count;
    uint64_t cycle_count;
    int64_t total_pause; /* This and the next are in nanoseconds. */
    int64_t longest_pause;
    uint64_t most_work; /* Of any step that allocation caused; see heap/state.h. */
} heap_statistics;

/* mutator is the calling thread's, or NULL. Up to 4 KiB for each size of object that another thread
 * is allocating count as used before they are. */
heap_statistics heap_get_statistics(const heap_mutator *mutator);

uint64_t heap_allocated_by(const heap_mutator *mutator);
bool heap_is_young(const void *object);

#endif
