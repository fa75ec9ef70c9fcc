/* Writes names from users' files into C, and into JSON, so that they stay text. */
#ifndef ICALLGEN_C_TEXT_H
#define ICALLGEN_C_TEXT_H

#include "base/buffer.h"

static inline bool c_is_identifier_byte(uint8_t byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

/* Appends each of some texts. It is for loops in which buffer_format shows in a profile. */
#define PUT_TEXTS(output, ...)                            \
    put_texts(output, (const char *const[]){__VA_ARGS__}, \
              COUNT_OF(((const char *const[]){__VA_ARGS__})))

static inline void put_texts(buffer *output, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_put_text(output, texts[i]);
    }
}

bool c_is_identifier(byte_span text);

/* The words that C, C++, their standard headers, a compiler or a generated file takes. */
extern const char *const c_reserved_words[];
extern const size_t c_reserved_word_count;

/* Says whether name is like the many macros of <stdint.h> and <limits.h>, such as INT32_MAX. */
bool c_is_limit_macro(const char *name);

/* Appends name with only the bytes that an identifier may have: "é" becomes "u00E9". */
void c_put_identifier_part(buffer *output, const char *name);

/* Appends an identifier that is as near to name as C allows. It may be a reserved word. */
void c_put_identifier(buffer *output, const char *name);

/* Appends text on one line, with control characters and malformed UTF-8 escaped. */
void put_printable(buffer *output, const char *text);

/* Append a whole comment on one line, and a whole string literal. */
void c_put_comment(buffer *output, const char *text);
void c_put_string(buffer *output, const char *text);

/* Appends a JSON string. A byte that is not UTF-8 becomes U+FFFD. */
void json_put_string(buffer *output, const char *text);

#endif
