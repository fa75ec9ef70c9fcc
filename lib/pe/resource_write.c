/* Writes a resource section: the tables and leaves, then the names, then the data. */
#include "pe/resources.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

enum {
    DATA_ALIGNMENT = 8
};

/* A field that will hold the position of bytes that follow the tables. */
typedef struct {
    size_t field;
    byte_span bytes;
} deferred_bytes;

typedef struct {
    buffer *output;
    size_t start; /* Of the section, in output. */
    VECTOR(deferred_bytes) names;
    VECTOR(deferred_bytes) data;
    clr_error *error;
} section_writer;

static resource_key key_at(const win32_resource *resource, uint32_t level)
{
    const resource_key keys[] = {resource->type, resource->name, {.number = resource->language}};

    return keys[level];
}

static int compare_numbers(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

/* The loader searches by halves: strings come first, in order of code units, then numbers. */
static int compare_keys(resource_key a, resource_key b)
{
    if (a.text.bytes == NULL || b.text.bytes == NULL) {
        const int kinds = compare_numbers(a.text.bytes == NULL, b.text.bytes == NULL);

        return kinds != 0 ? kinds : compare_numbers(a.number, b.number);
    }
    for (size_t i = 0; i < MIN_OF(a.text.size, b.text.size); i += sizeof(uint16_t)) {
        const int order = compare_numbers(load_u16(a.text.bytes + i), load_u16(b.text.bytes + i));

        if (order != 0) {
            return order;
        }
    }
    return compare_numbers(a.text.size, b.text.size);
}

int resource_compare(const win32_resource *a, const win32_resource *b)
{
    int order = 0;

    for (uint32_t level = 0; order == 0 && level < RESOURCE_LEVEL_COUNT; level++) {
        order = compare_keys(key_at(a, level), key_at(b, level));
    }
    return order;
}

static int compare_for_sort(const void *a, const void *b)
{
    return resource_compare(a, b);
}

static const char *key_text(arena *memory, resource_key key)
{
    buffer number = buffer_create(memory);
    byte_span text = {0};

    if (key.text.bytes != NULL) {
        return text_from_utf16(memory, key.text, &text, NULL) == CLR_OK ? (const char *)text.bytes
                                                                        : "(malformed)";
    }
    buffer_format(&number, "%u", key.number);
    return buffer_text(&number);
}

static clr_status check_list(arena *memory, const resource_list *list, clr_error *error)
{
    uint64_t total = 0;

    for (size_t i = 0; i < list->count; i++) {
        const win32_resource *item = &list->items[i];

        if (i > 0 && resource_compare(item - 1, item) == 0) {
            return clr_fail(error, CLR_BAD_INPUT,
                            "duplicate resource (type %s, name %s, language %u) in %s and in %s",
                            key_text(memory, item->type), key_text(memory, item->name),
                            item->language, item[-1].origin, item->origin);
        }
        total += item->data.size + item->name.text.size + item->type.text.size;
        if (total > FILE_SIZE_LIMIT ||
            MAX_OF(item->name.text.size, item->type.text.size) / sizeof(uint16_t) > UINT16_MAX) {
            return clr_fail(error, CLR_OVER_LIMIT,
                            "the resources of %s pass the limit of 2 GiB, or %d characters a name",
                            item->origin, UINT16_MAX);
        }
    }
    return CLR_OK;
}

static uint32_t position(const section_writer *writer)
{
    return (uint32_t)(writer->output->size - writer->start);
}

/* Counts the resources, from the first on, that share its key at level. */
static size_t group_size(const win32_resource *items, size_t count, uint32_t level)
{
    size_t size = 1;

    while (size < count && compare_keys(key_at(items, level), key_at(&items[size], level)) == 0) {
        size++;
    }
    return size;
}

static clr_status write_leaf(section_writer *writer, const win32_resource *resource)
{
    buffer *output = writer->output;
    const deferred_bytes data = {.field = output->size, .bytes = resource->data};

    buffer_put_u32(output, 0);
    buffer_put_u32(output, (uint32_t)resource->data.size);
    buffer_put_u32(output, resource->code_page);
    buffer_put_u32(output, 0);
    return allocated(VECTOR_PUSH(output->memory, &writer->data, data), writer->error);
}

static clr_status write_table(section_writer *writer, const win32_resource *items, size_t count,
                              uint32_t level)
{
    const bool holds_leaves = level == RESOURCE_LEVEL_COUNT - 1;
    buffer *output = writer->output;
    size_t named = 0;
    size_t numbered = 0;

    for (size_t i = 0; i < count; i += group_size(items + i, count - i, level)) {
        *(key_at(&items[i], level).text.bytes != NULL ? &named : &numbered) += 1;
    }
    if (MAX_OF(named, numbered) > UINT16_MAX) {
        return clr_fail(writer->error, CLR_OVER_LIMIT,
                        "a resource table can hold at most %d entries", UINT16_MAX);
    }
    buffer_extend(output, RESOURCE_TABLE_SIZE - 2 * sizeof(uint16_t));
    buffer_put_u16(output, (uint16_t)named);
    buffer_put_u16(output, (uint16_t)numbered);

    size_t entry = output->size;
    buffer_extend(output, (named + numbered) * RESOURCE_ENTRY_SIZE);
    for (size_t i = 0; i < count; entry += RESOURCE_ENTRY_SIZE) {
        const size_t size = group_size(items + i, count - i, level);
        const resource_key key = key_at(&items[i], level);
        const deferred_bytes name = {.field = entry, .bytes = key.text};

        if (key.text.bytes != NULL) {
            TRY(allocated(VECTOR_PUSH(output->memory, &writer->names, name), writer->error));
        }
        buffer_patch_u32(output, entry, key.number);
        buffer_patch_u32(output, entry + 4,
                         position(writer) | (holds_leaves ? 0 : RESOURCE_INDIRECT));
        TRY(holds_leaves ? write_leaf(writer, &items[i])
                         : write_table(writer, items + i, size, level + 1));
        i += size;
    }
    return CLR_OK;
}

static void align_data(const section_writer *writer)
{
    buffer_extend(writer->output,
                  (size_t)align_up(position(writer), DATA_ALIGNMENT) - position(writer));
}

clr_status resources_write(resource_list *list, uint32_t rva, buffer *output, clr_error *error)
{
    section_writer writer = {.output = output, .start = output->size, .error = error};

    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_for_sort);
    }
    TRY(check_list(output->memory, list, error));
    TRY(write_table(&writer, list->items, list->count, 0));
    for (size_t i = 0; i < writer.names.count; i++) {
        const deferred_bytes *name = &writer.names.items[i];

        buffer_patch_u32(output, name->field, position(&writer) | RESOURCE_INDIRECT);
        buffer_put_u16(output, (uint16_t)(name->bytes.size / sizeof(uint16_t)));
        buffer_put_span(output, name->bytes);
    }
    for (size_t i = 0; i < writer.data.count; i++) {
        align_data(&writer);
        buffer_patch_u32(output, writer.data.items[i].field, rva + position(&writer));
        buffer_put_span(output, writer.data.items[i].bytes);
    }
    align_data(&writer);
    return buffer_status(output, error);
}
