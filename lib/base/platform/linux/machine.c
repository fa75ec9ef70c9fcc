#include "base/platform/machine.h"

#include <sched.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/platform/linux/system.h"

machine_names platform_machine_names(void)
{
    struct utsname found = {0};
    machine_names names;

    uname(&found);
    snprintf(names.system, sizeof names.system, "%s", found.sysname);
    snprintf(names.release, sizeof names.release, "%s", found.release);
    snprintf(names.host, sizeof names.host, "%s", found.nodename);
    snprintf(names.processor, sizeof names.processor, "%s", found.machine);
    return names;
}

uint32_t platform_processor_count(void)
{
    cpu_set_t allowed;
    const long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);

    return (uint32_t)MAX_OF(count, 1);
}

uint32_t platform_page_bytes(void)
{
    return (uint32_t)sysconf(_SC_PAGESIZE);
}

int64_t platform_clock(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

int64_t platform_calendar_time(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_REALTIME, &now);
    return ticks_of(now);
}

int32_t platform_utc_offset(int64_t seconds)
{
    const time_t moment = (time_t)seconds;
    struct tm local;

    return localtime_r(&moment, &local) != NULL ? (int32_t)local.tm_gmtoff : 0;
}

bool platform_fill_random(uint8_t *bytes, size_t size)
{
    for (size_t total = 0; total < size;) {
        const ssize_t done = getrandom(bytes + total, size - total, 0);

        if (done < 0 && errno != EINTR) {
            return false;
        }
        total += (size_t)MAX_OF(done, 0);
    }
    return true;
}
