/* Users' text files, and conversion between UTF-8, which we use throughout, and UTF-16. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"
#include "base/error.h"

#define UTF8_MARK "\xEF\xBB\xBF"

/* The largest response file or list that any tool reads. */
#define TEXT_SIZE_LIMIT ((size_t)64 * 1024 * 1024)

/* Gives a file's content as a UTF-8 string with no byte order mark. The content is UTF-8, or UTF-16
 * with a mark; anything else is CLR_BAD_INPUT, naming the line. Line ends stay as they are. */
clr_status text_decode(arena *memory, byte_span content, const char **out, clr_error *error);

/* Loads and decodes the file at path. Messages name it. */
clr_status text_load(arena *memory, const char *path, const char **out, clr_error *error);

/* Convert to and from little-endian UTF-16 with no mark. A zero follows the result, and is not
 * counted in it. Malformed input, such as half a surrogate pair, is CLR_BAD_INPUT. */
clr_status text_to_utf16(arena *memory, byte_span utf8, byte_span *out, clr_error *error);
clr_status text_from_utf16(arena *memory, byte_span utf16, byte_span *out, clr_error *error);

#endif
