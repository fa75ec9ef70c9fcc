/* Builds ECMA-335 metadata: add rows in any order, arrange them, write them.
 *
 * A cell holds a decoded value: a number, a token (0 for nil) or a heap index. The heaps store
 * equal entries once, so two names or two blobs are equal exactly when their indexes are. Members
 * are tied to their owners row by row; list columns, EventMap and PropertyMap come from
 * builder_arrange.
 *
 * Failure is sticky, as in a buffer: an addition that fails gives 0, a missing row reads as zeros,
 * and the caller asks builder_status at the end. A row argument is a token of the column's table.
 */
#ifndef METADATA_BUILDER_H
#define METADATA_BUILDER_H

#include "base/buffer.h"
#include "base/vector.h"
#include "metadata/flags.h"
#include "metadata/schema.h"

typedef struct {
    u32_vector cells; /* Each row is its columns and then its owner. */
    uint32_t row_count;
    uint8_t first_column;
    uint8_t column_count;
} builder_table;

typedef struct {
    uint32_t hash;
    uint32_t index; /* 0 marks a free slot. */
} heap_slot;

typedef struct {
    buffer bytes;
    heap_slot *slots;
    uint32_t slot_count;
    uint32_t entry_count;
} builder_heap;

typedef struct {
    arena *memory;
    const char *version; /* The runtime version; borrowed. */
    builder_table tables[TABLE_COUNT];
    builder_heap strings;
    builder_heap blobs;
    builder_heap user_strings;
    buffer guids;
    byte_span pdb; /* For a Portable PDB, its #Pdb stream; borrowed. */
    bool is_out_of_memory;
    const char *overflowed; /* The table or heap that outgrew the format, or NULL. */
} md_builder;

void builder_init(md_builder *builder, arena *memory);
clr_status builder_status(const md_builder *builder, clr_error *error);

/* These make room for what is about to be added, which spares a large builder the copies that
 * growing makes. They change nothing else. */
void builder_reserve_rows(md_builder *builder, table_id table, size_t count);
void builder_reserve_heap(md_builder *builder, builder_heap *heap, size_t size);

/* Add an entry to a heap, or find it, and return its index. It must not point into that heap. */
uint32_t builder_add_string(md_builder *builder, const char *text);
uint32_t builder_add_blob(md_builder *builder, byte_span bytes);
uint32_t builder_add_guid(md_builder *builder, const uint8_t guid[GUID_SIZE]);

/* The same for UTF-16LE text; returns the token for ldstr. */
md_token builder_add_user_string(md_builder *builder, byte_span utf16);

/* Return a heap entry, valid until the next addition to that heap. */
const char *builder_string(const md_builder *builder, uint32_t index);
byte_span builder_blob(const md_builder *builder, uint32_t index);

/* Appends a row with one cell for each column, in the order of columns.def. owner is the TypeDef of
 * a Field, MethodDef, Event or Property, or the MethodDef of a Param; for other tables it is the
 * caller's to use. */
md_token builder_add_row(md_builder *builder, table_id table, md_token owner,
                         const uint32_t *cells);

static inline uint32_t builder_row_count(const md_builder *builder, table_id table)
{
    return table < TABLE_COUNT ? builder->tables[table].row_count : 0;
}

/* Returns the cells of a row, valid until the next addition to its table, or NULL. */
static inline uint32_t *builder_row(const md_builder *builder, md_token row)
{
    if (token_row(row) - 1 >= builder_row_count(builder, token_table(row))) {
        return NULL;
    }

    const builder_table *table = &builder->tables[token_table(row)];
    return table->cells.items + (size_t)(token_row(row) - 1) * (table->column_count + 1U);
}

static inline uint32_t builder_get(const md_builder *builder, column_id column, md_token row)
{
    const table_id table = (table_id)column_schemas[column].table;
    const uint32_t *cells = token_table(row) == table ? builder_row(builder, row) : NULL;

    return cells == NULL ? 0 : cells[column - builder->tables[table].first_column];
}

static inline void builder_set(md_builder *builder, column_id column, md_token row, uint32_t value)
{
    const table_id table = (table_id)column_schemas[column].table;
    uint32_t *cells = token_table(row) == table ? builder_row(builder, row) : NULL;

    if (cells != NULL) {
        cells[column - builder->tables[table].first_column] = value;
    }
}

static inline md_token builder_owner(const md_builder *builder, md_token row)
{
    const uint32_t *cells = builder_row(builder, row);

    return cells == NULL ? 0 : cells[builder->tables[token_table(row)].column_count];
}

/* A token for each row of each table; rows[table][0] is unused. */
typedef struct {
    md_token *rows[TABLE_COUNT];
} token_map;

/* Returns what map holds for token, which exists. Nil and string tokens stay as they are. */
static inline md_token token_map_get(const token_map *map, md_token token)
{
    return token_row(token) == 0 || token_table(token) >= TABLE_COUNT
               ? token
               : map->rows[token_table(token)][token_row(token)];
}

/* Copies rows from source to result, a new builder, in the order that the format requires: members
 * together under their owner, and sorted tables sorted. Tokens are renumbered everywhere, inside
 * signatures too. Heap entries that no row uses are left behind; string literals all stay.
 *
 * On entry, map holds a row's own token to keep it, 0 to drop it, or the token of a kept row that
 * stands in for it. No kept row may refer to a dropped one. On return, it holds the new tokens.
 *
 * result is for writing: it borrows the string literals, and only its numbers may be changed. */
clr_status builder_arrange(const md_builder *source, token_map *map, md_builder *result,
                           clr_error *error);

typedef enum {
    METADATA_FOR_IMAGE,
    METADATA_FOR_OBJECT, /* The #- stream that MSVC writes. */
} metadata_form;

/* Returns the size of arranged metadata, which does not depend on the values of its numbers. */
size_t builder_size(const md_builder *builder);

/* Writes it to builder_size zeroed bytes, and returns where among them the ID of the
 * file belongs: the offset of the #GUID heap, or in a PDB that of the #Pdb stream. */
size_t builder_write(const md_builder *builder, metadata_form form, uint8_t *out);

#endif
