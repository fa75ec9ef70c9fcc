/* The parts of /DUMP that show the PE or COFF container. */
#include <inttypes.h>

#include "base/switches.h"
#include "dump/dump.h"
#include "metadata/describe.h"
#include "pe/directories.h"
#include "pe/image_writer.h"

typedef struct {
    uint32_t bit;
    const char *name;
} flag_name;

/* Appends a labelled line of flags. names ends with a zero entry. */
static void put_flags(buffer *text, const char *label, uint32_t flags, const flag_name *names)
{
    buffer_format(text, "  %-20s 0x%08x", label, flags);
    for (; names->name != NULL; names++) {
        if ((flags & names->bit) != 0) {
            buffer_format(text, " %s", names->name);
        }
    }
    buffer_put_char(text, '\n');
}

static void put_range(buffer *text, const char *label, pe_range range)
{
    if (range.rva != 0) {
        buffer_format(text, "  %-20s 0x%08x, %u bytes\n", label, range.rva, range.size);
    }
}

static void put_section(buffer *text, uint32_t number, const char *name, uint32_t characteristics)
{
    buffer_format(text, "  %4u %c%c%c 0x%08x ", number, characteristics & SECTION_READ ? 'r' : '-',
                  characteristics & SECTION_WRITE ? 'w' : '-',
                  characteristics & SECTION_EXECUTE ? 'x' : '-', characteristics);
    dump_put_name(text, name);
}

static void put_image_headers(buffer *text, const pe_image *image)
{
    static const flag_name file_flags[] = {{PE_FILE_RELOCS_STRIPPED, "RELOCS_STRIPPED"},
                                           {PE_FILE_EXECUTABLE, "EXECUTABLE"},
                                           {PE_FILE_LARGE_ADDRESS_AWARE, "LARGE_ADDRESS_AWARE"},
                                           {PE_FILE_32BIT_MACHINE, "32BIT_MACHINE"},
                                           {PE_FILE_DLL, "DLL"},
                                           {0}};
    static const flag_name dll_flags[] = {{PE_DLL_HIGH_ENTROPY_VA, "HIGH_ENTROPY_VA"},
                                          {PE_DLL_DYNAMIC_BASE, "DYNAMIC_BASE"},
                                          {PE_DLL_NX_COMPATIBLE, "NX_COMPAT"},
                                          {PE_DLL_NO_ISOLATION, "NO_ISOLATION"},
                                          {PE_DLL_NO_SEH, "NO_SEH"},
                                          {PE_DLL_NO_BIND, "NO_BIND"},
                                          {PE_DLL_APP_CONTAINER, "APPCONTAINER"},
                                          {PE_DLL_TERMINAL_SERVER_AWARE, "TERMINAL_SERVER_AWARE"},
                                          {0}};
    static const char *const directories[DIRECTORY_COUNT] = {"exports",
                                                             "imports",
                                                             "resources",
                                                             "exceptions",
                                                             "certificates",
                                                             "relocations",
                                                             "debug",
                                                             "architecture",
                                                             "global pointer",
                                                             "thread storage",
                                                             "load configuration",
                                                             "bound imports",
                                                             "import addresses",
                                                             "delay imports",
                                                             "CLI header",
                                                             "reserved"};

    buffer_format(text, "  %-20s %s\n", "format", image->is_pe32_plus ? "PE32+" : "PE32");
    put_flags(text, "characteristics", image->characteristics, file_flags);
    put_flags(text, "DLL characteristics", image->dll_characteristics, dll_flags);
    buffer_format(text, "  %-20s %u%s\n", "subsystem", image->subsystem,
                  image->subsystem == SUBSYSTEM_CONSOLE   ? " (CONSOLE)"
                  : image->subsystem == SUBSYSTEM_WINDOWS ? " (WINDOWS)"
                                                          : "");
    buffer_format(text, "  %-20s 0x%08" PRIx64 "\n", "image base", image->image_base);
    buffer_format(text, "  %-20s 0x%08x\n", "entry point", image->entry_point);
    buffer_format(text, "  %-20s 0x%x, 0x%x in the file\n", "section alignment",
                  image->section_alignment, image->file_alignment);
    for (size_t i = 0; i < DIRECTORY_COUNT; i++) {
        put_range(text, directories[i], image->directories[i]);
    }
    buffer_put_text(text, "\nSections\n");
    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header section = pe_section(image, i);

        put_section(text, i + 1, section.name, section.characteristics);
        buffer_format(text, ": %u bytes at 0x%08x, file offset 0x%x\n", section.virtual_size,
                      section.virtual_address, section.raw_offset);
    }
}

static void put_object_headers(buffer *text, const coff_object *object)
{
    buffer_format(text, "  %-20s %s\n", "format", object->is_big ? "COFF (bigobj)" : "COFF");
    buffer_format(text, "  %-20s %u\n\nSections\n", "symbol records", object->symbol_count);
    for (uint32_t i = 0; i < object->section_count; i++) {
        const coff_section *section = &object->sections[i];

        put_section(text, i + 1, section->name, section->characteristics);
        buffer_format(text, ": %u bytes, %u relocations\n", section->size,
                      section->relocation_count);
    }
}

clr_status dump_headers(const dump_target *target)
{
    const uint16_t machine = target->is_image ? target->image.machine : target->object.machine;

    buffer_format(target->text, "\nHeaders\n  %-20s 0x%04x (%s)\n", "machine", machine,
                  machine_name((pe_machine)machine));
    if (target->is_image) {
        put_image_headers(target->text, &target->image);
    } else {
        put_object_headers(target->text, &target->object);
    }
    return CLR_OK;
}

static void put_member(const dump_target *target, md_token token)
{
    buffer_format(target->text, "0x%08x ", token);
    dump_put_name(target->text, token_description(target->memory, &target->module->md, token));
}

static void put_image_type(const dump_target *target)
{
    const link_input *input = target->input;
    const image_type type = input != NULL                    ? input->type
                            : image_is_mixed(target->module) ? IMAGE_IJW
                                                             : IMAGE_PURE;

    buffer_format(target->text, "  %-20s %s", "image type", image_type_name(type));
    if (input != NULL && input->type_reason != NULL) {
        buffer_put_text(target->text, ": ");
        dump_put_name(target->text, input->type_reason);
    }
    buffer_put_char(target->text, '\n');
    if (input != NULL) {
        buffer_format(target->text, "  %-20s %s\n", "runs on", machine_name(input->machine));
    }
}

static clr_status put_cli_header(const dump_target *target, const cli_header *cli)
{
    static const flag_name flags[] = {{CLI_IL_ONLY, "ILONLY"},
                                      {CLI_32BIT_REQUIRED, "32BITREQUIRED"},
                                      {CLI_IL_LIBRARY, "IL_LIBRARY"},
                                      {CLI_STRONG_NAME_SIGNED, "STRONGNAMESIGNED"},
                                      {CLI_NATIVE_ENTRY_POINT, "NATIVE_ENTRYPOINT"},
                                      {CLI_32BIT_PREFERRED, "32BITPREFERRED"},
                                      {0}};
    buffer *text = target->text;
    image_fixup_list fixups = {0};

    put_flags(text, "flags", cli->flags, flags);
    if ((cli->flags & CLI_NATIVE_ENTRY_POINT) != 0) {
        buffer_format(text, "  %-20s native, at 0x%08x\n", "entry point", cli->entry_point);
    } else if (cli->entry_point != 0) {
        buffer_format(text, "  %-20s ", "entry point");
        put_member(target, cli->entry_point);
        buffer_put_char(text, '\n');
    }
    put_range(text, "metadata", cli->metadata);
    put_range(text, "resources", cli->resources);
    put_range(text, "strong name", cli->strong_name_signature);
    put_range(text, "ReadyToRun header", cli->native_header);
    TRY(pe_read_fixups(target->memory, &target->image, cli, &fixups, target->error));
    for (size_t i = 0; i < fixups.count; i++) {
        buffer_format(text, "  %-20s slot 0x%08x, type 0x%02x, ", "vtable fixup",
                      fixups.items[i].slot_rva, fixups.items[i].flags);
        put_member(target, fixups.items[i].token);
        buffer_put_char(text, '\n');
    }
    return CLR_OK;
}

clr_status dump_clr_header(const dump_target *target)
{
    buffer_put_text(target->text, "\nCLR header\n");
    if (target->module == NULL) {
        buffer_put_text(target->text, "  none: the file is native\n");
        return CLR_OK;
    }
    put_image_type(target);
    buffer_format(target->text, "  %-20s ", "runtime version");
    dump_put_name(target->text, target->module->md.version);
    buffer_put_char(target->text, '\n');
    if (!target->is_image) {
        buffer_format(target->text, "  %-20s 0x%08x\n", FEATURE_SYMBOL, target->input->features);
        return CLR_OK;
    }
    return put_cli_header(target, &target->module->cli);
}

/* Only the import table: a P/Invoke is bound by the runtime, and /METADATA shows it. */
clr_status dump_imports(const dump_target *target)
{
    pe_dll_import_list imports = {0};

    if (target->is_image) {
        TRY(pe_read_imports(target->memory, &target->image, &imports, target->error));
    }
    buffer_put_text(target->text, imports.count == 0 ? "\nImports\n  none\n" : "\nImports\n");
    for (size_t i = 0; i < imports.count; i++) {
        const pe_dll_import *entry = &imports.items[i];

        if (i == 0 || entry->dll != entry[-1].dll) {
            buffer_put_text(target->text, "  ");
            dump_put_name(target->text, entry->dll);
            buffer_put_char(target->text, '\n');
        }
        buffer_format(target->text, "    0x%08x ", entry->slot_rva);
        if (entry->name == NULL) {
            buffer_format(target->text, "ordinal %u", entry->ordinal);
        } else {
            dump_put_name(target->text, entry->name);
        }
        buffer_put_char(target->text, '\n');
    }
    return CLR_OK;
}

clr_status dump_exports(const dump_target *target)
{
    image_export_list exports = {0};

    if (target->is_image) {
        TRY(pe_read_exports(target->memory, &target->image, &exports, target->error));
    }
    buffer_put_text(target->text, exports.count == 0 ? "\nExports\n  none\n" : "\nExports\n");
    for (size_t i = 0; i < exports.count; i++) {
        const image_export *entry = &exports.items[i];

        buffer_format(target->text, "  %5u 0x%08x ", entry->ordinal, entry->rva);
        dump_put_name(target->text, entry->name == NULL ? "(no name)" : entry->name);
        buffer_put_char(target->text, '\n');
    }
    return CLR_OK;
}

static const char *storage_name(uint8_t storage_class)
{
    switch (storage_class) {
    case COFF_CLASS_EXTERNAL:
        return "external";
    case COFF_CLASS_STATIC:
        return "static";
    case COFF_CLASS_LABEL:
        return "label";
    case COFF_CLASS_FILE:
        return "file";
    case COFF_CLASS_WEAK_EXTERNAL:
        return "weak";
    case COFF_CLASS_TOKEN:
        return "token";
    default:
        return "other";
    }
}

static void put_symbol(const dump_target *target, uint32_t index)
{
    static const char *const special[] = {"UNDEF", "ABS", "DEBUG"};
    const coff_symbol *record = &target->object.symbols[index];
    const link_symbol *symbol = &target->input->symbols[index];
    buffer *text = target->text;

    buffer_format(text, "  %5u 0x%08x ", index, record->value);
    if (record->section > 0) {
        buffer_format(text, "SECT%-4d", record->section);
    } else {
        buffer_format(text, "%-8s", special[-record->section]);
    }
    buffer_format(text, " %-8s ", storage_name(record->storage_class));
    dump_put_name(text, record->name);
    if (symbol->kind == SYMBOL_IN_CHUNK && symbol->chunk->is_per_domain) {
        buffer_put_text(text, " (per-appdomain)");
    }
    if (symbol->kind == SYMBOL_IN_CHUNK && symbol->chunk->leader == symbol) {
        buffer_format(text, " (COMDAT %u)", symbol->chunk->selection);
    }
    if (symbol->token != 0) {
        buffer_put_text(text, " = ");
        put_member(target, symbol->token);
    }
    buffer_put_char(text, '\n');
}

clr_status dump_symbols(const dump_target *target)
{
    buffer_put_text(target->text,
                    target->object.symbol_count == 0 ? "\nSymbols\n  none\n" : "\nSymbols\n");
    for (uint32_t i = 0; i < target->object.symbol_count; i++) {
        if (target->object.symbols[i].name != NULL) {
            put_symbol(target, i);
        }
    }
    return CLR_OK;
}

clr_status dump_directives(const dump_target *target)
{
    text_vector directives = {0};

    if (target->input != NULL) {
        TRY(arguments_split(target->memory, target->input->directives, &directives, target->error));
    }
    buffer_put_text(target->text,
                    directives.count == 0 ? "\nDirectives\n  none\n" : "\nDirectives\n");
    for (size_t i = 0; i < directives.count; i++) {
        buffer_put_text(target->text, "  ");
        dump_put_name(target->text, directives.items[i]);
        buffer_put_char(target->text, '\n');
    }
    return CLR_OK;
}
