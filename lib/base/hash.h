/* A fast 64-bit hash for tables and for detecting change. It is not cryptographic.
 *
 * Generated link names and tables hold these values, so the function must never change. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/bytes.h"

/* Folds value into a running hash, which starts at any seed. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    hash ^= hash >> 32;
    hash *= UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 29;
}

/* Folds bytes and their count into a running hash. The result is the same on every host. */
static inline uint64_t hash_bytes(uint64_t hash, byte_span input)
{
    uint64_t tail = 0;
    size_t offset = 0;

    hash = hash_mix(hash + 1, input.size);
    for (; input.size - offset >= sizeof(uint64_t); offset += sizeof(uint64_t)) {
        hash = hash_mix(hash, load_u64(input.bytes + offset));
    }
    for (; offset < input.size; offset++) {
        tail = tail << 8 | input.bytes[offset];
    }
    return hash_mix(hash, tail);
}

#endif
