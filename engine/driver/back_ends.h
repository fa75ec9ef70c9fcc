/* The back ends that this build has. No other file knows which those are. */
#ifndef DRIVER_BACK_ENDS_H
#define DRIVER_BACK_ENDS_H

#include "ir/back_end.h"

/* In order of preference, and then NULL. */
extern const back_end *const back_ends[];

/* Chooses the back end that compiles the domain's methods, and starts it. */
clr_status back_ends_start(clr_domain *domain, clr_error *error);

/* These ask each back end in turn. */
bool back_ends_supply(clr_domain *domain, runtime_method *method);
void back_ends_prepare_stack_walk(clr_domain *domain);
const runtime_method *back_ends_method_at(clr_domain *domain, const machine_frame *frame);
void back_ends_at_fork(clr_domain *domain, fork_stage stage);

/* These pass a call on to one back end. Only code that it made can lead to them, so in a build
 * that lacks it they are never called. */
ir_cell driver_interpret(clr_thread *thread, runtime_method *method, const ir_cell *arguments,
                         void *struct_result);
void driver_bind_image(clr_thread *thread, uint32_t slot, uint32_t list);
void driver_note_image_frame(clr_thread *thread, uint32_t slot, uint32_t entity);

#endif
