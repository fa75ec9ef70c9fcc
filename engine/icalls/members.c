/* System.Reflection.NativeMember. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "interop/native.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/frames.h"
#include "runtime/method.h"
#include "runtime/statics.h"
#include "types/dispatch.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

void internalCall_System_Reflection_NativeMember_DescribeField_taking_IntPtr_and_System_Reflection_MemberFacts_ref(
    clr_thread *thread, intptr_t field, System_Reflection_MemberFacts *facts)
{
    const cli_field *subject = field_at(field);

    (void)thread;
    *facts = (System_Reflection_MemberFacts){
        .Parent = (intptr_t)subject->parent,
        .Name = (void *)subject->name,
        .Token = (int32_t)subject->token,
        .Flags = subject->flags,
    };
}

intptr_t internalCall_System_Reflection_NativeMember_FieldType_taking_IntPtr(clr_thread *thread,
                                                                             intptr_t field)
{
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, field_load_type(field_at(field), &error), &error);
    return (intptr_t)field_at(field)->type;
}

/* The box of a Nullable<T> holds only the T, so a member of Nullable<T> is given a true box. */
static clr_object *receiver_for(clr_thread *thread, cli_type *parent, clr_object *target)
{
    if (target == NULL || type_nullable_argument(parent) == NULL) {
        return target;
    }

    runtime_class *class = class_of(thread, parent);
    clr_object *box = class != NULL ? object_new(thread, class) : NULL;
    return box != NULL && object_unbox(thread, parent, target, object_data(box)) ? box : NULL;
}

/* The target's class has laid out the field's parent. */
void *internalCall_System_Reflection_NativeMember_FieldAddress_taking_IntPtr_and_Object(
    clr_thread *thread, intptr_t field, clr_object *target)
{
    cli_field *subject = field_at(field);

    if (field_is_static(subject)) {
        return module_initialise(thread, subject->parent->module)
                   ? static_field_address(thread, subject)
                   : NULL;
    }
    target = receiver_for(thread, subject->parent, target);
    return target != NULL ? (uint8_t *)object_data(target) + subject->offset : NULL;
}

void internalCall_System_Reflection_NativeMember_DescribeMethod_taking_IntPtr_and_System_Reflection_MemberFacts_ref(
    clr_thread *thread, intptr_t method, System_Reflection_MemberFacts *facts)
{
    const cli_method *subject = method_at(method);

    (void)thread;
    *facts = (System_Reflection_MemberFacts){
        .Parent = (intptr_t)subject->parent,
        .Definition = (intptr_t)subject->definition,
        .Name = (void *)subject->name,
        .Token = (int32_t)subject->token,
        .Flags = subject->flags,
        .ImplFlags = subject->impl_flags,
        .ArgumentCount = (int32_t)subject->arguments.count,
    };
}

static const cli_signature *signature_of(clr_thread *thread, intptr_t method)
{
    clr_error error;

    domain_lock(thread->domain);
    return unlock_or_throw(thread, method_load_signature(method_at(method), &error), &error)
               ? method_at(method)->signature
               : NULL;
}

intptr_t internalCall_System_Reflection_NativeMember_Result_taking_IntPtr(clr_thread *thread,
                                                                          intptr_t method)
{
    const cli_signature *form = signature_of(thread, method);

    return form != NULL ? (intptr_t)form->result : 0;
}

intptr_t internalCall_System_Reflection_NativeMember_ParameterAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t method, int32_t index)
{
    const cli_signature *form = signature_of(thread, method);

    return form != NULL ? handle_in(form->parameters, index) : 0;
}

uint8_t internalCall_System_Reflection_NativeMember_IsVararg_taking_IntPtr(clr_thread *thread,
                                                                           intptr_t method)
{
    const cli_signature *form = signature_of(thread, method);

    return form != NULL && form->convention == CONVENTION_VARARG;
}

intptr_t internalCall_System_Reflection_NativeMember_ArgumentAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t method, int32_t index)
{
    (void)thread;
    return handle_in(method_at(method)->arguments, index);
}

intptr_t internalCall_System_Reflection_NativeMember_Instantiate_taking_IntPtr_and_IntPtr_array(
    clr_thread *thread, intptr_t method, clr_array *arguments)
{
    cli_method *made = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(
        thread, method_instantiate(method_at(method), types_in(arguments), &made, &error), &error);
    return (intptr_t)made;
}

intptr_t internalCall_System_Reflection_NativeMember_Dispatch_taking_IntPtr_and_IntPtr(
    clr_thread *thread, intptr_t type, intptr_t method)
{
    cli_method *found = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(
        thread, type_find_implementation(type_at(type), method_at(method), &found, &error), &error);
    return (intptr_t)found;
}

intptr_t internalCall_System_Reflection_NativeMember_MapInterface_taking_IntPtr_and_IntPtr(
    clr_thread *thread, intptr_t type, intptr_t method)
{
    cli_method *found = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, method_map_interface(type_at(type), method_at(method), &found, &error),
                    &error);
    return (intptr_t)found;
}

void internalCall_System_Reflection_NativeMember_Prepare_taking_IntPtr(clr_thread *thread,
                                                                       intptr_t method)
{
    runtime_method *body = method_for(thread, method_at(method), ROLE_BODY);

    if (body != NULL) {
        method_prepare(thread, body);
    }
}

intptr_t
internalCall_System_Reflection_NativeMember_FunctionPointer_taking_IntPtr(clr_thread *thread,
                                                                          intptr_t method)
{
    runtime_method *body = method_for(thread, method_at(method), ROLE_BODY);

    return body != NULL && method_is_for_native_callers(body->method)
               ? (intptr_t)native_entry_of(thread, body)
               : (intptr_t)body;
}

intptr_t
internalCall_System_Reflection_NativeMember_MethodOfPointer_taking_IntPtr(clr_thread *thread,
                                                                          intptr_t function)
{
    (void)thread;
    return (intptr_t)((const runtime_method *)pointer_at(function))->method;
}

intptr_t internalCall_System_Reflection_NativeMember_CallerOf_taking_IntPtr(clr_thread *thread,
                                                                            intptr_t method)
{
    return (intptr_t)thread_find_caller(thread, method_at(method));
}

static bool passes_core_frame(const managed_frame *frame, void *context)
{
    cli_method *method = frame->method->method;

    if (method->parent->module == method->parent->system->core ||
        (frame->method->role != ROLE_BODY && frame->method->role != ROLE_FILTER)) {
        return true;
    }
    *(cli_method **)context = method;
    return false;
}

intptr_t internalCall_System_Reflection_NativeMember_CallerOfCore(clr_thread *thread)
{
    cli_method *caller = NULL;

    thread_walk_frames(thread, passes_core_frame, &caller);
    return (intptr_t)caller;
}

clr_object *
internalCall_System_Reflection_NativeMember_NewDelegate_taking_IntPtr_and_Object_and_IntPtr(
    clr_thread *thread, intptr_t type, clr_object *target, intptr_t method)
{
    runtime_class *class = class_of(thread, type_at(type));
    runtime_method *body = class != NULL ? method_for(thread, method_at(method), ROLE_BODY) : NULL;

    if (body != NULL && !method_is_static(body->method)) {
        target = receiver_for(thread, body->method->parent, target);
    }
    return thread->exception == NULL ? delegate_new(thread, class, target, body) : NULL;
}

/* Returns collected room for a variable of type. */
static void *new_variable(clr_thread *thread, cli_type *type)
{
    type_layout layout = {0};
    clr_error error;

    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, type_value_layout(type, &layout, &error), &error)) {
        return NULL;
    }
    if (type->storage == ELEMENT_VALUETYPE && layout.is_by_ref_like) {
        throw_message(thread, FAULT_NOT_SUPPORTED, "Reflection cannot pass a by-ref-like value.");
        return NULL;
    }
    return thread_allocate_raw(thread, layout.size + sizeof(void *), true);
}

/* Returns a variable of type that holds the content of box, or refers to a copy of it. */
static void *new_argument(clr_thread *thread, cli_type *type, clr_object *box)
{
    void **variable = new_variable(thread, type);

    if (variable != NULL && type->kind == ELEMENT_BYREF) {
        store_reference(thread, variable, new_argument(thread, type->element, box));
    } else if (variable != NULL) {
        object_unbox(thread, boxable_type(type), box, variable);
    }
    return thread->exception == NULL ? variable : NULL;
}

static clr_object *box_variable(clr_thread *thread, cli_type *type, void *variable)
{
    if (type->kind != ELEMENT_BYREF) {
        return object_box(thread, boxable_type(type), variable);
    }
    if (*(void **)variable == NULL) {
        throw_fault(thread, FAULT_NULL_REFERENCE);
        return NULL;
    }
    return box_variable(thread, type->element, *(void **)variable);
}

clr_object *
internalCall_System_Reflection_NativeMember_Invoke_taking_IntPtr_and_Object_and_Object_array(
    clr_thread *thread, intptr_t method, clr_object *target, clr_array *arguments)
{
    cli_method *callee = method_at(method);
    const cli_signature *form = signature_of(thread, method);
    clr_object **boxes = array_elements(arguments);

    if (form != NULL && form->has_this) {
        target = receiver_for(thread, callee->parent, target);
    }
    if (form == NULL || thread->exception != NULL) {
        return NULL;
    }

    const bool has_result = form->result->kind != ELEMENT_VOID;
    void *self = form->has_this && callee->parent->is_value ? object_data(target) : target;

    /* A by-ref is stored with no barrier, so it goes on the stack. */
    void *referent = NULL;
    void *result = has_result && form->result->kind != ELEMENT_BYREF
                       ? new_variable(thread, form->result)
                       : &referent;
    void **slots = thread_allocate_raw(thread, (form->fixed_count + 1) * sizeof *slots, true);
    for (uint32_t i = 0; thread->exception == NULL && i < form->fixed_count; i++) {
        store_reference(thread, &slots[i + 1],
                        new_argument(thread, form->parameters.items[i], boxes[i]));
    }
    if (thread->exception != NULL) {
        return NULL;
    }
    slots[0] = &self;
    method_invoke(thread, callee, form->has_this ? slots : slots + 1, result);
    for (uint32_t i = 0; thread->exception == NULL && i < form->fixed_count; i++) {
        if (form->parameters.items[i]->kind == ELEMENT_BYREF) {
            store_reference(thread, &boxes[i],
                            box_variable(thread, form->parameters.items[i], slots[i + 1]));
        }
    }
    return has_result && thread->exception == NULL ? box_variable(thread, form->result, result)
                                                   : NULL;
}
