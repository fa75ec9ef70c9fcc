/* Reading a manifest out of a file or an image, into a tree of its own. */
#ifndef MANIFEST_INPUT_H
#define MANIFEST_INPUT_H

#include "manifest/tree.h"

/* Reports the failure, and returns NULL, if the file cannot be read or parsed. */
xml_element *input_read_file(manifest *work, const char *path);

/* The same for a manifest resource. An image that has none with this ID is not reported, but sets
 * *absent to a phrase that says which IDs it has. */
xml_element *input_read_resource(manifest *work, const char *path, uint16_t id,
                                 const char **absent);

/* Checks a tree as manifest_check_inputs asked and merges it, unless the step that read it, which
 * began at start, has failed. */
clr_status input_merge(manifest *target, xml_element *root, uint32_t start);

/* Returns the file in folder that Windows would open for name, whose separators may be "\" and
 * whose letters may be in another case, or NULL. */
const char *input_find(manifest *work, const char *folder, const char *name);

#endif
