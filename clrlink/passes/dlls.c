/* Lets a native DLL stand for its import library. */
#include "base/path.h"
#include "passes/load.h"
#include "pe/directories.h"

bool is_native_dll(byte_span content)
{
    pe_image image;

    return pe_is_image(content) && pe_read(content, &image, NULL) == CLR_OK &&
           image.directories[DIRECTORY_CLI].rva == 0 &&
           image.directories[DIRECTORY_EXPORT].rva != 0;
}

/* An address within the export directory is the name of another DLL's function. */
static bool is_data(const pe_image *image, uint32_t rva)
{
    const pe_range directory = image->directories[DIRECTORY_EXPORT];

    if (rva - directory.rva < directory.size) {
        return false;
    }
    for (uint32_t i = 0; i < image->section_count; i++) {
        const section_header section = pe_section(image, i);

        if (rva - section.virtual_address < section.virtual_size) {
            return (section.characteristics & SECTION_EXECUTE) == 0;
        }
    }
    return true;
}

void add_dll(linker *link, const char *path, byte_span content)
{
    image_export_list exports = {0};
    import_list imports = {0};
    pe_image image;

    if (!link_succeeded(link, pe_read(content, &image, &link->error), path, LNK_BAD_INPUT) ||
        !link_succeeded(link, pe_read_exports(link->memory, &image, &exports, &link->error), path,
                        LNK_BAD_INPUT)) {
        return;
    }
    /* An x86 DLL's names do not tell cdecl from stdcall, and a wrong guess corrupts the stack. */
    if (image.machine != MACHINE_X64) {
        link_error(link, path, LNK_BAD_INPUT,
                   "only an x64 DLL can stand for its import library, and this one is for %s\n"
                   "  fix: link its import library",
                   machine_name((pe_machine)image.machine));
        return;
    }
    for (size_t i = 0; i < exports.count; i++) {
        const image_export *export = &exports.items[i];

        if (export->name != NULL) {
            LINK_PUSH(link, &imports,
                      (dll_import){.dll = path_name(path),
                                   .name = export->name,
                                   .symbol = export->name,
                                   .machine = image.machine,
                                   .is_data = is_data(&image, export->rva)});
        }
    }
    add_import_list(link, path, imports);
}
