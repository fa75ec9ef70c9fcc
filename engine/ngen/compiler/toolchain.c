#include "ngen/compiler/toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

static const char *const usual_flags[] = {"-O2", "-fno-stack-protector", "-w"};

/* These follow the user's flags, because results and stack walks depend on them. */
static const char *const needed_flags[] = {
    "-fPIC", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", "-funwind-tables",
};

/* The signals that end a program are held back for the whole build, and taken while waiting. */
typedef struct {
    arena *memory;
    const toolchain *tools;
    char *folder;
    VECTOR(pid_t) children; /* Each leads a process group, which holds the passes that it runs. */
    sigset_t awaited;
    sigset_t outer_mask;
} build;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

static void hold_signals(build *b)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    struct sigaction action;

    signal(SIGCHLD, SIG_DFL); /* If the parent had it ignored, no status could be collected. */
    sigemptyset(&b->awaited);
    sigaddset(&b->awaited, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&b->awaited, endings[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &b->awaited, &b->outer_mask);
}

static void clean_up(build *b)
{
    for (size_t i = 0; i < b->children.count; i++) {
        kill(-b->children.items[i], SIGTERM);
        waitpid(b->children.items[i], NULL, 0);
    }
    nftw(b->folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

static clr_status spawn(build *b, const char *const *arguments, clr_error *error)
{
    posix_spawnattr_t attributes;

    TRY(allocated(VECTOR_PUSH(b->memory, &b->children, 0) && posix_spawnattr_init(&attributes) == 0,
                  error));
    posix_spawnattr_setsigmask(&attributes, &b->outer_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    const int failure = posix_spawnp(&b->children.items[b->children.count - 1], arguments[0], NULL,
                                     &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    if (failure != 0) {
        b->children.count--;
        return clr_fail(error, CLR_IO_ERROR,
                        "%s: %s\n  fix: install a C compiler, or name one with --cc", arguments[0],
                        strerror(failure));
    }
    return CLR_OK;
}

static clr_status start(build *b, const char *const *rest, size_t rest_count, clr_error *error)
{
    const text_vector *flags = &b->tools->flags;
    const size_t count =
        1 + COUNT_OF(usual_flags) + flags->count + COUNT_OF(needed_flags) + rest_count;
    const char **arguments = ARENA_ARRAY(b->memory, const char *, count + 1);
    const char **next = arguments;

    TRY(allocated(arguments != NULL, error));
    *next++ = b->tools->program;
    next = mempcpy(next, usual_flags, sizeof usual_flags);
    for (size_t i = 0; i < flags->count; i++) {
        *next++ = flags->items[i];
    }
    next = mempcpy(next, needed_flags, sizeof needed_flags);
    memcpy(next, rest, rest_count * sizeof *rest);
    return spawn(b, arguments, error);
}

static clr_status await_one(build *b, clr_error *error)
{
    int status = 0;
    int received = SIGCHLD;

    while (received == SIGCHLD) {
        for (size_t i = 0; i < b->children.count; i++) {
            if (waitpid(b->children.items[i], &status, WNOHANG) != 0) {
                b->children.items[i] = b->children.items[--b->children.count];
                return status == 0
                           ? CLR_OK
                           : clr_fail(error, CLR_IO_ERROR, "%s: it failed on the generated C",
                                      b->tools->program);
            }
        }
        sigwait(&b->awaited, &received);
    }
    raise(received); /* It stays pending until the files are gone. */
    return clr_fail(error, CLR_IO_ERROR, "the build was stopped: %s", strsignal(received));
}

static clr_status start_piece(build *b, const char *text, text_vector *objects, clr_error *error)
{
    const char *source = arena_format(b->memory, "%s/%zu.c", b->folder, objects->count);
    const char *object = arena_format(b->memory, "%s/%zu.o", b->folder, objects->count);

    TRY(allocated(source != NULL && object != NULL && VECTOR_PUSH(b->memory, objects, object),
                  error));
    TRY(file_replace(source, span_of_text(text), error));
    return start(b, (const char *const[]){"-c", source, "-o", object}, 4, error);
}

static clr_status compile_and_link(build *b, const text_vector *pieces, byte_span *out,
                                   clr_error *error)
{
    const char *library = arena_format(b->memory, "%s/image.so", b->folder);
    const char *const linking[] = {"-shared", "-s", "-o", library, "-lm"};
    text_vector arguments = {0};

    TRY(allocated(library != NULL, error));
    for (size_t finished = 0; finished < pieces->count;) {
        if (arguments.count < pieces->count && b->children.count < b->tools->job_count) {
            TRY(start_piece(b, pieces->items[arguments.count], &arguments, error));
            continue;
        }
        TRY(await_one(b, error));
        finished++;
        if (b->tools->progress != NULL) {
            b->tools->progress("compiling", finished, pieces->count);
        }
    }
    for (size_t i = 0; i < COUNT_OF(linking); i++) {
        TRY(allocated(VECTOR_PUSH(b->memory, &arguments, linking[i]), error));
    }
    TRY(start(b, arguments.items, arguments.count, error));
    TRY(await_one(b, error));
    return file_load(b->memory, library, FILE_SIZE_LIMIT, out, error);
}

clr_status toolchain_build(arena *memory, const toolchain *tools, const text_vector *pieces,
                           byte_span *out, clr_error *error)
{
    const char *parent = getenv("TMPDIR");
    build b = {.memory = memory,
               .tools = tools,
               .folder = arena_format(memory, "%s/clrngen-XXXXXX",
                                      parent != NULL && parent[0] == '/' ? parent : "/tmp")};
    clr_status status = CLR_OK;

    TRY(allocated(b.folder != NULL, error));
    hold_signals(&b);
    if (mkdtemp(b.folder) != NULL) {
        status = compile_and_link(&b, pieces, out, error);
        clean_up(&b);
    } else {
        status = clr_fail(error, CLR_IO_ERROR, "%s: %s", b.folder, strerror(errno));
    }
    pthread_sigmask(SIG_SETMASK, &b.outer_mask, NULL);
    return status;
}
