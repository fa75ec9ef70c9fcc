/* Making and searching elements, and reporting on them. */
#include "manifest/tree.h"

#include <strings.h>

void report(manifest *work, severity level, const char *code, location where, const char *format,
            ...)
{
    const diagnostic about = {
        .level = level, .file = where.origin, .line = where.line, .code = code};
    va_list arguments;

    va_start(arguments, format);
    vdiagnose(work->sink, about, format, arguments);
    va_end(arguments);
}

void report_no_memory(manifest *work)
{
    if (!work->out_of_memory) {
        work->out_of_memory = true;
        report(work, SEVERITY_ERROR, NULL, (location){0}, "out of memory");
    }
}

uint32_t step_start(const manifest *work)
{
    return work->sink->error_count;
}

clr_status step_status(const manifest *work, uint32_t start)
{
    if (work->out_of_memory) {
        return CLR_NO_MEMORY;
    }
    return work->sink->error_count == start ? CLR_OK : CLR_BAD_INPUT;
}

const char *make_text(manifest *work, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = arena_vformat(work->memory, format, arguments);
    va_end(arguments);
    return have_memory(work, text != NULL) ? text : "";
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

const char *trimmed_text(manifest *work, const char *text, size_t length)
{
    for (; length > 0 && is_blank(*text); length--) {
        text++;
    }
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }

    const char *copy = length == 0 ? "" : arena_copy(work->memory, text, length);
    return have_memory(work, copy != NULL) ? copy : "";
}

const char *location_text(manifest *work, location where)
{
    return where.line == 0 ? where.origin : make_text(work, "%s:%u", where.origin, where.line);
}

static xml_element *element_create(manifest *work, element_kind kind, location where)
{
    const element_rule *rule = &element_rules[kind];
    xml_element *node = ARENA_NEW(work->memory, xml_element);

    if (have_memory(work, node != NULL)) {
        *node = (xml_element){
            .kind = kind, .space = rule->space, .name = rule->name, .text = "", .where = where};
    }
    return node;
}

xml_element *fragment_create(manifest *work, const char *origin)
{
    xml_element *root = element_create(work, TAG_ASSEMBLY, (location){.origin = origin});

    element_set(work, root, "manifestVersion", "1.0");
    return root;
}

manifest *manifest_create(arena *memory, diagnostic_sink *sink)
{
    manifest *work = ARENA_NEW(memory, manifest);

    if (work == NULL) {
        diagnose(sink, (diagnostic){.level = SEVERITY_ERROR}, "out of memory");
        return NULL;
    }
    *work = (manifest){.memory = memory, .sink = sink};
    work->root = fragment_create(work, "the manifest");
    return work->out_of_memory ? NULL : work;
}

xml_element *element_add(manifest *work, xml_element *parent, element_kind kind)
{
    xml_element *node = parent == NULL ? NULL : element_create(work, kind, parent->where);

    if (node == NULL || !have_memory(work, VECTOR_PUSH(work->memory, &parent->children, node))) {
        return NULL;
    }
    return node;
}

xml_element *element_add_reference(manifest *work, xml_element *root)
{
    xml_element *group = element_add(work, root, TAG_DEPENDENCY);

    return element_add(work, element_add(work, group, TAG_DEPENDENT_ASSEMBLY), TAG_REFERENCE);
}

xml_element *element_child(const xml_element *parent, element_kind kind)
{
    for (size_t i = 0; parent != NULL && i < parent->children.count; i++) {
        if (parent->children.items[i]->kind == kind) {
            return parent->children.items[i];
        }
    }
    return NULL;
}

attribute *element_attribute(const xml_element *node, const char *space, const char *name)
{
    for (size_t i = 0; node != NULL && i < node->attributes.count; i++) {
        attribute *item = &node->attributes.items[i];

        if (strcmp(item->name, name) == 0 && strcmp(item->space, space) == 0) {
            return item;
        }
    }
    return NULL;
}

const char *element_get(const xml_element *node, const char *name)
{
    const attribute *item = element_attribute(node, "", name);

    return item == NULL ? NULL : item->value;
}

void element_set(manifest *work, xml_element *node, const char *name, const char *value)
{
    attribute *old = element_attribute(node, "", name);

    if (old != NULL) {
        old->value = value;
    } else if (node != NULL) {
        const attribute item = {.space = "", .name = name, .value = value, .where = node->where};

        have_memory(work, VECTOR_PUSH(work->memory, &node->attributes, item));
    }
}

dependency_list list_dependencies(manifest *work, const xml_element *root)
{
    dependency_list list = {0};

    for (size_t i = 0; i < root->children.count; i++) {
        const xml_element *group = root->children.items[i];
        const char *optional = element_get(group, "optional");

        for (size_t j = 0; group->kind == TAG_DEPENDENCY && j < group->children.count; j++) {
            const dependency item = {
                .identity = element_child(group->children.items[j], TAG_REFERENCE),
                .optional = optional != NULL && strcasecmp(optional, "yes") == 0,
            };

            if (element_get(item.identity, "name") != NULL) {
                have_memory(work, VECTOR_PUSH(work->memory, &list, item));
            }
        }
    }
    return list;
}
