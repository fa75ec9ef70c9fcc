/* Builds live intervals by walking the code backwards. */
#include "jit/intervals.h"

#include "ir/liveness.h"

enum {
    COLD_WEIGHT = 1,
    LOOP_WEIGHT_SHIFT = 3,
    DEEPEST_WEIGHED_LOOP = 6,
};

typedef struct {
    allocation *plan;
    ir_function *function;
    ir_liveness liveness;
    uint32_t *live_until;  /* By value; 0 if it is not live here. */
    uint64_t *calls_after; /* The weight of the calls from each instruction on. */
    uint64_t weight;
} builder;

static void keep_live(builder *b, ir_ref ref, uint32_t until)
{
    if (b->live_until[ref] == 0) {
        b->live_until[ref] = until;
    }
}

static void close_range(builder *b, ir_ref ref, uint32_t from)
{
    interval *life = &b->plan->intervals[ref];
    const uint32_t to = b->live_until[ref];

    b->live_until[ref] = 0;
    life->call_weight +=
        b->calls_after[instruction_from(from)] - b->calls_after[instruction_from(to)];
    if (life->ranges != NULL && life->ranges->from == to) {
        life->ranges->from = from;
        return;
    }

    live_range *range = IR_ARRAY(b->function, live_range, 1);
    if (range != NULL) {
        *range = (live_range){from, to, life->ranges};
        life->ranges = range;
        life->end = MAX_OF(life->end, to);
    }
}

static void pair(builder *b, ir_ref result, ir_ref source)
{
    interval *intervals = b->plan->intervals;

    if (result != 0 && ir_is(b->function, source, IR_REGISTER)) {
        intervals[result].partners[0] = &intervals[source];
        intervals[source].partners[1] = &intervals[result];
    }
}

static void prefer_passing(builder *b, const value_shape *result_shape,
                           const ir_argument *arguments, size_t count)
{
    machine_register thread = NO_REGISTER;
    argument_walk walk = jit_host.start_arguments(result_shape, &thread);

    for (size_t i = 0; i < count; i++) {
        const passing where = jit_host.pass_argument(&walk, b->function, &arguments[i]);

        if (where.register_count != 0 && arguments[i].shape == NULL) {
            b->plan->intervals[arguments[i].value].preferred = (uint8_t)where.registers[0];
        }
    }
}

static void note_constraints(builder *b, const ir_instruction *instruction, uint32_t number)
{
    allocation *plan = b->plan;
    const ir_call *call = instruction->call;
    const machine_register needed = jit_host.needed_register(b->function, instruction);
    const uint32_t position = number * PHASE_COUNT + PHASE_CLOBBER;

    plan->next_call[number] = call != NULL ? number : plan->next_call[number + 1];
    b->calls_after[number] = b->calls_after[number + 1] + (call != NULL ? b->weight : 0);
    if (needed != NO_REGISTER && plan->needed[needed] == NULL) {
        plan->needed[needed] = IR_ARRAY(b->function, uint64_t, plan->word_count);
    }
    if (needed != NO_REGISTER && plan->needed[needed] != NULL) {
        plan->needed[needed][position / 64] |= UINT64_C(1) << position % 64;
    }
    if (call != NULL) {
        plan->has_warm_call |= b->weight != COLD_WEIGHT;
        plan->intervals[instruction->a].preferred = (uint8_t)jit_host.callee_register;
        prefer_passing(b, call->result_shape, call->arguments, call->count);
    } else if (instruction->operation == IR_MOVE || ir_has(instruction->operation, IS_ARITHMETIC)) {
        pair(b, instruction->result, instruction->a);
    }
}

static void visit_instruction(builder *b, const ir_block *block, ir_instruction *instruction,
                              uint32_t number)
{
    const uint32_t position = number * PHASE_COUNT;
    ir_ref ref = instruction->result;

    note_constraints(b, instruction, number);
    if (ref != 0 && !b->liveness.is_untracked[ref]) {
        keep_live(b, ref, position + PHASE_ASSIGN + 1);
        close_range(b, ref, position + PHASE_ASSIGN);
        b->plan->intervals[ref].weight += b->weight;
    }
    if (block->handler != NULL && ir_can_throw(instruction)) {
        for (live_walk walk = live_registers(&b->liveness, block->handler, LIVE_IN);
             live_next(&walk, &ref);) {
            keep_live(b, ref, position + PHASE_CLOBBER + 1);
        }
    }
    for (uint32_t i = 0; i < ir_operand_count(instruction); i++) {
        ref = *ir_operand(instruction, i);
        if (ir_is(b->function, ref, IR_REGISTER) && !b->liveness.is_untracked[ref]) {
            keep_live(b, ref, position + PHASE_READ + 1);
            b->plan->intervals[ref].weight += b->weight;
        }
    }
}

static void visit_block(builder *b, const ir_block *block, uint32_t first)
{
    const uint32_t end = (first + (uint32_t)block->code.count) * PHASE_COUNT;
    ir_ref ref = 0;

    b->weight = block->is_cold ? COLD_WEIGHT
                               : (uint64_t)ENTRY_WEIGHT
                                     << LOOP_WEIGHT_SHIFT * MIN_OF(block->loop_depth,
                                                                   (uint32_t)DEEPEST_WEIGHED_LOOP);
    for (live_walk walk = live_registers(&b->liveness, block, LIVE_OUT); live_next(&walk, &ref);) {
        keep_live(b, ref, end);
    }
    for (uint32_t i = (uint32_t)block->code.count; i-- > 0;) {
        visit_instruction(b, block, &block->code.items[i], first + i);
    }
    for (live_walk walk = live_registers(&b->liveness, block, LIVE_IN); live_next(&walk, &ref);) {
        if (b->live_until[ref] != 0) {
            close_range(b, ref, first * PHASE_COUNT);
        }
    }
}

bool find_intervals(ir_function *function, allocation *out)
{
    builder b = {.plan = out, .function = function};
    uint32_t count = 0;

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        count += (uint32_t)block->code.count;
    }
    *out = (allocation){.function = function,
                        .intervals = IR_ARRAY(function, interval, function->values.count),
                        .instruction_count = count,
                        .next_call = IR_ARRAY(function, uint32_t, count + 1),
                        .saves = IR_ARRAY(function, saved_interval *, count),
                        .word_count = count * PHASE_COUNT / 64 + 1};
    b.live_until = IR_ARRAY(function, uint32_t, function->values.count);
    b.calls_after = IR_ARRAY(function, uint64_t, count + 1);
    if (!ir_find_liveness(function, &b.liveness) || function->has_failed) {
        return false;
    }
    for (ir_ref ref = 0; ref < function->values.count; ref++) {
        out->intervals[ref].type = (uint8_t)ir_machine_type_of(function, ref);
        out->intervals[ref].assigned = NO_REGISTER;
        out->intervals[ref].preferred = NO_REGISTER;
        out->intervals[ref].is_local = !live_across_blocks(&b.liveness, ref);
        out->intervals[ref].is_always_in_frame = b.liveness.is_untracked[ref];
    }
    out->next_call[count] = count;
    for (size_t i = function->blocks.count; i-- > 0;) {
        count -= (uint32_t)function->blocks.items[i]->code.count;
        visit_block(&b, function->blocks.items[i], count);
    }
    prefer_passing(&b, function->result_shape, function->parameters.items,
                   function->parameters.count);
    return !function->has_failed;
}
