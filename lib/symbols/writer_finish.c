/* Puts the rows of a PDB in the order that the format requires, and writes the file. */
#include <stdlib.h>

#include "symbols/writer.h"

typedef struct {
    uint64_t key;
    uint32_t second_key;
    md_token row;
} sorted_row;

typedef struct {
    symbol_writer *writer;
    arena scratch;
    sorted_row *order[TABLE_COUNT];
    md_token *tokens[TABLE_COUNT]; /* What each waiting row becomes. */
} sorter;

/* Each comes after the tables whose new numbers its key holds. */
static const table_id waiting_tables[] = {TABLE_LOCAL_SCOPE, TABLE_LOCAL_VARIABLE,
                                          TABLE_LOCAL_CONSTANT, TABLE_STATE_MACHINE,
                                          TABLE_CUSTOM_DEBUG};

static md_token final_token(const sorter *state, md_token token)
{
    const md_token *tokens = state->tokens[token_table(token)];

    return tokens == NULL ? token : tokens[token_row(token)];
}

/* Scopes go by method, then by start, with the longer first. Their contents go by scope. */
static sorted_row make_key(const sorter *state, md_token row)
{
    const md_builder *rows = &state->writer->waiting;
    const md_token first_cell = builder_row(rows, row)[0];
    uint32_t parent = 0;

    switch (token_table(row)) {
    case TABLE_LOCAL_SCOPE:
        return (sorted_row){(uint64_t)first_cell << 32 |
                                builder_get(rows, COL_LOCAL_SCOPE_StartOffset, row),
                            ~builder_get(rows, COL_LOCAL_SCOPE_Length, row), row};
    case TABLE_STATE_MACHINE:
        return (sorted_row){.key = first_cell, .row = row};
    case TABLE_CUSTOM_DEBUG:
        coded_encode(CODED_HAS_CUSTOM_DEBUG, final_token(state, first_cell), &parent);
        return (sorted_row){.key = parent, .row = row};
    default:
        return (sorted_row){.key = token_row(final_token(state, builder_owner(rows, row))),
                            .row = row};
    }
}

static int compare_rows(const void *first, const void *second)
{
    const sorted_row *a = first;
    const sorted_row *b = second;

    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    if (a->second_key != b->second_key) {
        return a->second_key < b->second_key ? -1 : 1;
    }
    return (a->row > b->row) - (a->row < b->row);
}

static clr_status sort_table(sorter *state, table_id table, clr_error *error)
{
    const uint32_t count = builder_row_count(&state->writer->waiting, table);
    sorted_row *order = ARENA_ARRAY(&state->scratch, sorted_row, count);
    md_token *tokens = ARENA_ARRAY(&state->scratch, md_token, (size_t)count + 1);

    TRY(allocated(order != NULL && tokens != NULL, error));
    for (uint32_t i = 0; i < count; i++) {
        order[i] = make_key(state, make_token(table, i + 1));
    }
    qsort(order, count, sizeof *order, compare_rows);
    for (uint32_t i = 0; i < count; i++) {
        tokens[token_row(order[i].row)] = make_token(table, i + 1);
    }
    state->order[table] = order;
    state->tokens[table] = tokens;
    return CLR_OK;
}

/* Gives each scope the number of the first row that is its own or a later scope's. */
static void link_lists(sorter *state, column_id column)
{
    md_builder *md = &state->writer->md;
    const table_id members = (table_id)column_schemas[column].target;
    uint32_t next = 0;

    for (uint32_t scope = 1; scope <= builder_row_count(md, TABLE_LOCAL_SCOPE); scope++) {
        while (next < builder_row_count(md, members) && state->order[members][next].key < scope) {
            next++;
        }
        builder_set(md, column, make_token(TABLE_LOCAL_SCOPE, scope), next + 1);
    }
}

static clr_status move_rows(sorter *state, clr_error *error)
{
    symbol_writer *writer = state->writer;

    for (size_t i = 0; i < COUNT_OF(waiting_tables); i++) {
        const table_id table = waiting_tables[i];

        TRY(sort_table(state, table, error));
        for (uint32_t j = 0; j < builder_row_count(&writer->waiting, table); j++) {
            uint32_t *cells = builder_row(&writer->waiting, state->order[table][j].row);

            if (table == TABLE_CUSTOM_DEBUG) {
                cells[0] = final_token(state, cells[0]);
            }
            builder_add_row(&writer->md, table, 0, cells);
        }
    }
    link_lists(state, COL_LOCAL_SCOPE_VariableList);
    link_lists(state, COL_LOCAL_SCOPE_ConstantList);
    return builder_status(&writer->md, error);
}

clr_status symbol_writer_finish(symbol_writer *writer, byte_span *out, uint8_t **id,
                                clr_error *error)
{
    sorter state = {.writer = writer};

    TRY(allocated(!writer->is_out_of_memory && !writer->scratch.failed && !writer->stream.failed,
                  error));
    TRY(builder_status(&writer->waiting, error));
    const clr_status status = move_rows(&state, error);

    arena_destroy(&state.scratch);
    TRY(status);
    const size_t size = builder_size(&writer->md);
    uint8_t *file = arena_alloc(writer->memory, size);

    TRY(allocated(file != NULL, error));
    *id = file + builder_write(&writer->md, METADATA_FOR_IMAGE, file);
    *out = span_of(file, size);
    return CLR_OK;
}
