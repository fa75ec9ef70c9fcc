/* Builds the form of a struct from those of its members. */
#include "icallgen/model/c_form.h"

c_form c_form_of_scalar(uint32_t size, bool is_float)
{
    const uint32_t bytes = (UINT32_C(1) << MIN_OF(size, REGISTER_STRUCT_LIMIT)) - 1;

    return (c_form){.size = size,
                    .integer_bytes = is_float ? 0 : bytes,
                    .float_bytes = is_float ? bytes : 0,
                    .data_bytes = bytes,
                    .data_end = size,
                    .bad_starts = size == 1   ? 0
                                  : size == 2 ? 0xAA
                                  : size == 4 ? 0xEE
                                              : 0xFE};
}

void c_form_add(c_form *whole, c_form member, uint32_t offset, uint32_t count)
{
    const uint32_t bad_starts = (uint32_t)member.bad_starts << 8 | member.bad_starts;

    whole->has_padding |= member.has_padding;
    whole->bad_starts |= (uint8_t)(bad_starts >> offset % 8);
    if (member.data_end != 0 && count != 0) {
        whole->data_end =
            MAX_OF(whole->data_end, offset + (count - 1) * member.size + member.data_end);
    }
    for (uint32_t i = 0; i < count && offset < REGISTER_STRUCT_LIMIT; i++) {
        whole->integer_bytes |= member.integer_bytes << offset;
        whole->float_bytes |= member.float_bytes << offset;
        whole->data_bytes |= member.data_bytes << offset;
        offset += MAX_OF(member.size, 1);
    }
}

register_class c_form_register(c_form form, uint32_t half)
{
    const uint32_t bytes = UINT32_C(0xFF) << half * REGISTER_SIZE;

    if (form.size > REGISTER_STRUCT_LIMIT || c_form_is_misaligned(form)) {
        return IN_MEMORY;
    }
    return (form.integer_bytes & bytes) != 0 ? IN_INTEGER_REGISTER
           : (form.float_bytes & bytes) != 0 ? IN_FLOAT_REGISTER
                                             : IN_NOTHING;
}
