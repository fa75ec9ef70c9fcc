/* Appending to buffers. */
#include "base/buffer.h"

#include <assert.h>
#include <stdio.h>

#include "base/vector.h"

enum {
    SMALLEST_GROWTH = 64
};

/* Makes room for count more bytes and a terminator, and returns where they go. */
static uint8_t *reserve(buffer *output, size_t count)
{
    if (!output->failed && count >= output->capacity - output->size) {
        output->failed =
            count == SIZE_MAX || !vector_grow(output->memory, &output->bytes, &output->capacity,
                                              output->size, MAX_OF(count + 1, SMALLEST_GROWTH), 1);
    }
    return output->failed ? NULL : output->bytes + output->size;
}

void buffer_reserve(buffer *output, size_t count)
{
    reserve(output, count);
}

uint8_t *buffer_extend(buffer *output, size_t count)
{
    uint8_t *end = reserve(output, count);

    if (end != NULL) {
        memset(end, 0, count);
        output->size += count;
    }
    return end;
}

void buffer_put_span(buffer *output, byte_span bytes)
{
    buffer_put(output, bytes.bytes, bytes.size);
}

void buffer_put_u8(buffer *output, uint8_t value)
{
    buffer_put(output, &value, sizeof value);
}

void buffer_put_u16(buffer *output, uint16_t value)
{
    uint8_t bytes[sizeof value];

    store_u16(bytes, value);
    buffer_put(output, bytes, sizeof bytes);
}

void buffer_put_u32(buffer *output, uint32_t value)
{
    uint8_t bytes[sizeof value];

    store_u32(bytes, value);
    buffer_put(output, bytes, sizeof bytes);
}

void buffer_put_u64(buffer *output, uint64_t value)
{
    buffer_put_u32(output, (uint32_t)value);
    buffer_put_u32(output, (uint32_t)(value >> 32));
}

void buffer_put_compressed(buffer *output, uint32_t value)
{
    assert(value < UINT32_C(1) << 29);
    if (value >= 0x4000) {
        buffer_put_u8(output, (uint8_t)(0xC0 | value >> 24));
        buffer_put_u8(output, (uint8_t)(value >> 16));
        buffer_put_u8(output, (uint8_t)(value >> 8));
    } else if (value >= 0x80) {
        buffer_put_u8(output, (uint8_t)(0x80 | value >> 8));
    }
    buffer_put_u8(output, (uint8_t)value);
}

void buffer_align(buffer *output, size_t alignment)
{
    buffer_extend(output, (size_t)align_up(output->size, alignment) - output->size);
}

void buffer_patch_u16(buffer *output, size_t offset, uint16_t value)
{
    if (!output->failed) {
        assert(offset + sizeof value <= output->size);
        store_u16(output->bytes + offset, value);
    }
}

void buffer_patch_u32(buffer *output, size_t offset, uint32_t value)
{
    if (!output->failed) {
        assert(offset + sizeof value <= output->size);
        store_u32(output->bytes + offset, value);
    }
}

void buffer_put_printable(buffer *output, byte_span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] < ' ' || text.bytes[i] == 0x7F) {
            buffer_format(output, "\\x%02x", text.bytes[i]);
        } else {
            buffer_put_u8(output, text.bytes[i]);
        }
    }
}

void buffer_put_number(buffer *output, uint64_t value, unsigned base, unsigned width)
{
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;

    assert((base == 10 || base == 16) && width < sizeof digits);
    do {
        digits[--start] = "0123456789abcdef"[base == 16 ? value % 16 : value % 10];
        value = base == 16 ? value / 16 : value / 10;
    } while (value != 0 || sizeof digits - start < width);
    buffer_put(output, digits + start, sizeof digits - start);
}

void buffer_vformat(buffer *output, const char *format, va_list arguments)
{
    va_list first_try;

    if (reserve(output, 0) == NULL) {
        return;
    }

    const size_t room = output->capacity - output->size;
    va_copy(first_try, arguments);
    const int length = vsnprintf((char *)output->bytes + output->size, room, format, first_try);
    va_end(first_try);

    if (length < 0 || reserve(output, (size_t)length) == NULL) {
        output->failed = true;
        return;
    }
    if ((size_t)length >= room) {
        vsnprintf((char *)output->bytes + output->size, (size_t)length + 1, format, arguments);
    }
    output->size += (size_t)length;
}

void buffer_format(buffer *output, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buffer_vformat(output, format, arguments);
    va_end(arguments);
}

const char *buffer_text(buffer *output)
{
    uint8_t *end = reserve(output, 0);

    if (end == NULL) {
        return "";
    }
    *end = 0;
    return (const char *)output->bytes;
}
