/* Open addressing with linear probing over a table of entry numbers, at most half full. */
#include "base/map.h"

#include "base/hash.h"

enum {
    SMALLEST_SLOT_COUNT = 16
};

static uint32_t hash_key(byte_span key)
{
    return (uint32_t)hash_bytes(0, key);
}

/* Returns the slot that holds key, or the empty one where it belongs. */
static uint32_t *probe(const hash_map *map, byte_span key, uint32_t hash)
{
    const size_t mask = map->slot_count - 1;

    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        uint32_t *slot = &map->slots[index];

        if (*slot == 0) {
            return slot;
        }

        const map_entry *entry = &map->entries.items[*slot - 1];
        if (entry->hash == hash && span_equal(span_of(entry->key, entry->key_size), key)) {
            return slot;
        }
    }
}

static bool double_slots(arena *memory, hash_map *map)
{
    const size_t count = MAX_OF(map->slot_count * 2, SMALLEST_SLOT_COUNT);
    uint32_t *slots =
        arena_grow(memory, map->slots, map->slot_count * sizeof *slots, count * sizeof *slots);

    if (slots == NULL) {
        return false;
    }
    memset(slots, 0, count * sizeof *slots);
    for (size_t i = 0; i < map->entries.count; i++) {
        size_t index = map->entries.items[i].hash & (count - 1);

        while (slots[index] != 0) {
            index = (index + 1) & (count - 1);
        }
        slots[index] = (uint32_t)i + 1;
    }
    map->slots = slots;
    map->slot_count = count;
    return true;
}

static map_entry *insert(arena *memory, hash_map *map, byte_span key, bool copy, bool *added)
{
    if (key.size > UINT32_MAX || map->entries.count >= INT32_MAX / sizeof(map_entry) ||
        (map->entries.count * 2 >= map->slot_count && !double_slots(memory, map))) {
        return NULL;
    }

    const uint32_t hash = hash_key(key);
    uint32_t *slot = probe(map, key, hash);
    if (added != NULL) {
        *added = *slot == 0;
    }
    if (*slot == 0) {
        const map_entry entry = {.key = copy ? arena_copy(memory, key.bytes, key.size) : key.bytes,
                                 .key_size = (uint32_t)key.size,
                                 .hash = hash};

        if ((copy && entry.key == NULL) || !VECTOR_PUSH(memory, &map->entries, entry)) {
            return NULL;
        }
        *slot = (uint32_t)map->entries.count;
    }
    return &map->entries.items[*slot - 1];
}

map_entry *map_find(const hash_map *map, byte_span key)
{
    const uint32_t number = map->slot_count == 0 ? 0 : *probe(map, key, hash_key(key));

    return number == 0 ? NULL : &map->entries.items[number - 1];
}

map_entry *map_insert(arena *memory, hash_map *map, byte_span key, bool *added)
{
    return insert(memory, map, key, false, added);
}

map_entry *map_insert_copy(arena *memory, hash_map *map, byte_span key, bool *added)
{
    return insert(memory, map, key, true, added);
}
