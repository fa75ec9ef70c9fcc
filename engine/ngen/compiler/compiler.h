/* Compiles an assembly, and what it can be seen to need, from the IR to C.
 *
 * It works in a domain that runs nothing, so that the IR assumes no initialiser has run. Running
 * out of memory is sticky. */
#ifndef NGEN_COMPILER_COMPILER_H
#define NGEN_COMPILER_COMPILER_H

#include "ngen/format.h"

typedef struct {
    const char *name; /* The C name of the image, which also starts all its other names. */
    bool is_one_piece;
    void (*progress)(const char *stage, size_t done, size_t total); /* May be NULL. */
} image_options;

typedef struct {
    text_vector pieces; /* Translation units. */
    uint32_t method_count;
    uint32_t omitted_count; /* They use something that cannot be found, or that C cannot say. */
} image_source;

/* Needs the lock of the module's domain. */
clr_status compile_image(arena *memory, cli_module *module, const image_options *options,
                         image_source *out, clr_error *error);

/* The rest is shared by this folder's files. */

#define NO_ENTITY UINT32_MAX

/* A C prototype, as a code for the result and for each parameter. A code is a machine type, or for
 * a struct STRUCT_CODE, the flags below and its size. */
typedef struct {
    uint32_t count; /* With the result. */
    const uint32_t *codes;
} c_prototype;

enum {
    STRUCT_CODE = 1 << 30,
    FIRST_WORD_IS_FLOAT = 1 << 29,
    SECOND_WORD_IS_FLOAT = 1 << 28,
    STRUCT_SIZE_MASK = (1 << 28) - 1,
};

typedef struct {
    runtime_method *method;
    uint32_t entity;
    uint32_t prototype;
    bool is_called; /* Directly, so it needs a C function even if it is omitted. */
    bool is_compiled;
    bool must_keep_frame;
} wanted_method;

/* A translation unit that is being written, and the numbers of what it must declare. */
typedef struct {
    buffer text;
    hash_map functions;
    hash_map prototypes;
} c_piece;

typedef struct {
    arena *memory;
    const image_options *options;
    clr_domain *domain;
    bool has_failed;

    VECTOR(cli_module *) inputs;
    u32_vector words;
    hash_map entities;
    hash_map places; /* From an image_symbol's last three words. */
    uint32_t table_size;
    u32_vector host_calls;

    VECTOR(wanted_method) methods;
    hash_map method_numbers;
    hash_map seen; /* The classes and virtual methods that have been noted. */
    hash_map
        families; /* From a type's definition to the classes and virtual calls that meet there. */

    VECTOR(c_prototype) prototypes;
    hash_map prototype_numbers;
    c_piece piece;
    text_vector pieces;
} image_compiler;

/* entities.c. These give NO_ENTITY for what cannot be named. */
uint32_t input_number(image_compiler *c, cli_module *module);
uint32_t code_entity(image_compiler *c, const runtime_method *method);

/* Gives the symbol its entity and its place in the table. */
bool name_symbol(image_compiler *c, uint32_t kind, void *subject, uint32_t number,
                 image_symbol *out);

/* Returns the place in the words of a new list. */
uint32_t add_symbol_list(image_compiler *c, const uint32_t *symbols, size_t word_count);

/* Returns the entry for a key, which is copied, and says whether it is new. NULL is a failure. */
map_entry *intern(image_compiler *c, hash_map *map, const void *key, size_t size, bool *is_new);

/* reach.c. The first returns the method's number, or NO_ENTITY. */
uint32_t want_method(image_compiler *c, runtime_method *method);
void want_assembly(image_compiler *c, cli_module *module);
void want_what_is_used(image_compiler *c, const ir_function *function);

/* prototypes.c */
uint32_t prototype_for(image_compiler *c, const ir_function *function, ir_type result,
                       const value_shape *result_shape, const ir_argument *arguments, size_t count);
const char *c_scalar_name(ir_type type);
void put_c_type(buffer *output, uint32_t code);

/* Appends "RESULT NAME(clr_thread *t, EXTRA TYPE p0, ...)". */
void put_declaration(buffer *output, const c_prototype *prototype, const char *name,
                     const char *extra);

/* Appends the struct types, and the function call_N, that each of the piece's prototypes needs. */
void put_prototypes(image_compiler *c, buffer *output);
void put_invoker(buffer *output, const c_prototype *prototype, uint32_t number);

/* functions.c. The first says whether the function could be written. */
bool write_function(image_compiler *c, ir_function *function, uint32_t number);
void write_forwarder(image_compiler *c, uint32_t number);
const char *function_name(const image_compiler *c, arena *memory, uint32_t number);

/* preamble.c */
void put_preamble(buffer *output, const char *name);

#endif
