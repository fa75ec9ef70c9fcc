/* Writes the output's Portable PDB. Its ID is a hash of its content, so equal links give equal
 * files. */
#include <nettle/sha2.h>
#include <stdlib.h>
#include <strings.h>

#include "base/path.h"
#include "debug/debug.h"
#include "merge/merge.h"
#include "symbols/debug_entries.h"

#define CHECKSUM_NAME "SHA256"

typedef struct {
    linker *link;
    link_input *input;
    bool is_first; /* What its compiler said of the module as a whole is kept. */
} row_translation;

/* A member's symbols describe its body, so they go only with the copy whose body is in the output.
 */
static md_token final_token(void *context, md_token token)
{
    const row_translation *state = context;
    const linker *link = state->link;
    const table_id table = token_table(token);

    if (table == TABLE_MODULE || table == TABLE_ASSEMBLY) {
        return state->is_first && builder_row_count(&link->arranged, table) != 0 ? token : 0;
    }
    if ((table == TABLE_METHOD_DEF || table == TABLE_FIELD) &&
        !is_origin(link, state->input, token)) {
        return 0;
    }
    if (table == TABLE_METHOD_DEF && method_is_forward_reference(state->input->md, token) &&
        input_facts(state->input, token)->definition == NULL) {
        return 0;
    }
    return token_map_get(&link->tokens, state->input->merged[table][token_row(token)]);
}

static bool copy_inputs(linker *link, symbol_writer *writer)
{
    const link_input *first = link->primary != NULL ? link->primary : link->managed_inputs.items[0];
    bool has_any = false;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const input_symbols *symbols = &link->debug.inputs[i];
        row_translation state = {link, symbols->input, symbols->input == first};

        if (symbols->is_read) {
            link_succeeded(link,
                           symbols_copy(&symbols->file, &(token_translator){final_token, &state},
                                        writer, &link->error),
                           symbols->file.path, LNK_BAD_INPUT);
            has_any = true;
        }
    }
    return has_any;
}

/* The ID has the form of a random UUID and a time stamp, and the checksum is of the file without
 * it. */
static void stamp_id(byte_span pdb, uint8_t *id, uint8_t checksum[SHA256_DIGEST_SIZE])
{
    struct sha256_ctx hash;

    sha256_init(&hash);
    sha256_update(&hash, pdb.size, pdb.bytes);
    sha256_digest(&hash, SHA256_DIGEST_SIZE, checksum);
    memcpy(id, checksum, PDB_ID_SIZE);
    id[7] = (uint8_t)((id[7] & 0x0F) | 0x40);
    id[8] = (uint8_t)((id[8] & 0x3F) | 0x80);
    id[PDB_ID_SIZE - 1] |= 0x80;
}

static const char *variable_value(linker *link, const char *name, const char *path)
{
    const char *extension = path_extension(link->output_path);

    if (strcasecmp(name, "_PDB") == 0) {
        return path_name(path);
    }
    return strcasecmp(name, "_EXT") == 0 ? extension + (extension[0] != '\0') : getenv(name);
}

static const char *real_folder(linker *link, const char *path)
{
    return link_checked(
        link, path_canonical(link->memory, link_checked(link, path_folder(link->memory, path))));
}

/* Returns the PDB's path as the image gives it. By default that says nothing of the folders of this
 * machine. /PDBALTPATH may use %_PDB% for the PDB's name, %_EXT% for the output's extension, and
 * variables of the environment. */
static const char *recorded_path(linker *link, const char *path)
{
    const char *rest = link->options.recorded_symbol_path;
    buffer text = buffer_create(link->memory);

    if (rest == NULL) {
        const bool is_beside =
            strcmp(real_folder(link, path), real_folder(link, link->output_path)) == 0;

        return is_beside ? path_name(path) : path;
    }
    while (*rest != '\0') {
        const char *end = *rest == '%' ? strchr(rest + 1, '%') : NULL;
        const char *value =
            end == NULL
                ? NULL
                : variable_value(link, link_text(link, span_of(rest + 1, (size_t)(end - rest) - 1)),
                                 path);

        buffer_put_span(&text, value != NULL ? span_of_text(value) : span_of(rest, 1));
        rest = value != NULL ? end + 1 : rest + 1;
    }
    return link_text(link, link_bytes(link, &text));
}

static void add_to_image(linker *link, const uint8_t *id,
                         const uint8_t checksum[SHA256_DIGEST_SIZE])
{
    const link_options *options = &link->options;
    const char *path = options->symbol_file != NULL
                           ? link_output_path(link, options->symbol_file)
                           : link_sibling_path(link, link->output_path, ".pdb");
    debug_state *debug = &link->debug;
    buffer named_checksum = buffer_create(link->memory);

    buffer_put(&named_checksum, CHECKSUM_NAME, sizeof CHECKSUM_NAME);
    buffer_put(&named_checksum, checksum, SHA256_DIGEST_SIZE);
    link_succeeded(link,
                   pdb_naming_entry(link->memory, recorded_path(link, path), id,
                                    &debug->entries[debug->entry_count++], &link->error),
                   path, LNK_FILE_UNAVAILABLE);
    debug->entries[debug->entry_count++] = (pe_debug_entry){
        .type = DEBUG_PDB_CHECKSUM, .major_version = 1, .data = link_bytes(link, &named_checksum)};
    debug->entries[debug->entry_count++] = (pe_debug_entry){.type = DEBUG_REPRODUCIBLE};
    if (options->symbols == SYMBOLS_EMBEDDED) {
        link_succeeded(link,
                       pdb_embedding_entry(link->memory, debug->pdb,
                                           &debug->entries[debug->entry_count++], &link->error),
                       path, LNK_FILE_UNAVAILABLE);
    }
    if (options->symbols != SYMBOLS_EMBEDDED || options->symbol_file != NULL) {
        LINK_PUSH(link, &link->files, (file_output){path, debug->pdb});
    }
}

void make_pdb(linker *link)
{
    uint32_t row_counts[TABLE_COUNT];
    uint8_t checksum[SHA256_DIGEST_SIZE];
    uint8_t *id = NULL;
    symbol_writer writer;

    if (!link_writes_symbols(link)) {
        return;
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        row_counts[table] = builder_row_count(&link->arranged, table);
    }
    symbol_writer_init(&writer, link->memory, row_counts,
                       token_map_get(&link->tokens, link->entry_point));
    if (!copy_inputs(link, &writer) && link->kind == OUTPUT_OBJECT) {
        return;
    }
    merge_source_links(link, &writer);
    if (!link_succeeded(link, symbol_writer_finish(&writer, &link->debug.pdb, &id, &link->error),
                        link->output_path, LNK_FILE_UNAVAILABLE)) {
        return;
    }
    stamp_id(link->debug.pdb, id, checksum);
    if (link->kind != OUTPUT_OBJECT) {
        add_to_image(link, id, checksum);
    }
}
