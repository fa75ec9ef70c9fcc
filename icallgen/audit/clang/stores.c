/* Keeps the value of each variable that might hold a name or a function.
 *
 * Statements are followed in the order in which they are written. A value that is guessed wrongly
 * would give a false error, so a variable is unknown after a branch that stores to it, and after
 * any change that is not followed here. */
#include "icallgen/audit/clang/expressions.h"

CXCursor unit_variable_in(source_unit *unit, CXCursor expression)
{
    while (expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr ||
           expression.kind == CXCursor_CStyleCastExpr) {
        const cursor_vector operands = unit_operands(unit, expression);

        expression = operands.count == 1 ? operands.items[0] : clang_getNullCursor();
    }
    return expression.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(expression)
                                                   : clang_getNullCursor();
}

static map_entry *global_entry(source_unit *unit, CXCursor variable)
{
    return audit_entry(unit->run, &unit->run->calls.globals,
                       span_of_text(unit_keep(unit, clang_getCursorUSR(variable))));
}

static bool is_global(CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl && !variable_is_local(variable);
}

/* Functions run in an order that cannot be told, so a global that changes has no known value. */
static void store(source_unit *unit, CXCursor variable, const source_value *value)
{
    if (is_global(variable)) {
        global_entry(unit, variable)->pointer = (void *)value_unknown();
    } else if (clang_Cursor_isNull(variable) == 0) {
        unit_entry(unit, &unit->variables, variable.data[0])->pointer = (void *)value;
        audit_need_true(VECTOR_PUSH(&unit->scratch, &unit->stored, variable.data[0]));
    }
}

/* A row that a branch adds to a table stays, as a registration within a branch does. */
void unit_forget_stores(source_unit *unit, size_t start)
{
    while (unit->stored.count > start) {
        map_entry *entry =
            unit_entry(unit, &unit->variables, unit->stored.items[--unit->stored.count]);
        const source_value *value = entry->pointer;

        entry->pointer = value->kind == SOURCE_LIST ? entry->pointer : (void *)value_unknown();
    }
}

/* Numbers, and arrays of them other than text, lead to no name or function. */
static bool may_matter(CXType type)
{
    CXType item = clang_getCanonicalType(type);
    const bool is_array = item.kind == CXType_ConstantArray;

    while (item.kind == CXType_ConstantArray) {
        item = clang_getArrayElementType(item);
    }
    return item.kind < CXType_Bool || item.kind > CXType_LongDouble ||
           (is_array && (item.kind == CXType_Char_S || item.kind == CXType_Char_U));
}

/* "auto [name, function] = entry" declares a variable for each member. */
static void store_whole(source_unit *unit, CXCursor variable, const source_value *value)
{
    const cursor_vector parts = variable.kind == CXCursor_UnexposedDecl
                                    ? unit_children(unit, variable)
                                    : (cursor_vector){0};
    uint32_t position = 0;

    if (is_global(variable)) {
        map_entry *entry = global_entry(unit, variable);

        entry->pointer = entry->pointer != NULL ? entry->pointer : (void *)value;
        return;
    }
    store(unit, variable, value);
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i].kind == CXCursor_UnexposedDecl) {
            store(unit, parts.items[i], value_member(unit, value, position++));
        }
    }
}

static void follow_declaration(source_unit *unit, CXCursor variable)
{
    const bool is_followed =
        may_matter(clang_getCursorType(variable)) &&
        (!variable_is_local(variable) ||
         unit_entry(unit, &unit->variables, variable.data[0])->pointer == NULL);
    const cursor_vector operands = is_followed ? unit_operands(unit, variable) : (cursor_vector){0};

    /* The last operand of "char name[64]" is its length. */
    if (operands.count != 0 &&
        clang_getCanonicalType(clang_getCursorType(operands.items[operands.count - 1])).kind !=
            CXType_Int) {
        store_whole(unit, variable, unit_evaluate(unit, operands.items[operands.count - 1]));
    }
}

/* A table may be filled row by row. After any other change, a variable's value is not known. */
static void follow_change(source_unit *unit, CXCursor call, const char *name)
{
    static const char *const adding[] = {"push_back", "emplace_back", "emplace", "insert", NULL};
    static const char *const changing[] = {
        "assign",           "begin",      "erase", "pop_back", "replace", "resize", "try_emplace",
        "insert_or_assign", "operator[]", NULL};
    const bool adds = name_is_among(name, adding);
    const cursor_vector parts =
        adds || name_is_among(name, changing) ? unit_operands(unit, call) : (cursor_vector){0};

    if (parts.count == 0) {
        return;
    }

    const cursor_vector object =
        parts.items[0].kind == CXCursor_MemberRefExpr ? unit_operands(unit, parts.items[0]) : parts;
    const CXCursor variable =
        object.count != 0 ? unit_variable_in(unit, object.items[0]) : clang_getNullCursor();
    if (variable.kind != CXCursor_VarDecl ||
        clang_CXXMethod_isConst(clang_getCursorReferenced(call)) != 0) {
        return;
    }

    const source_value *before = unit_evaluate(unit, object.items[0]);
    const source_value *arguments = unit_evaluate_arguments(unit, call);
    const bool only_reads =
        (strcmp(name, "begin") == 0 && before->kind != SOURCE_TEXT &&
         before->kind != SOURCE_JOIN) ||
        (strcmp(name, "operator[]") == 0 && arguments->count == 2 &&
         arguments->items[1]->kind != SOURCE_TEXT && arguments->items[1]->kind != SOURCE_JOIN);
    if (adds && arguments->count != 0) {
        store(
            unit, variable,
            value_appended(unit, before, arguments->count == 1 ? arguments->items[0] : arguments));
    } else if (!only_reads) {
        store(unit, variable, value_unknown());
    }
}

static const char *const copying[] = {"strcpy", "strncpy", "strlcpy", "operator=", NULL};
static const char *const appending[] = {"strcat", "strncat", "strlcat", "operator+=", NULL};
static const char *const printing[] = {"sprintf", "snprintf", "sprintf_s", "g_snprintf", NULL};

bool call_stores_text(const char *name)
{
    return name_is_among(name, copying) || name_is_among(name, appending) ||
           name_is_among(name, printing);
}

static void follow_call(source_unit *unit, CXCursor call)
{
    const char *name = unit_keep(unit, clang_getCursorSpelling(call));
    const int count = clang_Cursor_getNumArguments(call);

    follow_change(unit, call, name);
    if (count == 1 && strcmp(name, "append") == 0) {
        CXCursor object = call;

        while ((object.kind == CXCursor_CallExpr || object.kind == CXCursor_MemberRefExpr) &&
               unit_operands(unit, object).count != 0) {
            object = unit_operands(unit, object).items[0];
        }
        /* In a chain of appends the outermost comes first, and has read them all. */
        if (clang_equalLocations(clang_getCursorLocation(object), unit->last_append) == 0) {
            store(unit, unit_variable_in(unit, object), unit_evaluate(unit, call));
        }
        unit->last_append = clang_getCursorLocation(object);
    }
    if (count < 2 || !call_stores_text(name)) {
        return;
    }

    const source_value *arguments = unit_evaluate_arguments(unit, call);
    const CXCursor variable = unit_variable_in(unit, clang_Cursor_getArgument(call, 0));
    if (name_is_among(name, printing)) {
        store(unit, variable,
              value_format(unit, arguments, arguments->items[1]->kind == SOURCE_TEXT ? 1 : 2));
    } else {
        store(unit, variable,
              name_is_among(name, copying)
                  ? arguments->items[1]
                  : value_join(unit, arguments->items[0], arguments->items[1]));
    }
}

void unit_follow_store(source_unit *unit, CXCursor cursor)
{
    const bool has_operands =
        cursor.kind == CXCursor_CXXForRangeStmt ||
        (cursor.kind == CXCursor_BinaryOperator &&
         clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Pointer);
    const cursor_vector parts = has_operands ? unit_children(unit, cursor) : (cursor_vector){0};
    const cursor_vector spoiled = unit_spoiled_variables(unit, cursor);

    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_UnexposedDecl) {
        follow_declaration(unit, cursor);
    } else if (cursor.kind == CXCursor_CallExpr) {
        follow_call(unit, cursor);
    } else if (cursor.kind == CXCursor_CXXForRangeStmt && parts.count >= 2) {
        store_whole(unit, parts.items[0], unit_evaluate(unit, parts.items[1]));
    } else if (parts.count == 2 && parts.items[0].kind == CXCursor_DeclRefExpr) {
        /* Any other operator would have its variable within a conversion. */
        store(unit, clang_getCursorReferenced(parts.items[0]), unit_evaluate(unit, parts.items[1]));
    }
    for (size_t i = 0; i < spoiled.count; i++) {
        store(unit, spoiled.items[i], value_unknown());
    }
}
