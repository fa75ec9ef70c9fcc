/* Nobody asks for these files, so none of them may cost the user one of their own. */
#include "companions/companions.h"

#include "base/path.h"
#include "merge/merge.h"
#include "resources/satellites.h"
#include "xml/xml_files.h"

static const char *find_beside(linker *link, const link_input *input, const char *name)
{
    return link_find_file(link, link_checked(link, path_folder(link->memory, input->name)), name);
}

/* Loads the file that is named like input, but for its extension. Returns its path, or NULL. */
static const char *load_sibling(linker *link, const link_input *input, const char *extension,
                                byte_span *content)
{
    const char *path =
        find_beside(link, input, link_sibling_path(link, path_name(input->name), extension));

    return path != NULL && link_load_file(link, path, content) ? path : NULL;
}

/* An output in the folder of an input may share the input's file, if that is right as it is. */
static void add_unless_there(linker *link, const char *source, byte_span old, const char *path,
                             byte_span content)
{
    if (content.size != 0 && !(span_equal(old, content) && file_is_same(source, path))) {
        LINK_PUSH(link, &link->files, (file_output){path, content});
    }
}

/* .NET finds a program's framework through the first of these, and its libraries through the
 * second. */
static void add_host_files(linker *link)
{
    static const char configuration[] = ".runtimeconfig.json";
    static const char dependencies[] = ".deps.json";
    byte_span content = {0};
    const char *path = load_sibling(link, link->primary, configuration, &content);

    if (path != NULL) {
        add_unless_there(link, path, content,
                         link_sibling_path(link, link->output_path, configuration), content);
    }
    path = load_sibling(link, link->primary, dependencies, &content);
    if (path != NULL) {
        add_unless_there(link, path, content,
                         link_sibling_path(link, link->output_path, dependencies),
                         rewrite_dependencies(link, path, content));
    }
}

/* Says whether there is a file at path that is not of the kind that we would write there. */
static bool is_taken(linker *link, const char *path, bool (*is_ours)(byte_span content))
{
    byte_span content = {0};

    return file_exists(path) &&
           (!link_worked(link, file_load(link->memory, path, FILE_SIZE_LIMIT, &content, NULL)) ||
            !is_ours(content));
}

static void add_documentation(linker *link)
{
    const char *path = link_sibling_path(link, link->output_path, ".xml");
    xml_sources sources = {0};
    hash_map seen = {0};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        xml_source source = {.input = link->managed_inputs.items[i]};

        /* A link of objects is not held up by a search of the folder for each. */
        if (source.input->kind == INPUT_MANAGED_OBJECT &&
            !file_exists(link_sibling_path(link, source.input->name, ".xml"))) {
            continue;
        }
        source.origin = load_sibling(link, source.input, ".xml", &source.content);
        if (source.origin != NULL && is_documentation(source.content) &&
            link_entry(link, &seen, span_of_text(source.origin))->number++ == 0) {
            LINK_PUSH(link, &sources, source);
        }
    }
    if (sources.count == 0 || (sources.count == 1 && file_is_same(sources.items[0].origin, path))) {
        return;
    }
    if (is_taken(link, path, is_documentation)) {
        link_warning(
            link, path, LNK_COMPANION_LEFT_OUT,
            "this file is not documentation, so the inputs' documentation is not written over it\n"
            "  fix: move it, or give the output another name");
        return;
    }
    const byte_span content = merge_documentation(link, &sources);

    if (content.size != 0) {
        LINK_PUSH(link, &link->files, (file_output){path, content});
    }
}

/* A file that the user has written for the output is meant to be the one that counts. */
static void add_configuration(linker *link)
{
    const char *path = link_format(link, "%s.config", link->output_path);
    xml_sources sources = {0};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        xml_source source = {.input = link->managed_inputs.items[i]};

        source.origin =
            source.input->kind == INPUT_ASSEMBLY
                ? find_beside(link, source.input,
                              link_format(link, "%s.config", path_name(source.input->name)))
                : NULL;
        if (source.origin != NULL && link_load_file(link, source.origin, &source.content)) {
            LINK_PUSH(link, &sources, source);
        }
    }
    if (is_taken(link, path, is_merged_configuration)) {
        xml_source own = {.input = link->primary, .origin = path};

        if (own.input != NULL && has_lost_assemblies(link) &&
            link_load_file(link, path, &own.content)) {
            check_own_configuration(link, &own);
        }
        return;
    }
    const byte_span content = merge_configuration(link, &sources);

    if (content.size != 0) {
        LINK_PUSH(link, &link->files, (file_output){path, content});
    } else if (file_exists(path)) {
        LINK_PUSH(link, &link->files, (file_output){path, empty_configuration()});
    }
}

void add_companion_files(linker *link)
{
    add_documentation(link);
    if (link_is_assembly(link)) {
        add_configuration(link);
    }
    if (link_is_assembly(link) && link->primary != NULL) {
        add_host_files(link);
        warn_of_other_satellites(link);
    }
}
