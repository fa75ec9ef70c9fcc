#include "runtime/thread.h"

#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/heap.h"
#include "runtime/method.h"
#include "runtime/program.h"
#include "runtime/visits.h"

enum {
    /* What is kept for the engine's own work, such as compiling, and for native code. */
    STACK_RESERVE = 192 * 1024,
};

typedef struct {
    clr_domain *domain;
    runtime_method *entry;
    clr_object *argument;
} thread_job;

static _Thread_local clr_thread *current_thread;
static clr_thread *all_threads; /* Changes only while no collection can run. */

static void *link_thread(void *subject)
{
    clr_thread *thread = subject;

    thread->next = all_threads;
    all_threads = thread;
    return NULL;
}

static void *unlink_thread(void *subject)
{
    clr_thread **link = &all_threads;

    while (*link != subject) {
        link = &(*link)->next;
    }
    *link = (*link)->next;
    return NULL;
}

static void release_thread(void *subject)
{
    const bool was_registered = ((clr_thread *)subject)->was_registered;

    current_thread = NULL;
    heap_exclusively(unlink_thread, subject);
    heap_free_roots(subject);
    if (was_registered) {
        heap_unregister_thread();
    }
}

clr_thread *thread_attach(void)
{
    uintptr_t lowest = 0;
    size_t size = 0;

    if (current_thread != NULL) {
        return current_thread;
    }
    heap_start();

    const bool was_registered = heap_register_thread();
    clr_thread *thread = heap_allocate_roots(sizeof *thread);
    if (thread == NULL) {
        if (was_registered) {
            heap_unregister_thread();
        }
        return NULL;
    }
    platform_stack_bounds(&lowest, &size);
    thread->was_registered = was_registered;
    thread->stack_floor = lowest + MIN_OF(size / 2, STACK_RESERVE);
    thread->stack_limit = thread->stack_floor;
    heap_exclusively(link_thread, thread);
    if (!platform_at_thread_exit(release_thread, thread)) {
        release_thread(thread);
        return NULL;
    }
    current_thread = thread;
    return thread;
}

void thread_poll(clr_thread *thread)
{
    if (thread_is_interrupted(thread)) {
        throw_without_constructor(thread, FAULT_THREAD_ABORT, "The thread was interrupted.");
    } else {
        throw_without_constructor(thread, FAULT_STACK_OVERFLOW,
                                  "The stack is full: calls are nested too deeply.");
    }
}

bool thread_has_stack(const clr_thread *thread, size_t size)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);

    return here > thread->stack_floor && here - thread->stack_floor > size;
}

static void *run_job(void *subject)
{
    thread_job *job = subject;
    clr_thread *thread = thread_attach();
    domain_visit visit;
    const bool has_entered = thread != NULL && domain_enter(thread, job->domain, &visit);

    domain_release(job->domain);
    if (thread != NULL) {
        const thread_job taken = *job;

        heap_free_roots(job);
        if (has_entered) {
            method_call(thread, taken.entry, taken.argument, NULL, NULL);
            program_report_unhandled(thread);
            domain_leave(thread);
        }
    }
    return NULL;
}

bool thread_start(clr_thread *thread, runtime_method *entry, clr_object *argument,
                  size_t stack_size)
{
    thread_job *job = heap_allocate_roots(sizeof *job);

    if (job != NULL) {
        *job = (thread_job){thread->domain, entry, argument};
        domain_reserve(thread->domain);
        if (platform_thread_start(run_job, job, stack_size)) {
            return true;
        }
        domain_release(thread->domain);
        heap_free_roots(job);
    }
    throw_message(thread, FAULT_OUT_OF_MEMORY, "The system cannot start another thread.");
    return false;
}

void thread_visit_all(void (*visit)(clr_thread *thread))
{
    for (clr_thread *thread = all_threads; thread != NULL; thread = thread->next) {
        visit(thread);
    }
}
