/* What the collector's files share. One lock guards all of it, unless a comment says otherwise.
 *
 * The heap is one range of addresses, cut into blocks. A block holds cells of one size, or part of
 * one large object. A table beside it has a mark byte for each object.
 *
 * A new object is young, and has no colour. A step stops the running threads, and gives the current
 * colour, black, to each young object that it can reach; that makes it old. A cycle exchanges the
 * two colours, so that all old objects are white, and then each step blackens a bounded number
 * more.
 *
 * After the first half of every step:
 * - no young object is reachable, and the logs are empty;
 * - each white object that a root or a black object refers to is waiting to be scanned.
 * So marking is complete as soon as a step finds nothing waiting. Between steps, the barrier logs
 * each store that could break either rule. */
#ifndef HEAP_STATE_H
#define HEAP_STATE_H

#include <stdatomic.h>

#include "heap/heap.h"

enum {
    BLOCK_SHIFT = 14,
    BLOCK_SIZE = 1 << BLOCK_SHIFT,
    MARKS_PER_BLOCK = BLOCK_SIZE >> HEAP_MARK_SHIFT,
    SMALLEST_CELL = 1 << HEAP_MARK_SHIFT,
    LARGEST_CELL = BLOCK_SIZE / 2,

    /* The small classes, and then one for each number of larger cells that a block can hold. */
    CLASS_COUNT = HEAP_LIST_COUNT + BLOCK_SIZE / HEAP_SMALL_LIMIT,
    LOG_SIZE = 512,
    GRAY_STACK_SIZE = 8192,
};

/* The bits of a mark byte, after the two of HEAP_COLOURS. A cell with no object has none. */
enum {
    MARK_OVERFLOWED = 1 << 2, /* Shifted by a generation: it did not fit on that gray stack. */
    MARK_REGISTERED = 1 << 4, /* It is on a list of objects to finalise. */
    MARK_WANTS_FINALIZER = 1 << 5,
    MARK_EXPOSED = 1 << 6,
};

typedef enum {
    GENERATION_YOUNG,
    GENERATION_OLD,
    GENERATION_COUNT,
} generation;

typedef enum {
    BLOCK_FREE,
    BLOCK_CELLS,
    BLOCK_LARGE,
    BLOCK_LARGE_REST,
} block_kind;

typedef struct block {
    uint8_t kind;
    uint8_t size_class;
    bool is_dirty;   /* Its memory may be resident, and may not be zero. */
    bool is_current; /* A thread is filling it. */
    bool has_overflow[GENERATION_COUNT];
    uint16_t cell_size;

    /* A cell with no colour can hold an object only from young_from up to young_to. Elsewhere it
     * may hold what is left of a dead one. Its thread's free list starts at batch_from. */
    uint16_t young_from;
    uint16_t young_to;
    uint16_t batch_from;

    uint32_t reciprocal; /* 2^32 / cell_size, rounded up. */
    uint32_t span;       /* BLOCK_LARGE: its number of blocks. The rest: the distance back to it. */
    uint32_t swept_in;   /* The number of a cycle. */
    size_t old_size;     /* What it adds to heap.old_size. */
    size_t large_size;
    struct block *next;
    struct block *next_overflow[GENERATION_COUNT];
} block;

typedef enum {
    THREAD_RUNNING,
    THREAD_ASKED, /* To stop. */
    THREAD_STOPPED,
    THREAD_PARKED,
    THREAD_HELD, /* It is parked, and must stay so until the step is over. */
} thread_state;

typedef struct heap_thread {
    _Atomic thread_state state;
    _Atomic bool is_busy; /* It is in a short stretch in which it cannot stop. */
    bool has_run;         /* Since the latest step. */
    platform_thread id;
    platform_semaphore resumed;
    heap_stack *stack;
    heap_stack *own_stack;
    uint64_t handed_size; /* All that has been put on its free lists, and its large objects. */
    size_t listed_size;   /* The cells among that since the latest step. */
    struct heap_thread *next;
    block *blocks[CLASS_COUNT]; /* Those that it is filling. */
    void *larger_lists[CLASS_COUNT - HEAP_LIST_COUNT];
    void *log[LOG_SIZE]; /* An entry that has been dealt with is NULL. */
} heap_thread;

/* What a generation's collection goes through. The young one's all happens within one step. */
typedef enum {
    PHASE_IDLE,
    PHASE_MARK,
    PHASE_CLEAR_SHORT, /* Weak references that do not track resurrection. */
    PHASE_SEPARATE,    /* Dead objects with finalisers from living ones. */
    PHASE_REVIVE,      /* Marks from the former. From the end of this on, white means dead. */
    PHASE_CLEAR_LONG,
    PHASE_SWEEP,
} trace_phase;

typedef struct {
    trace_phase phase;
    uintptr_t *gray; /* Objects that are marked and not yet scanned. */
    uintptr_t *gray_top;
    block *overflowed;
    uint64_t scanned_count;

    /* Every cell that does not track resurrection, reachable or not, since one that only a dead
     * object refers to must be cleared before that object's finaliser reads it. They wait on the
     * second list from then until it is known whether they are dead themselves. */
    weak_cell *short_cells;
    weak_cell *checked_cells;

    /* The other cells that have been met with their keys unmarked. Those that have values go round
     * from waiting to examined until a whole round marks nothing. */
    weak_cell *long_cells;
    weak_cell *waiting;
    weak_cell *examined;
    uint64_t scanned_before_round;

    object_node *finalizable;
    object_node *unseparated;
    object_node *doomed;
} tracer;

/* Work is counted in references that are read, and other things in proportion. */
typedef struct {
    uint64_t done;
    uint64_t limit;
    uint64_t next_look; /* At the clock. */
    int64_t deadline;
} work_budget;

typedef struct {
    platform_mutex lock;

    /* These four never change once a thread has attached. */
    uint8_t *base;
    size_t size;
    uint8_t *marks;
    block *blocks;

    /* This and the old tracer's phase change only in a step, so a busy thread may read them. */
    uint8_t black;
    tracer tracers[GENERATION_COUNT];
    uint32_t cycle; /* Changes as each sweep begins. */

    size_t frontier; /* No block from this index on has been used. */
    size_t used_count;
    size_t dirty_free_count;
    size_t limit;

    block *partial[CLASS_COUNT]; /* Blocks with room, which no thread has. */
    block *filled;               /* Those that threads have finished with since the last step. */
    size_t old_size;
    uint64_t freed_size;         /* Of all the old objects that have been swept. */
    size_t pressure;             /* What else counts towards the next cycle. */
    _Atomic size_t young_size;   /* Needs no lock, nor does the next. */
    _Atomic size_t nursery_size; /* The young_size at which a step is due. */

    heap_thread *threads;
    heap_owner *owners;
    object_node *spare_nodes; /* To be freed once the threads run again. */
    bool must_wake_owners;
    size_t stress_interval;
} heap_state;

extern __attribute__((visibility("hidden"))) heap_state heap;

static inline bool is_in_heap(uintptr_t address)
{
    return address - (uintptr_t)heap.base < heap.size;
}

static inline uint8_t *mark_of(const void *object)
{
    return heap.marks + ((size_t)((const uint8_t *)object - heap.base) >> HEAP_MARK_SHIFT);
}

/* For code that does not hold the lock. */
static inline uint8_t read_mark(const void *object)
{
    return __atomic_load_n(mark_of(object), __ATOMIC_RELAXED);
}

/* For code that runs while such readers do. */
static inline void write_mark(const void *object, uint32_t bits)
{
    __atomic_store_n(mark_of(object), (uint8_t)bits, __ATOMIC_RELAXED);
}

static inline block *block_of(const void *address)
{
    return heap.blocks + ((size_t)((const uint8_t *)address - heap.base) >> BLOCK_SHIFT);
}

static inline uint8_t *block_memory(const block *owner)
{
    return heap.base + ((size_t)(owner - heap.blocks) << BLOCK_SHIFT);
}

static inline const heap_layout *layout_of(const void *object)
{
    return *(const heap_layout *const *)object;
}

/* A free cell starts with NULL or with the address of another, and a layout is never in the heap.
 */
static inline bool has_layout(const void *cell)
{
    return layout_of(cell) != NULL && !is_in_heap((uintptr_t)layout_of(cell));
}

/* Says whether the collection of that generation has yet to reach an object. */
static inline bool is_unreached(generation age, const void *object)
{
    return is_in_heap((uintptr_t)object) &&
           (*mark_of(object) & (age == GENERATION_YOUNG ? HEAP_COLOURS : heap.black)) == 0;
}

/* space.c: blocks, and the memory behind them. */
bool space_start(void);

/* Returns the first of that many free blocks in a row, or NULL. The caller sets their kinds. */
block *space_take(size_t count);
void space_give_back(block *first, size_t count);

/* Returns free memory to the system until kept_size is left, but no more than most_size of it. */
void space_trim(size_t kept_size, size_t most_size);

/* Returns the start of the cell or large object around an address, whatever it holds, or NULL. */
uint8_t *find_cell(uintptr_t address);

/* The same, but only if it holds an object whose references can be followed. */
uint8_t *find_object(uintptr_t address);

/* Visits each such object of a block, with the size that it takes. The threads must be stopped. */
typedef void (*object_visitor)(uint8_t *object, size_t size, void *context);
void block_visit(const block *holder, object_visitor visit, void *context);

/* allocate.c. Returns the size of the cells that are still on the thread's lists. */
size_t unused_size(const heap_mutator *mutator);

/* threads.c. The first takes the lock, and parks the calling thread if it has to wait. */
void heap_lock(void);
void heap_unlock(void);

/* Runs action while every other thread is stopped or parked. Needs the lock. action must not use
 * malloc or any other lock, since a stopped thread may hold it. */
void with_threads_stopped(void (*action)(void *context), void *context);

/* Bracket a stretch, with no lock in it, that no step can interrupt. */
void begin_busy(heap_thread *thread);
void end_busy(heap_thread *thread);

/* Offers each word of every stack and root to mark_words. */
void roots_mark(work_budget *work);

/* barrier.c. The first moves a log's entries to where the next step finds them. */
void log_keep(heap_thread *thread);
void logs_mark(work_budget *work);
void exposed_mark(work_budget *work);
void exposed_drop_dead(generation age);

/* mark.c */
void marking_start(void);

/* Marks an object, or NULL, if it is not black. It goes on the gray stack of its generation. */
void mark_object(const void *object);

/* Marks the object that each word points into, if any, and all that is young beyond them. */
void mark_words(const uintptr_t *words, size_t count, work_budget *work);

/* Visits each reference in an object. Those of LAYOUT_WORDS are first put through find_object. */
size_t object_visit_references(const uint8_t *object, void (*visit)(const void *target));

/* Scans gray objects, and says whether none is left. */
bool mark_drain(generation age, work_budget *work);

/* Counts some work, and says whether the budget allows more. */
bool work_continues(work_budget *work, uint64_t amount);

/* trace.c. Takes a generation from PHASE_MARK as far towards PHASE_SWEEP as the budget allows. */
void trace_advance(generation age, work_budget *work);
void trace_meet_weak_cell(generation age, weak_cell *cell);

/* owners.c: the finalisers' part in those phases. The first says whether it is done. */
bool finalizers_separate(generation age, work_budget *work);
bool finalizers_mark_next(generation age);
void finalizers_publish(generation age);
void finalizers_begin_cycle(void);
void owners_wake(void);

/* sweep.c. The first frees the young objects that the step did not reach. */
void sweep_young(work_budget *work);
void sweep_begin(void);
bool sweep_old(work_budget *work);
void block_release(block *finished);

/* collect.c. These need the lock. The first runs the steps that an allocation of size has earned.
 */
void collect_as_due(size_t size);
void collect_one_step(void);
void collect_everything(void);
bool collection_is_put_off(void);

/* check.c. Says whether every old object refers only to old ones, or every black to black. */
bool heap_is_closed(uint8_t colours);

#endif
