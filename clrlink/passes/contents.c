/* What an assembly lists besides its own types: resources, other files, and the types that are in
 * those files or forwarded to other assemblies. */
#include <nettle/sha1.h>
#include <strings.h>

#include "base/path.h"
#include "merge/merge.h"
#include "passes/assembly.h"

enum {
    RESOURCE_ALIGNMENT = 8
};

/* A module that /ASSEMBLYMODULE names, or that an input assembly lists. */
typedef struct {
    const char *name;
    module_file module; /* Its path is NULL in the second case. */
} kept_file;

static char *type_key(linker *link, type_name name)
{
    return link_format(link, "%s.%s", name.name_space, name.name);
}

static void keep_module(linker *link, sourced_text request)
{
    kept_file *file = LINK_NEW(link, kept_file);
    const char *found = link_find_file(link, ".", request.text);
    const char *path = found != NULL ? found : request.text;
    byte_span content = {0};

    if (!link_load_file(link, path, &content) ||
        !link_succeeded(link, module_read(link->memory, path, content, &file->module, &link->error),
                        path, LNK_NOT_A_MODULE) ||
        !link_succeeded(link, module_check(&file->module, &link->error), path, LNK_NOT_A_MODULE)) {
        return;
    }

    const metadata *md = &file->module.md;
    if (file->module.is_object || md_row_count(md, TABLE_ASSEMBLY) != 0) {
        link_error(link, path, LNK_NOT_A_MODULE,
                   "/ASSEMBLYMODULE needs a netmodule, and this is %s\n"
                   "  fix: name it as an input, to merge it",
                   file->module.is_object ? "an object" : "an assembly");
        return;
    }

    char *name = link_format(link, "%s", path_name(path));
    file->name = name;
    link_entry_any_case(link, &link->merge.kept_files, name)->pointer = file;
    for (uint32_t row = 2; row <= md_row_count(md, TABLE_TYPE_DEF); row++) {
        const type_name type = md_type_name(md, make_token(TABLE_TYPE_DEF, row));

        link_entry_any_case(link, &link->merge.kept_types, type_key(link, type))->pointer = name;
    }
}

static bool is_merged_module(const linker *link, const char *name)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];

        if (strcasecmp(md_string(input->md, COL_MODULE_Name, 1), name) == 0 ||
            strcasecmp(path_name(input->name), name) == 0) {
            return true;
        }
    }
    return false;
}

void find_kept_files(linker *link)
{
    for (size_t i = 0; i < link->options.assembly_modules.count && link->kind != OUTPUT_OBJECT;
         i++) {
        keep_module(link, link->options.assembly_modules.items[i]);
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];

        for (uint32_t row = 1;
             input->kind != INPUT_MODULE && row <= md_row_count(input->md, TABLE_FILE); row++) {
            const char *name = md_string(input->md, COL_FILE_Name, row);

            if ((md_value(input->md, COL_FILE_Flags, row) & FILE_ATTR_NO_METADATA) == 0 &&
                !is_merged_module(link, name) &&
                link_find_any_case(link, &link->merge.kept_files, name) == NULL) {
                link_entry_any_case(link, &link->merge.kept_files, name)->pointer =
                    LINK_NEW(link, kept_file);
            }
        }
    }
}

static md_token add_file(linker *link, uint32_t flags, const char *name, byte_span hash)
{
    const uint32_t text = add_text(link, name);
    const uint32_t key[] = {TABLE_FILE, text};
    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));

    if (entry->number == 0) {
        entry->number =
            add_row(link, TABLE_FILE, 0, CELLS(flags, text, builder_add_blob(&link->md, hash)));
    }
    return (md_token)entry->number;
}

static md_token add_hashed_file(linker *link, uint32_t flags, const char *name, byte_span content)
{
    uint8_t digest[SHA1_DIGEST_SIZE];
    struct sha1_ctx hash;

    sha1_init(&hash);
    if (content.size != 0) {
        sha1_update(&hash, content.size, content.bytes);
    }
    sha1_digest(&hash, sizeof digest, digest);
    return add_file(link, flags, name, span_of(digest, sizeof digest));
}

/* Returns 0 for a file or an assembly that is merged into the output. */
static md_token merge_implementation(linker *link, link_input *input, md_token place)
{
    const metadata *md = input->md;
    const uint32_t flags = md_value(md, COL_FILE_Flags, place);

    if (token_table(place) != TABLE_FILE) {
        return input->merged[token_table(place)][token_row(place)];
    }
    return (flags & FILE_ATTR_NO_METADATA) == 0 &&
                   link_find_any_case(link, &link->merge.kept_files, md_name(md, place)) == NULL
               ? 0
               : add_file(link, flags, md_name(md, place), md_blob(md, COL_FILE_HashValue, place));
}

static md_token add_exported_type(linker *link, uint32_t flags, md_token hint, type_name name,
                                  md_token place)
{
    const uint32_t own_name = add_text(link, name.name);
    const uint32_t key[] = {TABLE_EXPORTED_TYPE, own_name, add_text(link, name.name_space),
                            token_table(place) == TABLE_EXPORTED_TYPE ? place : 0};
    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));

    if (entry->number == 0) {
        entry->number =
            add_row(link, TABLE_EXPORTED_TYPE, 0, CELLS(flags, hint, own_name, key[2], place));
    }
    return (md_token)entry->number;
}

static md_token merge_exported_type(linker *link, link_input *input, md_token type)
{
    const metadata *md = input->md;
    const md_token target = md_reference(md, COL_EXPORTED_TYPE_Implementation, type);
    const type_name name = md_type_name(md, type);
    md_token place = 0;

    if (token_table(target) == TABLE_EXPORTED_TYPE) {
        place = merge_exported_type(link, input, target);
    } else if (target != 0 && find_any_type(link, name.name_space, name.name) == 0) {
        place = merge_implementation(link, input, target);
    }
    return place == 0
               ? 0
               : add_exported_type(link, md_value(md, COL_EXPORTED_TYPE_Flags, type),
                                   md_value(md, COL_EXPORTED_TYPE_TypeDefId, type), name, place);
}

static md_token export_module_type(linker *link, const metadata *md, md_token type, md_token file)
{
    const uint32_t flags = md_value(md, COL_TYPE_DEF_Flags, type);
    md_token place = (flags & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_PUBLIC ? file : 0;

    if ((flags & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_NESTED_PUBLIC) {
        place = export_module_type(link, md, md_enclosing_type(md, type), file);
    }
    return place == 0 ? 0 : add_exported_type(link, flags, type, md_type_name(md, type), place);
}

/* places maps the address of a content to one more than its offset, as second names share theirs.
 */
static void add_resource(linker *link, hash_map *places, const managed_resource *resource)
{
    md_token implementation = 0;
    uint32_t offset = 0;

    if (resource->file_name != NULL) {
        implementation =
            add_hashed_file(link, FILE_ATTR_NO_METADATA, resource->file_name, resource->content);
    } else if (resource->place != 0) {
        implementation = merge_implementation(link, resource->input, resource->place);
    } else {
        map_entry *place =
            link_entry(link, places, span_of(&resource->content, sizeof resource->content));

        if (place->number == 0) {
            buffer_align(&link->assembly.resources, RESOURCE_ALIGNMENT);
            place->number = link->assembly.resources.size + 1;
            buffer_put_u32(&link->assembly.resources, (uint32_t)resource->content.size);
            buffer_put_span(&link->assembly.resources, resource->content);
        }
        offset = (uint32_t)(place->number - 1);
    }
    add_row(link, TABLE_MANIFEST_RESOURCE, 0,
            CELLS(offset, resource->flags, add_text(link, resource->name), implementation));
}

static void merge_contents(linker *link, link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_FILE) && input->kind != INPUT_MODULE;
         row++) {
        merge_implementation(link, input, make_token(TABLE_FILE, row));
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_EXPORTED_TYPE); row++) {
        merge_exported_type(link, input, make_token(TABLE_EXPORTED_TYPE, row));
    }
}

void add_contents(linker *link)
{
    hash_map places = {0};

    for (size_t i = 0; i < link->merge.kept_files.entries.count; i++) {
        const kept_file *kept = link->merge.kept_files.entries.items[i].pointer;
        const metadata *md = &kept->module.md;

        if (kept->module.path == NULL || !link_is_assembly(link)) {
            continue;
        }

        const md_token file = add_hashed_file(link, 0, kept->name, kept->module.content);
        for (uint32_t row = 2; row <= md_row_count(md, TABLE_TYPE_DEF); row++) {
            export_module_type(link, md, make_token(TABLE_TYPE_DEF, row), file);
        }
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        merge_contents(link, link->managed_inputs.items[i]);
    }
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        if (resource->culture[0] == '\0' && !resource->is_repeat) {
            add_resource(link, &places, resource);
        }
    }
}
