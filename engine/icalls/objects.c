/* Objects, delegates and the collector. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain_scopes.h"
#include "runtime/finalizer.h"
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

clr_object *internalCall_System_WeakReference_Get_taking_IntPtr_ref(clr_thread *thread,
                                                                    intptr_t *cell)
{
    (void)thread;
    return heap_weak_get((void **)cell);
}

/* Without the lock, two threads could leave the cell holding one object and registered for another.
 */
void internalCall_System_WeakReference_Set_taking_IntPtr_ref_and_Object_and_Boolean(
    clr_thread *thread, intptr_t *cell, clr_object *target, uint8_t tracksResurrection)
{
    domain_lock(thread->domain);

    const bool is_set = heap_weak_set((void **)cell, target, tracksResurrection != 0);
    *cell = is_set ? *cell : 0;
    domain_unlock(thread->domain);
    if (!is_set) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
}

void internalCall_System_GC_Collect(clr_thread *thread)
{
    (void)thread;
    heap_collect();
}

void internalCall_System_GC_WaitForPendingFinalizers(clr_thread *thread)
{
    finalizer_await(thread, PLATFORM_NO_DEADLINE);
    if (thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
}

int32_t internalCall_System_GC_CountCollections(clr_thread *thread)
{
    (void)thread;
    return (int32_t)heap_collection_count();
}

int64_t internalCall_System_GC_BytesInUse(clr_thread *thread)
{
    (void)thread;
    return (int64_t)heap_size_in_use();
}

int64_t internalCall_System_GC_BytesAllocated(clr_thread *thread)
{
    (void)thread;
    return (int64_t)heap_total_allocated();
}

void internalCall_System_GC_SetFinalizer_taking_Object_and_Boolean(clr_thread *thread,
                                                                   clr_object *target,
                                                                   uint8_t isWanted)
{
    (void)thread;
    if (isWanted) {
        finalizer_register(target);
    } else {
        finalizer_suppress(target);
    }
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
