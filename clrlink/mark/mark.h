/* What the mark pass has found out. */
#ifndef CLRLINK_MARK_H
#define CLRLINK_MARK_H

#include "linker.h"

/* Where a reference is: in a chunk, in a merged row, or in neither for a root. */
typedef struct {
    const chunk *piece;
    uint32_t offset;
    md_token row;
    const link_root *root;
} reference_site;

enum {
    SITES_KEPT = 3
};

/* A merged row or a symbol that the output uses and nothing defines. */
typedef struct {
    md_token row;
    link_symbol *symbol;
    reference_site sites[SITES_KEPT];
    uint32_t site_count; /* May be more than are kept. */
} missing_item;

typedef VECTOR(missing_item) missing_list;

/* The pass itself. */
void mark_reachable(linker *link);

bool is_marked(const linker *link, md_token row);

/* Takes account of the rows that have been added since the mark pass. */
void mark_added_rows(linker *link);

const missing_list *missing_items(const linker *link);

/* sites.c: returns a symbol's name, after its readable form if it has one. */
const char *describe_link_name(linker *link, const char *name);

/* Return the function or row that holds a reference, and the input that it is in or NULL. */
const char *describe_site(linker *link, reference_site site);
const char *site_origin(const linker *link, reference_site site);

#endif
