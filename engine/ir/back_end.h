/* What a back end offers the driver. Any member but the name may be NULL. */
#ifndef IR_BACK_END_H
#define IR_BACK_END_H

#include "ir/ir.h"
#include "runtime/driver.h"

typedef struct back_end {
    const char *name;
    bool interprets;
    bool wants_drafts; /* Its code can count its own calls, and be replaced when it proves hot. */

    /* Prepares a new domain whose methods this back end is to compile. */
    clr_status (*start)(clr_domain *domain, clr_error *error);

    /* Gives the method code that was made beforehand, and says whether there was any. */
    bool (*supply)(clr_domain *domain, runtime_method *method);

    /* generate runs without the domain's lock, so it may use only the function and its arena, in
     * which it leaves its work. install then gives that to the method. If another thread has
     * compiled the same method meanwhile, install is not called. */
    clr_status (*generate)(ir_function *function, void **work, clr_error *error);
    clr_status (*install)(ir_function *function, void *work, clr_error *error);

    /* As in domain_driver. They are called for every domain, started or not. */
    void (*prepare_stack_walk)(clr_domain *domain);
    const runtime_method *(*method_at)(clr_domain *domain, const machine_frame *frame);
    void (*at_fork)(clr_domain *domain, fork_stage stage);
} back_end;

#endif
