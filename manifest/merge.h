/* Merging trees, and the notion of "the same entry" that merging and checking share. */
#ifndef MANIFEST_MERGE_H
#define MANIFEST_MERGE_H

#include "manifest/tree.h"

/* Moves the content of another <assembly>, which may be NULL, into the manifest. */
void merge_tree(manifest *target, xml_element *root);

/* Returns a key that two children of parent share if they are the same entry. */
byte_span sibling_key(manifest *work, const xml_element *parent, const xml_element *child);

/* Appends text as one part of a key, with ASCII letters in lower case if ignore_case. */
void put_key_part(buffer *key, const char *text, bool ignore_case);

/* Siblings must come in order of rank: noInherit, then the identity, then the rest. */
uint32_t sibling_rank(const xml_element *node);

#endif
