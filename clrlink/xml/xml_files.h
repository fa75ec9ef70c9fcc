/* Merges the XML files that go with assemblies. Only this folder of clrlink sees libxml2. */
#ifndef CLRLINK_XML_FILES_H
#define CLRLINK_XML_FILES_H

#include "linker.h"

typedef struct {
    link_input *input; /* Whose file it is; may be NULL for the trimmer's. */
    const char *origin;
    byte_span content;
} xml_source;

typedef VECTOR(xml_source) xml_sources;

/* Says whether content looks like a compiler's documentation, and not some other XML. */
bool is_documentation(byte_span content);

/* Says whether merge_configuration wrote content. */
bool is_merged_configuration(byte_span content);

/* Each returns the output's file, or no bytes if no source had anything for it. A source that is
 * not well-formed is reported and left out. */
byte_span merge_documentation(linker *link, const xml_sources *sources);
byte_span merge_trimmer_instructions(linker *link, const char *name, const xml_sources *sources);

/* Likewise, but a source that is not well-formed, or that cannot be merged, is an error. */
byte_span merge_configuration(linker *link, const xml_sources *sources);

/* Returns a configuration that says nothing, to take the place of an earlier link's. */
byte_span empty_configuration(void);

/* Reports a name that the merge outdates, in a file that the user has written for the output. */
void check_own_configuration(linker *link, const xml_source *own);

#endif
