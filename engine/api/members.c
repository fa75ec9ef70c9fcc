/* <clrkit/clrkit.h>: finding types and members by name, and calling methods. */
#include <clrkit/clrkit.h>

#include "api/entry.h"
#include "interop/callback.h"
#include "runtime/class.h"
#include "runtime/domain_scopes.h"
#include "runtime/ending.h"
#include "runtime/exception.h"
#include "runtime/program.h"
#include "runtime/roots.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/reflection_names.h"

static clr_status finish_search(clr_thread *thread, arena *scratch, clr_status status)
{
    domain_unlock(thread->domain);
    arena_destroy(scratch);
    return status == CLR_UNRESOLVED ? CLR_NOT_FOUND : status;
}

clr_status clr_find_type(clr_thread *thread, clr_assembly *assembly, const char *name,
                         clr_type **out, clr_error *error)
{
    arena scratch = {0};

    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);
    return finish_search(thread, &scratch,
                         type_find_by_path(assembly != NULL ? assembly : thread->domain->types.core,
                                           name, out, error));
}

static const char *parameters_of(arena *memory, const cli_method *method)
{
    buffer text = buffer_create(memory);

    describe_type_list(&text, method->signature->parameters);
    return buffer_text(&text);
}

static bool same_but_for_spaces(const char *a, const char *b)
{
    do {
        a += strspn(a, " ");
        b += strspn(b, " ");
    } while (*a != '\0' && *a == *b && (a++, b++, true));
    return *a == *b;
}

typedef struct {
    const char *name;
    const char *parameters; /* Empty if any will do. */
    buffer overloads;
    uint32_t match_count;
    cli_method *match;
} method_search;

static clr_status search_type(method_search *search, cli_type *type, clr_error *error)
{
    for (uint32_t i = type_next_method_named(type, search->name, 0); i < type_method_count(type);
         i = type_next_method_named(type, search->name, i + 1)) {
        cli_method *method = NULL;

        TRY(type_method_at(type, i, &method, error));
        TRY(method_load_signature(method, error));

        const char *parameters = parameters_of(search->overloads.memory, method);
        buffer_format(&search->overloads, "\n  there is %s%s", search->name, parameters);
        if (method->arguments.count == 0 &&
            (*search->parameters == '\0' || same_but_for_spaces(search->parameters, parameters))) {
            search->match = method;
            search->match_count++;
        }
    }
    return CLR_OK;
}

static clr_status find_method(arena *scratch, cli_type *type, const char *name, cli_method **out,
                              clr_error *error)
{
    const size_t length = strcspn(name, "( ");
    method_search search = {arena_copy(scratch, name, length), name + length,
                            buffer_create(scratch), 0, NULL};

    TRY(allocated(search.name != NULL, error));
    TRY(type_load_base(type, error));
    for (cli_type *holder = type; holder != NULL && search.match_count == 0;
         holder = name[0] != '.' ? holder->base : NULL) {
        TRY(search_type(&search, holder, error));
    }
    if (search.match_count != 1 || type->is_open) {
        return clr_fail(error, CLR_NOT_FOUND, "%s has %s method %s%s", type_description(type),
                        search.match_count > 1 ? "more than one" : "no callable", name,
                        buffer_text(&search.overloads));
    }
    *out = search.match;
    return CLR_OK;
}

clr_status clr_find_method(clr_thread *thread, clr_type *type, const char *name, clr_method **out,
                           clr_error *error)
{
    arena scratch = {0};

    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);
    return finish_search(thread, &scratch, find_method(&scratch, type, name, out, error));
}

static clr_status find_field(cli_type *type, const char *name, cli_field **out, clr_error *error)
{
    TRY(type_load_base(type, error));
    for (cli_type *holder = type; holder != NULL && !type->is_open; holder = holder->base) {
        if (type_find_field(holder, name, out, NULL) == CLR_OK) {
            return field_load_type(*out, error);
        }
    }
    return clr_fail(error, CLR_NOT_FOUND, "%s has no usable field %s", type_description(type),
                    name);
}

clr_status clr_find_field(clr_thread *thread, clr_type *type, const char *name, clr_field **out,
                          clr_error *error)
{
    arena scratch = {0};

    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);
    return finish_search(thread, &scratch, find_field(type, name, out, error));
}

static void call_method(clr_thread *thread, cli_method *method, const clr_object *object,
                        void *const *arguments, void *result)
{
    method_role role = ROLE_BODY;

    /* A method that calls nothing would not notice that another thread has ended the script. */
    if (thread_is_ending(thread)) {
        exception_throw(thread, ending_exception(thread));
        return;
    }
    fork_resume(thread);
    if (thread->exception != NULL) {
        return;
    }
    if (object != NULL && method_is_virtual(method)) {
        method = method_override_for(thread, object, method);
        role = method != NULL && method->parent->is_value ? ROLE_UNBOXER : ROLE_BODY;
    }

    runtime_method *invoker =
        method != NULL ? method_for_variant(thread, method, ROLE_INVOKER, role) : NULL;
    if (invoker != NULL) {
        method_call(thread, invoker, (void *)arguments, result, NULL);
    }
}

clr_status clr_call(clr_thread *thread, clr_method *method, void *const *arguments, void *result,
                    clr_error *error)
{
    const bool takes_object = !method_is_static(method) && !method->parent->is_value;
    const clr_object *object = takes_object ? *(clr_object *const *)arguments[0] : NULL;

    TRY(thread_resume(thread, error));
    if (result == NULL && method->signature->result->storage != ELEMENT_VOID) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "%s returns a value, so it needs a result",
                        method->name);
    }
    if (takes_object && (object == NULL || !object_is_instance(thread, object, method->parent))) {
        TRY(clr_check(thread, error));
        return clr_fail(error, CLR_BAD_ARGUMENT, "%s needs an object of type %s", method->name,
                        method->parent->name);
    }

    /* An internal call may make this call from a finally block that an ending is running. That
     * ending is not this call's to report. */
    const bool is_inside_ending = thread->scope->ending.cause.is_set;
    const ending_state outer_ending =
        is_inside_ending ? scope_swap_ending(thread, (ending_state){0}) : (ending_state){0};
    handler_record *outer = exception_barrier_enter(thread);

    call_method(thread, method, object, arguments, result);
    thread->handlers = outer;

    const clr_status status = clr_check(thread, error);
    if (status == CLR_OK) {
        method_expose_result(method, result);
    }
    if (is_inside_ending) {
        scope_swap_ending(thread, outer_ending);
    }
    return status;
}

clr_status clr_run(clr_thread *thread, clr_assembly *assembly, const char *const *arguments,
                   int32_t argument_count, int32_t *exit_code, clr_error *error)
{
    TRY(thread_resume(thread, error));
    TRY(program_run(thread, assembly, arguments, argument_count, exit_code, error));

    const clr_status status = clr_check(thread, error);
    if (status != CLR_EXITED) {
        return status;
    }
    *exit_code = thread->ending_status;
    return thread->is_ending_a_failure ? CLR_EXITED : CLR_OK;
}

static clr_status check_prototype(arena *scratch, cli_method *method, const char *prototype,
                                  clr_error *error)
{
    const char *actual = arena_format(scratch, "%s%s", type_description(method->signature->result),
                                      parameters_of(scratch, method));

    TRY(allocated(actual != NULL, error));
    if (!same_but_for_spaces(actual, prototype)) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "the prototype of %s is %s, not %s",
                        method_description(method), actual, prototype);
    }
    return CLR_OK;
}

/* Nothing can be allocated on the wrong stack, so the exception for that is made in advance. */
static clr_status make_wrong_stack_exception(clr_domain *domain, clr_error *error)
{
    static const uint16_t text[] = u"" WRONG_STACK_TEXT;
    void *memory = NULL;

    TRY(domain_new_lasting(domain, "System", "InvalidOperationException", &memory, error));
    TRY(string_literal(domain, span_of(text, sizeof text - sizeof *text),
                       &((exception_object *)memory)->message, error));
    domain->wrong_stack_exception = memory;
    return CLR_OK;
}

clr_icall_function host_entry_for(clr_thread *thread, clr_method *method)
{
    clr_domain *domain = thread->domain;
    runtime_method *body =
        method->runtime != NULL ? method->runtime : method_for(thread, method, ROLE_BODY);
    clr_error error;

    if (body == NULL || body->host_entry != NULL) {
        return body != NULL ? (clr_icall_function)body->host_entry : NULL;
    }
    domain_lock(domain);
    if (!unlock_or_throw(thread,
                         domain->wrong_stack_exception != NULL
                             ? CLR_OK
                             : make_wrong_stack_exception(domain, &error),
                         &error) ||
        !method_optimise(thread, body)) {
        return NULL;
    }
    if (domain->jit == NULL) {
        return callback_for_host(thread, method);
    }

    runtime_method *entry = method_for(thread, method, ROLE_FROM_HOST);
    if (entry != NULL && method_optimise(thread, entry)) {
        body->host_entry = (void *)entry->code;
    }
    return (clr_icall_function)body->host_entry;
}

clr_status clr_method_function(clr_thread *thread, clr_method *method, const char *prototype,
                               clr_icall_function *out, clr_error *error)
{
    arena scratch = {0};

    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);
    TRY(finish_search(thread, &scratch, check_prototype(&scratch, method, prototype, error)));

    const clr_icall_function function = host_entry_for(thread, method);
    if (function != NULL) {
        *out = function;
    }
    return clr_check(thread, error);
}

clr_status clr_check(clr_thread *thread, clr_error *error)
{
    if (thread->exception == NULL) {
        return CLR_OK;
    }
    thread->last_exception = exception_barrier_leave(thread, thread->handlers);
    TRY(thread_resume(thread, error));

    /* The exception's ToString may exit, too. */
    const char *text = error != NULL && !thread_is_ending(thread)
                           ? exception_describe(thread, thread->last_exception)
                           : "";
    if (!thread_is_ending(thread)) {
        return clr_fail(error, CLR_EXCEPTION, "%s", text);
    }
    thread->ending_status = thread->scope->ending.cause.status;
    thread->is_ending_a_failure = thread->scope->ending.cause.is_failure;

    const clr_status status = clr_fail(error, CLR_EXITED, "%s", ending_describe(thread));
    ending_finish(thread);
    return status;
}

clr_object *clr_last_exception(clr_thread *thread)
{
    return thread->last_exception;
}

int32_t clr_exit_code(const clr_thread *thread)
{
    return thread->ending_status;
}

void clr_throw_message(clr_thread *thread, const char *message)
{
    if (thread_resume_or_throw(thread)) {
        throw_message(thread, FAULT_INVALID_OPERATION, "%s", message);
    }
}

void clr_throw(clr_thread *thread, clr_object *exception)
{
    if (thread_resume_or_throw(thread)) {
        exception_throw(thread, exception);
    }
}
