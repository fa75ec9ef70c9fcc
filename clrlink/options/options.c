/* Applies arguments through the table of switches, and prints that table as help. */
#include "options/values.h"

typedef enum {
    PLACE_COMMAND_LINE,
    PLACE_ANYWHERE,
} switch_place;

typedef struct {
    switch_spec spec;
    value_reader read;
    size_t offset;
    switch_place place;
    const char *syntax;
} link_switch;

static const link_switch switches[] = {
#define HEADING(title)
#define SWITCH(name, form, reader, field, place, syntax, help) \
    {{name, SWITCH_##form}, read_##reader, offsetof(link_options, field), PLACE_##place, syntax},
#define NO_EFFECT(name, form, place, syntax) \
    {{name, SWITCH_##form}, read_no_effect, 0, PLACE_##place, syntax},
#include "options/switches.def"
#undef HEADING
#undef SWITCH
#undef NO_EFFECT
};

_Static_assert(COUNT_OF(switches) <= SWITCH_CAPACITY, "link_options has a flag for each switch");

/* Appends a switch as people write it, such as "/FIXED[:NO]". */
static void put_usage(buffer *text, const char *name, switch_form form, const char *syntax)
{
    buffer_format(text, "/%s%s", name,
                  form == SWITCH_FLAG    ? ""
                  : form == SWITCH_VALUE ? ":"
                                         : "[:");
    for (const char *next = syntax; *next != '\0'; next++) {
        if (*next != '|' || (next != syntax && next[1] != '|' && next[1] != '\0')) {
            buffer_put_char(text, *next);
        }
    }
    buffer_put_text(text, form == SWITCH_OPTIONAL_VALUE ? "]" : "");
}

static clr_status apply_switch(switch_use use, const link_switch *row, const char *argument,
                               clr_error *error)
{
    bool *is_on_command_line = &use.options->is_on_command_line[row - switches];

    if (use.origin != NULL && *is_on_command_line && row->read != read_list_item &&
        row->read != read_pair && row->read != read_section) {
        return CLR_OK;
    }
    *is_on_command_line = *is_on_command_line || use.origin == NULL;
    use.field = (char *)use.options + row->offset;
    use.syntax = row->syntax;

    const clr_status status = row->read(&use);
    if (status != CLR_BAD_ARGUMENT) {
        return allocated(status == CLR_OK, error);
    }

    buffer usage = buffer_create(use.memory);
    put_usage(&usage, row->spec.name, row->spec.form, row->syntax);
    return clr_fail(error, CLR_BAD_ARGUMENT, "'%s' does not have the form %s", argument,
                    buffer_text(&usage));
}

/* The options that all of clrkit's programs spell alike. */
static clr_status apply_long_option(switch_use use, const char *argument, clr_error *error)
{
    static const char dump_after[] = "--dump-after=";

    if (strcmp(argument, "--help") == 0) {
        use.options->shows_help = true;
    } else if (strcmp(argument, "--version") == 0) {
        use.options->shows_version = true;
    } else if (text_starts_with(argument, dump_after)) {
        use.field = &use.options->dumped_passes;
        use.value = argument + strlen(dump_after);
        return allocated(read_list_item(&use) == CLR_OK, error);
    } else {
        return clr_fail(error, CLR_NOT_FOUND, "unknown option '%s'", argument);
    }
    return CLR_OK;
}

clr_status options_apply(arena *memory, link_options *options, const char *argument,
                         const char *origin, clr_error *error)
{
    switch_use use = {.memory = memory, .options = options, .origin = origin};
    switch_match match;

    if (origin == NULL && strncmp(argument, "--", 2) == 0) {
        return apply_long_option(use, argument, error);
    }
    TRY(switch_parse(SWITCH_TABLE(switches), argument, &match, error));

    const link_switch *row = match.row;
    use.value = match.value;
    if (origin != NULL && (row == NULL || row->place != PLACE_ANYWHERE)) {
        return clr_fail(error, CLR_NOT_FOUND, "'%s' cannot be a directive", argument);
    }
    if (row == NULL) {
        use.field = &options->inputs;
        return allocated(read_list_item(&use) == CLR_OK, error);
    }
    if (origin == NULL && row->place == PLACE_ANYWHERE &&
        row->offset != offsetof(link_options, embedded_resources)) {
        TRY(allocated(VECTOR_PUSH(memory, &options->directives, argument), error));
    }
    return apply_switch(use, row, argument, error);
}

static bool is_named_in(const link_switch *row, const char *names)
{
    const size_t length = strlen(row->spec.name);

    for (const char *next = names; *next != '\0'; next += strcspn(next, " ") + 1) {
        if (strncmp(next, row->spec.name, length) == 0 && next[length] == ' ') {
            return true;
        }
    }
    return false;
}

clr_status options_check(const link_options *options, clr_error *error)
{
    static const char for_assemblies[] =
        "KEYFILE KEYCONTAINER DELAYSIGN ASSEMBLYLINKRESOURCE MANIFESTINPUT CULTURE TEMPLATE ";
    static const char for_images[] =
        "DEF DLL NOASSEMBLY LN NOENTRY IMPLIB CLRUNMANAGEDCODECHECK MANIFESTFILE MANIFESTUAC "
        "ALLOWISOLATION ALLOWBIND APPCONTAINER DYNAMICBASE FIXED HIGHENTROPYVA LARGEADDRESSAWARE "
        "NXCOMPAT SAFESEH TSAWARE FILEALIGN DEPENDENTLOADFLAG CETCOMPAT FORCE DELAYLOAD ";
    const char *kind = options->is_relocatable ? "/RELOCATABLE"
                       : options->is_module    ? "/NOASSEMBLY"
                                               : NULL;

    if (options->inputs.count == 0 &&
        (options->embedded_resources.count == 0 || options->output == NULL)) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "there are no input files; see clrlink --help");
    }
    for (size_t i = 0; kind != NULL && i < COUNT_OF(switches); i++) {
        const link_switch *row = &switches[i];
        const bool is_for_images =
            is_named_in(row, for_images) ||
            (row->read == read_manifest && options->manifest != MANIFEST_OMITTED);

        if (options->is_on_command_line[i] &&
            (is_named_in(row, for_assemblies) || (options->is_relocatable && is_for_images))) {
            return clr_fail(
                error, CLR_BAD_ARGUMENT,
                "/%s cannot be used with %s\n  fix: give it to the link that makes the assembly",
                row->spec.name, kind);
        }
    }
    return CLR_OK;
}

static void put_help_line(buffer *text, const char *name, switch_form form, const char *syntax,
                          const char *help)
{
    enum {
        HELP_COLUMN = 40
    };
    const size_t start = text->size;

    if (help[0] == '\0') {
        return;
    }
    buffer_put_text(text, "  ");
    put_usage(text, name, form, syntax);
    if (text->size - start < HELP_COLUMN - 1) {
        buffer_format(text, "%*s%s\n", (int)(HELP_COLUMN - (text->size - start)), "", help);
    } else {
        buffer_format(text, "\n%*s%s\n", HELP_COLUMN, "", help);
    }
}

void options_put_help(buffer *text)
{
    buffer_put_text(text, "Usage: clrlink [SWITCH | FILE | @RESPONSE-FILE]...\n"
                          "       clrlink /DUMP [/HEADERS] [/CLRHEADER] [/IMPORTS] [/EXPORTS] "
                          "[/DIRECTIVES]\n"
                          "                     [/SYMBOLS] [/METADATA] [/IL] [/ALL] FILE...\n"
                          "Links objects, netmodules, assemblies, libraries and .res files into "
                          "one CLI image.\n"
                          "Switches are link.exe's, in any letter case, after / or -.\n");
#define HEADING(title) buffer_format(text, "\n%s:\n", title);
#define SWITCH(name, form, reader, field, place, syntax, help) \
    put_help_line(text, name, SWITCH_##form, syntax, help);
#define NO_EFFECT(name, form, place, syntax)
#include "options/switches.def"
#undef HEADING
#undef SWITCH
#undef NO_EFFECT
    buffer_put_text(text,
                    "  --dump-after=PASS                     print the link's state after a pass\n"
                    "  --help, --version\n"
                    "\ndocs/clrlink.md has the other switches of Visual Studio's and CMake's link "
                    "lines.\n"
                    "Exit status: 0 done, 1 an input is at fault, 2 the call is wrong.\n"
                    "\nExamples:\n"
                    "  clrlink /OUT:one.exe app.exe lib.dll /INTERNALIZE /DEBUG\n"
                    "  clrlink /RELOCATABLE game.netmodule\n"
                    "  clrlink /CLRIMAGETYPE:PURE game.obj sound.obj user32.lib\n"
                    "  clrlink /DUMP /CLRHEADER game.exe\n");
}
