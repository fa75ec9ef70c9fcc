/* Reads the command line, and refuses options that contradict each other. */
#include "icallgen/options.h"

#include <strings.h>

#include "base/options/long_options.h"
#include "icallgen/model/c_text.h"

const char options_help[] =
    "Usage: icallgen [OPTION]... ASSEMBLY\n"
    "Writes C that binds every internal call of ASSEMBLY, so that a missing or wrong\n"
    "implementation breaks the build.\n"
    "\n"
    "Input:\n"
    "  -r, --reference FILE  an assembly that defines structs or enums which ASSEMBLY uses\n"
    "  -L, --search DIR      look for such assemblies in DIR, after ASSEMBLY's own folder\n"
    "      --exclude FILE    methods that this port leaves out; calling one throws\n"
    "      --bindings FILE   the host's own types and functions to use\n"
    "      --calls FILE      managed methods for which to write typed C functions\n"
    "      --target RUNTIME  clrkit (the default) or mono\n"
    "      --abi ABI         x86-64, aarch64, i386, arm, mipsel, win32 or win64;\n"
    "                        the default is this machine's\n"
    "      --name NAME       define NAME_icalls, or NAME_register_icalls for Mono;\n"
    "                        the default is the assembly's name\n"
    "Output:\n"
    "  -o, --output FILE     write to FILE; the default is -, for standard output\n"
    "      --header FILE     write the header for implementations; they then link only\n"
    "                        if they were compiled with it\n"
    "      --stubs FILE      create FILE, or append the implementations that it lacks\n"
    "      --depfile FILE    write the files that were read, as a Make rule\n"
    "      --list            in place of C, list each method's token, symbol and signature\n"
    "      --format FORMAT   the list's form: text (the default) or json\n"
    "Checks:\n"
    "      --check FILE      compare with an ELF or COFF object, archive or shared object\n"
    "      --verify          write nothing, and exit with 1 if an output is stale\n"
    "  -h, --help            show this text\n"
    "      --version         show the version\n"
    "\n"
    "-r, -L, --exclude, --bindings, --calls and --check may be repeated.\n"
    "Exit status: 0 done, 1 the input is at fault, 2 the call is wrong.\n"
    "\n"
    "Examples:\n"
    "  icallgen corlib.dll > icalls.c\n"
    "  icallgen Game.dll --target mono -L /usr/lib/mono/4.5 -o icalls.c --header icalls.h\n"
    "  icallgen Game.dll -o icalls.c --header icalls.h --stubs natives.c\n"
    "  icallgen Game.dll -o icalls.c --header icalls.h --calls calls.txt\n"
    "  icallgen Game.dll --check libnatives.a\n";

enum {
    OPTION_ABI = 0x100,
    OPTION_BINDINGS,
    OPTION_CALLS,
    OPTION_CHECK,
    OPTION_DEPFILE,
    OPTION_EXCLUDE,
    OPTION_FORMAT,
    OPTION_HEADER,
    OPTION_LIST,
    OPTION_NAME,
    OPTION_STUBS,
    OPTION_TARGET,
    OPTION_VERIFY,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    {"abi", required_argument, NULL, OPTION_ABI},
    {"bindings", required_argument, NULL, OPTION_BINDINGS},
    {"calls", required_argument, NULL, OPTION_CALLS},
    {"check", required_argument, NULL, OPTION_CHECK},
    {"depfile", required_argument, NULL, OPTION_DEPFILE},
    {"exclude", required_argument, NULL, OPTION_EXCLUDE},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"header", required_argument, NULL, OPTION_HEADER},
    {"help", no_argument, NULL, 'h'},
    {"list", no_argument, NULL, OPTION_LIST},
    {"name", required_argument, NULL, OPTION_NAME},
    {"output", required_argument, NULL, 'o'},
    {"reference", required_argument, NULL, 'r'},
    {"search", required_argument, NULL, 'L'},
    {"stubs", required_argument, NULL, OPTION_STUBS},
    {"target", required_argument, NULL, OPTION_TARGET},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

static const option_syntax syntax = {"icallgen", "-:o:r:L:h", long_options};

typedef struct {
    arena *memory;
    icallgen_options *options;
    const char *abi;
    const char *format;
    const char *target;
    bool lists;
    clr_error *error;
} parser;

static clr_status append(parser *state, text_vector *values)
{
    return allocated(VECTOR_PUSH(state->memory, values, optarg), state->error);
}

static clr_status set_input(parser *state, const char *path)
{
    if (state->options->input != NULL) {
        return clr_fail(state->error, CLR_BAD_ARGUMENT,
                        "more than one assembly is given: '%s' and '%s'\n"
                        "  fix: run icallgen once for each, and name references with -r",
                        state->options->input, path);
    }
    state->options->input = path;
    return CLR_OK;
}

static clr_status apply(parser *state, int id)
{
    icallgen_options *options = state->options;

    switch (id) {
    case OPTIONS_OPERAND:
        return set_input(state, optarg);
    case 'o':
        return option_set_once(&syntax, id, &options->output, state->error);
    case OPTION_HEADER:
        return option_set_once(&syntax, id, &options->header, state->error);
    case OPTION_STUBS:
        return option_set_once(&syntax, id, &options->stubs, state->error);
    case OPTION_DEPFILE:
        return option_set_once(&syntax, id, &options->depfile, state->error);
    case OPTION_NAME:
        return option_set_once(&syntax, id, &options->name, state->error);
    case OPTION_ABI:
        return option_set_once(&syntax, id, &state->abi, state->error);
    case OPTION_FORMAT:
        return option_set_once(&syntax, id, &state->format, state->error);
    case OPTION_TARGET:
        return option_set_once(&syntax, id, &state->target, state->error);
    case 'r':
        return append(state, &options->references);
    case 'L':
        return append(state, &options->folders);
    case OPTION_EXCLUDE:
        return append(state, &options->exclusions);
    case OPTION_BINDINGS:
        return append(state, &options->bindings);
    case OPTION_CALLS:
        return append(state, &options->calls);
    case OPTION_CHECK:
        return append(state, &options->objects);
    default:
        state->lists |= id == OPTION_LIST;
        options->verify |= id == OPTION_VERIFY;
        options->version |= id == OPTION_VERSION;
        options->help |= id == 'h';
        return CLR_OK;
    }
}

/* Reads the value of an option that has a default and one alternative. */
static clr_status choose(parser *state, int id, const char *value, const char *usual,
                         const char *other, bool *is_other)
{
    *is_other = value != NULL && strcasecmp(value, other) == 0;
    if (value != NULL && !*is_other && strcasecmp(value, usual) != 0) {
        return clr_fail(state->error, CLR_BAD_ARGUMENT, "--%s is %s or %s, not '%s'",
                        option_name(&syntax, id), usual, other, value);
    }
    return CLR_OK;
}

static bool means_standard_output(const char *path)
{
    return path != NULL && strcmp(path, "-") == 0;
}

/* A run that only checks or verifies prints no C, unless "-o -" asks for it. */
static void choose_output(icallgen_options *options)
{
    if (means_standard_output(options->output)) {
        options->output = NULL;
        options->prints = true;
    } else if (options->output == NULL) {
        options->prints =
            options->list != LIST_NONE || (!options->verify && options->objects.count == 0);
    }
}

static const char *find_contradiction(const parser *state)
{
    const icallgen_options *options = state->options;
    const bool names_output = options->output != NULL || options->header != NULL;

    if (options->input == NULL) {
        return "no assembly is given\n  fix: see icallgen --help";
    }
    if (means_standard_output(options->header) || means_standard_output(options->stubs) ||
        means_standard_output(options->depfile)) {
        return "--header, --stubs and --depfile need a file, and only -o takes '-'";
    }
    if (state->format != NULL && !state->lists) {
        return "--format needs --list";
    }
    if (options->verify && !names_output && options->stubs == NULL) {
        return "--verify needs the files to compare: -o, --header or --stubs";
    }
    if (options->depfile != NULL && (options->verify || !names_output)) {
        return "--depfile needs a file that is written: -o or --header, without --verify";
    }
    if (options->name != NULL && !c_is_identifier(span_of_text(options->name))) {
        return "--name must be a C identifier: ASCII letters, digits and '_'";
    }
    return NULL;
}

static clr_status finish(parser *state)
{
    icallgen_options *options = state->options;
    bool is_mono = false;
    bool is_json = false;

    TRY(abi_find(state->abi, &options->abi, state->error));
    TRY(choose(state, OPTION_TARGET, state->target, "clrkit", "mono", &is_mono));
    TRY(choose(state, OPTION_FORMAT, state->format, "text", "json", &is_json));
    options->runtime = is_mono ? RUNTIME_MONO : RUNTIME_CLRKIT;
    options->list = !state->lists ? LIST_NONE : is_json ? LIST_JSON : LIST_TEXT;
    choose_output(options);

    const char *contradiction = find_contradiction(state);
    return contradiction == NULL ? CLR_OK
                                 : clr_fail(state->error, CLR_BAD_ARGUMENT, "%s", contradiction);
}

clr_status options_parse(arena *memory, int argc, char **argv, icallgen_options *options,
                         clr_error *error)
{
    parser state = {.memory = memory, .options = options, .error = error};
    int id = 0;

    *options = (icallgen_options){0};
    while (id != OPTIONS_END) {
        TRY(option_next(&syntax, argc, argv, &id, error));
        TRY(apply(&state, id));
    }
    for (int i = optind; i < argc; i++) {
        TRY(set_input(&state, argv[i]));
    }
    return options->help || options->version ? CLR_OK : finish(&state);
}
