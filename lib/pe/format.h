/* Numbers and records that PE images and COFF objects share, from the PE specification. */
#ifndef PE_FORMAT_H
#define PE_FORMAT_H

#include "base/bytes.h"

typedef enum {
    MACHINE_UNKNOWN = 0,
    MACHINE_X86 = 0x14C,
    MACHINE_ARM = 0x1C4,
    MACHINE_X64 = 0x8664,
    MACHINE_ARM64 = 0xAA64,
} pe_machine;

enum {
    COFF_FILE_HEADER_SIZE = 20,
    COFF_SECTION_HEADER_SIZE = 40,
    COFF_SHORT_NAME_SIZE = 8,
};

/* File header characteristics. */
enum {
    PE_FILE_RELOCS_STRIPPED = 0x1,
    PE_FILE_EXECUTABLE = 0x2,
    PE_FILE_LARGE_ADDRESS_AWARE = 0x20,
    PE_FILE_32BIT_MACHINE = 0x100,
    PE_FILE_DLL = 0x2000,
};

/* Section characteristics. They are macros because the last does not fit an int. */
#define SECTION_CODE 0x20U
#define SECTION_INITIALIZED_DATA 0x40U
#define SECTION_UNINITIALIZED_DATA 0x80U
#define SECTION_LINK_INFO 0x200U
#define SECTION_LINK_REMOVE 0x800U
#define SECTION_COMDAT 0x1000U
#define SECTION_ALIGNMENT_MASK 0x00F00000U
#define SECTION_RELOCATION_OVERFLOW 0x01000000U
#define SECTION_DISCARDABLE 0x02000000U
#define SECTION_EXECUTE 0x20000000U
#define SECTION_READ 0x40000000U
#define SECTION_WRITE 0x80000000U

typedef struct {
    char name[COFF_SHORT_NAME_SIZE + 1]; /* In an object, "/123" refers to the string table. */
    uint32_t virtual_size;
    uint32_t virtual_address;
    uint32_t raw_size;
    uint32_t raw_offset;
    uint32_t relocation_offset;
    uint16_t relocation_count;
    uint32_t characteristics;
} section_header;

/* Decodes the COFF_SECTION_HEADER_SIZE bytes at record. */
static inline section_header section_header_decode(const uint8_t *record)
{
    section_header header = {
        .virtual_size = load_u32(record + 8),
        .virtual_address = load_u32(record + 12),
        .raw_size = load_u32(record + 16),
        .raw_offset = load_u32(record + 20),
        .relocation_offset = load_u32(record + 24),
        .relocation_count = load_u16(record + 32),
        .characteristics = load_u32(record + 36),
    };

    memcpy(header.name, record, COFF_SHORT_NAME_SIZE);
    return header;
}

#endif
