/* Writes the small methods through which merged code looks things up by a name that is not known
 * until it runs. A wrapper takes the same stack as the call that it stands in for, and a call of it
 * is as long, so no IL offset moves. */
#ifndef CLRLINK_WRAPPERS_H
#define CLRLINK_WRAPPERS_H

#include "behaviour/trace.h"

typedef struct {
    const char *from;
    const char *to;
} name_change;

typedef VECTOR(name_change) name_changes;

enum {
    NO_ARGUMENT = -1
};

typedef struct {
    linker *link;
    hash_map made; /* From a callee and the identity of what it is wrapped with, to the wrapper. */
    name_changes *types;  /* By unit: the full names of its renamed types. */
    md_token simple_name; /* The helpers that wrappers share, once they are needed. */
    md_token unqualified;
    md_token unqualified_arguments;
} wrapper_set;

/* Returns the place of a call's ignoreCase argument, or NO_ARGUMENT. */
int case_argument(linker *link, const traced_call *call);

/* Says whether a call of Type.GetType is of an overload that takes resolvers. */
bool takes_resolvers(linker *link, const traced_call *call);

/* Adds a global method, which the caller gives a body. */
md_token add_helper(wrapper_set *set, const char *purpose, uint32_t signature_blob);

/* Has a call go to a static method that takes the same stack, or reports that it cannot. */
void call_instead(linker *link, const traced_call *call, md_token method);

/* Each of these has the call go through a wrapper. */

/* It changes the string argument at name, if the argument at assembly, which may be NO_ARGUMENT, is
 * the output. changes must last, since wrappers are shared by its address. */
void wrap_with_changes(wrapper_set *set, const traced_call *call, int name, int assembly,
                       const name_changes *changes);

/* For Type.GetType: the same, and it takes a merged assembly's name off the type's. */
void wrap_type_lookup(wrapper_set *set, const traced_call *call, const name_changes *changes);

/* For Activator.CreateInstance: it changes the names of an assembly and of a type in it. */
void wrap_activation(wrapper_set *set, const traced_call *call, int name, int assembly);

/* For Assembly.Load: it gives the output in place of an assembly that was merged away. */
void wrap_assembly_load(wrapper_set *set, const traced_call *call);

/* For GetManifestResourceNames: of the output, it lists the names that changes come from. */
void wrap_resource_listing(wrapper_set *set, const traced_call *call, const name_changes *changes);

#endif
