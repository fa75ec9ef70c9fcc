/* The engine's state for a stack on which managed code runs, and for the system thread that runs
 * it. Compiled code and hosts are handed the first, which is called a thread because a system
 * thread usually has just one. */
#ifndef RUNTIME_THREAD_H
#define RUNTIME_THREAD_H

#include <stdatomic.h>

#include "heap/heap.h"
#include "runtime/object.h"

typedef struct handler_record handler_record;

/* Is collected memory, so that it outlives its domain for as long as anything names it. */
typedef struct {
    _Atomic(clr_domain *) domain; /* NULL once the domain has ended. */
} domain_token;

/* One thread's thread statics in one domain, in collected memory. */
typedef struct thread_statics {
    uint8_t **blocks;
    uint32_t block_count;
    const domain_token *owner;
    struct thread_statics *next;
} thread_statics;

/* What stays with a system thread, whichever stack it is on. The collector scans it. */
typedef struct {
    clr_thread *own;     /* The stack that it started on. */
    clr_thread *running; /* That one, or a fiber that has borrowed its mutator. */
    thread_statics *all_statics;
} system_thread;

/* What belongs to a stack: its frames, its exception, its limits and its domain. Compiled code
 * reads the first members directly. The collector scans all of them. */
struct clr_thread {
    clr_object *exception;

    /* Code that finds its frame below this calls thread_extend_stack. An interrupt raises it to the
     * top. */
    _Atomic uintptr_t stack_limit;
    handler_record *handlers;
    const handler_record *catcher; /* The filter that accepted the pending exception. */
    int32_t catcher_clause;
    int32_t last_error;          /* For Marshal.GetLastWin32Error. */
    runtime_method *tail_callee; /* See runtime/tail_call.h. */

    /* These two are the system thread's. It lends them to the stack that it is on, so that compiled
     * code finds them with no further load. */
    thread_statics *statics; /* Those for this domain. */
    heap_mutator mutator;

    system_thread *carrier; /* NULL for a fiber that no thread is running. */
    heap_stack *stack;
    clr_domain *domain;
    struct domain_scope *scope;
    clr_object *last_exception; /* The latest that a host was told of. */
    struct tail_call *tail_call;
    const struct managed_frame *interpreted_frames;
    const struct handler_search *search; /* The innermost that is running a filter. */
    uintptr_t stack_floor;               /* Managed code never goes below this. */
    uintptr_t stack_allowance;           /* What stack_limit is when no interrupt is waiting. */
    clr_domain *stack_payer; /* The domain whose memory limit covers this stack, or NULL. */
    size_t stack_charge;     /* What that domain has been charged. */
    int32_t ending_status;
    bool is_ending_a_failure;
    const void *awaited_type;       /* The type_state whose initialiser it is waiting for. */
    clr_object *deferred_exception; /* See interop/callback.h. */
    bool is_in_native_call;
    bool has_refused_callback; /* Native code called back on a stack that was not declared. */
    uint32_t raising_depth;
};

/* Gives the state of the stack that the caller is on, and attaches the system thread if need be. It
 * fails on a stack that was not declared, where the collector could not find references. The
 * second returns NULL then. */
clr_status thread_for_caller(clr_thread **out, clr_error *error);
clr_thread *thread_attach(void);

/* Returns the state of the stack that the calling thread ran managed code on last, or NULL if it is
 * not attached. */
clr_thread *thread_current(void);

/* For runtime/fibers.c. The first returns NULL if there is no memory. The second fills in what a
 * new state needs, for a stack whose bounds are set. */
system_thread *thread_attach_carrier(void);
void thread_set_stack(clr_thread *thread, heap_stack *stack);

/* The first lets a thread that thread_for_caller gave touch references: see heap/heap.h. The second
 * puts it back as it was. A thread in a domain is running, except in a P/Invoke or a wait. */
typedef struct {
    heap_parking heap;
    bool has_borrowed; /* It is a fiber, and took the system thread's mutator. */
} thread_parking;

thread_parking thread_unpark(clr_thread *thread);
void thread_repark(clr_thread *thread, thread_parking parking);

/* For a host's call with a clr_thread that it has kept. Inside a P/Invoke, the thread then runs
 * until that returns. The last raises InvalidOperationException where the first would fail. */
clr_status thread_resume_slowly(clr_thread *thread, clr_error *error);

static inline clr_status thread_resume(clr_thread *thread, clr_error *error)
{
    return heap_is_running(&thread->mutator) ? CLR_OK : thread_resume_slowly(thread, error);
}

bool thread_resume_or_throw(clr_thread *thread);

#define WRONG_STACK_TEXT                                                                          \
    "The stack was not declared with clr_fiber_create, or was reached without clr_fiber_switch, " \
    "so the collector cannot find the objects on it."

/* Raises StackOverflowException, or the exception for a waiting interrupt. */
void thread_poll(clr_thread *thread);

/* Lowers stack_limit by a step, or else does as thread_poll and returns false. A domain with a
 * memory limit pays for the stacks of the threads that it starts, as they are used. */
bool thread_extend_stack(clr_thread *thread);

/* Makes the thread's domain pay for the rest of this stack, until the second is called. */
void thread_meter_stack(clr_thread *thread);
void thread_refund_stack(clr_thread *thread);

/* Says whether the stack has that many bytes to spare. */
bool thread_has_stack(const clr_thread *thread, size_t size);

/* Runs a System.Threading.Thread on a new thread in the same domain. stack_size may be 0. */
bool thread_start(clr_thread *thread, clr_object *subject, size_t stack_size);

#endif
