/* Walks a parsed file for prototypes, and for calls that may register an internal call. */
#include "icallgen/audit/clang/expressions.h"

static bool registers(const char *name)
{
    static const char *const names[] = {"mono_add_internal_call",
                                        "mono_dangerous_add_raw_internal_call",
                                        "mono_add_internal_call_with_flags",
                                        "mono_add_internal_call_internal",
                                        "mono_dangerous_add_internal_call_coop",
                                        "mono_dangerous_add_internal_call_no_wrapper"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns how well a function serves as the target of an import. */
static int rank(const native_function *function)
{
    return function == NULL ? 0
                            : 1 + function->is_defined + 2 * !function->type->is_incomplete +
                                  4 * !function->is_mangled + 8 * !function->is_static;
}

static void offer_prototype(source_unit *unit, const char *name, CXCursor declaration,
                            bool is_mangled)
{
    map_entry *wanted = map_find(&unit->run->prototypes, span_of_text(name));

    if (wanted != NULL) {
        native_function *function = AUDIT_NEW(unit->run, native_function);

        *function = *unit_function(unit, declaration);
        function->is_mangled = is_mangled;
        wanted->pointer = rank(function) > rank(wanted->pointer) ? function : wanted->pointer;
    }
}

static void note_prototype(source_unit *unit, CXCursor declaration)
{
    CXString spelling = clang_getCursorSpelling(declaration);
    const char *name = clang_getCString(spelling);

    if (unit->run->has_mangled_imports ||
        map_find(&unit->run->prototypes, span_of_text(name)) != NULL) {
        const char *symbol = unit_keep(unit, clang_Cursor_getMangling(declaration));
        const char *unprefixed = symbol + (strncmp(symbol, "__Z", 3) == 0);
        const bool is_mangled = strncmp(unprefixed, "_Z", 2) == 0 || symbol[0] == '?';

        offer_prototype(unit, name, declaration, is_mangled);
        if (is_mangled) {
            offer_prototype(unit, unprefixed, declaration, false);
        }
    }
    clang_disposeString(spelling);
}

static bool is_informative(const source_value *value)
{
    return value->kind != SOURCE_UNKNOWN && value->kind != SOURCE_NULL;
}

static enum CXChildVisitResult find_template_argument(CXCursor child, CXCursor parent,
                                                      CXClientData context)
{
    if (parent.kind == CXCursor_DeclRefExpr ||
        (parent.kind == CXCursor_MemberRefExpr && child.kind != CXCursor_UnexposedExpr &&
         clang_getCursorReferenced(child).kind != CXCursor_VarDecl)) {
        if (clang_isExpression(child.kind) != 0) {
            *(CXCursor *)context = child;
        }
        return CXChildVisit_Continue;
    }
    return CXChildVisit_Recurse;
}

/* Returns F of "wrapper<F>(name)". */
static const source_value *template_argument_of(source_unit *unit, CXCursor call, CXCursor callee)
{
    CXCursor argument = clang_getNullCursor();

    if (clang_Cursor_isNull(clang_getSpecializedCursorTemplate(callee)) != 0) {
        return NULL;
    }

    const cursor_vector parts = unit_children(unit, call);
    if (parts.count != 0 && parts.items[0].kind == CXCursor_MemberRefExpr) {
        const cursor_vector inner = unit_children(unit, parts.items[0]);

        argument = inner.count != 0 ? inner.items[inner.count - 1] : argument;
    } else if (parts.count != 0) {
        clang_visitChildren(parts.items[0], find_template_argument, &argument);
    }
    return clang_isExpression(argument.kind) != 0 ? unit_evaluate(unit, argument) : NULL;
}

/* In a template, the function that a call reaches is not known yet, but its name is. */
static const char *called_name(source_unit *unit, CXCursor call)
{
    const char *name = unit_keep(unit, clang_getCursorSpelling(call));

    for (CXCursor part = call; name[0] == '\0';) {
        const cursor_vector parts = unit_children(unit, part);

        if (parts.count == 0) {
            break;
        }
        part = parts.items[part.kind == CXCursor_DeclRefExpr ? parts.count - 1 : 0];
        name = unit_keep(unit, clang_getCursorSpelling(part));
    }
    return name;
}

static void add_call(audit *run, const char *key, source_call *call)
{
    map_entry *entry = audit_entry(run, &run->calls.by_function, span_of_text(key));

    call->next = entry->pointer;
    entry->pointer = call;
}

/* A function whose address is taken may be called with anything. */
static void note_reference(source_unit *unit, CXCursor reference)
{
    static const source_value no_arguments = {.kind = SOURCE_LIST};
    const CXCursor function = clang_getCursorReferenced(reference);

    if (function.kind != CXCursor_FunctionDecl && function.kind != CXCursor_CXXMethod) {
        return;
    }
    if (function.data[0] == unit->callee) {
        unit->callee = NULL;
        return;
    }

    /* An operator's name comes after its first operand, which may hold other calls. */
    const char *name = unit_keep(unit, clang_getCursorSpelling(function));
    if (strncmp(name, "operator", strlen("operator")) == 0) {
        return;
    }

    source_call *noted = AUDIT_NEW(unit->run, source_call);
    *noted = (source_call){.place = unit_place(unit, clang_getCursorLocation(reference)),
                           .arguments = &no_arguments};
    if (registers(name)) {
        AUDIT_PUSH(unit->run, &unit->run->calls.registering, noted);
    } else {
        add_call(unit->run, unit_function_key(unit, function), noted);
    }
}

static void note_call(source_unit *unit, CXCursor call)
{
    audit *run = unit->run;
    const CXCursor callee = clang_getCursorReferenced(call);
    const char *name = called_name(unit, call);
    const bool is_registering = registers(name);
    const bool is_known = clang_isDeclaration(callee.kind) != 0;

    unit->callee = is_known ? callee.data[0] : NULL;

    /* The first argument of a call of an object, such as a lambda, is that object. */
    const int first = strcmp(name, "operator()") == 0;
    const int count = clang_Cursor_getNumArguments(call) - first;
    if (count <= 0 || (!is_registering && is_known && unit_is_of_system(unit, callee))) {
        return;
    }

    source_value *arguments = AUDIT_NEW(run, source_value);
    bool is_worth_noting = is_registering;
    *arguments = (source_value){
        .kind = SOURCE_LIST,
        .count = (size_t)count,
        .items = audit_need(ARENA_ARRAY(&run->memory, const source_value *, (size_t)count))};
    for (int i = 0; i < count; i++) {
        arguments->items[i] =
            unit_evaluate(unit, clang_Cursor_getArgument(call, (unsigned)(first + i)));
        is_worth_noting |= is_informative(arguments->items[i]);
    }
    if (!is_worth_noting) {
        return;
    }

    source_call *noted = AUDIT_NEW(run, source_call);
    *noted = (source_call){.place = unit_place(unit, clang_getCursorLocation(call)),
                           .arguments = arguments,
                           .template_argument = template_argument_of(unit, call, callee)};
    if (is_registering) {
        AUDIT_PUSH(run, &run->calls.registering, noted);
    } else {
        add_call(run, is_known ? unit_function_key(unit, callee) : name, noted);
    }
}

/* A header is read with each source that includes it, but its functions need reading only once. */
static bool is_first_reading(source_unit *unit, CXCursor function)
{
    const source_place place = unit_place(unit, clang_getCursorLocation(function));

    if (clang_Location_isFromMainFile(clang_getCursorLocation(function)) != 0 ||
        place.file == NULL) {
        return true;
    }

    map_entry *entry =
        audit_entry(unit->run, &unit->run->calls.read_functions,
                    span_of_text(audit_format(unit->run, "%s:%u:%s", place.file, place.line,
                                              unit_keep(unit, clang_getCursorUSR(function)))));
    return entry->number++ == 0;
}

static bool is_function(enum CXCursorKind kind)
{
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_FunctionTemplate || kind == CXCursor_Constructor ||
           kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData context);

/* Each part of an "if" or a "switch" may or may not run. */
static enum CXChildVisitResult visit_branch(CXCursor branch, CXCursor parent, CXClientData context)
{
    source_unit *unit = context;
    const size_t start = unit->stored.count;

    if (visit(branch, parent, unit) == CXChildVisit_Recurse) {
        clang_visitChildren(branch, visit, unit);
    }

    /* A variable that the condition declares keeps its value for the branches. */
    if (branch.kind != CXCursor_DeclStmt && branch.kind != CXCursor_VarDecl) {
        unit_forget_stores(unit, start);
    }
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData context)
{
    source_unit *unit = context;

    (void)parent;
    if (cursor.kind == CXCursor_FunctionDecl ||
        (cursor.kind == CXCursor_CXXMethod && clang_CXXMethod_isStatic(cursor) != 0 &&
         unit->run->has_mangled_imports)) {
        note_prototype(unit, cursor);
    }

    /* Of the system's headers only the prototypes matter. libclang shows extern "C" as unexposed.
     */
    if (clang_isDeclaration(cursor.kind) != 0 && unit_is_of_system(unit, cursor)) {
        return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
                       cursor.kind == CXCursor_UnexposedDecl
                   ? CXChildVisit_Recurse
                   : CXChildVisit_Continue;
    }
    if (is_function(cursor.kind)) {
        return clang_isCursorDefinition(cursor) != 0 && is_first_reading(unit, cursor)
                   ? CXChildVisit_Recurse
                   : CXChildVisit_Continue;
    }
    if ((cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_SwitchStmt) &&
        unit->branch_depth < VALUE_DEPTH_LIMIT) {
        unit->branch_depth++;
        clang_visitChildren(cursor, visit_branch, unit);
        unit->branch_depth--;
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_CallExpr) {
        note_call(unit, cursor);
    } else if (cursor.kind == CXCursor_DeclRefExpr) {
        note_reference(unit, cursor);
    }
    unit_follow_store(unit, cursor);
    return CXChildVisit_Recurse;
}

void unit_scan(source_unit *unit, CXCursor root)
{
    clang_visitChildren(root, visit, unit);
    unit_finish_records(unit);
}
