/* What the lower layers need from the higher ones. Each domain is handed one of these when it is
 * made, so that no layer has to include one above it. engine/driver fills it in. */
#ifndef RUNTIME_DRIVER_H
#define RUNTIME_DRIVER_H

#include "base/platform/platform.h"
#include "runtime/fork.h"
#include "runtime/object.h"

struct image_sections;
struct native_function;

/* The one form in which every back end calls the functions of ir/helpers.def. */
typedef void *(*helper_function)(clr_thread *thread, void *a, void *b, void *c);

typedef struct {
    /* Gives the method its code or its bytecode. It takes the domain's lock itself. */
    bool (*compile)(clr_thread *thread, runtime_method *method, bool may_draft);

    /* As method_call, for a method that has only bytecode. */
    intptr_t (*interpret)(clr_thread *thread, runtime_method *method, void *first, void *second,
                          void *third);

    const helper_function *helpers; /* By helper_id. */

    /* The rest need the domain's lock. The first lets the system's unwinder pass through all the
     * code so far, and the second returns NULL for a frame that is not managed. */
    void (*prepare_stack_walk)(clr_domain *domain);
    const runtime_method *(*method_at)(clr_domain *domain, const machine_frame *frame);
    void (*at_fork)(clr_domain *domain, fork_stage stage);

    /* These are described in loader/image.h, sandbox/sandbox.h, interop/fixups.h and
     * interop/native.h. */
    clr_status (*field_data)(cli_field *field, uint8_t **out, clr_error *error);
    clr_status (*admit_image)(const module_file *file, clr_error *error);
    clr_status (*admit_type)(cli_type *type, clr_error *error);
    clr_status (*bind_fixups)(arena *memory, struct image_sections *sections, cli_module *module,
                              clr_error *error);
    clr_status (*native_function_for_method)(runtime_method *method, struct native_function **out,
                                             clr_error *error);
    clr_status (*native_function_for_site)(cli_module *module, const cli_signature *site,
                                           struct native_function **out, clr_error *error);
} domain_driver;

#endif
