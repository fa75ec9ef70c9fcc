#include "ir/byte_classes.h"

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
