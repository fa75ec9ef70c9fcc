/* Usage: host jit|interpreter SCRIPT METHOD [interrupt|twice|return]
 * Calls a method of Misbehaving.cs under a memory limit, and reports on standard error how that
 * ended. A second domain must then still work, and both must unload. "twice" calls it in another
 * domain first, and "return" enters again after a thread of the script has ended. */
#include <clrkit/clrkit.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    MEMORY_LIMIT = 32 << 20,
    PATIENCE = 60000, /* In milliseconds. */
};

static clr_error error;

static void require(clr_status status)
{
    if (status != CLR_OK) {
        fprintf(stderr, "host: %s\n", error.message);
        exit(1);
    }
}

/* The pause lets the script get stuck. It would be stopped just the same without one. */
static void *interrupt_soon(void *domain)
{
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    clr_domain_interrupt(domain);
    return NULL;
}

static clr_method *find(clr_thread *thread, const char *script, const char *name)
{
    clr_assembly *assembly = NULL;
    clr_type *type = NULL;
    clr_method *method = NULL;

    require(clr_load_file(thread, script, &assembly, &error));
    require(clr_find_type(thread, assembly, "Misbehaving", &type, &error));
    require(clr_find_method(thread, type, name, &method, &error));
    return method;
}

static void call_and_report(clr_domain *domain, const char *script, const char *name,
                            bool interrupts)
{
    clr_thread *thread = NULL;
    pthread_t watchdog;

    require(clr_enter(domain, &thread, &error));

    clr_method *method = find(thread, script, name);
    if (interrupts) {
        pthread_create(&watchdog, NULL, interrupt_soon, domain);
    }

    const clr_status status = clr_call(thread, method, NULL, NULL, &error);
    if (status == CLR_EXITED) {
        fprintf(stderr, "%s exited with %d: %s\n", name, clr_exit_code(thread), error.message);
        require(clr_call(thread, find(thread, script, "Report"), NULL, NULL, &error));
    } else {
        fprintf(stderr, "%s %s%s\n", name, status == CLR_OK ? "returned" : "threw ",
                status == CLR_OK ? "" : error.message);
    }
    if (interrupts) {
        pthread_join(watchdog, NULL);
    }
    clr_leave(thread);
}

static clr_domain *call(char **argv, const char *name, bool interrupts)
{
    clr_domain *domain = NULL;

    require(clr_domain_create(strcmp(argv[1], "jit") == 0 ? 0 : CLR_DOMAIN_INTERPRET, NULL, &domain,
                              &error));
    clr_domain_limit_memory(domain, MEMORY_LIMIT);
    call_and_report(domain, argv[2], name, interrupts);
    return domain;
}

static void post(void *semaphore, const char *text)
{
    (void)text;
    sem_post(semaphore);
}

/* The method's thread waits for the end of its input, which comes once the host has left. */
static clr_domain *call_and_return(char **argv)
{
    static sem_t reported;
    int ends[2];

    if (pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0 || sem_init(&reported, 0, 0) != 0) {
        exit(1);
    }

    clr_domain *domain = call(argv, argv[3], false);
    clr_domain_on_unhandled(domain, post, &reported);
    close(ends[1]);
    while (sem_wait(&reported) != 0) {
        /* A signal of the collector's has cut the wait short. */
    }
    call_and_report(domain, argv[2], "Report", false);
    return domain;
}

int main(int argc, char **argv)
{
    struct rusage usage;

    if (argc < 4) {
        return 2;
    }

    const char *mode = argc > 4 ? argv[4] : "";
    if (strcmp(mode, "twice") == 0) {
        require(clr_domain_unload(call(argv, argv[3], false), PATIENCE, &error));
    }

    clr_domain *first = strcmp(mode, "return") == 0
                            ? call_and_return(argv)
                            : call(argv, argv[3], strcmp(mode, "interrupt") == 0);
    require(clr_domain_unload(call(argv, "Behave", false), PATIENCE, &error));
    require(clr_domain_unload(first, PATIENCE, &error));
    getrusage(RUSAGE_SELF, &usage);
    fprintf(stderr, "the host survived, %s its limit\n",
            usage.ru_maxrss * 1024 < 3L * MEMORY_LIMIT ? "near" : "far past");
    return 0;
}
