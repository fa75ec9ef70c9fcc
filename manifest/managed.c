/* Describes a managed assembly as a side-by-side one: its identity, file and references. */
#include <nettle/sha1.h>

#include "base/path.h"
#include "manifest/com_classes.h"
#include "manifest/merge.h"
#include "manifest/values.h"
#include "metadata/module.h"

enum {
    KEY_TOKEN_SIZE = 8
};

/* Where the Assembly and AssemblyRef tables keep the same facts. */
typedef struct {
    column_id name;
    column_id major_version; /* The other three parts follow it. */
    column_id key;
    column_id culture;
} identity_columns;

static const identity_columns own_columns = {COL_ASSEMBLY_Name, COL_ASSEMBLY_MajorVersion,
                                             COL_ASSEMBLY_PublicKey, COL_ASSEMBLY_Culture};
static const identity_columns reference_columns = {
    COL_ASSEMBLY_REF_Name, COL_ASSEMBLY_REF_MajorVersion, COL_ASSEMBLY_REF_PublicKeyOrToken,
    COL_ASSEMBLY_REF_Culture};

/* ECMA-335 II.6.3: the token of a key is the end of its SHA-1 hash, reversed. */
static const char *key_token(manifest *work, byte_span key)
{
    struct sha1_ctx state;
    uint8_t digest[SHA1_DIGEST_SIZE];
    uint64_t token = 0;

    if (key.size == KEY_TOKEN_SIZE) {
        for (size_t i = 0; i < key.size; i++) {
            token = token << 8 | key.bytes[i];
        }
    } else {
        sha1_init(&state);
        sha1_update(&state, key.size, key.bytes);
        sha1_digest(&state, sizeof digest, digest);
        token = load_u64(digest + sizeof digest - KEY_TOKEN_SIZE);
    }
    return make_text(work, "%016llx", (unsigned long long)token);
}

static void fill_identity(manifest *work, xml_element *identity, const metadata *md,
                          const identity_columns *columns, uint32_t row)
{
    const column_id major = columns->major_version;
    const byte_span key = md_blob(md, columns->key, row);
    const char *culture = md_string(md, columns->culture, row);

    element_set(work, identity, "name", md_string(md, columns->name, row));
    element_set(work, identity, "version",
                make_text(work, "%u.%u.%u.%u", md_value(md, major, row),
                          md_value(md, major + 1, row), md_value(md, major + 2, row),
                          md_value(md, major + 3, row)));
    if (key.size != 0) {
        element_set(work, identity, "publicKeyToken", key_token(work, key));
    }
    if (!is_neutral_language(culture)) {
        element_set(work, identity, "language", culture);
    }
}

/* "32-bit preferred" sets the required flag too, but such an assembly runs anywhere. */
static const char *architecture_of(const module_file *module)
{
    const uint32_t flags = module->cli.flags;
    const bool needs_32_bits = (flags & CLI_32BIT_REQUIRED) && !(flags & CLI_32BIT_PREFERRED);

    if (module->image.machine == MACHINE_X86 && (flags & CLI_IL_ONLY) && !needs_32_bits) {
        return "msil";
    }
    return architecture_name((pe_machine)module->image.machine);
}

static void add_references(manifest *work, const metadata *md, xml_element *root)
{
    const uint32_t count = md_row_count(md, TABLE_ASSEMBLY_REF);

    for (uint32_t row = 1; row <= count; row++) {
        fill_identity(work, element_add_reference(work, root), md, &reference_columns, row);
    }
    if (count != 0) {
        report(work, SEVERITY_WARNING, NULL, root->where,
               "each assembly that it refers to, such as '%s', becomes a dependency that Windows "
               "must find as a side-by-side assembly\n"
               "  fix: use -nodependency, unless they all have manifests",
               md_string(md, COL_ASSEMBLY_REF_Name, 1));
    }
}

static clr_status describe_assembly(manifest *work, xml_element *root, bool with_dependencies,
                                    clr_error *error)
{
    const char *path = root->where.origin;
    module_file module;

    TRY(module_open(work->memory, path, &module, error));
    TRY(module_check(&module, error));
    if (module.is_object || md_row_count(&module.md, TABLE_ASSEMBLY) == 0) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "this is a module or an object, not an assembly\n"
                        "  fix: link it, and give the result");
    }

    xml_element *identity = element_add(work, root, TAG_IDENTITY);
    fill_identity(work, identity, &module.md, &own_columns, 1);
    element_set(work, identity, "processorArchitecture", architecture_of(&module));
    TRY(add_com_classes(work, &module.md, root, error));
    element_set(work, element_add(work, root, TAG_FILE), "name", path_name(path));
    if (with_dependencies) {
        add_references(work, &module.md, root);
    }
    return CLR_OK;
}

clr_status manifest_add_assembly(manifest *target, const char *path, bool with_dependencies)
{
    const uint32_t start = step_start(target);
    xml_element *root = fragment_create(target, path);
    clr_error error;

    if (root != NULL && describe_assembly(target, root, with_dependencies, &error) != CLR_OK) {
        diagnose_error(target->sink, path, CODE_UNREADABLE, &error);
    } else {
        merge_tree(target, root);
    }
    return step_status(target, start);
}
