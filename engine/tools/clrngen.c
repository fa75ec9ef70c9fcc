/* clrngen: makes and manages native images. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/diagnostic.h"
#include "base/file.h"
#include "loader/image.h"
#include "ngen/compiler/cache.h"
#include "ngen/compiler/toolchain.h"
#include "runtime/domain.h"

static const char help[] =
    "Usage: clrngen install [OPTION]... ASSEMBLY\n"
    "       clrngen uninstall ASSEMBLY\n"
    "       clrngen list\n"
    "       clrngen --emit-c [OPTION]... ASSEMBLY\n"
    "Compiles ASSEMBLY, and what it needs, through C to a native image. clrrun uses an image for\n"
    "as long as all that it was made from stays the same.\n"
    "\n"
    "  -o, --output FILE    write FILE, and not to the cache; clrrun looks for ASSEMBLY.ni.so\n"
    "  -L, --search DIR     look for assemblies in DIR too\n"
    "      --corlib FILE    use FILE as the core library\n"
    "      --interruptible  let a host interrupt its loops, as embedded domains need\n"
    "      --cc PROGRAM     the C compiler; the default is cc\n"
    "      --cflag FLAG     pass FLAG to it, after -O2\n"
    "  -j, --jobs COUNT     run that many at once; the default is one for each processor\n"
    "      --emit-c         write interruptible C, to link into a host\n"
    "      --name NAME      the C name of that image; the default is " IMAGE_SYMBOL "\n"
    "  -v, --verbose        say how many methods were compiled\n"
    "  -h, --help           show this text\n"
    "      --version        show the version\n"
    "\n"
    "The cache is $XDG_CACHE_HOME/clrkit, or ~/.cache/clrkit.\n"
    "Exit status: 0 done, 1 the input is at fault, 2 the call is wrong.\n"
    "\n"
    "Examples:\n"
    "  clrngen install game.exe\n"
    "  clrngen install game.exe -o game.exe.ni.so\n"
    "  clrngen --emit-c --name game_image Game.dll -o game_image.c\n";

enum {
    OPTION_CC = 0x100,
    OPTION_CFLAG,
    OPTION_CORLIB,
    OPTION_EMIT_C,
    OPTION_INTERRUPTIBLE,
    OPTION_NAME,
    OPTION_VERSION,
    JOB_LIMIT = 1024,
};

static const struct option long_options[] = {
    {"cc", required_argument, NULL, OPTION_CC},
    {"cflag", required_argument, NULL, OPTION_CFLAG},
    {"corlib", required_argument, NULL, OPTION_CORLIB},
    {"emit-c", no_argument, NULL, OPTION_EMIT_C},
    {"help", no_argument, NULL, 'h'},
    {"interruptible", no_argument, NULL, OPTION_INTERRUPTIBLE},
    {"jobs", required_argument, NULL, 'j'},
    {"name", required_argument, NULL, OPTION_NAME},
    {"output", required_argument, NULL, 'o'},
    {"search", required_argument, NULL, 'L'},
    {"verbose", no_argument, NULL, 'v'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

typedef struct {
    arena memory;
    domain_options domain;
    text_vector folders;
    toolchain tools;
    const char *output;
    const char *name;
    bool emits_c;
    bool is_verbose;
    bool has_options;
    bool has_toolchain_options;
} request;

static void show_progress(const char *stage, size_t done, size_t total)
{
    if (done == total) {
        fputs("\r\033[K", stderr);
    } else if (total < 1000 || done % 100 == 0) {
        fprintf(stderr, "\r\033[K%s: %zu of %zu", stage, done, total);
    }
}

static clr_status apply_option(request *r, int option, clr_error *error)
{
    char *end = NULL;

    r->has_options = true;
    r->has_toolchain_options |= option == 'j' || option == OPTION_CC || option == OPTION_CFLAG;
    r->emits_c |= option == OPTION_EMIT_C;
    r->is_verbose |= option == 'v';
    r->domain.is_interruptible |= option == OPTION_INTERRUPTIBLE || option == OPTION_EMIT_C;
    r->domain.corlib_path = option == OPTION_CORLIB ? optarg : r->domain.corlib_path;
    r->tools.program = option == OPTION_CC ? optarg : r->tools.program;
    r->output = option == 'o' ? optarg : r->output;
    r->name = option == OPTION_NAME ? optarg : r->name;
    if (option == 'L' || option == OPTION_CFLAG) {
        return allocated(
            VECTOR_PUSH(&r->memory, option == 'L' ? &r->folders : &r->tools.flags, optarg), error);
    }
    if (option == 'j') {
        const unsigned long count = strtoul(optarg, &end, 10);

        if (count == 0 || count > JOB_LIMIT || *end != '\0') {
            return clr_fail(error, CLR_BAD_ARGUMENT, "--jobs needs a number from 1 to %d",
                            JOB_LIMIT);
        }
        r->tools.job_count = (uint32_t)count;
    }
    return CLR_OK;
}

static clr_status translate(request *r, const char *path, cli_module **module, image_source *out,
                            clr_error *error)
{
    const image_options options = {r->name != NULL ? r->name : IMAGE_SYMBOL, r->emits_c,
                                   r->tools.progress};
    clr_domain *domain = NULL;

    TRY(domain_create(&r->domain, &domain, error));
    for (size_t i = 0; i < r->folders.count; i++) {
        TRY(domain_add_folder(domain, r->folders.items[i], error));
    }
    TRY(loader_load_file(domain, path, module, error));
    TRY(compile_image(&r->memory, *module, &options, out, error));
    if (r->is_verbose) {
        fprintf(stderr, "%s: %u methods compiled, and %u left to the JIT or the interpreter\n",
                path, out->method_count, out->omitted_count);
    }
    return CLR_OK;
}

static clr_status emit_c(request *r, const char *path, clr_error *error)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    cli_module *module = NULL;
    image_source source = {0};

    if (r->has_toolchain_options) {
        return clr_fail(error, CLR_BAD_ARGUMENT,
                        "--emit-c runs no compiler, so --cc, --cflag and --jobs do not apply");
    }
    if (r->name != NULL && (r->name[0] <= '9' || r->name[strspn(r->name, letters)] != '\0')) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--name needs a C identifier");
    }
    TRY(translate(r, path, &module, &source, error));

    const byte_span text = span_of_text(source.pieces.items[0]);
    return r->output != NULL && strcmp(r->output, "-") != 0 ? file_replace(r->output, text, error)
                                                            : file_write_stdout(text, error);
}

static clr_status install(request *r, const char *path, clr_error *error)
{
    cli_module *module = NULL;
    image_source source = {0};
    byte_span object = {0};

    if (r->name != NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--name applies only to --emit-c");
    }
    if (r->output != NULL && strcmp(r->output, "-") == 0) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "only --emit-c can write to standard output");
    }
    TRY(translate(r, path, &module, &source, error));
    TRY(toolchain_build(&r->memory, &r->tools, &source.pieces, &object, error));
    return cache_store(&r->memory, module, object, r->output, error);
}

static clr_status run_command(request *r, char *const *words, int count, clr_error *error)
{
    const char *command = count != 0 ? words[0] : "";
    buffer list = buffer_create(&r->memory);

    if (r->emits_c && count == 1) {
        return emit_c(r, words[0], error);
    }
    if (!r->emits_c && count == 2 && strcmp(command, "install") == 0) {
        return install(r, words[1], error);
    }
    if (!r->has_options && count == 2 && strcmp(command, "uninstall") == 0) {
        return cache_remove(&r->memory, words[1], error);
    }
    if (!r->has_options && count == 1 && strcmp(command, "list") == 0) {
        TRY(cache_list(&list, error));
        return file_write_stdout(buffer_span(&list), error);
    }
    return clr_fail(error, CLR_BAD_ARGUMENT,
                    "expected install or --emit-c with options and an assembly, uninstall with an "
                    "assembly, or list\n"
                    "  fix: see clrngen --help");
}

int main(int argc, char **argv)
{
    request r = {.domain = {.should_interpret = true, .is_for_image = true},
                 .tools = {.program = "cc",
                           .job_count = (uint32_t)MAX_OF(sysconf(_SC_NPROCESSORS_ONLN), 1),
                           .progress = isatty(STDERR_FILENO) ? show_progress : NULL}};
    diagnostic_sink sink = diagnostic_printer("clrngen");
    clr_status status = CLR_OK;
    clr_error error;
    int option = 0;

    while (status == CLR_OK &&
           (option = getopt_long(argc, argv, "hj:L:o:v", long_options, NULL)) != -1) {
        if (option == '?') {
            return EXIT_BAD_CALL;
        }
        if (option == 'h' || option == OPTION_VERSION) {
            status = file_write_stdout(
                span_of_text(option == 'h' ? help : "clrngen " CLRKIT_VERSION "\n"), &error);
            if (status != CLR_OK) {
                diagnose_error(&sink, NULL, NULL, &error);
            }
            return status == CLR_OK ? EXIT_DONE : EXIT_BAD_INPUT;
        }
        status = apply_option(&r, option, &error);
    }
    if (status == CLR_OK) {
        status = run_command(&r, argv + optind, argc - optind, &error);
    }
    if (status != CLR_OK) {
        diagnose_error(&sink, argv[argc - 1], NULL, &error);
    }
    arena_destroy(&r.memory);
    return status == CLR_OK             ? EXIT_DONE
           : status == CLR_BAD_ARGUMENT ? EXIT_BAD_CALL
                                        : EXIT_BAD_INPUT;
}
