/* Turns expressions into the values of audit/value.h. */
#ifndef AUDIT_CLANG_EXPRESSIONS_H
#define AUDIT_CLANG_EXPRESSIONS_H

#include "icallgen/audit/clang/unit.h"

/* Returns what can be told of an expression's value without running it. */
const source_value *unit_evaluate(source_unit *unit, CXCursor expression);

/* Returns the name under which the calls of a function are noted. */
const char *unit_function_key(source_unit *unit, CXCursor function);

/* Notes what a declaration, an assignment or a call such as strcat does to a variable. */
void unit_follow_store(source_unit *unit, CXCursor cursor);

/* Makes unknown each variable that was stored to since unit->stored had start items. */
void unit_forget_stores(source_unit *unit, size_t start);

/* Returns the variables that an expression changes in a way that is not followed, such as with "++"
 * or through a reference. */
cursor_vector unit_spoiled_variables(source_unit *unit, CXCursor expression);

/* Returns the list of a call's arguments. */
const source_value *unit_evaluate_arguments(source_unit *unit, CXCursor call);

/* Returns those children of a cursor that are expressions. */
cursor_vector unit_operands(source_unit *unit, CXCursor expression);

const source_value *value_join(source_unit *unit, const source_value *first,
                               const source_value *second);
const source_value *value_member(source_unit *unit, const source_value *whole, uint32_t position);

const source_value *value_appended(source_unit *unit, const source_value *list,
                                   const source_value *item);
const source_value *value_unknown(void);

/* Returns what printf or format makes of the argument at position and of those after it. */
const source_value *value_format(source_unit *unit, const source_value *arguments, size_t position);

/* Returns the variable that an expression names, through any casts; or a null cursor. */
CXCursor unit_variable_in(source_unit *unit, CXCursor expression);

/* Says whether a function is one such as strcat, whose change to its first argument is followed. */
bool call_stores_text(const char *name);

/* Says whether a type is std::string or its like. */
bool type_is_string(CXType type);

bool variable_is_local(CXCursor variable);

/* names ends with NULL. */
bool name_is_among(const char *name, const char *const *names);

#endif
