#include "base/platform/threads.h"

#include <pthread.h>
#include <sched.h>

#include "base/platform/linux/system.h"

static_assert(sizeof(platform_mutex) >= sizeof(pthread_mutex_t), "a mutex does not fit");
static_assert(sizeof(platform_condition) >= sizeof(pthread_cond_t), "a condition does not fit");

/* The static initialisers of glibc and musl are all zeros. */
static pthread_mutex_t *own_mutex(platform_mutex *mutex)
{
    return (pthread_mutex_t *)mutex;
}

static pthread_cond_t *own_condition(platform_condition *condition)
{
    return (pthread_cond_t *)condition;
}

void platform_mutex_lock(platform_mutex *mutex)
{
#ifdef __SANITIZE_THREAD__
    /* TSan holds back signals during pthread_mutex_lock, so the collector could not stop us. */
    while (!platform_mutex_try_lock(mutex)) {
        sched_yield();
    }
#else
    pthread_mutex_lock(own_mutex(mutex));
#endif
}

bool platform_mutex_try_lock(platform_mutex *mutex)
{
    return pthread_mutex_trylock(own_mutex(mutex)) == 0;
}

void platform_mutex_unlock(platform_mutex *mutex)
{
    pthread_mutex_unlock(own_mutex(mutex));
}

bool platform_condition_wait(platform_condition *condition, platform_mutex *mutex, int64_t deadline)
{
    if (deadline == PLATFORM_NO_DEADLINE) {
        return pthread_cond_wait(own_condition(condition), own_mutex(mutex)) == 0;
    }

    const struct timespec until = {.tv_sec = (time_t)(deadline / NANOSECONDS_PER_SECOND),
                                   .tv_nsec = (long)(deadline % NANOSECONDS_PER_SECOND)};
    return pthread_cond_clockwait(own_condition(condition), own_mutex(mutex), CLOCK_MONOTONIC,
                                  &until) == 0;
}

void platform_condition_signal(platform_condition *condition)
{
    pthread_cond_signal(own_condition(condition));
}

void platform_condition_broadcast(platform_condition *condition)
{
    pthread_cond_broadcast(own_condition(condition));
}

bool platform_thread_start(void *(*run)(void *argument), void *argument, size_t stack_size)
{
    pthread_attr_t attributes;
    pthread_t started;

    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (stack_size != 0) {
        pthread_attr_setstacksize(&attributes, stack_size + SMALLEST_STACK);
    }

    const bool has_started = pthread_create(&started, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void platform_thread_yield(void)
{
    sched_yield();
}

bool platform_at_thread_exit(void (*release)(void *value), void *value)
{
    static platform_mutex lock = PLATFORM_MUTEX_INIT;
    static pthread_key_t key;
    static bool has_key;

    platform_mutex_lock(&lock);
    has_key = has_key || pthread_key_create(&key, release) == 0;

    const bool is_set = has_key && pthread_setspecific(key, value) == 0;
    platform_mutex_unlock(&lock);
    return is_set;
}

void platform_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}
