/* How each C calling convention decides, from what a struct's bytes hold, where the struct goes. */
#ifndef INTEROP_STRUCT_PASSING_H
#define INTEROP_STRUCT_PASSING_H

#include "ir/byte_classes.h"

/* On x86-64, an unaligned struct goes in memory. Each 8-byte word of any other small one goes in a
 * float register if it holds only floats. */
bool system_v_is_unaligned(const byte_classes *classes);
bool system_v_word_is_float(const byte_classes *classes, uint32_t word);

/* On AArch64, a struct of up to four floats of one size goes in float registers. Returns that size,
 * or 0 for any other struct. */
uint32_t aapcs_float_size(const byte_classes *classes, uint32_t size);

#endif
