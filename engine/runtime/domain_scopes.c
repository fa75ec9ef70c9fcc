#include "runtime/domain_scopes.h"

#include <stdlib.h>

#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/open_files.h"
#include "runtime/statics.h"

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000,
};

/* The lock guards every domain's scopes, and each thread's stack of them. */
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

typedef struct {
    platform_condition *condition;
    platform_mutex *mutex;
    int64_t deadline;
    bool is_signalled;
} condition_wait;

static void wait_parked(void *context)
{
    condition_wait *wait = context;

    wait->is_signalled = platform_condition_wait(wait->condition, wait->mutex, wait->deadline);
}

bool thread_wait(clr_thread *thread, platform_condition *condition, platform_mutex *mutex,
                 int64_t deadline)
{
    const int64_t soon =
        thread->domain->options.is_interruptible ? deadline_after(INTERRUPT_LATENCY) : deadline;
    condition_wait wait = {condition, mutex, MIN_OF(soon, deadline), false};

    if (thread_is_interrupted(thread)) {
        return false;
    }
    heap_call_parked(&thread->mutator, wait_parked, &wait);
    return wait.is_signalled || soon < deadline;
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

static void make_current(clr_thread *thread, domain_scope *scope)
{
    thread->scope = scope;
    thread->domain = scope != NULL ? scope->domain : NULL;
    thread->stack_limit = scope != NULL && (scope->is_interrupted || scope->waiting_ending.is_set)
                              ? UINTPTR_MAX
                              : thread->stack_allowance;
    scope_find_statics(thread);
}

/* Thread statics are dropped here once their domain has ended. */
void scope_find_statics(clr_thread *thread)
{
    thread->statics = NULL;
    for (thread_statics **link = &thread->carrier->all_statics; *link != NULL;) {
        const clr_domain *owner = (*link)->owner->domain;

        if (owner == NULL) {
            store_reference(thread, link, (*link)->next);
            continue;
        }
        thread->statics = owner == thread->domain ? *link : thread->statics;
        link = &(*link)->next;
    }
}

static bool enter_and_unlock(clr_thread *thread, clr_domain *domain, domain_scope *scope,
                             bool is_hosts)
{
    const bool is_open = domain != NULL && !domain->is_closed;

    if (is_open) {
        const bool is_interrupted = thread->domain == domain && thread->scope->is_interrupted;
        const thread_parking parking = thread_unpark(thread);

        if (parking.heap.was_parked) {
            platform_allow_interruption();
        }
        *scope = (domain_scope){.domain = domain,
                                .thread = thread,
                                .outer = thread->scope,
                                .next = domain->scopes,
                                .outer_handlers = thread->handlers,
                                .outer_float_mode = platform_use_standard_float_mode(),
                                .stack_top = is_hosts ? UINTPTR_MAX : (uintptr_t)scope,
                                .parking = parking,
                                .is_interrupted = is_interrupted,
                                .is_hosts = is_hosts};
        if (is_hosts) {
            scope->waiting_ending = domain->unreported_ending;
            domain->unreported_ending.is_set = false;
        }
        domain->scopes = scope;
        thread->handlers = NULL;
        make_current(thread, scope);
    }
    platform_mutex_unlock(&registry.lock);
    return is_open;
}

bool domain_enter(clr_thread *thread, clr_domain *domain, domain_scope *scope)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, domain, scope, false);
}

bool domain_enter_for_host(clr_thread *thread, clr_domain *domain, domain_scope *scope)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, domain, scope, true);
}

bool domain_enter_by_id(clr_thread *thread, uint64_t id, domain_scope *scope)
{
    platform_mutex_lock(&registry.lock);
    return enter_and_unlock(thread, *link_to(id), scope, false);
}

void domain_leave(clr_thread *thread)
{
    const thread_parking parking = thread->scope->parking;

    domain_leave_running(thread);
    thread_repark(thread, parking);
}

void domain_leave_running(clr_thread *thread)
{
    domain_scope *scope = thread->scope;
    domain_scope **link = &scope->domain->scopes;

    assert(!domain_is_locked());
    platform_mutex_lock(&registry.lock);
    while (*link != scope) {
        link = &(*link)->next;
    }
    *link = scope->next;
    if (scope->domain->is_closed) {
        platform_condition_broadcast(&registry.emptied);
    }
    thread->handlers = scope->outer_handlers;
    thread->last_exception = NULL;
    if (scope->waiting_ending.is_set) {
        scope->domain->unreported_ending = scope->waiting_ending;
    }
    free(scope->ending.message);
    platform_restore_float_mode(scope->outer_float_mode);
    make_current(thread, scope->outer);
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

static void interrupt_scopes(const clr_domain *domain)
{
    for (domain_scope *scope = domain->scopes; scope != NULL; scope = scope->next) {
        scope->is_interrupted = true;
        if (scope->thread->scope == scope) {
            scope->thread->stack_limit = UINTPTR_MAX;
        }
    }
}

void domain_interrupt(clr_domain *domain)
{
    platform_mutex_lock(&registry.lock);
    interrupt_scopes(domain);
    platform_mutex_unlock(&registry.lock);
}

void domain_end_host_calls(const clr_thread *thread)
{
    const ending_cause cause = thread->scope->ending.cause;
    bool is_heard = false;

    platform_mutex_lock(&registry.lock);
    for (domain_scope *scope = thread->domain->scopes; scope != NULL; scope = scope->next) {
        is_heard |= scope->is_hosts;

        /* One that is ending already is left to run its finally blocks. */
        if (scope->is_hosts && (!scope->ending.cause.is_set || scope == thread->scope)) {
            scope->waiting_ending = cause;
            if (scope->thread->scope == scope) {
                scope->thread->stack_limit = UINTPTR_MAX;
            }
        }
    }
    if (!is_heard) {
        thread->domain->unreported_ending = cause;
    }
    platform_mutex_unlock(&registry.lock);
}

/* Needs the registry's lock. One ending serves for a waiting one too. */
static bool begin_ending(clr_thread *thread, ending_cause cause)
{
    domain_scope *scope = thread->scope;
    const bool is_new = cause.is_set && !scope->ending.cause.is_set;

    if (is_new) {
        scope->ending.cause = cause;
    }
    if (scope->waiting_ending.is_set) {
        scope->waiting_ending.is_set = false;
        make_current(thread, scope);
    }
    return is_new;
}

bool scope_begin_ending(clr_thread *thread, ending_cause cause)
{
    platform_mutex_lock(&registry.lock);

    const bool is_new = begin_ending(thread, cause);
    platform_mutex_unlock(&registry.lock);
    return is_new;
}

bool scope_take_ending(clr_thread *thread)
{
    platform_mutex_lock(&registry.lock);

    const bool is_new = begin_ending(thread, thread->scope->waiting_ending);
    platform_mutex_unlock(&registry.lock);
    return is_new;
}

ending_state scope_swap_ending(clr_thread *thread, ending_state next)
{
    platform_mutex_lock(&registry.lock);

    const ending_state old = thread->scope->ending;
    thread->scope->ending = next;
    platform_mutex_unlock(&registry.lock);
    return old;
}

uint64_t domain_next_with_threads(uint64_t id)
{
    uint64_t next = 0;

    /* The newest domain is first. */
    platform_mutex_lock(&registry.lock);
    for (const clr_domain *domain = registry.first; domain != NULL && domain->id > id;
         domain = domain->next) {
        next = domain->needs_fork_notice ? domain->id : next;
    }
    platform_mutex_unlock(&registry.lock);
    return next;
}

/* Needs the registry's lock. */
static clr_status empty_domain(const clr_thread *thread, uint64_t id, int64_t deadline,
                               clr_error *error)
{
    bool has_time = true;

    for (const domain_scope *scope = thread->scope; scope != NULL; scope = scope->outer) {
        if (scope->domain->id == id) {
            return clr_fail(error, CLR_BAD_ARGUMENT,
                            "a thread cannot unload a domain that it is in");
        }
    }
    /* Another thread may unload it during a wait, so it is found anew each time. */
    for (clr_domain *domain = *link_to(id); domain != NULL; domain = *link_to(id)) {
        domain->is_closed = true;
        interrupt_scopes(domain);
        if (domain->scopes == NULL && domain->reservation_count == 0) {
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
    clr_thread *thread = NULL;
    clr_domain *domain = NULL;

    TRY(thread_for_caller(&thread, error));
    platform_mutex_lock(&registry.lock);

    const clr_status status = empty_domain(thread, id, deadline_after(milliseconds), error);
    if (status == CLR_OK) {
        domain = *link_to(id);
        *link_to(id) = domain->next;
    }
    platform_mutex_unlock(&registry.lock);
    if (domain != NULL) {
        const thread_parking parking = thread_unpark(thread);

        domain_destroy(domain);
        thread_repark(thread, parking);
    }
    return status;
}

static void forget_other_threads(clr_domain *domain)
{
    const clr_thread *own = thread_current();

    for (domain_scope **link = &domain->scopes; *link != NULL;) {
        const system_thread *carrier = (*link)->thread->carrier;

        /* A suspended fiber can be resumed in the child. */
        if (carrier == NULL || (own != NULL && carrier == own->carrier)) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    initialisers_forget_threads(domain, own);
    domain->reservation_count = 0;
    domain->initialised = (platform_condition)PLATFORM_CONDITION_INIT;
}

void scopes_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&registry.lock);
    }
    for (clr_domain *domain = registry.first; domain != NULL; domain = domain->next) {
        if (stage == FORK_BEFORE) {
            domain_lock(domain);
        }
        domain->driver->at_fork(domain, stage);
        if (stage == FORK_IN_CHILD) {
            forget_other_threads(domain);
            open_files_inherit(domain);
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
