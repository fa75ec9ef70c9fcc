/* clrlink's entry point. */
#include "base/switches.h"
#include "dump/dump.h"

int main(int argc, char **argv)
{
    diagnostic_sink sink = diagnostic_printer("clrlink");
    arena memory = {0};
    text_vector arguments = {0};
    exit_status status = EXIT_BAD_CALL;
    clr_error error;

    if (arguments_expand(&memory, (size_t)argc - 1, (const char *const *)argv + 1, &arguments,
                         &error) == CLR_OK) {
        status = dump_main(&arguments, &sink);
    } else {
        diagnose_error(&sink, NULL, "LNK1104", &error);
    }
    arena_destroy(&memory);
    return (int)status;
}
