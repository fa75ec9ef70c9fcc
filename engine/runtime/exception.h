/* Raising exceptions. One travels as a pending value on the thread, which each caller tests.
 *
 * Raising may run managed code (constructors and filters), so the domain's lock must not be held.
 * C code returns at once afterwards, with any result. */
#ifndef RUNTIME_EXCEPTION_H
#define RUNTIME_EXCEPTION_H

#include "runtime/thread.h"

typedef enum {
#define FAULT(id, name_space, name) FAULT_##id,
#include "runtime/faults.def"
#undef FAULT
    FAULT_COUNT
} fault_kind;

/* A method with catch or filter clauses keeps one of these in its frame, so that filters can run
 * before any frame is left. The variables that its filters use follow it. */
struct handler_record {
    handler_record *outer;
    runtime_method *method;
    int32_t clause; /* The innermost whose try block is running, or -1. */
};

/* What a finally block puts aside while it runs. */
typedef struct {
    clr_object *exception;
    const handler_record *catcher;
    int32_t catcher_clause;
} suspended_exception;

/* IL can throw any object. One that is no Exception travels in a RuntimeWrappedException, and is
 * unwrapped for the handlers of an assembly that does not ask for wrapping. */
bool object_is_exception(const clr_object *object);

/* Starts a new stack trace and raises exception; NULL raises a NullReferenceException. */
void exception_throw(clr_thread *thread, clr_object *exception);

/* Raises exception with the stack trace that it has. */
void exception_rethrow(clr_thread *thread, clr_object *exception);

/* The rethrow instruction, which is in the frame that the trace already ends with. */
void exception_throw_again(clr_thread *thread, clr_object *exception);

/* Raise a new exception, with its type's usual message or with the one given. */
void throw_fault(clr_thread *thread, fault_kind kind);
void throw_message(clr_thread *thread, fault_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

void throw_invalid_cast(clr_thread *thread, const clr_object *object, const cli_type *type);

/* The same without running managed code, for when that cannot run. */
void throw_without_constructor(clr_thread *thread, fault_kind kind, const char *message);

/* Returns the exception that stands for a failure of the type system. Needs the domain's lock. */
fault_kind fault_for_status(const clr_domain *domain, clr_status status);

/* Releases the domain's lock, and raises the exception for status if that is a failure:
 *
 *     domain_lock(thread->domain);
 *     if (!unlock_or_throw(thread, type_load_layout(type, &error), &error)) {
 */
void unlock_and_report(clr_thread *thread, clr_status status, const clr_error *error);

static inline bool unlock_or_throw(clr_thread *thread, clr_status status, const clr_error *error)
{
    unlock_and_report(thread, status, error);
    return status == CLR_OK;
}

/* Adds the frame of method to the pending exception's stack trace. */
void exception_note_frame(clr_thread *thread, const runtime_method *method);

/* Filters run before any frame is left, so the trace is not yet written. If one is now running for
 * exception, returns the frames from the throw to the filter's method as an IntPtr[]; else NULL. */
clr_array *exception_frames_in_flight(clr_thread *thread, const clr_object *exception);

/* Return the pending exception, which then is pending no more, if the clause catches it. */
clr_object *catch_by_type(clr_thread *thread, const handler_record *record, cli_type *type);
clr_object *catch_by_filter(clr_thread *thread, const handler_record *record, int32_t clause);

/* Bracket a finally block that runs because of an exception. */
void exception_suspend(clr_thread *thread, suspended_exception *saved);
void exception_resume(clr_thread *thread, const suspended_exception *saved);

/* Bracket calls whose exception C code handles, so that no outer filter sees it. The second returns
 * the exception, which is no longer pending, or NULL. */
handler_record *exception_barrier_enter(clr_thread *thread);
clr_object *exception_barrier_leave(clr_thread *thread, handler_record *outer);

/* Returns the exception's ToString(), in collected memory. It never fails or leaves one pending. */
const char *exception_describe(clr_thread *thread, clr_object *exception);

#endif
