/* Runs Finalize methods. Each domain has its own queue, and a thread that starts when there is
 * first work for it, so a finaliser that never returns holds up no other domain. */
#ifndef RUNTIME_FINALIZER_H
#define RUNTIME_FINALIZER_H

#include "runtime/fork.h"
#include "runtime/thread.h"

clr_status finalizer_add_domain(clr_domain *domain, clr_error *error);

/* Drops the finalisers of a domain that is ending, and waits for its thread to end. */
void finalizer_forget_domain(clr_domain *domain);

/* These do nothing for an object whose class has no finaliser. */
void finalizer_register(clr_object *object);
void finalizer_suppress(clr_object *object);

/* Waits until the domain's objects that have been found unreachable so far are finalised, or for
 * the deadline or an interrupt. Says whether any has been finalised since the latest such wait. */
bool finalizer_await(clr_thread *thread, int64_t deadline);

void finalizers_at_fork(fork_stage stage);

#endif
