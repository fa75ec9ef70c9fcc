/* COFF objects: read, and written back. */
#include "pe/coff.h"
#include "fuzz.h"

void fuzz_target(arena *memory, byte_span input)
{
    clr_error error = {0};
    coff_object object;
    buffer output = buffer_create(memory);

    if (coff_is_object(input) && coff_read(memory, input, &object, &error) == CLR_OK) {
        coff_write(&object, &output, &error);
    }
}
