#include "runtime/fork.h"

#include "runtime/console.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/fibers.h"
#include "runtime/finalizer.h"
#include "runtime/method.h"
#include "runtime/monitor.h"

static void call_forking(clr_thread *thread, const char *name)
{
    runtime_method *method = method_in_core(thread, "System.Threading", "Forking", name, 0);

    if (method != NULL) {
        method_call(thread, method, NULL, NULL, NULL);
    }
}

/* This runs managed code, so none of the engine's locks may be held. */
static void corlib_at_fork(fork_stage stage)
{
    static const char *const names[] = {
        [FORK_BEFORE] = "Before", [FORK_IN_PARENT] = "InParent", [FORK_IN_CHILD] = "InChild"};

    for (uint64_t id = domain_next_with_threads(0); id != 0; id = domain_next_with_threads(id)) {
        clr_thread *thread = thread_attach();
        suspended_exception saved;
        domain_scope scope;

        if (thread == NULL || !domain_enter_by_id(thread, id, &scope)) {
            continue;
        }
        exception_suspend(thread, &saved);
        call_forking(thread, names[stage]);
        exception_barrier_leave(thread, NULL);
        if (stage == FORK_IN_CHILD) {
            thread->domain->was_forked = true;
        }
        domain_leave(thread);
        exception_resume(thread, &saved);
    }
}

void fork_resume(clr_thread *thread)
{
    if (thread->domain->was_forked) {
        thread->domain->was_forked = false;
        call_forking(thread, "Resume");
    }
}

static void heap_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        heap_before_fork();
    } else {
        heap_after_fork(stage == FORK_IN_CHILD);
    }
}

/* In the order in which their locks are taken. */
static void (*const parts[])(fork_stage stage) = {
    corlib_at_fork, scopes_at_fork,     monitors_at_fork, fibers_at_fork,
    heap_at_fork,   finalizers_at_fork, console_at_fork};

static void before(void)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i](FORK_BEFORE);
    }
}

static void in_parent(void)
{
    for (size_t i = COUNT_OF(parts); i-- > 0;) {
        parts[i](FORK_IN_PARENT);
    }
}

static void in_child(void)
{
    for (size_t i = COUNT_OF(parts); i-- > 0;) {
        parts[i](FORK_IN_CHILD);
    }
}

void fork_watch(void)
{
    static atomic_flag is_watching = ATOMIC_FLAG_INIT;

    if (!atomic_flag_test_and_set(&is_watching)) {
        platform_at_fork(before, in_parent, in_child);
    }
}
