/* Satellite assemblies: "de/Lib.resources.dll" holds the German resources of Lib. */
#ifndef CLRLINK_SATELLITES_H
#define CLRLINK_SATELLITES_H

#include "linker.h"

bool input_is_satellite(const link_input *input);

/* For a link that makes a satellite: follows /TEMPLATE and /CULTURE, or works them out from the
 * output's path if that is a satellite's and the link has nothing but resources. */
void settle_satellite_identity(linker *link, bool has_only_resources);

/* Returns the cultures for which the output needs satellites. */
text_vector satellite_cultures(linker *link);

/* Sets up satellite, a new link, to make the output's satellite for a culture. Says whether it is
 * needed: the one that is there already may be right. */
bool prepare_satellite(linker *link, const char *culture, linker *satellite);

/* Names each satellite beside the output that no input accounts for. */
void warn_of_other_satellites(linker *link);

#endif
