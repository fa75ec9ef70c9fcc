/* The entry point of every fuzz target. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

void fuzz_require(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

void fuzz_touch(byte_span bytes)
{
    if (bytes.size > 0) {
        const volatile uint8_t *first = bytes.bytes;

        (void)first[0];
        (void)first[bytes.size - 1];
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const byte_span input = {data, size};
    arena memory = {0};

    optind = 0; /* Has getopt_long start afresh. */
    fuzz_set_files(input);
    fuzz_target(&memory, input);
    arena_destroy(&memory);
    return 0;
}
