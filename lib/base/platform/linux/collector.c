#include "base/platform/collector.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    INTERRUPTION = SIGPWR,
};

static bool (*handle_interruption)(void);
static struct sigaction earlier_action;

size_t platform_reservable_size(void)
{
    const uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * platform_page_bytes();
    uint64_t size = MIN_OF(memory * 2, (uint64_t)SIZE_MAX / 4);
    struct rlimit limit;

    /* The rest of the process needs addresses too. */
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        size = MIN_OF(size, (uint64_t)limit.rlim_cur / 2);
    }
    return (size_t)size;
}

void *platform_reserve(size_t size)
{
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return start != MAP_FAILED ? start : NULL;
}

bool platform_discard(void *start, size_t size)
{
    const size_t page = platform_page_bytes();
    const uintptr_t from = (uintptr_t)align_up((uintptr_t)start, page);
    const uintptr_t to = ((uintptr_t)start + size) / page * page;

    return from >= to || madvise((void *)from, to - from, MADV_DONTNEED) == 0;
}

bool platform_is_mapped(uintptr_t address, size_t size)
{
    return msync((void *)address, size, MS_ASYNC) == 0;
}

static sem_t *own_semaphore(platform_semaphore *semaphore)
{
    _Static_assert(sizeof(sem_t) <= sizeof *semaphore, "the system's semaphore fits in ours");
    return (sem_t *)semaphore;
}

void platform_semaphore_init(platform_semaphore *semaphore)
{
    sem_init(own_semaphore(semaphore), 0, 0);
}

void platform_semaphore_post(platform_semaphore *semaphore)
{
    sem_post(own_semaphore(semaphore));
}

void platform_semaphore_wait(platform_semaphore *semaphore)
{
    while (sem_wait(own_semaphore(semaphore)) != 0) {
        assert(errno == EINTR);
    }
}

platform_thread platform_thread_self(void)
{
    return (platform_thread)pthread_self();
}

static void on_signal(int number, siginfo_t *details, void *context)
{
    if (handle_interruption() || earlier_action.sa_handler == SIG_DFL ||
        earlier_action.sa_handler == SIG_IGN) {
        return;
    }
    if ((earlier_action.sa_flags & SA_SIGINFO) != 0) {
        earlier_action.sa_sigaction(number, details, context);
    } else {
        earlier_action.sa_handler(number);
    }
}

bool platform_on_interruption(bool (*handle)(void))
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};

    /* A host's own handler might call managed code, which a stopped thread must not run. */
    sigfillset(&action.sa_mask);
    handle_interruption = handle;
    return sigaction(INTERRUPTION, &action, &earlier_action) == 0;
}

void platform_allow_interruption(void)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, INTERRUPTION);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void platform_interrupt(platform_thread thread)
{
    pthread_kill((pthread_t)thread, INTERRUPTION);
}
