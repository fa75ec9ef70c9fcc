/* Objects, delegates and exceptions. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/class.h"
#include "runtime/method.h"

int32_t internalCall_System_Runtime_CompilerServices_RuntimeHelpers_GetHashCode_taking_Object(
    clr_thread *thread, clr_object *o)
{
    (void)thread;
    return o != NULL ? object_hash(o) : 0;
}

clr_object *
internalCall_System_Runtime_CompilerServices_RuntimeHelpers_TypeOf_taking_Object(clr_thread *thread,
                                                                                 clr_object *value)
{
    return type_object_of(thread, value->class->type);
}

clr_object *
internalCall_System_Runtime_CompilerServices_RuntimeHelpers_Clone_taking_Object(clr_thread *thread,
                                                                                clr_object *value)
{
    return object_clone(thread, value);
}

uint8_t internalCall_System_Runtime_CompilerServices_RuntimeHelpers_HasStack_taking_Int32(
    clr_thread *thread, int32_t size)
{
    return thread_has_stack(thread, (size_t)size);
}

clr_object *internalCall_System_Delegate_NewMulticast_taking_Object_and_Object(clr_thread *thread,
                                                                               clr_object *model,
                                                                               clr_object *parts)
{
    return delegate_new_multicast(thread, model->class, (clr_array *)parts);
}

void internalCall_System_Runtime_ExceptionServices_ExceptionDispatchInfo_Rethrow_taking_System_Exception(
    clr_thread *thread, clr_object *exception)
{
    exception_rethrow(thread, exception);
}

clr_array *internalCall_System_Exception_FramesInFlight(clr_thread *thread, clr_object *self)
{
    return exception_frames_in_flight(thread, self);
}
