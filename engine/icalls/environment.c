/* The process, the machine and their clocks. */

#include "base/platform/machine.h"
#include "base/platform/process.h"
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/ending.h"

int32_t internalCall_System_Environment_get_ProcessorCount(clr_thread *thread)
{
    (void)thread;
    return (int32_t)platform_processor_count();
}

int32_t internalCall_System_Environment_get_ProcessId(clr_thread *thread)
{
    (void)thread;
    return platform_process_id();
}

int32_t internalCall_System_Environment_get_SystemPageSize(clr_thread *thread)
{
    (void)thread;
    return (int32_t)platform_page_bytes();
}

clr_string *
internalCall_System_Environment_SystemName_taking_System_SystemFact(clr_thread *thread,
                                                                    System_SystemFact fact)
{
    const machine_names names = platform_machine_names();
    const char *const facts[] = {
        [System_SystemFact_Name] = names.system,
        [System_SystemFact_Release] = names.release,
        [System_SystemFact_Host] = names.host,
        [System_SystemFact_Processor] = names.processor,
    };

    return string_from_text(thread, facts[fact]);
}

void internalCall_System_Environment_FillRandom_taking_Byte_array(clr_thread *thread,
                                                                  clr_array *bytes)
{
    if (!platform_fill_random(bytes->data, (size_t)bytes->length)) {
        throw_message(thread, FAULT_PLATFORM_NOT_SUPPORTED, "The system gives no random bytes.");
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
    const char *entry = platform_variable_at((size_t)index);

    return entry != NULL ? string_from_text(thread, entry) : NULL;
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
    (void)thread;
    return platform_calendar_time();
}

int32_t internalCall_System_TimeZoneInfo_OffsetAt_taking_Int64(clr_thread *thread,
                                                               int64_t unixSeconds)
{
    (void)thread;
    return platform_utc_offset(unixSeconds);
}
