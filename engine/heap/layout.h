/* What the collector needs to know about an object. The first word of each points to its layout. */
#ifndef HEAP_LAYOUT_H
#define HEAP_LAYOUT_H

#include "base/common.h"

enum {
    MAP_GROUP_SIZE = 64,  /* The words that one number of a map describes. */
    HEAP_RAW_OFFSET = 16, /* From the start of raw memory's header to its contents. */
};

/* A bit for each pointer-sized word, which is set if the word holds a reference to an object. */
typedef struct {
    uint64_t first;       /* The bits of the first group of words. */
    const uint64_t *rest; /* Those of each later group, up to the last that has a reference. */
    uint32_t rest_count;
} reference_map;

static inline bool reference_map_is_empty(const reference_map *map)
{
    return map->first == 0 && map->rest_count == 0;
}

typedef enum {
    LAYOUT_FIELDS, /* The map is of the whole object, and may be empty. */
    LAYOUT_ARRAY,  /* The map is of one element. An int32_t count follows the first word. */
    LAYOUT_WORDS,  /* Raw memory, counted likewise, in which any word may point into an object. */
    LAYOUT_WEAK,   /* A weak_cell. */
} layout_kind;

typedef struct {
    reference_map references;
    layout_kind kind;
    uint32_t first_element; /* This and the next are in bytes. */
    uint32_t element_size;
    bool is_critical;         /* Its finaliser runs after the ordinary ones. */
    struct heap_owner *owner; /* May be NULL. */
} heap_layout;

static inline bool layout_has_references(const heap_layout *layout)
{
    return layout->kind == LAYOUT_WORDS || !reference_map_is_empty(&layout->references);
}

/* Refers to key without keeping it alive, and keeps value alive for as long as key is. It is set
 * once, and then only cleared, so an old cell never refers to a young object. */
typedef struct weak_cell {
    const heap_layout *layout;
    void *key;
    void *value;
    struct weak_cell *next;   /* For the collector's lists. */
    bool tracks_resurrection; /* It is cleared after finalisation, and not before. */
} weak_cell;

#endif
