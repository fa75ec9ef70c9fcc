/* Borrowed runs of bytes, and little-endian access that needs no alignment. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <string.h>

#include "base/common.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} byte_span;

static inline byte_span span_of(const void *bytes, size_t size)
{
    return (byte_span){.bytes = bytes, .size = size};
}

/* Returns the bytes of text, without its terminator. */
static inline byte_span span_of_text(const char *text)
{
    return span_of(text, strlen(text));
}

static inline bool span_equal(byte_span a, byte_span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool span_starts_with(byte_span whole, const char *prefix)
{
    return whole.size >= strlen(prefix) && memcmp(whole.bytes, prefix, strlen(prefix)) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Sets *out to size bytes at offset, or returns false if they are not all inside whole. */
static inline bool span_slice(byte_span whole, uint64_t offset, uint64_t size, byte_span *out)
{
    if (offset > whole.size || size > whole.size - offset) {
        return false;
    }
    *out = span_of(offset == 0 ? whole.bytes : whole.bytes + offset, (size_t)size);
    return true;
}

static inline uint16_t load_u16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t load_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static inline uint64_t load_u64(const uint8_t *bytes)
{
    return load_u32(bytes) | (uint64_t)load_u32(bytes + 4) << 32;
}

static inline void store_u16(uint8_t *bytes, uint16_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static inline void store_u32(uint8_t *bytes, uint32_t value)
{
    store_u16(bytes, (uint16_t)value);
    store_u16(bytes + 2, (uint16_t)(value >> 16));
}

static inline void store_u64(uint8_t *bytes, uint64_t value)
{
    store_u32(bytes, (uint32_t)value);
    store_u32(bytes + 4, (uint32_t)(value >> 32));
}

#endif
