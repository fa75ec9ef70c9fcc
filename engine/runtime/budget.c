#include "runtime/budget.h"

#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/finalizer.h"

enum {
    SLACK_DIVISOR = 8, /* A domain near its limit is measured no more often than this allows. */
    FINALIZER_PATIENCE = 100, /* Milliseconds. */
};

static size_t lasting_size(const clr_domain *domain)
{
    return domain->types.memory.size + domain->code_size + domain->reserved_size;
}

void budget_measure(clr_thread *thread)
{
    assert(!domain_is_locked());
    heap_collect(&thread->mutator);

    clr_domain *domain = thread->domain;
    const uint64_t survivors = heap_get_statistics(NULL).survived_size;
    const size_t size = heap_measure_owner(&domain->heap);
    domain_lock(domain);
    domain->charge = domain->known_size = size;
    domain->known_survivors = survivors;
    domain_unlock(domain);
}

/* Most garbage dies young, and the domain cannot have grown by more than has survived in the whole
 * heap. If that leaves it plenty of room, it is charged with no full collection. */
static bool fits_after_a_step(clr_thread *thread, size_t size)
{
    clr_domain *domain = thread->domain;
    const size_t room = domain->memory_limit - domain->memory_limit / SLACK_DIVISOR;

    heap_collect_young(&thread->mutator);

    const uint64_t survivors = heap_get_statistics(NULL).survived_size;
    domain_lock(domain);

    const uint64_t grown = survivors - MIN_OF(survivors, domain->known_survivors);
    const uint64_t most = domain->known_size + grown + size;
    const bool fits = size <= room && most + lasting_size(domain) <= room;
    if (fits) {
        domain->charge = (size_t)most;
    }
    domain_unlock(domain);
    return fits;
}

/* Measures the domain, and charges it if size then fits. */
static bool fits_after_measuring(clr_thread *thread, size_t size)
{
    clr_domain *domain = thread->domain;
    const size_t limit = domain->memory_limit;

    budget_measure(thread);

    const size_t live = domain->charge;
    const size_t used = live + lasting_size(domain);
    if (used > limit || size > limit - used) {
        return false;
    }

    const size_t slack = limit / SLACK_DIVISOR - MIN_OF(limit - used - size, limit / SLACK_DIVISOR);
    domain->charge = live + size - MIN_OF(live + size, slack);
    return true;
}

bool budget_charge(clr_thread *thread, size_t size)
{
    clr_domain *domain = thread->domain;
    const size_t limit = domain->memory_limit;

    if (limit == 0 || (size <= limit && (domain->charge += size) + lasting_size(domain) <= limit)) {
        return true;
    }

    /* Garbage that has a finaliser outlives the first collection. */
    if (fits_after_a_step(thread, size) || fits_after_measuring(thread, size) ||
        (finalizer_await(thread, deadline_after(FINALIZER_PATIENCE)) &&
         fits_after_measuring(thread, size))) {
        return true;
    }
    throw_fault(thread, FAULT_OUT_OF_MEMORY);
    return false;
}

bool budget_charge_quietly(clr_domain *domain, size_t size)
{
    const size_t limit = domain->memory_limit;

    /* The charge includes garbage, so it has to be well past the limit to mean anything. */
    return limit == 0 ||
           (domain->charge += size) + lasting_size(domain) <= limit + limit / SLACK_DIVISOR;
}

bool budget_reserve(clr_thread *thread, size_t size)
{
    thread->domain->reserved_size += size;
    if (!budget_charge(thread, 0)) {
        budget_release(thread->domain, size);
        return false;
    }
    return true;
}

void budget_release(clr_domain *domain, size_t size)
{
    domain->reserved_size -= size;
}

size_t budget_working_room(const clr_domain *domain)
{
    const size_t limit = domain->memory_limit;
    const size_t used = domain->charge + lasting_size(domain);

    return MAX_OF(limit - MIN_OF(used, limit), limit / SLACK_DIVISOR);
}
