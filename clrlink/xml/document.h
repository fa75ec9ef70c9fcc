/* Reading and writing XML for the link. Private to xml/. Documents last as long as the link. */
#ifndef CLRLINK_XML_DOCUMENT_H
#define CLRLINK_XML_DOCUMENT_H

#include <libxml/tree.h>

#include "xml/xml_files.h"

/* Returns the root of a source if it has that name, or else NULL, with a warning that starts with
 * subject. */
xmlNode *parse_xml(linker *link, const xml_source *source, const char *root, const char *subject);

/* The same, with an error, for a file that the program cannot do without. */
xmlNode *require_xml(linker *link, const xml_source *source, const char *root);

/* Returns the root of a new document. */
xmlNode *new_xml(linker *link, const char *root);

byte_span write_xml(linker *link, xmlNode *root);

bool is_element(const xmlNode *node, const char *name);

/* Returns the text of an attribute, or NULL. */
const char *attribute_text(linker *link, const xmlNode *element, const char *name);
void set_attribute(linker *link, xmlNode *element, const char *name, const char *text);

/* Each appends to parent, and returns what it added. text may be NULL. */
xmlNode *add_element(linker *link, xmlNode *parent, const char *name, const char *text);
xmlNode *add_copy(linker *link, xmlNode *parent, xmlNode *node);

#endif
