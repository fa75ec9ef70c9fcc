#include "runtime/thread.h"

#include "runtime/allocation.h"
#include "runtime/budget.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/fork.h"
#include "runtime/method.h"
#include "runtime/program.h"

enum {
    /* What is kept for the engine's own work, such as compiling, and for native code. */
    STACK_RESERVE = 192 * 1024,

    /* What a domain is charged for each thread that it starts, and the least for more stack. */
    STACK_STEP = 64 * 1024,
};

typedef struct {
    clr_domain *domain;
    runtime_method *run;
    runtime_method *finish;
    clr_object *subject;
} thread_job;

/* A system thread, and the stack that it started on. */
typedef struct {
    system_thread carrier;
    clr_thread first_stack;
} attachment;

static _Thread_local system_thread *current_carrier;

static void release_thread(void *subject)
{
    attachment *attached = subject;
    const bool was_registered = attached->carrier.was_registered;

    current_carrier = NULL;
    heap_remove_mutator(&attached->first_stack.mutator);
    heap_free_roots(attached);
    if (was_registered) {
        heap_unregister_thread();
    }
}

clr_thread *thread_attach(void)
{
    uintptr_t lowest = 0;
    size_t size = 0;

    if (current_carrier != NULL) {
        return current_carrier->running;
    }
    heap_start();
    fork_watch();

    const bool was_registered = heap_register_thread();
    attachment *attached = heap_allocate_roots(sizeof *attached);
    if (attached == NULL) {
        if (was_registered) {
            heap_unregister_thread();
        }
        return NULL;
    }

    clr_thread *thread = &attached->first_stack;
    attached->carrier = (system_thread){.running = thread, .was_registered = was_registered};
    platform_stack_bounds(&lowest, &size);
    thread->carrier = &attached->carrier;
    thread->stack_floor = lowest + MIN_OF(size / 2, STACK_RESERVE);
    thread->stack_allowance = thread->stack_floor;
    thread->stack_limit = thread->stack_floor;
    heap_add_mutator(&thread->mutator);
    if (!platform_at_thread_exit(release_thread, attached)) {
        release_thread(attached);
        return NULL;
    }
    current_carrier = thread->carrier;
    return thread;
}

clr_thread *thread_current(void)
{
    return current_carrier != NULL ? current_carrier->running : NULL;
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

/* An interrupt may be raising the limit at the same moment, and must not be lost. */
static void set_allowance(clr_thread *thread, uintptr_t allowance)
{
    uintptr_t expected = thread->stack_allowance;

    thread->stack_allowance = allowance;
    atomic_compare_exchange_strong(&thread->stack_limit, &expected, allowance);
}

bool thread_extend_stack(clr_thread *thread)
{
    const size_t room = thread->stack_allowance - thread->stack_floor;
    const size_t step = MIN_OF(room, MAX_OF(thread->stack_charge / 4, (size_t)STACK_STEP));

    if (room == 0 || thread_is_interrupted(thread)) {
        thread_poll(thread);
        return false;
    }
    if (thread->domain == thread->stack_payer) {
        if (!budget_reserve(thread, step)) {
            return false;
        }
        thread->stack_charge += step;
    }
    set_allowance(thread, thread->stack_allowance - step);
    return true;
}

void thread_meter_stack(clr_thread *thread)
{
    if (thread->domain->memory_limit != 0 && thread_has_stack(thread, STACK_STEP)) {
        thread->stack_payer = thread->domain;
        set_allowance(thread, (uintptr_t)__builtin_frame_address(0) - STACK_STEP / 2);
    }
}

void thread_refund_stack(clr_thread *thread)
{
    budget_release(thread->domain, thread->stack_charge);
    thread->stack_charge = 0;
    thread->stack_payer = NULL;
    set_allowance(thread, thread->stack_floor);
}

bool thread_has_stack(const clr_thread *thread, size_t size)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);

    return here > thread->stack_floor && here - thread->stack_floor > size;
}

/* Under a host, the process outlives an unhandled exception, and others may be joining the thread.
 */
static void run_to_its_end(clr_thread *thread, const thread_job *job)
{
    thread_meter_stack(thread);
    method_call(thread, job->run, job->subject, NULL, NULL);
    program_report_unhandled(thread);
    thread_refund_stack(thread);
    method_call(thread, job->finish, job->subject, NULL, NULL);
    exception_barrier_leave(thread, NULL);
}

static void *run_job(void *subject)
{
    thread_job *job = subject;
    clr_domain *domain = job->domain;
    clr_thread *thread = thread_attach();
    bool has_entered = false;
    domain_scope scope;

    if (thread != NULL) {
        const thread_job taken = *job;

        heap_free_roots(job);
        has_entered = domain_enter(thread, domain, &scope);
        if (has_entered) {
            domain_release(domain);
            run_to_its_end(thread, &taken);
            budget_release(domain, STACK_STEP);
            domain_leave(thread);
        }
    }
    if (!has_entered) {
        domain_release(domain); /* It is closed, so its charges no longer matter. */
    }
    return NULL;
}

bool thread_start(clr_thread *thread, clr_object *subject, size_t stack_size)
{
    runtime_method *run = method_in_core(thread, "System.Threading", "Thread", "Run", 0);
    runtime_method *finish =
        run != NULL ? method_in_core(thread, "System.Threading", "Thread", "Finish", 0) : NULL;

    if (finish == NULL || !budget_reserve(thread, STACK_STEP)) {
        return false;
    }

    thread_job *job = heap_allocate_roots(sizeof *job);
    if (job != NULL) {
        *job = (thread_job){thread->domain, run, finish, subject};
        domain_reserve(thread->domain);
        if (platform_thread_start(run_job, job, stack_size)) {
            return true;
        }
        domain_release(thread->domain);
        heap_free_roots(job);
    }
    budget_release(thread->domain, STACK_STEP);
    throw_message(thread, FAULT_OUT_OF_MEMORY, "The system cannot start another thread.");
    return false;
}
