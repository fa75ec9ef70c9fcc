/* The merge pass: builds one set of metadata from all inputs (see merge/merge.h). Afterwards the
 * token relocations of every chunk hold merged tokens, except those of string literals, which wait
 * for the mark pass so that dead code leaves none behind. */
#include "merge/merge.h"

#include "base/path.h"
#include "metadata/describe.h"
#include "passes/assembly.h"
#include "passes/passes.h"

/* The output is about as large as its inputs together, and a little is added to it. */
static void reserve_metadata(linker *link)
{
    enum {
        SPARE = 64
    };
    size_t rows[TABLE_COUNT] = {0};
    size_t strings = SPARE;
    size_t blobs = SPARE;
    size_t literals = SPARE;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const metadata *md = link->managed_inputs.items[i]->md;

        /* Objects repeat much of one another. */
        if (link->managed_inputs.items[i]->kind == INPUT_MANAGED_OBJECT) {
            continue;
        }
        for (table_id table = 0; table < TABLE_COUNT; table++) {
            rows[table] += md_row_count(md, table);
        }
        strings +=
            md->strings.size + md->strings.size / 4; /* Inputs may share the ends of names. */
        blobs += md->blobs.size + md->blobs.size / 4;
        literals += md->user_strings.size;
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (rows[table] > SPARE) {
            builder_reserve_rows(&link->md, table, rows[table] + SPARE);
        }
        if (rows[table] > SPARE && table_has_row_info(table) &&
            !VECTOR_RESERVE(link->memory, &link->rows[table], rows[table] + SPARE)) {
            link_out_of_memory(link);
        }
    }
    builder_reserve_heap(&link->md, &link->md.strings, strings);
    builder_reserve_heap(&link->md, &link->md.blobs, blobs);
    builder_reserve_heap(&link->md, &link->md.user_strings, literals);
}

static void start_metadata(linker *link)
{
    static const uint8_t unset[GUID_SIZE] = {0};
    const char *version = "";

    builder_init(&link->md, link->memory);
    reserve_metadata(link);
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const char *own = link->managed_inputs.items[i]->md->version;

        version = own[0] == 'v' && strcmp(own, version) > 0 ? own : version;
    }
    link->md.version = version[0] != '\0' ? version : link->managed_inputs.items[0]->md->version;
    LINK_PUSH(link, &link->rows[TABLE_MODULE], (merged_row){0});

    const uint32_t name = add_text(link, path_name(link->output_path));
    add_row(link, TABLE_MODULE, 0, CELLS(0, name, builder_add_guid(&link->md, unset)));
    add_row(link, TABLE_TYPE_DEF, 0, CELLS(0, add_text(link, "<Module>")));
    if (link_is_assembly(link)) {
        add_row(link, TABLE_ASSEMBLY, 0, CELLS(0));
    }
}

static void start_input(linker *link, link_input *input)
{
    size_t count = 0;

    for (table_id table = 0; table < TABLE_COUNT; table++) {
        count += (size_t)md_row_count(input->md, table) + 1;
    }

    md_token *tokens = LINK_ARRAY(link, md_token, count);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        input->merged[table] = tokens;
        tokens += (size_t)md_row_count(input->md, table) + 1;
    }
    merge_assembly_references(link, input);
    index_forwarders(link, input);
    place_types(link, input);
}

static void merge_code(linker *link, link_input *input)
{
    for (uint32_t i = 0; i < input->chunk_count; i++) {
        const chunk *piece = &input->chunks[i];

        for (uint32_t j = 0; j < piece->relocation_count && !piece->is_discarded; j++) {
            relocation *fix = &piece->relocations[j];

            if (fix->is_token && token_table(fix->token) != TABLE_USER_STRING) {
                fix->token = merge_token(link, input, fix->token);
            }
        }
    }
}

static bool relocations_agree(const chunk *a, const chunk *b, uint32_t index)
{
    const relocation *ours = &a->relocations[index];
    const relocation *theirs = &b->relocations[index];
    byte_span our_text = {0};
    byte_span their_text = {0};

    if (!ours->is_token || !theirs->is_token || ours->offset != theirs->offset) {
        return false;
    }
    if (token_table(ours->token) != TABLE_USER_STRING) {
        return ours->token == theirs->token;
    }
    return md_user_string(a->input->md, ours->token, &our_text, NULL) == CLR_OK &&
           md_user_string(b->input->md, theirs->token, &their_text, NULL) == CLR_OK &&
           span_equal(our_text, their_text);
}

static bool chunks_agree(linker *link, const chunk *a, const chunk *b)
{
    if (a->size != b->size || a->data.size != b->data.size ||
        a->relocation_count != b->relocation_count) {
        return false;
    }

    uint8_t *ours = link_checked(link, arena_copy(link->memory, a->data.bytes, a->data.size));
    for (uint32_t i = 0; i < a->relocation_count; i++) {
        const uint32_t offset = a->relocations[i].offset;

        if (!relocations_agree(a, b, i)) {
            return false;
        }
        memcpy(ours + offset, b->data.bytes + offset, sizeof(md_token));
    }
    return span_equal(span_of(ours, a->data.size), b->data);
}

/* Two copies of a type may both define a method, if they have the same code. C++ compiles one
 * inline function in different ways, so its copies are trusted, as COMDATs are. */
static void fold_second_definitions(linker *link)
{
    for (size_t i = 0; i < link->merge.second_definitions.count; i++) {
        const input_row second = link->merge.second_definitions.items[i];
        const md_token member =
            second.input->merged[token_table(second.token)][token_row(second.token)];
        const link_symbol *ours = input_facts(second.input, second.token)->definition;
        const link_symbol *theirs = row_info(link, member)->definition;

        if (token_table(member) != TABLE_METHOD_DEF || ours->kind != SYMBOL_IN_CHUNK ||
            theirs->kind != SYMBOL_IN_CHUNK || second.input->is_from_cpp ||
            theirs->input->is_from_cpp || ours->chunk->is_discarded ||
            theirs->chunk->is_discarded) {
            continue;
        }
        const merged_row *type = row_info(link, builder_owner(&link->md, member));
        if (!type->is_folded && !chunks_agree(link, ours->chunk, theirs->chunk)) {
            link_error(link, second.input->name, LNK_DEFINED_TWICE,
                       "%s is already defined in %s, with other code", describe_row(link, member),
                       row_origin(link, member));
        }
        ours->chunk->is_discarded = ours->global == NULL;
    }
}

void merge_metadata(linker *link)
{
    static void (*const steps[])(linker *, link_input *) = {
        start_input, complete_types,   merge_members,          merge_details,
        merge_code,  merge_attributes, merge_added_attributes,
    };

    start_metadata(link);
    find_kept_files(link);
    find_exposed_types(link);
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        for (size_t i = 0; i < link->managed_inputs.count; i++) {
            steps[step](link, link->managed_inputs.items[i]);
        }
    }
    check_base_types(link);
    fold_second_definitions(link);
    if (link->managed_inputs.count > 1 && !link_has_failed(link)) {
        widen_overrides(link);
    }
}
