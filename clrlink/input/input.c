/* Tells the kinds of input apart, and indexes what all managed ones have in common. */
#include "input/input.h"

#include <strings.h>

#include "base/path.h"
#include "metadata/attribute.h"
#include "metadata/builder.h"

enum {
    TOKEN_RELOCATION = 0x0C,
    TOKEN_RELOCATION_X64 = 0x0D,
};

const char *image_type_name(image_type type)
{
    return type == IMAGE_SAFE ? "SAFE" : type == IMAGE_PURE ? "PURE" : "IJW";
}

const char *machine_name(pe_machine machine)
{
    switch (machine) {
    case MACHINE_UNKNOWN:
        return "AnyCPU";
    case MACHINE_X86:
        return "x86";
    case MACHINE_X64:
        return "x64";
    case MACHINE_ARM:
        return "ARM";
    case MACHINE_ARM64:
        return "ARM64";
    }
    return "an unknown machine";
}

uint16_t token_relocation_type(pe_machine machine)
{
    return machine == MACHINE_X64 ? TOKEN_RELOCATION_X64 : TOKEN_RELOCATION;
}

bool input_means_this_link(const link_input *input, md_token scope)
{
    const char *module = md_string(input->md, COL_MODULE_Name, 1);
    const char *name = md_name(input->md, scope);
    const size_t length = (size_t)(path_extension(module) - module);

    return input->kind == INPUT_MODULE && token_table(scope) == TABLE_ASSEMBLY_REF &&
           strncasecmp(name, module, length) == 0 &&
           (name[length] == '\0' || strcasecmp(name, module) == 0);
}

/* Older MSVC keeps its attributes in Microsoft.VisualC. */
static attribute_role find_role(const metadata *md, md_token type)
{
    static const struct {
        const char *name_space;
        const char *name;
        attribute_role role;
    } known[] = {
        {COMPILER_SERVICES, "DecoratedNameAttribute", ROLE_DECORATED_NAME},
        {"Microsoft.VisualC", "DecoratedNameAttribute", ROLE_DECORATED_NAME},
        {COMPILER_SERVICES, "SuppressMergeCheckAttribute", ROLE_SUPPRESS_MERGE_CHECK},
        {COMPILER_SERVICES, "NativeCppClassAttribute", ROLE_NATIVE_CLASS},
        {COMPILER_SERVICES, "CompilerGeneratedAttribute", ROLE_COMPILER_GENERATED},
        {"System.Runtime.InteropServices", "UnmanagedCallersOnlyAttribute",
         ROLE_UNMANAGED_CALLERS_ONLY},
        {"System.Security", "UnverifiableCodeAttribute", ROLE_UNVERIFIABLE_CODE},
        {COMPILER_SERVICES, "UnsafeAccessorTypeAttribute", ROLE_NAMES_TYPES},
        {COMPILER_SERVICES, "PreserveDependencyAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "TypeConverterAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "TypeDescriptionProviderAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "EditorAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "DesignerAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "AttributeProviderAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "InstallerTypeAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "LicenseProviderAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "PropertyTabAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel", "ToolboxItemAttribute", ROLE_NAMES_TYPES},
        {"System.ComponentModel.Design.Serialization", "DesignerSerializerAttribute",
         ROLE_NAMES_TYPES},
        {"System.ComponentModel.Design.Serialization", "RootDesignerSerializerAttribute",
         ROLE_NAMES_TYPES},
        {"System.ComponentModel.Design.Serialization", "DefaultSerializationProviderAttribute",
         ROLE_NAMES_TYPES},
        {"System.Configuration", "SettingsProviderAttribute", ROLE_NAMES_TYPES},
        {"System.Diagnostics", "DebuggerTypeProxyAttribute", ROLE_NAMES_TYPES},
        {"System.Diagnostics", "DebuggerVisualizerAttribute", ROLE_NAMES_TYPES},
        {"System.Diagnostics.CodeAnalysis", "DynamicDependencyAttribute", ROLE_NAMES_TYPES},
        {"System.Runtime.InteropServices", "ComSourceInterfacesAttribute", ROLE_NAMES_TYPES},
        {"System.Windows.Markup", "ValueSerializerAttribute", ROLE_NAMES_TYPES},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (md_type_is(md, type, known[i].name_space, known[i].name)) {
            return known[i].role;
        }
    }
    return ROLE_ORDINARY;
}

static bool is_text(const attribute_value *value)
{
    return value->type.kind == VALUE_STRING && !value->type.is_array && !value->is_null;
}

/* Gives the name that a DecoratedName or UnmanagedCallersOnly attribute holds, or NULL. */
static clr_status read_name(arena *memory, const metadata *md, md_token attribute, const char **out,
                            clr_error *error)
{
    arena scratch = {0};
    attribute_arguments arguments = {0};
    const attribute_value *name = NULL;
    clr_status status = attribute_decode(&scratch, md, attribute, NULL, &arguments, error);

    if (status == CLR_OK && arguments.fixed_count == 1) {
        name = &arguments.fixed[0];
    }
    for (uint32_t i = 0; status == CLR_OK && i < arguments.named_count; i++) {
        if (span_equal(arguments.named[i].name, span_of_text("EntryPoint"))) {
            name = &arguments.named[i].value;
        }
    }
    *out = NULL;
    if (name != NULL && is_text(name) && name->text.size != 0) {
        *out = arena_copy(memory, name->text.bytes, name->text.size);
        status = allocated(*out != NULL, error);
    }
    arena_destroy(&scratch);
    return status;
}

static clr_status index_attribute(arena *memory, link_input *input, md_token attribute,
                                  clr_error *error)
{
    const metadata *md = input->md;
    const md_token constructor = md_reference(md, COL_CUSTOM_ATTRIBUTE_Type, attribute);
    const md_token parent = md_reference(md, COL_CUSTOM_ATTRIBUTE_Parent, attribute);
    const table_id table = token_table(parent);

    if (constructor == 0 || parent == 0) {
        return CLR_OK;
    }

    uint8_t *role = &input->facts[token_table(constructor)][token_row(constructor)].as_constructor;
    if (*role == ROLE_UNKNOWN) {
        *role = (uint8_t)find_role(md, md_attribute_type(md, attribute));
    }
    if (table >= COUNT_OF(input->facts) || input->facts[table] == NULL) {
        return CLR_OK;
    }

    row_facts *facts = &input->facts[table][token_row(parent)];
    facts->roles |= (uint16_t)(1U << *role);
    if (*role == ROLE_DECORATED_NAME) {
        return read_name(memory, md, attribute, &facts->link_name, error);
    }
    if (*role == ROLE_UNMANAGED_CALLERS_ONLY && table == TABLE_METHOD_DEF) {
        named_entry entry = {.method = parent};

        TRY(read_name(memory, md, attribute, &entry.name, error));
        return allocated(entry.name == NULL || VECTOR_PUSH(memory, &input->named_entries, entry),
                         error);
    }
    return CLR_OK;
}

/* An object's tables are unsorted, so a search for each type would take quadratic time. */
static clr_status index_types(arena *memory, link_input *input, clr_error *error)
{
    const metadata *md = input->md;

    input->enclosing_types =
        ARENA_ARRAY(memory, md_token, (size_t)md_row_count(md, TABLE_TYPE_DEF) + 1);
    input->class_layouts =
        ARENA_ARRAY(memory, md_token, (size_t)md_row_count(md, TABLE_TYPE_DEF) + 1);
    TRY(allocated(input->enclosing_types != NULL && input->class_layouts != NULL, error));
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_CLASS_LAYOUT); row++) {
        input->class_layouts[token_row(md_reference(md, COL_CLASS_LAYOUT_Parent, row))] =
            make_token(TABLE_CLASS_LAYOUT, row);
    }
    for (uint32_t row = md_row_count(md, TABLE_NESTED_CLASS); row > 0; row--) {
        const md_token nested = md_reference(md, COL_NESTED_CLASS_NestedClass, row);

        if (nested == GLOBAL_TYPE_TOKEN) {
            return clr_fail(error, CLR_BAD_IMAGE, "the metadata is damaged: <Module> is nested");
        }
        input->enclosing_types[token_row(nested)] =
            md_reference(md, COL_NESTED_CLASS_EnclosingClass, row);
    }
    return CLR_OK;
}

clr_status input_index_metadata(arena *memory, link_input *input, clr_error *error)
{
    static const table_id tables[] = {TABLE_MODULE, TABLE_TYPE_DEF, TABLE_FIELD, TABLE_METHOD_DEF,
                                      TABLE_MEMBER_REF};
    const metadata *md = &input->module->md;

    input->md = md;
    TRY(metadata_check(md, error));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        input->facts[tables[i]] =
            ARENA_ARRAY(memory, row_facts, (size_t)md_row_count(md, tables[i]) + 1);
        TRY(allocated(input->facts[tables[i]] != NULL, error));
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_CUSTOM_ATTRIBUTE); row++) {
        TRY(index_attribute(memory, input, make_token(TABLE_CUSTOM_ATTRIBUTE, row), error));
    }
    return index_types(memory, input, error);
}

static clr_status read_content(arena *memory, byte_span content, link_input *input,
                               clr_error *error)
{
    if (content.size == 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "the file is empty");
    }
    if (pe_is_image(content)) {
        return input_lift_image(memory, content, input, error);
    }
    if (coff_is_object(content)) {
        return input_read_object(memory, content, input, error);
    }
    if (span_starts_with(content, "\177ELF")) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "an ELF file, not COFF\n"
                        "  fix: compile for Windows, as with --target=x86_64-pc-windows-msvc");
    }
    if (span_starts_with(content, "BC\xC0\xDE")) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "LLVM bitcode, not COFF\n  fix: compile it without -flto");
    }
    return clr_fail(error, CLR_BAD_IMAGE, "not a COFF object, a PE file, a library or a .res file");
}

clr_status input_read(arena *memory, const char *name, byte_span content, link_input **out,
                      clr_error *error)
{
    link_input *input = ARENA_NEW(memory, link_input);

    TRY(allocated(input != NULL, error));
    input->name = name;
    *out = input;

    const clr_status status = read_content(memory, content, input, error);
    if (status != CLR_OK) {
        error_prefix(error, "%s", name);
    }
    return status;
}

clr_status input_make_empty(arena *memory, const char *name, link_input **out, clr_error *error)
{
    link_input *input = ARENA_NEW(memory, link_input);
    module_file *module = ARENA_NEW(memory, module_file);
    md_builder rows;

    builder_init(&rows, memory);
    builder_add_row(&rows, TABLE_MODULE, 0, (const uint32_t[TABLE_COLUMN_LIMIT]){0});
    TRY(builder_status(&rows, error));
    const size_t size = builder_size(&rows);
    uint8_t *root = arena_alloc(memory, size);

    TRY(allocated(input != NULL && module != NULL && root != NULL, error));
    builder_write(&rows, METADATA_FOR_IMAGE, root);
    module->path = name;
    *input = (link_input){.name = name, .kind = INPUT_MODULE, .type = IMAGE_SAFE, .module = module};
    *out = input;
    TRY(metadata_read(memory, span_of(root, size), &module->md, error));
    return input_index_metadata(memory, input, error);
}
