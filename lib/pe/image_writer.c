/* The PE header writer. */
#include "pe/image_writer.h"

#include <stdlib.h>

enum {
    PE32_OPTIONAL_SIZE = 224,
    PE32_PLUS_OPTIONAL_SIZE = 240,
    LINKER_MAJOR_VERSION = 14, /* Windows applies compatibility shims to images from old linkers. */
    RELOCATION_PAGE_SIZE = 0x1000,
    RELOCATION_HIGH_LOW = 3,
    RELOCATION_DIR64 = 10,
};

/* ECMA-335 II.25.2.1 prescribes these bytes. The string's terminator pads the message. */
static void write_dos_stub(uint8_t *file)
{
    static const uint8_t header[] = {'M',  'Z', 0x90, 0,    3, 0, 0, 0, 4, 0, 0, 0,   0xFF,
                                     0xFF, 0,   0,    0xB8, 0, 0, 0, 0, 0, 0, 0, 0x40};
    static const char program[] = "\x0E\x1F\xBA\x0E\x00\xB4\x09\xCD\x21\xB8\x01\x4C\xCD\x21"
                                  "This program cannot be run in DOS mode.\r\r\n$";

    memcpy(file, header, sizeof header);
    store_u32(file + 60, PE_WRITTEN_FILE_HEADER_OFFSET - 4);
    memcpy(file + 64, program, sizeof program);
    memcpy(file + PE_WRITTEN_FILE_HEADER_OFFSET - 4, "PE\0", 4);
}

static uint16_t optional_size(const pe_headers *headers)
{
    return headers->is_pe32_plus ? PE32_PLUS_OPTIONAL_SIZE : PE32_OPTIONAL_SIZE;
}

uint32_t pe_headers_size(const pe_headers *headers)
{
    return (uint32_t)PE_WRITTEN_OPTIONAL_HEADER_OFFSET + optional_size(headers) +
           headers->section_count * COFF_SECTION_HEADER_SIZE;
}

/* Stores the total size of the sections with a characteristic, and returns the first's address. */
static uint32_t store_total(const pe_headers *headers, uint32_t characteristic, uint8_t *field)
{
    uint32_t size = 0;
    uint32_t first = 0;

    for (uint32_t i = 0; i < headers->section_count; i++) {
        const section_header *section = &headers->sections[i];

        if ((section->characteristics & characteristic) != 0) {
            size += section->raw_size;
            first = first == 0 ? section->virtual_address : first;
        }
    }
    store_u32(field, size);
    return first;
}

static uint8_t *store_word(const pe_headers *headers, uint8_t *out, uint64_t value)
{
    if (headers->is_pe32_plus) {
        store_u64(out, value);
        return out + sizeof(uint64_t);
    }
    store_u32(out, (uint32_t)value);
    return out + sizeof(uint32_t);
}

static void store_version(uint8_t *out, pe_version version)
{
    store_u16(out, version.major);
    store_u16(out + 2, version.minor);
}

static void write_optional_header(const pe_headers *headers, uint8_t *out)
{
    const section_header *last = &headers->sections[headers->section_count - 1];

    store_u16(out, headers->is_pe32_plus ? PE32_PLUS_MAGIC : PE32_MAGIC);
    out[2] = LINKER_MAJOR_VERSION;
    store_u32(out + 16, headers->entry_point);
    store_u32(out + 20, store_total(headers, SECTION_CODE, out + 4));
    store_u32(out + 24, store_total(headers, SECTION_INITIALIZED_DATA, out + 8));
    store_word(headers, out + (headers->is_pe32_plus ? 24 : 28), headers->image_base);
    store_u32(out + 32, headers->section_alignment);
    store_u32(out + 36, headers->file_alignment);
    store_version(out + 40, headers->subsystem_version);
    store_version(out + 44, headers->image_version);
    store_version(out + 48, headers->subsystem_version);
    store_u32(out + 56, (uint32_t)align_up((uint64_t)last->virtual_address + last->virtual_size,
                                           headers->section_alignment));
    store_u32(out + 60, (uint32_t)align_up(pe_headers_size(headers), headers->file_alignment));
    store_u16(out + 68, headers->subsystem);
    store_u16(out + 70, headers->dll_characteristics);
    out = store_word(headers, out + 72, headers->stack.reserve);
    out = store_word(headers, out, headers->stack.commit);
    out = store_word(headers, out, headers->heap.reserve);
    out = store_word(headers, out, headers->heap.commit);
    store_u32(out + 4, DIRECTORY_COUNT);
    for (size_t i = 0; i < DIRECTORY_COUNT; i++) {
        out += 8;
        store_u32(out, headers->directories[i].rva);
        store_u32(out + 4, headers->directories[i].size);
    }
}

void pe_write_headers(const pe_headers *headers, uint8_t *file)
{
    uint8_t *out = file + PE_WRITTEN_FILE_HEADER_OFFSET;

    write_dos_stub(file);
    store_u16(out, headers->machine);
    store_u16(out + 2, (uint16_t)headers->section_count);
    store_u16(out + 16, optional_size(headers));
    store_u16(out + 18, headers->characteristics);
    write_optional_header(headers, out + COFF_FILE_HEADER_SIZE);
    out += COFF_FILE_HEADER_SIZE + optional_size(headers);
    for (uint32_t i = 0; i < headers->section_count; i++, out += COFF_SECTION_HEADER_SIZE) {
        const section_header *section = &headers->sections[i];

        memcpy(out, section->name, COFF_SHORT_NAME_SIZE);
        store_u32(out + 8, section->virtual_size);
        store_u32(out + 12, section->virtual_address);
        store_u32(out + 16, section->raw_size);
        store_u32(out + 20, section->raw_size == 0 ? 0 : section->raw_offset);
        store_u32(out + 36, section->characteristics);
    }
}

static int compare_places(const void *first, const void *second)
{
    const base_relocation *a = first;
    const base_relocation *b = second;

    return (a->rva > b->rva) - (a->rva < b->rva);
}

void pe_write_base_relocations(base_relocation *places, size_t count, buffer *output)
{
    if (count > 1) {
        qsort(places, count, sizeof *places, compare_places);
    }
    for (size_t i = 0; i < count;) {
        const uint32_t page = places[i].rva & ~(uint32_t)(RELOCATION_PAGE_SIZE - 1);
        const size_t block = output->size;

        buffer_put_u32(output, page);
        buffer_put_u32(output, 0);
        for (; i < count && places[i].rva - page < RELOCATION_PAGE_SIZE; i++) {
            const uint32_t type = places[i].is_wide ? RELOCATION_DIR64 : RELOCATION_HIGH_LOW;

            buffer_put_u16(output, (uint16_t)(type << 12 | (places[i].rva - page)));
        }
        buffer_align(output, 4);
        buffer_patch_u32(output, block + 4, (uint32_t)(output->size - block));
    }
}
