/* Decides which managed types COM sees, and under which CLSID and ProgID. */
#include "manifest/com_classes.h"

#include <ctype.h>

#include <nettle/md5.h>

#include "base/text.h"
#include "metadata/attribute.h"

enum {
    ASSEMBLY_ROW = 1,
    UUID_VERSION_BYTE = 6,
    UUID_VARIANT_BYTE = 8,
    VERSION_PARTS = 4,
};

typedef struct {
    manifest *work;
    const metadata *md;
    clr_error *error;
} assembly_reader;

/* Gives the arguments of an interop attribute on owner, or NULL if it has none with that many. */
static clr_status find_arguments(const assembly_reader *reader, md_token owner, const char *name,
                                 uint32_t count, const attribute_value **out)
{
    const md_token row =
        md_find_attribute(reader->md, owner, "System.Runtime.InteropServices", name);
    attribute_arguments arguments = {0};

    if (row != 0) {
        TRY(attribute_decode(reader->work->memory, reader->md, row, NULL, &arguments,
                             reader->error));
    }
    *out = arguments.fixed_count == count ? arguments.fixed : NULL;
    return CLR_OK;
}

/* Leaves *out alone if owner has no such attribute. */
static clr_status read_text(const assembly_reader *reader, md_token owner, const char *name,
                            const char **out)
{
    const attribute_value *value = NULL;

    TRY(find_arguments(reader, owner, name, 1, &value));
    if (value != NULL && value->type.kind == VALUE_STRING && !value->type.is_array) {
        *out = value->is_null
                   ? ""
                   : trimmed_text(reader->work, (const char *)value->text.bytes, value->text.size);
    }
    return CLR_OK;
}

static clr_status read_com_visible(const assembly_reader *reader, md_token owner, bool *out)
{
    const attribute_value *value = NULL;

    TRY(find_arguments(reader, owner, "ComVisibleAttribute", 1, &value));
    if (value != NULL) {
        *out = value->bits != 0;
    }
    return CLR_OK;
}

/* Returns the reflection name, "N.Outer+Inner", or NULL unless the type is public throughout. */
static const char *public_name(const assembly_reader *reader, md_token type)
{
    const char *inner = "";

    for (int depth = 0; depth < TYPE_NESTING_LIMIT; depth++) {
        const type_name part = md_type_name(reader->md, type);
        const uint32_t visibility =
            md_value(reader->md, COL_TYPE_DEF_Flags, type) & TYPE_ATTR_VISIBILITY_MASK;

        if (visibility == TYPE_ATTR_PUBLIC) {
            return make_text(reader->work, "%s%s%s%s", part.name_space,
                             part.name_space[0] == '\0' ? "" : ".", part.name, inner);
        }
        if (visibility != TYPE_ATTR_NESTED_PUBLIC) {
            break;
        }
        inner = make_text(reader->work, "+%s%s", part.name, inner);
        type = md_enclosing_type(reader->md, type);
    }
    return NULL;
}

static bool has_public_default_constructor(const metadata *md, md_token type)
{
    /* II.23.2.1: an instance method, no parameters, returning void. */
    static const uint8_t no_parameters[] = {0x20, 0, ELEMENT_VOID};
    const row_list methods = md_list(md, COL_TYPE_DEF_MethodList, type);

    for (uint32_t i = 0; i < methods.count; i++) {
        const md_token method = md_list_at(md, methods, i);

        if ((md_value(md, COL_METHOD_DEF_Flags, method) & ACCESS_MASK) == ACCESS_PUBLIC &&
            strcmp(md_name(md, method), ".ctor") == 0 &&
            span_equal(md_signature(md, method), span_of(no_parameters, sizeof no_parameters))) {
            return true;
        }
    }
    return false;
}

static clr_status put_utf16(const assembly_reader *reader, buffer *output, const char *text)
{
    byte_span wide = {0};

    TRY(text_to_utf16(output->memory, span_of_text(text), &wide, reader->error));
    buffer_put_span(output, wide);
    return CLR_OK;
}

/* Appends what stands for the assembly in a generated GUID. The major version is there twice and
 * the minor only if it is not zero: .NET's GUIDs depend on that. */
static clr_status put_assembly_seed(const assembly_reader *reader, buffer *seed)
{
    const metadata *md = reader->md;
    const attribute_value *fixed = NULL;
    buffer name = buffer_create(seed->memory);
    uint16_t version[VERSION_PARTS];

    TRY(find_arguments(reader, make_token(TABLE_ASSEMBLY, ASSEMBLY_ROW),
                       "ComCompatibleVersionAttribute", VERSION_PARTS, &fixed));
    for (uint32_t i = 0; i < VERSION_PARTS; i++) {
        version[i] =
            (uint16_t)(fixed != NULL ? fixed[i].bits
                                     : md_value(md, COL_ASSEMBLY_MajorVersion + i, ASSEMBLY_ROW));
    }
    for (const char *next = md_string(md, COL_ASSEMBLY_Name, ASSEMBLY_ROW); *next != '\0'; next++) {
        buffer_put_char(&name,
                        (char)(*next == '.' || *next == ' ' ? '_' : tolower((uint8_t)*next)));
    }
    TRY(put_utf16(reader, seed, buffer_text(&name)));
    buffer_put_text(seed, "TypeLib");
    buffer_put_u16(seed, version[0]);
    buffer_put_u16(seed, version[0]);
    buffer_put_u16(seed, version[2]);
    buffer_put_u16(seed, version[3]);
    if (version[1] != 0) {
        buffer_put_u16(seed, version[1]);
    }
    buffer_put_span(seed, md_blob(md, COL_ASSEMBLY_PublicKey, ASSEMBLY_ROW));
    return buffer_status(&name, reader->error);
}

/* Gives Type.GUID for a class with no [Guid]: an RFC 4122 version 3 UUID of its name and assembly.
 * tests/manifest/generated_clsids.sh compares it with .NET's. */
static clr_status generate_guid(const assembly_reader *reader, const char *name, const char **out)
{
    static const uint8_t runtime_space[] = {0x69, 0xF9, 0xCB, 0xC9, 0xDA, 0x05, 0x11, 0xD1,
                                            0x94, 0x08, 0x00, 0x00, 0xF8, 0x08, 0x34, 0x60};
    buffer seed = buffer_create(reader->work->memory);
    buffer text = buffer_create(reader->work->memory);
    struct md5_ctx state;
    uint8_t uuid[MD5_DIGEST_SIZE];

    buffer_put(&seed, runtime_space, sizeof runtime_space);
    TRY(put_utf16(reader, &seed, name));
    TRY(put_assembly_seed(reader, &seed));
    buffer_align(&seed, sizeof(uint16_t));
    TRY(buffer_status(&seed, reader->error));
    md5_init(&state);
    md5_update(&state, seed.size, seed.bytes);
    md5_digest(&state, sizeof uuid, uuid);
    uuid[UUID_VERSION_BYTE] = (uuid[UUID_VERSION_BYTE] & 0x0F) | 0x30;
    uuid[UUID_VARIANT_BYTE] = (uuid[UUID_VARIANT_BYTE] & 0x3F) | 0x80;

    const uint8_t *byte = uuid;
    for (const char *shape = "xxxx-xx-xx-xx-xxxxxx"; *shape != '\0'; shape++) {
        if (*shape == '-') {
            buffer_put_char(&text, '-');
        } else {
            buffer_format(&text, "%02X", *byte++);
        }
    }
    *out = buffer_text(&text);
    return buffer_status(&text, reader->error);
}

static const char *braced_guid(manifest *work, const char *guid)
{
    char *text = arena_format(work->memory, guid[0] == '{' ? "%s" : "{%s}", guid);

    if (!have_memory(work, text != NULL)) {
        return "";
    }
    for (char *next = text; *next != '\0'; next++) {
        *next = (char)toupper((uint8_t)*next);
    }
    return text;
}

static clr_status add_type(const assembly_reader *reader, xml_element *root, md_token type,
                           const char *name)
{
    const metadata *md = reader->md;
    const md_token base = md_reference(md, COL_TYPE_DEF_Extends, type);
    const bool is_value =
        md_type_is(md, base, "System", "ValueType") || md_type_is(md, base, "System", "Enum");
    const char *guid = NULL;
    const char *progid = name;

    TRY(read_text(reader, type, "GuidAttribute", &guid));
    TRY(read_text(reader, type, "ProgIdAttribute", &progid));
    if (is_value ? guid == NULL : !has_public_default_constructor(md, type)) {
        return CLR_OK;
    }
    if (guid == NULL) {
        TRY(generate_guid(reader, name, &guid));
    }

    xml_element *entry =
        element_add(reader->work, root, is_value ? TAG_CLR_SURROGATE : TAG_CLR_CLASS);
    element_set(reader->work, entry, "clsid", braced_guid(reader->work, guid));
    if (!is_value && progid[0] != '\0') {
        element_set(reader->work, entry, "progid", progid);
    }
    if (!is_value) {
        element_set(reader->work, entry, "threadingModel", "Both");
    }
    element_set(reader->work, entry, "name", name);
    element_set(reader->work, entry, "runtimeVersion", md->version);
    return CLR_OK;
}

clr_status add_com_classes(manifest *work, const metadata *md, xml_element *root, clr_error *error)
{
    const uint32_t excluded = TYPE_ATTR_INTERFACE | TYPE_ATTR_ABSTRACT | TYPE_ATTR_IMPORT;
    const assembly_reader reader = {.work = work, .md = md, .error = error};
    bool visible_by_default = true;

    TRY(read_com_visible(&reader, make_token(TABLE_ASSEMBLY, ASSEMBLY_ROW), &visible_by_default));
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        const char *name = public_name(&reader, type);
        bool visible = visible_by_default;

        TRY(read_com_visible(&reader, type, &visible));
        if (visible && name != NULL && (md_value(md, COL_TYPE_DEF_Flags, row) & excluded) == 0 &&
            md_generic_parameter_count(md, type) == 0) {
            TRY(add_type(&reader, root, type, name));
        }
    }
    return CLR_OK;
}
