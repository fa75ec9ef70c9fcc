#include "runtime/tail_call.h"

#include "runtime/allocation.h"

static void defer(clr_thread *thread, const tail_call *request)
{
    tail_call *copy = thread_allocate_raw(thread, request->size, true);

    if (copy == NULL) {
        return;
    }

    /* The arguments were on the stack before the copy was made, so a small one needs no barrier. */
    if (request->size > HEAP_SMALL_LIMIT) {
        heap_expose(copy);
    }
    memcpy(copy, request, request->size);
    for (uint32_t i = 0; i < request->count; i++) {
        copy->arguments[i] =
            (uint8_t *)copy + ((const uint8_t *)request->arguments[i] - (const uint8_t *)request);
    }
    thread->tail_call = copy;
}

/* Says whether calling this enters its method's body before any other managed code. */
static bool leads_straight_to_body(const runtime_method *callee)
{
    return callee->role == ROLE_BODY || callee->role == ROLE_UNBOXER ||
           (callee->role == ROLE_OPEN && method_is_static(callee->method));
}

void tail_call_run(clr_thread *thread, tail_call *request, void *result)
{
    if (request->is_from_trampoline != 0) {
        defer(thread, request);
        return;
    }
    while (request != NULL && thread->exception == NULL) {
        runtime_method *callee = request->callee;
        runtime_method *body = callee->method->runtime;
        runtime_method *invoker =
            method_for_variant(thread, callee->method, ROLE_INVOKER, callee->role);

        /* Preparing may run initialisers, which must not find tail_callee set. */
        if (invoker == NULL || !method_prepare(thread, body) || !method_prepare(thread, callee) ||
            !method_prepare(thread, invoker)) {
            return;
        }
        thread->tail_callee = leads_straight_to_body(callee) ? body : NULL;
        method_call(thread, invoker, request->arguments, result, NULL);
        thread->tail_callee = NULL;
        request = thread->tail_call;
        thread->tail_call = NULL;
    }
}
