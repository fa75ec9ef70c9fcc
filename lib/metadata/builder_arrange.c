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
    bool types_move; /* Some type has a new token, so signatures must be rewritten. */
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

/* Lists the kept rows of a table with their keys. The high half of a key is the owner's row, or the
 * sorting column as it will be stored; the low half is the number of a parameter. */
static uint32_t list_kept_rows(const arranger *state, table_id table, placed_row *out)
{
    const builder_table *rows = &state->source->tables[table];
    const size_t stride = rows->column_count + 1U;
    const int key = is_member_table(table) ? rows->column_count : table_schemas[table].key;
    const bool is_coded = !is_member_table(table) && key >= 0 &&
                          column_schemas[rows->first_column + key].kind == KIND_CODED;
    const int number = table == TABLE_PARAM           ? COL_PARAM_Sequence - COL_PARAM_Flags
                       : table == TABLE_GENERIC_PARAM ? 0
                                                      : -1;
    uint32_t count = 0;

    for (uint32_t row = 1; row <= rows->row_count; row++) {
        const uint32_t *cells = rows->cells.items + (row - 1) * stride;

        if (state->map->rows[table][row] != make_token(table, row)) {
            continue;
        }
        const md_token target = key < 0 ? 0 : token_map_get(state->map, cells[key]);
        uint32_t stored = token_row(target);

        if (is_coded) {
            coded_encode((coded_id)column_schemas[rows->first_column + key].target, target,
                         &stored);
        }
        out[count++] = (placed_row){
            .key = (uint64_t)stored << 32 | (number < 0 ? 0 : cells[number]), .row = row};
    }
    return count;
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
    bool is_in_order = true;

    TRY(allocated(order != NULL && wishes != NULL, state->error));
    const uint32_t count = list_kept_rows(state, table, order);

    for (uint32_t row = 1; row <= row_count; row++) {
        wishes[row] = state->map->rows[table][row];
    }
    for (uint32_t i = 1; i < count; i++) {
        is_in_order = is_in_order && order[i - 1].key <= order[i].key;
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

static bool any_type_moves(const arranger *state)
{
    static const table_id tables[] = {TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_TYPE_SPEC};

    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (uint32_t row = 1; row <= builder_row_count(state->source, tables[i]); row++) {
            const md_token token = state->map->rows[tables[i]][row];

            if (token != 0 && token != make_token(tables[i], row)) {
                return true;
            }
        }
    }
    return false;
}

static clr_status renumber_token(void *context, md_token *token)
{
    *token = token_map_get(context, *token);
    return CLR_OK;
}

static clr_status copy_blob(arranger *state, blob_format format, uint32_t *cell)
{
    const bool has_tokens = state->types_move && (format == BLOB_SIGNATURE || format == BLOB_TYPE);
    uint32_t unshared = 0;
    uint32_t *copied = (has_tokens && format == BLOB_TYPE) || *cell == 0
                           ? &unshared
                           : &state->copied_blobs[has_tokens][*cell / 2];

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
    /* The source holds each blob once, so the copy needs no search for an equal one. */
    buffer *heap = &state->result->blobs.bytes;

    *cell = *copied = blob.size == 0 ? 0 : (uint32_t)heap->size;
    if (blob.size != 0) {
        buffer_put_compressed(heap, (uint32_t)blob.size);
        buffer_put(heap, blob.bytes, blob.size);
    }
    return CLR_OK;
}

/* Likewise for a string. */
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

/* Gives each row the new number of the first member whose owner is that row or a later one. */
static void fill_list_column(const arranger *state, table_id members, uint32_t *cell, size_t stride,
                             uint32_t count)
{
    uint32_t next = 0;

    for (uint32_t row = 1; row <= count; row++, cell += stride) {
        while (next < state->kept_count[members] && state->order[members][next].key >> 32 < row) {
            next++;
        }
        *cell = next + 1;
    }
}

/* Translates count cells, which are stride apart. A column at a time keeps each loop simple. */
static clr_status update_column(arranger *state, const column_schema *column, uint32_t *cell,
                                size_t stride, uint32_t count)
{
    const uint32_t *end = cell + stride * count;

    switch ((column_kind)column->kind) {
    case KIND_STRING:
        for (; cell != end; cell += stride) {
            *cell = copy_string(state, *cell);
        }
        break;
    case KIND_BLOB:
        for (; cell != end; cell += stride) {
            TRY(copy_blob(state, (blob_format)column->target, cell));
        }
        break;
    case KIND_ROW:
    case KIND_CODED:
        for (; cell != end; cell += stride) {
            *cell = token_map_get(state->map, *cell);
        }
        break;
    case KIND_LIST:
        fill_list_column(state, (table_id)column->target, cell, stride, count);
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
    const builder_table *old = &state->source->tables[table];
    builder_table *rows = &state->result->tables[table];
    const uint32_t count = state->kept_count[table];
    const size_t stride = rows->column_count + 1U;

    if (count == 0) {
        return CLR_OK;
    }
    /* The spare row keeps the end of each column inside the array. */
    TRY(allocated(VECTOR_RESERVE(state->result->memory, &rows->cells, ((size_t)count + 1) * stride),
                  state->error));
    rows->row_count = count;
    rows->cells.count = count * stride;
    for (size_t i = 0; i < count; i++) {
        uint32_t *cells = rows->cells.items + i * stride;

        memcpy(cells, old->cells.items + (state->order[table][i].row - 1) * stride,
               stride * sizeof *cells);
        cells[stride - 1] = token_map_get(state->map, cells[stride - 1]);
    }
    for (size_t i = 0; i < rows->column_count; i++) {
        TRY(update_column(state, &column_schemas[rows->first_column + i], rows->cells.items + i,
                          stride, count));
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
    TRY(number_rows(state));
    state->types_move = any_type_moves(state);
    for (size_t i = 0; i < (state->types_move ? COUNT_OF(state->copied_blobs) : 1); i++) {
        state->copied_blobs[i] =
            ARENA_ARRAY(&state->scratch, uint32_t, state->source->blobs.bytes.size / 2 + 1);
        TRY(allocated(state->copied_blobs[i] != NULL, state->error));
    }
    buffer_reserve(&result->strings.bytes, state->source->strings.bytes.size);
    buffer_reserve(&result->blobs.bytes, state->source->blobs.bytes.size);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        TRY(copy_table(state, table));
    }
    add_member_map(result, TABLE_EVENT_MAP, TABLE_EVENT);
    add_member_map(result, TABLE_PROPERTY_MAP, TABLE_PROPERTY);
    result->version = state->source->version;
    result->user_strings.bytes = state->source->user_strings.bytes;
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
