/* clrrun: runs a program. */
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/diagnostic.h"
#include "loader/image.h"
#include "runtime/exception.h"
#include "runtime/heap.h"
#include "runtime/program.h"
#include "runtime/visits.h"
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

static char *const topic_names[] = {"load", "jit", "icall", "ngen",
                                    NULL}; /* In the order of their bits. */

typedef struct {
    arena memory;
    diagnostic_sink sink;
    domain_options options;
    text_vector folders;
    size_t heap_limit;
    size_t stress_interval;
    bool lists_missing;
    FILE *code_map;
    domain_visit visit;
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
    _exit(EXIT_BAD_INPUT);
}

static bool parse_size(runner *run, const char *text, size_t *out)
{
    static const char units[] = "kKmMgG";
    char *end = NULL;

    errno = 0;

    const uintmax_t number = strtoumax(text, &end, 10);
    const char *unit = *end != '\0' ? strchr(units, *end) : NULL;
    const uint32_t shift = unit != NULL ? (uint32_t)((unit - units) / 2 + 1) * 10 : 0;
    if (errno != 0 || text[0] == '-' || number == 0 || number > SIZE_MAX >> shift ||
        end[unit != NULL] != '\0') {
        diagnose(&run->sink, (diagnostic){.level = SEVERITY_ERROR},
                 "'%s' is not a size\n  fix: give a number of bytes, with K, M or G after it",
                 text);
        return false;
    }
    *out = (size_t)number << shift;
    return true;
}

static bool parse_topics(runner *run, char *list)
{
    do {
        char *unknown = list;
        const int topic = getsubopt(&list, topic_names, &unknown);

        if (topic < 0 || unknown != NULL) {
            diagnose(&run->sink, (diagnostic){.level = SEVERITY_ERROR},
                     "--trace has no topic '%s'\n  fix: choose from load, jit, icall and ngen",
                     unknown);
            return false;
        }
        run->options.trace_topics |= 1U << topic;
    } while (*list != '\0');
    return true;
}

static bool open_code_map(runner *run)
{
    const char *path = arena_format(&run->memory, "/tmp/perf-%ld.map", (long)getpid());

    /* The folder is shared, so a file that someone else put there is not written through. */
    if (path != NULL) {
        unlink(path);
        run->code_map = fopen(path, "wxe");
    }
    if (run->code_map == NULL) {
        diagnose(&run->sink, (diagnostic){.level = SEVERITY_ERROR, .file = path}, "%s",
                 strerror(errno));
    }
    return run->code_map != NULL;
}

static bool apply_option(runner *run, int option)
{
    switch (option) {
    case 'L':
        return VECTOR_PUSH(&run->memory, &run->folders, optarg);
    case OPTION_CORLIB:
        run->options.corlib_path = optarg;
        return true;
    case OPTION_DUMP_IR:
        run->options.trace_topics |= TRACE_IR;
        run->options.skips_drafts = true;
        return true;
    case OPTION_GC_STRESS:
        return parse_size(run, optarg, &run->stress_interval);
    case OPTION_INTERPRET:
        run->options.should_interpret = true;
        return true;
    case OPTION_MAX_HEAP:
        return parse_size(run, optarg, &run->heap_limit);
    case OPTION_MISSING:
        run->lists_missing = true;
        return true;
    case OPTION_NO_NATIVE_IMAGES:
        run->options.ignores_native_images = true;
        return true;
    case OPTION_UNTRUSTED:
        run->options.is_untrusted = true;
        return true;
    case OPTION_OPTIMIZE_ALL:
        run->options.skips_drafts = true;
        return true;
    case OPTION_PERF_MAP:
        run->options.trace_topics |= TRACE_CODE_MAP;
        return true;
    case OPTION_TRACE:
        return parse_topics(run, optarg);
    default:
        return false;
    }
}

static clr_status load_program(runner *run, const char *path, cli_module **out, clr_error *error)
{
    clr_domain *domain = NULL;

    TRY(domain_create(&run->options, &domain, error));
    domain_enter(thread_attach(), domain, &run->visit);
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

    if ((run->options.trace_topics & TRACE_CODE_MAP) != 0 && !open_code_map(run)) {
        return EXIT_BAD_INPUT;
    }

    clr_status status = load_program(run, arguments[0], &module, &error);
    if (status == CLR_OK && run->lists_missing) {
        buffer list = buffer_create(&run->memory);

        status = list_missing(module, &list, &error);
        fputs(buffer_text(&list), stdout);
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

/* Output that was lost, whether clrrun's or the program's, turns success into failure. */
static int finish(runner *run, int status)
{
    const char *lost = fflush(stdout) != 0 || ferror(stdout) != 0 ? "standard output" : NULL;

    if (run->code_map != NULL && (fflush(run->code_map) != 0 || ferror(run->code_map) != 0)) {
        lost = "the perf map";
    }
    if (lost != NULL) {
        diagnose(&run->sink, (diagnostic){.level = SEVERITY_ERROR}, "%s: cannot write", lost);
    }
    return lost != NULL && status == EXIT_DONE ? EXIT_BAD_INPUT : status;
}

int main(int argc, char **argv)
{
    static runner run; /* Other threads may still use it after main returns. */
    int option = 0;

    run.sink = diagnostic_printer("clrrun");
    run.options = (domain_options){.trace = print_trace,
                                   .map_code = map_code,
                                   .trace_context = &run,
                                   .on_unhandled = stop_for_exception};
    while ((option = getopt_long(argc, argv, "+hL:", long_options, NULL)) != -1) {
        if (option == 'h' || option == OPTION_VERSION) {
            fputs(option == 'h' ? help : "clrrun " CLRKIT_VERSION "\n", stdout);
            return finish(&run, EXIT_DONE);
        }
        if (!apply_option(&run, option)) {
            return EXIT_BAD_CALL;
        }
    }
    if (optind == argc) {
        diagnose(&run.sink, (diagnostic){.level = SEVERITY_ERROR},
                 "no program is named\n  fix: see clrrun --help");
        return EXIT_BAD_CALL;
    }
    return finish(&run, run_program(&run, argv + optind, argc - optind));
}
