/* Finds the inputs' satellites, and describes the output's. The runtime asks for a satellite by the
 * name, version and key of its assembly, so each of the output's is a new file. */
#include "resources/satellites.h"

#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "merge/merge.h"
#include "resources/resources.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define CONTRACT_CLASS "SatelliteContractVersionAttribute"

enum {
    CULTURE_NAME_LIMIT = 85, /* .NET's. */
    LANGUAGE_CODE_LIMIT = 3,
};

bool is_culture_name(const char *name)
{
    const size_t language = strspn(name, LETTERS);

    return language != 0 && language <= LANGUAGE_CODE_LIMIT && strlen(name) <= CULTURE_NAME_LIMIT &&
           (name[language] == '\0' || name[language] == '-') &&
           name[strspn(name, LETTERS "0123456789-_")] == '\0';
}

static const char *culture_of(const link_input *input)
{
    return md_string(input->md, COL_ASSEMBLY_Culture, 1);
}

bool input_is_satellite(const link_input *input)
{
    return input->kind == INPUT_ASSEMBLY && culture_of(input)[0] != '\0' &&
           strcasecmp(path_extension(input->assembly_names.items[0]), RESOURCE_SET_SUFFIX) == 0;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* Returns the entries of a folder that are named like cultures, in order. */
static const text_vector *culture_folders(linker *link, hash_map *listings, const char *folder)
{
    map_entry *known = link_entry(link, listings, span_of_text(folder));

    if (known->pointer != NULL) {
        return known->pointer;
    }
    text_vector *names = known->pointer = LINK_NEW(link, text_vector);
    const text_vector *all = &link_list_folder(link, folder)->names;

    for (size_t i = 0; i < all->count; i++) {
        if (is_culture_name(all->items[i])) {
            LINK_PUSH(link, names, all->items[i]);
        }
    }
    if (names->count > 1) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
    return names;
}

/* Returns the entry that says whether an assembly has had its satellite for a culture. */
static map_entry *seen_entry(linker *link, hash_map *seen, const char *assembly,
                             const char *culture)
{
    return link_entry_any_case(link, seen, link_format(link, "%s/%s", culture, assembly));
}

static void add_named(linker *link, hash_map *seen, const link_input *satellite)
{
    const char *parent = link_sibling_path(link, satellite->assembly_names.items[0], "");
    link_input *owner = link_find_any_case(link, &link->merge.merged_assemblies, parent);

    if (!is_culture_name(culture_of(satellite))) {
        link_error(link, satellite->name, LNK_BAD_INPUT,
                   "its culture, \"%.100s\", is not the name of one", culture_of(satellite));
    } else if (owner == NULL && strcasecmp(parent, link->assembly_name) != 0) {
        link_error(link, satellite->name, LNK_BAD_INPUT,
                   "it is a satellite of %s, which is not among the inputs\n  fix: add that "
                   "assembly, or leave the satellite out",
                   parent);
    } else {
        seen_entry(link, seen, parent, culture_of(satellite))->number++;
        add_embedded_resources(link, satellite, owner, culture_of(satellite));
    }
}

static void add_found(linker *link, link_input *owner, const char *path, const char *culture)
{
    byte_span content = {0};
    link_input *satellite = NULL;

    if (!link_load_file(link, path, &content) ||
        !link_succeeded(link, input_read(link->memory, path, content, &satellite, &link->error),
                        path, LNK_BAD_INPUT)) {
        return;
    }
    /* The runtime would not take it for this culture's either. */
    if (!input_is_satellite(satellite) || strcasecmp(culture_of(satellite), culture) != 0) {
        link_warning(link, path, LNK_COMPANION_LEFT_OUT,
                     "it is not a satellite assembly for the culture %s, so it is left out",
                     culture);
        return;
    }
    link_explain(link, "Satellite %s", path);
    add_embedded_resources(link, satellite, owner, culture_of(satellite));
}

static void find_beside(linker *link, hash_map *listings, hash_map *seen, link_input *input,
                        const char *assembly)
{
    const char *folder = link_checked(link, path_folder(link->memory, input->name));
    const text_vector *cultures = culture_folders(link, listings, folder);

    for (size_t i = 0; i < cultures->count && path_name(assembly) == assembly; i++) {
        const char *culture = cultures->items[i];
        const char *path = link_find_file(
            link, folder, link_format(link, "%s/%s" RESOURCE_SET_SUFFIX ".dll", culture, assembly));

        if (path != NULL && seen_entry(link, seen, assembly, culture)->number++ == 0) {
            add_found(link, input, path, culture);
        }
    }
}

void gather_satellites(linker *link)
{
    const resource_state *state = &link->managed_resources;
    const size_t before = state->all.count;
    hash_map listings = {0};
    hash_map seen = {0};

    for (size_t i = 0; i < state->named_satellites.count; i++) {
        add_named(link, &seen, state->named_satellites.items[i]);
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];

        for (size_t j = 0; j < input->assembly_names.count; j++) {
            find_beside(link, &listings, &seen, input, input->assembly_names.items[j]);
        }
    }
    if (state->all.count != before && !link_is_assembly(link)) {
        link_warning(link, state->all.items[before].origin, LNK_COMPANION_LEFT_OUT,
                     "only an assembly has satellites, so this one and any others are left out\n"
                     "  fix: name them in the link that makes the assembly");
    }
}

text_vector satellite_cultures(linker *link)
{
    text_vector cultures = {0};
    hash_map seen = {0};

    for (size_t i = 0; i < link->managed_resources.all.count && link_is_assembly(link); i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        if (resource_is_in_satellite(resource) &&
            link_entry_any_case(link, &seen, resource->culture)->number++ == 0) {
            LINK_PUSH(link, &cultures, resource->culture);
        }
    }
    return cultures;
}

/* It may be left from an earlier link, or be a translation that the user has added to the output.
 * Nothing in the file tells which, so it stays. */
void warn_of_other_satellites(linker *link)
{
    const char *home = link_checked(link, path_folder(link->memory, link->output_path));
    const text_vector cultures = satellite_cultures(link);
    hash_map listings = {0};
    hash_map written = {0};
    const text_vector *folders = culture_folders(link, &listings, home);

    for (size_t i = 0; i < cultures.count; i++) {
        link_entry_any_case(link, &written, cultures.items[i])->number = 1;
    }
    for (size_t i = 0; i < folders->count; i++) {
        const char *path = link_format(link, "%s/%s" RESOURCE_SET_SUFFIX ".dll", folders->items[i],
                                       link->assembly_name);

        path = link_checked(link, path_join(link->memory, home, path));
        if (link_entry_any_case(link, &written, folders->items[i])->number == 0 &&
            file_exists(path)) {
            link_warning(link, path, LNK_COMPANION_LEFT_OUT,
                         "no input has resources for this culture, but the runtime will still use "
                         "this satellite\n  fix: delete it if it is left from an earlier link");
        }
    }
}

/* An assembly may ask for satellites of another version than its own. */
static void apply_contract(parent_identity *identity, const char *version)
{
    uint64_t part = 0;

    for (size_t i = 0; i < COUNT_OF(identity->version); i++) {
        identity->version[i] = read_option_number(&version, UINT16_MAX, &part) ? (uint16_t)part : 0;
        version += *version == '.';
    }
}

static const parent_identity *output_identity(linker *link)
{
    const md_token assembly = make_token(TABLE_ASSEMBLY, 1);
    const assembly_attribute *contract =
        find_assembly_attribute(link, 0, "System.Resources." CONTRACT_CLASS);
    parent_identity *identity = LINK_NEW(link, parent_identity);

    for (uint32_t i = 0; i < COUNT_OF(identity->version); i++) {
        identity->version[i] =
            (uint16_t)cell(link, (column_id)(COL_ASSEMBLY_MajorVersion + i), assembly);
    }
    if (contract != NULL) {
        apply_contract(identity, assembly_attribute_text(link, contract));
    }
    identity->public_key = builder_blob(&link->md, cell(link, COL_ASSEMBLY_PublicKey, assembly));
    return identity;
}

bool prepare_satellite(linker *link, const char *culture, linker *satellite)
{
    const char *home = link_checked(link, path_folder(link->memory, link->output_path));
    const char *folder = link_checked(link, path_join(link->memory, home, culture));
    const char *path =
        link_format(link, "%s/%s" RESOURCE_SET_SUFFIX ".dll", folder, link->assembly_name);
    bool is_new = link->assembly.key != NULL || link->assembly.parent != NULL ||
                  link->primary == NULL ||
                  lost_assembly(link, link->primary->assembly_names.items[0]) != NULL;

    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        managed_resource resource = link->managed_resources.all.items[i];

        if (strcasecmp(resource.culture, culture) == 0) {
            is_new = is_new || resource.is_changed || resource.input != link->primary ||
                     !file_is_same(resource.origin, path);
            resource.culture = "";
            resource.input = NULL;
            LINK_PUSH(link, &satellite->managed_resources.all, resource);
        }
    }
    satellite->options = (link_options){
        .output = path, .culture = culture, .is_dll = true, .manifest = MANIFEST_OMITTED};
    satellite->assembly.parent = output_identity(link);
    satellite->assembly.key = link->assembly.key;
    LINK_PUSH(link, &link->folders,
              link_checked(link, path_folder(link->memory, link_output_path(link, path))));
    return is_new;
}

static void read_template(linker *link, const char *path)
{
    parent_identity *identity = LINK_NEW(link, parent_identity);
    module_file module;
    byte_span content = {0};
    byte_span contract = {0};

    if (!link_load_file(link, path, &content) ||
        !link_succeeded(link, module_read(link->memory, path, content, &module, &link->error), path,
                        LNK_BAD_INPUT)) {
        return;
    }
    const metadata *md = &module.md;
    const byte_span blob = md_blob(
        md, COL_CUSTOM_ATTRIBUTE_Value,
        md_find_attribute(md, make_token(TABLE_ASSEMBLY, 1), "System.Resources", CONTRACT_CLASS));

    if (md_row_count(md, TABLE_ASSEMBLY) == 0) {
        link_error(link, path, LNK_BAD_INPUT, "/TEMPLATE needs an assembly, and this is a module");
    }
    for (uint32_t i = 0; i < COUNT_OF(identity->version); i++) {
        identity->version[i] =
            (uint16_t)md_value(md, (column_id)(COL_ASSEMBLY_MajorVersion + i), 1);
    }
    if (blob.size > ATTRIBUTE_PROLOG_SIZE && heap_entry(blob, ATTRIBUTE_PROLOG_SIZE, &contract)) {
        apply_contract(identity, link_text(link, contract));
    }
    identity->public_key = md_blob(md, COL_ASSEMBLY_PublicKey, 1);
    link->assembly.parent = identity;
}

/* "de/App.resources.dll" is for "App.dll" or "App.exe", one folder up. */
static const char *find_parent(linker *link, const char *folder, const char *name)
{
    const char *above = link_checked(link, path_folder(link->memory, folder));
    const char *found = link_find_file(link, above, link_sibling_path(link, name, ".dll"));

    return found != NULL ? found
                         : link_find_file(link, above, link_sibling_path(link, name, ".exe"));
}

/* ResourceManager looks in a German satellite for "Text.de.resources", so that tells the culture.
 */
static const char *culture_in_names(linker *link)
{
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const char *name = link->managed_resources.all.items[i].name;
        const char *extension = path_extension(link_sibling_path(link, name, ""));

        if (text_ends_with(name, RESOURCE_SET_SUFFIX) && extension[0] == '.' &&
            is_culture_name(extension + 1)) {
            return extension + 1;
        }
    }
    return NULL;
}

void settle_satellite_identity(linker *link, bool has_only_resources)
{
    link_options *options = &link->options;
    const char *folder = link_checked(link, path_folder(link->memory, link->output_path));
    const bool is_satellite =
        has_only_resources && link_is_assembly(link) && link->assembly.parent == NULL &&
        strcasecmp(path_extension(link->assembly_name), RESOURCE_SET_SUFFIX) == 0;

    if (is_satellite && options->culture == NULL) {
        options->culture = culture_in_names(link);
        options->culture = options->culture == NULL && is_culture_name(path_name(folder))
                               ? path_name(folder)
                               : options->culture;
        if (options->culture == NULL) {
            link_error(link, link->output_path, LNK_BAD_SWITCH,
                       "a satellite assembly needs a culture\n  fix: give it with /CULTURE");
        }
    }
    if (options->culture != NULL && !is_culture_name(options->culture)) {
        link_error(link, NULL, LNK_BAD_SWITCH,
                   "/CULTURE:%s does not name a culture, as de or pt-BR would", options->culture);
    }
    if (is_satellite && options->template_assembly == NULL) {
        options->template_assembly = find_parent(link, folder, link->assembly_name);
    }
    if (options->template_assembly != NULL) {
        read_template(link, options->template_assembly);
    }
}
