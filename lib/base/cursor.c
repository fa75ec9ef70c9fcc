/* Checked reads from a run of bytes. */
#include "base/cursor.h"

static clr_status check_room(const cursor *input, uint64_t count, const char *what)
{
    /* Subtract, because offset + count could wrap. */
    const size_t remaining = cursor_remaining(input);

    if (count > remaining) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "%s at 0x%zx needs %llu byte%s; %zu remain",
                        what, input->offset, (unsigned long long)count, count == 1 ? "" : "s",
                        remaining);
    }
    return CLR_OK;
}

clr_status cursor_seek(cursor *input, uint64_t offset, const char *what)
{
    if (offset > input->size) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "%s at 0x%llx is past the end, 0x%zx", what,
                        (unsigned long long)offset, input->size);
    }
    input->offset = (size_t)offset;
    return CLR_OK;
}

clr_status cursor_skip(cursor *input, uint64_t count, const char *what)
{
    TRY(check_room(input, count, what));
    input->offset += (size_t)count;
    return CLR_OK;
}

clr_status cursor_take(cursor *input, uint64_t count, const char *what, const uint8_t **out)
{
    TRY(check_room(input, count, what));
    *out = input->size == 0 ? input->bytes : input->bytes + input->offset;
    input->offset += (size_t)count;
    return CLR_OK;
}

clr_status cursor_span(cursor *input, uint64_t count, const char *what, byte_span *out)
{
    TRY(cursor_take(input, count, what, &out->bytes));
    out->size = (size_t)count;
    return CLR_OK;
}

clr_status cursor_u8(cursor *input, const char *what, uint8_t *out)
{
    TRY(check_room(input, 1, what));
    *out = input->bytes[input->offset++];
    return CLR_OK;
}

clr_status cursor_u16(cursor *input, const char *what, uint16_t *out)
{
    TRY(check_room(input, sizeof *out, what));
    *out = load_u16(input->bytes + input->offset);
    input->offset += sizeof *out;
    return CLR_OK;
}

clr_status cursor_u32(cursor *input, const char *what, uint32_t *out)
{
    TRY(check_room(input, sizeof *out, what));
    *out = load_u32(input->bytes + input->offset);
    input->offset += sizeof *out;
    return CLR_OK;
}

clr_status cursor_compressed(cursor *input, const char *what, uint32_t *out)
{
    TRY(check_room(input, 1, what));

    const uint8_t *bytes = input->bytes + input->offset;
    if (bytes[0] < 0x80) {
        input->offset++;
        *out = bytes[0];
    } else if (bytes[0] < 0xC0) {
        TRY(cursor_skip(input, 2, what));
        *out = (bytes[0] & 0x3FU) << 8 | bytes[1];
    } else if (bytes[0] < 0xE0) {
        TRY(cursor_skip(input, 4, what));
        *out = (bytes[0] & 0x1FU) << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 |
               bytes[3];
    } else {
        return clr_fail(input->error, CLR_BAD_IMAGE,
                        "%s at 0x%zx starts with 0x%02x, which no compressed integer does", what,
                        input->offset, bytes[0]);
    }
    return CLR_OK;
}

clr_status cursor_compressed_signed(cursor *input, const char *what, int32_t *out)
{
    const size_t start = input->offset;
    uint32_t rotated = 0;

    TRY(cursor_compressed(input, what, &rotated));

    /* The sign was rotated into the lowest bit of a field of 7, 14 or 29 bits. */
    const size_t width = input->offset - start;
    const int magnitude_bits = width == 1 ? 6 : width == 2 ? 13 : 28;
    *out = (int32_t)(rotated >> 1) - (int32_t)((rotated & 1) << magnitude_bits);
    return CLR_OK;
}

clr_status cursor_text(cursor *input, const char *what, const char **out)
{
    TRY(check_room(input, 1, what));

    const uint8_t *start = input->bytes + input->offset;
    const uint8_t *end = memchr(start, 0, cursor_remaining(input));
    if (end == NULL) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "%s at 0x%zx has no terminator", what,
                        input->offset);
    }
    *out = (const char *)start;
    input->offset += (size_t)(end - start) + 1;
    return CLR_OK;
}
