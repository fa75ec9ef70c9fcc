/* The mark pass: finds the rows and chunks that are in the output.
 *
 * Every type is, with its members. A reference, a declaration and anything that the linker made is
 * only if something uses it; so is a native COMDAT by default, and under /OPT:REF a global. */
#include "mark/mark.h"

#include "base/text.h"
#include "crt/crt.h"
#include "merge/merge.h"
#include "metadata/rewrite.h"
#include "names/symbols.h"

/* Lengthens a vector to total items, which is no fewer than it has. */
#define EXTEND_WITH_ZEROS(link, vector, total)                                          \
    do {                                                                                \
        const size_t extra_ = (total) - (vector)->count;                                \
        if (!VECTOR_RESERVE((link)->memory, vector, extra_)) {                          \
            link_out_of_memory(link);                                                   \
        }                                                                               \
        memset((vector)->items + (vector)->count, 0, extra_ * sizeof *(vector)->items); \
        (vector)->count += extra_;                                                      \
    } while (0)

typedef enum {
    ROW_UNMARKED,
    ROW_MARKED,
    ROW_SETTLED, /* Marked, and defined: a further reference to it changes nothing. */
} row_mark;

/* A detail is a row that lives and dies with another: a parameter, a constant, an attribute. It is
 * listed under that row if it has to wait for it. */
typedef struct {
    md_token first_detail;
    md_token next_detail;
} detail_links;

struct mark_state {
    VECTOR(uint8_t) rows[TABLE_COUNT]; /* A row_mark each, small so that all stay in the cache. */
    VECTOR(detail_links) details[TABLE_COUNT]; /* Only as long as they need to be. */
    uint16_t leading_columns[TABLE_COUNT]; /* A bit for each column that can lead to another row. */
    VECTOR(md_token) waiting_rows;
    chunk_list waiting_chunks;
    VECTOR(uint8_t) walked_blobs; /* A bit for each index of the heap. */
    reference_site site;          /* Of the references that are being followed. */
    missing_list missing;
    hash_map missing_index;
    bool has_lost_assemblies;
};

bool is_marked(const linker *link, md_token row)
{
    const table_id table = token_table(row);

    return table < TABLE_COUNT && token_row(row) < link->marks->rows[table].count &&
           link->marks->rows[table].items[token_row(row)] != ROW_UNMARKED;
}

const missing_list *missing_items(const linker *link)
{
    return &link->marks->missing;
}

static detail_links *links_of(linker *link, md_token row)
{
    mark_state *marks = link->marks;
    const table_id table = token_table(row);

    EXTEND_WITH_ZEROS(link, &marks->details[table],
                      MAX_OF(marks->details[table].count, token_row(row) + 1));
    return &marks->details[table].items[token_row(row)];
}

static uint8_t *mark_of(const linker *link, md_token row)
{
    return &link->marks->rows[token_table(row)].items[token_row(row)];
}

static void note_missing(linker *link, md_token row, link_symbol *symbol)
{
    mark_state *marks = link->marks;
    const void *identity =
        symbol != NULL && symbol->global != NULL ? (void *)symbol->global : symbol;
    const uintptr_t key[] = {row, (uintptr_t)identity};
    map_entry *entry = link_entry(link, &marks->missing_index, span_of(key, sizeof key));

    if (entry->number == 0) {
        LINK_PUSH(link, &marks->missing, (missing_item){.row = row, .symbol = symbol});
        entry->number = marks->missing.count;
    }

    missing_item *item = &marks->missing.items[entry->number - 1];
    const reference_site site = marks->site;
    if (site.piece == NULL && site.row == 0 && site.root == NULL) {
        return;
    }
    if (item->site_count < SITES_KEPT) {
        item->sites[item->site_count] = site;
    }
    item->site_count++;
}

static bool is_missing(const linker *link, md_token row)
{
    const merged_row *info = row_info(link, row);
    const chunk *piece = symbol_chunk(info->definition);

    if (token_table(row) == TABLE_TYPE_REF && cell(link, COL_TYPE_REF_ResolutionScope, row) == 0) {
        return true;
    }
    return info->is_unresolved || (piece != NULL && piece->is_discarded);
}

static void mark_unsettled_row(linker *link, md_token row)
{
    row = final_row(link, row);
    if (*mark_of(link, row) == ROW_UNMARKED) {
        LINK_PUSH(link, &link->marks->waiting_rows, row);
    }
    *mark_of(link, row) = is_missing(link, row) ? ROW_MARKED : ROW_SETTLED;
    if (*mark_of(link, row) == ROW_MARKED) {
        note_missing(link, row, NULL);
    }
}

static inline void mark_row(linker *link, md_token row)
{
    if (token_row(row) != 0 && *mark_of(link, row) != ROW_SETTLED) {
        mark_unsettled_row(link, row);
    }
}

static void mark_chunk(linker *link, chunk *piece)
{
    if (piece != NULL && !piece->is_live && !piece->is_discarded) {
        piece->is_live = true;
        LINK_PUSH(link, &link->marks->waiting_chunks, piece);
    }
}

static void mark_symbol(linker *link, link_symbol *symbol)
{
    const link_symbol *target = symbol_target(symbol);
    chunk *piece = symbol_chunk(symbol);

    if (piece != NULL ? piece->is_discarded : target == NULL || target->kind != SYMBOL_ABSOLUTE) {
        note_missing(link, 0, symbol);
    }
    mark_chunk(link, piece);
}

static bool works_with_assemblies(const linker *link, const chunk *piece)
{
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        const md_token member = piece->relocations[i].is_token ? piece->relocations[i].token : 0;
        const char *type =
            cell_text(link, COL_TYPE_REF_Name, cell(link, COL_MEMBER_REF_Class, member));

        if (strcmp(type, "AssemblyName") == 0 || strcmp(type, "AssemblyLoadContext") == 0 ||
            strcmp(type, "AppDomain") == 0) {
            return true;
        }
    }
    return false;
}

/* A bare word such as "Core" is seldom meant as an assembly's name, so that takes a further sign.
 */
static void warn_of_lost_assembly(linker *link, byte_span utf16)
{
    arena scratch = {0};
    byte_span text = {0};
    const char *name = text_from_utf16(&scratch, utf16, &text, NULL) == CLR_OK
                           ? find_lost_assembly(link, text)
                           : NULL;

    if (name != NULL &&
        (strlen(name) != text.size || works_with_assemblies(link, link->marks->site.piece))) {
        link_warning(link, site_origin(link, link->marks->site), LNK_NAMES_LOST_ASSEMBLY,
                     "the string \"%.200s\" in %s names the assembly %s, which was merged away\n"
                     "  fix: if it is used to load that assembly or find its types, change it",
                     (const char *)text.bytes, describe_site(link, link->marks->site), name);
    }
    arena_destroy(&scratch);
}

static md_token merge_literal(linker *link, link_input *input, md_token token)
{
    byte_span text = {0};

    if (md_user_string(input->md, token, &text, &link->error) != CLR_OK) {
        report_damage(link, input);
        return 0;
    }
    if (link->marks->has_lost_assemblies) {
        warn_of_lost_assembly(link, text);
    }
    return builder_add_user_string(&link->md, text);
}

static void follow_chunk(linker *link, chunk *piece)
{
    link->marks->site = (reference_site){.piece = piece};
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        relocation *fix = &piece->relocations[i];

        link->marks->site.offset = fix->offset;
        if (!fix->is_token) {
            mark_symbol(link, fix->symbol);
        } else if (token_table(fix->token) != TABLE_USER_STRING) {
            mark_row(link, fix->token);
        } else if (piece->input != NULL && !fix->is_settled) {
            fix->token = merge_literal(link, piece->input, fix->token);
        }
    }
    for (chunk *next = piece->first_associate; next != NULL; next = next->next_associate) {
        mark_chunk(link, next);
    }
}

static clr_status visit_type(void *context, md_token *token)
{
    mark_row(context, *token);
    return CLR_OK;
}

static void follow_signature(linker *link, blob_format format, uint32_t index)
{
    signature_rewriter walker = {.visit = visit_type, .context = link};
    uint8_t *bits = &link->marks->walked_blobs.items[index / 4];
    const uint8_t bit = (uint8_t)(1U << (index % 4 * 2 + (format == BLOB_TYPE)));

    if ((*bits & bit) == 0) {
        *bits |= bit;
        signature_rewrite(&walker, format, builder_blob(&link->md, index), NULL);
    }
}

static void follow_row(linker *link, md_token row)
{
    const builder_table *table = &link->md.tables[token_table(row)];
    const uint32_t *cells = builder_row(&link->md, row);

    link->marks->site = (reference_site){.row = row};
    for (uint32_t rest = link->marks->leading_columns[token_table(row)]; rest != 0;
         rest &= rest - 1) {
        const int i = __builtin_ctz(rest);
        const column_schema *column = &column_schemas[table->first_column + i];

        if (column->kind == KIND_BLOB) {
            follow_signature(link, (blob_format)column->target, cells[i]);
        } else if (i != table_schemas[token_table(row)].key || !is_marked(link, cells[i])) {
            mark_row(link, cells[i]);
        }
    }
    mark_chunk(link, symbol_chunk(row_info(link, row)->definition));
    if (token_row(row) >= link->marks->details[token_table(row)].count) {
        return;
    }
    for (md_token detail = links_of(link, row)->first_detail; detail != 0;
         detail = links_of(link, detail)->next_detail) {
        mark_row(link, detail);
    }
}

static bool is_root_member(const linker *link, md_token member)
{
    const merged_row *info = row_info(link, member);
    const chunk *piece = symbol_chunk(info->definition);
    const uint32_t flags = member_flags(link, member);

    if (info->is_root || info->stand_in != 0 || (piece != NULL && piece->is_discarded)) {
        return info->is_root;
    }
    if (info->is_optional) {
        return link->kind == OUTPUT_OBJECT && info->input != NULL && !info->input->is_from_cpp;
    }
    if (link->options.drops_unreferenced != CHOICE_YES ||
        builder_owner(&link->md, member) != GLOBAL_TYPE_TOKEN ||
        (link->kind != OUTPUT_PROGRAM && (flags & ACCESS_MASK) == ACCESS_PUBLIC)) {
        return true;
    }
    return strcmp(cell_text(link, COL_METHOD_DEF_Name, member), ".cctor") == 0 ||
           (piece != NULL && piece->selection == COMDAT_NONE && info->input->is_from_cpp);
}

static bool is_root_row(const linker *link, md_token row)
{
    switch (token_table(row)) {
    case TABLE_FIELD:
    case TABLE_METHOD_DEF:
        return is_root_member(link, row);
    case TABLE_TYPE_REF:
    case TABLE_MEMBER_REF:
        return row_info(link, row)->is_root;
    case TABLE_TYPE_SPEC:
    case TABLE_METHOD_SPEC:
    case TABLE_STAND_ALONE_SIG:
    case TABLE_MODULE_REF:
    case TABLE_ASSEMBLY_REF:
        return false;
    default:
        return true;
    }
}

/* Returns the row of which row is a detail, or 0. */
static md_token detail_parent(const linker *link, md_token row)
{
    const table_id table = token_table(row);

    if (table == TABLE_PARAM) {
        return builder_owner(&link->md, row);
    }
    return table_schemas[table].key < 0 ? 0 : builder_row(&link->md, row)[table_schemas[table].key];
}

static void enter_row(linker *link, md_token row)
{
    const md_token parent = detail_parent(link, row);

    if (parent == 0 ? is_root_row(link, row) : is_marked(link, parent)) {
        mark_row(link, row);
    } else if (parent != 0) {
        const md_token next = links_of(link, parent)->first_detail;

        links_of(link, row)->next_detail = next;
        links_of(link, parent)->first_detail = row;
    }
}

/* Rows are followed in the order in which they were marked. For the roots that is their order in
 * memory, which a walk along the calls between them would lose. */
static void follow_all(linker *link)
{
    mark_state *marks = link->marks;

    for (size_t next = 0; next < marks->waiting_rows.count || marks->waiting_chunks.count != 0;) {
        if (marks->waiting_chunks.count != 0) {
            follow_chunk(link, marks->waiting_chunks.items[--marks->waiting_chunks.count]);
        } else {
            follow_row(link, marks->waiting_rows.items[next++]);
        }
    }
    marks->waiting_rows.count = 0;
    marks->site = (reference_site){0};
}

void mark_added_rows(linker *link)
{
    mark_state *marks = link->marks;
    uint32_t first_new[TABLE_COUNT];

    EXTEND_WITH_ZEROS(link, &marks->walked_blobs, link->md.blobs.bytes.size / 4 + 1);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        first_new[table] = MAX_OF((uint32_t)marks->rows[table].count, 1);
        EXTEND_WITH_ZEROS(link, &marks->rows[table],
                          (size_t)builder_row_count(&link->md, table) + 1);
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        for (uint32_t row = first_new[table]; row < marks->rows[table].count; row++) {
            enter_row(link, make_token(table, row));
        }
    }
    follow_all(link);
}

static bool is_root_chunk(const linker *link, const chunk *piece)
{
    const choice drops = link->options.drops_unreferenced;

    if (piece->parent != NULL ||
        (piece->holds_members && !piece->input->is_from_cpp && piece->selection == COMDAT_NONE)) {
        return false;
    }
    return piece->selection == COMDAT_NONE || link->kind == OUTPUT_OBJECT || drops == CHOICE_NO ||
           (drops == CHOICE_DEFAULT &&
            (link->options.symbols > SYMBOLS_OMITTED || piece->input->is_from_cpp)) ||
           text_starts_with(piece->section, ".CRT");
}

static void mark_root(linker *link, const link_root *root)
{
    const global_name *global = root->symbol->global;

    link->marks->site = (reference_site){.root = root};
    if (global != NULL && global->definition == NULL &&
        strcmp(global->name, MODULE_CONSTRUCTOR_SYMBOL) == 0) {
        return;
    }
    if (global != NULL) {
        mark_row(link, global->member);
    }
    if (global == NULL || global->member == 0 || global->definition != NULL ||
        strcmp(root->reason, "/INCLUDE") != 0) {
        mark_symbol(link, root->symbol);
    }
}

static void mark_input(linker *link, link_input *input)
{
    for (uint32_t i = 0; i < input->chunk_count; i++) {
        if (is_root_chunk(link, &input->chunks[i])) {
            mark_chunk(link, &input->chunks[i]);
        }
    }
    /* An assembly may depend on another that none of its rows mention. */
    for (uint32_t row = 1;
         input->kind == INPUT_ASSEMBLY && row <= md_row_count(input->md, TABLE_ASSEMBLY_REF);
         row++) {
        if (input == link->primary || core_library(link) != 0) {
            mark_row(link, input->merged[TABLE_ASSEMBLY_REF][row]);
        }
    }
    follow_all(link);
}

static void find_leading_columns(linker *link)
{
    for (column_id id = 0; id < COLUMN_COUNT; id++) {
        const column_schema *column = &column_schemas[id];

        if (column->kind == KIND_ROW || column->kind == KIND_CODED ||
            (column->kind == KIND_BLOB &&
             (column->target == BLOB_SIGNATURE || column->target == BLOB_TYPE))) {
            link->marks->leading_columns[column->table] |=
                (uint16_t)(1U << (id - link->md.tables[column->table].first_column));
        }
    }
}

void mark_reachable(linker *link)
{
    link->marks = LINK_NEW(link, mark_state);
    find_leading_columns(link);
    for (size_t i = 0; i < link->merge.merged_assemblies.entries.count; i++) {
        const char *name = (const char *)link->merge.merged_assemblies.entries.items[i].key;

        link->marks->has_lost_assemblies |=
            link->kind != OUTPUT_OBJECT && find_lost_assembly(link, span_of_text(name)) != NULL;
    }
    core_library(link);
    mark_added_rows(link);
    for (size_t i = 0; i < link->inputs.count; i++) {
        mark_input(link, link->inputs.items[i]);
    }
    for (size_t i = 0; i < link->roots.count; i++) {
        mark_root(link, &link->roots.items[i]);
    }
    for (size_t i = 0; i < link->merge.root_rows.count; i++) {
        mark_row(link, link->merge.root_rows.items[i]);
    }
    follow_all(link);
}
