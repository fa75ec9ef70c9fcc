/* The symbols of ELF files and their archives, as icallgen --check reads them. */
#include "fuzz.h"
#include "icallgen/input/objects.h"

void fuzz_target(arena *memory, byte_span input)
{
    clr_error error = {0};
    symbol_vector symbols = {0};

    (void)input;
    objects_read_symbols(memory, "0.o", "t", &symbols, &error);
    for (size_t i = 0; i < symbols.count; i++) {
        fuzz_touch(span_of_text(symbols.items[i].name));
    }
}
