/* The resources, settings and lookups passes, which keep what was true of each assembly true of its
 * code once it is merged. resources/resources.h and behaviour/behaviour.h describe their steps. */
#include "behaviour/behaviour.h"

#include "passes/passes.h"
#include "resources/resources.h"

void merge_resources(linker *link)
{
    gather_resources(link);
    gather_satellites(link);
    if (has_several_units(link)) {
        settle_neutral_languages(link);
    }
    settle_framework_resources(link);
    update_resource_sets(link);
    name_resources(link);
}

void settle_settings(linker *link)
{
    if (has_several_units(link)) {
        settle_marshalling(link);
        settle_library_search(link);
        settle_exception_wrapping(link);
        settle_assembly_attributes(link);
    }
}

void follow_lookups(linker *link)
{
    redirect_lookups(link);
    check_outside_assemblies(link);
}
