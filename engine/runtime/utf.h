/* Steps through UTF-16 one character at a time. utf8proc does the same for UTF-8. */
#ifndef RUNTIME_UTF_H
#define RUNTIME_UTF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UTF_REPLACEMENT = 0xFFFD,
    UTF_FIRST_PAIRED = 0x10000, /* Characters from here on take two units. */
    UTF_HIGH_SURROGATE = 0xD800,
    UTF_LOW_SURROGATE = 0xDC00,
    UTF_SURROGATE_BITS = 10,
    UTF_SURROGATE_MASK = (1 << UTF_SURROGATE_BITS) - 1,
};

/* Returns the character at *index, which is below count, and moves past it. Half a surrogate pair
 * gives U+FFFD. */
static inline int32_t utf16_next(const uint16_t *units, size_t count, size_t *index)
{
    const int32_t unit = units[(*index)++];
    const int32_t kind = unit & ~UTF_SURROGATE_MASK;

    if (kind != UTF_HIGH_SURROGATE && kind != UTF_LOW_SURROGATE) {
        return unit;
    }
    if (kind == UTF_LOW_SURROGATE || *index == count ||
        (units[*index] & ~UTF_SURROGATE_MASK) != UTF_LOW_SURROGATE) {
        return UTF_REPLACEMENT;
    }
    return UTF_FIRST_PAIRED + ((unit & UTF_SURROGATE_MASK) << UTF_SURROGATE_BITS) +
           (units[(*index)++] & UTF_SURROGATE_MASK);
}

/* Stores a character, and returns how many units that took: one or two. */
static inline size_t utf16_put(int32_t character, uint16_t *units)
{
    if (character < UTF_FIRST_PAIRED) {
        units[0] = (uint16_t)character;
        return 1;
    }
    character -= UTF_FIRST_PAIRED;
    units[0] = (uint16_t)(UTF_HIGH_SURROGATE + (character >> UTF_SURROGATE_BITS));
    units[1] = (uint16_t)(UTF_LOW_SURROGATE + (character & UTF_SURROGATE_MASK));
    return 2;
}

#endif
