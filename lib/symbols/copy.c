/* Carries one PDB's rows over into another that is being written. */
#include "symbols/blobs.h"

typedef struct {
    blob_copier blobs;
    const token_translator *module;
    symbol_writer *writer;
    arena scratch;
    md_token *copies[TABLE_COUNT]; /* What each of the PDB's own rows has become, or 0. */
    VECTOR(sequence_point) points;
} symbol_copier;

clr_status symbols_visit_references(const symbol_file *file, const token_translator *visitor,
                                    clr_error *error)
{
    arena scratch = {0};
    blob_copier copier = {.file = file,
                          .translator = *visitor,
                          .output = buffer_create(&scratch),
                          .budget = UINT64_MAX,
                          .error = error};
    clr_status status = CLR_OK;

    for (uint32_t row = 1; status == CLR_OK && row <= md_row_count(&file->md, TABLE_LOCAL_CONSTANT);
         row++) {
        status = copy_constant_blob(&copier, row);
    }
    for (uint32_t row = 1; status == CLR_OK && row <= md_row_count(&file->md, TABLE_IMPORT_SCOPE);
         row++) {
        status = copy_imports_blob(&copier, row);
    }
    arena_destroy(&scratch);
    return status;
}

static md_token translate(void *context, md_token token)
{
    const symbol_copier *state = context;

    if (table_is_for_debugging(token_table(token))) {
        return state->copies[token_table(token)][token_row(token)];
    }
    return token == 0 ? 0 : state->module->translate(state->module->context, token);
}

static md_token translate_cell(symbol_copier *state, column_id column, md_token row)
{
    return translate(state, md_reference(&state->blobs.file->md, column, row));
}

static void record(symbol_copier *state, md_token row, md_token copy)
{
    state->copies[token_table(row)][token_row(row)] = copy;
}

static clr_status copy_document(symbol_copier *state, md_token row)
{
    const metadata *md = &state->blobs.file->md;
    const symbol_document document = {
        .name = symbols_document_name(&state->scratch, state->blobs.file, row),
        .hash_algorithm = md_guid(md, COL_DOCUMENT_HashAlgorithm, row),
        .language = md_guid(md, COL_DOCUMENT_Language, row),
        .hash = md_blob(md, COL_DOCUMENT_Hash, row),
    };

    TRY(allocated(document.name != NULL, state->blobs.error));
    record(state, row, symbol_writer_add_document(state->writer, &document));
    return CLR_OK;
}

static clr_status copy_points(symbol_copier *state, md_token row)
{
    const md_token method = make_token(TABLE_METHOD_DEF, token_row(row));
    const md_token copy = translate(state, method);
    point_reader reader = symbols_points(state->blobs.file, method, state->blobs.error);

    state->points.count = 0;
    while (copy != 0 && symbols_next_point(&reader)) {
        sequence_point point = reader.point;

        point.document = translate(state, point.document);
        TRY(allocated(VECTOR_PUSH(&state->scratch, &state->points, point), state->blobs.error));
    }
    symbol_writer_set_points(state->writer, copy, translate(state, reader.locals),
                             state->points.items, state->points.count);
    return reader.status;
}

/* Compilers write a parent before its children. A child that comes first loses its parent. */
static clr_status copy_imports(symbol_copier *state, md_token row)
{
    TRY(copy_imports_blob(&state->blobs, row));
    record(state, row,
           symbol_writer_add_imports(state->writer,
                                     translate_cell(state, COL_IMPORT_SCOPE_Parent, row),
                                     buffer_span(&state->blobs.output)));
    return CLR_OK;
}

static clr_status copy_scope(symbol_copier *state, md_token row)
{
    const symbol_file *file = state->blobs.file;
    const symbol_scope scope = symbols_scope(file, row);
    const md_token method = translate_cell(state, COL_LOCAL_SCOPE_Method, row);

    if (method == 0) {
        return CLR_OK;
    }
    const md_token copy = symbol_writer_add_scope(
        state->writer, method, translate(state, scope.imports), scope.start, scope.end);

    record(state, row, copy);
    for (uint32_t i = 0; i < scope.variables.count; i++) {
        const md_token variable = md_list_at(&file->md, scope.variables, i);

        record(state, variable,
               symbol_writer_add_variable(state->writer, copy, symbols_variable(file, variable)));
    }
    for (uint32_t i = 0; i < scope.constants.count; i++) {
        const md_token constant = md_list_at(&file->md, scope.constants, i);

        TRY(copy_constant_blob(&state->blobs, constant));
        if (!state->blobs.lacks_row) {
            record(state, constant,
                   symbol_writer_add_constant(
                       state->writer, copy, md_string(&file->md, COL_LOCAL_CONSTANT_Name, constant),
                       buffer_span(&state->blobs.output)));
        }
    }
    return CLR_OK;
}

static clr_status copy_state_machine(symbol_copier *state, md_token row)
{
    const md_token move_next = translate_cell(state, COL_STATE_MACHINE_MoveNextMethod, row);
    const md_token kickoff = translate_cell(state, COL_STATE_MACHINE_KickoffMethod, row);

    if (move_next != 0 && kickoff != 0) {
        symbol_writer_add_state_machine(state->writer, move_next, kickoff);
    }
    return CLR_OK;
}

static clr_status copy_custom(symbol_copier *state, md_token row)
{
    const symbol_file *file = state->blobs.file;
    const md_token parent = translate_cell(state, COL_CUSTOM_DEBUG_Parent, row);
    const uint8_t *kind = md_guid(&file->md, COL_CUSTOM_DEBUG_Kind, row);

    if (parent == 0 || kind == NULL || symbols_custom_kind(file, row) == CUSTOM_SOURCE_LINK) {
        return CLR_OK;
    }
    TRY(copy_custom_blob(&state->blobs, row));
    if (!state->blobs.lacks_row) {
        symbol_writer_add_custom(state->writer, parent, kind, buffer_span(&state->blobs.output));
    }
    return CLR_OK;
}

static clr_status copy_tables(symbol_copier *state)
{
    /* Each comes after the tables that it refers to. */
    static const struct {
        table_id table;
        clr_status (*copy)(symbol_copier *state, md_token row);
    } steps[] = {
        {TABLE_DOCUMENT, copy_document},           {TABLE_METHOD_DEBUG, copy_points},
        {TABLE_IMPORT_SCOPE, copy_imports},        {TABLE_LOCAL_SCOPE, copy_scope},
        {TABLE_STATE_MACHINE, copy_state_machine}, {TABLE_CUSTOM_DEBUG, copy_custom},
    };
    const metadata *md = &state->blobs.file->md;

    for (table_id table = TABLE_DOCUMENT; table < TABLE_COUNT; table++) {
        state->copies[table] =
            ARENA_ARRAY(&state->scratch, md_token, (size_t)md_row_count(md, table) + 1);
        TRY(allocated(state->copies[table] != NULL, state->blobs.error));
    }
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        for (uint32_t row = 1; row <= md_row_count(md, steps[i].table); row++) {
            TRY(steps[i].copy(state, make_token(steps[i].table, row)));
        }
    }
    return CLR_OK;
}

clr_status symbols_copy(const symbol_file *file, const token_translator *translator,
                        symbol_writer *writer, clr_error *error)
{
    symbol_copier state = {.module = translator, .writer = writer};

    state.blobs = (blob_copier){.file = file,
                                .translator = {translate, &state},
                                .heaps = &writer->md,
                                .output = buffer_create(&state.scratch),
                                .budget = UINT64_MAX,
                                .error = error};
    const clr_status status = copy_tables(&state);

    arena_destroy(&state.scratch);
    return status;
}
