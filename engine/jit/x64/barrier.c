/* The write barrier of heap/mutator.h, as machine code. The value is in a register or in the frame
 * from before the barrier until the store, which is what the collector relies on. */
#include "jit/x64/generator.h"

static x64_operand log_next(const generator *g)
{
    return thread_member(g, offsetof(clr_thread, mutator.log_next));
}

/* Leaves the flags saying "equal" if the log is full. */
static void test_log(generator *g)
{
    load_typed(g, IR_I64, RAX, log_next(g));
    x64_alu(&g->as, ALU_CMP, WIDE, RAX, thread_member(g, offsetof(clr_thread, mutator.log_end)));
}

static void log_slot(generator *g, const ir_instruction *store)
{
    x64_emit(&g->as, OP_LEA | WIDE, R11,
             store->operation == IR_STORE_REF ? address_of(g, store)
                                              : pointee(g, store->a, 0, R11));
    load_typed(g, IR_I64, RAX, log_next(g));
    store_typed(g, IR_I64, based(RAX, 0), R11);
    x64_alu_immediate(&g->as, ALU_ADD, WIDE, direct(RAX), WORD_SIZE);
    store_typed(g, IR_I64, log_next(g), RAX);
}

void emit_barrier(generator *g, const ir_instruction *store)
{
    const x64_opcode test_byte = 0xF6;
    const bool has_holder =
        store->operation == IR_STORE_REF && ir_store_has_holder(g->function, store);
    const x64_label back = x64_new_label(&g->as);
    const slow_path_kind kind = has_holder ? SLOW_PATH_LOG : SLOW_PATH_FLUSH_LOG;
    const x64_label slow = add_slow_path(g, (slow_path){.kind = kind, .retry = back}, store).entry;

    if (has_holder) {
        load_into(g, RAX, store->a);
        x64_shift(&g->as, SHIFT_SHR, WIDE, RAX, HEAP_MARK_SHIFT);
        x64_alu(&g->as, ALU_ADD, WIDE, RAX,
                thread_member(g, offsetof(clr_thread, mutator.mark_bias)));
        x64_emit_immediate(&g->as, test_byte, 0, based(RAX, 0), HEAP_COLOURS, 1);
        x64_jump(&g->as, ON_NOT_EQUAL, slow);
        x64_bind(&g->as, back);
    } else {
        test_log(g);
        x64_jump(&g->as, ON_EQUAL, slow);
        x64_bind(&g->as, back);
        log_slot(g, store);
    }
}

void emit_barrier_slow_path(generator *g, const slow_path *path)
{
    if (path->kind == SLOW_PATH_FLUSH_LOG) {
        call_service(g, SERVICE_FLUSH_LOG);
    } else {
        const x64_label has_room = x64_new_label(&g->as);

        test_log(g);
        x64_jump(&g->as, ON_NOT_EQUAL, has_room);
        call_service(g, SERVICE_FLUSH_LOG);
        x64_bind(&g->as, has_room);
        log_slot(g, path->instruction);
    }
    x64_jump(&g->as, ALWAYS, path->retry);
}
