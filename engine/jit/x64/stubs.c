/* The stubs of jit/code_heap.h. Compiled code pushes the number of a service, with its operands in
 * RAX and R11, and gets the result in RAX. */
#include "jit/services.h"
#include "jit/x64/generator.h"

static const x64_register kept_integers[] = {RCX, RDX, RSI, RDI, R8, R9, R10};

enum {
    CALL_OPCODE = 0xE8,
    CALL_SIZE = 5,
    KEPT_COUNT = COUNT_OF(kept_integers) + (XMM14 - XMM0),
    RETURN_ADDRESS = WORD_SIZE, /* From the stub's frame pointer. */
};

/* An indirect call through R10 cannot look like a direct one within the heap: the last byte of its
 * encoding would make the distance too great. */
static bool is_direct_call(const jit *heap, const uint8_t *call_end)
{
    const uintptr_t end = (uintptr_t)call_end - (uintptr_t)heap->pages.executable;

    return end >= CALL_SIZE && end < heap->pages.size && call_end[-CALL_SIZE] == CALL_OPCODE &&
           end + (uintptr_t)(int32_t)load_u32(call_end - sizeof(int32_t)) < heap->pages.size;
}

void patch_call(const jit *heap, const uint8_t *call_end, machine_code code)
{
    if (is_direct_call(heap, call_end) && code_heap_reaches(heap, (uintptr_t)code)) {
        const int32_t distance = (int32_t)((uintptr_t)code - (uintptr_t)call_end);

        /* One store, within one of the processor's fetch blocks. */
        memcpy(heap->pages.writable + (call_end - heap->pages.executable) - sizeof distance,
               &distance, sizeof distance);
    }
}

static void move_kept(assembler *as, bool is_saving)
{
    for (uint32_t i = 0; i < KEPT_COUNT; i++) {
        const x64_operand word = based(RSP, (int64_t)i * WORD_SIZE);

        if (i < COUNT_OF(kept_integers)) {
            x64_emit(as, (is_saving ? OP_STORE : OP_LOAD) | WIDE, kept_integers[i], word);
        } else {
            x64_emit(as, (is_saving ? SSE_STORE : SSE_LOAD) | PREFIX_F2,
                     XMM0 + i - (uint32_t)COUNT_OF(kept_integers), word);
        }
    }
}

/* A method that calls nothing does not align its stack, so a stub does. */
static void open_frame(assembler *as)
{
    x64_push(as, RBP);
    x64_emit(as, OP_LOAD | WIDE, RBP, direct(RSP));
    x64_alu_immediate(as, ALU_SUB, WIDE, direct(RSP), KEPT_COUNT * WORD_SIZE);
    x64_alu_immediate(as, ALU_AND, WIDE, direct(RSP), -2 * WORD_SIZE);
    move_kept(as, true);
}

static void call_and_close_frame(assembler *as, uintptr_t function)
{
    x64_load_integer(as, RAX, (int64_t)function);
    x64_emit(as, OP_INDIRECT, INDIRECT_CALL, direct(RAX));
    move_kept(as, false);
    x64_emit(as, OP_LOAD | WIDE, RSP, direct(RBP));
    x64_pop(as, RBP);
}

static void emit_service_stub(assembler *as)
{
    open_frame(as);
    x64_emit(as, OP_LOAD, RDI, based(RBP, RETURN_ADDRESS + WORD_SIZE));
    x64_emit(as, OP_LOAD | WIDE, RSI, direct(RAX));
    x64_emit(as, OP_LOAD | WIDE, RDX, direct(R11));
    call_and_close_frame(as, (uintptr_t)jit_run_service);
    x64_return(as, WORD_SIZE);
}

static void emit_lazy_stubs(assembler *as, x64_label patching, x64_label lazy)
{
    const x64_label shared = x64_new_label(as);
    const x64_label failed = x64_new_label(as);

    x64_bind(as, patching);
    x64_emit(as, OP_LOAD | WIDE, R11, based(RSP, 0));
    x64_jump(as, ALWAYS, shared);
    x64_bind(as, lazy);
    x64_load_integer(as, R11, 0);
    x64_bind(as, shared);
    open_frame(as);
    x64_emit(as, OP_LOAD | WIDE, RDI, direct(R10));
    x64_emit(as, OP_LOAD | WIDE, RSI, direct(R11));
    call_and_close_frame(as, (uintptr_t)jit_enter_method);
    x64_emit(as, OP_TEST | WIDE, RAX, direct(RAX));
    x64_jump(as, ON_EQUAL, failed);
    x64_emit(as, OP_INDIRECT, INDIRECT_JUMP, direct(RAX));
    x64_bind(as, failed);
    x64_return(as, 0);
}

/* A stub makes its one call with RBP pushed, and pointing at itself. */
static bool add_stub_region(jit *heap, uintptr_t start, uintptr_t end, uint8_t popped_size)
{
    const uint32_t size = (uint32_t)(end - start);

    return code_heap_add_region(heap, start,
                                (code_region){.tail = size,
                                              .end = size,
                                              .pushed = 1 << RBP,
                                              .popped_size = popped_size,
                                              .uses_frame_pointer = true});
}

bool add_stubs(jit *heap)
{
    arena scratch = {0};
    uint8_t *output = NULL;
    assembler as = assembler_create(&scratch);
    const x64_label patching = x64_new_label(&as);
    const x64_label lazy = x64_new_label(&as);

    emit_service_stub(&as);
    emit_lazy_stubs(&as, patching, lazy);
    heap->service_stub = as.code.failed ? 0 : code_heap_reserve(heap, x64_lay_out(&as), &output);
    if (heap->service_stub != 0) {
        x64_link(&as, output, heap->service_stub);
        heap->patching_stub = heap->service_stub + x64_label_offset(&as, patching);
        heap->lazy_stub = heap->service_stub + x64_label_offset(&as, lazy);
    }
    arena_destroy(&scratch);
    return heap->service_stub != 0 &&
           add_stub_region(heap, heap->service_stub, heap->patching_stub, WORD_SIZE) &&
           add_stub_region(heap, heap->patching_stub,
                           (uintptr_t)heap->pages.executable + heap->size, 0);
}
