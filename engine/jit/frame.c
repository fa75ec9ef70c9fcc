/* Decides what a method's frame holds, and where. */
#include "jit/compilation.h"

enum {
    WORD_SIZE = sizeof(void *),
};

typedef struct {
    uint64_t outgoing_size;
    uint32_t most_staged;
    bool has_call;
    bool has_managed_call;
    bool moves_stack;
} frame_needs;

static void note_call(const ir_function *function, const ir_call *call, frame_needs *needs)
{
    machine_register thread = NO_REGISTER;
    argument_walk walk = jit_host.start_arguments(call->result_shape, &thread);
    uint32_t staged = 0;

    for (uint32_t i = 0; i < call->count; i++) {
        const ir_argument *argument = &call->arguments[i];
        const passing where = jit_host.pass_argument(&walk, function, argument);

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

bool has_result_pointer(const ir_function *function)
{
    return function->result_shape != NULL &&
           jit_host.pass_result(function->result_shape).register_count == 0;
}

static int32_t take_room(frame_layout *frame, uint64_t size)
{
    const uint64_t offset = frame->size;

    frame->size += align_up(size, WORD_SIZE);
    return (int32_t)MIN_OF(offset, (uint64_t)FRAME_SIZE_LIMIT);
}

/* The distance from the base up to the caller's stack pointer. */
static uint64_t whole_size(const frame_layout *frame)
{
    return frame->size + (uint64_t)__builtin_popcountll(frame->pushed) * WORD_SIZE +
           jit_host.return_address_size;
}

int32_t incoming_offset(const frame_layout *frame, const passing *where)
{
    return (int32_t)MIN_OF(whole_size(frame) + where->stack_offset, (uint64_t)FRAME_SIZE_LIMIT);
}

/* A struct that arrives on the stack is used where it lies, so its slot needs no room. */
static void place_incoming_structs(compilation *unit, bool is_frame_settled)
{
    const ir_function *function = unit->function;
    machine_register thread = NO_REGISTER;
    argument_walk walk = jit_host.start_arguments(function->result_shape, &thread);

    for (size_t i = 0; i < function->parameters.count; i++) {
        const ir_argument *parameter = &function->parameters.items[i];
        const passing where = jit_host.pass_argument(&walk, function, parameter);

        if (parameter->shape != NULL && where.register_count == 0) {
            unit->frame.slot_offsets[ir_value_at(function, parameter->value)->number] =
                is_frame_settled ? incoming_offset(&unit->frame, &where) : -1;
        }
    }
}

static void lay_out(compilation *unit, const frame_needs *needs)
{
    const ir_function *function = unit->function;
    frame_layout *frame = &unit->frame;
    const bool spills_thread = needs->has_call && frame->thread != jit_host.thread_register;

    frame->pushed = (unit->plan.used | unit->plan.reserved) & jit_host.callee_saved;
    take_room(frame, align_up(needs->outgoing_size, jit_host.stack_alignment));
    frame->outgoing_size = (uint32_t)MIN_OF(frame->size, (uint64_t)FRAME_SIZE_LIMIT);
    frame->staging_offset =
        take_room(frame, (uint64_t)needs->most_staged * jit_host.largest_register_struct);
    frame->thread_offset = take_room(frame, spills_thread ? WORD_SIZE : 0);
    frame->result_pointer_offset = take_room(frame, has_result_pointer(function) ? WORD_SIZE : 0);
    for (size_t i = 0; i < function->values.count; i++) {
        interval *life = &unit->plan.intervals[i];

        if (life->needs_word) {
            life->word_offset = take_room(frame, ir_types[life->type].size);
        }
    }
    place_incoming_structs(unit, false);
    for (size_t i = 0; i < function->slots.count; i++) {
        if (function->slots.items[i].is_used && frame->slot_offsets[i] == 0) {
            frame->slot_offsets[i] = take_room(frame, function->slots.items[i].size);
        }
    }
    if (needs->has_call || needs->moves_stack) {
        take_room(frame, align_up(whole_size(frame), jit_host.stack_alignment) - whole_size(frame));
    }
    place_incoming_structs(unit, true);
    frame->checks_stack = needs->has_managed_call || frame->size > UNCHECKED_FRAME_LIMIT;
    frame->size = MIN_OF(frame->size, (uint64_t)FRAME_SIZE_LIMIT); /* Such a method never starts. */
}

bool plan_frame(compilation *unit)
{
    ir_function *function = unit->function;
    frame_layout *frame = &unit->frame;
    const frame_needs needs = survey(function);

    frame->slot_offsets = IR_ARRAY(function, int32_t, function->slots.count);
    if (!find_intervals(function, &unit->plan)) {
        return false;
    }

    /* The thread stays where it arrives, unless calls would keep displacing it. */
    jit_host.start_arguments(function->result_shape, &frame->thread);
    if (unit->plan.has_warm_call) {
        frame->thread = jit_host.thread_register;
    }
    frame->base = needs.moves_stack ? jit_host.frame_pointer : jit_host.stack_pointer;
    unit->plan.reserved = REGISTER_BIT(frame->thread) | REGISTER_BIT(frame->base);
    allocate_registers(&unit->plan);
    lay_out(unit, &needs);
    return !function->has_failed;
}
