/* Reads all of a PDB, so that damage is found before any of it is relied on. */
#include "symbols/blobs.h"

enum {
    /* Rows may share a blob, so a small file could otherwise take quadratic time and space. */
    SHARING_LIMIT = 64
};

typedef struct {
    blob_copier copier;
    const metadata *module;
    md_token stray; /* A token that names no row, if has_stray. */
    bool has_stray;
} checker;

static md_token check_token(void *context, md_token token)
{
    checker *state = context;
    const metadata *home =
        table_is_for_debugging(token_table(token)) ? &state->copier.file->md : state->module;

    if (!md_has_row(home, token)) {
        state->stray = token;
        state->has_stray = true;
    }
    return token;
}

static clr_status check_document(checker *state, md_token row)
{
    const metadata *md = &state->copier.file->md;
    buffer *name = &state->copier.output;

    name->size = 0;
    TRY(symbols_put_document_name(name, state->copier.file, row, state->copier.error));
    state->copier.spent += name->size + md_blob(md, COL_DOCUMENT_Name, row).size +
                           md_blob(md, COL_DOCUMENT_Hash, row).size;
    return CLR_OK;
}

static clr_status check_points(checker *state, md_token row)
{
    point_reader reader = symbols_points(
        state->copier.file, make_token(TABLE_METHOD_DEF, token_row(row)), state->copier.error);

    state->copier.spent += reader.input.size;
    if (reader.locals != 0) {
        check_token(state, reader.locals);
    }
    while (symbols_next_point(&reader)) {
        check_token(state, reader.point.document);
    }
    return reader.status;
}

static clr_status check_row(checker *state, md_token row)
{
    const metadata *md = &state->copier.file->md;

    switch (token_table(row)) {
    case TABLE_DOCUMENT:
        return check_document(state, row);
    case TABLE_METHOD_DEBUG:
        return check_points(state, row);
    case TABLE_LOCAL_SCOPE:
        check_token(state, md_reference(md, COL_LOCAL_SCOPE_Method, row));
        return CLR_OK;
    case TABLE_LOCAL_VARIABLE:
        state->copier.spent += strlen(md_string(md, COL_LOCAL_VARIABLE_Name, row));
        return CLR_OK;
    case TABLE_LOCAL_CONSTANT:
        state->copier.spent += strlen(md_string(md, COL_LOCAL_CONSTANT_Name, row));
        return copy_constant_blob(&state->copier, row);
    case TABLE_IMPORT_SCOPE:
        return copy_imports_blob(&state->copier, row);
    case TABLE_STATE_MACHINE:
        check_token(state, md_reference(md, COL_STATE_MACHINE_MoveNextMethod, row));
        check_token(state, md_reference(md, COL_STATE_MACHINE_KickoffMethod, row));
        return CLR_OK;
    default:
        check_token(state, md_reference(md, COL_CUSTOM_DEBUG_Parent, row));
        return copy_custom_blob(&state->copier, row);
    }
}

static clr_status check_table(checker *state, table_id table)
{
    clr_error *error = state->copier.error;

    for (uint32_t row = 1; row <= md_row_count(&state->copier.file->md, table); row++) {
        clr_status status = check_row(state, make_token(table, row));

        if (status == CLR_OK && state->has_stray) {
            status =
                clr_fail(error, CLR_BAD_IMAGE, "it holds 0x%08x, which names no row", state->stray);
        }
        if (status != CLR_OK) {
            error_prefix(error, "%s row %u", table_schemas[table].name, row);
            return status;
        }
        if (state->copier.spent > state->copier.budget) {
            return clr_fail(error, CLR_OVER_LIMIT,
                            "its rows use more than %d times the bytes that it has", SHARING_LIMIT);
        }
    }
    return CLR_OK;
}

static uint64_t file_size(const metadata *md)
{
    uint64_t size = (uint64_t)md->blobs.size + md->strings.size;

    for (column_id column = COL_DOCUMENT_Name; column < COLUMN_COUNT; column++) {
        size += (uint64_t)md->columns[column].row_count * md->columns[column].width;
    }
    return size;
}

clr_status symbols_check(const symbol_file *file, const metadata *module, clr_error *error)
{
    arena scratch = {0};
    checker state = {.module = module};
    clr_status status = metadata_check(&file->md, error);

    state.copier = (blob_copier){.file = file,
                                 .translator = {check_token, &state},
                                 .output = buffer_create(&scratch),
                                 .budget = SHARING_LIMIT * file_size(&file->md),
                                 .error = error};
    for (table_id table = TABLE_DOCUMENT; status == CLR_OK && table < TABLE_COUNT; table++) {
        status = check_table(&state, table);
    }
    arena_destroy(&scratch);
    return status;
}
