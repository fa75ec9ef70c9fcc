/* Objects are of two kinds of our own. libgc's usual kinds add a byte to each object and do not
 * scan its last word, and its pointer-free kind is not cleared. */
#include "heap/heap.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>

#include "base/platform/platform.h"

enum {
    /* Collecting more often than this costs more than the cache that it would save. */
    SMALLEST_COLLECTION_INTERVAL = 4 << 20,
    SCRUBBED_STACK_SIZE = 16 << 10,
};

static struct {
    int kinds[2]; /* By whether objects hold references. */
    GC_push_other_roots_proc push_other_roots;
    size_t stress_interval;
    heap_mutator *mutators; /* Changes only while no collection can run. */
} collector;

static void mark_free_cells(const heap_mutator *mutator)
{
    for (size_t i = 0; i < HEAP_LIST_COUNT; i++) {
        for (void **cell = mutator->free_lists[false][i]; cell != NULL; cell = *cell) {
            GC_set_mark_bit(cell);
        }
    }
}

/* The collector does not follow the links of a pointer-free list, and would hand it out again. */
static void push_roots(void)
{
    for (const heap_mutator *mutator = collector.mutators; mutator != NULL;
         mutator = mutator->next) {
        mark_free_cells(mutator);
    }
    if (collector.push_other_roots != NULL) {
        collector.push_other_roots();
    }
}

static void start_collector(void)
{
    if (!GC_is_init_called()) {
        GC_set_all_interior_pointers(1);
        GC_set_no_dls(1);
        GC_set_handle_fork(1);
        GC_set_dont_precollect(1);
        GC_set_markers_count(1);
        GC_set_warn_proc(GC_ignore_warn_proc);
        GC_set_min_bytes_allocd(SMALLEST_COLLECTION_INTERVAL);
        GC_set_free_space_divisor(1);
        GC_init();
    }
    GC_set_java_finalization(1);
    GC_set_finalize_on_demand(1);
    GC_allow_register_threads();
    collector.kinds[false] = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 0, 1);
    collector.kinds[true] = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
    collector.push_other_roots = GC_get_push_other_roots();
    GC_set_push_other_roots(push_roots);
}

void heap_start(void)
{
    static platform_mutex lock = PLATFORM_MUTEX_INIT;
    static bool has_started;

    platform_mutex_lock(&lock);
    if (!has_started) {
        start_collector();
        has_started = true;
    }
    platform_mutex_unlock(&lock);
}

void heap_set_limit(size_t size)
{
    GC_set_max_heap_size(size);
    GC_set_max_retries(1);
}

void heap_set_stress(size_t interval)
{
    collector.stress_interval = interval;
}

bool heap_register_thread(void)
{
    struct GC_stack_base base;

    return !GC_thread_is_registered() && GC_get_stack_base(&base) == GC_SUCCESS &&
           GC_register_my_thread(&base) == GC_SUCCESS;
}

void heap_unregister_thread(void)
{
    GC_unregister_my_thread();
}

void *heap_allocate(size_t size, bool has_references)
{
    return GC_generic_malloc(size, collector.kinds[has_references]);
}

static void *link_mutator(void *subject)
{
    ((heap_mutator *)subject)->next = collector.mutators;
    collector.mutators = subject;
    return NULL;
}

static void *unlink_mutator(void *subject)
{
    heap_mutator **link = &collector.mutators;

    while (*link != subject) {
        link = &(*link)->next;
    }
    *link = (*link)->next;
    return NULL;
}

void heap_add_mutator(heap_mutator *mutator)
{
    GC_call_with_alloc_lock(link_mutator, mutator);
}

void heap_remove_mutator(heap_mutator *mutator)
{
    GC_call_with_alloc_lock(unlink_mutator, mutator);
}

void *heap_refill_and_take(heap_mutator *mutator, size_t size, bool has_references)
{
    const size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;

    if (collector.stress_interval != 0 && GC_get_bytes_since_gc() >= collector.stress_interval) {
        GC_gcollect();
    }
    if (size == 0 || size > HEAP_SMALL_LIMIT) {
        return heap_allocate(size, has_references);
    }
    GC_generic_malloc_many(granules * HEAP_GRANULE, collector.kinds[has_references],
                           &mutator->free_lists[has_references][granules]);
    return heap_take_cell(mutator, size, has_references);
}

/* The C library moves aligned words whole. */
void heap_copy_references(void *target, const void *source, size_t size)
{
    __atomic_thread_fence(__ATOMIC_RELEASE);
    if (size != 0) {
        memmove(target, source, size);
    }
}

void heap_clear_references(void *target, size_t size)
{
    if (size != 0) {
        memset(target, 0, size);
    }
}

void *heap_allocate_roots(size_t size)
{
    return GC_malloc_uncollectable(size);
}

void heap_free_roots(void *roots)
{
    GC_free(roots);
}

/* The collector's own frames would otherwise be full of what earlier calls left there. */
__attribute__((noinline)) void heap_scrub_stack(void)
{
    uint8_t below[SCRUBBED_STACK_SIZE];

    explicit_bzero(below, sizeof below);
}

void heap_collect(void)
{
    heap_scrub_stack();
    GC_gcollect();
}

typedef struct {
    heap_visitor visit;
    void *context;
} visit_request;

static void *visit_marked(void *subject)
{
    const visit_request *request = subject;

    GC_enumerate_reachable_objects_inner(request->visit, request->context);
    return NULL;
}

void heap_visit_live(heap_visitor visit, void *context)
{
    GC_call_with_alloc_lock(visit_marked, &(visit_request){visit, context});
}

uint64_t heap_collection_count(void)
{
    return GC_get_gc_no();
}

size_t heap_size_in_use(void)
{
    return GC_get_memory_use();
}

uint64_t heap_total_allocated(void)
{
    return GC_get_total_bytes();
}

/* Literals and System.Type objects lie in their domain's memory, and are never collected. */
static bool is_collected(void *object)
{
    return object != NULL && GC_base(object) == object;
}

void heap_set_finalizer(void *object, void (*finalize)(void *object, void *context), void *context)
{
    if (is_collected(object)) {
        GC_register_finalizer_no_order(object, finalize, context, NULL, NULL);
    }
}

void heap_run_finalizers(void)
{
    GC_invoke_finalizers();
    heap_scrub_stack();
}

void heap_on_finalizers_ready(void (*notify)(void))
{
    GC_set_finalizer_notifier(notify);
}

bool heap_weak_set(void **cell, void *object, bool tracks_resurrection)
{
    if (tracks_resurrection) {
        GC_unregister_long_link(cell);
    } else {
        GC_unregister_disappearing_link(cell);
    }
    *cell = object;
    return !is_collected(object) ||
           (tracks_resurrection
                ? GC_register_long_link(cell, object)
                : GC_general_register_disappearing_link(cell, object)) != GC_NO_MEMORY;
}

static void *read_cell(void *cell)
{
    return *(void **)cell;
}

void *heap_weak_get(void *const *cell)
{
    return GC_call_with_alloc_lock(read_cell, (void *)cell);
}
