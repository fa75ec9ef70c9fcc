/* Carries the inputs' debug symbols over to the output. No IL offset changes in a link, so each
 * method's lines and scopes stay as they are, and only tokens need new numbers. */
#ifndef CLRLINK_DEBUG_H
#define CLRLINK_DEBUG_H

#include "linker.h"
#include "symbols/references.h"

typedef struct input_symbols {
    link_input *input;
    symbol_file file;
    bool is_read;
} input_symbols;

/* The symbols pass, before rows are marked: reads them, and keeps the references that they use. */
void gather_symbols(linker *link);

/* The pdb pass, once rows have their tokens: makes the PDB and the image's debug directory. */
void make_pdb(linker *link);

/* Reads and checks the symbols of an image or an object. CLR_NOT_FOUND if it has none. */
clr_status read_input_symbols(arena *memory, const module_file *module, byte_span section,
                              symbol_file *out, clr_error *error);

/* source_link.c: gives the output one map from paths to URLs, made from those of the inputs. */
void merge_source_links(linker *link, symbol_writer *writer);

static inline bool link_writes_symbols(const linker *link)
{
    /* An object keeps its symbols for the next link, as one from a compiler does. */
    return link->options.symbols > SYMBOLS_OMITTED ||
           (link->kind == OUTPUT_OBJECT && link->options.symbols == SYMBOLS_UNASKED);
}

#endif
