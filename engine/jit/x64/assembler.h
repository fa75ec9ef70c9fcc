/* Encodes x86-64 instructions. Jumps take no room until the code is linked, when each gets the
 * shortest form that reaches. Running out of memory is sticky. */
#ifndef JIT_X64_ASSEMBLER_H
#define JIT_X64_ASSEMBLER_H

#include "base/buffer.h"
#include "base/vector.h"
#include "jit/target.h"

/* clang-format off */
enum {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM1, XMM7 = XMM0 + 7, XMM14 = XMM0 + 14, XMM15,
    REGISTER_COUNT,
};

typedef machine_register x64_register;

/* As they are encoded. */
typedef enum {
    ON_OVERFLOW, ON_NO_OVERFLOW, ON_BELOW, ON_NOT_BELOW, ON_EQUAL, ON_NOT_EQUAL, ON_NOT_ABOVE,
    ON_ABOVE, ON_SIGN, ON_NO_SIGN, ON_PARITY, ON_NO_PARITY, ON_LESS, ON_NOT_LESS, ON_NOT_GREATER,
    ON_GREATER, ALWAYS,
} x64_condition;
/* clang-format on */

/* From the low byte up: the opcode, its map, a legacy prefix and flags. */
typedef uint32_t x64_opcode;

enum {
    MAP_0F = 0x100,
    MAP_0F3A = 0x200,
    PREFIX_66 = 0x660000,
    PREFIX_F2 = 0xF20000,
    PREFIX_F3 = 0xF30000,
    PREFIX_LOCK = 0xF00000,
    WIDE = 0x1000000,
    BYTE_REGISTER = 0x2000000, /* Needs a REX prefix to name SIL and its like. */

    OP_IMUL_IMMEDIATE = 0x69,
    OP_MOVSXD = 0x63 | WIDE,
    OP_TEST = 0x85,
    OP_XCHG = 0x87,
    OP_STORE = 0x89,
    OP_LOAD = 0x8B,
    OP_LEA = 0x8D,
    OP_SHIFT_IMMEDIATE = 0xC1,
    OP_STORE_IMMEDIATE = 0xC7,
    OP_SHIFT_CL = 0xD3,
    OP_UNARY = 0xF7,
    OP_INDIRECT = 0xFF,
    OP_CMOV = 0x40 | MAP_0F,
    OP_SET = 0x90 | MAP_0F,
    OP_IMUL = 0xAF | MAP_0F,
    OP_CMPXCHG = 0xB1 | MAP_0F | PREFIX_LOCK,
    OP_MOVZX_8 = 0xB6 | MAP_0F | BYTE_REGISTER,
    OP_MOVZX_16 = 0xB7 | MAP_0F,
    OP_POPCNT = 0xB8 | MAP_0F | PREFIX_F3,
    OP_BSF = 0xBC | MAP_0F,
    OP_BSR = 0xBD | MAP_0F,
    OP_MOVSX_8 = 0xBE | MAP_0F | BYTE_REGISTER,
    OP_MOVSX_16 = 0xBF | MAP_0F,
    OP_XADD = 0xC1 | MAP_0F | PREFIX_LOCK,

    /* With PREFIX_F3 or PREFIX_F2, most of these work on one float or double. */
    SSE_LOAD = 0x10 | MAP_0F,
    SSE_STORE = 0x11 | MAP_0F,
    SSE_UNPACK = 0x14 | MAP_0F,
    SSE_MOVE = 0x28 | MAP_0F,
    SSE_FROM_INTEGER = 0x2A | MAP_0F,
    SSE_TO_INTEGER = 0x2C | MAP_0F,
    SSE_COMPARE = 0x2E | MAP_0F,
    SSE_SQRT = 0x51 | MAP_0F,
    SSE_AND = 0x54 | MAP_0F,
    SSE_XOR = 0x57 | MAP_0F,
    SSE_ADD = 0x58 | MAP_0F,
    SSE_MUL = 0x59 | MAP_0F,
    SSE_CONVERT = 0x5A | MAP_0F,
    SSE_SUB = 0x5C | MAP_0F,
    SSE_DIV = 0x5E | MAP_0F,
    SSE_FROM_BITS = 0x6E | MAP_0F | PREFIX_66,
    SSE_TO_BITS = 0x7E | MAP_0F | PREFIX_66,
    SSE_ROUND_FLOAT = 0x0A | MAP_0F3A | PREFIX_66,
    SSE_ROUND_DOUBLE = 0x0B | MAP_0F3A | PREFIX_66,
};

/* What stands in place of a register, to choose within a group of opcodes. */
enum {
    UNARY_NOT = 2,
    UNARY_NEG = 3,
    UNARY_MUL = 4,
    UNARY_IMUL = 5,
    UNARY_DIV = 6,
    UNARY_IDIV = 7,
    SHIFT_ROL = 0,
    SHIFT_SHL = 4,
    SHIFT_SHR = 5,
    SHIFT_SAR = 7,
    INDIRECT_CALL = 2,
    INDIRECT_JUMP = 4,
};

typedef enum {
    ALU_ADD = 0,
    ALU_OR = 1,
    ALU_AND = 4,
    ALU_SUB = 5,
    ALU_XOR = 6,
    ALU_CMP = 7,
} x64_alu_operation;

/* 0 is none. */
typedef uint32_t x64_label;

typedef enum {
    FORM_REGISTER,
    FORM_MEMORY,
    FORM_ADDRESS, /* Memory that is within 2 GiB of the code. */
    FORM_LABEL,
} x64_form;

typedef struct {
    uint8_t form;
    uint8_t base;
    uint8_t index;
    uint8_t shift;
    int32_t offset;
    uintptr_t target; /* An address or a label. */
} x64_operand;

typedef struct {
    uint32_t position;
    uint32_t fixups_before;
} label_place;

typedef struct {
    uint8_t kind;
    uint8_t condition;
    uint8_t size; /* What it adds to the code. */
    uint32_t position;
    uint32_t growth; /* The sizes of the earlier ones. */
    int32_t addend;
    uintptr_t target;
} x64_fixup;

typedef struct {
    buffer code;
    VECTOR(label_place) labels;
    VECTOR(x64_fixup) fixups;
} assembler;

static inline bool is_float_register(x64_register number)
{
    return number >= XMM0;
}

static inline bool fits_32_bits(int64_t value)
{
    return value == (int32_t)value;
}

static inline x64_operand direct(x64_register number)
{
    return (x64_operand){.form = FORM_REGISTER, .base = (uint8_t)number, .index = NO_REGISTER};
}

static inline x64_operand indexed(x64_register base, x64_register index, uint8_t shift,
                                  int64_t offset)
{
    return (x64_operand){FORM_MEMORY, (uint8_t)base, (uint8_t)index, shift, (int32_t)offset, 0};
}

static inline x64_operand based(x64_register base, int64_t offset)
{
    return indexed(base, NO_REGISTER, 0, offset);
}

static inline x64_operand absolute(uintptr_t address)
{
    return (x64_operand){FORM_ADDRESS, NO_REGISTER, NO_REGISTER, 0, 0, address};
}

static inline x64_operand at_label(x64_label label)
{
    return (x64_operand){FORM_LABEL, NO_REGISTER, NO_REGISTER, 0, 0, label};
}

static inline x64_operand displaced(x64_operand memory, int64_t distance)
{
    memory.offset += (int32_t)distance;
    return memory;
}

static inline bool is_direct(x64_operand operand, x64_register number)
{
    return operand.form == FORM_REGISTER && operand.base == number;
}

assembler assembler_create(arena *memory);

/* field is a register, or a choice within the opcode's group. */
void x64_emit(assembler *as, x64_opcode opcode, uint32_t field, x64_operand operand);
void x64_emit_immediate(assembler *as, x64_opcode opcode, uint32_t field, x64_operand operand,
                        int32_t immediate, uint32_t immediate_size);

/* width is WIDE or 0. */
void x64_alu(assembler *as, x64_alu_operation operation, x64_opcode width, x64_register target,
             x64_operand source);
void x64_alu_immediate(assembler *as, x64_alu_operation operation, x64_opcode width,
                       x64_operand target, int32_t immediate);
void x64_shift(assembler *as, uint32_t kind, x64_opcode width, x64_register target, uint32_t count);

/* Leaves the flags alone. */
void x64_load_integer(assembler *as, x64_register target, int64_t value);

void x64_push(assembler *as, x64_register source);
void x64_push_integer(assembler *as, int32_t value);
void x64_pop(assembler *as, x64_register target);
void x64_return(assembler *as, uint16_t popped_bytes);

/* Fills RDX with the sign of RAX. */
void x64_extend_sign(assembler *as, x64_opcode width);

x64_label x64_new_label(assembler *as);
void x64_bind(assembler *as, x64_label label);
void x64_jump(assembler *as, x64_condition condition, x64_label label);
void x64_jump_to_address(assembler *as, uintptr_t address);
void x64_call_address(assembler *as, uintptr_t address);

/* The call's distance can be overwritten with one store while other threads run it. */
void x64_call_patchably(assembler *as, x64_label label);

/* Pads to a multiple of 16. */
void x64_align(assembler *as);

/* Appends entry index of a table of 32-bit distances from the table's start. */
void x64_table_entry(assembler *as, x64_label label, uint32_t index);

/* Settles the size of everything, for code that starts at a multiple of 16, and returns the sum. */
size_t x64_lay_out(assembler *as);
size_t x64_label_offset(const assembler *as, x64_label label);

/* Writes the code, which will run at address. */
void x64_link(const assembler *as, uint8_t *output, uintptr_t address);

#endif
