/* A whole link. File 0 is the response file, which names the others. */
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    char libraries[] = "/LIBPATH:" FUZZ_FRAMEWORK;
    char *arguments[] = {"clrlink", libraries, "@0.rsp", NULL};

    (void)memory;
    (void)input;
    program_main((int)COUNT_OF(arguments) - 1, arguments);
}
