/* Works out what it can of the names and functions that the sources pass around. */
#include "icallgen/audit/clang/expressions.h"

typedef struct {
    source_unit *unit;
    uint32_t depth;
    CXType function_type; /* Of the nearest expression around this that points to a function. */
    CXCursor inlined;     /* The function whose one statement is being read, or a null cursor. */
    const source_value *arguments; /* What it was called with. */
} evaluation;

static const source_value unknown = {.kind = SOURCE_UNKNOWN};
static const source_value null_value = {.kind = SOURCE_NULL};

static const source_value *evaluate(evaluation state, CXCursor expression);

static source_value *make(source_unit *unit, source_value content, size_t count)
{
    source_value *value = AUDIT_NEW(unit->run, source_value);

    *value = content;
    value->count = count;
    value->items = audit_need(ARENA_ARRAY(&unit->run->memory, const source_value *, count));
    return value;
}

const source_value *value_join(source_unit *unit, const source_value *first,
                               const source_value *second)
{
    source_value *both = make(unit, (source_value){.kind = SOURCE_JOIN}, 2);

    both->items[0] = first;
    both->items[1] = second;
    return both;
}

const source_value *value_member(source_unit *unit, const source_value *whole, uint32_t position)
{
    if (whole->kind == SOURCE_UNKNOWN) {
        return whole;
    }

    source_value *member =
        make(unit, (source_value){.kind = SOURCE_MEMBER, .position = position}, 1);
    member->items[0] = whole;
    return member;
}

/* Clang spells a literal with its pieces joined, and with octal escapes for all but plain ASCII. */
static const source_value *read_literal(source_unit *unit, CXCursor literal)
{
    const char *spelling = strchr(unit_keep(unit, clang_getCursorSpelling(literal)), '"');
    buffer text = buffer_create(&unit->run->memory);

    for (const char *next = spelling != NULL ? spelling + 1 : "";
         next[0] != '\0' && next[1] != '\0'; next++) {
        if (next[0] == '\\' && strspn(next + 1, "01234567") >= 3) {
            buffer_put_u8(&text,
                          (uint8_t)((next[1] - '0') << 6 | (next[2] - '0') << 3 | (next[3] - '0')));
            next += 3;
        } else {
            next += next[0] == '\\';
            buffer_put_char(&text, *next);
        }
    }
    return make(unit,
                (source_value){.kind = SOURCE_TEXT,
                               .text = buffer_text(&text),
                               .place = unit_place(unit, clang_getCursorLocation(literal))},
                0);
}

cursor_vector unit_operands(source_unit *unit, CXCursor expression)
{
    cursor_vector children = unit_children(unit, expression);
    size_t kept = 0;

    for (size_t i = 0; i < children.count; i++) {
        if (clang_isExpression(children.items[i].kind) != 0) {
            children.items[kept++] = children.items[i];
        }
    }
    children.count = kept;
    return children;
}

static const source_value *evaluate_operand(evaluation state, CXCursor expression, bool is_last)
{
    const cursor_vector operands = unit_operands(state.unit, expression);

    return operands.count == 0 ? &unknown
                               : evaluate(state, operands.items[is_last ? operands.count - 1 : 0]);
}

/* Returns the place of a declaration among those of its kind in parent, or UINT32_MAX. */
static uint32_t position_in(source_unit *unit, CXCursor parent, CXCursor declaration)
{
    const cursor_vector siblings = unit_children(unit, parent);
    uint32_t position = 0;

    for (size_t i = 0; i < siblings.count; i++) {
        if (siblings.items[i].data[0] == declaration.data[0]) {
            return position;
        }
        position += siblings.items[i].kind == declaration.kind;
    }
    return UINT32_MAX;
}

typedef struct {
    CXCursor wanted;
    uint32_t position;
} field_search;

static enum CXVisitorResult count_field(CXCursor field, CXClientData context)
{
    field_search *search = context;

    if (field.data[0] == search->wanted.data[0]) {
        return CXVisit_Break;
    }
    search->position++;
    return CXVisit_Continue;
}

static uint32_t position_of_field(CXCursor field)
{
    field_search search = {field, 0};

    clang_Type_visitFields(clang_getCursorType(clang_getCursorSemanticParent(field)), count_field,
                           &search);
    return search.position;
}

/* A function is known by its name, and by where its first declaration is. Unlike clang's own key,
 * that is the same for a template and for its instances. */
const char *unit_function_key(source_unit *unit, CXCursor function)
{
    const CXCursor pattern = clang_getSpecializedCursorTemplate(function);

    function = clang_Cursor_isNull(pattern) != 0 ? function : pattern;

    /* A call of a virtual function may reach any that overrides it. */
    while (clang_CXXMethod_isVirtual(function) != 0) {
        CXCursor *overridden = NULL;
        unsigned count = 0;

        clang_getOverriddenCursors(function, &overridden, &count);
        if (count == 0) {
            break;
        }
        function = overridden[0];
        clang_disposeOverriddenCursors(overridden);
    }
    if (unit_text_is(clang_getCursorSpelling(function), "operator()")) {
        const source_place place = unit_place(unit, clang_getCursorLocation(function));

        return audit_format(unit->run, "%s:%u", place.file != NULL ? place.file : "", place.line);
    }
    return unit_keep(unit, clang_getCursorUSR(function));
}

static const source_value *read_parameter(evaluation state, CXCursor parameter)
{
    source_unit *unit = state.unit;
    const CXCursor owner = clang_getCursorSemanticParent(parameter);
    const uint32_t position = parameter.kind == CXCursor_ParmDecl
                                  ? position_in(unit, owner, parameter)
                                  : TEMPLATE_ARGUMENT;

    if (state.arguments != NULL && owner.data[0] == state.inlined.data[0]) {
        return position < state.arguments->count ? state.arguments->items[position] : &unknown;
    }

    map_entry *entry = unit_entry(unit, &unit->variables, parameter.data[0]);
    if (entry->pointer == NULL) {
        entry->pointer =
            make(unit,
                 (source_value){.kind = SOURCE_PARAMETER,
                                .text = unit_function_key(unit, owner),
                                .name = unit_keep(unit, clang_getCursorSpelling(owner)),
                                .position = position},
                 0);
    }
    return entry->pointer;
}

bool variable_is_local(CXCursor variable)
{
    return clang_getCursorLinkage(variable) == CXLinkage_NoLinkage;
}

const source_value *value_appended(source_unit *unit, const source_value *list,
                                   const source_value *item)
{
    if (list->kind != SOURCE_LIST) {
        return &unknown;
    }

    /* A list that is filled item by item shares its items with its shorter selves. */
    source_value *longer = make(unit, *list, 0);
    longer->count = list->count + 1;
    longer->items = list->items;
    if (list->spare == 0) {
        longer->items =
            audit_need(ARENA_ARRAY(&unit->run->memory, const source_value *, 2 * longer->count));
        memcpy(longer->items, list->items, list->count * sizeof *list->items);
    }
    longer->spare = list->spare == 0 ? longer->count : list->spare - 1;
    longer->items[list->count] = item;
    ((source_value *)list)->spare = 0;
    return longer;
}

const source_value *value_unknown(void)
{
    return &unknown;
}

static const source_value *read_declaration(evaluation state, CXCursor declaration)
{
    source_unit *unit = state.unit;

    switch (declaration.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
        return make(
            unit,
            (source_value){.kind = SOURCE_FUNCTION, .function = unit_function(unit, declaration)},
            0);
    case CXCursor_ParmDecl:
    case CXCursor_NonTypeTemplateParameter:
        return read_parameter(state, declaration);
    case CXCursor_VarDecl:
    case CXCursor_UnexposedDecl:
        break;
    default:
        return &unknown;
    }
    if (declaration.kind == CXCursor_VarDecl && !variable_is_local(declaration)) {
        return make(unit,
                    (source_value){.kind = SOURCE_GLOBAL,
                                   .text = unit_keep(unit, clang_getCursorUSR(declaration))},
                    0);
    }

    const source_value *value = unit_entry(unit, &unit->variables, declaration.data[0])->pointer;
    return value != NULL ? value : &unknown;
}

static const source_value *read_member(evaluation state, CXCursor expression)
{
    const CXCursor member = clang_getCursorReferenced(expression);

    if (member.kind == CXCursor_VarDecl ||
        (member.kind == CXCursor_CXXMethod && clang_CXXMethod_isStatic(member) != 0)) {
        return read_declaration(state, member);
    }

    const source_value *whole = evaluate_operand(state, expression, false);
    return member.kind == CXCursor_FieldDecl
               ? value_member(state.unit, whole, position_of_field(member))
               : whole;
}

/* An item such as ".name = x" goes to the place of its field. */
static const source_value *read_list(evaluation state, CXCursor expression)
{
    const cursor_vector items = unit_operands(state.unit, expression);
    source_value *list = make(state.unit, (source_value){.kind = SOURCE_LIST}, items.count);

    for (size_t i = 0; i < items.count; i++) {
        list->items[i] = &unknown;
    }
    for (size_t i = 0; i < items.count; i++) {
        const cursor_vector parts = items.items[i].kind == CXCursor_UnexposedExpr
                                        ? unit_children(state.unit, items.items[i])
                                        : (cursor_vector){0};
        const size_t place = parts.count == 2 && parts.items[0].kind == CXCursor_MemberRef
                                 ? position_of_field(clang_getCursorReferenced(parts.items[0]))
                                 : i;

        if (place < items.count) {
            list->items[place] = evaluate(state, items.items[i]);
        }
    }
    return list;
}

static const source_value *read_arguments(evaluation state, CXCursor call)
{
    const int count = MAX_OF(clang_Cursor_getNumArguments(call), 0);
    source_value *list = make(state.unit, (source_value){.kind = SOURCE_LIST}, (size_t)count);

    for (int i = 0; i < count; i++) {
        list->items[i] = evaluate(state, clang_Cursor_getArgument(call, (unsigned)i));
    }
    return list;
}

/* Fills in each "%s" or "{}" of the argument at position with the arguments after it. */
const source_value *value_format(source_unit *unit, const source_value *arguments, size_t position)
{
    const source_value *format =
        position < arguments->count ? arguments->items[position] : &unknown;
    const source_value *whole = make(unit, (source_value){.kind = SOURCE_TEXT, .text = ""}, 0);

    if (format->kind != SOURCE_TEXT) {
        return &unknown;
    }
    for (const char *next = format->text; *next != '\0';) {
        const size_t length = strcspn(next, "%{");

        whole = value_join(
            unit, whole,
            make(unit,
                 (source_value){.kind = SOURCE_TEXT,
                                .text = audit_format(unit->run, "%.*s", (int)length, next)},
                 0));
        next += length;
        if (strncmp(next, "%s", 2) == 0 || strncmp(next, "{}", 2) == 0) {
            whole = value_join(
                unit, whole, ++position < arguments->count ? arguments->items[position] : &unknown);
            next += 2;
        } else if (*next != '\0') {
            return value_join(unit, whole, &unknown);
        }
    }
    return whole;
}

/* Reads a call of the sources' own function whose body is one return statement. */
static const source_value *read_result(evaluation state, CXCursor call, CXCursor callee)
{
    const CXCursor definition = clang_getCursorDefinition(callee);
    const bool is_own =
        clang_Cursor_isNull(definition) == 0 && !unit_is_of_system(state.unit, definition);
    const cursor_vector parts = is_own ? unit_children(state.unit, definition) : (cursor_vector){0};
    const cursor_vector body =
        parts.count != 0 && parts.items[parts.count - 1].kind == CXCursor_CompoundStmt
            ? unit_children(state.unit, parts.items[parts.count - 1])
            : (cursor_vector){0};

    if (state.arguments != NULL || body.count != 1 || body.items[0].kind != CXCursor_ReturnStmt) {
        return &unknown;
    }
    state.arguments = read_arguments(state, call);
    state.inlined = definition;
    return evaluate_operand(state, body.items[0], true);
}

static enum CXVisitorResult count_any_field(CXCursor field, CXClientData count)
{
    (void)field;
    ++*(size_t *)count;
    return CXVisit_Continue;
}

/* Reads the object that the sources' own constructor makes, from its list of initialisers. */
static const source_value *read_construction(evaluation state, CXCursor call, CXCursor constructor)
{
    const CXCursor definition = clang_getCursorDefinition(constructor);
    size_t count = 0;

    if (clang_Cursor_isNull(definition) != 0 || state.arguments != NULL) {
        return &unknown;
    }
    clang_Type_visitFields(clang_getCursorType(call), count_any_field, &count);

    const cursor_vector parts = unit_children(state.unit, definition);
    source_value *object = make(state.unit, (source_value){.kind = SOURCE_LIST}, count);
    state.arguments = read_arguments(state, call);
    state.inlined = definition;
    for (size_t i = 0; i < count; i++) {
        object->items[i] = &unknown;
    }
    for (size_t i = 0; i + 1 < parts.count; i++) {
        const size_t place = parts.items[i].kind == CXCursor_MemberRef
                                 ? position_of_field(clang_getCursorReferenced(parts.items[i]))
                                 : count;

        if (place < count) {
            object->items[place] = evaluate(state, parts.items[i + 1]);
        }
    }
    return object;
}

bool name_is_among(const char *name, const char *const *names)
{
    while (*names != NULL && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

static const source_value *read_call(evaluation state, CXCursor call)
{
    static const char *const of_object[] = {"c_str", "data", "str", "begin", "at", NULL};
    static const char *const of_argument[] = {
        "basic_string", "basic_string_view", "move",       "forward",   "strdup",   "g_strdup",
        "operator[]",   "operator*",         "operator->", "addressof", "bit_cast", NULL};
    static const char *const containers[] = {"vector", "map",   "unordered_map",
                                             "list",   "deque", NULL};
    static const char *const of_pairs[] = {"make_pair", "make_tuple", NULL};
    const CXCursor callee = clang_getCursorReferenced(call);
    const char *name = unit_keep(state.unit, clang_getCursorSpelling(call));
    const int count = clang_Cursor_getNumArguments(call);

    if (name_is_among(name, of_object) || callee.kind == CXCursor_ConversionFunction) {
        return evaluate_operand(state, call, false);
    }
    if (count > 1 && strcmp(name, "basic_string") == 0 &&
        clang_getCanonicalType(clang_getCursorType(clang_Cursor_getArgument(call, 1))).kind !=
            CXType_Record) {
        return &unknown; /* It is given a length or an end, not an allocator. */
    }
    if (count > 1 && callee.kind == CXCursor_Constructor &&
        !unit_is_of_system(state.unit, callee)) {
        return read_construction(state, call, callee);
    }
    if (count > 0 &&
        (name_is_among(name, of_argument) ||
         (callee.kind == CXCursor_Constructor && (count == 1 || strcmp(name, "pair") != 0) &&
          unit_is_of_system(state.unit, callee)) ||
         (callee.kind == CXCursor_Constructor && count == 1))) {
        return evaluate(state, clang_Cursor_getArgument(call, 0));
    }
    if (count == 0 && strcmp(name, "basic_string") == 0) {
        return make(state.unit, (source_value){.kind = SOURCE_TEXT, .text = ""}, 0);
    }
    if (count == 0 && callee.kind == CXCursor_Constructor && name_is_among(name, containers)) {
        return make(state.unit, (source_value){.kind = SOURCE_LIST}, 0);
    }
    if (count > 1 && (callee.kind == CXCursor_Constructor || name_is_among(name, of_pairs))) {
        return read_arguments(state, call);
    }
    if (count == 2 && strcmp(name, "operator+") == 0) {
        const source_value *both = read_arguments(state, call);

        return value_join(state.unit, both->items[0], both->items[1]);
    }
    if (count == 1 && strcmp(name, "append") == 0) {
        return value_join(state.unit, evaluate_operand(state, call, false),
                          evaluate(state, clang_Cursor_getArgument(call, 0)));
    }
    if (strcmp(name, "format") == 0 || strcmp(name, "g_strdup_printf") == 0) {
        return value_format(state.unit, read_arguments(state, call), 0);
    }
    return read_result(state, call, callee);
}

static const source_value *read_character(source_unit *unit, CXCursor literal)
{
    CXEvalResult result = clang_Cursor_Evaluate(literal);
    const int character = result != NULL ? clang_EvalResult_getAsInt(result) : 0;

    clang_EvalResult_dispose(result);
    return make(
        unit, (source_value){.kind = SOURCE_TEXT, .text = audit_format(unit->run, "%c", character)},
        0);
}

bool type_is_string(CXType type)
{
    type = clang_getCanonicalType(type);
    return type.kind == CXType_Record &&
           unit_text_is(clang_getCursorSpelling(clang_getTypeDeclaration(type)), "basic_string");
}

static const source_value *read_operator(evaluation state, CXCursor expression)
{
    const CXType type = clang_getCursorType(expression);

    /* In a template, "prefix + name" is not yet a call. */
    if (type.kind == CXType_Dependent || type_is_string(type)) {
        return value_join(state.unit, evaluate_operand(state, expression, false),
                          evaluate_operand(state, expression, true));
    }

    /* "table + i" is an item of the table. */
    const source_value *first = clang_getCanonicalType(type).kind == CXType_Pointer
                                    ? evaluate_operand(state, expression, false)
                                    : &unknown;
    const enum CXTypeKind target =
        clang_getCanonicalType(clang_getPointeeType(clang_getCanonicalType(type))).kind;
    return target == CXType_Record || target == CXType_Pointer ? first : &unknown;
}

/* In "given != NULL ? given : usual", what counts is the usual one. */
static const source_value *read_choice(evaluation state, CXCursor expression)
{
    const cursor_vector operands = unit_operands(state.unit, expression);
    const bool is_default =
        operands.count == 3 && evaluate(state, operands.items[1])->kind == SOURCE_PARAMETER;

    return is_default ? evaluate(state, operands.items[2]) : &unknown;
}

static const source_value *evaluate_bare(evaluation state, CXCursor expression)
{
    switch (expression.kind) {
    case CXCursor_StringLiteral:
        return read_literal(state.unit, expression);
    case CXCursor_CharacterLiteral:
        return read_character(state.unit, expression);
    case CXCursor_IntegerLiteral:
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return &null_value;
    case CXCursor_DeclRefExpr:
        return read_declaration(state, clang_getCursorReferenced(expression));
    case CXCursor_MemberRefExpr:
        return read_member(state, expression);
    case CXCursor_InitListExpr:
        return read_list(state, expression);
    case CXCursor_CallExpr:
        return read_call(state, expression);
    case CXCursor_BinaryOperator:
        return read_operator(state, expression);
    case CXCursor_ConditionalOperator:
        return read_choice(state, expression);
    case CXCursor_LambdaExpr:
        return state.function_type.kind == CXType_Invalid
                   ? &unknown
                   : make(state.unit,
                          (source_value){.kind = SOURCE_FUNCTION,
                                         .function = unit_unnamed_function(state.unit, expression,
                                                                           state.function_type)},
                          0);
    case CXCursor_ArraySubscriptExpr:
        return evaluate_operand(state, expression, false);
    case CXCursor_UnexposedExpr:
    case CXCursor_ParenExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return evaluate_operand(state, expression, true);
    default:
        return &unknown;
    }
}

static const source_value *evaluate(evaluation state, CXCursor expression)
{
    const CXType type = clang_getCanonicalType(clang_getCursorType(expression));
    const CXType target = clang_getPointeeType(type);

    if (state.depth++ > VALUE_DEPTH_LIMIT) {
        return &unknown;
    }
    if (target.kind == CXType_FunctionProto) {
        state.function_type = target;
    }
    return evaluate_bare(state, expression);
}

const source_value *unit_evaluate(source_unit *unit, CXCursor expression)
{
    return evaluate((evaluation){.unit = unit}, expression);
}

const source_value *unit_evaluate_arguments(source_unit *unit, CXCursor call)
{
    return read_arguments((evaluation){.unit = unit}, call);
}
