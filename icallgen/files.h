/* What icallgen and clraudit both do with the files that they read and write. */
#ifndef ICALLGEN_FILES_H
#define ICALLGEN_FILES_H

#include "base/buffer.h"
#include "base/vector.h"

/* Fails with CLR_BAD_ARGUMENT if an output is an input or another output, by any of its names.
 * Outputs that are NULL are passed over. Standard output counts as one if prints is set. */
clr_status refuse_overwriting(arena *memory, const char *const *outputs, size_t output_count,
                              bool prints, text_vector inputs, clr_error *error);

/* Appends the content of depfile: a Make rule by which target needs the inputs. */
clr_status put_make_rule(buffer *output, const char *depfile, const char *target,
                         text_vector inputs, clr_error *error);

#endif
