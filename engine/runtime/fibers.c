#include "runtime/fibers.h"

#include <stdlib.h>

#include "runtime/domain_scopes.h"

enum {
    SMALLEST_FIBER = 128 * 1024, /* Half of it is kept for the compiler and the collector. */
};

struct clr_fiber {
    clr_thread *thread; /* The collector scans it. */
    heap_stack stack;
};

/* Sorted by address. The count can be read without the lock. */
static struct {
    platform_mutex lock;
    clr_fiber **items;
    _Atomic size_t count;
    size_t capacity;
} fibers = {.lock = PLATFORM_MUTEX_INIT};

/* Returns the index of the first stack that ends above an address. */
static size_t place_of(uintptr_t address)
{
    size_t low = 0;
    size_t high = fibers.count;

    while (low < high) {
        const size_t middle = low + (high - low) / 2;

        if (fibers.items[middle]->stack.highest > address) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

clr_thread *fiber_at(uintptr_t address)
{
    if (fibers.count == 0) {
        return NULL;
    }
    platform_mutex_lock(&fibers.lock);

    const size_t place = place_of(address);
    clr_thread *thread = place < fibers.count && fibers.items[place]->stack.lowest <= address
                             ? fibers.items[place]->thread
                             : NULL;
    platform_mutex_unlock(&fibers.lock);
    return thread;
}

static clr_status insert(clr_fiber *fiber, clr_error *error)
{
    const size_t place = place_of(fiber->stack.lowest);

    if (place < fibers.count && fibers.items[place]->stack.lowest < fiber->stack.highest) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "the stack overlaps one that is already declared");
    }
    if (fibers.count == fibers.capacity) {
        const size_t capacity = fibers.capacity * 2 + 1;
        clr_fiber **items = realloc(fibers.items, capacity * sizeof(clr_fiber *));

        TRY(allocated(items != NULL, error));
        fibers.items = items;
        fibers.capacity = capacity;
    }
    memmove(fibers.items + place + 1, fibers.items + place,
            (fibers.count - place) * sizeof(clr_fiber *));
    fibers.items[place] = fiber;
    fibers.count++;
    return CLR_OK;
}

static void release(clr_fiber *fiber)
{
    heap_remove_stack(&fiber->stack);
    if (fiber->thread != NULL) {
        heap_free_roots(fiber->thread);
    }
    free(fiber);
}

clr_status fiber_create(void *memory, size_t size, clr_fiber **out, clr_error *error)
{
    *out = NULL;
    if (memory == NULL || size < SMALLEST_FIBER || size > UINTPTR_MAX - (uintptr_t)memory) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "a fiber needs a stack of at least %d bytes",
                        SMALLEST_FIBER);
    }

    clr_fiber *fiber = calloc(1, sizeof *fiber);
    TRY(allocated(fiber != NULL, error));
    fiber->stack.lowest = (uintptr_t)memory;
    fiber->stack.highest = ((uintptr_t)memory + size) / sizeof(void *) * sizeof(void *);
    heap_add_stack(&fiber->stack);
    fiber->thread = heap_allocate_roots(sizeof *fiber->thread);

    clr_status status = allocated(fiber->thread != NULL, error);
    if (status == CLR_OK) {
        thread_set_stack(fiber->thread, &fiber->stack);
        platform_mutex_lock(&fibers.lock);
        status = insert(fiber, error);
        platform_mutex_unlock(&fibers.lock);
    }
    if (status != CLR_OK) {
        release(fiber);
        return status;
    }
    *out = fiber;
    return CLR_OK;
}

clr_status fiber_destroy(clr_fiber *fiber, clr_error *error)
{
    if (fiber->thread->scope != NULL) {
        return clr_fail(
            error, CLR_BAD_ARGUMENT,
            "the fiber is still in a domain\n  fix: resume it until it calls clr_leave");
    }
    platform_mutex_lock(&fibers.lock);

    const size_t place = place_of(fiber->stack.lowest);
    assert(fibers.items[place] == fiber);
    fibers.count--;
    memmove(fibers.items + place, fibers.items + place + 1,
            (fibers.count - place) * sizeof(clr_fiber *));
    platform_mutex_unlock(&fibers.lock);
    release(fiber);
    return CLR_OK;
}

void fiber_borrow(clr_thread *fiber, system_thread *carrier)
{
    assert(carrier->running == carrier->own && fiber->carrier == NULL);
    fiber->mutator = carrier->own->mutator;
    fiber->carrier = carrier;
    carrier->running = fiber;
    heap_switch_stack(&fiber->mutator, fiber->stack);
}

void fiber_give_back(clr_thread *fiber)
{
    system_thread *carrier = fiber->carrier;

    heap_switch_stack(&fiber->mutator, carrier->own->stack);
    carrier->own->mutator = fiber->mutator;
    carrier->running = carrier->own;
    fiber->carrier = NULL;
    fiber->statics = NULL;
}

typedef struct {
    clr_thread *thread;
    void (*suspend)(void *context);
    void *context;
} suspension;

static void suspend_parked(void *subject)
{
    const suspension *request = subject;
    clr_thread *thread = request->thread;
    const bool is_fiber = thread != thread->carrier->own;

    if (is_fiber) {
        fiber_give_back(thread);
    }
    request->suspend(request->context);
    if (is_fiber) {
        /* The job is half done and cannot fail here, so a new thread waits for memory. */
        while (thread_attach_carrier() == NULL) {
            platform_thread_yield();
        }
        fiber_borrow(thread, thread_attach_carrier());
    }
}

void fiber_switch(void (*suspend)(void *context), void *context)
{
    clr_thread *thread = thread_current();

    if (thread == NULL || thread->scope == NULL || thread != thread_attach()) {
        suspend(context);
        return;
    }

    /* A fiber may have given this system thread its first thread statics in the meantime. */
    const thread_parking parking = thread_unpark(thread);
    heap_call_parked(&thread->mutator, suspend_parked, &(suspension){thread, suspend, context});
    scope_find_statics(thread);
    thread_repark(thread, parking);
}

void fibers_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&fibers.lock);
    } else {
        platform_mutex_unlock(&fibers.lock);
    }
}
