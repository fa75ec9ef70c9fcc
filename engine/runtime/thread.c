#include "runtime/thread.h"

#include <stdlib.h>

#include "runtime/budget.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/fibers.h"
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
    clr_thread own;
} attachment;

static _Thread_local system_thread *current_carrier;

static void release_thread(void *subject)
{
    attachment *attached = subject;

    current_carrier = NULL;
    heap_detach(&attached->own.mutator);
    free(attached->own.stack);
    heap_free_roots(attached);
}

void thread_set_stack(clr_thread *thread, heap_stack *stack)
{
    thread->stack = stack;
    thread->stack_floor =
        stack->lowest + MIN_OF((stack->highest - stack->lowest) / 2, (size_t)STACK_RESERVE);
    thread->stack_allowance = thread->stack_floor;
    thread->stack_limit = thread->stack_floor;
}

system_thread *thread_attach_carrier(void)
{
    size_t size = 0;

    if (current_carrier != NULL) {
        return current_carrier;
    }
    fork_watch();

    heap_stack *stack = calloc(1, sizeof *stack);
    attachment *attached = stack != NULL ? heap_allocate_roots(sizeof *attached) : NULL;
    if (attached == NULL) {
        free(stack);
        return NULL;
    }
    platform_stack_bounds(&stack->lowest, &size);
    stack->highest = stack->lowest + size;
    attached->carrier = (system_thread){.own = &attached->own, .running = &attached->own};
    attached->own.carrier = &attached->carrier;
    thread_set_stack(&attached->own, stack);
    if (!heap_attach(&attached->own.mutator, stack)) {
        free(stack);
        heap_free_roots(attached);
    } else if (!platform_at_thread_exit(release_thread, attached)) {
        release_thread(attached);
    } else {
        current_carrier = &attached->carrier;
    }
    return current_carrier;
}

static bool holds_caller(const clr_thread *thread)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);

    return here >= thread->stack->lowest && here < thread->stack->highest;
}

static clr_status refuse_stack(clr_error *error)
{
    return clr_fail(error, CLR_BAD_ARGUMENT,
                    "the calling code is on a stack that the collector cannot find\n"
                    "  fix: declare it with clr_fiber_create, call clr_enter on it, and leave a "
                    "stack that is in a domain only through clr_fiber_switch");
}

clr_status thread_for_caller(clr_thread **out, clr_error *error)
{
    const system_thread *carrier = thread_attach_carrier();

    TRY(allocated(carrier != NULL, error));

    /* A fiber's memory may be part of a thread's own stack, so it is looked for first. */
    const bool is_free =
        carrier->running == carrier->own && carrier->own->mutator.running_size == 0;
    *out = is_free ? fiber_at((uintptr_t)__builtin_frame_address(0)) : NULL;
    if (*out == NULL && holds_caller(carrier->running)) {
        *out = carrier->running;
    }
    return *out != NULL ? CLR_OK : refuse_stack(error);
}

clr_thread *thread_attach(void)
{
    clr_thread *thread = NULL;

    return thread_for_caller(&thread, NULL) == CLR_OK ? thread : NULL;
}

thread_parking thread_unpark(clr_thread *thread)
{
    const bool must_borrow = thread != current_carrier->running;

    if (must_borrow) {
        fiber_borrow(thread, current_carrier);
    }
    return (thread_parking){heap_unpark(&thread->mutator), must_borrow};
}

void thread_repark(clr_thread *thread, thread_parking parking)
{
    heap_repark(&thread->mutator, parking.heap);
    if (parking.has_borrowed) {
        fiber_give_back(thread);
    }
}

clr_status thread_resume_slowly(clr_thread *thread, clr_error *error)
{
    if (thread != thread_current() || !holds_caller(thread)) {
        return refuse_stack(error);
    }
    if (thread->scope == NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT,
                        "the thread is in no domain\n  fix: call clr_enter");
    }
    heap_unpark(&thread->mutator);
    return CLR_OK;
}

bool thread_resume_or_throw(clr_thread *thread)
{
    if (thread_resume(thread, NULL) == CLR_OK) {
        return true;
    }

    /* Nothing can be allocated here, and no handler can run. */
    thread->exception = thread->domain->wrong_stack_exception != NULL
                            ? thread->domain->wrong_stack_exception
                            : thread->domain->out_of_memory;
    thread->catcher = NULL;
    return false;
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

    if (!thread_resume_or_throw(thread)) {
        return false;
    }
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
    domain_scope scope;

    if (thread != NULL && domain_enter(thread, domain, &scope)) {
        const thread_job taken = *job;

        heap_free_roots(job);
        domain_release(domain);
        run_to_its_end(thread, &taken);
        budget_release(domain, STACK_STEP);
        domain_leave(thread);
    } else {
        heap_free_roots(job);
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
