/* Raising and catching an exception that exists, and its stack trace. */
#include "runtime/exception.h"

#include "ir/import/summary.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/heap.h"
#include "runtime/visits.h"
#include "types/resolve.h"

enum {
    FIRST_TRACE_CAPACITY = 5,
    TRACE_LIMIT = 1000,
};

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

static bool clause_type_matches(clr_thread *thread, const cli_method *method,
                                const il_clause *clause, const clr_object *exception)
{
    const generic_context context = method_context(method);
    cli_type *type = NULL;

    domain_lock(thread->domain);

    const clr_status status =
        resolve_type(method->parent->module, clause->catch_type, &context, &type, NULL);
    domain_unlock(thread->domain);
    return status == CLR_OK && matches(thread, exception, type);
}

/* An exception that leaves a filter counts as a no. */
static bool filter_accepts(clr_thread *thread, handler_record *record, uint32_t clause,
                           clr_object *exception)
{
    handler_record *outer = exception_barrier_enter(thread);
    runtime_method *filter = method_for_clause(thread, record->method->method, ROLE_FILTER, clause);
    const int32_t verdict =
        filter != NULL ? (int32_t)method_call(thread, filter, record, exception, NULL) : 0;

    return exception_barrier_leave(thread, outer) == NULL && verdict == 1;
}

/* The instances of a generic method share a summary, which each remembers once it is needed. */
static const il_body *body_of(clr_thread *thread, const handler_record *record)
{
    static const il_body no_clauses;
    runtime_method *method = record->method;

    if (method->summary == NULL) {
        domain_lock(thread->domain);
        method_summarise(method->method, &method->summary, NULL);
        domain_unlock(thread->domain);
    }
    return method->summary != NULL ? &method->summary->body : &no_clauses;
}

/* Returns the clause of record's method that will catch the exception, or -1. */
static int32_t find_catcher(clr_thread *thread, handler_record *record, clr_object *exception)
{
    const il_body *body = body_of(thread, record);
    const il_clause *inner = NULL;

    for (uint32_t i = (uint32_t)record->clause; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        if (inner != NULL &&
            (clause->try_start > inner->try_start || clause->try_end < inner->try_end)) {
            continue;
        }
        inner = clause;
        if (clause->kind == CLAUSE_FILTER
                ? filter_accepts(thread, record, i, exception)
                : clause->kind == CLAUSE_CATCH &&
                      clause_type_matches(thread, record->method->method, clause, exception)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static bool has_filter(clr_thread *thread, const handler_record *record)
{
    const il_body *body = body_of(thread, record);

    for (uint32_t i = 0; i < body->clause_count; i++) {
        if (body->clauses[i].kind == CLAUSE_FILTER) {
            return true;
        }
    }
    return false;
}

/* The first pass (I.12.4.2.5) only matters to filters: a catch clause tests again on arrival. */
void exception_rethrow(clr_thread *thread, clr_object *exception)
{
    handler_record *record = thread->handlers;
    int32_t clause = -1;

    thread->exception = NULL;
    while (record != NULL && !has_filter(thread, record)) {
        record = record->outer;
    }
    for (record = record != NULL ? thread->handlers : NULL; record != NULL;
         record = record->outer) {
        clause = find_catcher(thread, record, exception);
        if (clause >= 0) {
            break;
        }
    }
    thread->exception = exception;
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
    clr_array *trace = heap_allocate(array_allocation_size(class, (size_t)length), false);

    if (trace != NULL) {
        trace->header.class = class;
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
        exception->trace = trace;
        exception->trace_count = count + 1;
    }
}

static clr_object *take_exception(clr_thread *thread, const handler_record *record)
{
    clr_object *exception = thread->exception;

    exception_note_frame(thread, record->method);
    thread->exception = NULL;
    thread->catcher = NULL;
    return exception;
}

clr_object *catch_by_type(clr_thread *thread, const handler_record *record, cli_type *type)
{
    return !thread_is_interrupted(thread) && matches(thread, thread->exception, type)
               ? take_exception(thread, record)
               : NULL;
}

clr_object *catch_by_filter(clr_thread *thread, const handler_record *record, int32_t clause)
{
    return !thread_is_interrupted(thread) && thread->catcher == record &&
                   thread->catcher_clause == clause
               ? take_exception(thread, record)
               : NULL;
}

void exception_suspend(clr_thread *thread, suspended_exception *saved)
{
    *saved = (suspended_exception){thread->exception, thread->catcher, thread->catcher_clause};
    thread->exception = NULL;
}

void exception_resume(clr_thread *thread, const suspended_exception *saved)
{
    thread->exception = saved->exception;
    thread->catcher = saved->catcher;
    thread->catcher_clause = saved->catcher_clause;
}
