/* The COFF object writer. */
#include <stdio.h>

#include "pe/coff.h"
#include "pe/coff_layout.h"

enum {
    LARGEST_DECIMAL_OFFSET = 9999999
};

typedef struct {
    const coff_object *object;
    bool is_big;
    buffer *output;
    buffer strings;
} object_writer;

void coff_encode_section_record(const coff_section *section, coff_comdat comdat,
                                uint8_t record[COFF_AUXILIARY_SIZE])
{
    memset(record, 0, COFF_AUXILIARY_SIZE);
    store_u32(record, section->size);
    store_u16(record + 4, (uint16_t)MIN_OF(section->relocation_count, UINT16_MAX));
    store_u16(record + 12, (uint16_t)comdat.number);
    record[14] = comdat.selection;
    store_u16(record + 16, (uint16_t)(comdat.number >> 16));
}

static uint32_t add_string(object_writer *writer, const char *text)
{
    const size_t offset = writer->strings.size;

    buffer_put(&writer->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

/* Returns the offset of the field that will locate the symbol table. */
static size_t write_header(object_writer *writer)
{
    const coff_object *object = writer->object;
    buffer *output = writer->output;

    if (writer->is_big) {
        buffer_put(output, ANONYMOUS_SIGNATURE, 4);
        buffer_put_u16(output, BIGOBJ_VERSION);
        buffer_put_u16(output, object->machine);
        buffer_put_u32(output, 0);
        buffer_put(output, BIGOBJ_CLASS_ID, CLASS_ID_SIZE);
        buffer_extend(output, 4 * sizeof(uint32_t));
        buffer_put_u32(output, object->section_count);
    } else {
        buffer_put_u16(output, object->machine);
        buffer_put_u16(output, (uint16_t)object->section_count);
        buffer_put_u32(output, 0);
    }

    const size_t field = output->size;
    buffer_put_u32(output, 0);
    buffer_put_u32(output, object->symbol_count);
    buffer_extend(output, writer->is_big ? 0 : 2 * sizeof(uint16_t));
    return field;
}

static void write_section_name(object_writer *writer, const char *name)
{
    char field[COFF_SHORT_NAME_SIZE + 1] = {0};

    if (strlen(name) <= COFF_SHORT_NAME_SIZE && name[0] != '/') {
        snprintf(field, sizeof field, "%s", name);
    } else if (writer->strings.size <= LARGEST_DECIMAL_OFFSET) {
        snprintf(field, sizeof field, "/%u",
                 add_string(writer, name) % (LARGEST_DECIMAL_OFFSET + 1));
    } else {
        uint32_t offset = add_string(writer, name);

        field[0] = field[1] = '/';
        for (size_t i = COFF_SHORT_NAME_SIZE - 1; i > 1; i--, offset /= 64) {
            field[i] = SECTION_NAME_BASE64[offset % 64];
        }
    }
    buffer_put(writer->output, field, COFF_SHORT_NAME_SIZE);
}

static bool has_overflow(const coff_section *section)
{
    return section->relocation_count >= UINT16_MAX;
}

/* Writes the header of a section whose content will be at *offset, and moves that past it. */
static void write_section_header(object_writer *writer, const coff_section *section,
                                 uint64_t *offset)
{
    buffer *output = writer->output;
    const uint64_t records = (uint64_t)section->relocation_count + has_overflow(section);

    write_section_name(writer, section->name);
    buffer_put_u64(output, 0);
    buffer_put_u32(output, section->size);
    buffer_put_u32(output, section->data.size == 0 ? 0 : (uint32_t)*offset);
    *offset += section->data.size;
    buffer_put_u32(output, records == 0 ? 0 : (uint32_t)*offset);
    *offset += records * COFF_RELOCATION_SIZE;
    buffer_put_u32(output, 0);
    buffer_put_u16(output, (uint16_t)MIN_OF(records, UINT16_MAX));
    buffer_put_u16(output, 0);
    buffer_put_u32(output, section->characteristics |
                               (has_overflow(section) ? SECTION_RELOCATION_OVERFLOW : 0));
}

static void write_relocation(buffer *output, coff_relocation relocation)
{
    buffer_put_u32(output, relocation.offset);
    buffer_put_u32(output, relocation.symbol);
    buffer_put_u16(output, relocation.type);
}

static void write_section_content(buffer *output, const coff_section *section)
{
    buffer_put_span(output, section->data);
    if (has_overflow(section)) {
        write_relocation(output, (coff_relocation){.offset = section->relocation_count + 1});
    }
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        write_relocation(output, section->relocations[i]);
    }
}

static void write_symbol(object_writer *writer, const coff_symbol *symbol)
{
    buffer *output = writer->output;
    const size_t length = strlen(symbol->name);

    if (length <= COFF_SHORT_NAME_SIZE) {
        buffer_put(output, symbol->name, length);
        buffer_extend(output, COFF_SHORT_NAME_SIZE - length);
    } else {
        buffer_put_u32(output, 0);
        buffer_put_u32(output, add_string(writer, symbol->name));
    }
    buffer_put_u32(output, symbol->value);
    if (writer->is_big) {
        buffer_put_u32(output, (uint32_t)symbol->section);
    } else {
        buffer_put_u16(output, (uint16_t)symbol->section);
    }
    buffer_put_u16(output, symbol->type);
    buffer_put_u8(output, symbol->storage_class);
    buffer_put_u8(output, symbol->auxiliary != NULL);
    if (symbol->auxiliary != NULL) {
        buffer_put(output, symbol->auxiliary, COFF_AUXILIARY_SIZE);
        buffer_extend(output, writer->is_big ? BIGOBJ_SYMBOL_SIZE - COFF_SYMBOL_SIZE : 0);
    }
}

clr_status coff_write(const coff_object *object, buffer *output, clr_error *error)
{
    object_writer writer = {
        .object = object,
        .is_big = object->is_big || object->section_count > COFF_SMALL_SECTION_LIMIT,
        .output = output,
        .strings = buffer_create(output->memory),
    };

    buffer_put_u32(&writer.strings, 0);

    const size_t symbol_table_field = write_header(&writer);
    uint64_t offset = output->size + (uint64_t)object->section_count * COFF_SECTION_HEADER_SIZE;
    for (uint32_t i = 0; i < object->section_count; i++) {
        write_section_header(&writer, &object->sections[i], &offset);
    }
    if (offset > INT32_MAX) {
        return clr_fail(error, CLR_OVER_LIMIT, "the object would be larger than 2 GiB");
    }
    for (uint32_t i = 0; i < object->section_count; i++) {
        write_section_content(output, &object->sections[i]);
    }
    buffer_patch_u32(output, symbol_table_field, (uint32_t)offset);
    for (uint32_t i = 0; i < object->symbol_count; i++) {
        if (object->symbols[i].name != NULL) {
            write_symbol(&writer, &object->symbols[i]);
        }
    }
    buffer_patch_u32(&writer.strings, 0, (uint32_t)writer.strings.size);
    buffer_put_span(output, buffer_span(&writer.strings));
    TRY(buffer_status(&writer.strings, error));
    return buffer_status(output, error);
}
