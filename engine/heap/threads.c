/* Stops threads for a step, and finds the roots.
 *
 * A thread and the collector agree by changing the thread's state with a compare-and-swap. So a
 * thread that is asked to stop has done so before it can park, and no signal ever reaches a parked
 * one, where it would break off a system call. */
#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>

#include "heap/state.h"

enum {
    SCRUBBED_STACK_SIZE = 16 << 10,
};

typedef struct root_range {
    struct root_range *next;
    struct root_range **link;
    size_t word_count;
    alignas(16) uintptr_t words[];
} root_range;

static struct {
    platform_semaphore stopped;
    heap_stack *stacks;
    root_range *roots;
    bool has_started;
} world;

static _Thread_local heap_thread *own_thread;

/* The caller has saved its registers in its frame, which lies above this one's. */
static __attribute__((noinline)) void note_stack_pointer(heap_stack *stack)
{
    stack->scan_from = (uintptr_t)__builtin_frame_address(0);
}

static bool change_state(heap_thread *thread, thread_state from, thread_state to)
{
    return atomic_compare_exchange_strong(&thread->state, &from, to);
}

/* It may run in a signal handler, whose frame lies below the interrupted code's registers. */
static __attribute__((noinline)) void stop_if_asked(heap_thread *thread)
{
    __builtin_unwind_init();
    if (change_state(thread, THREAD_ASKED, THREAD_STOPPED)) {
        const int outer_error = errno;

        note_stack_pointer(thread->stack);
        platform_semaphore_post(&world.stopped);
        platform_semaphore_wait(&thread->resumed);
        errno = outer_error;
    }
}

/* Says whether the signal was ours. */
static bool on_interruption(void)
{
    heap_thread *thread = own_thread;

    if (thread == NULL || thread->state != THREAD_ASKED) {
        return false;
    }
    if (!atomic_load_explicit(&thread->is_busy, memory_order_relaxed)) {
        stop_if_asked(thread);
    }
    return true;
}

void begin_busy(heap_thread *thread)
{
    atomic_store_explicit(&thread->is_busy, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

void end_busy(heap_thread *thread)
{
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store_explicit(&thread->is_busy, false, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    if (atomic_load_explicit(&thread->state, memory_order_relaxed) == THREAD_ASKED) {
        stop_if_asked(thread);
    }
}

/* The thread is busy, so that a signal cannot move scan_from between the two stores. */
static void park(heap_thread *thread, uintptr_t scan_from)
{
    for (bool is_parked = false; !is_parked;) {
        begin_busy(thread);
        thread->stack->scan_from = scan_from;
        is_parked = change_state(thread, THREAD_RUNNING, THREAD_PARKED);
        end_busy(thread);
    }
}

/* The caller has saved its registers in its frame. */
static __attribute__((noinline)) void park_below_caller(heap_thread *thread)
{
    park(thread, (uintptr_t)__builtin_frame_address(0));
    __asm__ volatile(""); /* No tail call, since this frame's address is in use. */
}

/* No step is under way while the lock is held, so the thread is not held. */
static void unpark_with_lock(heap_thread *thread)
{
    thread->state = THREAD_RUNNING;
    thread->has_run = true;
}

static __attribute__((noinline)) void wait_for_lock(heap_thread *thread)
{
    __builtin_unwind_init();
    park_below_caller(thread);
    platform_mutex_lock(&heap.lock);
    unpark_with_lock(thread);
}

void heap_lock(void)
{
    if (platform_mutex_try_lock(&heap.lock)) {
        return;
    }

    heap_thread *thread = own_thread;
    if (thread != NULL && thread->state != THREAD_PARKED && thread->state != THREAD_HELD) {
        wait_for_lock(thread);
    } else {
        platform_mutex_lock(&heap.lock);
    }
}

void heap_unlock(void)
{
    platform_mutex_unlock(&heap.lock);
}

heap_parking heap_unpark(heap_mutator *mutator)
{
    heap_thread *thread = mutator->owner;
    const heap_parking parking = {mutator->running_size == 0, thread->stack->scan_from};

    if (!parking.was_parked) {
        return parking;
    }
    begin_busy(thread);
    if (change_state(thread, THREAD_PARKED, THREAD_RUNNING)) {
        thread->has_run = true;
    } else {
        platform_mutex_lock(&heap.lock);
        unpark_with_lock(thread);
        platform_mutex_unlock(&heap.lock);
    }
    end_busy(thread);
    mutator->running_size = thread->stack->highest - thread->stack->lowest;
    return parking;
}

void heap_repark(heap_mutator *mutator, heap_parking parking)
{
    if (parking.was_parked && mutator->running_size != 0) {
        mutator->running_size = 0;
        park(mutator->owner, parking.scan_from);
    }
}

__attribute__((noinline)) void heap_call_parked(heap_mutator *mutator,
                                                void (*action)(void *context), void *context)
{
    const bool was_running = mutator->running_size != 0;

    __builtin_unwind_init();
    if (was_running) {
        mutator->running_size = 0;
        park_below_caller(mutator->owner);
    }
    action(context);
    if (was_running) {
        heap_unpark(mutator);
    }
    __asm__ volatile("");
}

__attribute__((noinline, no_sanitize("address"))) static void copy_frame(heap_stack *stack,
                                                                         uintptr_t top)
{
    const volatile uintptr_t *words = __builtin_frame_address(0);
    const size_t count = (top - (uintptr_t)words) / sizeof *words;

    assert(count <= HEAP_SAVED_WORDS);
    for (size_t i = 0; i < HEAP_SAVED_WORDS; i++) {
        stack->registers[i] = i < count ? words[i] : 0;
    }
}

__attribute__((noinline)) void heap_park_here(heap_mutator *mutator, uintptr_t top)
{
    __builtin_unwind_init();
    copy_frame(mutator->owner->stack, top);
    mutator->running_size = 0;
    park(mutator->owner, top);
    __asm__ volatile("");
}

void heap_forget_registers(heap_mutator *mutator)
{
    heap_stack *stack = mutator->owner->stack;

    memset(stack->registers, 0, sizeof stack->registers);
}

__attribute__((noinline)) void heap_scrub_stack(void)
{
    uint8_t below[SCRUBBED_STACK_SIZE];

    memset(below, 0, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

static void link_stack(heap_stack *stack)
{
    stack->next = world.stacks;
    stack->link = &world.stacks;
    if (stack->next != NULL) {
        stack->next->link = &stack->next;
    }
    world.stacks = stack;
}

static void unlink_stack(const heap_stack *stack)
{
    *stack->link = stack->next;
    if (stack->next != NULL) {
        stack->next->link = stack->link;
    }
}

void heap_add_stack(heap_stack *stack)
{
    heap_lock();
    link_stack(stack);
    heap_unlock();
}

void heap_remove_stack(heap_stack *stack)
{
    heap_lock();
    unlink_stack(stack);
    heap_unlock();
}

void heap_switch_stack(heap_mutator *mutator, heap_stack *stack)
{
    assert(mutator->running_size == 0);
    mutator->owner->stack = stack;
    mutator->stack_lowest = stack->lowest;
}

static bool start(void)
{
    if (!world.has_started && space_start() && platform_on_interruption(on_interruption)) {
        platform_semaphore_init(&world.stopped);
        marking_start();
        world.has_started = true;
    }
    return world.has_started;
}

bool heap_attach(heap_mutator *mutator, heap_stack *stack)
{
    heap_thread *thread = calloc(1, sizeof *thread);

    heap_lock();

    const bool is_attached = thread != NULL && start();
    if (is_attached) {
        thread->state = THREAD_PARKED;
        thread->id = platform_thread_self();
        thread->stack = thread->own_stack = stack;
        thread->next = heap.threads;
        platform_semaphore_init(&thread->resumed);
        heap.threads = own_thread = thread;
        link_stack(stack);
        *mutator = (heap_mutator){.log_next = thread->log,
                                  .log_end = thread->log + LOG_SIZE,
                                  .mark_bias = (uintptr_t)heap.marks -
                                               ((uintptr_t)heap.base >> HEAP_MARK_SHIFT),
                                  .stack_lowest = stack->lowest,
                                  .owner = thread};
    } else {
        free(thread);
    }
    heap_unlock();
    return is_attached;
}

static void forget_thread(heap_thread **link)
{
    heap_thread *thread = *link;

    log_keep(thread);
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        if (thread->blocks[i] != NULL) {
            block_release(thread->blocks[i]);
        }
    }
    unlink_stack(thread->own_stack);
    *link = thread->next;
    free(thread);
}

void heap_detach(heap_mutator *mutator)
{
    heap_thread **link = &heap.threads;

    heap_lock();
    while (*link != mutator->owner) {
        link = &(*link)->next;
    }
    own_thread = NULL;
    forget_thread(link);
    heap_unlock();
}

void heap_before_fork(void)
{
    heap_lock();
}

void heap_after_fork(bool is_child)
{
    for (heap_thread **link = &heap.threads; is_child && *link != NULL;) {
        if (*link == own_thread) {
            link = &own_thread->next;
        } else {
            forget_thread(link);
        }
    }
    heap_unlock();
}

static void stop_others(const heap_thread *own)
{
    size_t asked_count = 0;

    for (heap_thread *thread = heap.threads; thread != NULL; thread = thread->next) {
        while (thread != own && !change_state(thread, THREAD_PARKED, THREAD_HELD)) {
            if (change_state(thread, THREAD_RUNNING, THREAD_ASKED)) {
                platform_interrupt(thread->id);
                asked_count++;
                break;
            }
        }
    }
    for (; asked_count != 0; asked_count--) {
        platform_semaphore_wait(&world.stopped);
    }
}

static void resume_others(void)
{
    for (heap_thread *thread = heap.threads; thread != NULL; thread = thread->next) {
        if (change_state(thread, THREAD_STOPPED, THREAD_RUNNING)) {
            platform_semaphore_post(&thread->resumed);
        } else {
            change_state(thread, THREAD_HELD, THREAD_PARKED);
        }
    }
}

__attribute__((noinline)) void with_threads_stopped(void (*action)(void *context), void *context)
{
    heap_thread *own =
        own_thread != NULL && own_thread->state == THREAD_RUNNING ? own_thread : NULL;

    __builtin_unwind_init();
    if (own != NULL) {
        note_stack_pointer(own->stack);
    }
    stop_others(own);
    action(context);
    resume_others();
    __asm__ volatile("");
}

void *heap_allocate_roots(size_t size)
{
    const size_t word_count = (size + sizeof(uintptr_t) - 1) / sizeof(uintptr_t);
    root_range *range = calloc(1, sizeof *range + word_count * sizeof(uintptr_t));

    if (range == NULL) {
        return NULL;
    }
    range->word_count = word_count;
    heap_lock();
    range->next = world.roots;
    range->link = &world.roots;
    if (range->next != NULL) {
        range->next->link = &range->next;
    }
    world.roots = range;
    heap_unlock();
    return range->words;
}

void heap_free_roots(void *roots)
{
    root_range *range = (root_range *)((uint8_t *)roots - offsetof(root_range, words));

    heap_lock();
    *range->link = range->next;
    if (range->next != NULL) {
        range->next->link = range->link;
    }
    heap_unlock();
    free(range);
}

/* A thread was stopped on a stack that nobody declared, so how much of this one it had in use is
 * not known. A main thread's stack is mapped only as far down as it has grown. */
static uintptr_t lowest_mapped(const heap_stack *stack)
{
    const size_t page = platform_page_bytes();
    uintptr_t low = (uintptr_t)align_up(stack->lowest, page) / page;
    uintptr_t high = (stack->highest - 1) / page;

    while (low < high) {
        const uintptr_t middle = low + (high - low) / 2;

        if (platform_is_mapped(middle * page, stack->highest - middle * page)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return high * page;
}

void roots_mark(work_budget *work)
{
    for (const root_range *range = world.roots; range != NULL; range = range->next) {
        mark_words(range->words, range->word_count, work);
    }
    for (const heap_stack *stack = world.stacks; stack != NULL; stack = stack->next) {
        if (stack->scan_from == 0) {
            continue;
        }

        const bool is_inside =
            stack->scan_from >= stack->lowest && stack->scan_from <= stack->highest;
        const uintptr_t from = (uintptr_t)align_up(
            is_inside ? stack->scan_from : lowest_mapped(stack), sizeof(uintptr_t));
        mark_words(stack->registers, HEAP_SAVED_WORDS, work);
        mark_words((const uintptr_t *)from, (stack->highest - from) / sizeof(uintptr_t), work);
    }
}
