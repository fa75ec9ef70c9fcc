/* <clrkit/clrkit.h>: objects, fields, strings, arrays and handles. */
#include <clrkit/clrkit.h>

#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/handles.h"
#include "runtime/statics.h"
#include "types/layout.h"

clr_status clr_object_new(clr_thread *thread, clr_type *type, clr_object **out, clr_error *error)
{
    TRY(thread_resume(thread, error));
    if ((type->flags & TYPE_ATTR_ABSTRACT) != 0 || type->kind == ELEMENT_STRING ||
        type_is_array(type)) {
        return clr_fail(error, CLR_BAD_ARGUMENT,
                        "an abstract type, a string or an array cannot be made in this way");
    }

    runtime_class *class = class_of(thread, type);
    *out = class != NULL ? object_new(thread, class) : NULL;
    return clr_check(thread, error);
}

void *clr_object_data(clr_object *object)
{
    heap_expose(object);
    return object_data(object);
}

clr_type *clr_object_type(const clr_object *object)
{
    return object->class->type;
}

static clr_status locate_field(clr_thread *thread, cli_field *field, clr_object *object,
                               size_t size, void **out, bool *has_references, clr_error *error)
{
    type_layout layout = {0};

    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);

    const clr_status status = type_value_layout(field->type, &layout, error);
    domain_unlock(thread->domain);
    TRY(status);
    *has_references = layout.has_references;
    if (layout.size != size) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "%s has %u bytes, not %zu", field->name,
                        layout.size, size);
    }
    if (field_is_static(field)) {
        *out = static_field_address(thread, field);
    } else if (object != NULL && object_is_instance(thread, object, field->parent)) {
        *out = (uint8_t *)object_data(object) + field->offset;
    }
    TRY(clr_check(thread, error));
    return *out != NULL ? CLR_OK
                        : clr_fail(error, CLR_BAD_ARGUMENT, "%s needs an object of type %s",
                                   field->name, field->parent->name);
}

clr_status clr_field_get(clr_thread *thread, clr_field *field, clr_object *object, void *value,
                         size_t size, clr_error *error)
{
    void *place = NULL;
    bool has_references = false;

    TRY(locate_field(thread, field, object, size, &place, &has_references, error));
    memcpy(value, place, size); /* Any object that holds value has been exposed. */
    return CLR_OK;
}

clr_status clr_field_set(clr_thread *thread, clr_field *field, clr_object *object,
                         const void *value, size_t size, clr_error *error)
{
    void *place = NULL;
    bool has_references = false;

    TRY(locate_field(thread, field, object, size, &place, &has_references, error));

    const clr_object *stored = type_is_reference(field->type) ? *(clr_object *const *)value : NULL;
    if (stored != NULL && !object_is_instance(thread, stored, field->type)) {
        TRY(clr_check(thread, error));
        return clr_fail(error, CLR_BAD_ARGUMENT, "%s cannot hold an object of that type",
                        field->name);
    }
    if (has_references) {
        heap_copy_references(&thread->mutator, place, value, size);
    } else {
        memcpy(place, value, size);
    }
    return CLR_OK;
}

clr_status clr_string_new(clr_thread *thread, const char *text, clr_string **out, clr_error *error)
{
    *out = NULL;
    TRY(thread_resume(thread, error));
    *out = string_from_text(thread, text);
    return clr_check(thread, error);
}

clr_status clr_string_text(clr_thread *thread, const clr_string *string, const char **out,
                           clr_error *error)
{
    *out = NULL;
    TRY(thread_resume(thread, error));
    *out = string != NULL ? string_to_utf8(thread, string, NULL) : NULL;
    return clr_check(thread, error);
}

clr_status clr_array_new(clr_thread *thread, clr_type *element, int32_t length, clr_array **out,
                         clr_error *error)
{
    *out = NULL;
    TRY(thread_resume(thread, error));
    *out = array_new_of(thread, element, length);
    return clr_check(thread, error);
}

int32_t clr_array_length(const clr_array *array)
{
    return array->length;
}

void *clr_array_data(clr_array *array)
{
    heap_expose(array);
    return array_elements(array);
}

static clr_status locate_element(clr_thread *thread, clr_array *array, int32_t index, size_t size,
                                 void **out, clr_error *error)
{
    const uint32_t element_size = array->header.class->element_size;

    TRY(thread_resume(thread, error));
    if (index < 0 || index >= array->length) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "an array of %d elements has no index %d",
                        array->length, index);
    }
    if (size != element_size) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "an element has %u bytes, not %zu", element_size,
                        size);
    }
    *out = (uint8_t *)array_elements(array) + (size_t)index * size;
    return CLR_OK;
}

clr_status clr_array_get(clr_thread *thread, clr_array *array, int32_t index, void *value,
                         size_t size, clr_error *error)
{
    void *place = NULL;

    TRY(locate_element(thread, array, index, size, &place, error));
    memcpy(value, place, size);
    return CLR_OK;
}

clr_status clr_array_set(clr_thread *thread, clr_array *array, int32_t index, const void *value,
                         size_t size, clr_error *error)
{
    const runtime_class *class = array->header.class;
    void *place = NULL;

    TRY(locate_element(thread, array, index, size, &place, error));

    const clr_object *stored = class->element != NULL ? *(clr_object *const *)value : NULL;
    if (stored == NULL || array_check_element(thread, array, stored)) {
        copy_values(thread, class, place, value, size);
    }
    return clr_check(thread, error);
}

clr_status clr_handle_new(clr_thread *thread, clr_object *object, clr_handle **out,
                          clr_error *error)
{
    *out = NULL;
    TRY(thread_resume(thread, error));
    *out = handle_new(thread, HANDLE_STRONG, object);
    return clr_check(thread, error);
}

clr_status clr_handle_new_weak(clr_thread *thread, clr_object *object, clr_handle **out,
                               clr_error *error)
{
    *out = NULL;
    TRY(thread_resume(thread, error));
    *out = handle_new(thread, HANDLE_WEAK, object);
    return clr_check(thread, error);
}

clr_object *clr_handle_get(const clr_handle *handle)
{
    clr_thread *thread = thread_current();

    /* Inside a P/Invoke, the collector would not see the caller's variables. */
    if (thread != NULL && thread->scope != NULL) {
        thread_resume(thread, NULL);
    }
    return handle_get(handle);
}

void clr_handle_free(clr_handle *handle)
{
    if (handle != NULL) {
        handle_free(handle);
    }
}
