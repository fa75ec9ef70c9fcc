/* Writes the headers and the base relocations of a PE image. The caller places the sections. */
#ifndef PE_IMAGE_WRITER_H
#define PE_IMAGE_WRITER_H

#include "base/buffer.h"
#include "pe/image.h"

enum {
    SUBSYSTEM_WINDOWS = 2,
    SUBSYSTEM_CONSOLE = 3,
};

/* The optional header's DllCharacteristics, which programs have too. */
enum {
    PE_DLL_HIGH_ENTROPY_VA = 0x20,
    PE_DLL_DYNAMIC_BASE = 0x40,
    PE_DLL_NX_COMPATIBLE = 0x100,
    PE_DLL_NO_ISOLATION = 0x200,
    PE_DLL_NO_SEH = 0x400,
    PE_DLL_NO_BIND = 0x800,
    PE_DLL_APP_CONTAINER = 0x1000,
    PE_DLL_TERMINAL_SERVER_AWARE = 0x8000,
};

/* Where pe_write_headers puts things. */
enum {
    PE_WRITTEN_FILE_HEADER_OFFSET = 0x84,
    PE_WRITTEN_OPTIONAL_HEADER_OFFSET = PE_WRITTEN_FILE_HEADER_OFFSET + COFF_FILE_HEADER_SIZE,
};

typedef struct {
    uint16_t major;
    uint16_t minor;
} pe_version;

typedef struct {
    uint64_t reserve;
    uint64_t commit;
} pe_allocation;

typedef struct {
    uint16_t machine;
    uint16_t characteristics;
    uint16_t subsystem;
    uint16_t dll_characteristics;
    bool is_pe32_plus;
    pe_version image_version;
    pe_version subsystem_version;
    uint64_t image_base;
    pe_allocation stack;
    pe_allocation heap;
    uint32_t entry_point;
    uint32_t section_alignment;
    uint32_t file_alignment;
    pe_range directories[DIRECTORY_COUNT];
    section_header sections[PE_SECTION_LIMIT]; /* In order of address. */
    uint32_t section_count;
} pe_headers;

/* Returns the bytes that the headers take, before padding to the file alignment. */
uint32_t pe_headers_size(const pe_headers *headers);

/* Writes them over zeroed bytes at the start of file. The time stamp and checksum stay zero. */
void pe_write_headers(const pe_headers *headers, uint8_t *file);

typedef struct {
    uint32_t rva;
    bool is_wide; /* Eight bytes, not four. */
} base_relocation;

/* Sorts the places that hold absolute addresses, and appends their .reloc section. */
void pe_write_base_relocations(base_relocation *places, size_t count, buffer *output);

#endif
