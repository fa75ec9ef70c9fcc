/* The steps of the resources pass, in order. They build link->managed_resources.all: one list of
 * the output's resources and its satellites', which the assembly pass then writes out. */
#ifndef CLRLINK_RESOURCES_H
#define CLRLINK_RESOURCES_H

#include "merge/rows.h"

#define RESOURCE_SET_SUFFIX ".resources"

/* gather.c */
void gather_resources(linker *link);

/* satellites.c: adds the resources of the satellites that are named or lie beside the inputs. */
void gather_satellites(linker *link);

/* neutral.c: makes up for each input's NeutralResourcesLanguage, where the output's differs. */
void settle_neutral_languages(linker *link);

/* frameworks.c: merges the trimmer's files, and refuses what is found by its assembly's name. */
void settle_framework_resources(linker *link);

/* sets.c: brings the type names in .resources files up to date. */
void update_resource_sets(linker *link);

/* names.c: gives a renamed type's resources second names, and renames those that clash. */
void name_resources(linker *link);

/* Adds the resources that holder embeds, as owner's. owner may be NULL. */
void add_embedded_resources(linker *link, const link_input *holder, link_input *owner,
                            const char *culture);

/* Removes the entries whose name has been set to NULL. */
void remove_dropped_resources(linker *link);

/* A culture becomes the name of a folder, so nothing else may pass for one. */
bool is_culture_name(const char *name);

/* Says whether content starts as a .resources file does. */
bool is_resource_set(byte_span content);

/* Returns the name of the neutral set that a resource belongs with: "A.resources" for itself and
 * for "A.de.resources" in a German satellite. NULL if it is not a set that ResourceManager would
 * find. */
const char *resource_set_name(linker *link, const managed_resource *resource);

static inline uint32_t resource_unit(const managed_resource *resource)
{
    return resource->input == NULL ? 0 : resource->input->unit;
}

static inline bool resource_is_in_satellite(const managed_resource *resource)
{
    return resource->culture[0] != '\0';
}

static inline bool text_ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

#endif
