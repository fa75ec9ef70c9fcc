/* Fixed parts of generated files. Each is a file of emit/text, or <clrkit/icall.h>, from its guard
 * on. */
#ifndef ICALLGEN_EMIT_TEXT_H
#define ICALLGEN_EMIT_TEXT_H

#include "base/buffer.h"

typedef enum {
    TEXT_ENGINE_TYPES,
    TEXT_HOST_TYPES,
    TEXT_BINDINGS,
    TEXT_MONO_IMPORTS,
    TEXT_MONO_FACTS,
    TEXT_MONO_COMPARE,
    TEXT_MONO_WATCH,
    TEXT_MONO_BARRIER,
    TEXT_MONO_CALLS,
} fixed_text;

/* Appends the text and an empty line. */
void emit_text(buffer *output, fixed_text text);

#endif
