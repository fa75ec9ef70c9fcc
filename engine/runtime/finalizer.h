/* Runs Finalize methods, on one thread that starts when there is first work for it. */
#ifndef RUNTIME_FINALIZER_H
#define RUNTIME_FINALIZER_H

#include "runtime/thread.h"

/* These do nothing for an object whose class has no finaliser. */
void finalizer_register(clr_object *object);
void finalizer_suppress(clr_object *object);

/* Waits until the objects found unreachable so far have been finalised, or an interrupt comes. */
void finalizer_wait(clr_thread *thread);

/* Drops the finalisers of a domain that is ending, and waits for one that is running. */
void finalizer_forget_domain(clr_domain *domain);

#endif
