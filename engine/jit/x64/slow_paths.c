/* The code after a method's blocks: raising, slow paths, first calls and tables. */
#include "jit/x64/generator.h"
#include "runtime/class.h"

x64_label handler_label(generator *g, const ir_block *block)
{
    if (block->handler != NULL) {
        return block_label(g, block->handler);
    }
    if (g->unwind == 0) {
        g->unwind = x64_new_label(&g->as);
    }
    return g->unwind;
}

slow_path add_slow_path(generator *g, slow_path planned, const ir_instruction *instruction)
{
    planned.entry = x64_new_label(&g->as);
    planned.resume = planned.kind == SLOW_PATH_SERVICE ? x64_new_label(&g->as) : 0;
    planned.block = g->block;
    planned.instruction = instruction;
    g->function->has_failed |= !VECTOR_PUSH(g->function->memory, &g->slow_paths, planned);
    return planned;
}

/* Checks that fail in the same way and place share the code that raises. */
x64_label fault_label(generator *g, fault_kind fault)
{
    const uint32_t latest = g->latest_faults[fault];

    if (latest != 0 && g->slow_paths.items[latest - 1].block->handler == g->block->handler) {
        return g->slow_paths.items[latest - 1].entry;
    }

    const slow_path added =
        add_slow_path(g, (slow_path){.kind = SLOW_PATH_FAULT, .fault = fault}, NULL);
    g->latest_faults[fault] = (uint32_t)g->slow_paths.count;
    return added.entry;
}

void check_for_exception(generator *g, const ir_block *block)
{
    x64_alu_immediate(&g->as, ALU_CMP, WIDE, thread_member(g, offsetof(clr_thread, exception)), 0);
    x64_jump(&g->as, ON_NOT_EQUAL, handler_label(g, block));
}

void call_service(generator *g, uint32_t request)
{
    x64_push_integer(&g->as, (int32_t)request);
    x64_call_address(&g->as, g->heap->service_stub);
}

void emit_service(generator *g, const ir_block *block, const ir_instruction *instruction)
{
    if (instruction->a != 0) {
        load_bits(g, RAX, instruction->a);
    }
    if (instruction->b != 0) {
        load_bits(g, R11, instruction->b);
    }
    call_service(g, SERVICE_OPERATION + instruction->operation);
    if (ir_can_throw(instruction)) {
        check_for_exception(g, block);
    }
    assign_bits(g, instruction->result, RAX);
}

static void emit_slow_path(generator *g, const slow_path *path)
{
    assembler *as = &g->as;

    x64_bind(as, path->entry);
    switch (path->kind) {
    case SLOW_PATH_FAULT:
        call_service(g, SERVICE_FAULT + path->fault);
        x64_jump(as, ALWAYS, handler_label(g, path->block));
        break;
    case SLOW_PATH_SERVICE:
        if (path->retry != 0) {
            load_typed(g, IR_I64, RAX, based(RAX, offsetof(class_cache_entry, next)));
            x64_emit(as, OP_TEST | WIDE, RAX, direct(RAX));
            x64_jump(as, ON_NOT_EQUAL, path->retry);
        }
        emit_service(g, path->block, path->instruction);
        x64_jump(as, ALWAYS, path->resume);
        break;
    case SLOW_PATH_EXTEND_STACK:
        call_service(g, SERVICE_EXTEND_STACK);
        check_for_exception(g, path->block);
        x64_jump(as, ALWAYS, path->retry);
        break;
    case SLOW_PATH_LOG:
    case SLOW_PATH_FLUSH_LOG:
        emit_barrier_slow_path(g, path);
        break;
    case SLOW_PATH_FIRST_CALL:
        load_address(g, R10, (uintptr_t)path->instruction->call->method);
        x64_jump_to_address(as, g->heap->patching_stub);
        break;
    case SLOW_PATH_TABLE:
        for (uint32_t i = 1; i < path->block->successor_count; i++) {
            x64_table_entry(as, block_label(g, path->block->successors[i]), i - 1);
        }
        break;
    }
}

void emit_slow_paths(generator *g)
{
    for (size_t i = 0; i < g->slow_paths.count; i++) {
        emit_slow_path(g, &g->slow_paths.items[i]);
    }
    if (g->unwind != 0) {
        x64_bind(&g->as, g->unwind);
        load_address(g, RAX, (uintptr_t)g->function->method);
        call_service(g, SERVICE_NOTE_FRAME);
        emit_epilogue(g);
    }
    if (g->hot != 0) {
        x64_bind(&g->as, g->hot);
        x64_jump_to_address(&g->as, g->heap->patching_stub);
    }
    if (g->overflow != 0) {
        x64_register thread = NO_REGISTER;

        /* Nothing has moved yet, so with more stack the method simply starts again. */
        start_arguments(g->function->result_shape, &thread);
        x64_bind(&g->as, g->overflow);
        call_service(g, SERVICE_EXTEND_STACK);
        x64_alu_immediate(&g->as, ALU_CMP, WIDE, based(thread, offsetof(clr_thread, exception)), 0);
        x64_jump(&g->as, ON_EQUAL, g->start);
        x64_return(&g->as, 0);
    }
}
