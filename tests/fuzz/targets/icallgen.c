/* A whole run of icallgen. The files are an assembly, its exclusions, its bindings and its typed
 * calls. */
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    char *runtime = input.size % 2 == 0 ? "--target=clrkit" : "--target=mono";
    char *arguments[] = {"icallgen",         "0.dll",           "--exclude=1.txt",
                         "--bindings=2.txt", "--calls=3.txt",   "--output=out.c",
                         "--header=out.h",   "--stubs=stubs.c", "-L",
                         FUZZ_FRAMEWORK,     runtime,           NULL};

    (void)memory;
    program_main((int)COUNT_OF(arguments) - 1, arguments);
}
