/* Decides which TypeDefs are one type.
 *
 * Within a unit, types of one name are copies and must agree, unless a compiler made the name up.
 * Between units they are different types, and the one that is not public moves to another
 * namespace, unless folding.c finds them to be one. A nested type follows the type that encloses
 * it. */
#include <ctype.h>

#include "base/cursor.h"
#include "base/path.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"
#include "types/type.h"

/* A top-level type is indexed under its unit, under its input if that differs, and under its name
 * in the output. */
#define SCOPE_OF_INPUT UINT32_C(0x80000000)
#define SCOPE_OUTPUT UINT32_MAX

typedef struct {
    uint32_t scope;
    md_token enclosing;
    uint32_t name_space;
    uint32_t name;
} type_key;

static type_key make_key(linker *link, uint32_t scope, md_token enclosing, type_name name)
{
    const uint32_t name_space = add_text(link, name.name_space);

    return (type_key){enclosing != 0 ? 0 : scope, enclosing, name_space, add_text(link, name.name)};
}

static md_token look_up(const linker *link, type_key key)
{
    const map_entry *entry = map_find(&link->merge.type_index, span_of(&key, sizeof key));

    return entry == NULL ? 0 : (md_token)entry->number;
}

static void record(linker *link, type_key key, md_token type)
{
    link_entry(link, &link->merge.type_index, span_of(&key, sizeof key))->number = type;
}

md_token find_type(linker *link, const link_input *input, md_token enclosing, type_name name)
{
    const md_token own =
        look_up(link, make_key(link, SCOPE_OF_INPUT | input->number, enclosing, name));

    return own != 0 ? own : look_up(link, make_key(link, input->unit, enclosing, name));
}

md_token find_any_type(linker *link, const char *name_space, const char *name)
{
    return look_up(link, make_key(link, SCOPE_OUTPUT, 0, (type_name){name_space, name}));
}

void report_mismatch(linker *link, const link_input *input, md_token type, uint32_t reason,
                     const char *difference)
{
    /* The copies of a folded type may differ, in ways that folding.c has found harmless. */
    if (!row_info(link, type)->is_reported && !row_info(link, type)->is_folded) {
        row_info(link, type)->is_reported = true;
        link_error(link, input->name, LNK_NAME_CLASH,
                   "metadata operation failed (%08X): type %s differs from its copy in %s: %s\n"
                   "  fix: compile both from one declaration, or rename one",
                   reason, describe_row(link, type), row_origin(link, type), difference);
    }
}

static bool is_public(const linker *link, md_token type)
{
    return (cell(link, COL_TYPE_DEF_Flags, type) & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_PUBLIC;
}

/* Says whether a data contract takes its XML namespace from the namespace of its type. */
static bool is_default_contract(const metadata *md, md_token type)
{
    static const char *const classes[] = {"DataContractAttribute",
                                          "CollectionDataContractAttribute"};
    /* ECMA-335 II.23.3: PROPERTY, STRING, and the name with its length. */
    static const char argument[] = "\x54\x0E\x09Namespace";

    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        const md_token attribute =
            md_find_attribute(md, type, "System.Runtime.Serialization", classes[i]);
        const byte_span blob = md_blob(md, COL_CUSTOM_ATTRIBUTE_Value, attribute);

        if (attribute != 0 && blob.size != 0 &&
            memmem(blob.bytes, blob.size, argument, strlen(argument)) == NULL) {
            return true;
        }
    }
    return false;
}

static bool holds_default_contract(linker *link, link_input *input, md_token type)
{
    const type_outline *outline = input_outline(link, input);

    for (md_token nested = outline->first_nested[token_row(type)]; nested != 0;
         nested = outline->next_nested[token_row(nested)]) {
        if (holds_default_contract(link, input, nested)) {
            return true;
        }
    }
    return is_default_contract(input->md, type);
}

/* Says whether moving a merged type to another namespace would change data that is stored. */
static bool has_stored_name(linker *link, md_token type)
{
    return holds_default_contract(link, row_info(link, type)->input, row_info(link, type)->token);
}

/* Says whether type, and not the rival that came before it, should keep their name. */
static bool has_better_claim(linker *link, md_token type, md_token rival)
{
    if (is_public(link, rival) || is_public(link, type)) {
        return !is_public(link, rival);
    }
    if (has_stored_name(link, type) || has_stored_name(link, rival)) {
        return !has_stored_name(link, rival);
    }
    return row_info(link, type)->input->unit == 0 && row_info(link, rival)->input->unit != 0;
}

/* Moves a type to a namespace that is named for its input, and leaves its own name alone. */
static void rename_type(linker *link, md_token type, md_token rival)
{
    const merged_row info = *row_info(link, type);
    const type_name name = md_type_name(info.input->md, info.token);
    const char *stem = input_tag(link, info.input);
    const char *name_space = NULL;

    if (has_stored_name(link, type)) {
        link_error(link, info.input->name, LNK_NAME_CLASH,
                   "%s also has a type %s, and renaming this one would change the XML namespace "
                   "of a data contract\n"
                   "  fix: give the contract its present namespace with Namespace = \"...\", or "
                   "leave one assembly out of the link",
                   row_origin(link, rival), describe_row(link, type));
    }
    for (uint32_t attempt = 0;
         name_space == NULL || find_any_type(link, name_space, name.name) != 0; attempt++) {
        name_space =
            link_format(link, "<%s%.0u>%s%s", stem, attempt == 0 ? 0 : info.input->number + attempt,
                        name.name_space[0] == '\0' ? "" : ".", name.name_space);
    }
    builder_set(&link->md, COL_TYPE_DEF_Namespace, type, add_text(link, name_space));
    record(link, make_key(link, SCOPE_OUTPUT, 0, (type_name){name_space, name.name}), type);
    LINK_PUSH(link, &link->merge.renamed_types, type);
    if (!input_type_is_generated(info.input, info.token) && !has_stored_name(link, type)) {
        link_warning(link, info.input->name, LNK_METADATA_CHANGED,
                     "%s also has a type %s, so this internal one becomes %s.%s",
                     row_origin(link, rival), describe_row(link, type), name_space, name.name);
    }
}

static void claim_name(linker *link, md_token type, type_name name)
{
    const type_key key = make_key(link, SCOPE_OUTPUT, 0, name);
    const md_token rival = look_up(link, key);
    const merged_row info = *row_info(link, type);

    if (rival == 0) {
        record(link, key, type);
    } else if (is_public(link, type) && is_public(link, rival) &&
               !input_type_is_generated(info.input, info.token)) {
        link_error(
            link, info.input->name, LNK_NAME_CLASH,
            "the public type %s is also defined by the assembly %s\n  fix: %s",
            describe_row(link, type), row_origin(link, rival),
            link->options.internalize_file == NULL
                ? "hide the library's with /INTERNALIZE, or rename one"
                : "/INTERNALIZE leaves both public, so rename one, or take one out of the API");
    } else if (has_better_claim(link, type, rival)) {
        rename_type(link, rival, type);
        record(link, key, type);
    } else {
        rename_type(link, type, rival);
    }
}

/* /INTERNALIZE hides a library's types, but for those that exposure.c has found. */
static uint32_t output_flags(const linker *link, const link_input *input, md_token type)
{
    const uint32_t flags = md_value(input->md, COL_TYPE_DEF_Flags, type);
    const bool is_hidden = link->options.internalize_file != NULL && input->unit != 0 &&
                           input->enclosing_types[token_row(type)] == 0 &&
                           !input_type_has(input, type, TRAIT_EXPOSED);

    return is_hidden ? flags & ~(uint32_t)TYPE_ATTR_VISIBILITY_MASK : flags;
}

static md_token add_type(linker *link, link_input *input, md_token type, md_token enclosing)
{
    const type_name name = md_type_name(input->md, type);
    type_key key = make_key(link, input->unit, enclosing, name);
    const md_token merged = add_row(
        link, TABLE_TYPE_DEF, 0, CELLS(output_flags(link, input, type), key.name, key.name_space));
    *row_info(link, merged) = (merged_row){
        .input = input,
        .token = type,
        .is_open = input_row_has(input, type, ROLE_SUPPRESS_MERGE_CHECK),
    };
    if (enclosing != 0) {
        add_row(link, TABLE_NESTED_CLASS, 0, CELLS(merged, enclosing));
    } else {
        claim_name(link, merged, name);
        key.scope = look_up(link, key) != 0 ? SCOPE_OF_INPUT | input->number : key.scope;
    }
    record(link, key, merged);
    return merged;
}

static md_token fold_into(linker *link, const link_input *input, md_token type, md_token first)
{
    const uint32_t flags = cell(link, COL_TYPE_DEF_Flags, first);

    row_info(link, first)->is_open = true;
    row_info(link, first)->is_folded = true;
    if ((output_flags(link, input, type) & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_PUBLIC) {
        builder_set(&link->md, COL_TYPE_DEF_Flags, first, flags | TYPE_ATTR_PUBLIC);
    }
    return first;
}

/* Returns the merged type of which type is a copy, or 0. */
static md_token find_first_copy(linker *link, link_input *input, md_token type, md_token enclosing)
{
    const type_key key = make_key(link, input->unit, enclosing, md_type_name(input->md, type));
    const md_token namesake =
        enclosing != 0 ? 0 : look_up(link, (type_key){SCOPE_OUTPUT, 0, key.name_space, key.name});
    const merged_row *info = row_info(link, namesake);

    if (namesake != 0 && info->input != input &&
        types_fold(link, (input_row){info->input, info->token}, (input_row){input, type})) {
        record(link, key, namesake);
        return fold_into(link, input, type, namesake);
    }
    const md_token first = look_up(link, key);

    info = row_info(link, first);
    if (first == 0 || info->input == input) {
        return 0;
    }
    if (enclosing != 0) {
        return row_info(link, enclosing)->is_folded ? fold_into(link, input, type, first) : first;
    }
    return input_type_is_generated(input, type) || input_type_is_generated(info->input, info->token)
               ? 0
               : first;
}

static md_token place_type(linker *link, link_input *input, md_token type)
{
    md_token *merged = &input->merged[TABLE_TYPE_DEF][token_row(type)];
    md_token enclosing = input->enclosing_types[token_row(type)];

    if (*merged != 0) {
        return *merged;
    }
    if (enclosing != 0) {
        enclosing = place_type(link, input, enclosing);
    }
    *merged = find_first_copy(link, input, type, enclosing);
    if (*merged == 0) {
        *merged = add_type(link, input, type, enclosing);
    } else {
        row_info(link, *merged)->has_copies = true;
        row_info(link, *merged)->is_open |= input_row_has(input, type, ROLE_SUPPRESS_MERGE_CHECK);
    }
    return *merged;
}

void place_types(linker *link, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);

        if (type == GLOBAL_TYPE_TOKEN) {
            input->merged[TABLE_TYPE_DEF][row] = type;
        } else if (!is_attribute_holder(input, type)) {
            place_type(link, input, type);
        }
    }
}

static uint32_t layout_value(const link_input *input, md_token type, column_id column)
{
    return md_value(input->md, column, input->class_layouts[token_row(type)]);
}

static const char *base_name(linker *link, const link_input *input, md_token type)
{
    const md_token base = md_reference(input->md, COL_TYPE_DEF_Extends, type);

    return base == 0 ? "nothing" : token_description(link->memory, input->md, base);
}

/* Whether a native class is public depends on #pragma make_public, which is for each file. */
static void compare_flags(linker *link, const link_input *input, md_token type, md_token merged)
{
    const uint32_t free_flags = TYPE_ATTR_BEFORE_FIELD_INIT | TYPE_ATTR_HAS_SECURITY;
    const merged_row first = *row_info(link, merged);
    const uint32_t ours = md_value(input->md, COL_TYPE_DEF_Flags, type);
    const uint32_t theirs = md_value(first.input->md, COL_TYPE_DEF_Flags, first.token);
    const uint32_t differences = (ours ^ theirs) & ~free_flags;

    if ((differences & ~(uint32_t)TYPE_ATTR_VISIBILITY_MASK) != 0) {
        report_mismatch(link, input, merged, 0x8013118D,
                        link_format(link, "its flags are 0x%x here and 0x%x there", ours, theirs));
    } else if (differences != 0 && !input_row_has(input, type, ROLE_NATIVE_CLASS)) {
        report_mismatch(link, input, merged, 0x801311E4, "its visibility is not the same");
    } else if ((ours & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_PUBLIC && differences != 0) {
        builder_set(&link->md, COL_TYPE_DEF_Flags, merged, ours);
    }
}

static void compare_type(linker *link, link_input *input, md_token type, md_token merged)
{
    static const column_id columns[] = {COL_CLASS_LAYOUT_ClassSize, COL_CLASS_LAYOUT_PackingSize};
    const merged_row first = *row_info(link, merged);

    if (first.is_folded) {
        return;
    }
    compare_flags(link, input, type, merged);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const uint32_t ours = layout_value(input, type, columns[i]);
        const uint32_t theirs = layout_value(first.input, first.token, columns[i]);

        if (ours != theirs) {
            report_mismatch(link, input, merged, 0x8013118D,
                            link_format(link, "its %s is %u here and %u there",
                                        i == 0 ? "size" : "packing", ours, theirs));
        }
    }
    if (merge_cell(link, input, COL_TYPE_DEF_Extends, type) !=
        cell(link, COL_TYPE_DEF_Extends, merged)) {
        const char *ours = base_name(link, input, type);
        const char *theirs = base_name(link, first.input, first.token);

        if (strcmp(ours, theirs) != 0) {
            report_mismatch(link, input, merged, 0x8013118D,
                            link_format(link, "it extends %s here and %s there", ours, theirs));
        }
    }
}

void complete_types(linker *link, link_input *input)
{
    for (uint32_t row = 2; row <= md_row_count(input->md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        const md_token merged = input->merged[TABLE_TYPE_DEF][row];

        if (is_origin(link, input, type)) {
            builder_set(&link->md, COL_TYPE_DEF_Extends, merged,
                        merge_cell(link, input, COL_TYPE_DEF_Extends, type));
        } else if (merged != 0) {
            compare_type(link, input, type, merged);
        }
    }
}

md_token local_definition(const linker *link, md_token type)
{
    const byte_span blob = builder_blob(&link->md, cell(link, COL_TYPE_SPEC_Signature, type));
    uint32_t coded = 0;

    if (blob.size > 2 && blob.bytes[0] == ELEMENT_GENERICINST) {
        cursor rest = cursor_create(span_of(blob.bytes + 2, blob.size - 2), NULL);

        type = cursor_compressed(&rest, "", &coded) == CLR_OK
                   ? coded_decode(CODED_TYPE_DEF_OR_REF, coded)
                   : 0;
    }
    return token_table(type) == TABLE_TYPE_DEF ? type : 0;
}

void check_base_types(linker *link)
{
    for (uint32_t row = 2; row <= builder_row_count(&link->md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        md_token base = type;
        uint32_t depth = 0;

        do {
            base = local_definition(link, cell(link, COL_TYPE_DEF_Extends, base));
        } while (base != 0 && base != type && depth++ < TYPE_DEPTH_LIMIT);
        if (base != 0) {
            error_set(&link->error, CLR_BAD_IMAGE, "%s %s", describe_row(link, type),
                      base == type
                          ? "inherits from itself"
                          : link_format(link, "has more than %d base types", TYPE_DEPTH_LIMIT));
            report_damage(link, row_info(link, type)->input);
            return;
        }
    }
}
