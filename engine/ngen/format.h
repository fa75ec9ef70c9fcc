/* What a native image holds. It is a cache, tied to one build of the engine, so only the first
 * member of clr_native_image and the trailer's magic must stay as they are.
 *
 * The code holds no address of a domain's. Each function that needs some reads them from its
 * domain's table for the image, and has them bound there the first time that it runs. */
#ifndef NGEN_FORMAT_H
#define NGEN_FORMAT_H

#include "ir/ir.h"
#include "ngen/image_types.h"
#include "types/system.h"

typedef struct clr_native_image clr_native_image;

/* An entity is a place in the words: one of these, and then what its comment says. */
typedef enum {
    ENTITY_SIMPLE_TYPE,     /* element_type */
    ENTITY_DEFINED_TYPE,    /* input, token */
    ENTITY_WRAPPED_TYPE,    /* element, element_type, rank */
    ENTITY_TYPE_INSTANCE,   /* definition, count, types... */
    ENTITY_FIELD,           /* type, index */
    ENTITY_METHOD,          /* type, index */
    ENTITY_ARRAY_METHOD,    /* type, array_method, parameter count */
    ENTITY_METHOD_INSTANCE, /* definition, count, types... */
    ENTITY_CODE,            /* method, role, variant */
    ENTITY_MODULE,          /* input */
    ENTITY_TEXT,            /* a terminated string */
} entity_kind;

/* A symbol list is the place in the table that says it is bound, a count, and that many of these.
 */
typedef struct {
    uint32_t place; /* In the table. */
    uint32_t kind;  /* An ir_symbol_kind, or one of the next. */
    uint32_t entity;
    uint32_t number;
} image_symbol;

enum {
    SYMBOL_INTERNAL_CALL = SYMBOL_KIND_COUNT,
    SYMBOL_INTERNAL_INVOKER,
    NATIVE_IMAGE_LIMIT = 128, /* In one process. */
};

#define IMAGE_MAGIC "clrkit native image"
#define IMAGE_SYMBOL "clrkit_native_image"

/* Ends an image's file, so that one which is cut short or foreign is never given to the system. */
typedef struct {
    char source[1024]; /* The assembly's path, for people. */
    char engine_build[96];
    uint64_t file_size;
    char magic[24];
} image_trailer;

/* The version, a hash of the engine's sources, and the size of a pointer. */
const char *engine_build(void);

/* Returns a hash that is the same for the same method in any process. */
uint64_t image_key(const runtime_method *method);

image_input image_input_for(const cli_module *module);

/* Return paths in the user's cache, or NULL if there is no home for one. */
const char *image_cache_folder(arena *memory);
const char *image_cache_path(arena *memory, const cli_module *module);

/* CLR_NOT_FOUND means that there is no such file. */
clr_status image_read_trailer(const char *path, image_trailer *out, clr_error *error);

#endif
