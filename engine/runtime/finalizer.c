/* One sorting thread takes unreachable objects from the collector and puts each on its domain's
 * queue. It runs no managed code, so nothing can stall it. */
#include "runtime/finalizer.h"

#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/program.h"

/* Is collected memory. */
typedef struct queued_object {
    clr_object *object;
    struct queued_object *next;
} queued_object;

/* Lies among its domain's roots. */
typedef struct finalizer_queue {
    clr_domain *domain;
    queued_object *first;
    queued_object *last;
    uint64_t added_count;
    uint64_t finished_count;
    uint64_t wanted_count;   /* The least finished_count that a thread is waiting for. */
    uint64_t awaited_count;  /* What finished_count was after the latest wait. */
    uint32_t thread_process; /* The value of finalizers.process when its thread started, or 0. */
    const clr_thread *thread;
} finalizer_queue;

/* The lock guards every queue too. */
static struct {
    platform_mutex lock;
    platform_condition changed;
    uint64_t requested; /* Rounds of sorting. */
    uint64_t finished;
    bool has_sorter;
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

/* It has a frame of its own, so that no reference to the object stays in the caller's. */
__attribute__((noinline)) static void finalize_first(clr_thread *thread, finalizer_queue *queue)
{
    queued_object *taken = queue->first;
    clr_object *object = taken->object;
    domain_scope scope;

    queue->first = taken->next;
    queue->last = queue->first != NULL ? queue->last : NULL;
    *taken = (queued_object){0};
    platform_mutex_unlock(&finalizers.lock);
    if (thread != NULL && domain_enter(thread, queue->domain, &scope)) {
        thread_meter_stack(thread);
        method_call(thread, object->class->finalizer, object, NULL, NULL);
        program_report_unhandled(thread);
        thread_refund_stack(thread);
        domain_leave(thread);
    }
    platform_mutex_lock(&finalizers.lock);
}

static void *run_queue(void *subject)
{
    finalizer_queue *queue = subject;
    clr_thread *thread = thread_attach();

    platform_mutex_lock(&finalizers.lock);
    queue->thread = thread;
    while (queue->domain->token->domain != NULL) {
        if (queue->first == NULL) {
            await_change();
            continue;
        }
        finalize_first(thread, queue);
        if (queue->first == NULL) {
            heap_scrub_stack();
        }
        if (++queue->finished_count >= queue->wanted_count) {
            queue->wanted_count = UINT64_MAX;
            platform_condition_broadcast(&finalizers.changed);
        }
    }
    queue->thread_process = 0;
    platform_condition_broadcast(&finalizers.changed);
    platform_mutex_unlock(&finalizers.lock);
    return NULL;
}

static void ensure_thread(finalizer_queue *queue)
{
    if (!has_thread(queue) && platform_thread_start(run_queue, queue, 0)) {
        queue->thread_process = finalizers.process;
    }
}

static void enqueue(void *object, void *context)
{
    const domain_token *owner = context;
    queued_object *entry = heap_allocate(sizeof *entry, true);

    if (entry == NULL) {
        heap_set_finalizer(object, enqueue, context); /* The next collection finds it again. */
        return;
    }
    entry->object = object;
    platform_mutex_lock(&finalizers.lock);
    if (owner->domain != NULL) {
        finalizer_queue *queue = owner->domain->finalizers;

        *(queue->last != NULL ? &queue->last->next : &queue->first) = entry;
        queue->last = entry;
        queue->added_count++;
        ensure_thread(queue);
    }
    platform_mutex_unlock(&finalizers.lock);
}

static void *sort_objects(void *unused)
{
    const clr_thread *thread = thread_attach();

    platform_mutex_lock(&finalizers.lock);
    for (;;) {
        while (finalizers.finished == finalizers.requested) {
            await_change();
        }

        const uint64_t round = finalizers.requested;
        platform_mutex_unlock(&finalizers.lock);
        if (thread != NULL) {
            heap_run_finalizers();
        }
        platform_mutex_lock(&finalizers.lock);
        finalizers.finished = round;
        platform_condition_broadcast(&finalizers.changed);
    }
    return unused;
}

/* Returns the round, or 0 if there is no thread to run it. Needs the lock. */
static uint64_t request_round(void)
{
    if (!finalizers.has_sorter) {
        finalizers.has_sorter = platform_thread_start(sort_objects, NULL, 0);
    }
    platform_condition_broadcast(&finalizers.changed);
    return finalizers.has_sorter ? ++finalizers.requested : 0;
}

static void notify(void)
{
    platform_mutex_lock(&finalizers.lock);
    request_round();
    platform_mutex_unlock(&finalizers.lock);
}

clr_status finalizer_add_domain(clr_domain *domain, clr_error *error)
{
    void *memory = NULL;

    TRY(domain_allocate_roots(domain, sizeof(finalizer_queue), &memory, error));
    domain->finalizers = memory;
    domain->finalizers->domain = domain;
    return CLR_OK;
}

void finalizer_forget_domain(clr_domain *domain)
{
    if (domain->finalizers == NULL) {
        return;
    }
    platform_mutex_lock(&finalizers.lock);
    domain->token->domain = NULL;
    while (has_thread(domain->finalizers)) {
        platform_condition_broadcast(&finalizers.changed);
        await_change();
    }
    platform_mutex_unlock(&finalizers.lock);
}

static _Atomic bool is_listening;

void finalizer_register(clr_object *object)
{
    if (object->class->finalizer != NULL) {
        if (!is_listening) {
            heap_on_finalizers_ready(notify);
            is_listening = true;
        }
        heap_set_finalizer(object, enqueue, object->class->domain->token);
    }
}

void finalizer_suppress(clr_object *object)
{
    if (object->class->finalizer != NULL) {
        heap_set_finalizer(object, NULL, NULL);
    }
}

bool finalizer_await(clr_thread *thread, int64_t deadline)
{
    finalizer_queue *queue = thread->domain->finalizers;
    bool has_time = true;

    platform_mutex_lock(&finalizers.lock);

    const bool may_wait = is_listening && thread != queue->thread;
    const uint64_t round = may_wait ? request_round() : 0;
    while (has_time && finalizers.finished < round) {
        has_time = thread_wait(thread, &finalizers.changed, &finalizers.lock, deadline);
    }

    const uint64_t count = may_wait ? queue->added_count : 0;
    if (queue->first != NULL) {
        ensure_thread(queue);
    }
    while (has_time && queue->finished_count < count && has_thread(queue)) {
        queue->wanted_count = MIN_OF(queue->wanted_count, count);
        has_time = thread_wait(thread, &finalizers.changed, &finalizers.lock, deadline);
    }

    const bool has_finalised = queue->finished_count != queue->awaited_count;
    queue->awaited_count = queue->finished_count;
    platform_mutex_unlock(&finalizers.lock);
    return has_finalised;
}

void finalizers_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&finalizers.lock);
        return;
    }
    if (stage == FORK_IN_CHILD) {
        finalizers.changed = (platform_condition)PLATFORM_CONDITION_INIT;
        finalizers.has_sorter = false;
        finalizers.process++;
    }
    platform_mutex_unlock(&finalizers.lock);
}
