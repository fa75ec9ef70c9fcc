/* The process, the machine and their clocks. */
#include <errno.h>
#include <sched.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/ending.h"

int32_t internalCall_System_Environment_get_ProcessorCount(clr_thread *thread)
{
    cpu_set_t allowed;

    (void)thread;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

int32_t internalCall_System_Environment_get_ProcessId(clr_thread *thread)
{
    (void)thread;
    return getpid();
}

int32_t internalCall_System_Environment_get_SystemPageSize(clr_thread *thread)
{
    (void)thread;
    return (int32_t)sysconf(_SC_PAGESIZE);
}

clr_string *
internalCall_System_Environment_SystemName_taking_System_SystemFact(clr_thread *thread,
                                                                    System_SystemFact fact)
{
    struct utsname names = {0};
    const char *const facts[] = {
        [System_SystemFact_Name] = names.sysname,
        [System_SystemFact_Release] = names.release,
        [System_SystemFact_Host] = names.nodename,
        [System_SystemFact_Processor] = names.machine,
    };

    uname(&names);
    return string_from_text(thread, facts[fact]);
}

void internalCall_System_Environment_FillRandom_taking_Byte_array(clr_thread *thread,
                                                                  clr_array *bytes)
{
    for (ssize_t total = 0; total < bytes->length;) {
        const ssize_t done = getrandom(bytes->data + total, (size_t)(bytes->length - total), 0);

        if (done < 0 && errno != EINTR) {
            throw_message(thread, FAULT_PLATFORM_NOT_SUPPORTED,
                          "The system gives no random bytes.");
            return;
        }
        total += MAX_OF(done, 0);
    }
}

int32_t *internalCall_System_Environment_ExitCodeAddress(clr_thread *thread)
{
    return &thread->domain->exit_code;
}

clr_string *internalCall_System_Environment_ArgumentAt_taking_Int32(clr_thread *thread,
                                                                    int32_t index)
{
    const clr_domain *domain = thread->domain;

    return index < domain->argument_count ? string_from_text(thread, domain->arguments[index])
                                          : NULL;
}

/* index is at most one past the last. */
clr_string *internalCall_System_Environment_VariableAt_taking_Int32(clr_thread *thread,
                                                                    int32_t index)
{
    return environ != NULL && environ[index] != NULL ? string_from_text(thread, environ[index])
                                                     : NULL;
}

void internalCall_System_Environment_Terminate_taking_Int32_and_String(clr_thread *thread,
                                                                       int32_t status,
                                                                       clr_string *failure)
{
    ending_raise_string(thread, status, failure);
}

void internalCall_System_Lifetime_RequestShutdown(clr_thread *thread)
{
    thread->domain->needs_shutdown = true;
}

int64_t internalCall_System_Diagnostics_Stopwatch_GetTimestamp(clr_thread *thread)
{
    (void)thread;
    return platform_clock();
}

/* In units of 100 ns. */
int64_t internalCall_System_TimeZoneInfo_UnixNow(clr_thread *thread)
{
    struct timespec now = {0};

    (void)thread;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 10000000 + now.tv_nsec / 100;
}

int32_t internalCall_System_TimeZoneInfo_OffsetAt_taking_Int64(clr_thread *thread,
                                                               int64_t unixSeconds)
{
    const time_t moment = (time_t)unixSeconds;
    struct tm local;

    (void)thread;
    return localtime_r(&moment, &local) != NULL ? (int32_t)local.tm_gmtoff : 0;
}
