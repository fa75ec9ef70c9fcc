/* The two ways from compiled code back into the engine that go through a stub, and so keep the
 * caller's registers: compiling a method on its first call, and work that is rarely needed. */
#ifndef JIT_SERVICES_H
#define JIT_SERVICES_H

#include "ir/ir.h"

typedef enum {
    SERVICE_FAULT, /* Plus a fault_kind. */
    SERVICE_NOTE_FRAME = SERVICE_FAULT + FAULT_COUNT,
    SERVICE_EXTEND_STACK,
    SERVICE_FLUSH_LOG,
    SERVICE_OPERATION, /* Plus an ir_operation, which it does whole. */
} service;

/* first and second are the bits of the operands. */
int64_t jit_run_service(uint32_t request, int64_t first, int64_t second);

/* Returns the method's code, or NULL with an exception pending. call_end may be NULL. */
machine_code jit_enter_method(runtime_method *method, const uint8_t *call_end);

#endif
