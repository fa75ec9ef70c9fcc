/* What Environment.Exit, Environment.FailFast and a failed assertion do.
 *
 * A program that owns its process ends it. Under a host they end only the call: the thread raises
 * an exception that no catch clause or filter sees, so finally blocks release what they hold, and
 * the host's call then returns CLR_EXITED. A thread that the script started has no such call. The
 * host may be waiting for it, though, so the host's calls in that domain are ended in its place. */
#ifndef RUNTIME_ENDING_H
#define RUNTIME_ENDING_H

#include "runtime/thread.h"

/* failure is the message, or NULL for a plain exit. */
void ending_raise(clr_thread *thread, int32_t status, const char *failure);

static inline bool exception_is_ending(const clr_thread *thread, const clr_object *exception)
{
    return exception != NULL && exception == thread->ending;
}

/* Returns the message of the thread's ending, in collected memory. It leaves nothing pending. */
const char *ending_describe(clr_thread *thread);

#endif
