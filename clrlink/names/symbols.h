/* The table of external symbols, and the chunks and symbols that the linker makes itself. */
#ifndef CLRLINK_SYMBOLS_H
#define CLRLINK_SYMBOLS_H

#include "linker.h"

/* What a relocation does, whatever the machine calls it. */
typedef enum {
    FIX_UNSUPPORTED,
    FIX_NOTHING,
    FIX_ADDRESS_32,
    FIX_ADDRESS_64,
    FIX_RVA,
    FIX_RELATIVE,
    FIX_SECTION_NUMBER,
    FIX_SECTION_OFFSET,
} fix_kind;

global_name *find_global(const linker *link, const char *name);

/* Returns the entry for name, which must last as long as the link, adding it if need be. */
global_name *intern_global(linker *link, const char *name);

/* Returns a reference to name, for which libraries will be searched. */
link_symbol *need_symbol(linker *link, const char *name);

/* Enters an input's external symbols, and settles its COMDATs against those before it. */
void add_symbols(linker *link, link_input *input);

/* Defines the symbols of an import from library. */
link_import *add_import(linker *link, dll_import entry, const char *library);

/* Returns the definition that a symbol stands for, or NULL. */
static inline link_symbol *symbol_target(link_symbol *symbol)
{
    return symbol == NULL || symbol->global == NULL ? symbol : symbol->global->definition;
}

/* Returns the chunk in which that definition lies, or NULL. */
static inline chunk *symbol_chunk(link_symbol *symbol)
{
    const link_symbol *target = symbol_target(symbol);

    return target != NULL && target->kind == SYMBOL_IN_CHUNK ? target->chunk : NULL;
}

/* Returns the address, relative to the image's base, of a symbol in a chunk that has been placed.
 */
static inline uint32_t symbol_rva(link_symbol *symbol)
{
    return symbol_chunk(symbol) == NULL ? 0
                                        : symbol_chunk(symbol)->rva + symbol_target(symbol)->value;
}

/* Returns the defined C symbol of that name, however x86 decorates it, or NULL. */
global_name *find_c_symbol(linker *link, const char *name);

/* Returns the machine by whose rules C names are spelled: for AnyCPU, that of the imports. */
pe_machine naming_machine(const linker *link);

/* Makes a chunk of size bytes that starts with data, and returns a symbol for its start. It is in
 * the output only if it is marked. */
link_symbol *make_chunk(linker *link, const char *section, uint32_t characteristics,
                        uint32_t alignment, byte_span data, size_t size);

/* Makes a symbol for a place in a chunk. */
link_symbol *make_symbol(linker *link, chunk *piece, uint32_t offset);

/* Makes code that jumps to the address that slot holds. */
link_symbol *make_jump(linker *link, pe_machine machine, link_symbol *slot);

/* Append a relocation to a chunk that the linker made. */
void add_fix(linker *link, chunk *piece, uint32_t offset, fix_kind kind, link_symbol *target);
void add_token_fix(linker *link, chunk *piece, uint32_t offset, md_token token);

/* Returns what a relocation of piece does. */
fix_kind relocation_kind(const chunk *piece, const relocation *fix);

#endif
