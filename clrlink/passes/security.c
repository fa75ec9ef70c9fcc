/* The assembly's permission sets, in the binary form of ECMA-335 II.22.11:
 *
 *   Set        = ".", count, Permission...
 *   Permission = class name, size of the rest, count, named argument...
 */
#include "base/cursor.h"
#include "metadata/attribute.h"
#include "passes/assembly.h"

enum {
    ARGUMENTS_OFFSET = 8, /* In an attribute: after the prolog, the action and the count. */
    NAMED_PROPERTY = 0x54,
};

static md_token find_set(const linker *link, uint32_t action, bool must_be_binary)
{
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_DECL_SECURITY); row++) {
        const md_token set = make_token(TABLE_DECL_SECURITY, row);
        const byte_span blob =
            builder_blob(&link->md, cell(link, COL_DECL_SECURITY_PermissionSet, set));

        if (cell(link, COL_DECL_SECURITY_Parent, set) == ASSEMBLY_TOKEN &&
            cell(link, COL_DECL_SECURITY_Action, set) == action &&
            (!must_be_binary || permission_set_is_binary(blob))) {
            return set;
        }
    }
    return 0;
}

static void add_permission(linker *link, uint32_t action, const char *class_name, uint32_t count,
                           byte_span arguments)
{
    md_token set = find_set(link, action, true);
    buffer rest = buffer_create(link->memory);
    buffer permission = buffer_create(link->memory);
    buffer blob = buffer_create(link->memory);
    byte_span others = {0};
    uint32_t total = 0;

    buffer_put_compressed(&rest, count);
    buffer_put_span(&rest, arguments);
    put_attribute_string(&permission, class_name);
    buffer_put_compressed(&permission, (uint32_t)rest.size);
    buffer_put_span(&permission, link_bytes(link, &rest));
    if (set == 0) {
        set = add_row(link, TABLE_DECL_SECURITY, 0, CELLS(action, ASSEMBLY_TOKEN));
    }

    cursor old = cursor_create(
        builder_blob(&link->md, cell(link, COL_DECL_SECURITY_PermissionSet, set)), NULL);
    if (cursor_skip(&old, 1, "") == CLR_OK && cursor_compressed(&old, "", &total) == CLR_OK &&
        cursor_span(&old, cursor_remaining(&old), "", &others) == CLR_OK &&
        memmem(others.bytes, others.size, link_bytes(link, &permission).bytes, permission.size) !=
            NULL) {
        return;
    }
    buffer_put_char(&blob, '.');
    buffer_put_compressed(&blob, total + 1);
    buffer_put_span(&blob, others);
    buffer_put_span(&blob, link_bytes(link, &permission));
    builder_set(&link->md, COL_DECL_SECURITY_PermissionSet, set,
                builder_add_blob(&link->md, link_bytes(link, &blob)));
}

static const char *qualified(linker *link, const char *name, md_token scope)
{
    return token_table(scope) == TABLE_ASSEMBLY_REF
               ? link_format(link, "%s, %s", name, assembly_display_name(link, scope))
               : name;
}

static void convert_attribute(linker *link, const assembly_attribute *attribute)
{
    const md_token type = attribute_class(link, attribute->constructor);
    const char *name =
        qualified(link, full_type_name(link, type), cell(link, COL_TYPE_REF_ResolutionScope, type));
    const byte_span blob = builder_blob(&link->md, attribute->value);

    if (blob.size < ARGUMENTS_OFFSET || load_u32(blob.bytes + 2) > UINT16_MAX) {
        link_error(link, attribute->origin.input->name, LNK_BAD_ASSEMBLY_SETTING,
                   "the security attribute %s does not start with a SecurityAction",
                   full_type_name(link, type));
        return;
    }
    add_permission(link, load_u32(blob.bytes + 2), name, load_u16(blob.bytes + 6),
                   span_of(blob.bytes + ARGUMENTS_OFFSET, blob.size - ARGUMENTS_OFFSET));
}

static void request_skip_verification(linker *link)
{
    const md_token set = find_set(link, SECURITY_REQUEST_MINIMUM, false);
    buffer property = buffer_create(link->memory);

    if (permission_set_skips_verification(
            builder_blob(&link->md, cell(link, COL_DECL_SECURITY_PermissionSet, set)))) {
        return;
    }
    buffer_put_u8(&property, NAMED_PROPERTY);
    buffer_put_u8(&property, ELEMENT_BOOLEAN);
    put_attribute_string(&property, "SkipVerification");
    buffer_put_u8(&property, 1);
    add_permission(link, SECURITY_REQUEST_MINIMUM,
                   qualified(link, "System.Security.Permissions.SecurityPermissionAttribute",
                             core_library(link)),
                   1, link_bytes(link, &property));
}

void add_permissions(linker *link)
{
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        if (link->merge.assembly_attributes.items[i].is_security) {
            convert_attribute(link, &link->merge.assembly_attributes.items[i]);
        }
    }
    if (link->type != IMAGE_SAFE) {
        request_skip_verification(link);
    }
}
