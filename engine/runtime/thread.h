/* The engine's state for one native thread. */
#ifndef RUNTIME_THREAD_H
#define RUNTIME_THREAD_H

#include <stdatomic.h>

#include "runtime/object.h"

typedef struct handler_record handler_record;

enum {
    HEAP_GRANULE = 16,
    HEAP_SMALL_LIMIT = 512, /* Objects up to this size come from a thread's free lists. */
    HEAP_LIST_COUNT = HEAP_SMALL_LIMIT / HEAP_GRANULE + 1,
};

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

/* Compiled code reads the first members directly. The collector scans all of them. */
struct clr_thread {
    clr_object *exception;

    /* Code that finds its frame below this calls thread_extend_stack. An interrupt raises it to the
     * top. */
    _Atomic uintptr_t stack_limit;
    handler_record *handlers;
    const handler_record *catcher; /* The filter that accepted the pending exception. */
    int32_t catcher_clause;
    int32_t last_error; /* For Marshal.GetLastWin32Error. */
    thread_statics *statics;
    runtime_method *tail_callee;          /* See runtime/tail_call.h. */
    void *free_lists[2][HEAP_LIST_COUNT]; /* By whether objects hold references, then granules. */

    clr_domain *domain;
    struct domain_visit *visit;
    clr_object *last_exception; /* The latest that a host was told of. */
    struct tail_call *tail_call;
    thread_statics *all_statics;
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
    bool was_registered; /* With the collector, by us. */
    clr_thread *next;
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

/* Calls visit for each attached thread. Only for the collector, while the world is stopped. */
void thread_visit_all(void (*visit)(clr_thread *thread));

#endif
