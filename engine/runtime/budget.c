#include "runtime/budget.h"

#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/heap.h"

enum {
    SLACK_DIVISOR = 8, /* A domain near its limit is measured no more often than this allows. */
};

typedef struct {
    const clr_domain *domain;
    const void *last_class;
    size_t size;
} census;

/* Not all that is collected is an object, so the first word is only compared, never followed. */
static void count_object(void *object, size_t size, void *context)
{
    census *count = context;
    const void *class = *(void **)object;

    if (class != NULL &&
        (class == count->last_class ||
         map_find(&count->domain->classes, span_of(&class, sizeof class)) != NULL)) {
        count->last_class = class;
        count->size += size;
    }
}

static size_t lasting_size(const clr_domain *domain)
{
    return domain->types.memory.size + domain->root_size + domain->code_size;
}

bool budget_charge(clr_thread *thread, size_t size)
{
    clr_domain *domain = thread->domain;
    const size_t limit = domain->memory_limit;
    census count = {.domain = domain};

    if (limit == 0 || (size <= limit && (domain->charge += size) + lasting_size(domain) <= limit)) {
        return true;
    }
    heap_collect();
    domain_lock(domain);
    heap_visit_live(count_object, &count);

    const size_t used = count.size + lasting_size(domain);
    const bool fits = used <= limit && size <= limit - used;
    const size_t room = fits ? limit - used - size : 0;
    const size_t slack = fits ? limit / SLACK_DIVISOR - MIN_OF(room, limit / SLACK_DIVISOR) : 0;
    const size_t charge = count.size + (fits ? size : 0);
    domain->charge = charge - MIN_OF(charge, slack);
    domain_unlock(domain);
    if (!fits) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return fits;
}
