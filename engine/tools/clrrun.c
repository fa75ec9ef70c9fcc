/* clrrun: runs a program. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/file.h"
#include "base/options/long_options.h"
#include "base/platform/paths.h"
#include "base/platform/process.h"
#include "driver/driver.h"
#include "ir/passes.h"
#include "loader/image.h"
#include "runtime/allocation.h"
#include "runtime/console.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "runtime/program.h"
#include "tools/missing.h"

static const char help[] =
    "Usage: clrrun [OPTION]... PROGRAM [ARGUMENT]...\n"
    "Runs a CLI program. The assemblies that it needs are looked for beside it.\n"
    "\n"
    "  -L, --search DIR       look for assemblies in DIR too\n"
    "      --interpret        use the interpreter and not the JIT\n"
    "      --optimize-all     optimise every method at once, and not when it proves hot\n"
    "      --untrusted        verify all code, and close its ways out of the engine\n"
    "      --no-native-images pass over the images that clrngen made\n"
    "      --max-heap SIZE    bound the managed heap, as in 64M or 2G\n"
    "      --corlib FILE      use FILE as the core library\n"
    "      --missing          run nothing: list what PROGRAM needs and corlib lacks\n"
    "To see inside, on standard error:\n"
    "      --trace TOPICS     any of load, jit, icall and ngen, with commas between\n"
    "      --dump-ir          show each method's optimised IR\n"
    "      --dump-after PASSES\n"
    "                         show it after any of import, tidy, promote, propagate, sweep\n"
    "                         and lower, with commas between\n"
    "      --perf-map         write /tmp/perf-PID.map, so that perf can name methods\n"
    "      --gc-stress SIZE   collect after each SIZE of allocation\n"
    "  -h, --help             show this text\n"
    "      --version          show the version\n"
    "\n"
    "Exit status: the program's own; 1 if it cannot run or an exception is not handled;\n"
    "2 if the call is wrong.\n"
    "\n"
    "Examples:\n"
    "  clrrun game.exe --level 3\n"
    "  clrrun --interpret --trace=load,icall --max-heap=64M game.exe\n"
    "  perf record clrrun --perf-map game.exe\n";

enum {
    OPTION_CORLIB = 0x100,
    OPTION_DUMP_AFTER,
    OPTION_DUMP_IR,
    OPTION_GC_STRESS,
    OPTION_INTERPRET,
    OPTION_MAX_HEAP,
    OPTION_MISSING,
    OPTION_NO_NATIVE_IMAGES,
    OPTION_OPTIMIZE_ALL,
    OPTION_PERF_MAP,
    OPTION_TRACE,
    OPTION_UNTRUSTED,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    {"corlib", required_argument, NULL, OPTION_CORLIB},
    {"dump-after", required_argument, NULL, OPTION_DUMP_AFTER},
    {"dump-ir", no_argument, NULL, OPTION_DUMP_IR},
    {"gc-stress", required_argument, NULL, OPTION_GC_STRESS},
    {"help", no_argument, NULL, 'h'},
    {"interpret", no_argument, NULL, OPTION_INTERPRET},
    {"max-heap", required_argument, NULL, OPTION_MAX_HEAP},
    {"missing", no_argument, NULL, OPTION_MISSING},
    {"no-native-images", no_argument, NULL, OPTION_NO_NATIVE_IMAGES},
    {"optimize-all", no_argument, NULL, OPTION_OPTIMIZE_ALL},
    {"perf-map", no_argument, NULL, OPTION_PERF_MAP},
    {"search", required_argument, NULL, 'L'},
    {"trace", required_argument, NULL, OPTION_TRACE},
    {"untrusted", no_argument, NULL, OPTION_UNTRUSTED},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

/* The options end at the program, since the rest are its own. */
static const option_syntax syntax = {"clrrun", "+:hL:", long_options};

/* In the order of their bits. */
static const char *const topic_names[] = {"load", "jit", "icall", "ngen", NULL};

typedef struct {
    arena memory;
    diagnostic_sink sink;
    domain_options options;
    text_vector folders;
    size_t heap_limit;
    size_t stress_interval;
    const char *answer; /* For --help and --version. */
    bool lists_missing;
    FILE *code_map;
    domain_scope scope;
} runner;

static void print_trace(void *context, const char *text)
{
    (void)context;
    fprintf(stderr, "%s\n", text);
}

static void map_code(void *context, const char *text)
{
    fprintf(((const runner *)context)->code_map, "%s\n", text);
}

static void stop_for_exception(void *context, const char *description)
{
    (void)context;
    fflush(NULL);
    fprintf(stderr, "Unhandled exception. %s\n", description);
    _Exit(EXIT_BAD_INPUT);
}

/* Lost output turns success into failure. Native code's is buffered, so may be lost only here. */
static int32_t finish(runner *run, int32_t status)
{
    const char *lost = fflush(stdout) != 0 || ferror(stdout) != 0 || console_has_lost_output()
                           ? "standard output"
                           : NULL;

    if (run->code_map != NULL && (fflush(run->code_map) != 0 || ferror(run->code_map) != 0)) {
        lost = "the perf map";
    }
    if (lost != NULL) {
        diagnose(&run->sink, (diagnostic){.level = SEVERITY_ERROR}, "%s: cannot write", lost);
    }
    return lost != NULL && status == EXIT_DONE ? EXIT_BAD_INPUT : status;
}

/* Other threads are still running, so no exit handler may run. */
static void exit_process(void *context, int32_t status, const char *failure)
{
    (void)fflush(NULL);
    if (failure != NULL) {
        fprintf(stderr, "%s\n", failure);
    }
    _Exit(finish(context, status));
}

static clr_status parse_size(const char *text, size_t *out, clr_error *error)
{
    static const char units[] = "kKmMgG";
    char *end = NULL;

    errno = 0;

    const uintmax_t number = strtoumax(text, &end, 10);
    const char *unit = *end != '\0' ? strchr(units, *end) : NULL;
    const uint32_t shift = unit != NULL ? (uint32_t)((unit - units) / 2 + 1) * 10 : 0;
    if (errno != 0 || strchr(text, '-') != NULL || number == 0 || number > SIZE_MAX >> shift ||
        end[unit != NULL] != '\0') {
        return clr_fail(
            error, CLR_BAD_ARGUMENT,
            "'%s' is not a size\n  fix: give a number of bytes, with K, M or G after it", text);
    }
    *out = (size_t)number << shift;
    return CLR_OK;
}

/* Sets the bit of each name in a list with commas. kind starts the message about a wrong one. */
static clr_status parse_names(char *list, const char *const *names, const char *kind,
                              uint32_t *bits, clr_error *error)
{
    do {
        char *value = NULL;
        const char *typed = list;
        const int index = getsubopt(&list, (char *const *)names, &value);

        if (index < 0 || value != NULL) {
            char choices[CLR_ERROR_MESSAGE_SIZE / 2] = "";

            for (size_t i = 0, used = 0; names[i] != NULL; i++, used = strlen(choices)) {
                snprintf(choices + used, sizeof choices - used, "%s%s",
                         i == 0                 ? ""
                         : names[i + 1] != NULL ? ", "
                                                : " and ",
                         names[i]);
            }
            return clr_fail(error, CLR_BAD_ARGUMENT, "%s '%s'\n  fix: choose from %s", kind, typed,
                            choices);
        }
        *bits |= 1U << index;
    } while (*list != '\0');
    return CLR_OK;
}

static clr_status open_code_map(runner *run, clr_error *error)
{
    const char *path = arena_format(&run->memory, "/tmp/perf-%ld.map", (long)platform_process_id());

    TRY(allocated(path != NULL, error));

    /* The folder is shared, so a file that someone else put there is not written through. */
    platform_remove_file(path);
    run->code_map = fopen(path, "wxe");
    return run->code_map != NULL ? CLR_OK
                                 : clr_fail(error, CLR_IO_ERROR, "%s: %s", path, strerror(errno));
}

static clr_status apply_option(runner *run, int option, clr_error *error)
{
    domain_options *options = &run->options;

    switch (option) {
    case 'L':
        return allocated(VECTOR_PUSH(&run->memory, &run->folders, optarg), error);
    case OPTION_GC_STRESS:
        return parse_size(optarg, &run->stress_interval, error);
    case OPTION_MAX_HEAP:
        return parse_size(optarg, &run->heap_limit, error);
    case OPTION_TRACE:
        return parse_names(optarg, topic_names, "--trace has no topic", &options->trace_topics,
                           error);
    case OPTION_DUMP_AFTER:
        options->skips_drafts = true;
        return parse_names(optarg, ir_pass_names, "--dump-after has no pass",
                           &options->dumped_passes, error);
    case OPTION_CORLIB:
        options->corlib_path = optarg;
        break;
    case OPTION_DUMP_IR:
        options->trace_topics |= TRACE_IR;
        options->skips_drafts = true;
        break;
    case OPTION_INTERPRET:
        options->should_interpret = true;
        break;
    case OPTION_MISSING:
        run->lists_missing = true;
        break;
    case OPTION_NO_NATIVE_IMAGES:
        options->ignores_native_images = true;
        break;
    case OPTION_OPTIMIZE_ALL:
        options->skips_drafts = true;
        break;
    case OPTION_PERF_MAP:
        options->trace_topics |= TRACE_CODE_MAP;
        break;
    case OPTION_UNTRUSTED:
        options->is_untrusted = true;
        break;
    case OPTION_VERSION:
        run->answer = "clrrun " CLRKIT_VERSION "\n";
        break;
    default:
        run->answer = help;
        break;
    }
    return CLR_OK;
}

/* Leaves optind at the program. */
static clr_status parse_options(runner *run, int argc, char **argv, clr_error *error)
{
    int option = 0;

    while (run->answer == NULL) {
        TRY(option_next(&syntax, argc, argv, &option, error));
        if (option == OPTIONS_END) {
            return optind < argc ? CLR_OK
                                 : clr_fail(error, CLR_BAD_ARGUMENT,
                                            "no program is named\n  fix: see clrrun --help");
        }
        TRY(apply_option(run, option, error));
    }
    return CLR_OK;
}

static clr_status load_program(runner *run, const char *path, cli_module **out, clr_error *error)
{
    clr_domain *domain = NULL;

    if ((run->options.trace_topics & TRACE_CODE_MAP) != 0) {
        TRY(open_code_map(run, error));
    }
    TRY(domain_create(&run->options, &domain, error));
    domain_enter_for_host(thread_attach(), domain, &run->scope);
    heap_set_stress(run->stress_interval);
    if (run->heap_limit != 0) {
        heap_set_limit(run->heap_limit);
    }
    for (size_t i = 0; i < run->folders.count; i++) {
        TRY(domain_add_folder(domain, run->folders.items[i], error));
    }
    domain_lock(domain);

    const clr_status status = loader_load_file(domain, path, out, error);
    domain_unlock(domain);
    return status;
}

/* The domain is never destroyed: background threads run in it until the process ends. */
static int run_program(runner *run, char **arguments, int32_t count)
{
    cli_module *module = NULL;
    int32_t exit_code = 0;
    clr_error error;

    clr_status status = load_program(run, arguments[0], &module, &error);
    if (status == CLR_OK && run->lists_missing) {
        buffer list = buffer_create(&run->memory);

        status = list_missing(module, &list, &error);
        status = status == CLR_OK ? file_write_stdout(buffer_span(&list), &error) : status;
        exit_code = list.size != 0;
    } else if (status == CLR_OK) {
        status = program_run(thread_attach(), module, (const char *const *)arguments + 1, count - 1,
                             &exit_code, &error);
    }
    if (status != CLR_OK) {
        diagnose_error(&run->sink, arguments[0], NULL, &error);
        return EXIT_BAD_INPUT;
    }
    return program_report_unhandled(thread_attach()) ? EXIT_BAD_INPUT : exit_code;
}

int main(int argc, char **argv)
{
    static runner run; /* Other threads may still use it after main returns. */
    clr_error error;

    run.sink = diagnostic_printer("clrrun");
    run.options = (domain_options){.trace = print_trace,
                                   .map_code = map_code,
                                   .trace_context = &run,
                                   .on_unhandled = stop_for_exception,
                                   .exit_process = exit_process,
                                   .context = &run};

    clr_status status = parse_options(&run, argc, argv, &error);
    if (status == CLR_OK && run.answer == NULL) {
        return finish(&run, run_program(&run, argv + optind, argc - optind));
    }
    if (status == CLR_OK) {
        status = file_write_stdout(span_of_text(run.answer), &error);
    }
    if (status != CLR_OK) {
        diagnose_error(&run.sink, NULL, NULL, &error);
    }
    return (int)exit_status_for(status);
}
