/* A key is a letter for its kind and then names. */
#include "names/offers.h"

#include "base/hash.h"
#include "input/decorated.h"
#include "metadata/rewrite.h"

byte_span type_offer_key(linker *link, const metadata *md, md_token type)
{
    const type_name name = md_type_name(md, type);

    return span_of_text(link_format(link, "T%s.%s", name.name_space, name.name));
}

byte_span native_offer_key(linker *link, byte_span name)
{
    return span_of_text(link_format(link, "N%.*s", (int)name.size, (const char *)name.bytes));
}

/* Tokens differ between inputs, so a hash of the name stands for each type. A collision can only
 * bring in a library member that was not needed. */
static clr_status replace_by_name(void *context, md_token *token)
{
    const metadata *const *md = context;
    const uint64_t hash = hash_bytes(0, span_of_text(md_name(*md, *token)));

    *token = make_token(TABLE_TYPE_REF, ((uint32_t)hash & ROW_LIMIT) | 1);
    return CLR_OK;
}

/* A damaged signature gives a shorter key, and is reported when it is merged. */
byte_span method_offer_key(linker *link, const metadata *md, md_token method, bool as_global)
{
    const md_token type = as_global ? GLOBAL_TYPE_TOKEN : md_parent(md, method);
    buffer key = buffer_create(link->memory);
    signature_rewriter rewriter = {.visit = replace_by_name,
                                   .context = &md,
                                   .output = &key,
                                   .drops_modifiers = true,
                                   .drops_variable_part = true};

    buffer_format(&key, "M%s:%s:", type == GLOBAL_TYPE_TOKEN ? "" : md_name(md, type),
                  md_name(md, method));
    signature_rewrite(&rewriter, BLOB_SIGNATURE, md_signature(md, method), NULL);
    return link_bytes(link, &key);
}

const char *row_link_name(const link_input *input, md_token member)
{
    const row_facts *facts = input_facts(input, member);

    return facts->definition != NULL && facts->definition->is_external ? facts->definition->name
                                                                       : facts->link_name;
}

static void offer(linker *link, hash_map *offers, byte_span key, input_row row)
{
    map_entry *entry = link_checked(link, map_insert(link->memory, offers, key, NULL));

    if (entry->pointer == NULL) {
        input_row *copy = LINK_NEW(link, input_row);

        *copy = row;
        entry->pointer = copy;
    }
}

/* A __clrcall function is offered under the name it would have with __cdecl, so that a native call
 * to it can be explained. */
static void offer_counterparts(linker *link, hash_map *offers, const char *link_name, input_row row)
{
    const char *name = native_counterpart(link->memory, link_name, MACHINE_UNKNOWN, 0);

    for (uint32_t i = 1; name != NULL; i++) {
        char *spelling = link_format(link, "%s", name);
        char *convention = strstr(spelling, "@@YM");

        if (convention != NULL) {
            convention[strlen("@@Y")] = 'A';
        }
        offer(link, offers, native_offer_key(link, span_of_text(spelling)), row);
        name = native_counterpart(link->memory, link_name, MACHINE_UNKNOWN, i);
    }
}

static void offer_method(linker *link, hash_map *offers, input_row row, bool is_global)
{
    const metadata *md = row.input->md;
    const char *link_name = row_link_name(row.input, row.token);

    offer(link, offers, method_offer_key(link, md, row.token, is_global), row);
    if (is_global && link_name != NULL) {
        offer_counterparts(link, offers, link_name, row);
    } else if (is_global && !row.input->is_from_cpp) {
        offer(link, offers, native_offer_key(link, span_of_text(md_name(md, row.token))), row);
    }
}

static void offer_methods(linker *link, hash_map *offers, link_input *input)
{
    const metadata *md = input->md;
    const row_list globals = md_list(md, COL_TYPE_DEF_MethodList, GLOBAL_TYPE_TOKEN);

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (!method_is_forward_reference(md, method)) {
            offer_method(link, offers, (input_row){input, method},
                         md_list_index(md, globals, method) < globals.count);
        }
    }
}

void add_offers(linker *link, hash_map *offers, link_input *input)
{
    const metadata *md = input->md;
    const row_list variables = md_list(md, COL_TYPE_DEF_FieldList, GLOBAL_TYPE_TOKEN);

    for (size_t i = 0; i < input->named_entries.count; i++) {
        const named_entry entry = input->named_entries.items[i];

        offer(link, offers, native_offer_key(link, span_of_text(entry.name)),
              (input_row){input, entry.method});
    }
    offer_methods(link, offers, input);
    for (uint32_t i = 0; i < variables.count && !input->is_from_cpp; i++) {
        const md_token field = md_list_at(md, variables, i);

        offer(link, offers, native_offer_key(link, span_of_text(md_name(md, field))),
              (input_row){input, field});
    }
    for (uint32_t row = 2; row <= md_row_count(md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);

        if (input->enclosing_types[row] == 0) {
            offer(link, offers, type_offer_key(link, md, type), (input_row){input, type});
        }
    }
}

const input_row *find_offer(linker *link, byte_span key)
{
    while (link->load.offering_count < link->managed_inputs.count) {
        add_offers(link, &link->load.offers,
                   link->managed_inputs.items[link->load.offering_count++]);
    }
    return map_find_pointer(&link->load.offers, key);
}
