/* Reads the command line. */
#include "icallgen/audit/options.h"

#include <strings.h>

#include "base/options/long_options.h"

const char audit_help[] =
    "Usage: clraudit [OPTION]... ASSEMBLY SOURCE... [-- COMPILER-FLAG...]\n"
    "Compares the internal calls and the imports of ASSEMBLY with the C or C++ behind them.\n"
    "A SOURCE is a file that calls mono_add_internal_call, or a header with prototypes.\n"
    "\n"
    "Input:\n"
    "  -p, --build DIR       take each source's flags from DIR/compile_commands.json;\n"
    "                        with no SOURCE, read every file that it lists\n"
    "      --abi ABI         x86-64, aarch64, i386, arm, mipsel, win32 or win64;\n"
    "                        the default is the one that the sources are compiled for\n"
    "  -r, --reference FILE  an assembly that defines types which ASSEMBLY uses\n"
    "  -L, --search DIR      look for such assemblies in DIR, after ASSEMBLY's own folder\n"
    "      --library NAME    compare only the imports from this library\n"
    "      --accept FILE     findings that are known, and do not count\n"
    "Output:\n"
    "      --format FORMAT   text (the default), json, or accept for the lines of such a file\n"
    "      --list-unchecked  list what could not be compared, and why\n"
    "      --stamp FILE      if there is no error, write FILE, and a Make rule for it to FILE.d\n"
    "      --times           show the processor time of clang's parsing and of the rest\n"
    "  -h, --help            show this text\n"
    "      --version         show the version\n"
    "\n"
    "-r, -L, --library and --accept may be repeated.\n"
    "Exit status: 0 no error was found, 1 the input is at fault, 2 the call is wrong.\n"
    "\n"
    "Examples:\n"
    "  clraudit Game.dll glue.cpp -- -Iinclude -I/usr/include/mono-2.0\n"
    "  clraudit Game.dll glue.cpp -p build --accept known.txt\n"
    "  clraudit Physics.dll physics.h --abi win64 --format json\n";

enum {
    OPTION_ABI = 0x100,
    OPTION_ACCEPT,
    OPTION_FORMAT,
    OPTION_LIBRARY,
    OPTION_LIST_UNCHECKED,
    OPTION_STAMP,
    OPTION_TIMES,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    {"abi", required_argument, NULL, OPTION_ABI},
    {"accept", required_argument, NULL, OPTION_ACCEPT},
    {"build", required_argument, NULL, 'p'},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"help", no_argument, NULL, 'h'},
    {"library", required_argument, NULL, OPTION_LIBRARY},
    {"list-unchecked", no_argument, NULL, OPTION_LIST_UNCHECKED},
    {"reference", required_argument, NULL, 'r'},
    {"search", required_argument, NULL, 'L'},
    {"stamp", required_argument, NULL, OPTION_STAMP},
    {"times", no_argument, NULL, OPTION_TIMES},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

static const option_syntax syntax = {"clraudit", "-:p:r:L:h", long_options};

typedef struct {
    arena *memory;
    audit_options *options;
    const char *abi;
    const char *format;
    clr_error *error;
} parser;

static clr_status append(parser *state, text_vector *values, const char *value)
{
    return allocated(VECTOR_PUSH(state->memory, values, value), state->error);
}

static clr_status apply(parser *state, int id)
{
    audit_options *options = state->options;

    switch (id) {
    case OPTIONS_OPERAND:
        if (options->assembly == NULL) {
            options->assembly = optarg;
            return CLR_OK;
        }
        return append(state, &options->sources, optarg);
    case 'p':
        return option_set_once(&syntax, id, &options->build_folder, state->error);
    case OPTION_ABI:
        return option_set_once(&syntax, id, &state->abi, state->error);
    case OPTION_FORMAT:
        return option_set_once(&syntax, id, &state->format, state->error);
    case OPTION_STAMP:
        return option_set_once(&syntax, id, &options->stamp, state->error);
    case 'r':
        return append(state, &options->references, optarg);
    case 'L':
        return append(state, &options->folders, optarg);
    case OPTION_LIBRARY:
        return append(state, &options->libraries, optarg);
    case OPTION_ACCEPT:
        return append(state, &options->accepted, optarg);
    default:
        options->lists_unchecked |= id == OPTION_LIST_UNCHECKED;
        options->shows_times |= id == OPTION_TIMES;
        options->version |= id == OPTION_VERSION;
        options->help |= id == 'h';
        return CLR_OK;
    }
}

static clr_status choose_format(parser *state)
{
    static const char *const names[] = {
        [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_ACCEPT] = "accept"};

    for (report_format format = 0; format < COUNT_OF(names); format++) {
        if (state->format == NULL || strcasecmp(state->format, names[format]) == 0) {
            state->options->format = format;
            return CLR_OK;
        }
    }
    return clr_fail(state->error, CLR_BAD_ARGUMENT, "--format is text, json or accept, not '%s'",
                    state->format);
}

static clr_status finish(parser *state)
{
    audit_options *options = state->options;

    if (options->assembly == NULL ||
        (options->sources.count == 0 && options->build_folder == NULL)) {
        return clr_fail(state->error, CLR_BAD_ARGUMENT,
                        "no %s is given\n  fix: see clraudit --help",
                        options->assembly == NULL ? "assembly" : "source");
    }
    options->has_abi = state->abi != NULL;
    TRY(abi_find(state->abi, &options->abi, state->error));
    return choose_format(state);
}

clr_status audit_options_parse(arena *memory, int argc, char **argv, audit_options *options,
                               clr_error *error)
{
    parser state = {.memory = memory, .options = options, .error = error};
    int id = 0;

    *options = (audit_options){0};
    while (id != OPTIONS_END) {
        TRY(option_next(&syntax, argc, argv, &id, error));
        TRY(apply(&state, id));
    }
    for (int i = optind; i < argc; i++) {
        TRY(append(&state, &options->compiler_flags, argv[i]));
    }
    return options->help || options->version ? CLR_OK : finish(&state);
}
