#include "base/platform/process.h"

#include <signal.h>
#include <unistd.h>

int32_t platform_process_id(void)
{
    return getpid();
}

const char *platform_variable_at(size_t index)
{
    return environ != NULL ? environ[index] : NULL;
}

/* A write past the limit on file size fails, which is reported, and also raises SIGXFSZ. */
static void release_signals(void *before)
{
    sigset_t too_large;

    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    sigtimedwait(&too_large, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, before, NULL);
}

bool platform_hold_signals(arena *memory)
{
    sigset_t *before = ARENA_NEW(memory, sigset_t);
    sigset_t all;

    if (before == NULL) {
        return false;
    }
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, before);
    return arena_defer(memory, release_signals, before);
}
