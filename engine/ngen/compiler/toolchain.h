/* Has the system's C compiler turn an image's pieces into one shared object. */
#ifndef NGEN_COMPILER_TOOLCHAIN_H
#define NGEN_COMPILER_TOOLCHAIN_H

#include "ngen/compiler/compiler.h"

typedef struct {
    const char *program;
    text_vector flags; /* They follow the usual ones. */
    uint32_t job_count;
    void (*progress)(const char *stage, size_t done, size_t total);
} toolchain;

/* Gives the object's bytes. The compiler prints its own messages. A signal that ends the program
 * first stops the compilers and removes their files. */
clr_status toolchain_build(arena *memory, const toolchain *tools, const text_vector *pieces,
                           byte_span *out, clr_error *error);

#endif
