/* The entries of an image's debug directory that lead to its Portable PDB. */
#ifndef SYMBOLS_DEBUG_ENTRIES_H
#define SYMBOLS_DEBUG_ENTRIES_H

#include "base/arena.h"
#include "metadata/schema.h"
#include "pe/debug_directory.h"

/* What an image says of its symbols. All of it is borrowed from the image. */
typedef struct {
    const char *path;        /* Where the PDB was written; NULL if the image names none. */
    uint8_t id[PDB_ID_SIZE]; /* The PDB that fits has the same. */
    bool is_portable;        /* Or else it is in the format of Windows. */
    byte_span embedded;      /* The PDB, compressed, or no bytes. */
} pdb_reference;

clr_status pdb_reference_read(const pe_image *image, pdb_reference *out, clr_error *error);

/* Gives the PDB that a reference holds in compressed form. */
clr_status pdb_expand(arena *memory, byte_span embedded, byte_span *out, clr_error *error);

/* Make the entry that names a PDB, and the one that holds it. */
clr_status pdb_naming_entry(arena *memory, const char *path, const uint8_t id[PDB_ID_SIZE],
                            pe_debug_entry *out, clr_error *error);
clr_status pdb_embedding_entry(arena *memory, byte_span pdb, pe_debug_entry *out, clr_error *error);

#endif
