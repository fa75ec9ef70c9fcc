#include "base/platform/children.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/vector.h"

struct child_group {
    arena *memory;
    VECTOR(pid_t) children; /* Each leads a process group, which holds the programs that it runs. */
    sigset_t awaited;
    sigset_t outer_mask;
};

child_group *platform_children_open(arena *memory)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    child_group *group = ARENA_NEW(memory, child_group);
    struct sigaction action;

    if (group == NULL) {
        return NULL;
    }
    group->memory = memory;
    signal(SIGCHLD, SIG_DFL); /* If the parent had it ignored, no status could be collected. */
    sigemptyset(&group->awaited);
    sigaddset(&group->awaited, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&group->awaited, endings[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &group->awaited, &group->outer_mask);
    return group;
}

int platform_children_start(child_group *group, const char *const *arguments)
{
    posix_spawnattr_t attributes;

    if (!VECTOR_RESERVE(group->memory, &group->children, 1) ||
        posix_spawnattr_init(&attributes) != 0) {
        return -ENOMEM;
    }
    posix_spawnattr_setsigmask(&attributes, &group->outer_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    const int failure = posix_spawnp(&group->children.items[group->children.count], arguments[0],
                                     NULL, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    group->children.count += failure == 0;
    return -failure;
}

size_t platform_children_count(const child_group *group)
{
    return group->children.count;
}

bool platform_children_wait(child_group *group, const char **interruption)
{
    int status = 0;
    int received = SIGCHLD;

    assert(group->children.count != 0);
    *interruption = NULL;
    while (received == SIGCHLD) {
        for (size_t i = 0; i < group->children.count; i++) {
            if (waitpid(group->children.items[i], &status, WNOHANG) != 0) {
                group->children.items[i] = group->children.items[--group->children.count];
                return status == 0;
            }
        }
        sigwait(&group->awaited, &received);
    }
    raise(received); /* It stays pending until the group is closed. */
    *interruption = strsignal(received);
    return false;
}

void platform_children_stop(child_group *group)
{
    for (size_t i = 0; i < group->children.count; i++) {
        kill(-group->children.items[i], SIGTERM);
        waitpid(group->children.items[i], NULL, 0);
    }
    group->children.count = 0;
}

void platform_children_close(child_group *group)
{
    pthread_sigmask(SIG_SETMASK, &group->outer_mask, NULL);
}
