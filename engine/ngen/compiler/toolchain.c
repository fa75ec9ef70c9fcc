#include "ngen/compiler/toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

static const char *const usual_flags[] = {
    "-O2",
    "-fPIC",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-stack-protector",
    "-fno-asynchronous-unwind-tables",
    "-w",
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

static clr_status start(arena *memory, const toolchain *tools, const char *const *rest,
                        size_t rest_count, clr_error *error)
{
    const size_t count = 1 + COUNT_OF(usual_flags) + tools->flags.count + rest_count;
    const char **arguments = ARENA_ARRAY(memory, const char *, count + 1);
    const char **next = arguments;
    pid_t child = 0;

    TRY(allocated(arguments != NULL, error));
    *next++ = tools->program;
    next = mempcpy(next, usual_flags, sizeof usual_flags);
    for (size_t i = 0; i < tools->flags.count; i++) {
        *next++ = tools->flags.items[i];
    }
    memcpy(next, rest, rest_count * sizeof *rest);

    const int failure =
        posix_spawnp(&child, tools->program, NULL, NULL, (char *const *)arguments, environ);
    if (failure != 0) {
        return clr_fail(error, CLR_IO_ERROR,
                        "%s: %s\n  fix: install a C compiler, or name one with --cc",
                        tools->program, strerror(failure));
    }
    return CLR_OK;
}

static clr_status await_one(const toolchain *tools, clr_error *error)
{
    int status = 0;

    if (wait(&status) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != 0) {
        return clr_fail(error, CLR_IO_ERROR, "%s: it failed on the generated C", tools->program);
    }
    return CLR_OK;
}

static clr_status start_piece(arena *memory, const toolchain *tools, const char *folder,
                              const char *text, text_vector *objects, clr_error *error)
{
    const char *source = arena_format(memory, "%s/%zu.c", folder, objects->count);
    const char *object = arena_format(memory, "%s/%zu.o", folder, objects->count);

    TRY(allocated(source != NULL && object != NULL && VECTOR_PUSH(memory, objects, object), error));
    TRY(file_replace(source, span_of_text(text), error));
    return start(memory, tools, (const char *const[]){"-c", source, "-o", object}, 4, error);
}

/* After a failure, it starts no more but still waits for those that are running. */
static clr_status compile_pieces(arena *memory, const toolchain *tools, const char *folder,
                                 const text_vector *pieces, text_vector *objects, clr_error *error)
{
    clr_status status = CLR_OK;
    size_t started = 0;

    for (size_t finished = 0;
         finished < started || (status == CLR_OK && started < pieces->count);) {
        if (status == CLR_OK && started < pieces->count && started - finished < tools->job_count) {
            status = start_piece(memory, tools, folder, pieces->items[started], objects, error);
            started += status == CLR_OK;
            continue;
        }

        const clr_status ended = await_one(tools, status == CLR_OK ? error : NULL);
        status = status == CLR_OK ? ended : status;
        finished++;
        if (tools->progress != NULL) {
            tools->progress("compiling", finished, pieces->count);
        }
    }
    return status;
}

clr_status toolchain_build(arena *memory, const toolchain *tools, const text_vector *pieces,
                           byte_span *out, clr_error *error)
{
    const char *parent = getenv("TMPDIR");
    char *folder = arena_format(memory, "%s/clrngen-XXXXXX",
                                parent != NULL && parent[0] == '/' ? parent : "/tmp");
    text_vector arguments = {0};

    TRY(allocated(folder != NULL, error));
    if (mkdtemp(folder) == NULL) {
        return clr_fail(error, CLR_IO_ERROR, "%s: %s", folder, strerror(errno));
    }

    const char *library = arena_format(memory, "%s/image.so", folder);
    const char *const linking[] = {"-shared", "-s", "-o", library, "-lm"};
    TRY(allocated(arena_defer(memory, remove_folder, folder) && library != NULL, error));
    TRY(compile_pieces(memory, tools, folder, pieces, &arguments, error));
    for (size_t i = 0; i < COUNT_OF(linking); i++) {
        TRY(allocated(VECTOR_PUSH(memory, &arguments, linking[i]), error));
    }
    TRY(start(memory, tools, arguments.items, arguments.count, error));
    TRY(await_one(tools, error));
    return file_load(memory, library, FILE_SIZE_LIMIT, out, error);
}
