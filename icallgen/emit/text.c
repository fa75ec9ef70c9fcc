/* Holds the fixed texts, whose bytes icallgen/CMakeLists.txt lists. */
#include "icallgen/emit/text.h"

static const char *const texts[] = {
#include "fixed_texts.inc"
};

void emit_text(buffer *output, fixed_text text)
{
    buffer_put_text(output, texts[text]);
    buffer_put_char(output, '\n');
}
