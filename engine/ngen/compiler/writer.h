/* Writes one function as C. Registers are variables, slots are arrays, and blocks are labels. */
#ifndef NGEN_COMPILER_WRITER_H
#define NGEN_COMPILER_WRITER_H

#include "ngen/compiler/compiler.h"

typedef struct {
    image_compiler *compiler;
    ir_function *function;
    buffer body;
    buffer preloads;    /* Loops read their symbols from variables. */
    u32_vector symbols; /* The words of its symbol list. */
    const char **texts; /* By value. */
    bool *is_preloaded;
    const ir_block *block;
    bool calls_managed_code;
    bool can_unwind;
    bool is_refused;
} c_writer;

/* These return C text that lasts as long as the function. */
const char *c_value(c_writer *w, ir_ref ref);
const char *c_symbol(c_writer *w, uint32_t kind, void *subject, uint32_t number);
const char *c_format(c_writer *w, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the statement that goes on with a pending exception. */
const char *c_unwind(c_writer *w);

void write_instruction(c_writer *w, const ir_instruction *instruction);

#endif
