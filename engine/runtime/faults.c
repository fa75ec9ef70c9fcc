/* Makes the exceptions that the engine raises, and describes exceptions. */
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "types/describe.h"
#include "types/member.h"

enum {
    RAISING_DEPTH_LIMIT = 4, /* Exceptions raised while one is being constructed. */
};

static const struct {
    char name_space[sizeof "System.Runtime.InteropServices"];
    char name[sizeof "AmbiguousImplementationException"];
} fault_types[FAULT_COUNT] = {
#define FAULT(id, name_space, name) {name_space, name},
#include "runtime/faults.def"
#undef FAULT
};

/* Finds the constructor that takes nothing, or only a message. */
static runtime_method *find_constructor(cli_type *type, bool takes_message)
{
    const uint32_t count = type_method_count(type);
    runtime_method *found = NULL;

    for (uint32_t i = type_next_method_named(type, ".ctor", 0); i < count && found == NULL;
         i = type_next_method_named(type, ".ctor", i + 1)) {
        cli_method *method = NULL;

        if (type_method_at(type, i, &method, NULL) == CLR_OK &&
            method_load_signature(method, NULL) == CLR_OK &&
            method->signature->fixed_count == (takes_message ? 1 : 0) &&
            (!takes_message || method->signature->parameters.items[0]->kind == ELEMENT_STRING)) {
            method_in_role(method, ROLE_BODY, 0, &found, NULL);
        }
    }
    return found;
}

static void raise_fault(clr_thread *thread, fault_kind kind, const char *message, bool may_run_code)
{
    clr_domain *domain = thread->domain;
    cli_type *type = NULL;
    runtime_class *class = NULL;
    runtime_method *constructor = NULL;

    assert(!domain_is_locked());
    thread->exception = NULL;
    domain_lock(domain);
    if (type_find_core(&domain->types, fault_types[kind].name_space, fault_types[kind].name, &type,
                       NULL) != CLR_OK ||
        class_load(type, &class, NULL) != CLR_OK) {
        class = domain->out_of_memory->class;
    } else if (may_run_code && thread->raising_depth < RAISING_DEPTH_LIMIT) {
        constructor = find_constructor(type, message != NULL);
    }
    domain_unlock(domain);

    clr_string *text = message != NULL ? string_from_text(thread, message) : NULL;
    clr_object *exception = thread->exception == NULL ? object_new(thread, class) : NULL;
    if (exception == NULL) {
        return;
    }
    ((exception_object *)exception)->message = text;
    if (constructor != NULL) {
        handler_record *outer = exception_barrier_enter(thread);

        thread->raising_depth++;
        method_call(thread, constructor, exception, text, NULL);
        thread->raising_depth--;
        exception_barrier_leave(thread, outer);
    }
    exception_throw(thread, exception);
}

void throw_fault(clr_thread *thread, fault_kind kind)
{
    if (kind == FAULT_OUT_OF_MEMORY) {
        exception_throw(thread, thread->domain->out_of_memory);
    } else {
        raise_fault(thread, kind, NULL, true);
    }
}

void throw_without_constructor(clr_thread *thread, fault_kind kind, const char *message)
{
    raise_fault(thread, kind, message, false);
}

void throw_message(clr_thread *thread, fault_kind kind, const char *format, ...)
{
    arena scratch = {0};
    va_list arguments;

    va_start(arguments, format);

    const char *message = arena_vformat(&scratch, format, arguments);
    va_end(arguments);
    raise_fault(thread, kind, message, true);
    arena_destroy(&scratch);
}

void throw_invalid_cast(clr_thread *thread, const clr_object *object, const cli_type *type)
{
    arena scratch = {0};
    buffer text = buffer_create(&scratch);

    domain_lock(thread->domain);
    buffer_put_text(&text, "An object of type ");
    describe_full_name(&text, object->class->type);
    buffer_put_text(&text, " cannot be cast to ");
    describe_full_name(&text, type);
    buffer_put_text(&text, ".");
    domain_unlock(thread->domain);
    raise_fault(thread, FAULT_INVALID_CAST, buffer_text(&text), true);
    arena_destroy(&scratch);
}

void clr_throw_not_implemented(clr_thread *thread, const char *member)
{
    throw_message(thread, FAULT_NOT_IMPLEMENTED, "%s is not implemented", member);
}

fault_kind fault_for_status(const clr_domain *domain, clr_status status)
{
    static const fault_kind by_missing[] = {[MISSING_ASSEMBLY] = FAULT_FILE_NOT_FOUND,
                                            [MISSING_TYPE] = FAULT_TYPE_LOAD,
                                            [MISSING_FIELD] = FAULT_MISSING_FIELD,
                                            [MISSING_METHOD] = FAULT_MISSING_METHOD,
                                            [MISSING_BODY] = FAULT_ENTRY_POINT_NOT_FOUND,
                                            [MISSING_BEST_BODY] = FAULT_AMBIGUOUS_IMPLEMENTATION};

    switch (status) {
    case CLR_NO_MEMORY:
        return FAULT_OUT_OF_MEMORY;
    case CLR_IO_ERROR:
    case CLR_NOT_FOUND:
        return FAULT_FILE_NOT_FOUND;
    case CLR_BAD_INPUT:
        return FAULT_INVALID_PROGRAM;
    case CLR_BAD_ARGUMENT:
        return FAULT_ARGUMENT;
    case CLR_UNRESOLVED:
        return by_missing[domain->types.missing];
    case CLR_UNSUPPORTED:
        return FAULT_NOT_SUPPORTED;
    case CLR_OVER_LIMIT:
        return FAULT_TYPE_LOAD;
    default:
        return FAULT_BAD_IMAGE;
    }
}

void unlock_and_report(clr_thread *thread, clr_status status, const clr_error *error)
{
    const fault_kind kind = fault_for_status(thread->domain, status);

    domain_unlock(thread->domain);
    if (status != CLR_OK) {
        raise_fault(thread, kind, error->message, true);
    }
}

static const char *call_to_string(clr_thread *thread, clr_object *object)
{
    const runtime_method *declared = method_in_core(thread, "System", "Object", "ToString", 0);
    cli_method *method =
        declared != NULL ? method_override_for(thread, object, declared->method) : NULL;
    runtime_method *code =
        method != NULL
            ? method_for(thread, method, method->parent->is_value ? ROLE_UNBOXER : ROLE_BODY)
            : NULL;
    const clr_string *text =
        code != NULL ? (clr_string *)method_call(thread, code, object, NULL, NULL) : NULL;

    return thread->exception == NULL && text != NULL ? string_to_utf8(thread, text, NULL) : NULL;
}

const char *exception_describe(clr_thread *thread, clr_object *exception)
{
    handler_record *outer = exception_barrier_enter(thread);
    const char *text = call_to_string(thread, exception);

    exception_barrier_leave(thread, outer);
    if (text == NULL) {
        domain_lock(thread->domain);
        text = type_description(exception->class->type);
        domain_unlock(thread->domain);
    }
    return text;
}
