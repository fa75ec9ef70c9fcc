/* Reads and writes an image's debug directory. Messages do not name the file. */
#ifndef PE_DEBUG_DIRECTORY_H
#define PE_DEBUG_DIRECTORY_H

#include "pe/image.h"

typedef enum {
    DEBUG_CODEVIEW = 2,      /* The ID and the path of a PDB. */
    DEBUG_REPRODUCIBLE = 16, /* Says that the time stamps are hashes. */
    DEBUG_EMBEDDED_PDB = 17,
    DEBUG_PDB_CHECKSUM = 19,
    DEBUG_EXTENDED_CHARACTERISTICS = 20,
} pe_debug_type;

typedef struct {
    uint32_t type; /* A pe_debug_type, or one that we do not know. */
    uint32_t stamp;
    uint16_t major_version;
    uint16_t minor_version;
    byte_span data;
} pe_debug_entry;

enum {
    DEBUG_ENTRY_SIZE = 28
};

static inline uint32_t pe_debug_entry_count(const pe_image *image)
{
    return image->directories[DIRECTORY_DEBUG].size / DEBUG_ENTRY_SIZE;
}

/* Gives the entry at index, which counts from 0. Its data is borrowed from the image. */
clr_status pe_read_debug_entry(const pe_image *image, uint32_t index, pe_debug_entry *out,
                               clr_error *error);

/* Returns the bytes that the entries take, with their data after them. */
size_t pe_debug_directory_size(const pe_debug_entry *entries, size_t count);

/* Writes them at offset in file, which is the address rva. */
void pe_write_debug_directory(const pe_debug_entry *entries, size_t count, uint32_t rva,
                              uint8_t *file, size_t offset);

#endif
