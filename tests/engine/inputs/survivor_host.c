/* Usage: host jit|interpreter SCRIPT METHOD [interrupt]
 * Calls a method of Misbehaving.cs under a memory limit, and reports on standard error how that
 * ended. A second domain must then still work, and both must unload. */
#include <clrkit/clrkit.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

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

static clr_domain *call(char **argv, const char *name, bool interrupts)
{
    clr_domain *domain = NULL;
    clr_thread *thread = NULL;
    clr_assembly *assembly = NULL;
    clr_type *type = NULL;
    clr_method *method = NULL;
    pthread_t watchdog;

    require(clr_domain_create(strcmp(argv[1], "jit") == 0 ? 0 : CLR_DOMAIN_INTERPRET, NULL, &domain,
                              &error));
    clr_domain_limit_memory(domain, MEMORY_LIMIT);
    require(clr_enter(domain, &thread, &error));
    require(clr_load_file(thread, argv[2], &assembly, &error));
    require(clr_find_type(thread, assembly, "Misbehaving", &type, &error));
    require(clr_find_method(thread, type, name, &method, &error));
    if (interrupts) {
        pthread_create(&watchdog, NULL, interrupt_soon, domain);
    }

    const clr_status status = clr_call(thread, method, NULL, NULL, &error);
    if (status == CLR_EXITED) {
        fprintf(stderr, "%s exited with %d: %s\n", name, clr_exit_code(thread), error.message);
        require(clr_find_method(thread, type, "Report", &method, &error));
        require(clr_call(thread, method, NULL, NULL, &error));
    } else {
        fprintf(stderr, "%s %s%s\n", name, status == CLR_OK ? "returned" : "threw ",
                status == CLR_OK ? "" : error.message);
    }
    if (interrupts) {
        pthread_join(watchdog, NULL);
    }
    clr_leave(thread);
    return domain;
}

int main(int argc, char **argv)
{
    struct rusage usage;

    if (argc < 4) {
        return 2;
    }

    clr_domain *first = call(argv, argv[3], argc > 4);
    require(clr_domain_unload(call(argv, "Behave", false), PATIENCE, &error));
    require(clr_domain_unload(first, PATIENCE, &error));
    getrusage(RUSAGE_SELF, &usage);
    fprintf(stderr, "the host survived, %s its limit\n",
            usage.ru_maxrss * 1024 < 3L * MEMORY_LIMIT ? "near" : "far past");
    return 0;
}
