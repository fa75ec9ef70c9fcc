/* Checks that a manifest's dependencies can be loaded into the process of the image that holds it.
 */
#include <strings.h>

#include "base/file.h"
#include "manifest/tree.h"
#include "manifest/values.h"

static bool is_processor(const char *architecture)
{
    static const char *const processors[] = {"x86", "amd64", "arm", "arm64", "ia64"};

    for (size_t i = 0; architecture != NULL && i < COUNT_OF(processors); i++) {
        if (strcasecmp(architecture, processors[i]) == 0) {
            return true;
        }
    }
    return false;
}

clr_status manifest_check_machine(manifest *source, pe_machine machine, const char *image)
{
    const uint32_t start = step_start(source);
    const dependency_list list = list_dependencies(source, source->root);
    const char *own = architecture_name(machine);

    for (size_t i = 0; is_processor(own) && i < list.count; i++) {
        const xml_element *identity = list.items[i].identity;
        const char *wanted = element_get(identity, "processorArchitecture");

        if (!list.items[i].optional && is_processor(wanted) && strcasecmp(wanted, own) != 0) {
            report(source, SEVERITY_ERROR, CODE_REFUSED, identity->where,
                   "the dependency %s has the architecture %s, but %s is for %s\n"
                   "  fix: write processorArchitecture=\"*\"",
                   element_get(identity, "name"), wanted, image, own);
        }
    }
    return step_status(source, start);
}

/* An AnyCPU assembly has x86 in its header, but runs at the width of the system. */
static pe_machine process_machine(const pe_image *image)
{
    const uint32_t flags = CLI_IL_ONLY | CLI_32BIT_REQUIRED;
    cli_header cli;

    return image->machine == MACHINE_X86 && pe_read_cli_header(image, &cli, NULL) == CLR_OK &&
                   (cli.flags & flags) == CLI_IL_ONLY
               ? MACHINE_UNKNOWN
               : (pe_machine)image->machine;
}

clr_status manifest_check_image(manifest *source, const char *path)
{
    const uint32_t start = step_start(source);
    byte_span file = {0};
    pe_image image;
    const clr_status status = file_load(source->memory, path, FILE_SIZE_LIMIT, &file, NULL);

    if (have_memory(source, status != CLR_NO_MEMORY) && status == CLR_OK &&
        pe_read(file, &image, NULL) == CLR_OK) {
        manifest_check_machine(source, process_machine(&image), path);
    }
    return step_status(source, start);
}
