/* Merges custom attributes. Equal ones fold, the linker's own are dropped, and those that are meant
 * for the assembly are set aside for the assembly pass. */
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"

#define PLACEHOLDER "AssemblyAttributesGoHere"
#define HOLDER "<$AssemblyAttributes$"

bool is_attribute_holder(const link_input *input, md_token type)
{
    return input->kind == INPUT_MODULE && text_starts_with(md_name(input->md, type), HOLDER);
}

/* A module has no Assembly row. Microsoft's compilers hang its attributes on TypeRefs whose names
 * end in "S" for security and "M" for repeatable; mcs hangs them on a field. */
static bool is_for_assembly(const link_input *input, md_token parent, bool *is_security)
{
    const metadata *md = input->md;
    const char *name = md_name(md, parent);

    *is_security = false;
    if (token_table(parent) == TABLE_TYPE_REF && text_starts_with(name, PLACEHOLDER)) {
        *is_security = name[strlen(PLACEHOLDER)] == 'S';
        return true;
    }
    return token_table(parent) == TABLE_ASSEMBLY ||
           (token_table(parent) == TABLE_FIELD &&
            input->merged[TABLE_FIELD][token_row(parent)] == 0 &&
            is_attribute_holder(input, md_parent(md, parent)));
}

/* What the framework lets a library say of its module, such as DefaultCharSet, is no more true of
 * the output than what it says of its assembly, so the two are judged alike. */
static bool describes_library(const link_input *input, md_token attribute, md_token parent)
{
    return input->unit != 0 && token_table(parent) == TABLE_MODULE &&
           input_attribute_role(input, attribute) != ROLE_UNVERIFIABLE_CODE &&
           text_starts_with(
               md_type_name(input->md, md_attribute_type(input->md, attribute)).name_space,
               "System.");
}

/* A library that was compiled against another build of its neighbour may use an attribute that this
 * build lacks. That never kept the program from running, so it does not stop the link. */
static bool has_lost_its_class(linker *link, link_input *input, md_token attribute)
{
    if (input->kind != INPUT_ASSEMBLY || link->managed_inputs.count == 1) {
        return false;
    }
    const md_token type = md_attribute_type(input->md, attribute);
    const md_token scope = md_reference(input->md, COL_TYPE_REF_ResolutionScope, type);

    if (token_table(scope) != TABLE_ASSEMBLY_REF) {
        return false;
    }
    merged_row *info = row_info(link, merge_token(link, input, type));

    if (info->is_unresolved && !info->is_reported) {
        info->is_reported = true;
        link_warning(link, input->name, LNK_METADATA_CHANGED,
                     "the attribute %s is dropped, since the assembly %s does not define it",
                     input_type_name(link, input->md, type), md_name(input->md, scope));
    }
    return info->is_unresolved;
}

static bool is_dropped(linker *link, link_input *input, md_token attribute)
{
    const attribute_role role = input_attribute_role(input, attribute);

    return role == ROLE_DECORATED_NAME ||
           (role == ROLE_SUPPRESS_MERGE_CHECK && link->kind != OUTPUT_OBJECT) ||
           has_lost_its_class(link, input, attribute);
}

static md_token share_attribute(linker *link, link_input *input, md_token attribute,
                                md_token parent)
{
    const md_token constructor = merge_cell(link, input, COL_CUSTOM_ATTRIBUTE_Type, attribute);

    return shared_row(
        link, TABLE_CUSTOM_ATTRIBUTE,
        CELLS(parent, constructor, merge_cell(link, input, COL_CUSTOM_ATTRIBUTE_Value, attribute)));
}

static void merge_attribute(linker *link, link_input *input, md_token attribute)
{
    const md_token parent = md_reference(input->md, COL_CUSTOM_ATTRIBUTE_Parent, attribute);
    const table_id table = token_table(parent);
    assembly_attribute kept = {.origin = {input, attribute}};

    if (is_for_assembly(input, parent, &kept.is_security) ||
        describes_library(input, attribute, parent)) {
        kept.class_name = input_type_name(link, input->md, md_attribute_type(input->md, attribute));
        kept.constructor = merge_cell(link, input, COL_CUSTOM_ATTRIBUTE_Type, attribute);
        kept.value = merge_cell(link, input, COL_CUSTOM_ATTRIBUTE_Value, attribute);
        LINK_PUSH(link, &link->merge.assembly_attributes, kept);
    } else if (table == TABLE_MODULE && parent != 0) {
        share_attribute(link, input, attribute, parent);
    } else if (is_origin(link, input, parent)) {
        const md_token merged = input->merged[table][token_row(parent)];

        if (token_table(merged) != table) {
            return;
        }
        if (row_info(link, merged)->has_copies || table == TABLE_TYPE_REF ||
            table == TABLE_MEMBER_REF || merged == GLOBAL_TYPE_TOKEN) {
            share_attribute(link, input, attribute, merged);
        } else {
            copy_row(link, input, attribute, 0);
        }
    }
}

void merge_attributes(linker *link, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_CUSTOM_ATTRIBUTE); row++) {
        const md_token attribute = make_token(TABLE_CUSTOM_ATTRIBUTE, row);

        if (!is_dropped(link, input, attribute)) {
            merge_attribute(link, input, attribute);
        }
    }
}

static void add_from_copy(linker *link, link_input *input, md_token attribute, md_token merged)
{
    const md_token type = md_attribute_type(input->md, attribute);
    const char *name_space = md_type_name(input->md, type).name_space;
    const uint32_t count = builder_row_count(&link->md, TABLE_CUSTOM_ATTRIBUTE);

    if (token_row(share_attribute(link, input, attribute, merged)) > count &&
        token_table(merged) == TABLE_TYPE_DEF && strcmp(name_space, COMPILER_SERVICES) != 0 &&
        strcmp(name_space, "Microsoft.VisualC") != 0) {
        report_mismatch(link, input, merged, 0x80131195,
                        link_format(link,
                                    "the attribute %s is missing there, or has other arguments",
                                    token_description(link->memory, input->md, type)));
    }
}

void merge_added_attributes(linker *link, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_CUSTOM_ATTRIBUTE); row++) {
        const md_token attribute = make_token(TABLE_CUSTOM_ATTRIBUTE, row);
        const md_token parent = md_reference(input->md, COL_CUSTOM_ATTRIBUTE_Parent, row);
        const md_token merged =
            parent == 0 ? 0 : input->merged[token_table(parent)][token_row(parent)];
        const merged_row *info = row_info(link, merged);

        if (info->has_copies && !info->is_open && token_table(merged) == token_table(parent) &&
            !is_origin(link, input, parent) && !is_dropped(link, input, attribute)) {
            add_from_copy(link, input, attribute, merged);
        }
    }
}
