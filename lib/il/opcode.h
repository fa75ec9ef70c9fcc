/* The IL instruction set, and decoding one instruction. */
#ifndef IL_OPCODE_H
#define IL_OPCODE_H

#include "base/bytes.h"
#include "base/error.h"
#include "metadata/schema.h"

typedef enum {
#define OPCODE(id, name, number, operand, pops, pushes, flow) IL_##id = (number),
#include "il/opcodes.def"
#undef OPCODE
    IL_OPCODE_LIMIT
} il_opcode;

typedef enum {
    OPERAND_NONE,
    OPERAND_INT8,
    OPERAND_UINT8,
    OPERAND_INT32,
    OPERAND_INT64,
    OPERAND_FLOAT32,
    OPERAND_FLOAT64,
    OPERAND_INDEX8, /* Of an argument or a local. */
    OPERAND_INDEX16,
    OPERAND_BRANCH8,
    OPERAND_BRANCH32,
    OPERAND_SWITCH,
    OPERAND_TYPE, /* This and the rest are tokens. */
    OPERAND_FIELD,
    OPERAND_METHOD,
    OPERAND_TOKEN, /* A type, field or method. */
    OPERAND_SIGNATURE,
    OPERAND_STRING,
} il_operand;

typedef enum {
    FLOW_NEXT,
    FLOW_CALL,
    FLOW_PREFIX,
    FLOW_CONDITIONAL,
    FLOW_BRANCH, /* This and the rest never reach the next instruction. */
    FLOW_RETURN,
    FLOW_THROW,
} il_flow;

enum {
    IL_TWO_BYTE_PREFIX = 0xFE,
    STACK_VARIES = -1, /* A signature decides. */
};

typedef struct {
    char name[sizeof "conv.ovf.i1.un"]; /* Empty for a number that is not an instruction. */
    uint8_t operand;                    /* An il_operand. */
    uint8_t flow;                       /* An il_flow. */
    int8_t pops;
    int8_t pushes;
} il_opcode_info;

extern const il_opcode_info il_opcodes[IL_OPCODE_LIMIT];

typedef struct {
    il_opcode opcode;
    uint32_t offset;
    uint32_t next; /* The offset of the following instruction. A token operand ends here. */
    union {
        int64_t integer; /* Constants, indexes and the operands of prefixes. */
        double real;
        md_token token;
        uint32_t target;     /* Within the code. */
        uint32_t case_count; /* See il_switch_target. */
    };
} il_instruction;

static inline bool il_operand_is_token(il_operand operand)
{
    return operand >= OPERAND_TYPE;
}

static inline bool il_operand_is_branch(il_operand operand)
{
    return operand == OPERAND_BRANCH8 || operand == OPERAND_BRANCH32;
}

static inline bool il_falls_through(il_opcode opcode)
{
    return il_opcodes[opcode].flow < FLOW_BRANCH;
}

/* Decodes the instruction at offset, and checks that it and its branch targets lie within code. */
clr_status il_decode(byte_span code, uint32_t offset, il_instruction *out, clr_error *error);

/* Returns the offset to which a decoded switch sends index. */
uint32_t il_switch_target(byte_span code, const il_instruction *instruction, uint32_t index);

/* Rewrites a short or implied form as its general one: ldloc.2 as ldloc 2, br.s as br, ldc.i4.m1
 * as ldc.i4 -1. The offsets stay as they are. */
void il_generalise(il_instruction *instruction);

#endif
