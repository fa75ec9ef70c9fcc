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

/* Returns the mask of that many bytes from the start. */
static inline uint32_t first_bytes(uint32_t size)
{
    return size >= CLASSIFIED_SIZE ? UINT32_MAX : (UINT32_C(1) << size) - 1;
}

byte_classes byte_classes_of_scalar(uint32_t size, bool is_float);

void byte_classes_add(byte_classes *whole, byte_classes part, uint64_t offset);

/* Returns the classes of an array. */
byte_classes byte_classes_repeat(byte_classes item, uint32_t item_size, uint32_t count);

/* Classifies the bytes from start to end that no field holds. A fixed buffer declares only its
 * first element, so they are more floats if all the fields are floats, and otherwise integers. */
void byte_classes_fill(byte_classes *whole, uint32_t start, uint32_t end);

#endif
