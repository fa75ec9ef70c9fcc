/* Turns the IR into the interpreter's steps. A register that stays within a block takes its cell
 * from a pool that each block uses anew, so that frames are small. */
#include "interp/bytecode.h"
#include "interp/interpreter.h"
#include "ir/liveness.h"
#include "runtime/domain.h"

enum {
    CELL_SIZE = sizeof(ir_cell),
    DISCARD_CELL = 0, /* Takes the results that nothing reads. */
    FRAME_SIZE_LIMIT = 1 << 30,
};

typedef struct {
    uint32_t step;
    const ir_block *target; /* NULL for the step that raises fault. */
    const ir_block *handler;
    fault_kind fault;
} step_jump;

typedef struct {
    ir_function *function;
    ir_liveness liveness;
    VECTOR(step) steps;
    VECTOR(const ir_block *) handlers; /* By step. */
    VECTOR(step_jump) jumps;
    uint32_t *block_starts;
    uint32_t *cell_of;
    uint32_t *cell_block; /* The block, from 1, for which a pooled cell was taken. */
    uint32_t *slot_offsets;
    step_argument *parameters;
    const ir_block *block;
    const ir_block *handler;
    uint64_t pool_start;
    uint64_t next_cell;
    uint64_t frame_size;
    uint32_t most_arguments;
    bool has_handlers;
} translator;

static void add_step(translator *t, step added)
{
    arena *memory = t->function->memory;

    t->function->has_failed |=
        !VECTOR_PUSH(memory, &t->steps, added) || !VECTOR_PUSH(memory, &t->handlers, t->handler);
    t->has_handlers |= t->handler != NULL;
}

static uint32_t take_room(translator *t, uint64_t size)
{
    const uint64_t offset = t->next_cell;

    t->next_cell += align_up(size, CELL_SIZE);
    t->frame_size = MAX_OF(t->frame_size, t->next_cell);
    return (uint32_t)offset;
}

static uint32_t take_cell(translator *t, ir_ref ref)
{
    return take_room(t, ir_types[ir_type_of(t->function, ref)].size);
}

static uint32_t cell_for(translator *t, ir_ref ref)
{
    if (ref == 0) {
        return DISCARD_CELL;
    }
    if (!live_across_blocks(&t->liveness, ref) && t->cell_block[ref] != t->block->index + 1) {
        t->cell_block[ref] = t->block->index + 1;
        t->cell_of[ref] = take_cell(t, ref);
    }
    return t->cell_of[ref];
}

static bool constant_of(const translator *t, ir_ref ref, ir_cell *out)
{
    const ir_value *value = ir_value_at(t->function, ref);

    *out = value->kind == IR_SYMBOL ? (ir_cell){.I64 = (int64_t)value->binding} : value->constant;
    return value->kind == IR_SYMBOL || value->kind == IR_CONSTANT;
}

static void load_into(translator *t, uint32_t cell, ir_ref ref)
{
    const ir_value *value = ir_value_at(t->function, ref);
    step load = {.kind = STEP_CONSTANT, .result = cell};

    if (value->kind == IR_REGISTER) {
        load = (step){.kind = STEP_MOVE, .result = cell, .a = cell_for(t, ref)};
    } else if (value->kind == IR_SLOT) {
        load.kind = STEP_FRAME_ADDRESS;
        load.a = t->slot_offsets[value->number] + (uint32_t)value->constant.I64;
    } else if (!constant_of(t, ref, &load.constant)) {
        load.kind = STEP_THREAD;
    }
    add_step(t, load);
}

/* Any other value is put in a cell the first time that a block needs it. */
static uint32_t operand(translator *t, ir_ref ref)
{
    const bool is_new = t->cell_block[ref] != t->block->index + 1;
    const uint32_t cell = cell_for(t, ref);

    if (ref != 0 && is_new && !ir_is(t->function, ref, IR_REGISTER)) {
        load_into(t, cell, ref);
    }
    return cell;
}

/* kind is followed by its form for a constant. */
static step binary_step(translator *t, uint32_t kind, ir_ref a, ir_ref b)
{
    step made = {.kind = (uint16_t)kind, .a = operand(t, a)};

    if (constant_of(t, b, &made.constant)) {
        made.kind++;
    } else {
        made.b = operand(t, b);
    }
    return made;
}

static void add_jump(translator *t, step jump, const ir_block *target, fault_kind fault)
{
    const step_jump pending = {(uint32_t)t->steps.count, target, t->handler, fault};

    t->function->has_failed |= !VECTOR_PUSH(t->function->memory, &t->jumps, pending);
    add_step(t, jump);
}

static step test_step(translator *t, const ir_instruction *test, bool is_negated)
{
    static const uint16_t kinds[IF_COUNT][IR_TYPE_COUNT] = {
#define CONDITION(name, ...)                     \
    [IF_##name] = {[IR_I32] = STEP_##name##_I32, \
                   [IR_I64] = STEP_##name##_I64, \
                   [IR_F32] = STEP_##name##_F32, \
                   [IR_F64] = STEP_##name##_F64},
#include "ir/conditions.def"
#undef CONDITION
    };
    const ir_type type = ir_machine_type_of(t->function, test->a);
    const ir_condition condition = is_negated ? ir_negated(test->condition, type) : test->condition;

    return binary_step(t, kinds[condition][type], test->a, test->b);
}

static void jump_unless_next(translator *t, const ir_block *target)
{
    if (target != t->block->next) {
        add_jump(t, (step){.kind = STEP_JUMP}, target, 0);
    }
}

static void translate_compare(translator *t, const ir_instruction *comparison)
{
    step test = test_step(t, comparison, false);
    const uint32_t result = cell_for(t, comparison->result);

    test.distance = 3;
    add_step(t, test);
    add_step(t, (step){.kind = STEP_CONSTANT, .result = result, .constant.I64 = 0});
    add_step(t, (step){.kind = STEP_JUMP, .distance = 2});
    add_step(t, (step){.kind = STEP_CONSTANT, .result = result, .constant.I64 = 1});
}

static void translate_ending(translator *t, const ir_instruction *last)
{
    ir_block *const *successors = t->block->successors;

    if (last->operation == IR_JUMP) {
        jump_unless_next(t, successors[0]);
    } else if (last->operation == IR_BRANCH) {
        const bool is_negated = successors[0] == t->block->next;

        add_jump(t, test_step(t, last, is_negated), successors[is_negated], 0);
        jump_unless_next(t, successors[!is_negated]);
    } else if (last->operation == IR_SWITCH) {
        const uint32_t index = operand(t, last->a);

        add_step(t, (step){.kind = STEP_SWITCH, .a = index, .b = t->block->successor_count - 1});
        for (uint32_t i = 0; i < t->block->successor_count; i++) {
            add_jump(t, (step){.kind = STEP_JUMP}, successors[i], 0);
        }
    } else if (last->operation == IR_UNWIND) {
        add_step(t, (step){.kind = STEP_UNWIND});
    } else {
        const value_shape *shape = t->function->result_shape;
        const uint32_t value = operand(t, last->a);

        add_step(t, (step){.kind = shape != NULL ? STEP_RETURN_STRUCT : STEP_RETURN,
                           .a = value,
                           .b = shape != NULL ? shape->size : 0});
    }
}

static void translate_access(translator *t, const ir_instruction *access)
{
    static const uint16_t kinds[MEMORY_TYPE_COUNT][2] = {
#define MEMORY(name, ...) [MEMORY_##name] = {STEP_LOAD_##name, STEP_STORE_##name},
#include "ir/memory.def"
#undef MEMORY
    };
    const bool is_store = ir_has(access->operation, WRITES_MEMORY);
    step made = {.shift = access->shift, .constant.I64 = access->offset};

    made.kind = access->operation == IR_ADDRESS     ? STEP_ADDRESS
                : access->operation == IR_STORE_REF ? STEP_HEAP_STORE
                                                    : kinds[access->memory][is_store];
    made.a = operand(t, access->a);
    if (access->b != 0) {
        made.kind++;
        made.b = operand(t, access->b);
        made.has_wide_index = ir_machine_type_of(t->function, access->b) == IR_POINTER;
    }
    made.result = is_store ? operand(t, access->c) : cell_for(t, access->result);
    add_step(t, made);
}

/* A helper is always given three words. */
static size_t call_size(uint32_t count, bool is_helper)
{
    return sizeof(step_call) + (is_helper ? 3 : count) * sizeof(step_argument);
}

static void translate_call(translator *t, const ir_instruction *instruction)
{
    static const uint16_t kinds[] = {[CALL_DIRECT] = STEP_CALL_DIRECT,
                                     [CALL_INDIRECT] = STEP_CALL_INDIRECT,
                                     [CALL_INTERNAL] = STEP_CALL_INTERNAL,
                                     [CALL_HELPER] = STEP_CALL_HELPER};
    const ir_call *source = instruction->call;
    step_call *call =
        ir_allocate(t->function, 1, call_size(source->count, source->kind == CALL_HELPER));
    step made = {.kind = kinds[source->kind], .call = call};

    if (call == NULL) {
        return;
    }
    if (source->kind == CALL_HELPER) {
        call->helper =
            domain_of(t->function->method->method->parent)->driver->helpers[source->helper];
    } else {
        call->method = source->method;
    }
    call->count = source->count;
    call->has_struct_result = source->result_shape != NULL;
    for (uint32_t i = 0; i < source->count; i++) {
        const value_shape *shape = source->arguments[i].shape;

        call->arguments[i] = (step_argument){operand(t, source->arguments[i].value),
                                             shape != NULL ? shape->size : 0};
    }
    t->most_arguments = MAX_OF(t->most_arguments, source->count);
    made.a = operand(t, instruction->a);
    made.b = operand(t, instruction->c);
    made.result = cell_for(t, instruction->result);
    made.keeps_exception = source->kind == CALL_HELPER && !helper_can_throw(source->helper);
    add_step(t, made);
}

/* For an operation that is one step, whose operands are its own. */
static step_kind plain_kind(const ir_instruction *instruction)
{
    static const uint16_t kinds[IR_OPERATION_COUNT][2] = {
#define UNARY(name, ...) [IR_##name] = {STEP_##name},
#define BINARY UNARY
#define CHECKED UNARY
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
        [IR_COPY] = {STEP_COPY},
        [IR_FILL] = {STEP_FILL},
        [IR_COPY_REFS] = {STEP_COPY_REFS},
        [IR_CLEAR_REFS] = {STEP_CLEAR_REFS},
        [IR_EXCHANGE] = {STEP_EXCHANGE_I32, STEP_EXCHANGE_I64},
        [IR_FETCH_ADD] = {STEP_FETCH_ADD_I32, STEP_FETCH_ADD_I64},
        [IR_COMPARE_EXCHANGE] = {STEP_COMPARE_EXCHANGE_I32, STEP_COMPARE_EXCHANGE_I64},
        [IR_ORDER] = {STEP_FENCE},
        [IR_FENCE] = {STEP_FENCE},
        [IR_KEEP_ALIVE] = {STEP_MOVE},
        [IR_BOUNDS] = {STEP_BOUNDS},
        [IR_NEW] = {STEP_NEW},
        [IR_NEW_ARRAY] = {STEP_NEW_ARRAY},
        [IR_LOOKUP] = {STEP_LOOKUP},
        [IR_STACK_ALLOCATE] = {STEP_STACK_ALLOCATE},
        [IR_POLL] = {STEP_POLL},
        [IR_INITIALISE] = {STEP_INITIALISE}};
    const ir_operation operation = instruction->operation;
    const bool is_wide =
        ir_has(operation, IS_ATOMIC) && memory_size(instruction->memory) == sizeof(int64_t);

    assert(kinds[operation][is_wide] != STEP_MOVE || operation == IR_KEEP_ALIVE);
    return (step_kind)kinds[operation][is_wide];
}

static void translate(translator *t, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    step made = {0};

    if (ir_is_atomic_on_reference(instruction)) {
        step barrier = {.kind = STEP_BARRIER, .a = operand(t, instruction->a)};

        barrier.b = operand(t, instruction->b);
        add_step(t, barrier);
    }
    if (operation == IR_MOVE) {
        load_into(t, cell_for(t, instruction->result), instruction->a);
    } else if (operation == IR_COMPARE) {
        translate_compare(t, instruction);
    } else if (operation == IR_CHECK) {
        add_jump(t, test_step(t, instruction, true), NULL, instruction->fault);
    } else if (operation == IR_LENGTH) {
        translate_access(t, &(ir_instruction){.operation = IR_LOAD,
                                              .memory = MEMORY_I32,
                                              .result = instruction->result,
                                              .a = instruction->a,
                                              .offset = offsetof(clr_array, length)});
    } else if (ir_has(operation, TAKES_ADDRESS)) {
        translate_access(t, instruction);
    } else if (operation == IR_CALL) {
        translate_call(t, instruction);
    } else if (ir_has(operation, ENDS_BLOCK)) {
        translate_ending(t, instruction);
    } else {
        if (ir_has(operation, IS_ARITHMETIC)) {
            made = binary_step(t, plain_kind(instruction), instruction->a, instruction->b);
        } else {
            made.kind = (uint16_t)plain_kind(instruction);
            made.a = operand(t, instruction->a);
            made.b = operand(t, instruction->b);
            made.c = operand(t, instruction->c);
        }
        made.result = cell_for(t, instruction->result);
        add_step(t, made);
    }
}

/* Lays out what keeps its place for the whole call. */
static void place_frame(translator *t)
{
    ir_function *function = t->function;
    step_argument *parameters = t->parameters;

    take_room(t, CELL_SIZE);
    for (ir_ref ref = 0; ref < function->values.count; ref++) {
        t->cell_of[ref] = live_across_blocks(&t->liveness, ref) ? take_cell(t, ref) : DISCARD_CELL;
    }
    for (size_t i = 0; i < function->slots.count; i++) {
        const ir_slot *slot = &function->slots.items[i];

        t->slot_offsets[i] = slot->is_used ? take_room(t, slot->size) : 0;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        const ir_argument *parameter = &function->parameters.items[i];
        const uint32_t slot = ir_value_at(function, parameter->value)->number;

        if (parameter->shape == NULL) {
            parameters[i].cell = t->cell_of[parameter->value];
        } else if (function->slots.items[slot].is_used) {
            parameters[i] = (step_argument){t->slot_offsets[slot], parameter->shape->size};
        }
    }
    t->pool_start = t->next_cell;
}

/* Checks that fail in the same way and place share the step that raises. */
static void resolve_jumps(translator *t)
{
    uint32_t raisers[FAULT_COUNT] = {0};

    for (size_t i = 0; i < t->jumps.count && !t->function->has_failed; i++) {
        const step_jump jump = t->jumps.items[i];
        uint32_t *raiser = &raisers[jump.fault];

        if (jump.target == NULL && (*raiser == 0 || t->handlers.items[*raiser] != jump.handler)) {
            *raiser = (uint32_t)t->steps.count;
            t->handler = jump.handler;
            add_step(t, (step){.kind = STEP_FAULT, .a = jump.fault});
        }

        const uint32_t target = jump.target != NULL ? t->block_starts[jump.target->index] : *raiser;
        t->steps.items[jump.step].distance = (int32_t)target - (int32_t)jump.step;
    }
}

static void translate_blocks(translator *t)
{
    for (t->block = t->function->entry; t->block != NULL; t->block = t->block->next) {
        t->block_starts[t->block->index] = (uint32_t)t->steps.count;
        t->handler = t->block->handler;
        t->next_cell = t->pool_start;
        for (size_t i = 0; i < t->block->code.count; i++) {
            translate(t, &t->block->code.items[i]);
        }
    }
    resolve_jumps(t);
}

static clr_status generate(ir_function *function, void **work, clr_error *error)
{
    translator *t = IR_ARRAY(function, translator, 1);

    TRY(allocated(t != NULL, error));
    *t = (translator){.function = function,
                      .block_starts = IR_ARRAY(function, uint32_t, function->blocks.count),
                      .cell_of = IR_ARRAY(function, uint32_t, function->values.count),
                      .cell_block = IR_ARRAY(function, uint32_t, function->values.count),
                      .slot_offsets = IR_ARRAY(function, uint32_t, function->slots.count),
                      .parameters = IR_ARRAY(function, step_argument, function->parameters.count)};
    TRY(allocated(ir_find_liveness(function, &t->liveness) && !function->has_failed, error));
    place_frame(t);
    translate_blocks(t);
    *work = t;
    return allocated(!function->has_failed, error);
}

static bool is_call(step_kind kind)
{
    return kind == STEP_CALL_DIRECT || kind == STEP_CALL_INDIRECT || kind == STEP_CALL_INTERNAL ||
           kind == STEP_CALL_HELPER;
}

static clr_status keep_steps(const translator *t, arena *kept, bytecode *code, clr_error *error)
{
    step *steps = arena_copy(kept, t->steps.items, t->steps.count * sizeof(step));
    uint32_t *handlers = t->has_handlers ? ARENA_ARRAY(kept, uint32_t, t->steps.count) : NULL;

    TRY(allocated(steps != NULL && (handlers != NULL || !t->has_handlers), error));
    for (size_t i = 0; i < t->steps.count; i++) {
        if (is_call(steps[i].kind)) {
            const size_t size = call_size(steps[i].call->count, steps[i].kind == STEP_CALL_HELPER);

            steps[i].call = arena_copy(kept, steps[i].call, size);
            TRY(allocated(steps[i].call != NULL, error));
        }
        if (handlers != NULL && t->handlers.items[i] != NULL) {
            handlers[i] = t->block_starts[t->handlers.items[i]->index];
        }
    }
    code->steps = steps;
    code->handlers = handlers;
    return CLR_OK;
}

/* Copies the bytecode from the function's arena to the domain's. */
static clr_status install(ir_function *function, void *work, clr_error *error)
{
    translator *t = work;
    arena *kept = &function->method->method->parent->system->memory;
    bytecode *code = ARENA_NEW(kept, bytecode);

    TRY(allocated(code != NULL, error));
    TRY(keep_steps(t, kept, code, error));
    t->next_cell = t->frame_size;
    code->address_list = take_room(t, (uint64_t)t->most_arguments * sizeof(void *));
    code->parameter_count = (uint32_t)function->parameters.count;
    code->parameters =
        arena_copy(kept, t->parameters, code->parameter_count * sizeof(step_argument));
    code->method = function->method;
    code->frame_size = (uint32_t)MIN_OF(t->frame_size, FRAME_SIZE_LIMIT); /* No stack holds more. */
    TRY(allocated(code->parameters != NULL, error));
    function->method->bytecode = code;
    return CLR_OK;
}

const back_end interpreter_back_end = {
    .name = "interpreter", .interprets = true, .generate = generate, .install = install};
