/* A growing run of bytes or text in an arena, for everything that we write.
 *
 * Running out of memory is sticky: later appends do nothing, and the writer asks buffer_status
 * once at the end. Numbers are written little-endian. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    arena *memory;
    uint8_t *bytes; /* Moves as the buffer grows. */
    size_t size;    /* May be lowered to discard the end. */
    size_t capacity;
    bool failed;
} buffer;

static inline buffer buffer_create(arena *memory)
{
    return (buffer){.memory = memory};
}

static inline byte_span buffer_span(const buffer *output)
{
    return span_of(output->bytes, output->size);
}

static inline clr_status buffer_status(const buffer *output, clr_error *error)
{
    return allocated(!output->failed, error);
}

/* Appends count zeros and returns them, valid until the next append, or NULL after a failure. */
uint8_t *buffer_extend(buffer *output, size_t count);

/* Makes room for count more bytes, to spare a large buffer the copies that growing makes. */
void buffer_reserve(buffer *output, size_t count);

/* Appends bytes, which must not lie inside the buffer itself. It is inline because most callers
 * append a few bytes, whose count the compiler knows. */
static inline void buffer_put(buffer *output, const void *bytes, size_t size)
{
    if (size < output->capacity - output->size && !output->failed) {
        output->size += size;
    } else if (buffer_extend(output, size) == NULL) {
        return;
    }
    if (size != 0) {
        memcpy(output->bytes + output->size - size, bytes, size);
    }
}

void buffer_put_span(buffer *output, byte_span bytes);
void buffer_put_u8(buffer *output, uint8_t value);
void buffer_put_u16(buffer *output, uint16_t value);
void buffer_put_u32(buffer *output, uint32_t value);
void buffer_put_u64(buffer *output, uint64_t value);

/* ECMA-335 II.23.2's compressed form of a value below 2^29. */
void buffer_put_compressed(buffer *output, uint32_t value);

/* Pads with zeros to a multiple of alignment, which is a power of two. */
void buffer_align(buffer *output, size_t alignment);

/* Overwrite what was appended earlier. */
void buffer_patch_u16(buffer *output, size_t offset, uint16_t value);
void buffer_patch_u32(buffer *output, size_t offset, uint32_t value);

/* Append text, with no terminator. */
static inline void buffer_put_char(buffer *output, char character)
{
    buffer_put(output, &character, 1);
}

static inline void buffer_put_text(buffer *output, const char *text)
{
    buffer_put(output, text, strlen(text));
}

/* Appends text from an input with its control characters escaped, so that it cannot drive a
 * terminal or pass for another line. */
void buffer_put_printable(buffer *output, byte_span text);

/* Appends a number in base 10 or 16, padded with zeros to width, which is at most 20. It is for
 * loops in which buffer_format shows in a profile. */
void buffer_put_number(buffer *output, uint64_t value, unsigned base, unsigned width);

void buffer_format(buffer *output, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(buffer *output, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Returns the content as a C string, valid until the next append; "" after a failure. */
const char *buffer_text(buffer *output);

#endif
