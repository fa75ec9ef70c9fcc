/* One table gives each option's spelling, destination and help. */
#include "manifest/clrmt/options.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/switches.h"
#include "manifest/manifest.h"

typedef enum {
    TAKE_FLAG,
    TAKE_TEXT,
    TAKE_RESOURCE,
    TAKE_BOTH_RESOURCES,
    TAKE_MANIFESTS,
    TAKE_HASH_UPDATE,
    TAKE_NOTHING, /* Refused; help says what to do instead. */
} option_action;

typedef struct {
    switch_spec spec;
    option_action action;
    size_t field;
    const char *operand;
    const char *help; /* NULL for a second spelling. */
} option_row;

#define FIELD(name) offsetof(mt_options, name)

static const char com_by_hand[] =
    "write the <comClass> and <typelib> entries in a manifest, and merge that with -manifest";

/* clang-format off */
static const option_row rows[] = {
    {{"manifest", SWITCH_OPTIONAL_VALUE}, TAKE_MANIFESTS, 0, " FILE...", "merge these manifests"},
    {{"inputresource", SWITCH_VALUE}, TAKE_RESOURCE, FIELD(input_resource), ":PE[;#ID]",
     "merge the manifest in a program or DLL"},
    {{"managedassemblyname", SWITCH_VALUE}, TAKE_TEXT, FIELD(assembly), ":FILE",
     "merge an assembly's identity and COM classes"},
    {{"nodependency", SWITCH_FLAG}, TAKE_FLAG, FIELD(no_dependency), "",
     "leave out that assembly's references"},
    {{"identity", SWITCH_VALUE}, TAKE_TEXT, FIELD(identity), ":\"NAME, KEY=VALUE...\"",
     "set the identity"},
    {{"hashupdate", SWITCH_OPTIONAL_VALUE}, TAKE_HASH_UPDATE, FIELD(hash_folder), "[:DIR]",
     "hash the listed files"},
    {{"out", SWITCH_VALUE}, TAKE_TEXT, FIELD(output), ":FILE", "write the result to a file; - prints it"},
    {{"outputresource", SWITCH_VALUE}, TAKE_RESOURCE, FIELD(output_resource), ":PE[;#ID]",
     "embed the result; ID is 1 by default"},
    {{"updateresource", SWITCH_VALUE}, TAKE_BOTH_RESOURCES, 0, ":PE[;#ID]",
     "both -inputresource and -outputresource"},
    {{"canonicalize", SWITCH_FLAG}, TAKE_FLAG, FIELD(canonicalize), "", "write Canonical XML"},
    {{"validate_manifest", SWITCH_FLAG}, TAKE_FLAG, FIELD(validate), "",
     "check the inputs as Windows would"},
    {{"check_for_duplicates", SWITCH_FLAG}, TAKE_FLAG, FIELD(check_duplicates), "",
     "refuse an input that says anything twice"},
    {{"validate_file_hashes", SWITCH_VALUE}, TAKE_TEXT, FIELD(hash_check_folder), ":DIR",
     "check the listed files' hashes"},
    {{"resolve", SWITCH_VALUE}, TAKE_TEXT, FIELD(resolve_folder), ":DIR",
     "look for the dependencies of a program in DIR"},
    {{"notify_update", SWITCH_FLAG}, TAKE_FLAG, FIELD(notify_update), "",
     "exit with 187 if an output changed"},
    {{"notify_resource_update", SWITCH_FLAG}, TAKE_FLAG, FIELD(notify_update), "", NULL},
    {{"verbose", SWITCH_FLAG}, TAKE_FLAG, FIELD(verbose), "", "say what is read and written"},
    {{"nologo", SWITCH_FLAG}, TAKE_FLAG, FIELD(no_logo), "", "no effect: there is no banner"},
    {{"-help", SWITCH_FLAG}, TAKE_FLAG, FIELD(help), ", -?", "show this text"},
    {{"help", SWITCH_FLAG}, TAKE_FLAG, FIELD(help), "", NULL},
    {{"?", SWITCH_FLAG}, TAKE_FLAG, FIELD(help), "", NULL},
    {{"-version", SWITCH_FLAG}, TAKE_FLAG, FIELD(version), "", "show the version"},

    {{"rgs", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "", com_by_hand},
    {{"tlb", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "", com_by_hand},
    {{"dll", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "", com_by_hand},
    {{"replacements", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "", com_by_hand},
    {{"winmd", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "",
     "write the <activatableClass> entries in a manifest, and merge that with -manifest"},
    {{"category", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "",
     "leave it out; registration-free COM does not need category tags"},
    {{"makecdfs", SWITCH_OPTIONAL_VALUE}, TAKE_NOTHING, 0, "",
     "make catalogs with the Windows SDK; only assemblies installed in WinSxS need one"},
};
/* clang-format on */

typedef struct {
    arena *memory;
    mt_options *options;
    bool takes_manifests;
    clr_error *error;
} option_parser;

static clr_status fail_twice(const option_parser *parser, const option_row *row)
{
    return clr_fail(parser->error, CLR_BAD_ARGUMENT,
                    "-%s repeats or contradicts an earlier option\n  fix: give only one of them",
                    row->spec.name);
}

static clr_status take_text(const option_parser *parser, const option_row *row, const char *value,
                            const char **field)
{
    if (*field != NULL && strcmp(*field, value) != 0) {
        return fail_twice(parser, row);
    }
    *field = value;
    return CLR_OK;
}

/* place = path [ ";" [ "#" ] number ] */
static clr_status take_resource(const option_parser *parser, const option_row *row,
                                const char *value, resource_place *place)
{
    const char *mark = strrchr(path_name(value), ';');
    unsigned long id = MANIFEST_ID_PROGRAM;

    if (mark != NULL) {
        const char *digits = mark + 1 + (mark[1] == '#');

        id = digits[strspn(digits, "0123456789")] == '\0' ? strtoul(digits, NULL, 10) : 0;
    }
    if (id == 0 || id > UINT16_MAX || mark == value) {
        return clr_fail(parser->error, CLR_BAD_ARGUMENT,
                        "-%s:%s is not a file and a resource ID from 1 to 65535\n"
                        "  fix: write FILE;#1 for a program, or FILE;#2 for a DLL",
                        row->spec.name, value);
    }
    if (place->path != NULL) {
        return fail_twice(parser, row);
    }
    place->id = (uint16_t)id;
    place->path =
        arena_copy(parser->memory, value, mark == NULL ? strlen(value) : (size_t)(mark - value));
    return allocated(place->path != NULL, parser->error);
}

static clr_status take_manifest(const option_parser *parser, const char *path)
{
    if (!parser->takes_manifests) {
        return clr_fail(parser->error, CLR_BAD_ARGUMENT,
                        "'%s' belongs to no option\n  fix: put -manifest before the manifests",
                        path);
    }
    return allocated(VECTOR_PUSH(parser->memory, &parser->options->manifests, path), parser->error);
}

static clr_status take_option(option_parser *parser, const option_row *row, const char *value)
{
    mt_options *options = parser->options;
    void *field = (char *)options + row->field;

    switch (row->action) {
    case TAKE_FLAG:
        *(bool *)field = true;
        return CLR_OK;
    case TAKE_TEXT:
        return take_text(parser, row, value, field);
    case TAKE_RESOURCE:
        return take_resource(parser, row, value, field);
    case TAKE_BOTH_RESOURCES:
        TRY(take_resource(parser, row, value, &options->input_resource));
        return take_resource(parser, row, value, &options->output_resource);
    case TAKE_MANIFESTS:
        parser->takes_manifests = true;
        return value == NULL ? CLR_OK : take_manifest(parser, value);
    case TAKE_HASH_UPDATE:
        options->update_hashes = true;
        return value == NULL ? CLR_OK : take_text(parser, row, value, field);
    case TAKE_NOTHING:
        break;
    }
    return clr_fail(parser->error, CLR_UNSUPPORTED, "-%s is not supported\n  fix: %s",
                    row->spec.name, row->help);
}

/* With no output, a lone manifest is edited in place, and other inputs can only be checked. */
static clr_status choose_output(mt_options *options, clr_error *error)
{
    const size_t others =
        (size_t)(options->input_resource.path != NULL) + (options->assembly != NULL);
    const bool is_lone = options->manifests.count == 1 && others == 0;
    const bool edits = options->identity != NULL || options->update_hashes || options->canonicalize;
    const bool checks = options->validate || options->check_duplicates ||
                        options->hash_check_folder != NULL || options->resolve_folder != NULL;

    if (options->manifests.count + others == 0 && options->identity == NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT,
                        "no input\n  fix: give -manifest FILE...; clrmt --help has examples");
    }
    if (options->output != NULL || options->output_resource.path != NULL) {
        return CLR_OK;
    }
    if (!is_lone && (edits || !checks)) {
        return clr_fail(error, CLR_BAD_ARGUMENT,
                        "no output\n  fix: give -out:FILE or -outputresource:PE");
    }
    if (edits) {
        options->output = options->manifests.items[0];
    } else if (!checks) {
        options->validate = true;
    }
    return CLR_OK;
}

static clr_status list_holders(arena *memory, mt_options *options, clr_error *error)
{
    const bool writes = options->output != NULL || options->output_resource.path != NULL;
    const char *const paths[] = {options->output, options->output_resource.path,
                                 writes ? NULL : options->input_resource.path};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        TRY(allocated(paths[i] == NULL || VECTOR_PUSH(memory, &options->holders, paths[i]), error));
    }
    return CLR_OK;
}

static clr_status complete(arena *memory, mt_options *options, clr_error *error)
{
    if (options->no_dependency && options->assembly == NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "-nodependency needs -managedassemblyname");
    }
    TRY(choose_output(options, error));
    if (options->update_hashes && options->hash_folder == NULL) {
        options->hash_folder = path_folder(
            memory, options->output != NULL ? options->output : options->output_resource.path);
        TRY(allocated(options->hash_folder != NULL, error));
    }
    if (options->output != NULL && strcmp(options->output, "-") == 0) {
        options->output = NULL;
        options->prints = true;
    }
    return list_holders(memory, options, error);
}

clr_status options_parse(arena *memory, const text_vector *arguments, mt_options *options,
                         clr_error *error)
{
    option_parser parser = {.memory = memory, .options = options, .error = error};

    *options = (mt_options){0};
    for (size_t i = 0; i < arguments->count; i++) {
        switch_match match = {0};

        TRY(switch_parse(SWITCH_TABLE(rows), arguments->items[i], &match, error));
        TRY(match.row == NULL ? take_manifest(&parser, match.value)
                              : take_option(&parser, match.row, match.value));
    }
    return options->help || options->version ? CLR_OK : complete(memory, options, error);
}

const char *options_help(arena *memory)
{
    static const int column = 32;
    buffer text = buffer_create(memory);

    buffer_put_text(&text,
                    "Usage: clrmt OPTION... [@RESPONSE-FILE]\n"
                    "Merges, checks and embeds Win32 side-by-side manifests, as mt.exe does.\n"
                    "Options start with - or /, in any letter case.\n\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const option_row *row = &rows[i];

        if (row->help != NULL && row->action != TAKE_NOTHING) {
            buffer_format(&text, "  -%s%-*s%s\n", row->spec.name,
                          column - (int)strlen(row->spec.name), row->operand, row->help);
        }
    }
    buffer_put_text(&text,
                    "\nExamples:\n"
                    "  clrmt -manifest app.manifest dpi.manifest -out:merged.manifest\n"
                    "  clrmt -manifest app.manifest '-outputresource:app.exe;#1'\n"
                    "  clrmt -inputresource:app.exe -out:-\n"
                    "  clrmt -inputresource:app.exe -validate_manifest -resolve:dist\n"
                    "  clrmt -managedassemblyname:Server.dll -nodependency -out:Server.manifest\n"
                    "\nExit status: 0 done, 1 an input is at fault, 2 the call is wrong.\n");
    return text.failed ? NULL : buffer_text(&text);
}
