#include "runtime/method.h"

#include "interp/interpreter.h"
#include "ir/import/summary.h"
#include "ir/ir.h"
#include "jit/jit.h"
#include "ngen/loader.h"
#include "runtime/budget.h"
#include "runtime/domain.h"
#include "runtime/statics.h"
#include "types/describe.h"
#include "types/icall_binding.h"
#include "types/member.h"

enum {
    DRAFT_CALL_LIMIT = 10000,
};

typedef intptr_t (*simple_code)(clr_thread *thread, void *first, void *second, void *third);

static runtime_method *find_role(const cli_method *method, method_role role, uint32_t clause)
{
    runtime_method *found = method->runtime;

    while (found != NULL && (found->role != role || found->clause != clause)) {
        found = found->next;
    }
    return found;
}

clr_status method_in_role(cli_method *method, method_role role, uint32_t clause,
                          runtime_method **out, clr_error *error)
{
    clr_domain *domain = domain_of(method->parent);
    runtime_method *body = NULL;

    *out = find_role(method, role, clause);
    if (*out != NULL) {
        return CLR_OK;
    }
    if (role != ROLE_BODY) {
        TRY(method_in_role(method, ROLE_BODY, 0, &body, error));
    }

    runtime_method *made = ARENA_NEW(&domain->types.memory, runtime_method);
    TRY(allocated(made != NULL, error));
    atomic_init(&made->code, jit_lazy_stub(domain));
    made->method = method;
    made->role = role;
    made->clause = clause;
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

runtime_method *method_for_clause(clr_thread *thread, cli_method *method, method_role role,
                                  uint32_t clause)
{
    runtime_method *found = find_role(method, role, clause);
    clr_error error;

    if (found != NULL) {
        return found;
    }
    domain_lock(thread->domain);
    return unlock_or_throw(thread, method_in_role(method, role, clause, &found, &error), &error)
               ? found
               : NULL;
}

runtime_method *method_for(clr_thread *thread, cli_method *method, method_role role)
{
    return method_for_clause(thread, method, role, 0);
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

/* Most methods run only a few times, and inlining into them would cost more than it saves. One with
 * a loop might never be entered again, so it has no draft. */
static bool deserves_only_draft(const clr_domain *domain, runtime_method *method)
{
    const method_summary *summary = NULL;

    return domain->jit != NULL && !domain->options.skips_drafts && method->role == ROLE_BODY &&
           method_has_il(method->method) &&
           method_summarise(method->method, &summary, NULL) == CLR_OK && !summary->has_loop;
}

static clr_status compile(clr_domain *domain, runtime_method *method, bool may_draft,
                          clr_error *error)
{
    arena scratch = {.limit = budget_working_room(domain)};
    ir_function function;

    if (method->is_ready && (may_draft || !method->is_draft)) {
        return CLR_OK;
    }
    domain->types.scratch_limit = scratch.limit;

    const bool is_supplied = native_images_supply(domain, method);
    const bool is_draft = !is_supplied && may_draft && deserves_only_draft(domain, method);
    clr_status status =
        is_supplied ? CLR_OK : ir_build(&scratch, method, is_draft, &function, error);
    if (is_draft) {
        method->calls_left = DRAFT_CALL_LIMIT;
    }
    if (status == CLR_OK && !is_supplied) {
        status = domain->jit != NULL ? jit_compile(domain->jit, &function, error)
                                     : bytecode_compile(&function, error);
    }
    arena_destroy(&scratch);
    if (status == CLR_OK) {
        method->ready_code = method->code;
        method->is_draft = is_draft;
        method->is_ready = true;
    }
    return status;
}

/* Runs what entering the method would run first, so that its code need not test for that. */
static bool run_entry_initialisers(clr_thread *thread, cli_method *method)
{
    domain_lock(thread->domain);

    const bool triggers = method_triggers_initialiser(method);
    domain_unlock(thread->domain);
    return module_initialise(thread, method->parent->module) &&
           (!triggers || type_initialise(thread, method->parent));
}

static bool prepare(clr_thread *thread, runtime_method *method, bool may_draft)
{
    clr_error error;

    if (!thread_has_stack(thread, 0)) {
        thread_poll(thread);
        return false;
    }
    if (!budget_charge(thread, 0)) {
        return false;
    }
    if (method->role == ROLE_BODY && !run_entry_initialisers(thread, method->method)) {
        return false;
    }
    domain_lock(thread->domain);

    clr_status status = compile(thread->domain, method, may_draft, &error);
    if (status == CLR_NO_MEMORY && thread->domain->memory_limit != 0) {
        domain_unlock(thread->domain);
        budget_measure(thread->domain);
        domain_lock(thread->domain);
        status = compile(thread->domain, method, may_draft, &error);
    }
    return unlock_or_throw(thread, status, &error);
}

bool method_prepare(clr_thread *thread, runtime_method *method)
{
    return method->is_ready || prepare(thread, method, true);
}

bool method_optimise(clr_thread *thread, runtime_method *method)
{
    return (method->is_ready && !method->is_draft) || prepare(thread, method, false);
}

intptr_t method_call(clr_thread *thread, runtime_method *method, void *first, void *second,
                     void *third)
{
    if (!method_prepare(thread, method)) {
        return 0;
    }
    if (method->code != NULL) {
        return ((simple_code)method->code)(thread, first, second, third);
    }

    const ir_cell arguments[] = {{.pointer = first}, {.pointer = second}, {.pointer = third}};
    return (intptr_t)interpret_with(thread, method, arguments, NULL).pointer;
}

bool method_invoke(clr_thread *thread, cli_method *method, void *const *arguments, void *result)
{
    runtime_method *invoker = method_for_clause(thread, method, ROLE_INVOKER, ROLE_BODY);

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

    const runtime_method *found = class_ask(thread, object->class, selector);
    return found != NULL ? found->method : NULL;
}
