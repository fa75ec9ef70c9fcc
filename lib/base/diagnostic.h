/* The one form in which every tool reports problems:
 *
 *     file:line: error CODE: cause
 *       fix: what to do
 *
 * Libraries hand findings to a sink; a program's main() decides that the sink prints. */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include <stdarg.h>

#include "base/error.h"

/* The exit statuses of all programs. */
typedef enum {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_CALL = 2,
} exit_status;

static inline exit_status exit_status_for(clr_status status)
{
    return status == CLR_OK             ? EXIT_DONE
           : status == CLR_BAD_ARGUMENT ? EXIT_BAD_CALL
                                        : EXIT_BAD_INPUT;
}

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} severity;

typedef struct {
    severity level;
    const char *file; /* NULL when no one file is at fault: the program's name stands in. */
    uint32_t line;    /* 0 when there is none. */
    const char *code; /* Such as "LNK2019"; may be NULL. */
} diagnostic;

typedef struct diagnostic_sink diagnostic_sink;

struct diagnostic_sink {
    void (*receive)(diagnostic_sink *sink, const diagnostic *about, const char *message);
    void *context; /* For receive. */
    const char *program;
    uint32_t error_count;
    uint32_t warning_count;
};

/* Returns a sink that prints to standard error. Control characters in names are escaped, so that
 * an input cannot drive the terminal. */
diagnostic_sink diagnostic_printer(const char *program);

/* Counts and delivers one finding. Further lines of the message start with "\n  ". */
void diagnose(diagnostic_sink *sink, diagnostic about, const char *format, ...) PRINTF_LIKE(3, 4);
void vdiagnose(diagnostic_sink *sink, diagnostic about, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* Reports a library's error. If its message starts with file, which may be NULL, that moves to
 * the front of the diagnostic. */
void diagnose_error(diagnostic_sink *sink, const char *file, const char *code,
                    const clr_error *error);

#endif
