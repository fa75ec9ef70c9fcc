/* Turns names into identifiers, comments and literals. The UTF-8 is decoded here because the C
 * library needs a locale for that, and icallgen may depend on nothing else. */
#include "icallgen/model/c_text.h"

enum {
    MALFORMED = 0x110000 /* Not a code point. */
};

bool c_is_identifier(byte_span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!c_is_identifier_byte(text.bytes[i])) {
            return false;
        }
    }
    return text.size != 0 && (text.bytes[0] < '0' || text.bytes[0] > '9');
}

/* Returns the code point at *text and steps past it; MALFORMED steps past one byte. */
static uint32_t next_code_point(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    const uint32_t extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t point = bytes[0] & (0x3FU >> extra);

    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return bytes[0] < 0x80 ? bytes[0] : MALFORMED;
    }
    for (uint32_t i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return MALFORMED;
        }
        point = point << 6 | (bytes[i] & 0x3FU);
    }
    if (point < smallest[extra] || point >= MALFORMED || (point >= 0xD800 && point < 0xE000)) {
        return MALFORMED;
    }
    *text += extra;
    return point;
}

void c_put_identifier_part(buffer *output, const char *name)
{
    while (*name != '\0') {
        const uint8_t first = (uint8_t)*name;
        const uint32_t point = next_code_point(&name);

        if (first < 0x80) {
            buffer_put_u8(output, c_is_identifier_byte(first) ? first : '_');
        } else {
            buffer_format(output, "u%04X", point == MALFORMED ? first : point);
        }
    }
}

void c_put_identifier(buffer *output, const char *name)
{
    static const char backing_field[] = ">k__BackingField";
    const size_t length = strlen(name);
    const size_t tail = strlen(backing_field);
    const bool backs_property =
        name[0] == '<' && length > tail + 1 && strcmp(name + length - tail, backing_field) == 0;
    const size_t start = output->size;

    /* C keeps "_X" and "__x" for itself, so those get a letter in front, as a digit does. */
    buffer_put_char(output, 'm');
    c_put_identifier_part(output, backs_property ? name + 1 : name);
    output->size -= backs_property && !output->failed ? tail : 0;

    const char *text = buffer_text(output) + (output->failed ? 0 : start + 1);
    const bool needs_letter =
        text[0] <= '9' ||
        (text[0] == '_' && (text[1] == '_' || (text[1] >= 'A' && text[1] <= 'Z')));
    if (!needs_letter) {
        memmove(output->bytes + start, text, --output->size - start);
    }
}

/* Controls, and the marks that change the direction or the lines of what an editor shows. */
static bool is_invisible(uint32_t point)
{
    return point < ' ' || (point >= 0x7F && point < 0xA0) || point == 0x61C || point == 0x200E ||
           point == 0x200F || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069);
}

/* Returns the first byte of text that a comment or a literal may have to escape. */
static const char *skip_plain(const char *text)
{
    static const bool is_special[0x80] = {
        ['"'] = true, ['*'] = true, ['/'] = true, ['?'] = true, ['\\'] = true, [0x7F] = true};

    while ((int8_t)*text >= ' ' && !is_special[(uint8_t)*text]) {
        text++;
    }
    return text;
}

static void put_escaped(buffer *output, const char *text, bool is_comment)
{
    const char *pending = text;

    for (text = skip_plain(text); *text != '\0'; text = skip_plain(text)) {
        const char *start = text;
        const uint32_t point = next_code_point(&text);
        const bool splits =
            is_comment && ((point == '*' && *text == '/') || (point == '/' && *text == '*') ||
                           (point == '?' && *text == '?'));

        if (!splits && point != MALFORMED && !is_invisible(point)) {
            continue;
        }
        buffer_put(output, pending, (size_t)(start - pending));
        pending = text;
        if (splits) {
            buffer_format(output, "%c ", *start);
        } else if (point == MALFORMED || point < 0x80) {
            buffer_format(output, "\\x%02x", (uint8_t)*start);
        } else {
            buffer_format(output, "<U+%04X>", point);
        }
    }
    buffer_put(output, pending, (size_t)(text - pending));
}

void put_printable(buffer *output, const char *text)
{
    put_escaped(output, text, false);
}

void c_put_comment(buffer *output, const char *text)
{
    buffer_put_text(output, "/* ");
    put_escaped(output, text, true);
    buffer_put_text(output, " */");
}

void c_put_string(buffer *output, const char *text)
{
    const char *pending = text;

    buffer_put_char(output, '"');
    for (text = skip_plain(text); *text != '\0'; text = skip_plain(text + 1)) {
        const uint8_t byte = (uint8_t)*text;

        if (byte < ' ' || byte >= 0x7F || byte == '"' || byte == '\\' || byte == '?') {
            buffer_put(output, pending, (size_t)(text - pending));
            buffer_format(output, "\\%03o", byte);
            pending = text + 1;
        }
    }
    buffer_put(output, pending, (size_t)(text - pending));
    buffer_put_char(output, '"');
}

void json_put_string(buffer *output, const char *text)
{
    buffer_put_char(output, '"');
    while (*text != '\0') {
        const char *start = text;
        const uint32_t point = next_code_point(&text);

        if (point == MALFORMED || is_invisible(point) || point == '"' || point == '\\') {
            buffer_format(output, "\\u%04x", point == MALFORMED ? 0xFFFD : point);
        } else {
            buffer_put(output, start, (size_t)(text - start));
        }
    }
    buffer_put_char(output, '"');
}
