/* Decodes sequence points and the names of documents.
 *
 *   Points = locals, [document], Record...      (the document only if the row names none)
 *   Record = 0, document                        (not as the first)
 *          | offset delta, 0, 0                 (hidden)
 *          | offset delta, lines, columns, line, column
 *
 * A line and a column are signed differences from the last visible point, once there is one. */
#include "symbols/symbols.h"

#define WHAT "a sequence point"

enum {
    HIDDEN_LINE = 0xFEEFEE /* Some compilers write a hidden point as a visible one on this line. */
};

static clr_status read_token(point_reader *reader, table_id table, md_token *out)
{
    uint32_t row = 0;

    TRY(cursor_compressed(&reader->input, WHAT, &row));
    /* F# writes a whole token where the format has only a row's number. */
    row = token_table(row) == table ? token_row(row) : row;
    *out = row == 0 ? 0 : make_token(table, MIN_OF(row, ROW_LIMIT));
    return CLR_OK;
}

static clr_status read_header(point_reader *reader)
{
    TRY(read_token(reader, TABLE_STAND_ALONE_SIG, &reader->locals));
    return reader->point.document != 0 || cursor_remaining(&reader->input) == 0
               ? CLR_OK
               : read_token(reader, TABLE_DOCUMENT, &reader->point.document);
}

point_reader symbols_points(const symbol_file *file, md_token method, clr_error *error)
{
    const uint32_t row = token_table(method) == TABLE_METHOD_DEF ? token_row(method) : 0;
    point_reader reader = {
        .input = cursor_create(md_blob(&file->md, COL_METHOD_DEBUG_SequencePoints, row), error),
        .point.document = md_reference(&file->md, COL_METHOD_DEBUG_Document, row),
    };

    reader.status = reader.input.size == 0 ? CLR_OK : read_header(&reader);
    return reader;
}

static clr_status read_number(point_reader *reader, bool is_signed, int64_t *out)
{
    uint32_t plain = 0;
    int32_t difference = 0;

    TRY(is_signed ? cursor_compressed_signed(&reader->input, WHAT, &difference)
                  : cursor_compressed(&reader->input, WHAT, &plain));
    *out = is_signed ? (int64_t)difference : (int64_t)plain;
    return CLR_OK;
}

static clr_status read_extent(point_reader *reader)
{
    sequence_point *point = &reader->point;
    int64_t lines = 0;
    int64_t columns = 0;
    int64_t line = 0;
    int64_t column = 0;

    *point = (sequence_point){.offset = point->offset, .document = point->document};
    TRY(read_number(reader, false, &lines));
    TRY(read_number(reader, lines != 0, &columns));
    if (lines == 0 && columns == 0) {
        return CLR_OK;
    }
    TRY(read_number(reader, reader->has_line, &line));
    TRY(read_number(reader, reader->has_line, &column));
    line += reader->last_line;
    column += reader->last_column;
    if (line < 0 || line + lines >= SOURCE_LINE_LIMIT || MIN_OF(column, column + columns) < 0 ||
        MAX_OF(column, column + columns) > UINT16_MAX) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "the sequence point at IL_%04x has an impossible line or column",
                        point->offset);
    }
    reader->has_line = true;
    reader->last_line = (uint32_t)line;
    reader->last_column = (uint16_t)column;
    if (line != 0 && line != HIDDEN_LINE) {
        point->line = (uint32_t)line;
        point->end_line = (uint32_t)(line + lines);
        point->column = (uint16_t)column;
        point->end_column = (uint16_t)(column + columns);
    }
    return CLR_OK;
}

static clr_status read_record(point_reader *reader)
{
    uint32_t delta = 0;

    TRY(cursor_compressed(&reader->input, WHAT, &delta));
    while (delta == 0 && reader->has_started) {
        TRY(read_token(reader, TABLE_DOCUMENT, &reader->point.document));
        TRY(cursor_compressed(&reader->input, WHAT, &delta));
    }
    reader->has_started = true;
    reader->point.offset += delta;
    if (reader->point.offset >= IL_OFFSET_LIMIT) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "a sequence point has an impossible offset");
    }
    return read_extent(reader);
}

bool symbols_next_point(point_reader *reader)
{
    if (reader->status != CLR_OK || cursor_remaining(&reader->input) == 0) {
        return false;
    }
    reader->status = read_record(reader);
    return reader->status == CLR_OK;
}

bool symbols_find_point(const symbol_file *file, md_token method, uint32_t offset,
                        sequence_point *out)
{
    point_reader reader = symbols_points(file, method, NULL);
    bool is_found = false;

    while (symbols_next_point(&reader) && reader.point.offset <= offset) {
        if (!point_is_hidden(&reader.point)) {
            *out = reader.point;
            is_found = true;
        }
    }
    return is_found;
}

/* Name = separator, part...   Each part is the index of a blob; a separator of 0 is none. */
clr_status symbols_put_document_name(buffer *name, const symbol_file *file, md_token document,
                                     clr_error *error)
{
    cursor parts = cursor_create(md_blob(&file->md, COL_DOCUMENT_Name, document), NULL);
    uint8_t separator = 0;
    bool is_sound =
        parts.size <= DOCUMENT_NAME_LIMIT && cursor_u8(&parts, "", &separator) == CLR_OK;

    for (size_t size = 0; is_sound && cursor_remaining(&parts) != 0; size++) {
        uint32_t index = 0;
        byte_span part = {0};

        is_sound = cursor_compressed(&parts, "", &index) == CLR_OK &&
                   heap_entry(file->md.blobs, index, &part) &&
                   size + part.size <= DOCUMENT_NAME_LIMIT;
        size += part.size;
        buffer_put(name, part.bytes, is_sound ? part.size : 0);
        if (separator != 0 && cursor_remaining(&parts) != 0) {
            buffer_put_u8(name, separator);
        }
    }
    return is_sound ? buffer_status(name, error)
                    : clr_fail(error, CLR_BAD_IMAGE, "its name is damaged or too long");
}

const char *symbols_document_name(arena *memory, const symbol_file *file, md_token document)
{
    buffer name = buffer_create(memory);
    const char *text = symbols_put_document_name(&name, file, document, NULL) == CLR_OK
                           ? buffer_text(&name)
                           : NULL;

    return name.failed ? NULL : text;
}
