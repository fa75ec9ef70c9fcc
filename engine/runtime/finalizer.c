/* The collector keeps each domain's queue of dead objects, and calls finalizer_wake with its own
 * lock held. So nothing here may use the heap while it holds the lock below, and a thread that
 * waits on that lock's condition is parked first. */
#include "runtime/finalizer.h"

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/program.h"

typedef struct finalizer_queue {
    clr_domain *domain;
    bool has_work;
    bool is_ending;
    uint64_t finished_count;
    uint64_t wanted_count;   /* The least finished_count that a thread is waiting for. */
    uint64_t awaited_count;  /* What finished_count was after the latest wait. */
    uint32_t thread_process; /* The value of finalizers.process when its thread started, or 0. */
    const clr_thread *thread;
    uint64_t taken_count; /* Only that thread touches it. */
} finalizer_queue;

/* The lock guards every queue too. */
static struct {
    platform_mutex lock;
    platform_condition changed;
    uint32_t process; /* A fork changes it in the child, which has none of the parent's threads. */
} finalizers = {.lock = PLATFORM_MUTEX_INIT, .changed = PLATFORM_CONDITION_INIT, .process = 1};

static void await_change(void)
{
    platform_condition_wait(&finalizers.changed, &finalizers.lock, PLATFORM_NO_DEADLINE);
}

static bool has_thread(const finalizer_queue *queue)
{
    return queue->thread_process == finalizers.process;
}

/* Says whether there was an object. It has a frame of its own, so that no reference to the object
 * stays in the caller's. */
__attribute__((noinline)) static bool finalize_next(clr_thread *thread, finalizer_queue *queue)
{
    void *taken = NULL;
    bool is_taken = false;
    domain_scope scope;

    if (thread != NULL && domain_enter(thread, queue->domain, &scope)) {
        is_taken = heap_take_finalizable(&queue->domain->heap, &taken, &queue->taken_count);
        if (taken != NULL) {
            thread_meter_stack(thread);
            method_call(thread, ((clr_object *)taken)->class->finalizer, taken, NULL, NULL);
            program_report_unhandled(thread);
            thread_refund_stack(thread);
        }
        domain_leave(thread);
    }
    return is_taken;
}

static void *run_queue(void *subject)
{
    finalizer_queue *queue = subject;
    clr_thread *thread = thread_attach();

    platform_mutex_lock(&finalizers.lock);
    queue->thread = thread;
    while (!queue->is_ending) {
        if (!queue->has_work) {
            await_change();
            continue;
        }
        queue->has_work = false;
        platform_mutex_unlock(&finalizers.lock);

        const bool may_have_more = finalize_next(thread, queue);
        if (!may_have_more) {
            heap_scrub_stack();
        }
        platform_mutex_lock(&finalizers.lock);
        queue->has_work |= may_have_more;
        queue->finished_count = queue->taken_count;
        if (queue->finished_count >= queue->wanted_count) {
            queue->wanted_count = UINT64_MAX;
            platform_condition_broadcast(&finalizers.changed);
        }
    }
    queue->thread_process = 0;
    platform_condition_broadcast(&finalizers.changed);
    platform_mutex_unlock(&finalizers.lock);
    return NULL;
}

static void give_work(finalizer_queue *queue)
{
    if (!queue->is_ending && !has_thread(queue) && platform_thread_start(run_queue, queue, 0)) {
        queue->thread_process = finalizers.process;
    }
    queue->has_work = true;
    platform_condition_broadcast(&finalizers.changed);
}

void finalizer_wake(heap_owner *owner)
{
    const clr_domain *domain = (clr_domain *)((uint8_t *)owner - offsetof(clr_domain, heap));

    platform_mutex_lock(&finalizers.lock);
    give_work(domain->finalizers);
    platform_mutex_unlock(&finalizers.lock);
}

clr_status finalizer_add_domain(clr_domain *domain, clr_error *error)
{
    domain->finalizers = ARENA_NEW(&domain->types.memory, finalizer_queue);
    TRY(allocated(domain->finalizers != NULL, error));
    domain->finalizers->domain = domain;
    return CLR_OK;
}

void finalizer_forget_domain(clr_domain *domain)
{
    if (domain->finalizers == NULL) {
        return;
    }
    platform_mutex_lock(&finalizers.lock);
    domain->finalizers->is_ending = true;
    platform_condition_broadcast(&finalizers.changed);
    while (has_thread(domain->finalizers)) {
        await_change();
    }
    platform_mutex_unlock(&finalizers.lock);
}

bool finalizer_set(clr_thread *thread, clr_object *object, bool is_wanted)
{
    if (object->class->finalizer != NULL && !heap_set_finalizer(object, is_wanted)) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
        return false;
    }
    return true;
}

typedef struct {
    clr_thread *thread;
    uint64_t count;
    int64_t deadline;
    bool has_finalised;
} finalizer_wait;

static void wait_parked(void *context)
{
    finalizer_wait *wait = context;
    finalizer_queue *queue = wait->thread->domain->finalizers;

    platform_mutex_lock(&finalizers.lock);

    bool may_wait = wait->thread != queue->thread;
    if (may_wait && queue->finished_count < wait->count) {
        give_work(queue); /* A fork, or a failure to start, may have left it with no thread. */
    }
    while (may_wait && queue->finished_count < wait->count && has_thread(queue)) {
        queue->wanted_count = MIN_OF(queue->wanted_count, wait->count);
        may_wait = thread_wait(wait->thread, &finalizers.changed, &finalizers.lock, wait->deadline);
    }
    wait->has_finalised = queue->finished_count != queue->awaited_count;
    queue->awaited_count = queue->finished_count;
    platform_mutex_unlock(&finalizers.lock);
}

bool finalizer_await(clr_thread *thread, int64_t deadline)
{
    finalizer_wait wait = {thread, heap_finalizable_count(&thread->domain->heap), deadline, false};

    heap_call_parked(&thread->mutator, wait_parked, &wait);
    return wait.has_finalised;
}

void finalizers_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&finalizers.lock);
        return;
    }
    if (stage == FORK_IN_CHILD) {
        finalizers.changed = (platform_condition)PLATFORM_CONDITION_INIT;
        finalizers.process++;
    }
    platform_mutex_unlock(&finalizers.lock);
}
