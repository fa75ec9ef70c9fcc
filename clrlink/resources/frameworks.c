/* Resources that a framework or a tool finds by a name of its own choosing. */
#include "merge/merge.h"
#include "resources/resources.h"
#include "xml/xml_files.h"

static const char *const trimmer_files[] = {"ILLink.Descriptors.xml", "ILLink.Substitutions.xml",
                                            "ILLink.LinkAttributes.xml", "ILLink.Suppressions.xml"};

static void merge_trimmer_file(linker *link, const char *name)
{
    managed_resource_list *all = &link->managed_resources.all;
    xml_sources sources = {0};
    managed_resource *first = NULL;

    for (size_t i = 0; i < all->count; i++) {
        managed_resource *resource = &all->items[i];

        if (resource->name != NULL && strcmp(resource->name, name) == 0 &&
            !resource_is_in_satellite(resource) && resource->place == 0 &&
            resource->file_name == NULL) {
            LINK_PUSH(link, &sources,
                      (xml_source){resource->input, resource->origin, resource->content});
            resource->name = first == NULL ? name : NULL;
            first = first == NULL ? resource : first;
        }
    }
    if (first != NULL && (sources.count > 1 || has_lost_assemblies(link))) {
        const byte_span merged = merge_trimmer_instructions(link, name, &sources);

        first->content = merged.size != 0 ? merged : first->content;
    }
}

static bool holds_text(byte_span content, const char *text)
{
    return content.size != 0 && memmem(content.bytes, content.size, text, strlen(text)) != NULL;
}

/* Returns an assembly that was merged away and that compiled XAML names, or NULL. */
static const char *named_in_markup(linker *link, byte_span content)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];
        const char *name = input->kind == INPUT_ASSEMBLY ? input->assembly_names.items[0] : NULL;

        if (name != NULL && lost_assembly(link, name) != NULL &&
            (holds_text(content, link_format(link, "%s, Version=", name)) ||
             holds_text(content, link_format(link, "assembly=%s", name)) ||
             holds_text(content, link_format(link, "/%s;component", name)))) {
            return name;
        }
    }
    return NULL;
}

/* WPF keeps an assembly's XAML and images in "Name.g.resources", and Avalonia in one resource too.
 * Both load the assembly by its name, from addresses and markup in forms of their own. */
static void check_markup(linker *link, const managed_resource *resource)
{
    const char *stem = link_sibling_path(link, link_sibling_path(link, resource->name, ""), "");
    const bool is_of_wpf = text_ends_with(resource->name, ".g" RESOURCE_SET_SUFFIX) &&
                           link_find_any_case(link, &link->merge.merged_assemblies, stem) != NULL;
    const bool is_of_avalonia = strcmp(resource->name, "!AvaloniaResources") == 0 &&
                                resource->input != NULL && resource->input->kind == INPUT_ASSEMBLY;

    if (!is_of_wpf && !is_of_avalonia) {
        return;
    }
    const char *own = is_of_wpf ? stem : resource->input->assembly_names.items[0];
    const char *lost =
        lost_assembly(link, own) != NULL ? own : named_in_markup(link, resource->content);

    if (lost != NULL) {
        link_error(
            link, resource->origin, LNK_NEEDS_OWN_ASSEMBLY,
            "its resource %s holds %s markup or assets, which need an assembly named %s\n  fix: %s",
            resource->name, is_of_wpf ? "WPF" : "Avalonia", lost,
            lost_assembly(link, lost)->unit == 0
                ? "give the output that name"
                : "leave that assembly out of the link, and ship it beside the output");
    }
}

void settle_framework_resources(linker *link)
{
    for (size_t i = 0; i < link->managed_resources.all.count && link->kind != OUTPUT_OBJECT; i++) {
        check_markup(link, &link->managed_resources.all.items[i]);
    }
    for (size_t i = 0; i < COUNT_OF(trimmer_files); i++) {
        merge_trimmer_file(link, trimmer_files[i]);
    }
    remove_dropped_resources(link);
}
