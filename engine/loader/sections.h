/* An image as it lies in memory. A section is copied in, and relocated, when it is first needed. */
#ifndef LOADER_SECTIONS_H
#define LOADER_SECTIONS_H

#include "metadata/module.h"

/* A zeroed one has nothing mapped. */
typedef struct {
    uint8_t *base;
    size_t size;
    bool is_loaded[PE_SECTION_LIMIT];
} image_sections;

/* Gives the writable memory for a range, which must lie inside one section. */
clr_status sections_data(image_sections *sections, const module_file *file, pe_range range,
                         uint8_t **out, clr_error *error);

void sections_release(image_sections *sections);

#endif
