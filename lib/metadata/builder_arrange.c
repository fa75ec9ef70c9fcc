/* Puts a builder's rows in the order that II.22 requires, and renumbers their tokens. */
#include <stdlib.h>

#include "metadata/builder.h"
#include "metadata/rewrite.h"

typedef struct {
    uint64_t key;
    uint32_t row;
} placed_row;

typedef struct {
    const md_builder *source;
    md_builder *result;
    token_map *map;
    token_map wishes;               /* What map held on entry. */
    placed_row *order[TABLE_COUNT]; /* The kept rows, in their new order. */
    uint32_t kept_count[TABLE_COUNT];
    arena scratch;
    buffer signature;
    clr_error *error;

    /* What each entry of the source's heaps became, or 0. An entry takes two bytes or more, so half
     * its index tells it apart. A blob has a place as data and one as a signature. */
    uint32_t *copied_strings;
    uint32_t *copied_blobs[2];
} arranger;

/* Each comes after the tables whose new numbers its key holds. */
static const table_id dependent_tables[] = {
    TABLE_FIELD,
    TABLE_METHOD_DEF,
    TABLE_PARAM,
    TABLE_EVENT,
    TABLE_PROPERTY,
    TABLE_INTERFACE_IMPL,
    TABLE_CONSTANT,
    TABLE_FIELD_MARSHAL,
    TABLE_DECL_SECURITY,
    TABLE_CLASS_LAYOUT,
    TABLE_FIELD_LAYOUT,
    TABLE_METHOD_SEMANTICS,
    TABLE_METHOD_IMPL,
    TABLE_IMPL_MAP,
    TABLE_FIELD_RVA,
    TABLE_NESTED_CLASS,
    TABLE_GENERIC_PARAM,
    TABLE_GENERIC_PARAM_CONSTRAINT,
    TABLE_CUSTOM_ATTRIBUTE,
};

static bool is_member_table(table_id table)
{
    return table_pointer_table(table) != TABLE_NONE;
}

/* The high half is the owner's row or the sorting column as it will be stored. */
static uint64_t sort_key(const arranger *state, md_token row)
{
    const md_builder *source = state->source;
    const table_id table = token_table(row);

    if (is_member_table(table)) {
        const md_token owner = token_map_get(state->map, builder_owner(source, row));

        return (uint64_t)token_row(owner) << 32 | builder_get(source, COL_PARAM_Sequence, row);
    }
    if (table_schemas[table].key < 0) {
        return 0;
    }

    const column_id column =
        (column_id)(source->tables[table].first_column + table_schemas[table].key);
    const md_token target = token_map_get(state->map, builder_get(source, column, row));
    uint32_t stored = token_row(target);
    if (column_schemas[column].kind == KIND_CODED) {
        coded_encode((coded_id)column_schemas[column].target, target, &stored);
    }
    return (uint64_t)stored << 32 | builder_get(source, COL_GENERIC_PARAM_Number, row);
}

static int compare_placed(const void *first, const void *second)
{
    const placed_row *a = first;
    const placed_row *b = second;

    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->row < b->row ? -1 : 1;
}

static clr_status number_table(arranger *state, table_id table)
{
    const uint32_t row_count = builder_row_count(state->source, table);
    placed_row *order = ARENA_ARRAY(&state->scratch, placed_row, row_count);
    md_token *wishes = ARENA_ARRAY(&state->scratch, md_token, (size_t)row_count + 1);
    uint32_t count = 0;
    bool is_in_order = true;

    TRY(allocated(order != NULL && wishes != NULL, state->error));
    for (uint32_t row = 1; row <= row_count; row++) {
        wishes[row] = state->map->rows[table][row];
        if (wishes[row] == make_token(table, row)) {
            order[count] = (placed_row){.key = sort_key(state, wishes[row]), .row = row};
            is_in_order = is_in_order && (count == 0 || order[count - 1].key <= order[count].key);
            count++;
        }
    }
    if (!is_in_order) {
        qsort(order, count, sizeof *order, compare_placed);
    }
    for (uint32_t i = 0; i < count; i++) {
        state->map->rows[table][order[i].row] = make_token(table, i + 1);
    }
    state->wishes.rows[table] = wishes;
    state->order[table] = order;
    state->kept_count[table] = count;
    return CLR_OK;
}

static clr_status number_rows(arranger *state)
{
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (!is_member_table(table) && table_schemas[table].key < 0) {
            TRY(number_table(state, table));
        }
    }
    for (size_t i = 0; i < COUNT_OF(dependent_tables); i++) {
        TRY(number_table(state, dependent_tables[i]));
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        for (uint32_t row = 1; row <= builder_row_count(state->source, table); row++) {
            const md_token wish = state->wishes.rows[table][row];

            if (wish != make_token(table, row)) {
                state->map->rows[table][row] = token_map_get(state->map, wish);
            }
        }
    }
    return CLR_OK;
}

static clr_status renumber_token(void *context, md_token *token)
{
    *token = token_map_get(context, *token);
    return CLR_OK;
}

static clr_status copy_blob(arranger *state, blob_format format, uint32_t *cell)
{
    const bool has_tokens = format == BLOB_SIGNATURE || format == BLOB_TYPE;
    uint32_t unshared = 0;
    uint32_t *copied =
        format == BLOB_TYPE || *cell == 0 ? &unshared : &state->copied_blobs[has_tokens][*cell / 2];

    if (*copied != 0) {
        *cell = *copied;
        return CLR_OK;
    }

    byte_span blob = builder_blob(state->source, *cell);
    if (has_tokens) {
        signature_rewriter rewriter = {
            .visit = renumber_token, .context = state->map, .output = &state->signature};

        state->signature.size = 0;
        TRY(signature_rewrite(&rewriter, format, blob, state->error));
        blob = buffer_span(&state->signature);
    }
    *cell = *copied = builder_add_blob(state->result, blob);
    return CLR_OK;
}

/* The source holds each string once, so the copy needs no search for an equal one. */
static uint32_t copy_string(arranger *state, uint32_t index)
{
    uint32_t *copied = &state->copied_strings[index / 2];
    buffer *heap = &state->result->strings.bytes;

    if (index != 0 && *copied == 0) {
        const char *text = builder_string(state->source, index);

        *copied = (uint32_t)heap->size;
        buffer_put(heap, text, strlen(text) + 1);
    }
    return index == 0 ? 0 : *copied;
}

/* Returns the new number of the first member whose owner is at or after owner_row. */
static uint32_t list_start(const arranger *state, table_id members, uint32_t owner_row)
{
    uint32_t low = 0;
    uint32_t high = state->kept_count[members];

    while (low < high) {
        const uint32_t middle = (low + high) / 2;

        if (state->order[members][middle].key >> 32 < owner_row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low + 1;
}

static clr_status copy_cell(arranger *state, const column_schema *column, uint32_t new_row,
                            uint32_t *cell)
{
    switch ((column_kind)column->kind) {
    case KIND_STRING:
        *cell = copy_string(state, *cell);
        break;
    case KIND_BLOB:
        return copy_blob(state, (blob_format)column->target, cell);
    case KIND_ROW:
    case KIND_CODED:
        *cell = token_map_get(state->map, *cell);
        break;
    case KIND_LIST:
        *cell = list_start(state, (table_id)column->target, new_row);
        break;
    case KIND_U16:
    case KIND_U32:
    case KIND_GUID:
        break;
    }
    return CLR_OK;
}

static clr_status copy_table(arranger *state, table_id table)
{
    const builder_table *rows = &state->source->tables[table];

    TRY(allocated(VECTOR_RESERVE(state->result->memory, &state->result->tables[table].cells,
                                 (size_t)state->kept_count[table] * (rows->column_count + 1U)),
                  state->error));
    for (uint32_t i = 0; i < state->kept_count[table]; i++) {
        const md_token row = make_token(table, state->order[table][i].row);
        const uint32_t *old = builder_row(state->source, row);
        uint32_t cells[TABLE_COLUMN_LIMIT] = {0};

        for (size_t j = 0; j < rows->column_count; j++) {
            cells[j] = old[j];
            TRY(copy_cell(state, &column_schemas[rows->first_column + j], i + 1, &cells[j]));
        }
        builder_add_row(state->result, table, token_map_get(state->map, old[rows->column_count]),
                        cells);
    }
    return CLR_OK;
}

/* Adds an EventMap or PropertyMap row for each type that has such members. */
static void add_member_map(md_builder *result, table_id map, table_id members)
{
    md_token previous = 0;

    for (uint32_t row = 1; row <= builder_row_count(result, members); row++) {
        const md_token owner = builder_owner(result, make_token(members, row));

        if (owner != previous) {
            builder_add_row(result, map, 0, (const uint32_t[TABLE_COLUMN_LIMIT]){owner, row});
        }
        previous = owner;
    }
}

static clr_status arrange(arranger *state)
{
    md_builder *result = state->result;

    TRY(builder_status(state->source, state->error));
    state->copied_strings =
        ARENA_ARRAY(&state->scratch, uint32_t, state->source->strings.bytes.size / 2 + 1);
    TRY(allocated(state->copied_strings != NULL, state->error));
    for (size_t i = 0; i < COUNT_OF(state->copied_blobs); i++) {
        state->copied_blobs[i] =
            ARENA_ARRAY(&state->scratch, uint32_t, state->source->blobs.bytes.size / 2 + 1);
        TRY(allocated(state->copied_blobs[i] != NULL, state->error));
    }
    TRY(number_rows(state));
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        TRY(copy_table(state, table));
    }
    add_member_map(result, TABLE_EVENT_MAP, TABLE_EVENT);
    add_member_map(result, TABLE_PROPERTY_MAP, TABLE_PROPERTY);
    result->version = state->source->version;
    result->user_strings.bytes.size = 0;
    buffer_put_span(&result->user_strings.bytes, buffer_span(&state->source->user_strings.bytes));
    buffer_put_span(&result->guids, buffer_span(&state->source->guids));
    return builder_status(result, state->error);
}

clr_status builder_arrange(const md_builder *source, token_map *map, md_builder *result,
                           clr_error *error)
{
    arranger state = {.source = source, .result = result, .map = map, .error = error};

    state.signature = buffer_create(&state.scratch);

    const clr_status status = arrange(&state);
    arena_destroy(&state.scratch);
    return status;
}
