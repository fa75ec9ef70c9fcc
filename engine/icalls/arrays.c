/* System.Array, System.Buffer, and the initial data of arrays. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "loader/image.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "types/layout.h"
#include "types/member.h"

static const cli_type *type_of_array(const clr_array *array)
{
    return array->header.class->type;
}

uint8_t *internalCall_System_Array_Elements_taking_System_Array(clr_thread *thread,
                                                                clr_array *array)
{
    (void)thread;
    return array_elements(array);
}

int32_t internalCall_System_Array_ElementSize_taking_System_Array(clr_thread *thread,
                                                                  clr_array *array)
{
    (void)thread;
    return (int32_t)array->header.class->element_size;
}

static bool holds_primitives(const clr_array *array)
{
    const element_type storage = type_of_array(array)->element->storage;

    return storage != ELEMENT_CLASS && storage != ELEMENT_VALUETYPE;
}

uint8_t internalCall_System_Array_HoldsPrimitives_taking_System_Array(clr_thread *thread,
                                                                      clr_array *array)
{
    (void)thread;
    return holds_primitives(array);
}

static uint32_t rank_of(const clr_array *array)
{
    return type_of_array(array)->kind == ELEMENT_SZARRAY ? 1 : type_of_array(array)->number;
}

int32_t internalCall_System_Array_RankOf_taking_System_Array(clr_thread *thread, clr_array *array)
{
    (void)thread;
    return (int32_t)rank_of(array);
}

int32_t internalCall_System_Array_Bound_taking_System_Array_and_Int32_and_Boolean(
    clr_thread *thread, clr_array *array, int32_t dimension, uint8_t isLower)
{
    array_bound bound = {.length = array->length};

    if ((uint32_t)dimension >= rank_of(array)) {
        throw_fault(thread, FAULT_INDEX_OUT_OF_RANGE);
        return 0;
    }
    if (type_of_array(array)->kind == ELEMENT_ARRAY) {
        memcpy(&bound, array->data + (size_t)dimension * sizeof bound, sizeof bound);
    }
    return isLower ? bound.lower_bound : bound.length;
}

clr_array *internalCall_System_Array_Create_taking_IntPtr_and_Int32_ptr(clr_thread *thread,
                                                                        intptr_t type,
                                                                        int32_t *bounds)
{
    runtime_class *class = class_of(thread, type_at(type));

    if (class == NULL) {
        return NULL;
    }
    return class->type->kind == ELEMENT_SZARRAY
               ? array_new(thread, class, bounds[0])
               : array_new_shaped(thread, class, (const array_bound *)bounds);
}

static void *element_at(clr_array *array, int32_t index)
{
    return (uint8_t *)array_elements(array) + (size_t)index * array->header.class->element_size;
}

void internalCall_System_Array_ClearElements_taking_System_Array_and_Int32_and_Int32(
    clr_thread *thread, clr_array *array, int32_t index, int32_t length)
{
    const runtime_class *class = array->header.class;

    if (class->has_references) {
        heap_clear_references(&thread->mutator, element_at(array, index),
                              (size_t)length * class->element_size);
    } else {
        memset(element_at(array, index), 0, (size_t)length * class->element_size);
    }
}

static void move_elements(clr_thread *thread, clr_array *from, int32_t from_index, clr_array *to,
                          int32_t to_index, int32_t length)
{
    const size_t size = (size_t)length * to->header.class->element_size;

    copy_values(thread, to->header.class, element_at(to, to_index), element_at(from, from_index),
                size);
}

void internalCall_System_Array_MoveElements_taking_System_Array_and_Int32_and_System_Array_and_Int32_and_Int32(
    clr_thread *thread, clr_array *from, int32_t fromIndex, clr_array *to, int32_t toIndex,
    int32_t length)
{
    move_elements(thread, from, fromIndex, to, toIndex, length);
}

static bool holds_range(const clr_array *array, int32_t index, int32_t length)
{
    return (uint64_t)(uint32_t)index + (uint32_t)length <= (uint32_t)array->length;
}

uint8_t
internalCall_System_Array_TryCopyAlike_taking_System_Array_and_Int32_and_System_Array_and_Int32_and_Int32(
    clr_thread *thread, clr_array *from, int32_t fromIndex, clr_array *to, int32_t toIndex,
    int32_t length)
{
    if (from == NULL || to == NULL || from->header.class != to->header.class ||
        type_of_array(from)->kind != ELEMENT_SZARRAY || !holds_range(from, fromIndex, length) ||
        !holds_range(to, toIndex, length)) {
        return false;
    }
    move_elements(thread, from, fromIndex, to, toIndex, length);
    return true;
}

uint8_t internalCall_System_Buffer_AreEqual_taking_Void_ptr_and_Void_ptr_and_UIntPtr(
    clr_thread *thread, void *first, void *second, uintptr_t size)
{
    (void)thread;
    return size == 0 || memcmp(first, second, size) == 0;
}

static clr_status find_data(cli_field *field, uint8_t **data, type_layout *layout, clr_error *error)
{
    TRY(field_load_type(field, error));
    TRY(type_value_layout(field->type, layout, error));
    return loader_field_data(field, data, error);
}

static void *field_data(clr_thread *thread, System_RuntimeFieldHandle handle, int32_t *size)
{
    cli_field *field = field_at(handle._value);
    type_layout layout = {0};
    uint8_t *data = NULL;
    clr_error error;

    if (field == NULL || (field->flags & FIELD_ATTR_HAS_RVA) == 0) {
        throw_message(thread, FAULT_ARGUMENT, "The field has no data in its image.");
        return NULL;
    }
    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, find_data(field, &data, &layout, &error), &error)) {
        return NULL;
    }
    *size = (int32_t)layout.size;
    return data;
}

void *
internalCall_System_Runtime_CompilerServices_RuntimeHelpers_FieldData_taking_System_RuntimeFieldHandle_and_Int32_ref(
    clr_thread *thread, System_RuntimeFieldHandle field, int32_t *size)
{
    return field_data(thread, field, size);
}

void internalCall_System_Runtime_CompilerServices_RuntimeHelpers_InitializeArray_taking_System_Array_and_System_RuntimeFieldHandle(
    clr_thread *thread, clr_array *array, System_RuntimeFieldHandle fldHandle)
{
    int32_t available = 0;
    const void *data = field_data(thread, fldHandle, &available);

    if (data == NULL) {
        return;
    }

    const size_t size =
        array != NULL ? (size_t)array->length * array->header.class->element_size : 0;
    if (array == NULL || !holds_primitives(array) || size > (size_t)available) {
        throw_message(thread, FAULT_ARGUMENT, "The field's data does not suit the array.");
        return;
    }
    memcpy(array_elements(array), data, size);
}
