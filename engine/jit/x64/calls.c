/* Calls. Everything that goes on the stack is written first, since that changes no register. */
#include "jit/x64/generator.h"
#include "runtime/domain.h"

/* An argument that registers pass, and that is not in a register itself. */
typedef struct {
    const ir_argument *argument;
    passing where;
    x64_operand staged;
} late_argument;

static void move_saved(generator *g, bool is_saving)
{
    for (const saved_interval *entry = g->plan->saves[g->instruction_number]; entry != NULL;
         entry = entry->next) {
        const interval *life = entry->saved;
        const x64_operand word = based(g->frame->base, life->word_offset);

        if (is_saving) {
            store_typed(g, life->type, word, life->assigned);
        } else {
            load_typed(g, life->type, life->assigned, word);
        }
    }
    if (g->frame->thread != R15) {
        x64_emit(&g->as, (is_saving ? OP_STORE : OP_LOAD) | WIDE, g->frame->thread,
                 based(g->frame->base, g->frame->thread_offset));
    }
}

static void pass_on_stack(generator *g, const ir_argument *argument, const passing *where)
{
    const x64_operand target = based(RSP, (int64_t)where->stack_offset);

    if (argument->shape != NULL) {
        emit_copy(g, target, pointee(g, argument->value, 0, R11), argument->shape->size);
    } else {
        store_value_at(g, target, argument->value);
    }
}

static void pass_arguments(generator *g, const ir_instruction *instruction)
{
    const ir_call *call = instruction->call;
    const ir_argument callee = {.value = instruction->a};
    x64_register thread = NO_REGISTER;
    argument_walk walk = start_arguments(call->result_shape, &thread);
    late_argument late[MOVE_LIMIT];
    uint32_t late_count = 0;
    uint32_t staged_count = 0;
    move_list moves = {0};

    add_move(&moves, thread, g->frame->thread, IR_I64);
    for (uint32_t i = 0; i < call->count + (call->kind == CALL_INDIRECT); i++) {
        const ir_argument *argument = i < call->count ? &call->arguments[i] : &callee;
        const passing where = i < call->count ? pass_argument(&walk, g->function, argument)
                                              : (passing){.register_count = 1, .registers = {R10}};
        const x64_register source = register_of(g, argument->value);

        if (where.register_count == 0) {
            pass_on_stack(g, argument, &where);
        } else if (argument->shape != NULL) {
            late[late_count++] =
                (late_argument){argument, where, stage_struct(g, argument, staged_count++)};
        } else if (source != NO_REGISTER) {
            add_move(&moves, where.registers[0], source, type_of(g, argument->value));
        } else {
            late[late_count++] = (late_argument){.argument = argument, .where = where};
        }
    }
    emit_moves(g, &moves);
    for (uint32_t i = 0; i < late_count; i++) {
        if (late[i].argument->shape != NULL) {
            load_struct(g, late[i].argument->shape, &late[i].where, late[i].staged);
        } else {
            load_into(g, late[i].where.registers[0], late[i].argument->value);
        }
    }
    if (thread != RDI) {
        load_into(g, RDI, instruction->c);
    }
}

static void call_function(generator *g, uintptr_t address)
{
    if (code_heap_reaches(g->heap, address)) {
        x64_call_address(&g->as, address);
    } else {
        x64_load_integer(&g->as, RAX, (int64_t)address);
        x64_emit(&g->as, OP_INDIRECT, INDIRECT_CALL, direct(RAX));
    }
}

static void transfer(generator *g, const ir_instruction *instruction)
{
    const ir_call *call = instruction->call;

    if (call->kind == CALL_HELPER) {
        call_function(g, (uintptr_t)g->heap->domain->driver->helpers[call->helper]);
    } else if (call->kind == CALL_INTERNAL) {
        call_function(g, (uintptr_t)call->method->internal_call);
    } else if (call->kind == CALL_INDIRECT) {
        x64_emit(&g->as, OP_INDIRECT, INDIRECT_CALL, based(R10, offsetof(runtime_method, code)));
    } else if (call->method->is_ready && !call->method->is_draft) {
        call_function(g, (uintptr_t)call->method->code);
    } else if (call->method == g->function->method) {
        x64_call_patchably(&g->as, g->start);
    } else {
        x64_call_patchably(
            &g->as, add_slow_path(g, (slow_path){.kind = SLOW_PATH_FIRST_CALL}, instruction).entry);
    }
}

static bool is_restored(const generator *g, x64_register number)
{
    for (const saved_interval *entry = g->plan->saves[g->instruction_number]; entry != NULL;
         entry = entry->next) {
        if (entry->saved->assigned == number) {
            return true;
        }
    }
    return false;
}

void emit_call(generator *g, const ir_instruction *instruction)
{
    const value_shape *shape = instruction->call->result_shape;
    const bool is_float = ir_type_is_float(type_of(g, instruction->result));
    x64_register result = is_float ? XMM0 : RAX;

    move_saved(g, true);
    pass_arguments(g, instruction);
    transfer(g, instruction);
    if (shape != NULL) {
        /* The place is a temporary, which no handler reads. */
        const passing where = pass_result(shape);

        store_struct(g, &where, pointee(g, instruction->c, 0, R11));
    } else if (is_float && is_restored(g, XMM0)) {
        result = XMM15;
        load_typed(g, IR_F64, result, direct(XMM0));
    }
    move_saved(g, false);
    if (ir_can_throw(instruction) && instruction[1].operation != IR_UNWIND) {
        check_for_exception(g, g->block);
    }
    assign(g, instruction->result, result);
}
