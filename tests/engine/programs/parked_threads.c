/* A library whose worker has every signal blocked, as audio libraries' workers do. */
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t (*tick_function)(void);

void start_worker(tick_function tick);
int32_t count_broken_waits(void);

static void *run(void *subject)
{
    const tick_function tick = *(tick_function *)subject;

    while (tick() != 0) {
        poll(NULL, 0, 1);
    }
    return NULL;
}

void start_worker(tick_function tick)
{
    static tick_function given;
    sigset_t all;
    sigset_t old;
    pthread_t worker;

    given = tick;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    pthread_create(&worker, NULL, run, &given);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
}

int32_t count_broken_waits(void)
{
    int32_t count = 0;

    for (int i = 0; i < 10; i++) {
        count += poll(NULL, 0, 5) != 0;
    }
    return count;
}
