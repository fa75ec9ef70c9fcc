/* An object has no lock word. While it is locked or waited for, it has an entry in a table whose
 * stripes each have a mutex, so objects that are never locked cost nothing. */
#include "runtime/monitor.h"

#include <stdlib.h>

#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"

enum {
    STRIPE_COUNT = 64,
    SPARE_LIMIT = 4, /* The free entries that a stripe keeps. */
};

/* A thread in monitor_wait. */
typedef struct waiter {
    struct waiter *next;
    platform_condition pulsed;
    bool is_pulsed;
} waiter;

/* Is scanned, so that a locked object's address is never given to another. */
typedef struct monitor {
    const clr_object *object;
    struct monitor *next;
    const clr_thread *owner;
    uint32_t depth;
    uint32_t user_count; /* Threads that hold it, want it or wait on it. */
    waiter *waiters;
    platform_condition released;
} monitor;

typedef struct {
    platform_mutex lock;
    monitor **buckets;
    size_t bucket_count; /* A power of two, or 0. */
    size_t count;
    monitor *spare;
    uint32_t spare_count;
} stripe;

static stripe stripes[STRIPE_COUNT];

static size_t hash_of(const clr_object *object)
{
    return (size_t)((uintptr_t)object * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static stripe *lock_stripe(const clr_object *object)
{
    stripe *home = &stripes[hash_of(object) % STRIPE_COUNT];

    platform_mutex_lock(&home->lock);
    return home;
}

/* Returns the link that points to the object's entry, or that ends its bucket. */
static monitor **link_for(const stripe *home, const clr_object *object)
{
    monitor **link = &home->buckets[hash_of(object) / STRIPE_COUNT & (home->bucket_count - 1)];

    while (*link != NULL && (*link)->object != object) {
        link = &(*link)->next;
    }
    return link;
}

static monitor *find(const stripe *home, const clr_object *object)
{
    return home->count != 0 ? *link_for(home, object) : NULL;
}

static bool grow(stripe *home)
{
    monitor **old = home->buckets;
    const size_t old_count = home->bucket_count;
    const size_t count = MAX_OF(old_count * 2, (size_t)2);
    monitor **buckets = calloc(count, sizeof(monitor *));

    if (buckets == NULL) {
        return false;
    }
    home->buckets = buckets;
    home->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        while (old[i] != NULL) {
            monitor *entry = old[i];

            old[i] = entry->next;
            entry->next = NULL;
            *link_for(home, entry->object) = entry;
        }
    }
    free(old);
    return true;
}

static monitor *find_or_add(stripe *home, const clr_object *object)
{
    if (home->count == home->bucket_count && find(home, object) == NULL && !grow(home)) {
        return NULL;
    }

    monitor **link = link_for(home, object);
    if (*link != NULL) {
        return *link;
    }
    if (home->spare != NULL) {
        *link = home->spare;
        home->spare = home->spare->next;
        home->spare_count--;
    } else {
        *link = heap_allocate_roots(sizeof **link);
    }
    if (*link != NULL) {
        (*link)->object = object;
        (*link)->next = NULL;
        home->count++;
    }
    return *link;
}

static void remove_entry(stripe *home, monitor **link)
{
    monitor *entry = *link;

    *link = entry->next;
    home->count--;
    if (home->spare_count == SPARE_LIMIT) {
        heap_free_roots(entry);
    } else {
        entry->object = NULL;
        entry->next = home->spare;
        home->spare = entry;
        home->spare_count++;
    }
}

static bool acquire(clr_thread *thread, stripe *home, monitor *entry, int32_t timeout)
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

static void leave(stripe *home, monitor *entry)
{
    if (--entry->user_count == 0) {
        remove_entry(home, link_for(home, entry->object));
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
            leave(home, entry);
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
        leave(home, entry);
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
        leave(home, entry);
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
        for (size_t i = 0; i < home->bucket_count; i++) {
            for (monitor **link = &home->buckets[i]; *link != NULL;) {
                if ((*link)->object->class->domain == domain) {
                    **link = (monitor){.next = (*link)->next};
                    remove_entry(home, link);
                } else {
                    link = &(*link)->next;
                }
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
        for (size_t i = 0; stage == FORK_IN_CHILD && i < home->bucket_count; i++) {
            for (monitor *entry = home->buckets[i]; entry != NULL; entry = entry->next) {
                entry->waiters = NULL;
                entry->released = (platform_condition)PLATFORM_CONDITION_INIT;
            }
        }
        platform_mutex_unlock(&home->lock);
    }
}
