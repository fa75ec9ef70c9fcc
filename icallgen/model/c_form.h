/* What a C compiler looks at when it chooses the registers for a struct. */
#ifndef ICALLGEN_C_FORM_H
#define ICALLGEN_C_FORM_H

#include "base/common.h"

enum {
    REGISTER_SIZE = 8,
    REGISTER_STRUCT_LIMIT = 16, /* The largest struct that x86-64 passes in registers. */
};

typedef struct {
    uint32_t size;
    uint32_t integer_bytes; /* A bit for each of the first bytes that an integer or pointer has. */
    uint32_t float_bytes;
    uint32_t data_bytes; /* Those that are no padding. */
    uint32_t data_end;   /* Where the last of all such bytes ends. */
    uint8_t
        bad_starts;   /* A bit for each offset, modulo 8, at which a number in it is misaligned. */
    bool has_padding; /* Members that exist only to place others. */
} c_form;

/* Where x86-64's System V ABI puts each eight bytes of a struct (section 3.2.3). */
typedef enum {
    IN_NOTHING,
    IN_INTEGER_REGISTER,
    IN_FLOAT_REGISTER,
    IN_MEMORY,
} register_class;

c_form c_form_of_scalar(uint32_t size, bool is_float);

/* The form of one byte of a member that exists only to place others. */
static inline c_form c_form_of_padding(void)
{
    return (c_form){.size = 1, .integer_bytes = 1, .has_padding = true};
}

/* Adds count members of one form to whole, from offset on. */
void c_form_add(c_form *whole, c_form member, uint32_t offset, uint32_t count);

static inline bool c_form_is_misaligned(c_form form)
{
    return (form.bad_starts & 1) != 0;
}

/* half is 0 or 1. */
register_class c_form_register(c_form form, uint32_t half);

#endif
