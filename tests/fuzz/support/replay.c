/* Usage: fuzz_TARGET COUNT FILE...
 * Stands in for libFuzzer in ordinary builds. Runs each file, then COUNT damaged copies of it, the
 * same on every machine. Each input is first saved as ./last-input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum {
    INPUT_CAPACITY = 1 << 20,
    MOST_CHANGES = 8,
};

static void run(const uint8_t *input, size_t size)
{
    FILE *saved = fopen("last-input", "wb");

    fuzz_require(saved != NULL && fwrite(input, 1, size, saved) == size && fclose(saved) == 0,
                 "last-input can be written");
    LLVMFuzzerTestOneInput(input, size);
}

static size_t below(unsigned short state[3], size_t bound)
{
    return (size_t)nrand48(state) % bound;
}

static void run_damaged(const uint8_t *original, size_t size, unsigned short state[3])
{
    const size_t kept = below(state, 8) == 0 ? 1 + below(state, size) : size;
    uint8_t *copy = malloc(kept);

    if (copy == NULL) {
        abort();
    }
    memcpy(copy, original, kept);
    for (size_t left = 1 + below(state, MOST_CHANGES); left > 0; left--) {
        uint8_t *byte = &copy[below(state, kept)];
        const size_t choices[] = {0, UINT8_MAX, *byte + 1U, *byte - 1U, below(state, 256)};

        *byte = (uint8_t)choices[below(state, COUNT_OF(choices))];
    }
    run(copy, kept);
    free(copy);
}

int main(int argc, char **argv)
{
    static uint8_t content[INPUT_CAPACITY];

    fuzz_require(argc > 2, "a count and a file are given");
    for (int i = 2; i < argc; i++) {
        unsigned short state[3] = {3, 3, 5};
        FILE *file = fopen(argv[i], "rb");
        const size_t size = file != NULL ? fread(content, 1, sizeof content, file) : 0;

        if (size == 0 || size == sizeof content || fclose(file) != 0) {
            fprintf(stderr, "%s: is unreadable, empty or too large\n", argv[i]);
            return EXIT_FAILURE;
        }
        run(content, size);
        for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
            run_damaged(content, size, state);
        }
    }
    return EXIT_SUCCESS;
}
