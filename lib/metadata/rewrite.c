/* The grammar of II.23.2 as one pass. Bytes are copied in runs, between the places that change. */
#include "metadata/rewrite.h"

#include "base/cursor.h"
#include "metadata/signature.h"

typedef struct {
    signature_rewriter *rewriter;
    cursor input;
    size_t copied; /* The input before this offset has been dealt with. */
} signature_walk;

static clr_status walk_signature(signature_walk *walk, uint32_t depth);

void signature_put_token(buffer *output, md_token token)
{
    const table_id table = token_table(token);
    const uint32_t tag = table == TABLE_TYPE_SPEC ? 2 : table == TABLE_TYPE_REF;

    buffer_put_compressed(output,
                          table == TABLE_TYPE_DEF || tag != 0 ? token_row(token) << 2 | tag : 0);
}

/* Copies the input up to start, and passes over what has been read since. */
static void cut_from(signature_walk *walk, size_t start)
{
    if (walk->rewriter->output != NULL) {
        buffer_put(walk->rewriter->output, walk->input.bytes + walk->copied, start - walk->copied);
    }
    walk->copied = walk->input.offset;
}

/* Nearly every number and element type is one byte, and nearly every token two. */
static inline clr_status read_number(signature_walk *walk, uint32_t *out)
{
    cursor *input = &walk->input;

    if (input->offset < input->size && input->bytes[input->offset] < 0x80) {
        *out = input->bytes[input->offset++];
        return CLR_OK;
    }
    if (input->size - input->offset >= 2 && input->bytes[input->offset] < 0xC0) {
        *out = (input->bytes[input->offset] & 0x3FU) << 8 | input->bytes[input->offset + 1];
        input->offset += 2;
        return CLR_OK;
    }
    return cursor_compressed(input, "a signature", out);
}

static clr_status walk_token(signature_walk *walk)
{
    const signature_rewriter *rewriter = walk->rewriter;
    const size_t start = walk->input.offset;
    uint32_t coded = 0;

    TRY(read_number(walk, &coded));

    md_token token = coded_decode(CODED_TYPE_DEF_OR_REF, coded);
    if (token_table(token) == TABLE_NONE || token_row(token) == 0) {
        return clr_fail(walk->input.error, CLR_BAD_IMAGE,
                        "a signature holds 0x%x, which names no type", coded);
    }
    if (rewriter->visit != NULL) {
        TRY(rewriter->visit(rewriter->context, &token));
    }
    if (rewriter->output != NULL) {
        cut_from(walk, start);
        signature_put_token(rewriter->output, token);
    }
    return CLR_OK;
}

static clr_status walk_modifier(signature_walk *walk)
{
    const size_t start = walk->input.offset - 1;
    uint32_t ignored = 0;

    if (!walk->rewriter->drops_modifiers) {
        return walk_token(walk);
    }
    TRY(read_number(walk, &ignored));
    cut_from(walk, start);
    return CLR_OK;
}

/* ArrayShape = rank, size-count, size..., bound-count, bound... */
static clr_status walk_array_shape(signature_walk *walk)
{
    uint32_t count = 0;
    uint32_t ignored = 0;

    TRY(read_number(walk, &ignored));
    for (int list = 0; list < 2; list++) {
        TRY(read_number(walk, &count));
        for (uint32_t i = 0; i < count; i++) {
            TRY(read_number(walk, &ignored));
        }
    }
    return CLR_OK;
}

static clr_status walk_type(signature_walk *walk, uint32_t depth)
{
    uint32_t element = 0;
    uint32_t number = 0;

    if (depth > SIGNATURE_DEPTH_LIMIT) {
        return clr_fail(walk->input.error, CLR_OVER_LIMIT,
                        "a signature nests types more than %d deep", SIGNATURE_DEPTH_LIMIT);
    }
    TRY(read_number(walk, &element));
    walk->rewriter->saw_pointer |=
        element == ELEMENT_PTR || element == ELEMENT_FNPTR || element == ELEMENT_PINNED;
    switch (element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        return walk_token(walk);
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return read_number(walk, &number);
    case ELEMENT_CMOD_OPT:
    case ELEMENT_CMOD_REQD:
        TRY(walk_modifier(walk));
        return walk_type(walk, depth + 1);
    case ELEMENT_PTR:
    case ELEMENT_BYREF:
    case ELEMENT_SZARRAY:
    case ELEMENT_PINNED:
        return walk_type(walk, depth + 1);
    case ELEMENT_ARRAY:
        TRY(walk_type(walk, depth + 1));
        return walk_array_shape(walk);
    case ELEMENT_FNPTR:
        return walk_signature(walk, depth + 1);
    case ELEMENT_GENERICINST:
        TRY(walk_type(walk, depth + 1));
        TRY(read_number(walk, &number));
        for (uint32_t i = 0; i < number; i++) {
            TRY(walk_type(walk, depth + 1));
        }
        return CLR_OK;
    default:
        return element_is_simple((element_type)element)
                   ? CLR_OK
                   : clr_fail(walk->input.error, CLR_BAD_IMAGE,
                              "a signature holds the unknown element type 0x%02x", element);
    }
}

static bool at_sentinel(const signature_walk *walk)
{
    return cursor_remaining(&walk->input) != 0 &&
           walk->input.bytes[walk->input.offset] == ELEMENT_SENTINEL;
}

/* Lowers *count, which was read from start, to the parameters before the sentinel. */
static clr_status shorten_count(signature_walk *walk, size_t start, uint32_t *count)
{
    signature_rewriter plain = {0};
    signature_walk ahead = {.rewriter = &plain, .input = walk->input};
    uint32_t fixed = 0;

    TRY(walk_type(&ahead, 0));
    for (; fixed < *count && !at_sentinel(&ahead); fixed++) {
        TRY(walk_type(&ahead, 0));
    }
    *count = fixed;
    if (walk->rewriter->output != NULL) {
        cut_from(walk, start);
        buffer_put_compressed(walk->rewriter->output, fixed);
    }
    return CLR_OK;
}

/* Signature = FIELD, type
 *           | (LOCALS | INSTANTIATION), count, type...
 *           | convention, [generic-count], count, result, ([SENTINEL] type)... */
static clr_status walk_signature(signature_walk *walk, uint32_t depth)
{
    uint32_t first = 0;
    uint32_t count = 0;

    TRY(read_number(walk, &first));

    const calling_convention convention = (calling_convention)(first & SIGNATURE_CONVENTION_MASK);
    if (convention == CONVENTION_FIELD) {
        return walk_type(walk, depth);
    }
    if ((first & SIGNATURE_GENERIC) != 0) {
        TRY(read_number(walk, &count));
    }

    const size_t count_start = walk->input.offset;
    TRY(read_number(walk, &count));
    if (convention != CONVENTION_LOCALS && convention != CONVENTION_INSTANTIATION) {
        if (depth == 0 && walk->rewriter->drops_variable_part) {
            TRY(shorten_count(walk, count_start, &count));
        }
        TRY(walk_type(walk, depth));
    }
    for (uint32_t i = 0; i < count; i++) {
        walk->input.offset += at_sentinel(walk);
        TRY(walk_type(walk, depth));
    }
    return CLR_OK;
}

clr_status signature_rewrite(signature_rewriter *rewriter, blob_format format, byte_span blob,
                             clr_error *error)
{
    signature_walk walk = {.rewriter = rewriter, .input = cursor_create(blob, error)};

    TRY(format == BLOB_TYPE ? walk_type(&walk, 0) : walk_signature(&walk, 0));
    cut_from(&walk, walk.input.offset);
    return rewriter->output == NULL ? CLR_OK : buffer_status(rewriter->output, error);
}
