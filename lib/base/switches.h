/* Command lines in the style of link.exe and mt.exe: "-name" or "/name" in any letter case, an
 * optional ":value", Windows quoting and "@file". */
#ifndef BASE_SWITCHES_H
#define BASE_SWITCHES_H

#include "base/error.h"
#include "base/vector.h"

typedef enum {
    SWITCH_FLAG,           /* /NAME */
    SWITCH_VALUE,          /* /NAME:value */
    SWITCH_OPTIONAL_VALUE, /* Either. */
} switch_form;

typedef struct {
    const char *name; /* Without "-" or "/", spelled as messages should show it. */
    switch_form form;
} switch_spec;

/* An array of the program's own struct, whose first member is a switch_spec. The rest of a row is
 * whatever the program needs: a handler, a field's offset, help text. */
typedef struct {
    const void *rows;
    size_t count;
    size_t row_size;
} switch_table;

#define SWITCH_TABLE(array) ((switch_table){(array), COUNT_OF(array), sizeof((array)[0])})

typedef struct {
    const void *row;   /* NULL when the argument is no switch, but a file name. */
    const char *value; /* In the argument: what follows ":", or the file name. NULL if absent. */
} switch_match;

/* Classifies one argument. One that starts with "/" and is not in the table is a Unix path if it
 * exists, or has a further "/" or a "." before any ":". Any other unknown switch is CLR_NOT_FOUND,
 * with the nearest name; a missing or unwanted value is CLR_BAD_ARGUMENT. */
clr_status switch_parse(switch_table table, const char *argument, switch_match *out,
                        clr_error *error);

/* Appends the arguments in text, split as Microsoft's C runtime does: blanks separate, double
 * quotes group, and backslashes are literal except before a quote. A line end also closes a quote.
 * Zero bytes are blanks and a leading UTF-8 mark is skipped, as .drectve sections need. */
clr_status arguments_split(arena *memory, byte_span text, text_vector *arguments, clr_error *error);

enum {
    RESPONSE_FILE_DEPTH_LIMIT = 16,
    RESPONSE_FILE_COUNT_LIMIT = 4096,
};

/* Appends the count given arguments, with each "@file" replaced by the arguments in that file.
 * There, an argument that starts with an unquoted ";" begins a comment that ends with the line. */
clr_status arguments_expand(arena *memory, size_t count, const char *const *given,
                            text_vector *arguments, clr_error *error);

/* The same, and appends the path of each response file to paths, so that no output replaces one. */
clr_status arguments_expand_noting(arena *memory, size_t count, const char *const *given,
                                   text_vector *arguments, text_vector *paths, clr_error *error);

#endif
