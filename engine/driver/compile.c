/* The domain's lock is held while the method is imported, and again while its code is installed.
 * The passes and the back end run between the two without it, so threads compile side by side. Two
 * that want the same method both compile it, and the later result is dropped. */
#include "driver/compile.h"

#include "driver/back_ends.h"
#include "ir/import/summary.h"
#include "ir/passes.h"
#include "runtime/budget.h"
#include "runtime/domain.h"
#include "runtime/statics.h"
#include "types/describe.h"

enum {
    DRAFT_CALL_LIMIT = 10000,
};

static bool has_good_enough_code(const runtime_method *method, bool may_draft)
{
    return method->is_ready && (may_draft || !method->is_draft);
}

/* Most methods run only a few times, and inlining into them would cost more than it saves. One with
 * a loop might never be entered again, so it has no draft. */
static bool deserves_only_draft(const clr_domain *domain, runtime_method *method)
{
    const method_summary *summary = NULL;

    return domain->compiler->wants_drafts && !domain->options.skips_drafts &&
           method->role == ROLE_BODY && method_has_il(method->method) &&
           method_summarise(method->method, &summary, NULL) == CLR_OK && !summary->has_loop;
}

/* Other threads read these without the lock, is_ready first. */
static void publish(runtime_method *method, bool is_draft)
{
    method->ready_code = method->code;
    method->is_draft = is_draft;
    method->is_ready = true;
}

/* Is entered and left with the lock held. */
static clr_status translate(clr_domain *domain, runtime_method *method, bool may_draft,
                            arena *scratch, clr_error *error)
{
    const bool is_draft = may_draft && deserves_only_draft(domain, method);
    ir_function function;
    void *work = NULL;

    domain->types.scratch_limit = scratch->limit;
    TRY(ir_import(scratch, method, is_draft, &function, error));
    domain_unlock(domain);

    clr_status status = ir_optimise(&function, error);
    if (status == CLR_OK) {
        status = domain->compiler->generate(&function, &work, error);
    }
    domain_lock(domain);
    if (has_good_enough_code(method, is_draft)) {
        return CLR_OK;
    }
    TRY(status);
    if (is_draft) {
        method->calls_left = DRAFT_CALL_LIMIT;
    }
    TRY(domain->compiler->install(&function, work, error));
    publish(method, is_draft);
    return CLR_OK;
}

static clr_status provide_code(clr_domain *domain, runtime_method *method, bool may_draft,
                               clr_error *error)
{
    if (has_good_enough_code(method, may_draft)) {
        return CLR_OK;
    }
    if (back_ends_supply(domain, method)) {
        publish(method, false);
        return CLR_OK;
    }
    if (domain->compiler == NULL) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "no native image has %s, and this engine has neither a JIT nor an "
                        "interpreter",
                        method_description(method->method));
    }

    arena scratch = {.limit = budget_working_room(domain)};
    const clr_status status = translate(domain, method, may_draft, &scratch, error);
    arena_destroy(&scratch);
    return status;
}

/* Runs what entering the method would run first, so that its code need not test for that. */
static bool run_entry_initialisers(clr_thread *thread, cli_method *method)
{
    domain_lock(thread->domain);

    const bool triggers = method_triggers_initialiser(method);
    domain_unlock(thread->domain);
    return module_initialise(thread, method->parent->module) &&
           (!triggers || type_initialise(thread, method->parent));
}

/* A script that has used up its memory must still be able to exit, or to fail an assertion. corlib
 * has only so many methods that are not generic, and their code still counts against later work. */
static bool is_always_compiled(const cli_method *method)
{
    return method->parent->module == method->parent->system->core && method->arguments.count == 0 &&
           method->parent->arguments.count == 0;
}

bool compile_method(clr_thread *thread, runtime_method *method, bool may_draft)
{
    clr_domain *domain = thread->domain;
    clr_error error;

    if (!thread_has_stack(thread, 0)) {
        thread_poll(thread);
        return false;
    }
    if ((!is_always_compiled(method->method) && !budget_charge(thread, 0)) ||
        (method->role == ROLE_BODY && !run_entry_initialisers(thread, method->method))) {
        return false;
    }
    domain_lock(domain);

    clr_status status = provide_code(domain, method, may_draft, &error);
    if (status == CLR_NO_MEMORY && domain->memory_limit != 0) {
        /* Garbage counts against the limit until it has been measured away. */
        domain_unlock(domain);
        budget_measure(thread);
        domain_lock(domain);
        status = provide_code(domain, method, may_draft, &error);
    }
    return unlock_or_throw(thread, status, &error);
}
