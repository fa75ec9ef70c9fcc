/* Metadata tables, signatures and method bodies, as clrlink /DUMP decodes them all. */
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    char *arguments[] = {"clrlink", "/DUMP", "/ALL", "/METADATA", "/IL", "0.dll", NULL};

    (void)memory;
    (void)input;
    fuzz_require(program_main((int)COUNT_OF(arguments) - 1, arguments) <= 1,
                 "the input is blamed, not the call");
}
