/* A method's frame. From the stack pointer up: outgoing arguments, staged structs, the words of
 * registers, slots, saved registers, the return address and incoming arguments. */
#include "jit/generator.h"

enum {
    UNCHECKED_FRAME_LIMIT = 1024, /* The stack's reserve covers this much. */
    FRAME_SIZE_LIMIT = 1 << 30,   /* No stack holds more. */
};

static void note_call(const ir_function *function, const ir_call *call, frame_needs *needs)
{
    x64_register thread = NO_REGISTER;
    argument_walk walk = start_arguments(call->result_shape, &thread);
    uint32_t staged = 0;

    for (uint32_t i = 0; i < call->count; i++) {
        const ir_argument *argument = &call->arguments[i];
        const passing where = pass_argument(&walk, function, argument);

        staged += where.register_count != 0 && argument->shape != NULL;
    }
    needs->outgoing_size = MAX_OF(needs->outgoing_size, walk.stack_size);
    needs->most_staged = MAX_OF(needs->most_staged, staged);
    needs->has_call = true;
    needs->has_managed_call |= call->kind != CALL_HELPER || helper_can_throw(call->helper);
}

static frame_needs survey(const ir_function *function)
{
    frame_needs needs = {0};

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            const ir_instruction *instruction = &block->code.items[i];

            if (instruction->call != NULL) {
                note_call(function, instruction->call, &needs);
            }
            needs.moves_stack |= instruction->operation == IR_STACK_ALLOCATE;
            if (instruction->operation == IR_RETURN && function->result_shape != NULL) {
                needs.most_staged = MAX_OF(needs.most_staged, 1U);
            }
        }
    }
    return needs;
}

static bool has_result_pointer(const ir_function *function)
{
    return function->result_shape != NULL &&
           pass_result(function->result_shape).register_count == 0;
}

/* The thread stays where it arrives, unless calls would keep displacing it. */
void reserve_registers(generator *g)
{
    start_arguments(g->function->result_shape, &g->thread);
    if (g->plan.has_warm_call) {
        g->thread = R15;
    }
    g->needs = survey(g->function);
    g->frame = g->needs.moves_stack ? RBP : RSP;
    g->plan.reserved = 1U << g->thread | 1U << g->frame;
}

static int32_t take_room(generator *g, uint64_t size)
{
    const uint64_t offset = g->frame_size;

    g->frame_size += align_up(size, WORD_SIZE);
    return (int32_t)MIN_OF(offset, (uint64_t)FRAME_SIZE_LIMIT);
}

static uint64_t pushed_size(const generator *g)
{
    return (uint64_t)__builtin_popcount(g->pushed) * WORD_SIZE;
}

static int32_t incoming_offset(const generator *g, const passing *where)
{
    const uint64_t offset = g->frame_size + pushed_size(g) + WORD_SIZE + where->stack_offset;

    return (int32_t)MIN_OF(offset, (uint64_t)FRAME_SIZE_LIMIT);
}

/* A struct that arrives on the stack is used where it lies, so its slot needs no room. */
static void place_incoming_structs(generator *g, bool is_frame_settled)
{
    ir_function *function = g->function;
    x64_register thread = NO_REGISTER;
    argument_walk walk = start_arguments(function->result_shape, &thread);

    for (size_t i = 0; i < function->parameters.count; i++) {
        const ir_argument *parameter = &function->parameters.items[i];
        const passing where = pass_argument(&walk, function, parameter);

        if (parameter->shape != NULL && where.register_count == 0) {
            g->slot_offsets[ir_value_at(function, parameter->value)->number] =
                is_frame_settled ? incoming_offset(g, &where) : -1;
        }
    }
}

void lay_out_frame(generator *g)
{
    ir_function *function = g->function;
    const frame_needs needs = g->needs;

    g->pushed = (g->plan.used | g->plan.reserved) & CALLEE_SAVED;
    take_room(g, align_up(needs.outgoing_size, STACK_ALIGNMENT));
    g->outgoing_size = (uint32_t)MIN_OF(g->frame_size, (uint64_t)FRAME_SIZE_LIMIT);
    g->staging_offset = take_room(g, (uint64_t)needs.most_staged * 2 * WORD_SIZE);
    g->thread_offset = take_room(g, needs.has_call && g->thread != R15 ? WORD_SIZE : 0);
    g->result_pointer_offset = take_room(g, has_result_pointer(function) ? WORD_SIZE : 0);
    for (size_t i = 0; i < function->values.count; i++) {
        if (g->plan.intervals[i].needs_word) {
            g->plan.intervals[i].word_offset = take_room(g, WORD_SIZE);
        }
    }
    place_incoming_structs(g, false);
    for (size_t i = 0; i < function->slots.count; i++) {
        if (function->slots.items[i].is_used && g->slot_offsets[i] == 0) {
            g->slot_offsets[i] = take_room(g, function->slots.items[i].size);
        }
    }
    if (needs.has_call || needs.moves_stack) {
        take_room(g, (g->frame_size + pushed_size(g) + WORD_SIZE) % STACK_ALIGNMENT);
    }
    place_incoming_structs(g, true);
    g->checks_stack = needs.has_managed_call || g->frame_size > UNCHECKED_FRAME_LIMIT;
}

static void check_stack(generator *g, x64_register thread)
{
    x64_register lowest = RSP;

    g->overflow = x64_new_label(&g->as);
    if (g->frame_size >= FRAME_SIZE_LIMIT) {
        x64_jump(&g->as, ALWAYS, g->overflow);
        g->frame_size = FRAME_SIZE_LIMIT;
    } else if (g->frame_size > UNCHECKED_FRAME_LIMIT) {
        lowest = RAX;
        x64_emit(&g->as, OP_LEA | WIDE, lowest, based(RSP, -(int64_t)g->frame_size));
    }
    x64_alu(&g->as, ALU_CMP, WIDE, lowest, based(thread, offsetof(clr_thread, stack_limit)));
    x64_jump(&g->as, ON_BELOW, g->overflow);
}

static bool is_live_on_entry(const generator *g, const ir_argument *parameter)
{
    const interval *life = &g->plan.intervals[parameter->value];

    if (parameter->shape != NULL) {
        return g->function->slots.items[ir_value_at(g->function, parameter->value)->number].is_used;
    }
    return life->is_always_in_frame || (life->ranges != NULL && life->ranges->from == 0);
}

static void receive_in_register(generator *g, const ir_argument *parameter, const passing *where,
                                move_list *moves)
{
    const x64_register source = where->registers[0];
    const x64_register target = register_of(g, parameter->value);
    const ir_type type = type_of(g, parameter->value);

    if (parameter->shape != NULL) {
        store_struct(g, where, pointee(g, parameter->value, 0, R11));
    } else if (target == NO_REGISTER) {
        assign(g, parameter->value, source);
    } else if (target == source && type == IR_I32) {
        /* A C caller may leave anything above it. */
        x64_emit(&g->as, OP_LOAD, target, direct(source));
    } else {
        add_move(moves, target, source, type);
    }
}

static void receive_parameters(generator *g, bool from_stack, move_list *moves)
{
    const ir_function *function = g->function;
    x64_register thread = NO_REGISTER;
    argument_walk walk = start_arguments(function->result_shape, &thread);

    for (size_t i = 0; i < function->parameters.count; i++) {
        const ir_argument *parameter = &function->parameters.items[i];
        const passing where = pass_argument(&walk, function, parameter);
        const ir_type type = type_of(g, parameter->value);

        if (!is_live_on_entry(g, parameter) || from_stack != (where.register_count == 0)) {
            continue;
        }
        if (!from_stack) {
            receive_in_register(g, parameter, &where, moves);
        } else if (parameter->shape == NULL) {
            const x64_register target =
                register_for(g, parameter->value, ir_type_is_float(type) ? XMM15 : RAX);

            load_typed(g, type, target, based(g->frame, incoming_offset(g, &where)));
            assign(g, parameter->value, target);
        }
    }
}

void emit_prologue(generator *g)
{
    move_list moves = {0};
    x64_register thread = NO_REGISTER;

    start_arguments(g->function->result_shape, &thread);
    x64_bind(&g->as, g->start);
    if (g->function->is_draft) {
        g->hot = x64_new_label(&g->as);
        load_address(g, R10, (uintptr_t)g->function->method);
        x64_alu_immediate(&g->as, ALU_SUB, 0, based(R10, offsetof(runtime_method, calls_left)), 1);
        x64_jump(&g->as, ON_SIGN, g->hot);
    }
    if (g->checks_stack) {
        check_stack(g, thread);
    }
    for (x64_register number = RAX; number < XMM0; number++) {
        if ((g->pushed >> number & 1) != 0) {
            x64_push(&g->as, number);
        }
    }
    if (g->frame_size != 0) {
        x64_alu_immediate(&g->as, ALU_SUB, WIDE, direct(RSP), (int32_t)g->frame_size);
    }
    load_typed(g, IR_I64, g->frame, direct(RSP));
    if (has_result_pointer(g->function)) {
        store_typed(g, IR_I64, based(g->frame, g->result_pointer_offset), RDI);
    }
    add_move(&moves, g->thread, thread, IR_I64);
    receive_parameters(g, false, &moves);
    emit_moves(g, &moves);
    receive_parameters(g, true, &moves);
}

void emit_epilogue(generator *g)
{
    load_typed(g, IR_I64, RSP, direct(g->frame));
    if (g->frame_size != 0) {
        x64_alu_immediate(&g->as, ALU_ADD, WIDE, direct(RSP), (int32_t)g->frame_size);
    }
    for (uint32_t number = XMM0; number-- > 0;) {
        if ((g->pushed >> number & 1) != 0) {
            x64_pop(&g->as, (x64_register)number);
        }
    }
    x64_return(&g->as, 0);
}

void emit_return_value(generator *g, ir_ref value)
{
    const value_shape *shape = g->function->result_shape;

    if (value == 0) {
        return;
    }
    if (shape == NULL) {
        load_into(g, ir_type_is_float(type_of(g, value)) ? XMM0 : RAX, value);
    } else if (has_result_pointer(g->function)) {
        load_into(g, R11, value);
        load_typed(g, IR_I64, RDX, based(g->frame, g->result_pointer_offset));
        emit_copy(g, based(RDX, 0), based(R11, 0), shape->size);
        load_typed(g, IR_I64, RAX, direct(RDX));
    } else {
        const passing where = pass_result(shape);

        load_struct(g, shape, &where, stage_struct(g, &(ir_argument){value, shape}, 0));
    }
}
