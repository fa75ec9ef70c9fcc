/* The COFF object reader. */
#include "pe/coff.h"

#include "pe/coff_layout.h"

enum {
    ALIGNMENT_SHIFT = 20,
    DEFAULT_ALIGNMENT = 16,
};

typedef struct {
    arena *memory;
    byte_span file;
    clr_error *error;
    coff_object *object;
    size_t section_table_offset;
    uint32_t symbol_table_offset;
    byte_span strings; /* Its last byte is zero, or it is empty. */
    uint64_t relocation_total;
} object_reader;

static bool is_anonymous(byte_span file)
{
    return file.size >= 6 && memcmp(file.bytes, ANONYMOUS_SIGNATURE, 4) == 0;
}

bool coff_is_object(byte_span file)
{
    if (is_anonymous(file)) {
        return load_u16(file.bytes + 4) != 0; /* Version 0 is an import. */
    }
    if (file.size < COFF_FILE_HEADER_SIZE || load_u16(file.bytes + 16) != 0) {
        return false;
    }
    switch (load_u16(file.bytes)) {
    case MACHINE_X86:
    case MACHINE_ARM:
    case MACHINE_X64:
    case MACHINE_ARM64:
        return true;
    case MACHINE_UNKNOWN:
        return load_u16(file.bytes + 2) != 0; /* A .res file starts with four zeros. */
    default:
        return false;
    }
}

static clr_status take(const object_reader *reader, uint64_t offset, uint64_t size,
                       const char *what, byte_span *out)
{
    if (!span_slice(reader->file, offset, size, out)) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "the file is truncated: %s ends at byte %llu of %zu", what,
                        (unsigned long long)(offset + size), reader->file.size);
    }
    return CLR_OK;
}

static clr_status read_big_header(object_reader *reader)
{
    coff_object *object = reader->object;
    byte_span header = {0};

    TRY(take(reader, 0, CLASS_ID_OFFSET + CLASS_ID_SIZE, "the file header", &header));
    if (memcmp(header.bytes + CLASS_ID_OFFSET, BIGOBJ_CLASS_ID, CLASS_ID_SIZE) != 0) {
        return clr_fail(reader->error, CLR_UNSUPPORTED,
                        "compiled with /GL, so it holds the compiler's intermediate code and is "
                        "not COFF\n  fix: compile it without /GL (whole program optimization)");
    }
    TRY(take(reader, 0, BIGOBJ_HEADER_SIZE, "the file header", &header));
    object->is_big = true;
    object->machine = load_u16(header.bytes + 6);
    object->section_count = load_u32(header.bytes + 44);
    object->symbol_count = load_u32(header.bytes + 52);
    reader->symbol_table_offset = load_u32(header.bytes + 48);
    reader->section_table_offset = BIGOBJ_HEADER_SIZE;
    return CLR_OK;
}

static clr_status read_header(object_reader *reader)
{
    coff_object *object = reader->object;
    const uint8_t *header = reader->file.bytes;

    if (!coff_is_object(reader->file)) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        reader->file.size == 0 ? "the file is empty" : "not a COFF object");
    }
    if (is_anonymous(reader->file)) {
        return read_big_header(reader);
    }
    object->machine = load_u16(header);
    object->section_count = load_u16(header + 2);
    object->symbol_count = load_u32(header + 12);
    reader->symbol_table_offset = load_u32(header + 8);
    reader->section_table_offset = COFF_FILE_HEADER_SIZE;
    return CLR_OK;
}

/* The string table follows the symbols, and counts its own size field. It may be absent. */
static clr_status read_string_table(object_reader *reader, uint64_t offset)
{
    byte_span size = {0};

    if (reader->symbol_table_offset == 0 || offset == reader->file.size) {
        return CLR_OK;
    }
    TRY(take(reader, offset, 4, "the string table", &size));
    if (load_u32(size.bytes) <= 4) {
        return CLR_OK;
    }
    TRY(take(reader, offset, load_u32(size.bytes), "the string table", &reader->strings));
    if (reader->strings.bytes[reader->strings.size - 1] != 0) {
        return clr_fail(reader->error, CLR_BAD_IMAGE, "the string table is not terminated");
    }
    return CLR_OK;
}

static clr_status long_name(const object_reader *reader, uint64_t offset, const char **out)
{
    if (offset < 4 || offset >= reader->strings.size) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "a name at %llu lies outside the string table of %zu bytes",
                        (unsigned long long)offset, reader->strings.size);
    }
    *out = (const char *)reader->strings.bytes + offset;
    return CLR_OK;
}

static clr_status short_name(const object_reader *reader, const uint8_t *field, const char **out)
{
    *out = field[COFF_SHORT_NAME_SIZE - 1] == 0
               ? (const char *)field
               : arena_copy(reader->memory, field, COFF_SHORT_NAME_SIZE);
    return allocated(*out != NULL, reader->error);
}

static clr_status read_symbol(const object_reader *reader, const uint8_t *record,
                              coff_symbol *symbol)
{
    const coff_object *object = reader->object;
    const uint8_t *tail = record + (object->is_big ? 16 : 14);
    const uint16_t small = load_u16(record + 12);

    if (load_u32(record) == 0 && load_u32(record + 4) != 0) {
        TRY(long_name(reader, load_u32(record + 4), &symbol->name));
    } else {
        TRY(short_name(reader, record, &symbol->name));
    }
    symbol->value = load_u32(record + 8);
    symbol->section = object->is_big                     ? (int32_t)load_u32(record + 12)
                      : small > COFF_SMALL_SECTION_LIMIT ? (int16_t)small
                                                         : small;
    symbol->type = load_u16(tail);
    symbol->storage_class = tail[2];
    symbol->auxiliary_count = tail[3];
    symbol->auxiliary = tail[3] == 0 ? NULL : tail + 4;
    if (symbol->section < COFF_DEBUG || symbol->section > (int64_t)object->section_count) {
        return clr_fail(reader->error, CLR_BAD_IMAGE, "symbol %s is in section %d of %u",
                        symbol->name, symbol->section, object->section_count);
    }
    return CLR_OK;
}

static clr_status read_symbols(object_reader *reader)
{
    coff_object *object = reader->object;
    const size_t record_size = object->is_big ? BIGOBJ_SYMBOL_SIZE : COFF_SYMBOL_SIZE;
    byte_span table = {0};

    TRY(take(reader, reader->symbol_table_offset, (uint64_t)object->symbol_count * record_size,
             "the symbol table", &table));
    TRY(read_string_table(reader, (uint64_t)reader->symbol_table_offset + table.size));

    coff_symbol *symbols = ARENA_ARRAY(reader->memory, coff_symbol, object->symbol_count);
    TRY(allocated(symbols != NULL, reader->error));
    for (size_t i = 0; i < object->symbol_count; i += 1U + symbols[i].auxiliary_count) {
        TRY(read_symbol(reader, table.bytes + i * record_size, &symbols[i]));
        if (symbols[i].auxiliary_count >= object->symbol_count - i) {
            return clr_fail(reader->error, CLR_BAD_IMAGE,
                            "the auxiliary records of symbol %s run past the symbol table",
                            symbols[i].name);
        }
    }
    object->symbols = symbols;
    return CLR_OK;
}

/* A long name is "/" and a decimal offset, or "//" and a base-64 one. */
static clr_status read_section_name(const object_reader *reader, const uint8_t *field,
                                    const char **out)
{
    TRY(short_name(reader, field, out));
    if (field[0] != '/') {
        return CLR_OK;
    }

    const char *digits = field[1] == '/' ? SECTION_NAME_BASE64 : "0123456789";
    uint64_t offset = 0;
    for (const char *next = *out + (field[1] == '/' ? 2 : 1); *next != '\0'; next++) {
        const char *digit = strchr(digits, *next);

        if (digit == NULL) {
            return clr_fail(reader->error, CLR_BAD_IMAGE, "section name %s is malformed", *out);
        }
        offset = offset * strlen(digits) + (uint64_t)(digit - digits);
    }
    return long_name(reader, offset, out);
}

/* Finds the records. When there are too many for the header, the first holds their count. */
static clr_status find_relocations(object_reader *reader, const section_header *header,
                                   byte_span *out)
{
    uint64_t offset = header->relocation_offset;
    uint64_t count = header->relocation_count;

    if (count == UINT16_MAX && (header->characteristics & SECTION_RELOCATION_OVERFLOW) != 0) {
        TRY(take(reader, offset, COFF_RELOCATION_SIZE, "a relocation table", out));
        count = MAX_OF(load_u32(out->bytes), 1) - 1;
        offset += COFF_RELOCATION_SIZE;
    }
    TRY(take(reader, count == 0 ? 0 : offset, count * COFF_RELOCATION_SIZE, "a relocation table",
             out));
    reader->relocation_total += count;
    if (reader->relocation_total > reader->file.size / COFF_RELOCATION_SIZE) {
        return clr_fail(reader->error, CLR_BAD_IMAGE, "the relocation tables overlap");
    }
    return CLR_OK;
}

static clr_status read_relocations(object_reader *reader, const section_header *header,
                                   coff_section *section)
{
    const coff_object *object = reader->object;
    byte_span table = {0};

    TRY(find_relocations(reader, header, &table));
    section->relocation_count = (uint32_t)(table.size / COFF_RELOCATION_SIZE);

    coff_relocation *relocations =
        ARENA_ARRAY(reader->memory, coff_relocation, section->relocation_count);
    TRY(allocated(relocations != NULL, reader->error));
    for (size_t i = 0; i < section->relocation_count; i++) {
        const uint8_t *record = table.bytes + i * COFF_RELOCATION_SIZE;
        const uint32_t symbol = load_u32(record + 4);

        if (symbol >= object->symbol_count || object->symbols[symbol].name == NULL) {
            return clr_fail(reader->error, CLR_BAD_IMAGE,
                            "a relocation in section %s refers to symbol %u, which does not exist",
                            section->name, symbol);
        }
        relocations[i] = (coff_relocation){.offset = load_u32(record) - header->virtual_address,
                                           .symbol = symbol,
                                           .type = load_u16(record + 8)};
    }
    section->relocations = relocations;
    return CLR_OK;
}

static clr_status read_section(object_reader *reader, const uint8_t *record, coff_section *section)
{
    const section_header header = section_header_decode(record);

    TRY(read_section_name(reader, record, &section->name));
    section->size = header.raw_size;
    section->characteristics = header.characteristics & ~SECTION_RELOCATION_OVERFLOW;
    if (header.raw_offset != 0 && header.raw_size != 0 &&
        (header.characteristics & SECTION_UNINITIALIZED_DATA) == 0) {
        TRY(take(reader, header.raw_offset, header.raw_size, "a section's data", &section->data));
    }
    return read_relocations(reader, &header, section);
}

clr_status coff_read(arena *memory, byte_span file, coff_object *object, clr_error *error)
{
    object_reader reader = {.memory = memory, .file = file, .error = error, .object = object};
    byte_span table = {0};

    *object = (coff_object){0};
    TRY(read_header(&reader));
    TRY(take(&reader, reader.section_table_offset,
             (uint64_t)object->section_count * COFF_SECTION_HEADER_SIZE, "the section table",
             &table));
    TRY(read_symbols(&reader));

    coff_section *sections = ARENA_ARRAY(memory, coff_section, object->section_count);
    TRY(allocated(sections != NULL, error));
    for (size_t i = 0; i < object->section_count; i++) {
        TRY(read_section(&reader, table.bytes + i * COFF_SECTION_HEADER_SIZE, &sections[i]));
    }
    object->sections = sections;
    return CLR_OK;
}

const coff_section *coff_find_section(const coff_object *object, const char *name)
{
    for (uint32_t i = 0; i < object->section_count; i++) {
        if (strcmp(object->sections[i].name, name) == 0) {
            return &object->sections[i];
        }
    }
    return NULL;
}

coff_comdat coff_symbol_comdat(const coff_object *object, const coff_symbol *symbol)
{
    const uint8_t *record = symbol->auxiliary;
    const uint32_t high = object->is_big ? load_u16(record + 16) : 0;

    return (coff_comdat){.selection = record[14], .number = load_u16(record + 12) | high << 16};
}

uint32_t coff_alignment(uint32_t characteristics)
{
    const uint32_t code = (characteristics & SECTION_ALIGNMENT_MASK) >> ALIGNMENT_SHIFT;

    return code == 0 ? DEFAULT_ALIGNMENT : UINT32_C(1) << (code - 1);
}

uint32_t coff_alignment_flags(uint32_t alignment)
{
    return ((uint32_t)__builtin_ctz(alignment) + 1) << ALIGNMENT_SHIFT;
}
