/* The IR's scalar types, operations and conditions, and what they compute. Each has a row in a .def
 * file, and whatever a pass or a back end needs to know about it is a column of that row. */
#ifndef IR_ARITHMETIC_H
#define IR_ARITHMETIC_H

#include <math.h>

#include "base/common.h"

typedef enum {
#define TYPE(name, ...) IR_##name,
#include "ir/types.def"
#undef TYPE
    IR_TYPE_COUNT,
} ir_type;

/* The integer that is as wide as a pointer. */
#define IR_POINTER (sizeof(void *) == 8 ? IR_I64 : IR_I32)

typedef struct {
    char letter;
    uint8_t size;
    uint8_t machine_type; /* An ir_type. */
} ir_type_info;

extern const ir_type_info ir_types[IR_TYPE_COUNT];

/* Holds a constant or an operand. The members are named for the columns of the .def files. */
typedef union {
    int32_t I32;
    int64_t I64;
    float F32;
    double F64;
    intptr_t WORD;
    void *pointer;
} ir_cell;

typedef int32_t cell_I32;
typedef int64_t cell_I64;
typedef float cell_F32;
typedef double cell_F64;
typedef intptr_t cell_WORD;

typedef enum {
    WRITES_MEMORY = 1 << 0,
    MAY_THROW = 1 << 1,
    ENDS_BLOCK = 1 << 2,
    IS_REUSABLE = 1 << 3,    /* The same operands give the same result, until memory changes. */
    IS_DISCARDABLE = 1 << 4, /* It may be dropped if its result is unused, though it may throw. */
    IS_ATOMIC = 1 << 5,
    TAKES_ADDRESS = 1 << 6,
    TAKES_CONDITION = 1 << 7,
    IS_ARITHMETIC = 1 << 8, /* It has a row in operations.def. */
    COMMUTES = 1 << 9,      /* Not said of floats, since the order picks among NaNs. */
    IS_BITWISE = 1 << 10,
    DIVIDES = 1 << 11, /* Integers, so the importer checks b first. */
    SHIFTS = 1 << 12,  /* Or rotates; b is the count. */
    IS_UNSIGNED = 1 << 13,
} ir_property;

typedef enum {
    FAMILY_NONE,
    FAMILY_ADD,
    FAMILY_SUB,
    FAMILY_MUL,
    FAMILY_DIV,
    FAMILY_REM,
    FAMILY_UDIV,
    FAMILY_UREM,
    FAMILY_AND,
    FAMILY_OR,
    FAMILY_XOR,
    FAMILY_SHL,
    FAMILY_SHR,
    FAMILY_USHR,
    FAMILY_ROTATE,
    FAMILY_MULTIPLY_HIGH,
    FAMILY_NEG,
    FAMILY_NOT,
    FAMILY_LEADING_ZEROS,
    FAMILY_TRAILING_ZEROS,
    FAMILY_ONES,
    FAMILY_SQRT,
    FAMILY_ABS,
    FAMILY_FLOOR,
    FAMILY_CEILING,
    FAMILY_TRUNCATE,
    FAMILY_EXTEND_I8,
    FAMILY_EXTEND_U8,
    FAMILY_EXTEND_I16,
    FAMILY_EXTEND_U16,
    FAMILY_WIDEN,
    FAMILY_WIDEN_UNSIGNED,
    FAMILY_NARROW,
    FAMILY_TO_F32,
    FAMILY_TO_F64,
    FAMILY_UNSIGNED_TO_F32,
    FAMILY_UNSIGNED_TO_F64,
    FAMILY_TO_I32,
    FAMILY_TO_I64,
    FAMILY_TO_U32,
    FAMILY_TO_U64,
    FAMILY_TO_BITS,
    FAMILY_FROM_BITS,
    FAMILY_CHECKED_ADD,
    FAMILY_CHECKED_UADD,
    FAMILY_CHECKED_SUB,
    FAMILY_CHECKED_USUB,
    FAMILY_CHECKED_MUL,
    FAMILY_CHECKED_UMUL,
    FAMILY_COUNT,
} ir_family;

typedef enum {
    IR_NOTHING, /* What a pass leaves in the place of an instruction that it has removed. */
#define INSTRUCTION(name, ...) IR_##name,
#define UNARY INSTRUCTION
#define BINARY INSTRUCTION
#define CHECKED INSTRUCTION
#include "ir/instructions.def"
#include "ir/operations.def"
#undef INSTRUCTION
#undef UNARY
#undef BINARY
#undef CHECKED
    IR_OPERATION_COUNT,
} ir_operation;

_Static_assert(IR_OPERATION_COUNT <= UINT8_MAX, "an instruction holds its operation in a byte");

typedef struct {
    uint16_t properties;
    uint8_t family; /* An ir_family. */
    uint8_t result; /* The ir_types of an arithmetic operation; IR_VOID otherwise. */
    uint8_t a;
    uint8_t b;
    char name[26]; /* An array, since a pointer would need relocating at each start. */
} ir_operation_info;

extern const ir_operation_info ir_operations[IR_OPERATION_COUNT];

typedef enum {
#define CONDITION(name, ...) IF_##name,
#include "ir/conditions.def"
#undef CONDITION
    IF_COUNT,
} ir_condition;

static inline bool ir_type_is_float(ir_type type)
{
    return type == IR_F32 || type == IR_F64;
}

/* Says whether the collector must know of a value of that type. */
static inline bool ir_type_is_traced(ir_type type)
{
    return type == IR_REF || type == IR_BYREF;
}

static inline ir_type ir_machine_type(ir_type type)
{
    return (ir_type)ir_types[type].machine_type;
}

/* Says whether the operation has any of those properties. */
static inline bool ir_has(ir_operation operation, uint32_t properties)
{
    return (ir_operations[operation].properties & properties) != 0;
}

static inline ir_family ir_family_of(ir_operation operation)
{
    return (ir_family)ir_operations[operation].family;
}

/* Returns the family's operation for an a of that type, or IR_NOTHING if it has none. */
ir_operation ir_form(ir_family family, ir_type type);

static inline uint64_t multiply_high(uint64_t a, uint64_t b)
{
    const uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    const uint64_t cross = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);

    return (a >> 32) * (b >> 32) + (middle >> 32) + (cross >> 32);
}

static inline bool ir_is_equality(ir_condition condition)
{
    return condition == IF_EQ || condition == IF_NE;
}

bool ir_is_unsigned(ir_condition condition);
const char *ir_condition_name(ir_condition condition);

/* Returns the condition that holds when this one does not, or for the operands exchanged. */
ir_condition ir_negated(ir_condition condition, ir_type type);
ir_condition ir_mirrored(ir_condition condition);

bool ir_condition_holds(ir_condition condition, ir_type type, ir_cell a, ir_cell b);

/* Computes an arithmetic operation. False means that a checked one overflowed. */
bool ir_evaluate(ir_operation operation, ir_cell first, ir_cell second, ir_cell *out);

#endif
