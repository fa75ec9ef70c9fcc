/* One decoder serves reading and rewriting: it notes where each type name lies, and a rewrite then
 * copies the blob around those places. */
#include "metadata/attribute.h"

#include "base/cursor.h"
#include "base/vector.h"

/* The codes that II.23.3 adds to the element types. */
enum {
    CODE_TYPE = 0x50,
    CODE_BOXED = 0x51,
    CODE_FIELD = 0x53,
    CODE_PROPERTY = 0x54,
    CODE_ENUM = 0x55,
    NULL_STRING = 0xFF,
    PROLOG = 0x0001,
};

enum {
    INFERRED_ENUM_LIMIT = 16, /* Further unknown enums in one blob are taken as four bytes wide. */
    INFERENCE_BUDGET = 256 * 1024, /* The bytes that may be decoded again, over all guesses. */
};

static const element_type guesses[] = {ELEMENT_I4, ELEMENT_U1, ELEMENT_I2, ELEMENT_I8};

#define NULL_ARRAY UINT32_MAX

typedef struct {
    size_t start; /* Of its length. */
    size_t end;
    byte_span name;
    bool is_string; /* An ordinary string, which may or may not be a name. */
} name_place;

typedef struct {
    arena *memory;
    const metadata *md;
    const enum_resolver *enums;
    cursor input;
    uint32_t depth;
    VECTOR(name_place) names;
    bool notes_strings;
    attribute_enum unknown[INFERRED_ENUM_LIMIT];
    uint8_t guess[INFERRED_ENUM_LIMIT + 1]; /* For each of those, an index into guesses. */
    uint32_t unknown_count;
} decoder;

/* What one decoding is of: a constructor's arguments, or with no constructor a permission's. */
typedef struct {
    const signature *constructor;
    sig_type owner; /* The attribute's type, if it is a generic instance. */
} blob_shape;

static clr_status decode_value(decoder *state, attribute_type type, attribute_value *out);

static bool is_number(uint32_t element)
{
    return element >= ELEMENT_BOOLEAN && element <= ELEMENT_R8;
}

static clr_status fail_here(const decoder *state, const char *what, uint32_t value)
{
    return clr_fail(state->input.error, CLR_BAD_IMAGE, "an attribute has %s 0x%x before byte %zu",
                    what, value, state->input.offset);
}

static clr_status find_underlying_type(const metadata *md, md_token type, element_type *out,
                                       clr_error *error)
{
    const row_list fields = md_list(md, COL_TYPE_DEF_FieldList, type);

    for (uint32_t i = 0; i < fields.count; i++) {
        const md_token field = md_list_at(md, fields, i);
        arena scratch = {0};
        signature decoded;

        if (md_value(md, COL_FIELD_Flags, field) & FIELD_ATTR_STATIC) {
            continue;
        }

        const clr_status status = signature_decode_as(&scratch, md_signature(md, field),
                                                      CONVENTION_FIELD, &decoded, error);
        *out = status == CLR_OK ? sig_unmodified(&decoded.result)->element : ELEMENT_END;
        arena_destroy(&scratch);
        if (status != CLR_OK || is_number(*out)) {
            return status;
        }
        break;
    }
    return clr_fail(error, CLR_BAD_IMAGE, "%s is used as an enum, but holds no number",
                    md_name(md, type));
}

static element_type guess_enum(decoder *state, attribute_enum type)
{
    uint32_t index = 0;

    while (index < state->unknown_count && !(state->unknown[index].token == type.token &&
                                             span_equal(state->unknown[index].name, type.name))) {
        index++;
    }
    if (index == state->unknown_count && index < INFERRED_ENUM_LIMIT) {
        state->unknown[state->unknown_count++] = type;
    }
    return guesses[state->guess[index]];
}

static clr_status resolve_enum(decoder *state, attribute_enum type, attribute_type *out)
{
    clr_error *error = state->input.error;

    out->kind = VALUE_ENUM;
    out->enum_type = type;
    out->element = ELEMENT_END;
    if (token_table(type.token) == TABLE_TYPE_DEF) {
        return find_underlying_type(state->md, type.token, &out->element, error);
    }
    if (state->enums != NULL) {
        TRY(state->enums->underlying_type(state->enums->context, type, &out->element, error));
    }
    if (out->element == ELEMENT_END) {
        out->element = guess_enum(state, type);
    }
    return is_number(out->element) ? CLR_OK
                                   : fail_here(state, "an enum of element type", out->element);
}

/* SerString ::= 0xFF | PackedLen Byte*. A null string has NULL bytes. */
static clr_status decode_text(decoder *state, const char *what, byte_span *out)
{
    cursor *input = &state->input;
    uint32_t size = 0;

    if (cursor_remaining(input) != 0 && input->bytes[input->offset] == NULL_STRING) {
        *out = (byte_span){0};
        return cursor_skip(input, 1, what);
    }
    TRY(cursor_compressed(input, what, &size));
    return cursor_span(input, size, what, out);
}

static clr_status decode_noted_text(decoder *state, bool is_string, byte_span *out)
{
    const size_t start = state->input.offset;

    TRY(decode_text(state, is_string ? "a string in an attribute" : "a type name in an attribute",
                    out));
    return allocated(out->bytes == NULL || (is_string && !state->notes_strings) ||
                         VECTOR_PUSH(state->memory, &state->names,
                                     (name_place){start, state->input.offset, *out, is_string}),
                     state->input.error);
}

/* FieldOrPropType ::= [SZARRAY] (number | STRING | TYPE | BOXED | ENUM SerString) */
static clr_status decode_stored_type(decoder *state, attribute_type *out)
{
    attribute_enum named = {0};
    uint8_t code = 0;

    TRY(cursor_u8(&state->input, "a type in an attribute", &code));
    *out = (attribute_type){.is_array = code == ELEMENT_SZARRAY};
    if (out->is_array) {
        TRY(cursor_u8(&state->input, "an array's type in an attribute", &code));
    }
    switch (code) {
    case ELEMENT_STRING:
        out->kind = VALUE_STRING;
        return CLR_OK;
    case CODE_TYPE:
        out->kind = VALUE_TYPE;
        return CLR_OK;
    case CODE_BOXED:
        out->kind = VALUE_OBJECT;
        return CLR_OK;
    case CODE_ENUM:
        TRY(decode_noted_text(state, false, &named.name));
        return named.name.size == 0 ? fail_here(state, "no name after the type code", code)
                                    : resolve_enum(state, named, out);
    default:
        out->element = (element_type)code;
        return is_number(code) ? CLR_OK : fail_here(state, "the unknown type code", code);
    }
}

/* Returns a parameter's type without modifiers, and with a generic attribute's argument put in. */
static const sig_type *plain_type(const blob_shape *shape, const sig_type *type)
{
    type = sig_unmodified(type);
    if (type->element == ELEMENT_VAR && shape->owner.element == ELEMENT_GENERICINST &&
        type->number < shape->owner.argument_count) {
        return sig_unmodified(&shape->owner.arguments[type->number]);
    }
    return type;
}

static clr_status parameter_type(decoder *state, const blob_shape *shape, const sig_type *type,
                                 attribute_type *out)
{
    type = plain_type(shape, type);
    *out = (attribute_type){.is_array = type->element == ELEMENT_SZARRAY};
    if (out->is_array) {
        type = plain_type(shape, type->inner);
    }
    if (type->element == ELEMENT_GENERICINST) {
        type = type->inner; /* An enum that is nested in a generic type. */
    }
    if (type->element == ELEMENT_VALUETYPE) {
        return resolve_enum(state, (attribute_enum){.token = type->token}, out);
    }

    const md_token class_token = type->element == ELEMENT_CLASS ? type->token : 0;
    if (is_number(type->element)) {
        out->element = type->element;
    } else if (type->element == ELEMENT_STRING ||
               md_type_is(state->md, class_token, "System", "String")) {
        out->kind = VALUE_STRING;
    } else if (type->element == ELEMENT_OBJECT ||
               md_type_is(state->md, class_token, "System", "Object")) {
        out->kind = VALUE_OBJECT;
    } else if (md_type_is(state->md, class_token, "System", "Type")) {
        out->kind = VALUE_TYPE;
    } else {
        return fail_here(state, "a constructor parameter of element type", type->element);
    }
    return CLR_OK;
}

static clr_status decode_number(decoder *state, element_type element, uint64_t *out)
{
    const uint8_t size = element_number_size(element);
    const uint8_t *bytes = NULL;

    TRY(cursor_take(&state->input, size, "a number in an attribute", &bytes));

    const bool is_signed = element == ELEMENT_I1 || element == ELEMENT_I2 || element == ELEMENT_I4;
    *out = is_signed && bytes[size - 1] > INT8_MAX ? UINT64_MAX : 0;
    for (size_t i = size; i > 0; i--) {
        *out = *out << 8 | bytes[i - 1];
    }
    return CLR_OK;
}

/* Allocates for count things that each take a byte or more of what remains. */
static clr_status allocate_items(decoder *state, uint32_t count, size_t item_size, void **out)
{
    if (count > cursor_remaining(&state->input)) {
        return fail_here(state, "too few bytes for the count", count);
    }
    *out = arena_alloc_array(state->memory, count, item_size);
    return allocated(*out != NULL, state->input.error);
}

static clr_status decode_array(decoder *state, attribute_type type, attribute_value *out)
{
    uint32_t count = 0;
    void *items = NULL;

    TRY(cursor_u32(&state->input, "an array's length in an attribute", &count));
    out->is_null = count == NULL_ARRAY;
    out->count = out->is_null ? 0 : count;
    TRY(allocate_items(state, out->count, sizeof(attribute_value), &items));
    out->items = items;
    type.is_array = false;
    for (uint32_t i = 0; i < out->count; i++) {
        TRY(decode_value(state, type, (attribute_value *)items + i));
    }
    return CLR_OK;
}

static clr_status decode_boxed(decoder *state, attribute_value *out)
{
    attribute_type actual;

    if (state->depth == ATTRIBUTE_DEPTH_LIMIT) {
        return clr_fail(state->input.error, CLR_OVER_LIMIT,
                        "an attribute nests values more than %d deep", ATTRIBUTE_DEPTH_LIMIT);
    }
    TRY(decode_stored_type(state, &actual));
    state->depth++;
    TRY(decode_value(state, actual, out));
    state->depth--;
    out->is_boxed = true;
    return CLR_OK;
}

static clr_status decode_value(decoder *state, attribute_type type, attribute_value *out)
{
    *out = (attribute_value){.type = type};
    if (type.is_array) {
        return decode_array(state, type, out);
    }
    if (type.kind == VALUE_OBJECT) {
        return decode_boxed(state, out);
    }
    if (type.kind == VALUE_NUMBER || type.kind == VALUE_ENUM) {
        return decode_number(state, type.element, &out->bits);
    }
    TRY(decode_noted_text(state, type.kind != VALUE_TYPE, &out->text));
    out->is_null = out->text.bytes == NULL;
    return CLR_OK;
}

/* NamedArg ::= (FIELD | PROPERTY) FieldOrPropType SerString FixedArg */
static clr_status decode_named(decoder *state, uint32_t count, attribute_arguments *out)
{
    void *items = NULL;

    TRY(allocate_items(state, count, sizeof(attribute_named_value), &items));
    out->named = items;
    out->named_count = count;
    for (uint32_t i = 0; i < count; i++) {
        attribute_named_value *named = (attribute_named_value *)items + i;
        attribute_type type;
        uint8_t code = 0;

        TRY(cursor_u8(&state->input, "a named argument", &code));
        if (code != CODE_FIELD && code != CODE_PROPERTY) {
            return fail_here(state, "a named argument of kind", code);
        }
        named->is_property = code == CODE_PROPERTY;
        TRY(decode_stored_type(state, &type));
        TRY(decode_text(state, "an argument's name", &named->name));
        TRY(decode_value(state, type, &named->value));
    }
    return CLR_OK;
}

/* CustomAttrib ::= Prolog FixedArg* NumNamed NamedArg* */
static clr_status decode_call(decoder *state, const blob_shape *shape, attribute_arguments *out)
{
    const signature *constructor = shape->constructor;
    uint16_t number = 0;
    void *items = NULL;

    if (state->input.size == 0 && constructor->count == 0) {
        return CLR_OK; /* II.22.10 lets Value be null. */
    }
    TRY(cursor_u16(&state->input, "an attribute's prolog", &number));
    if (number != PROLOG) {
        return fail_here(state, "the unknown prolog", number);
    }
    TRY(allocate_items(state, constructor->count, sizeof(attribute_value), &items));
    out->fixed = items;
    out->fixed_count = constructor->count;
    for (uint32_t i = 0; i < constructor->count; i++) {
        attribute_type type;

        TRY(parameter_type(state, shape, &constructor->items[i], &type));
        TRY(decode_value(state, type, (attribute_value *)items + i));
    }
    if (cursor_remaining(&state->input) == 0 && state->unknown_count == 0) {
        return CLR_OK; /* Runtimes accept a blob that ends before NumNamed. */
    }
    TRY(cursor_u16(&state->input, "an attribute's count of named arguments", &number));
    return decode_named(state, number, out);
}

static clr_status decode_once(decoder *state, const blob_shape *shape, attribute_arguments *out)
{
    uint32_t count = 0;

    *out = (attribute_arguments){0};
    state->input.offset = 0;
    state->depth = 0;
    state->names.count = 0;
    if (shape->constructor != NULL) {
        TRY(decode_call(state, shape, out));
    } else {
        TRY(cursor_compressed(&state->input, "a permission's count of arguments", &count));
        TRY(decode_named(state, count, out));
    }
    if (cursor_remaining(&state->input) != 0) {
        return fail_here(state, "bytes left over, in number",
                         (uint32_t)cursor_remaining(&state->input));
    }
    return CLR_OK;
}

/* Backtracks to the latest enum that has a width left to try, if there is one. */
static bool next_guess(decoder *state)
{
    while (state->unknown_count > 0) {
        uint8_t *latest = &state->guess[state->unknown_count - 1];

        if (++*latest < COUNT_OF(guesses)) {
            return true;
        }
        *latest = 0;
        state->unknown_count--;
    }
    return false;
}

/* Decodes the input, trying each combination of widths for the enums that nobody knows. */
static clr_status decode_arguments(decoder *state, const blob_shape *shape,
                                   attribute_arguments *out)
{
    clr_status status = decode_once(state, shape, out);

    for (size_t spent = 0; status == CLR_BAD_IMAGE && spent < INFERENCE_BUDGET && next_guess(state);
         spent += state->input.size) {
        status = decode_once(state, shape, out);
    }
    return status;
}

static clr_status decode_row(decoder *state, md_token attribute, attribute_arguments *out,
                             clr_error *error)
{
    const metadata *md = state->md;
    const md_token method = md_reference(md, COL_CUSTOM_ATTRIBUTE_Type, attribute);
    const md_token owner = md_parent(md, method);
    signature constructor;
    blob_shape shape = {.constructor = &constructor};

    TRY(signature_decode_method(state->memory, md_signature(md, method), &constructor, error));
    if (token_table(owner) == TABLE_TYPE_SPEC) {
        TRY(signature_decode_type(state->memory, md_signature(md, owner), &shape.owner, error));
    }
    state->input = cursor_create(md_blob(md, COL_CUSTOM_ATTRIBUTE_Value, attribute), error);
    return decode_arguments(state, &shape, out);
}

clr_status attribute_decode(arena *memory, const metadata *md, md_token attribute,
                            const enum_resolver *enums, attribute_arguments *out, clr_error *error)
{
    decoder state = {.memory = memory, .md = md, .enums = enums};

    return decode_row(&state, attribute, out, error);
}

/* PermissionSet ::= '.' Count Permission* */
static clr_status decode_set_header(decoder *set, uint32_t *count)
{
    uint8_t mark = 0;

    TRY(cursor_u8(&set->input, "a permission set", &mark));
    if (mark != '.') {
        return fail_here(set, "the unknown permission format", mark);
    }
    return cursor_compressed(&set->input, "a permission set's count", count);
}

/* Permission ::= SerString Size Count NamedArg*. Leaves in *inner the decoder of the arguments. */
static clr_status decode_permission(decoder *set, decoder *inner, attribute_arguments *out)
{
    byte_span name = {0};
    byte_span arguments = {0};
    uint32_t size = 0;

    TRY(decode_text(set, "a permission's type name", &name));
    if (name.size == 0) {
        return fail_here(set, "a permission whose name has length", 0);
    }
    TRY(cursor_compressed(&set->input, "a permission's size", &size));
    TRY(cursor_span(&set->input, size, "a permission", &arguments));
    *inner = (decoder){.memory = set->memory,
                       .enums = set->enums,
                       .input = cursor_create(arguments, set->input.error)};
    TRY(decode_arguments(inner, &(blob_shape){0}, out));
    out->type_name = name;
    return CLR_OK;
}

clr_status permission_set_decode(arena *memory, byte_span blob, const enum_resolver *enums,
                                 permission_set *out, clr_error *error)
{
    decoder set = {.memory = memory, .enums = enums, .input = cursor_create(blob, error)};
    void *items = NULL;

    TRY(decode_set_header(&set, &out->count));
    TRY(allocate_items(&set, out->count, sizeof(attribute_arguments), &items));
    out->attributes = items;
    for (uint32_t i = 0; i < out->count; i++) {
        decoder inner;

        TRY(decode_permission(&set, &inner, (attribute_arguments *)items + i));
    }
    return CLR_OK;
}

static void put_counted(buffer *output, byte_span bytes)
{
    buffer_put_compressed(output, (uint32_t)bytes.size);
    buffer_put_span(output, bytes);
}

static clr_status put_renamed(const type_renamer *renamer, byte_span name, bool is_string,
                              buffer *output, clr_error *error)
{
    if (!is_string) {
        TRY(renamer->rename(renamer->context, &name, error));
    } else if (renamer->edit_string != NULL) {
        TRY(renamer->edit_string(renamer->context, &name, error));
    }
    put_counted(output, name);
    return CLR_OK;
}

/* Copies the blob that state has decoded. */
static clr_status copy_renaming(const decoder *state, const type_renamer *renamer, buffer *output)
{
    const cursor *input = &state->input;
    size_t copied = 0;

    for (size_t i = 0; i < state->names.count; i++) {
        const name_place *place = &state->names.items[i];

        buffer_put(output, input->bytes + copied, place->start - copied);
        TRY(put_renamed(renamer, place->name, place->is_string, output, input->error));
        copied = place->end;
    }
    buffer_put(output, input->bytes + copied, input->size - copied);
    return buffer_status(output, input->error);
}

clr_status attribute_rewrite(const metadata *md, md_token attribute, const enum_resolver *enums,
                             const type_renamer *renamer, buffer *output, clr_error *error)
{
    arena scratch = {0};
    decoder state = {.memory = &scratch,
                     .md = md,
                     .enums = enums,
                     .notes_strings = renamer->edit_string != NULL};
    attribute_arguments arguments;
    clr_status status = decode_row(&state, attribute, &arguments, error);

    if (status == CLR_OK) {
        status = copy_renaming(&state, renamer, output);
    }
    arena_destroy(&scratch);
    return status;
}

static clr_status rewrite_set(decoder *set, const type_renamer *renamer, buffer *output)
{
    buffer arguments = buffer_create(set->memory);
    uint32_t count = 0;

    TRY(decode_set_header(set, &count));
    buffer_put(output, set->input.bytes, set->input.offset);
    for (uint32_t i = 0; i < count; i++) {
        attribute_arguments permission;
        decoder inner;

        TRY(decode_permission(set, &inner, &permission));
        TRY(put_renamed(renamer, permission.type_name, false, output, set->input.error));
        arguments.size = 0;
        TRY(copy_renaming(&inner, renamer, &arguments));
        put_counted(output, buffer_span(&arguments));
    }
    return buffer_status(output, set->input.error);
}

clr_status permission_set_rewrite(byte_span blob, const enum_resolver *enums,
                                  const type_renamer *renamer, buffer *output, clr_error *error)
{
    arena scratch = {0};
    decoder set = {.memory = &scratch, .enums = enums, .input = cursor_create(blob, error)};
    const clr_status status = rewrite_set(&set, renamer, output);

    arena_destroy(&scratch);
    return status;
}
