/* The way in which exclusion, bindings and --calls files name methods. */
#ifndef ICALLGEN_SELECTION_H
#define ICALLGEN_SELECTION_H

#include "icallgen/job.h"

/* Returns a name without its blanks, and with "::", "/" and "+" as ".". */
const char *canonical_name(job *run, const char *name);

/* Some methods, named by a symbol, a signature, a name for all overloads, or a prefix and "*". */
typedef struct method_pattern {
    source_place place;
    const char *text;
    const void *context;     /* For the caller. */
    bool may_omit_namespace; /* "Player::*" names Game.Player, unless it names something whole. */

    /* Private to selection.c. */
    struct method_pattern *next;
    bool is_used;
} method_pattern;

typedef VECTOR(method_pattern) pattern_vector;

/* Calls apply for each pattern and each of the methods that it names. Reports a pattern that names
 * none. */
clr_status select_methods(job *run, const method_vector *methods, const pattern_vector *patterns,
                          void (*apply)(job *run, const method_pattern *pattern, job_method *call));

#endif
