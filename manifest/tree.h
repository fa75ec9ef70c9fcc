/* The library's own view of a manifest: elements that know what they are and where they came from.
 * Prefixes, comments and layout are gone, so two spellings of one manifest give one tree.
 *
 * Running out of memory is reported once and is sticky, like a buffer's: functions here accept and
 * return NULL elements, and a step asks step_status at its end. */
#ifndef MANIFEST_TREE_H
#define MANIFEST_TREE_H

#include "base/map.h"
#include "manifest/manifest.h"
#include "manifest/schema.h"

/* mt.exe's codes, and Windows's error numbers for what it refuses. */
#define CODE_CONFLICT "c1010001"
#define CODE_UNREADABLE "c1010070"
#define CODE_RESOURCE_READ "c101008c"
#define CODE_UNKNOWN_ELEMENT "81010002"
#define CODE_REFUSED "SXS14001"

typedef struct {
    const char *origin;
    uint32_t line; /* 0 if the origin has no lines. */
} location;

typedef struct {
    const char *space;  /* "" for nearly all. */
    const char *prefix; /* As it was written, or NULL. */
    const char *name;
    const char *value;
    location where;
} attribute;

typedef struct xml_element xml_element;

struct xml_element {
    element_kind kind;
    bool moved;        /* Its input had it in a namespace other than space. */
    const char *space; /* "" if none. */
    const char *name;
    const char *text; /* Without blanks at its ends; "" if none. */
    VECTOR(attribute) attributes;
    VECTOR(xml_element *) children;
    location where;
};

struct manifest {
    arena *memory;
    diagnostic_sink *sink;
    xml_element *root;
    hash_map merged; /* From sibling_key to the element in root's tree. */
    input_check check;
    bool out_of_memory;
};

/* Reports a finding. A warning's code may be NULL. */
void report(manifest *work, severity level, const char *code, location where, const char *format,
            ...) PRINTF_LIKE(5, 6);

/* Reports that memory ran out, the first time. */
void report_no_memory(manifest *work);

/* Passes on whether an allocation succeeded, having reported it if not. */
static inline bool have_memory(manifest *work, bool succeeded)
{
    if (!succeeded) {
        report_no_memory(work);
    }
    return succeeded;
}

/* A step starts by noting the error count, and has failed if that has grown. */
uint32_t step_start(const manifest *work);
clr_status step_status(const manifest *work, uint32_t start);

/* These give "" if memory runs out. */
const char *make_text(manifest *work, const char *format, ...) PRINTF_LIKE(2, 3);
const char *trimmed_text(manifest *work, const char *text, size_t length);
const char *location_text(manifest *work, location where); /* "file:line" */

/* Makes an empty <assembly>, to be filled and then merged. */
xml_element *fragment_create(manifest *work, const char *origin);

/* Appends a child of a known kind, which comes from where its parent does. */
xml_element *element_add(manifest *work, xml_element *parent, element_kind kind);

/* Appends a dependency to root, and returns its empty identity. */
xml_element *element_add_reference(manifest *work, xml_element *root);

/* Returns the first child of a kind, or NULL. */
xml_element *element_child(const xml_element *parent, element_kind kind);

/* Returns the attribute with this namespace and name, or NULL. */
attribute *element_attribute(const xml_element *node, const char *space, const char *name);

/* Get and set an attribute that has no namespace. An absent one is NULL; value is borrowed. */
const char *element_get(const xml_element *node, const char *name);
void element_set(manifest *work, xml_element *node, const char *name, const char *value);

/* A <dependentAssembly>'s identity, as list_dependencies finds it. */
typedef struct {
    const xml_element *identity;
    bool optional;
} dependency;

typedef VECTOR(dependency) dependency_list;

/* Lists the dependencies that have a name. */
dependency_list list_dependencies(manifest *work, const xml_element *root);

#endif
