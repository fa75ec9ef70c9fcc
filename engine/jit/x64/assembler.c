#include "jit/x64/assembler.h"

typedef enum {
    FIXUP_JUMP,
    FIXUP_ALIGN,
    FIXUP_CALL_PADDING,
    FIXUP_LABEL, /* This and the next fill in the four bytes before their position. */
    FIXUP_ADDRESS,
} fixup_kind;

enum {
    LONGEST_INSTRUCTION = 16,
    SHORT_JUMP_SIZE = 2,
    NEAR_JUMP_SIZE = 5,
    NEAR_BRANCH_SIZE = 6,
    REX = 0x40,
    REX_WIDE = 8,
    NEEDS_SIB = 4,
    NO_BASE = 5,
};

assembler assembler_create(arena *memory)
{
    assembler made = {.code = buffer_create(memory)};

    x64_new_label(&made);
    return made;
}

static void add_fixup(assembler *as, x64_fixup fixup)
{
    fixup.position = (uint32_t)as->code.size;
    as->code.failed |= !VECTOR_PUSH(as->code.memory, &as->fixups, fixup);
}

static uint8_t *put_number(uint8_t *at, int64_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        *at++ = (uint8_t)((uint64_t)value >> i * 8);
    }
    return at;
}

static uint8_t high_bit(uint32_t number)
{
    return number != NO_REGISTER && (number & 8) != 0;
}

static uint8_t *put_opcode(uint8_t *at, x64_opcode opcode, uint32_t field, x64_operand operand)
{
    const uint8_t prefix = (uint8_t)(opcode >> 16);
    const uint8_t rex = (uint8_t)(((opcode & WIDE) != 0 ? REX_WIDE : 0) | high_bit(field) << 2 |
                                  high_bit(operand.index) << 1 | high_bit(operand.base));

    if (prefix != 0) {
        *at++ = prefix;
    }
    if (rex != 0 || (opcode & BYTE_REGISTER) != 0) {
        *at++ = REX | rex;
    }
    if ((opcode & (MAP_0F | MAP_0F3A)) != 0) {
        *at++ = 0x0F;
    }
    if ((opcode & MAP_0F3A) != 0) {
        *at++ = 0x3A;
    }
    *at++ = (uint8_t)opcode;
    return at;
}

static uint8_t *put_operand(uint8_t *at, uint32_t field, x64_operand operand)
{
    const uint32_t middle = (field & 7) << 3;
    const uint32_t base = operand.base & 7U;

    if (operand.form == FORM_REGISTER) {
        return put_number(at, 0xC0 | middle | base, 1);
    }
    if (operand.form != FORM_MEMORY) {
        return put_number(at, middle | NO_BASE, 5);
    }

    const uint32_t mode = operand.offset == 0 && base != NO_BASE     ? 0
                          : operand.offset == (int8_t)operand.offset ? 1
                                                                     : 2;
    if (operand.index != NO_REGISTER || base == NEEDS_SIB) {
        const uint32_t index = operand.index != NO_REGISTER ? operand.index & 7U : NEEDS_SIB;

        *at++ = (uint8_t)(mode << 6 | middle | NEEDS_SIB);
        *at++ = (uint8_t)((uint32_t)operand.shift << 6 | index << 3 | base);
    } else {
        *at++ = (uint8_t)(mode << 6 | middle | base);
    }
    return put_number(at, operand.offset, mode * mode);
}

void x64_emit_immediate(assembler *as, x64_opcode opcode, uint32_t field, x64_operand operand,
                        int32_t immediate, uint32_t immediate_size)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    const uint8_t *end = put_operand(put_opcode(bytes, opcode, field, operand), field, operand);

    buffer_put(&as->code, bytes, (size_t)(end - bytes));
    if (operand.form >= FORM_ADDRESS) {
        add_fixup(as, (x64_fixup){.kind = operand.form == FORM_LABEL ? FIXUP_LABEL : FIXUP_ADDRESS,
                                  .addend = operand.offset - (int32_t)immediate_size,
                                  .target = operand.target});
    }
    if (immediate_size != 0) {
        put_number(bytes, immediate, immediate_size);
        buffer_put(&as->code, bytes, immediate_size);
    }
}

void x64_emit(assembler *as, x64_opcode opcode, uint32_t field, x64_operand operand)
{
    x64_emit_immediate(as, opcode, field, operand, 0, 0);
}

void x64_alu(assembler *as, x64_alu_operation operation, x64_opcode width, x64_register target,
             x64_operand source)
{
    x64_emit(as, (operation << 3 | 3) | width, target, source);
}

void x64_alu_immediate(assembler *as, x64_alu_operation operation, x64_opcode width,
                       x64_operand target, int32_t immediate)
{
    const bool is_short = immediate == (int8_t)immediate;

    x64_emit_immediate(as, (is_short ? 0x83 : 0x81) | width, operation, target, immediate,
                       is_short ? 1 : 4);
}

void x64_shift(assembler *as, uint32_t kind, x64_opcode width, x64_register target, uint32_t count)
{
    if (count != 0) {
        x64_emit_immediate(as, OP_SHIFT_IMMEDIATE | width, kind, direct(target), (int32_t)count, 1);
    }
}

/* For the opcodes that hold a register in their low bits. */
static void emit_short(assembler *as, x64_opcode opcode, x64_register number, int64_t immediate,
                       uint32_t immediate_size)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    uint8_t *end = put_opcode(bytes, opcode | (number & 7U), 0, direct(number));

    buffer_put(&as->code, bytes, (size_t)(put_number(end, immediate, immediate_size) - bytes));
}

void x64_load_integer(assembler *as, x64_register target, int64_t value)
{
    if (value == (uint32_t)value) {
        emit_short(as, 0xB8, target, value, 4);
    } else if (fits_32_bits(value)) {
        x64_emit_immediate(as, OP_STORE_IMMEDIATE | WIDE, 0, direct(target), (int32_t)value, 4);
    } else {
        emit_short(as, 0xB8 | WIDE, target, value, 8);
    }
}

void x64_push(assembler *as, x64_register source)
{
    emit_short(as, 0x50, source, 0, 0);
}

void x64_push_integer(assembler *as, int32_t value)
{
    const bool is_short = value == (int8_t)value;

    emit_short(as, is_short ? 0x6A : 0x68, RAX, value, is_short ? 1 : 4);
}

void x64_pop(assembler *as, x64_register target)
{
    emit_short(as, 0x58, target, 0, 0);
}

void x64_return(assembler *as, uint16_t popped_bytes)
{
    emit_short(as, popped_bytes != 0 ? 0xC2 : 0xC3, RAX, popped_bytes, popped_bytes != 0 ? 2 : 0);
}

void x64_extend_sign(assembler *as, x64_opcode width)
{
    emit_short(as, 0x99 | width, RAX, 0, 0);
}

x64_label x64_new_label(assembler *as)
{
    if (!VECTOR_PUSH(as->code.memory, &as->labels, (label_place){0})) {
        as->code.failed = true;
        return 0;
    }
    return (x64_label)as->labels.count - 1;
}

void x64_bind(assembler *as, x64_label label)
{
    if (label != 0) {
        as->labels.items[label] =
            (label_place){(uint32_t)as->code.size, (uint32_t)as->fixups.count};
    }
}

void x64_jump(assembler *as, x64_condition condition, x64_label label)
{
    add_fixup(as, (x64_fixup){.kind = FIXUP_JUMP,
                              .condition = (uint8_t)condition,
                              .size = condition == ALWAYS ? NEAR_JUMP_SIZE : NEAR_BRANCH_SIZE,
                              .target = label});
}

void x64_jump_to_address(assembler *as, uintptr_t address)
{
    emit_short(as, 0xE9, RAX, 0, 4);
    add_fixup(as, (x64_fixup){.kind = FIXUP_ADDRESS, .target = address});
}

void x64_call_address(assembler *as, uintptr_t address)
{
    emit_short(as, 0xE8, RAX, 0, 4);
    add_fixup(as, (x64_fixup){.kind = FIXUP_ADDRESS, .target = address});
}

void x64_call_patchably(assembler *as, x64_label label)
{
    add_fixup(as, (x64_fixup){.kind = FIXUP_CALL_PADDING, .size = 3});
    emit_short(as, 0xE8, RAX, 0, 4);
    add_fixup(as, (x64_fixup){.kind = FIXUP_LABEL, .target = label});
}

void x64_align(assembler *as)
{
    add_fixup(as, (x64_fixup){.kind = FIXUP_ALIGN, .size = CODE_ALIGNMENT - 1});
}

void x64_table_entry(assembler *as, x64_label label, uint32_t index)
{
    buffer_put_u32(&as->code, 0);
    add_fixup(
        as, (x64_fixup){.kind = FIXUP_LABEL, .addend = (int32_t)(index + 1) * 4, .target = label});
}

size_t x64_label_offset(const assembler *as, x64_label label)
{
    const label_place place = as->labels.items[label];

    if (place.fixups_before == 0) {
        return place.position;
    }

    const x64_fixup *last = &as->fixups.items[place.fixups_before - 1];
    return (size_t)place.position + last->growth + last->size;
}

/* Padding starts at its largest, so a jump that is found to be short stays within reach. */
static size_t measure(assembler *as, bool settles_padding)
{
    uint32_t growth = 0;

    for (size_t i = 0; i < as->fixups.count; i++) {
        x64_fixup *fixup = &as->fixups.items[i];
        const uint32_t room = (0U - fixup->position - growth) % CODE_ALIGNMENT;

        if (settles_padding && fixup->kind == FIXUP_ALIGN) {
            fixup->size = (uint8_t)room;
        } else if (settles_padding && fixup->kind == FIXUP_CALL_PADDING) {
            fixup->size = (uint8_t)(room > 1 && room < NEAR_JUMP_SIZE ? room - 1 : 0);
        }
        fixup->growth = growth;
        growth += fixup->size;
    }
    return as->code.size + growth;
}

size_t x64_lay_out(assembler *as)
{
    measure(as, false);
    for (size_t i = 0; i < as->fixups.count; i++) {
        x64_fixup *fixup = &as->fixups.items[i];

        if (fixup->kind == FIXUP_JUMP) {
            const int64_t distance = (int64_t)x64_label_offset(as, (x64_label)fixup->target) -
                                     fixup->position - fixup->growth;

            /* The marker leaves this pass's offsets as they are. */
            fixup->addend = distance >= INT8_MIN + SHORT_JUMP_SIZE && distance <= INT8_MAX;
        }
    }
    for (size_t i = 0; i < as->fixups.count; i++) {
        x64_fixup *fixup = &as->fixups.items[i];

        if (fixup->kind == FIXUP_JUMP && fixup->addend != 0) {
            fixup->size = SHORT_JUMP_SIZE;
        }
    }
    return measure(as, true);
}

/* The forms that Intel's manual recommends, by length. */
static uint8_t *put_padding(uint8_t *at, uint32_t size)
{
    static const uint8_t nops[][8] = {
        {0x90},
        {0x66, 0x90},
        {0x0F, 0x1F, 0x00},
        {0x0F, 0x1F, 0x40},
        {0x0F, 0x1F, 0x44},
        {0x66, 0x0F, 0x1F, 0x44},
        {0x0F, 0x1F, 0x80},
        {0x0F, 0x1F, 0x84},
    };

    while (size != 0) {
        const uint32_t length = MIN_OF(size, (uint32_t)COUNT_OF(nops));

        memcpy(at, nops[length - 1], length);
        at += length;
        size -= length;
    }
    return at;
}

static uint8_t *put_jump(uint8_t *at, const x64_fixup *jump, int64_t distance)
{
    if (jump->size == SHORT_JUMP_SIZE) {
        *at++ = jump->condition == ALWAYS ? 0xEB : 0x70 | jump->condition;
        return put_number(at, distance, 1);
    }
    if (jump->condition != ALWAYS) {
        *at++ = 0x0F;
    }
    *at++ = jump->condition == ALWAYS ? 0xE9 : 0x80 | jump->condition;
    return put_number(at, distance, 4);
}

void x64_link(const assembler *as, uint8_t *output, uintptr_t address)
{
    uint8_t *at = output;
    size_t copied = 0;

    for (size_t i = 0; i < as->fixups.count; i++) {
        const x64_fixup *fixup = &as->fixups.items[i];

        if (fixup->position != copied) {
            memcpy(at, as->code.bytes + copied, fixup->position - copied);
        }
        at += fixup->position - copied;
        copied = fixup->position;

        const int64_t end = at - output + fixup->size;
        if (fixup->kind == FIXUP_ADDRESS) {
            put_number(at - 4, (int64_t)(fixup->target - address) + fixup->addend - end, 4);
        } else if (fixup->kind == FIXUP_ALIGN || fixup->kind == FIXUP_CALL_PADDING) {
            at = put_padding(at, fixup->size);
        } else {
            const int64_t distance = (int64_t)x64_label_offset(as, (x64_label)fixup->target) - end;

            at = fixup->kind == FIXUP_JUMP ? put_jump(at, fixup, distance)
                                           : put_number(at - 4, distance + fixup->addend, 4);
        }
    }
    memcpy(at, as->code.bytes + copied, as->code.size - copied);
}
