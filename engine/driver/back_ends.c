/* The build defines HAS_IMAGES, HAS_JIT and HAS_INTERPRETER, each as 0 or 1. */
#include "driver/back_ends.h"

#include "driver/driver.h"
#include "interp/interpreter.h"
#include "jit/jit.h"
#include "ngen/loader.h"

/* Names something of a back end only if the build has it. The compiler sees both sides. */
#define IF_BUILT(is_built, present, absent) __builtin_choose_expr(is_built, present, absent)

const back_end *const back_ends[] = {
#if HAS_IMAGES
    &images_back_end,
#endif
#if HAS_JIT
    &jit_back_end,
#endif
#if HAS_INTERPRETER
    &interpreter_back_end,
#endif
    NULL,
};

clr_status back_ends_start(clr_domain *domain, clr_error *error)
{
    const domain_options *options = &domain->options;

    for (const back_end *const *next = back_ends; *next != NULL && !options->is_for_image; next++) {
        const back_end *end = *next;

        if (end->generate != NULL && (end->interprets || !options->should_interpret)) {
            domain->compiler = end;
            return end->start != NULL ? end->start(domain, error) : CLR_OK;
        }
    }
    if (options->should_interpret) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "this engine was built without the interpreter\n"
                        "  fix: add 'interpreter' to CLRKIT_BACK_ENDS");
    }
    return CLR_OK; /* Every method must then come from a native image. */
}

bool back_ends_supply(clr_domain *domain, runtime_method *method)
{
    for (const back_end *const *end = back_ends; *end != NULL; end++) {
        if ((*end)->supply != NULL && (*end)->supply(domain, method)) {
            return true;
        }
    }
    return false;
}

void back_ends_prepare_stack_walk(clr_domain *domain)
{
    for (const back_end *const *end = back_ends; *end != NULL; end++) {
        if ((*end)->prepare_stack_walk != NULL) {
            (*end)->prepare_stack_walk(domain);
        }
    }
}

const runtime_method *back_ends_method_at(clr_domain *domain, const machine_frame *frame)
{
    const runtime_method *method = NULL;

    for (const back_end *const *end = back_ends; *end != NULL && method == NULL; end++) {
        method = (*end)->method_at != NULL ? (*end)->method_at(domain, frame) : NULL;
    }
    return method;
}

void back_ends_at_fork(clr_domain *domain, fork_stage stage)
{
    for (const back_end *const *end = back_ends; *end != NULL; end++) {
        if ((*end)->at_fork != NULL) {
            (*end)->at_fork(domain, stage);
        }
    }
}

ir_cell driver_interpret(clr_thread *thread, runtime_method *method, const ir_cell *arguments,
                         void *struct_result)
{
    assert(method->bytecode != NULL); /* So the interpreter is in this build. */
    return IF_BUILT(HAS_INTERPRETER, interpret_with(thread, method, arguments, struct_result),
                    (ir_cell){.I64 = 0});
}

void driver_bind_image(clr_thread *thread, uint32_t slot, uint32_t list)
{
    IF_BUILT(HAS_IMAGES, native_images_bind(thread, slot, list), assert(HAS_IMAGES));
}

void driver_note_image_frame(clr_thread *thread, uint32_t slot, uint32_t entity)
{
    IF_BUILT(HAS_IMAGES, native_images_note_frame(thread, slot, entity), assert(HAS_IMAGES));
}

clr_status domain_add_native_image(clr_domain *domain, const clr_native_image *image,
                                   clr_error *error)
{
    domain_lock(domain);

    const clr_status status = IF_BUILT(HAS_IMAGES, native_images_offer(domain, image, error),
                                       clr_fail(error, CLR_UNSUPPORTED,
                                                "this engine was built without native images\n"
                                                "  fix: add 'images' to CLRKIT_BACK_ENDS"));
    domain_unlock(domain);
    return status;
}
