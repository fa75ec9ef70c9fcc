/* Reads untrusted bytes in order, checking every read. A failed read does not advance.
 * Each read takes what, a noun for the message: "signature at 0x0 needs 4 bytes; 3 remain". */
#ifndef BASE_CURSOR_H
#define BASE_CURSOR_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t offset; /* Never exceeds size. */
    clr_error *error;
} cursor;

static inline cursor cursor_create(byte_span input, clr_error *error)
{
    return (cursor){.bytes = input.bytes, .size = input.size, .error = error};
}

static inline size_t cursor_remaining(const cursor *input)
{
    return input->size - input->offset;
}

clr_status cursor_seek(cursor *input, uint64_t offset, const char *what);
clr_status cursor_skip(cursor *input, uint64_t count, const char *what);
clr_status cursor_take(cursor *input, uint64_t count, const char *what, const uint8_t **out);
clr_status cursor_span(cursor *input, uint64_t count, const char *what, byte_span *out);

/* Little-endian numbers. */
clr_status cursor_u8(cursor *input, const char *what, uint8_t *out);
clr_status cursor_u16(cursor *input, const char *what, uint16_t *out);
clr_status cursor_u32(cursor *input, const char *what, uint32_t *out);

/* ECMA-335 II.23.2's compressed integers. */
clr_status cursor_compressed(cursor *input, const char *what, uint32_t *out);
clr_status cursor_compressed_signed(cursor *input, const char *what, int32_t *out);

/* Reads text up to and including its terminating zero. *out points into the input. */
clr_status cursor_text(cursor *input, const char *what, const char **out);

#endif
