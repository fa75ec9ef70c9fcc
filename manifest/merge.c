/* Merges manifests. Each incoming element either fuses with the sibling that has its key, or is
 * added, so the time is linear and merging something twice changes nothing. */
#include "manifest/merge.h"

#include <stdlib.h>
#include <strings.h>

enum {
    RANK_INHERITANCE,
    RANK_IDENTITY,
    RANK_OTHER,
};

void put_key_part(buffer *key, const char *text, bool ignore_case)
{
    for (; *text != '\0'; text++) {
        const bool lowers = ignore_case && *text >= 'A' && *text <= 'Z';

        buffer_put_char(key, (char)(lowers ? *text - 'A' + 'a' : *text));
    }
    buffer_put_u8(key, 0);
}

static int compare_attributes(const void *first, const void *second)
{
    const attribute *a = first;
    const attribute *b = second;
    const int order = strcmp(a->name, b->name);

    return order != 0 ? order : strcmp(a->space, b->space);
}

/* A known element is the same in any namespace that it is understood in. */
static void put_name(buffer *key, const xml_element *node)
{
    const bool by_kind = node->kind != TAG_UNKNOWN && node->kind != TAG_SETTING;

    put_key_part(key, by_kind ? "" : node->space, false);
    put_key_part(key, node->name, false);
    buffer_put_u8(key, (uint8_t)node->kind);
}

/* Windows ignores the case of values; of an unknown element, nothing can be assumed. */
static void put_content(buffer *key, const xml_element *node)
{
    const bool ignore_case = node->kind != TAG_UNKNOWN;
    const size_t count = node->attributes.count;

    put_key_part(key, node->text, ignore_case);
    buffer_put_u32(key, (uint32_t)count);
    if (count != 0) {
        attribute *sorted = arena_copy(key->memory, node->attributes.items, count * sizeof *sorted);

        if (sorted == NULL) {
            key->failed = true;
            return;
        }
        qsort(sorted, count, sizeof *sorted, compare_attributes);
        for (size_t i = 0; i < count; i++) {
            put_key_part(key, sorted[i].space, false);
            put_key_part(key, sorted[i].name, false);
            put_key_part(key, sorted[i].value, ignore_case);
        }
    }
    buffer_put_u32(key, (uint32_t)node->children.count);
    for (size_t i = 0; i < node->children.count; i++) {
        put_name(key, node->children.items[i]);
        put_content(key, node->children.items[i]);
    }
}

byte_span sibling_key(manifest *work, const xml_element *parent, const xml_element *child)
{
    const element_rule *rule = &element_rules[child->kind];
    buffer key = buffer_create(work->memory);

    buffer_put_u64(&key, (uintptr_t)parent);
    put_name(&key, child);
    if (rule->occurs == OCCURS_BY_KEY) {
        const char *value = element_get(child, rule->attributes[0].name);

        put_key_part(&key, value == NULL ? "" : value, true);
    } else if (rule->occurs == OCCURS_FREELY) {
        put_content(&key, child);
    }
    have_memory(work, !key.failed);
    return buffer_span(&key);
}

uint32_t sibling_rank(const xml_element *node)
{
    if (node->kind == TAG_NO_INHERIT || node->kind == TAG_NO_INHERITABLE) {
        return RANK_INHERITANCE;
    }
    return node->kind == TAG_IDENTITY ? RANK_IDENTITY : RANK_OTHER;
}

static const char *conflict_fix(const xml_element *node)
{
    return node->kind == TAG_EXECUTION_LEVEL
               ? "keep one; if the other is the linker's own, link with /MANIFESTUAC:NO"
               : "make the two agree, or remove one";
}

static void fuse_attributes(manifest *work, xml_element *target, const xml_element *source)
{
    for (size_t i = 0; i < source->attributes.count; i++) {
        const attribute *item = &source->attributes.items[i];
        attribute *old = element_attribute(target, item->space, item->name);

        if (old == NULL && target->attributes.count >= MANIFEST_ATTRIBUTE_LIMIT) {
            report(work, SEVERITY_ERROR, CODE_UNREADABLE, item->where,
                   "<%s> gathers more than the limit of %d attributes\n  fix: remove some",
                   target->name, MANIFEST_ATTRIBUTE_LIMIT);
            return;
        }
        if (old == NULL) {
            have_memory(work, VECTOR_PUSH(work->memory, &target->attributes, *item));
        } else if (target->kind == TAG_ASSEMBLY && strcmp(item->name, "manifestVersion") == 0) {
            /* Only one value is right, so keep a wrong one for the validator. */
            *old = strcmp(item->value, "1.0") == 0 ? *old : *item;
        } else if (strcasecmp(old->value, item->value) != 0) {
            report(work, SEVERITY_ERROR, CODE_CONFLICT, item->where,
                   "<%s> has %s=\"%s\" here, but %s=\"%s\" at %s\n  fix: %s", target->name,
                   item->name, item->value, old->name, old->value, location_text(work, old->where),
                   conflict_fix(target));
        }
    }
}

/* Blanks after a comma mean nothing in a list, such as dpiAwareness holds. */
static bool same_text(const char *first, const char *second)
{
    for (;;) {
        const size_t length = strcspn(first, ",");

        if (strncasecmp(first, second, length + 1) != 0) {
            return false;
        }
        if (first[length] == '\0') {
            return true;
        }
        first += length + 1;
        second += length + 1;
        first += strspn(first, " \t\r\n");
        second += strspn(second, " \t\r\n");
    }
}

static void fuse_text(manifest *work, xml_element *target, const xml_element *source)
{
    if (source->text[0] == '\0' || same_text(target->text, source->text)) {
        return;
    }
    if (target->text[0] == '\0') {
        target->text = source->text;
        target->where = source->where;
    } else if (target->kind == TAG_DESCRIPTION) {
        report(work, SEVERITY_WARNING, NULL, source->where,
               "this <description> is left out, as there is another at %s\n  fix: remove one",
               location_text(work, target->where));
    } else {
        report(work, SEVERITY_ERROR, CODE_CONFLICT, source->where,
               "<%s> is \"%s\" here, but \"%s\" at %s\n  fix: %s", target->name, source->text,
               target->text, location_text(work, target->where), conflict_fix(target));
    }
}

static bool insert_by_rank(manifest *work, xml_element *parent, xml_element *child)
{
    if (!have_memory(work, VECTOR_PUSH(work->memory, &parent->children, child))) {
        return false;
    }

    xml_element **items = parent->children.items;
    for (size_t i = parent->children.count - 1;
         i > 0 && sibling_rank(items[i - 1]) > sibling_rank(child); i--) {
        items[i] = items[i - 1];
        items[i - 1] = child;
    }
    return true;
}

static void merge_children(manifest *work, xml_element *target, const xml_element *source);

static void fuse(manifest *work, xml_element *target, const xml_element *source)
{
    /* As in mt.exe, asm.v1 beats v2, and v2 beats v3. */
    if (strcmp(source->space, target->space) < 0) {
        target->space = source->space;
    }
    fuse_attributes(work, target, source);
    fuse_text(work, target, source);
    merge_children(work, target, source);
}

static void merge_child(manifest *work, xml_element *parent, xml_element *child)
{
    const bool fuses = element_rules[child->kind].occurs != OCCURS_FREELY;
    bool added = false;
    map_entry *entry =
        map_insert(work->memory, &work->merged, sibling_key(work, parent, child), &added);

    if (!have_memory(work, entry != NULL)) {
        return;
    }
    if (!added) {
        if (fuses) {
            fuse(work, entry->pointer, child);
        }
        return;
    }
    entry->pointer = child;
    if (insert_by_rank(work, parent, child) && fuses) {
        /* Its own children need keys too, for what later fuses with it. */
        const xml_element original = *child;

        memset(&child->children, 0, sizeof child->children);
        merge_children(work, child, &original);
    }
}

static bool groups_several_assemblies(const xml_element *node)
{
    /* Anything more than "optional" would be copied, and reported, once for each assembly. */
    const bool is_plain = node->text[0] == '\0' &&
                          node->attributes.count == (element_get(node, "optional") != NULL ? 1 : 0);
    bool groups = node->kind == TAG_DEPENDENCY && node->children.count > 1 && is_plain;

    for (size_t i = 0; groups && i < node->children.count; i++) {
        groups = node->children.items[i]->kind == TAG_DEPENDENT_ASSEMBLY;
    }
    return groups;
}

/* Gives each assembly a <dependency> of its own, so that it folds however the inputs group them. */
static void merge_group(manifest *work, xml_element *parent, const xml_element *group)
{
    for (size_t i = 0; i < group->children.count; i++) {
        xml_element *single = ARENA_NEW(work->memory, xml_element);

        if (!have_memory(work, single != NULL)) {
            return;
        }
        *single = *group;
        memset(&single->children, 0, sizeof single->children);
        if (have_memory(work,
                        VECTOR_PUSH(work->memory, &single->children, group->children.items[i]))) {
            merge_child(work, parent, single);
        }
    }
}

static void merge_children(manifest *work, xml_element *target, const xml_element *source)
{
    for (size_t i = 0; i < source->children.count && !work->out_of_memory; i++) {
        xml_element *child = source->children.items[i];

        if (groups_several_assemblies(child)) {
            merge_group(work, target, child);
        } else {
            merge_child(work, target, child);
        }
    }
}

void merge_tree(manifest *target, xml_element *root)
{
    if (root == NULL) {
        return;
    }
    if (target->root->where.line == 0 && root->where.line != 0) {
        target->root->where = root->where;
    }
    fuse(target, target->root, root);
}
