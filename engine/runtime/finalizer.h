/* Runs Finalize methods. Each domain has its own queue, and a thread that starts when there is
 * first work for it, so a finaliser that never returns holds up no other domain. */
#ifndef RUNTIME_FINALIZER_H
#define RUNTIME_FINALIZER_H

#include "heap/heap.h"
#include "runtime/fork.h"
#include "runtime/thread.h"

clr_status finalizer_add_domain(clr_domain *domain, clr_error *error);

/* Drops the finalisers of a domain that is ending, and waits for its thread to end. */
void finalizer_forget_domain(clr_domain *domain);

/* For a domain's heap_owner. */
void finalizer_wake(heap_owner *owner);

/* Says whether the object's finaliser, if it has one, is to run. False means that
 * OutOfMemoryException is pending. */
bool finalizer_set(clr_thread *thread, clr_object *object, bool is_wanted);

/* Waits until the domain's objects that have been found unreachable so far are finalised, or for
 * the deadline or an interrupt. Says whether any has been finalised since the latest such wait. */
bool finalizer_await(clr_thread *thread, int64_t deadline);

void finalizers_at_fork(fork_stage stage);

#endif
