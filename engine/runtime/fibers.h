/* Stacks that a host has made itself. Each has a clr_thread of its own, which holds its frames, its
 * domain and the monitors that it owns.
 *
 * What belongs to the system thread, which is its mutator and its thread statics, is at home in the
 * clr_thread of that thread's own stack. A fiber borrows it when it enters its first domain or is
 * resumed, and gives it back when it leaves its last domain or is suspended. */
#ifndef RUNTIME_FIBERS_H
#define RUNTIME_FIBERS_H

#include "runtime/fork.h"
#include "runtime/thread.h"

typedef struct clr_fiber clr_fiber;

clr_status fiber_create(void *memory, size_t size, clr_fiber **out, clr_error *error);
clr_status fiber_destroy(clr_fiber *fiber, clr_error *error);

/* Calls suspend with the calling stack parked. That may return on another system thread. */
void fiber_switch(void (*suspend)(void *context), void *context);

/* Returns the state of the declared stack around an address, or NULL. */
clr_thread *fiber_at(uintptr_t address);

/* The system thread is parked for both. */
void fiber_borrow(clr_thread *fiber, system_thread *carrier);
void fiber_give_back(clr_thread *fiber);

void fibers_at_fork(fork_stage stage);

#endif
