/* What several of Linux's files share. */
#ifndef BASE_PLATFORM_LINUX_SYSTEM_H
#define BASE_PLATFORM_LINUX_SYSTEM_H

#include <errno.h>
#include <stdint.h>
#include <time.h>

enum {
    NANOSECONDS_PER_SECOND = 1000000000,
    NANOSECONDS_PER_TICK = 100,
    TICKS_PER_SECOND = NANOSECONDS_PER_SECOND / NANOSECONDS_PER_TICK,
    SMALLEST_STACK = 256 * 1024,
};

/* Turns the result of a system call into the platform layer's. */
static inline int outcome(int result)
{
    return result >= 0 ? result : -errno;
}

static inline int64_t ticks_of(struct timespec time)
{
    return (int64_t)time.tv_sec * TICKS_PER_SECOND + time.tv_nsec / NANOSECONDS_PER_TICK;
}

#endif
