/* Merges fields and methods. A member is known by its link name if it has one, and else by its name
 * and signature. A definition takes the place of a declaration, in the declaration's row. */
#include "merge/merge.h"
#include "metadata/describe.h"
#include "names/offers.h"
#include "names/symbols.h"

/* One input's copy of a member, on its way into a merged type. */
typedef struct {
    link_input *input;
    md_token token;
    md_token type; /* Merged. */
    uint32_t flags;
    uint32_t name;
    uint32_t signature;
    link_symbol *definition;
    bool is_declaration;
} member_copy;

static bool is_method(const member_copy *copy)
{
    return token_table(copy->token) == TABLE_METHOD_DEF;
}

static const char *describe_copy(linker *link, const member_copy *copy)
{
    return token_description(link->memory, copy->input->md, copy->token);
}

static member_copy read_copy(linker *link, link_input *input, md_token member, md_token type)
{
    const metadata *md = input->md;
    const bool is_field = token_table(member) == TABLE_FIELD;
    const row_facts *facts = input_facts(input, member);
    member_copy copy = {
        .input = input,
        .token = member,
        .type = type,
        .flags = md_value(md, is_field ? COL_FIELD_Flags : COL_METHOD_DEF_Flags, member),
        .name = merge_cell(link, input, is_field ? COL_FIELD_Name : COL_METHOD_DEF_Name, member),
        .definition = facts->definition,
    };

    copy.signature =
        merge_cell(link, input, is_field ? COL_FIELD_Signature : COL_METHOD_DEF_Signature, member);
    if (copy.definition == NULL) {
        copy.is_declaration =
            is_field ? facts->link_name != NULL ||
                           (input->is_from_cpp && (copy.flags & FIELD_ATTR_HAS_RVA) != 0)
                     : method_is_forward_reference(md, member);
    }
    return copy;
}

/* A declaration that no other assembly could call may go undefined, as long as nothing uses it. */
static bool is_optional(const linker *link, const member_copy *copy)
{
    const uint32_t visibility =
        cell(link, COL_TYPE_DEF_Flags, copy->type) & TYPE_ATTR_VISIBILITY_MASK;
    const merged_row *type = row_info(link, copy->type);

    if (!copy->is_declaration || copy->type == GLOBAL_TYPE_TOKEN) {
        return copy->is_declaration;
    }
    if (copy->input->is_from_cpp || input_row_has(type->input, type->token, ROLE_NATIVE_CLASS)) {
        return input_row_has(copy->input, copy->token, ROLE_SUPPRESS_MERGE_CHECK) ||
               type->is_open || input_row_has(type->input, type->token, ROLE_NATIVE_CLASS);
    }
    /* A generic type's members are called by name, so no use leads to their rows. */
    return link->kind != OUTPUT_OBJECT &&
           !member_is_in_generic_type(copy->input->md, copy->token) &&
           (copy->flags & METHOD_ATTR_STATIC) != 0 &&
           (copy->flags & METHOD_ATTR_SPECIAL_NAME) == 0 &&
           ((copy->flags & ACCESS_MASK) < ACCESS_FAMILY || link->kind == OUTPUT_PROGRAM ||
            visibility == TYPE_ATTR_NOT_PUBLIC);
}

/* Makes copy the origin of a merged row. */
static void take_row(linker *link, const member_copy *copy, md_token member)
{
    uint32_t *cells = builder_row(&link->md, member);
    merged_row *info = row_info(link, member);

    if (is_method(copy)) {
        const uint32_t forward = copy->definition != NULL ? METHOD_IMPL_FORWARD_REF : 0;

        cells++;
        *cells++ = md_value(copy->input->md, COL_METHOD_DEF_ImplFlags, copy->token) & ~forward;
    }
    cells[0] = copy->flags;
    cells[1] = copy->name;
    cells[2] = copy->signature;
    info->input = copy->input;
    info->token = copy->token;
    info->definition = copy->definition;
    info->link_name = copy->is_declaration ? row_link_name(copy->input, copy->token) : NULL;
    info->is_unresolved = copy->is_declaration;
    info->is_optional = is_optional(link, copy);
    enter_member(link, member);
}

static md_token add_member(linker *link, const member_copy *copy)
{
    const md_token member = add_row(link, token_table(copy->token), copy->type, CELLS(0));

    take_row(link, copy, member);
    return member;
}

/* ECMA-335 II.22.26 lets members share a name and signature only if they are compiler-controlled.
 */
static md_token add_member_apart(linker *link, member_copy copy)
{
    copy.flags &= ~(uint32_t)ACCESS_MASK;
    return add_member(link, &copy);
}

static global_name *global_of(const link_symbol *definition)
{
    return definition == NULL ? NULL : definition->global;
}

/* Says whether two definitions of globals that look alike are different things all the same. */
static bool stays_apart(const linker *link, const member_copy *copy, md_token member)
{
    const merged_row *first = row_info(link, member);
    const bool is_local = copy->input->is_from_cpp && copy->definition != NULL &&
                          first->input->is_from_cpp && first->definition != NULL;

    return is_local || first->input->unit != copy->input->unit ||
           (copy->flags & ACCESS_MASK) <= ACCESS_PRIVATE ||
           (member_flags(link, member) & ACCESS_MASK) <= ACCESS_PRIVATE;
}

static md_token merge_global_definitions(linker *link, const member_copy *copy, md_token member)
{
    if (stays_apart(link, copy, member)) {
        return add_member_apart(link, *copy);
    }
    if (copy->definition != NULL && row_info(link, member)->definition != NULL) {
        link_error(link, copy->input->name, LNK_DEFINED_TWICE, "%s is already defined in %s",
                   describe_copy(link, copy), row_origin(link, member));
    } else if (copy->definition != NULL) {
        take_row(link, copy, member);
    }
    return member;
}

static void compare_flags(linker *link, const member_copy *copy, md_token member)
{
    const uint32_t ours = md_value(copy->input->md, COL_METHOD_DEF_ImplFlags, copy->token);
    const uint32_t theirs = cell(link, COL_METHOD_DEF_ImplFlags, member);
    const uint32_t meaningful =
        ACCESS_MASK | METHOD_ATTR_STATIC | (is_method(copy) ? METHOD_ATTR_VIRTUAL : 0);

    if (is_method(copy) && !copy->is_declaration && !member_is_declaration(link, member) &&
        ((ours ^ theirs) & ~(uint32_t)METHOD_IMPL_FORWARD_REF) != 0) {
        report_mismatch(link, copy->input, copy->type, 0x80131194,
                        link_format(link,
                                    "%s has the implementation flags 0x%x here and 0x%x there",
                                    describe_copy(link, copy), ours, theirs));
    } else if (((copy->flags ^ member_flags(link, member)) & meaningful) != 0 &&
               !row_info(link, copy->type)->is_open) {
        report_mismatch(link, copy->input, copy->type, is_method(copy) ? 0x80131187 : 0x80131188,
                        link_format(link, "%s has the flags 0x%x here and 0x%x there",
                                    describe_copy(link, copy), copy->flags,
                                    member_flags(link, member)));
    }
}

/* The member of a folded type must be open to the callers of every copy. */
static void widen_access(linker *link, const member_copy *copy, md_token member)
{
    const uint32_t flags = member_flags(link, member);
    const uint32_t ours = copy->flags & ACCESS_MASK;
    const uint32_t theirs = flags & ACCESS_MASK;
    const bool is_mixed =
        MIN_OF(ours, theirs) == ACCESS_ASSEMBLY && MAX_OF(ours, theirs) == ACCESS_FAMILY;
    const uint32_t access = is_mixed ? ACCESS_FAMILY_OR_ASSEMBLY : MAX_OF(ours, theirs);

    builder_set(&link->md, is_method(copy) ? COL_METHOD_DEF_Flags : COL_FIELD_Flags, member,
                (flags & ~(uint32_t)ACCESS_MASK) | access);
}

/* Returns the row that copy ends up in, given one that it matches. */
static md_token reconcile(linker *link, const member_copy *copy, md_token member)
{
    const merged_row first = *row_info(link, member);
    const global_name *global = global_of(copy->definition);
    const bool is_same_symbol = global != NULL && global == global_of(first.definition);

    if (row_info(link, copy->type)->is_folded) {
        widen_access(link, copy, member);
    } else if (copy->type != GLOBAL_TYPE_TOKEN) {
        compare_flags(link, copy, member);
    }
    if (copy->is_declaration) {
        row_info(link, member)->is_optional &= is_optional(link, copy);
    } else if (first.is_unresolved || (is_same_symbol && global->definition == copy->definition) ||
               (copy->type != GLOBAL_TYPE_TOKEN && copy->definition != NULL &&
                first.definition == NULL)) {
        take_row(link, copy, member);
    } else if (is_same_symbol) {
        return member;
    } else if (copy->type == GLOBAL_TYPE_TOKEN) {
        return merge_global_definitions(link, copy, member);
    } else if (copy->definition != NULL) {
        LINK_PUSH(link, &link->merge.second_definitions, (input_row){copy->input, copy->token});
    }
    return member;
}

static bool is_module_constructor(const member_copy *copy)
{
    return copy->type == GLOBAL_TYPE_TOKEN && is_method(copy) && !copy->is_declaration &&
           strcmp(md_name(copy->input->md, copy->token), ".cctor") == 0;
}

static md_token find_match(linker *link, const member_copy *copy)
{
    const global_name *global = global_of(copy->definition);
    const merged_row *type = row_info(link, copy->type);

    if (global != NULL && token_table(global->member) == token_table(copy->token) &&
        builder_owner(&link->md, global->member) == copy->type) {
        return global->member;
    }
    if (type->input == copy->input || type->next_member == 0 || is_module_constructor(copy) ||
        ((copy->flags & ACCESS_MASK) == ACCESS_COMPILER_CONTROLLED && !copy->is_declaration &&
         (copy->type != GLOBAL_TYPE_TOKEN || copy->input->is_from_cpp))) {
        return 0;
    }

    const md_token member = find_member(link, copy->type, copy->name, copy->signature);
    return token_table(member) == token_table(copy->token) &&
                   (row_info(link, member)->input != copy->input || copy->input->is_from_cpp)
               ? member
               : 0;
}

/* Says whether every copy of a member's type must have it. */
static bool is_required(const linker *link, const link_input *input, md_token member, md_token type)
{
    const bool is_field = token_table(member) == TABLE_FIELD;
    const uint32_t flags =
        md_value(input->md, is_field ? COL_FIELD_Flags : COL_METHOD_DEF_Flags, member);

    if (is_field && (flags & FIELD_ATTR_STATIC) == 0) {
        return true;
    }
    return !row_info(link, type)->is_open && (flags & ACCESS_MASK) != ACCESS_COMPILER_CONTROLLED &&
           !input_row_has(input, member, ROLE_SUPPRESS_MERGE_CHECK);
}

static const char *describe_field_type(linker *link, const link_input *input, md_token field)
{
    buffer text = buffer_create(link->memory);
    signature decoded;

    if (signature_decode(link->memory, md_signature(input->md, field), &decoded, NULL) == CLR_OK) {
        describe_sig_type(&text, input->md, &decoded.result, 0);
    }
    return buffer_text(&text);
}

/* Says how the first copy of a type declares a field that has the same name as copy. */
static const char *describe_namesake(linker *link, const member_copy *copy)
{
    const merged_row first = *row_info(link, copy->type);
    const row_list fields = md_list(first.input->md, COL_TYPE_DEF_FieldList, first.token);

    for (uint32_t i = 0; !is_method(copy) && i < fields.count; i++) {
        const md_token field = md_list_at(first.input->md, fields, i);

        if (strcmp(md_name(first.input->md, field), md_name(copy->input->md, copy->token)) == 0) {
            return link_format(link, " as %s; there it is %s",
                               describe_field_type(link, copy->input, copy->token),
                               describe_field_type(link, first.input, field));
        }
    }
    return "";
}

static md_token merge_member(linker *link, link_input *input, md_token token, md_token type)
{
    const member_copy copy = read_copy(link, input, token, type);
    global_name *global = global_of(copy.definition);
    const md_token match = find_match(link, &copy);
    const md_token member = match != 0 ? reconcile(link, &copy, match) : add_member(link, &copy);

    if (match == 0 && type != GLOBAL_TYPE_TOKEN && row_info(link, type)->input != input &&
        !row_info(link, type)->is_reported && is_required(link, input, token, type)) {
        report_mismatch(link, input, type, is_method(&copy) ? 0x80131187 : 0x80131188,
                        link_format(link, "only this one has the %s %s%s",
                                    is_method(&copy) ? "method" : "field",
                                    describe_copy(link, &copy), describe_namesake(link, &copy)));
    }
    if (match == 0 && is_module_constructor(&copy)) {
        LINK_PUSH(link, &link->merge.module_constructors, member);
    }
    if (global != NULL && global->member == 0) {
        global->member = member;
    }
    row_info(link, member)->has_copies |= match == member;
    row_info(link, member)->last_seen = input->number;
    input->merged[token_table(token)][token_row(token)] = member;
    return member;
}

static void merge_list(linker *link, link_input *input, md_token type, column_id column)
{
    const md_token merged = input->merged[TABLE_TYPE_DEF][token_row(type)];
    const row_list members = md_list(input->md, column, type);
    md_token previous = 0;

    for (uint32_t i = 0; i < members.count; i++) {
        const md_token token = md_list_at(input->md, members, i);
        const md_token member = merge_member(link, input, token, merged);

        if (members.table != TABLE_FIELD || merged == GLOBAL_TYPE_TOKEN ||
            (member_flags(link, member) & FIELD_ATTR_STATIC) != 0) {
            continue;
        }
        if (member < previous) {
            report_mismatch(
                link, input, merged, 0x8013118D,
                link_format(link, "the field %s comes after %s here, and before it there",
                            md_name(input->md, token), cell_text(link, COL_FIELD_Name, previous)));
        }
        previous = member;
    }
}

/* Reports a member of the first copy of a type that input's copy lacks. */
static void find_missing(linker *link, const link_input *input, md_token merged, column_id column)
{
    const merged_row first = *row_info(link, merged);
    const row_list members = md_list(first.input->md, column, first.token);

    for (uint32_t i = 0; i < members.count; i++) {
        const md_token token = md_list_at(first.input->md, members, i);
        const md_token member = first.input->merged[members.table][token_row(token)];

        if (row_info(link, member)->last_seen != input->number &&
            is_required(link, first.input, token, merged)) {
            report_mismatch(link, input, merged,
                            members.table == TABLE_FIELD ? 0x801311D7 : 0x801311D6,
                            link_format(link, "this one lacks the %s %s",
                                        members.table == TABLE_FIELD ? "field" : "method",
                                        describe_row(link, member)));
            return;
        }
    }
}

void merge_members(linker *link, link_input *input)
{
    static const column_id lists[] = {COL_TYPE_DEF_FieldList, COL_TYPE_DEF_MethodList};

    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_TYPE_DEF); row++) {
        const md_token merged = input->merged[TABLE_TYPE_DEF][row];

        for (size_t i = 0; i < COUNT_OF(lists) && merged != 0; i++) {
            merge_list(link, input, make_token(TABLE_TYPE_DEF, row), lists[i]);
            if (merged != GLOBAL_TYPE_TOKEN && row_info(link, merged)->input != input) {
                find_missing(link, input, merged, lists[i]);
            }
        }
    }
}
