/* Finds native images for a domain's assemblies, and uses those that match them exactly. */
#ifndef NGEN_LOADER_H
#define NGEN_LOADER_H

#include "ngen/format.h"

/* The first two need the domain's lock. The image must last as long as the process. */
clr_status native_images_offer(clr_domain *domain, const clr_native_image *image, clr_error *error);

/* Gives the method its code from an image, and says whether one has it. */
bool native_images_supply(clr_domain *domain, runtime_method *method);

/* Returns the method whose function in an image starts at that address, or NULL. Needs the lock. */
const runtime_method *native_images_method_at(clr_domain *domain, uintptr_t function);

/* For an image's code, which names itself by its slot. */
void native_images_bind(clr_thread *thread, uint32_t slot, uint32_t list);
void native_images_note_frame(clr_thread *thread, uint32_t slot, uint32_t entity);

#endif
