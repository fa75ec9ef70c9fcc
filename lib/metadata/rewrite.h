/* Walks a signature without building a tree, to visit or replace the tokens in it. */
#ifndef METADATA_REWRITE_H
#define METADATA_REWRITE_H

#include "base/buffer.h"
#include "metadata/schema.h"

typedef struct {
    /* Sees each type token, and may change it to another. It may rewrite a second signature into
     * the same output, if it then restores the size. NULL leaves the tokens alone. */
    clr_status (*visit)(void *context, md_token *token);
    void *context;
    buffer *output;           /* Has the new signature appended; NULL only walks. */
    bool drops_modifiers;     /* Leaves out modopt and modreq. */
    bool drops_variable_part; /* Turns a vararg call's signature into its method's. */
    bool saw_pointer;         /* Set by an unmanaged or function pointer, or a pinned local. */
} signature_rewriter;

/* format is BLOB_SIGNATURE or BLOB_TYPE. The blob must not move during the call. */
clr_status signature_rewrite(signature_rewriter *rewriter, blob_format format, byte_span blob,
                             clr_error *error);

/* Appends a TypeDef, TypeRef or TypeSpec token as signatures hold it (II.23.2.8). */
void signature_put_token(buffer *output, md_token token);

#endif
