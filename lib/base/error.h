/* Making and passing on errors. Libraries neither print nor exit: they fill in a clr_error.
 *
 * A message about a file starts with the file's name and ": ". */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <clrkit/error.h>

#include "base/common.h"

/* Returns from the calling function if expression, a clr_status, is a failure. It suits functions
 * whose memory belongs to an arena, which have nothing to release. */
#define TRY(expression)                         \
    do {                                        \
        const clr_status tried_ = (expression); \
        if (tried_ != CLR_OK) {                 \
            return tried_;                      \
        }                                       \
    } while (0)

/* Records a printf-style message in error, which may be NULL, and yields status. It is a macro so
 * that compilers and analysers can see what it yields. */
#define clr_fail(error, status, ...) error_pass((error_set(error, status, __VA_ARGS__), (status)))

void error_set(clr_error *error, clr_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts context, followed by ": ", before the message that error already holds. */
void error_prefix(clr_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline clr_status error_pass(clr_status status)
{
    return status;
}

static inline clr_status clr_no_memory(clr_error *error)
{
    return clr_fail(error, CLR_NO_MEMORY, "out of memory");
}

/* Turns the result of an allocation (a pointer that is not NULL, a push that worked) to a status.
 */
static inline clr_status allocated(bool succeeded, clr_error *error)
{
    return succeeded ? CLR_OK : clr_no_memory(error);
}

#endif
