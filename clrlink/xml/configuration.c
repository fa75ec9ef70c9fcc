/* App.exe.config, which .NET Framework, Mono and System.Configuration find by the program's name.
 * Of a library's, a runtime reads only Mono's <dllmap> entries. */
#include "merge/merge.h"
#include "xml/document.h"

#define MARK " clrlink wrote this file, and will replace it while this comment is here. "

bool is_merged_configuration(byte_span content)
{
    return content.size != 0 && memmem(content.bytes, content.size, MARK, strlen(MARK)) != NULL;
}

/* Sections, providers and listeners are all given as "Type, Assembly". */
static void update_type_names(linker *link, link_input *input, xmlNode *element)
{
    for (const xmlAttr *attribute = element->properties; attribute != NULL;
         attribute = attribute->next) {
        const char *text = attribute->ns == NULL
                               ? attribute_text(link, element, (const char *)attribute->name)
                               : NULL;
        const char *name = text == NULL || strchr(text, ',') == NULL
                               ? NULL
                               : merged_type_name(link, input, text, READER_ELSEWHERE);

        if (name != NULL) {
            set_attribute(link, element, (const char *)attribute->name, name);
        }
    }
    for (xmlNode *child = xmlFirstElementChild(element); child != NULL;
         child = xmlNextElementSibling(child)) {
        update_type_names(link, input, child);
    }
}

byte_span merge_configuration(linker *link, const xml_sources *sources)
{
    xmlNode *root = new_xml(link, "configuration");

    /* <configSections> must come first, and only the primary assembly's is taken. */
    for (size_t i = 0; i < 2 * sources->count; i++) {
        const xml_source *source = &sources->items[i % sources->count];
        const bool is_primary = source->input == link->primary;
        xmlNode *own = is_primary == (i < sources->count)
                           ? parse_xml(link, source, "configuration", "the configuration")
                           : NULL;

        for (xmlNode *child = xmlFirstElementChild(own); child != NULL;
             child = xmlNextElementSibling(child)) {
            if (is_primary || is_element(child, "dllmap")) {
                update_type_names(link, source->input, add_copy(link, root, child));
            }
        }
    }
    if (root->children == NULL) {
        return (byte_span){0};
    }
    xmlAddPrevSibling(root, link_checked(link, xmlNewDocComment(root->doc, BAD_CAST MARK)));
    return write_xml(link, root);
}
