/* Finds the changes to a variable that stores.c does not follow. Its value is unknown after them.
 *
 * libclang does not tell which operator an expression has. But a variable that is only read stands
 * within a conversion, and one that is changed stands bare. */
#include "icallgen/audit/clang/expressions.h"

static CXType type_of(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

static bool is_character(CXType type)
{
    return type.kind == CXType_Char_S || type.kind == CXType_Char_U;
}

static bool is_text(CXType type)
{
    return is_character(clang_getPointeeType(type)) || type_is_string(type);
}

/* Returns the variable of which place is a part, as "key" is of "key + 5" and "row" of "row.key";
 * or a null cursor. */
static CXCursor root_of(source_unit *unit, CXCursor place)
{
    while (place.kind != CXCursor_DeclRefExpr) {
        const cursor_vector operands = unit_operands(unit, place);

        if (operands.count == 0) {
            return clang_getNullCursor();
        }
        place = operands.items[0];
    }
    return clang_getCursorReferenced(place);
}

static void add_root(source_unit *unit, CXCursor place, cursor_vector *spoiled)
{
    const CXCursor variable = root_of(unit, place);

    if (variable.kind == CXCursor_VarDecl || variable.kind == CXCursor_ParmDecl) {
        audit_need_true(VECTOR_PUSH(&unit->scratch, spoiled, variable));
    }
}

/* "name++" and "name += 2" have their operand's type, and "key[0] = c" and "row.key = name" too. */
static void add_operated_on(source_unit *unit, CXCursor expression, cursor_vector *spoiled)
{
    const CXType type = type_of(expression);

    if (type.kind != CXType_Pointer && !is_character(type)) {
        return;
    }

    const cursor_vector operands = unit_operands(unit, expression);
    const CXCursor first = operands.count != 0 ? operands.items[0] : clang_getNullCursor();
    const bool is_part = first.kind == CXCursor_ArraySubscriptExpr ||
                         first.kind == CXCursor_MemberRefExpr ||
                         (is_character(type) && first.kind != CXCursor_UnexposedExpr &&
                          first.kind != CXCursor_DeclRefExpr);

    if (clang_equalTypes(type, type_of(first)) != 0 &&
        (expression.kind == CXCursor_BinaryOperator
             ? is_part
             : first.kind == CXCursor_DeclRefExpr && is_text(type))) {
        add_root(unit, first, spoiled);
    }
}

/* Old C leaves out "const", so a table or a global is not taken to change by being passed. */
static bool may_write_text(source_unit *unit, CXType parameter, CXCursor argument)
{
    const CXType target = clang_getPointeeType(parameter);

    if (clang_isConstQualifiedType(target) != 0 ||
        !(target.kind == CXType_Void || is_character(target) || is_text(target))) {
        return false;
    }

    const CXCursor variable = root_of(unit, argument);
    const CXType type = type_of(variable);
    return variable_is_local(variable) &&
           (is_text(type) || is_character(clang_getArrayElementType(type)) ||
            type_is_string(clang_getPointeeType(type)));
}

static void add_called_on(source_unit *unit, CXCursor call, cursor_vector *spoiled)
{
    static const char *const reading[] = {"append", "reserve", "data",       "at",
                                          "back",   "front",   "operator[]", NULL};
    const CXCursor callee = clang_getCursorReferenced(call);
    const char *name = unit_keep(unit, clang_getCursorSpelling(call));
    const CXType type = type_of(callee);
    const int count = clang_Cursor_getNumArguments(call);

    if (count > 1 && call_stores_text(name)) {
        if (clang_Cursor_isNull(unit_variable_in(unit, clang_Cursor_getArgument(call, 0))) != 0) {
            add_root(unit, clang_Cursor_getArgument(call, 0), spoiled);
        }
        return;
    }
    if (callee.kind == CXCursor_CXXMethod && clang_CXXMethod_isConst(callee) == 0 &&
        type_is_string(type_of(clang_getCursorSemanticParent(callee))) &&
        !name_is_among(name, reading)) {
        add_root(unit, call, spoiled);
    }

    /* A template such as a logger's takes any variable by reference, only to pass it on. */
    if (clang_getNumArgTypes(type) != count ||
        clang_Cursor_isNull(clang_getSpecializedCursorTemplate(callee)) == 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const CXCursor argument = clang_Cursor_getArgument(call, (unsigned)i);

        if (may_write_text(unit, clang_getArgType(type, (unsigned)i), argument)) {
            add_root(unit, argument, spoiled);
        }
    }
}

cursor_vector unit_spoiled_variables(source_unit *unit, CXCursor expression)
{
    cursor_vector spoiled = {0};

    if (expression.kind == CXCursor_CallExpr) {
        add_called_on(unit, expression, &spoiled);
    } else if (expression.kind == CXCursor_UnaryOperator ||
               expression.kind == CXCursor_BinaryOperator ||
               expression.kind == CXCursor_CompoundAssignOperator) {
        add_operated_on(unit, expression, &spoiled);
    }
    return spoiled;
}
