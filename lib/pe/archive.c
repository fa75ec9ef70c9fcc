/* The archive reader. Both dialects open with the same big-endian symbol index; Microsoft's second
 * index repeats it, and is skipped. */
#include "pe/archive.h"

#include <stdlib.h>

#include "base/cursor.h"
#include "base/file.h"
#include "base/path.h"

enum {
    SIGNATURE_SIZE = 8,
    MEMBER_HEADER_SIZE = 60,
    NAME_FIELD_SIZE = 16,
    SIZE_FIELD_OFFSET = 48,
    SIZE_FIELD_SIZE = 10,
    END_MARK_OFFSET = 58,
    MEMBER_NAME_LIMIT = 4096,
};

typedef struct {
    arena *memory;
    archive *library;
    cursor input;
    byte_span index;
    byte_span long_names;
} archive_reader;

bool archive_is_archive(byte_span file)
{
    return span_starts_with(file, "!<arch>\n") || span_starts_with(file, "!<thin>\n");
}

/* Reads the decimal digits that start a field, and says whether there were any. */
static bool parse_number(const uint8_t *field, size_t size, uint64_t *out)
{
    size_t length = 0;

    *out = 0;
    for (; length < size && field[length] >= '0' && field[length] <= '9'; length++) {
        *out = *out * 10 + (uint64_t)(field[length] - '0');
    }
    return length != 0;
}

/* A name is in the header, or at "/offset" in the name table. It ends with a slash and padding
 * there, and with a zero (Microsoft) or a slash and a newline (GNU) here. */
static clr_status read_name(archive_reader *reader, const uint8_t *header, const char **out)
{
    byte_span name = span_of(header, NAME_FIELD_SIZE);
    uint64_t offset = 0;
    size_t length = 0;

    if (header[0] == '/' && parse_number(header + 1, NAME_FIELD_SIZE - 1, &offset) &&
        (offset >= reader->long_names.size ||
         !span_slice(reader->long_names, offset, reader->long_names.size - offset, &name))) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "a member's name lies outside the name table");
    }
    while (length < MIN_OF(name.size, MEMBER_NAME_LIMIT + 2) && name.bytes[length] != '\0' &&
           name.bytes[length] != '\n') {
        length++;
    }
    while (length > 0 && (name.bytes[length - 1] == ' ' || name.bytes[length - 1] == '/')) {
        length--;
    }
    if (length > MEMBER_NAME_LIMIT) {
        return clr_fail(reader->input.error, CLR_OVER_LIMIT,
                        "a member's name is longer than the limit of %d bytes", MEMBER_NAME_LIMIT);
    }
    *out = arena_copy(reader->memory, name.bytes, length);
    return allocated(*out != NULL, reader->input.error);
}

static clr_status read_member(archive_reader *reader)
{
    archive *library = reader->library;
    cursor *input = &reader->input;
    archive_member member = {.header_offset = input->offset};
    const uint8_t *header = NULL;
    uint64_t size = 0;

    TRY(cursor_take(input, MEMBER_HEADER_SIZE, "a member's header", &header));
    if (memcmp(header + END_MARK_OFFSET, "`\n", 2) != 0 ||
        !parse_number(header + SIZE_FIELD_OFFSET, SIZE_FIELD_SIZE, &size)) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "the member header at 0x%zx is malformed",
                        member.header_offset);
    }

    const bool is_special = header[0] == '/' && (header[1] < '0' || header[1] > '9');
    if (is_special || !library->is_thin) {
        TRY(cursor_span(input, size, "a member", &member.data));
        input->offset += size % 2 != 0 && cursor_remaining(input) != 0;
    }
    if (!is_special) {
        TRY(read_name(reader, header, &member.name));
        return allocated(VECTOR_PUSH(reader->memory, &library->members, member), input->error);
    }
    if (header[1] == '/') {
        reader->long_names = member.data;
    } else if (header[1] == ' ' && !library->has_index) {
        reader->index = member.data;
        library->has_index = true;
    }
    return CLR_OK;
}

static int compare_to_member(const void *offset, const void *member)
{
    const size_t wanted = *(const size_t *)offset;
    const size_t found = ((const archive_member *)member)->header_offset;

    return (wanted > found) - (wanted < found);
}

static const archive_member *member_at(const archive *library, size_t offset)
{
    return library->members.count == 0
               ? NULL
               : bsearch(&offset, library->members.items, library->members.count,
                         sizeof(archive_member), compare_to_member);
}

static clr_status read_index(archive_reader *reader)
{
    archive *library = reader->library;
    clr_error *error = reader->input.error;
    cursor input = cursor_create(reader->index, error);
    const uint8_t *offsets = NULL;
    uint32_t count = 0;

    TRY(cursor_u32(&input, "the symbol index", &count));
    count = __builtin_bswap32(count);
    TRY(cursor_take(&input, (uint64_t)count * 4, "the symbol index", &offsets));
    for (size_t i = 0; i < count; i++) {
        const archive_member *member =
            member_at(library, __builtin_bswap32(load_u32(offsets + i * 4)));
        const char *name = NULL;
        bool added = false;

        TRY(cursor_text(&input, "a name in the symbol index", &name));
        if (member == NULL) {
            return clr_fail(error, CLR_BAD_IMAGE, "the symbol index places %s in no member", name);
        }

        map_entry *entry =
            map_insert(reader->memory, &library->symbols, span_of_text(name), &added);
        TRY(allocated(entry != NULL, error));
        if (added) {
            entry->number = (uint64_t)(member - library->members.items);
        }
    }
    return CLR_OK;
}

clr_status archive_read(arena *memory, byte_span file, archive *library, clr_error *error)
{
    archive_reader reader = {
        .memory = memory, .library = library, .input = cursor_create(file, error)};

    *library = (archive){.is_thin = span_starts_with(file, "!<thin>\n")};
    if (!archive_is_archive(file)) {
        return clr_fail(error, CLR_BAD_IMAGE, "not an archive: it does not start with \"!<arch>\"");
    }
    reader.input.offset = SIGNATURE_SIZE;
    while (cursor_remaining(&reader.input) != 0) {
        TRY(read_member(&reader));
    }
    return library->has_index ? read_index(&reader) : CLR_OK;
}

clr_status archive_load_members(arena *memory, const char *path, archive *library, clr_error *error)
{
    const char *folder = path_folder(memory, path);

    for (size_t i = 0; library->is_thin && i < library->members.count; i++) {
        archive_member *member = &library->members.items[i];

        member->path = folder == NULL ? NULL : path_join(memory, folder, member->name);
        TRY(allocated(member->path != NULL, error));
        TRY(file_load(memory, member->path, FILE_SIZE_LIMIT, &member->data, error));
    }
    return CLR_OK;
}

const archive_member *archive_find(const archive *library, const char *symbol)
{
    const map_entry *entry = map_find(&library->symbols, span_of_text(symbol));

    return entry == NULL ? NULL : &library->members.items[entry->number];
}
