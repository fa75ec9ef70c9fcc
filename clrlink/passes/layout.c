/* The layout pass: gives every live chunk its address.
 *
 * Chunks of one section name form a group, in the order of the inputs. A group goes to the output
 * section that is named by what precedes its "$", and the groups there are sorted by name. */
#include <stdlib.h>

#include "crt/crt.h"
#include "names/symbols.h"
#include "output/output.h"
#include "passes/passes.h"

#define SECTION_KIND_MASK \
    (SECTION_CODE | SECTION_INITIALIZED_DATA | SECTION_EXECUTE | SECTION_READ | SECTION_WRITE)

enum {
    MERGE_LIMIT = 16
};

static bool is_one_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns where /MERGE sends a section, or NULL. */
static const char *requested_home(const linker *link, const char *name)
{
    const size_t length = strlen(name);

    for (size_t i = link->options.merged_sections.count; i-- > 0;) {
        const char *pair = link->options.merged_sections.items[i].text;

        if (strncmp(pair, name, length) == 0 && pair[length] == '=') {
            return pair + length + 1;
        }
    }
    return NULL;
}

static const char *usual_home(const linker *link, const char *name)
{
    static const char *const constants[] = {".idata", ".edata", ".xdata", ".CRT",   ".CRTMA",
                                            ".CRTMP", ".CRTVT", ".ctors", ".dtors", ".eh_frame"};

    if (is_one_of(name, constants, COUNT_OF(constants))) {
        return ".rdata";
    }
    if (strcmp(name, ".rdata") == 0 && link->type != IMAGE_IJW) {
        return ".text";
    }
    return strcmp(name, ".bss") == 0 ? ".data" : name;
}

/* A usual merge gives way where a request reverses it, as /MERGE:.data=.bss does. */
static const char *final_home(linker *link, const char *name)
{
    const char *path[MERGE_LIMIT + 1];

    for (size_t count = 1; count <= COUNT_OF(path); count++) {
        const char *requested = requested_home(link, name);
        const char *next = requested != NULL ? requested : usual_home(link, name);

        path[count - 1] = name;
        if (strcmp(next, name) == 0 || (requested == NULL && is_one_of(next, path, count))) {
            return name;
        }
        name = next;
    }
    if (!link_has_failed(link)) {
        link_error(link, NULL, LNK_PAST_LIMIT,
                   "/MERGE sends %s round a cycle, or through more than %d sections", path[0],
                   MERGE_LIMIT);
    }
    return name;
}

/* GCC writes ".text.startup" and ".ctors.65435" for what MSVC would write with a "$". */
static const char *output_section(linker *link, const char *group)
{
    const char *name = link_format(link, "%.*s", (int)strcspn(group + 1, "$.") + 1, group);

    return link_format(link, "%.*s", COFF_SHORT_NAME_SIZE, final_home(link, name));
}

typedef struct {
    hash_map numbers;   /* From a section's name to one more than the index of its group. */
    const char *recent; /* The chunks of a lifted input share one string. */
    size_t recent_number;
} group_index;

static void add_to_group(linker *link, group_index *index, chunk *piece)
{
    if (!piece->is_live || piece->section[0] == '\0') {
        return;
    }

    if (piece->section != index->recent) {
        map_entry *entry = link_entry(link, &index->numbers, span_of_text(piece->section));

        if (entry->number == 0) {
            LINK_PUSH(link, &link->layout.groups,
                      (chunk_group){.name = piece->section,
                                    .section = output_section(link, piece->section)});
            entry->number = link->layout.groups.count;
        }
        index->recent = piece->section;
        index->recent_number = (size_t)entry->number;
    }
    chunk_group *group = &link->layout.groups.items[index->recent_number - 1];

    LINK_PUSH(link, &group->chunks, piece);
    group->characteristics |= piece->characteristics;
}

static int section_rank(const char *name)
{
    static const char *const first[] = {".text", ".nep", ".rdata", ".data", ".pdata"};
    int rank = 0;

    while (rank < (int)COUNT_OF(first) && strcmp(name, first[rank]) != 0) {
        rank++;
    }
    return rank;
}

/* A section's own groups come before those merged into it, and zeros last of all. */
static int group_rank(const chunk_group *group)
{
    if (text_starts_with(group->name, ".bss")) {
        return 2;
    }
    return strncmp(group->name, group->section, strlen(group->section)) != 0;
}

static int compare_groups(const void *first, const void *second)
{
    const chunk_group *a = first;
    const chunk_group *b = second;
    int order = section_rank(a->section) - section_rank(b->section);

    order = order != 0 ? order : strcmp(a->section, b->section);
    order = order != 0 ? order : group_rank(a) - group_rank(b);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static void gather_groups(linker *link)
{
    group_index index = {0};

    for (size_t i = 0; i < link->inputs.count; i++) {
        for (uint32_t j = 0; j < link->inputs.items[i]->chunk_count; j++) {
            add_to_group(link, &index, &link->inputs.items[i]->chunks[j]);
        }
    }
    for (size_t i = 0; i < link->made_chunks.count; i++) {
        add_to_group(link, &index, link->made_chunks.items[i]);
    }
    qsort(link->layout.groups.items, link->layout.groups.count, sizeof *link->layout.groups.items,
          compare_groups);
}

/* Until the headers' size is known, a section's raw_size is what it needs of the file. An empty
 * section is never ended, so the next one takes its place. */
static section_header *start_section(linker *link, const char *name)
{
    pe_headers *headers = &link->layout.headers;
    const section_header *last =
        headers->section_count == 0 ? NULL : &headers->sections[headers->section_count - 1];
    const uint64_t end = last == NULL ? 1 : (uint64_t)last->virtual_address + last->virtual_size;
    section_header *section = &headers->sections[headers->section_count];

    *section =
        (section_header){.virtual_address = (uint32_t)align_up(end, headers->section_alignment)};
    memcpy(section->name, name, strlen(name));
    return section;
}

static bool place_group(linker *link, section_header *section, chunk_group *group)
{
    uint64_t next = (uint64_t)section->virtual_address + section->virtual_size;

    for (size_t i = 0; i < group->chunks.count; i++) {
        chunk *piece = group->chunks.items[i];

        next = align_up(next, coff_alignment(piece->characteristics));
        piece->rva = (uint32_t)next;
        next += piece->size;
        if (next > FILE_SIZE_LIMIT) {
            link_error(link, link->output_path, LNK_PAST_LIMIT,
                       "the image would be larger than 2 GB");
            return false;
        }
        if (group_rank(group) != 2 || piece->data.size != 0 || piece->has_field_data) {
            section->raw_size = (uint32_t)next - section->virtual_address;
        }
    }
    group->range.rva = group->chunks.items[0]->rva;
    group->range.size = (uint32_t)next - group->range.rva;
    section->virtual_size = (uint32_t)next - section->virtual_address;

    const bool is_constant =
        group_rank(group) == 1 &&
        (strcmp(section->name, ".rdata") == 0 || strcmp(section->name, ".text") == 0) &&
        !text_starts_with(group->name, ".data");
    section->characteristics |=
        group->characteristics & SECTION_KIND_MASK & ~(is_constant ? SECTION_WRITE : 0);
    return true;
}

static void end_section(linker *link, section_header *section)
{
    const bool is_code = (section->characteristics & SECTION_CODE) != 0;

    section->characteristics = (section->characteristics & ~SECTION_INITIALIZED_DATA) |
                               SECTION_READ | (is_code ? 0 : SECTION_INITIALIZED_DATA);
    link->layout.headers.section_count += section->virtual_size != 0;
}

static bool place_groups(linker *link)
{
    for (size_t next = 0; next < link->layout.groups.count;) {
        if (link->layout.headers.section_count == PE_SECTION_LIMIT - 4) {
            link_error(link, link->output_path, LNK_PAST_LIMIT,
                       "the image would have too many sections\n  fix: join some with /MERGE");
            return false;
        }

        section_header *section = start_section(link, link->layout.groups.items[next].section);
        for (; next < link->layout.groups.count &&
               strcmp(link->layout.groups.items[next].section, section->name) == 0;
             next++) {
            if (!place_group(link, section, &link->layout.groups.items[next])) {
                return false;
            }
        }
        end_section(link, section);
    }
    return true;
}

/* Adds a section whose content depends on the addresses of those before it. */
static void append_section(linker *link, section_header *section, const char *name,
                           byte_span content)
{
    chunk_group group = {.name = name, .section = name};

    LINK_PUSH(link, &group.chunks, add_table(link, name, 4, content, content.size)->chunk);
    if (content.size != 0 && place_group(link, section, &group)) {
        LINK_PUSH(link, &link->layout.groups, group);
        end_section(link, section);
    }
}

static void append_last_sections(linker *link)
{
    section_header *section = start_section(link, ".rsrc");
    buffer resources = buffer_create(link->memory);

    if (link->win32_resources.count != 0 &&
        link_succeeded(link,
                       resources_write(&link->win32_resources, section->virtual_address, &resources,
                                       &link->error),
                       NULL, LNK_RESOURCE_CLASH)) {
        append_section(link, section, ".rsrc", buffer_span(&resources));
    }
    if (link->options.fixed != CHOICE_YES) {
        section = start_section(link, ".reloc");
        section->characteristics = SECTION_DISCARDABLE;
        append_section(link, section, ".reloc", make_base_relocations(link));
    }
}

static void apply_section_request(linker *link, sourced_text text)
{
    section_request request;

    read_section_request(text.text, &request);

    const byte_span name =
        span_of(request.name.bytes, MIN_OF(request.name.size, COFF_SHORT_NAME_SIZE));
    for (uint32_t i = 0; i < link->layout.headers.section_count; i++) {
        section_header *section = &link->layout.headers.sections[i];

        if (span_equal(name, span_of_text(section->name))) {
            section->characteristics = (section->characteristics & ~request.cleared) | request.set;
            return;
        }
    }
    link_warning(link, text.origin, LNK_NO_SUCH_SECTION,
                 "/SECTION:%s names a section that the output does not have", text.text);
}

static void place_in_file(pe_headers *headers)
{
    uint32_t offset = (uint32_t)align_up(pe_headers_size(headers), headers->file_alignment);

    for (uint32_t i = 0; i < headers->section_count; i++) {
        section_header *section = &headers->sections[i];

        section->raw_offset = offset;
        section->raw_size = (uint32_t)align_up(section->raw_size, headers->file_alignment);
        offset += section->raw_size;
    }
}

static void place_tls_start(linker *link)
{
    const global_name *global = find_global(link, TLS_START_SYMBOL);
    chunk *start = global == NULL ? NULL : symbol_chunk(global->definition);

    for (uint32_t i = 0;
         start != NULL && start->input == NULL && i < link->layout.headers.section_count; i++) {
        const section_header *section = &link->layout.headers.sections[i];

        if (strcmp(section->name, output_section(link, ".tls")) == 0) {
            start->rva = section->virtual_address;
        }
    }
}

void lay_out_sections(linker *link)
{
    static const char runtime_data[] = ".rdata$cli";
    const byte_span none = {0};

    if (link->kind == OUTPUT_OBJECT) {
        return;
    }
    start_headers(link);
    link->layout.cli_header = add_table(link, runtime_data, 4, none, CLI_HEADER_SIZE)->chunk;
    link->layout.metadata =
        add_table(link, runtime_data, 4, none, builder_size(&link->arranged))->chunk;
    link->layout.resource_data =
        add_table(link, runtime_data, 8, link_bytes(link, &link->assembly.resources),
                  link->assembly.resources.size)
            ->chunk;
    link->layout.signature =
        add_table(link, runtime_data, 4, none, link->assembly.signature_size)->chunk;
    if (link->options.suits_shadow_stack == CHOICE_YES) {
        static const uint8_t cet_compatible[] = {1, 0, 0, 0};

        link->debug.entries[link->debug.entry_count++] =
            (pe_debug_entry){.type = DEBUG_EXTENDED_CHARACTERISTICS,
                             .data = span_of(cet_compatible, sizeof cet_compatible)};
    }
    if (link->debug.entry_count != 0) {
        link->debug.directory =
            add_table(link, runtime_data, 4, none,
                      pe_debug_directory_size(link->debug.entries, link->debug.entry_count))
                ->chunk;
    }
    add_loader_stub(link);
    add_import_table(link);
    add_export_table(link);
    gather_groups(link);
    if (place_groups(link)) {
        place_tls_start(link);
        append_last_sections(link);
        for (size_t i = 0; i < link->options.section_requests.count; i++) {
            apply_section_request(link, link->options.section_requests.items[i]);
        }
        place_in_file(&link->layout.headers);
    }
}
