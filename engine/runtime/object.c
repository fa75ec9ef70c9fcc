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
    clr_object *object = thread_allocate(thread, size, class->has_references);

    if (object == NULL) {
        return NULL;
    }
    object->class = class;
    if (class->finalizer != NULL) {
        finalizer_register(object);
    }
    return object;
}

clr_object *object_new(clr_thread *thread, runtime_class *class)
{
    return allocate(thread, class, class->size);
}

clr_object *object_clone(clr_thread *thread, clr_object *object)
{
    runtime_class *class = object->class;
    const size_t length = class->element_size != 0 ? (size_t)((clr_array *)object)->length : 0;
    const size_t size = class->size + length * class->element_size;
    clr_object *copy = allocate(thread, class, size + (class->element_size != 0 ? 2 : 0));

    return copy != NULL ? memcpy(copy, object, size) : NULL;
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
        memcpy(object_data(box), (const uint8_t *)value + nullable_value_offset(given, class),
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
    memset(value, 0, wanted->size - sizeof(clr_object));
    if (object != NULL) {
        value[0] = underlying != NULL;
        memcpy(value + nullable_value_offset(wanted, class), object_data(object),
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
    *(clr_object **)value = object;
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
