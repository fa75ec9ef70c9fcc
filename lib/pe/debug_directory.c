/* Entry = characteristics, stamp, major, minor, type, size, address, file offset */
#include "pe/debug_directory.h"

#include <assert.h>

enum {
    DATA_ALIGNMENT = 4
};

clr_status pe_read_debug_entry(const pe_image *image, uint32_t index, pe_debug_entry *out,
                               clr_error *error)
{
    byte_span directory = {0};

    assert(index < pe_debug_entry_count(image));
    TRY(pe_data(image, image->directories[DIRECTORY_DEBUG], "the debug directory", &directory,
                error));
    const uint8_t *record = directory.bytes + (size_t)index * DEBUG_ENTRY_SIZE;

    *out = (pe_debug_entry){.stamp = load_u32(record + 4),
                            .major_version = load_u16(record + 8),
                            .minor_version = load_u16(record + 10),
                            .type = load_u32(record + 12)};
    if (!span_slice(image->file, load_u32(record + 24), load_u32(record + 16), &out->data)) {
        return clr_fail(error, CLR_BAD_IMAGE, "entry %u of the debug directory runs past the file",
                        index);
    }
    return CLR_OK;
}

size_t pe_debug_directory_size(const pe_debug_entry *entries, size_t count)
{
    size_t size = count * DEBUG_ENTRY_SIZE;

    for (size_t i = 0; i < count; i++) {
        size += (size_t)align_up(entries[i].data.size, DATA_ALIGNMENT);
    }
    return size;
}

void pe_write_debug_directory(const pe_debug_entry *entries, size_t count, uint32_t rva,
                              uint8_t *file, size_t offset)
{
    size_t next = count * DEBUG_ENTRY_SIZE;

    for (size_t i = 0; i < count; i++) {
        const pe_debug_entry *entry = &entries[i];
        uint8_t *record = file + offset + i * DEBUG_ENTRY_SIZE;

        store_u32(record + 4, entry->stamp);
        store_u16(record + 8, entry->major_version);
        store_u16(record + 10, entry->minor_version);
        store_u32(record + 12, entry->type);
        if (entry->data.size != 0) {
            store_u32(record + 16, (uint32_t)entry->data.size);
            store_u32(record + 20, rva + (uint32_t)next);
            store_u32(record + 24, (uint32_t)(offset + next));
            memcpy(file + offset + next, entry->data.bytes, entry->data.size);
        }
        next += (size_t)align_up(entry->data.size, DATA_ALIGNMENT);
    }
}
