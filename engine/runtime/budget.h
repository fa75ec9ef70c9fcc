/* Bounds a domain's memory. The domain is charged as it takes memory from the collector. When the
 * charge passes the limit, a collection finds how much of that is still in use. */
#ifndef RUNTIME_BUDGET_H
#define RUNTIME_BUDGET_H

#include "runtime/thread.h"

/* False means that OutOfMemoryException is pending. The domain's lock must not be held. */
bool budget_charge(clr_thread *thread, size_t size);

#endif
