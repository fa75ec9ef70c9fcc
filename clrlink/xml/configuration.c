/* App.exe.config, which .NET Framework, Mono and System.Configuration find by the program's name.
 * Of a library's, a runtime reads only Mono's <dllmap> entries. */
#include <strings.h>

#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"
#include "metadata/signature.h"
#include "xml/document.h"

#define MARK " clrlink wrote this file, and will replace it while this comment is here. "

bool is_merged_configuration(byte_span content)
{
    return content.size != 0 && memmem(content.bytes, content.size, MARK, strlen(MARK)) != NULL;
}

/* Sections, providers and listeners are all given as "Type, Assembly", and a list of assemblies as
 * <add assembly="Assembly"/>. Returns what an attribute's text must become, or NULL. */
static const char *updated_name(linker *link, link_input *input, const char *key, const char *text)
{
    if (strcmp(key, "assembly") == 0 && lost_assembly(link, text) != NULL) {
        return link->assembly_name;
    }
    return strchr(text, ',') == NULL ? NULL : merged_type_name(link, input, text, READER_ELSEWHERE);
}

/* Returns the old text of one name that it changed, or NULL if all were right. */
static const char *update_names(linker *link, link_input *input, xmlNode *element)
{
    const char *changed = NULL;

    for (const xmlAttr *attribute = element->properties; attribute != NULL;
         attribute = attribute->next) {
        const char *key = (const char *)attribute->name;
        const char *text = attribute->ns == NULL ? attribute_text(link, element, key) : NULL;
        const char *name = text == NULL ? NULL : updated_name(link, input, key, text);

        if (name != NULL) {
            set_attribute(link, element, key, name);
            changed = text;
        }
    }
    for (xmlNode *child = xmlFirstElementChild(element); child != NULL;
         child = xmlNextElementSibling(child)) {
        const char *within = update_names(link, input, child);

        changed = changed != NULL ? changed : within;
    }
    return changed;
}

static const char *const map_keys[] = {"dll", "name", "target", "os", "cpu", "wordsize"};

/* Copies a <dllmap> into the namespace of parent, which need not be that of its own file. */
static void add_map(linker *link, xmlNode *parent, xmlNode *map)
{
    xmlNode *copy = add_element(link, parent, (const char *)map->name, NULL);

    for (size_t i = 0; i < COUNT_OF(map_keys); i++) {
        const char *text = attribute_text(link, map, map_keys[i]);

        if (text != NULL) {
            set_attribute(link, copy, map_keys[i], text);
        }
    }
    for (xmlNode *child = xmlFirstElementChild(map); child != NULL;
         child = xmlNextElementSibling(child)) {
        add_map(link, copy, child);
    }
}

/* Outside Mono, System.Configuration rejects a whole file that has a section that is not declared.
 */
static void declare_maps(linker *link, xmlNode *root)
{
    xmlNode *first = xmlFirstElementChild(root);
    xmlNode *sections = first;

    if (!is_element(first, "configSections")) {
        sections = add_element(link, root, "configSections", NULL);
        if (first != NULL) {
            xmlAddPrevSibling(first, sections);
        }
    }
    for (xmlNode *child = xmlFirstElementChild(sections); child != NULL;
         child = xmlNextElementSibling(child)) {
        const char *name = attribute_text(link, child, "name");

        if (name != NULL && strcmp(name, "dllmap") == 0) {
            return;
        }
    }
    xmlNode *section = add_element(link, sections, "section", NULL);

    set_attribute(link, section, "name", "dllmap");
    set_attribute(link, section, "type",
                  "System.Configuration.IgnoreSection, System.Configuration, Version=4.0.0.0, "
                  "Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a");
}

static void describe_map(linker *link, buffer *text, xmlNode *map)
{
    for (size_t i = 0; i < COUNT_OF(map_keys); i++) {
        const char *value = attribute_text(link, map, map_keys[i]);

        buffer_format(text, "%s\n", value == NULL ? "" : value);
    }
    for (xmlNode *child = xmlFirstElementChild(map); child != NULL;
         child = xmlNextElementSibling(child)) {
        describe_map(link, text, child);
    }
}

/* Returns text that is equal for two files if they map a DLL alike, and empty if root does not map
 * it. Mono ignores letter case for a name that starts with "i:". */
static byte_span maps_of(linker *link, xmlNode *root, const char *dll)
{
    buffer text = buffer_create(link->memory);

    for (xmlNode *map = xmlFirstElementChild(root); map != NULL; map = xmlNextElementSibling(map)) {
        const char *name = is_element(map, "dllmap") ? attribute_text(link, map, "dll") : NULL;

        if (name != NULL && (text_starts_with(name, "i:") ? strcasecmp(name + 2, dll) == 0
                                                          : strcmp(name, dll) == 0)) {
            describe_map(link, &text, map);
        }
    }
    return link_bytes(link, &text);
}

/* A <dllmap> governs the P/Invokes of its own assembly, and the output is one assembly. */
static void check_imports(linker *link, const link_input *input, const xml_sources *sources,
                          xmlNode *const *roots)
{
    const metadata *md = input->md;
    xmlNode *own = NULL;
    hash_map seen = {0};

    for (size_t i = 0; i < sources->count; i++) {
        own = sources->items[i].input->unit == input->unit ? roots[i] : own;
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_IMPL_MAP); row++) {
        const char *dll = md_name(md, md_reference(md, COL_IMPL_MAP_ImportScope, row));
        const bool is_new = link_entry(link, &seen, span_of_text(dll))->number++ == 0;

        for (size_t i = 0; i < sources->count && is_new; i++) {
            const byte_span maps = maps_of(link, roots[i], dll);

            if (maps.size != 0 && !span_equal(maps, maps_of(link, own, dll))) {
                link_error(link, sources->items[i].origin, LNK_SETTINGS_CLASH,
                           "its <dllmap> for %s would also govern %s in %s\n"
                           "  fix: give both assemblies the same <dllmap> entries for it, or leave "
                           "one out of the link",
                           dll,
                           token_description(link->memory, md,
                                             md_reference(md, COL_IMPL_MAP_MemberForwarded, row)),
                           input->name);
                return;
            }
        }
    }
}

/* Says whether input opens a configuration by its path, the one way to reach a library's. */
static bool opens_configuration(linker *link, link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_MEMBER_REF); row++) {
        const byte_span blob = md_signature(md, make_token(TABLE_MEMBER_REF, row));

        /* The other overload takes an enum, and opens the program's own file. */
        if (strcmp(md_string(md, COL_MEMBER_REF_Name, row), "OpenExeConfiguration") == 0 &&
            blob.size != 0 && blob.bytes[blob.size - 1] == ELEMENT_STRING) {
            return true;
        }
    }
    return input_refers_to(link, input, "ConfigurationManager", "OpenMappedExeConfiguration");
}

/* Build tools give many libraries a <runtime> or a <startup>, which nothing reads. */
static const xmlNode *find_settings(xmlNode *root)
{
    for (xmlNode *child = xmlFirstElementChild(root); child != NULL;
         child = xmlNextElementSibling(child)) {
        if (!is_element(child, "dllmap") && !is_element(child, "runtime") &&
            !is_element(child, "startup") && !is_element(child, "configSections") &&
            (child->children != NULL || child->properties != NULL)) {
            return child;
        }
    }
    return NULL;
}

static void check_library_settings(linker *link, const xml_source *source, xmlNode *root)
{
    const xmlNode *settings = find_settings(root);

    if (settings == NULL) {
        return;
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        if (opens_configuration(link, link->managed_inputs.items[i])) {
            link_error(link, source->origin, LNK_NEEDS_OWN_ASSEMBLY,
                       "its <%s> would be lost, and %s opens a configuration by its path\n"
                       "  fix: move the settings to the program's configuration, or leave %s out "
                       "of the link",
                       (const char *)settings->name, link->managed_inputs.items[i]->name,
                       source->input->name);
            return;
        }
    }
    link_warning(link, source->origin, LNK_COMPANION_LEFT_OUT,
                 "its <%s> is left out, as no runtime reads a library's settings\n"
                 "  fix: if the program reads this file itself, leave %s out of the link",
                 (const char *)settings->name, source->input->name);
}

byte_span merge_configuration(linker *link, const xml_sources *sources)
{
    xmlNode **roots = LINK_ARRAY(link, xmlNode *, sources->count + 1);
    xmlNode *root = NULL;
    bool is_marked = false;

    for (size_t i = 0; i < sources->count; i++) {
        roots[i] = require_xml(link, &sources->items[i], "configuration");
    }
    for (size_t i = 0; i < link->managed_inputs.count && !link_has_failed(link); i++) {
        check_imports(link, link->managed_inputs.items[i], sources, roots);
    }
    /* The primary assembly's document is edited, so it keeps its namespace and its comments. */
    for (size_t i = 0; i < sources->count && !link_has_failed(link); i++) {
        if (sources->items[i].input == link->primary) {
            root = roots[i];
            is_marked = is_merged_configuration(sources->items[i].content);
            update_names(link, link->primary, root);
        } else {
            check_library_settings(link, &sources->items[i], roots[i]);
        }
    }
    for (size_t i = 0; i < sources->count && !link_has_failed(link); i++) {
        xmlNode *child = roots[i] == root ? NULL : xmlFirstElementChild(roots[i]);

        for (; child != NULL; child = xmlNextElementSibling(child)) {
            if (is_element(child, "dllmap")) {
                root = root != NULL ? root : new_xml(link, "configuration");
                declare_maps(link, root);
                add_map(link, root, child);
            }
        }
    }
    if (root == NULL || link_has_failed(link)) {
        return (byte_span){0};
    }
    if (!is_marked) {
        xmlAddPrevSibling(root, link_checked(link, xmlNewDocComment(root->doc, BAD_CAST MARK)));
    }
    return write_xml(link, root);
}

byte_span empty_configuration(void)
{
    return span_of_text("<!--" MARK "-->\n<configuration/>\n");
}

void check_own_configuration(linker *link, const xml_source *own)
{
    xmlNode *root = require_xml(link, own, "configuration");
    const char *stale = root == NULL ? NULL : update_names(link, own->input, root);

    if (stale != NULL) {
        link_error(
            link, own->origin, LNK_NEEDS_OWN_ASSEMBLY,
            "\"%s\" would not be found after the merge, and clrlink does not replace a "
            "file that it did not write\n"
            "  fix: name the assembly %s there, or delete the file so that clrlink writes it",
            stale, link->assembly_name);
    }
    link_explain(link, "Keeping %s, which clrlink did not write", own->origin);
}
