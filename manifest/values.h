/* The small languages of attribute values: versions, GUIDs, tokens and choices. */
#ifndef MANIFEST_VALUES_H
#define MANIFEST_VALUES_H

#include "manifest/tree.h"

/* Reads "a.b.c.d", each part at most 65535, into 16 bits a part with a highest. text may be NULL.
 */
bool parse_version(const char *text, uint64_t *out);

/* Reads one version, or "low-high". */
bool parse_version_range(const char *text, uint64_t *low, uint64_t *high);

static inline bool same_major_minor(uint64_t a, uint64_t b)
{
    return a >> 32 == b >> 32;
}

/* Says whether language, which may be NULL, names no particular one. */
bool is_neutral_language(const char *language);

/* Returns the processorArchitecture of a machine; "*" if it is not a particular one. */
const char *architecture_name(pe_machine machine);

/* Reports a value that breaks its rule. */
void check_value(manifest *work, const attribute_rule *rule, const char *value, location where);

#endif
