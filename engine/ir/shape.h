/* How the IR holds a value of a managed type. */
#ifndef IR_SHAPE_H
#define IR_SHAPE_H

#include "ir/arithmetic.h"
#include "ir/byte_classes.h"
#include "types/type.h"

typedef enum {
#define MEMORY(name, ...) MEMORY_##name,
#include "ir/memory.def"
#undef MEMORY
    MEMORY_TYPE_COUNT,
} memory_type;

typedef struct {
    char name[sizeof "BYREF"];
    uint8_t size;
    uint8_t value_type; /* An ir_type. */
    uint8_t extension;  /* An ir_operation; IR_MOVE for a type that fills its register. */
} memory_type_info;

extern const memory_type_info memory_types[MEMORY_TYPE_COUNT];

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
    bool has_references; /* To objects. A by-ref never lies in the heap, so it does not count. */
    uint32_t part_count;
    shape_part parts[SHAPE_PART_LIMIT];
    byte_classes classes;

    /* It or a struct in it states offsets or a size, which C can declare in more than one way. */
    bool has_stated_layout;
} value_shape;

static inline ir_type memory_value_type(memory_type type)
{
    return (ir_type)memory_types[type].value_type;
}

static inline uint32_t memory_size(memory_type type)
{
    return memory_types[type].size;
}

static inline ir_operation memory_extension(memory_type type)
{
    return (ir_operation)memory_types[type].extension;
}

static inline bool memory_is_narrow(memory_type type)
{
    return memory_extension(type) != IR_MOVE;
}

/* Returns the memory type that holds the whole of a value. */
memory_type memory_for_value(ir_type type);

/* Says whether the operation is one of the extensions, and gives the type that it narrows to. */
bool memory_of_extension(ir_operation operation, memory_type *out);

static inline bool type_is_struct(const cli_type *type)
{
    return type->storage == ELEMENT_VALUETYPE;
}

/* For any storage but a struct's or void. */
memory_type memory_for_storage(element_type storage);

/* Gives a struct's shape. Needs the domain's lock. */
clr_status shape_of(cli_type *type, const value_shape **out, clr_error *error);

#endif
