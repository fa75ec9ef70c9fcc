/* Replaces the resources of a finished image. Code and data keep their addresses. */
#ifndef PE_RESOURCE_UPDATE_H
#define PE_RESOURCE_UPDATE_H

#include "pe/resources.h"

typedef struct {
    byte_span file;           /* The new image. */
    bool removed_certificate; /* An Authenticode signature no longer held, and was taken off. */
    bool voided_strong_name;  /* The assembly must be signed again. */
    bool moved_trailing_data; /* Data that no header describes now starts at another offset. */
} resource_update;

/* Makes a copy of image whose resources are list, which gets sorted. The checksum is brought up to
 * date unless it was zero, which means "none". Messages do not name the file. */
clr_status pe_replace_resources(arena *memory, const pe_image *image, resource_list *list,
                                resource_update *out, clr_error *error);

#endif
