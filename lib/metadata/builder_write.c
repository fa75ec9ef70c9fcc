/* Writes arranged metadata in the physical format of II.24. */
#include "metadata/builder.h"

enum {
    STREAM_PDB, /* Only in a Portable PDB. */
    STREAM_TABLES,
    STREAM_STRINGS,
    STREAM_USER_STRINGS,
    STREAM_GUIDS,
    STREAM_BLOBS,
    STREAM_COUNT
};

enum {
    ROOT_FIXED_SIZE = 20,
    TABLES_HEADER_SIZE = 24,
    HEAP_MAY_HAVE_DELETIONS = 0x80, /* MSVC sets this bit of HeapSizes in every object. */
};

static const char *const stream_names[STREAM_COUNT] = {"#Pdb", "#~",    "#Strings",
                                                       "#US",  "#GUID", "#Blob"};

typedef struct {
    uint32_t row_counts[TABLE_COUNT];
    uint8_t widths[COLUMN_COUNT];
    uint8_t heap_sizes;
    size_t first_stream;
    byte_span streams[STREAM_COUNT]; /* The table stream has only a size. */
    size_t offsets[STREAM_COUNT + 1];
} metadata_layout;

static size_t padded(size_t size)
{
    return (size_t)align_up(size, 4);
}

static size_t measure_tables(const md_builder *builder, metadata_layout *layout)
{
    size_t size = TABLES_HEADER_SIZE;
    uint32_t index_limits[TABLE_COUNT];

    for (table_id table = 0; table < TABLE_COUNT; table++) {
        layout->row_counts[table] = builder_row_count(builder, table);
        index_limits[table] = layout->row_counts[table] + pdb_stream_row_count(builder->pdb, table);
        size += layout->row_counts[table] == 0 ? 0 : sizeof(uint32_t);
    }
    for (column_id column = 0; column < COLUMN_COUNT; column++) {
        layout->widths[column] = column_width(column, index_limits, layout->heap_sizes);
        size += (size_t)layout->widths[column] * layout->row_counts[column_schemas[column].table];
    }
    return size +
           1; /* Microsoft's writers end the stream with a zero, and its reader allows for it. */
}

static metadata_layout measure(const md_builder *builder)
{
    metadata_layout layout = {
        .first_stream = builder->pdb.size != 0 ? STREAM_PDB : STREAM_TABLES,
        .streams = {[STREAM_PDB] = builder->pdb,
                    [STREAM_STRINGS] = buffer_span(&builder->strings.bytes),
                    [STREAM_USER_STRINGS] = buffer_span(&builder->user_strings.bytes),
                    [STREAM_GUIDS] = buffer_span(&builder->guids),
                    [STREAM_BLOBS] = buffer_span(&builder->blobs.bytes)}};

    layout.heap_sizes =
        (uint8_t)((padded(builder->strings.bytes.size) > UINT16_MAX ? HEAP_WIDE_STRINGS : 0) |
                  (builder->guids.size > UINT16_MAX ? HEAP_WIDE_GUIDS : 0) |
                  (padded(builder->blobs.bytes.size) > UINT16_MAX ? HEAP_WIDE_BLOBS : 0));
    layout.streams[STREAM_TABLES].size = measure_tables(builder, &layout);
    layout.offsets[0] = ROOT_FIXED_SIZE + padded(strlen(builder->version) + 1);
    for (size_t i = layout.first_stream; i < STREAM_COUNT; i++) {
        layout.offsets[0] += 2 * sizeof(uint32_t) + padded(strlen(stream_names[i]) + 1);
    }
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        layout.offsets[i + 1] = layout.offsets[i] + padded(layout.streams[i].size);
    }
    return layout;
}

size_t builder_size(const md_builder *builder)
{
    return measure(builder).offsets[STREAM_COUNT];
}

static uint8_t *write_name(uint8_t *out, const char *name)
{
    memcpy(out, name, strlen(name) + 1);
    return out + padded(strlen(name) + 1);
}

static void write_root(const md_builder *builder, const metadata_layout *layout, metadata_form form,
                       uint8_t *out)
{
    store_u32(out, METADATA_SIGNATURE);
    store_u16(out + 4, 1);
    store_u16(out + 6, 1);
    store_u32(out + 12, (uint32_t)padded(strlen(builder->version) + 1));
    out = write_name(out + 16, builder->version);
    store_u16(out + 2, (uint16_t)(STREAM_COUNT - layout->first_stream));
    out += 4;
    for (size_t i = layout->first_stream; i < STREAM_COUNT; i++) {
        const bool is_uncompressed = i == STREAM_TABLES && form == METADATA_FOR_OBJECT;

        store_u32(out, (uint32_t)layout->offsets[i]);
        store_u32(out + 4, (uint32_t)(layout->offsets[i + 1] - layout->offsets[i]));
        out = write_name(out + 8, is_uncompressed ? "#-" : stream_names[i]);
    }
}

static uint32_t stored_value(const column_schema *column, uint32_t cell)
{
    uint32_t value = cell;

    if (column->kind == KIND_CODED) {
        coded_encode((coded_id)column->target, cell, &value);
    }
    return column->kind == KIND_ROW ? token_row(cell) : value;
}

/* A column at a time, so that each loop does the same to every cell. */
static uint8_t *write_rows(const builder_table *rows, const uint8_t *widths, uint8_t *out)
{
    const size_t stride = rows->column_count + 1U;
    size_t row_size = 0;
    size_t offset = 0;

    widths += rows->first_column;
    for (size_t i = 0; i < rows->column_count; i++) {
        row_size += widths[i];
    }
    for (size_t i = 0; i < rows->column_count; offset += widths[i++]) {
        const column_schema column = column_schemas[rows->first_column + i];
        const uint32_t *cells = rows->cells.items;
        const size_t count = rows->row_count;
        const bool is_wide = widths[i] == sizeof(uint32_t);

        for (size_t row = 0; row < count; row++) {
            const uint32_t value = stored_value(&column, cells[row * stride + i]);

            if (is_wide) {
                store_u32(out + row * row_size + offset, value);
            } else {
                store_u16(out + row * row_size + offset, (uint16_t)value);
            }
        }
    }
    return out + row_size * rows->row_count;
}

static void write_tables(const md_builder *builder, const metadata_layout *layout,
                         metadata_form form, uint8_t *header)
{
    uint8_t *out = header + TABLES_HEADER_SIZE;
    uint64_t present = 0;
    uint64_t sorted = 0;

    for (table_id table = 0; table < TABLE_COUNT; table++) {
        const bool belongs = table_is_for_debugging(table) == (builder->pdb.size != 0);

        sorted |= (uint64_t)(belongs && table_schemas[table].key >= 0) << table;
        if (layout->row_counts[table] != 0) {
            present |= UINT64_C(1) << table;
            store_u32(out, layout->row_counts[table]);
            out += sizeof(uint32_t);
        }
    }
    header[4] = 2;
    header[6] = layout->heap_sizes | (form == METADATA_FOR_OBJECT ? HEAP_MAY_HAVE_DELETIONS : 0);
    header[7] = 1;
    store_u64(header + 8, present);
    store_u64(header + 16, sorted);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        out = write_rows(&builder->tables[table], layout->widths, out);
    }
}

size_t builder_write(const md_builder *builder, metadata_form form, uint8_t *out)
{
    const metadata_layout layout = measure(builder);

    write_root(builder, &layout, form, out);
    write_tables(builder, &layout, form, out + layout.offsets[STREAM_TABLES]);
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        if (i != STREAM_TABLES && layout.streams[i].size != 0) {
            memcpy(out + layout.offsets[i], layout.streams[i].bytes, layout.streams[i].size);
        }
    }
    return layout.offsets[builder->pdb.size != 0 ? STREAM_PDB : STREAM_GUIDS];
}
