/* An object has no lock word. While it is locked or waited for, it has an entry in a table whose
 * stripes each have a mutex, so objects that are never locked cost nothing. */
#include "runtime/monitor.h"

#include "base/platform/platform.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"

enum {
    STRIPE_COUNT = 64,
};

/* A thread in monitor_wait. */
typedef struct waiter {
    struct waiter *next;
    platform_condition pulsed;
    bool is_pulsed;
} waiter;

/* Is scanned, so that a locked object's address is never given to another. */
typedef struct monitor {
    const clr_object *object; /* NULL if the entry is free. */
    struct monitor *next;
    const clr_thread *owner;
    uint32_t depth;
    uint32_t user_count; /* Threads that hold it, want it or wait on it. */
    waiter *waiters;
    platform_condition released;
} monitor;

typedef struct {
    platform_mutex lock;
    monitor *monitors;
} stripe;

static stripe stripes[STRIPE_COUNT];

static stripe *lock_stripe(const clr_object *object)
{
    stripe *home = &stripes[(uintptr_t)object / HEAP_GRANULE % STRIPE_COUNT];

    platform_mutex_lock(&home->lock);
    return home;
}

static monitor *find(const stripe *home, const clr_object *object)
{
    monitor *entry = home->monitors;

    while (entry != NULL && entry->object != object) {
        entry = entry->next;
    }
    return entry;
}

static monitor *find_or_add(stripe *home, const clr_object *object)
{
    monitor *entry = find(home, object);

    entry = entry != NULL ? entry : find(home, NULL);
    if (entry == NULL) {
        entry = heap_allocate_roots(sizeof *entry);
        if (entry == NULL) {
            return NULL;
        }
        entry->next = home->monitors;
        home->monitors = entry;
    }
    entry->object = object;
    return entry;
}

static bool acquire(const clr_thread *thread, stripe *home, monitor *entry, int32_t timeout)
{
    const int64_t deadline = entry->owner != NULL ? deadline_after(timeout) : 0;

    while (entry->owner != NULL) {
        if (!thread_wait(thread, &entry->released, &home->lock, deadline) && entry->owner != NULL) {
            return false;
        }
    }
    entry->owner = thread;
    return true;
}

static void release(monitor *entry)
{
    entry->owner = NULL;
    if (entry->user_count > 1) {
        platform_condition_signal(&entry->released);
    }
}

static void leave(monitor *entry)
{
    if (--entry->user_count == 0) {
        entry->object = NULL;
    }
}

bool monitor_enter(clr_thread *thread, clr_object *object, int32_t timeout)
{
    stripe *home = lock_stripe(object);
    monitor *entry = find_or_add(home, object);
    bool is_held = entry != NULL && entry->owner == thread;

    if (is_held) {
        entry->depth++;
    } else if (entry != NULL) {
        entry->user_count++;
        is_held = acquire(thread, home, entry, timeout);
        if (is_held) {
            entry->depth = 1;
        } else {
            leave(entry);
        }
    }
    platform_mutex_unlock(&home->lock);
    if (entry == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    } else if (!is_held && thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
    return is_held;
}

/* Returns the entry with its stripe locked, or raises if the thread does not hold it. */
static monitor *find_held(clr_thread *thread, const clr_object *object, stripe **home)
{
    *home = lock_stripe(object);

    monitor *entry = find(*home, object);
    if (entry == NULL || entry->owner != thread) {
        platform_mutex_unlock(&(*home)->lock);
        throw_fault(thread, FAULT_SYNCHRONIZATION_LOCK);
        return NULL;
    }
    return entry;
}

void monitor_exit(clr_thread *thread, clr_object *object)
{
    stripe *home = NULL;
    monitor *entry = find_held(thread, object, &home);

    if (entry == NULL) {
        return;
    }
    if (--entry->depth == 0) {
        release(entry);
        leave(entry);
    }
    platform_mutex_unlock(&home->lock);
}

bool monitor_is_entered(const clr_thread *thread, const clr_object *object)
{
    stripe *home = lock_stripe(object);
    const monitor *entry = find(home, object);
    const bool is_held = entry != NULL && entry->owner == thread;

    platform_mutex_unlock(&home->lock);
    return is_held;
}

static waiter **link_to(monitor *entry, const waiter *sought)
{
    waiter **link = &entry->waiters;

    while (*link != sought) {
        link = &(*link)->next;
    }
    return link;
}

bool monitor_wait(clr_thread *thread, clr_object *object, int32_t timeout)
{
    const int64_t deadline = deadline_after(timeout);
    waiter self = {.pulsed = PLATFORM_CONDITION_INIT};
    stripe *home = NULL;
    monitor *entry = find_held(thread, object, &home);
    bool has_time = true;

    if (entry == NULL) {
        return false;
    }

    const uint32_t depth = entry->depth;
    *link_to(entry, NULL) = &self;
    release(entry);
    while (!self.is_pulsed && has_time) {
        has_time = thread_wait(thread, &self.pulsed, &home->lock, deadline);
    }
    if (!self.is_pulsed) {
        *link_to(entry, &self) = self.next;
    }
    if (acquire(thread, home, entry, -1)) {
        entry->depth = depth;
    } else {
        leave(entry);
    }
    platform_mutex_unlock(&home->lock);
    if (thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
    return self.is_pulsed;
}

void monitor_pulse(clr_thread *thread, clr_object *object, bool wakes_all)
{
    stripe *home = NULL;
    monitor *entry = find_held(thread, object, &home);

    if (entry == NULL) {
        return;
    }
    for (bool wakes = true; wakes && entry->waiters != NULL; wakes = wakes_all) {
        waiter *first = entry->waiters;

        entry->waiters = first->next;
        first->is_pulsed = true;
        platform_condition_signal(&first->pulsed);
    }
    platform_mutex_unlock(&home->lock);
}

void monitor_forget_domain(const clr_domain *domain)
{
    for (stripe *home = stripes; home < stripes + STRIPE_COUNT; home++) {
        platform_mutex_lock(&home->lock);
        for (monitor *entry = home->monitors; entry != NULL; entry = entry->next) {
            if (entry->object != NULL && entry->object->class->domain == domain) {
                *entry = (monitor){.next = entry->next};
            }
        }
        platform_mutex_unlock(&home->lock);
    }
}

void monitors_at_fork(fork_stage stage)
{
    for (stripe *home = stripes; home < stripes + STRIPE_COUNT; home++) {
        if (stage == FORK_BEFORE) {
            platform_mutex_lock(&home->lock);
            continue;
        }
        /* The waiters lie on the stacks of threads that the child does not have. */
        for (monitor *entry = home->monitors; stage == FORK_IN_CHILD && entry != NULL;
             entry = entry->next) {
            entry->waiters = NULL;
            entry->released = (platform_condition)PLATFORM_CONDITION_INIT;
        }
        platform_mutex_unlock(&home->lock);
    }
}
