/* System.Threading.Monitor. Timeouts are in milliseconds, and -1 waits for ever. Exit, wait and
 * pulse raise SynchronizationLockException unless the thread holds the lock. */
#ifndef RUNTIME_MONITOR_H
#define RUNTIME_MONITOR_H

#include "runtime/fork.h"
#include "runtime/thread.h"

bool monitor_enter(clr_thread *thread, clr_object *object, int32_t timeout);
void monitor_exit(clr_thread *thread, clr_object *object);
bool monitor_is_entered(const clr_thread *thread, const clr_object *object);
bool monitor_wait(clr_thread *thread, clr_object *object, int32_t timeout);
void monitor_pulse(clr_thread *thread, clr_object *object, bool wakes_all);

/* Drops the locks that interrupted threads left held in a domain that is ending. */
void monitor_forget_domain(const clr_domain *domain);

void monitors_at_fork(fork_stage stage);

#endif
