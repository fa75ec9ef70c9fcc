#include "runtime/visits.h"

#include "jit/jit.h"
#include "runtime/domain.h"

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000,
};

/* The lock guards every domain's visits, and each thread's stack of them. */
static struct {
    platform_mutex lock;
    platform_condition emptied;
    clr_domain *first;
    uint64_t last_id;
} registry = {.lock = PLATFORM_MUTEX_INIT, .emptied = PLATFORM_CONDITION_INIT};

int64_t deadline_after(int32_t milliseconds)
{
    return milliseconds < 0
               ? PLATFORM_NO_DEADLINE
               : platform_clock() + (int64_t)milliseconds * NANOSECONDS_PER_MILLISECOND;
}

bool thread_wait(const clr_thread *thread, platform_condition *condition, platform_mutex *mutex,
                 int64_t deadline)
{
    const int64_t soon =
        thread->domain->options.is_interruptible ? deadline_after(INTERRUPT_LATENCY) : deadline;

    return !thread_is_interrupted(thread) &&
           (platform_condition_wait(condition, mutex, MIN_OF(soon, deadline)) || soon < deadline);
}

void domain_open(clr_domain *domain)
{
    platform_mutex_lock(&registry.lock);
    domain->id = ++registry.last_id;
    domain->next = registry.first;
    registry.first = domain;
    platform_mutex_unlock(&registry.lock);
}

static clr_domain **link_to(uint64_t id)
{
    clr_domain **link = &registry.first;

    while (*link != NULL && (*link)->id != id) {
        link = &(*link)->next;
    }
    return link;
}

/* Thread statics are dropped here once their domain has ended. */
static void make_current(clr_thread *thread, domain_visit *visit)
{
    thread->visit = visit;
    thread->domain = visit != NULL ? visit->domain : NULL;
    thread->stack_limit = visit != NULL && (visit->is_interrupted || visit->must_end_call)
                              ? UINTPTR_MAX
                              : thread->stack_allowance;
    thread->statics = NULL;
    for (thread_statics **link = &thread->all_statics; *link != NULL;) {
        const clr_domain *owner = (*link)->owner->domain;

        if (owner == NULL) {
            *link = (*link)->next;
            continue;
        }
        thread->statics = owner == thread->domain ? *link : thread->statics;
        link = &(*link)->next;
    }
}

static bool enter_and_unlock(clr_thread *thread, clr_domain *domain, domain_visit *visit,
                             bool is_hosts)
{
    const bool is_open = domain != NULL && !domain->is_closed;

    if (is_open) {
        const bool is_interrupted = thread->domain == domain && thread->visit->is_interrupted;

        *visit = (domain_visit){.domain = domain,
                                .thread = thread,
                                .outer = thread->visit,
                                .next = domain->visits,
                                .outer_handlers = thread->handlers,
                                .outer_float_mode = platform_use_standard_float_mode(),
                                .stack_top = is_hosts ? UINTPTR_MAX : (uintptr_t)visit,
                                .is_interrupted = is_interrupted,
                                .is_hosts = is_hosts};
        domain->visits = visit;
        thread->handlers = NULL;
        make_current(thread, visit);
    }
    platform_mutex_unlock(&registry.lock);
    return is_open;
}

bool domain_enter(clr_thread *thread, clr_domain *domain, domain_visit *visit)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, domain, visit, false);
}

bool domain_enter_for_host(clr_thread *thread, clr_domain *domain, domain_visit *visit)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, domain, visit, true);
}

bool domain_enter_by_id(clr_thread *thread, uint64_t id, domain_visit *visit)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, *link_to(id), visit, false);
}

void domain_leave(clr_thread *thread)
{
    const domain_visit *visit = thread->visit;
    domain_visit **link = &visit->domain->visits;

    platform_mutex_lock(&registry.lock);
    while (*link != visit) {
        link = &(*link)->next;
    }
    *link = visit->next;
    if (visit->domain->is_closed) {
        platform_condition_broadcast(&registry.emptied);
    }
    thread->handlers = visit->outer_handlers;
    thread->last_exception = NULL;
    thread->ending = NULL;
    platform_restore_float_mode(visit->outer_float_mode);
    make_current(thread, visit->outer);
    platform_mutex_unlock(&registry.lock);
}

void domain_reserve(clr_domain *domain)
{
    platform_mutex_lock(&registry.lock);
    domain->reservation_count++;
    platform_mutex_unlock(&registry.lock);
}

void domain_release(clr_domain *domain)
{
    platform_mutex_lock(&registry.lock);
    domain->reservation_count--;
    platform_condition_broadcast(&registry.emptied);
    platform_mutex_unlock(&registry.lock);
}

static void interrupt_visits(const clr_domain *domain)
{
    for (domain_visit *visit = domain->visits; visit != NULL; visit = visit->next) {
        visit->is_interrupted = true;
        if (visit->thread->visit == visit) {
            visit->thread->stack_limit = UINTPTR_MAX;
        }
    }
}

void domain_interrupt(clr_domain *domain)
{
    platform_mutex_lock(&registry.lock);
    interrupt_visits(domain);
    platform_mutex_unlock(&registry.lock);
}

void domain_end_host_calls(const clr_thread *thread)
{
    platform_mutex_lock(&registry.lock);
    for (domain_visit *visit = thread->domain->visits; visit != NULL; visit = visit->next) {
        if (visit->is_hosts) {
            visit->must_end_call = true;
            visit->is_ending_a_failure = thread->is_ending_a_failure;
            visit->ending_status = thread->ending_status;
        }
        if (visit->is_hosts && visit->thread->visit == visit) {
            visit->thread->stack_limit = UINTPTR_MAX;
        }
    }
    platform_mutex_unlock(&registry.lock);
}

bool visit_take_ending(clr_thread *thread)
{
    domain_visit *visit = thread->visit;

    platform_mutex_lock(&registry.lock);

    const bool was_ending = visit->must_end_call;
    if (was_ending) {
        thread->is_ending_a_failure = visit->is_ending_a_failure;
        thread->ending_status = visit->ending_status;
        visit->must_end_call = false;
        make_current(thread, visit);
    }
    platform_mutex_unlock(&registry.lock);
    return was_ending;
}

/* Needs the registry's lock. */
static clr_status empty_domain(const clr_thread *thread, uint64_t id, int64_t deadline,
                               clr_error *error)
{
    bool has_time = true;

    for (const domain_visit *visit = thread != NULL ? thread->visit : NULL; visit != NULL;
         visit = visit->outer) {
        if (visit->domain->id == id) {
            return clr_fail(error, CLR_BAD_ARGUMENT,
                            "a thread cannot unload a domain that it is in");
        }
    }
    /* Another thread may unload it during a wait, so it is found anew each time. */
    for (clr_domain *domain = *link_to(id); domain != NULL; domain = *link_to(id)) {
        domain->is_closed = true;
        interrupt_visits(domain);
        if (domain->visits == NULL && domain->reservation_count == 0) {
            return CLR_OK;
        }
        if (!has_time) {
            return clr_fail(error, CLR_OVER_LIMIT,
                            "a thread is still in the domain, in native code");
        }
        has_time = platform_condition_wait(&registry.emptied, &registry.lock, deadline);
    }
    return clr_fail(error, CLR_NOT_FOUND, "the domain has already been unloaded");
}

clr_status domain_unload(uint64_t id, int32_t milliseconds, clr_error *error)
{
    const clr_thread *thread = thread_attach();
    clr_domain *domain = NULL;

    platform_mutex_lock(&registry.lock);

    const clr_status status = empty_domain(thread, id, deadline_after(milliseconds), error);
    if (status == CLR_OK) {
        domain = *link_to(id);
        *link_to(id) = domain->next;
    }
    platform_mutex_unlock(&registry.lock);
    if (domain != NULL) {
        domain_destroy(domain);
    }
    return status;
}

static void forget_other_threads(clr_domain *domain)
{
    const clr_thread *own = thread_current();

    for (domain_visit **link = &domain->visits; *link != NULL;) {
        if ((*link)->thread == own) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    domain->reservation_count = 0;
    domain->initialised = (platform_condition)PLATFORM_CONDITION_INIT;
}

void visits_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&registry.lock);
    }
    for (clr_domain *domain = registry.first; domain != NULL; domain = domain->next) {
        if (stage == FORK_BEFORE) {
            domain_lock(domain);
        }
        jit_at_fork(domain, stage);
        if (stage == FORK_IN_CHILD) {
            forget_other_threads(domain);
        }
        if (stage != FORK_BEFORE) {
            domain_unlock(domain);
        }
    }
    if (stage == FORK_IN_CHILD) {
        registry.emptied = (platform_condition)PLATFORM_CONDITION_INIT;
    }
    if (stage != FORK_BEFORE) {
        platform_mutex_unlock(&registry.lock);
    }
}
