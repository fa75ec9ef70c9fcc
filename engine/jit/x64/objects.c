/* The fast paths of allocation, dispatch, type initialisation and the stack. */
#include "jit/x64/generator.h"
#include "runtime/class.h"

enum {
    GRANULE_SHIFT = 3,
};

_Static_assert(1 << GRANULE_SHIFT == HEAP_GRANULE, "the shift divides by a granule");

static size_t free_list_offset(size_t size)
{
    const size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;

    return offsetof(clr_thread, mutator.free_lists) + granules * sizeof(void *);
}

/* Leaves the object in RAX. The list may be indexed by R11. */
static void take_cell(generator *g, x64_operand list, const runtime_class *class, x64_label empty)
{
    assembler *as = &g->as;

    load_typed(g, IR_I64, RAX, list);
    x64_emit(as, OP_TEST | WIDE, RAX, direct(RAX));
    x64_jump(as, ON_EQUAL, empty);

    const x64_register link = list.index == R11 ? XMM15 : R11;
    const ir_type type = list.index == R11 ? IR_F64 : IR_I64;
    load_typed(g, type, link, based(RAX, 0));
    store_typed(g, type, list, link);
    load_address(g, R11, (uintptr_t) class);
    store_typed(g, IR_I64, based(RAX, offsetof(clr_object, class)), R11);
}

static void take_array(generator *g, const runtime_class *class, ir_ref length, x64_label slow)
{
    assembler *as = &g->as;
    const size_t empty_size = array_allocation_size(class, 0);
    const int32_t longest = (int32_t)((HEAP_SMALL_LIMIT - empty_size) / class->element_size);
    x64_operand list = thread_member(g, free_list_offset(0));
    int32_t known = 0;

    if (is_immediate(g, length, &known) && known >= 0 && known <= longest) {
        list = thread_member(g, free_list_offset(array_allocation_size(class, (size_t)known)));
    } else {
        const x64_operand count = as_operand(g, length, R11);

        x64_alu_immediate(as, ALU_CMP, WIDE, count, longest);
        x64_jump(as, ON_ABOVE, slow);
        x64_emit_immediate(as, OP_IMUL_IMMEDIATE, R11, count, (int32_t) class->element_size, 4);
        x64_alu_immediate(as, ALU_ADD, 0, direct(R11), (int32_t)empty_size + HEAP_GRANULE - 1);
        x64_shift(as, SHIFT_SHR, 0, R11, GRANULE_SHIFT);
        list = indexed(g->frame->thread, R11, 3, list.offset);
    }
    take_cell(g, list, class, slow);
    store_typed(g, IR_I32, based(RAX, offsetof(clr_array, length)), in_register(g, length, R11));
}

static void emit_new(generator *g, const ir_instruction *instruction, x64_label slow)
{
    int64_t bits = 0;
    const runtime_class *class =
        known_bits(g, instruction->a, &bits) ? (void *)(uintptr_t)bits : NULL;

    if (class == NULL || class->size > HEAP_SMALL_LIMIT) {
        x64_jump(&g->as, ALWAYS, slow);
    } else if (instruction->operation == IR_NEW) {
        take_cell(g, thread_member(g, free_list_offset(class->size)), class, slow);
    } else {
        take_array(g, class, instruction->b, slow);
    }
    assign(g, instruction->result, RAX);
}

static void emit_lookup(generator *g, const ir_instruction *instruction, const slow_path *slow)
{
    const x64_register target = register_for(g, instruction->result, RAX);
    int32_t selector = 0;

    is_immediate(g, instruction->b, &selector);

    const size_t bucket =
        offsetof(runtime_class, buckets) + (size_t)selector % CLASS_BUCKET_COUNT * sizeof(void *);
    load_typed(g, IR_I64, RAX, pointee(g, instruction->a, (int64_t)bucket, R11));
    x64_bind(&g->as, slow->retry);
    x64_alu_immediate(&g->as, ALU_CMP, 0, based(RAX, offsetof(class_cache_entry, selector)),
                      selector);
    x64_jump(&g->as, ON_NOT_EQUAL, slow->entry);
    load_typed(g, IR_I64, target, based(RAX, offsetof(class_cache_entry, value)));
    assign(g, instruction->result, target);
}

/* The room for outgoing arguments moves down with the stack pointer. */
static void emit_stack_allocate(generator *g, const ir_instruction *instruction)
{
    assembler *as = &g->as;
    const x64_label retry = x64_new_label(as);
    const x64_label slow =
        add_slow_path(g, (slow_path){.kind = SLOW_PATH_EXTEND_STACK, .retry = retry}, instruction)
            .entry;

    x64_bind(as, retry);
    load_typed(g, IR_I64, RAX, direct(RSP));
    x64_alu(as, ALU_SUB, WIDE, RAX, as_operand(g, instruction->a, R11));
    x64_jump(as, ON_BELOW, slow);
    x64_alu(as, ALU_CMP, WIDE, RAX, thread_member(g, offsetof(clr_thread, stack_limit)));
    x64_jump(as, ON_BELOW, slow);
    x64_alu_immediate(as, ALU_AND, WIDE, direct(RAX), -STACK_ALIGNMENT);
    load_typed(g, IR_I64, RSP, direct(RAX));
    x64_alu_immediate(as, ALU_ADD, WIDE, direct(RAX), (int32_t)g->frame->outgoing_size);
    assign(g, instruction->result, RAX);
}

void emit_object_operation(generator *g, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;

    if (operation == IR_STACK_ALLOCATE) {
        emit_stack_allocate(g, instruction);
        return;
    }

    const x64_label retry = operation == IR_LOOKUP ? x64_new_label(&g->as) : 0;
    const slow_path slow =
        add_slow_path(g, (slow_path){.kind = SLOW_PATH_SERVICE, .retry = retry}, instruction);
    const x64_opcode compare_byte = 0x80;

    if (operation == IR_LOOKUP) {
        emit_lookup(g, instruction, &slow);
    } else if (operation == IR_POLL) {
        x64_alu_immediate(&g->as, ALU_CMP, WIDE,
                          thread_member(g, offsetof(clr_thread, stack_limit)), -1);
        x64_jump(&g->as, ON_EQUAL, slow.entry);
    } else if (operation == IR_INITIALISE) {
        x64_emit_immediate(&g->as, compare_byte, ALU_CMP,
                           pointee(g, instruction->a, offsetof(type_state, initialisation), R11),
                           INITIALISATION_DONE, 1);
        x64_jump(&g->as, ON_NOT_EQUAL, slow.entry);
    } else {
        emit_new(g, instruction, slow.entry);
    }
    x64_bind(&g->as, slow.resume);
}
