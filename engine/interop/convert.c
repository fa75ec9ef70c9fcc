/* Copies values between their managed and native forms. Native memory may be unaligned. */
#include <stdio.h>
#include <stdlib.h>

#include "interop/callback.h"
#include "interop/form.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "types/describe.h"
#include "types/member.h"

enum {
    ASCII_LIMIT = 0x80,
    REPLACEMENT_CHARACTER = 0xFFFD,
    UTF8_BYTES_PER_UNIT = 3,
};

static void *read_pointer(const void *place)
{
    void *pointer = NULL;

    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

static void write_pointer(void *place, const void *pointer)
{
    memcpy(place, &pointer, sizeof pointer);
}

intptr_t form_call(clr_thread *thread, const char *name, const void *first, const void *second)
{
    runtime_method *method =
        thread->exception == NULL
            ? method_in_core(thread, "System.Runtime.InteropServices", "NativeForms", name, -1)
            : NULL;

    return method != NULL ? method_call(thread, method, (void *)first, (void *)second, NULL) : 0;
}

void form_call_finally(clr_thread *thread, const char *name, const void *first, const void *second)
{
    const int32_t last_error = thread->last_error;
    suspended_exception saved;

    exception_suspend(thread, &saved);
    form_call(thread, name, first, second);
    if (thread->exception == NULL) {
        exception_resume(thread, &saved);
    }
    thread->last_error = last_error;
}

static void convert(clr_thread *thread, const char *direction, const marshal_form *form,
                    const void *managed, const void *native)
{
    char name[sizeof "ReceiveArrayWithOffset"];

    snprintf(name, sizeof name, "%s%s", direction, form->converter);
    form_call(thread, name, managed, native);
}

clr_string *form_read_text(clr_thread *thread, bool is_wide, const void *text, size_t limit)
{
    size_t length = 0;

    if (text == NULL) {
        return NULL;
    }
    if (!is_wide) {
        return string_from_utf8(thread, span_of(text, strnlen(text, limit)));
    }
    while (length < limit && length < INT32_MAX &&
           load_u16((const uint8_t *)text + length * 2) != 0) {
        length++;
    }

    clr_string *string = string_new(thread, (int32_t)length);
    if (string != NULL) {
        memcpy(string->chars, text, length * 2);
    }
    return string;
}

void form_write_text(clr_thread *thread, bool is_wide, const clr_string *string, void *text,
                     size_t count)
{
    const size_t unit = is_wide ? 2 : 1;
    size_t length = string != NULL ? (size_t)string->length : 0;
    const uint8_t *source = string == NULL ? NULL
                            : is_wide      ? (const void *)string->chars
                                           : string_to_utf8(thread, string, &length);

    memset(text, 0, count * unit);
    if (source == NULL) {
        return;
    }
    if (length >= count) {
        length = count - 1;
        while (!is_wide && length > 0 && (source[length] & 0xC0) == 0x80) {
            length--; /* A character is not cut in two. */
        }
    }
    memcpy(text, source, length * unit);
}

static void *copy_text(clr_thread *thread, bool is_wide, const clr_string *string)
{
    size_t size = (size_t)string->length * 2;
    const void *source =
        is_wide ? (const void *)string->chars : string_to_utf8(thread, string, &size);
    void *copy = source != NULL ? calloc(size + 2, 1) : NULL;

    if (copy != NULL) {
        memcpy(copy, source, size);
    } else if (source != NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return copy;
}

size_t form_builder_room(clr_thread *thread, const marshal_form *form, void *builder)
{
    const size_t capacity = (uint32_t)form_call(thread, "BuilderCapacity", builder, NULL);

    return capacity * (form->is_wide ? 1 : UTF8_BYTES_PER_UNIT) + 1;
}

static void *copy_builder(clr_thread *thread, const marshal_form *form, clr_object *builder)
{
    const size_t room = form_builder_room(thread, form, builder);
    const clr_string *content = (clr_string *)form_call(thread, "ReadBuilder", builder, NULL);
    void *copy = content != NULL ? calloc(room, sizeof(uint16_t)) : NULL;

    if (copy != NULL) {
        form_write_text(thread, form->is_wide, content, copy, room);
    } else if (content != NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return copy;
}

clr_object *form_new_object(clr_thread *thread, cli_type *type)
{
    cli_method *constructor = NULL;

    if ((type->flags & TYPE_ATTR_ABSTRACT) != 0) {
        throw_message(thread, FAULT_MARSHAL_DIRECTIVE, "%s.%s is abstract, so none can be made",
                      type->name_space, type->name);
        return NULL;
    }

    runtime_class *class = class_of(thread, type);
    clr_object *object = class != NULL ? object_new(thread, class) : NULL;
    domain_lock(thread->domain);

    const bool has_constructor = type_find_method(type, ".ctor", 0, &constructor, NULL) == CLR_OK;
    domain_unlock(thread->domain);
    if (object != NULL && has_constructor) {
        method_invoke(thread, constructor, (void *[]){&object}, NULL);
    }
    return thread->exception == NULL ? object : NULL;
}

static void inline_array_to_native(clr_thread *thread, const marshal_form *form, clr_array *array,
                                   uint8_t *native)
{
    const marshal_form *element = form->element;

    if ((uint32_t)array->length < form->count) {
        throw_message(thread, FAULT_ARGUMENT, "An array of %d is too short for a field of %u.",
                      array->length, form->count);
    }
    for (size_t i = 0; thread->exception == NULL && i < form->count; i++) {
        form_to_native(thread, element, array->data + i * element->managed_size,
                       native + i * element->size);
    }
}

static void *owned_copy(clr_thread *thread, const marshal_form *form, const void *managed)
{
    void *copy = malloc(form->size);

    if (copy != NULL) {
        form_to_native(thread, form, managed, copy);
    } else {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return copy;
}

static void reference_to_native(clr_thread *thread, const marshal_form *form, clr_object *object,
                                void *native)
{
    switch (form->kind) {
    case FORM_STRING:
        write_pointer(native, form->is_counted
                                  ? (void *)form_call(thread, "SendCounted", object,
                                                      (void *)(intptr_t)form->is_wide)
                                  : copy_text(thread, form->is_wide, (clr_string *)object));
        break;
    case FORM_CUSTOM:
        write_pointer(native, (void *)form_call(thread, "SendCustom", &form->site, object));
        break;
    case FORM_OWNED_OBJECT:
        write_pointer(native, owned_copy(thread, form->element, object_data(object)));
        break;
    case FORM_OWNED_BUILDER:
        write_pointer(native, copy_builder(thread, form, object));
        break;
    case FORM_INLINE_STRING:
        form_write_text(thread, form->is_wide, (clr_string *)object, native, form->count);
        break;
    case FORM_INLINE_ARRAY:
        inline_array_to_native(thread, form, (clr_array *)object, native);
        break;
    case FORM_INLINE_OBJECT:
        form_to_native(thread, form->element, object_data(object), native);
        break;
    case FORM_DELEGATE:
        write_pointer(native, callback_for_delegate(thread, object, form->abi));
        break;
    default:
        write_pointer(native, read_pointer(object_data(object)));
        break;
    }
}

void form_to_native(clr_thread *thread, const marshal_form *form, const void *managed, void *native)
{
    const uint8_t *bytes = managed;

    if (form->kind == FORM_SAME) {
        memcpy(native, managed, form->size);
        return;
    }
    memset(native, 0, form->size);
    if (form->kind == FORM_BOOL) {
        const int32_t truth = *bytes == 0 ? 0 : form->is_wide ? -1 : 1;

        memcpy(native, &truth, form->size);
    } else if (form->kind == FORM_NARROW_CHAR) {
        *(uint8_t *)native = load_u16(bytes) < ASCII_LIMIT ? *bytes : '?';
    } else if (form->kind == FORM_CONVERTED) {
        convert(thread, "Send", form, managed, native);
    } else if (form->kind == FORM_OWNED_VALUE) {
        write_pointer(native, owned_copy(thread, form->element, managed));
    } else if (form->kind == FORM_REPEATED) {
        for (size_t i = 0; thread->exception == NULL && i < form->count; i++) {
            form_to_native(thread, form->element, bytes + i * form->element->managed_size,
                           (uint8_t *)native + i * form->element->size);
        }
    } else if (form->kind == FORM_FIELDS) {
        for (size_t i = 0; thread->exception == NULL && i < form->fields.count; i++) {
            const marshal_field *part = &form->fields.items[i];

            form_to_native(thread, part->form, bytes + part->field->offset,
                           (uint8_t *)native + part->offset);
        }
    } else if (form->kind != FORM_VOID && read_pointer(managed) != NULL) {
        reference_to_native(thread, form, read_pointer(managed), native);
    }
}

static void *inline_array_from_native(clr_thread *thread, const marshal_form *form,
                                      const uint8_t *native)
{
    const marshal_form *element = form->element;
    clr_array *array = array_new_of(thread, form->type->element, (intptr_t)form->count);

    for (size_t i = 0; thread->exception == NULL && i < form->count; i++) {
        form_from_native(thread, element, native + i * element->size,
                         array->data + i * element->managed_size);
    }
    return array;
}

/* A handle whose constructor had not run would never be released. */
static clr_object *new_handle(clr_thread *thread, cli_type *type)
{
    cli_method *constructor = NULL;

    domain_lock(thread->domain);

    const bool has_constructor = type_find_method(type, ".ctor", 0, &constructor, NULL) == CLR_OK &&
                                 constructor->parent == type;
    domain_unlock(thread->domain);
    if (!has_constructor && (type->flags & TYPE_ATTR_ABSTRACT) == 0) {
        throw_message(thread, FAULT_MISSING_METHOD,
                      "%s needs a constructor without parameters to come from native code.",
                      type->name);
        return NULL;
    }
    return form_new_object(thread, type);
}

static void *reference_from_native(clr_thread *thread, const marshal_form *form, const void *native,
                                   clr_object *existing)
{
    clr_object *object = NULL;

    switch (form->kind) {
    case FORM_STRING:
        return form->is_counted
                   ? (void *)form_call(thread, "ReceiveCounted", read_pointer(native),
                                       (void *)(intptr_t)form->is_wide)
                   : form_read_text(thread, form->is_wide, read_pointer(native), SIZE_MAX);
    case FORM_CUSTOM:
        return (void *)form_call(thread, "ReceiveCustom", &form->site, read_pointer(native));
    case FORM_OWNED_BUILDER:
        object =
            (clr_object *)form_read_text(thread, form->is_wide, read_pointer(native), SIZE_MAX);
        return object != NULL ? (void *)form_call(thread, "NewBuilder", object, NULL) : NULL;
    case FORM_INLINE_STRING:
        return form_read_text(thread, form->is_wide, native, form->count);
    case FORM_INLINE_ARRAY:
        return inline_array_from_native(thread, form, native);
    case FORM_DELEGATE:
        return callback_to_delegate(thread, form->type, read_pointer(native), form->abi);
    case FORM_INLINE_OBJECT:
    case FORM_OWNED_OBJECT:
        native = form->kind == FORM_OWNED_OBJECT ? read_pointer(native) : native;
        object = native != NULL ? form_new_object(thread, form->type) : NULL;
        if (object != NULL) {
            form_from_native(thread, form->element, native, object_data(object));
        }
        return object;
    default:
        if (existing != NULL && read_pointer(object_data(existing)) == read_pointer(native)) {
            return existing;
        }
        object = new_handle(thread, form->type);
        if (object != NULL) {
            write_pointer(object_data(object), read_pointer(native));
        }
        return object;
    }
}

void form_from_native(clr_thread *thread, const marshal_form *form, const void *native,
                      void *managed)
{
    const uint8_t *bytes = native;
    uint32_t truth = 0;

    if (form->kind == FORM_SAME) {
        memcpy(managed, native, form->size);
    } else if (form->kind == FORM_BOOL) {
        memcpy(&truth, native, form->size);
        *(uint8_t *)managed = truth != 0;
    } else if (form->kind == FORM_NARROW_CHAR) {
        store_u16(managed, *bytes < ASCII_LIMIT ? *bytes : REPLACEMENT_CHARACTER);
    } else if (form->kind == FORM_CONVERTED) {
        convert(thread, "Receive", form, managed, native);
    } else if (form->kind == FORM_OWNED_VALUE && read_pointer(native) == NULL) {
        memset(managed, 0, form->managed_size);
    } else if (form->kind == FORM_OWNED_VALUE) {
        form_from_native(thread, form->element, read_pointer(native), managed);
    } else if (form->kind == FORM_REPEATED) {
        for (size_t i = 0; thread->exception == NULL && i < form->count; i++) {
            form_from_native(thread, form->element, bytes + i * form->element->size,
                             (uint8_t *)managed + i * form->element->managed_size);
        }
    } else if (form->kind == FORM_FIELDS) {
        for (size_t i = 0; thread->exception == NULL && i < form->fields.count; i++) {
            const marshal_field *part = &form->fields.items[i];

            form_from_native(thread, part->form, bytes + part->offset,
                             (uint8_t *)managed + part->field->offset);
        }
    } else if (form->kind != FORM_VOID) {
        store_reference(thread, managed,
                        reference_from_native(thread, form, native, read_pointer(managed)));
    }
}

static void release_pointer(clr_thread *thread, const marshal_form *form, void *pointer)
{
    if (form->kind == FORM_CUSTOM) {
        form_call_finally(thread, "ReleaseCustom", &form->site, pointer);
    } else if (form->is_counted) {
        form_call_finally(thread, "ReleaseCounted", pointer, NULL);
    } else {
        if (form->element != NULL) {
            form_release(thread, form->element, pointer);
        }
        free(pointer);
    }
}

void form_release(clr_thread *thread, const marshal_form *form, void *native)
{
    if (form->kind == FORM_STRING || form->kind == FORM_CUSTOM || form->kind == FORM_OWNED_VALUE ||
        form->kind == FORM_OWNED_OBJECT || form->kind == FORM_OWNED_BUILDER) {
        if (read_pointer(native) != NULL) {
            release_pointer(thread, form, read_pointer(native));
        }
        write_pointer(native, NULL);
    } else if (form->kind == FORM_INLINE_OBJECT) {
        form_release(thread, form->element, native);
    } else if ((form->kind == FORM_INLINE_ARRAY || form->kind == FORM_REPEATED) &&
               form->element->kind != FORM_SAME) {
        for (size_t i = 0; i < form->count; i++) {
            form_release(thread, form->element, (uint8_t *)native + i * form->element->size);
        }
    } else if (form->kind == FORM_FIELDS) {
        for (size_t i = 0; i < form->fields.count; i++) {
            form_release(thread, form->fields.items[i].form,
                         (uint8_t *)native + form->fields.items[i].offset);
        }
    }
}
