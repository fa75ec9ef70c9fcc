/* The options that objects can add to through .drectve, and what the load pass does with them. */
#include <strings.h>

#include "input/decorated.h"
#include "names/symbols.h"
#include "passes/load.h"

void apply_directives(linker *link, const link_input *input)
{
    text_vector words = {0};

    link_succeeded(link, arguments_split(link->memory, input->directives, &words, &link->error),
                   input->name, LNK_BAD_INPUT);
    for (size_t i = 0; i < words.count; i++) {
        const clr_status status =
            options_apply(link->memory, &link->options, words.items[i], input->name, &link->error);

        if (status == CLR_NOT_FOUND) {
            link_warning(link, input->name, LNK_UNKNOWN_DIRECTIVE,
                         "the directive '%s' is not known, and is ignored", words.items[i]);
        } else {
            link_succeeded(link, status, input->name, LNK_BAD_DIRECTIVE);
        }
    }
}

static const char *origin_name(const char *origin)
{
    return origin != NULL ? origin : "the command line";
}

static void check_matched_value(linker *link, hash_map *values, size_t index)
{
    const sourced_list *list = &link->options.matched_values;
    const sourced_text pair = list->items[index];
    map_entry *entry = link_entry(link, values, span_of(pair.text, strcspn(pair.text, "=")));

    entry->number = entry->number != 0 ? entry->number : index + 1;

    const sourced_text first = list->items[entry->number - 1];
    if (strcmp(first.text, pair.text) != 0) {
        link_error(link, pair.origin, LNK_VALUE_MISMATCH,
                   "it was compiled with %s, but %s with %s\n"
                   "  fix: compile both with the same settings",
                   pair.text, origin_name(first.origin), first.text);
    }
}

static void add_alternate_name(linker *link, const char *pair)
{
    const size_t length = strcspn(pair, "=");
    global_name *global = intern_global(link, link_format(link, "%.*s", (int)length, pair));

    if (global->fallback == NULL) {
        global->fallback = LINK_NEW(link, link_symbol);
        global->fallback->name = pair + length + 1;
        global->fallback->global = intern_global(link, pair + length + 1);
    }
}

static bool read_export_attribute(link_export *export, const char *word)
{
    uint64_t ordinal = 0;

    if (word[0] == '@') {
        word++;
        if (!read_option_number(&word, UINT16_MAX, &ordinal) || *word != '\0') {
            return false;
        }
        export->ordinal = (uint16_t)ordinal;
        return ordinal != 0;
    }
    if (strcasecmp(word, "NONAME") == 0) {
        export->is_nameless = true;
        return export->ordinal != 0;
    }
    if (strcasecmp(word, "DATA") == 0) {
        export->is_data = true;
        return true;
    }
    export->is_private = true;
    return strcasecmp(word, "PRIVATE") == 0;
}

/* On x86, a compiler's directive gives the symbol, and a person the C name. */
static const char *exported_symbol(linker *link, const char *name)
{
    const global_name *exact = find_global(link, name);

    if (link->machine != MACHINE_X86 || name[0] == '?' || name[0] == '@' ||
        (exact != NULL && exact->definition != NULL)) {
        return name;
    }

    const global_name *decorated = find_c_symbol(link, name);
    return decorated != NULL ? decorated->name : link_format(link, "_%s", name);
}

/* Export = name, ["=", symbol], (",", ("@", ordinal | "NONAME" | "DATA" | "PRIVATE"))... */
static void add_export(linker *link, sourced_text request)
{
    char *rest = link_format(link, "%s", request.text);
    char *symbol = strsep(&rest, ",");
    link_export export = {.name = strsep(&symbol, "="), .origin = request.origin};
    bool is_valid = export.name[0] != '\0' && (symbol == NULL || symbol[0] != '\0');

    while (is_valid && rest != NULL) {
        is_valid = read_export_attribute(&export, strsep(&rest, ","));
    }
    if (!is_valid) {
        link_error(link, request.origin, LNK_BAD_DEFINITIONS,
                   "the export '%s' does not have the form "
                   "name[=symbol][,@ordinal[,NONAME]][,DATA][,PRIVATE]",
                   request.text);
        return;
    }
    export.symbol = need_symbol(link, exported_symbol(link, symbol != NULL ? symbol : export.name));
    if (link->machine == MACHINE_X86 && export.name[0] == '_' && strchr(export.name, '@') == NULL &&
        strcmp(export.name, export.symbol->name) == 0) {
        export.name++;
    }
    LINK_PUSH(link, &link->exports, export);
    LINK_PUSH(link, &link->roots, (link_root){export.symbol, "/EXPORT", request.origin});
}

void follow_options(linker *link, load_progress *progress)
{
    const link_options *options = &link->options;

    while (progress->default_libraries < options->default_libraries.count) {
        const sourced_text request =
            options->default_libraries.items[progress->default_libraries++];

        if (link_entry_any_case(link, &progress->library_names, request.text)->number++ == 0 &&
            !options->is_relocatable) {
            add_default_library(link, request);
        }
    }
    while (progress->included_symbols < options->included_symbols.count &&
           !options->is_relocatable) {
        const sourced_text name = options->included_symbols.items[progress->included_symbols++];

        LINK_PUSH(link, &link->roots,
                  (link_root){need_symbol(link, name.text), "/INCLUDE", name.origin});
    }
    while (progress->alternate_names < options->alternate_names.count) {
        add_alternate_name(link, options->alternate_names.items[progress->alternate_names++].text);
    }
    while (progress->matched_values < options->matched_values.count) {
        check_matched_value(link, &progress->values, progress->matched_values++);
    }
    while (progress->exports < options->exports.count && !options->is_relocatable) {
        add_export(link, options->exports.items[progress->exports++]);
    }
}
