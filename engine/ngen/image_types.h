/* The index that a native image exports. Images are given the text of this file, so it includes
 * nothing of the project's. */
#ifndef NGEN_IMAGE_TYPES_H
#define NGEN_IMAGE_TYPES_H

#include <stdint.h>

typedef struct clr_thread clr_thread;

typedef struct {
    uint64_t content_hash;
    uint8_t version_id[16];
    const char *assembly;
    const char *module; /* Empty for the one that holds the manifest. */
} image_input;

typedef struct {
    uint64_t key;
    uint32_t entity;
    uint32_t invoker;
    void (*code)(void);
} image_function;

typedef struct {
    void *(*const *helpers)(clr_thread *, void *, void *, void *);
    uint32_t slot; /* Of its table, in every domain. */
} image_links;

struct clr_native_image {
    const char *engine_build;
    uint32_t has_polls;
    uint32_t input_count; /* The first is the core library, and the second its own. */
    uint32_t function_count;
    uint32_t word_count;
    uint32_t table_size;
    uint32_t host_calls; /* A symbol list: the internal calls that the host must supply. */
    const image_input *inputs;
    const image_function *functions; /* By key. */
    const uint32_t *words;
    void (*const *invokers)(void (*)(void), clr_thread *, void *const *, void *);
    image_links *links;
};

#endif
