/* Keeps the engine whole in both processes after fork().
 *
 * The child has only the thread that forked. So the engine's locks are all held across the fork,
 * and the child forgets the other threads. corlib's pool and timers do the same, in
 * System.Threading.Forking. A lock that another thread held in the program's own code stays held.
 */
#ifndef RUNTIME_FORK_H
#define RUNTIME_FORK_H

#include "runtime/thread.h"

typedef enum {
    FORK_BEFORE,
    FORK_IN_PARENT,
    FORK_IN_CHILD,
} fork_stage;

/* Installs the handlers, once for the process. The collector must have started. */
void fork_watch(void);

/* Starts the pool's and the timers' threads again, if the thread's domain has been through a fork
 * since. An exception may be pending afterwards. */
void fork_resume(clr_thread *thread);

#endif
