/* What exclusion and bindings files share: their lines, and the way in which they name methods. */
#ifndef ICALLGEN_SELECTION_H
#define ICALLGEN_SELECTION_H

#include "icallgen/job.h"

typedef struct {
    source_place place;
    char *text; /* Not empty, with no comment and no blanks at either end. */
} list_line;

typedef VECTOR(list_line) line_vector;

/* Appends the lines of each file. A "#" that starts a line or follows a blank starts a comment. */
clr_status read_list_files(job *run, text_vector paths, line_vector *lines);

/* Cuts the blanks off both ends of text, in place. */
char *trim_blanks(char *text);

/* Returns a name without its blanks, and with "::", "/" and "+" as ".". */
const char *canonical_name(job *run, const char *name);

/* Some methods, named by a symbol, a signature, a name for all overloads, or a prefix and "*". */
typedef struct method_pattern {
    source_place place;
    const char *text;
    const void *context; /* For the caller. */

    /* Private to selection.c. */
    struct method_pattern *next;
    bool is_used;
} method_pattern;

typedef VECTOR(method_pattern) pattern_vector;

/* Calls apply for each pattern and internal call that it names. Reports a pattern that names none.
 */
clr_status select_methods(job *run, const pattern_vector *patterns,
                          void (*apply)(job *run, const method_pattern *pattern,
                                        internal_call *call));

#endif
