/* XML documentation: <doc><assembly><name/></assembly><members><member name="T:Type"/>... */
#include "merge/input_types.h"
#include "merge/rows.h"
#include "xml/document.h"

enum {
    ROOT_SEARCH_LIMIT = 4096 /* Room for a licence before the root. */
};

typedef struct {
    linker *link;
    xmlNode *members;
    hash_map seen;    /* The IDs that members holds. */
    hash_map renamed; /* "unit:Full.Name", of each type that has lost its name. */
} documentation;

bool is_documentation(byte_span content)
{
    static const char in_utf16[] = "<\0d\0o\0c\0>";
    const size_t size = MIN_OF(content.size, ROOT_SEARCH_LIMIT);

    return size != 0 && (memmem(content.bytes, size, "<doc>", strlen("<doc>")) != NULL ||
                         memmem(content.bytes, size, "<doc ", strlen("<doc ")) != NULL ||
                         memmem(content.bytes, size, in_utf16, sizeof in_utf16 - 1) != NULL);
}

/* Such a type is internal and no source can name it. Its text would pass for its namesake's. */
static bool is_of_renamed_type(const documentation *state, const link_input *input, const char *id)
{
    const char *colon = strchr(id, ':');

    if (colon == NULL || state->renamed.entries.count == 0) {
        return false;
    }
    const char *key = link_format(state->link, "%u%s", input->unit, colon);
    const size_t end = strcspn(key, "(");

    for (size_t length = 1; length <= end; length++) {
        if ((length == end || key[length] == '.') &&
            map_find(&state->renamed, span_of(key, length)) != NULL) {
            return true;
        }
    }
    return false;
}

static void add_members(documentation *state, const link_input *input, const xmlNode *members)
{
    linker *link = state->link;

    for (xmlNode *member = members->children; member != NULL; member = member->next) {
        const char *id = is_element(member, "member") ? attribute_text(link, member, "name") : NULL;

        if (id != NULL && !is_of_renamed_type(state, input, id) &&
            link_entry(link, &state->seen, span_of_text(id))->number++ == 0) {
            add_copy(link, state->members, member);
        }
    }
}

byte_span merge_documentation(linker *link, const xml_sources *sources)
{
    xmlNode *root = new_xml(link, "doc");
    documentation state = {.link = link};
    bool has_source = false;

    add_element(link, add_element(link, root, "assembly", NULL), "name", link->assembly_name);
    state.members = add_element(link, root, "members", NULL);
    for (size_t i = 0; i < link->merge.renamed_types.count; i++) {
        const merged_row *info = row_info(link, link->merge.renamed_types.items[i]);

        link_entry(link, &state.renamed,
                   span_of_text(link_format(link, "%u:%s", info->input->unit,
                                            input_type_name(link, info->input->md, info->token))));
    }
    for (size_t i = 0; i < sources->count; i++) {
        const xmlNode *source = parse_xml(link, &sources->items[i], "doc", "the documentation");

        has_source = has_source || source != NULL;
        for (const xmlNode *child = source == NULL ? NULL : source->children; child != NULL;
             child = child->next) {
            if (is_element(child, "members")) {
                add_members(&state, sources->items[i].input, child);
            }
        }
    }
    return has_source ? write_xml(link, root) : (byte_span){0};
}
