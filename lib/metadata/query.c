/* Answers questions that span a few tables. */
#include "metadata/query.h"

const char *md_name(const metadata *md, md_token token)
{
    static const uint8_t name_columns[TABLE_COUNT] = {
        [TABLE_MODULE] = COL_MODULE_Name,
        [TABLE_TYPE_REF] = COL_TYPE_REF_Name,
        [TABLE_TYPE_DEF] = COL_TYPE_DEF_Name,
        [TABLE_FIELD] = COL_FIELD_Name,
        [TABLE_METHOD_DEF] = COL_METHOD_DEF_Name,
        [TABLE_PARAM] = COL_PARAM_Name,
        [TABLE_MEMBER_REF] = COL_MEMBER_REF_Name,
        [TABLE_EVENT] = COL_EVENT_Name,
        [TABLE_PROPERTY] = COL_PROPERTY_Name,
        [TABLE_MODULE_REF] = COL_MODULE_REF_Name,
        [TABLE_ASSEMBLY] = COL_ASSEMBLY_Name,
        [TABLE_ASSEMBLY_REF] = COL_ASSEMBLY_REF_Name,
        [TABLE_FILE] = COL_FILE_Name,
        [TABLE_EXPORTED_TYPE] = COL_EXPORTED_TYPE_Name,
        [TABLE_MANIFEST_RESOURCE] = COL_MANIFEST_RESOURCE_Name,
        [TABLE_GENERIC_PARAM] = COL_GENERIC_PARAM_Name,
    };
    const table_id table = token_table(token);

    if (table >= TABLE_COUNT || name_columns[table] == 0) {
        return "";
    }
    return md_string(md, (column_id)name_columns[table], token);
}

static const char *type_namespace(const metadata *md, md_token type)
{
    switch (token_table(type)) {
    case TABLE_TYPE_DEF:
        return md_string(md, COL_TYPE_DEF_Namespace, type);
    case TABLE_TYPE_REF:
        return md_string(md, COL_TYPE_REF_Namespace, type);
    case TABLE_EXPORTED_TYPE:
        return md_string(md, COL_EXPORTED_TYPE_Namespace, type);
    default:
        return NULL;
    }
}

type_name md_type_name(const metadata *md, md_token type)
{
    const char *name_space = type_namespace(md, type);

    return name_space == NULL ? (type_name){"", ""} : (type_name){name_space, md_name(md, type)};
}

bool md_type_is(const metadata *md, md_token type, const char *name_space, const char *name)
{
    const type_name actual = md_type_name(md, type);

    return strcmp(actual.name, name) == 0 && strcmp(actual.name_space, name_space) == 0;
}

static md_token enclosing_definition(const metadata *md, md_token type)
{
    uint32_t *known =
        md->memo != NULL && md_has_row(md, type) ? &md->memo->enclosing[token_row(type)] : NULL;

    if (known != NULL && *known != 0) {
        return *known == 1 ? 0 : make_token(TABLE_TYPE_DEF, *known - 1);
    }

    const md_token outer = md_reference(md, COL_NESTED_CLASS_EnclosingClass,
                                        md_find(md, COL_NESTED_CLASS_NestedClass, type));
    if (known != NULL) {
        *known = token_row(outer) + 1;
    }
    return outer;
}

static md_token method_owner(const metadata *md, md_token method)
{
    search_memo *memo = md->memo;

    if (memo == NULL) {
        return md_list_owner(md, COL_TYPE_DEF_MethodList, method);
    }

    const row_list latest = md_list(md, COL_TYPE_DEF_MethodList, memo->method_owner);
    if (memo->method_owner == 0 || md_list_index(md, latest, method) >= latest.count) {
        memo->method_owner = md_list_owner(md, COL_TYPE_DEF_MethodList, method);
    }
    return memo->method_owner;
}

md_token md_enclosing_type(const metadata *md, md_token type)
{
    md_token outer = 0;

    if (token_table(type) == TABLE_TYPE_REF) {
        outer = md_reference(md, COL_TYPE_REF_ResolutionScope, type);
    } else if (token_table(type) == TABLE_EXPORTED_TYPE) {
        outer = md_reference(md, COL_EXPORTED_TYPE_Implementation, type);
    } else if (token_table(type) == TABLE_TYPE_DEF) {
        outer = enclosing_definition(md, type);
    }
    return token_table(outer) == token_table(type) ? outer : 0;
}

md_token md_parent(const metadata *md, md_token member)
{
    switch (token_table(member)) {
    case TABLE_FIELD:
        return md_list_owner(md, COL_TYPE_DEF_FieldList, member);
    case TABLE_METHOD_DEF:
        return method_owner(md, member);
    case TABLE_PARAM:
        return md_list_owner(md, COL_METHOD_DEF_ParamList, member);
    case TABLE_PROPERTY:
        return md_reference(md, COL_PROPERTY_MAP_Parent,
                            md_list_owner(md, COL_PROPERTY_MAP_PropertyList, member));
    case TABLE_EVENT:
        return md_reference(md, COL_EVENT_MAP_Parent,
                            md_list_owner(md, COL_EVENT_MAP_EventList, member));
    case TABLE_MEMBER_REF:
        return md_reference(md, COL_MEMBER_REF_Class, member);
    default:
        return 0;
    }
}

byte_span md_signature(const metadata *md, md_token token)
{
    switch (token_table(token)) {
    case TABLE_FIELD:
        return md_blob(md, COL_FIELD_Signature, token);
    case TABLE_METHOD_DEF:
        return md_blob(md, COL_METHOD_DEF_Signature, token);
    case TABLE_MEMBER_REF:
        return md_blob(md, COL_MEMBER_REF_Signature, token);
    case TABLE_PROPERTY:
        return md_blob(md, COL_PROPERTY_Type, token);
    case TABLE_STAND_ALONE_SIG:
        return md_blob(md, COL_STAND_ALONE_SIG_Signature, token);
    case TABLE_TYPE_SPEC:
        return md_blob(md, COL_TYPE_SPEC_Signature, token);
    case TABLE_METHOD_SPEC:
        return md_blob(md, COL_METHOD_SPEC_Instantiation, token);
    default:
        return span_of("", 0);
    }
}

row_list md_properties(const metadata *md, md_token type)
{
    return md_list(md, COL_PROPERTY_MAP_PropertyList, md_find(md, COL_PROPERTY_MAP_Parent, type));
}

md_token md_parameter(const metadata *md, md_token method, uint32_t sequence)
{
    const row_list parameters = md_list(md, COL_METHOD_DEF_ParamList, method);

    for (uint32_t i = 0; i < parameters.count; i++) {
        const md_token parameter = md_list_at(md, parameters, i);

        if (md_value(md, COL_PARAM_Sequence, parameter) == sequence) {
            return parameter;
        }
    }
    return 0;
}

md_token md_generic_parameter(const metadata *md, md_token owner, uint32_t number)
{
    row_search search = md_search(md, COL_GENERIC_PARAM_Owner, owner);
    md_token row = md_search_next(&search);

    while (row != 0 && md_value(md, COL_GENERIC_PARAM_Number, row) != number) {
        row = md_search_next(&search);
    }
    return row;
}

uint32_t md_generic_parameter_count(const metadata *md, md_token owner)
{
    row_search search = md_search(md, COL_GENERIC_PARAM_Owner, owner);
    uint32_t count = 0;

    while (md_search_next(&search) != 0) {
        count++;
    }
    return count;
}

md_token md_attribute_type(const metadata *md, md_token attribute)
{
    const md_token parent = md_parent(md, md_reference(md, COL_CUSTOM_ATTRIBUTE_Type, attribute));

    /* MSVC refers to a method of its own object through a MemberRef on the MethodDef. */
    return token_table(parent) == TABLE_METHOD_DEF ? md_parent(md, parent) : parent;
}

uint32_t md_attribute_number(const metadata *md, md_token attribute)
{
    const byte_span blob = md_blob(md, COL_CUSTOM_ATTRIBUTE_Value, attribute);
    const size_t prolog_size = sizeof(uint16_t);

    return blob.size >= prolog_size + sizeof(uint32_t) ? load_u32(blob.bytes + prolog_size) : 0;
}

md_token md_find_attribute(const metadata *md, md_token owner, const char *name_space,
                           const char *name)
{
    row_search search = md_search(md, COL_CUSTOM_ATTRIBUTE_Parent, owner);
    md_token row = md_search_next(&search);

    while (row != 0 && !md_type_is(md, md_attribute_type(md, row), name_space, name)) {
        row = md_search_next(&search);
    }
    return row;
}
