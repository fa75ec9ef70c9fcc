/* How the IR holds a value of a managed type. */
#ifndef IR_SHAPE_H
#define IR_SHAPE_H

#include "ir/arithmetic.h"
#include "ir/byte_classes.h"
#include "types/type.h"

/* What a load or store moves. The last four are in the order of ir_type. */
typedef enum {
    MEMORY_I8,
    MEMORY_U8,
    MEMORY_I16,
    MEMORY_U16,
    MEMORY_I32,
    MEMORY_I64,
    MEMORY_F32,
    MEMORY_F64,
    MEMORY_TYPE_COUNT,
} memory_type;

#define MEMORY_POINTER (sizeof(void *) == 8 ? MEMORY_I64 : MEMORY_I32)

enum {
    SHAPE_PART_LIMIT = 8,
};

typedef struct {
    uint8_t offset;
    uint8_t type; /* A memory_type. */
} shape_part;

/* A struct. One that is a few scalars and padding is copied part by part, so that its parts can
 * live in registers; any other has no parts and is copied as bytes. */
typedef struct value_shape {
    cli_type *type;
    uint32_t size;
    uint32_t part_count;
    shape_part parts[SHAPE_PART_LIMIT];
    byte_classes classes;

    /* It or a struct in it states offsets or a size, which C can declare in more than one way. */
    bool has_stated_layout;
} value_shape;

static inline ir_type memory_value_type(memory_type type)
{
    return type < MEMORY_I32 ? IR_I32 : (ir_type)(type - MEMORY_I32);
}

static inline memory_type memory_for_value(ir_type type)
{
    return (memory_type)(MEMORY_I32 + type);
}

static inline uint32_t memory_size(memory_type type)
{
    static const uint8_t sizes[MEMORY_TYPE_COUNT] = {1, 1, 2, 2, 4, 8, 4, 8};

    return sizes[type];
}

static inline bool type_is_struct(const cli_type *type)
{
    return type->storage == ELEMENT_VALUETYPE;
}

/* For any storage but a struct's or void. */
memory_type memory_for_storage(element_type storage);

/* Gives a struct's shape. Needs the domain's lock. */
clr_status shape_of(cli_type *type, const value_shape **out, clr_error *error);

#endif
