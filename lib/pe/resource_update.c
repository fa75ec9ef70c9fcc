/* Edits a copy of an image in small steps, each of which leaves it valid and reads it again.
 *
 * A section that holds only resources is rewritten where it is, if it has room or is followed by
 * nothing but base relocations, which may move. Otherwise the resources get a new last section. */
#include "pe/resource_update.h"

#include "base/file.h"
#include "pe/checksum.h"

/* Offsets of fields, each within its own record. */
enum {
    DOS_NEW_HEADER_FIELD = 60,
    FILE_SECTION_COUNT_FIELD = 2,
    FILE_SYMBOL_TABLE_FIELD = 8,
    FILE_SYMBOL_COUNT_FIELD = 12,
    OPTIONAL_DATA_SIZE_FIELD = 8,
    OPTIONAL_IMAGE_SIZE_FIELD = 56,
    OPTIONAL_HEADERS_SIZE_FIELD = 60,
    SECTION_VIRTUAL_SIZE_FIELD = 8,
    SECTION_ADDRESS_FIELD = 12,
    SECTION_RAW_SIZE_FIELD = 16,
    SECTION_RAW_OFFSET_FIELD = 20,
    SECTION_CHARACTERISTICS_FIELD = 36,
    DEBUG_SIZE_FIELD = 16,
    DEBUG_RAW_OFFSET_FIELD = 24,
};

enum {
    DOS_HEADER_BYTES = 64,
    DIRECTORY_BYTES = 8,
    DEBUG_ENTRY_BYTES = 28,
    SYMBOL_BYTES = 18,
    CERTIFICATE_ALIGNMENT = 8,
    SMALLEST_PAGE = 0x1000,
    LARGEST_PAGE = 0x10000,
    LARGEST_FILE_ALIGNMENT = 0x10000,
    SECTION_SLACK = 16, /* How far past its directory a linker may pad a section. */
};

static const char resource_section_name[COFF_SHORT_NAME_SIZE] = ".rsrc";
static const char retired_section_name[COFF_SHORT_NAME_SIZE] = ".oldrsrc";

typedef struct {
    buffer file;
    pe_image image; /* A view of file. */
    clr_error *error;
} image_editor;

static clr_status read_again(image_editor *editor)
{
    TRY(buffer_status(&editor->file, editor->error));
    return pe_read(buffer_span(&editor->file), &editor->image, editor->error);
}

static uint8_t *optional_field(const image_editor *editor, size_t field)
{
    return editor->file.bytes + editor->image.optional_header_offset + field;
}

static uint8_t *section_field(const image_editor *editor, size_t index, size_t field)
{
    return editor->file.bytes + editor->image.section_table_offset +
           index * COFF_SECTION_HEADER_SIZE + field;
}

static void set_directory(image_editor *editor, pe_directory_id id, pe_range range)
{
    uint8_t *record =
        editor->file.bytes + editor->image.directories_offset + (size_t)id * DIRECTORY_BYTES;

    store_u32(record, range.rva);
    store_u32(record + sizeof range.rva, range.size);
}

static void add_to_field(uint8_t *field, uint64_t amount)
{
    store_u32(field, (uint32_t)(load_u32(field) + amount));
}

static uint64_t virtual_end(const pe_image *image, section_header section)
{
    const uint64_t size = MAX_OF(section.virtual_size, section.raw_size);

    return align_up(section.virtual_address + size, image->section_alignment);
}

/* Returns the offset at which the headers and sections end, and trailing data starts. */
static uint64_t sections_end(const pe_image *image)
{
    uint64_t end = image->headers_size;

    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header section = pe_section(image, i);

        if (section.raw_size != 0) {
            end = MAX_OF(end, (uint64_t)section.raw_offset + section.raw_size);
        }
    }
    return end;
}

/* With sections smaller than pages, loaders map the file as it lies, so its data cannot move. */
static bool is_mapped_flat(const pe_image *image)
{
    return image->section_alignment < SMALLEST_PAGE;
}

/* Gives the debug directory; a damaged one counts as empty, as it does for the loader. */
static byte_span debug_entries(const pe_image *image)
{
    byte_span entries = {0};

    if (pe_data(image, image->directories[DIRECTORY_DEBUG], "", &entries, NULL) != CLR_OK) {
        return span_of(image->file.bytes, 0);
    }
    return entries;
}

static void shift_offset(uint8_t *field, uint64_t from, uint64_t count)
{
    if (load_u32(field) >= from) {
        add_to_field(field, count);
    }
}

/* Inserts count zeros at offset, past the headers, and corrects every file offset that moves. */
static clr_status insert_zeros(image_editor *editor, uint64_t offset, uint64_t count)
{
    const pe_image *image = &editor->image;
    const byte_span debug = debug_entries(image);
    uint8_t *entries = editor->file.bytes + (debug.bytes - image->file.bytes);
    const size_t old_size = editor->file.size;

    if (old_size + count > FILE_SIZE_LIMIT) {
        return clr_fail(editor->error, CLR_OVER_LIMIT, "the image would be larger than 2 GiB");
    }
    for (size_t i = 0; i + DEBUG_ENTRY_BYTES <= debug.size; i += DEBUG_ENTRY_BYTES) {
        shift_offset(entries + i + DEBUG_RAW_OFFSET_FIELD, offset, count);
    }
    for (size_t i = 0; i < image->section_count; i++) {
        shift_offset(section_field(editor, i, SECTION_RAW_OFFSET_FIELD), offset, count);
    }
    shift_offset(editor->file.bytes + image->file_header_offset + FILE_SYMBOL_TABLE_FIELD, offset,
                 count);
    if (buffer_extend(&editor->file, (size_t)count) != NULL) {
        uint8_t *gap = editor->file.bytes + offset;

        memmove(gap + count, gap, old_size - (size_t)offset);
        memset(gap, 0, (size_t)count);
    }
    return read_again(editor);
}

static uint64_t section_table_end(const pe_image *image)
{
    return image->section_table_offset + (uint64_t)image->section_count * COFF_SECTION_HEADER_SIZE;
}

/* Refuses what the loader would, as far as the steps here rely on it. */
static clr_status check_layout(const pe_image *image, clr_error *error)
{
    uint64_t next_address = image->headers_size;
    bool sound =
        is_power_of_two(image->section_alignment) && is_power_of_two(image->file_alignment) &&
        image->file_alignment <= MIN_OF(image->section_alignment, LARGEST_FILE_ALIGNMENT) &&
        image->section_count != 0 && section_table_end(image) <= image->headers_size &&
        image->headers_size <= image->file.size;

    for (uint32_t i = 0; sound && i < image->section_count; i++) {
        const section_header section = pe_section(image, i);

        sound = section.virtual_address >= next_address &&
                (section.raw_size == 0 || section.raw_offset >= image->headers_size);
        next_address = virtual_end(image, section);
    }
    if (!sound || next_address > INT32_MAX) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "the image's headers and sections overlap or are not aligned");
    }
    if (image->directory_count <= DIRECTORY_RESOURCE) {
        return clr_fail(error, CLR_UNSUPPORTED, "the image has no data directory for resources");
    }
    return CLR_OK;
}

static clr_status remove_certificate(image_editor *editor)
{
    const pe_range table = editor->image.directories[DIRECTORY_CERTIFICATE];
    const uint64_t end = (uint64_t)table.rva + table.size;

    set_directory(editor, DIRECTORY_CERTIFICATE, (pe_range){0});
    if (table.rva >= sections_end(&editor->image) && end <= editor->file.size &&
        editor->file.size - end < CERTIFICATE_ALIGNMENT) {
        editor->file.size = table.rva;
    }
    return read_again(editor);
}

/* Says whether the section holds the given directory and nothing else. */
static bool holds_only(const pe_image *image, uint32_t index, pe_directory_id id)
{
    const section_header section = pe_section(image, index);
    const uint64_t size = virtual_end(image, section) - section.virtual_address;
    bool alone = section.raw_size != 0 && image->directories[id].rva == section.virtual_address &&
                 section.virtual_size <= (uint64_t)image->directories[id].size + SECTION_SLACK &&
                 image->entry_point - section.virtual_address >= size;

    for (uint32_t other = 0; other < DIRECTORY_COUNT; other++) {
        alone = alone &&
                (other == id || image->directories[other].rva - section.virtual_address >= size);
    }
    return alone;
}

/* Finds the resource section, if it can be made to hold size bytes. */
static bool find_reusable_section(const pe_image *image, uint64_t size, uint32_t *index)
{
    const uint32_t last = image->section_count - 1;

    for (*index = 0; *index <= last; ++*index) {
        const section_header section = pe_section(image, *index);

        if (!holds_only(image, *index, DIRECTORY_RESOURCE)) {
            continue;
        }
        return *index == last || section.virtual_address + size <= virtual_end(image, section) ||
               (*index + 1 == last && !is_mapped_flat(image) &&
                holds_only(image, last, DIRECTORY_BASE_RELOCATION));
    }
    return false;
}

static bool is_zero(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* The last resort for header space: move the headers down over the end of the DOS program. */
static clr_status take_room_from_dos_stub(image_editor *editor)
{
    const size_t start = load_u32(editor->file.bytes + DOS_NEW_HEADER_FIELD);
    uint8_t *headers = editor->file.bytes + start;

    if (start < DOS_HEADER_BYTES + COFF_SECTION_HEADER_SIZE) {
        return clr_fail(editor->error, CLR_UNSUPPORTED,
                        "the image's headers have no room for another section\n"
                        "  fix: link the image with a resource, such as /MANIFEST:EMBED makes");
    }
    memmove(headers - COFF_SECTION_HEADER_SIZE, headers,
            (size_t)section_table_end(&editor->image) - start);
    store_u32(editor->file.bytes + DOS_NEW_HEADER_FIELD,
              (uint32_t)start - COFF_SECTION_HEADER_SIZE);
    return read_again(editor);
}

/* Frees the bytes for one more section header. */
static clr_status make_header_room(image_editor *editor)
{
    const pe_image *image = &editor->image;
    const uint64_t end = section_table_end(image);
    const uint64_t needed = end + COFF_SECTION_HEADER_SIZE;
    const uint64_t old_size = image->headers_size;
    const uint64_t growth = align_up(COFF_SECTION_HEADER_SIZE, image->file_alignment);

    if (image->section_count == PE_SECTION_LIMIT) {
        return clr_fail(editor->error, CLR_OVER_LIMIT,
                        "the image already has %d sections, which is the limit", PE_SECTION_LIMIT);
    }
    /* Such as bound imports, which follow the section table. */
    if (!is_zero(editor->file.bytes + end, (size_t)(MIN_OF(needed, old_size) - end))) {
        return take_room_from_dos_stub(editor);
    }
    if (needed <= old_size) {
        return CLR_OK;
    }
    if (is_mapped_flat(image) || old_size + growth > pe_section(image, 0).virtual_address) {
        return take_room_from_dos_stub(editor);
    }
    add_to_field(optional_field(editor, OPTIONAL_HEADERS_SIZE_FIELD), growth);
    return insert_zeros(editor, old_size, growth);
}

/* Adds an empty resource section at the end. */
static clr_status add_section(image_editor *editor)
{
    const pe_image *image = &editor->image;

    TRY(make_header_room(editor));

    const uint32_t index = image->section_count;
    const section_header last = pe_section(image, index - 1);
    const uint64_t end = sections_end(image);
    uint64_t offset = align_up(end, image->file_alignment);
    uint64_t address = virtual_end(image, last);

    if (is_mapped_flat(image)) {
        /* Windows wants address and offset equal. .NET's images for Unix have them a whole number
         * of pages apart, with no page in two sections. */
        const section_header first = pe_section(image, 0);
        const uint64_t gap = first.virtual_address == first.raw_offset
                                 ? 0
                                 : align_up(address, LARGEST_PAGE) + LARGEST_PAGE;

        address = MAX_OF(address, offset + gap);
        offset = address - gap;
    }
    if (align_up(last.virtual_size, image->section_alignment) < last.raw_size) {
        store_u32(section_field(editor, index - 1, SECTION_VIRTUAL_SIZE_FIELD), last.raw_size);
    }
    TRY(insert_zeros(editor, end, offset - end));
    for (uint32_t i = 0; i < index; i++) {
        /* Many tools find resources by the section's name. */
        if (strcmp(pe_section(image, i).name, resource_section_name) == 0) {
            memcpy(section_field(editor, i, 0), retired_section_name, COFF_SHORT_NAME_SIZE);
        }
    }
    memset(section_field(editor, index, 0), 0, COFF_SECTION_HEADER_SIZE);
    memcpy(section_field(editor, index, 0), resource_section_name, COFF_SHORT_NAME_SIZE);
    store_u32(section_field(editor, index, SECTION_ADDRESS_FIELD), (uint32_t)address);
    store_u32(section_field(editor, index, SECTION_RAW_OFFSET_FIELD), (uint32_t)offset);
    store_u32(section_field(editor, index, SECTION_CHARACTERISTICS_FIELD),
              SECTION_INITIALIZED_DATA | SECTION_READ);
    store_u16(editor->file.bytes + image->file_header_offset + FILE_SECTION_COUNT_FIELD,
              (uint16_t)(index + 1));
    return read_again(editor);
}

/* Sets the section's size in memory. Sections must touch, so it never gives up a page, and pushes
 * on the base relocations when it needs theirs. */
static void set_virtual_size(image_editor *editor, uint32_t index, uint64_t size, uint64_t old_end)
{
    const pe_image *image = &editor->image;
    const section_header section = pe_section(image, index);
    const uint64_t end = align_up(section.virtual_address + size, image->section_alignment);
    const uint32_t last = image->section_count - 1;

    if (end < old_end) {
        size = old_end - section.virtual_address;
    } else if (end > old_end && index != last) {
        const pe_range moved = {(uint32_t)end, image->directories[DIRECTORY_BASE_RELOCATION].size};

        store_u32(section_field(editor, last, SECTION_ADDRESS_FIELD), moved.rva);
        set_directory(editor, DIRECTORY_BASE_RELOCATION, moved);
    }
    store_u32(section_field(editor, index, SECTION_VIRTUAL_SIZE_FIELD), (uint32_t)size);
    set_directory(editor, DIRECTORY_RESOURCE, (pe_range){section.virtual_address, (uint32_t)size});
    store_u32(optional_field(editor, OPTIONAL_IMAGE_SIZE_FIELD),
              (uint32_t)virtual_end(image, pe_section(image, last)));
}

static clr_status fill_section(image_editor *editor, uint32_t index, resource_list *list)
{
    const section_header section = pe_section(&editor->image, index);
    buffer content = buffer_create(editor->file.memory);

    TRY(resources_write(list, section.virtual_address, &content, editor->error));
    if (content.size > section.raw_size) {
        const uint64_t growth =
            align_up(content.size - section.raw_size, editor->image.file_alignment);

        TRY(insert_zeros(editor, (uint64_t)section.raw_offset + section.raw_size, growth));
        store_u32(section_field(editor, index, SECTION_RAW_OFFSET_FIELD), section.raw_offset);
        add_to_field(section_field(editor, index, SECTION_RAW_SIZE_FIELD), growth);
        add_to_field(optional_field(editor, OPTIONAL_DATA_SIZE_FIELD), growth);
    }
    memset(editor->file.bytes + section.raw_offset, 0, section.raw_size);
    memcpy(editor->file.bytes + section.raw_offset, content.bytes, content.size);
    set_virtual_size(editor, index, content.size, virtual_end(&editor->image, section));
    return read_again(editor);
}

/* Says whether the file goes on past its sections, symbols and debug data. */
static bool has_unknown_trailer(const pe_image *image)
{
    const uint8_t *header = image->file.bytes + image->file_header_offset;
    const uint64_t symbols = load_u32(header + FILE_SYMBOL_TABLE_FIELD);
    const uint64_t strings =
        symbols + (uint64_t)load_u32(header + FILE_SYMBOL_COUNT_FIELD) * SYMBOL_BYTES;
    const byte_span debug = debug_entries(image);
    uint64_t end = sections_end(image);
    byte_span size = {0};

    if (symbols != 0 && span_slice(image->file, strings, sizeof(uint32_t), &size)) {
        end = MAX_OF(end, strings + load_u32(size.bytes));
    }
    for (size_t i = 0; i + DEBUG_ENTRY_BYTES <= debug.size; i += DEBUG_ENTRY_BYTES) {
        end = MAX_OF(end, (uint64_t)load_u32(debug.bytes + i + DEBUG_RAW_OFFSET_FIELD) +
                              load_u32(debug.bytes + i + DEBUG_SIZE_FIELD));
    }
    return end < image->file.size &&
           !is_zero(image->file.bytes + end, image->file.size - (size_t)end);
}

clr_status pe_replace_resources(arena *memory, const pe_image *image, resource_list *list,
                                resource_update *out, clr_error *error)
{
    image_editor editor = {.file = buffer_create(memory), .error = error};
    buffer trial = buffer_create(memory);
    cli_header managed = {0};
    uint32_t index = 0;

    *out = (resource_update){
        .removed_certificate = image->directories[DIRECTORY_CERTIFICATE].size != 0,
        .voided_strong_name = pe_read_cli_header(image, &managed, NULL) == CLR_OK &&
                              (managed.flags & CLI_STRONG_NAME_SIGNED) != 0,
    };
    TRY(check_layout(image, error));
    TRY(resources_write(list, 0, &trial, error));
    buffer_put_span(&editor.file, image->file);
    TRY(read_again(&editor));
    if (out->removed_certificate) {
        TRY(remove_certificate(&editor));
    }

    const size_t old_size = editor.file.size;
    const bool has_trailer = has_unknown_trailer(&editor.image);
    if (!find_reusable_section(&editor.image, trial.size, &index)) {
        index = editor.image.section_count;
        TRY(add_section(&editor));
    }
    TRY(fill_section(&editor, index, list));
    if (load_u32(optional_field(&editor, PE_CHECKSUM_FIELD)) != 0) {
        pe_store_checksum(editor.file.bytes, editor.file.size, editor.image.optional_header_offset);
    }
    out->moved_trailing_data = has_trailer && editor.file.size != old_size;
    out->file = buffer_span(&editor.file);
    return CLR_OK;
}
