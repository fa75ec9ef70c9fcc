/* The rows and chunks through which managed and native code call each other. */
#include <strings.h>

#include "base/path.h"
#include "crt/emit.h"
#include "crt/transitions.h"
#include "names/symbols.h"
#include "pe/directories.h"

static bool is_system_dll(linker *link, const char *dll)
{
    static const char *const names[] = {
        "advapi32", "bcrypt",   "cfgmgr32", "comctl32",   "comdlg32", "crypt32",  "dbghelp",
        "dwmapi",   "gdi32",    "imm32",    "iphlpapi",   "kernel32", "mpr",      "mswsock",
        "ncrypt",   "netapi32", "ntdll",    "kernelbase", "ole32",    "oleaut32", "psapi",
        "rpcrt4",   "secur32",  "setupapi", "shell32",    "shlwapi",  "user32",   "userenv",
        "uxtheme",  "version",  "winhttp",  "wininet",    "winmm",    "winspool", "wintrust",
        "ws2_32",   "wsock32",  "wtsapi32",
    };
    const char *stem = link_checked(link, path_stem(link->memory, dll));

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(stem, names[i]) == 0) {
            return true;
        }
    }
    return strncasecmp(stem, "api-ms-win-core-", strlen("api-ms-win-core-")) == 0;
}

static uint32_t last_error_flag(linker *link, const char *dll)
{
    const last_error_scope scope = link->options.last_error;

    return scope == LAST_ERROR_NONE || (scope == LAST_ERROR_SYSTEM && !is_system_dll(link, dll))
               ? 0
               : PINVOKE_LAST_ERROR;
}

void apply_last_error(linker *link)
{
    for (uint32_t row = 1; link->options.last_error != LAST_ERROR_GENERATED &&
                           row <= builder_row_count(&link->md, TABLE_IMPL_MAP);
         row++) {
        const md_token map = make_token(TABLE_IMPL_MAP, row);
        const char *dll =
            cell_text(link, COL_MODULE_REF_Name, cell(link, COL_IMPL_MAP_ImportScope, map));

        builder_set(&link->md, COL_IMPL_MAP_MappingFlags, map,
                    cell(link, COL_IMPL_MAP_MappingFlags, map) | last_error_flag(link, dll));
    }
}

/* An x86 symbol shows its convention: _name, _name@4, @name@4, or for C++ a letter after "@@Y". */
static uint32_t convention_of_symbol(const char *name)
{
    if (name[0] == '?') {
        return strstr(name, "@@YG") != NULL ? PINVOKE_STDCALL : PINVOKE_CDECL;
    }
    if (name[0] == '@') {
        return PINVOKE_FASTCALL;
    }
    return strchr(name, '@') != NULL ? PINVOKE_STDCALL : PINVOKE_CDECL;
}

/* The runtime takes a transition for stdcall unless a modifier says otherwise. */
static uint32_t transition_signature(linker *link, md_token method, const char *symbol_name)
{
    const signature decoded = decode_signature(link, method);
    const uint32_t blob = member_signature(link, method);

    return link->machine == MACHINE_X86 && declared_convention(link, &decoded) == 0 &&
                   convention_of_symbol(symbol_name) == PINVOKE_CDECL
               ? signature_with_convention(link, blob, "CallConvCdecl")
               : blob;
}

static void make_unmanaged(linker *link, md_token method, uint32_t implementation)
{
    uint32_t flags = member_flags(link, method) | METHOD_ATTR_PINVOKE;

    if (link->options.checks_unmanaged_code != CHOICE_YES) {
        add_marker_attribute(link, method, "System.Security",
                             "SuppressUnmanagedCodeSecurityAttribute");
        flags |= METHOD_ATTR_HAS_SECURITY;
    }
    builder_set(&link->md, COL_METHOD_DEF_Flags, method, flags);
    builder_set(&link->md, COL_METHOD_DEF_ImplFlags, method,
                implementation | METHOD_IMPL_PRESERVE_SIG);
    row_info(link, method)->is_unresolved = false;
}

void bind_to_code(linker *link, md_token method, link_symbol *code, const char *symbol_name)
{
    builder_set(&link->md, COL_METHOD_DEF_Signature, method,
                transition_signature(link, method, symbol_name));
    make_unmanaged(link, method, METHOD_IMPL_NATIVE | METHOD_IMPL_UNMANAGED);
    row_info(link, method)->definition = code;
}

static uint32_t import_convention(linker *link, md_token method, const dll_import *entry)
{
    const signature decoded = decode_signature(link, method);
    const uint32_t declared = declared_convention(link, &decoded);

    if (declared != 0) {
        return declared;
    }
    if (decoded.convention == CONVENTION_VARARG) {
        return PINVOKE_CDECL;
    }
    return entry->machine == MACHINE_X86 ? convention_of_symbol(entry->symbol) : PINVOKE_WINAPI;
}

void bind_to_import(linker *link, md_token method, const link_import *import)
{
    const dll_import *entry = &import->entry;
    const uint32_t flags =
        import_convention(link, method, entry) | last_error_flag(link, entry->dll);
    uint32_t name = 0;
    uint32_t dll = 0;

    if (link->type == IMAGE_IJW) {
        bind_to_code(link, method, import->thunk, entry->symbol);
    } else {
        make_unmanaged(link, method, METHOD_IMPL_IL);
        name = add_text(link, entry->name != NULL ? entry->name
                                                  : link_format(link, "#%u", entry->ordinal));
        dll = add_text(link, entry->dll);
    }
    add_row(link, TABLE_IMPL_MAP, 0,
            CELLS(flags, method, name, shared_row(link, TABLE_MODULE_REF, CELLS(dll))));
}

void bind_to_data(linker *link, md_token field, link_symbol *data)
{
    row_info(link, field)->definition = data;
    row_info(link, field)->is_unresolved = false;
    symbol_chunk(data)->has_field_data = true;
}

link_symbol *make_pointer(linker *link, link_symbol *target)
{
    const uint32_t size = link_pointer_size(link);
    link_symbol *pointer = make_chunk(link, ".rdata", CHUNK_CONSTANT, size, (byte_span){0}, size);

    add_fix(link, pointer->chunk, 0, size == 8 ? FIX_ADDRESS_64 : FIX_ADDRESS_32, target);
    return pointer;
}

/* Lets the whole assembly into a type and those that enclose it. */
static void open_to_assembly(linker *link, const link_input *input, md_token type)
{
    while (type != 0) {
        const md_token merged = input->merged[TABLE_TYPE_DEF][token_row(type)];
        const uint32_t flags = cell(link, COL_TYPE_DEF_Flags, merged);
        uint32_t visibility = flags & TYPE_ATTR_VISIBILITY_MASK;

        if (visibility == TYPE_ATTR_NESTED_FAMILY) {
            visibility = TYPE_ATTR_NESTED_FAMILY_OR_ASSEMBLY;
        } else if (visibility == TYPE_ATTR_NESTED_PRIVATE ||
                   visibility == TYPE_ATTR_NESTED_FAMILY_AND_ASSEMBLY) {
            visibility = TYPE_ATTR_NESTED_ASSEMBLY;
        }
        builder_set(&link->md, COL_TYPE_DEF_Flags, merged,
                    (flags & ~(uint32_t)TYPE_ATTR_VISIBILITY_MASK) | visibility);
        type = input->enclosing_types[token_row(type)];
    }
}

void open_method_to_assembly(linker *link, md_token method)
{
    const merged_row *info = row_info(link, method);
    const uint32_t flags = member_flags(link, method);
    uint32_t access = flags & ACCESS_MASK;

    if (info->input == NULL || builder_owner(&link->md, method) == GLOBAL_TYPE_TOKEN) {
        return;
    }
    if (access == ACCESS_FAMILY) {
        access = ACCESS_FAMILY_OR_ASSEMBLY;
    } else if (access == ACCESS_PRIVATE || access == ACCESS_FAMILY_AND_ASSEMBLY) {
        access = ACCESS_ASSEMBLY;
    }
    builder_set(&link->md, COL_METHOD_DEF_Flags, method, (flags & ~(uint32_t)ACCESS_MASK) | access);
    open_to_assembly(link, info->input, md_parent(info->input->md, info->token));
}

/* .NET ends the process if an UnmanagedCallersOnly method is called from IL or through a vtable
 * fixup, yet a function pointer to it needs the attribute. So the name leads to a twin that has the
 * same body and no attribute. */
md_token named_entry_target(linker *link, md_token method)
{
    const merged_row original = *row_info(link, method);
    const uint32_t key[] = {TABLE_NONE, method};

    if (original.input == NULL || original.definition == NULL ||
        (member_flags(link, method) & METHOD_ATTR_STATIC) == 0 ||
        !input_row_has(original.input, original.token, ROLE_UNMANAGED_CALLERS_ONLY)) {
        return method;
    }

    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));
    if (entry->number == 0) {
        const uint32_t name = add_text(
            link, link_format(link, "<entry>%s", cell_text(link, COL_METHOD_DEF_Name, method)));
        const md_token twin = add_row(link, TABLE_METHOD_DEF, builder_owner(&link->md, method),
                                      CELLS(0, cell(link, COL_METHOD_DEF_ImplFlags, method),
                                            ACCESS_ASSEMBLY | METHOD_ATTR_STATIC, name,
                                            member_signature(link, method)));

        *row_info(link, twin) =
            (merged_row){.definition = original.definition, .is_optional = true};
        open_to_assembly(link, original.input, md_parent(original.input->md, original.token));
        entry->number = twin;
    }
    return (md_token)entry->number;
}

/* As MSVC does it: a jump through a slot that holds the method's token until the runtime, told by a
 * vtable fixup, puts an address there. */
link_symbol *make_native_entry(linker *link, md_token method, const char *symbol_name)
{
    const uint32_t size = link_pointer_size(link);
    const uint32_t blob = transition_signature(link, method, symbol_name);
    uint8_t *record = LINK_ARRAY(link, uint8_t, VTABLE_FIXUP_SIZE);

    if (blob != member_signature(link, method)) {
        const md_token adapter =
            add_global_method(link, link_format(link, "<entry>%s", symbol_name), blob);

        emit_forwarder(link, adapter, method);
        method = adapter;
    }
    store_u16(record + 4, 1);
    store_u16(record + 6, (size == 8 ? FIXUP_64BIT : FIXUP_32BIT) | FIXUP_KEEPING_DOMAIN);

    link_symbol *slot = make_chunk(link, ".data", CHUNK_VARIABLE, size, (byte_span){0}, size);
    link_symbol *fixup = make_chunk(link, FIXUP_SECTION, CHUNK_CONSTANT, 4,
                                    span_of(record, VTABLE_FIXUP_SIZE), VTABLE_FIXUP_SIZE);
    add_token_fix(link, slot->chunk, 0, method);
    add_fix(link, fixup->chunk, 0, FIX_RVA, slot);
    slot->chunk->first_associate = fixup->chunk;
    return make_jump(link, link->machine, slot);
}
