/* The trimmer's instructions: <linker><assembly fullname="Lib"><type fullname="A.B/C"/>... It reads
 * one file of each name from an assembly, and obeys only what that says of the assembly itself. */
#include "merge/merge.h"
#include "xml/document.h"

static void rename_assembly(linker *link, xmlNode *element, const char *attribute)
{
    const char *name = attribute_text(link, element, attribute);

    if (name != NULL && link_is_assembly(link) && lost_assembly(link, name) != NULL) {
        set_attribute(link, element, attribute, link->assembly_name);
    }
}

static void rename_type(linker *link, link_input *home, xmlNode *element)
{
    const char *name = attribute_text(link, element, "fullname");
    const size_t length = name == NULL ? 0 : strcspn(name, "/");
    const char *outermost =
        length == 0 ? NULL
                    : merged_type_name(link, home, link_text(link, span_of(name, length)),
                                       READER_IN_OUTPUT);

    if (outermost != NULL && strchr(outermost, ',') == NULL) {
        set_attribute(link, element, "fullname",
                      link_format(link, "%s%s", outermost, name + length));
    }
}

static void update_children(linker *link, link_input *home, xmlNode *parent)
{
    for (xmlNode *child = parent->children; child != NULL; child = child->next) {
        link_input *inner = home;

        if (is_element(child, "assembly")) {
            const char *name = attribute_text(link, child, "fullname");

            inner = name == NULL ? NULL : input_for_assembly(link, name);
            rename_assembly(link, child, "fullname");
        } else if (is_element(child, "attribute")) {
            rename_assembly(link, child, "assembly");
        } else if (is_element(child, "type") && home != NULL) {
            rename_type(link, home, child);
        }
        if (child->type == XML_ELEMENT_NODE) {
            update_children(link, inner, child);
        }
    }
}

/* A condition on the root governs the whole file, which is now only a part of one. */
static void pass_condition_down(linker *link, const xmlNode *root, xmlNode *element)
{
    static const char *const names[] = {"feature", "featurevalue", "featuredefault"};

    if (attribute_text(link, root, names[0]) == NULL ||
        attribute_text(link, element, names[0]) != NULL) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = attribute_text(link, root, names[i]);

        if (value != NULL) {
            set_attribute(link, element, names[i], value);
        }
    }
}

byte_span merge_trimmer_instructions(linker *link, const char *name, const xml_sources *sources)
{
    xmlNode *root = new_xml(link, "linker");

    for (size_t i = 0; i < sources->count; i++) {
        xmlNode *source = parse_xml(link, &sources->items[i], "linker",
                                    link_format(link, "its resource %s", name));

        if (source == NULL) {
            continue;
        }
        update_children(link, sources->items[i].input, source);
        for (xmlNode *child = source->children; child != NULL; child = child->next) {
            if (child->type == XML_ELEMENT_NODE) {
                pass_condition_down(link, source, add_copy(link, root, child));
            }
        }
    }
    return root->children != NULL ? write_xml(link, root) : (byte_span){0};
}
