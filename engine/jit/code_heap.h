/* A domain's machine code, and the stubs that all of it shares. */
#ifndef JIT_CODE_HEAP_H
#define JIT_CODE_HEAP_H

#include "jit/assembler.h"
#include "jit/jit.h"
#include "jit/unwind.h"
#include "runtime/platform.h"

/* Work that compiled code rarely needs. It pushes one of these, with the operands in RAX and R11,
 * and calls the service stub, which keeps every register that can be allocated. */
typedef enum {
    SERVICE_FAULT, /* Plus a fault_kind. */
    SERVICE_NOTE_FRAME = SERVICE_FAULT + FAULT_COUNT,
    SERVICE_EXTEND_STACK,
    SERVICE_OPERATION, /* Plus an ir_operation. */
} service;

struct jit {
    clr_domain *domain;
    code_pages pages;
    size_t size;
    void *forked_pages; /* During a fork, the child's copy of them. */
    unwind_index unwind;

    uintptr_t service_stub;
    uintptr_t lazy_stub;     /* Takes a runtime_method in R10. */
    uintptr_t patching_stub; /* The same, and it points a direct call that led to it at the code. */

    uint32_t features; /* CPUID leaf 1's ECX, or 0 until it is needed: asking is slow in a VM. */
};

/* Copies constants or links code into the heap, and returns the address; 0 if it is full. */
uintptr_t code_heap_add_data(jit *heap, const void *bytes, size_t size);
uintptr_t code_heap_add_code(jit *heap, assembler *as);

/* Records a region of the code that was added at address. Its offsets are given from there. */
bool code_heap_add_region(jit *heap, uintptr_t address, code_region region);

/* Says whether code anywhere in the heap can name address by its distance. */
bool code_heap_reaches(const jit *heap, uintptr_t address);

bool code_heap_add_stubs(jit *heap);

#endif
