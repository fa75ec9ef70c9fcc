/* Finds native images for a domain's assemblies, and uses those that match them exactly. */
#ifndef NGEN_LOADER_H
#define NGEN_LOADER_H

#include "ir/back_end.h"
#include "ngen/format.h"

extern const back_end images_back_end;

/* Needs the domain's lock. The image must last as long as the process. */
clr_status native_images_offer(clr_domain *domain, const clr_native_image *image, clr_error *error);

/* For an image's code, which names itself by its slot. */
void native_images_bind(clr_thread *thread, uint32_t slot, uint32_t list);
void native_images_note_frame(clr_thread *thread, uint32_t slot, uint32_t entity);

#endif
