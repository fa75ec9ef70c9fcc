/* Makes the values, blocks and instructions of a function. */
#include "ir/ir.h"

#include "base/hash.h"

enum {
    FIRST_VALUE_CAPACITY = 128,
    FIRST_SHARED_CAPACITY = 64,
};

static ir_ref add_value(ir_function *function, ir_value value)
{
    if (!VECTOR_PUSH(function->memory, &function->values, value)) {
        function->has_failed = true;
        return 0;
    }
    return (ir_ref)function->values.count - 1;
}

bool ir_function_init(ir_function *function, arena *memory, runtime_method *method)
{
    *function = (ir_function){.memory = memory, .method = method, .result_type = IR_VOID};
    if (!VECTOR_RESERVE(memory, &function->values, FIRST_VALUE_CAPACITY) ||
        !VECTOR_RESERVE(memory, &function->slots, 1) ||
        !VECTOR_PUSH(memory, &function->inlinings, (ir_inlining){0}) ||
        !VECTOR_PUSH(memory, &function->inlinings, (ir_inlining){.method = method->method})) {
        return false;
    }
    add_value(function, (ir_value){.kind = IR_NO_VALUE, .type = IR_VOID});
    function->thread = add_value(function, (ir_value){.kind = IR_THREAD, .type = IR_POINTER});
    function->entry = ARENA_NEW(memory, ir_block);
    return function->entry != NULL;
}

void *ir_allocate(ir_function *function, size_t count, size_t size)
{
    void *memory = arena_alloc_array(function->memory, count, size);

    function->has_failed |= memory == NULL;
    return memory;
}

ir_ref ir_register(ir_function *function, ir_type type)
{
    return add_value(function, (ir_value){.kind = IR_REGISTER, .type = (uint8_t)type});
}

static bool values_are_equal(const ir_value *a, const ir_value *b)
{
    return a->constant.I64 == b->constant.I64 && a->kind == b->kind && a->type == b->type &&
           a->symbol == b->symbol && a->number == b->number;
}

static ir_ref *find_shared(const ir_function *function, const ir_value *value)
{
    const uint32_t mask = function->shared_capacity - 1;
    uint32_t index = (uint32_t)hash_mix((uint64_t)value->number << 32 | value->symbol,
                                        (uint64_t)value->constant.I64);

    while (function->shared[index & mask] != 0 &&
           !values_are_equal(ir_value_at(function, function->shared[index & mask]), value)) {
        index++;
    }
    return &function->shared[index & mask];
}

static bool grow_shared(ir_function *function)
{
    const ir_ref *old = function->shared;
    const uint32_t old_capacity = function->shared_capacity;
    const uint32_t capacity = MAX_OF(old_capacity * 4, FIRST_SHARED_CAPACITY);
    ir_ref *table = IR_ARRAY(function, ir_ref, capacity);

    if (table == NULL) {
        return false;
    }
    function->shared = table;
    function->shared_capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i] != 0) {
            *find_shared(function, ir_value_at(function, old[i])) = old[i];
        }
    }
    return true;
}

static ir_ref share(ir_function *function, ir_value value)
{
    if (function->shared_count * 2 >= function->shared_capacity && !grow_shared(function)) {
        return 0;
    }

    ir_ref *entry = find_shared(function, &value);
    if (*entry == 0) {
        *entry = add_value(function, value);
        function->shared_count++;
    }
    return *entry;
}

ir_ref ir_constant(ir_function *function, ir_type type, ir_cell value)
{
    const bool is_narrow = ir_types[type].size == sizeof value.I32;

    return share(function, (ir_value){.kind = IR_CONSTANT,
                                      .type = (uint8_t)ir_machine_type(type),
                                      .constant.I64 = is_narrow ? value.I32 : value.I64});
}

ir_ref ir_integer(ir_function *function, ir_type type, int64_t value)
{
    return ir_constant(function, type, (ir_cell){.I64 = value});
}

ir_ref ir_symbol(ir_function *function, ir_symbol_kind kind, void *subject, uint32_t number)
{
    ir_value value = {.kind = IR_SYMBOL,
                      .type = IR_POINTER,
                      .symbol = (uint8_t)kind,
                      .number = number,
                      .constant.I64 = 0};

    value.subject = subject;
    return share(function, value);
}

ir_ref ir_slot_address(ir_function *function, uint32_t slot, int64_t offset)
{
    return share(
        function,
        (ir_value){.kind = IR_SLOT, .type = IR_POINTER, .number = slot, .constant.I64 = offset});
}

ir_ref ir_new_slot(ir_function *function, uint32_t size)
{
    if (!VECTOR_PUSH(function->memory, &function->slots, (ir_slot){.size = size})) {
        function->has_failed = true;
        return 0;
    }
    return ir_slot_address(function, (uint32_t)function->slots.count - 1, 0);
}

ir_block *ir_new_block(ir_function *function, ir_block *after)
{
    ir_block *block = IR_ARRAY(function, ir_block, 1);

    if (block == NULL) {
        return &function->spare_block;
    }
    *block = (ir_block){.handler = after->handler, .next = after->next, .is_cold = after->is_cold};
    after->next = block;
    return block;
}

void ir_append(ir_function *function, ir_block *block, ir_instruction instruction)
{
    function->has_failed |= !VECTOR_PUSH(function->memory, &block->code, instruction);
}

void ir_set_successors(ir_function *function, ir_block *block, ir_block *const *successors,
                       uint32_t count)
{
    block->successors = IR_ARRAY(function, ir_block *, count);
    block->successor_count = block->successors != NULL ? count : 0;
    for (uint32_t i = 0; i < block->successor_count; i++) {
        block->successors[i] = successors[i];
    }
}
