/* Gets values from their homes into the forms that instructions take, and back. */
#include "jit/x64/generator.h"

bool known_bits(generator *g, ir_ref ref, int64_t *out)
{
    const ir_value *value = ir_value_at(g->function, ref);

    *out = value->kind == IR_SYMBOL ? (int64_t)value->binding : value->constant.I64;
    return value->kind == IR_SYMBOL || value->kind == IR_CONSTANT;
}

bool is_immediate(generator *g, ir_ref ref, int32_t *out)
{
    int64_t bits = 0;
    const bool is_known = known_bits(g, ref, &bits);

    *out = (int32_t)bits;
    return is_known && fits_32_bits(bits);
}

void load_typed(generator *g, ir_type type, x64_register target, x64_operand source)
{
    if (is_direct(source, target)) {
        return;
    }
    if (!ir_type_is_float(type)) {
        x64_emit(&g->as, OP_LOAD | width_of(type), target, source);
    } else {
        x64_emit(&g->as, source.form == FORM_REGISTER ? SSE_MOVE : SSE_LOAD | scalar_prefix(type),
                 target, source);
    }
}

void store_typed(generator *g, ir_type type, x64_operand target, x64_register source)
{
    x64_emit(&g->as,
             ir_type_is_float(type) ? SSE_STORE | scalar_prefix(type) : OP_STORE | width_of(type),
             source, target);
}

void load_address(generator *g, x64_register target, uintptr_t address)
{
    if (address > UINT32_MAX && code_heap_reaches(g->heap, address)) {
        x64_emit(&g->as, OP_LEA | WIDE, target, absolute(address));
    } else {
        x64_load_integer(&g->as, target, (int64_t)address);
    }
}

x64_operand literal(generator *g, uint64_t bits)
{
    const literal_entry entry = {x64_new_label(&g->as), bits};

    g->function->has_failed |= !VECTOR_PUSH(g->function->memory, &g->pool, entry);
    return at_label(entry.label);
}

static x64_operand word_of(const generator *g, ir_ref ref)
{
    return based(g->frame->base, g->plan->intervals[ref].word_offset);
}

static void load_known(generator *g, x64_register target, ir_ref ref, int64_t bits)
{
    if (bits == 0) {
        x64_emit(&g->as, is_float_register(target) ? SSE_XOR : ALU_XOR << 3 | 3, target,
                 direct(target));
    } else if (is_float_register(target)) {
        load_typed(g, type_of(g, ref), target, as_operand(g, ref, target));
    } else if (width_of(type_of(g, ref)) == 0) {
        x64_load_integer(&g->as, target, (uint32_t)bits);
    } else {
        load_address(g, target, (uintptr_t)bits);
    }
}

void load_into(generator *g, x64_register target, ir_ref ref)
{
    int64_t bits = 0;

    if (known_bits(g, ref, &bits)) {
        load_known(g, target, ref, bits);
    } else if (ir_is(g->function, ref, IR_SLOT)) {
        x64_emit(&g->as, OP_LEA | WIDE, target, pointee(g, ref, 0, target));
    } else {
        load_typed(g, type_of(g, ref), target, as_operand(g, ref, target));
    }
}

x64_register in_register(generator *g, ir_ref ref, x64_register scratch)
{
    if (register_of(g, ref) != NO_REGISTER) {
        return register_of(g, ref);
    }
    load_into(g, scratch, ref);
    return scratch;
}

x64_operand as_operand(generator *g, ir_ref ref, x64_register scratch)
{
    const ir_value *value = ir_value_at(g->function, ref);

    if (value->kind == IR_REGISTER && register_of(g, ref) == NO_REGISTER) {
        return word_of(g, ref);
    }
    if (value->kind == IR_CONSTANT && ir_type_is_float(value->type)) {
        if (g->literals[ref] == 0) {
            g->literals[ref] = (x64_label)literal(g, (uint64_t)value->constant.I64).target;
        }
        return at_label(g->literals[ref]);
    }
    return direct(in_register(g, ref, scratch));
}

void store_value_at(generator *g, x64_operand target, ir_ref ref)
{
    const ir_type type = type_of(g, ref);
    int32_t immediate = 0;

    if (is_immediate(g, ref, &immediate)) {
        x64_emit_immediate(&g->as, OP_STORE_IMMEDIATE | width_of(type), 0, target, immediate, 4);
    } else {
        store_typed(g, type, target, in_register(g, ref, ir_type_is_float(type) ? XMM15 : RAX));
    }
}

void load_bits(generator *g, x64_register target, ir_ref ref)
{
    const ir_type type = type_of(g, ref);

    if (ir_type_is_float(type)) {
        x64_emit(&g->as, SSE_TO_BITS | width_of(type), in_register(g, ref, XMM15), direct(target));
    } else {
        load_into(g, target, ref);
    }
}

void assign_bits(generator *g, ir_ref result, x64_register source)
{
    const ir_type type = type_of(g, result);

    if (result != 0 && ir_type_is_float(type)) {
        const x64_register target = register_for(g, result, XMM15);

        x64_emit(&g->as, SSE_FROM_BITS | width_of(type), target, direct(source));
        source = target;
    }
    assign(g, result, source);
}

x64_register register_for(const generator *g, ir_ref result, x64_register scratch)
{
    return register_of(g, result) != NO_REGISTER ? register_of(g, result) : scratch;
}

void assign(generator *g, ir_ref result, x64_register source)
{
    if (result == 0) {
        return;
    }
    if (register_of(g, result) != NO_REGISTER) {
        load_typed(g, type_of(g, result), register_of(g, result), direct(source));
    } else {
        store_typed(g, type_of(g, result), word_of(g, result), source);
    }
}

x64_operand pointee(generator *g, ir_ref ref, int64_t offset, x64_register scratch)
{
    const ir_value *value = ir_value_at(g->function, ref);
    int64_t bits = 0;

    if (value->kind == IR_SLOT) {
        offset += g->frame->slot_offsets[value->number] + value->constant.I64;
        if (fits_32_bits(offset)) {
            return based(g->frame->base, offset);
        }
        x64_load_integer(&g->as, scratch, offset);
        return indexed(g->frame->base, scratch, 0, 0);
    }
    if (known_bits(g, ref, &bits) &&
        code_heap_reaches(g->heap, (uintptr_t)bits + (uintptr_t)offset)) {
        return absolute((uintptr_t)bits + (uintptr_t)offset);
    }
    return based(in_register(g, ref, scratch), offset);
}

void add_move(move_list *moves, x64_register target, x64_register source, ir_type type)
{
    if (target != source) {
        moves->items[moves->count].target = target;
        moves->items[moves->count].source = source;
        moves->items[moves->count++].type = type;
    }
}

static bool is_read(const move_list *moves, x64_register number)
{
    for (uint32_t i = 0; i < moves->count; i++) {
        if (moves->items[i].source == number) {
            return true;
        }
    }
    return false;
}

void emit_moves(generator *g, move_list *moves)
{
    while (moves->count != 0) {
        uint32_t ready = 0;

        while (ready < moves->count && is_read(moves, moves->items[ready].target)) {
            ready++;
        }
        if (ready == moves->count) {
            /* Only cycles are left, in which each register is read once. */
            const x64_register scratch = is_float_register(moves->items[0].source) ? XMM15 : RAX;

            load_typed(g, moves->items[0].type, scratch, direct(moves->items[0].source));
            moves->items[0].source = scratch;
            continue;
        }
        load_typed(g, moves->items[ready].type, moves->items[ready].target,
                   direct(moves->items[ready].source));
        moves->items[ready] = moves->items[--moves->count];
    }
}
