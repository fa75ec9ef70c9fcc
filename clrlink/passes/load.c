/* The load pass: reads the inputs, and the members of libraries that they need. Afterwards every
 * external symbol that an input or a library defines has its one definition. */
#include "passes/load.h"

#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "crt/crt.h"
#include "names/symbols.h"
#include "passes/passes.h"
#include "resources/resources.h"
#include "resources/satellites.h"

void require_machine(linker *link, pe_machine machine, const char *origin)
{
    if (machine == MACHINE_UNKNOWN || machine == link->machine) {
        return;
    }
    if (link->machine == MACHINE_UNKNOWN) {
        link->machine = machine;
        link->machine_origin = origin;
        return;
    }
    link_error(link, origin, LNK_MACHINE_CLASH, "it is for %s, but %s makes the link %s",
               machine_name(machine), link->machine_origin, machine_name(link->machine));
}

void add_input(linker *link, link_input *input)
{
    const bool is_bound_to_machine = input->md != NULL || input->type == IMAGE_IJW;

    LINK_PUSH(link, &link->inputs, input);
    input->number = (uint32_t)link->inputs.count;
    link->has_cpp = link->has_cpp || input->is_from_cpp;
    if (input->md != NULL) {
        LINK_PUSH(link, &link->managed_inputs, input);
    }
    if (is_bound_to_machine) {
        require_machine(link, input->machine, input->name);
    }
    add_symbols(link, input);
    apply_directives(link, input);
}

static const char *find_in_folders(linker *link, const char *name)
{
    const sourced_list *folders = &link->options.library_folders;
    const char *path = link_find_file(link, ".", name);

    for (size_t i = 0; path == NULL && i < folders->count; i++) {
        path = link_find_file(link, folders->items[i].text, name);
    }
    return path;
}

/* MinGW calls user32.lib libuser32.a. */
const char *find_input(linker *link, const char *name)
{
    const char *path = find_in_folders(link, name);

    if (path == NULL && strcasecmp(path_extension(name), ".lib") == 0 && path_name(name) == name) {
        path =
            find_in_folders(link, link_format(link, "lib%s", link_sibling_path(link, name, ".a")));
    }
    return path;
}

/* LIB separates folders with ";", as on Windows, or with ":". */
static void add_environment_folders(linker *link)
{
    const char *list = getenv("LIB");

    while (list != NULL && *list != '\0') {
        const size_t length = strcspn(list, ";:");

        if (length != 0) {
            LINK_PUSH(link, &link->options.library_folders,
                      (sourced_text){link_format(link, "%.*s", (int)length, list), "LIB"});
        }
        list += length + (list[length] != '\0');
    }
}

static void add_content(linker *link, const char *path, byte_span content)
{
    link_input *input = NULL;

    if (archive_is_archive(content)) {
        add_library(link, path, content);
    } else if (is_native_dll(content)) {
        add_dll(link, path, content);
    } else if (resources_is_res_file(content)) {
        link_succeeded(link,
                       resources_read_res_file(link->memory, content, path, &link->win32_resources,
                                               &link->error),
                       path, LNK_BAD_INPUT);
    } else if (is_resource_set(content)) {
        LINK_PUSH(link, &link->managed_resources.all,
                  (managed_resource){.name = path_name(path),
                                     .own_name = path_name(path),
                                     .culture = "",
                                     .origin = path,
                                     .content = content,
                                     .flags = RESOURCE_ATTR_PUBLIC});
    } else if (link_succeeded(link, input_read(link->memory, path, content, &input, &link->error),
                              path, LNK_BAD_INPUT)) {
        if (input_is_satellite(input)) {
            LINK_PUSH(link, &link->managed_resources.named_satellites, input);
        } else {
            add_input(link, input);
        }
    }
}

static void add_file(linker *link, hash_map *seen, const char *name)
{
    const char *path = find_input(link, name);
    byte_span content = {0};

    if (path == NULL && is_microsoft_library(link, name)) {
        LINK_PUSH(link, &link->load.missing_libraries, name);
        return;
    }
    path = path != NULL ? path : name;
    if (link_entry(link, seen, span_of_text(path))->number++ != 0) {
        if (strcasecmp(path_extension(path), ".lib") != 0 &&
            strcmp(path_extension(path), ".a") != 0) {
            link_warning(link, path, LNK_NAMED_TWICE,
                         "it is named more than once, and linked once");
        }
    } else if (link_load_file(link, path, &content)) {
        add_content(link, path, content);
    }
}

static void read_definition_file(linker *link)
{
    const char *path = link->options.definition_file;
    byte_span content = {0};
    const char *text = NULL;
    uint32_t line = 0;

    if (path != NULL && link_load_file(link, path, &content) &&
        link_succeeded(link, text_decode(link->memory, content, &text, &link->error), path,
                       LNK_BAD_DEFINITIONS) &&
        options_apply_definitions(link->memory, &link->options, path, text, &line, &link->error) !=
            CLR_OK) {
        diagnose(link->sink, (diagnostic){SEVERITY_ERROR, path, line, "LNK1118"}, "%s",
                 link->error.message);
    }
}

static void find_references(linker *link)
{
    for (size_t i = 0; i < link->options.references.count; i++) {
        const char *name = link->options.references.items[i].text;
        const char *path = find_input(link, name);

        if (path == NULL) {
            link_warning(link, name, LNK_REFERENCE_NOT_FOUND,
                         "this /REFERENCE cannot be found, so nothing is verified against it");
        } else {
            LINK_PUSH(link, &link->references, path);
            LINK_PUSH(link, &link->read_paths, path);
        }
    }
}

/* With no code to belong to, satellites are what is being linked, and so are resources. */
static void link_resources_alone(linker *link)
{
    resource_state *resources = &link->managed_resources;
    const link_options *options = &link->options;
    link_input *input = NULL;

    if (link->inputs.count != 0) {
        return;
    }
    for (size_t i = 0; i < resources->named_satellites.count; i++) {
        add_input(link, resources->named_satellites.items[i]);
    }
    resources->named_satellites.count = 0;
    if (link->inputs.count == 0 &&
        (resources->all.count != 0 || options->embedded_resources.count != 0) &&
        link_succeeded(link,
                       input_make_empty(link->memory,
                                        options->inputs.count != 0 ? options->inputs.items[0].text
                                                                   : options->output,
                                        &input, &link->error),
                       NULL, LNK_BAD_INPUT)) {
        add_input(link, input);
        resources->stand_alone = true;
    }
}

static void require_managed_code(linker *link)
{
    link->is_stopped = link->is_stopped || link->managed_inputs.count == 0;
    if (link_has_failed(link) || link->managed_inputs.count != 0) {
        return;
    }
    link_error(link,
               link->inputs.count != 0 ? link->inputs.items[0]->name
                                       : link->options.inputs.items[0].text,
               LNK_BAD_INPUT, "it has no metadata, and no other input is managed code either");
}

/* These come last, so that they define only what no input and no real library does. */
static void search_runtime_dlls(linker *link, load_progress *progress)
{
    const import_list imports =
        link->options.is_relocatable ? (import_list){0} : runtime_imports(link);

    if (imports.count != 0) {
        add_import_list(link, "the C runtime", imports);
        search_libraries(link, progress);
    }
}

void load_inputs(linker *link)
{
    load_progress progress = {0};
    hash_map seen = {0};

    require_machine(link, link->options.machine, "/MACHINE");
    add_environment_folders(link);
    read_definition_file(link);
    find_references(link);
    for (size_t i = 0; i < link->options.inputs.count; i++) {
        add_file(link, &seen, link->options.inputs.items[i].text);
    }
    for (size_t i = 0; i < link->options.whole_archives.count; i++) {
        add_whole_archive(link, link->options.whole_archives.items[i].text);
    }
    do {
        follow_options(link, &progress);
    } while (search_libraries(link, &progress));
    search_runtime_dlls(link, &progress);
    link_resources_alone(link);
    require_managed_code(link);
    refuse_static_runtime(link);
}
