/* One native image as a domain sees it. These need the domain's lock. */
#ifndef NGEN_BINDING_H
#define NGEN_BINDING_H

#include "ngen/format.h"

typedef enum {
    IMAGE_WAITING, /* For its assembly to be loaded. */
    IMAGE_USED,
    IMAGE_PASSED_OVER,
} image_standing;

typedef struct {
    const clr_native_image *image;
    const char *name; /* For traces. */
    image_standing standing;
    clr_domain *domain;
    cli_module **inputs;
    void **entities; /* By their places in the words. */
    uintptr_t *table;
    hash_map entities_by_code; /* Is filled by the first stack walk. */
} bound_image;

clr_status image_resolve(bound_image *bound, uint32_t entity, void **out, clr_error *error);

/* Fills in the table for the symbol list at that place in the words. */
clr_status image_bind_symbols(bound_image *bound, uint32_t list, clr_error *error);

#endif
