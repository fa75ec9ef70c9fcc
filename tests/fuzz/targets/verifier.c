/* The verifier and the type system under it, through clrverify. */
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    char *arguments[] = {"clrverify", "-L", FUZZ_FRAMEWORK, "0.dll", NULL};

    (void)memory;
    (void)input;
    fuzz_require(program_main((int)COUNT_OF(arguments) - 1, arguments) <= 1,
                 "the input is blamed, not the call");
}
