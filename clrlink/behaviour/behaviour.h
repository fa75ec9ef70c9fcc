/* What keeps merged code behaving as it did in an assembly of its own. Each step is handed merged
 * metadata. It changes rows and method bodies but no IL offset, so symbols still fit. Where the
 * difference cannot be made good, it reports an error. */
#ifndef CLRLINK_BEHAVIOUR_H
#define CLRLINK_BEHAVIOUR_H

#include "merge/rows.h"

/* The settings pass. A setting that the runtime reads from an assembly is moved onto methods, or
 * else the output takes the value that some code depends on. */
void settle_marshalling(linker *link);
void settle_library_search(linker *link);
void settle_exception_wrapping(linker *link);
void settle_assembly_attributes(linker *link);

/* The lookups pass. */
void redirect_lookups(linker *link);
void check_outside_assemblies(linker *link);

/* Reports that two methods need different values of a setting, which their assemblies had. */
void report_settings_clash(linker *link, const char *setting, input_row with, input_row without);

#endif
