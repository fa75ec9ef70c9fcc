/* Reads ECMA-335 metadata in place, a cell at a time.
 *
 * The accessors are total: a row or heap index that is out of range reads as 0, "" or no bytes, so
 * no input can make them leave the file. To refuse such an input, which every tool must, call
 * metadata_check. A row argument may also be a token of the column's table. Messages do not name
 * the file; callers add that. */
#ifndef METADATA_READER_H
#define METADATA_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "metadata/flags.h"
#include "metadata/schema.h"

typedef struct {
    const uint8_t *first; /* The column's cell in row 1. */
    uint32_t row_count;
    uint8_t row_size;
    uint8_t width;
} column_cells;

/* The latest answers of two searches that naming a member repeats many times. */
typedef struct {
    uint32_t method_owner;
    uint32_t
        *enclosing; /* By TypeDef row: one more than the enclosing row, or 0 if not yet known. */
} search_memo;

typedef struct metadata {
    const char *version; /* The runtime version, such as "v4.0.30319". */
    byte_span strings;   /* Empty, or ends with a zero. */
    byte_span user_strings;
    byte_span blobs;
    byte_span guids;
    byte_span pdb;        /* The #Pdb stream, which only a Portable PDB has. */
    bool is_uncompressed; /* The table stream is #-. */
    uint8_t major_version;
    uint8_t minor_version;
    uint64_t sorted; /* A bit for each table that is in the order of its key. */
    uint32_t row_counts[TABLE_COUNT];
    column_cells columns[COLUMN_COUNT];
    const uint32_t *positions[TABLE_COUNT]; /* Each row's place in its pointer table, if any. */
    search_memo *memo; /* NULL, unless an owner that has only one thread sets it. */
} metadata;

/* Reads the metadata root at the start of root, which is borrowed. Only #- metadata allocates.
 * On failure, md is all zero. */
clr_status metadata_read(arena *memory, byte_span root, metadata *md, clr_error *error);

/* The same for a Portable PDB, which is a metadata root and nothing else. */
clr_status metadata_read_pdb(byte_span root, metadata *md, clr_error *error);

/* Checks that each cell names something that exists, that lists are in order, that a table is
 * sorted if it claims to be, and that types nest to an end. Blobs are checked when they are
 * decoded. */
clr_status metadata_check(const metadata *md, clr_error *error);

static inline uint32_t md_row_count(const metadata *md, table_id table)
{
    return table < TABLE_COUNT ? md->row_counts[table] : 0;
}

/* Returns how many rows of table an index may name. In a PDB, most tables are the module's. */
static inline uint32_t md_index_limit(const metadata *md, table_id table)
{
    return md->pdb.size != 0 && table < TABLE_DOCUMENT ? pdb_stream_row_count(md->pdb, table)
                                                       : md_row_count(md, table);
}

/* Says whether token names an existing row. */
static inline bool md_has_row(const metadata *md, md_token token)
{
    return token_row(token) - 1 < md_row_count(md, token_table(token));
}

/* Returns the cell at index, which counts from 0 and is below cells.row_count. */
static inline uint32_t cells_at(column_cells cells, uint32_t index)
{
    const uint8_t *cell = cells.first + (size_t)index * cells.row_size;

    return cells.width == 2 ? load_u16(cell) : load_u32(cell);
}

/* Returns a cell as it is stored. */
static inline uint32_t md_value(const metadata *md, column_id column, uint32_t row)
{
    const uint32_t index = token_row(row) - 1;

    return index < md->columns[column].row_count ? cells_at(md->columns[column], index) : 0;
}

/* Returns the token in a ROW or CODED cell. Any nil reference is 0. */
static inline md_token md_reference(const metadata *md, column_id column, uint32_t row)
{
    const column_schema *schema = &column_schemas[column];
    const uint32_t value = md_value(md, column, row);
    const md_token token = schema->kind == KIND_CODED
                               ? coded_decode((coded_id)schema->target, value)
                               : make_token((table_id)schema->target, MIN_OF(value, ROW_LIMIT));

    return token_row(token) == 0 ? 0 : token;
}

static inline const char *md_string_at(const metadata *md, uint32_t index)
{
    return index < md->strings.size ? (const char *)md->strings.bytes + index : "";
}

static inline const char *md_string(const metadata *md, column_id column, uint32_t row)
{
    return md_string_at(md, md_value(md, column, row));
}

/* Gives the entry at index of a #Blob or #US heap, without its length. False if there is none. */
bool heap_entry(byte_span heap, uint32_t index, byte_span *out);

byte_span md_blob(const metadata *md, column_id column, uint32_t row);

/* Returns GUID_SIZE bytes, or NULL for a nil GUID. */
const uint8_t *md_guid(const metadata *md, column_id column, uint32_t row);

/* Gives the UTF-16LE bytes, perhaps unaligned, of the literal that an ldstr token names. */
clr_status md_user_string(const metadata *md, md_token token, byte_span *out, clr_error *error);

/* The members that one row owns: a type's fields, a method's parameters. */
typedef struct {
    table_id table;
    uint32_t first; /* A place in the pointer table if there is one, and a row if not. */
    uint32_t count;
} row_list;

row_list md_list(const metadata *md, column_id column, uint32_t row);

/* Returns the token of the member at index, which counts from 0. */
md_token md_list_at(const metadata *md, row_list list, uint32_t index);

/* Returns where md_list_at has member, or a number that is not below list.count. */
uint32_t md_list_index(const metadata *md, row_list list, md_token member);

/* Returns the row whose list in column holds member, or 0. */
md_token md_list_owner(const metadata *md, column_id column, md_token member);

/* Walks the rows whose ROW or CODED column refers to one token: by bisection if the table is
 * sorted on that column, and by reading every row if not. */
typedef struct {
    const metadata *md;
    column_id column;
    uint32_t value;
    uint32_t next_row;
    bool is_sorted;
} row_search;

row_search md_search(const metadata *md, column_id column, md_token target);

/* Returns the token of the next match, or 0. */
md_token md_search_next(row_search *search);

/* Returns the token of the first match, or 0. */
md_token md_find(const metadata *md, column_id column, md_token target);

#endif
