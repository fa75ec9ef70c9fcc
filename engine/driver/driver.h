/* Puts the layers below together: it makes domains, and decides how each method is compiled. */
#ifndef DRIVER_DRIVER_H
#define DRIVER_DRIVER_H

#include "runtime/domain.h"

struct clr_native_image;

/* Makes a domain with its core library loaded. domain_unload ends it. */
clr_status domain_create(const domain_options *options, clr_domain **out, clr_error *error);

/* Offers the domain an image that is linked into the host, and so lasts as long as the process. */
clr_status domain_add_native_image(clr_domain *domain, const struct clr_native_image *image,
                                   clr_error *error);

#endif
