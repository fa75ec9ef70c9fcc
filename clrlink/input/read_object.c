/* Reads a COFF object, native or managed, into the input model.
 *
 * A managed object has a .cormeta section and token symbols (storage class 107). A token symbol
 * with an auxiliary record ties a MethodDef or Field to an ordinary symbol; one without is the
 * target of token relocations. */
#include <stdlib.h>

#include "base/map.h"
#include "base/text.h"
#include "input/input.h"

enum {
    TOKEN_NAME_LENGTH = 8,
    DEFINED_SYMBOL_FIELD = 2, /* In a token symbol's auxiliary record. */
};

typedef struct {
    arena *memory;
    arena scratch;
    link_input *input;
    coff_object object;
    uint32_t *partners; /* By section: the Number field of its COMDAT record. */
    clr_error *error;
} object_reader;

/* MSVC writes a per-appdomain variable as an absolute symbol whose value is its size, with a COMDAT
 * selection in an auxiliary record. */
static bool is_per_domain_variable(const coff_symbol *symbol)
{
    return symbol->section == COFF_ABSOLUTE && symbol->auxiliary != NULL &&
           (symbol->storage_class == COFF_CLASS_EXTERNAL ||
            symbol->storage_class == COFF_CLASS_STATIC);
}

static bool is_link_time_only(const chunk *piece)
{
    return (piece->characteristics & (SECTION_LINK_INFO | SECTION_LINK_REMOVE)) != 0 ||
           text_starts_with(piece->section, ".debug") || chunk_is_in(piece, ".gfids") ||
           chunk_is_in(piece, ".giats") || chunk_is_in(piece, ".gljmp") ||
           chunk_is_in(piece, ".gehcont") || chunk_is_in(piece, ".rsrc") ||
           chunk_is_in(piece, ".drectve") || chunk_is_in(piece, COFF_METADATA_SECTION) ||
           chunk_is_in(piece, RESOURCE_SECTION) || chunk_is_in(piece, SYMBOLS_SECTION);
}

/* An object may have several sections of directives, each with its own byte order mark. */
static void put_directives(buffer *all, byte_span section)
{
    const size_t start = span_starts_with(section, UTF8_MARK) ? strlen(UTF8_MARK) : 0;

    span_slice(section, start, section.size - start, &section);
    buffer_put_span(all, section);
    buffer_put_char(all, '\n');
}

static clr_status read_sections(object_reader *reader)
{
    const coff_object *object = &reader->object;
    link_input *input = reader->input;
    buffer directives = buffer_create(reader->memory);
    size_t capacity = object->section_count;

    for (uint32_t i = 0; i < object->symbol_count; i++) {
        capacity += is_per_domain_variable(&object->symbols[i]);
    }
    input->chunks = ARENA_ARRAY(reader->memory, chunk, capacity);
    reader->partners = ARENA_ARRAY(&reader->scratch, uint32_t, object->section_count);
    TRY(allocated(input->chunks != NULL && reader->partners != NULL, reader->error));
    for (uint32_t i = 0; i < object->section_count; i++) {
        const coff_section *section = &object->sections[i];
        chunk *piece = &input->chunks[input->chunk_count++];

        *piece = (chunk){.input = input,
                         .section = arena_copy_text(reader->memory, section->name),
                         .data = section->data,
                         .size = section->size,
                         .characteristics = section->characteristics};
        TRY(allocated(piece->section != NULL, reader->error));
        piece->is_discarded = is_link_time_only(piece);
        if (chunk_is_in(piece, ".drectve")) {
            put_directives(&directives, section->data);
        } else if (chunk_is_in(piece, RESOURCE_SECTION)) {
            input->resources = section->data;
        } else if (chunk_is_in(piece, SYMBOLS_SECTION)) {
            input->debug_symbols = section->data;
        }
    }
    input->directives = buffer_span(&directives);
    return buffer_status(&directives, reader->error);
}

static clr_status read_metadata(object_reader *reader, byte_span content)
{
    const coff_section *section = coff_find_section(&reader->object, COFF_METADATA_SECTION);
    link_input *input = reader->input;

    if (section == NULL) {
        return CLR_OK;
    }
    input->kind = INPUT_MANAGED_OBJECT;
    input->is_from_cpp = true;
    input->module = ARENA_NEW(reader->memory, module_file);
    TRY(allocated(input->module != NULL, reader->error));
    *input->module = (module_file){.path = input->name, .content = content, .is_object = true};
    TRY(metadata_read(reader->memory, section->data, &input->module->md, reader->error));
    return input_index_metadata(reader->memory, input, reader->error);
}

static clr_status parse_token(const object_reader *reader, const coff_symbol *symbol, md_token *out)
{
    const metadata *md = reader->input->md;

    *out = (md_token)strtoul(symbol->name, NULL, 16);
    if (md == NULL || strlen(symbol->name) != TOKEN_NAME_LENGTH ||
        strspn(symbol->name, "0123456789ABCDEFabcdef") != TOKEN_NAME_LENGTH ||
        (token_table(*out) != TABLE_USER_STRING && !md_has_row(md, *out))) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "token symbol %s names nothing in the object's metadata", symbol->name);
    }
    return CLR_OK;
}

static clr_status find_symbol(const object_reader *reader, uint32_t index, const char *user,
                              link_symbol **out)
{
    if (index >= reader->object.symbol_count || reader->object.symbols[index].name == NULL ||
        reader->object.symbols[index].storage_class == COFF_CLASS_TOKEN) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "%s refers to symbol %u, which is not an ordinary symbol", user, index);
    }
    *out = &reader->input->symbols[index];
    return CLR_OK;
}

static clr_status read_token_definition(object_reader *reader, const coff_symbol *record)
{
    link_symbol *symbol = NULL;
    md_token token = 0;

    TRY(parse_token(reader, record, &token));
    TRY(find_symbol(reader, load_u32(record->auxiliary + DEFINED_SYMBOL_FIELD), record->name,
                    &symbol));
    if (token_table(token) != TABLE_METHOD_DEF && token_table(token) != TABLE_FIELD) {
        return CLR_OK;
    }

    row_facts *facts = &reader->input->facts[token_table(token)][token_row(token)];
    if (symbol->kind == SYMBOL_IN_CHUNK || symbol->kind == SYMBOL_COMMON) {
        facts->definition = symbol;
        symbol->token = token;
    } else if (symbol->is_external) {
        facts->link_name = symbol->name;
    }
    if (symbol->kind == SYMBOL_IN_CHUNK) {
        symbol->chunk->holds_members = true;
    }
    return CLR_OK;
}

/* A COMDAT's section symbol gives the selection, and the next symbol in it is its leader. */
static clr_status place_in_section(object_reader *reader, const coff_symbol *record,
                                   link_symbol *symbol)
{
    chunk *piece = &reader->input->chunks[record->section - 1];

    symbol->kind = SYMBOL_IN_CHUNK;
    symbol->chunk = piece;
    if (record->value > piece->size && !piece->is_discarded) {
        return clr_fail(reader->error, CLR_BAD_IMAGE, "symbol %s lies outside its section, %s",
                        record->name, piece->section);
    }
    if ((piece->characteristics & SECTION_COMDAT) == 0) {
        return CLR_OK;
    }
    if (piece->selection == COMDAT_NONE && record->auxiliary != NULL &&
        record->storage_class == COFF_CLASS_STATIC && strcmp(record->name, piece->section) == 0) {
        const coff_comdat comdat = coff_symbol_comdat(&reader->object, record);

        piece->selection = comdat.selection;
        reader->partners[record->section - 1] = comdat.number;
    } else if (piece->leader == NULL || (!piece->leader->is_external && symbol->is_external)) {
        piece->leader = symbol;
    }
    return CLR_OK;
}

static clr_status read_absolute(object_reader *reader, const coff_symbol *record,
                                link_symbol *symbol)
{
    link_input *input = reader->input;

    symbol->kind = SYMBOL_ABSOLUTE;
    if (is_per_domain_variable(record)) {
        symbol->kind = SYMBOL_IN_CHUNK;
        symbol->value = 0;
        symbol->chunk = &input->chunks[input->chunk_count++];
        *symbol->chunk = (chunk){.input = input,
                                 .section = "",
                                 .size = record->value,
                                 .leader = symbol,
                                 .selection = coff_symbol_comdat(&reader->object, record).selection,
                                 .is_per_domain = true};
    } else if (strcmp(record->name, FEATURE_SYMBOL) == 0) {
        input->features = record->value;
    } else if (strcmp(record->name, FORMAT_SYMBOL) == 0) {
        input->is_from_cpp = false;
        if (record->value > OBJECT_FORMAT_VERSION) {
            return clr_fail(reader->error, CLR_UNSUPPORTED,
                            "a later clrlink wrote it, in format %u; this one reads up to %d",
                            record->value, OBJECT_FORMAT_VERSION);
        }
    } else if (text_starts_with(record->name, REASON_SYMBOL_PREFIX)) {
        input->type_reason = symbol->name + strlen(REASON_SYMBOL_PREFIX);
    } else if (strcmp(record->name, CPP_SYMBOL) == 0) {
        input->is_from_cpp = input->md != NULL;
    } else if (input->md != NULL && strcmp(record->name, ENTRY_SYMBOL) == 0) {
        input->entry_point = record->value;
    } else if (input->md != NULL && text_starts_with(record->name, ASSEMBLY_SYMBOL_PREFIX)) {
        TRY(allocated(VECTOR_PUSH(reader->memory, &input->assembly_names,
                                  symbol->name + strlen(ASSEMBLY_SYMBOL_PREFIX)),
                      reader->error));
    }
    return CLR_OK;
}

static clr_status read_symbol(object_reader *reader, byte_span content, uint32_t index)
{
    const coff_symbol *record = &reader->object.symbols[index];
    link_symbol *symbol = &reader->input->symbols[index];
    const bool is_weak = record->storage_class == COFF_CLASS_WEAK_EXTERNAL &&
                         record->section == COFF_UNDEFINED && record->auxiliary != NULL;
    const bool is_in_file = (uintptr_t)record->name - (uintptr_t)content.bytes < content.size;

    *symbol = (link_symbol){
        .name = is_in_file ? record->name : arena_copy_text(reader->memory, record->name),
        .input = reader->input,
        .value = record->value,
        .is_external = (is_weak || record->storage_class == COFF_CLASS_EXTERNAL) &&
                       strstr(record->name, METADATA_NAME_MARKER) == NULL,
        .is_function = (record->type & COFF_TYPE_FUNCTION) != 0,
    };
    TRY(allocated(symbol->name != NULL, reader->error));
    if (record->section > 0) {
        return place_in_section(reader, record, symbol);
    }
    if (record->section == COFF_ABSOLUTE) {
        return read_absolute(reader, record, symbol);
    }
    if (is_weak) {
        symbol->kind = SYMBOL_WEAK;
        return find_symbol(reader, load_u32(record->auxiliary), record->name, &symbol->fallback);
    }
    symbol->kind = symbol->is_external && record->value != 0 ? SYMBOL_COMMON : SYMBOL_UNDEFINED;
    return CLR_OK;
}

static clr_status read_symbols(object_reader *reader, byte_span content)
{
    const coff_object *object = &reader->object;
    link_input *input = reader->input;

    input->symbols = ARENA_ARRAY(reader->memory, link_symbol, object->symbol_count);
    TRY(allocated(input->symbols != NULL, reader->error));
    input->symbol_count = object->symbol_count;
    for (uint32_t i = 0; i < object->symbol_count; i++) {
        if (object->symbols[i].name != NULL &&
            object->symbols[i].storage_class != COFF_CLASS_TOKEN) {
            TRY(read_symbol(reader, content, i));
        }
    }
    for (uint32_t i = 0; i < object->symbol_count; i++) {
        const coff_symbol *record = &object->symbols[i];

        if (record->name != NULL && record->storage_class == COFF_CLASS_TOKEN &&
            record->auxiliary != NULL &&
            (record->section <= 0 || !input->chunks[record->section - 1].is_discarded)) {
            TRY(read_token_definition(reader, record));
        }
    }
    return CLR_OK;
}

static clr_status read_relocation(const object_reader *reader, const chunk *piece,
                                  const coff_relocation *record, relocation *out)
{
    const coff_symbol *target = &reader->object.symbols[record->symbol];

    *out = (relocation){.offset = record->offset, .type = record->type};
    out->is_token = record->type == token_relocation_type(reader->input->machine);
    if (out->is_token != (target->storage_class == COFF_CLASS_TOKEN) ||
        (uint64_t)record->offset + (out->is_token ? sizeof(md_token) : 0) > piece->data.size) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "the relocation at 0x%x in section %s, to %s, is malformed", record->offset,
                        piece->section, target->name);
    }
    if (out->is_token) {
        return parse_token(reader, target, &out->token);
    }
    out->symbol = &reader->input->symbols[record->symbol];
    return CLR_OK;
}

static clr_status read_relocations(object_reader *reader)
{
    for (uint32_t i = 0; i < reader->object.section_count; i++) {
        const coff_section *section = &reader->object.sections[i];
        chunk *piece = &reader->input->chunks[i];

        if (piece->is_discarded || section->relocation_count == 0) {
            continue;
        }
        piece->relocations = ARENA_ARRAY(reader->memory, relocation, section->relocation_count);
        TRY(allocated(piece->relocations != NULL, reader->error));
        piece->relocation_count = section->relocation_count;
        for (uint32_t j = 0; j < section->relocation_count; j++) {
            TRY(read_relocation(reader, piece, &section->relocations[j], &piece->relocations[j]));
        }
    }
    return CLR_OK;
}

/* GCC gives a COMDAT function's unwind sections no symbol; they share the suffix of its name. */
static clr_status find_parent_by_suffix(object_reader *reader, hash_map *functions, chunk *piece)
{
    const link_input *input = reader->input;
    const char *suffix = strchr(piece->section, '$');
    const bool needs_index = functions->entries.count == 0;

    for (uint32_t i = 0; needs_index && i < input->chunk_count; i++) {
        chunk *code = &input->chunks[i];
        const char *key = chunk_is_in(code, ".text") ? code->section + strlen(".text") : "";
        map_entry *entry = map_insert(&reader->scratch, functions, span_of_text(key), NULL);

        TRY(allocated(entry != NULL, reader->error));
        entry->pointer = code;
    }
    if (suffix != NULL && !chunk_is_in(piece, ".text")) {
        piece->parent = map_find_pointer(functions, span_of_text(suffix));
    }
    return CLR_OK;
}

static clr_status find_parent(object_reader *reader, hash_map *functions, uint32_t index)
{
    chunk *piece = &reader->input->chunks[index];
    const uint32_t partner = reader->partners[index];
    link_symbol *variable = NULL;

    /* strip removes a section's symbol, and its selection with it, unless a relocation uses it. */
    if (piece->selection == COMDAT_NONE && (piece->characteristics & SECTION_COMDAT) != 0) {
        piece->selection = COMDAT_ANY;
    }
    if (piece->selection == COMDAT_WITH_SYMBOL) {
        TRY(find_symbol(reader, partner, piece->section, &variable));
        piece->parent = variable->kind == SYMBOL_IN_CHUNK ? variable->chunk : NULL;
    } else if (piece->selection == COMDAT_ASSOCIATIVE) {
        piece->parent =
            partner - 1 < reader->object.section_count ? &reader->input->chunks[partner - 1] : NULL;
    } else if (piece->selection > COMDAT_WITH_SYMBOL) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "section %s has the unknown COMDAT selection %u", piece->section,
                        piece->selection);
    } else {
        return piece->selection != COMDAT_NONE && piece->leader == NULL
                   ? find_parent_by_suffix(reader, functions, piece)
                   : CLR_OK;
    }
    if (piece->parent == NULL || piece->parent == piece) {
        return clr_fail(reader->error, CLR_BAD_IMAGE,
                        "section %s is associated with something that does not exist",
                        piece->section);
    }
    return CLR_OK;
}

static clr_status associate_chunks(object_reader *reader)
{
    hash_map functions = {0};

    for (uint32_t i = 0; i < reader->object.section_count; i++) {
        chunk *piece = &reader->input->chunks[i];

        if (!piece->is_discarded) {
            TRY(find_parent(reader, &functions, i));
        }
        if (piece->parent != NULL) {
            piece->next_associate = piece->parent->first_associate;
            piece->parent->first_associate = piece;
        }
    }
    return CLR_OK;
}

/* A managed object's type is its compiler's claim. A native one counts only if it adds anything. */
static void classify(link_input *input)
{
    input->type = IMAGE_SAFE;
    if (input->kind == INPUT_MANAGED_OBJECT) {
        if ((input->features & FEATURE_SAFE) != 0) {
            input->type_reason = NULL;
            return;
        }
        input->type = (input->features & FEATURE_PURE) != 0 ? IMAGE_PURE : IMAGE_IJW;
        if (input->type_reason == NULL) {
            input->type_reason = input->type == IMAGE_PURE
                                     ? "it was compiled as pure code (/clr:pure)"
                                     : "it was compiled as mixed code (/clr)";
        }
        return;
    }
    for (uint32_t i = 0; i < input->chunk_count; i++) {
        if (!input->chunks[i].is_discarded && input->chunks[i].size != 0) {
            input->type = IMAGE_IJW;
        }
    }
    for (uint32_t i = 0; i < input->symbol_count; i++) {
        if (input->symbols[i].kind == SYMBOL_COMMON) {
            input->type = IMAGE_IJW;
        }
    }
    input->type_reason = input->type == IMAGE_IJW ? "it holds native code or data" : NULL;
}

static clr_status read_object(object_reader *reader, byte_span content)
{
    TRY(coff_read(&reader->scratch, content, &reader->object, reader->error));
    reader->input->machine = (pe_machine)reader->object.machine;
    TRY(read_sections(reader));
    TRY(read_metadata(reader, content));
    TRY(read_symbols(reader, content));
    TRY(read_relocations(reader));
    TRY(associate_chunks(reader));
    TRY(resources_read_object(reader->memory, &reader->object, reader->input->name,
                              &reader->input->win32_resources, reader->error));
    classify(reader->input);
    return CLR_OK;
}

clr_status input_read_object(arena *memory, byte_span content, link_input *input, clr_error *error)
{
    object_reader reader = {.memory = memory, .input = input, .error = error};
    const clr_status status = read_object(&reader, content);

    arena_destroy(&reader.scratch);
    return status;
}
