#include "ir/byte_classes.h"

enum {
    HOMOGENEOUS_LIMIT = 4,
};

static uint32_t first_bytes(uint32_t size)
{
    return size >= CLASSIFIED_SIZE ? UINT32_MAX : (UINT32_C(1) << size) - 1;
}

byte_classes byte_classes_of_scalar(uint32_t size, bool is_float)
{
    return (byte_classes){.integers = is_float ? 0 : first_bytes(size),
                          .singles = is_float && size == sizeof(float) ? first_bytes(size) : 0,
                          .doubles = is_float && size == sizeof(double) ? first_bytes(size) : 0,
                          .starts = {size == 2, size == 4, size == 8}};
}

void byte_classes_add(byte_classes *whole, byte_classes part, uint64_t offset)
{
    if (offset >= CLASSIFIED_SIZE) {
        return;
    }
    whole->integers |= part.integers << offset;
    whole->singles |= part.singles << offset;
    whole->doubles |= part.doubles << offset;
    for (size_t i = 0; i < COUNT_OF(part.starts); i++) {
        whole->starts[i] |= part.starts[i] << offset;
    }
}

byte_classes byte_classes_repeat(byte_classes item, uint32_t item_size, uint32_t count)
{
    byte_classes whole = {0};

    for (uint32_t i = 0; i < count && i < CLASSIFIED_SIZE; i++) {
        byte_classes_add(&whole, item, (uint64_t)i * item_size);
    }
    return whole;
}

void byte_classes_fill(byte_classes *whole, uint32_t start, uint32_t end)
{
    const uint32_t floats = whole->singles | whole->doubles;
    uint32_t *mask = floats == 0 || whole->integers != 0 ? &whole->integers
                     : whole->doubles != 0               ? &whole->doubles
                                                         : &whole->singles;

    *mask |= first_bytes(end) & ~first_bytes(start) & ~(floats | whole->integers);
}

bool byte_classes_are_unaligned(const byte_classes *classes)
{
    return ((classes->starts[0] & ~UINT32_C(0x55555555)) |
            (classes->starts[1] & ~UINT32_C(0x11111111)) |
            (classes->starts[2] & ~UINT32_C(0x01010101))) != 0;
}

bool byte_classes_word_is_float(const byte_classes *classes, uint32_t word)
{
    return (uint8_t)((classes->singles | classes->doubles) >> word * 8) != 0 &&
           (uint8_t)(classes->integers >> word * 8) == 0;
}

uint32_t byte_classes_float_size(const byte_classes *classes, uint32_t size)
{
    const uint32_t unit = classes->doubles != 0 ? sizeof(double) : sizeof(float);

    return classes->integers == 0 && (classes->singles == 0 || classes->doubles == 0) &&
                   (classes->singles | classes->doubles) == first_bytes(size) && size % unit == 0 &&
                   size / unit <= HOMOGENEOUS_LIMIT
               ? unit
               : 0;
}
