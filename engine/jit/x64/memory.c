/* Loads, stores, atomics, and moving blocks and structs. */
#include "jit/x64/generator.h"

static const x64_opcode loads[MEMORY_TYPE_COUNT] = {
    [MEMORY_I8] = OP_MOVSX_8,
    [MEMORY_U8] = OP_MOVZX_8,
    [MEMORY_I16] = OP_MOVSX_16,
    [MEMORY_U16] = OP_MOVZX_16,
    [MEMORY_I32] = OP_LOAD,
    [MEMORY_I64] = OP_LOAD | WIDE,
    [MEMORY_F32] = SSE_LOAD | PREFIX_F3,
    [MEMORY_F64] = SSE_LOAD | PREFIX_F2,
    [MEMORY_REF] = OP_LOAD | WIDE,
    [MEMORY_BYREF] = OP_LOAD | WIDE,
};

/* These move 1, 2, 4, 8 or 16 bytes; the last with a vector register. */
static x64_opcode sized_load(uint32_t size)
{
    static const x64_opcode opcodes[] = {OP_MOVZX_8, OP_MOVZX_16, OP_LOAD, OP_LOAD | WIDE,
                                         SSE_LOAD};

    return opcodes[__builtin_ctz(size)];
}

static x64_opcode sized_store(uint32_t size)
{
    static const x64_opcode opcodes[] = {(OP_STORE - 1) | BYTE_REGISTER, OP_STORE | PREFIX_66,
                                         OP_STORE, OP_STORE | WIDE, SSE_STORE};

    return opcodes[__builtin_ctz(size)];
}

static void store_immediate(generator *g, x64_operand target, int32_t value, uint32_t size)
{
    const x64_opcode opcode = OP_STORE_IMMEDIATE | (sized_store(size) & (PREFIX_66 | WIDE));

    x64_emit_immediate(&g->as, opcode - (size == 1), 0, target, value, MIN_OF(size, 4U));
}

/* Returns the largest of those sizes that is not above size. */
static uint32_t piece_within(uint32_t size)
{
    return MIN_OF(1U << (31 - __builtin_clz(size)), (uint32_t)VECTOR_SIZE);
}

/* The address holds on to R11 at most, which leaves RAX for a value. */
x64_operand address_of(generator *g, const ir_instruction *access)
{
    int64_t index = 0;

    if (access->b == 0) {
        return pointee(g, access->a, access->offset, R11);
    }
    if (known_bits(g, access->b, &index) && index >= 0 && index <= INT32_MAX &&
        fits_32_bits((index << access->shift) + access->offset)) {
        return pointee(g, access->a, (index << access->shift) + access->offset, R11);
    }

    x64_operand address = pointee(g, access->a, access->offset, R11);
    if (address.form != FORM_MEMORY || address.index != NO_REGISTER) {
        x64_emit(&g->as, OP_LEA | WIDE, R11, address);
        address = based(R11, 0);
    }
    address.index = (uint8_t)in_register(g, access->b, address.base == R11 ? RAX : R11);
    address.shift = access->shift;
    if (address.index == RAX) {
        x64_emit(&g->as, OP_LEA | WIDE, R11, address);
        address = based(R11, 0);
    }
    return address;
}

static void emit_store(generator *g, const ir_instruction *store)
{
    const x64_operand target = address_of(g, store);
    const uint32_t size = memory_size(store->memory);
    int32_t immediate = 0;

    if (is_immediate(g, store->c, &immediate)) {
        store_immediate(g, target, immediate, size);
    } else if (ir_type_is_float(type_of(g, store->c))) {
        store_value_at(g, target, store->c);
    } else {
        x64_emit(&g->as, sized_store(size), in_register(g, store->c, RAX), target);
    }
}

void emit_access(generator *g, const ir_instruction *instruction)
{
    const ir_ref result = instruction->result;
    const x64_register target =
        register_for(g, result, ir_type_is_float(type_of(g, result)) ? XMM15 : RAX);

    if (ir_has(instruction->operation, WRITES_MEMORY)) {
        emit_store(g, instruction);
        return;
    }
    if (instruction->operation == IR_LENGTH) {
        x64_emit(&g->as, OP_LOAD, target,
                 pointee(g, instruction->a, offsetof(clr_array, length), R11));
    } else {
        x64_emit(&g->as,
                 instruction->operation == IR_LOAD ? loads[instruction->memory] : OP_LEA | WIDE,
                 target, address_of(g, instruction));
    }
    assign(g, result, target);
}

void emit_atomic(generator *g, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;

    if (operation == IR_FENCE) {
        x64_alu_immediate(&g->as, ALU_OR, PREFIX_LOCK, based(RSP, 0), 0);
        return;
    }

    const x64_operand target = pointee(g, instruction->a, 0, R11);
    const x64_opcode width = width_of(type_of(g, instruction->b));
    if (operation != IR_COMPARE_EXCHANGE) {
        load_into(g, RAX, instruction->b);
        x64_emit(&g->as, (operation == IR_EXCHANGE ? OP_XCHG : OP_XADD) | width, RAX, target);
    } else {
        /* The new value needs a third register, so the thread's is lent for a moment. */
        const x64_register value = register_for(g, instruction->b, g->frame->thread);

        x64_emit(&g->as, OP_LEA | WIDE, R11, target);
        load_into(g, RAX, instruction->c);
        if (value == g->frame->thread) {
            x64_emit(&g->as, SSE_FROM_BITS | WIDE, XMM15, direct(g->frame->thread));
            load_into(g, value, instruction->b);
        }
        x64_emit(&g->as, OP_CMPXCHG | width, value, based(R11, 0));
        if (value == g->frame->thread) {
            x64_emit(&g->as, SSE_TO_BITS | WIDE, XMM15, direct(g->frame->thread));
        }
    }
    assign(g, instruction->result, RAX);
}

/* Nothing can overlap the whole of a slot, other than the slot itself. */
static bool is_whole_slot(const ir_function *function, ir_ref ref, int64_t size)
{
    const ir_value *value = ir_value_at(function, ref);

    return value->kind == IR_SLOT && function->slots.items[value->number].size == size;
}

bool is_inline_block(const ir_function *function, const ir_instruction *instruction)
{
    int64_t size = 0;

    if (!ir_is_integer(function, instruction->c, &size) || size < 0 || size > INLINE_COPY_LIMIT) {
        return false;
    }
    if (instruction->operation == IR_FILL) {
        return ir_equals(function, instruction->b, 0);
    }
    return size == 0 || size == 4 || (size >= WORD_SIZE && size <= (int64_t)2 * VECTOR_SIZE) ||
           (size > VECTOR_SIZE && (is_whole_slot(function, instruction->a, size) ||
                                   is_whole_slot(function, instruction->b, size)));
}

/* Moves 4, 8 or 16 bytes with a vector register. */
static void move_piece(generator *g, x64_opcode opcode, x64_register vector, x64_operand memory,
                       uint32_t size)
{
    x64_emit(&g->as,
             opcode | (size == 4           ? PREFIX_F3
                       : size == WORD_SIZE ? PREFIX_F2
                                           : 0),
             vector, memory);
}

/* Reads everything before it writes. The two pieces may overlap each other. */
static void copy_two_pieces(generator *g, x64_operand target, x64_operand source, uint32_t size)
{
    const uint32_t piece = piece_within(size);

    move_piece(g, SSE_LOAD, XMM14, source, piece);
    if (size != piece) {
        move_piece(g, SSE_LOAD, XMM15, displaced(source, size - piece), piece);
        move_piece(g, SSE_STORE, XMM15, displaced(target, size - piece), piece);
    }
    move_piece(g, SSE_STORE, XMM14, target, piece);
}

static void copy_in_loop(generator *g, x64_operand target, x64_operand source, uint32_t size)
{
    const x64_label again = x64_new_label(&g->as);

    target.index = RAX;
    source.index = RAX;
    x64_load_integer(&g->as, RAX, size - VECTOR_SIZE);
    x64_bind(&g->as, again);
    copy_two_pieces(g, target, source, VECTOR_SIZE);
    x64_alu_immediate(&g->as, ALU_SUB, 0, direct(RAX), VECTOR_SIZE);
    x64_jump(&g->as, ON_NOT_BELOW, again);
}

void emit_copy(generator *g, x64_operand target, x64_operand source, uint32_t size)
{
    uint32_t done = 0;

    if (size < 4) {
        for (; done < size; done++) {
            x64_emit(&g->as, sized_load(1), RAX, displaced(source, done));
            x64_emit(&g->as, sized_store(1), RAX, displaced(target, done));
        }
        return;
    }
    if (size > INLINE_COPY_LIMIT) {
        if (source.form != FORM_MEMORY) {
            x64_emit(&g->as, OP_LEA | WIDE, R11, source);
            source = based(R11, 0);
        }
        done = (size / VECTOR_SIZE - 1) * VECTOR_SIZE;
        copy_in_loop(g, target, source, done);
    }
    for (; size - done > 2 * VECTOR_SIZE; done += VECTOR_SIZE) {
        copy_two_pieces(g, displaced(target, done), displaced(source, done), VECTOR_SIZE);
    }
    copy_two_pieces(g, displaced(target, done), displaced(source, done), size - done);
}

void emit_block_operation(generator *g, const ir_instruction *instruction)
{
    const uint32_t size = (uint32_t)ir_value_at(g->function, instruction->c)->constant.I64;
    const x64_operand target = pointee(g, instruction->a, 0, R11);

    if (instruction->operation == IR_COPY) {
        emit_copy(g, target, pointee(g, instruction->b, 0, RAX), size);
        return;
    }
    if (size >= VECTOR_SIZE) {
        x64_emit(&g->as, SSE_XOR, XMM15, direct(XMM15));
    }
    for (uint32_t done = 0; done < size; done += piece_within(size - done)) {
        if (size - done >= VECTOR_SIZE) {
            x64_emit(&g->as, SSE_STORE, XMM15, displaced(target, done));
        } else {
            store_immediate(g, displaced(target, done), 0, piece_within(size - done));
        }
    }
}

/* Reading a word that was written in parts would stall, so the parts are read and joined. */
static void load_word_by_parts(generator *g, const value_shape *shape, uint32_t start,
                               x64_register target, x64_operand source)
{
    bool is_first = true;

    for (uint32_t i = 0; i < shape->part_count; i++) {
        const shape_part part = shape->parts[i];
        const x64_operand place = displaced(source, part.offset);
        const x64_register into = is_first ? target : R11;

        if (part.offset >= start && part.offset < start + WORD_SIZE) {
            x64_emit(&g->as, sized_load(memory_size(part.type)), into, place);
            x64_shift(&g->as, SHIFT_SHL, WIDE, into, (part.offset - start) * 8);
            if (!is_first) {
                x64_alu(&g->as, ALU_OR, WIDE, target, direct(R11));
            }
            is_first = false;
        }
    }
}

static bool has_part(const value_shape *shape, uint32_t offset, memory_type type)
{
    for (uint32_t i = 0; i < shape->part_count; i++) {
        if (shape->parts[i].offset == offset && shape->parts[i].type == type) {
            return true;
        }
    }
    return false;
}

void load_struct(generator *g, const value_shape *shape, const passing *where, x64_operand source)
{
    for (uint32_t i = 0; i < where->register_count; i++) {
        const x64_register target = where->registers[i];
        const uint32_t start = i * WORD_SIZE;
        const x64_operand word = displaced(source, start);

        if (!is_float_register(target) && shape->part_count != 0) {
            load_word_by_parts(g, shape, start, target, source);
        } else if (!is_float_register(target)) {
            load_typed(g, IR_I64, target, word);
        } else if (has_part(shape, start + 4, MEMORY_F32)) {
            load_typed(g, IR_F32, target, word);
            load_typed(g, IR_F32, XMM15, displaced(word, 4));
            x64_emit(&g->as, SSE_UNPACK, target, direct(XMM15));
        } else {
            load_typed(g, has_part(shape, start, MEMORY_F32) ? IR_F32 : IR_F64, target, word);
        }
    }
}

void store_struct(generator *g, const passing *where, x64_operand target)
{
    for (uint32_t i = 0; i < where->register_count; i++) {
        store_typed(g, is_float_register(where->registers[i]) ? IR_F64 : IR_I64,
                    displaced(target, (int64_t)i * WORD_SIZE), where->registers[i]);
    }
}

x64_operand stage_struct(generator *g, const ir_argument *argument, uint32_t position)
{
    const x64_operand source = pointee(g, argument->value, 0, R11);
    const x64_operand staged =
        based(g->frame->base, g->frame->staging_offset + (int64_t)position * 2 * WORD_SIZE);

    if (source.base == g->frame->base && source.index == NO_REGISTER) {
        return source;
    }
    emit_copy(g, staged, source, argument->shape->size);
    return staged;
}
