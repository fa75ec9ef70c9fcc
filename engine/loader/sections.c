#include "loader/sections.h"

#include "base/cursor.h"
#include "base/platform/platform.h"

enum {
    PAGE_SIZE = 4096,
    BLOCK_HEADER_SIZE = 8,
    BASED_PADDING = 0,
    BASED_64_BITS = 10,
};

static uint64_t section_end(section_header header)
{
    return (uint64_t)header.virtual_address +
           (header.virtual_size != 0 ? header.virtual_size : header.raw_size);
}

static clr_status reserve(image_sections *sections, const pe_image *image, clr_error *error)
{
    uint64_t size = 0;

    for (uint32_t i = 0; i < image->section_count; i++) {
        size = MAX_OF(size, section_end(pe_section(image, i)));
    }
    if (size > INT32_MAX) {
        return clr_fail(error, CLR_OVER_LIMIT, "its sections take more than 2 GiB");
    }
    sections->size = (size_t)size + 1;
    sections->base = platform_map(sections->size);
    return allocated(sections->base != NULL, error);
}

static void load_section(image_sections *sections, const pe_image *image, uint32_t index)
{
    const section_header header = pe_section(image, index);
    const uint64_t size = MIN_OF(header.raw_size, section_end(header) - header.virtual_address);

    if (size != 0) {
        memcpy(sections->base + header.virtual_address, image->file.bytes + header.raw_offset,
               (size_t)size);
    }
    sections->is_loaded[index] = true;
}

clr_status sections_data(image_sections *sections, const module_file *file, pe_range range,
                         uint8_t **out, clr_error *error)
{
    const pe_image *image = &file->image;

    if (sections->base == NULL) {
        TRY(reserve(sections, image, error));
    }
    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header header = pe_section(image, i);

        if (range.rva >= header.virtual_address &&
            (uint64_t)range.rva + range.size <= section_end(header)) {
            if (!sections->is_loaded[i]) {
                load_section(sections, image, i);
            }
            *out = sections->base + range.rva;
            return CLR_OK;
        }
    }
    return clr_fail(error, CLR_BAD_IMAGE, "the %u bytes of data at RVA 0x%x are not in a section",
                    range.size, range.rva);
}

/* A block is the RVA of a page, its own size, and then a kind and an offset for each address. */
static clr_status relocate_block(image_sections *sections, const module_file *file, cursor *input)
{
    const uint64_t distance = (uintptr_t)sections->base - file->image.image_base;
    uint32_t page = 0;
    uint32_t size = 0;
    byte_span entries;

    TRY(cursor_u32(input, "a base relocation's page", &page));
    TRY(cursor_u32(input, "a base relocation's size", &size));
    TRY(cursor_span(input, size - BLOCK_HEADER_SIZE, "a block of base relocations", &entries));
    for (size_t i = 0; i + 1 < entries.size; i += 2) {
        const uint16_t entry = load_u16(entries.bytes + i);
        const pe_range range = {page + entry % PAGE_SIZE, sizeof distance};
        uint8_t *place = NULL;

        if (entry / PAGE_SIZE == BASED_64_BITS) {
            TRY(sections_data(sections, file, range, &place, input->error));
            store_u64(place, load_u64(place) + distance);
        } else if (entry / PAGE_SIZE != BASED_PADDING) {
            return clr_fail(input->error, CLR_UNSUPPORTED,
                            "the address at RVA 0x%x has fewer than 64 bits, so it cannot move",
                            range.rva);
        }
    }
    return CLR_OK;
}

clr_status sections_load_all(image_sections *sections, const module_file *file, clr_error *error)
{
    const pe_image *image = &file->image;
    byte_span blocks = {0};

    TRY(reserve(sections, image, error));
    memcpy(sections->base, image->file.bytes,
           MIN_OF(MIN_OF(image->file.size, sections->size), (size_t)image->headers_size));
    for (uint32_t i = 0; i < image->section_count; i++) {
        load_section(sections, image, i);
    }
    if (image->is_pe32_plus) {
        TRY(pe_data(image, image->directories[DIRECTORY_BASE_RELOCATION], "the base relocations",
                    &blocks, error));
    }
    for (cursor input = cursor_create(blocks, error); cursor_remaining(&input) != 0;) {
        TRY(relocate_block(sections, file, &input));
    }
    return CLR_OK;
}

clr_status sections_protect(const image_sections *sections, const module_file *file,
                            clr_error *error)
{
    for (uint32_t i = 0; i < file->image.section_count; i++) {
        const section_header header = pe_section(&file->image, i);
        const bool runs = (header.characteristics & SECTION_EXECUTE) != 0;
        const bool is_written = (header.characteristics & SECTION_WRITE) != 0;

        if (header.virtual_address % PAGE_SIZE != 0 || (runs && is_written)) {
            return clr_fail(error, CLR_UNSUPPORTED,
                            "section %u does not start a page, or is both writable and executable",
                            i + 1);
        }
        if (!platform_protect(sections->base + header.virtual_address,
                              (size_t)(section_end(header) - header.virtual_address),
                              runs         ? PAGES_EXECUTE
                              : is_written ? PAGES_WRITE
                                           : PAGES_READ)) {
            return clr_fail(error, CLR_IO_ERROR, "the system refuses to protect section %u", i + 1);
        }
    }
    return CLR_OK;
}

void sections_release(image_sections *sections)
{
    platform_unmap(sections->base, sections->size);
    *sections = (image_sections){0};
}
