/* Encodes what a PDB is given. lines.c has the grammar of points and of documents' names. */
#include "symbols/writer.h"

#include <assert.h>

#define CELLS(...) ((const uint32_t[TABLE_COLUMN_LIMIT]){__VA_ARGS__})

void symbol_writer_init(symbol_writer *writer, arena *memory,
                        const uint32_t row_counts[TABLE_COUNT], md_token entry_point)
{
    uint64_t present = 0;

    *writer = (symbol_writer){
        .memory = memory, .scratch = buffer_create(memory), .stream = buffer_create(memory)};
    builder_init(&writer->md, memory);
    builder_init(&writer->waiting, memory);
    for (table_id table = 0; table < TABLE_DOCUMENT; table++) {
        present |= (uint64_t)(row_counts[table] != 0) << table;
    }
    buffer_extend(&writer->stream, PDB_ID_SIZE);
    buffer_put_u32(&writer->stream, entry_point);
    buffer_put_u64(&writer->stream, present);
    for (table_id table = 0; table < TABLE_DOCUMENT; table++) {
        if (row_counts[table] != 0) {
            buffer_put_u32(&writer->stream, row_counts[table]);
        }
    }
    writer->md.version = "PDB v1.0";
    writer->md.pdb = buffer_span(&writer->stream);
    for (uint32_t row = 0; row < row_counts[TABLE_METHOD_DEF]; row++) {
        builder_add_row(&writer->md, TABLE_METHOD_DEBUG, 0, CELLS(0));
    }
}

/* Returns where the number for key is kept, which is 0 the first time, or NULL. */
static uint64_t *shared_number(symbol_writer *writer, byte_span key)
{
    map_entry *entry = map_insert_copy(writer->memory, &writer->shared, key, NULL);

    writer->is_out_of_memory |= entry == NULL;
    return entry == NULL ? NULL : &entry->number;
}

static uint32_t add_guid(symbol_writer *writer, const uint8_t *guid)
{
    uint64_t *index = guid == NULL ? NULL : shared_number(writer, span_of(guid, GUID_SIZE));

    if (index != NULL && *index == 0) {
        *index = builder_add_guid(&writer->md, guid);
    }
    return index == NULL ? 0 : (uint32_t)*index;
}

/* Adds a row unless there is one for which first and second were the same. */
static md_token add_once(symbol_writer *writer, md_builder *rows, table_id table, uint32_t first,
                         uint32_t second, const uint32_t *cells)
{
    const uint32_t key[] = {table, first, second};
    uint64_t *row = shared_number(writer, span_of(key, sizeof key));

    if (row != NULL && *row == 0) {
        *row = builder_add_row(rows, table, 0, cells);
    }
    return row == NULL ? 0 : (md_token)*row;
}

/* Splitting a path lets documents share the names of their folders. */
static uint32_t add_document_name(symbol_writer *writer, const char *name)
{
    const char *separator = strchr(name, '\\') != NULL ? "\\" : "/";

    writer->scratch.size = 0;
    buffer_put_text(&writer->scratch, separator);
    do {
        const size_t length = strcspn(name, separator);

        buffer_put_compressed(&writer->scratch,
                              builder_add_blob(&writer->md, span_of(name, length)));
        name += length;
    } while (*name++ != '\0');
    return builder_add_blob(&writer->md, buffer_span(&writer->scratch));
}

md_token symbol_writer_add_document(symbol_writer *writer, const symbol_document *document)
{
    const uint32_t name = add_document_name(writer, document->name);
    const uint32_t algorithm = add_guid(writer, document->hash_algorithm);
    const uint32_t language = add_guid(writer, document->language);
    const uint32_t hash = builder_add_blob(&writer->md, document->hash);

    return add_once(writer, &writer->md, TABLE_DOCUMENT, name, hash,
                    CELLS(name, algorithm, hash, language));
}

/* ECMA-335 II.23.2: the sign is rotated into the lowest bit of 7, 14 or 29. */
static void put_signed(buffer *output, int32_t value)
{
    const uint32_t rotated = (uint32_t)value << 1 | (value < 0);

    if (value >= -0x40 && value < 0x40) {
        buffer_put_u8(output, rotated & 0x7F);
    } else if (value >= -0x2000 && value < 0x2000) {
        buffer_put_u16(output, __builtin_bswap16((uint16_t)(0x8000 | (rotated & 0x3FFF))));
    } else {
        buffer_put_u32(output, __builtin_bswap32(0xC0000000 | (rotated & 0x1FFFFFFF)));
    }
}

/* last is the visible point before this one, or NULL. */
static void put_extent(buffer *blob, const sequence_point *point, const sequence_point *last)
{
    const int32_t columns = point->end_column - point->column;

    assert(point->end_line >= point->line && point->end_line < SOURCE_LINE_LIMIT);
    buffer_put_compressed(blob, point->end_line - point->line);
    if (point->end_line != point->line) {
        put_signed(blob, columns);
    } else {
        assert(point_is_hidden(point) ? columns == 0 : columns > 0);
        buffer_put_compressed(blob, (uint32_t)columns);
    }
    if (point_is_hidden(point)) {
        return;
    }
    if (last == NULL) {
        buffer_put_compressed(blob, point->line);
        buffer_put_compressed(blob, point->column);
    } else {
        put_signed(blob, (int32_t)point->line - (int32_t)last->line);
        put_signed(blob, point->column - last->column);
    }
}

void symbol_writer_set_points(symbol_writer *writer, md_token method, md_token locals,
                              const sequence_point *points, size_t count)
{
    const md_token row = make_token(TABLE_METHOD_DEBUG, token_row(method));
    const sequence_point *last = NULL;
    buffer *blob = &writer->scratch;
    bool has_one_document = true;

    if (count == 0) {
        return;
    }
    for (size_t i = 1; i < count; i++) {
        has_one_document = has_one_document && points[i].document == points[0].document;
    }
    blob->size = 0;
    buffer_put_compressed(blob, token_row(locals));
    if (!has_one_document) {
        buffer_put_compressed(blob, token_row(points[0].document));
    }
    for (size_t i = 0; i < count; i++) {
        assert(i == 0 || points[i].offset > points[i - 1].offset);
        if (i != 0 && points[i].document != points[i - 1].document) {
            buffer_put_compressed(blob, 0);
            buffer_put_compressed(blob, token_row(points[i].document));
        }
        buffer_put_compressed(blob, points[i].offset - (i == 0 ? 0 : points[i - 1].offset));
        put_extent(blob, &points[i], last);
        last = point_is_hidden(&points[i]) ? last : &points[i];
    }
    builder_set(&writer->md, COL_METHOD_DEBUG_Document, row,
                has_one_document ? points[0].document : 0);
    builder_set(&writer->md, COL_METHOD_DEBUG_SequencePoints, row,
                builder_add_blob(&writer->md, buffer_span(blob)));
}

md_token symbol_writer_add_imports(symbol_writer *writer, md_token parent, byte_span imports)
{
    const uint32_t blob = builder_add_blob(&writer->md, imports);

    return add_once(writer, &writer->md, TABLE_IMPORT_SCOPE, parent, blob, CELLS(parent, blob));
}

md_token symbol_writer_add_scope(symbol_writer *writer, md_token method, md_token imports,
                                 uint32_t start, uint32_t end)
{
    assert(end >= start);
    return builder_add_row(&writer->waiting, TABLE_LOCAL_SCOPE, 0,
                           CELLS(method, imports, 0, 0, start, end - start));
}

md_token symbol_writer_add_variable(symbol_writer *writer, md_token scope, symbol_variable variable)
{
    return builder_add_row(
        &writer->waiting, TABLE_LOCAL_VARIABLE, scope,
        CELLS(variable.is_hidden, variable.slot, builder_add_string(&writer->md, variable.name)));
}

md_token symbol_writer_add_constant(symbol_writer *writer, md_token scope, const char *name,
                                    byte_span signature_blob)
{
    return builder_add_row(&writer->waiting, TABLE_LOCAL_CONSTANT, scope,
                           CELLS(builder_add_string(&writer->md, name),
                                 builder_add_blob(&writer->md, signature_blob)));
}

void symbol_writer_add_state_machine(symbol_writer *writer, md_token move_next, md_token kickoff)
{
    add_once(writer, &writer->waiting, TABLE_STATE_MACHINE, move_next, 0,
             CELLS(move_next, kickoff));
}

void symbol_writer_add_custom(symbol_writer *writer, md_token parent, const uint8_t kind[GUID_SIZE],
                              byte_span value)
{
    const uint32_t guid = add_guid(writer, kind);
    const md_token row =
        add_once(writer, &writer->waiting, TABLE_CUSTOM_DEBUG, parent, guid, CELLS(parent, guid));

    if (builder_get(&writer->waiting, COL_CUSTOM_DEBUG_Value, row) == 0) {
        builder_set(&writer->waiting, COL_CUSTOM_DEBUG_Value, row,
                    builder_add_blob(&writer->md, value));
    }
}
