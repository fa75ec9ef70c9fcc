/* What Environment.Exit, Environment.FailFast and a failed assertion do.
 *
 * A program that owns its process ends it. Under a host they end only the call. The thread's scope
 * is then "ending" until the host has been told, and the thread raises an exception that no catch
 * clause or filter sees. Finally blocks run. They may throw and catch exceptions of their own, but
 * one that leaves such a block turns back into the ending, so the script cannot go on.
 *
 * A thread that the script started has no call to end. The host may be waiting for it, though, so
 * the host's calls in that domain are ended in its place. If there are none, the next one is. */
#ifndef RUNTIME_ENDING_H
#define RUNTIME_ENDING_H

#include "runtime/thread.h"

typedef struct {
    bool is_set;
    bool is_failure; /* It is not a plain exit. */
    int32_t status;
} ending_cause;

/* Part of a domain_scope. */
typedef struct {
    ending_cause cause;
    char *message; /* From malloc; may be NULL. */

    /* The innermost try block with a handler, when the latest finally block began. That one and
     * those around it must catch nothing more. */
    const handler_record *doomed_record;
    int32_t doomed_clause;
} ending_state;

/* failure is the message, or NULL for a plain exit. The second takes it as a managed string, and
 * needs no room in the managed heap. */
void ending_raise(clr_thread *thread, int32_t status, const char *failure);
void ending_raise_string(clr_thread *thread, int32_t status, const clr_string *failure);

/* Says whether the thread's scope is ending. One that another thread has asked to end begins now.
 */
bool thread_is_ending(clr_thread *thread);

/* Returns the exception that unwinds the stack. It belongs to the domain. */
clr_object *ending_exception(clr_thread *thread);

bool exception_is_ending(const clr_thread *thread, const clr_object *exception);

/* Returns the message of the thread's ending, which lasts until that is finished. */
const char *ending_describe(const clr_thread *thread);

/* Lets the scope run code as usual again. */
void ending_finish(clr_thread *thread);

#endif
