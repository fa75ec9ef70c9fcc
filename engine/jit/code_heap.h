/* A domain's machine code, and the stubs that all of it shares. */
#ifndef JIT_CODE_HEAP_H
#define JIT_CODE_HEAP_H

#include "jit/unwind.h"
#include "runtime/fork.h"

typedef struct jit {
    clr_domain *domain;
    code_pages pages;
    size_t size;
    void *forked_pages; /* During a fork, the child's copy of them. */
    unwind_index unwind;

    /* Each stub keeps every register that may be allocated. The first calls jit_run_service. The
     * others take a runtime_method in the target's callee_register, call jit_enter_method and go on
     * to the method; the last also points the direct call that led to it at the method's code. */
    uintptr_t service_stub;
    uintptr_t lazy_stub;
    uintptr_t patching_stub;
} jit;

/* Gives the domain its jit. */
clr_status code_heap_create(clr_domain *domain, clr_error *error);

/* Returns the address of room for code, or 0 if the heap is full, and gives the view through which
 * to write it. This and the next need the domain's lock. */
uintptr_t code_heap_reserve(jit *heap, size_t size, uint8_t **writable);

/* Records a region of the code that was put at address. Its offsets are given from there. */
bool code_heap_add_region(jit *heap, uintptr_t address, code_region region);

/* Says whether code anywhere in the heap can name address by its distance. */
bool code_heap_reaches(const jit *heap, uintptr_t address);

void code_heap_at_fork(clr_domain *domain, fork_stage stage);

#endif
