#include "runtime/frames.h"

#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/method.h"

typedef struct {
    clr_domain *domain;
    const managed_frame *interpreted; /* The next that has not been visited. */
    uintptr_t end;                    /* Frames above this belong to an outer scope. */
    frame_visitor visit;
    void *context;
    bool is_done;
} frame_walk;

static void offer(frame_walk *walk, const managed_frame *frame)
{
    walk->is_done =
        walk->is_done || frame->bottom > walk->end || !walk->visit(frame, walk->context);
}

static void offer_interpreted_below(frame_walk *walk, uintptr_t address)
{
    for (; walk->interpreted != NULL && walk->interpreted->bottom < address && !walk->is_done;
         walk->interpreted = walk->interpreted->outer) {
        if (domain_of(walk->interpreted->method->method->parent) == walk->domain) {
            offer(walk, walk->interpreted);
        }
    }
}

static bool visit_machine_frame(const machine_frame *frame, void *context)
{
    frame_walk *walk = context;

    offer_interpreted_below(walk, frame->bottom);
    domain_lock(walk->domain);

    const runtime_method *method = walk->domain->driver->method_at(walk->domain, frame);
    domain_unlock(walk->domain);
    if (method != NULL) {
        offer(walk, &(managed_frame){.method = method, .bottom = frame->bottom});
    }
    return !walk->is_done;
}

void thread_walk_frames(clr_thread *thread, frame_visitor visit, void *context)
{
    frame_walk walk = {.domain = thread->domain,
                       .interpreted = thread->interpreted_frames,
                       .end = thread->scope->stack_top,
                       .visit = visit,
                       .context = context};

    domain_lock(thread->domain);
    thread->domain->driver->prepare_stack_walk(thread->domain);
    domain_unlock(thread->domain);
    platform_walk_stack(visit_machine_frame, &walk);
    offer_interpreted_below(&walk, UINTPTR_MAX);
}

typedef struct {
    const cli_method *callee; /* NULL once its frame has been passed. */
    cli_method *caller;
} caller_search;

static bool is_part_of_reflection(const cli_method *method)
{
    const cli_type *type = method->parent;

    return type->module == type->system->core &&
           (strcmp(type->name_space, "System.Reflection") == 0 ||
            strcmp(type->name, "Activator") == 0 || strcmp(type->name, "Delegate") == 0 ||
            strcmp(type->name, "Type") == 0);
}

static bool look_for_caller(const managed_frame *frame, void *context)
{
    caller_search *search = context;
    cli_method *method = frame->method->method;

    if (search->callee != NULL) {
        search->callee = method == search->callee ? NULL : search->callee;
    } else if ((frame->method->role == ROLE_BODY || frame->method->role == ROLE_FILTER) &&
               !is_part_of_reflection(method)) {
        search->caller = method;
    }
    return search->caller == NULL;
}

cli_method *thread_find_caller(clr_thread *thread, const cli_method *callee)
{
    caller_search search = {.callee = callee};

    thread_walk_frames(thread, look_for_caller, &search);
    return search.caller;
}
