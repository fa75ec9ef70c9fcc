/* Memory that keeps objects alive until its domain ends: statics, handles and the like.
 *
 * It is collected memory on one chain, so a step of the collector reads only what has changed,
 * however much there is. So stores into it need store_reference, as stores into objects do.
 * These functions need the domain's lock. The calling thread may be parked. */
#ifndef RUNTIME_ROOTS_H
#define RUNTIME_ROOTS_H

#include "runtime/thread.h"

/* Make the domain known to the collector, and undo that. The second needs no lock. */
clr_status domain_start_heap(clr_domain *domain, clr_error *error);
void domain_end_heap(clr_domain *domain);

/* Gives zeroed memory. */
clr_status domain_allocate_roots(clr_domain *domain, size_t size, void **out, clr_error *error);

/* Gives a new root that holds object. The thread must be running. out may be NULL. */
clr_status domain_keep(clr_thread *thread, void *object, void **out, clr_error *error);

/* Gives a zeroed object of one of corlib's classes, which lasts as long as the domain. The domain's
 * memory limit does not stop it. */
clr_status domain_new_lasting(clr_domain *domain, const char *name_space, const char *name,
                              void **out, clr_error *error);

#endif
