/* The renumber pass: drops the rows that are not marked and gives the rest their final tokens. No
 * rows are added after this. */
#include "mark/mark.h"
#include "merge/rows.h"
#include "names/symbols.h"
#include "passes/passes.h"

/* The addresses come once the chunks are placed. In an object they stay zero. */
static void add_field_addresses(linker *link)
{
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_FIELD); row++) {
        const md_token field = make_token(TABLE_FIELD, row);
        link_symbol *definition = row_info(link, field)->definition;
        chunk *piece = symbol_chunk(definition);

        if (definition == NULL || (piece != NULL && piece->is_per_domain) ||
            !is_marked(link, field)) {
            continue;
        }
        if (piece != NULL) {
            piece->has_field_data = true;
        }
        builder_set(&link->md, COL_FIELD_Flags, field,
                    member_flags(link, field) | FIELD_ATTR_HAS_RVA);
        add_row(link, TABLE_FIELD_RVA, 0, CELLS(0, field));
    }
    mark_added_rows(link);
}

void assign_tokens(linker *link)
{
    add_field_addresses(link);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        const uint32_t count = builder_row_count(&link->md, table);

        link->tokens.rows[table] = LINK_ARRAY(link, md_token, (size_t)count + 1);
        for (uint32_t row = 1; row <= count; row++) {
            const md_token kept = final_row(link, make_token(table, row));

            link->tokens.rows[table][row] = is_marked(link, kept) ? kept : 0;
        }
    }
    builder_init(&link->arranged, link->memory);
    link_succeeded(link, builder_arrange(&link->md, &link->tokens, &link->arranged, &link->error),
                   link->output_path, LNK_PAST_LIMIT);
}
