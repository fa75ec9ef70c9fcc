/* The merged metadata's rows, and the rows that the linker adds of its own. */
#include "merge/rows.h"

#include "base/cursor.h"
#include "merge/merge.h"
#include "metadata/describe.h"
#include "metadata/rewrite.h"

enum {
    KEY_TOKEN_SIZE = 8
};

md_token add_row(linker *link, table_id table, md_token owner, const uint32_t *cells)
{
    const md_token token = builder_add_row(&link->md, table, owner, cells);

    if (token == 0) {
        link_abort(link, builder_status(&link->md, &link->error));
    }
    if (table_has_row_info(table)) {
        while (link->rows[table].count <= token_row(token)) {
            LINK_PUSH(link, &link->rows[table], (merged_row){0});
        }
    }
    return token;
}

md_token shared_row(linker *link, table_id table, const uint32_t *cells)
{
    const size_t count = link->md.tables[table].column_count;
    uint32_t key[TABLE_COLUMN_LIMIT + 1] = {table};

    memcpy(key + 1, cells, count * sizeof *cells);

    map_entry *entry =
        link_entry(link, &link->merge.shared_rows, span_of(key, (count + 1) * sizeof *key));
    if (entry->number == 0) {
        entry->number = add_row(link, table, 0, cells);
    }
    return (md_token)entry->number;
}

/* A cell of another table reads as 0. */
uint32_t member_name(const linker *link, md_token member)
{
    return cell(link, COL_FIELD_Name, member) | cell(link, COL_METHOD_DEF_Name, member) |
           cell(link, COL_MEMBER_REF_Name, member);
}

uint32_t member_signature(const linker *link, md_token member)
{
    return cell(link, COL_FIELD_Signature, member) | cell(link, COL_METHOD_DEF_Signature, member) |
           cell(link, COL_MEMBER_REF_Signature, member);
}

uint32_t member_flags(const linker *link, md_token member)
{
    return cell(link, COL_FIELD_Flags, member) | cell(link, COL_METHOD_DEF_Flags, member);
}

bool member_is_declaration(const linker *link, md_token member)
{
    return row_info(link, member)->is_unresolved;
}

bool member_is_field(const linker *link, md_token member)
{
    const byte_span blob = builder_blob(&link->md, member_signature(link, member));

    return blob.size != 0 && blob.bytes[0] == CONVENTION_FIELD;
}

signature decode_signature(linker *link, md_token member)
{
    const byte_span blob = builder_blob(&link->md, member_signature(link, member));
    const uint8_t *copy = link_checked(link, arena_copy(link->memory, blob.bytes, blob.size));
    signature decoded = {0};

    if (signature_decode(link->memory, span_of(copy, blob.size), &decoded, &link->error) !=
        CLR_OK) {
        report_damage(link, row_info(link, member)->input);
        return (signature){.result.element = ELEMENT_VOID};
    }
    return decoded;
}

const char *describe_row(linker *link, md_token token)
{
    const merged_row *info = row_info(link, token);

    if (info->input != NULL) {
        return token_description(link->memory, info->input->md, info->token);
    }
    return link_format(link, "%s",
                       builder_string(&link->md, member_name(link, token) |
                                                     cell(link, COL_TYPE_REF_Name, token) |
                                                     cell(link, COL_TYPE_DEF_Name, token)));
}

const char *row_origin(const linker *link, md_token token)
{
    const link_input *input = row_info(link, token)->input;

    return input != NULL ? input->name : NULL;
}

const char *full_type_name(linker *link, md_token type)
{
    const char *name_space =
        builder_string(&link->md, cell(link, COL_TYPE_REF_Namespace, type) |
                                      cell(link, COL_TYPE_DEF_Namespace, type));

    return link_format(link, "%s%s%s", name_space, name_space[0] == '\0' ? "" : ".",
                       builder_string(&link->md, cell(link, COL_TYPE_REF_Name, type) |
                                                     cell(link, COL_TYPE_DEF_Name, type)));
}

const char *assembly_attribute_text(linker *link, const assembly_attribute *attribute)
{
    cursor blob = cursor_create(builder_blob(&link->md, attribute->value), NULL);
    byte_span text = {0};
    uint32_t size = 0;

    return cursor_skip(&blob, ATTRIBUTE_PROLOG_SIZE, "") == CLR_OK &&
                   cursor_compressed(&blob, "", &size) == CLR_OK &&
                   cursor_span(&blob, size, "", &text) == CLR_OK
               ? link_text(link, text)
               : "";
}

assembly_attribute *find_assembly_attribute(const linker *link, uint32_t unit,
                                            const char *class_name)
{
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

        if (attribute->origin.input->unit == unit &&
            strcmp(attribute->class_name, class_name) == 0) {
            return attribute;
        }
    }
    return NULL;
}

void choose_assembly_attribute(linker *link, const char *class_name, const assembly_attribute *kept)
{
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

        if (strcmp(attribute->class_name, class_name) == 0) {
            attribute->fate = attribute == kept ? ATTRIBUTE_KEPT : ATTRIBUTE_DROPPED;
        }
    }
}

bool has_several_units(const linker *link)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        if (link->managed_inputs.items[i]->unit != 0) {
            return true;
        }
    }
    return false;
}

const char *assembly_display_name(linker *link, md_token reference)
{
    const byte_span key =
        builder_blob(&link->md, cell(link, COL_ASSEMBLY_REF_PublicKeyOrToken, reference));
    const char *culture = cell_text(link, COL_ASSEMBLY_REF_Culture, reference);
    buffer text = buffer_create(link->memory);

    buffer_format(&text, "%s, Version=%u.%u.%u.%u, Culture=%s, PublicKey%s=%s",
                  cell_text(link, COL_ASSEMBLY_REF_Name, reference),
                  cell(link, COL_ASSEMBLY_REF_MajorVersion, reference),
                  cell(link, COL_ASSEMBLY_REF_MinorVersion, reference),
                  cell(link, COL_ASSEMBLY_REF_BuildNumber, reference),
                  cell(link, COL_ASSEMBLY_REF_RevisionNumber, reference),
                  culture[0] == '\0' ? "neutral" : culture,
                  key.size > KEY_TOKEN_SIZE ? "" : "Token", key.size == 0 ? "null" : "");
    for (size_t i = 0; i < key.size; i++) {
        buffer_format(&text, "%02x", key.bytes[i]);
    }
    return link_text(link, link_bytes(link, &text));
}

uint32_t make_signature(linker *link, const char *shape, ...)
{
    static const uint8_t kinds[] = {['s'] = CONVENTION_DEFAULT,
                                    ['i'] = SIGNATURE_HAS_THIS,
                                    ['c'] = CONVENTION_C,
                                    ['f'] = CONVENTION_FIELD,
                                    ['l'] = CONVENTION_LOCALS};
    static const uint8_t types[] = {
        ['v'] = ELEMENT_VOID,    ['b'] = ELEMENT_BOOLEAN, ['4'] = ELEMENT_I4,
        ['n'] = ELEMENT_I,       ['u'] = ELEMENT_U,       ['s'] = ELEMENT_STRING,
        ['o'] = ELEMENT_OBJECT,  ['C'] = ELEMENT_CLASS,   ['V'] = ELEMENT_VALUETYPE,
        ['['] = ELEMENT_SZARRAY,
    };
    buffer blob = buffer_create(link->memory);
    uint32_t count = 0;
    va_list tokens;

    for (const char *letter = shape + 1; *letter != '\0'; letter++) {
        count += *letter != '[';
    }
    buffer_put_u8(&blob, kinds[(uint8_t)shape[0]]);
    if (shape[0] != 'f') {
        buffer_put_compressed(&blob, shape[0] == 'l' ? count : count - 1);
    }
    va_start(tokens, shape);
    for (const char *letter = shape + 1; *letter != '\0'; letter++) {
        buffer_put_u8(&blob, types[(uint8_t)*letter]);
        if (*letter == 'C' || *letter == 'V') {
            signature_put_token(&blob, va_arg(tokens, md_token));
        }
    }
    va_end(tokens);
    link_succeeded(link, buffer_status(&blob, &link->error), NULL, LNK_NO_MEMORY);
    return builder_add_blob(&link->md, buffer_span(&blob));
}

md_token add_global_method(linker *link, const char *name, uint32_t signature_blob)
{
    const md_token method = add_row(
        link, TABLE_METHOD_DEF, GLOBAL_TYPE_TOKEN,
        CELLS(0, 0, ACCESS_ASSEMBLY | METHOD_ATTR_STATIC, add_text(link, name), signature_blob));

    row_info(link, method)->is_optional = true;
    return method;
}

md_token add_global_field(linker *link, const char *name, uint32_t signature_blob)
{
    const md_token field =
        add_row(link, TABLE_FIELD, GLOBAL_TYPE_TOKEN,
                CELLS(ACCESS_ASSEMBLY | FIELD_ATTR_STATIC, add_text(link, name), signature_blob));

    row_info(link, field)->is_optional = true;
    return field;
}
