/* Repeated siblings, and names that are registered twice. */
#include "manifest/repeats.h"

#include "manifest/merge.h"
#include "manifest/values.h"

/* Entries with one code share one table in Windows's activation context. */
static const struct {
    element_kind kind;
    const char *attribute; /* NULL for the element's text. */
    const char *noun;
    const char *code;
} unique_names[] = {
    {TAG_FILE, "name", "file", "SXS14021"},
    {TAG_WINDOW_CLASS, NULL, "window class", "SXS14022"},
    {TAG_COM_CLASS, "clsid", "CLSID", "SXS14023"},
    {TAG_CLR_CLASS, "clsid", "CLSID", "SXS14023"},
    {TAG_PROXY_STUB, "iid", "IID", "SXS14024"},
    {TAG_EXTERNAL_PROXY_STUB, "iid", "IID", "SXS14024"},
    {TAG_TYPELIB, "tlbid", "TLBID", "SXS14025"},
    {TAG_COM_CLASS, "progid", "ProgID", "SXS14026"},
    {TAG_CLR_CLASS, "progid", "ProgID", "SXS14026"},
    {TAG_PROGID, NULL, "ProgID", "SXS14026"},
    {TAG_ACTIVATABLE_CLASS, "name", "activatable class", CODE_REFUSED},
};

/* Returns the element that had key first, or NULL if node is the first. */
static const xml_element *claim(manifest *work, hash_map *seen, byte_span key,
                                const xml_element *node)
{
    bool added = false;
    map_entry *entry = map_insert(work->memory, seen, key, &added);

    if (entry == NULL) {
        report_no_memory(work);
        return NULL;
    }
    if (added) {
        entry->pointer = (void *)node;
    }
    return added ? NULL : entry->pointer;
}

static const char *repeat_code(element_kind kind)
{
    for (size_t i = 0; i < COUNT_OF(unique_names); i++) {
        if (unique_names[i].kind == kind) {
            return unique_names[i].code;
        }
    }
    return CODE_REFUSED;
}

static void report_repeat(manifest *work, const xml_element *node, const xml_element *first,
                          bool refused)
{
    const element_rule *rule = &element_rules[node->kind];
    const char *key =
        rule->occurs == OCCURS_BY_KEY ? element_get(node, rule->attributes[0].name) : NULL;

    report(work, refused ? SEVERITY_ERROR : SEVERITY_WARNING,
           rule->may_repeat ? NULL : repeat_code(node->kind), node->where,
           "duplicate <%s>%s; the first is at %s\n  fix: make them one", node->name,
           key == NULL ? "" : make_text(work, " for '%s'", key), location_text(work, first->where));
}

/* The children of repeated containers are siblings too, so they are keyed by the first one. */
static void check_children(manifest *work, hash_map *seen, const xml_element *parent,
                           const xml_element *first_parent, input_check check)
{
    uint32_t highest_rank = 0;

    for (size_t i = 0; i < parent->children.count; i++) {
        const xml_element *child = parent->children.items[i];
        const element_rule *rule = &element_rules[child->kind];
        const xml_element *first = claim(work, seen, sibling_key(work, first_parent, child), child);

        if (first != NULL) {
            const bool only_groups = rule->occurs == OCCURS_ONCE && !rule->has_text;

            report_repeat(work, child, first,
                          !rule->may_repeat || (check == INPUT_CHECK_NO_REPEATS && !only_groups));
        } else if (sibling_rank(child) < highest_rank) {
            report(work, SEVERITY_WARNING, NULL, child->where,
                   "<%s> is out of order\n"
                   "  fix: put noInherit or noInheritable first, and assemblyIdentity next",
                   child->name);
        }
        if (child->moved && !parent->moved) {
            report(work, SEVERITY_WARNING, NULL, child->where,
                   "<%s> is not in its own namespace, so Windows may ignore or refuse it\n"
                   "  fix: give it xmlns=\"%s\", as merging does",
                   child->name, child->space);
        }
        highest_rank = MAX_OF(highest_rank, sibling_rank(child));
        if (!rule->is_opaque && (first == NULL || rule->occurs == OCCURS_ONCE)) {
            check_children(work, seen, child, first != NULL ? first : child, check);
        }
    }
}

void check_siblings(manifest *work, const xml_element *parent, input_check check)
{
    hash_map seen = {0};

    check_children(work, &seen, parent, parent, check);
}

static byte_span name_key(manifest *work, const char *group, const char *name)
{
    buffer key = buffer_create(work->memory);

    put_key_part(&key, group, true);
    put_key_part(&key, name, true);
    have_memory(work, !key.failed);
    return buffer_span(&key);
}

static void check_names_below(manifest *work, hash_map *seen, const xml_element *node)
{
    for (size_t i = 0; i < COUNT_OF(unique_names); i++) {
        const char *source = unique_names[i].attribute;
        const char *name = source == NULL ? node->text : element_get(node, source);

        if (unique_names[i].kind != node->kind || name == NULL || name[0] == '\0') {
            continue;
        }

        const xml_element *first =
            claim(work, seen, name_key(work, unique_names[i].code, name), node);
        if (first != NULL) {
            report(work, SEVERITY_ERROR, unique_names[i].code, node->where,
                   "duplicate %s '%s'; the first is at %s\n  fix: remove one, or change it",
                   unique_names[i].noun, name, location_text(work, first->where));
        }
    }
    for (size_t i = 0; i < node->children.count; i++) {
        check_names_below(work, seen, node->children.items[i]);
    }
}

/* Publisher policy can bring two versions of a signed assembly together, but only within one major
 * and minor version. */
static void report_two_references(manifest *work, const xml_element *node, const xml_element *first)
{
    const char *text = element_get(node, "version");
    const char *first_text = element_get(first, "version");
    uint64_t version = 0;
    uint64_t first_version = 0;

    if (!parse_version(text, &version) || !parse_version(first_text, &first_version)) {
        return;
    }

    const bool refused = version != first_version && (element_get(node, "publicKeyToken") == NULL ||
                                                      !same_major_minor(version, first_version));
    report(work, refused ? SEVERITY_ERROR : SEVERITY_WARNING, refused ? "SXS14027" : NULL,
           node->where,
           "two different dependencies on '%s': version %s here, and version %s at %s\n"
           "  fix: make their attributes agree, or remove one",
           element_get(node, "name"), text, first_text, location_text(work, first->where));
}

static void check_dependencies(manifest *work, const xml_element *root)
{
    const dependency_list list = list_dependencies(work, root);
    hash_map seen = {0};

    for (size_t i = 0; i < list.count; i++) {
        const xml_element *node = list.items[i].identity;
        const char *language = element_get(node, "language");
        const byte_span key = name_key(work, is_neutral_language(language) ? "" : language,
                                       element_get(node, "name"));
        const xml_element *first = claim(work, &seen, key, node);

        if (first != NULL) {
            report_two_references(work, node, first);
        }
    }
}

void check_unique_names(manifest *work, const xml_element *root)
{
    hash_map seen = {0};

    check_names_below(work, &seen, root);
    check_dependencies(work, root);
}
