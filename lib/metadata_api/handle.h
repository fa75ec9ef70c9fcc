/* What the files behind <clrkit/metadata.h> share. */
#ifndef METADATA_API_HANDLE_H
#define METADATA_API_HANDLE_H

#include <clrkit/metadata.h>

#include "metadata/attribute.h"
#include "metadata/module.h"

struct clr_metadata {
    module_file file; /* First, so that a resolver's module leads back here. */
    arena memory;
    clr_module_info info;
};

#define TABLE_BIT(id) (UINT64_C(1) << TABLE_##id)

/* Fails unless token names a row of one of tables, a set of TABLE_BITs that what describes. */
clr_status expect_token(const clr_metadata *md, clr_token token, uint64_t tables, const char *what,
                        clr_error *error);

/* Gives the underlying type of an enum that an attribute of md uses, or leaves *out alone. */
clr_status resolver_find_enum(clr_resolver *resolver, const clr_metadata *md, attribute_enum type,
                              element_type *out, clr_error *error);

static inline clr_bytes public_bytes(byte_span span)
{
    return (clr_bytes){.data = span.bytes, .size = span.size};
}

#endif
