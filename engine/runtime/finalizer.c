#include "runtime/finalizer.h"

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/heap.h"
#include "runtime/method.h"
#include "runtime/program.h"
#include "runtime/visits.h"

static struct {
    platform_mutex lock;
    platform_condition changed;
    uint64_t requested; /* Rounds of finalisation. */
    uint64_t finished;
    _Atomic bool has_thread;
    clr_thread *thread;
} queue = {.lock = PLATFORM_MUTEX_INIT, .changed = PLATFORM_CONDITION_INIT};

static void finalize(void *subject, void *context)
{
    domain_token *owner = context;
    clr_object *object = subject;
    domain_visit visit;

    platform_mutex_lock(&queue.lock);

    clr_domain *domain = owner->domain;
    owner->is_finalizing = true;
    platform_mutex_unlock(&queue.lock);
    if (domain_enter(queue.thread, domain, &visit)) {
        method_call(queue.thread, object->class->finalizer, object, NULL, NULL);
        program_report_unhandled(queue.thread);
        domain_leave(queue.thread);
    }
    platform_mutex_lock(&queue.lock);
    owner->is_finalizing = false;
    if (owner->domain == NULL) {
        platform_condition_broadcast(&queue.changed);
    }
    platform_mutex_unlock(&queue.lock);
}

static void *serve(void *unused)
{
    clr_thread *thread = thread_attach();

    platform_mutex_lock(&queue.lock);
    queue.thread = thread;
    for (;;) {
        while (queue.finished == queue.requested) {
            platform_condition_wait(&queue.changed, &queue.lock, PLATFORM_NO_DEADLINE);
        }

        const uint64_t round = queue.requested;
        platform_mutex_unlock(&queue.lock);
        if (thread != NULL) {
            heap_run_finalizers();
        }
        platform_mutex_lock(&queue.lock);
        queue.finished = round;
        platform_condition_broadcast(&queue.changed);
    }
    return unused;
}

/* Returns the round, or 0 if there is no thread to run it. Needs the queue's lock. */
static uint64_t request_round(void)
{
    if (!queue.has_thread) {
        queue.has_thread = platform_thread_start(serve, NULL, 0);
    }
    platform_condition_broadcast(&queue.changed);
    return queue.has_thread ? ++queue.requested : 0;
}

static void notify(void)
{
    platform_mutex_lock(&queue.lock);
    request_round();
    platform_mutex_unlock(&queue.lock);
}

void finalizer_register(clr_object *object)
{
    static _Atomic bool is_listening;

    if (object->class->finalizer != NULL) {
        if (!is_listening) {
            heap_on_finalizers_ready(notify);
            is_listening = true;
        }
        heap_set_finalizer(object, finalize, object->class->domain->token);
    }
}

void finalizer_suppress(clr_object *object)
{
    if (object->class->finalizer != NULL) {
        heap_set_finalizer(object, NULL, NULL);
    }
}

void finalizer_wait(clr_thread *thread)
{
    platform_mutex_lock(&queue.lock);

    const uint64_t round = thread != queue.thread ? request_round() : 0;
    while (queue.finished < round && !thread_is_interrupted(thread)) {
        thread_wait(thread, &queue.changed, &queue.lock, PLATFORM_NO_DEADLINE);
    }
    platform_mutex_unlock(&queue.lock);
    if (thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
}

void finalizer_forget_domain(clr_domain *domain)
{
    domain_token *owner = domain->token;

    if (owner == NULL) {
        return;
    }
    platform_mutex_lock(&queue.lock);
    owner->domain = NULL;
    while (owner->is_finalizing) {
        platform_condition_wait(&queue.changed, &queue.lock, PLATFORM_NO_DEADLINE);
    }
    platform_mutex_unlock(&queue.lock);
}
