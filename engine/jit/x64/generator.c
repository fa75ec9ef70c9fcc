/* Walks a function's blocks, and sends each instruction to the file that knows it. */
#include "jit/x64/generator.h"

static void emit_move(generator *g, const ir_instruction *move)
{
    if (register_of(g, move->result) != NO_REGISTER) {
        load_into(g, register_of(g, move->result), move->a);
    } else if (move->result != 0) {
        store_value_at(g, as_operand(g, move->result, RAX), move->a);
    }
}

static void emit_arithmetic(generator *g, const ir_instruction *instruction)
{
    const ir_operation_info *info = &ir_operations[instruction->operation];
    const bool has_float = ir_type_is_float(info->a) || ir_type_is_float(info->result);

    if (!(has_float ? emit_float_operation(g, instruction)
                    : emit_integer_operation(g, instruction))) {
        emit_service(g, g->block, instruction);
    }
}

static void emit_instruction(generator *g, const ir_instruction *instruction)
{
    if (instruction->operation == IR_STORE_REF || ir_is_atomic_on_reference(instruction)) {
        emit_barrier(g, instruction);
    }
    switch (instruction->operation) {
    case IR_NOTHING:
    case IR_ORDER: /* The processor keeps that order by itself. */
    case IR_KEEP_ALIVE:
        break;
    case IR_MOVE:
        emit_move(g, instruction);
        break;
    case IR_ADDRESS:
    case IR_LENGTH:
    case IR_LOAD:
    case IR_STORE:
    case IR_STORE_REF: /* The processor keeps the order of stores by itself. */
        emit_access(g, instruction);
        break;
    case IR_COPY:
    case IR_FILL:
        emit_block_operation(g, instruction);
        break;
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE:
        emit_atomic(g, instruction);
        break;
    case IR_NEW:
    case IR_NEW_ARRAY:
    case IR_LOOKUP:
    case IR_STACK_ALLOCATE:
    case IR_POLL:
    case IR_INITIALISE:
        emit_object_operation(g, instruction);
        break;
    case IR_CALL:
        emit_call(g, instruction);
        break;
    default:
        if (!ir_has(instruction->operation, IS_ARITHMETIC)) {
            emit_control(g, instruction);
        } else {
            emit_arithmetic(g, instruction);
        }
        break;
    }
}

static void emit_blocks(generator *g)
{
    uint32_t depth = 0;

    for (g->block = g->function->entry; g->block != NULL; g->block = g->block->next) {
        if (g->block->loop_depth > depth && !g->block->is_cold) {
            x64_align(&g->as);
        }
        depth = g->block->loop_depth;
        x64_bind(&g->as, block_label(g, g->block));
        for (size_t i = 0; i < g->block->code.count; i++, g->instruction_number++) {
            emit_instruction(g, &g->block->code.items[i]);
        }
    }
}

static void emit_pool(generator *g)
{
    if (g->pool.count != 0) {
        x64_align(&g->as);
    }
    for (size_t i = 0; i < g->pool.count; i++) {
        x64_bind(&g->as, g->pool.items[i].label);
        buffer_put_u64(&g->as.code, g->pool.items[i].bits);
        buffer_put_u64(&g->as.code, 0);
    }
}

static void describe_region(generator *g, code_region *region)
{
    region->end = (uint32_t)x64_lay_out(&g->as);
    region->body = (uint32_t)x64_label_offset(&g->as, g->first_block);
    region->tail = g->overflow != 0 ? (uint32_t)x64_label_offset(&g->as, g->overflow) : region->end;
    region->frame_size = (uint32_t)g->frame->size;
    region->pushed = g->frame->pushed;
    region->uses_frame_pointer = g->frame->base == RBP;
}

bool emit_function(compilation *unit)
{
    ir_function *function = unit->function;
    generator g = {.heap = unit->heap,
                   .function = function,
                   .as = assembler_create(function->memory),
                   .plan = &unit->plan,
                   .frame = &unit->frame,
                   .literals = IR_ARRAY(function, x64_label, function->values.count)};

    g.start = x64_new_label(&g.as);
    g.first_block = g.start + 1;
    for (size_t i = 0; i < function->blocks.count; i++) {
        x64_new_label(&g.as);
    }
    if (g.as.code.failed || function->has_failed) {
        return false;
    }
    emit_prologue(&g);
    emit_blocks(&g);
    emit_slow_paths(&g);
    emit_pool(&g);
    if (g.as.code.failed || function->has_failed) {
        return false;
    }
    describe_region(&g, &unit->region);
    unit->code = arena_copy(function->memory, &g.as, sizeof g.as);
    return unit->code != NULL;
}
