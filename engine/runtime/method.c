#include "runtime/method.h"

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "types/describe.h"
#include "types/icall_binding.h"
#include "types/member.h"

typedef intptr_t (*simple_code)(clr_thread *thread, void *first, void *second, void *third);

static runtime_method *find_role(const cli_method *method, method_role role, uint32_t variant)
{
    runtime_method *found = method->runtime;

    while (found != NULL && (found->role != role || found->variant.number != variant)) {
        found = found->next;
    }
    return found;
}

clr_status method_in_role(cli_method *method, method_role role, uint32_t variant,
                          runtime_method **out, clr_error *error)
{
    clr_domain *domain = domain_of(method->parent);
    runtime_method *body = NULL;

    assert(domain_is_locked());
    *out = find_role(method, role, variant);
    if (*out != NULL) {
        return CLR_OK;
    }
    if (role != ROLE_BODY) {
        TRY(method_in_role(method, ROLE_BODY, 0, &body, error));
    }

    runtime_method *made = ARENA_NEW(&domain->types.memory, runtime_method);
    TRY(allocated(made != NULL, error));
    atomic_init(&made->code, domain->first_call_stub);
    made->method = method;
    made->role = role;
    made->variant.number = variant;
    made->next = body != NULL ? body->next : NULL;

    /* Other threads walk the list without the lock. */
    atomic_thread_fence(memory_order_release);
    if (body != NULL) {
        body->next = made;
    } else {
        method->runtime = made;
    }
    *out = made;
    return CLR_OK;
}

clr_status method_for_object(cli_method *method, runtime_method **out, clr_error *error)
{
    const bool needs_unboxing = method->parent->is_value && !method_is_static(method);

    return method_in_role(method, needs_unboxing ? ROLE_UNBOXER : ROLE_BODY, 0, out, error);
}

runtime_method *method_for_variant(clr_thread *thread, cli_method *method, method_role role,
                                   uint32_t variant)
{
    runtime_method *found = find_role(method, role, variant);
    clr_error error;

    if (found != NULL) {
        return found;
    }
    domain_lock(thread->domain);
    return unlock_or_throw(thread, method_in_role(method, role, variant, &found, &error), &error)
               ? found
               : NULL;
}

runtime_method *method_for(clr_thread *thread, cli_method *method, method_role role)
{
    return method_for_variant(thread, method, role, 0);
}

static clr_status find_in_core(type_system *types, type_name holder, const char *name,
                               int32_t parameter_count, runtime_method **out, clr_error *error)
{
    cli_type *type = NULL;
    cli_method *method = NULL;

    TRY(type_find_core(types, holder.name_space, holder.name, &type, error));
    TRY(type_find_method(type, name, parameter_count, &method, error));
    return method_in_role(method, ROLE_BODY, 0, out, error);
}

runtime_method *method_in_core(clr_thread *thread, const char *name_space, const char *type,
                               const char *name, int32_t parameter_count)
{
    runtime_method *found = NULL;
    clr_error error;

    domain_lock(thread->domain);

    const clr_status status = find_in_core(&thread->domain->types, (type_name){name_space, type},
                                           name, parameter_count, &found, &error);
    return unlock_or_throw(thread, status, &error) ? found : NULL;
}

void method_call_internal(clr_thread *thread, runtime_method *method, void *const *arguments,
                          void *result)
{
    clr_error error;

    if (method->internal_call == NULL) {
        domain_lock(thread->domain);
        if (!unlock_or_throw(thread, method_bind_internal_call(method, &error), &error)) {
            return;
        }
    }
    if (method->internal_call != NULL) {
        method->internal_invoker(method->internal_call, thread, arguments, result);
    } else {
        throw_message(thread, FAULT_NOT_IMPLEMENTED, "%s is not implemented", method->method->name);
    }
}

clr_status method_bind_internal_call(runtime_method *method, clr_error *error)
{
    cli_module *module = method->method->parent->module;
    clr_domain *domain = module->system->owner;
    icall_target target = {0};

    if (method->internal_call != NULL) {
        return CLR_OK;
    }
    TRY(domain_check_internal_calls(domain, module, error));
    for (size_t i = 0; i < domain->icalls.count; i++) {
        if (domain->icalls.items[i].module == module) {
            TRY(icall_table_find(domain->icalls.items[i].table, method->method, &target, error));
            domain_trace(domain, TRACE_ICALL, "%s", target.description);
            method->internal_invoker = target.invoker;
            method->internal_call = target.function;
            return CLR_OK;
        }
    }
    domain->types.missing = MISSING_METHOD;
    return clr_fail(error, CLR_UNRESOLVED,
                    "%s: %s is an internal call, and the host has no table for '%s'",
                    module->file->path, method_description(method->method), module->name);
}

bool method_prepare(clr_thread *thread, runtime_method *method)
{
    return method->is_ready || thread->domain->driver->compile(thread, method, true);
}

bool method_optimise(clr_thread *thread, runtime_method *method)
{
    return (method->is_ready && !method->is_draft) ||
           thread->domain->driver->compile(thread, method, false);
}

intptr_t method_call(clr_thread *thread, runtime_method *method, void *first, void *second,
                     void *third)
{
    assert(!domain_is_locked());
    if (!method_prepare(thread, method)) {
        return 0;
    }
    return method->code != NULL
               ? ((simple_code)method->code)(thread, first, second, third)
               : thread->domain->driver->interpret(thread, method, first, second, third);
}

bool method_invoke(clr_thread *thread, cli_method *method, void *const *arguments, void *result)
{
    runtime_method *invoker = method_for_variant(thread, method, ROLE_INVOKER, ROLE_BODY);

    if (invoker != NULL) {
        method_call(thread, invoker, (void *)arguments, result, NULL);
    }
    return thread->exception == NULL;
}

cli_method *method_override_for(clr_thread *thread, const clr_object *object, cli_method *declared)
{
    const runtime_method *body = declared->runtime;
    uint32_t selector = body != NULL ? body->selector : 0;
    clr_error error;

    if (selector == 0) {
        domain_lock(thread->domain);
        if (!unlock_or_throw(thread, method_selector(declared, &selector, &error), &error)) {
            return NULL;
        }
    }

    const runtime_method *found = class_lookup(thread, object->class, selector);
    return found != NULL ? found->method : NULL;
}

bool method_is_machine_code(const cli_method *method)
{
    return (method->impl_flags & METHOD_IMPL_CODE_TYPE_MASK) == METHOD_IMPL_NATIVE &&
           md_value(method->parent->module->md, COL_METHOD_DEF_RVA, method->token) != 0;
}

bool method_is_native(const cli_method *method)
{
    return (method->flags & METHOD_ATTR_PINVOKE) != 0 || method_is_machine_code(method);
}

bool method_is_for_native_callers(const cli_method *method)
{
    return method_is_static(method) && method->token != 0 &&
           md_find_attribute(method->parent->module->md, method->token,
                             "System.Runtime.InteropServices",
                             "UnmanagedCallersOnlyAttribute") != 0;
}

void method_expose_result(const cli_method *method, const void *result)
{
    const cli_type *type = method->signature->result;
    const bool is_span = type_is_core(type, "System", "Span`1");
    const cli_type *element = is_span                       ? type->arguments.items[0]
                              : type->kind == ELEMENT_BYREF ? type->element
                                                            : NULL;

    /* A span starts with its by-ref. */
    if (element != NULL && (type_is_reference(element) || element->storage == ELEMENT_VALUETYPE)) {
        heap_expose(*(void *const *)result);
    }
}
