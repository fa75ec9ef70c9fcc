/* Threads, locks and conditions. */
#ifndef BASE_PLATFORM_THREADS_H
#define BASE_PLATFORM_THREADS_H

#include "base/common.h"

/* Room for the system's own objects. Zeroed ones are ready, and none needs destroying. */
typedef struct {
    uint64_t storage[6];
} platform_mutex;

typedef struct {
    uint64_t storage[6];
} platform_condition;

/* clang-format off */
#define PLATFORM_MUTEX_INIT {{0}}
#define PLATFORM_CONDITION_INIT {{0}}
/* clang-format on */

#define PLATFORM_NO_DEADLINE INT64_MAX

void platform_mutex_lock(platform_mutex *mutex);
bool platform_mutex_try_lock(platform_mutex *mutex);
void platform_mutex_unlock(platform_mutex *mutex);

/* False means that the deadline, on platform_clock, has passed. */
bool platform_condition_wait(platform_condition *condition, platform_mutex *mutex,
                             int64_t deadline);
void platform_condition_signal(platform_condition *condition);
void platform_condition_broadcast(platform_condition *condition);

/* Starts a thread that nobody joins. stack_size may be 0. */
bool platform_thread_start(void *(*run)(void *argument), void *argument, size_t stack_size);
void platform_thread_yield(void);

/* Has release(value) called when the calling thread ends. Every call passes the same function. */
bool platform_at_thread_exit(void (*release)(void *value), void *value);

/* Has the three run round each fork(): before it, and afterwards in the parent and in the child. */
void platform_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

#endif
