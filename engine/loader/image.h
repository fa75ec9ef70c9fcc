/* The files that domains load. The process keeps one copy of each content, with its RVA data, for
 * as long as some domain uses it. Functions that take a domain or module need the domain's lock. */
#ifndef LOADER_IMAGE_H
#define LOADER_IMAGE_H

#include "runtime/object.h"
#include "types/system.h"

typedef struct shared_image shared_image;

/* Has the domain's type system open its files through here. */
void loader_attach(clr_domain *domain);

/* Loads the core library. It is part of the engine, so its tables are not checked. */
clr_status loader_load_core(clr_domain *domain, const char *path, clr_error *error);

/* Load an assembly from a file, or from memory, which is copied; name is for messages. If the
 * domain already has that content, they give the same module. */
clr_status loader_load_file(clr_domain *domain, const char *path, cli_module **out,
                            clr_error *error);
clr_status loader_load_bytes(clr_domain *domain, const char *name, byte_span content,
                             cli_module **out, clr_error *error);

bool loader_is_from_file(const cli_module *module);
const shared_image *loader_image_of(const cli_module *module);

/* Gives the domain's module for an image that some domain has loaded. */
clr_status loader_load_image(clr_domain *domain, const shared_image *image, cli_module **out,
                             clr_error *error);

/* Returns the id of the first domain to have loaded the image, of those that remain. */
uint64_t loader_oldest_user(const shared_image *image);

/* Gives the writable, per-process storage of a field that has an RVA. */
clr_status loader_field_data(cli_field *field, uint8_t **out, clr_error *error);

/* Returns the machine code of a native method of a mixed image. It takes the lock itself. */
void *loader_native_code(clr_thread *thread, const cli_method *method);

#endif
