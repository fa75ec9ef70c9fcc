/* The engine's state for a stack on which managed code runs, and for the system thread that runs
 * it. Compiled code and hosts are handed the first, which is called a thread because a system
 * thread usually has just one. */
#ifndef RUNTIME_THREAD_H
#define RUNTIME_THREAD_H

#include <stdatomic.h>

#include "heap/mutator.h"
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
    clr_thread *running;
    thread_statics *all_statics;
    bool was_registered; /* With the collector, by us. */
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

    system_thread *carrier;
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
    clr_object *ending;      /* See runtime/ending.h. */
    int32_t ending_status;
    bool is_ending_a_failure;
    const void *awaited_type;       /* The type_state whose initialiser it is waiting for. */
    clr_object *deferred_exception; /* See interop/callback.h. */
    bool is_in_native_call;
    uint32_t raising_depth;
};

/* Returns the calling thread's state, making it if need be; NULL if there is no memory. It lasts
 * until the thread ends. */
clr_thread *thread_attach(void);

/* The same, but it returns NULL for a thread that is not attached. */
clr_thread *thread_current(void);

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
