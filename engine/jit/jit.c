/* Takes a function through the back end's steps: lower, allocate, emit and link. */
#include "jit/jit.h"

#include <inttypes.h>

#include "jit/generator.h"
#include "runtime/domain.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

enum {
    CODE_HEAP_SIZE = 256 << 20, /* Of addresses: a page costs nothing until it is used. */
};

static void release_pages(void *heap)
{
    unwind_index_release(&((jit *)heap)->unwind);
    platform_unmap_code(&((jit *)heap)->pages);
}

clr_status jit_create(clr_domain *domain, clr_error *error)
{
    if (!HOST_IS_X64) {
        return CLR_OK;
    }

    jit *heap = ARENA_NEW(&domain->types.memory, jit);
    TRY(allocated(heap != NULL, error));
    heap->domain = domain;
    if (!platform_map_code(CODE_HEAP_SIZE, &heap->pages)) {
        return clr_fail(error, CLR_NO_MEMORY,
                        "the system gives no pages for machine code\n  fix: use the interpreter");
    }
    TRY(allocated(arena_defer(&domain->types.memory, release_pages, heap) &&
                      code_heap_add_stubs(heap),
                  error));
    domain->jit = heap;
    return CLR_OK;
}

machine_code jit_lazy_stub(const clr_domain *domain)
{
    return domain->jit != NULL ? (machine_code)domain->jit->lazy_stub : NULL;
}

bool processor_has(generator *g, uint32_t feature)
{
#if defined(__x86_64__)
    uint32_t unused = 0;

    if (g->heap->features == 0) {
        __get_cpuid(1, &unused, &unused, &g->heap->features, &unused);
    }
#endif
    return (g->heap->features & feature) != 0;
}

/* A block that is too large or too uncertain to move inline goes to the C library. */
static void lower_block_operation(ir_function *function, ir_instruction *instruction)
{
    ir_call *call = ir_allocate(function, 1, sizeof *call + 3 * sizeof(ir_argument));

    if (call == NULL) {
        return;
    }
    call->kind = CALL_HELPER;
    call->helper = instruction->operation == IR_COPY ? HELPER_COPY : HELPER_FILL;
    call->count = 3;
    for (uint32_t i = 0; i < call->count; i++) {
        call->arguments[i].value = *ir_operand(instruction, i);
    }
    *instruction = (ir_instruction){.operation = IR_CALL, .call = call};
}

static void lower(ir_function *function)
{
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            ir_instruction *instruction = &block->code.items[i];

            if ((instruction->operation == IR_COPY || instruction->operation == IR_FILL) &&
                !is_inline_block(function, instruction)) {
                lower_block_operation(function, instruction);
            }
        }
    }
}

static void emit_move(generator *g, const ir_instruction *move)
{
    if (register_of(g, move->result) != NO_REGISTER) {
        load_into(g, register_of(g, move->result), move->a);
    } else if (move->result != 0) {
        store_value_at(g, as_operand(g, move->result, RAX), move->a);
    }
}

static void emit_instruction(generator *g, const ir_instruction *instruction)
{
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
    case IR_ASK:
    case IR_STACK_ALLOCATE:
    case IR_POLL:
    case IR_INITIALISE:
        emit_object_operation(g, instruction);
        break;
    case IR_CALL:
        emit_call(g, instruction);
        break;
    default:
        if (instruction->operation < IR_FIRST_ARITHMETIC) {
            emit_control(g, instruction);
        } else if (!emit_integer_operation(g, instruction) &&
                   !emit_float_operation(g, instruction)) {
            emit_service(g, g->block, instruction);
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

static bool generate(generator *g)
{
    ir_function *function = g->function;

    g->slot_offsets = IR_ARRAY(function, int32_t, function->slots.count);
    g->literals = IR_ARRAY(function, uintptr_t, function->values.count);
    g->start = x64_new_label(&g->as);
    g->first_block = g->start + 1;
    for (size_t i = 0; i < function->blocks.count; i++) {
        x64_new_label(&g->as);
    }
    lower(function);
    if (g->as.code.failed || !find_intervals(function, &g->plan)) {
        return false;
    }
    reserve_registers(g);
    allocate_registers(&g->plan);
    lay_out_frame(g);
    emit_prologue(g);
    emit_blocks(g);
    emit_detours(g);
    return !function->has_failed;
}

static void trace_code(const generator *g, uintptr_t address)
{
    const clr_domain *domain = g->heap->domain;
    const size_t size = (uintptr_t)g->heap->pages.executable + g->heap->size - address;
    buffer name = buffer_create(g->function->memory);

    describe_runtime_method(&name, g->function->method);
    domain_trace(domain, TRACE_JIT, "%s: %zu bytes", buffer_text(&name), size);
    domain_trace(domain, TRACE_CODE_MAP, "%" PRIxPTR " %zx %s", address, size, buffer_text(&name));
}

static bool add_region(const generator *g, uintptr_t address)
{
    const uint32_t size =
        (uint32_t)((uintptr_t)g->heap->pages.executable + g->heap->size - address);

    return code_heap_add_region(
        g->heap, address,
        (code_region){.method = g->function->method,
                      .body = (uint32_t)x64_label_offset(&g->as, g->first_block),
                      .tail =
                          g->overflow != 0 ? (uint32_t)x64_label_offset(&g->as, g->overflow) : size,
                      .end = size,
                      .frame_size = (uint32_t)g->frame_size,
                      .pushed = (uint16_t)g->pushed,
                      .is_based_on_rbp = g->frame == RBP});
}

clr_status jit_compile(jit *heap, ir_function *function, clr_error *error)
{
    generator g = {.heap = heap, .function = function, .as = assembler_create(function->memory)};
    const uintptr_t address = generate(&g) ? code_heap_add_code(heap, &g.as) : 0;

    TRY(allocated(address != 0 && add_region(&g, address), error));
    if (domain_traces(heap->domain, TRACE_JIT | TRACE_CODE_MAP)) {
        trace_code(&g, address);
    }
    heap->domain->code_size = heap->size;
    function->method->code = (machine_code)address;
    return CLR_OK;
}
