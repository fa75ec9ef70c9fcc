/* The assembly pass: gives the output its identity, attributes, permissions and resources.
 *
 * The primary assembly's identity carries over. Otherwise it comes from attributes such as
 * AssemblyVersion. A module or an object has no Assembly row, so it passes the attributes on. */
#include "passes/assembly.h"

#include <stdlib.h>

#include "merge/merge.h"
#include "output/strong_name.h"
#include "passes/passes.h"

#define REFLECTION "System.Reflection"

enum {
    VERSION_PART_LIMIT = 65534,
    SECONDS_PER_DAY = 86400,
    DAYS_FROM_1970_TO_2000 = 10957,
};

typedef struct {
    linker *link;
    hash_map own_classes; /* The attribute classes of unit 0, to their first assembly_attribute. */
    const char *key_file;
    bool delays_signing;
} assembly_state;

md_token attribute_class(const linker *link, md_token constructor)
{
    return token_table(constructor) == TABLE_METHOD_DEF
               ? builder_owner(&link->md, constructor)
               : cell(link, COL_MEMBER_REF_Class, constructor);
}

void put_attribute_string(buffer *blob, const char *text)
{
    buffer_put_compressed(blob, (uint32_t)strlen(text));
    buffer_put_text(blob, text);
}

static uint32_t number_argument(const linker *link, const assembly_attribute *attribute)
{
    const byte_span blob = builder_blob(&link->md, attribute->value);

    return blob.size >= ATTRIBUTE_PROLOG_SIZE + 4   ? load_u32(blob.bytes + ATTRIBUTE_PROLOG_SIZE)
           : blob.size >= ATTRIBUTE_PROLOG_SIZE + 1 ? blob.bytes[ATTRIBUTE_PROLOG_SIZE]
                                                    : 0;
}

/* A "*" stands for the time of the build. The clock would make each output differ, so that is
 * SOURCE_DATE_EPOCH if it is set, and else the day from which versions count. */
static void fill_in_build_time(uint64_t parts[4], size_t first)
{
    const char *text = getenv("SOURCE_DATE_EPOCH");
    uint64_t seconds = 0;

    if (text != NULL && read_option_number(&text, UINT32_MAX, &seconds) &&
        seconds / SECONDS_PER_DAY >= DAYS_FROM_1970_TO_2000) {
        parts[2] = first == 2 ? seconds / SECONDS_PER_DAY - DAYS_FROM_1970_TO_2000 : parts[2];
        parts[3] = seconds % SECONDS_PER_DAY / 2;
    }
}

static void set_version(linker *link, const assembly_attribute *attribute)
{
    const char *version = assembly_attribute_text(link, attribute);
    const char *next = version;
    uint64_t parts[4] = {0};

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (i >= 2 && strcmp(next, "*") == 0) {
            fill_in_build_time(parts, i);
            next++;
        } else if (!read_option_number(&next, VERSION_PART_LIMIT, &parts[i])) {
            next = "?";
        }
        if (*next != '.' || i + 1 == COUNT_OF(parts)) {
            break;
        }
        next++;
    }
    if (*next != '\0') {
        link_error(link, attribute->origin.input->name, LNK_BAD_ASSEMBLY_SETTING,
                   "AssemblyVersion \"%s\" is not up to four numbers from 0 to %d", version,
                   VERSION_PART_LIMIT);
    }
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        builder_set(&link->md, (column_id)(COL_ASSEMBLY_MajorVersion + i), ASSEMBLY_TOKEN,
                    (uint16_t)parts[i]);
    }
}

/* Acts on an attribute that describes the Assembly row, and says whether that uses it up. */
static bool apply_identity(assembly_state *state, const assembly_attribute *attribute,
                           const char *class_name)
{
    linker *link = state->link;

    if (strcmp(class_name, REFLECTION ".AssemblyVersionAttribute") == 0) {
        set_version(link, attribute);
        return true;
    }
    if (strcmp(class_name, REFLECTION ".AssemblyCultureAttribute") == 0) {
        builder_set(&link->md, COL_ASSEMBLY_Culture, ASSEMBLY_TOKEN,
                    add_text(link, assembly_attribute_text(link, attribute)));
        return true;
    }
    if (strcmp(class_name, REFLECTION ".AssemblyFlagsAttribute") == 0) {
        builder_set(&link->md, COL_ASSEMBLY_Flags, ASSEMBLY_TOKEN,
                    number_argument(link, attribute));
        return true;
    }
    if (strcmp(class_name, REFLECTION ".AssemblyKeyFileAttribute") == 0) {
        state->key_file = assembly_attribute_text(link, attribute);
    } else if (strcmp(class_name, REFLECTION ".AssemblyDelaySignAttribute") == 0) {
        state->delays_signing = (number_argument(link, attribute) & 1) != 0;
    }
    return false;
}

static bool allows_multiple(const linker *link, md_token type)
{
    static const char setting[] = "AllowMultiple\1";
    const merged_row *info = row_info(link, type);

    if (token_table(type) != TABLE_TYPE_DEF || info->input == NULL) {
        return false;
    }

    const metadata *md = info->input->md;
    const byte_span usage =
        md_blob(md, COL_CUSTOM_ATTRIBUTE_Value,
                md_find_attribute(md, info->token, "System", "AttributeUsageAttribute"));
    return usage.size != 0 && memmem(usage.bytes, usage.size, setting, strlen(setting)) != NULL;
}

/* The framework's attributes describe the library that they were on, and go with its identity,
 * unless the settings pass has decided otherwise. */
static bool is_kept_from_library(assembly_state *state, const assembly_attribute *attribute,
                                 const char *class_name)
{
    linker *link = state->link;

    if (text_starts_with(class_name, "System.")) {
        return false;
    }
    return map_find(&state->own_classes, span_of_text(class_name)) == NULL ||
           allows_multiple(link, attribute_class(link, attribute->constructor));
}

/* Says whether an earlier input gave another value for something that an assembly has only one of.
 */
static bool is_overruled(assembly_state *state, assembly_attribute *attribute,
                         const char *class_name)
{
    linker *link = state->link;
    map_entry *entry = link_entry(link, &state->own_classes, span_of_text(class_name));
    const assembly_attribute *first = entry->pointer != NULL ? entry->pointer : attribute;

    entry->pointer = entry->pointer != NULL ? entry->pointer : attribute;
    if (first->value == attribute->value || first->origin.input == attribute->origin.input ||
        !(text_starts_with(class_name, REFLECTION ".Assembly") ||
          text_starts_with(class_name, "System.Diagnostics.Debuggable")) ||
        text_starts_with(class_name, REFLECTION ".AssemblyMetadata")) {
        return false;
    }
    link_warning(link, attribute->origin.input->name, LNK_METADATA_CHANGED,
                 "its %s differs from that of %s, which is kept", class_name,
                 first->origin.input->name);
    return true;
}

/* .NET Framework refuses to load a signed assembly that names a friend without a key. */
static bool is_unsigned_friend(const assembly_state *state, const assembly_attribute *attribute)
{
    linker *link = state->link;
    const link_input *input = attribute->origin.input;
    const bool was_signed = md_blob(input->md, COL_ASSEMBLY_PublicKey, 1).size != 0;
    const bool is_signed =
        link->options.key_file != NULL ||
        (link->primary != NULL && md_blob(link->primary->md, COL_ASSEMBLY_PublicKey, 1).size != 0 &&
         strcmp(link->primary->assembly_names.items[0], link->assembly_name) == 0);

    if (was_signed || !is_signed || input->kind != INPUT_ASSEMBLY ||
        strcmp(attribute->class_name, COMPILER_SERVICES ".InternalsVisibleToAttribute") != 0 ||
        strcasestr(assembly_attribute_text(link, attribute), "PublicKey") != NULL) {
        return false;
    }
    link_warning(link, input->name, LNK_METADATA_CHANGED,
                 "its friend %s has no public key, which a signed output requires, so it is a "
                 "friend no more\n"
                 "  fix: sign that assembly, and give its PublicKey in InternalsVisibleTo",
                 assembly_attribute_text(link, attribute));
    return true;
}

static md_token attribute_parent(linker *link, bool is_security)
{
    if (link_is_assembly(link)) {
        return ASSEMBLY_TOKEN;
    }

    const md_token scope = core_library(link);
    const uint32_t name =
        add_text(link, is_security ? "AssemblyAttributesGoHereSM" : "AssemblyAttributesGoHereM");
    const md_token placeholder = shared_row(link, TABLE_TYPE_REF,
                                            CELLS(scope != 0 ? scope : make_token(TABLE_MODULE, 1),
                                                  name, add_text(link, COMPILER_SERVICES)));
    row_info(link, placeholder)->is_root = true;
    return placeholder;
}

static void add_attribute(assembly_state *state, assembly_attribute *attribute)
{
    linker *link = state->link;
    const link_input *input = attribute->origin.input;
    const char *class_name = attribute->class_name;

    if (attribute->fate == ATTRIBUTE_DROPPED || is_unsigned_friend(state, attribute) ||
        (attribute->is_security && link_is_assembly(link)) ||
        (link->options.assembly_debug != CHOICE_DEFAULT &&
         strcmp(class_name, "System.Diagnostics.DebuggableAttribute") == 0) ||
        (input->unit != 0 && attribute->fate == ATTRIBUTE_UNDECIDED &&
         !is_kept_from_library(state, attribute, class_name)) ||
        is_overruled(state, attribute, class_name)) {
        return;
    }
    if (input->kind == INPUT_ASSEMBLY || !link_is_assembly(link) ||
        !apply_identity(state, attribute, class_name)) {
        const uint32_t *cells = CELLS(attribute_parent(link, attribute->is_security),
                                      attribute->constructor, attribute->value);

        /* One assembly may repeat an attribute on purpose. */
        if (link->managed_inputs.count == 1) {
            add_row(link, TABLE_CUSTOM_ATTRIBUTE, 0, cells);
        } else {
            shared_row(link, TABLE_CUSTOM_ATTRIBUTE, cells);
        }
    }
}

static void add_core_attribute(linker *link, md_token parent, type_name name, const char *shape,
                               byte_span arguments)
{
    const md_token type = core_type(link, name.name_space, name.name);
    const md_token constructor = core_member(link, type, ".ctor", make_signature(link, shape));
    buffer blob = buffer_create(link->memory);

    buffer_put_u16(&blob, 1);
    buffer_put_span(&blob, arguments);
    buffer_put_u16(&blob, 0);
    shared_row(link, TABLE_CUSTOM_ATTRIBUTE,
               CELLS(parent, constructor, builder_add_blob(&link->md, link_bytes(link, &blob))));
}

static void add_text_attribute(linker *link, md_token parent, type_name name, const char *text)
{
    buffer argument = buffer_create(link->memory);

    put_attribute_string(&argument, text);
    add_core_attribute(link, parent, name, "ivs", link_bytes(link, &argument));
}

static void add_debuggable(linker *link)
{
    const uint8_t is_on = link->options.assembly_debug == CHOICE_YES;
    const uint8_t arguments[] = {is_on, is_on};

    if (link->options.assembly_debug != CHOICE_DEFAULT) {
        add_core_attribute(link, attribute_parent(link, false),
                           (type_name){"System.Diagnostics", "DebuggableAttribute"}, "ivbb",
                           span_of(arguments, sizeof arguments));
    }
}

static void pass_on_identity(linker *link)
{
    const metadata *md = link->primary->md;
    const char *culture = md_string(md, COL_ASSEMBLY_Culture, 1);
    const char *version = link_format(
        link, "%u.%u.%u.%u", md_value(md, COL_ASSEMBLY_MajorVersion, 1),
        md_value(md, COL_ASSEMBLY_MinorVersion, 1), md_value(md, COL_ASSEMBLY_BuildNumber, 1),
        md_value(md, COL_ASSEMBLY_RevisionNumber, 1));

    if (strcmp(version, "0.0.0.0") != 0) {
        add_text_attribute(link, attribute_parent(link, false),
                           (type_name){REFLECTION, "AssemblyVersionAttribute"}, version);
    }
    if (culture[0] != '\0') {
        add_text_attribute(link, attribute_parent(link, false),
                           (type_name){REFLECTION, "AssemblyCultureAttribute"}, culture);
    }
}

/* An object records the link name of what it leaves undefined as MSVC does. An object that is
 * partly C++ is later read by C++'s rules, under which a declaration from IL needs a link name too.
 */
static void pass_on_link_names(linker *link)
{
    static const table_id tables[] = {TABLE_FIELD, TABLE_METHOD_DEF, TABLE_MEMBER_REF};

    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const uint32_t count = builder_row_count(&link->md, tables[i]);

        for (uint32_t row = 1; row <= count; row++) {
            const md_token member = make_token(tables[i], row);
            merged_row *info = row_info(link, member);

            if (info->is_unresolved && info->link_name == NULL && link->has_cpp &&
                tables[i] == TABLE_METHOD_DEF && !info->input->is_from_cpp &&
                (member_flags(link, member) & METHOD_ATTR_STATIC) != 0) {
                info->link_name = md_name(info->input->md, info->token);
            }
            if (info->is_unresolved && info->link_name != NULL) {
                add_text_attribute(link, member,
                                   (type_name){COMPILER_SERVICES, "DecoratedNameAttribute"},
                                   info->link_name);
            }
        }
    }
}

static void start_identity(linker *link)
{
    for (column_id column = COL_ASSEMBLY_HashAlgId;
         link->primary != NULL && column <= COL_ASSEMBLY_Culture; column++) {
        builder_set(&link->md, column, ASSEMBLY_TOKEN, merge_cell(link, link->primary, column, 1));
    }
    if (link->primary == NULL) {
        builder_set(&link->md, COL_ASSEMBLY_HashAlgId, ASSEMBLY_TOKEN, HASH_ALGORITHM_SHA1);
    }
    builder_set(&link->md, COL_ASSEMBLY_Name, ASSEMBLY_TOKEN, add_text(link, link->assembly_name));
}

/* /TEMPLATE and /CULTURE beat what the inputs say. */
static void finish_identity(linker *link)
{
    for (uint32_t i = 0;
         link->assembly.parent != NULL && i < COUNT_OF(link->assembly.parent->version); i++) {
        builder_set(&link->md, (column_id)(COL_ASSEMBLY_MajorVersion + i), ASSEMBLY_TOKEN,
                    link->assembly.parent->version[i]);
    }
    if (link->options.culture != NULL) {
        builder_set(&link->md, COL_ASSEMBLY_Culture, ASSEMBLY_TOKEN,
                    add_text(link, link->options.culture));
    }
}

static byte_span parent_key(linker *link)
{
    const byte_span key = link->assembly.parent->public_key;

    link->assembly.signature_size = key.size != 0 ? strong_name_signature_size(key) : 0;
    return key;
}

/* Others may refer to a relinked assembly by its key, so that stays while its name does. */
static byte_span inherited_key(linker *link)
{
    const link_input *primary = link->primary;
    const byte_span key =
        primary == NULL ? (byte_span){0} : md_blob(primary->md, COL_ASSEMBLY_PublicKey, 1);

    if (key.size == 0) {
        return key;
    }

    const bool is_kept = strcmp(primary->assembly_names.items[0], link->assembly_name) == 0;
    if (!is_kept || (primary->module->cli.flags & CLI_STRONG_NAME_SIGNED) != 0) {
        link_warning(link, primary->name, LNK_STRONG_NAME_LOST,
                     "%s\n  fix: sign the output with /KEYFILE",
                     is_kept ? "its signature does not fit the output, which is left delay-signed"
                             : "the output has another name, so it loses the strong name");
    }
    link->assembly.signature_size = is_kept ? strong_name_signature_size(key) : 0;
    return is_kept ? key : (byte_span){0};
}

static void add_public_key(assembly_state *state)
{
    linker *link = state->link;
    const link_options *options = &link->options;
    const char *path = options->key_file != NULL ? options->key_file : state->key_file;
    const bool is_delayed = options->delays_signing == CHOICE_DEFAULT
                                ? state->delays_signing
                                : options->delays_signing == CHOICE_YES;
    const bool has_key = path != NULL && path[0] != '\0';

    if (options->key_container != NULL && !has_key) {
        link_error(link, NULL, LNK_BAD_ASSEMBLY_SETTING,
                   "/KEYCONTAINER:%s: key containers exist only on Windows\n"
                   "  fix: export the key, and name that file with /KEYFILE",
                   options->key_container);
    } else if (options->delays_signing == CHOICE_YES && !has_key) {
        link_warning(link, NULL, LNK_SWITCH_IGNORED,
                     "/DELAYSIGN is ignored, since there is no /KEYFILE");
    }

    const byte_span key = has_key ? load_strong_name_key(link, path, is_delayed)
                          : link->assembly.parent != NULL ? parent_key(link)
                                                          : inherited_key(link);
    const uint32_t flags = cell(link, COL_ASSEMBLY_Flags, ASSEMBLY_TOKEN);
    builder_set(&link->md, COL_ASSEMBLY_PublicKey, ASSEMBLY_TOKEN,
                builder_add_blob(&link->md, key));
    builder_set(&link->md, COL_ASSEMBLY_Flags, ASSEMBLY_TOKEN,
                (flags & ~(uint32_t)ASSEMBLY_ATTR_PUBLIC_KEY) |
                    (key.size != 0 ? ASSEMBLY_ATTR_PUBLIC_KEY : 0));
}

void describe_assembly(linker *link)
{
    assembly_state state = {.link = link};

    if (link_is_assembly(link)) {
        start_identity(link);
    } else if (link->primary != NULL) {
        pass_on_identity(link);
    }
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
            assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

            if ((attribute->origin.input->unit == 0) == (round == 0)) {
                add_attribute(&state, attribute);
            }
        }
    }
    add_debuggable(link);
    add_contents(link);
    if (link_is_assembly(link)) {
        finish_identity(link);
        add_permissions(link);
        add_public_key(&state);
    } else if (link->kind == OUTPUT_OBJECT) {
        pass_on_link_names(link);
    }
}
