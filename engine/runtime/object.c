/* Instances and boxes. */
#include "runtime/object.h"

#include "base/hash.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/finalizer.h"
#include "types/layout.h"

static clr_object *allocate(clr_thread *thread, runtime_class *class, size_t size)
{
    clr_object *object = thread_allocate(thread, size, class);

    return object == NULL || class->finalizer == NULL || finalizer_set(thread, object, true)
               ? object
               : NULL;
}

clr_object *object_new(clr_thread *thread, runtime_class *class)
{
    return allocate(thread, class, class->size);
}

clr_object *object_clone(clr_thread *thread, clr_object *object)
{
    runtime_class *class = object->class;
    const size_t length = class->element_size != 0 ? (size_t)((clr_array *)object)->length : 0;

    /* A class's fields may end short of a word, and references are copied in whole words. */
    const size_t size = class->element_size != 0 ? class->size + length * class->element_size
                                                 : (size_t)align_up(class->size, sizeof(void *));
    clr_object *copy = allocate(thread, class, size + (class->element_size != 0 ? 2 : 0));

    if (copy == NULL) {
        return NULL;
    }

    /* An array has its length before it has any reference, since a step reads only that many. */
    const size_t start = class->element_size != 0 ? class->size : sizeof *object;
    memcpy(object_data(copy), object_data(object), start - sizeof *object);
    copy_values(thread, class, (uint8_t *)copy + start, (uint8_t *)object + start, size - start);
    return copy;
}

/* A Nullable is a flag, and then its value, aligned. A plain value is its own. */
static size_t nullable_value_offset(const runtime_class *nullable, const runtime_class *value)
{
    return nullable != value ? nullable->type->layout.alignment : 0;
}

clr_object *object_box(clr_thread *thread, cli_type *type, const void *value)
{
    if (type_is_reference(type)) {
        return *(clr_object *const *)value;
    }

    cli_type *underlying = type_nullable_argument(type);
    const runtime_class *given = class_of(thread, type);
    runtime_class *class = given != NULL ? class_of(thread, underlying ? underlying : type) : NULL;
    if (class == NULL || (underlying != NULL && *(const uint8_t *)value == 0)) {
        return NULL;
    }

    clr_object *box = object_new(thread, class);
    if (box != NULL) {
        copy_values(thread, class, object_data(box),
                    (const uint8_t *)value + nullable_value_offset(given, class),
                    class->size - sizeof(clr_object));
    }
    return box;
}

static bool unbox_value(clr_thread *thread, cli_type *type, clr_object *object, uint8_t *value)
{
    cli_type *underlying = type_nullable_argument(type);
    const runtime_class *wanted = class_of(thread, type);
    const runtime_class *class =
        wanted != NULL ? class_of(thread, underlying != NULL ? underlying : type) : NULL;

    if (class == NULL) {
        return false;
    }
    if (object == NULL && underlying == NULL) {
        throw_fault(thread, FAULT_NULL_REFERENCE);
        return false;
    }
    /* An enum unboxes as its number and the reverse, but not into a nullable. */
    if (object != NULL &&
        (underlying != NULL ? object->class != class : object->class->unboxed != class->unboxed)) {
        throw_invalid_cast(thread, object, type);
        return false;
    }

    const size_t offset =
        object != NULL ? nullable_value_offset(wanted, class) : wanted->size - sizeof(clr_object);
    if (object == NULL && wanted->has_references) {
        heap_clear_references(&thread->mutator, value, offset);
    } else {
        memset(value, 0, offset);
    }
    if (object != NULL) {
        if (underlying != NULL) {
            value[0] = true;
        }
        copy_values(thread, class, value + offset, object_data(object),
                    class->size - sizeof(clr_object));
    }
    return true;
}

bool object_unbox(clr_thread *thread, cli_type *type, clr_object *object, void *value)
{
    if (!type_is_reference(type)) {
        return unbox_value(thread, type, object, value);
    }
    if (object != NULL && !object_is_instance(thread, object, type)) {
        if (thread->exception == NULL) {
            throw_invalid_cast(thread, object, type);
        }
        return false;
    }
    store_reference(thread, value, object);
    return true;
}

bool object_is_instance(clr_thread *thread, const clr_object *object, cli_type *type)
{
    const type_state *state = type->runtime;
    uint32_t selector = state != NULL ? state->selector : 0;
    clr_error error;

    if (object->class->type == type || type->kind == ELEMENT_OBJECT) {
        return true;
    }
    if (selector == 0) {
        domain_lock(thread->domain);
        if (!unlock_or_throw(thread, type_selector(type, &selector, &error), &error)) {
            return false;
        }
    }
    return class_lookup(thread, object->class, selector) != NULL;
}

int32_t object_hash(const clr_object *object)
{
    return (int32_t)(hash_mix(0, (uintptr_t)object) & 0x3FFFFFF);
}
