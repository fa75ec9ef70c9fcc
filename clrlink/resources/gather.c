/* Lists the managed resources that the inputs and the command line give. */
#include <strings.h>

#include "base/path.h"
#include "merge/merge.h"
#include "resources/resources.h"

#define RESOURCE_SET_MAGIC "\xCE\xCA\xEF\xBE"

bool is_resource_set(byte_span content)
{
    return span_starts_with(content, RESOURCE_SET_MAGIC);
}

const char *resource_set_name(linker *link, const managed_resource *resource)
{
    const char *name = resource->name;

    if (!resource_is_in_satellite(resource)) {
        return text_ends_with(name, RESOURCE_SET_SUFFIX) ? name : NULL;
    }
    const char *suffix = link_format(link, ".%s" RESOURCE_SET_SUFFIX, resource->culture);
    const size_t stem = strlen(name) - MIN_OF(strlen(name), strlen(suffix));

    return strcasecmp(name + stem, suffix) == 0
               ? link_format(link, "%.*s" RESOURCE_SET_SUFFIX, (int)stem, name)
               : NULL;
}

void remove_dropped_resources(linker *link)
{
    managed_resource_list *all = &link->managed_resources.all;
    size_t count = 0;

    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].name != NULL) {
            all->items[count++] = all->items[i];
        }
    }
    all->count = count;
}

/* A resource that is in another input is listed by that input. */
static bool is_in_another_input(linker *link, const link_input *input, md_token place)
{
    const metadata *md = input->md;

    if (token_table(place) == TABLE_FILE) {
        return (md_value(md, COL_FILE_Flags, place) & FILE_ATTR_NO_METADATA) == 0 &&
               link_find_any_case(link, &link->merge.kept_files, md_name(md, place)) == NULL;
    }
    return place != 0 && input->merged[token_table(place)][token_row(place)] == 0;
}

void add_embedded_resources(linker *link, const link_input *holder, link_input *owner,
                            const char *culture)
{
    const metadata *md = holder->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_MANIFEST_RESOURCE); row++) {
        const char *name = md_string(md, COL_MANIFEST_RESOURCE_Name, row);
        managed_resource resource = {
            .name = name,
            .own_name = name,
            .culture = culture,
            .origin = holder->name,
            .input = owner,
            .flags = md_value(md, COL_MANIFEST_RESOURCE_Flags, row),
            .place = md_reference(md, COL_MANIFEST_RESOURCE_Implementation, row),
        };

        if (resource.place != 0 && holder != owner) {
            link_error(link, holder->name, LNK_BAD_INPUT,
                       "its resource %s is in another file, and a satellite's must be embedded\n"
                       "  fix: build the satellite again with that resource embedded",
                       name);
        } else if (resource.place != 0
                       ? !is_in_another_input(link, holder, resource.place)
                       : link_succeeded(link,
                                        managed_resource_read(md, holder->resources, row,
                                                              &resource.content, &link->error),
                                        holder->name, LNK_BAD_INPUT)) {
            LINK_PUSH(link, &link->managed_resources.all, resource);
        }
    }
}

/* Request = file, [",", [name], [",", "PRIVATE"]] */
static void add_requested(linker *link, sourced_text request, bool is_embedded)
{
    char *rest = link_format(link, "%s", request.text);
    const char *path = strsep(&rest, ",");
    const char *name = strsep(&rest, ",");
    const char *file_name = path_name(link_output_path(link, path));
    managed_resource resource = {
        .name = name != NULL && name[0] != '\0' ? name : file_name,
        .culture = "",
        .origin = path,
        .flags = rest != NULL ? RESOURCE_ATTR_PRIVATE : RESOURCE_ATTR_PUBLIC,
        .file_name = is_embedded ? NULL : file_name,
    };

    resource.own_name = resource.name;
    if (rest != NULL && strcasecmp(rest, "PRIVATE") != 0) {
        link_error(link, request.origin, LNK_BAD_SWITCH,
                   "the resource '%s' does not have the form file[,[name][,PRIVATE]]",
                   request.text);
    } else if (link_load_file(link, path, &resource.content)) {
        LINK_PUSH(link, &link->managed_resources.all, resource);
    }
}

void gather_resources(linker *link)
{
    const link_options *options = &link->options;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        add_embedded_resources(link, link->managed_inputs.items[i], link->managed_inputs.items[i],
                               "");
    }
    for (size_t i = 0; i < options->embedded_resources.count; i++) {
        const sourced_text request = options->embedded_resources.items[i];

        /* An object's own request stays among its directives until the last link. */
        if (request.origin == NULL || link->kind != OUTPUT_OBJECT) {
            add_requested(link, request, true);
        }
    }
    for (size_t i = 0; i < options->linked_resources.count; i++) {
        add_requested(link, options->linked_resources.items[i], false);
    }
}
