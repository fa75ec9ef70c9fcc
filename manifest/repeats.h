/* Finds what a manifest says twice. */
#ifndef MANIFEST_REPEATS_H
#define MANIFEST_REPEATS_H

#include "manifest/tree.h"

/* Reports siblings that are the same entry or are out of order, anywhere below parent. */
void check_siblings(manifest *work, const xml_element *parent, input_check check);

/* Reports names that must be unique in the whole manifest: COM's IDs, window classes, and the
 * assemblies that it depends on. */
void check_unique_names(manifest *work, const xml_element *root);

#endif
