/* Binds the internal calls of a loaded module to a table that icallgen generated.
 *
 * A method is known by its name and signature, so a module still matches its table after ordinary
 * methods are added or removed. Its version ID is not trusted: IL rewriters keep that. */
#ifndef TYPES_ICALL_BINDING_H
#define TYPES_ICALL_BINDING_H

#include <clrkit/icall.h>

#include "types/icall_shapes.h"
#include "types/system.h"

#define DRIFT_FIX "\n  fix: run icallgen on this assembly again and rebuild the program"

enum {
    ICALL_TABLE_VERSION = 1
};

/* function takes the thread, then "this" (for a struct, a pointer to its fields), then the
 * parameters. A constructor of System.String has no "this", and returns the string. */
typedef struct {
    clr_icall_function
        function; /* NULL if it is excluded: a call throws NotImplementedException. */
    clr_icall_invoker invoker;
    const char *description;
} icall_target;

/* Says whether table serves module: the same internal calls, over the same structs and enums. If
 * not, the status is CLR_BAD_INPUT and the message names the method or field that has drifted. */
clr_status icall_table_check(const clr_icall_table *table, cli_module *module, clr_error *error);

/* What generated code assumes about a module's structs and enums. */
typedef struct {
    const clr_icall_fact *items;
    size_t count;
    const char *when; /* Ends a message's "since" or "when", as "this program was built" does. */
    const char *abi;  /* May be NULL. */
} icall_assumptions;

/* Compares those with the layouts that shapes has gathered, and fails as icall_table_check does. */
clr_status icall_check_facts(const icall_assumptions *assumed, const icall_shapes *shapes,
                             const cli_module *module, clr_error *error);

/* Finds an internal call, or an instance of a generic one, of a module that passed the check.
 * CLR_UNRESOLVED means that the table has no such method. */
clr_status icall_table_find(const clr_icall_table *table, const cli_method *method,
                            icall_target *out, clr_error *error);

static inline bool icall_is_flagged(const metadata *md, md_token method)
{
    return (md_value(md, COL_METHOD_DEF_ImplFlags, method) & METHOD_IMPL_INTERNAL_CALL) != 0;
}

/* Says whether a flagged method needs native code. Compilers also flag those of COM imports. */
bool icall_needs_implementation(const metadata *md, md_token method);

/* Returns the hash of a MethodDef's name and decoded signature. Tables hold these values, so the
 * function must never change. */
uint64_t icall_identity(const metadata *md, md_token method, const signature *decoded);

/* Appends "void Game.Player::Jump(float)". */
void icall_describe(buffer *output, const metadata *md, md_token method, const signature *decoded);

#endif
