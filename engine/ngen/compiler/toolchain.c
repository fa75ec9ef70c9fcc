#include "ngen/compiler/toolchain.h"

#include "base/file.h"
#include "base/platform/children.h"
#include "base/platform/paths.h"

static const char *const usual_flags[] = {"-O2", "-fno-stack-protector", "-w"};

/* These follow the user's flags, because results and stack walks depend on them. */
static const char *const needed_flags[] = {
    "-fPIC", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", "-funwind-tables",
};

typedef struct {
    arena *memory;
    const toolchain *tools;
    child_group *compilers;
    char folder[PLATFORM_PATH_SIZE];
} build;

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

    const int result = platform_children_start(b->compilers, arguments);
    return result == 0 ? CLR_OK
                       : clr_fail(error, CLR_IO_ERROR,
                                  "%s: %s\n  fix: install a C compiler, or name one with --cc",
                                  arguments[0], strerror(-result));
}

static clr_status await_one(build *b, clr_error *error)
{
    const char *interruption = NULL;

    if (platform_children_wait(b->compilers, &interruption)) {
        return CLR_OK;
    }
    return interruption != NULL
               ? clr_fail(error, CLR_IO_ERROR, "the build was stopped: %s", interruption)
               : clr_fail(error, CLR_IO_ERROR, "%s: it failed on the generated C",
                          b->tools->program);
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
        if (arguments.count < pieces->count &&
            platform_children_count(b->compilers) < b->tools->job_count) {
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
    build b = {.memory = memory, .tools = tools, .compilers = platform_children_open(memory)};
    clr_status status = CLR_OK;

    TRY(allocated(b.compilers != NULL, error));

    const int result = platform_make_temporary_folder("clrngen", b.folder);
    if (result == 0) {
        status = compile_and_link(&b, pieces, out, error);
        platform_children_stop(b.compilers);
        platform_remove_tree(b.folder);
    } else {
        status = clr_fail(error, CLR_IO_ERROR, "%s: %s", b.folder, strerror(-result));
    }
    platform_children_close(b.compilers);
    return status;
}
