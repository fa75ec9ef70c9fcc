#include "interop/marshal.h"

#include "interop/callback.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

static const marshal_form *layout_of(clr_thread *thread, cli_type *type)
{
    const marshal_form *form = NULL;
    clr_error error;

    domain_lock(thread->domain);

    const clr_status status = form_for_layout(type, false, &form, &error);
    return unlock_or_throw(thread, status == CLR_UNSUPPORTED ? CLR_BAD_ARGUMENT : status, &error)
               ? form
               : NULL;
}

int32_t marshal_size_of(clr_thread *thread, cli_type *type)
{
    const marshal_form *form = layout_of(thread, type);

    return form != NULL ? (int32_t)form->size : 0;
}

int32_t marshal_offset_of(clr_thread *thread, cli_field *field)
{
    const marshal_form *form = layout_of(thread, field->parent);

    for (size_t i = 0; form != NULL && i < form->fields.count; i++) {
        if (form->fields.items[i].field == field) {
            return (int32_t)form->fields.items[i].offset;
        }
    }
    if (form != NULL) {
        throw_message(thread, FAULT_ARGUMENT, "'%s' is not an instance field.", field->name);
    }
    return 0;
}

void marshal_to_native(clr_thread *thread, clr_object *object, void *native)
{
    const marshal_form *form = layout_of(thread, object->class->type);

    if (form != NULL) {
        form_to_native(thread, form, object_data(object), native);
    }
}

void marshal_from_native(clr_thread *thread, const void *native, clr_object *object)
{
    const marshal_form *form = layout_of(thread, object->class->type);

    if (form != NULL) {
        form_from_native(thread, form, native, object_data(object));
    }
}

void marshal_destroy(clr_thread *thread, cli_type *type, void *native)
{
    const marshal_form *form = layout_of(thread, type);

    if (form != NULL) {
        form_release(thread, form, native);
    }
}

void *marshal_delegate_to_pointer(clr_thread *thread, clr_object *delegate)
{
    return callback_for_delegate(thread, delegate, module_abi(delegate->class->type->module));
}

clr_object *marshal_pointer_to_delegate(clr_thread *thread, cli_type *type, void *function)
{
    return callback_to_delegate(thread, type, function, module_abi(type->module));
}
