/* Lists the symbols that native files define. */
#ifndef ICALLGEN_OBJECTS_H
#define ICALLGEN_OBJECTS_H

#include "base/error.h"
#include "base/vector.h"

typedef struct {
    const char *name;
    const char *file; /* "natives.o", or "libgame.a(natives.o)". */
} native_symbol;

typedef VECTOR(native_symbol) symbol_vector;

/* Appends the global definitions whose names contain part, from an ELF object, program or shared
 * object, a COFF object, or an archive. Messages name the file. */
clr_status objects_read_symbols(arena *memory, const char *path, const char *part,
                                symbol_vector *symbols, clr_error *error);

#endif
