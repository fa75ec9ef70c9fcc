/* Makes arrays. */
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

size_t array_allocation_size(const runtime_class *class, size_t length)
{
    return class->size + length * class->element_size + 1;
}

static clr_array *allocate(clr_thread *thread, runtime_class *class, uint64_t length)
{
    if (length > ARRAY_LENGTH_LIMIT || length * class->element_size > PTRDIFF_MAX / 2) {
        throw_message(thread, FAULT_OUT_OF_MEMORY, "The array would be too large.");
        return NULL;
    }

    clr_array *array = thread_allocate(thread, array_allocation_size(class, (size_t)length), class);
    if (array != NULL) {
        array->length = (int32_t)length;
        atomic_signal_fence(memory_order_seq_cst); /* A step reads only that many elements. */
    }
    return array;
}

clr_array *array_new(clr_thread *thread, runtime_class *vector_class, intptr_t length)
{
    if (length < 0) {
        throw_fault(thread, FAULT_OVERFLOW);
        return NULL;
    }
    return allocate(thread, vector_class, (uint64_t)length);
}

clr_array *array_new_of(clr_thread *thread, cli_type *element, intptr_t length)
{
    cli_type *type = NULL;
    clr_error error;

    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, type_wrap(ELEMENT_SZARRAY, element, &type, &error), &error)) {
        return NULL;
    }

    runtime_class *class = class_of(thread, type);
    return class != NULL ? array_new(thread, class, length) : NULL;
}

clr_array *array_new_shaped(clr_thread *thread, runtime_class *class, const array_bound *bounds)
{
    const uint32_t rank = class->type->number;
    uint64_t length = 1;

    for (uint32_t i = 0; i < rank; i++) {
        if (bounds[i].length < 0) {
            throw_fault(thread, FAULT_OVERFLOW);
            return NULL;
        }
        if ((int64_t)bounds[i].lower_bound + bounds[i].length - 1 > INT32_MAX) {
            throw_message(thread, FAULT_ARGUMENT_OUT_OF_RANGE,
                          "The array's highest index would not fit in an Int32.");
            return NULL;
        }
        length = MIN_OF(length * (uint32_t)bounds[i].length, UINT32_MAX);
    }

    clr_array *array = allocate(thread, class, length);
    if (array != NULL) {
        memcpy(array->data, bounds, rank * sizeof *bounds);
    }
    return array;
}

/* A vector's constructor with several lengths also makes the vectors within it. */
static clr_array *construct_jagged(clr_thread *thread, runtime_class *class, const int32_t *lengths,
                                   uint32_t count)
{
    clr_array *array = array_new(thread, class, lengths[0]);
    const bool is_jagged = class->type->element->kind == ELEMENT_SZARRAY;

    for (int32_t i = 0; array != NULL && is_jagged && count > 1 && i < array->length; i++) {
        clr_array **items = array_elements(array);

        store_reference(thread, &items[i],
                        construct_jagged(thread, class->element, lengths + 1, count - 1));
        if (items[i] == NULL) {
            return NULL;
        }
    }
    return array;
}

clr_array *array_construct(clr_thread *thread, runtime_class *class, const int32_t *numbers,
                           uint32_t count)
{
    const uint32_t rank = class->type->number;
    array_bound bounds[ARRAY_RANK_LIMIT] = {0};

    if (class->type->kind == ELEMENT_SZARRAY && count != 0) {
        return construct_jagged(thread, class, numbers, count);
    }
    if (count == 0 || (count != rank && count != rank * 2)) {
        throw_message(thread, FAULT_MISSING_METHOD, "The array has no such constructor.");
        return NULL;
    }
    for (size_t i = 0; i < rank; i++) {
        bounds[i] = count == rank ? (array_bound){numbers[i], 0}
                                  : (array_bound){numbers[i * 2 + 1], numbers[i * 2]};
    }
    return array_new_shaped(thread, class, bounds);
}

bool array_check_element(clr_thread *thread, const clr_array *array, const clr_object *object)
{
    if (object_is_instance(thread, object, array->header.class->type->element)) {
        return true;
    }
    if (thread->exception == NULL) {
        throw_fault(thread, FAULT_ARRAY_TYPE_MISMATCH);
    }
    return false;
}

void *array_elements(clr_array *array)
{
    return (uint8_t *)array + array->header.class->size;
}
