/* A method's prologue and epilogue. */
#include "jit/x64/generator.h"

static void check_stack(generator *g, x64_register thread)
{
    x64_register lowest = RSP;

    g->overflow = x64_new_label(&g->as);
    if (g->frame->size >= FRAME_SIZE_LIMIT) {
        x64_jump(&g->as, ALWAYS, g->overflow);
    } else if (g->frame->size > UNCHECKED_FRAME_LIMIT) {
        lowest = RAX;
        x64_emit(&g->as, OP_LEA | WIDE, lowest, based(RSP, -(int64_t)g->frame->size));
    }
    x64_alu(&g->as, ALU_CMP, WIDE, lowest, based(thread, offsetof(clr_thread, stack_limit)));
    x64_jump(&g->as, ON_BELOW, g->overflow);
}

static bool is_live_on_entry(const generator *g, const ir_argument *parameter)
{
    const interval *life = &g->plan->intervals[parameter->value];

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

            load_typed(g, type, target, based(g->frame->base, incoming_offset(g->frame, &where)));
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
    if (g->frame->checks_stack) {
        check_stack(g, thread);
    }
    for (x64_register number = RAX; number < XMM0; number++) {
        if ((g->frame->pushed >> number & 1) != 0) {
            x64_push(&g->as, number);
        }
    }
    if (g->frame->size != 0) {
        x64_alu_immediate(&g->as, ALU_SUB, WIDE, direct(RSP), (int32_t)g->frame->size);
    }
    load_typed(g, IR_I64, g->frame->base, direct(RSP));
    if (has_result_pointer(g->function)) {
        store_typed(g, IR_I64, based(g->frame->base, g->frame->result_pointer_offset), RDI);
    }
    add_move(&moves, g->frame->thread, thread, IR_I64);
    receive_parameters(g, false, &moves);
    emit_moves(g, &moves);
    receive_parameters(g, true, &moves);
}

void emit_epilogue(generator *g)
{
    load_typed(g, IR_I64, RSP, direct(g->frame->base));
    if (g->frame->size != 0) {
        x64_alu_immediate(&g->as, ALU_ADD, WIDE, direct(RSP), (int32_t)g->frame->size);
    }
    for (uint32_t number = XMM0; number-- > 0;) {
        if ((g->frame->pushed >> number & 1) != 0) {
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
        load_typed(g, IR_I64, RDX, based(g->frame->base, g->frame->result_pointer_offset));
        emit_copy(g, based(RDX, 0), based(R11, 0), shape->size);
        load_typed(g, IR_I64, RAX, direct(RDX));
    } else {
        const passing where = pass_result(shape);

        load_struct(g, shape, &where, stage_struct(g, &(ir_argument){value, shape}, 0));
    }
}
