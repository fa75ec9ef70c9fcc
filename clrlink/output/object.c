/* Writes the link back out as a managed object in MSVC's format: a section for each chunk, a token
 * symbol beside each definition, and a token relocation wherever IL names a row. */
#include <inttypes.h>

#include "base/hash.h"
#include "mark/mark.h"
#include "merge/rows.h"
#include "names/offers.h"
#include "names/symbols.h"
#include "output/output.h"

#define LINK_INFO_SECTION (SECTION_LINK_INFO | coff_alignment_flags(1))

enum {
    WEAK_SEARCHES_ALIAS = 3
};

typedef struct {
    linker *link;
    VECTOR(coff_section) sections;
    VECTOR(coff_symbol) symbols;
    chunk_list
        chunks;       /* The first sections. While they are written, a chunk's rva is its number. */
    hash_map indexes; /* From a symbol, a global or a token to one more than its index. */
} object_writer;

static uint32_t add_symbol(object_writer *writer, coff_symbol symbol)
{
    const uint32_t index = (uint32_t)writer->symbols.count;

    symbol.auxiliary_count = symbol.auxiliary != NULL;
    LINK_PUSH(writer->link, &writer->symbols, symbol);
    if (symbol.auxiliary != NULL) {
        LINK_PUSH(writer->link, &writer->symbols, (coff_symbol){0});
    }
    return index;
}

static void add_absolute(object_writer *writer, const char *name, uint32_t value)
{
    add_symbol(writer, (coff_symbol){.name = name,
                                     .value = value,
                                     .section = COFF_ABSOLUTE,
                                     .storage_class = COFF_CLASS_STATIC});
}

static void add_section(object_writer *writer, const char *name, uint32_t characteristics,
                        byte_span data)
{
    if (data.size != 0) {
        LINK_PUSH(writer->link, &writer->sections,
                  (coff_section){.name = name,
                                 .data = data,
                                 .size = (uint32_t)data.size,
                                 .characteristics = characteristics});
    }
}

static map_entry *index_entry(object_writer *writer, uintptr_t identity)
{
    return link_entry(writer->link, &writer->indexes, span_of(&identity, sizeof identity));
}

static uint32_t symbol_index(object_writer *writer, link_symbol *symbol);

static coff_symbol describe_symbol(object_writer *writer, link_symbol *symbol)
{
    const link_symbol *target = symbol_target(symbol);
    uint8_t *auxiliary = LINK_ARRAY(writer->link, uint8_t, COFF_AUXILIARY_SIZE);
    coff_symbol record = {
        .name = symbol->name != NULL ? symbol->name : "$unnamed",
        .type = symbol->is_function ? COFF_TYPE_FUNCTION : 0,
        .storage_class = symbol->is_external ? COFF_CLASS_EXTERNAL : COFF_CLASS_STATIC,
    };

    if (target == NULL && symbol->kind == SYMBOL_WEAK && symbol->fallback->kind != SYMBOL_WEAK) {
        store_u32(auxiliary, symbol_index(writer, symbol->fallback));
        store_u32(auxiliary + 4, WEAK_SEARCHES_ALIAS);
        record.storage_class = COFF_CLASS_WEAK_EXTERNAL;
        record.auxiliary = auxiliary;
    } else if (target == NULL || (symbol->global != NULL && symbol->global->import != NULL)) {
        return record;
    } else if (target->kind != SYMBOL_IN_CHUNK) {
        record.section = target->kind == SYMBOL_ABSOLUTE ? COFF_ABSOLUTE : COFF_UNDEFINED;
        record.value = target->value;
    } else if (target->chunk->is_per_domain) {
        coff_encode_section_record(&(coff_section){0}, (coff_comdat){target->chunk->selection, 0},
                                   auxiliary);
        record.section = COFF_ABSOLUTE;
        record.value = target->chunk->size;
        record.auxiliary = auxiliary;
    } else {
        record.section = (int32_t)target->chunk->rva;
        record.value = target->value;
    }
    return record;
}

static uint32_t symbol_index(object_writer *writer, link_symbol *symbol)
{
    const uintptr_t identity =
        symbol->global != NULL ? (uintptr_t)symbol->global : (uintptr_t)symbol;

    if (index_entry(writer, identity)->number == 0) {
        const uint32_t index = add_symbol(writer, describe_symbol(writer, symbol));

        index_entry(writer, identity)->number = index + 1;
    }
    return (uint32_t)index_entry(writer, identity)->number - 1;
}

static coff_symbol token_symbol(linker *link, md_token token)
{
    return (coff_symbol){.name = link_format(link, "%08X", token),
                         .storage_class = COFF_CLASS_TOKEN};
}

static uint32_t token_index(object_writer *writer, md_token merged)
{
    const md_token token = token_map_get(&writer->link->tokens, merged);
    map_entry *entry = link_entry(writer->link, &writer->indexes, span_of(&token, sizeof token));

    if (entry->number == 0) {
        entry->number = add_symbol(writer, token_symbol(writer->link, token)) + 1;
    }
    return (uint32_t)entry->number - 1;
}

/* A member that came from IL has no link name. It gets one for other tools to show. */
static const char *made_up_name(linker *link, md_token member)
{
    const merged_row *info = row_info(link, member);
    const md_token owner = builder_owner(&link->md, member);
    const char *name = builder_string(&link->md, member_name(link, member));
    const bool is_global = owner == GLOBAL_TYPE_TOKEN;
    const bool needs_c_name = is_global && link->has_cpp &&
                              token_table(member) == TABLE_METHOD_DEF &&
                              (member_flags(link, member) & ACCESS_MASK) > ACCESS_PRIVATE;
    const uint64_t hash =
        info->input == NULL
            ? 0
            : hash_bytes(0, method_offer_key(link, info->input->md, info->token, is_global));

    return link_format(link, "?%s%s%s%s%016" PRIX64, name, is_global ? "" : "@",
                       is_global ? "" : cell_text(link, COL_TYPE_DEF_Name, owner),
                       needs_c_name ? "@@$$J0YA" : METADATA_NAME_MARKER, hash);
}

static void add_member_symbols(object_writer *writer, md_token member)
{
    linker *link = writer->link;
    const merged_row *info = row_info(link, member);
    link_symbol *symbol = info->definition;

    if (symbol == NULL && info->link_name != NULL) {
        symbol_index(writer, need_symbol(link, info->link_name));
    }
    if (token_table(member) == TABLE_MEMBER_REF ||
        (symbol == NULL &&
         (!info->is_unresolved || info->link_name != NULL || info->input->is_from_cpp))) {
        return;
    }
    if (symbol == NULL || symbol->name == NULL ||
        strstr(symbol->name, METADATA_NAME_MARKER) != NULL) {
        link_symbol *named = LINK_NEW(link, link_symbol);

        *named = symbol != NULL ? *symbol : (link_symbol){.is_function = true};
        named->name = made_up_name(link, member);
        named->is_external = true;
        symbol = named;
    }

    const uint32_t index = symbol_index(writer, symbol);
    uint8_t *auxiliary = LINK_ARRAY(link, uint8_t, COFF_AUXILIARY_SIZE);
    coff_symbol record = token_symbol(link, token_map_get(&link->tokens, member));
    if (info->definition != NULL) {
        auxiliary[0] = 1;
        store_u32(auxiliary + 2, index);
        record.auxiliary = auxiliary;
        record.section = writer->symbols.items[index].section;
        record.value = writer->symbols.items[index].value;
        record.type = writer->symbols.items[index].type;
        add_symbol(writer, record);
    }
}

static void add_members(object_writer *writer)
{
    static const table_id tables[] = {TABLE_FIELD, TABLE_METHOD_DEF, TABLE_MEMBER_REF};

    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (uint32_t row = 1; row <= builder_row_count(&writer->link->md, tables[i]); row++) {
            if (is_marked(writer->link, make_token(tables[i], row))) {
                add_member_symbols(writer, make_token(tables[i], row));
            }
        }
    }
}

static void number_chunk(object_writer *writer, chunk *piece)
{
    const bool is_zero = (piece->characteristics & SECTION_UNINITIALIZED_DATA) != 0;

    if (!piece->is_live || piece->is_per_domain) {
        return;
    }

    uint8_t *data = LINK_ARRAY(writer->link, uint8_t, is_zero ? 0 : piece->size);
    if (piece->data.size != 0 && !is_zero) {
        memcpy(data, piece->data.bytes, piece->data.size);
    }
    for (uint32_t i = 0; i < piece->relocation_count && !is_zero; i++) {
        if (piece->relocations[i].is_token) {
            store_u32(data + piece->relocations[i].offset, 0);
        }
    }
    LINK_PUSH(writer->link, &writer->chunks, piece);
    LINK_PUSH(
        writer->link, &writer->sections,
        (coff_section){.name = piece->section,
                       .data = span_of(data, is_zero ? 0 : piece->size),
                       .size = piece->size,
                       .characteristics = piece->characteristics & ~SECTION_RELOCATION_OVERFLOW,
                       .relocation_count = piece->relocation_count});
    piece->rva = (uint32_t)writer->sections.count;
}

static void number_chunks(object_writer *writer)
{
    const linker *link = writer->link;

    for (size_t i = 0; i < link->inputs.count; i++) {
        for (uint32_t j = 0; j < link->inputs.items[i]->chunk_count; j++) {
            number_chunk(writer, &link->inputs.items[i]->chunks[j]);
        }
    }
    for (size_t i = 0; i < link->made_chunks.count; i++) {
        if (link->made_chunks.items[i]->holds_members) {
            number_chunk(writer, link->made_chunks.items[i]);
        }
    }
}

/* A COMDAT is described by its section's symbol and then its leader, before any other in it. */
static void add_comdat(object_writer *writer, const chunk *piece)
{
    uint8_t *auxiliary = LINK_ARRAY(writer->link, uint8_t, COFF_AUXILIARY_SIZE);
    coff_comdat comdat = {.selection = piece->selection};

    if (piece->parent != NULL && piece->parent->is_per_domain) {
        comdat = (coff_comdat){COMDAT_WITH_SYMBOL, symbol_index(writer, piece->parent->leader)};
    } else if (piece->parent != NULL) {
        comdat = (coff_comdat){COMDAT_ASSOCIATIVE, piece->parent->rva};
    }
    coff_encode_section_record(&writer->sections.items[piece->rva - 1], comdat, auxiliary);
    add_symbol(writer, (coff_symbol){.name = piece->section,
                                     .auxiliary = auxiliary,
                                     .section = (int32_t)piece->rva,
                                     .storage_class = COFF_CLASS_STATIC});
    if (piece->leader != NULL) {
        symbol_index(writer, piece->leader);
    }
}

static void add_relocations(object_writer *writer, const chunk *piece)
{
    coff_relocation *records = LINK_ARRAY(writer->link, coff_relocation, piece->relocation_count);

    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        const relocation *fix = &piece->relocations[i];

        records[i] = (coff_relocation){
            .offset = fix->offset,
            .symbol =
                fix->is_token ? token_index(writer, fix->token) : symbol_index(writer, fix->symbol),
            .type = fix->is_token ? token_relocation_type(writer->link->machine) : fix->type,
        };
    }
    writer->sections.items[piece->rva - 1].relocations = records;
}

static void add_exported_symbols(object_writer *writer)
{
    const linker *link = writer->link;

    for (size_t i = 0; i < link->globals.entries.count; i++) {
        const global_name *global = link->globals.entries.items[i].pointer;
        const chunk *piece = symbol_chunk(global->definition);

        if (global->definition != NULL && global->import == NULL &&
            (piece == NULL || piece->is_live)) {
            symbol_index(writer, global->definition);
        }
    }
}

static void add_markers(object_writer *writer)
{
    static const uint32_t features[] = {
        [IMAGE_PURE] = FEATURE_PURE, [IMAGE_SAFE] = FEATURE_PURE | FEATURE_SAFE};
    linker *link = writer->link;
    uint32_t safe_handlers = FEATURE_SAFE_SEH;

    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        safe_handlers &= input->type == IMAGE_IJW ? input->features : FEATURE_SAFE_SEH;
    }
    add_absolute(writer, FEATURE_SYMBOL, features[link->type] | safe_handlers);
    add_absolute(writer, FORMAT_SYMBOL, OBJECT_FORMAT_VERSION);
    if (link->has_cpp) {
        add_absolute(writer, CPP_SYMBOL, 1);
    }
    if (link->type != IMAGE_SAFE) {
        add_absolute(writer, link_format(link, REASON_SYMBOL_PREFIX "%s", link->type_reason), 0);
    }
    if (link->entry_point != 0) {
        add_absolute(writer, ENTRY_SYMBOL, token_map_get(&link->tokens, link->entry_point));
    }
    for (size_t i = 0; i < link->merge.merged_assemblies.entries.count; i++) {
        const char *name = (const char *)link->merge.merged_assemblies.entries.items[i].key;

        add_absolute(writer, link_format(link, ASSEMBLY_SYMBOL_PREFIX "%s", name), 0);
    }
}

/* Quotes an argument so that Microsoft's rules give it back. */
static void put_directive(buffer *text, const char *argument)
{
    const bool needs_quotes = argument[strcspn(argument, " \t\"")] != '\0';

    buffer_put_text(text, needs_quotes ? " \"" : " ");
    for (const char *next = argument; *next != '\0'; next++) {
        const char following = next[strspn(next, "\\")];

        if (needs_quotes && (following == '"' || following == '\0')) {
            buffer_put_char(text, '\\');
        }
        buffer_put_char(text, *next);
    }
    buffer_put_text(text, needs_quotes ? "\"" : "");
}

static byte_span gather_directives(linker *link)
{
    buffer text = buffer_create(link->memory);

    for (size_t i = 0; i < link->inputs.count; i++) {
        text_vector words = {0};

        arguments_split(link->memory, link->inputs.items[i]->directives, &words, NULL);
        for (size_t j = 0; j < words.count; j++) {
            put_directive(&text, words.items[j]);
        }
    }
    for (size_t i = 0; i < link->options.directives.count; i++) {
        put_directive(&text, link->options.directives.items[i]);
    }
    return link_bytes(link, &text);
}

static void add_other_sections(object_writer *writer)
{
    linker *link = writer->link;
    const size_t size = builder_size(&link->arranged);
    uint8_t *root = LINK_ARRAY(link, uint8_t, size);
    buffer win32 = buffer_create(link->memory);

    stamp_module_id(span_of(root, size),
                    root + builder_write(&link->arranged, METADATA_FOR_OBJECT, root));
    if (link->win32_resources.count != 0) {
        link_succeeded(link, resources_write(&link->win32_resources, 0, &win32, &link->error), NULL,
                       LNK_RESOURCE_CLASH);
    }
    add_section(writer, COFF_METADATA_SECTION, LINK_INFO_SECTION, span_of(root, size));
    add_section(writer, ".drectve", LINK_INFO_SECTION | SECTION_LINK_REMOVE,
                gather_directives(link));
    add_section(writer, RESOURCE_SECTION, LINK_INFO_SECTION,
                link_bytes(link, &link->assembly.resources));
    add_section(writer, SYMBOLS_SECTION, LINK_INFO_SECTION, link->debug.pdb);
    add_section(writer, ".rsrc", CHUNK_CONSTANT, buffer_span(&win32));
}

byte_span write_object(linker *link)
{
    object_writer writer = {.link = link};
    buffer output = buffer_create(link->memory);

    add_markers(&writer);
    number_chunks(&writer);
    for (size_t i = 0; i < writer.chunks.count; i++) {
        if (writer.chunks.items[i]->selection != COMDAT_NONE) {
            add_comdat(&writer, writer.chunks.items[i]);
        }
    }
    add_members(&writer);
    add_exported_symbols(&writer);
    for (size_t i = 0; i < writer.chunks.count; i++) {
        add_relocations(&writer, writer.chunks.items[i]);
    }
    add_other_sections(&writer);

    const coff_object object = {.machine = (uint16_t)link->machine,
                                .sections = writer.sections.items,
                                .section_count = (uint32_t)writer.sections.count,
                                .symbols = writer.symbols.items,
                                .symbol_count = (uint32_t)writer.symbols.count};
    link_succeeded(link, coff_write(&object, &output, &link->error), link->output_path,
                   LNK_PAST_LIMIT);
    return buffer_span(&output);
}
