/* Reads PE32 and PE32+ images in place. Messages do not name the file; callers add that. */
#ifndef PE_IMAGE_H
#define PE_IMAGE_H

#include "base/error.h"
#include "pe/format.h"

typedef enum {
    DIRECTORY_EXPORT = 0,
    DIRECTORY_IMPORT = 1,
    DIRECTORY_RESOURCE = 2,
    DIRECTORY_EXCEPTION = 3,
    DIRECTORY_CERTIFICATE = 4, /* Its address is a file offset. */
    DIRECTORY_BASE_RELOCATION = 5,
    DIRECTORY_DEBUG = 6,
    DIRECTORY_TLS = 9,
    DIRECTORY_LOAD_CONFIG = 10,
    DIRECTORY_BOUND_IMPORT = 11,
    DIRECTORY_IAT = 12,
    DIRECTORY_DELAY_IMPORT = 13,
    DIRECTORY_CLI = 14,
    DIRECTORY_COUNT = 16,
} pe_directory_id;

enum {
    PE32_MAGIC = 0x10B,
    PE32_PLUS_MAGIC = 0x20B,
    PE_SECTION_LIMIT = 96, /* The Windows loader's. */
    CLI_HEADER_SIZE = 72,
};

/* ECMA-335 II.25.3.3.1, and the flags that later runtimes added. */
enum {
    CLI_IL_ONLY = 0x1,
    CLI_32BIT_REQUIRED = 0x2,
    CLI_IL_LIBRARY = 0x4, /* ReadyToRun. */
    CLI_STRONG_NAME_SIGNED = 0x8,
    CLI_NATIVE_ENTRY_POINT = 0x10,
    CLI_32BIT_PREFERRED = 0x20000,
};

typedef struct {
    uint32_t rva;
    uint32_t size;
} pe_range;

/* ECMA-335 II.25.3.3. */
typedef struct {
    uint16_t major_runtime_version;
    uint16_t minor_runtime_version;
    pe_range metadata;
    uint32_t flags;
    uint32_t entry_point; /* A token, or an RVA under CLI_NATIVE_ENTRY_POINT. */
    pe_range resources;
    pe_range strong_name_signature;
    pe_range vtable_fixups;
    pe_range native_header; /* ReadyToRun's. */
} cli_header;

typedef struct {
    byte_span file;
    uint16_t machine;
    uint16_t characteristics;
    uint16_t subsystem;
    uint16_t dll_characteristics;
    bool is_pe32_plus;
    uint64_t image_base;
    uint32_t entry_point;
    uint32_t section_alignment;
    uint32_t file_alignment;
    uint32_t image_size;
    uint32_t headers_size;
    pe_range directories[DIRECTORY_COUNT]; /* Zero from directory_count on. */
    uint32_t directory_count;
    uint32_t section_count;

    /* File offsets, for code that edits or signs an image. */
    size_t file_header_offset;
    size_t optional_header_offset;
    size_t directories_offset;
    size_t section_table_offset;
} pe_image;

/* Says whether file starts as an image does, with "MZ". */
bool pe_is_image(byte_span file);

/* Reads the headers, and checks that every section's data lies inside file, which is borrowed. */
clr_status pe_read(byte_span file, pe_image *image, clr_error *error);

/* Returns the header of a section, counted from 0. */
section_header pe_section(const pe_image *image, uint32_t index);

/* Gives the file's bytes from rva to the end of its section's data. */
clr_status pe_data_from(const pe_image *image, uint32_t rva, const char *what, byte_span *out,
                        clr_error *error);

/* Gives the file's bytes for range, which is empty or lies inside one section's data. */
clr_status pe_data(const pe_image *image, pe_range range, const char *what, byte_span *out,
                   clr_error *error);

/* Reads the CLI header. A native image has none, which is CLR_BAD_IMAGE. */
clr_status pe_read_cli_header(const pe_image *image, cli_header *header, clr_error *error);

/* A ReadyToRun image is not marked as IL only, but its code is a cache of its IL. */
static inline bool cli_is_mixed(const cli_header *header)
{
    return (header->flags & (CLI_IL_ONLY | CLI_IL_LIBRARY)) == 0;
}

#endif
