/* An image as it lies in memory. Most need only some data, so a section is copied in when it is
 * first wanted. One whose sections may point to each other is loaded whole. */
#ifndef LOADER_SECTIONS_H
#define LOADER_SECTIONS_H

#include "metadata/module.h"

/* A zeroed one has nothing mapped. */
typedef struct image_sections {
    uint8_t *base;
    size_t size;
    bool is_loaded[PE_SECTION_LIMIT];
} image_sections;

/* Gives the memory for a range, which must lie inside one section. */
clr_status sections_data(image_sections *sections, const module_file *file, pe_range range,
                         uint8_t **out, clr_error *error);

/* Copies in the headers and every section, all writable, and applies the base relocations. */
clr_status sections_load_all(image_sections *sections, const module_file *file, clr_error *error);

/* Gives each section the access that its header asks for. */
clr_status sections_protect(const image_sections *sections, const module_file *file,
                            clr_error *error);

void sections_release(image_sections *sections);

#endif
