/* Finds a merged type's members by name and signature. A type is indexed when it is first searched,
 * so that relinking one assembly indexes next to nothing. */
#include "merge/merge.h"
#include "metadata/rewrite.h"

typedef enum {
    MATCH_EXACT,
    MATCH_TYPE_NAMES,   /* The assembly of a framework type does not matter. */
    MATCH_NO_MODIFIERS, /* Nor do modifiers. Only globals that are defined have such a key. */
} match_rule;

typedef struct {
    md_token type;
    uint32_t rule;
    uint32_t name;
    uint32_t signature;
} member_key;

/* Returns the first TypeRef that has the same full name as type. */
static md_token first_namesake(linker *link, md_token type)
{
    const md_token scope = cell(link, COL_TYPE_REF_ResolutionScope, type);
    const member_key key = {
        .type = token_table(scope) == TABLE_TYPE_REF ? first_namesake(link, scope) : 0,
        .rule = MATCH_NO_MODIFIERS + 1,
        .name = cell(link, COL_TYPE_REF_Name, type),
        .signature = cell(link, COL_TYPE_REF_Namespace, type),
    };
    map_entry *entry = link_entry(link, &link->merge.member_index, span_of(&key, sizeof key));

    entry->number = entry->number != 0 ? entry->number : type;
    return (md_token)entry->number;
}

static clr_status visit_namesake(void *context, md_token *token)
{
    if (token_table(*token) == TABLE_TYPE_REF) {
        *token = first_namesake(context, *token);
    }
    return CLR_OK;
}

static uint32_t rewrite(linker *link, signature_rewriter rewriter, uint32_t signature_blob)
{
    const size_t start = link->scratch.size;

    rewriter.context = link;
    rewriter.output = &link->scratch;
    if (signature_rewrite(&rewriter, BLOB_SIGNATURE, builder_blob(&link->md, signature_blob),
                          NULL) == CLR_OK) {
        signature_blob = builder_add_blob(
            &link->md, span_of(link->scratch.bytes + start, link->scratch.size - start));
    }
    link->scratch.size = start;
    return signature_blob;
}

uint32_t fixed_signature(linker *link, uint32_t signature_blob)
{
    const byte_span blob = builder_blob(&link->md, signature_blob);

    return blob.size != 0 && (blob.bytes[0] & SIGNATURE_CONVENTION_MASK) == CONVENTION_VARARG
               ? rewrite(link, (signature_rewriter){.drops_variable_part = true}, signature_blob)
               : signature_blob;
}

static member_key make_key(linker *link, md_token type, match_rule rule, uint32_t name,
                           uint32_t signature_blob)
{
    const signature_rewriter loosen = {.visit = visit_namesake,
                                       .drops_modifiers = rule == MATCH_NO_MODIFIERS};

    return (member_key){type, rule, name,
                        rule == MATCH_EXACT ? signature_blob
                                            : rewrite(link, loosen, signature_blob)};
}

uint32_t plain_signature(linker *link, uint32_t signature_blob)
{
    return make_key(link, 0, MATCH_NO_MODIFIERS, 0, signature_blob).signature;
}

static void index_member(linker *link, md_token type, md_token member)
{
    const merged_row info = *row_info(link, member);
    const bool is_plain_global = type == GLOBAL_TYPE_TOKEN && !info.is_unresolved;

    if ((member_flags(link, member) & ACCESS_MASK) == ACCESS_COMPILER_CONTROLLED &&
        (type != GLOBAL_TYPE_TOKEN || info.input == NULL || info.input->is_from_cpp)) {
        return;
    }
    for (match_rule rule = MATCH_EXACT;
         rule < MATCH_NO_MODIFIERS || (rule == MATCH_NO_MODIFIERS && is_plain_global); rule++) {
        const member_key key =
            make_key(link, type, rule, member_name(link, member), member_signature(link, member));
        map_entry *entry = link_entry(link, &link->merge.member_index, span_of(&key, sizeof key));

        entry->number = entry->number != 0 ? entry->number : member;
    }
}

void enter_member(linker *link, md_token member)
{
    const md_token type = builder_owner(&link->md, member);
    merged_row *info = row_info(link, member);

    if (!info->is_indexed) {
        info->is_indexed = true;
        info->next_member = row_info(link, type)->next_member;
        row_info(link, type)->next_member = member;
    }
    if (row_info(link, type)->is_indexed) {
        index_member(link, type, member);
    }
}

static md_token look_up(linker *link, md_token type, match_rule rule, uint32_t name,
                        uint32_t signature_blob)
{
    if (!row_info(link, type)->is_indexed) {
        row_info(link, type)->is_indexed = true;
        for (md_token member = row_info(link, type)->next_member; member != 0;
             member = row_info(link, member)->next_member) {
            index_member(link, type, member);
        }
    }

    const member_key key = make_key(link, type, rule, name, signature_blob);
    const map_entry *entry = map_find(&link->merge.member_index, span_of(&key, sizeof key));
    return entry == NULL ? 0 : (md_token)entry->number;
}

md_token find_member(linker *link, md_token type, uint32_t name, uint32_t signature_blob)
{
    const md_token exact = look_up(link, type, MATCH_EXACT, name, signature_blob);

    return exact != 0 ? exact : look_up(link, type, MATCH_TYPE_NAMES, name, signature_blob);
}

md_token find_global_member(linker *link, uint32_t name, uint32_t signature_blob)
{
    const md_token strict = find_member(link, GLOBAL_TYPE_TOKEN, name, signature_blob);

    return strict != 0 && !member_is_declaration(link, strict)
               ? strict
               : look_up(link, GLOBAL_TYPE_TOKEN, MATCH_NO_MODIFIERS, name, signature_blob);
}
