/* Names the place of a reference, for messages. */
#include <stdlib.h>

#include "input/decorated.h"
#include "mark/mark.h"
#include "merge/merge.h"
#include "metadata/describe.h"

enum {
    MEMBER_RANK = 2
};

/* MSVC marks labels and catch blocks inside IL as functions too, so a member's symbol beats them.
 */
static int symbol_rank(const link_symbol *symbol)
{
    if (symbol->token != 0) {
        return MEMBER_RANK;
    }
    return symbol->is_external || (symbol->is_function && symbol->name[0] != '$');
}

/* Orders by chunk, rank and offset. */
static int compare_to_place(const link_symbol *symbol, const chunk *piece, int rank,
                            uint32_t offset)
{
    if (symbol->chunk != piece) {
        return symbol->chunk < piece ? -1 : 1;
    }
    if (symbol_rank(symbol) != rank) {
        return symbol_rank(symbol) - rank;
    }
    return (symbol->value > offset) - (symbol->value < offset);
}

/* Of two names for one place, the first in the input comes last, which is where a search ends. */
static int compare_landmarks(const void *first, const void *second)
{
    const link_symbol *a = *(const link_symbol *const *)first;
    const link_symbol *b = *(const link_symbol *const *)second;
    const int order = compare_to_place(a, b->chunk, symbol_rank(b), b->value);

    return order != 0 ? order : (a < b) - (a > b);
}

/* A common symbol ends in a chunk of the linker's, which holds no reference. */
static void index_landmarks(linker *link, link_input *input)
{
    input->landmarks = LINK_ARRAY(link, const link_symbol *, input->symbol_count);
    for (uint32_t i = 0; i < input->symbol_count; i++) {
        const link_symbol *symbol = &input->symbols[i];

        if (symbol->kind == SYMBOL_IN_CHUNK && symbol->chunk->input == input &&
            symbol_rank(symbol) != 0) {
            input->landmarks[input->landmark_count++] = symbol;
        }
    }
    qsort(input->landmarks, input->landmark_count, sizeof *input->landmarks, compare_landmarks);
}

static const link_symbol *find_landmark(const link_input *input, reference_site site, int rank)
{
    uint32_t low = 0;
    uint32_t high = input->landmark_count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;

        if (compare_to_place(input->landmarks[middle], site.piece, rank, site.offset) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    const link_symbol *found = low == 0 ? NULL : input->landmarks[low - 1];
    return found != NULL && found->chunk == site.piece && symbol_rank(found) == rank ? found : NULL;
}

/* Returns the last function or variable that starts at or before the site. */
static const link_symbol *enclosing_symbol(linker *link, reference_site site)
{
    link_input *input = site.piece->input;
    const link_symbol *found = NULL;

    if (input != NULL && input->landmarks == NULL) {
        index_landmarks(link, input);
    }
    for (int rank = MEMBER_RANK; input != NULL && found == NULL && rank > 0; rank--) {
        found = find_landmark(input, site, rank);
    }
    return found;
}

const char *describe_link_name(linker *link, const char *name)
{
    const char *readable = readable_cpp_name(link->memory, name);

    return readable == NULL ? name : link_format(link, "%s (%s)", readable, name);
}

/* A detail, such as an attribute, is known by the row that it hangs on. */
static md_token named_row(const linker *link, md_token row)
{
    while (row != 0 && table_schemas[token_table(row)].key >= 0) {
        row = builder_row(&link->md, row)[table_schemas[token_table(row)].key];
    }
    return row_info(link, row)->input == NULL && row != 0 && builder_owner(&link->md, row) != 0
               ? builder_owner(&link->md, row)
               : row;
}

const char *describe_site(linker *link, reference_site site)
{
    if (site.root != NULL) {
        return site.root->reason;
    }
    if (site.piece == NULL) {
        const md_token row = named_row(link, site.row);

        return row_info(link, row)->input != NULL
                   ? describe_row(link, row)
                   : link_format(link, "a %s", table_schemas[token_table(row)].name);
    }

    const link_symbol *symbol = enclosing_symbol(link, site);
    if (symbol == NULL) {
        return site.piece->input == NULL ? "the start-up code"
                                         : link_format(link, "section %s", site.piece->section);
    }
    return symbol->token != 0 ? token_description(link->memory, symbol->input->md, symbol->token)
                              : describe_link_name(link, symbol->name);
}

const char *site_origin(const linker *link, reference_site site)
{
    if (site.piece != NULL) {
        return site.piece->input == NULL ? NULL : site.piece->input->name;
    }
    return site.root != NULL ? site.root->origin : row_origin(link, named_row(link, site.row));
}
