/* Indexes an input's types by name, and follows references between inputs. */
#include "merge/input_types.h"

#include <ctype.h>

#include "base/cursor.h"
#include "base/path.h"
#include "metadata/rewrite.h"
#include "metadata/signature.h"

enum {
    FORWARDING_LIMIT = 64
};

/* The result is valid until link->scratch is next used. */
static byte_span name_key(linker *link, md_token enclosing, const char *first, const char *second)
{
    const size_t start = link->scratch.size;

    buffer_put_u32(&link->scratch, enclosing);
    buffer_put(&link->scratch, first, strlen(first) + 1);
    buffer_put_text(&link->scratch, second);
    const byte_span all = link_bytes(link, &link->scratch);

    link->scratch.size = start;
    return span_of(all.bytes + start, all.size - start);
}

static void enter_name(linker *link, type_outline *outline, md_token enclosing, type_name name,
                       md_token type)
{
    map_entry *entry =
        link_entry(link, &outline->by_name, name_key(link, enclosing, name.name_space, name.name));

    entry->number = entry->number != 0 ? entry->number : type;
}

type_outline *input_outline(linker *link, link_input *input)
{
    const metadata *md = input->md;
    const uint32_t count = md_row_count(md, TABLE_TYPE_DEF);
    type_outline *outline = input->outline;

    if (outline != NULL) {
        return outline;
    }
    outline = input->outline = LINK_NEW(link, type_outline);
    outline->first_nested = LINK_ARRAY(link, md_token, (size_t)count + 1);
    outline->next_nested = LINK_ARRAY(link, md_token, (size_t)count + 1);
    outline->traits = LINK_ARRAY(link, uint8_t, (size_t)count + 1);
    for (uint32_t row = count; row > 1; row--) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        const md_token enclosing = input->enclosing_types[row];

        enter_name(link, outline, enclosing, md_type_name(md, type), type);
        outline->next_nested[row] = outline->first_nested[token_row(enclosing)];
        outline->first_nested[token_row(enclosing)] = type;
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_EXPORTED_TYPE); row++) {
        const md_token type = make_token(TABLE_EXPORTED_TYPE, row);

        if (md_enclosing_type(md, type) == 0) {
            enter_name(link, outline, 0, md_type_name(md, type), type);
        }
    }
    return outline;
}

static md_token look_up(linker *link, link_input *input, md_token enclosing, type_name name)
{
    const type_outline *outline = input_outline(link, input);
    const map_entry *entry =
        map_find(&outline->by_name, name_key(link, enclosing, name.name_space, name.name));

    return entry == NULL ? 0 : (md_token)entry->number;
}

md_token input_find_type(linker *link, link_input *input, md_token enclosing, type_name name)
{
    const md_token type = look_up(link, input, enclosing, name);

    return token_table(type) == TABLE_TYPE_DEF ? type : 0;
}

/* The modules of an assembly are all in unit 0. */
static input_row find_in_modules(linker *link, type_name name)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];
        const md_token type = input->unit == 0 ? input_find_type(link, input, 0, name) : 0;

        if (type != 0) {
            return (input_row){input, type};
        }
    }
    return (input_row){0};
}

static input_row find_in_scope(linker *link, link_input *input, md_token scope, type_name name)
{
    for (uint32_t hops = 0; hops < FORWARDING_LIMIT; hops++) {
        if (token_table(scope) == TABLE_MODULE_REF || token_table(scope) == TABLE_FILE ||
            input_means_this_link(input, scope)) {
            return find_in_modules(link, name);
        }
        if (token_table(scope) == TABLE_ASSEMBLY_REF) {
            input =
                link_find_any_case(link, &link->merge.merged_assemblies, md_name(input->md, scope));
        }
        const md_token type = input == NULL ? 0 : look_up(link, input, 0, name);

        if (token_table(type) != TABLE_EXPORTED_TYPE) {
            return (input_row){type == 0 ? NULL : input, type};
        }
        scope = md_reference(input->md, COL_EXPORTED_TYPE_Implementation, type);
    }
    return (input_row){0};
}

/* Returns the generic type of which a TypeSpec is an instance, or 0; any other token as it is. */
static md_token without_arguments(const metadata *md, md_token type)
{
    if (token_table(type) != TABLE_TYPE_SPEC) {
        return type;
    }
    cursor blob = cursor_create(md_signature(md, type), NULL);
    uint32_t coded = 0;

    if (blob.size < 2 || blob.bytes[0] != ELEMENT_GENERICINST ||
        cursor_skip(&blob, 2, "") != CLR_OK || cursor_compressed(&blob, "", &coded) != CLR_OK) {
        return 0;
    }
    type = coded_decode(CODED_TYPE_DEF_OR_REF, coded);
    return token_table(type) != TABLE_TYPE_SPEC ? type : 0;
}

input_row input_resolve_type(linker *link, link_input *input, md_token type)
{
    const metadata *md = input->md;

    type = without_arguments(md, type);
    if (!md_has_row(md, type)) {
        return (input_row){0};
    }
    if (token_table(type) == TABLE_TYPE_DEF) {
        return (input_row){input, type};
    }
    if (token_table(type) != TABLE_TYPE_REF && token_table(type) != TABLE_EXPORTED_TYPE) {
        return (input_row){0};
    }
    const md_token scope =
        md_reference(md,
                     token_table(type) == TABLE_TYPE_REF ? COL_TYPE_REF_ResolutionScope
                                                         : COL_EXPORTED_TYPE_Implementation,
                     type);

    if (token_table(scope) != token_table(type)) {
        return find_in_scope(link, input, scope, md_type_name(md, type));
    }
    const input_row enclosing = input_resolve_type(link, input, scope);
    const md_token nested =
        enclosing.input == NULL
            ? 0
            : input_find_type(link, enclosing.input, enclosing.token, md_type_name(md, type));

    return (input_row){nested == 0 ? NULL : enclosing.input, nested};
}

md_token input_outermost_type(const link_input *input, md_token type)
{
    while (input->enclosing_types[token_row(type)] != 0) {
        type = input->enclosing_types[token_row(type)];
    }
    return type;
}

const char *input_type_name(linker *link, const metadata *md, md_token type)
{
    type = without_arguments(md, type);
    const type_name name = md_type_name(md, type);
    const md_token enclosing = md_enclosing_type(md, type);

    return link_format(link, "%s%s%s%s%s",
                       enclosing == 0 ? "" : input_type_name(link, md, enclosing),
                       enclosing == 0 ? "" : "+", name.name_space,
                       name.name_space[0] == '\0' ? "" : ".", name.name);
}

bool input_type_is_generated(const link_input *input, md_token type)
{
    return !input_row_has(input, type, ROLE_NATIVE_CLASS) &&
           (md_name(input->md, type)[0] == '<' ||
            input_row_has(input, type, ROLE_COMPILER_GENERATED));
}

bool input_refers_to(linker *link, link_input *input, const char *type, const char *member)
{
    const metadata *md = input->md;
    hash_map *references = &input_outline(link, input)->references;
    const bool needs_index = references->entries.count == 0;

    for (uint32_t row = 1; needs_index && row <= md_row_count(md, TABLE_MEMBER_REF); row++) {
        link_entry(link, references,
                   name_key(link, 0, md_name(md, md_reference(md, COL_MEMBER_REF_Class, row)),
                            md_string(md, COL_MEMBER_REF_Name, row)));
    }
    return map_find(references, name_key(link, 0, type, member)) != NULL;
}

typedef struct {
    link_input *input;
    type_visitor visit;
    void *context;
} type_walk;

/* A TypeSpec within a signature is only for a modifier, and could lead round in a circle. */
static clr_status visit_token(void *context, md_token *token)
{
    const type_walk *walk = context;

    if (token_table(*token) != TABLE_TYPE_SPEC) {
        walk->visit(walk->context, walk->input, *token);
    }
    return CLR_OK;
}

void input_visit_types(link_input *input, md_token row, type_visitor visit, void *context)
{
    type_walk walk = {input, visit, context};
    signature_rewriter walker = {.visit = visit_token, .context = &walk};

    if (token_table(row) == TABLE_TYPE_DEF || token_table(row) == TABLE_TYPE_REF) {
        visit(context, input, row);
    } else if (row != 0) {
        /* The merge pass reports a signature that is damaged. */
        signature_rewrite(&walker, token_table(row) == TABLE_TYPE_SPEC ? BLOB_TYPE : BLOB_SIGNATURE,
                          md_signature(input->md, row), NULL);
    }
}

const char *input_tag(linker *link, const link_input *input)
{
    char *stem =
        link_checked(link, path_stem(link->memory, md_string(input->md, COL_MODULE_Name, 1)));

    for (char *letter = stem; *letter != '\0'; letter++) {
        *letter = isalnum((uint8_t)*letter) ? *letter : '_';
    }
    return stem;
}
