#include "interop/arguments.h"

#include <stdlib.h>

#include "runtime/exception.h"
#include "runtime/heap.h"
#include "runtime/method.h"

enum {
    UTF8_BYTES_PER_UNIT = 3,
};

/* What a by-ref, object or array argument refers to. */
typedef struct {
    uint8_t *items;
    size_t count;
} referent;

static referent referent_of(const marshal_form *form, void *reference)
{
    if (form->kind == FORM_ARRAY) {
        return (referent){array_elements(reference), (size_t)((clr_array *)reference)->length};
    }
    return (referent){form->kind == FORM_OBJECT ? object_data(reference) : reference, 1};
}

static void send_items(clr_thread *thread, const marshal_form *item, referent from, uint8_t *to)
{
    for (size_t i = 0; thread->exception == NULL && i < from.count; i++) {
        form_to_native(thread, item, from.items + i * item->managed_size, to + i * item->size);
    }
}

static void receive_items(clr_thread *thread, const marshal_form *item, const uint8_t *from,
                          referent to)
{
    for (size_t i = 0; thread->exception == NULL && i < to.count; i++) {
        form_from_native(thread, item, from + i * item->size, to.items + i * item->managed_size);
    }
}

static void *checked(clr_thread *thread, void *memory)
{
    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}

static intptr_t call_builder(clr_thread *thread, const char *name, void *builder, void *argument)
{
    runtime_method *method =
        thread->exception == NULL
            ? method_in_core(thread, "System.Text", "BuilderMarshaller", name, -1)
            : NULL;

    return method != NULL ? method_call(thread, method, builder, argument, NULL) : 0;
}

/* Returns the units of a StringBuilder's buffer, with its terminator. */
static size_t builder_room(clr_thread *thread, const marshal_form *form, void *builder)
{
    const size_t capacity = (uint32_t)call_builder(thread, "Capacity", builder, NULL);

    return capacity * (form->is_wide ? 1 : UTF8_BYTES_PER_UNIT) + 1;
}

static void *send_builder(clr_thread *thread, arena *memory, const marshal_form *form,
                          void *builder)
{
    const size_t room = builder_room(thread, form, builder);
    const clr_string *content = (clr_string *)call_builder(thread, "Read", builder, NULL);
    void *text = thread->exception == NULL
                     ? checked(thread, arena_alloc_array(memory, room, sizeof(uint16_t)))
                     : NULL;

    if (text != NULL && form->copies_in) {
        form_write_text(thread, form->is_wide, content, text, room);
    }
    return text;
}

static void *send_pointer(clr_thread *thread, arena *memory, const marshal_form *form,
                          void *reference)
{
    if (form->kind == FORM_BUILDER) {
        return send_builder(thread, memory, form, reference);
    }

    const referent source = referent_of(form, reference);
    if (form->element->kind == FORM_SAME) {
        return source.items;
    }

    uint8_t *copy = checked(thread, arena_alloc_array(memory, source.count, form->element->size));
    if (copy != NULL && form->copies_in) {
        send_items(thread, form->element, source, copy);
    }
    return copy;
}

/* Counts the call as a user of a SafeHandle, which refuses if it is closed. */
static bool hold_handle(clr_thread *thread, void *handle)
{
    runtime_method *method = method_in_core(thread, "System.Runtime.InteropServices", "SafeHandle",
                                            "DangerousAddRef", 1);
    uint8_t is_held = 0;

    if (method != NULL) {
        method_call(thread, method, handle, &is_held, NULL);
    }
    return is_held != 0;
}

/* This may close the handle, which must not disturb what the call reported. */
static void release_handle(clr_thread *thread, void *handle)
{
    const int32_t last_error = thread->last_error;
    suspended_exception saved;

    exception_suspend(thread, &saved);

    runtime_method *method = method_in_core(thread, "System.Runtime.InteropServices", "SafeHandle",
                                            "DangerousRelease", 0);
    if (method != NULL) {
        method_call(thread, method, handle, NULL, NULL);
    }
    if (thread->exception == NULL) {
        exception_resume(thread, &saved);
    }
    thread->last_error = last_error;
}

void *argument_send(clr_thread *thread, arena *memory, const marshal_form *form, void *managed)
{
    /* libffi reads a struct in whole words. */
    void **native = checked(thread, arena_alloc(memory, align_up(form->size, sizeof(int64_t))));

    if (native == NULL) {
        return NULL;
    }
    if (form->kind == FORM_SAFE_HANDLE && *(void **)managed == NULL) {
        throw_message(thread, FAULT_ARGUMENT_NULL, "SafeHandle");
        return NULL;
    }
    if (form->kind == FORM_SAFE_HANDLE && !hold_handle(thread, *(void **)managed)) {
        return NULL;
    }
    if (form->kind < FORM_BY_REF) {
        form_to_native(thread, form, managed, native);
    } else if (*(void **)managed != NULL) {
        *native = send_pointer(thread, memory, form, *(void **)managed);
    }
    return native;
}

void argument_finish(clr_thread *thread, const marshal_form *form, void *managed, void *native)
{
    if (native == NULL) {
        return;
    }
    if (form->kind == FORM_SAFE_HANDLE) {
        release_handle(thread, *(void **)managed);
    }
    if (form->kind < FORM_BY_REF) {
        form_release(form, native);
        return;
    }

    void *reference = *(void **)managed;
    uint8_t *copy = *(void **)native;
    if (copy != NULL && form->kind == FORM_BUILDER && form->copies_out &&
        thread->exception == NULL) {
        const size_t room = builder_room(thread, form, reference);

        call_builder(thread, "Write", reference,
                     form_read_text(thread, form->is_wide, copy, room - 1));
    } else if (copy != NULL && form->kind != FORM_BUILDER && form->element->kind != FORM_SAME) {
        const referent target = referent_of(form, reference);

        if (form->copies_out && !form->copies_in && form->element->kind == FORM_SAFE_HANDLE) {
            memset(target.items, 0, target.count * sizeof(void *));
        }
        if (form->copies_out) {
            receive_items(thread, form->element, copy, target);
        }
        for (size_t i = 0; i < target.count; i++) {
            form_release(form->element, copy + i * form->element->size);
        }
    }
}

void result_receive(clr_thread *thread, const marshal_form *form, void *native, void *managed)
{
    if (form->kind == FORM_VOID) {
        return;
    }
    memset(managed, 0, form->managed_size);
    argument_receive(thread, form, native, 0, managed);
    form_release(form, native);
    if (form->kind == FORM_OBJECT && *(void **)native != NULL) {
        form_release(form->element, *(void **)native);
        free(*(void **)native);
    }
}

static void *new_referent(clr_thread *thread, const marshal_form *form, intptr_t length)
{
    if (form->kind == FORM_ARRAY) {
        return array_new_of(thread, form->type->element, length);
    }
    return form->kind == FORM_OBJECT
               ? form_new_object(thread, form->type)
               : checked(thread, heap_allocate(form->element->managed_size, true));
}

void argument_receive(clr_thread *thread, const marshal_form *form, void *native, intptr_t length,
                      void *managed)
{
    if (form->kind < FORM_BY_REF) {
        form_from_native(thread, form, native, managed);
        return;
    }

    void *source = *(void **)native;
    void **reference = managed;
    if (source == NULL || (form->kind == FORM_BY_REF && form->element->kind == FORM_SAME)) {
        *reference = source;
    } else if (form->kind == FORM_BUILDER || form->type->kind == ELEMENT_ARRAY) {
        throw_message(thread, FAULT_MARSHAL_DIRECTIVE,
                      "A callback cannot take a StringBuilder or a multi-dimensional array.");
    } else {
        *reference = new_referent(thread, form, length);
        if (*reference != NULL && form->copies_in) {
            receive_items(thread, form->element, source, referent_of(form, *reference));
        }
    }
}

void argument_return(clr_thread *thread, const marshal_form *form, void *native, void *managed)
{
    if (form->kind >= FORM_BY_REF && form->copies_out && *(void **)managed != *(void **)native) {
        send_items(thread, form->element, referent_of(form, *(void **)managed), *(void **)native);
    }
}

void result_send(clr_thread *thread, const marshal_form *form, void *managed, void *native)
{
    if (form->kind < FORM_BY_REF) {
        form_to_native(thread, form, managed, native);
    } else if (form->kind == FORM_BY_REF || *(void **)managed == NULL) {
        *(void **)native = *(void **)managed;
    } else {
        *(void **)native = checked(thread, malloc(form->element->size));
        send_items(thread, form->element, referent_of(form, *(void **)managed), *(void **)native);
    }
}
