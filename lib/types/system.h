/* A set of loaded assemblies, and how more are found. */
#ifndef TYPES_SYSTEM_H
#define TYPES_SYSTEM_H

#include "types/type.h"

struct cli_module {
    type_system *system;
    const module_file *file;
    const metadata *md;
    cli_module *assembly; /* The module that holds the manifest; often itself. */
    const char *name;     /* The assembly's, or a lone module's own. */
    void *runtime;        /* For the engine. */
    void *facts;          /* For the verifier. */

    /* Private to lib/types. */
    cli_type **type_defs;
    cli_type **type_refs;
    void **member_refs; /* Those that need no generic context. */
    uint32_t *name_slots;
    uint32_t name_slot_count;
};

/* What the latest CLR_UNRESOLVED could not find. */
typedef enum {
    MISSING_ASSEMBLY,
    MISSING_TYPE,
    MISSING_FIELD,
    MISSING_METHOD,
    MISSING_BODY,      /* An interface has made a default method abstract again. */
    MISSING_BEST_BODY, /* Of several default bodies, none is the most specific. */
} missing_kind;

struct type_system {
    arena memory;
    target_abi abi;

    /* The caller may set these. An assembly is looked for among those loaded, then beside the
     * module that refers to it, then in folders, as NAME.dll or NAME.exe in any letter case. */
    text_vector folders;
    bool searches_folders_first; /* Before the referring module's own. */
    bool core_is_framework; /* mscorlib, System.Runtime and their like all mean the core library. */
    const char *missing_assembly_fix; /* Advice for the message, such as "name it with -r FILE". */
    clr_status (*open_file)(type_system *system, const char *path, const module_file **out,
                            clr_error *error); /* Replaces module_open and module_check. */
    void *owner;
    size_t scratch_limit; /* Bounds the working memory for one method. 0 is no bound. */

    VECTOR(cli_module *) modules; /* In the order in which they were loaded. */
    cli_module *core;             /* The first to define System.Object; may be NULL. */
    missing_kind missing;
    bool lacked_memory; /* In a search that gives no status, which may have missed its object. */

    /* Private to lib/types. */
    cli_type simple[ELEMENT_OBJECT + 1];
    hash_map constructed;
    uint32_t recursion;
    uint32_t steps; /* Since recursion was last 0. */
};

/* Returns the ABI that this program was compiled for. */
target_abi target_abi_of_host(void);

/* Prepares a system in place; it must not move afterwards. */
void type_system_init(type_system *system, target_abi abi);
void type_system_destroy(type_system *system);

/* Adds a file that the caller has opened and keeps open. */
clr_status type_system_add(type_system *system, const module_file *file, cli_module **out,
                           clr_error *error);

/* Opens, checks and adds the file at path. */
clr_status type_system_load(type_system *system, const char *path, cli_module **out,
                            clr_error *error);

/* Finds an assembly by its simple name, on behalf of requester, which may be NULL. */
clr_status type_system_find_assembly(type_system *system, const cli_module *requester,
                                     const char *name, cli_module **out, clr_error *error);

/* Finds another module of requester's assembly by its file name. */
clr_status type_system_find_module(cli_module *requester, const char *name, cli_module **out,
                                   clr_error *error);

/* Says whether an assembly's name is one of those under which .NET ships its base library. */
bool assembly_name_is_framework(const char *name);

/* Returns the type for a simple element type. It works without the core library. */
static inline cli_type *type_simple(type_system *system, element_type element)
{
    return &system->simple[element];
}

/* Finds a type that is not nested in the core library. */
clr_status type_find_core(type_system *system, const char *name_space, const char *name,
                          cli_type **out, clr_error *error);

/* Finds a type that is not nested in module, following exported and forwarded types. */
clr_status type_find(cli_module *module, type_name name, cli_type **out, clr_error *error);
clr_status type_find_nested(cli_type *outer, type_name name, cli_type **out, clr_error *error);

/* Returns the TypeDef of that name within enclosing (0 for none), or 0. It loads nothing. */
md_token module_find_type_def(cli_module *module, md_token enclosing, type_name name);

/* Bracket a step that may recurse through users' metadata; entering fails past the limit. */
clr_status type_system_enter(type_system *system, clr_error *error);

static inline clr_status type_system_leave(type_system *system, clr_status status)
{
    system->recursion--;
    return status;
}

#endif
