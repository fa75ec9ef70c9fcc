/* Puts a finished manifest where the options say. */
#ifndef CLRMT_OUTPUT_H
#define CLRMT_OUTPUT_H

#include "base/diagnostic.h"
#include "manifest/clrmt/options.h"

/* Writes text to the file, the image or both, replacing neither until both are ready, and sets
 * *changed if either differs from before. Failures go to the sink. */
clr_status write_outputs(arena *memory, const mt_options *options, byte_span text,
                         diagnostic_sink *sink, bool *changed);

#endif
