/* A hash map from byte strings to a number or a pointer, in an arena. A zeroed map is empty.
 * Entries keep the order in which they were added, so walking them is deterministic. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/vector.h"

typedef struct {
    const uint8_t *key;
    uint32_t key_size;
    uint32_t hash;
    union {
        uint64_t number;
        void *pointer;
    };
} map_entry;

typedef struct {
    VECTOR(map_entry) entries;
    uint32_t *slots;   /* One more than an index into entries; 0 is empty. */
    size_t slot_count; /* Zero or a power of two. */
} hash_map;

/* Returns the entry for key, valid until the next insertion, or NULL. */
map_entry *map_find(const hash_map *map, byte_span key);

/* Returns the entry for key, valid until the next insertion. A new entry has a zero value, and sets
 * *added if that is given. The map borrows the key. NULL means that memory ran out. */
map_entry *map_insert(arena *memory, hash_map *map, byte_span key, bool *added);

/* The same for a key that will not last: a new entry gets a copy of it, with a zero after it. */
map_entry *map_insert_copy(arena *memory, hash_map *map, byte_span key, bool *added);

/* Returns the pointer stored for key, or NULL. */
static inline void *map_find_pointer(const hash_map *map, byte_span key)
{
    const map_entry *entry = map_find(map, key);

    return entry == NULL ? NULL : entry->pointer;
}

#endif
