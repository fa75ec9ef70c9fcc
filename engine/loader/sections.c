#include "loader/sections.h"

#include "runtime/platform.h"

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

void sections_release(image_sections *sections)
{
    platform_unmap(sections->base, sections->size);
}
