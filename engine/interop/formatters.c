/* The printf family for mixed images. Microsoft's argument list is an array of 8-byte words, which
 * is what a System V list becomes once its registers are used up. */
#include <stdio.h>
#include <stdlib.h>

#include "interop/dll_slots.h"

#if defined(__x86_64__)

#define MICROSOFT __attribute__((ms_abi))

enum {
    INTEGER_REGISTERS_SIZE = 48,
    ALL_REGISTERS_SIZE = 176,
};

/* On Windows a long has 32 bits, a long double is a double, and I64 and I are sizes. */
static char *translate_format(const char *format)
{
    char *copy = malloc(strlen(format) + 1);
    char *end = copy;
    bool is_in_conversion = false;

    while (copy != NULL && *format != '\0') {
        const bool is_wide = strncmp(format, "I64", 3) == 0 || strncmp(format, "ll", 2) == 0;

        if (is_in_conversion && is_wide) {
            *end++ = 'j';
            format += *format == 'I' ? 3 : 2;
        } else if (is_in_conversion && *format == 'I' && strncmp(format, "I32", 3) != 0) {
            *end++ = 'z';
            format++;
        } else if (is_in_conversion && strchr("IlL", *format) != NULL) {
            format += *format == 'I' ? 3 : 1;
        } else {
            is_in_conversion =
                is_in_conversion ? strchr("-+ #0123456789.*hjzt", *format) != NULL : *format == '%';
            *end++ = *format++;
        }
    }
    if (copy != NULL) {
        *end = '\0';
    }
    return copy;
}

/* Writes to stream, or to text if that is NULL. */
static int print(FILE *stream, char *text, size_t size, const char *format, void *words)
{
    char *translated = translate_format(format);
    va_list list = {{INTEGER_REGISTERS_SIZE, ALL_REGISTERS_SIZE, words, NULL}};
    int count = -1;

    if (translated != NULL) {
        /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
        count = stream != NULL ? vfprintf(stream, translated, list)
                               : vsnprintf(text, size, translated, list);
    }
    free(translated);
    return count;
}

#define PRINT_REST(stream, text, size, format)                  \
    __builtin_ms_va_list words;                                 \
    __builtin_ms_va_start(words, format);                       \
    const int count = print(stream, text, size, format, words); \
    __builtin_ms_va_end(words);                                 \
    return count

MICROSOFT static int to_output(const char *format, ...)
{
    PRINT_REST(stdout, NULL, 0, format);
}

MICROSOFT static int to_text(char *text, const char *format, ...)
{
    PRINT_REST(NULL, text, INT32_MAX, format);
}

MICROSOFT static int to_bounded_text(char *text, size_t size, const char *format, ...)
{
    PRINT_REST(NULL, text, size, format);
}

/* The Universal CRT's headers define the family inline, on top of these three. */

MICROSOFT static FILE *standard_stream(uint32_t number)
{
    return number == 0 ? stdin : number == 1 ? stdout : stderr;
}

MICROSOFT static int list_to_stream(uint64_t options, FILE *stream, const char *format,
                                    const void *locale, void *words)
{
    (void)options;
    (void)locale;
    return print(stream, NULL, 0, format, words);
}

MICROSOFT static int list_to_text(uint64_t options, char *text, size_t size, const char *format,
                                  const void *locale, void *words)
{
    (void)options;
    (void)locale;
    return print(NULL, text, MIN_OF(size, (size_t)INT32_MAX), format, words);
}

void *c_runtime_find_formatter(const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } formatters[] = {
        {"printf", to_output},
        {"sprintf", to_text},
        {"snprintf", to_bounded_text},
        {"__acrt_iob_func", standard_stream},
        {"__stdio_common_vfprintf", list_to_stream},
        {"__stdio_common_vsprintf", list_to_text},
    };

    for (size_t i = 0; i < COUNT_OF(formatters); i++) {
        if (strcmp(formatters[i].name, name) == 0) {
            return formatters[i].function;
        }
    }
    return NULL;
}

#else

void *c_runtime_find_formatter(const char *name)
{
    (void)name;
    return NULL;
}

#endif
