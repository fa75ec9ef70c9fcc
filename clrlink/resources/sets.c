/* Rewrites the names of types in a .resources file.
 *
 *   Set    = magic, version, size of the next two, reader's type, set's type,
 *            format, entry count, type count, type..., padding to eight bytes,
 *            hash..., place of a Name..., offset of the values, Name..., Value...
 *   Name   = UTF-16 text, offset of its Value
 *   Value  = type code, data
 *
 * Text has its size before it, and that and a type code are stored seven bits to a byte. The data
 * of a type that is not built in may be BinaryFormatter's, which names assemblies again. */
#include <stdlib.h>

#include "base/cursor.h"
#include "merge/merge.h"
#include "resources/resources.h"

#define WHAT "a .resources file"
#define VERSION_MARK ", Version="

enum {
    FIRST_USER_TYPE = 0x40, /* In format 2. */
    FORMAT_WITH_CODES = 2,
    ENCODING_FORMATTER = 1, /* System.Resources.Extensions puts this and a size before its data. */
    FORMATTER_HEADER_SIZE = 17,
    FORMATTER_LIBRARY = 0x0C, /* A record: this, an ID of four bytes, and an assembly's name. */
    TABLE_ALIGNMENT = 8,
    NUMBER_BITS = 32,
};

typedef struct {
    uint32_t offset;  /* From the start of the values. */
    size_t name_cell; /* Where the output holds that offset. */
} value_place;

typedef struct {
    linker *link;
    managed_resource *resource;
    cursor input;
    buffer output;
    bool has_changed;
    bool has_encodings;
    uint32_t format;
    uint32_t type_count;
    bool *is_renamed; /* By type: more than its assembly has changed. */
    VECTOR(value_place) values;
} set_rewriter;

static clr_status read_number(cursor *input, uint32_t *out)
{
    uint8_t byte = UINT8_MAX;

    *out = 0;
    for (uint32_t shift = 0; byte > INT8_MAX && shift < NUMBER_BITS; shift += 7) {
        TRY(cursor_u8(input, WHAT, &byte));
        *out |= (uint32_t)(byte & INT8_MAX) << shift;
    }
    return CLR_OK;
}

static void put_number(buffer *output, size_t value)
{
    for (; value > INT8_MAX; value >>= 7) {
        buffer_put_u8(output, (uint8_t)(value | 0x80));
    }
    buffer_put_u8(output, (uint8_t)value);
}

static clr_status read_text(cursor *input, byte_span *out)
{
    uint32_t size = 0;

    TRY(read_number(input, &size));
    return cursor_span(input, size, WHAT, out);
}

static void put_text(buffer *output, byte_span text)
{
    put_number(output, text.size);
    buffer_put_span(output, text);
}

static clr_status copy_bytes(set_rewriter *state, uint64_t count)
{
    byte_span bytes = {0};

    TRY(cursor_span(&state->input, count, WHAT, &bytes));
    buffer_put_span(&state->output, bytes);
    return CLR_OK;
}

static clr_status copy_u32(set_rewriter *state, uint32_t *out)
{
    TRY(cursor_u32(&state->input, WHAT, out));
    buffer_put_u32(&state->output, *out);
    return CLR_OK;
}

/* Gives the name as it was, and in *changed as it becomes or NULL. */
static clr_status copy_type_name(set_rewriter *state, const char **old, const char **changed)
{
    linker *link = state->link;
    link_input *scope =
        state->resource->input != NULL ? state->resource->input : link->managed_inputs.items[0];
    byte_span text = {0};

    TRY(read_text(&state->input, &text));
    *old = link_text(link, text);
    /* The core library looks these up, so a name with no assembly is one of its own. */
    *changed =
        strchr(*old, ',') == NULL ? NULL : merged_type_name(link, scope, *old, READER_ELSEWHERE);
    state->has_changed = state->has_changed || *changed != NULL;
    put_text(&state->output, *changed != NULL ? span_of_text(*changed) : text);
    return CLR_OK;
}

static clr_status copy_header(set_rewriter *state)
{
    uint32_t size = 0;

    TRY(copy_bytes(state, 2 * sizeof(uint32_t)));
    TRY(copy_u32(state, &size));
    const size_t start = state->output.size;
    const uint64_t end = (uint64_t)state->input.offset + size;

    for (int i = 0; i < 2; i++) {
        const char *old = NULL;
        const char *changed = NULL;

        TRY(copy_type_name(state, &old, &changed));
        state->has_encodings =
            state->has_encodings || strstr(old, "DeserializingResourceReader") != NULL;
        if (changed != NULL) {
            link_entry(state->link, &state->link->managed_resources.reader_names, span_of_text(old))
                ->pointer = (void *)changed;
        }
    }
    TRY(copy_bytes(state, end - MIN_OF(end, state->input.offset)));
    buffer_patch_u32(&state->output, start - sizeof(uint32_t),
                     (uint32_t)(state->output.size - start));
    return copy_u32(state, &state->format);
}

static clr_status copy_types(set_rewriter *state)
{
    TRY(copy_u32(state, &state->type_count));
    state->is_renamed = LINK_ARRAY(state->link, bool, MIN_OF(state->type_count, state->input.size));
    for (uint32_t i = 0; i < state->type_count; i++) {
        const char *old = NULL;
        const char *changed = NULL;

        TRY(copy_type_name(state, &old, &changed));
        state->is_renamed[i] = changed != NULL && strncmp(old, changed, strcspn(old, ",")) != 0;
    }
    for (size_t i = 0; state->output.size % TABLE_ALIGNMENT != 0 && !state->output.failed; i++) {
        buffer_put_char(&state->output, "PAD"[i % 3]);
    }
    return cursor_seek(&state->input, align_up(state->input.offset, TABLE_ALIGNMENT), WHAT);
}

static clr_status copy_names(set_rewriter *state, uint32_t count)
{
    uint32_t values_start = 0;

    TRY(copy_bytes(state, (uint64_t)count * 2 * sizeof(uint32_t)));
    TRY(copy_u32(state, &values_start));
    const size_t cell = state->output.size - sizeof(uint32_t);

    for (uint32_t i = 0; i < count; i++) {
        const size_t start = state->input.offset;
        byte_span name = {0};
        value_place value = {0};

        TRY(read_text(&state->input, &name));
        buffer_put(&state->output, state->input.bytes + start, state->input.offset - start);
        value.name_cell = state->output.size;
        TRY(copy_u32(state, &value.offset));
        LINK_PUSH(state->link, &state->values, value);
    }
    TRY(copy_bytes(state, (uint64_t)values_start - state->input.offset));
    buffer_patch_u32(&state->output, cell, (uint32_t)state->output.size);
    return CLR_OK;
}

/* Copies BinaryFormatter's data, with the output in place of each library that was merged away. */
static void put_formatted(set_rewriter *state, byte_span data, buffer *output)
{
    linker *link = state->link;
    cursor input = cursor_create(data, NULL);

    while (cursor_remaining(&input) != 0) {
        const size_t start = input.offset;
        byte_span name = {0};

        if (data.bytes[start] == FORMATTER_LIBRARY &&
            cursor_skip(&input, 1 + sizeof(uint32_t), "") == CLR_OK &&
            read_text(&input, &name) == CLR_OK && name.size <= UINT8_MAX &&
            memmem(name.bytes, name.size, VERSION_MARK, strlen(VERSION_MARK)) != NULL &&
            lost_assembly(link, link_text(link, name)) != NULL) {
            buffer_put(output, data.bytes + start, 1 + sizeof(uint32_t));
            put_text(output, span_of_text(link->assembly_name));
            state->has_changed = true;
        } else {
            buffer_put_u8(output, data.bytes[start]);
            input.offset = start + 1;
        }
    }
}

/* What is left is inside the name of a generic type, or is the name of a type that has moved. */
static void check_formatted(set_rewriter *state, byte_span data, uint32_t type)
{
    linker *link = state->link;
    const char *lost = NULL;

    for (size_t i = 0; i < link->managed_inputs.count && lost == NULL; i++) {
        const link_input *input = link->managed_inputs.items[i];
        const char *name = input->kind == INPUT_ASSEMBLY ? input->assembly_names.items[0] : "";
        const char *mention = link_format(link, ", %s" VERSION_MARK, name);

        lost = lost_assembly(link, name) != NULL &&
                       memmem(data.bytes, data.size, mention, strlen(mention)) != NULL
                   ? name
                   : NULL;
    }
    if (lost != NULL || (type < state->type_count && state->is_renamed[type])) {
        link_error(link, state->resource->origin, LNK_NEEDS_OWN_ASSEMBLY,
                   "its resource %s holds an object in BinaryFormatter's form, whose types cannot "
                   "be found after the merge\n"
                   "  fix: store it through a TypeConverter, or leave %s out of the link",
                   state->resource->name, lost != NULL ? lost : "the assembly of its type");
    }
}

static clr_status copy_value(set_rewriter *state, byte_span value)
{
    cursor input = cursor_create(value, state->input.error);
    buffer data = buffer_create(state->link->memory);
    uint32_t code = 0;
    uint32_t encoding = ENCODING_FORMATTER;
    byte_span old = {0};

    TRY(value.size == 0 ? CLR_OK : read_number(&input, &code));
    const bool is_user_type = state->format == FORMAT_WITH_CODES && code >= FIRST_USER_TYPE;

    TRY(is_user_type && state->has_encodings ? read_number(&input, &encoding) : CLR_OK);
    const size_t head = input.offset;

    TRY(is_user_type && state->has_encodings
            ? read_text(&input, &old)
            : cursor_span(&input, cursor_remaining(&input), WHAT, &old));
    if (!is_user_type || encoding != ENCODING_FORMATTER || old.size < FORMATTER_HEADER_SIZE ||
        old.bytes[0] != 0 || !link_is_assembly(state->link)) {
        buffer_put_span(&state->output, value);
        return CLR_OK;
    }
    put_formatted(state, old, &data);
    check_formatted(state, link_bytes(state->link, &data), code - FIRST_USER_TYPE);
    buffer_put(&state->output, value.bytes, head);
    if (state->has_encodings) {
        put_number(&state->output, data.size);
    }
    buffer_put_span(&state->output, buffer_span(&data));
    return CLR_OK;
}

static int compare_places(const void *first, const void *second)
{
    const value_place *a = first;
    const value_place *b = second;

    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* A value has no size of its own: it ends where the next starts. */
static clr_status copy_values(set_rewriter *state)
{
    const size_t start = state->output.size;
    const size_t count = state->values.count;
    const uint32_t total = (uint32_t)cursor_remaining(&state->input);

    if (count > 1) {
        qsort(state->values.items, count, sizeof *state->values.items, compare_places);
    }
    TRY(copy_bytes(state, count == 0 ? total : state->values.items[0].offset));
    for (size_t i = 0; i < count; i++) {
        const value_place *place = &state->values.items[i];
        byte_span value = {0};

        TRY(cursor_span(&state->input,
                        (uint64_t)(i + 1 == count ? total : place[1].offset) - place->offset, WHAT,
                        &value));
        buffer_patch_u32(&state->output, place->name_cell, (uint32_t)(state->output.size - start));
        TRY(copy_value(state, value));
    }
    return CLR_OK;
}

static clr_status rewrite_set(set_rewriter *state)
{
    uint32_t count = 0;

    TRY(copy_header(state));
    TRY(copy_u32(state, &count));
    TRY(copy_types(state));
    if (!state->has_changed && state->type_count == 0) {
        return CLR_OK; /* Most sets hold only strings. */
    }
    TRY(copy_names(state, count));
    return copy_values(state);
}

void update_resource_sets(linker *link)
{
    for (size_t i = 0; i < link->managed_resources.all.count && has_lost_assemblies(link); i++) {
        managed_resource *resource = &link->managed_resources.all.items[i];
        set_rewriter state = {.link = link,
                              .resource = resource,
                              .input = cursor_create(resource->content, &link->error),
                              .output = buffer_create(link->memory)};

        if (!is_resource_set(resource->content) || resource->file_name != NULL) {
            continue;
        }
        if (rewrite_set(&state) != CLR_OK) {
            link_warning(link, resource->origin, LNK_METADATA_CHANGED,
                         "its resource %s is damaged, and is copied as it is: %s", resource->name,
                         link->error.message);
        } else if (state.has_changed) {
            resource->content = link_bytes(link, &state.output);
            resource->is_changed = true;
        }
    }
}
