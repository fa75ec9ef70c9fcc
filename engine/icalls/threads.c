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

int32_t internalCall_System_Environment_get_CurrentManagedThreadId(clr_thread *thread)
{
    (void)thread;
    static _Atomic int32_t last_id;
    static _Thread_local int32_t id;

    if (id == 0) {
        id = ++last_id;
    }
    return id;
}
