/* What the interpreter runs. A frame is 8-byte cells, which hold registers, and then slots. */
#ifndef INTERP_BYTECODE_H
#define INTERP_BYTECODE_H

#include "ir/back_end.h"

/* Each kind of arithmetic step or test is followed by the form whose b is the step's constant, and
 * each kind of access by the form that has an index. */
typedef enum {
#define STEP(name) STEP_##name,
#include "interp/steps.def"
#undef STEP
#define MEMORY(name, ...) \
    STEP_LOAD_##name, STEP_LOAD_INDEXED_##name, STEP_STORE_##name, STEP_STORE_INDEXED_##name,
#include "ir/memory.def"
#undef MEMORY
#define CONDITION(name, ...)                                                                      \
    STEP_##name##_I32, STEP_##name##_I32_CONSTANT, STEP_##name##_I64, STEP_##name##_I64_CONSTANT, \
        STEP_##name##_F32, STEP_##name##_F32_CONSTANT, STEP_##name##_F64,                         \
        STEP_##name##_F64_CONSTANT,
#include "ir/conditions.def"
#undef CONDITION
#define UNARY(name, ...) STEP_##name, STEP_##name##_CONSTANT,
#define BINARY UNARY
#define CHECKED UNARY
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
    STEP_KIND_COUNT,
} step_kind;

typedef struct {
    uint32_t cell;
    uint32_t struct_size; /* If it is not 0, the cell holds the address of a struct. */
} step_argument;

typedef struct {
    union {
        runtime_method *method;
        helper_function helper;
    };
    bool has_struct_result;
    uint32_t count;
    step_argument arguments[];
} step_call;

/* Cells are named by their offsets in the frame. */
typedef struct {
    uint16_t kind;
    union {
        uint8_t shift;        /* Of an index. */
        bool keeps_exception; /* A helper that runs while one is pending. */
    };
    bool has_wide_index; /* b is a pointer-sized index, and not an unsigned 32-bit one. */
    union {
        uint32_t result;  /* Also what a store stores. */
        int32_t distance; /* To the step that a branch goes to if its condition holds. */
    };
    uint32_t a;
    uint32_t b;
    union {
        ir_cell constant; /* Also an address's offset. */
        uint32_t c;
        const step_call *call;
    };
} step;

typedef struct bytecode {
    const step *steps;
    const uint32_t
        *handlers; /* The step at which each step's exception lands, or 0. May be NULL. */
    const step_argument *parameters; /* A struct is copied to its cell's place in the frame. */
    runtime_method *method;
    uint32_t parameter_count;
    uint32_t frame_size;
    uint32_t address_list; /* Room for the arguments of a call to C. */
} bytecode;

#endif
