/* What the first bytes of a struct hold, which decides how a C calling convention passes it. No
 * convention looks inside a struct of more than 32 bytes. */
#ifndef IR_BYTE_CLASSES_H
#define IR_BYTE_CLASSES_H

#include "base/common.h"

enum {
    CLASSIFIED_SIZE = 32,
};

/* Each mask has a bit for each byte. A byte of a union may be in several, and padding is in none.
 */
typedef struct {
    uint32_t integers;
    uint32_t singles;
    uint32_t doubles;
    uint32_t starts[3]; /* Where the scalars of 2, 4 and 8 bytes begin. */
} byte_classes;

byte_classes byte_classes_of_scalar(uint32_t size, bool is_float);

void byte_classes_add(byte_classes *whole, byte_classes part, uint64_t offset);

/* Returns the classes of an array. */
byte_classes byte_classes_repeat(byte_classes item, uint32_t item_size, uint32_t count);

/* Classifies the bytes from start to end that no field holds. A fixed buffer declares only its
 * first element, so they are more floats if all the fields are floats, and otherwise integers. */
void byte_classes_fill(byte_classes *whole, uint32_t start, uint32_t end);

/* On x86-64, an unaligned struct goes in memory. Each 8-byte word of any other small one goes in a
 * float register if it holds only floats. */
bool byte_classes_are_unaligned(const byte_classes *classes);
bool byte_classes_word_is_float(const byte_classes *classes, uint32_t word);

/* On AArch64, a struct of up to four floats of one size goes in float registers. Returns that size,
 * or 0 for any other struct. */
uint32_t byte_classes_float_size(const byte_classes *classes, uint32_t size);

#endif
