/* PE headers and directories, and replacing an image's resources. */
#include "fuzz.h"
#include "pe/directories.h"
#include "pe/resource_update.h"

void fuzz_target(arena *memory, byte_span input)
{
    clr_error error = {0};
    pe_image image;
    cli_header cli;
    pe_dll_import_list imports = {0};
    image_export_list exports = {0};
    image_fixup_list fixups = {0};
    resource_list resources = {0};
    resource_update update;

    if (pe_read(input, &image, &error) != CLR_OK) {
        return;
    }
    pe_read_imports(memory, &image, &imports, &error);
    pe_read_exports(memory, &image, &exports, &error);
    if (pe_read_cli_header(&image, &cli, &error) == CLR_OK) {
        pe_read_fixups(memory, &image, &cli, &fixups, &error);
    }
    if (resources_read_image(memory, &image, "input", &resources, &error) == CLR_OK &&
        pe_replace_resources(memory, &image, &resources, &update, &error) == CLR_OK) {
        fuzz_require(pe_read(update.file, &image, &error) == CLR_OK, "an updated image reads");
    }
}
