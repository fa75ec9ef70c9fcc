#include "jit/services.h"

#include "jit/target.h"
#include "runtime/domain.h"
#include "runtime/statics.h"

machine_code jit_enter_method(runtime_method *method, const uint8_t *call_end)
{
    clr_thread *thread = thread_current();
    const bool is_hot = method->is_draft && method->calls_left < 0;

    if (!(is_hot ? method_optimise(thread, method) : method_prepare(thread, method))) {
        return NULL;
    }

    const machine_code code = method->code;
    jit_host.patch_call(thread->domain->jit, call_end, code);
    return code;
}

static ir_cell perform(clr_thread *thread, ir_operation operation, ir_cell a, ir_cell b)
{
    ir_cell result = {.I64 = 0};

    if (operation == IR_NEW) {
        result.pointer = object_new(thread, a.pointer);
    } else if (operation == IR_NEW_ARRAY) {
        result.pointer = array_new(thread, a.pointer, (intptr_t)b.I64);
    } else if (operation == IR_LOOKUP) {
        result.pointer = class_lookup(thread, a.pointer, (uint32_t)b.I32);
    } else if (operation == IR_INITIALISE) {
        type_state_initialise(thread, a.pointer);
    } else {
        assert(operation == IR_POLL);
        thread_poll(thread);
    }
    return result;
}

int64_t jit_run_service(uint32_t request, int64_t first, int64_t second)
{
    const ir_operation operation = (ir_operation)(request - SERVICE_OPERATION);
    const ir_cell a = {.I64 = first};
    const ir_cell b = {.I64 = second};
    ir_cell result = {.I64 = 0};

    if (request < SERVICE_NOTE_FRAME) {
        throw_fault(thread_current(), (fault_kind)(request - SERVICE_FAULT));
    } else if (request == SERVICE_NOTE_FRAME) {
        exception_note_frame(thread_current(), a.pointer);
    } else if (request == SERVICE_EXTEND_STACK) {
        thread_extend_stack(thread_current());
    } else if (request == SERVICE_FLUSH_LOG) {
        heap_flush_log(&thread_current()->mutator);
    } else if (ir_has(operation, IS_ARITHMETIC)) {
        ir_evaluate(operation, a, b, &result);
    } else {
        result = perform(thread_current(), operation, a, b);
    }
    return result.I64;
}
