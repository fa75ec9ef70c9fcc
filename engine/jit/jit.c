/* Takes a function through the JIT's stages: lower, allocate registers, lay out the frame, emit and
 * link. Only the last needs the domain's lock. */
#include "jit/jit.h"

#include <inttypes.h>

#include "jit/compilation.h"
#include "runtime/domain.h"

static clr_status generate(ir_function *function, void **work, clr_error *error)
{
    compilation *unit = IR_ARRAY(function, compilation, 1);

    TRY(allocated(unit != NULL, error));
    unit->heap = domain_of(function->method->method->parent)->jit;
    unit->function = function;
    unit->region.method = function->method;
    *work = unit;
    lower_function(function);
    return allocated(plan_frame(unit) && jit_host.emit(unit) && !function->has_failed, error);
}

static void trace_code(const compilation *unit, uintptr_t address)
{
    const clr_domain *domain = unit->heap->domain;
    const size_t size = unit->region.end;
    buffer name = buffer_create(unit->function->memory);

    describe_runtime_method(&name, unit->function->method);
    domain_trace(domain, TRACE_JIT, "%s: %zu bytes", buffer_text(&name), size);
    domain_trace(domain, TRACE_CODE_MAP, "%" PRIxPTR " %zx %s", address, size, buffer_text(&name));
}

static clr_status install(ir_function *function, void *work, clr_error *error)
{
    const compilation *unit = work;
    jit *heap = unit->heap;
    uint8_t *output = NULL;
    const uintptr_t address = code_heap_reserve(heap, unit->region.end, &output);

    TRY(allocated(address != 0 && code_heap_add_region(heap, address, unit->region), error));
    jit_host.link(unit, output, address);
    if (domain_traces(heap->domain, TRACE_JIT | TRACE_CODE_MAP)) {
        trace_code(unit, address);
    }
    function->method->code = (machine_code)address;
    return CLR_OK;
}

const back_end jit_back_end = {
    .name = "jit",
    .wants_drafts = true,
    .start = code_heap_create,
    .generate = generate,
    .install = install,
    .prepare_stack_walk = jit_describe_frames,
    .method_at = jit_method_at,
    .at_fork = code_heap_at_fork,
};
