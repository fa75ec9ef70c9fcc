/* Looks at the assemblies that the output still refers to, where they lie beside the inputs. They
 * know a merged library by its name, which the output does not have. */
#include "base/cursor.h"
#include "base/path.h"
#include "behaviour/behaviour.h"
#include "crt/emit.h"
#include "merge/merge.h"
#include "merge/signatures.h"

#define ACCESS_CLASS "IgnoresAccessChecksToAttribute"

static bool open_outsider(linker *link, const hash_map *folders, const char *name, module_file *out)
{
    static const char *const extensions[] = {".dll", ".exe"};

    for (size_t i = 0; i < folders->entries.count * COUNT_OF(extensions) && path_name(name) == name;
         i++) {
        const char *folder = (const char *)folders->entries.items[i / COUNT_OF(extensions)].key;
        const char *path = link_checked(
            link, path_join(link->memory, folder,
                            link_format(link, "%s%s", name, extensions[i % COUNT_OF(extensions)])));

        if (file_exists(path) && !file_is_same(path, link->output_path) &&
            link_worked(link, module_open(link->memory, path, out, NULL))) {
            return true;
        }
    }
    return false;
}

static void warn_of_second_copy(linker *link, const module_file *outsider)
{
    const metadata *md = &outsider->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_ASSEMBLY_REF); row++) {
        const char *name = md_string(md, COL_ASSEMBLY_REF_Name, row);

        if (lost_assembly(link, name) != NULL) {
            link_warning(
                link, outsider->path, LNK_OUTSIDER_AFFECTED,
                "the output uses it, and it uses %s, which was merged away; it will need a copy "
                "of its own, whose types are not the output's\n  fix: merge it too, or leave %s "
                "out",
                name, name);
            return;
        }
    }
}

/* Says whether an assembly lets one that was merged away, and not the output, see its internals. */
static bool loses_friend(linker *link, const metadata *md)
{
    row_search attributes =
        md_search(md, COL_CUSTOM_ATTRIBUTE_Parent, make_token(TABLE_ASSEMBLY, 1));
    bool has_lost_friend = false;

    for (md_token row = md_search_next(&attributes); row != 0; row = md_search_next(&attributes)) {
        cursor blob = cursor_create(md_blob(md, COL_CUSTOM_ATTRIBUTE_Value, row), NULL);
        byte_span text = {0};
        uint32_t size = 0;

        if (md_type_is(md, md_attribute_type(md, row), COMPILER_SERVICES,
                       "InternalsVisibleToAttribute") &&
            cursor_skip(&blob, ATTRIBUTE_PROLOG_SIZE, "") == CLR_OK &&
            cursor_compressed(&blob, "", &size) == CLR_OK &&
            cursor_span(&blob, size, "", &text) == CLR_OK) {
            const char *friend = link_text(link, text);

            if (strcspn(friend, ", ") == strlen(link->assembly_name) &&
                text_starts_with(friend, link->assembly_name)) {
                return false;
            }
            has_lost_friend = has_lost_friend || lost_assembly(link, friend) != NULL;
        }
    }
    return has_lost_friend;
}

/* No framework declares this attribute. The runtime knows it by name, and each user defines it. */
static md_token define_access_attribute(linker *link, uint32_t signature_blob)
{
    const md_token base = core_type(link, "System", "Attribute");
    const md_token type = add_row(link, TABLE_TYPE_DEF, 0,
                                  CELLS(TYPE_ATTR_SEALED, add_text(link, ACCESS_CLASS),
                                        add_text(link, COMPILER_SERVICES), base));
    const md_token constructor =
        add_row(link, TABLE_METHOD_DEF, type,
                CELLS(0, 0, ACCESS_PUBLIC | METHOD_ATTR_SPECIAL_NAME | METHOD_ATTR_RT_SPECIAL_NAME,
                      add_text(link, ".ctor"), signature_blob));
    il_writer writer = emit_begin(link, constructor, 0, 1);

    emit(&writer, IL_LDARG_0);
    emit_with(
        &writer, IL_CALL,
        core_member(link, base, ".ctor",
                    method_signature(link, CALL_INSTANCE, plain_type(ELEMENT_VOID), NO_TYPES)));
    emit_end(&writer);
    return constructor;
}

static md_token access_constructor(linker *link)
{
    const uint32_t signature_blob = method_signature(link, CALL_INSTANCE, plain_type(ELEMENT_VOID),
                                                     TYPES(plain_type(ELEMENT_STRING)));
    const md_token type = find_any_type(link, COMPILER_SERVICES, ACCESS_CLASS);

    return type == 0 ? define_access_attribute(link, signature_blob)
                     : find_member(link, type, add_text(link, ".ctor"), signature_blob);
}

static void keep_access(linker *link, md_token constructor, const char *name)
{
    buffer blob = buffer_create(link->memory);

    buffer_put_u16(&blob, 1);
    buffer_put_compressed(&blob, (uint32_t)strlen(name));
    buffer_put_text(&blob, name);
    buffer_put_u16(&blob, 0);
    shared_row(link, TABLE_CUSTOM_ATTRIBUTE,
               CELLS(make_token(TABLE_ASSEMBLY, 1), constructor,
                     builder_add_blob(&link->md, link_bytes(link, &blob))));
}

void check_outside_assemblies(linker *link)
{
    const uint32_t count = builder_row_count(&link->md, TABLE_ASSEMBLY_REF);
    hash_map folders = {0};
    md_token constructor = 0;

    if (!link_is_assembly(link) || !has_several_units(link)) {
        return;
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_entry(link, &folders,
                   span_of_text(link_checked(
                       link, path_folder(link->memory, link->managed_inputs.items[i]->name))));
    }
    for (uint32_t row = 1; row <= count; row++) {
        const char *name = link_format(
            link, "%s",
            cell_text(link, COL_ASSEMBLY_REF_Name, make_token(TABLE_ASSEMBLY_REF, row)));
        module_file outsider;

        if (!open_outsider(link, &folders, name, &outsider)) {
            continue;
        }
        LINK_PUSH(link, &link->read_paths, outsider.path);
        warn_of_second_copy(link, &outsider);
        if (loses_friend(link, &outsider.md)) {
            constructor = constructor != 0 ? constructor : access_constructor(link);
            if (constructor != 0) {
                keep_access(link, constructor, name);
            }
        }
    }
}
