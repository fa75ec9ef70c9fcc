/* The PE and CLI headers. What no switch sets comes from the primary assembly, or is link.exe's
 * default. */
#include "names/symbols.h"
#include "output/output.h"

enum {
    FILE_ALIGNMENT = 0x200,
    PAGE_SIZE = 0x1000,
    IL_ONLY_SECTION_ALIGNMENT = 0x2000, /* ECMA-335 II.25.2.3.2. */
    DEFAULT_RESERVE = 0x100000,
    IMAGE_VERSION_FIELD = 44, /* In the optional header. */
    SUBSYSTEM_VERSION_FIELD = 48,
    STACK_RESERVE_FIELD = 72,
    WIDE_TLS_DIRECTORY_SIZE = 40,
    TLS_DIRECTORY_SIZE = 24,
    WIDE_LOAD_FLAGS_FIELD = 78, /* In the load configuration. */
    LOAD_FLAGS_FIELD = 54,
};

static uint16_t flag_if(choice setting, bool by_default, uint16_t flag)
{
    return (setting == CHOICE_DEFAULT ? by_default : setting == CHOICE_YES) ? flag : 0;
}

static bool primary_has_flags(const linker *link, uint32_t flags)
{
    return link->primary != NULL && (link->primary->module->cli.flags & flags) == flags;
}

static const pe_image *primary_image(const linker *link)
{
    return link->primary == NULL ? NULL : &link->primary->module->image;
}

/* Says whether the primary assembly's flags for wide addresses were set for an image this wide. */
static bool inherits_address_flags(const linker *link)
{
    return link->primary != NULL &&
           (link_pointer_size(link) == 4 || link->primary->machine == link->machine);
}

static uint16_t file_characteristics(const linker *link)
{
    const bool is_large_by_default =
        inherits_address_flags(link)
            ? (primary_image(link)->characteristics & PE_FILE_LARGE_ADDRESS_AWARE) != 0
            : link->machine != MACHINE_X86;

    return PE_FILE_EXECUTABLE | (link->kind == OUTPUT_PROGRAM ? 0 : PE_FILE_DLL) |
           (link->machine == MACHINE_X86 ? PE_FILE_32BIT_MACHINE : 0) |
           flag_if(link->options.fixed, false, PE_FILE_RELOCS_STRIPPED) |
           flag_if(link->options.large_addresses, is_large_by_default, PE_FILE_LARGE_ADDRESS_AWARE);
}

/* Returns the DllCharacteristics that the output has where no switch says otherwise. */
static uint16_t usual_characteristics(const linker *link)
{
    const uint16_t high_entropy = link_pointer_size(link) == 8 ? PE_DLL_HIGH_ENTROPY_VA : 0;

    if (link->primary != NULL) {
        return primary_image(link)->dll_characteristics |
               (inherits_address_flags(link) ? 0 : high_entropy);
    }
    return PE_DLL_DYNAMIC_BASE | PE_DLL_NX_COMPATIBLE | PE_DLL_NO_SEH | high_entropy |
           (link->kind == OUTPUT_PROGRAM ? PE_DLL_TERMINAL_SERVER_AWARE : 0);
}

/* For a switch such as /ALLOWBIND, whose flag says the opposite. */
static choice opposite(choice setting)
{
    return setting == CHOICE_DEFAULT ? setting : setting == CHOICE_YES ? CHOICE_NO : CHOICE_YES;
}

static uint16_t dll_characteristics(const linker *link)
{
    const link_options *options = &link->options;
    const choice dynamic_base = options->fixed == CHOICE_YES ? CHOICE_NO : options->dynamic_base;
    const bool cannot_be_high = dynamic_base == CHOICE_NO || options->large_addresses == CHOICE_NO;
    const struct {
        choice setting;
        uint16_t flag;
    } flags[] = {
        {dynamic_base, PE_DLL_DYNAMIC_BASE},
        {options->high_entropy == CHOICE_DEFAULT && cannot_be_high ? CHOICE_NO
                                                                   : options->high_entropy,
         PE_DLL_HIGH_ENTROPY_VA},
        {options->no_execute, PE_DLL_NX_COMPATIBLE},
        {options->app_container, PE_DLL_APP_CONTAINER},
        {options->terminal_server, PE_DLL_TERMINAL_SERVER_AWARE},
        {opposite(options->allows_isolation), PE_DLL_NO_ISOLATION},
        {opposite(options->allows_binding), PE_DLL_NO_BIND},
        {link->type == IMAGE_IJW ? CHOICE_NO : CHOICE_DEFAULT, PE_DLL_NO_SEH},
    };
    const uint16_t usual = usual_characteristics(link);
    uint16_t result = 0;

    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        result |= flag_if(flags[i].setting, (usual & flags[i].flag) != 0, flags[i].flag);
    }
    return result;
}

static uint64_t image_base(const linker *link)
{
    if (link->options.base != 0) {
        return link->options.base;
    }
    if (link_pointer_size(link) == 8 && link->options.large_addresses != CHOICE_NO) {
        return link->kind == OUTPUT_PROGRAM ? UINT64_C(0x140000000) : UINT64_C(0x180000000);
    }
    return link->kind == OUTPUT_PROGRAM ? 0x400000 : 0x10000000;
}

static pe_allocation allocation(pe_allocation wanted, uint64_t reserve)
{
    reserve = wanted.reserve != 0 ? wanted.reserve : reserve;
    return (pe_allocation){reserve,
                           wanted.commit != 0 ? wanted.commit : MIN_OF(reserve, PAGE_SIZE)};
}

/* Returns four bytes of the primary assembly's optional header, or 0 if there is none. */
static uint32_t inherited_field(const linker *link, size_t offset)
{
    const pe_image *image = primary_image(link);

    return image == NULL ? 0 : load_u32(image->file.bytes + image->optional_header_offset + offset);
}

static uint64_t inherited_stack(const linker *link)
{
    const uint32_t size = inherited_field(link, STACK_RESERVE_FIELD);

    return size != 0 ? size : DEFAULT_RESERVE;
}

static pe_version choose_version(const linker *link, pe_version wanted, size_t field)
{
    const uint32_t inherited = inherited_field(link, field);

    return wanted.major != 0 || wanted.minor != 0
               ? wanted
               : (pe_version){(uint16_t)inherited, (uint16_t)(inherited >> 16)};
}

static pe_version subsystem_version(const linker *link)
{
    const pe_version wanted = link->options.subsystem_version;
    const pe_version oldest = {link_pointer_size(link) == 8 || link->type == IMAGE_IJW ? 6 : 4, 0};
    const pe_version version = choose_version(link, wanted, SUBSYSTEM_VERSION_FIELD);
    const bool is_as_primary = inherits_address_flags(link) && link->type != IMAGE_IJW;

    return version.major != 0 &&
                   (wanted.major != 0 || is_as_primary || version.major >= oldest.major)
               ? version
               : oldest;
}

static void check_options(linker *link)
{
    const link_options *options = &link->options;

    if (link_pointer_size(link) == 4 && options->base > UINT32_MAX) {
        link_error(link, NULL, LNK_BASE_TOO_HIGH, "/BASE is too high for a 32-bit image");
    }
    if (options->fixed == CHOICE_YES &&
        (options->dynamic_base == CHOICE_YES ||
         (link->type != IMAGE_IJW && link->kind != OUTPUT_PROGRAM))) {
        link_error(link, NULL, LNK_SWITCH_CLASH, "/FIXED cannot be used %s",
                   options->dynamic_base == CHOICE_YES ? "with /DYNAMICBASE"
                                                       : "for an IL-only DLL");
    }
    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        if (options->safe_seh == CHOICE_YES && input->machine == MACHINE_X86 &&
            input->type == IMAGE_IJW && (input->features & FEATURE_SAFE_SEH) == 0) {
            link_error(link, input->name, LNK_UNSAFE_HANDLERS,
                       "it was not compiled for safe exception handlers\n"
                       "  fix: link with /SAFESEH:NO");
        }
    }
}

void start_headers(linker *link)
{
    const link_options *options = &link->options;
    const bool is_wide = link_pointer_size(link) == 8;

    check_options(link);
    link->layout.headers = (pe_headers){
        .machine = link->machine == MACHINE_UNKNOWN ? MACHINE_X86 : (uint16_t)link->machine,
        .characteristics = file_characteristics(link),
        .subsystem = link->subsystem,
        .dll_characteristics = dll_characteristics(link),
        .is_pe32_plus = is_wide,
        .image_version = choose_version(link, options->image_version, IMAGE_VERSION_FIELD),
        .subsystem_version = subsystem_version(link),
        .image_base = image_base(link),
        .stack = allocation(options->stack, inherited_stack(link)),
        .heap = allocation(options->heap, DEFAULT_RESERVE),
        .section_alignment = link->type == IMAGE_IJW ? PAGE_SIZE : IL_ONLY_SECTION_ALIGNMENT,
        .file_alignment = options->file_alignment != 0 ? options->file_alignment : FILE_ALIGNMENT,
    };
}

/* Verifiable code runs at any width, unless an image among the inputs said otherwise. */
static bool needs_32_bits(const linker *link)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];

        if (!input->is_from_cpp && input->machine == MACHINE_X86) {
            return true;
        }
    }
    return link->machine == MACHINE_X86 && link->type != IMAGE_SAFE;
}

static uint32_t cli_flags(const linker *link)
{
    const uint32_t preferred = CLI_32BIT_REQUIRED | CLI_32BIT_PREFERRED;
    const bool prefers_32_bits =
        link->options.type == REQUEST_SAFE_32BIT_PREFERRED ||
        (link->kind == OUTPUT_PROGRAM && link->machine == MACHINE_UNKNOWN &&
         primary_has_flags(link, preferred));

    return (link->type == IMAGE_IJW ? 0U : CLI_IL_ONLY) |
           (needs_32_bits(link) ? CLI_32BIT_REQUIRED
            : prefers_32_bits   ? preferred
                                : 0) |
           (link->assembly.key != NULL ? CLI_STRONG_NAME_SIGNED : 0U) |
           (link->native_entry_point != NULL ? CLI_NATIVE_ENTRY_POINT : 0U);
}

static pe_range chunk_range(const chunk *piece)
{
    return piece == NULL || piece->size == 0 ? (pe_range){0} : (pe_range){piece->rva, piece->size};
}

static pe_range group_range(const linker *link, const char *name)
{
    const chunk_group *group = find_group(link, name);

    return group == NULL ? (pe_range){0} : group->range;
}

static void store_range(uint8_t *out, pe_range range)
{
    store_u32(out, range.rva);
    store_u32(out + 4, range.size);
}

/* ECMA-335 II.25.3.3. */
static void write_cli_header(const linker *link, uint8_t *out)
{
    const bool is_for_first_runtime = strncmp(link->arranged.version, "v1.", 3) == 0;

    store_u32(out, CLI_HEADER_SIZE);
    store_u16(out + 4, 2);
    store_u16(out + 6, is_for_first_runtime ? 0 : 5);
    store_range(out + 8, chunk_range(link->layout.metadata));
    store_u32(out + 16, cli_flags(link));
    store_u32(out + 20, link->native_entry_point != NULL
                            ? symbol_rva(link->native_entry_point)
                            : token_map_get(&link->tokens, link->entry_point));
    store_range(out + 24, chunk_range(link->layout.resource_data));
    store_range(out + 32, chunk_range(link->layout.signature));
    store_range(out + 48, group_range(link, FIXUP_SECTION));
}

/* A C runtime defines these directories as variables. A load configuration starts with its size. */
static pe_range variable_range(linker *link, const char *name, uint32_t size)
{
    const global_name *global = link->type == IMAGE_IJW ? find_c_symbol(link, name) : NULL;
    const chunk *piece = global == NULL ? NULL : symbol_chunk(global->definition);
    byte_span first = {0};

    if (piece == NULL || !piece->is_live ||
        !span_slice(piece->data, global->definition->value, MAX_OF(size, 4), &first)) {
        return (pe_range){0};
    }
    return (pe_range){symbol_rva(global->definition), size != 0 ? size : load_u32(first.bytes)};
}

static pe_range section_range(const linker *link, const char *name)
{
    for (uint32_t i = 0; i < link->layout.headers.section_count; i++) {
        const section_header *section = &link->layout.headers.sections[i];

        if (strcmp(section->name, name) == 0) {
            return (pe_range){section->virtual_address, section->virtual_size};
        }
    }
    return (pe_range){0};
}

/* /MERGE may have moved the unwind table into another section, where its groups stay together. */
static pe_range unwind_table_range(const linker *link)
{
    pe_range table = {0};

    for (size_t i = 0; i < link->layout.groups.count; i++) {
        const chunk_group *group = &link->layout.groups.items[i];

        if (group_is_part_of(group, ".pdata") && group->range.size != 0) {
            table.rva = table.size == 0 ? group->range.rva : table.rva;
            table.size = group->range.rva + group->range.size - table.rva;
        }
    }
    return table;
}

/* The loader aligns each thread's copy of the variables as the directory's last field says. */
static void store_tls_alignment(const linker *link, uint8_t *file)
{
    const pe_range directory = link->layout.headers.directories[DIRECTORY_TLS];
    uint32_t alignment = 1;

    if (directory.size == 0) {
        return;
    }
    for (size_t i = 0; i < link->layout.groups.count; i++) {
        const chunk_group *group = &link->layout.groups.items[i];

        for (size_t j = 0; group_is_part_of(group, ".tls") && j < group->chunks.count; j++) {
            alignment = MAX_OF(alignment, coff_alignment(group->chunks.items[j]->characteristics));
        }
    }

    uint8_t *field = file + link_file_offset(link, directory.rva) + directory.size - 4;
    store_u32(field, (load_u32(field) & ~SECTION_ALIGNMENT_MASK) | coff_alignment_flags(alignment));
}

static void store_dependent_load_flags(linker *link, uint8_t *file)
{
    const uint32_t field =
        link->layout.headers.is_pe32_plus ? WIDE_LOAD_FLAGS_FIELD : LOAD_FLAGS_FIELD;
    const uint32_t size = field + (uint32_t)sizeof(uint16_t);

    if (link->options.dependent_load_flags == 0) {
        return;
    }

    const pe_range table = variable_range(link, "_load_config_used", size);
    if (link->type != IMAGE_IJW) {
        link_warning(link, NULL, LNK_SWITCH_IGNORED,
                     "/DEPENDENTLOADFLAG is ignored, since an IL-only image has no native imports");
    } else if (table.size == 0 ||
               link->layout.headers.directories[DIRECTORY_LOAD_CONFIG].size < size) {
        link_error(link, NULL, LNK_SWITCH_CLASH,
                   "/DEPENDENTLOADFLAG needs a _load_config_used of at least %u bytes", size);
    } else {
        store_u16(file + link_file_offset(link, table.rva) + field,
                  link->options.dependent_load_flags);
    }
}

void write_headers(linker *link, uint8_t *file)
{
    pe_headers *headers = &link->layout.headers;
    pe_range *directories = headers->directories;

    headers->entry_point = symbol_rva(link->layout.loader_stub);
    directories[DIRECTORY_EXPORT] = group_range(link, EXPORT_SECTION);
    directories[DIRECTORY_IMPORT] = group_range(link, IMPORT_DESCRIPTOR_SECTION);
    directories[DIRECTORY_DELAY_IMPORT] = group_range(link, DELAY_DESCRIPTOR_SECTION);
    directories[DIRECTORY_IAT] = group_range(link, IMPORT_ADDRESS_SECTION);
    directories[DIRECTORY_RESOURCE] = section_range(link, ".rsrc");
    directories[DIRECTORY_EXCEPTION] = unwind_table_range(link);
    directories[DIRECTORY_BASE_RELOCATION] = section_range(link, ".reloc");
    directories[DIRECTORY_TLS] = variable_range(
        link, "_tls_used", headers->is_pe32_plus ? WIDE_TLS_DIRECTORY_SIZE : TLS_DIRECTORY_SIZE);
    store_tls_alignment(link, file);
    directories[DIRECTORY_LOAD_CONFIG] = variable_range(link, "_load_config_used", 0);
    store_dependent_load_flags(link, file);
    directories[DIRECTORY_CLI] = chunk_range(link->layout.cli_header);
    if (link->debug.directory != NULL) {
        const uint32_t rva = link->debug.directory->rva;

        directories[DIRECTORY_DEBUG] =
            (pe_range){rva, (uint32_t)link->debug.entry_count * DEBUG_ENTRY_SIZE};
        pe_write_debug_directory(link->debug.entries, link->debug.entry_count, rva, file,
                                 link_file_offset(link, rva));
    }
    pe_write_headers(headers, file);
    write_cli_header(link, file + link_file_offset(link, link->layout.cli_header->rva));
}

const chunk_group *find_group(const linker *link, const char *name)
{
    for (size_t i = 0; i < link->layout.groups.count; i++) {
        if (strcmp(link->layout.groups.items[i].name, name) == 0) {
            return &link->layout.groups.items[i];
        }
    }
    return NULL;
}
