/* System.Runtime.InteropServices. */
#include <stdlib.h>

#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "interop/marshal.h"
#include "runtime/class.h"
#include "runtime/handles.h"

intptr_t @GCHandle.New(clr_object *target, System_Runtime_InteropServices_GCHandleType kind)
{
    return (intptr_t)handle_new(thread, (handle_kind)kind, target);
}

clr_object *@GCHandle.Get(intptr_t handle)
{
    return handle_get(pointer_at(handle));
}

void @GCHandle.Set(intptr_t handle, clr_object *target)
{
    handle_set(thread, pointer_at(handle), target);
}

void @GCHandle.Release(intptr_t handle)
{
    handle_free(pointer_at(handle));
}

System_Runtime_InteropServices_GCHandleType @GCHandle.KindOf(intptr_t handle)
{
    return (int32_t)handle_kind_of(pointer_at(handle));
}

uint8_t @GCHandle.HoldsReferences(clr_object *target)
{
    return target->class->has_references;
}

void *@NativeMemory.Realloc(void *ptr, uintptr_t byteCount)
{
    void *memory = realloc(ptr, MAX_OF(byteCount, 1));

    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}

void @NativeMemory.Free(void *ptr)
{
    free(ptr);
}

int32_t *@Marshal.LastError()
{
    return &thread->last_error;
}

int32_t @Marshal.NativeSize(intptr_t type)
{
    return marshal_size_of(thread, type_at(type));
}

int32_t @Marshal.NativeOffset(intptr_t field)
{
    return marshal_offset_of(thread, field_at(field));
}

void @Marshal.ToNative(clr_object *structure, void *native)
{
    marshal_to_native(thread, structure, native);
}

void @Marshal.FromNative(void *native, clr_object *structure)
{
    marshal_from_native(thread, native, structure);
}

void @Marshal.Destroy(intptr_t type, void *native)
{
    marshal_destroy(thread, type_at(type), native);
}

void *@Marshal.PointerFor(clr_object *callback)
{
    return marshal_delegate_to_pointer(thread, callback);
}

clr_object *@Marshal.DelegateFor(intptr_t type, void *function)
{
    return marshal_pointer_to_delegate(thread, type_at(type), function);
}
