/* The parts of the assembly pass: identity and attributes (assembly.c), permissions (security.c),
 * and resources, modules and forwarded types (contents.c). */
#ifndef CLRLINK_ASSEMBLY_H
#define CLRLINK_ASSEMBLY_H

#include "merge/rows.h"

/* Finds the modules that stay files of their own. The merge pass needs to know them. */
void find_kept_files(linker *link);

void add_contents(linker *link);

/* Turns the assembly's security attributes into permission sets, and adds the request for
 * SkipVerification to an image that is not SAFE. */
void add_permissions(linker *link);

/* Returns the TypeDef or TypeRef of an attribute's merged constructor, or 0. */
md_token attribute_class(const linker *link, md_token constructor);

/* Appends text as custom attributes hold it (ECMA-335 II.23.3). */
void put_attribute_string(buffer *blob, const char *text);

#endif
