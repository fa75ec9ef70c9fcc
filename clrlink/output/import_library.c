/* Writes an import library: a short record for each export, and the three objects from which
 * Microsoft's and GNU's linkers build the DLL's part of an import table. */
#include "base/path.h"
#include "output/output.h"
#include "pe/directories.h"

enum {
    MEMBER_HEADER_SIZE = 60
};

typedef struct {
    byte_span content;
    const char *symbols[2]; /* The second may be NULL. */
} library_member;

typedef VECTOR(library_member) member_list;

static coff_section idata_section(linker *link, const char *name, uint32_t alignment, size_t size)
{
    return (coff_section){.name = name,
                          .data = span_of(LINK_ARRAY(link, uint8_t, size), size),
                          .size = (uint32_t)size,
                          .characteristics = CHUNK_VARIABLE | coff_alignment_flags(alignment)};
}

static void add_object(linker *link, member_list *members, coff_object object)
{
    buffer content = buffer_create(link->memory);

    object.machine = (uint16_t)link->machine;
    link_succeeded(link, coff_write(&object, &content, &link->error), link->output_path,
                   LNK_PAST_LIMIT);
    LINK_PUSH(link, members, (library_member){buffer_span(&content), {object.symbols[0].name}});
}

static void add_descriptors(linker *link, const char *dll, member_list *members)
{
    const uint32_t width = link_pointer_size(link);
    const uint16_t rva_type = link->machine == MACHINE_X86 ? 7 : 3;
    const char *stem = link_sibling_path(link, dll, "");
    const coff_symbol last_descriptor = {
        .name = "__NULL_IMPORT_DESCRIPTOR", .section = 1, .storage_class = COFF_CLASS_EXTERNAL};
    const coff_symbol last_slot = {.name = link_format(link, "\x7F%s_NULL_THUNK_DATA", stem),
                                   .section = 1,
                                   .storage_class = COFF_CLASS_EXTERNAL};
    const coff_symbol symbols[] = {
        {.name = link_format(link, "__IMPORT_DESCRIPTOR_%s", stem),
         .section = 1,
         .storage_class = COFF_CLASS_EXTERNAL},
        {.name = ".idata$6", .section = 2, .storage_class = COFF_CLASS_STATIC},
        {.name = ".idata$4", .storage_class = COFF_CLASS_SECTION},
        {.name = ".idata$5", .storage_class = COFF_CLASS_SECTION},
        {.name = last_descriptor.name, .storage_class = COFF_CLASS_EXTERNAL},
        {.name = last_slot.name, .storage_class = COFF_CLASS_EXTERNAL},
    };
    const coff_relocation fields[] = {{12, 1, rva_type}, {0, 2, rva_type}, {16, 3, rva_type}};
    coff_section descriptor[] = {idata_section(link, ".idata$2", 4, IMPORT_DESCRIPTOR_SIZE),
                                 idata_section(link, ".idata$6", 2, strlen(dll) + 1)};
    const coff_section terminator = idata_section(link, ".idata$3", 4, IMPORT_DESCRIPTOR_SIZE);
    const coff_section slots[] = {idata_section(link, ".idata$5", width, width),
                                  idata_section(link, ".idata$4", width, width)};

    descriptor[0].relocations = fields;
    descriptor[0].relocation_count = COUNT_OF(fields);
    descriptor[1].data.bytes = (const uint8_t *)dll;
    add_object(link, members,
               (coff_object){.sections = descriptor,
                             .section_count = 2,
                             .symbols = symbols,
                             .symbol_count = COUNT_OF(symbols)});
    add_object(link, members,
               (coff_object){.sections = &terminator,
                             .section_count = 1,
                             .symbols = &last_descriptor,
                             .symbol_count = 1});
    add_object(
        link, members,
        (coff_object){
            .sections = slots, .section_count = 2, .symbols = &last_slot, .symbol_count = 1});
}

/* Returns the symbol by which a user of the DLL knows an export, and how that gives its name. */
static const char *import_symbol(linker *link, const link_export *export, import_name_form *form)
{
    const char *name = export->name;
    const char *own = export->symbol->name;

    *form = NAME_AS_SYMBOL;
    if (link->machine != MACHINE_X86 || name[0] == '?' || strchr(name, '@') != NULL) {
        return name;
    }

    const char *suffix = own[0] == '_' || own[0] == '@' ? strchr(own + 1, '@') : NULL;
    *form = suffix == NULL ? NAME_WITHOUT_PREFIX : NAME_UNDECORATED;
    return link_format(link, "%c%s%s", own[0] == '@' ? '@' : '_', name,
                       suffix == NULL ? "" : suffix);
}

static void add_record(linker *link, const char *dll, const link_export *export,
                       member_list *members)
{
    import_name_form form = NAME_AS_SYMBOL;
    const char *symbol = import_symbol(link, export, &form);
    buffer record = buffer_create(link->memory);

    buffer_put_u32(&record, 0xFFFF0000);
    buffer_put_u16(&record, 0);
    buffer_put_u16(&record, (uint16_t)link->machine);
    buffer_put_u32(&record, 0);
    buffer_put_u32(&record, (uint32_t)(strlen(symbol) + strlen(dll) + 2));
    buffer_put_u16(&record, export->is_nameless ? export->ordinal : 0);
    buffer_put_u16(&record,
                   (uint16_t)((export->is_nameless ? NAME_ORDINAL : form) << 2 | export->is_data));
    buffer_put(&record, symbol, strlen(symbol) + 1);
    buffer_put(&record, dll, strlen(dll) + 1);
    LINK_PUSH(
        link, members,
        (library_member){link_bytes(link, &record),
                         {link_format(link, "__imp_%s", symbol), export->is_data ? NULL : symbol}});
}

static void put_member(buffer *output, const char *name, byte_span content)
{
    buffer_format(output, "%-16s%-12d%-6d%-6d%-8d%-10zu`\n", name, 0, 0, 0, 644, content.size);
    buffer_put_span(output, content);
    buffer_put_text(output, content.size % 2 != 0 ? "\n" : "");
}

static size_t member_size(size_t content_size)
{
    return MEMBER_HEADER_SIZE + (size_t)align_up(content_size, 2);
}

/* The index is a count, the offset of each symbol's member, and the names; all big-endian. */
static byte_span make_index(linker *link, const member_list *members, size_t other_bytes)
{
    buffer names = buffer_create(link->memory);
    buffer index = buffer_create(link->memory);
    u32_vector offsets = {0};
    size_t offset = 0;

    for (size_t i = 0; i < members->count; i++) {
        const library_member *member = &members->items[i];

        for (size_t j = 0; j < COUNT_OF(member->symbols) && member->symbols[j] != NULL; j++) {
            buffer_put(&names, member->symbols[j], strlen(member->symbols[j]) + 1);
            LINK_PUSH(link, &offsets, (uint32_t)offset);
        }
        offset += member_size(member->content.size);
    }

    const size_t start = other_bytes + member_size((offsets.count + 1) * 4 + names.size);
    buffer_put_u32(&index, __builtin_bswap32((uint32_t)offsets.count));
    for (size_t i = 0; i < offsets.count; i++) {
        buffer_put_u32(&index, __builtin_bswap32((uint32_t)(start + offsets.items[i])));
    }
    buffer_put_span(&index, link_bytes(link, &names));
    return link_bytes(link, &index);
}

byte_span write_import_library(linker *link)
{
    static const char magic[] = "!<arch>\n";
    const char *dll = path_name(link->output_path);
    const byte_span long_names = span_of_text(link_format(link, "%s/\n", dll));
    buffer output = buffer_create(link->memory);
    member_list members = {0};

    add_descriptors(link, dll, &members);
    for (size_t i = 0; i < link->exports.count; i++) {
        if (!link->exports.items[i].is_private) {
            add_record(link, dll, &link->exports.items[i], &members);
        }
    }
    buffer_put_text(&output, magic);
    put_member(&output, "/",
               make_index(link, &members, strlen(magic) + member_size(long_names.size)));
    put_member(&output, "//", long_names);
    for (size_t i = 0; i < members.count; i++) {
        put_member(&output, "/0", members.items[i].content);
    }
    return link_bytes(link, &output);
}
