#include "interop/arguments.h"

#include <stdlib.h>

#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

/* What a by-ref, object or array argument refers to. */
typedef struct {
    uint8_t *items;
    size_t count;
} referent;

/* The native value of FORM_ANY, and what finishing it needs. */
typedef struct {
    void *pointer;
    const marshal_form *actual;
} any_argument;

/* What the native value of FORM_ARRAY_BY_REF points to. */
typedef struct {
    uint8_t *items;
    size_t sent_count;
} array_variable;

static int64_t read_length(const marshal_form *form, const void *value)
{
    const element_type storage = form->type->storage;
    uint64_t bits = 0;

    if (form->size > sizeof bits) {
        return 0;
    }
    memcpy(&bits, value, form->size);
    if (storage == ELEMENT_I1 || storage == ELEMENT_I2 || storage == ELEMENT_I4) {
        const uint64_t sign = UINT64_C(1) << (8 * form->size - 1);

        bits = (bits ^ sign) - sign;
    }
    return (int64_t)bits;
}

intptr_t argument_length(const native_signature *plan, const marshal_form *form,
                         void *const *natives)
{
    const uint32_t source = (uint32_t)form->count_parameter;
    int64_t length = 0;

    if (form->kind != FORM_ARRAY && form->kind != FORM_ARRAY_BY_REF) {
        return 0;
    }
    if (source < plan->count && natives[source] != NULL) {
        const marshal_form *counter = plan->parameters[source];
        const bool is_by_ref = counter->kind == FORM_BY_REF;
        const void *value = is_by_ref ? *(void *const *)natives[source] : natives[source];

        length = value != NULL ? read_length(is_by_ref ? counter->element : counter, value) : 0;
    }
    return (intptr_t)((uint64_t)length + form->count);
}

static referent referent_of(const marshal_form *form, void *reference)
{
    if (form->kind == FORM_ARRAY || form->kind == FORM_ARRAY_BY_REF) {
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

static void release_items(clr_thread *thread, const marshal_form *item, uint8_t *items,
                          size_t count)
{
    for (size_t i = 0; item->kind != FORM_SAME && i < count; i++) {
        form_release(thread, item, items + i * item->size);
    }
}

static void *checked(clr_thread *thread, void *memory)
{
    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}

/* Returns the elements of an array in memory from malloc, which whoever gets them may free. */
static uint8_t *send_owned_array(clr_thread *thread, const marshal_form *form, void *array)
{
    if (array == NULL) {
        return NULL;
    }

    const referent source = referent_of(form, array);
    uint8_t *copy = checked(thread, calloc(MAX_OF(source.count, 1), form->element->size));
    send_items(thread, form->element, source, copy);
    return copy;
}

static clr_array *receive_owned_array(clr_thread *thread, const marshal_form *form,
                                      const uint8_t *items, intptr_t length)
{
    clr_array *array =
        items != NULL ? array_new_of(thread, form->type->element->element, length) : NULL;

    if (array != NULL) {
        receive_items(thread, form->element, items, referent_of(form, array));
    }
    return array;
}

static void *send_builder(clr_thread *thread, arena *memory, const marshal_form *form,
                          void *builder)
{
    const size_t room = form_builder_room(thread, form, builder);
    const clr_string *content = (clr_string *)form_call(thread, "ReadBuilder", builder, NULL);
    void *text = thread->exception == NULL
                     ? checked(thread, arena_alloc_array(memory, room, sizeof(uint16_t)))
                     : NULL;

    if (text != NULL && form->copies_in) {
        form_write_text(thread, form->is_wide, content, text, room);
    }
    return text;
}

/* An object of a derived class is passed with all its fields, if that class has a layout. Returns
 * form, or room filled in with the form for that class. */
static const marshal_form *form_of_actual(clr_thread *thread, const marshal_form *form,
                                          const clr_object *object, marshal_form *room)
{
    if (form->kind != FORM_OBJECT || object->class->type == form->element->type) {
        return form;
    }
    *room = *form;

    /* The declaration promised the object's own memory, in which every change shows. */
    room->copies_in |= form->element->kind == FORM_SAME;
    room->copies_out |= form->element->kind == FORM_SAME;
    domain_lock(thread->domain);

    const clr_status status = form_for_layout(object->class->type, false, &room->element, NULL);
    domain_unlock(thread->domain);
    return status == CLR_OK ? room : form;
}

/* UTF-16 text passed by value is the string's own memory, which ends with a zero. */
static bool lends_string(const marshal_form *form)
{
    return form->kind == FORM_STRING && form->is_wide && !form->is_counted;
}

static void *send_pointer(clr_thread *thread, arena *memory, const marshal_form *form,
                          void *reference)
{
    if (form->kind == FORM_BUILDER) {
        return send_builder(thread, memory, form, reference);
    }
    if (form->kind == FORM_ARRAY_BY_REF) {
        array_variable *variable = checked(thread, ARENA_NEW(memory, array_variable));
        clr_array *array = form->copies_in ? *(clr_array **)reference : NULL;

        if (variable != NULL && array != NULL) {
            *variable =
                (array_variable){send_owned_array(thread, form, array), (size_t)array->length};
        }
        return variable;
    }

    marshal_form actual;
    form = form_of_actual(thread, form, reference, &actual);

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

static void *send_any(clr_thread *thread, arena *memory, const marshal_form *form,
                      clr_object *object)
{
    const bool can_change = object->class->type->kind != ELEMENT_STRING;
    const form_request request = {.type = object->class->type,
                                  .flags = (form->copies_in ? PARAM_ATTR_IN : 0) |
                                           (form->copies_out && can_change ? PARAM_ATTR_OUT : 0),
                                  .is_wide = form->is_wide,
                                  .is_outgoing = true};
    any_argument *any = checked(thread, ARENA_NEW(memory, any_argument));
    marshal_form *box = any != NULL ? checked(thread, ARENA_NEW(memory, marshal_form)) : NULL;
    clr_error error;

    if (box == NULL) {
        return NULL;
    }
    *box = *form;
    box->kind = FORM_OBJECT;
    any->actual = box;
    domain_lock(thread->domain);

    /* A box is passed as an object with layout is. */
    const clr_status status = request.type->is_value
                                  ? form_for_layout(request.type, false, &box->element, &error)
                                  : form_choose(memory, &request, &any->actual, &error);
    if (!unlock_or_throw(thread, status == CLR_UNSUPPORTED ? CLR_BAD_ARGUMENT : status, &error)) {
        return NULL;
    }

    void *const *native = argument_send(thread, memory, any->actual, &object);
    any->pointer = native != NULL ? *native : NULL;
    return native != NULL ? any : NULL;
}

/* Returns the SafeHandle that an argument lends to the call, or NULL. */
static void *lent_handle(const marshal_form *form, void *managed)
{
    return form->kind == FORM_SAFE_HANDLE ? *(void **)managed : NULL;
}

void *argument_send(clr_thread *thread, arena *memory, const marshal_form *form, void *managed)
{
    if (form->kind == FORM_ANY && *(void **)managed != NULL) {
        return send_any(thread, memory, form, *(void **)managed);
    }

    /* libffi reads a struct in whole words. */
    void **native =
        checked(thread, arena_alloc(memory, (size_t)align_up(form->size, sizeof(int64_t))));

    if (native == NULL) {
        return NULL;
    }
    if (form->kind == FORM_SAFE_HANDLE || form->kind == FORM_CRITICAL_HANDLE) {
        form_call(thread, "HoldHandle", *(void **)managed, NULL);
    }
    if (thread->exception != NULL) {
        return NULL;
    }
    if (lends_string(form)) {
        *native = *(void **)managed != NULL ? (*(clr_string **)managed)->chars : NULL;
    } else if (form->kind < FORM_BY_REF) {
        form_to_native(thread, form, managed, native);
    } else if (*(void **)managed != NULL) {
        *native = send_pointer(thread, memory, form, *(void **)managed);
    }
    return native;
}

static void finish_array(clr_thread *thread, const marshal_form *form, clr_array **managed,
                         const array_variable *variable, intptr_t length)
{
    size_t count = variable->sent_count;

    if (form->copies_out && thread->exception == NULL) {
        store_reference(thread, managed,
                        receive_owned_array(thread, form, variable->items, length));
        count = *managed != NULL ? (size_t)length : 0;
    }
    release_items(thread, form->element, variable->items, variable->items != NULL ? count : 0);
    free(variable->items);
}

static void finish_copy(clr_thread *thread, const marshal_form *form, void *reference,
                        uint8_t *copy)
{
    const marshal_form *item = form->element;
    const referent target = referent_of(form, reference);

    if (form->copies_out && !form->copies_in &&
        (item->kind == FORM_SAFE_HANDLE || item->kind == FORM_CRITICAL_HANDLE)) {
        memset(target.items, 0, target.count * sizeof(void *));
    }
    if (form->copies_out && form->copies_in && item->kind == FORM_CUSTOM) {
        form_call(thread, "DiscardCustom", &item->site, *(void **)target.items);
    }
    if (form->copies_out) {
        receive_items(thread, item, copy, target);
    }
    release_items(thread, item, copy, target.count);
}

void argument_finish(clr_thread *thread, const marshal_form *form, void *managed, void *native,
                     intptr_t length)
{
    if (native == NULL || lends_string(form)) {
        return;
    }
    if (lent_handle(form, managed) != NULL) {
        form_call_finally(thread, "ReleaseHandle", lent_handle(form, managed), NULL);
    }
    if (form->kind == FORM_CUSTOM && form->copies_out) {
        form_call(thread, "ReceiveCustom", &form->site, *(void **)native);
    }
    if (form->kind < FORM_BY_REF) {
        form_release(thread, form, native);
        return;
    }

    void *reference = *(void **)managed;
    void *copy = *(void **)native;
    if (copy == NULL) {
        return;
    }

    marshal_form actual;
    form = form_of_actual(thread, form, reference, &actual);
    if (form->kind == FORM_ANY) {
        argument_finish(thread, ((any_argument *)native)->actual, managed, native, 0);
    } else if (form->kind == FORM_ARRAY_BY_REF) {
        finish_array(thread, form, reference, copy, length);
    } else if (form->kind == FORM_BUILDER) {
        const size_t room = form->copies_out ? form_builder_room(thread, form, reference) : 0;

        if (room != 0 && thread->exception == NULL) {
            form_call(thread, "WriteBuilder", reference,
                      form_read_text(thread, form->is_wide, copy, room - 1));
        }
    } else if (form->element->kind != FORM_SAME) {
        finish_copy(thread, form, reference, copy);
    }
}

void result_receive(clr_thread *thread, const marshal_form *form, void *native, void *managed)
{
    if (form->kind == FORM_VOID) {
        return;
    }
    memset(managed, 0, form->managed_size);
    argument_receive(thread, form, native, 0, managed);

    /* As on .NET, a returned LPStruct stays native code's own: it is usually a constant. */
    if (form->kind != FORM_OWNED_VALUE) {
        form_release(thread, form, native);
    }
    if (form->kind == FORM_OBJECT && *(void **)native != NULL) {
        form_release(thread, form->element, *(void **)native);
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
               : thread_allocate_raw(thread, form->element->managed_size, true);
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
    } else if (form->kind == FORM_ANY || form->type->kind == ELEMENT_ARRAY) {
        throw_message(thread, FAULT_MARSHAL_DIRECTIVE,
                      "A callback cannot take UnmanagedType.AsAny or a multi-dimensional array.");
    } else if (form->kind == FORM_BUILDER) {
        *reference = (void *)form_call(
            thread, "NewBuilder",
            form->copies_in ? form_read_text(thread, form->is_wide, source, SIZE_MAX) : NULL, NULL);
    } else if (form->kind == FORM_ARRAY_BY_REF) {
        *reference = new_referent(thread, form, 0);
        if (*reference != NULL && form->copies_in) {
            store_reference(thread, *reference,
                            receive_owned_array(thread, form, *(void **)source, length));
        }
    } else {
        *reference = new_referent(thread, form, length);
        if (*reference != NULL && form->copies_in) {
            receive_items(thread, form->element, source, referent_of(form, *reference));
        }
    }
}

/* The caller's buffer has no stated size, so as on .NET the callback must know what fits. */
static void return_builder(clr_thread *thread, const marshal_form *form, void *builder, void *text)
{
    const clr_string *content = (clr_string *)form_call(thread, "ReadBuilder", builder, NULL);
    size_t length = content != NULL ? (size_t)content->length : 0;

    if (content != NULL && (form->is_wide || string_to_utf8(thread, content, &length) != NULL)) {
        form_write_text(thread, form->is_wide, content, text, length + 1);
    }
}

void argument_return(clr_thread *thread, const marshal_form *form, void *native, intptr_t length,
                     void *managed)
{
    if (form->kind == FORM_CUSTOM) {
        form_call(thread, "DiscardCustom", &form->site, *(void **)managed);
    }
    if (form->kind < FORM_BY_REF || !form->copies_out || *(void **)managed == *(void **)native) {
        return;
    }

    void *reference = *(void **)managed;
    void *target = *(void **)native;
    if (form->kind == FORM_BUILDER) {
        return_builder(thread, form, reference, target);
    } else if (form->kind == FORM_ARRAY_BY_REF) {
        if (form->copies_in && *(void **)target != NULL) {
            release_items(thread, form->element, *(void **)target, (size_t)length);
            free(*(void **)target);
        }
        *(void **)target = send_owned_array(thread, form, *(void **)reference);
    } else {
        send_items(thread, form->element, referent_of(form, reference), target);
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
