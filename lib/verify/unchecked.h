/* The framework's members that trust their callers, and the helpers through which compilers use
 * them in safe code. */
#ifndef VERIFY_UNCHECKED_H
#define VERIFY_UNCHECKED_H

#include "verify/verifier.h"

typedef enum {
    BOUND_NONE,   /* The helper takes the first element. */
    BOUND_INDEX,  /* Its second parameter is below the array's length. */
    BOUND_LENGTH, /* Its second parameter is at most the array's length. */
} helper_bound;

/* One of the methods over <TBuffer, TElement> that Roslyn adds to a program with inline arrays. */
typedef struct {
    const char *name;
    const char *last_call; /* What it does with the first element; NULL to return that. */
    helper_bound bound;
    bool is_read_only;
} inline_array_helper;

/* Returns the helper that method is, by its name, its signature and its whole body; or NULL. Its
 * body cannot be verified, so each call of it is checked in its place. */
const inline_array_helper *inline_array_helper_of(cli_method *method);

/* Gives the length of type if it is an inline array of element, and otherwise 0. */
clr_status inline_array_length(verifier *checker, cli_type *type, const cli_type *element,
                               uint32_t *out);

/* Says whether method is MemoryMarshal's CreateSpan or CreateReadOnlySpan. */
bool method_is_create_span(const cli_method *method);

/* Says whether a call of method can break type safety although its signature is verifiable. */
bool method_is_unchecked(const cli_method *method);

#endif
