/* Gathers what the tables say about one row. The reader gives 0 for a row that is not there, so an
 * optional table needs no test. */
#include "metadata_api/handle.h"

static clr_bytes blob_of(const metadata *md, column_id column, md_token row)
{
    return public_bytes(md_blob(md, column, row));
}

static clr_constant constant_of(const metadata *md, md_token owner)
{
    const md_token row = md_find(md, COL_CONSTANT_Parent, owner);

    return (clr_constant){.element = md_value(md, COL_CONSTANT_Type, row) & UINT8_MAX,
                          .value = blob_of(md, COL_CONSTANT_Value, row)};
}

static clr_bytes marshal_of(const metadata *md, md_token owner)
{
    return blob_of(md, COL_FIELD_MARSHAL_NativeType, md_find(md, COL_FIELD_MARSHAL_Parent, owner));
}

/* Returns token as a row for column: itself if it is of that table, and otherwise none. */
static md_token row_for(column_id column, md_token token)
{
    return token_table(token) == column_schemas[column].table ? token : 0;
}

/* These read a cell if token is of the column's table, and give 0 if not. */
static uint32_t number_in(const metadata *md, column_id column, md_token token)
{
    return md_value(md, column, row_for(column, token));
}

static md_token token_in(const metadata *md, column_id column, md_token token)
{
    return md_reference(md, column, row_for(column, token));
}

static clr_bytes blob_in(const metadata *md, column_id column, md_token token)
{
    return blob_of(md, column, row_for(column, token));
}

clr_status clr_metadata_type(const clr_metadata *md, clr_token token, clr_type_info *out,
                             clr_error *error)
{
    const metadata *tables = &md->file.md;

    TRY(expect_token(md, token,
                     TABLE_BIT(TYPE_DEF) | TABLE_BIT(TYPE_REF) | TABLE_BIT(EXPORTED_TYPE),
                     "TypeDef, TypeRef or ExportedType", error));

    const md_token layout = md_find(tables, COL_CLASS_LAYOUT_Parent, token);
    *out = (clr_type_info){.name_space = md_type_name(tables, token).name_space,
                           .name = md_name(tables, token),
                           .flags = number_in(tables, COL_TYPE_DEF_Flags, token) |
                                    number_in(tables, COL_EXPORTED_TYPE_Flags, token),
                           .enclosing = md_enclosing_type(tables, token),
                           .base = token_in(tables, COL_TYPE_DEF_Extends, token),
                           .scope = token_in(tables, COL_TYPE_REF_ResolutionScope, token) |
                                    token_in(tables, COL_EXPORTED_TYPE_Implementation, token),
                           .definition = number_in(tables, COL_EXPORTED_TYPE_TypeDefId, token),
                           .packing = md_value(tables, COL_CLASS_LAYOUT_PackingSize, layout),
                           .size = md_value(tables, COL_CLASS_LAYOUT_ClassSize, layout)};
    return CLR_OK;
}

clr_status clr_metadata_member(const clr_metadata *md, clr_token token, clr_member_info *out,
                               clr_error *error)
{
    const metadata *tables = &md->file.md;

    TRY(expect_token(md, token,
                     TABLE_BIT(FIELD) | TABLE_BIT(METHOD_DEF) | TABLE_BIT(MEMBER_REF) |
                         TABLE_BIT(PROPERTY) | TABLE_BIT(EVENT),
                     "Field, MethodDef, MemberRef, Property or Event", error));

    const md_token layout = md_find(tables, COL_FIELD_LAYOUT_Field, token);
    *out = (clr_member_info){
        .name = md_name(tables, token),
        .parent = md_parent(tables, token),
        .flags = number_in(tables, COL_FIELD_Flags, token) |
                 number_in(tables, COL_METHOD_DEF_Flags, token) |
                 number_in(tables, COL_PROPERTY_Flags, token) |
                 number_in(tables, COL_EVENT_Flags, token),
        .implementation_flags = number_in(tables, COL_METHOD_DEF_ImplFlags, token),
        .rva = number_in(tables, COL_METHOD_DEF_RVA, token) |
               md_value(tables, COL_FIELD_RVA_RVA, md_find(tables, COL_FIELD_RVA_Field, token)),
        .offset = layout != 0 ? (int64_t)md_value(tables, COL_FIELD_LAYOUT_Offset, layout) : -1,
        .event_type = token_in(tables, COL_EVENT_EventType, token),
        .signature = public_bytes(md_signature(tables, token)),
        .marshal = marshal_of(tables, token),
        .constant = constant_of(tables, token)};
    return CLR_OK;
}

clr_status clr_metadata_parameter(const clr_metadata *md, clr_token token, clr_parameter_info *out,
                                  clr_error *error)
{
    const metadata *tables = &md->file.md;

    TRY(expect_token(md, token, TABLE_BIT(PARAM) | TABLE_BIT(GENERIC_PARAM),
                     "Param or GenericParam", error));
    *out = (clr_parameter_info){.name = md_name(tables, token),
                                .owner = md_parent(tables, token) |
                                         token_in(tables, COL_GENERIC_PARAM_Owner, token),
                                .number = number_in(tables, COL_PARAM_Sequence, token) |
                                          number_in(tables, COL_GENERIC_PARAM_Number, token),
                                .flags = number_in(tables, COL_PARAM_Flags, token) |
                                         number_in(tables, COL_GENERIC_PARAM_Flags, token),
                                .marshal = marshal_of(tables, token),
                                .constant = constant_of(tables, token)};
    return CLR_OK;
}

clr_status clr_metadata_relation(const clr_metadata *md, clr_token token, clr_relation_info *out,
                                 clr_error *error)
{
    /* A column that is left out is 0, which belongs to Module and so reads as nothing. */
    static const struct {
        column_id owner;
        column_id target;
        column_id flags;
        column_id value;
    } relations[] = {
        {.owner = COL_INTERFACE_IMPL_Class, .target = COL_INTERFACE_IMPL_Interface},
        {.owner = COL_METHOD_IMPL_Class, .target = COL_METHOD_IMPL_MethodDeclaration},
        {.owner = COL_METHOD_SEMANTICS_Association,
         .target = COL_METHOD_SEMANTICS_Method,
         .flags = COL_METHOD_SEMANTICS_Semantics},
        {.owner = COL_GENERIC_PARAM_CONSTRAINT_Owner,
         .target = COL_GENERIC_PARAM_CONSTRAINT_Constraint},
        {.owner = COL_METHOD_SPEC_Method, .value = COL_METHOD_SPEC_Instantiation},
        {.owner = COL_CUSTOM_ATTRIBUTE_Parent,
         .target = COL_CUSTOM_ATTRIBUTE_Type,
         .value = COL_CUSTOM_ATTRIBUTE_Value},
        {.owner = COL_DECL_SECURITY_Parent,
         .flags = COL_DECL_SECURITY_Action,
         .value = COL_DECL_SECURITY_PermissionSet},
    };
    const metadata *tables = &md->file.md;

    for (size_t i = 0; md_has_row(tables, token) && i < COUNT_OF(relations); i++) {
        if (row_for(relations[i].owner, token) != 0) {
            *out = (clr_relation_info){.owner = token_in(tables, relations[i].owner, token),
                                       .target = token_in(tables, relations[i].target, token),
                                       .body = token_in(tables, COL_METHOD_IMPL_MethodBody, token),
                                       .flags = number_in(tables, relations[i].flags, token),
                                       .value = blob_in(tables, relations[i].value, token)};
            return CLR_OK;
        }
    }
    return expect_token(md, token, 0, "row that ties something to an owner", error);
}

clr_status clr_metadata_assembly(const clr_metadata *md, clr_token token, clr_assembly_info *out,
                                 clr_error *error)
{
    const metadata *tables = &md->file.md;
    const bool is_reference = token_table(token) == TABLE_ASSEMBLY_REF;
    const column_id major =
        is_reference ? COL_ASSEMBLY_REF_MajorVersion : COL_ASSEMBLY_MajorVersion;

    TRY(expect_token(md, token, TABLE_BIT(ASSEMBLY) | TABLE_BIT(ASSEMBLY_REF),
                     "Assembly or AssemblyRef", error));
    *out = (clr_assembly_info){
        .name = md_name(tables, token),
        .culture = md_string(tables, is_reference ? COL_ASSEMBLY_REF_Culture : COL_ASSEMBLY_Culture,
                             token),
        .flags =
            md_value(tables, is_reference ? COL_ASSEMBLY_REF_Flags : COL_ASSEMBLY_Flags, token),
        .hash_algorithm = number_in(tables, COL_ASSEMBLY_HashAlgId, token),
        .public_key = blob_of(
            tables, is_reference ? COL_ASSEMBLY_REF_PublicKeyOrToken : COL_ASSEMBLY_PublicKey,
            token),
        .hash = blob_in(tables, COL_ASSEMBLY_REF_HashValue, token)};
    for (uint32_t i = 0; i < COUNT_OF(out->version); i++) {
        out->version[i] = (uint16_t)md_value(tables, (column_id)(major + i), token);
    }
    return CLR_OK;
}

clr_status clr_metadata_file(const clr_metadata *md, clr_token token, clr_file_info *out,
                             clr_error *error)
{
    const metadata *tables = &md->file.md;

    TRY(expect_token(md, token, TABLE_BIT(FILE) | TABLE_BIT(MANIFEST_RESOURCE),
                     "File or ManifestResource", error));
    *out = (clr_file_info){.name = md_name(tables, token),
                           .flags = number_in(tables, COL_FILE_Flags, token) |
                                    number_in(tables, COL_MANIFEST_RESOURCE_Flags, token),
                           .implementation =
                               token_in(tables, COL_MANIFEST_RESOURCE_Implementation, token),
                           .offset = number_in(tables, COL_MANIFEST_RESOURCE_Offset, token),
                           .hash = blob_in(tables, COL_FILE_HashValue, token)};
    return CLR_OK;
}

clr_status clr_metadata_pinvoke(const clr_metadata *md, clr_token member, clr_pinvoke_info *out,
                                clr_error *error)
{
    const metadata *tables = &md->file.md;
    const md_token row = md_find(tables, COL_IMPL_MAP_MemberForwarded, member);
    const md_token library = md_reference(tables, COL_IMPL_MAP_ImportScope, row);

    TRY(expect_token(md, member, TABLE_BIT(METHOD_DEF) | TABLE_BIT(FIELD), "MethodDef or Field",
                     error));
    if (row == 0) {
        return clr_fail(error, CLR_NOT_FOUND, "%s: %s is not imported through P/Invoke",
                        md->file.path, md_name(tables, member));
    }
    *out = (clr_pinvoke_info){.entry_point = md_string(tables, COL_IMPL_MAP_ImportName, row),
                              .library = md_name(tables, library),
                              .module_ref = library,
                              .flags = md_value(tables, COL_IMPL_MAP_MappingFlags, row)};
    return CLR_OK;
}

clr_status clr_metadata_resource(const clr_metadata *md, clr_token resource, clr_bytes *out,
                                 clr_error *error)
{
    const metadata *tables = &md->file.md;
    const md_token home = token_in(tables, COL_MANIFEST_RESOURCE_Implementation, resource);
    byte_span content = {0};

    TRY(expect_token(md, resource, TABLE_BIT(MANIFEST_RESOURCE), "ManifestResource", error));
    if (home != 0) {
        return clr_fail(error, CLR_NOT_FOUND, "%s: resource %s is in %s", md->file.path,
                        md_name(tables, resource), md_name(tables, home));
    }
    TRY(module_resource(&md->file, resource, &content, error));
    *out = public_bytes(content);
    return CLR_OK;
}

clr_status clr_metadata_user_string(const clr_metadata *md, clr_token token, clr_bytes *out,
                                    clr_error *error)
{
    byte_span text = {0};

    if (md_user_string(&md->file.md, token, &text, NULL) != CLR_OK) {
        return expect_token(md, token, 0, "string literal", error);
    }
    *out = public_bytes(text);
    return CLR_OK;
}

static void read_cell(const metadata *md, column_id column, md_token row, clr_cell *out)
{
    switch ((column_kind)column_schemas[column].kind) {
    case KIND_STRING:
        out->content = public_bytes(span_of_text(md_string(md, column, row)));
        break;
    case KIND_GUID:
        out->content.data = md_guid(md, column, row);
        out->content.size = out->content.data != NULL ? GUID_SIZE : 0;
        break;
    case KIND_BLOB:
        out->content = blob_of(md, column, row);
        break;
    case KIND_LIST:
        out->token =
            md_list(md, column, row).count != 0 ? md_list_at(md, md_list(md, column, row), 0) : 0;
        break;
    case KIND_ROW:
    case KIND_CODED:
        out->token = md_reference(md, column, row);
        break;
    default:
        break;
    }
}

clr_status clr_metadata_cell(const clr_metadata *md, clr_token row, uint32_t column, clr_cell *out,
                             clr_error *error)
{
    TRY(expect_token(md, row, UINT64_MAX, "row", error));

    const table_id table = token_table(row);
    const uint32_t count = table_first_column((table_id)(table + 1)) - table_first_column(table);
    if (column >= count) {
        return clr_fail(error, CLR_NOT_FOUND, "%s has %u columns", table_schemas[table].name,
                        count);
    }

    const column_id id = (column_id)(table_first_column(table) + column);
    *out = (clr_cell){.column = column_schemas[id].name, .stored = md_value(&md->file.md, id, row)};
    read_cell(&md->file.md, id, row, out);
    return CLR_OK;
}
