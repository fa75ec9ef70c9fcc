/* Opens metadata: finds the streams (ECMA-335 II.24.2) and works out where every column lies. */
#include "metadata/reader.h"

#include "base/cursor.h"

enum {
    TABLE_MASK_BITS = 64,
    STREAM_ALIGNMENT = 4,
};

typedef struct {
    byte_span tables;
    bool has_wide_columns; /* A "#JTD" stream makes every index four bytes. */
    bool is_of_pdb;
} table_stream;

static void keep_stream(metadata *md, table_stream *stream, const char *name, byte_span content)
{
    if (strcmp(name, "#~") == 0 || strcmp(name, "#-") == 0) {
        stream->tables = content;
        md->is_uncompressed = name[1] == '-';
    } else if (strcmp(name, "#Strings") == 0) {
        /* Dropping an unterminated end makes every index within the heap a C string. */
        while (content.size > 0 && content.bytes[content.size - 1] != 0) {
            content.size--;
        }
        md->strings = content;
    } else if (strcmp(name, "#US") == 0) {
        md->user_strings = content;
    } else if (strcmp(name, "#Blob") == 0) {
        md->blobs = content;
    } else if (strcmp(name, "#GUID") == 0) {
        md->guids = content;
    } else if (strcmp(name, "#Pdb") == 0 && stream->is_of_pdb) {
        md->pdb = content;
    } else if (strcmp(name, "#JTD") == 0) {
        stream->has_wide_columns = true;
    }
}

static clr_status read_stream_header(cursor *input, metadata *md, table_stream *stream)
{
    const byte_span root = span_of(input->bytes, input->size);
    const uint8_t *place = NULL;
    const char *name = NULL;
    byte_span content = {0};

    TRY(cursor_take(input, 8, "a metadata stream header", &place));
    TRY(cursor_text(input, "a metadata stream's name", &name));
    TRY(cursor_skip(input, -(strlen(name) + 1) % STREAM_ALIGNMENT, "a metadata stream's name"));
    if (!span_slice(root, load_u32(place), load_u32(place + 4), &content)) {
        return clr_fail(
            input->error, CLR_BAD_IMAGE,
            "metadata stream %.32s (%u bytes at 0x%x) runs past the metadata's %zu bytes", name,
            load_u32(place + 4), load_u32(place), root.size);
    }
    keep_stream(md, stream, name, content);
    return CLR_OK;
}

static clr_status read_streams(byte_span root, metadata *md, table_stream *stream, clr_error *error)
{
    cursor input = cursor_create(root, error);
    const uint8_t *header = NULL;
    byte_span version = {0};
    uint16_t count = 0;

    TRY(cursor_take(&input, 16, "the metadata root", &header));
    if (load_u32(header) != METADATA_SIGNATURE) {
        return clr_fail(error, CLR_BAD_IMAGE, "the metadata does not start with \"BSJB\"");
    }
    TRY(cursor_span(&input, load_u32(header + 12), "the metadata's version", &version));
    if (version.size != 0 && memchr(version.bytes, 0, version.size) == NULL) {
        return clr_fail(error, CLR_BAD_IMAGE, "the metadata's version has no terminator");
    }
    md->version = version.size == 0 ? "" : (const char *)version.bytes;

    TRY(cursor_skip(&input, 2, "the metadata's flags"));
    TRY(cursor_u16(&input, "the metadata's stream count", &count));
    for (uint16_t i = 0; i < count; i++) {
        TRY(read_stream_header(&input, md, stream));
    }
    if (stream->tables.bytes == NULL) {
        return clr_fail(error, CLR_BAD_IMAGE, "the metadata has no table stream");
    }
    if (stream->is_of_pdb && md->pdb.size < PDB_STREAM_ROW_COUNTS) {
        return clr_fail(error, CLR_BAD_IMAGE, "the metadata has no #Pdb stream");
    }
    return CLR_OK;
}

static clr_status read_row_counts(cursor *input, uint64_t present, metadata *md)
{
    for (unsigned table = 0; table < TABLE_MASK_BITS; table++) {
        uint32_t count = 0;

        if ((present >> table & 1) != 0) {
            TRY(cursor_u32(input, "a table's row count", &count));
        }
        if (count != 0 && md->pdb.size != 0 && !table_is_for_debugging((table_id)table)) {
            return clr_fail(input->error, CLR_UNSUPPORTED,
                            "the metadata has table 0x%02x, which is not one of a PDB", table);
        }
        if (count != 0 && md->pdb.size == 0 && table > TABLE_GENERIC_PARAM_CONSTRAINT) {
            return clr_fail(input->error, CLR_UNSUPPORTED,
                            "the metadata has table 0x%02x, which ECMA-335 does not define", table);
        }
        if (count > ROW_LIMIT) {
            return clr_fail(input->error, CLR_BAD_IMAGE,
                            "the %s table claims %u rows, more than a token can name",
                            table_schemas[table].name, count);
        }
        if (table < TABLE_COUNT) {
            md->row_counts[table] = count;
        }
    }
    return CLR_OK;
}

static clr_status place_table(cursor *input, metadata *md, table_id table,
                              const uint32_t *index_limits, uint8_t heap_sizes, bool is_wide)
{
    const column_id first = table_first_column(table);
    const column_id end = table_first_column((table_id)(table + 1));
    const uint32_t row_count = md->row_counts[table];
    const uint8_t *cell = NULL;
    unsigned row_size = 0;

    for (column_id column = first; column < end; column++) {
        const bool widened = is_wide && column_schemas[column].kind != KIND_U16;

        md->columns[column].width = widened ? 4 : column_width(column, index_limits, heap_sizes);
        row_size += md->columns[column].width;
    }
    if (cursor_take(input, (uint64_t)row_size * row_count, "a table", &cell) != CLR_OK) {
        return clr_fail(input->error, CLR_BAD_IMAGE,
                        "the %s table's %u rows run past the end of the table stream",
                        table_schemas[table].name, row_count);
    }
    for (column_id column = first; column < end && row_count != 0; column++) {
        md->columns[column].first = cell;
        md->columns[column].row_count = row_count;
        md->columns[column].row_size = (uint8_t)row_size;
        cell += md->columns[column].width;
    }
    return CLR_OK;
}

static clr_status read_tables(const table_stream *stream, metadata *md, clr_error *error)
{
    cursor input = cursor_create(stream->tables, error);
    uint32_t index_limits[TABLE_COUNT];
    const uint8_t *header = NULL;

    TRY(cursor_take(&input, 24, "the table stream's header", &header));
    md->major_version = header[4];
    md->minor_version = header[5];
    md->sorted = load_u64(header + 16);

    const uint8_t heap_sizes = header[6];
    TRY(read_row_counts(&input, load_u64(header + 8), md));
    if (heap_sizes & HEAP_EXTRA_DATA) {
        TRY(cursor_skip(&input, 4, "the table stream's extra data"));
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        index_limits[table] = md_index_limit(md, table);
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        TRY(place_table(&input, md, table, index_limits, heap_sizes, stream->has_wide_columns));
    }
    if (md->row_counts[TABLE_MODULE] == 0 && !stream->is_of_pdb) {
        return clr_fail(error, CLR_BAD_IMAGE, "the metadata has no Module row");
    }
    return CLR_OK;
}

/* Sets each table's sorted bit from its rows, unless compressed metadata already claims it. */
static void find_sorted_tables(metadata *md)
{
    const uint64_t claimed = md->is_uncompressed ? 0 : md->sorted;

    md->sorted = 0;
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (table_schemas[table].key < 0) {
            continue;
        }

        const column_id key = table_first_column(table) + (column_id)table_schemas[table].key;
        uint32_t row = (claimed >> table & 1) != 0 ? md->row_counts[table] : 1;
        while (row < md->row_counts[table] &&
               md_value(md, key, row) <= md_value(md, key, row + 1)) {
            row++;
        }
        md->sorted |= (uint64_t)(row >= md->row_counts[table]) << table;
    }
}

static clr_status invert_pointer_table(arena *memory, metadata *md, table_id table,
                                       clr_error *error)
{
    const table_id pointers = table_pointer_table(table);

    if (md_row_count(md, pointers) == 0) {
        return CLR_OK;
    }

    uint32_t *positions = ARENA_ARRAY(memory, uint32_t, (size_t)md->row_counts[table] + 1);
    TRY(allocated(positions != NULL, error));
    for (uint32_t position = 1; position <= md->row_counts[pointers]; position++) {
        const uint32_t row = md_value(md, table_first_column(pointers), position);

        if (row - 1 >= md->row_counts[table] || positions[row] != 0) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "%s row %u names %s row %u, which is missing or already listed",
                            table_schemas[pointers].name, position, table_schemas[table].name, row);
        }
        positions[row] = position;
    }
    md->positions[table] = positions;
    return CLR_OK;
}

static clr_status read_root(arena *memory, byte_span root, bool is_pdb, metadata *md,
                            clr_error *error)
{
    table_stream stream = {.is_of_pdb = is_pdb};

    *md = (metadata){0};
    TRY(read_streams(root, md, &stream, error));
    TRY(read_tables(&stream, md, error));
    find_sorted_tables(md);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        TRY(invert_pointer_table(memory, md, table, error));
    }
    return CLR_OK;
}

clr_status metadata_read(arena *memory, byte_span root, metadata *md, clr_error *error)
{
    const clr_status status = read_root(memory, root, false, md, error);

    if (status != CLR_OK) {
        *md = (metadata){0}; /* Half-read metadata may count rows that it has not placed. */
    }
    return status;
}

clr_status metadata_read_pdb(byte_span root, metadata *md, clr_error *error)
{
    /* Only pointer tables need memory, and a PDB has none. */
    const clr_status status = read_root(NULL, root, true, md, error);

    if (status != CLR_OK) {
        *md = (metadata){0};
    }
    return status;
}
