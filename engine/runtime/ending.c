#include "runtime/ending.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/roots.h"
#include "runtime/utf.h"
#include "types/system.h"

enum {
    MESSAGE_LIMIT = 1 << 16, /* In UTF-16 units. */
    UTF8_BYTES_PER_UNIT = 3,
};

static clr_status make_exception(clr_domain *domain)
{
    void *memory = NULL;

    TRY(domain_new_lasting(domain, "System.Threading", "ThreadAbortException", &memory, NULL));
    domain->ending_exception = memory;
    return CLR_OK;
}

clr_object *ending_exception(clr_thread *thread)
{
    clr_domain *domain = thread->domain;

    if (domain->ending_exception == NULL) {
        domain_lock(domain);
        if (domain->ending_exception == NULL && make_exception(domain) != CLR_OK) {
            domain->ending_exception = domain->out_of_memory;
        }
        domain_unlock(domain);
    }
    return domain->ending_exception;
}

bool exception_is_ending(const clr_thread *thread, const clr_object *exception)
{
    return exception != NULL && thread->scope->ending.cause.is_set &&
           exception == thread->domain->ending_exception;
}

static char *describe_exit(const char *who, int32_t status)
{
    char *text = NULL;

    return asprintf(&text, "%s with status %d.", who, status) >= 0 ? text : NULL;
}

bool thread_is_ending(clr_thread *thread)
{
    if (thread_is_interrupted(thread) && scope_take_ending(thread)) {
        ending_state *ending = &thread->scope->ending;

        ending->message = describe_exit("A thread of the script ended it", ending->cause.status);
    }
    return thread->scope->ending.cause.is_set;
}

void ending_raise(clr_thread *thread, int32_t status, const char *failure)
{
    const domain_options *options = &thread->domain->options;

    if (options->exit_process != NULL) {
        options->exit_process(options->context, status, failure);
    }

    /* If a finally block exits again, the first cause stands. */
    if (scope_begin_ending(thread, (ending_cause){true, failure != NULL, status})) {
        thread->scope->ending.message =
            failure != NULL ? strdup(failure)
                            : describe_exit("The script called Environment.Exit", status);
    }
    exception_throw(thread, ending_exception(thread));
}

void ending_raise_string(clr_thread *thread, int32_t status, const clr_string *failure)
{
    if (failure == NULL) {
        ending_raise(thread, status, NULL);
        return;
    }

    const size_t count = (size_t)MIN_OF(failure->length, MESSAGE_LIMIT);
    uint8_t *text = calloc(count * UTF8_BYTES_PER_UNIT + 1, 1);
    for (size_t i = 0, size = 0; text != NULL && i < count;) {
        size += (size_t)utf8proc_encode_char(utf16_next(failure->chars, count, &i), text + size);
    }
    ending_raise(thread, status, text != NULL ? (const char *)text : "The script failed.");
    free(text);
}

const char *ending_describe(const clr_thread *thread)
{
    const char *message = thread->scope->ending.message;

    return message != NULL ? message : "The script ended the call.";
}

void ending_finish(clr_thread *thread)
{
    free(scope_swap_ending(thread, (ending_state){0}).message);
}
