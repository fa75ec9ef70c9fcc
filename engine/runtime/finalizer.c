#include "runtime/finalizer.h"

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/heap.h"
#include "runtime/method.h"
#include "runtime/program.h"

/* Is collected memory, so that it outlives its domain for as long as any object names it. */
typedef struct finalizer_owner {
    clr_domain *domain; /* NULL once the domain has ended. */
    bool is_running;
} finalizer_owner;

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
    finalizer_owner *owner = context;
    clr_object *object = subject;

    platform_mutex_lock(&queue.lock);

    clr_domain *domain = owner->domain;
    owner->is_running = true;
    platform_mutex_unlock(&queue.lock);
    if (domain != NULL) {
        thread_switch_domain(queue.thread, domain);
        method_call(queue.thread, object->class->finalizer, object, NULL, NULL);
        program_report_unhandled(queue.thread);
        thread_switch_domain(queue.thread, NULL);
    }
    platform_mutex_lock(&queue.lock);
    owner->is_running = false;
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

static clr_status make_owner(clr_domain *domain, clr_error *error)
{
    void *root = NULL;

    if (domain->finalizer_owner == NULL) {
        finalizer_owner *owner = heap_allocate(sizeof *owner, false);

        TRY(allocated(owner != NULL, error));
        TRY(domain_allocate_roots(domain, sizeof(void *), &root, error));
        *(finalizer_owner **)root = owner;
        owner->domain = domain;
        heap_on_finalizers_ready(notify);
        domain->finalizer_owner = owner;
    }
    return CLR_OK;
}

bool finalizer_register(clr_thread *thread, clr_object *object)
{
    clr_domain *domain = thread->domain;
    clr_error error;

    if (object->class->finalizer == NULL) {
        return true;
    }
    if (domain->finalizer_owner == NULL) {
        domain_lock(domain);
        if (!unlock_or_throw(thread, make_owner(domain, &error), &error)) {
            return false;
        }
    }
    heap_set_finalizer(object, finalize, domain->finalizer_owner);
    return true;
}

void finalizer_suppress(clr_object *object)
{
    if (object->class->finalizer != NULL) {
        heap_set_finalizer(object, NULL, NULL);
    }
}

void finalizer_wait(void)
{
    const clr_thread *thread = thread_attach();

    platform_mutex_lock(&queue.lock);

    const uint64_t round = thread != queue.thread ? request_round() : 0;
    while (queue.finished < round) {
        platform_condition_wait(&queue.changed, &queue.lock, PLATFORM_NO_DEADLINE);
    }
    platform_mutex_unlock(&queue.lock);
}

void finalizer_forget_domain(clr_domain *domain)
{
    finalizer_owner *owner = domain->finalizer_owner;

    if (owner == NULL) {
        return;
    }
    platform_mutex_lock(&queue.lock);
    owner->domain = NULL;
    while (owner->is_running) {
        platform_condition_wait(&queue.changed, &queue.lock, PLATFORM_NO_DEADLINE);
    }
    platform_mutex_unlock(&queue.lock);
}
