/* The manifest pass: gathers the Win32 resources, and writes the side-by-side manifest among them
 * or beside the output. */
#include "manifest/manifest.h"

#include <strings.h>

#include "mark/mark.h"
#include "merge/rows.h"
#include "names/symbols.h"
#include "passes/passes.h"

static byte_span resource_key_of(linker *link, const win32_resource *resource)
{
    buffer key = buffer_create(link->memory);
    const resource_key parts[] = {resource->type, resource->name};

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_put_u32(&key, parts[i].text.bytes == NULL ? parts[i].number : 0);
        buffer_put_u64(&key, parts[i].text.size);
        buffer_put_span(&key, parts[i].text);
    }
    return link_bytes(link, &key);
}

/* Each module and assembly has a version resource, and often a manifest, that its compiler made.
 * So those of an image give way to any that came before; objects and .res files must not clash. */
static void gather_from(linker *link, hash_map *owners, link_input *input)
{
    for (size_t i = 0; i < input->win32_resources.count; i++) {
        const win32_resource *resource = &input->win32_resources.items[i];
        map_entry *entry = link_entry(link, owners, resource_key_of(link, resource));
        const bool is_made_up = resource->type.number == RESOURCE_TYPE_VERSION ||
                                resource->type.number == RESOURCE_TYPE_MANIFEST;

        entry->pointer = entry->pointer != NULL ? entry->pointer : input;
        if (entry->pointer == input || (!is_made_up && input->kind <= INPUT_MANAGED_OBJECT)) {
            LINK_PUSH(link, &link->win32_resources, *resource);
        } else if (!is_made_up) {
            link_warning(link, input->name, LNK_METADATA_CHANGED,
                         "its Win32 resource of type %u and ID %u is dropped, since an earlier "
                         "input has one too",
                         resource->type.number, resource->name.number);
        }
    }
}

static void gather_resources(linker *link)
{
    hash_map owners = {0};

    for (size_t i = 0; i < link->win32_resources.count; i++) {
        link_entry(link, &owners, resource_key_of(link, &link->win32_resources.items[i]))->pointer =
            link;
    }
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < link->inputs.count; i++) {
            link_input *input = link->inputs.items[i];

            if ((input == link->primary || input->md == NULL) == (round == 0)) {
                gather_from(link, &owners, input);
            }
        }
    }
}

static bool is_switched_off(const char *value)
{
    return value != NULL && strcasecmp(value, "NO") == 0;
}

static manifest_place choose_place(const linker *link)
{
    const link_options *options = &link->options;

    if (!link_is_assembly(link)) {
        return MANIFEST_OMITTED;
    }
    if (options->manifest != MANIFEST_BY_TYPE) {
        return options->manifest;
    }
    return link->type != IMAGE_SAFE || options->manifest_file != NULL ||
                   options->manifest_dependencies.count != 0 ||
                   options->manifest_inputs.count != 0 ||
                   (options->manifest_uac != NULL && !is_switched_off(options->manifest_uac))
               ? MANIFEST_BESIDE
               : MANIFEST_OMITTED;
}

/* Visual Studio writes these switches whatever the output is, so they are no error. */
static void warn_of_unused_switches(linker *link)
{
    const link_options *options = &link->options;
    bool has_dependency = false;

    for (size_t i = 0; i < options->manifest_dependencies.count; i++) {
        has_dependency |= options->manifest_dependencies.items[i].origin == NULL;
    }

    const struct {
        const char *name;
        bool is_given;
    } requests[] = {
        {"MANIFEST",
         options->manifest == MANIFEST_BESIDE || options->manifest == MANIFEST_EMBEDDED},
        {"MANIFESTINPUT", options->manifest_inputs.count != 0},
        {"MANIFESTDEPENDENCY", has_dependency},
    };
    /* An object passes its dependencies on as directives. */
    for (size_t i = 0; link->kind != OUTPUT_OBJECT && i < COUNT_OF(requests); i++) {
        if (requests[i].is_given) {
            link_warning(link, NULL, LNK_SWITCH_IGNORED, "/%s is ignored, since %s",
                         requests[i].name,
                         link->kind == OUTPUT_MODULE ? "a netmodule gets no manifest"
                                                     : "/MANIFEST:NO is given");
        }
    }
}

static void add_runtime_dependencies(linker *link, manifest *result)
{
    for (size_t i = 0; i < link->imports.count; i++) {
        const link_import *import = link->imports.items[i];

        if (import->slot->chunk->is_live) {
            manifest_add_crt_dependency(result, import->entry.dll, link->machine, import->library);
        }
    }
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_IMPL_MAP); row++) {
        const md_token map = make_token(TABLE_IMPL_MAP, row);
        const char *dll =
            cell_text(link, COL_MODULE_REF_Name, cell(link, COL_IMPL_MAP_ImportScope, map));

        if (is_marked(link, map) && manifest_is_crt_dll(dll)) {
            manifest_add_crt_dependency(result, dll, naming_machine(link), link->output_path);
        }
    }
}

static void add_requests(linker *link, manifest *result)
{
    const link_options *options = &link->options;
    const char *level = options->manifest_uac;

    for (size_t i = 0; i < options->manifest_inputs.count; i++) {
        const char *path = options->manifest_inputs.items[i].text;
        byte_span content = {0};

        if (link_load_file(link, path, &content)) {
            manifest_merge_bytes(result, content, path);
        }
    }
    for (size_t i = 0; i < options->manifest_dependencies.count; i++) {
        const sourced_text request = options->manifest_dependencies.items[i];

        manifest_add_dependency(result, request.text,
                                request.origin != NULL ? request.origin : "/MANIFESTDEPENDENCY");
    }
    add_runtime_dependencies(link, result);
    if (!is_switched_off(level) && (link->kind == OUTPUT_PROGRAM || level != NULL)) {
        manifest_add_uac(result, level != NULL && level[0] != '\0' ? level : NULL, "/MANIFESTUAC");
    }
}

void build_manifest(linker *link)
{
    const link_options *options = &link->options;
    const manifest_place place = choose_place(link);
    const uint16_t usual_id = link->kind == OUTPUT_PROGRAM ? MANIFEST_ID_PROGRAM : MANIFEST_ID_DLL;
    const uint16_t id = options->manifest_id != 0 ? options->manifest_id : usual_id;
    byte_span text = {0};

    gather_resources(link);
    if (place == MANIFEST_OMITTED) {
        warn_of_unused_switches(link);
        return;
    }

    manifest *result = link_checked(link, manifest_create(link->memory, link->sink));
    win32_resource *old = resources_find(&link->win32_resources, RESOURCE_TYPE_MANIFEST, id);
    link->assembly.has_manifest = true;
    if (place == MANIFEST_EMBEDDED && old != NULL) {
        manifest_merge_bytes(result, old->data, old->origin);
    }
    add_requests(link, result);

    /* Verifiable x86 code may run at any width. */
    const bool is_any_width = link->type == IMAGE_SAFE && link->machine == MACHINE_X86;
    if (manifest_validate(result) != CLR_OK ||
        manifest_check_machine(result, is_any_width ? MACHINE_UNKNOWN : link->machine,
                               link->output_path) != CLR_OK ||
        manifest_write(result, MANIFEST_INDENTED, &text) != CLR_OK) {
        return;
    }
    if (place == MANIFEST_BESIDE) {
        const char *path = options->manifest_file != NULL
                               ? link_output_path(link, options->manifest_file)
                               : link_format(link, "%s.manifest", link->output_path);

        LINK_PUSH(link, &link->files, (file_output){path, text});
    } else if (old != NULL) {
        old->data = text;
    } else {
        LINK_PUSH(link, &link->win32_resources, manifest_resource(text, id, "/MANIFEST:EMBED"));
    }
}
