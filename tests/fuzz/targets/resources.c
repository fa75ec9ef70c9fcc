/* Win32 resources, as a .res file or as a section's tree: read, and written back. */
#include "pe/resources.h"
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    clr_error error = {0};
    resource_list list = {0};
    resource_list again = {0};
    buffer output = buffer_create(memory);
    const clr_status status = resources_is_res_file(input)
                                  ? resources_read_res_file(memory, input, "input", &list, &error)
                                  : resources_read_section(memory, input, "input", &list, &error);

    if (status == CLR_OK && resources_write(&list, 0, &output, &error) == CLR_OK) {
        resources_read_section(memory, buffer_span(&output), "output", &again, &error);
        fuzz_require(again.count == list.count, "written resources read back");
    }
}
