/* The parts of the lookups pass: finding the calls (lookups.c), and seeing to those that name types
 * and assemblies (type_lookups.c) or resources (resource_lookups.c), or that are about an assembly
 * itself (assembly_lookups.c). */
#ifndef CLRLINK_LOOKUPS_H
#define CLRLINK_LOOKUPS_H

#include "behaviour/wrappers.h"

typedef enum {
    LOOKUP_TYPE, /* In the caller's assembly, unless the name says which. */
    LOOKUP_TYPE_IN_ASSEMBLY,
    LOOKUP_TYPE_BY_ASSEMBLY_NAME,
    LOOKUP_TYPE_LATER, /* The name is stored, for the framework to look up. */
    LOOKUP_ASSEMBLY,
    LOOKUP_ATTRIBUTES,       /* Those of an assembly are read. */
    LOOKUP_RESOLVER,         /* An assembly is given a DllImportResolver. */
    LOOKUP_RESOURCE,         /* This and the rest are of resources. */
    LOOKUP_RESOURCE_SET,     /* The name lacks its ".resources". */
    LOOKUP_RESOURCE_OF_TYPE, /* The name lacks the namespace of a type. */
    LOOKUP_RESOURCE_NAMES,
} lookup_kind;

typedef struct {
    lookup_kind kind;
    traced_call call;
    int name;         /* Places among the call's arguments, or NO_ARGUMENT. */
    int scope;        /* The assembly, the type or the assembly's name that says where to look. */
    const char *text; /* The name, if it is a literal. */
} lookup;

typedef struct {
    linker *link;
    VECTOR(lookup) lookups;
    wrapper_set wrappers;
    size_t unit_limit;
    bool *has_clash;   /* By unit: one of its resources has a name that another's has too. */
    bool *sees_others; /* By unit: its code handles a type or the assembly of another such unit. */
} lookup_state;

static inline traced_value lookup_argument(const lookup *site, int place)
{
    return place == NO_ARGUMENT ? (traced_value){0} : site->call.arguments[place];
}

/* Changes the literal of a name that has no other use, and says whether it could. */
bool change_name(linker *link, const lookup *site, const char *text);

/* Returns what changes make of name, or NULL. */
const char *find_change(const name_changes *changes, const char *name);

/* Calls visit for each literal of input that is not settled and that wanted accepts. */
typedef bool (*literal_filter)(byte_span utf16);
typedef void (*literal_visitor)(void *context, input_row method, relocation *fix, const char *text);
void visit_literals(linker *link, link_input *input, literal_filter wanted, literal_visitor visit,
                    void *context);

/* Says whether a MemberRef reads the attributes of the Assembly that is its first argument. */
bool reads_assembly_attributes(linker *link, md_token member);

void redirect_assembly_lookups(lookup_state *state);
void redirect_type_lookups(lookup_state *state);
void redirect_resource_lookups(lookup_state *state);

#endif
