/* The headers of a PE image, and the translation of relative addresses into file bytes. */
#include "pe/image.h"

#include <assert.h>

#include "base/cursor.h"

enum {
    DOS_HEADER_SIZE = 64,
    DOS_NEW_HEADER_FIELD = 60,
    PE32_FIXED_SIZE = 96, /* The optional header up to its directories. */
    PE32_PLUS_FIXED_SIZE = 112,
    DIRECTORY_SIZE = 8,
};

static pe_range decode_range(const uint8_t *record)
{
    return (pe_range){.rva = load_u32(record), .size = load_u32(record + 4)};
}

bool pe_is_image(byte_span file)
{
    return span_starts_with(file, "MZ");
}

static clr_status read_optional_header(pe_image *image, byte_span header, clr_error *error)
{
    const uint16_t magic = header.size < 2 ? 0 : load_u16(header.bytes);

    if (magic != PE32_MAGIC && magic != PE32_PLUS_MAGIC) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "the optional header is neither PE32 nor PE32+ (magic 0x%x)", magic);
    }
    image->is_pe32_plus = magic == PE32_PLUS_MAGIC;

    const size_t fixed_size = image->is_pe32_plus ? PE32_PLUS_FIXED_SIZE : PE32_FIXED_SIZE;
    if (header.size < fixed_size) {
        return clr_fail(error, CLR_BAD_IMAGE, "the optional header has %zu bytes; it needs %zu",
                        header.size, fixed_size);
    }

    const uint8_t *bytes = header.bytes;
    image->entry_point = load_u32(bytes + 16);
    image->image_base = image->is_pe32_plus ? load_u64(bytes + 24) : load_u32(bytes + 28);
    image->section_alignment = load_u32(bytes + 32);
    image->file_alignment = load_u32(bytes + 36);
    image->image_size = load_u32(bytes + 56);
    image->headers_size = load_u32(bytes + 60);
    image->subsystem = load_u16(bytes + 68);
    image->dll_characteristics = load_u16(bytes + 70);
    image->directories_offset = image->optional_header_offset + fixed_size;
    image->directory_count = MIN_OF(load_u32(bytes + fixed_size - 4), DIRECTORY_COUNT);
    if (image->directory_count > (header.size - fixed_size) / DIRECTORY_SIZE) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "the optional header is too short for its %u data directories",
                        image->directory_count);
    }
    for (size_t i = 0; i < image->directory_count; i++) {
        image->directories[i] = decode_range(bytes + fixed_size + i * DIRECTORY_SIZE);
    }
    return CLR_OK;
}

static clr_status check_sections(const pe_image *image, clr_error *error)
{
    if (image->section_count > PE_SECTION_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "the image has %u sections; the limit is %d",
                        image->section_count, PE_SECTION_LIMIT);
    }
    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header section = pe_section(image, i);
        const uint64_t end = (uint64_t)section.raw_offset + section.raw_size;

        if (section.raw_size != 0 && end > image->file.size) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "the file is truncated: section %s ends at byte %llu of %zu",
                            section.name, (unsigned long long)end, image->file.size);
        }
    }
    return CLR_OK;
}

/* Takes the next header. The only way for that to fail is that the file ends too soon. */
static clr_status take_header(cursor *input, uint64_t size, const char *what, byte_span *out)
{
    const clr_status status = cursor_span(input, size, what, out);

    if (status != CLR_OK) {
        error_prefix(input->error, "the file is truncated");
    }
    return status;
}

clr_status pe_read(byte_span file, pe_image *image, clr_error *error)
{
    cursor input = cursor_create(file, error);
    byte_span header = {0};

    *image = (pe_image){.file = file};
    if (file.size == 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "the file is empty");
    }
    if (!pe_is_image(file)) {
        return clr_fail(error, CLR_BAD_IMAGE, "not a PE file: it does not start with \"MZ\"");
    }
    TRY(take_header(&input, DOS_HEADER_SIZE, "the DOS header", &header));
    input.offset = 0;
    TRY(take_header(&input, load_u32(header.bytes + DOS_NEW_HEADER_FIELD), "the DOS stub",
                    &header));
    TRY(take_header(&input, 4, "the PE signature", &header));
    if (memcmp(header.bytes, "PE\0\0", 4) != 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "not a PE file: no PE signature at 0x%zx",
                        input.offset - 4);
    }

    image->file_header_offset = input.offset;
    TRY(take_header(&input, COFF_FILE_HEADER_SIZE, "the file header", &header));
    image->machine = load_u16(header.bytes);
    image->section_count = load_u16(header.bytes + 2);
    image->characteristics = load_u16(header.bytes + 18);

    image->optional_header_offset = input.offset;
    TRY(take_header(&input, load_u16(header.bytes + 16), "the optional header", &header));
    TRY(read_optional_header(image, header, error));

    image->section_table_offset = input.offset;
    TRY(take_header(&input, (uint64_t)image->section_count * COFF_SECTION_HEADER_SIZE,
                    "the section table", &header));
    return check_sections(image, error);
}

section_header pe_section(const pe_image *image, uint32_t index)
{
    assert(index < image->section_count);
    return section_header_decode(image->file.bytes + image->section_table_offset +
                                 (size_t)index * COFF_SECTION_HEADER_SIZE);
}

clr_status pe_data_from(const pe_image *image, uint32_t rva, const char *what, byte_span *out,
                        clr_error *error)
{
    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header section = pe_section(image, i);
        const uint32_t offset = rva - section.virtual_address;

        if (rva >= section.virtual_address && offset < section.raw_size) {
            *out =
                span_of(image->file.bytes + section.raw_offset + offset, section.raw_size - offset);
            return CLR_OK;
        }
    }
    return clr_fail(error, CLR_BAD_IMAGE, "%s at address 0x%x lies in no section's data", what,
                    rva);
}

clr_status pe_data(const pe_image *image, pe_range range, const char *what, byte_span *out,
                   clr_error *error)
{
    byte_span rest = span_of(image->file.bytes, 0);

    if (range.size != 0) {
        TRY(pe_data_from(image, range.rva, what, &rest, error));
    }
    if (!span_slice(rest, 0, range.size, out)) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s at address 0x%x needs %u bytes; its section has %zu more", what,
                        range.rva, range.size, rest.size);
    }
    return CLR_OK;
}

clr_status pe_read_cli_header(const pe_image *image, cli_header *header, clr_error *error)
{
    const pe_range range = {.rva = image->directories[DIRECTORY_CLI].rva, .size = CLI_HEADER_SIZE};
    byte_span record = {0};

    if (range.rva == 0) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "a native image: it has no CLI header, so it holds no managed code");
    }
    TRY(pe_data(image, range, "the CLI header", &record, error));
    *header = (cli_header){
        .major_runtime_version = load_u16(record.bytes + 4),
        .minor_runtime_version = load_u16(record.bytes + 6),
        .metadata = decode_range(record.bytes + 8),
        .flags = load_u32(record.bytes + 16),
        .entry_point = load_u32(record.bytes + 20),
        .resources = decode_range(record.bytes + 24),
        .strong_name_signature = decode_range(record.bytes + 32),
        .vtable_fixups = decode_range(record.bytes + 48),
        .native_header = decode_range(record.bytes + 64),
    };
    return CLR_OK;
}
