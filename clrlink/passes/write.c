/* The write pass: makes the content of every output, in memory. */
#include <stdlib.h>

#include "mark/mark.h"
#include "merge/rows.h"
#include "names/symbols.h"
#include "output/output.h"
#include "output/strong_name.h"
#include "passes/passes.h"
#include "pe/checksum.h"

enum {
    UNWIND_ENTRY_SIZE = 12 /* On x64. */
};

static void store_addresses(linker *link)
{
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (is_marked(link, method)) {
            builder_set(&link->arranged, COL_METHOD_DEF_RVA, token_map_get(&link->tokens, method),
                        symbol_rva(row_info(link, method)->definition));
        }
    }
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_FIELD_RVA); row++) {
        const md_token place = make_token(TABLE_FIELD_RVA, row);
        const md_token field = cell(link, COL_FIELD_RVA_Field, place);

        builder_set(&link->arranged, COL_FIELD_RVA_RVA, token_map_get(&link->tokens, place),
                    symbol_rva(row_info(link, field)->definition));
    }
}

static void copy_chunks(linker *link, uint8_t *file)
{
    for (size_t i = 0; i < link->layout.groups.count; i++) {
        const chunk_group *group = &link->layout.groups.items[i];

        for (size_t j = 0; j < group->chunks.count; j++) {
            const chunk *piece = group->chunks.items[j];

            if (piece->size == 0 || (piece->data.size == 0 && piece->input != NULL)) {
                continue;
            }

            const size_t offset = link_file_offset(link, piece->rva);
            if (piece->data.size != 0) {
                memcpy(file + offset, piece->data.bytes, piece->data.size);
            }
            if (piece->relocation_count != 0) {
                relocate_chunk(link, piece, file + offset);
            }
        }
    }
}

static int compare_unwind_entries(const void *first, const void *second)
{
    return (load_u32(first) > load_u32(second)) - (load_u32(first) < load_u32(second));
}

/* Windows finds a function's entry by bisection. */
static void sort_unwind_table(const linker *link, uint8_t *file)
{
    const pe_range table = link->layout.headers.directories[DIRECTORY_EXCEPTION];

    if (link->machine == MACHINE_X64 && table.size != 0) {
        qsort(file + link_file_offset(link, table.rva), table.size / UNWIND_ENTRY_SIZE,
              UNWIND_ENTRY_SIZE, compare_unwind_entries);
    }
}

static byte_span write_image(linker *link)
{
    const section_header *last =
        &link->layout.headers.sections[link->layout.headers.section_count - 1];
    const size_t size = (size_t)last->raw_offset + last->raw_size;
    uint8_t *file = LINK_ARRAY(link, uint8_t, size);
    uint8_t *root = file + link_file_offset(link, link->layout.metadata->rva);

    store_addresses(link);
    copy_chunks(link, file);
    write_headers(link, file);
    sort_unwind_table(link, file);
    stamp_module_id(span_of(file, size),
                    root + builder_write(&link->arranged, METADATA_FOR_IMAGE, root));
    if (link->assembly.key != NULL) {
        sign_image(link, file, size);
    }
    if (link->options.sets_checksum) {
        pe_store_checksum(file, size, PE_WRITTEN_OPTIONAL_HEADER_OFFSET);
    }
    return span_of(file, size);
}

static void add_file(linker *link, const char *requested, const char *extension, byte_span content)
{
    const char *path = requested != NULL && requested[0] != '\0'
                           ? link_output_path(link, requested)
                           : link_sibling_path(link, link->output_path, extension);

    LINK_PUSH(link, &link->files, (file_output){path, content});
}

void write_output(linker *link)
{
    link->output = link->kind == OUTPUT_OBJECT ? write_object(link) : write_image(link);

    if (link->exports.count != 0) {
        add_file(link, link->options.import_library, ".lib", write_import_library(link));
    }
    if (link->options.map_file != NULL) {
        buffer text = buffer_create(link->memory);

        put_output_kind(link, &text);
        put_layout(link, &text);
        add_file(link, link->options.map_file, ".map", link_bytes(link, &text));
    }
    LINK_PUSH(link, &link->files, (file_output){link->output_path, link->output});
}
