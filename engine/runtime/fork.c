#include "runtime/fork.h"

#include "runtime/console.h"
#include "runtime/domain_scopes.h"
#include "runtime/finalizer.h"
#include "runtime/monitor.h"

/* In the order in which their locks are taken. */
static void (*const parts[])(fork_stage stage) = {scopes_at_fork, monitors_at_fork,
                                                  finalizers_at_fork, console_at_fork};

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
