/* Formats error messages into the caller's fixed storage. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Ends a message that did not fit with "...", on a character boundary. */
static void mark_if_cut(clr_error *error, int wanted_length)
{
    size_t end = sizeof error->message - sizeof "...";

    if (wanted_length < (int)sizeof error->message) {
        return;
    }
    while (end > 0 && ((uint8_t)error->message[end] & 0xC0) == 0x80) {
        end--;
    }
    memcpy(error->message + end, "...", sizeof "...");
}

void error_set(clr_error *error, clr_status status, const char *format, ...)
{
    va_list arguments;

    if (error == NULL) {
        return;
    }
    error->status = status;
    va_start(arguments, format);
    mark_if_cut(error, vsnprintf(error->message, sizeof error->message, format, arguments));
    va_end(arguments);
}

void error_prefix(clr_error *error, const char *format, ...)
{
    char context[CLR_ERROR_MESSAGE_SIZE];
    va_list arguments;

    if (error == NULL) {
        return;
    }
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    const clr_error cause = *error;
    error_set(error, cause.status, "%s: %s", context, cause.message);
}
