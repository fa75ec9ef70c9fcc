/* System.Runtime.InteropServices. */
#include <stdlib.h>

#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "interop/libraries.h"
#include "interop/marshal.h"
#include "runtime/class.h"
#include "runtime/handles.h"

intptr_t
internalCall_System_Runtime_InteropServices_GCHandle_New_taking_Object_and_System_Runtime_InteropServices_GCHandleType(
    clr_thread *thread, clr_object *target, System_Runtime_InteropServices_GCHandleType kind)
{
    return (intptr_t)handle_new(thread, (handle_kind)kind, target);
}

clr_object *
internalCall_System_Runtime_InteropServices_GCHandle_Get_taking_IntPtr(clr_thread *thread,
                                                                       intptr_t handle)
{
    (void)thread;
    return handle_get(pointer_at(handle));
}

void internalCall_System_Runtime_InteropServices_GCHandle_Set_taking_IntPtr_and_Object(
    clr_thread *thread, intptr_t handle, clr_object *target)
{
    handle_set(thread, pointer_at(handle), target);
}

void internalCall_System_Runtime_InteropServices_GCHandle_Release_taking_IntPtr(clr_thread *thread,
                                                                                intptr_t handle)
{
    (void)thread;
    handle_free(pointer_at(handle));
}

System_Runtime_InteropServices_GCHandleType
internalCall_System_Runtime_InteropServices_GCHandle_KindOf_taking_IntPtr(clr_thread *thread,
                                                                          intptr_t handle)
{
    (void)thread;
    return (int32_t)handle_kind_of(pointer_at(handle));
}

uint8_t internalCall_System_Runtime_InteropServices_GCHandle_HoldsReferences_taking_Object(
    clr_thread *thread, clr_object *target)
{
    (void)thread;
    return target->class->has_references;
}

void *internalCall_System_Runtime_InteropServices_NativeMemory_Realloc_taking_Void_ptr_and_UIntPtr(
    clr_thread *thread, void *ptr, uintptr_t byteCount)
{
    void *memory = realloc(ptr, MAX_OF(byteCount, 1));

    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}

void internalCall_System_Runtime_InteropServices_NativeMemory_Free_taking_Void_ptr(
    clr_thread *thread, void *ptr)
{
    (void)thread;
    free(ptr);
}

int32_t *internalCall_System_Runtime_InteropServices_Marshal_LastError(clr_thread *thread)
{
    return &thread->last_error;
}

int32_t
internalCall_System_Runtime_InteropServices_Marshal_NativeSize_taking_IntPtr(clr_thread *thread,
                                                                             intptr_t type)
{
    return marshal_size_of(thread, type_at(type));
}

int32_t
internalCall_System_Runtime_InteropServices_Marshal_NativeOffset_taking_IntPtr(clr_thread *thread,
                                                                               intptr_t field)
{
    return marshal_offset_of(thread, field_at(field));
}

void internalCall_System_Runtime_InteropServices_Marshal_ToNative_taking_Object_and_Void_ptr(
    clr_thread *thread, clr_object *structure, void *native)
{
    marshal_to_native(thread, structure, native);
}

void internalCall_System_Runtime_InteropServices_Marshal_FromNative_taking_Void_ptr_and_Object(
    clr_thread *thread, void *native, clr_object *structure)
{
    marshal_from_native(thread, native, structure);
}

void internalCall_System_Runtime_InteropServices_Marshal_Destroy_taking_IntPtr_and_Void_ptr(
    clr_thread *thread, intptr_t type, void *native)
{
    marshal_destroy(thread, type_at(type), native);
}

void *
internalCall_System_Runtime_InteropServices_Marshal_PointerFor_taking_Object(clr_thread *thread,
                                                                             clr_object *callback)
{
    return marshal_delegate_to_pointer(thread, callback);
}

clr_object *
internalCall_System_Runtime_InteropServices_Marshal_DelegateFor_taking_IntPtr_and_Void_ptr(
    clr_thread *thread, intptr_t type, void *function)
{
    return marshal_pointer_to_delegate(thread, type_at(type), function);
}

intptr_t internalCall_System_Runtime_InteropServices_NativeLibrary_Search_taking_String_and_IntPtr(
    clr_thread *thread, clr_string *name, intptr_t module)
{
    const char *text = string_to_utf8(thread, name, NULL);

    return text != NULL ? (intptr_t)library_search(thread, module_at(module), text) : 0;
}

intptr_t
internalCall_System_Runtime_InteropServices_NativeLibrary_Open_taking_String(clr_thread *thread,
                                                                             clr_string *path)
{
    const char *text = string_to_utf8(thread, path, NULL);

    return text != NULL ? (intptr_t)library_open(thread, text) : 0;
}

intptr_t
internalCall_System_Runtime_InteropServices_NativeLibrary_GetMainProgramHandle(clr_thread *thread)
{
    const char *reason = NULL;

    (void)thread;
    return (intptr_t)platform_library_open(NULL, &reason);
}

intptr_t internalCall_System_Runtime_InteropServices_NativeLibrary_Find_taking_IntPtr_and_String(
    clr_thread *thread, intptr_t handle, clr_string *name)
{
    const char *text = string_to_utf8(thread, name, NULL);

    return text != NULL ? (intptr_t)platform_library_find(pointer_at(handle), text) : 0;
}

void internalCall_System_Runtime_InteropServices_NativeLibrary_Close_taking_IntPtr(
    clr_thread *thread, intptr_t handle)
{
    (void)thread;
    platform_library_close(pointer_at(handle));
}
