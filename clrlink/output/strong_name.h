/* Strong names: the key files that sn makes, and the RSA signature over an image. */
#ifndef CLRLINK_STRONG_NAME_H
#define CLRLINK_STRONG_NAME_H

#include "linker.h"

/* Returns the public key as metadata holds it, or no bytes after an error. It sets the link's
 * signature_size and, unless signing is delayed, its key. */
byte_span load_strong_name_key(linker *link, const char *path, bool is_delayed);

/* Returns the space that a signature takes for this public key. */
uint32_t strong_name_signature_size(byte_span public_key);

/* Signs a finished image, whose checksum is still zero. */
void sign_image(linker *link, uint8_t *file, size_t size);

#endif
