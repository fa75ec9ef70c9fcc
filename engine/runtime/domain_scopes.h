/* Which threads are in which domain, so that a domain can be interrupted and unloaded. */
#ifndef RUNTIME_DOMAIN_SCOPES_H
#define RUNTIME_DOMAIN_SCOPES_H

#include "base/platform/platform.h"
#include "runtime/ending.h"
#include "runtime/fork.h"
#include "runtime/thread.h"

enum {
    INTERRUPT_LATENCY = 50, /* In milliseconds, for a thread that is waiting. */
};

/* One stay of a thread in a domain. The caller keeps it until the thread leaves. */
typedef struct domain_scope {
    clr_domain *domain;
    clr_thread *thread;
    struct domain_scope *outer; /* The thread's. */
    struct domain_scope *next;  /* The domain's. */
    handler_record *outer_handlers;
    uintptr_t outer_float_mode;
    uintptr_t stack_top; /* No frame of this scope lies above it. The engine's are on the stack. */
    thread_parking parking;
    bool is_interrupted;
    bool is_hosts;       /* It began with clr_enter. */
    ending_state ending; /* Other threads read its cause, under the registry's lock. */
    ending_cause
        waiting_ending; /* From another thread. It interrupts this one until it is taken. */
} domain_scope;

/* Makes a new domain known by its id. */
void domain_open(clr_domain *domain);

/* False means that the domain is being unloaded, or that no domain has that id. Filters outside
 * the scope do not see the exceptions raised within it. */
bool domain_enter(clr_thread *thread, clr_domain *domain, domain_scope *scope);
bool domain_enter_for_host(clr_thread *thread, clr_domain *domain, domain_scope *scope);
bool domain_enter_by_id(clr_thread *thread, uint64_t id, domain_scope *scope);

/* Returns to the domain that the thread left. No exception may be pending. */
void domain_leave(clr_thread *thread);

/* The same, but the thread goes on running. The caller parks it, as the scope's parking says. */
void domain_leave_running(clr_thread *thread);

/* Gives a stack the thread statics of the system thread that now runs it. */
void scope_find_statics(clr_thread *thread);

/* Keeps the domain from being freed while a thread is on its way in. */
void domain_reserve(clr_domain *domain);
void domain_release(clr_domain *domain);

/* Each thread now in the domain gets a ThreadAbortException that no clause catches, at every call,
 * loop and wait until it leaves. */
void domain_interrupt(clr_domain *domain);

/* Gives the ending of the calling thread to the host's scopes in its domain, or to the next one. */
void domain_end_host_calls(const clr_thread *thread);

/* Start the ending of the thread's scope, from the cause that is given or that is waiting. They
 * return false if it was ending already, or if none is waiting. */
bool scope_begin_ending(clr_thread *thread, ending_cause cause);
bool scope_take_ending(clr_thread *thread);

/* Replaces the ending of the thread's scope, and returns the old one, message and all. */
ending_state scope_swap_ending(clr_thread *thread, ending_state next);

/* Returns the lowest id above the given one whose domain needs notice of a fork, or 0. */
uint64_t domain_next_with_threads(uint64_t id);

/* Closes the domain to threads, interrupts those inside, waits for them and destroys it. After a
 * failure it stays closed, and may be unloaded again. A negative timeout waits for ever. */
clr_status domain_unload(uint64_t id, int32_t milliseconds, clr_error *error);

static inline bool thread_is_interrupted(const clr_thread *thread)
{
    return thread->stack_limit == UINTPTR_MAX;
}

/* As platform_condition_wait, but it also gives false once the thread is interrupted. The thread is
 * parked meanwhile, and takes the heap's lock after mutex. */
bool thread_wait(clr_thread *thread, platform_condition *condition, platform_mutex *mutex,
                 int64_t deadline);

void scopes_at_fork(fork_stage stage);

/* Returns the moment that is milliseconds away; a negative number means never. */
int64_t deadline_after(int32_t milliseconds);

#endif
