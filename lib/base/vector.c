/* Growth for vectors and buffers: at least doubling, so that appending is linear overall. */
#include "base/vector.h"

enum {
    SMALLEST_CAPACITY = 4
};

bool vector_grow(arena *memory, void *items, size_t *capacity, size_t count, size_t extra,
                 size_t item_size)
{
    size_t wanted = 0;
    size_t size = 0;
    void *old = NULL;

    if (__builtin_add_overflow(count, extra, &wanted)) {
        return false;
    }
    wanted = MAX_OF(wanted, MAX_OF(*capacity * 2, SMALLEST_CAPACITY));
    if (__builtin_mul_overflow(wanted, item_size, &size)) {
        return false;
    }
    memcpy(&old, items, sizeof old);

    void *grown = arena_grow(memory, old, *capacity * item_size, size);
    if (grown == NULL) {
        return false;
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
