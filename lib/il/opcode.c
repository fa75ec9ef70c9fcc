/* The opcode table, and instruction decoding driven by it. */
#include "il/opcode.h"

const il_opcode_info il_opcodes[IL_OPCODE_LIMIT] = {
#define OPCODE(id, name, number, operand, pops, pushes, flow) \
    [(number)] = {name, OPERAND_##operand, FLOW_##flow, (pops), (pushes)},
#include "il/opcodes.def"
#undef OPCODE
};

static uint32_t operand_size(il_operand operand)
{
    switch (operand) {
    case OPERAND_NONE:
        return 0;
    case OPERAND_INT8:
    case OPERAND_UINT8:
    case OPERAND_INDEX8:
    case OPERAND_BRANCH8:
        return 1;
    case OPERAND_INDEX16:
        return 2;
    case OPERAND_INT64:
    case OPERAND_FLOAT64:
        return 8;
    default:
        return 4;
    }
}

static clr_status fail_cut_short(uint32_t offset, clr_error *error)
{
    return clr_fail(error, CLR_BAD_IMAGE,
                    "the instruction at IL_%04x runs past the end of the code", offset);
}

static clr_status check_target(byte_span code, const il_instruction *instruction, int32_t distance,
                               clr_error *error)
{
    if ((uint64_t)((int64_t)instruction->next + distance) >= code.size) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s at IL_%04x jumps outside the code",
                        il_opcodes[instruction->opcode].name, instruction->offset);
    }
    return CLR_OK;
}

static clr_status decode_branch(byte_span code, il_instruction *out, int32_t distance,
                                clr_error *error)
{
    out->target = out->next + (uint32_t)distance;
    return check_target(code, out, distance, error);
}

static clr_status decode_switch(byte_span code, il_instruction *out, uint32_t count,
                                clr_error *error)
{
    const uint8_t *distances = code.bytes + out->next;

    if (count > (code.size - out->next) / 4) {
        return fail_cut_short(out->offset, error);
    }
    out->case_count = count;
    out->next += count * 4;
    for (size_t i = 0; i < count; i++) {
        TRY(check_target(code, out, (int32_t)load_u32(distances + i * 4), error));
    }
    return CLR_OK;
}

static void decode_value(il_operand operand, const uint8_t *bytes, il_instruction *out)
{
    switch (operand) {
    case OPERAND_NONE:
        break;
    case OPERAND_INT8:
        out->integer = (bytes[0] ^ 0x80) - 0x80;
        break;
    case OPERAND_UINT8:
    case OPERAND_INDEX8:
        out->integer = bytes[0];
        break;
    case OPERAND_INDEX16:
        out->integer = load_u16(bytes);
        break;
    case OPERAND_INT32:
        out->integer = (int32_t)load_u32(bytes);
        break;
    case OPERAND_INT64:
    case OPERAND_FLOAT64: /* real shares its bits with integer. */
        out->integer = (int64_t)load_u64(bytes);
        break;
    case OPERAND_FLOAT32:
        out->real = (union {
                        uint32_t bits;
                        float value;
                    }){load_u32(bytes)}
                        .value;
        break;
    default:
        out->token = load_u32(bytes);
        break;
    }
}

clr_status il_decode(byte_span code, uint32_t offset, il_instruction *out, clr_error *error)
{
    if (offset >= code.size ||
        (code.bytes[offset] == IL_TWO_BYTE_PREFIX && offset + 1 == code.size)) {
        return fail_cut_short(offset, error);
    }

    const bool is_long = code.bytes[offset] == IL_TWO_BYTE_PREFIX;
    const uint32_t number = is_long ? 0x100U | code.bytes[offset + 1] : code.bytes[offset];
    if (number >= IL_OPCODE_LIMIT || il_opcodes[number].name[0] == '\0') {
        return clr_fail(error, CLR_BAD_IMAGE, "IL_%04x has the unknown opcode 0x%s%02x", offset,
                        is_long ? "fe" : "", number & 0xFF);
    }

    const il_operand operand = (il_operand)il_opcodes[number].operand;
    const uint32_t start = offset + 1 + is_long;
    const uint8_t *bytes = code.bytes + start;
    if (operand_size(operand) > code.size - start) {
        return fail_cut_short(offset, error);
    }
    *out = (il_instruction){
        .opcode = (il_opcode)number, .offset = offset, .next = start + operand_size(operand)};
    switch (operand) {
    case OPERAND_BRANCH8:
        return decode_branch(code, out, (bytes[0] ^ 0x80) - 0x80, error);
    case OPERAND_BRANCH32:
        return decode_branch(code, out, (int32_t)load_u32(bytes), error);
    case OPERAND_SWITCH:
        return decode_switch(code, out, load_u32(bytes), error);
    default:
        decode_value(operand, bytes, out);
        return CLR_OK;
    }
}

uint32_t il_switch_target(byte_span code, const il_instruction *instruction, uint32_t index)
{
    return instruction->next +
           load_u32(code.bytes + instruction->next - (size_t)(instruction->case_count - index) * 4);
}

void il_generalise(il_instruction *instruction)
{
    static const il_opcode numbered[] = {IL_LDARG, IL_LDLOC, IL_STLOC};
    const il_opcode opcode = instruction->opcode;

    if (opcode >= IL_LDARG_0 && opcode <= IL_STLOC_3) {
        instruction->opcode = numbered[(opcode - IL_LDARG_0) / 4];
        instruction->integer = (opcode - IL_LDARG_0) % 4;
    } else if (opcode >= IL_LDARG_S && opcode <= IL_STLOC_S) {
        instruction->opcode = IL_LDARG + (opcode - IL_LDARG_S);
    } else if (opcode >= IL_LDC_I4_M1 && opcode <= IL_LDC_I4_8) {
        instruction->opcode = IL_LDC_I4;
        instruction->integer = (int64_t)opcode - IL_LDC_I4_0;
    } else if (opcode == IL_LDC_I4_S) {
        instruction->opcode = IL_LDC_I4;
    } else if (opcode >= IL_BR_S && opcode <= IL_BLT_UN_S) {
        instruction->opcode = IL_BR + (opcode - IL_BR_S);
    } else if (opcode == IL_LEAVE_S) {
        instruction->opcode = IL_LEAVE;
    }
}
