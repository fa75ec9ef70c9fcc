/* Finds the inputs' core library, and names the types and members in it that the linker uses. */
#include <strings.h>

#include "merge/merge.h"

static md_token find_assembly_reference(const linker *link, const char *name)
{
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_ASSEMBLY_REF); row++) {
        const md_token reference = make_token(TABLE_ASSEMBLY_REF, row);

        if (strcasecmp(cell_text(link, COL_ASSEMBLY_REF_Name, reference), name) == 0) {
            return reference;
        }
    }
    return 0;
}

md_token core_library(linker *link)
{
    static const char *const names[] = {"System.Runtime", "System.Private.CoreLib", "mscorlib",
                                        "netstandard", "corlib"};
    static const uint8_t ecma_token[] = {0xB7, 0x7A, 0x5C, 0x56, 0x19, 0x34, 0xE0, 0x89};

    if (find_any_type(link, "System", "Object") != 0) {
        return 0;
    }
    /* The first input that names one decides: a portable library may refer to another. */
    for (uint32_t row = 1;
         link->merge.core_scope == 0 && row <= builder_row_count(&link->md, TABLE_ASSEMBLY_REF);
         row++) {
        const md_token reference = make_token(TABLE_ASSEMBLY_REF, row);

        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strcasecmp(cell_text(link, COL_ASSEMBLY_REF_Name, reference), names[i]) == 0) {
                link->merge.core_scope = reference;
            }
        }
    }
    if (link->merge.core_scope == 0) {
        const uint32_t key = builder_add_blob(&link->md, span_of(ecma_token, sizeof ecma_token));

        link->merge.core_scope = add_row(link, TABLE_ASSEMBLY_REF, 0,
                                         CELLS(4, 0, 0, 0, 0, key, add_text(link, "mscorlib")));
    }
    return link->merge.core_scope;
}

/* .NET keeps Marshal apart from the rest of what the linker calls. */
static md_token interop_library(linker *link, md_token core)
{
    static const char name[] = "System.Runtime.InteropServices";
    md_token reference = find_assembly_reference(link, name);
    uint32_t cells[TABLE_COLUMN_LIMIT] = {0};

    if (strcmp(cell_text(link, COL_ASSEMBLY_REF_Name, core), "System.Runtime") != 0) {
        return core;
    }
    if (reference == 0) {
        memcpy(cells, builder_row(&link->md, core), sizeof cells);
        reference = add_row(link, TABLE_ASSEMBLY_REF, 0, cells);
        builder_set(&link->md, COL_ASSEMBLY_REF_Name, reference, add_text(link, name));
    }
    return reference;
}

md_token core_type(linker *link, const char *name_space, const char *name)
{
    md_token scope = core_library(link);
    md_token type = scope == 0 ? find_any_type(link, name_space, name) : 0;

    if (scope != 0 && strcmp(name, "Marshal") == 0) {
        scope = interop_library(link, scope);
    }
    if (type == 0) {
        const uint32_t own_name = add_text(link, name);

        type = shared_row(link, TABLE_TYPE_REF,
                          CELLS(scope != 0 ? scope : make_token(TABLE_MODULE, 1), own_name,
                                add_text(link, name_space)));
        row_info(link, type)->is_unresolved = scope == 0;
    }
    return type;
}

md_token core_member(linker *link, md_token type, const char *name, uint32_t signature_blob)
{
    const uint32_t own_name = add_text(link, name);
    const bool is_local = token_table(type) == TABLE_TYPE_DEF;
    md_token member = is_local ? find_member(link, type, own_name, signature_blob) : 0;

    if (member == 0) {
        member = shared_row(link, TABLE_MEMBER_REF, CELLS(type, own_name, signature_blob));
        row_info(link, member)->is_unresolved = is_local;
    }
    return member;
}

void add_marker_attribute(linker *link, md_token parent, const char *name_space, const char *name)
{
    static const uint8_t no_arguments[] = {1, 0, 0, 0};
    const md_token type = core_type(link, name_space, name);

    if (!row_info(link, type)->is_unresolved) {
        const md_token constructor = core_member(link, type, ".ctor", make_signature(link, "iv"));

        shared_row(link, TABLE_CUSTOM_ATTRIBUTE,
                   CELLS(parent, constructor,
                         builder_add_blob(&link->md, span_of(no_arguments, sizeof no_arguments))));
    }
}
