/* Response files and the linker's switches. File 0 is also read as a module-definition file. */
#include "fuzz.h"
#include "options/options.h"

void fuzz_target(arena *memory, byte_span input)
{
    const char *const given[] = {"@0.rsp"};
    clr_error error = {0};
    text_vector arguments = {0};
    link_options options = {0};
    link_options defined = {0};
    buffer text = buffer_create(memory);
    uint32_t line = 0;

    if (arguments_expand(memory, COUNT_OF(given), given, &arguments, &error) == CLR_OK) {
        for (size_t i = 0; i < arguments.count; i++) {
            options_apply(memory, &options, arguments.items[i], NULL, &error);
        }
        options_check(&options, &error);
    }
    buffer_put(&text, input.bytes, input.size);
    options_apply_definitions(memory, &defined, "0.def", buffer_text(&text), &line, &error);
}
