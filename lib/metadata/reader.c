/* Heap entries, member lists and searches over open metadata. */
#include "metadata/reader.h"

#include "base/cursor.h"

bool heap_entry(byte_span heap, uint32_t index, byte_span *out)
{
    uint32_t length = 0;

    *out = span_of("", 0);
    if (index >= heap.size) {
        return index == 0; /* The empty entry needs no heap. */
    }
    if (heap.bytes[index] < 0x80) {
        return span_slice(heap, (uint64_t)index + 1, heap.bytes[index], out);
    }

    cursor input = {.bytes = heap.bytes, .size = heap.size, .offset = index};
    return cursor_compressed(&input, "a length", &length) == CLR_OK &&
           span_slice(heap, input.offset, length, out);
}

byte_span md_blob(const metadata *md, column_id column, uint32_t row)
{
    byte_span blob;

    heap_entry(md->blobs, md_value(md, column, row), &blob);
    return blob;
}

const uint8_t *md_guid(const metadata *md, column_id column, uint32_t row)
{
    const uint32_t index = md_value(md, column, row) - 1;

    return index < md->guids.size / GUID_SIZE ? md->guids.bytes + (size_t)index * GUID_SIZE : NULL;
}

clr_status md_user_string(const metadata *md, md_token token, byte_span *out, clr_error *error)
{
    if (token_table(token) != TABLE_USER_STRING ||
        !heap_entry(md->user_strings, token_row(token), out)) {
        return clr_fail(error, CLR_BAD_IMAGE, "token 0x%08x names no string literal", token);
    }
    out->size &= ~(size_t)1; /* II.24.2.4: a flag byte follows the characters. */
    return CLR_OK;
}

static uint32_t list_length(const metadata *md, table_id table)
{
    return md->row_counts[md->positions[table] != NULL ? table_pointer_table(table) : table];
}

/* Returns where a row's list starts. Writers that cannot fit 65536 in two bytes, and some that
 * have no rows to list, store 0 for an empty list at the end. */
static uint32_t list_start(const metadata *md, column_id column, uint32_t row, uint32_t end)
{
    const uint32_t start = md_value(md, column, row);

    return start == 0 || start > end ? end : start;
}

row_list md_list(const metadata *md, column_id column, uint32_t row)
{
    const table_id table = (table_id)column_schemas[column].target;
    const uint32_t end = list_length(md, table) + 1;
    const uint32_t first = list_start(md, column, row, end);
    const uint32_t next = list_start(md, column, token_row(row) + 1, end);

    return (row_list){.table = table, .first = first, .count = next > first ? next - first : 0};
}

md_token md_list_at(const metadata *md, row_list list, uint32_t index)
{
    if (md->positions[list.table] != NULL) {
        return md_reference(md, table_first_column(table_pointer_table(list.table)),
                            list.first + index);
    }
    return make_token(list.table, list.first + index);
}

/* Returns the number by which lists know member, or 0. */
static uint32_t list_position(const metadata *md, table_id table, md_token member)
{
    if (token_table(member) != table || !md_has_row(md, member)) {
        return 0;
    }
    return md->positions[table] != NULL ? md->positions[table][token_row(member)]
                                        : token_row(member);
}

uint32_t md_list_index(const metadata *md, row_list list, md_token member)
{
    return list_position(md, list.table, member) - list.first;
}

md_token md_list_owner(const metadata *md, column_id column, md_token member)
{
    const table_id table = (table_id)column_schemas[column].target;
    const uint32_t position = list_position(md, table, member);
    uint32_t low = 0;
    const column_cells cells = md->columns[column];
    uint32_t high = position != 0 ? cells.row_count : 0;

    /* Finds the last row whose list starts at or before the member. */
    while (low < high) {
        const uint32_t middle = (low + high + 1) / 2;

        if (cells_at(cells, middle - 1) - 1 < position) { /* A start of 0 is the end. */
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low == 0 ? 0 : make_token((table_id)column_schemas[column].table, low);
}

row_search md_search(const metadata *md, column_id column, md_token target)
{
    const column_schema *schema = &column_schemas[column];
    const table_id table = (table_id)schema->table;
    row_search search = {.md = md, .column = column, .value = token_row(target), .next_row = 1};
    const bool is_possible = schema->kind == KIND_CODED
                                 ? coded_encode((coded_id)schema->target, target, &search.value)
                                 : token_table(target) == schema->target;
    uint32_t end = md->row_counts[table] + 1;

    if (!is_possible) {
        search.next_row = end;
        return search;
    }
    search.is_sorted = (md->sorted >> table & 1) != 0 &&
                       column == table_first_column(table) + (column_id)table_schemas[table].key;

    const column_cells cells = md->columns[column];
    while (search.is_sorted && search.next_row < end) {
        const uint32_t middle = (search.next_row + end) / 2;

        if (cells_at(cells, middle - 1) < search.value) {
            search.next_row = middle + 1;
        } else {
            end = middle;
        }
    }
    return search;
}

md_token md_search_next(row_search *search)
{
    while (search->next_row <= search->md->columns[search->column].row_count) {
        const uint32_t row = search->next_row++;

        if (md_value(search->md, search->column, row) == search->value) {
            return make_token((table_id)column_schemas[search->column].table, row);
        }
        if (search->is_sorted) {
            break;
        }
    }
    return 0;
}

md_token md_find(const metadata *md, column_id column, md_token target)
{
    row_search search = md_search(md, column, target);

    return md_search_next(&search);
}
