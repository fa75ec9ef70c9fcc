/* The shapes of C and C++ types. Records are read from a work list, since they may point to each
 * other in chains of any length. */
#include "icallgen/audit/clang/unit.h"

enum {
    TYPEDEF_DEPTH_LIMIT = 64,
};

/* Returns the type under one layer of sugar, or an invalid type. */
static CXType desugar(CXType type)
{
    switch (type.kind) {
    case CXType_Typedef:
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    case CXType_Elaborated:
        return clang_Type_getNamedType(type);
    case CXType_Attributed:
        return clang_Type_getModifiedType(type);
    default:
        return (CXType){.kind = CXType_Invalid};
    }
}

/* Returns the type that has type's kind, with the typedefs within it kept where that can be done.
 */
static CXType unwrap(CXType type)
{
    const CXType canonical = clang_getCanonicalType(type);

    for (uint32_t i = 0;
         i < TYPEDEF_DEPTH_LIMIT && type.kind != canonical.kind && type.kind != CXType_Invalid;
         i++) {
        type = desugar(type);
    }
    return type.kind == canonical.kind ? type : canonical;
}

/* Headers choose what a typedef such as gint64 or gsize stands for, so only its name tells how it
 * varies. Returns false if the name does not. */
static bool width_by_name(const char *name, width_rule *out)
{
    if (strcasestr(name, "wchar") != NULL) {
        *out = strcmp(name, "wchar_t") == 0 ? WIDTH_WCHAR : WIDTH_UNKNOWN;
    } else if (strstr(name, "fast") != NULL || strcmp(name, "time_t") == 0 ||
               strcmp(name, "off_t") == 0) {
        *out = WIDTH_UNKNOWN;
    } else if (strstr(name, "64") != NULL || strstr(name, "32") != NULL ||
               strstr(name, "intmax") != NULL) {
        *out = WIDTH_FIXED;
    } else if (strcasestr(name, "size_t") != NULL || strcasestr(name, "ptr") != NULL ||
               strcmp(name, "gsize") == 0 || strcmp(name, "gssize") == 0 ||
               strcmp(name, "size_type") == 0) {
        *out = WIDTH_POINTER;
    } else {
        *out = WIDTH_UNKNOWN;
        return strncmp(name, "__", 2) == 0;
    }
    return true;
}

static width_rule width_of(source_unit *unit, CXType type)
{
    const enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    const bool is_long = kind == CXType_Long || kind == CXType_ULong;
    width_rule rule = WIDTH_FIXED;
    width_rule named = WIDTH_FIXED;
    bool is_named = false;

    /* The innermost name that tells is nearest to the choice; the system's own come last. */
    for (uint32_t i = 0;
         i < TYPEDEF_DEPTH_LIMIT && type.kind != kind && type.kind != CXType_Invalid; i++) {
        const char *name =
            type.kind == CXType_Typedef ? unit_keep(unit, clang_getTypedefName(type)) : "";

        /* DWORD and its like exist only where long has four bytes. */
        if (is_long && abi_is_windows(unit->run->abi) && name[0] != '\0' &&
            name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] == '\0' && !is_named) {
            return WIDTH_UNKNOWN;
        }
        if (width_by_name(name, &rule) && !(is_named && name[0] == '_')) {
            named = rule;
            is_named = true;
        }
        type = desugar(type);
    }
    if (is_named) {
        return named == WIDTH_POINTER &&
                       clang_Type_getSizeOf(type) != abi_layout(unit->run->abi).pointer_size &&
                       type.kind == kind
                   ? WIDTH_FIXED
                   : named;
    }
    if (type.kind != kind) {
        return is_long ? WIDTH_UNKNOWN : WIDTH_FIXED; /* A template or "using" hides the name. */
    }
    return is_long ? WIDTH_LONG : kind == CXType_WChar ? WIDTH_WCHAR : WIDTH_FIXED;
}

static void read_enum(source_unit *unit, CXType canonical, shape *made)
{
    const CXCursor declaration = clang_getTypeDeclaration(canonical);
    const cursor_vector children = unit_children(unit, declaration);

    made->kind = SHAPE_INTEGER;
    made->place = unit_place(unit, clang_getCursorLocation(declaration));
    for (size_t i = 0; i < children.count; i++) {
        if (children.items[i].kind == CXCursor_EnumConstantDecl) {
            const shape_member constant = {
                .name = unit_keep(unit, clang_getCursorSpelling(children.items[i])),
                .value = (uint64_t)clang_getEnumConstantDeclValue(children.items[i])};

            AUDIT_PUSH(unit->run, &made->members, constant);
        }
    }
}

/* Mono's headers name the structs that stand for objects, and define some of them. */
static shape_use use_of_record(const char *tag)
{
    tag += tag[0] == '_';
    if (strcmp(tag, "MonoString") == 0 || strcmp(tag, "MonoArray") == 0) {
        return tag[strlen("Mono")] == 'S' ? USE_STRING_OBJECT : USE_ARRAY_OBJECT;
    }
    if (strncmp(tag, "MonoReflection", strlen("MonoReflection")) == 0 ||
        strcmp(tag, "MonoException") == 0 || strcmp(tag, "MonoDelegate") == 0) {
        return USE_CLASS_OBJECT;
    }
    return strcmp(tag, "MonoObject") == 0 ? USE_ANY_OBJECT : USE_PLAIN;
}

static void start_record(source_unit *unit, CXType canonical, shape *made)
{
    const CXCursor declaration = clang_getTypeDeclaration(canonical);

    made->kind = SHAPE_RECORD;
    made->use = use_of_record(unit_keep(unit, clang_getCursorSpelling(declaration)));
    made->place = unit_place(unit, clang_getCursorLocation(declaration));
    made->is_incomplete = clang_Type_getSizeOf(canonical) < 0;
    note_record(unit->run, made);
    if (!made->is_incomplete) {
        audit_need_true(
            VECTOR_PUSH(&unit->scratch, &unit->pending, (pending_record){made, canonical}));
    }
}

static const shape *pointer_to(source_unit *unit, const char *name, shape_use use,
                               const shape *target)
{
    const uint32_t size = abi_layout(unit->run->abi).pointer_size;

    return audit_shape(unit->run, (shape){.kind = SHAPE_POINTER,
                                          .use = use,
                                          .width = WIDTH_POINTER,
                                          .size = size,
                                          .alignment = size,
                                          .name = name,
                                          .target = target});
}

static void read_function(source_unit *unit, CXType type, shape *made)
{
    const enum CXCallingConv convention = clang_getFunctionTypeCallingConv(type);

    made->kind = SHAPE_FUNCTION;
    made->target = unit_shape(unit, clang_getResultType(type));
    made->is_variadic =
        type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type) != 0;
    made->is_incomplete = type.kind == CXType_FunctionNoProto;
    made->style = convention == CXCallingConv_X86StdCall    ? CALL_STDCALL
                  : convention == CXCallingConv_X86ThisCall ? CALL_THISCALL
                  : convention == CXCallingConv_X86FastCall ? CALL_FASTCALL
                                                            : CALL_CDECL;
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        const shape *parameter = unit_shape(unit, clang_getArgType(type, (unsigned)i));

        /* An array or a function, as a parameter, is a pointer. */
        if (parameter->kind == SHAPE_ARRAY || parameter->kind == SHAPE_FUNCTION) {
            parameter = pointer_to(unit, parameter->name, USE_PLAIN,
                                   parameter->kind == SHAPE_ARRAY ? parameter->target : parameter);
        }
        AUDIT_PUSH(unit->run, &made->members, (shape_member){.name = "", .type = parameter});
    }
}

static void read_builtin(source_unit *unit, CXType type, enum CXTypeKind kind, shape *made)
{
    if (kind >= CXType_Bool && kind <= CXType_Int128) {
        made->kind = SHAPE_INTEGER;
        made->width = width_of(unit, type);
        made->use = kind == CXType_Bool ? USE_BOOL
                    : kind == CXType_Char_S || kind == CXType_Char_U || kind == CXType_Char16 ||
                            kind == CXType_Char32 || made->width == WIDTH_WCHAR
                        ? USE_CHARACTER
                        : USE_PLAIN;
    } else if (kind >= CXType_Float && kind <= CXType_LongDouble) {
        made->kind = SHAPE_FLOAT;
    } else if (kind == CXType_Void) {
        made->kind = SHAPE_VOID;
    } else {
        made->reason = audit_format(unit->run, "clraudit does not compare the type %s", made->name);
    }
}

static void read_type(source_unit *unit, CXType type, shape *made)
{
    const CXType plain = unwrap(type);

    switch (plain.kind) {
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        *made = *pointer_to(unit, made->name, plain.kind == CXType_Pointer ? USE_PLAIN : USE_SINGLE,
                            unit_shape(unit, clang_getPointeeType(plain)));
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        made->kind = SHAPE_ARRAY;
        made->target = unit_shape(unit, clang_getArrayElementType(plain));
        made->count = (uint64_t)MAX_OF(clang_getArraySize(plain), 0);
        break;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        read_function(unit, plain, made);
        break;
    case CXType_Enum:
        read_enum(unit, plain, made);
        break;
    case CXType_Record:
        start_record(unit, plain, made);
        break;
    default:
        read_builtin(unit, type, plain.kind, made);
        break;
    }
}

const shape *unit_shape(source_unit *unit, CXType type)
{
    const CXType canonical = clang_getCanonicalType(type);
    const bool is_tagged = canonical.kind == CXType_Record || canonical.kind == CXType_Enum;

    /* A record has one shape, whichever typedefs and qualifiers lead to it. */
    type = is_tagged ? clang_getCursorType(clang_getTypeDeclaration(canonical)) : type;

    map_entry *entry = unit_entry(unit, &unit->shapes, type.data[0]);
    if (entry->pointer != NULL) {
        return entry->pointer;
    }

    shape *made =
        audit_shape(unit->run, (shape){.name = unit_keep(unit, clang_getTypeSpelling(type))});
    entry->pointer = made;
    if (canonical.kind != CXType_Invalid && canonical.kind != CXType_Unexposed &&
        canonical.kind != CXType_Dependent && canonical.kind != CXType_Auto) {
        made->size = (uint64_t)MAX_OF(clang_Type_getSizeOf(canonical), 0);
        made->alignment = (uint32_t)MAX_OF(clang_Type_getAlignOf(canonical), 1);
    }
    read_type(unit, type, made);
    return made;
}

typedef struct {
    source_unit *unit;
    shape *record;
} field_reader;

static enum CXVisitorResult read_field(CXCursor field, CXClientData context)
{
    field_reader *reader = context;
    const uint64_t bit = (uint64_t)MAX_OF(clang_Cursor_getOffsetOfField(field), 0);
    const uint64_t bits =
        clang_Cursor_isBitField(field) != 0 ? (uint64_t)clang_getFieldDeclBitWidth(field) : 0;
    const shape_member member = {.name = unit_keep(reader->unit, clang_getCursorSpelling(field)),
                                 .type = unit_shape(reader->unit, clang_getCursorType(field)),
                                 .offset = bit / 8,
                                 .bits_size =
                                     (uint32_t)(bits != 0 ? (bit + bits + 7) / 8 - bit / 8 : 0)};

    reader->record->is_plain_c &= clang_getCXXAccessSpecifier(field) <= CX_CXXPublic;
    if (clang_Cursor_isBitField(field) == 0 || bits != 0) {
        AUDIT_PUSH(reader->unit->run, &reader->record->members, member);
    }
    return CXVisit_Continue;
}

/* libclang shows no members of a template's instance, so those of the template stand in. */
static cursor_vector members_of(source_unit *unit, CXType type)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
    const cursor_vector own = unit_children(unit, declaration);

    for (size_t i = 0; i < own.count; i++) {
        if (clang_isDeclaration(own.items[i].kind) != 0) {
            return own;
        }
    }
    return clang_Cursor_isNull(pattern) != 0
               ? own
               : unit_children(unit, clang_getCursorDefinition(pattern));
}

static bool runs_code_to_copy(CXCursor member)
{
    const bool copies = member.kind == CXCursor_Constructor &&
                        (clang_CXXConstructor_isCopyConstructor(member) != 0 ||
                         clang_CXXConstructor_isMoveConstructor(member) != 0);

    if (member.kind != CXCursor_CXXMethod && member.kind != CXCursor_Destructor && !copies) {
        return false;
    }
    return clang_CXXMethod_isVirtual(member) != 0 ||
           (member.kind != CXCursor_CXXMethod && clang_CXXMethod_isDefaulted(member) == 0 &&
            clang_getCursorAvailability(member) != CXAvailability_NotAvailable);
}

static enum CXVisitorResult note_field(CXCursor field, CXClientData has_field)
{
    (void)field;
    *(bool *)has_field = true;
    return CXVisit_Break;
}

static bool is_empty_class(CXType type)
{
    bool has_field = false;

    clang_Type_visitFields(type, note_field, &has_field);
    return !has_field && clang_Type_getSizeOf(type) == 1;
}

/* libclang gives no offsets of base classes. Plain ones lie in order from the start; the room of
 * any others is left as bytes that fit anything. */
static void read_class(source_unit *unit, CXType type, shape *record)
{
    const cursor_vector members = members_of(unit, type);
    const uint64_t room =
        record->members.count != 0 ? record->members.items[0].offset : record->size;
    uint64_t end = 0;
    bool has_hidden_base = false;

    for (size_t i = 0; i < members.count; i++) {
        const CXCursor member = members.items[i];
        const CXType base = clang_getCanonicalType(clang_getCursorType(member));

        record->is_nontrivial |= runs_code_to_copy(member);
        record->is_plain_c &=
            member.kind != CXCursor_Constructor && member.kind != CXCursor_CXXBaseSpecifier;
        if (member.kind != CXCursor_CXXBaseSpecifier ||
            (base.kind == CXType_Record && is_empty_class(base))) {
            continue;
        }

        const shape *held = base.kind == CXType_Record && clang_isVirtualBase(member) == 0
                                ? unit_shape(unit, base)
                                : NULL;
        has_hidden_base |= held == NULL || align_up(end, held->alignment) + held->size > room;
        if (!has_hidden_base) {
            AUDIT_PUSH(
                unit->run, &record->members,
                (shape_member){.name = "", .type = held, .offset = align_up(end, held->alignment)});
            end = align_up(end, held->alignment) + held->size;
        }
    }
    if (has_hidden_base && end < room) {
        const shape *hidden = audit_shape(
            unit->run,
            (shape){.size = room - end,
                    .name = "a base class",
                    .reason = audit_format(
                        unit->run, "libclang does not show the base classes of %s", record->name)});

        AUDIT_PUSH(unit->run, &record->members,
                   (shape_member){.name = "", .type = hidden, .offset = end});
    }
}

void unit_finish_records(source_unit *unit)
{
    while (unit->pending.count != 0) {
        const pending_record next = unit->pending.items[--unit->pending.count];
        field_reader reader = {unit, next.record};

        next.record->is_plain_c = true;
        clang_Type_visitFields(next.type, read_field, &reader);
        if (clang_getCursorLanguage(clang_getTypeDeclaration(next.type)) == CXLanguage_CPlusPlus) {
            read_class(unit, next.type, next.record);
        }
    }
}

static const char *spell_declaration(source_unit *unit, const char *name, CXCursor declaration,
                                     CXType type)
{
    buffer text = buffer_create(&unit->run->memory);
    const char *result = unit_keep(unit, clang_getTypeSpelling(clang_getResultType(type)));

    buffer_format(&text, "%s%s%s(", result,
                  strchr("*&", result[0] != '\0' ? result[strlen(result) - 1] : ' ') != NULL ? ""
                                                                                             : " ",
                  name);
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        const char *parameter =
            unit_keep(unit, clang_getTypeSpelling(clang_getArgType(type, (unsigned)i)));
        const char *given =
            i < clang_Cursor_getNumArguments(declaration) && strpbrk(parameter, "([") == NULL
                ? unit_keep(unit, clang_getCursorSpelling(
                                      clang_Cursor_getArgument(declaration, (unsigned)i)))
                : "";

        buffer_format(
            &text, "%s%s%s%s", i == 0 ? "" : ", ", parameter,
            given[0] == '\0' || strchr("*&", parameter[strlen(parameter) - 1]) != NULL ? "" : " ",
            given);
    }
    buffer_put_text(&text,
                    type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type) != 0
                        ? ", ...)"
                        : ")");
    return buffer_text(&text);
}

const native_function *unit_unnamed_function(source_unit *unit, CXCursor expression, CXType type)
{
    native_function *function = AUDIT_NEW(unit->run, native_function);

    function->name = expression.kind == CXCursor_LambdaExpr ? "the lambda" : "the function";
    function->declaration = spell_declaration(unit, "(*)", clang_getNullCursor(), unwrap(type));
    function->place = unit_place(unit, clang_getCursorLocation(expression));
    function->type = unit_shape(unit, type);
    return function;
}

const native_function *unit_function(source_unit *unit, CXCursor declaration)
{
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const bool is_defined = clang_Cursor_isNull(definition) == 0;

    declaration = is_defined ? definition : declaration;

    map_entry *entry = unit_entry(unit, &unit->functions, declaration.data[0]);
    if (entry->pointer != NULL) {
        return entry->pointer;
    }

    const CXType type = unwrap(clang_getCursorType(declaration));
    native_function *function = AUDIT_NEW(unit->run, native_function);
    entry->pointer = function;
    function->name = unit_keep(unit, clang_getCursorSpelling(declaration));
    function->declaration = spell_declaration(unit, function->name, declaration, type);
    function->place = unit_place(unit, clang_getCursorLocation(declaration));
    function->is_defined = is_defined;
    function->is_static = clang_getCursorLinkage(declaration) == CXLinkage_Internal;

    /* A definition with "()" has no parameters, though a mere declaration leaves them open. */
    shape *signature_shape = audit_shape(unit->run, *unit_shape(unit, type));
    signature_shape->is_incomplete &= !is_defined;
    function->type = signature_shape;
    return function;
}
