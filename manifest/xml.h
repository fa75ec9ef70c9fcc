/* The boundary with libxml2, which only xml_read.c and xml_write.c see. */
#ifndef MANIFEST_XML_H
#define MANIFEST_XML_H

#include "manifest/tree.h"

/* Parses a manifest into a tree of its own, or reports why not and returns NULL. */
xml_element *xml_read(manifest *work, byte_span xml, const char *origin);

/* Says whether text is UTF-8 and holds only characters that XML can. */
bool xml_can_hold(const char *text);

#endif
