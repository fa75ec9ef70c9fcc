/* The only file that sees zlib.
 *
 *   CodeView = "RSDS", GUID, age, path      (the entry's time stamp is the rest of the ID)
 *   Embedded = "MPDB", size, raw deflate */
#include "symbols/debug_entries.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/buffer.h"
#include "base/cursor.h"
#include "base/file.h"

#define CODEVIEW_MARK "RSDS"
#define EMBEDDED_MARK "MPDB"

enum {
    MARK_SIZE = 4,
    EMBEDDED_HEADER_SIZE = 8,
    FORMAT_VERSION = 0x0100,
    PORTABLE_CODEVIEW = 0x504D, /* As the minor version, it says that the PDB is portable. */
    DEFLATE_RATIO_LIMIT = 1032, /* The most that one compressed byte can stand for. */
    DEFLATE_MEMORY_LEVEL = 8,
};

static clr_status read_codeview(const pe_debug_entry *entry, pdb_reference *out, clr_error *error)
{
    cursor input = cursor_create(entry->data, error);
    const uint8_t *header = NULL;

    TRY(cursor_take(&input, MARK_SIZE + GUID_SIZE + sizeof(uint32_t), "the CodeView entry",
                    &header));
    memcpy(out->id, header + MARK_SIZE, GUID_SIZE);
    store_u32(out->id + GUID_SIZE, entry->stamp);
    out->is_portable = entry->minor_version == PORTABLE_CODEVIEW;
    return cursor_text(&input, "the path in the CodeView entry", &out->path);
}

clr_status pdb_reference_read(const pe_image *image, pdb_reference *out, clr_error *error)
{
    *out = (pdb_reference){0};
    for (uint32_t i = 0; i < pe_debug_entry_count(image); i++) {
        pe_debug_entry entry;

        TRY(pe_read_debug_entry(image, i, &entry, error));
        /* A ReadyToRun image also names a PDB for its machine code. */
        if (entry.type == DEBUG_CODEVIEW && span_starts_with(entry.data, CODEVIEW_MARK) &&
            (out->path == NULL || entry.minor_version == PORTABLE_CODEVIEW)) {
            TRY(read_codeview(&entry, out, error));
        } else if (entry.type == DEBUG_EMBEDDED_PDB) {
            out->embedded = entry.data;
        }
    }
    return CLR_OK;
}

clr_status pdb_expand(arena *memory, byte_span embedded, byte_span *out, clr_error *error)
{
    const uint32_t size =
        embedded.size < EMBEDDED_HEADER_SIZE ? 0 : load_u32(embedded.bytes + MARK_SIZE);

    if (size == 0 || !span_starts_with(embedded, EMBEDDED_MARK) || size > FILE_SIZE_LIMIT ||
        size / DEFLATE_RATIO_LIMIT > embedded.size) {
        return clr_fail(error, CLR_BAD_IMAGE, "the embedded PDB has a damaged header");
    }
    uint8_t *bytes = arena_alloc(memory, size);
    z_stream stream = {.next_in = embedded.bytes + EMBEDDED_HEADER_SIZE,
                       .avail_in = (uInt)(embedded.size - EMBEDDED_HEADER_SIZE),
                       .next_out = bytes,
                       .avail_out = size};

    TRY(allocated(bytes != NULL && inflateInit2(&stream, -MAX_WBITS) == Z_OK, error));
    const int result = inflate(&stream, Z_FINISH);

    inflateEnd(&stream);
    TRY(allocated(result != Z_MEM_ERROR, error));
    if (result != Z_STREAM_END || stream.avail_out != 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "the embedded PDB does not expand to its %u bytes",
                        size);
    }
    *out = span_of(bytes, size);
    return CLR_OK;
}

clr_status pdb_naming_entry(arena *memory, const char *path, const uint8_t id[PDB_ID_SIZE],
                            pe_debug_entry *out, clr_error *error)
{
    buffer data = buffer_create(memory);

    buffer_put_text(&data, CODEVIEW_MARK);
    buffer_put(&data, id, GUID_SIZE);
    buffer_put_u32(&data, 1);
    buffer_put(&data, path, strlen(path) + 1);
    *out = (pe_debug_entry){.type = DEBUG_CODEVIEW,
                            .stamp = load_u32(id + GUID_SIZE),
                            .major_version = FORMAT_VERSION,
                            .minor_version = PORTABLE_CODEVIEW,
                            .data = buffer_span(&data)};
    return buffer_status(&data, error);
}

clr_status pdb_embedding_entry(arena *memory, byte_span pdb, pe_debug_entry *out, clr_error *error)
{
    z_stream stream = {.next_in = pdb.bytes, .avail_in = (uInt)pdb.size};

    TRY(allocated(deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS,
                               DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK,
                  error));
    const uLong room = deflateBound(&stream, stream.avail_in);
    uint8_t *data = arena_alloc(memory, EMBEDDED_HEADER_SIZE + room);
    bool is_done = false;

    if (data != NULL) {
        store_u32(data, load_u32((const uint8_t *)EMBEDDED_MARK));
        store_u32(data + MARK_SIZE, (uint32_t)pdb.size);
        stream.next_out = data + EMBEDDED_HEADER_SIZE;
        stream.avail_out = (uInt)room;
        is_done = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    }
    *out = (pe_debug_entry){.type = DEBUG_EMBEDDED_PDB,
                            .major_version = FORMAT_VERSION,
                            .minor_version = FORMAT_VERSION,
                            .data = span_of(data, EMBEDDED_HEADER_SIZE + stream.total_out)};
    deflateEnd(&stream);
    return allocated(is_done, error);
}
