/* The link's state as text, for /MAP and --dump-after. */
#include <inttypes.h>
#include <stdlib.h>

#include "dump/dump.h"
#include "mark/mark.h"
#include "merge/rows.h"
#include "names/symbols.h"
#include "passes/passes.h"

typedef struct {
    uint32_t rva;
    md_token token; /* In the output, or 0. */
    const char *name;
    const char *origin;
} map_line;

typedef VECTOR(map_line) map_lines;

static void put_name_and_origin(buffer *text, const char *name, const char *origin)
{
    dump_put_name(text, name);
    buffer_put_text(text, "  ");
    dump_put_name(text, origin != NULL ? origin : "<linker>");
    buffer_put_char(text, '\n');
}

void put_inputs(linker *link, buffer *text)
{
    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        buffer_format(text, "input %s %s, %u chunks  ", image_type_name(input->type),
                      machine_name(input->machine), input->chunk_count);
        dump_put_name(text, input->name);
        buffer_put_char(text, '\n');
    }
    for (size_t i = 0; i < link->imports.count; i++) {
        buffer_put_text(text, "import ");
        put_name_and_origin(text, link->imports.items[i]->entry.symbol,
                            link->imports.items[i]->entry.dll);
    }
}

void put_output_kind(linker *link, buffer *text)
{
    static const char *const kinds[] = {"program", "library", "module", "object"};

    dump_put_name(text, link->assembly_name);
    buffer_format(text, ": %s %s for %s\n", image_type_name(link->type), kinds[link->kind],
                  machine_name(link->machine));
}

static const char *row_state(const linker *link, md_token token)
{
    const merged_row *info = row_info(link, token);

    if (info->stand_in != 0) {
        return "replaced";
    }
    if (link->marks != NULL && !is_marked(link, token)) {
        return "dropped";
    }
    return info->is_unresolved ? "undefined" : "kept";
}

void put_merged_rows(linker *link, buffer *text)
{
    for (table_id table = TABLE_TYPE_REF; table < COUNT_OF(link->rows); table++) {
        for (uint32_t row = 1; row < link->rows[table].count; row++) {
            const md_token token = make_token(table, row);

            buffer_format(text, "%08x %-9s ", token, row_state(link, token));
            put_name_and_origin(text, describe_row(link, token), row_origin(link, token));
        }
    }
}

void put_resources(linker *link, buffer *text)
{
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        buffer_format(text, "%zu bytes  %s  ", resource->content.size,
                      resource->culture[0] == '\0' ? "neutral" : resource->culture);
        put_name_and_origin(text, resource->name, resource->origin);
    }
}

static void gather_members(linker *link, table_id table, map_lines *lines)
{
    for (uint32_t row = 1; row <= builder_row_count(&link->md, table); row++) {
        const md_token member = make_token(table, row);
        link_symbol *definition = row_info(link, member)->definition;

        if (is_marked(link, member)) {
            LINK_PUSH(link, lines,
                      (map_line){link->kind == OUTPUT_OBJECT ? 0 : symbol_rva(definition),
                                 token_map_get(&link->tokens, member), describe_row(link, member),
                                 row_origin(link, member)});
        }
    }
}

static void gather_globals(linker *link, map_lines *lines)
{
    for (size_t i = 0; i < link->globals.entries.count && link->kind != OUTPUT_OBJECT; i++) {
        const global_name *global = link->globals.entries.items[i].pointer;
        const chunk *piece = symbol_chunk(global->definition);

        if (piece != NULL && piece->is_live && !piece->is_per_domain) {
            const char *origin = global->import != NULL ? global->import->entry.dll
                                 : piece->input != NULL ? piece->input->name
                                                        : NULL;

            LINK_PUSH(link, lines,
                      (map_line){symbol_rva(global->definition), 0, global->name, origin});
        }
    }
}

static int compare_lines(const void *first, const void *second)
{
    const map_line *a = first;
    const map_line *b = second;

    if (a->rva != b->rva) {
        return a->rva < b->rva ? -1 : 1;
    }
    if (a->token != b->token) {
        return a->token < b->token ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

void put_layout(linker *link, buffer *text)
{
    map_lines lines = {0};

    buffer_format(text, "Preferred load address %" PRIx64 "\n", link->layout.headers.image_base);
    if (link->entry_point != 0) {
        buffer_format(text, "Entry point %08x\n", token_map_get(&link->tokens, link->entry_point));
    }
    buffer_put_text(text, "\nRVA      Size     Group  Section\n");
    for (size_t i = 0; i < link->layout.groups.count; i++) {
        const chunk_group *group = &link->layout.groups.items[i];

        buffer_format(text, "%08x %08x ", group->range.rva, group->range.size);
        put_name_and_origin(text, group->name, group->section);
    }
    gather_members(link, TABLE_FIELD, &lines);
    gather_members(link, TABLE_METHOD_DEF, &lines);
    gather_globals(link, &lines);
    if (lines.count > 1) {
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    }
    buffer_put_text(text, "\nRVA      Token    Name  Input\n");
    for (size_t i = 0; i < lines.count; i++) {
        buffer_format(text, "%08x %08x ", lines.items[i].rva, lines.items[i].token);
        put_name_and_origin(text, lines.items[i].name, lines.items[i].origin);
    }
}

void put_files(linker *link, buffer *text)
{
    for (size_t i = 0; i < link->files.count; i++) {
        buffer_format(text, "%zu bytes  ", link->files.items[i].content.size);
        dump_put_name(text, link->files.items[i].path);
        buffer_put_char(text, '\n');
    }
}
