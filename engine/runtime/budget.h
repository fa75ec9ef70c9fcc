/* Bounds a domain's memory. The domain is charged as it takes memory from the collector. When the
 * charge passes the limit, a collection finds how much of that is still in use. */
#ifndef RUNTIME_BUDGET_H
#define RUNTIME_BUDGET_H

#include "runtime/thread.h"

/* False means that OutOfMemoryException is pending. The domain's lock must not be held. */
bool budget_charge(clr_thread *thread, size_t size);

/* For code that can do without the memory. It neither collects nor raises. */
bool budget_charge_quietly(clr_domain *domain, size_t size);

/* The same as the first for memory outside the heap, such as a stack, which counts until it is
 * released. */
bool budget_reserve(clr_thread *thread, size_t size);
void budget_release(clr_domain *domain, size_t size);

/* Returns how much the compiler may use while it works, or 0 if the domain has no limit. Garbage
 * counts against that until budget_measure has run. Needs the domain's lock. */
size_t budget_working_room(const clr_domain *domain);

/* Collects, and finds what the domain really uses. The domain's lock must not be held. */
void budget_measure(clr_thread *thread);

#endif
