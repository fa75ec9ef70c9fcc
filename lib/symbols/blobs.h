/* Copies the blobs of a PDB that hold tokens or heap indexes. Private to symbols/. */
#ifndef SYMBOLS_BLOBS_H
#define SYMBOLS_BLOBS_H

#include "symbols/references.h"

typedef struct {
    const symbol_file *file;
    token_translator translator; /* It is also given documents. */
    md_builder *heaps;           /* Receives the strings of imports; NULL to only check them. */
    buffer output;               /* The last blob. */
    bool lacks_row;              /* That blob names something that is gone, so it is of no use. */
    uint64_t spent;              /* The bytes that have been read, over all blobs. */
    uint64_t budget;             /* Once spent passes this, the blobs come out incomplete. */
    clr_error *error;
} blob_copier;

/* Each copies the blob of a row of its table: LocalConstant, ImportScope, CustomDebugInformation.
 */
clr_status copy_constant_blob(blob_copier *copier, md_token row);
clr_status copy_imports_blob(blob_copier *copier, md_token row);
clr_status copy_custom_blob(blob_copier *copier, md_token row);

#endif
