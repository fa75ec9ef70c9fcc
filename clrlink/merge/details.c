/* Copies the rows that hang on a type or a member. They come from the input that is its origin;
 * the other copies are only compared, or add what an open type lacks. */
#include "merge/merge.h"
#include "metadata/describe.h"

bool is_origin(const linker *link, const link_input *input, md_token row)
{
    const table_id table = token_table(row);

    if (table == TABLE_ASSEMBLY) {
        return input == link->primary && link_is_assembly(link);
    }
    if (!md_has_row(input->md, row)) {
        return false;
    }

    const md_token merged = input->merged[table][token_row(row)];
    if (table != TABLE_TYPE_DEF && table != TABLE_FIELD && table != TABLE_METHOD_DEF) {
        return merged != 0;
    }
    return merged == GLOBAL_TYPE_TOKEN ||
           (row_info(link, merged)->input == input && row_info(link, merged)->token == row);
}

static void merge_parameters(linker *link, link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        const row_list parameters = md_list(md, COL_METHOD_DEF_ParamList, row);

        if (parameters.count == 0 || !is_origin(link, input, make_token(TABLE_METHOD_DEF, row))) {
            continue;
        }
        for (uint32_t i = 0; i < parameters.count; i++) {
            copy_row(link, input, md_list_at(md, parameters, i),
                     input->merged[TABLE_METHOD_DEF][row]);
        }
    }
}

/* Says whether this is the first time that a type with copies is given something. */
static bool is_first_of_its_kind(linker *link, md_token type, const uint32_t identity[3])
{
    const uint32_t key[] = {UINT32_MAX, type, identity[0], identity[1], identity[2]};

    return !row_info(link, type)->has_copies ||
           link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key))->number++ == 0;
}

static void merge_member_map(linker *link, link_input *input, column_id parent, column_id list)
{
    const metadata *md = input->md;
    const table_id map = (table_id)column_schemas[list].table;

    for (uint32_t row = 1; row <= md_row_count(md, map); row++) {
        const md_token type = merge_cell(link, input, parent, row);
        const row_list members = md_list(md, list, row);

        for (uint32_t i = 0; type != 0 && i < members.count; i++) {
            const md_token member = md_list_at(md, members, i);
            uint32_t identity[3] = {map};

            if (row_info(link, type)->has_copies) {
                identity[1] = add_text(link, md_name(md, member));
                identity[2] = map == TABLE_PROPERTY_MAP
                                  ? merge_cell(link, input, COL_PROPERTY_Type, member)
                                  : 0;
            }
            if (is_first_of_its_kind(link, type, identity)) {
                copy_row(link, input, member, type);
            }
        }
    }
}

/* Only the object that defines an overriding method records what it overrides. */
static void merge_overrides(linker *link, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_METHOD_IMPL); row++) {
        const uint32_t identity[3] = {
            TABLE_METHOD_IMPL, merge_cell(link, input, COL_METHOD_IMPL_MethodDeclaration, row)};

        if (is_first_of_its_kind(link, merge_cell(link, input, COL_METHOD_IMPL_Class, row),
                                 identity)) {
            copy_row(link, input, make_token(TABLE_METHOD_IMPL, row), 0);
        }
    }
}

/* A copy may not add an interface, unless its type is open. */
static void merge_interfaces(linker *link, link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_INTERFACE_IMPL); row++) {
        const md_token type = merge_cell(link, input, COL_INTERFACE_IMPL_Class, row);
        const uint32_t identity[3] = {TABLE_INTERFACE_IMPL,
                                      merge_cell(link, input, COL_INTERFACE_IMPL_Interface, row)};

        if (!is_first_of_its_kind(link, type, identity)) {
            continue;
        }
        copy_row(link, input, make_token(TABLE_INTERFACE_IMPL, row), 0);
        if (type > GLOBAL_TYPE_TOKEN && row_info(link, type)->input != input &&
            !row_info(link, type)->is_open) {
            const md_token added = md_reference(md, COL_INTERFACE_IMPL_Interface, row);

            report_mismatch(link, input, type, 0x8013118D,
                            link_format(link, "only this one implements %s",
                                        token_description(link->memory, md, added)));
        }
    }
}

/* Checks a constant or an offset of a field that has copies against the first that was seen. */
static void compare_value(linker *link, link_input *input, md_token row, md_token field)
{
    const bool is_constant = token_table(row) == TABLE_CONSTANT;
    const uint32_t key[] = {UINT32_MAX, token_table(row), field};
    const uint64_t value =
        UINT64_C(1) +
        merge_cell(link, input, is_constant ? COL_CONSTANT_Value : COL_FIELD_LAYOUT_Offset, row);
    const md_token type = builder_owner(&link->md, field);
    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));

    entry->number = entry->number != 0 ? entry->number : value;
    if (entry->number != value && type != GLOBAL_TYPE_TOKEN) {
        report_mismatch(link, input, type, 0x8013118D,
                        link_format(link, "the field %s has another %s", describe_row(link, field),
                                    is_constant ? "value" : "offset"));
    }
}

static void merge_dependent_table(linker *link, link_input *input, table_id table)
{
    const column_id key =
        (column_id)(table_first_column(table) + (uint32_t)table_schemas[table].key);

    for (uint32_t row = 1; row <= md_row_count(input->md, table); row++) {
        const md_token parent = md_reference(input->md, key, row);

        if (is_origin(link, input, parent)) {
            copy_row(link, input, make_token(table, row), 0);
        }
        if (token_table(parent) == TABLE_FIELD &&
            (table == TABLE_CONSTANT || table == TABLE_FIELD_LAYOUT)) {
            const md_token field = input->merged[TABLE_FIELD][token_row(parent)];

            if (row_info(link, field)->has_copies) {
                compare_value(link, input, make_token(table, row), field);
            }
        }
    }
}

void merge_details(linker *link, link_input *input)
{
    static const table_id dependent_tables[] = {
        TABLE_GENERIC_PARAM,    TABLE_GENERIC_PARAM_CONSTRAINT,
        TABLE_METHOD_SEMANTICS, TABLE_CONSTANT,
        TABLE_FIELD_MARSHAL,    TABLE_CLASS_LAYOUT,
        TABLE_FIELD_LAYOUT,     TABLE_DECL_SECURITY,
        TABLE_IMPL_MAP,
    };

    merge_parameters(link, input);
    merge_member_map(link, input, COL_EVENT_MAP_Parent, COL_EVENT_MAP_EventList);
    merge_member_map(link, input, COL_PROPERTY_MAP_Parent, COL_PROPERTY_MAP_PropertyList);
    merge_overrides(link, input);
    merge_interfaces(link, input);
    for (size_t i = 0; i < COUNT_OF(dependent_tables); i++) {
        merge_dependent_table(link, input, dependent_tables[i]);
    }
}
