/* Checks every cell of a table against the schema, so that damage is refused and not misread. */
#include <stdlib.h>

#include "metadata/query.h"

enum {
    TAG_VALUE_LIMIT = 32 /* The widest tag has five bits. */
};

/* II.22 lets only the first four be nil. Mono's ilasm leaves a constraint nil when it is an array
 * type; that spoils only the uses of its generic parameter (tests/verify/generics.il). The last
 * three are a PDB's. */
static bool may_be_nil(column_id column)
{
    return column == COL_TYPE_REF_ResolutionScope || column == COL_TYPE_DEF_Extends ||
           column == COL_EVENT_EventType || column == COL_MANIFEST_RESOURCE_Implementation ||
           column == COL_GENERIC_PARAM_CONSTRAINT_Constraint ||
           column == COL_METHOD_DEBUG_Document || column == COL_LOCAL_SCOPE_ImportScope ||
           column == COL_IMPORT_SCOPE_Parent;
}

/* Each of these returns the first row whose cell is wrong, or 0. Every tool starts with them, so
 * they step through a copy of the column's description, which can stay in registers. */

static uint32_t find_index_past(column_cells cells, size_t largest)
{
    /* A column is often too narrow to hold an index that is out of range. */
    for (uint32_t i = 0; (cells.width > 2 || largest < UINT16_MAX) && i < cells.row_count; i++) {
        if (cells_at(cells, i) > largest) {
            return i + 1;
        }
    }
    return 0;
}

static uint32_t find_bad_blob(column_cells cells, byte_span heap)
{
    enum {
        SHORT_ENTRY_LIMIT = 0x80 /* One byte of length, and what that can count. */
    };
    const size_t roomy_end = heap.size - MIN_OF(heap.size, SHORT_ENTRY_LIMIT);
    byte_span blob;

    for (uint32_t i = 0; i < cells.row_count; i++) {
        const uint32_t index = cells_at(cells, i);

        if ((index >= roomy_end || heap.bytes[index] >= SHORT_ENTRY_LIMIT) &&
            !heap_entry(heap, index, &blob)) {
            return i + 1;
        }
    }
    return 0;
}

static uint32_t find_bad_reference(const metadata *md, column_id column)
{
    /* An editor removes a row of uncompressed metadata by clearing its references. */
    const bool allows_nil = md->is_uncompressed || may_be_nil(column);
    const column_schema *schema = &column_schemas[column];
    const coded_schema one_table = {.tag_count = 1, .tables = {schema->target}};
    const coded_schema *coded =
        schema->kind == KIND_CODED ? &coded_schemas[schema->target] : &one_table;
    const column_cells cells = md->columns[column];
    const uint32_t tag_bits = coded->tag_bits;
    uint32_t row_counts[TAG_VALUE_LIMIT] = {0};

    for (uint32_t tag = 0; tag < coded->tag_count; tag++) {
        row_counts[tag] = md_index_limit(md, (table_id)coded->tables[tag]);
    }
    for (uint32_t i = 0; i < cells.row_count; i++) {
        const uint32_t value = cells_at(cells, i);

        if ((value >> tag_bits) - 1 >= row_counts[value & ((UINT32_C(1) << tag_bits) - 1)] &&
            !(allows_nil && md_reference(md, column, i + 1) == 0)) {
            return i + 1;
        }
    }
    return 0;
}

static uint32_t find_bad_list(const metadata *md, column_id column)
{
    const table_id target = (table_id)column_schemas[column].target;
    const uint32_t end =
        md->row_counts[md->positions[target] != NULL ? table_pointer_table(target) : target] + 1;
    const column_cells cells = md->columns[column];
    uint32_t previous = 1;

    for (uint32_t i = 0; i < cells.row_count; i++) {
        const uint32_t stored = cells_at(cells, i);
        const uint32_t start = stored == 0 ? end : stored;

        if (start < previous || start > end) {
            return i + 1;
        }
        previous = start;
    }
    return 0;
}

static uint32_t find_unsorted(column_cells cells)
{
    uint32_t previous = 0;

    for (uint32_t i = 0; i < cells.row_count; i++) {
        const uint32_t value = cells_at(cells, i);

        if (value < previous) {
            return i + 1;
        }
        previous = value;
    }
    return 0;
}

/* Fails if row, the result of one of the searches above, is not 0. */
static clr_status refuse(const metadata *md, column_id column, uint32_t row, const char *fault,
                         clr_error *error)
{
    const column_schema *schema = &column_schemas[column];

    if (row == 0) {
        return CLR_OK;
    }
    return clr_fail(error, CLR_BAD_IMAGE, "the metadata is damaged: %s row %u has %s 0x%x, %s",
                    table_schemas[schema->table].name, row, schema->name, md_value(md, column, row),
                    fault);
}

static clr_status check_column(const metadata *md, column_id column, clr_error *error)
{
    switch ((column_kind)column_schemas[column].kind) {
    case KIND_STRING:
        return refuse(md, column,
                      find_index_past(md->columns[column], MAX_OF(md->strings.size, 1) - 1),
                      "which is outside the #Strings heap", error);
    case KIND_GUID:
        return refuse(md, column, find_index_past(md->columns[column], md->guids.size / GUID_SIZE),
                      "which is outside the #GUID heap", error);
    case KIND_BLOB:
        return refuse(md, column, find_bad_blob(md->columns[column], md->blobs),
                      "which is outside the #Blob heap", error);
    case KIND_ROW:
    case KIND_CODED:
        return refuse(md, column, find_bad_reference(md, column), "which names no row", error);
    case KIND_LIST:
        return refuse(md, column, find_bad_list(md, column),
                      "which is out of order or past the end of its table", error);
    case KIND_U16:
    case KIND_U32:
        break;
    }
    return CLR_OK;
}

static clr_status check_table(const metadata *md, table_id table, clr_error *error)
{
    const column_id first = table_first_column(table);
    const column_id end = table_first_column((table_id)(table + 1));

    for (column_id column = first; column < end; column++) {
        TRY(check_column(md, column, error));
    }
    if ((md->sorted >> table & 1) == 0) {
        return CLR_OK;
    }

    const column_id key = first + (column_id)table_schemas[table].key;
    return refuse(md, key, find_unsorted(md->columns[key]), "which breaks the table's sorted order",
                  error);
}

/* outer holds the row that encloses each row of table, or 0. */
static clr_status check_depths(const metadata *md, table_id table, const uint32_t *outer,
                               clr_error *error)
{
    for (uint32_t row = 1; row <= md_row_count(md, table); row++) {
        uint32_t next = outer[row];

        for (uint32_t depth = 1; next != 0 && next != row && depth < TYPE_NESTING_LIMIT; depth++) {
            next = outer[next];
        }
        if (next == row) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "the metadata is damaged: %s %s is nested in itself",
                            table_schemas[table].name, md_name(md, make_token(table, row)));
        }
        if (next != 0) {
            return clr_fail(error, CLR_OVER_LIMIT, "type %s is nested more than %d deep",
                            md_name(md, make_token(table, row)), TYPE_NESTING_LIMIT);
        }
    }
    return CLR_OK;
}

/* An object's NestedClass table is unsorted, so it is read once and not searched. Of two rows for
 * one type, a search would find the first. */
static void list_enclosing_rows(const metadata *md, table_id table, uint32_t *outer)
{
    if (table != TABLE_TYPE_DEF) {
        for (uint32_t row = 1; row <= md_row_count(md, table); row++) {
            outer[row] = token_row(md_enclosing_type(md, make_token(table, row)));
        }
        return;
    }
    for (uint32_t row = md_row_count(md, TABLE_NESTED_CLASS); row > 0; row--) {
        outer[token_row(md_reference(md, COL_NESTED_CLASS_NestedClass, row))] =
            token_row(md_reference(md, COL_NESTED_CLASS_EnclosingClass, row));
    }
}

static clr_status check_nesting(const metadata *md, table_id table, clr_error *error)
{
    uint32_t *outer = calloc((size_t)md_row_count(md, table) + 1, sizeof *outer);

    TRY(allocated(outer != NULL, error));
    list_enclosing_rows(md, table, outer);

    const clr_status status = check_depths(md, table, outer, error);
    free(outer);
    return status;
}

clr_status metadata_check(const metadata *md, clr_error *error)
{
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        TRY(md->row_counts[table] == 0 ? CLR_OK : check_table(md, table, error));
    }
    TRY(check_nesting(md, TABLE_TYPE_DEF, error));
    TRY(check_nesting(md, TABLE_TYPE_REF, error));
    return check_nesting(md, TABLE_EXPORTED_TYPE, error);
}
