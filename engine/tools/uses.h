/* Finds the references of a module that running its code can make the engine resolve. */
#ifndef TOOLS_USES_H
#define TOOLS_USES_H

#include "metadata/module.h"

typedef struct {
    bool *rows[TABLE_COUNT]; /* By table, and then by row number. */
} use_set;

/* Follows every definition and method body. It leaves out custom attributes, signature modifiers
 * and the matchers that [GeneratedRegex] writes, since a program runs without what they name. */
clr_status uses_find(arena *memory, const module_file *file, const metadata *md, use_set *out,
                     clr_error *error);

/* token must be a row of the module. */
static inline bool uses_include(const use_set *uses, md_token token)
{
    return uses->rows[token_table(token)][token_row(token)];
}

#endif
