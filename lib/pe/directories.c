/* The import, export and vtable fixup tables. Tables may overlap in a damaged file, so no list may
 * grow longer than the file has room for. */
#include "pe/directories.h"

#include "base/cursor.h"

static clr_status open_at(const pe_image *image, uint32_t rva, const char *what, cursor *out,
                          clr_error *error)
{
    byte_span bytes = {0};

    TRY(pe_data_from(image, rva, what, &bytes, error));
    *out = cursor_create(bytes, error);
    return CLR_OK;
}

static clr_status read_text(const pe_image *image, uint32_t rva, const char *what, const char **out,
                            clr_error *error)
{
    cursor input;

    TRY(open_at(image, rva, what, &input, error));
    return cursor_text(&input, what, out);
}

static clr_status check_length(const pe_image *image, size_t count, const char *what,
                               clr_error *error)
{
    return count <= image->file.size / 4
               ? CLR_OK
               : clr_fail(error, CLR_BAD_IMAGE, "the %s tables overlap", what);
}

static clr_status read_dll_imports(arena *memory, const pe_image *image, const uint8_t *descriptor,
                                   pe_dll_import_list *list, clr_error *error)
{
    const uint32_t width = image->is_pe32_plus ? 8 : 4;
    const uint32_t lookup_rva = load_u32(descriptor);
    pe_dll_import entry = {.slot_rva = load_u32(descriptor + 16)};
    cursor lookups;

    TRY(read_text(image, load_u32(descriptor + 12), "an imported DLL's name", &entry.dll, error));
    TRY(open_at(image, lookup_rva != 0 ? lookup_rva : entry.slot_rva, "an import lookup table",
                &lookups, error));
    for (;; entry.slot_rva += width) {
        const uint8_t *lookup = NULL;

        TRY(cursor_take(&lookups, width, "an import lookup table", &lookup));

        const bool by_ordinal = (lookup[width - 1] & 0x80) != 0;
        if (!by_ordinal && load_u32(lookup) == 0) {
            return CLR_OK;
        }
        entry.name = NULL;
        entry.ordinal = by_ordinal ? load_u16(lookup) : 0;
        if (!by_ordinal) {
            TRY(read_text(image, load_u32(lookup) + 2, "an import's name", &entry.name, error));
        }
        TRY(check_length(image, list->count, "import", error));
        TRY(allocated(VECTOR_PUSH(memory, list, entry), error));
    }
}

clr_status pe_read_imports(arena *memory, const pe_image *image, pe_dll_import_list *list,
                           clr_error *error)
{
    const uint32_t rva = image->directories[DIRECTORY_IMPORT].rva;
    cursor descriptors;

    if (rva == 0) {
        return CLR_OK;
    }
    TRY(open_at(image, rva, "the import table", &descriptors, error));
    for (;;) {
        const uint8_t *descriptor = NULL;

        TRY(cursor_take(&descriptors, IMPORT_DESCRIPTOR_SIZE, "an import descriptor", &descriptor));
        if (load_u32(descriptor + 12) == 0) {
            return CLR_OK;
        }
        TRY(read_dll_imports(memory, image, descriptor, list, error));
    }
}

static clr_status read_array(const pe_image *image, uint32_t rva, uint64_t size, const char *what,
                             byte_span *out, clr_error *error)
{
    return pe_data(image, (pe_range){rva, (uint32_t)MIN_OF(size, UINT32_MAX)}, what, out, error);
}

static clr_status name_exports(const pe_image *image, const uint8_t *directory,
                               image_export *exports, size_t count, clr_error *error)
{
    const uint64_t name_count = load_u32(directory + 24);
    byte_span names = {0};
    byte_span indexes = {0};

    TRY(read_array(image, load_u32(directory + 32), name_count * 4, "the export names", &names,
                   error));
    TRY(read_array(image, load_u32(directory + 36), name_count * 2, "the export ordinals", &indexes,
                   error));
    for (size_t i = 0; i < name_count; i++) {
        const uint16_t index = load_u16(indexes.bytes + i * 2);

        if (index >= count) {
            return clr_fail(error, CLR_BAD_IMAGE, "an export's name has no address");
        }
        TRY(read_text(image, load_u32(names.bytes + i * 4), "an export's name",
                      &exports[index].name, error));
    }
    return CLR_OK;
}

clr_status pe_read_exports(arena *memory, const pe_image *image, image_export_list *list,
                           clr_error *error)
{
    const uint32_t rva = image->directories[DIRECTORY_EXPORT].rva;
    byte_span directory = {0};
    byte_span addresses = {0};

    if (rva == 0) {
        return CLR_OK;
    }
    TRY(read_array(image, rva, EXPORT_DIRECTORY_SIZE, "the export directory", &directory, error));

    const uint32_t count = load_u32(directory.bytes + 20);
    TRY(read_array(image, load_u32(directory.bytes + 28), (uint64_t)count * 4,
                   "the export addresses", &addresses, error));

    image_export *exports = ARENA_ARRAY(memory, image_export, count);
    TRY(allocated(exports != NULL, error));
    TRY(name_exports(image, directory.bytes, exports, count, error));
    for (uint32_t i = 0; i < count; i++) {
        exports[i].ordinal = load_u32(directory.bytes + 16) + i;
        exports[i].rva = load_u32(addresses.bytes + (size_t)i * 4);
        TRY(allocated(exports[i].rva == 0 || VECTOR_PUSH(memory, list, exports[i]), error));
    }
    return CLR_OK;
}

clr_status pe_read_fixups(arena *memory, const pe_image *image, const cli_header *cli,
                          image_fixup_list *list, clr_error *error)
{
    byte_span table = {0};

    TRY(pe_data(image, cli->vtable_fixups, "the vtable fixups", &table, error));
    for (size_t at = 0; table.size - at >= VTABLE_FIXUP_SIZE; at += VTABLE_FIXUP_SIZE) {
        const uint32_t rva = load_u32(table.bytes + at);
        const uint16_t flags = load_u16(table.bytes + at + 6);
        const uint32_t width = (flags & FIXUP_64BIT) != 0 ? 8 : 4;
        byte_span slots = {0};

        TRY(read_array(image, rva, (uint64_t)load_u16(table.bytes + at + 4) * width,
                       "a vtable fixup's slots", &slots, error));
        for (uint32_t offset = 0; offset < slots.size; offset += width) {
            const image_fixup fixup = {rva + offset, load_u32(slots.bytes + offset), flags};

            TRY(check_length(image, list->count, "fixup", error));
            TRY(allocated(VECTOR_PUSH(memory, list, fixup), error));
        }
    }
    return CLR_OK;
}
