/* System.Threading. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/method.h"
#include "runtime/monitor.h"

uint8_t internalCall_System_Threading_Monitor_Acquire_taking_Object_and_Int32(clr_thread *thread,
                                                                              clr_object *obj,
                                                                              int32_t timeout)
{
    return monitor_enter(thread, obj, timeout);
}

void internalCall_System_Threading_Monitor_Release_taking_Object(clr_thread *thread,
                                                                 clr_object *obj)
{
    monitor_exit(thread, obj);
}

uint8_t internalCall_System_Threading_Monitor_IsHeld_taking_Object(clr_thread *thread,
                                                                   clr_object *obj)
{
    return monitor_is_entered(thread, obj);
}

uint8_t internalCall_System_Threading_Monitor_Await_taking_Object_and_Int32(clr_thread *thread,
                                                                            clr_object *obj,
                                                                            int32_t timeout)
{
    return monitor_wait(thread, obj, timeout);
}

void internalCall_System_Threading_Monitor_Wake_taking_Object_and_Boolean(clr_thread *thread,
                                                                          clr_object *obj,
                                                                          uint8_t wakesAll)
{
    monitor_pulse(thread, obj, wakesAll != 0);
}

static _Atomic int32_t last_thread_id;
static _Thread_local int32_t thread_id;

int32_t internalCall_System_Environment_get_CurrentManagedThreadId(clr_thread *thread)
{
    (void)thread;
    if (thread_id == 0) {
        thread_id = ++last_thread_id;
    }
    return thread_id;
}

int32_t internalCall_System_Threading_Thread_NewId(clr_thread *thread)
{
    (void)thread;
    return ++last_thread_id;
}

void internalCall_System_Threading_Thread_SetId_taking_Int32(clr_thread *thread, int32_t id)
{
    (void)thread;
    thread_id = id;
}

uint8_t internalCall_System_Threading_Thread_IsEntryThread(clr_thread *thread)
{
    return thread->domain->entry_thread == thread;
}

uint8_t internalCall_System_Threading_Thread_Yield(clr_thread *thread)
{
    (void)thread;
    platform_thread_yield();
    return true;
}

void internalCall_System_Threading_Thread_Launch_taking_System_Threading_Thread_and_Int32(
    clr_thread *thread, clr_object *subject, int32_t stackSize)
{
    thread_start(thread, subject, (size_t)stackSize);
}

void internalCall_System_Threading_Forking_RequestNotice(clr_thread *thread)
{
    thread->domain->needs_fork_notice = true;
}
