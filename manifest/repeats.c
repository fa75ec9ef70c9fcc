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
    {ELEMENT_FILE, "name", "file", "SXS14021"},
    {ELEMENT_WINDOW_CLASS, NULL, "window class", "SXS14022"},
    {ELEMENT_COM_CLASS, "clsid", "CLSID", "SXS14023"},
    {ELEMENT_CLR_CLASS, "clsid", "CLSID", "SXS14023"},
    {ELEMENT_PROXY_STUB, "iid", "IID", "SXS14024"},
    {ELEMENT_EXTERNAL_PROXY_STUB, "iid", "IID", "SXS14024"},
    {ELEMENT_TYPELIB, "tlbid", "TLBID", "SXS14025"},
    {ELEMENT_COM_CLASS, "progid", "ProgID", "SXS14026"},
    {ELEMENT_CLR_CLASS, "progid", "ProgID", "SXS14026"},
    {ELEMENT_PROGID, NULL, "ProgID", "SXS14026"},
    {ELEMENT_ACTIVATABLE_CLASS, "name", "activatable class", CODE_REFUSED},
};

/* Returns the element that had key first, or NULL if node is the first. */
static const element *claim(manifest *work, hash_map *seen, byte_span key, const element *node)
{
    bool added = false;
    map_entry *entry = map_insert(work->memory, seen, key, &added);

    if (!have_memory(work, entry != NULL)) {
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

static void report_repeat(manifest *work, const element *node, const element *first, bool refused)
{
    const element_rule *rule = &element_rules[node->kind];
    const char *key =
        rule->occurs == OCCURS_BY_KEY ? element_get(node, rule->attributes[0].name) : NULL;

    report(work, refused ? SEVERITY_ERROR : SEVERITY_WARNING,
           rule->may_repeat ? NULL : repeat_code(node->kind), node->where,
           "duplicate <%s>%s; the first is at %s\n  fix: keep one", node->name,
           key == NULL ? "" : make_text(work, " for '%s'", key), location_text(work, first->where));
}

/* The children of repeated containers are siblings too, so they are keyed by the first one. */
static void check_children(manifest *work, hash_map *seen, const element *parent,
                           const element *first_parent, input_check check)
{
    uint32_t highest_rank = 0;

    for (size_t i = 0; i < parent->children.count; i++) {
        const element *child = parent->children.items[i];
        const element_rule *rule = &element_rules[child->kind];
        const element *first = claim(work, seen, sibling_key(work, first_parent, child), child);

        if (first != NULL) {
            report_repeat(work, child, first, !rule->may_repeat || check == INPUT_CHECK_NO_REPEATS);
        } else if (sibling_rank(child) < highest_rank) {
            report(work, SEVERITY_WARNING, NULL, child->where,
                   "<%s> is out of order\n"
                   "  fix: put noInherit or noInheritable first, and assemblyIdentity next",
                   child->name);
        }
        highest_rank = MAX_OF(highest_rank, sibling_rank(child));
        if (!rule->is_opaque && (first == NULL || rule->occurs == OCCURS_ONCE)) {
            check_children(work, seen, child, first != NULL ? first : child, check);
        }
    }
}

void check_siblings(manifest *work, const element *parent, input_check check)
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

static void check_names_below(manifest *work, hash_map *seen, const element *node)
{
    for (size_t i = 0; i < COUNT_OF(unique_names); i++) {
        const char *source = unique_names[i].attribute;
        const char *name = source == NULL ? node->text : element_get(node, source);

        if (unique_names[i].kind != node->kind || name == NULL || name[0] == '\0') {
            continue;
        }

        const element *first = claim(work, seen, name_key(work, unique_names[i].code, name), node);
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
static void report_two_references(manifest *work, const element *node, const element *first)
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

static void check_dependencies(manifest *work, const element *root)
{
    const dependency_list list = list_dependencies(work, root);
    hash_map seen = {0};

    for (size_t i = 0; i < list.count; i++) {
        const element *node = list.items[i].identity;
        const char *language = element_get(node, "language");
        const byte_span key = name_key(work, is_neutral_language(language) ? "" : language,
                                       element_get(node, "name"));
        const element *first = claim(work, &seen, key, node);

        if (first != NULL) {
            report_two_references(work, node, first);
        }
    }
}

void check_unique_names(manifest *work, const element *root)
{
    hash_map seen = {0};

    check_names_below(work, &seen, root);
    check_dependencies(work, root);
}
