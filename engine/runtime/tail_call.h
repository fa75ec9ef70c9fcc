/* Tail calls that keep the stack flat in every back end.
 *
 * The first tail call of a chain becomes a trampoline, which calls the callee. A callee that finds
 * itself named in the thread's tail_callee knows that a trampoline is its caller. It leaves its own
 * tail call with the thread and returns, and the trampoline makes that call. */
#ifndef RUNTIME_TAIL_CALL_H
#define RUNTIME_TAIL_CALL_H

#include "runtime/method.h"

/* The arguments' values follow their addresses. */
typedef struct tail_call {
    runtime_method *callee;
    uint32_t size; /* Of the whole request. */
    uint32_t count;
    uint32_t is_from_trampoline;
    void *arguments[];
} tail_call;

void tail_call_run(clr_thread *thread, tail_call *request, void *result);

#endif
