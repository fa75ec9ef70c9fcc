#include "interop/struct_passing.h"

enum {
    HOMOGENEOUS_LIMIT = 4,
};

bool system_v_is_unaligned(const byte_classes *classes)
{
    return ((classes->starts[0] & ~UINT32_C(0x55555555)) |
            (classes->starts[1] & ~UINT32_C(0x11111111)) |
            (classes->starts[2] & ~UINT32_C(0x01010101))) != 0;
}

bool system_v_word_is_float(const byte_classes *classes, uint32_t word)
{
    return (uint8_t)((classes->singles | classes->doubles) >> word * 8) != 0 &&
           (uint8_t)(classes->integers >> word * 8) == 0;
}

uint32_t aapcs_float_size(const byte_classes *classes, uint32_t size)
{
    const uint32_t unit = classes->doubles != 0 ? sizeof(double) : sizeof(float);

    return classes->integers == 0 && (classes->singles == 0 || classes->doubles == 0) &&
                   (classes->singles | classes->doubles) == first_bytes(size) && size % unit == 0 &&
                   size / unit <= HOMOGENEOUS_LIMIT
               ? unit
               : 0;
}
