/* Compares signatures from different modules, modifiers and all. It loads a type only when the
 * names on both sides agree, and a type that cannot be loaded matches nothing. */
#ifndef TYPES_MATCH_H
#define TYPES_MATCH_H

#include "types/type.h"

typedef struct {
    cli_module *module;
    byte_span blob;
    type_list type_arguments; /* They replace !n. Without any on either side, !n matches only !n. */
} signature_source;

typedef enum {
    MATCH_EXACTLY,
    MATCH_IGNORING_MODIFIERS,
} match_rule;

/* Says whether two field or method signatures agree, up to any vararg sentinel. */
bool signatures_match(const signature_source *a, const signature_source *b, match_rule rule);

/* Returns a method's signature as seen from its parent's instantiation. */
signature_source method_signature_source(const cli_method *method);

#endif
