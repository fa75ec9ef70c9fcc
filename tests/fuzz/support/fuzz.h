/* What the fuzz targets share. See docs/fuzzing.md. */
#ifndef FUZZ_H
#define FUZZ_H

#include "base/file.h"

#define FUZZ_FRAMEWORK "/usr/lib/mono/4.5"

/* libFuzzer's entry point. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each target defines this. What it allocates from memory is released after it. */
void fuzz_target(arena *memory, byte_span input);

/* The main() of the program under test, renamed. */
int program_main(int argc, char **argv);

/* Stops the run, as a crash does, if a promise was broken. */
void fuzz_require(bool holds, const char *promise);

/* Reads both ends of a span, so that ASan sees one that leaves its file. */
void fuzz_touch(byte_span bytes);

/* Makes input the only files that the code under test can open, besides mscorlib.dll. It is cut at
 * each "<next file>", and the pieces are named 0, 1, ... 9, with any extension. */
void fuzz_set_files(byte_span input);

#endif
