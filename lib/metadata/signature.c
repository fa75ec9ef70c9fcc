/* A recursive-descent decoder for signatures. Every count is checked against the bytes that remain
 * before anything is allocated for it, so memory stays in proportion to the blob.
 *
 * A scan runs the same functions with no arena. Each node is then decoded into a variable on the
 * stack, and dropped. */
#include "metadata/signature.h"

#include "base/cursor.h"

typedef struct {
    cursor input;
    arena *memory;        /* NULL in a scan. */
    signature_scan *scan; /* NULL in a decoding. */
    uint32_t depth;
} decoder;

static clr_status decode_type(decoder *state, sig_type *out);
static clr_status decode_signature(decoder *state, signature *out);

static clr_status fail_here(const decoder *state, const char *what, uint32_t value)
{
    return clr_fail(state->input.error, CLR_BAD_IMAGE, "a signature has %s 0x%x before byte %zu",
                    what, value, state->input.offset);
}

/* Nearly every number is one byte, and nearly every token two. A link reads millions of them. */
static inline clr_status decode_number(decoder *state, const char *what, uint32_t *out)
{
    cursor *input = &state->input;

    if (input->offset < input->size && input->bytes[input->offset] < 0x80) {
        *out = input->bytes[input->offset++];
        return CLR_OK;
    }
    if (cursor_remaining(input) >= 2 && input->bytes[input->offset] < 0xC0) {
        *out = (input->bytes[input->offset] & 0x3FU) << 8 | input->bytes[input->offset + 1];
        input->offset += 2;
        return CLR_OK;
    }
    return cursor_compressed(input, what, out);
}

static inline clr_status decode_byte(decoder *state, const char *what, uint8_t *out)
{
    if (cursor_remaining(&state->input) == 0) {
        return cursor_u8(&state->input, what, out);
    }
    *out = state->input.bytes[state->input.offset++];
    return CLR_OK;
}

/* Gives room for part of the tree. A scan gets NULL. */
static inline clr_status allocate(decoder *state, uint32_t count, size_t item_size, void **out)
{
    *out = state->memory == NULL ? NULL : arena_alloc_array(state->memory, count, item_size);
    return allocated(*out != NULL || state->memory == NULL, state->input.error);
}

/* Reads the count of items that each take a byte or more, and allocates them. */
static inline clr_status decode_count(decoder *state, size_t item_size, uint32_t *count,
                                      void **items)
{
    TRY(decode_number(state, "a count in a signature", count));
    if (*count > cursor_remaining(&state->input)) {
        return fail_here(state, "too few bytes for the count", *count);
    }
    return allocate(state, *count, item_size, items);
}

/* Decodes one of the types that allocate made room for. */
static inline clr_status decode_type_at(decoder *state, sig_type *types, uint32_t index)
{
    sig_type dropped;

    return decode_type(state, types != NULL ? &types[index] : &dropped);
}

/* TypeDefOrRefOrSpecEncoded, II.23.2.8. */
static clr_status decode_token(decoder *state, sig_type *out)
{
    const size_t start = state->input.offset;
    uint32_t coded = 0;

    TRY(decode_number(state, "a type token in a signature", &coded));
    out->token = coded_decode(CODED_TYPE_DEF_OR_REF, coded);
    if (token_table(out->token) == TABLE_NONE || token_row(out->token) == 0) {
        return fail_here(state, "the invalid type index", coded);
    }
    if (state->scan == NULL || state->scan->visit == NULL) {
        return CLR_OK;
    }

    const signature_token found = {.token = out->token,
                                   .is_modifier = out->element == ELEMENT_CMOD_REQD ||
                                                  out->element == ELEMENT_CMOD_OPT,
                                   .start = start,
                                   .end = state->input.offset};
    return state->scan->visit(state->scan->context, &found);
}

static clr_status decode_inner(decoder *state, sig_type *out)
{
    void *inner = NULL;

    TRY(allocate(state, 1, sizeof(sig_type), &inner));
    out->inner = inner;
    return decode_type_at(state, inner, 0);
}

/* ArrayShape ::= Rank NumSizes Size* NumLoBounds LoBound* */
static clr_status decode_shape(decoder *state, sig_type *out)
{
    sig_array_shape shape = {0};
    void *room = NULL;

    TRY(decode_number(state, "an array's rank", &shape.rank));
    if (shape.rank == 0 || shape.rank > ARRAY_RANK_LIMIT) {
        return fail_here(state, "the invalid array rank", shape.rank);
    }
    TRY(decode_count(state, sizeof(uint32_t), &shape.size_count, &room));
    shape.sizes = room;
    for (uint32_t i = 0, dropped = 0; i < shape.size_count; i++) {
        TRY(decode_number(state, "an array's size",
                          room != NULL ? (uint32_t *)room + i : &dropped));
    }
    TRY(decode_count(state, sizeof(int32_t), &shape.bound_count, &room));
    shape.lower_bounds = room;
    for (uint32_t i = 0; i < shape.bound_count; i++) {
        int32_t dropped = 0;

        TRY(cursor_compressed_signed(&state->input, "an array's bound",
                                     room != NULL ? (int32_t *)room + i : &dropped));
    }
    if (shape.size_count > shape.rank || shape.bound_count > shape.rank) {
        return fail_here(state, "more sizes or bounds than the array rank", shape.rank);
    }
    TRY(allocate(state, 1, sizeof shape, &room));
    out->shape = room != NULL ? memcpy(room, &shape, sizeof shape) : NULL;
    return CLR_OK;
}

/* GENERICINST (CLASS | VALUETYPE) TypeDefOrRefOrSpecEncoded GenArgCount Type* */
static clr_status decode_instance(decoder *state, sig_type *out)
{
    const size_t start = state->input.offset;
    void *arguments = NULL;

    TRY(decode_inner(state, out));

    const uint8_t element = state->input.bytes[start];
    if (element != ELEMENT_CLASS && element != ELEMENT_VALUETYPE) {
        return fail_here(state, "a generic instance of element type", element);
    }
    TRY(decode_count(state, sizeof(sig_type), &out->argument_count, &arguments));
    out->arguments = arguments;
    for (uint32_t i = 0; i < out->argument_count; i++) {
        TRY(decode_type_at(state, arguments, i));
    }
    return CLR_OK;
}

static clr_status decode_function_pointer(decoder *state, sig_type *out)
{
    signature method;
    void *room = NULL;

    TRY(decode_signature(state, &method));
    if (!convention_is_method(method.convention)) {
        return fail_here(state, "a function pointer with calling convention", method.convention);
    }
    TRY(allocate(state, 1, sizeof method, &room));
    out->method = room != NULL ? memcpy(room, &method, sizeof method) : NULL;
    return CLR_OK;
}

static clr_status decode_operands(decoder *state, sig_type *out)
{
    switch (out->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        return decode_token(state, out);
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return decode_number(state, "a generic parameter's number", &out->number);
    case ELEMENT_CMOD_REQD:
    case ELEMENT_CMOD_OPT:
        TRY(decode_token(state, out));
        return decode_inner(state, out);
    case ELEMENT_PTR:
    case ELEMENT_BYREF:
    case ELEMENT_SZARRAY:
    case ELEMENT_PINNED:
        return decode_inner(state, out);
    case ELEMENT_ARRAY:
        TRY(decode_inner(state, out));
        return decode_shape(state, out);
    case ELEMENT_GENERICINST:
        return decode_instance(state, out);
    case ELEMENT_FNPTR:
        return decode_function_pointer(state, out);
    default:
        return fail_here(state, "the unknown element type", out->element);
    }
}

/* Type, II.23.2.12, with the modifiers, BYREF and PINNED that may come before it. */
static clr_status decode_type(decoder *state, sig_type *out)
{
    uint8_t element = 0;

    TRY(decode_byte(state, "a type in a signature", &element));
    *out = (sig_type){.element = (element_type)element};
    if (element_is_simple(out->element)) {
        return CLR_OK;
    }
    if (state->depth == SIGNATURE_DEPTH_LIMIT) {
        return clr_fail(state->input.error, CLR_OVER_LIMIT,
                        "a signature nests types more than %d deep", SIGNATURE_DEPTH_LIMIT);
    }
    if (state->scan != NULL &&
        (element == ELEMENT_PTR || element == ELEMENT_FNPTR || element == ELEMENT_PINNED)) {
        state->scan->saw_pointer = true;
    }
    state->depth++;

    const clr_status status = decode_operands(state, out);
    state->depth--;
    return status;
}

static clr_status decode_items(decoder *state, signature *out, sig_type *items)
{
    cursor *input = &state->input;

    out->items = items;
    out->fixed_count = out->count;
    for (uint32_t i = 0; i < out->count; i++) {
        if (convention_is_method(out->convention) && out->fixed_count == out->count &&
            cursor_remaining(input) != 0 && input->bytes[input->offset] == ELEMENT_SENTINEL) {
            out->fixed_count = i;
            if (state->scan != NULL && state->depth == 0) {
                state->scan->fixed_end = input->offset;
            }
            input->offset++;
        }
        TRY(decode_type_at(state, items, i));
    }
    return CLR_OK;
}

/* FIELD Type | (LOCALS | INSTANTIATION) Count Type* | Convention [GenCount] Count Result Param* */
static clr_status decode_signature(decoder *state, signature *out)
{
    uint8_t first = 0;
    void *items = NULL;

    TRY(decode_byte(state, "a signature's calling convention", &first));
    *out = (signature){.convention = (calling_convention)(first & SIGNATURE_CONVENTION_MASK),
                       .has_this = first & SIGNATURE_HAS_THIS,
                       .has_explicit_this = first & SIGNATURE_EXPLICIT_THIS};
    if (out->convention > CONVENTION_NATIVE_VARARG) {
        return fail_here(state, "the unknown calling convention", first);
    }
    if (out->convention == CONVENTION_FIELD) {
        return decode_type(state, &out->result);
    }
    if (first & SIGNATURE_GENERIC) {
        TRY(decode_number(state, "a generic parameter count", &out->generic_count));
    }

    const size_t count_start = state->input.offset;
    TRY(decode_count(state, sizeof(sig_type), &out->count, &items));
    if (state->scan != NULL && state->depth == 0) {
        state->scan->count_start = count_start;
        state->scan->count_end = state->input.offset;
    }
    if (out->convention != CONVENTION_LOCALS && out->convention != CONVENTION_INSTANTIATION) {
        TRY(decode_type(state, &out->result));
    }
    return decode_items(state, out, items);
}

clr_status signature_decode(arena *memory, byte_span blob, signature *out, clr_error *error)
{
    decoder state = {.input = cursor_create(blob, error), .memory = memory};

    return decode_signature(&state, out);
}

static clr_status expect_kind(bool is_expected, const signature *decoded, clr_error *error)
{
    if (!is_expected) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "a signature is of the wrong kind for its use (calling convention 0x%x)",
                        decoded->convention);
    }
    return CLR_OK;
}

clr_status signature_decode_method(arena *memory, byte_span blob, signature *out, clr_error *error)
{
    TRY(signature_decode(memory, blob, out, error));
    return expect_kind(convention_is_method(out->convention), out, error);
}

clr_status signature_decode_as(arena *memory, byte_span blob, calling_convention convention,
                               signature *out, clr_error *error)
{
    TRY(signature_decode(memory, blob, out, error));
    return expect_kind(out->convention == convention, out, error);
}

clr_status signature_decode_type(arena *memory, byte_span blob, sig_type *out, clr_error *error)
{
    decoder state = {.input = cursor_create(blob, error), .memory = memory};

    return decode_type(&state, out);
}

clr_status signature_scan_blob(byte_span blob, blob_format format, signature_scan *scan,
                               clr_error *error)
{
    decoder state = {.input = cursor_create(blob, error), .scan = scan};
    signature outermost;

    scan->fixed_end = SIZE_MAX;
    if (format == BLOB_TYPE) {
        TRY(decode_type_at(&state, NULL, 0));
    } else {
        TRY(decode_signature(&state, &outermost));
        scan->fixed_count = outermost.fixed_count;
    }
    scan->end = state.input.offset;
    scan->fixed_end = MIN_OF(scan->fixed_end, scan->end);
    return CLR_OK;
}

uint8_t element_number_size(element_type element)
{
    static const uint8_t sizes[] = {
        [ELEMENT_BOOLEAN] = 1, [ELEMENT_CHAR] = 2, [ELEMENT_I1] = 1, [ELEMENT_U1] = 1,
        [ELEMENT_I2] = 2,      [ELEMENT_U2] = 2,   [ELEMENT_I4] = 4, [ELEMENT_U4] = 4,
        [ELEMENT_I8] = 8,      [ELEMENT_U8] = 8,   [ELEMENT_R4] = 4, [ELEMENT_R8] = 8,
    };

    return element < COUNT_OF(sizes) ? sizes[element] : 0;
}

const char *element_type_name(element_type element)
{
    static const char names[][sizeof "TypedReference"] = {
        [ELEMENT_VOID] = "Void",     [ELEMENT_BOOLEAN] = "Boolean",
        [ELEMENT_CHAR] = "Char",     [ELEMENT_I1] = "SByte",
        [ELEMENT_U1] = "Byte",       [ELEMENT_I2] = "Int16",
        [ELEMENT_U2] = "UInt16",     [ELEMENT_I4] = "Int32",
        [ELEMENT_U4] = "UInt32",     [ELEMENT_I8] = "Int64",
        [ELEMENT_U8] = "UInt64",     [ELEMENT_R4] = "Single",
        [ELEMENT_R8] = "Double",     [ELEMENT_STRING] = "String",
        [ELEMENT_I] = "IntPtr",      [ELEMENT_U] = "UIntPtr",
        [ELEMENT_OBJECT] = "Object", [ELEMENT_TYPEDBYREF] = "TypedReference",
    };

    return element_is_simple(element) ? names[element] : NULL;
}
