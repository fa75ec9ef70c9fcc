/* clrngen: makes and manages native images. */
#include <stdio.h>
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/file.h"
#include "base/options/long_options.h"
#include "base/platform/files.h"
#include "base/platform/machine.h"
#include "driver/driver.h"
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

static const option_syntax syntax = {"clrngen", "-:hj:L:o:v", long_options};

typedef struct {
    arena memory;
    domain_options domain;
    text_vector folders;
    text_vector words;  /* The command and its assembly. */
    const char *answer; /* For --help and --version. */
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

static clr_status parse_job_count(const char *text, uint32_t *out, clr_error *error)
{
    char *end = NULL;
    const unsigned long count = strtoul(text, &end, 10);

    if (count == 0 || count > JOB_LIMIT || *end != '\0') {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--jobs needs a number from 1 to %d", JOB_LIMIT);
    }
    *out = (uint32_t)count;
    return CLR_OK;
}

static clr_status apply_option(request *r, int option, clr_error *error)
{
    r->has_options |= option != OPTIONS_OPERAND;
    r->has_toolchain_options |= option == 'j' || option == OPTION_CC || option == OPTION_CFLAG;
    switch (option) {
    case OPTIONS_OPERAND:
        return allocated(VECTOR_PUSH(&r->memory, &r->words, optarg), error);
    case 'L':
        return allocated(VECTOR_PUSH(&r->memory, &r->folders, optarg), error);
    case OPTION_CFLAG:
        return allocated(VECTOR_PUSH(&r->memory, &r->tools.flags, optarg), error);
    case 'j':
        return parse_job_count(optarg, &r->tools.job_count, error);
    case 'o':
        r->output = optarg;
        break;
    case 'v':
        r->is_verbose = true;
        break;
    case OPTION_CC:
        r->tools.program = optarg;
        break;
    case OPTION_CORLIB:
        r->domain.corlib_path = optarg;
        break;
    case OPTION_EMIT_C:
        r->emits_c = true;
        r->domain.is_interruptible = true;
        break;
    case OPTION_INTERRUPTIBLE:
        r->domain.is_interruptible = true;
        break;
    case OPTION_NAME:
        r->name = optarg;
        break;
    case OPTION_VERSION:
        r->answer = "clrngen " CLRKIT_VERSION "\n";
        break;
    default:
        r->answer = help;
        break;
    }
    return CLR_OK;
}

static clr_status parse_options(request *r, int argc, char **argv, clr_error *error)
{
    int option = 0;

    while (r->answer == NULL) {
        TRY(option_next(&syntax, argc, argv, &option, error));
        if (option == OPTIONS_END) {
            break;
        }
        TRY(apply_option(r, option, error));
    }
    for (int i = optind; i < argc; i++) {
        TRY(allocated(VECTOR_PUSH(&r->memory, &r->words, argv[i]), error));
    }
    return CLR_OK;
}

static clr_status protect_inputs(const type_system *types, const char *output, clr_error *error)
{
    for (size_t i = 0; output != NULL && i < types->modules.count; i++) {
        const char *input = types->modules.items[i]->file->path;

        if (file_is_same(output, input)) {
            return clr_fail(error, CLR_BAD_ARGUMENT,
                            "the output %s would replace the input %s\n  fix: name another file",
                            output, input);
        }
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
    domain_lock(domain);

    clr_status status = loader_load_file(domain, path, module, error);
    if (status == CLR_OK) {
        status = compile_image(&r->memory, *module, &options, out, error);
    }
    domain_unlock(domain);
    TRY(status);
    TRY(protect_inputs(&domain->types, r->output, error)); /* Compiling loads the references. */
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

static clr_status run_command(request *r, clr_error *error)
{
    const char *const *words = r->words.items;
    const size_t count = r->words.count;
    const char *command = count != 0 ? words[0] : "";
    buffer list = buffer_create(&r->memory);

    if (r->answer != NULL) {
        return file_write_stdout(span_of_text(r->answer), error);
    }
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
    request r = {
        .domain = {.is_for_image = true},
        .tools = {.program = "cc",
                  .job_count = platform_processor_count(),
                  .progress = platform_is_terminal(DESCRIPTOR_ERROR) ? show_progress : NULL}};
    diagnostic_sink sink = diagnostic_printer("clrngen");
    clr_error error;
    clr_status status = parse_options(&r, argc, argv, &error);

    if (status == CLR_OK) {
        status = run_command(&r, &error);
    }
    if (status != CLR_OK) {
        diagnose_error(&sink, r.words.count != 0 ? r.words.items[r.words.count - 1] : NULL, NULL,
                       &error);
    }
    arena_destroy(&r.memory);
    return (int)exit_status_for(status);
}
