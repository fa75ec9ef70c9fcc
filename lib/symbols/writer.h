/* Builds a Portable PDB. Things may be added in any order; symbol_writer_finish sorts them.
 *
 * Tokens of the module's tables are those of the finished module. Tokens that the writer returns
 * are only for passing back to it. Failure is sticky, as in a builder: finishing reports it. */
#ifndef SYMBOLS_WRITER_H
#define SYMBOLS_WRITER_H

#include "base/map.h"
#include "metadata/builder.h"
#include "symbols/symbols.h"

typedef struct {
    const char *name;
    const uint8_t *hash_algorithm; /* GUIDs; either may be NULL. */
    const uint8_t *language;
    byte_span hash;
} symbol_document;

typedef struct {
    arena *memory;
    md_builder md;      /* The heaps, and the tables whose order is settled as they are added to. */
    md_builder waiting; /* The rows of the other tables. */
    hash_map shared;    /* GUIDs, documents and import scopes, which are stored once. */
    buffer scratch;
    buffer stream; /* #Pdb. */
    bool is_out_of_memory;
} symbol_writer;

/* row_counts are those of the module's tables. entry_point may be 0. */
void symbol_writer_init(symbol_writer *writer, arena *memory,
                        const uint32_t row_counts[TABLE_COUNT], md_token entry_point);

/* Documents with the same name and hash are one. */
md_token symbol_writer_add_document(symbol_writer *writer, const symbol_document *document);

/* The points have rising offsets. locals is the method's StandAloneSig, or 0. */
void symbol_writer_set_points(symbol_writer *writer, md_token method, md_token locals,
                              const sequence_point *points, size_t count);

/* imports is a blob whose strings are indexes of writer->md's blob heap. parent may be 0. */
md_token symbol_writer_add_imports(symbol_writer *writer, md_token parent, byte_span imports);

md_token symbol_writer_add_scope(symbol_writer *writer, md_token method, md_token imports,
                                 uint32_t start, uint32_t end);
md_token symbol_writer_add_variable(symbol_writer *writer, md_token scope,
                                    symbol_variable variable);
md_token symbol_writer_add_constant(symbol_writer *writer, md_token scope, const char *name,
                                    byte_span signature_blob);

void symbol_writer_add_state_machine(symbol_writer *writer, md_token move_next, md_token kickoff);

/* A parent keeps the first value that it is given of each kind. */
void symbol_writer_add_custom(symbol_writer *writer, md_token parent, const uint8_t kind[GUID_SIZE],
                              byte_span value);

/* Gives the file, and in *id its PDB_ID_SIZE bytes of ID. They are zero, for the caller to fill. */
clr_status symbol_writer_finish(symbol_writer *writer, byte_span *out, uint8_t **id,
                                clr_error *error);

#endif
