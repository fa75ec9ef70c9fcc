/* A scan says where the tokens are. Bytes are copied in runs, between the places that change. */
#include "metadata/rewrite.h"

#include "metadata/signature.h"

typedef struct {
    signature_rewriter *rewriter;
    const uint8_t *bytes;
    size_t copied; /* The input before this offset has been dealt with. */
    size_t limit;  /* The input from this offset on is left out. */
} signature_copy;

void signature_put_token(buffer *output, md_token token)
{
    const table_id table = token_table(token);
    const uint32_t tag = table == TABLE_TYPE_SPEC ? 2 : table == TABLE_TYPE_REF;

    buffer_put_compressed(output,
                          table == TABLE_TYPE_DEF || tag != 0 ? token_row(token) << 2 | tag : 0);
}

/* Copies the input up to start, and passes over what lies between there and end. */
static void cut_out(signature_copy *copy, size_t start, size_t end)
{
    if (copy->rewriter->output != NULL) {
        buffer_put(copy->rewriter->output, copy->bytes + copy->copied, start - copy->copied);
    }
    copy->copied = end;
}

static clr_status rewrite_token(void *context, const signature_token *found)
{
    signature_copy *copy = context;
    const signature_rewriter *rewriter = copy->rewriter;
    md_token token = found->token;

    if (found->start >= copy->limit) {
        return CLR_OK;
    }
    if (found->is_modifier && rewriter->drops_modifiers) {
        cut_out(copy, found->start - 1, found->end);
        return CLR_OK;
    }
    if (rewriter->visit != NULL) {
        TRY(rewriter->visit(rewriter->context, &token));
    }
    if (rewriter->output != NULL) {
        cut_out(copy, found->start, found->end);
        signature_put_token(rewriter->output, token);
    }
    return CLR_OK;
}

/* The count of parameters comes before them, so it takes a scan ahead to find the new one. */
static clr_status drop_variable_part(signature_copy *copy, byte_span blob, clr_error *error)
{
    signature_scan ahead = {0};

    TRY(signature_scan_blob(blob, BLOB_SIGNATURE, &ahead, error));
    copy->limit = ahead.fixed_end;
    if (ahead.fixed_end != ahead.end && copy->rewriter->output != NULL) {
        cut_out(copy, ahead.count_start, ahead.count_end);
        buffer_put_compressed(copy->rewriter->output, ahead.fixed_count);
    }
    return CLR_OK;
}

clr_status signature_rewrite(signature_rewriter *rewriter, blob_format format, byte_span blob,
                             clr_error *error)
{
    signature_copy copy = {.rewriter = rewriter, .bytes = blob.bytes, .limit = SIZE_MAX};
    signature_scan scan = {.visit = rewrite_token, .context = &copy};

    if (format != BLOB_TYPE && rewriter->drops_variable_part) {
        TRY(drop_variable_part(&copy, blob, error));
    }
    TRY(signature_scan_blob(blob, format, &scan, error));
    rewriter->saw_pointer |= scan.saw_pointer;
    cut_out(&copy, MIN_OF(scan.end, copy.limit), scan.end);
    return rewriter->output == NULL ? CLR_OK : buffer_status(rewriter->output, error);
}
