#include "interop/callback.h"

#include <alloca.h>

#include "interop/arguments.h"
#include "interop/dll_slots.h"
#include "interop/native.h"
#include "ir/arithmetic.h"
#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/program.h"
#include "runtime/roots.h"
#include "types/describe.h"
#include "types/member.h"

typedef struct {
    clr_domain *domain;
    cli_method *method;
    const native_signature *plan;
    weak_cell **delegate; /* A root, which holds NULL for a static method. */
    ffi_closure *closure;
    void *code;
} callback;

typedef struct {
    const void *subject;
    uintptr_t abi;
} callback_key;

/* libffi wants a small integer result to fill a word. */
static void widen_result(const ffi_type *type, void *result)
{
    const ir_cell cell = *(ir_cell *)result;

    if (type->type == FFI_TYPE_SINT8 || type->type == FFI_TYPE_SINT16 ||
        type->type == FFI_TYPE_SINT32) {
        const uint32_t spare = (uint32_t)(sizeof cell - type->size) * 8;

        *(ffi_sarg *)result = (ffi_sarg)((int64_t)((uint64_t)cell.I64 << spare) >> spare);
    }
}

static clr_object *delegate_of(const callback *entry)
{
    const weak_cell *cell = *entry->delegate;

    return cell != NULL ? heap_weak_get(cell, NULL) : NULL;
}

/* The managed values lie on the stack, where the collector finds them. */
static void invoke(clr_thread *thread, const callback *entry, clr_object *delegate, void *result,
                   void *const *arguments)
{
    const native_signature *plan = entry->plan;
    size_t size = (size_t)align_up(plan->result->managed_size, sizeof(ir_cell));

    for (uint32_t i = 0; i < plan->count; i++) {
        size += (size_t)align_up(plan->parameters[i]->managed_size, sizeof(ir_cell));
    }
    if (!thread_has_stack(thread, size)) {
        thread_poll(thread);
        return;
    }

    uint8_t *next = memset(alloca(size + 1), 0, size);
    void **addresses = alloca((plan->count + 1) * sizeof(void *));
    intptr_t *lengths = alloca((plan->count + 1) * sizeof *lengths);
    addresses[0] = &delegate;
    for (uint32_t i = 0; thread->exception == NULL && i < plan->count; i++) {
        const marshal_form *form = plan->parameters[i];

        addresses[i + 1] = next;
        lengths[i] = argument_length(plan, form, arguments);
        argument_receive(thread, form, arguments[i], lengths[i], next);
        next += align_up(form->managed_size, sizeof(ir_cell));
    }
    if (thread->exception != NULL ||
        !method_invoke(thread, entry->method, addresses + method_is_static(entry->method), next)) {
        return;
    }
    for (uint32_t i = 0; thread->exception == NULL && i < plan->count; i++) {
        argument_return(thread, plan->parameters[i], arguments[i], lengths[i], addresses[i + 1]);
    }
    if (plan->result->kind != FORM_VOID && thread->exception == NULL) {
        result_send(thread, plan->result, next, result);
    }
}

void callback_clear_result(const ffi_cif *interface, void *result)
{
    const ffi_type *type = interface->rtype;

    if (type->type != FFI_TYPE_VOID) {
        memset(result, 0,
               type->type == FFI_TYPE_STRUCT ? type->size : MAX_OF(type->size, sizeof(ffi_arg)));
    }
}

clr_thread *callback_thread(const clr_domain *domain)
{
    clr_thread *thread = NULL;

    if (thread_for_caller(&thread, NULL) != CLR_BAD_ARGUMENT) {
        return thread;
    }
    if (thread_current()->is_in_native_call) {
        thread_current()->has_refused_callback = true;
    } else if (domain != NULL && domain->options.on_unhandled != NULL) {
        domain->options.on_unhandled(domain->options.context,
                                     "A callback was refused. " WRONG_STACK_TEXT);
    }
    return NULL;
}

static void enter(ffi_cif *interface, void *result, void **arguments, void *subject)
{
    const callback *entry = subject;
    const ffi_type *type = interface->rtype;
    clr_thread *thread = callback_thread(entry->domain);

    callback_clear_result(interface, result);
    if (thread == NULL || thread->deferred_exception != NULL) {
        return;
    }

    const bool is_home = thread->domain == entry->domain;
    const bool was_in_native_call = thread->is_in_native_call;
    domain_scope scope;
    if (!is_home && !domain_enter(thread, entry->domain, &scope)) {
        return;
    }

    const thread_parking parking = thread_unpark(thread);
    handler_record *outer = exception_barrier_enter(thread);
    clr_object *delegate = delegate_of(entry);
    thread->is_in_native_call = false;
    if (!method_is_static(entry->method) && delegate == NULL) {
        throw_message(thread, FAULT_INVALID_OPERATION,
                      "Native code called a delegate of type %s after it was collected.",
                      entry->method->parent->name);
    } else {
        invoke(thread, entry, delegate, result, arguments);
    }
    if (!is_home || !was_in_native_call) {
        program_report_unhandled(thread);
    }
    thread->deferred_exception = exception_barrier_leave(thread, outer);
    thread->is_in_native_call = was_in_native_call;
    thread_repark(thread, parking);
    if (!is_home) {
        domain_leave(thread);
    }
    if (type->type != FFI_TYPE_VOID && type->type != FFI_TYPE_STRUCT) {
        widen_result(type, result);
    }
}

/* The host is already in the domain, and looks for an exception itself. */
static void enter_from_host(ffi_cif *interface, void *result, void **arguments, void *subject)
{
    clr_thread *thread = *(clr_thread **)arguments[0];

    callback_clear_result(interface, result);
    if (thread_resume_or_throw(thread) && method_invoke(thread, subject, arguments + 1, result)) {
        method_expose_result(subject, result);
    }
    if (interface->rtype->type != FFI_TYPE_VOID && interface->rtype->type != FFI_TYPE_STRUCT) {
        widen_result(interface->rtype, result);
    }
}

static clr_status make_host_entry(cli_method *method, void **out, clr_error *error)
{
    arena *memory = &method->parent->system->memory;
    const signature_request request = {.form = method->signature,
                                       .leading_pointers = 1U + method->signature->has_this,
                                       .is_raw = true,
                                       .is_managed = true};
    native_signature *plan = ARENA_NEW(memory, native_signature);

    TRY(allocated(plan != NULL, error));
    TRY(native_signature_make(memory, &request, plan, error));
    return closure_make(memory, &plan->interface, enter_from_host, method, out, error);
}

machine_code callback_for_host(clr_thread *thread, cli_method *method)
{
    runtime_method *body = method->runtime;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_refuse(thread,
                     body->host_entry != NULL ? CLR_OK
                                              : make_host_entry(method, &body->host_entry, &error),
                     &error);
    return (machine_code)body->host_entry;
}

static void release_callback(void *subject)
{
    callback *entry = subject;

    ffi_closure_free(entry->closure);
}

/* Gives where the domain keeps what it has made for a subject, until the next is added. */
static clr_status find_slot(clr_domain *domain, hash_map *map, callback_key key, void ***out,
                            clr_error *error)
{
    map_entry *entry = map_insert_copy(&domain->types.memory, map, span_of(&key, sizeof key), NULL);

    TRY(allocated(entry != NULL, error));
    *out = &entry->pointer;
    return CLR_OK;
}

static clr_status signature_of(clr_domain *domain, cli_method *method, native_abi abi,
                               const native_signature **out, clr_error *error)
{
    arena *memory = &domain->types.memory;
    void **slot = NULL;

    TRY(method_load_signature(method, error));
    TRY(find_slot(domain, &domain->callback_signatures, (callback_key){method, abi}, &slot, error));
    if (*slot == NULL) {
        const signature_request request = {.form = method->signature,
                                           .module = method->parent->module,
                                           .method = method,
                                           .is_raw = method_is_static(method),
                                           .abi = abi};
        native_signature *plan = ARENA_NEW(memory, native_signature);

        TRY(allocated(plan != NULL, error));

        const clr_status status = native_signature_make(memory, &request, plan, error);
        if (status != CLR_OK) {
            error_prefix(error, "%s", method_description(method));
            return status;
        }
        *slot = plan;
    }
    *out = *slot;
    return CLR_OK;
}

static clr_status new_callback(clr_domain *domain, callback **out, clr_error *error)
{
    arena *memory = &domain->types.memory;
    callback *entry = ARENA_NEW(memory, callback);
    void **slot = NULL;

    TRY(allocated(entry != NULL, error));
    entry->domain = domain;
    TRY(domain_allocate_roots(domain, sizeof(void *), (void **)&entry->delegate, error));
    entry->closure = ffi_closure_alloc(sizeof(ffi_closure), &entry->code);
    TRY(allocated(entry->closure != NULL && arena_defer(memory, release_callback, entry), error));
    TRY(find_slot(domain, &domain->callbacks_by_code, (callback_key){entry->code, 0}, &slot,
                  error));
    *slot = entry;
    *out = entry;
    return CLR_OK;
}

/* A delegate takes over the function of a dead one that had its address. */
static clr_status bind_callback(clr_thread *thread, cli_method *method, clr_object *delegate,
                                const weak_cell *cell, native_abi abi, void **out, clr_error *error)
{
    clr_domain *domain = thread->domain;
    const callback_key key = {delegate != NULL ? (void *)delegate : method, abi};
    const native_signature *plan = NULL;
    void **slot = NULL;

    if (delegate != NULL) {
        TRY(type_find_method(delegate->class->type, "Invoke", -1, &method, error));
    }
    TRY(signature_of(domain, method, abi, &plan, error));
    TRY(find_slot(domain, &domain->callbacks, key, &slot, error));

    callback *entry = *slot;
    if (entry == NULL) {
        TRY(new_callback(domain, &entry, error));
        *slot = entry;
    }
    if (entry->plan != plan || delegate_of(entry) != delegate) {
        entry->method = method;
        entry->plan = plan;
        store_reference(thread, entry->delegate, cell);
        TRY(allocated(ffi_prep_closure_loc(entry->closure, (ffi_cif *)&plan->interface, enter,
                                           entry, entry->code) == FFI_OK,
                      error));
    }
    *out = entry->code;
    return CLR_OK;
}

static void *bind_or_throw(clr_thread *thread, cli_method *method, clr_object *delegate,
                           native_abi abi)
{
    const weak_cell *cell = delegate != NULL ? weak_cell_new(thread, delegate, NULL, true) : NULL;
    void *code = NULL;
    clr_error error;

    if (delegate != NULL && cell == NULL) {
        return NULL;
    }
    domain_lock(thread->domain);
    unlock_or_refuse(thread, bind_callback(thread, method, delegate, cell, abi, &code, &error),
                     &error);
    return code;
}

void *callback_for_delegate(clr_thread *thread, clr_object *delegate, native_abi abi)
{
    const delegate_object *parts = (const delegate_object *)delegate;

    if (parts->entry->role == ROLE_TO_NATIVE && parts->entry->variant.native_abi == abi) {
        return *(void **)object_data(parts->target);
    }
    return bind_or_throw(thread, NULL, delegate, abi);
}

void *callback_for_method(clr_thread *thread, cli_method *method, native_abi abi)
{
    return bind_or_throw(thread, method, NULL, abi);
}

void *native_entry_of(clr_thread *thread, runtime_method *method)
{
    if (method->native_entry == NULL) {
        method->native_entry =
            callback_for_method(thread, method->method, module_abi(method->method->parent->module));
    }
    return method->native_entry;
}

static callback *callback_at(clr_domain *domain, void *function)
{
    const callback_key key = {function, 0};

    domain_lock(domain);

    callback *entry = map_find_pointer(&domain->callbacks_by_code, span_of(&key, sizeof key));
    domain_unlock(domain);
    return entry;
}

void callback_forward(void *function, clr_domain *domain, void *result, void **arguments)
{
    callback *entry = callback_at(domain, function);

    enter((ffi_cif *)&entry->plan->interface, result, arguments, entry);
}

clr_object *callback_to_delegate(clr_thread *thread, cli_type *type, void *function, native_abi abi)
{
    const callback *known = callback_at(thread->domain, function);
    clr_object *existing = known != NULL ? delegate_of(known) : NULL;
    cli_method *invoke_method = NULL;
    clr_error error;

    if (function == NULL || (existing != NULL && object_is_instance(thread, existing, type))) {
        return existing;
    }
    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, type_find_method(type, "Invoke", -1, &invoke_method, &error),
                         &error)) {
        return NULL;
    }

    runtime_method *caller = method_for_variant(thread, invoke_method, ROLE_TO_NATIVE, abi);
    runtime_class *class = caller != NULL ? class_of(thread, type) : NULL;
    clr_object *box =
        class != NULL ? object_box(thread, type_simple(type->system, ELEMENT_I), &function) : NULL;
    delegate_object *made = box != NULL ? (delegate_object *)object_new(thread, class) : NULL;
    if (made != NULL) {
        made->target = box;
        made->entry = caller;
        made->method = invoke_method;
    }
    return (clr_object *)made;
}
