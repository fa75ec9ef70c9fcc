/* The tables and containers that the layout and write passes put together. */
#ifndef CLRLINK_OUTPUT_H
#define CLRLINK_OUTPUT_H

#include "linker.h"

/* The groups that the PE header's directories point to. */
#define IMPORT_DESCRIPTOR_SECTION ".idata$2"
#define IMPORT_ADDRESS_SECTION ".idata$5"
#define EXPORT_SECTION ".edata"

/* Makes a chunk of constants that is in the output, and returns a symbol for its start. */
link_symbol *add_table(linker *link, const char *section, uint32_t alignment, byte_span data,
                       size_t size);

/* imports.c: the stub through which Windows starts the runtime, and the import table. */
void add_loader_stub(linker *link);
void add_import_table(linker *link);

/* exports.c */
void add_export_table(linker *link);

/* import_library.c: returns the archive through which others link to the exports. */
byte_span write_import_library(linker *link);

/* headers.c: all that does not depend on addresses; then the rest, into the file. */
void start_headers(linker *link);
void write_headers(linker *link, uint8_t *file);

/* Returns the group of that name, or NULL. */
const chunk_group *find_group(const linker *link, const char *name);

/* relocate.c: applies a chunk's relocations to its copy at out. */
void relocate_chunk(linker *link, const chunk *piece, uint8_t *out);

/* Returns the content of the .reloc section for the chunks that have been placed. */
byte_span make_base_relocations(linker *link);

/* object.c */
byte_span write_object(linker *link);

/* Makes the module's ID, at guid, depend on nothing but the content of the file. */
void stamp_module_id(byte_span file, uint8_t *guid);

#endif
