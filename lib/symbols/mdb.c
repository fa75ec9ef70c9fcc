/* Converts Mono's .mdb, version 50, to a Portable PDB: its source files, lines, blocks and locals.
 * Its record of captured variables has no counterpart there; they are still fields of the closure.
 *
 *   File   = magic, major, minor, module's ID, twenty numbers that place the tables
 *   Source = number, offset of (path, GUID, MD5)
 *   Method = token, offset of its Details, offset of its line program */
#include "symbols/mdb.h"

#include "il/body.h"

#define MDB_MAGIC UINT64_C(0x45E82623FD7FA614)

enum {
    MDB_MAJOR_VERSION = 50,
    HEADER_VERSION = 8,
    HEADER_MODULE_ID = 16,
    HEADER_SOURCE_COUNT = 56,
    HEADER_SOURCE_TABLE = 60,
    HEADER_METHOD_COUNT = 68,
    HEADER_METHOD_TABLE = 72,
    HEADER_LINE_BASE = 96,
    HEADER_LINE_RANGE = 100,
    HEADER_OPCODE_BASE = 104,
    HEADER_SIZE = 112,
    SOURCE_RECORD_SIZE = 8,
    METHOD_RECORD_SIZE = 12,
    MD5_SIZE = 16,
    BLOCK_HAS_EXTRA = 0x40,
    OVERLAP_LIMIT = 4, /* Entries that share their data may not multiply the work. */
};

/* The numbers that make up a method's details. */
typedef enum {
    DETAIL_UNIT,
    DETAIL_LOCALS,
    DETAIL_NAMESPACE,
    DETAIL_BLOCKS,
    DETAIL_CAPTURES,
    DETAIL_REAL_NAME,
    DETAIL_FLAGS,
    DETAIL_COUNT
} method_detail;

static const uint8_t md5_guid[GUID_SIZE] = {0x60, 0xA6, 0x6E, 0x40, 0xCF, 0x64, 0x82, 0x4C,
                                            0xB6, 0xF0, 0x42, 0xD4, 0x81, 0x72, 0xA7, 0x99};
static const uint8_t csharp_guid[GUID_SIZE] = {0xF8, 0x62, 0x51, 0x3F, 0xC6, 0x07, 0xD3, 0x11,
                                               0x90, 0x53, 0x00, 0xC0, 0x4F, 0xA3, 0x02, 0xA1};

/* Moves to offset, having counted what was read since the last move. */
static clr_status jump(mdb_reader *reader, uint32_t offset, const char *what)
{
    reader->spent += reader->input.offset - reader->run_start;
    reader->run_start = offset;
    if (reader->spent > (uint64_t)OVERLAP_LIMIT * reader->input.size) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE, "its entries overlap");
    }
    return cursor_seek(&reader->input, offset, what);
}

static clr_status read_text(mdb_reader *reader, const char **out)
{
    uint32_t size = 0;
    byte_span text = {0};

    TRY(mdb_read_number(reader, &size));
    TRY(cursor_span(&reader->input, size, "a name", &text));
    *out = arena_copy(&reader->scratch, text.bytes, text.size);
    return allocated(*out != NULL, reader->input.error);
}

static clr_status read_source(mdb_reader *reader, uint32_t offset, md_token *out)
{
    static const uint8_t no_hash[MD5_SIZE] = {0};
    symbol_document document = {.language = csharp_guid};
    byte_span hash = {0};

    TRY(jump(reader, offset, "a source file"));
    TRY(read_text(reader, &document.name));
    TRY(cursor_skip(&reader->input, GUID_SIZE, "a source file's GUID"));
    TRY(cursor_span(&reader->input, MD5_SIZE, "a source file's hash", &hash));
    if (!span_equal(hash, span_of(no_hash, MD5_SIZE))) {
        document.hash_algorithm = md5_guid;
        document.hash = hash;
    }
    *out = symbol_writer_add_document(&reader->writer, &document);
    return CLR_OK;
}

/* Block = kind, parent, start, end, [size, extra]. Appends a scope for each; an empty block has the
 * method's own. */
static clr_status read_blocks(mdb_reader *reader, md_token method, uint32_t code_size,
                              u32_vector *scopes)
{
    uint32_t count = 0;

    TRY(mdb_read_number(reader, &count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kind = 0;
        uint32_t parent = 0;
        uint32_t start = 0;
        uint32_t end = 0;
        uint16_t extra = 0;

        TRY(mdb_read_number(reader, &kind));
        TRY(mdb_read_number(reader, &parent));
        TRY(mdb_read_number(reader, &start));
        TRY(mdb_read_number(reader, &end));
        TRY((kind & BLOCK_HAS_EXTRA) != 0 ? cursor_u16(&reader->input, "a block", &extra) : CLR_OK);
        TRY(cursor_skip(&reader->input, extra, "a block"));
        end = MIN_OF(end, code_size);
        const md_token scope = start < end
                                   ? symbol_writer_add_scope(&reader->writer, method, 0, start, end)
                                   : scopes->items[0];

        TRY(allocated(VECTOR_PUSH(&reader->scratch, scopes, scope), reader->input.error));
    }
    return CLR_OK;
}

/* Local = slot, name, block. Block 0 is the whole method. */
static clr_status read_locals(mdb_reader *reader, const u32_vector *scopes)
{
    uint32_t count = 0;

    TRY(mdb_read_number(reader, &count));
    for (uint32_t i = 0; i < count; i++) {
        symbol_variable variable = {0};
        uint32_t slot = 0;
        uint32_t block = 0;

        TRY(mdb_read_number(reader, &slot));
        TRY(read_text(reader, &variable.name));
        TRY(mdb_read_number(reader, &block));
        variable.slot = (uint16_t)slot;
        symbol_writer_add_variable(&reader->writer,
                                   scopes->items[block < scopes->count ? block : 0], variable);
    }
    return CLR_OK;
}

static clr_status read_scopes(mdb_reader *reader, md_token method, uint32_t code_size,
                              const uint32_t *details)
{
    u32_vector scopes = {0};
    const md_token whole = symbol_writer_add_scope(&reader->writer, method, 0, 0, code_size);

    TRY(allocated(VECTOR_PUSH(&reader->scratch, &scopes, whole), reader->input.error));
    if (details[DETAIL_BLOCKS] != 0) {
        TRY(jump(reader, details[DETAIL_BLOCKS], "a method's blocks"));
        TRY(read_blocks(reader, method, code_size, &scopes));
    }
    if (details[DETAIL_LOCALS] != 0) {
        TRY(jump(reader, details[DETAIL_LOCALS], "a method's locals"));
        TRY(read_locals(reader, &scopes));
    }
    return CLR_OK;
}

static clr_status read_method(mdb_reader *reader, const module_file *module, const uint8_t *record)
{
    const md_token method = make_token(TABLE_METHOD_DEF, token_row(load_u32(record)));
    uint32_t details[DETAIL_COUNT];
    il_body body;

    if (!md_has_row(&module->md, method)) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "it describes the method 0x%08x, which does not exist", method);
    }
    if (!il_method_has_body(&module->md, method) || load_u32(record + 8) == 0) {
        return CLR_OK;
    }
    TRY(il_method_body(&reader->scratch, module, method, &body, reader->input.error));
    TRY(jump(reader, load_u32(record + 4), "a method"));
    for (size_t i = 0; i < DETAIL_COUNT; i++) {
        TRY(mdb_read_number(reader, &details[i]));
    }
    TRY(jump(reader, load_u32(record + 8), "a method's lines"));
    TRY(mdb_read_points(reader, details[DETAIL_FLAGS]));
    symbol_writer_set_points(&reader->writer, method, body.locals, reader->points.items,
                             reader->points.count);
    return read_scopes(reader, method, (uint32_t)body.code.size, details);
}

static clr_status read_header(mdb_reader *reader, const module_file *module, const uint8_t **header)
{
    const uint8_t *module_id = md_guid(&module->md, COL_MODULE_Mvid, 1);
    clr_error *error = reader->input.error;

    TRY(cursor_take(&reader->input, HEADER_SIZE, "the header", header));
    if (load_u64(*header) != MDB_MAGIC || load_u32(*header + HEADER_VERSION) != MDB_MAJOR_VERSION) {
        return clr_fail(error, CLR_BAD_IMAGE, "it is not a Mono symbol file of version %d",
                        MDB_MAJOR_VERSION);
    }
    if (module_id == NULL || memcmp(*header + HEADER_MODULE_ID, module_id, GUID_SIZE) != 0) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "it is stale: it comes from another build of the module");
    }
    reader->source_count = load_u32(*header + HEADER_SOURCE_COUNT);
    reader->line_base = (int32_t)load_u32(*header + HEADER_LINE_BASE);
    reader->line_range = load_u32(*header + HEADER_LINE_RANGE);
    reader->opcode_base = load_u32(*header + HEADER_OPCODE_BASE);
    if (reader->line_range == 0 || reader->opcode_base > UINT8_MAX) {
        return clr_fail(error, CLR_BAD_IMAGE, "its header defines impossible line programs");
    }
    return CLR_OK;
}

static clr_status convert(mdb_reader *reader, const module_file *module)
{
    const uint8_t *header = NULL;
    const uint8_t *sources = NULL;
    const uint8_t *methods = NULL;

    TRY(read_header(reader, module, &header));
    const uint32_t method_count = load_u32(header + HEADER_METHOD_COUNT);

    TRY(jump(reader, load_u32(header + HEADER_SOURCE_TABLE), "the table of source files"));
    TRY(cursor_take(&reader->input, (uint64_t)reader->source_count * SOURCE_RECORD_SIZE,
                    "the table of source files", &sources));
    TRY(jump(reader, load_u32(header + HEADER_METHOD_TABLE), "the table of methods"));
    TRY(cursor_take(&reader->input, (uint64_t)method_count * METHOD_RECORD_SIZE,
                    "the table of methods", &methods));
    reader->documents = ARENA_ARRAY(&reader->scratch, md_token, (size_t)reader->source_count + 1);
    TRY(allocated(reader->documents != NULL, reader->input.error));
    for (size_t i = 0; i < reader->source_count; i++) {
        TRY(read_source(reader, load_u32(sources + i * SOURCE_RECORD_SIZE + 4),
                        &reader->documents[i + 1]));
    }
    for (size_t i = 0; i < method_count; i++) {
        TRY(read_method(reader, module, methods + i * METHOD_RECORD_SIZE));
    }
    return CLR_OK;
}

static clr_status keep_result(arena *memory, mdb_reader *reader, symbol_file *out)
{
    byte_span pdb = {0};
    uint8_t *id = NULL;

    TRY(symbol_writer_finish(&reader->writer, &pdb, &id, reader->input.error));
    const uint8_t *copy = arena_copy(memory, pdb.bytes, pdb.size);

    TRY(allocated(copy != NULL, reader->input.error));
    return metadata_read_pdb(span_of(copy, pdb.size), &out->md, reader->input.error);
}

clr_status symbols_read_mdb(arena *memory, byte_span content, const module_file *module,
                            symbol_file *out, clr_error *error)
{
    mdb_reader reader = {.input = cursor_create(content, error)};

    symbol_writer_init(&reader.writer, &reader.scratch, module->md.row_counts,
                       module->cli.entry_point);
    clr_status status = convert(&reader, module);

    if (status == CLR_OK) {
        status = keep_result(memory, &reader, out);
    }
    arena_destroy(&reader.scratch);
    return status;
}
