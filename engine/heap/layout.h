/* What the collector needs to know about an object. */
#ifndef HEAP_LAYOUT_H
#define HEAP_LAYOUT_H

#include "base/common.h"

enum {
    MAP_GROUP_SIZE = 64, /* The words that one number of a map describes. */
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

#endif
