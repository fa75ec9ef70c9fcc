/* Raising and catching an exception that exists, and its stack trace. */
#include "runtime/exception.h"

#include "il/body.h"
#include "metadata/attribute.h"
#include "runtime/allocation.h"
#include "runtime/budget.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/ending.h"
#include "runtime/frames.h"
#include "runtime/method.h"
#include "types/resolve.h"

enum {
    FIRST_TRACE_CAPACITY = 5,
    TRACE_LIMIT = 1000,
};

/* System.Runtime.CompilerServices.RuntimeWrappedException has the object right after Exception. */
static clr_object **wrapped_object(clr_object *wrapper)
{
    const cli_type *base = wrapper->class->type->base;

    return (clr_object **)((uint8_t *)object_data(wrapper) +
                           align_up(base->layout.size, sizeof(void *)));
}

/* The first pass (I.12.4.2.5), while it runs a filter. It lies on the stack below the throw. */
typedef struct handler_search {
    const struct handler_search *outer;
    const clr_object *exception;
    const handler_record *record;
} handler_search;

handler_record *exception_barrier_enter(clr_thread *thread)
{
    handler_record *outer = thread->handlers;

    thread->handlers = NULL;
    return outer;
}

clr_object *exception_barrier_leave(clr_thread *thread, handler_record *outer)
{
    clr_object *exception = thread->exception;

    thread->handlers = outer;
    thread->exception = NULL;
    return exception;
}

bool object_is_exception(const clr_object *object)
{
    return object->class->display[1] == object->class->domain->exception_type;
}

/* A type that cannot be loaded matches nothing. */
static bool matches(clr_thread *thread, const clr_object *exception, cli_type *type)
{
    suspended_exception saved;

    exception_suspend(thread, &saved);

    handler_record *outer = exception_barrier_enter(thread);
    const bool is_match = object_is_instance(thread, exception, type);
    exception_barrier_leave(thread, outer);
    exception_resume(thread, &saved);
    return is_match;
}

static bool wraps_non_exceptions(const cli_module *assembly)
{
    const md_token row = md_find_attribute(assembly->md, make_token(TABLE_ASSEMBLY, 1),
                                           COMPILER_SERVICES, "RuntimeCompatibilityAttribute");
    attribute_arguments arguments = {0};
    arena scratch = {0};
    bool wraps = false;

    if (row != 0 &&
        attribute_decode(&scratch, assembly->md, row, NULL, &arguments, NULL) == CLR_OK) {
        for (uint32_t i = 0; i < arguments.named_count; i++) {
            wraps |= span_equal(arguments.named[i].name, span_of_text("WrapNonExceptionThrows")) &&
                     arguments.named[i].value.bits != 0;
        }
    }
    arena_destroy(&scratch);
    return wraps;
}

/* Returns the object that the clauses of record's method are given for exception. */
static clr_object *as_seen_by(const handler_record *record, clr_object *exception)
{
    const cli_type *type = exception->class->type;

    if (type->name[0] != 'R' || !type_is_core(type, COMPILER_SERVICES, "RuntimeWrappedException") ||
        *wrapped_object(exception) == NULL ||
        wraps_non_exceptions(record->method->method->parent->module->assembly)) {
        return exception;
    }
    return *wrapped_object(exception);
}

/* An exception that leaves a filter counts as a no. An ending that does takes the place of the
 * exception. */
static bool filter_accepts(clr_thread *thread, handler_record *record, uint32_t clause,
                           clr_object **exception)
{
    const handler_search search = {thread->search, *exception, record};
    handler_record *outer = exception_barrier_enter(thread);
    runtime_method *filter =
        method_for_variant(thread, record->method->method, ROLE_FILTER, clause);

    thread->search = &search;

    const int32_t verdict =
        filter != NULL
            ? (int32_t)method_call(thread, filter, record, as_seen_by(record, *exception), NULL)
            : 0;
    thread->search = search.outer;

    clr_object *escaped = exception_barrier_leave(thread, outer);
    *exception = exception_is_ending(thread, escaped) ? escaped : *exception;
    return escaped == NULL && verdict == 1;
}

/* A method's exception clauses, read when an exception first reaches it. */
typedef struct handler_table {
    il_body body;
    cli_type **catch_types; /* By clause; NULL for one that cannot be loaded. */
} handler_table;

/* Needs the domain's lock. */
static const handler_table *load_handlers(const cli_method *method)
{
    arena *memory = &method->parent->system->memory;
    handler_table *table = ARENA_NEW(memory, handler_table);

    if (table == NULL || il_method_body(memory, method->parent->module->file, method->token,
                                        &table->body, NULL) != CLR_OK) {
        return NULL;
    }

    const generic_context context = method_context(method);
    cli_type **types = ARENA_ARRAY(memory, cli_type *, table->body.clause_count);
    for (uint32_t i = 0; types != NULL && i < table->body.clause_count; i++) {
        const il_clause *clause = &table->body.clauses[i];

        if (clause->kind == CLAUSE_CATCH && resolve_type(method->parent->module, clause->catch_type,
                                                         &context, &types[i], NULL) != CLR_OK) {
            types[i] = NULL;
        }
    }
    table->catch_types = types;
    return types != NULL ? table : NULL;
}

/* With no memory to read them, a method has no clauses. */
static const handler_table *handlers_of(clr_thread *thread, runtime_method *method)
{
    static const handler_table no_clauses;

    if (method->handlers == NULL) {
        domain_lock(thread->domain);
        if (method->handlers == NULL) {
            method->handlers = load_handlers(method->method);
        }
        domain_unlock(thread->domain);
    }
    return method->handlers != NULL ? method->handlers : &no_clauses;
}

static bool can_be_caught(const clr_thread *thread, const clr_object *exception)
{
    return !thread_is_interrupted(thread) && !exception_is_ending(thread, exception);
}

/* Says whether a clause was already around the finally block that an ending is running. */
static bool is_doomed(const clr_thread *thread, const handler_record *record, const il_body *body,
                      const il_clause *clause)
{
    const ending_state *ending = &thread->scope->ending;

    if (record != ending->doomed_record || (uint32_t)ending->doomed_clause >= body->clause_count) {
        return false;
    }

    const il_clause *innermost = &body->clauses[ending->doomed_clause];
    return clause->try_start <= innermost->try_start && clause->try_end >= innermost->try_end;
}

/* Returns the clause of record's method that will catch the exception, or -1. */
static int32_t find_catcher(clr_thread *thread, handler_record *record, clr_object **exception)
{
    const handler_table *table = handlers_of(thread, record->method);
    const il_body *body = &table->body;
    const il_clause *inner = NULL;

    for (uint32_t i = (uint32_t)record->clause;
         i < body->clause_count && can_be_caught(thread, *exception); i++) {
        const il_clause *clause = &body->clauses[i];

        if (inner != NULL &&
            (clause->try_start > inner->try_start || clause->try_end < inner->try_end)) {
            continue;
        }
        if (is_doomed(thread, record, body, clause)) {
            return -1;
        }
        inner = clause;
        if (clause->kind == CLAUSE_FILTER
                ? filter_accepts(thread, record, i, exception)
                : table->catch_types[i] != NULL &&
                      matches(thread, as_seen_by(record, *exception), table->catch_types[i])) {
            return (int32_t)i;
        }
    }
    return -1;
}

/* Returns NULL, with another exception pending, if the wrapper cannot be made. */
static clr_object *wrap(clr_thread *thread, clr_object *thrown)
{
    runtime_method *constructor =
        method_in_core(thread, COMPILER_SERVICES, "RuntimeWrappedException", ".ctor", 1);
    runtime_class *class =
        constructor != NULL ? class_of(thread, constructor->method->parent) : NULL;
    clr_object *wrapper = class != NULL ? object_new(thread, class) : NULL;

    if (wrapper != NULL) {
        method_call(thread, constructor, wrapper, thrown, NULL);
    }
    return thread->exception == NULL ? wrapper : NULL;
}

/* The first pass (I.12.4.2.5) only matters to filters: a catch clause tests again on arrival. It
 * stops at the catcher, so it costs no more than the unwinding that follows. */
void exception_rethrow(clr_thread *thread, clr_object *exception)
{
    handler_record *record = thread->handlers;
    int32_t clause = -1;

    thread->exception = NULL;
    exception = object_is_exception(exception) ? exception : wrap(thread, exception);
    if (exception == NULL) {
        return;
    }
    for (; record != NULL && can_be_caught(thread, exception); record = record->outer) {
        clause = find_catcher(thread, record, &exception);
        if (clause >= 0 || record == thread->scope->ending.doomed_record) {
            break;
        }
    }
    thread->exception =
        clause < 0 && thread_is_ending(thread) ? ending_exception(thread) : exception;
    thread->catcher = record;
    thread->catcher_clause = clause;
}

void exception_throw(clr_thread *thread, clr_object *exception)
{
    if (exception == NULL) {
        throw_fault(thread, FAULT_NULL_REFERENCE);
        return;
    }
    if (object_is_exception(exception)) {
        ((exception_object *)exception)->trace = NULL;
        ((exception_object *)exception)->trace_count = 0;
    }
    exception_rethrow(thread, exception);
}

void exception_throw_again(clr_thread *thread, clr_object *exception)
{
    if (object_is_exception(exception) && ((exception_object *)exception)->trace_count > 0) {
        ((exception_object *)exception)->trace_count--;
    }
    exception_rethrow(thread, exception);
}

/* Raises nothing: with no memory, the trace stays short. */
static clr_array *grow_trace(clr_thread *thread, const clr_array *old)
{
    runtime_class *class = thread->domain->trace_class;
    const int32_t length = old != NULL ? old->length * 2 + 1 : FIRST_TRACE_CAPACITY;
    const size_t size = array_allocation_size(class, (size_t)length);
    clr_array *trace = budget_charge_quietly(thread->domain, size)
                           ? heap_allocate(&thread->mutator, size, &class->layout)
                           : NULL;

    if (trace != NULL) {
        trace->length = length;
        if (old != NULL) {
            memcpy(trace->data, old->data, (size_t)old->length * sizeof(void *));
        }
    }
    return trace;
}

void exception_note_frame(clr_thread *thread, const runtime_method *method)
{
    exception_object *exception = (exception_object *)thread->exception;

    if (exception == NULL || method->role != ROLE_BODY || !object_is_exception(thread->exception)) {
        return;
    }

    /* Two threads may be throwing one exception, so each field is read once. */
    clr_array *trace = exception->trace;
    const int32_t count = exception->trace_count;
    if (count < TRACE_LIMIT && (trace == NULL || count == trace->length)) {
        trace = grow_trace(thread, trace);
    }
    if (trace != NULL && count >= 0 && count < trace->length) {
        memcpy(trace->data + (size_t)count * sizeof(void *), &method->method, sizeof(void *));
        store_reference(thread, &exception->trace, trace);
        exception->trace_count = count + 1;
    }
}

typedef struct {
    const handler_search *search;
    arena memory;
    VECTOR(cli_method *) methods;
} flight;

static bool note_frame_in_flight(const managed_frame *frame, void *context)
{
    flight *frames = context;

    if (frame->bottom > (uintptr_t)frames->search->record) {
        return false;
    }
    return frame->bottom < (uintptr_t)frames->search || frame->method->role != ROLE_BODY ||
           (VECTOR_PUSH(&frames->memory, &frames->methods, frame->method->method) &&
            frames->methods.count < TRACE_LIMIT);
}

clr_array *exception_frames_in_flight(clr_thread *thread, const clr_object *exception)
{
    flight frames = {.search = thread->search};

    while (frames.search != NULL && frames.search->exception != exception) {
        frames.search = frames.search->outer;
    }
    if (frames.search == NULL) {
        return NULL;
    }
    thread_walk_frames(thread, note_frame_in_flight, &frames);

    clr_array *trace =
        array_new(thread, thread->domain->trace_class, (intptr_t)frames.methods.count);
    if (trace != NULL && frames.methods.count != 0) {
        memcpy(trace->data, frames.methods.items, frames.methods.count * sizeof(void *));
    }
    arena_destroy(&frames.memory);
    return trace;
}

static clr_object *take_exception(clr_thread *thread, const handler_record *record)
{
    clr_object *exception = thread->exception;

    exception_note_frame(thread, record->method);
    thread->exception = NULL;
    thread->catcher = NULL;
    return as_seen_by(record, exception);
}

clr_object *catch_by_type(clr_thread *thread, const handler_record *record, cli_type *type)
{
    return can_be_caught(thread, thread->exception) &&
                   matches(thread, as_seen_by(record, thread->exception), type)
               ? take_exception(thread, record)
               : NULL;
}

clr_object *catch_by_filter(clr_thread *thread, const handler_record *record, int32_t clause)
{
    return can_be_caught(thread, thread->exception) && thread->catcher == record &&
                   thread->catcher_clause == clause
               ? take_exception(thread, record)
               : NULL;
}

void exception_suspend(clr_thread *thread, suspended_exception *saved)
{
    /* Another thread may have asked for an ending while this exception was on its way. */
    if (thread->exception != NULL && thread_is_interrupted(thread) && thread_is_ending(thread)) {
        thread->exception = ending_exception(thread);
    }
    if (exception_is_ending(thread, thread->exception)) {
        thread->scope->ending.doomed_record = thread->handlers;
        thread->scope->ending.doomed_clause =
            thread->handlers != NULL ? thread->handlers->clause : -1;
    }
    *saved = (suspended_exception){thread->exception, thread->catcher, thread->catcher_clause};
    thread->exception = NULL;
}

void exception_resume(clr_thread *thread, const suspended_exception *saved)
{
    thread->exception = saved->exception;
    thread->catcher = saved->catcher;
    thread->catcher_clause = saved->catcher_clause;
}
