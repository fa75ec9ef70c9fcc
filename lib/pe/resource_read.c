/* Reads Win32 resources from an image's resource directory, an object's sections and .res files. */
#include "pe/resources.h"

#include "base/cursor.h"

enum {
    RES_NUMBER_MARK = 0xFFFF, /* In a .res header, a number follows instead of a string. */
    RES_ALIGNMENT = 4,
    RES_HEADER_TAIL_SIZE = 16, /* Data version, flags, language, version, characteristics. */
    RES_LANGUAGE_FIELD = 6,
};

typedef struct {
    arena *memory;
    const pe_image *image; /* NULL if addresses are offsets into the directory. */
    byte_span directory;
    size_t entries_left; /* Tables that share entries could otherwise multiply without bound. */
    resource_key keys[RESOURCE_LEVEL_COUNT];
    const char *origin;
    resource_list *list;
    clr_error *error;
} directory_reader;

static clr_status take_at(const directory_reader *reader, uint64_t offset, uint64_t size,
                          const char *what, byte_span *out)
{
    cursor input = cursor_create(reader->directory, reader->error);

    TRY(cursor_seek(&input, offset, what));
    return cursor_span(&input, size, what, out);
}

static clr_status read_key(const directory_reader *reader, uint32_t field, resource_key *key)
{
    const uint64_t offset = field & ~RESOURCE_INDIRECT;
    byte_span length = {0};

    *key = (resource_key){0};
    if ((field & RESOURCE_INDIRECT) == 0) {
        key->number = field;
        return CLR_OK;
    }
    TRY(take_at(reader, offset, sizeof(uint16_t), "a resource name", &length));
    return take_at(reader, offset + length.size, load_u16(length.bytes) * sizeof(uint16_t),
                   "a resource name", &key->text);
}

static clr_status read_leaf(directory_reader *reader, uint32_t offset)
{
    byte_span leaf = {0};
    win32_resource resource = {
        .type = reader->keys[0],
        .name = reader->keys[1],
        .language = reader->keys[2].number,
        .origin = reader->origin,
    };

    TRY(take_at(reader, offset, RESOURCE_LEAF_SIZE, "a resource's description", &leaf));
    resource.code_page = load_u32(leaf.bytes + 8);

    const pe_range range = {.rva = load_u32(leaf.bytes), .size = load_u32(leaf.bytes + 4)};
    TRY(reader->image == NULL
            ? take_at(reader, range.rva, range.size, "a resource", &resource.data)
            : pe_data(reader->image, range, "a resource", &resource.data, reader->error));
    return allocated(VECTOR_PUSH(reader->memory, reader->list, resource), reader->error);
}

static clr_status read_table(directory_reader *reader, uint32_t offset, uint32_t level)
{
    const bool holds_leaves = level == RESOURCE_LEVEL_COUNT - 1;
    byte_span table = {0};

    TRY(take_at(reader, offset, RESOURCE_TABLE_SIZE, "a resource table", &table));

    const size_t count = (size_t)load_u16(table.bytes + 12) + load_u16(table.bytes + 14);
    TRY(take_at(reader, (uint64_t)offset + RESOURCE_TABLE_SIZE, count * RESOURCE_ENTRY_SIZE,
                "a resource table", &table));
    if (count > reader->entries_left) {
        return clr_fail(reader->error, CLR_BAD_IMAGE, "the resource tables overlap");
    }
    reader->entries_left -= count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = load_u32(table.bytes + i * RESOURCE_ENTRY_SIZE);
        const uint32_t target = load_u32(table.bytes + i * RESOURCE_ENTRY_SIZE + 4);

        if (holds_leaves ? (key | target) & RESOURCE_INDIRECT : !(target & RESOURCE_INDIRECT)) {
            return clr_fail(reader->error, CLR_BAD_IMAGE,
                            "the resource table at 0x%x breaks the order type, name, language",
                            offset);
        }
        TRY(read_key(reader, key, &reader->keys[level]));
        TRY(holds_leaves ? read_leaf(reader, target)
                         : read_table(reader, target & ~RESOURCE_INDIRECT, level + 1));
    }
    return CLR_OK;
}

clr_status resources_read_image(arena *memory, const pe_image *image, const char *origin,
                                resource_list *list, clr_error *error)
{
    const uint32_t rva = image->directories[DIRECTORY_RESOURCE].rva;
    directory_reader reader = {
        .memory = memory, .image = image, .origin = origin, .list = list, .error = error};

    if (rva == 0) {
        return CLR_OK;
    }
    TRY(pe_data_from(image, rva, "the resource directory", &reader.directory, error));
    reader.entries_left = reader.directory.size / RESOURCE_ENTRY_SIZE;
    return read_table(&reader, 0, 0);
}

clr_status resources_read_section(arena *memory, byte_span section, const char *origin,
                                  resource_list *list, clr_error *error)
{
    directory_reader reader = {.memory = memory,
                               .directory = section,
                               .entries_left = section.size / RESOURCE_ENTRY_SIZE,
                               .origin = origin,
                               .list = list,
                               .error = error};

    return read_table(&reader, 0, 0);
}

static bool holds_resources(const coff_section *section)
{
    return strcmp(section->name, ".rsrc") == 0 || text_starts_with(section->name, ".rsrc$");
}

/* starts holds where each section lies in joined, by its number. */
static clr_status relocate_section(const coff_object *object, uint32_t number,
                                   const uint32_t *starts, buffer *joined, clr_error *error)
{
    const coff_section *section = &object->sections[number - 1];

    for (uint32_t i = 0; i < section->relocation_count; i++) {
        const coff_symbol *target = &object->symbols[section->relocations[i].symbol];
        const uint64_t site = (uint64_t)starts[number] + section->relocations[i].offset;

        if (target->section <= 0 || site + sizeof(uint32_t) > joined->size) {
            return clr_fail(error, CLR_BAD_IMAGE, "a relocation in %s is malformed", section->name);
        }
        store_u32(joined->bytes + site,
                  load_u32(joined->bytes + site) + starts[target->section] + target->value);
    }
    return CLR_OK;
}

/* cvtres and windres turn a .res file into .rsrc sections. Laid end to end and relocated, they are
 * the resource section of an image that is loaded at address 0. */
static clr_status join_sections(const coff_object *object, uint32_t *starts, buffer *joined,
                                clr_error *error)
{
    for (uint32_t i = 0; i < object->section_count; i++) {
        starts[i + 1] = (uint32_t)joined->size;
        if (!holds_resources(&object->sections[i])) {
            continue;
        }
        if (object->sections[i].data.size > INT32_MAX - joined->size) {
            return clr_fail(error, CLR_OVER_LIMIT, "its resources pass the limit of 2 GiB");
        }
        buffer_put_span(joined, object->sections[i].data);
    }
    TRY(buffer_status(joined, error));
    for (uint32_t i = 0; i < object->section_count; i++) {
        if (holds_resources(&object->sections[i])) {
            TRY(relocate_section(object, i + 1, starts, joined, error));
        }
    }
    return CLR_OK;
}

clr_status resources_read_object(arena *memory, const coff_object *object, const char *origin,
                                 resource_list *list, clr_error *error)
{
    uint32_t *starts = ARENA_ARRAY(memory, uint32_t, (size_t)object->section_count + 1);
    buffer joined = buffer_create(memory);

    TRY(allocated(starts != NULL, error));
    TRY(join_sections(object, starts, &joined, error));
    return joined.size == 0
               ? CLR_OK
               : resources_read_section(memory, buffer_span(&joined), origin, list, error);
}

bool resources_is_res_file(byte_span file)
{
    /* An empty resource of type 0 and name 0. */
    static const uint8_t start[] = {0, 0, 0, 0, 0x20, 0, 0, 0, 0xFF, 0xFF, 0, 0, 0xFF, 0xFF, 0, 0};

    return file.size >= sizeof start && memcmp(file.bytes, start, sizeof start) == 0;
}

static clr_status read_res_key(cursor *input, resource_key *key)
{
    const size_t start = input->offset;
    uint16_t unit = 0;

    TRY(cursor_u16(input, "a resource name", &unit));
    if (unit == RES_NUMBER_MARK) {
        TRY(cursor_u16(input, "a resource number", &unit));
        key->number = unit;
        return CLR_OK;
    }
    while (unit != 0) {
        TRY(cursor_u16(input, "a resource name", &unit));
    }
    key->text = span_of(input->bytes + start, input->offset - start - sizeof unit);
    return CLR_OK;
}

/* The last entry of a file may lack its padding. */
static void skip_res_padding(cursor *input)
{
    input->offset = (size_t)MIN_OF(align_up(input->offset, RES_ALIGNMENT), input->size);
}

static clr_status read_res_entry(cursor *input, win32_resource *resource)
{
    const uint64_t start = input->offset;
    uint32_t data_size = 0;
    uint32_t header_size = 0;
    const uint8_t *tail = NULL;

    TRY(cursor_u32(input, "a resource header", &data_size));
    TRY(cursor_u32(input, "a resource header", &header_size));
    TRY(read_res_key(input, &resource->type));
    TRY(read_res_key(input, &resource->name));
    skip_res_padding(input);
    TRY(cursor_take(input, RES_HEADER_TAIL_SIZE, "a resource header", &tail));
    resource->language = load_u16(tail + RES_LANGUAGE_FIELD);
    if (start + header_size < input->offset) {
        return clr_fail(input->error, CLR_BAD_IMAGE,
                        "the resource header at 0x%zx is longer than the %u bytes that it claims",
                        (size_t)start, header_size);
    }
    TRY(cursor_seek(input, start + header_size, "a resource"));
    TRY(cursor_span(input, data_size, "a resource", &resource->data));
    skip_res_padding(input);
    return CLR_OK;
}

clr_status resources_read_res_file(arena *memory, byte_span file, const char *origin,
                                   resource_list *list, clr_error *error)
{
    cursor input = cursor_create(file, error);

    if (!resources_is_res_file(file)) {
        return clr_fail(error, CLR_BAD_IMAGE, "not a 32-bit .res file");
    }
    while (cursor_remaining(&input) != 0) {
        win32_resource resource = {.origin = origin};

        TRY(read_res_entry(&input, &resource));
        /* Files that were joined end to end repeat the empty first entry. */
        if (!resource_is(&resource, 0, 0)) {
            TRY(allocated(VECTOR_PUSH(memory, list, resource), error));
        }
    }
    return CLR_OK;
}

win32_resource *resources_find(const resource_list *list, uint32_t type, uint32_t name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (resource_is(&list->items[i], type, name)) {
            return &list->items[i];
        }
    }
    return NULL;
}
