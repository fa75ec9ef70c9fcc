/* Walks the managed frames of a running thread.
 *
 * Compiled code pays nothing for this: the system's unwinder finds its frames, from tables that the
 * JIT writes when they are first needed. The interpreter links its own frames on the thread. A
 * method that was inlined has no frame. */
#ifndef RUNTIME_FRAMES_H
#define RUNTIME_FRAMES_H

#include "runtime/thread.h"

typedef struct managed_frame {
    const runtime_method *method;
    uintptr_t bottom; /* No variable of the frame lies below this. Stacks grow downwards. */
    const struct managed_frame *outer; /* The next interpreted one. */
} managed_frame;

/* Visits the frames of the thread's current domain scope, innermost first, for as long as visit
 * returns true. Neither call may hold the domain's lock. */
typedef bool (*frame_visitor)(const managed_frame *frame, void *context);
void thread_walk_frames(clr_thread *thread, frame_visitor visit, void *context);

/* Returns the method that called the innermost running frame of callee, passing over reflection's
 * own methods; NULL if native code called it. */
cli_method *thread_find_caller(clr_thread *thread, const cli_method *callee);

#endif
