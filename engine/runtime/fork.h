/* Keeps the engine whole in both processes after fork().
 *
 * The child has only the thread that forked. So the engine's locks are all held across the fork,
 * and the child forgets the other threads. What those held in managed code stays held. */
#ifndef RUNTIME_FORK_H
#define RUNTIME_FORK_H

typedef enum {
    FORK_BEFORE,
    FORK_IN_PARENT,
    FORK_IN_CHILD,
} fork_stage;

/* Installs the handlers, once for the process. The collector must have started. */
void fork_watch(void);

#endif
