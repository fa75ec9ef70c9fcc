/* The IR's scalar types, operations and conditions, and what they compute. */
#ifndef IR_ARITHMETIC_H
#define IR_ARITHMETIC_H

#include <math.h>

#include "base/common.h"

/* References and pointers are integers: the collector needs no maps. */
typedef enum {
    IR_I32,
    IR_I64,
    IR_F32,
    IR_F64,
    IR_VOID,
} ir_type;

#define IR_POINTER (sizeof(void *) == 8 ? IR_I64 : IR_I32)

/* Holds a value of any type. The members are named for the columns of operations.def. */
typedef union {
    int32_t I32;
    int64_t I64;
    float F32;
    double F64;
    void *pointer;
} ir_cell;

typedef int32_t cell_I32;
typedef int64_t cell_I64;
typedef float cell_F32;
typedef double cell_F64;

typedef enum {
    EFFECT_WRITES = 1,
    EFFECT_THROWS = 2,
    EFFECT_ENDS = 4, /* It is the last of its block. */
} ir_effect;

typedef enum {
#define INSTRUCTION(name, effects) IR_##name,
#include "ir/instructions.def"
#undef INSTRUCTION
#define UNARY(name, ...) IR_##name,
#define BINARY(name, ...) IR_##name,
#define CHECKED(name, ...) IR_##name,
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
    IR_OPERATION_COUNT,
    IR_FIRST_ARITHMETIC = IR_ADD_I32,
    IR_FIRST_UNARY = IR_NEG_I32,
    IR_FIRST_CHECKED = IR_CHECKED_ADD_I32,
} ir_operation;

typedef struct {
    char name[sizeof "TRAILING_ZEROS_I32"];
    uint8_t effects;
    uint8_t result; /* The ir_types of an arithmetic operation; IR_VOID otherwise. */
    uint8_t a;
    uint8_t b;
} ir_operation_info;

extern const ir_operation_info ir_operations[IR_OPERATION_COUNT];

/* As in IL, the U forms are unsigned for integers. For floats they, and NE, hold if either operand
 * is NaN. */
typedef enum {
    IF_EQ,
    IF_NE,
    IF_LT,
    IF_GE,
    IF_GT,
    IF_LE,
    IF_ULT,
    IF_UGE,
    IF_UGT,
    IF_ULE,
    IF_COUNT,
} ir_condition;

static inline bool ir_type_is_float(ir_type type)
{
    return type == IR_F32 || type == IR_F64;
}

static inline bool ir_is_integer_division(ir_operation operation)
{
    return operation >= IR_DIV_I32 && operation <= IR_UREM_I64 &&
           !ir_type_is_float((ir_type)ir_operations[operation].result);
}

/* Returns the form of an operation for type, given its I32 form. */
static inline ir_operation ir_typed(ir_operation first, ir_type type)
{
    return (ir_operation)(first + type);
}

static inline uint64_t multiply_high(uint64_t a, uint64_t b)
{
    const uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    const uint64_t cross = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);

    return (a >> 32) * (b >> 32) + (middle >> 32) + (cross >> 32);
}

/* Returns the condition that holds when this one does not, or for the operands exchanged. */
ir_condition ir_negated(ir_condition condition, ir_type type);
ir_condition ir_mirrored(ir_condition condition);

bool ir_condition_holds(ir_condition condition, ir_type type, ir_cell a, ir_cell b);

/* Computes an arithmetic operation. False means that a checked one overflowed. */
bool ir_evaluate(ir_operation operation, ir_cell first, ir_cell second, ir_cell *out);

#endif
