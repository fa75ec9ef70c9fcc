#include "runtime/ending.h"

#include "runtime/domain.h"
#include "runtime/exception.h"

void ending_raise(clr_thread *thread, int32_t status, const char *failure)
{
    const domain_options *options = &thread->domain->options;
    arena scratch = {0};

    if (options->exit_process != NULL) {
        options->exit_process(options->context, status, failure);
    }

    /* The exception is made behind a barrier, since raising it would run filters. */
    handler_record *outer = exception_barrier_enter(thread);
    throw_without_constructor(
        thread, FAULT_THREAD_ABORT,
        failure != NULL
            ? failure
            : arena_format(&scratch, "The script called Environment.Exit(%d).", status));
    arena_destroy(&scratch);

    clr_object *exception = exception_barrier_leave(thread, outer);
    thread->ending = exception != thread->domain->out_of_memory ? exception : NULL;
    thread->ending_status = status;
    thread->is_ending_a_failure = failure != NULL;
    exception_throw(thread, exception);
}

const char *ending_describe(clr_thread *thread)
{
    const clr_string *message = ((const exception_object *)thread->ending)->message;
    handler_record *outer = exception_barrier_enter(thread);
    const char *text = message != NULL ? string_to_utf8(thread, message, NULL) : NULL;

    exception_barrier_leave(thread, outer);
    return text != NULL ? text : "The script ended the call.";
}
