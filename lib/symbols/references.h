/* The tokens inside a PDB's blobs: checking them, and carrying symbols over to a module whose rows
 * have other numbers. IL offsets are taken to stay as they are. */
#ifndef SYMBOLS_REFERENCES_H
#define SYMBOLS_REFERENCES_H

#include "symbols/writer.h"

/* Says what a row of the described module has become, or returns 0 if it is gone. */
typedef struct {
    md_token (*translate)(void *context, md_token token);
    void *context;
} token_translator;

/* Checks every row and blob, and that each token names a row of module. */
clr_status symbols_check(const symbol_file *file, const metadata *module, clr_error *error);

/* Calls the translator for the types and assemblies that constants and imports name. A compiler
 * adds references for these that nothing in the module itself uses. The file has been checked. */
clr_status symbols_visit_references(const symbol_file *file, const token_translator *visitor,
                                    clr_error *error);

/* Adds a checked file's symbols to writer. What describes a row that is gone is left out. Source
 * Link is too, as several files' must be combined. */
clr_status symbols_copy(const symbol_file *file, const token_translator *translator,
                        symbol_writer *writer, clr_error *error);

#endif
