/* The IL that wrappers share, which compares and changes names as the merged program runs. */
#ifndef CLRLINK_NAME_CODE_H
#define CLRLINK_NAME_CODE_H

#include "behaviour/wrappers.h"
#include "crt/emit.h"
#include "merge/signatures.h"

#define STRING_TYPE plain_type(ELEMENT_STRING)
#define INT_TYPE plain_type(ELEMENT_I4)
#define BOOL_TYPE plain_type(ELEMENT_BOOLEAN)
#define CHAR_TYPE plain_type(ELEMENT_CHAR)

enum {
    WORKING_STACK = 6 /* What any wrapper needs besides its callee's arguments. */
};

/* Appends an ldstr. */
void emit_text(il_writer *code, const char *text);

/* No change gives a name that another starts from, so all can be tried in turn. */
void emit_changes(il_writer *code, uint32_t argument, const name_changes *changes,
                  int ignores_case);

/* Compares the simple name on the stack with a key of merged_assemblies, in which only ASCII is in
 * lower case. Returns the branch that is taken if they differ. */
size_t emit_unless_assembly(il_writer *code, const map_entry *assembly);

/* Turns " Lib, Version=1.0" into "lib". */
md_token simple_name_helper(wrapper_set *set);

/* Returns a method (string name, bool ignoreCase) that turns "Shared.Util, Lib" into the name that
 * the type has in the output, wherever it stands in name. */
md_token unqualified_arguments_helper(wrapper_set *set);

#endif
