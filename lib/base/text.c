/* Text conversion through the C library's iconv. */
#include "base/text.h"

#include <errno.h>
#include <iconv.h>

#include "base/file.h"

/* A byte of UTF-8 becomes at most two of UTF-16, and two of UTF-16 at most three of UTF-8. */
enum {
    LARGEST_GROWTH = 2
};

/* On CLR_BAD_INPUT, *out holds what came before the fault. */
static clr_status convert(arena *memory, const char *from, const char *to, byte_span input,
                          byte_span *out, clr_error *error)
{
    char *const start = arena_alloc_array(memory, input.size + 1, LARGEST_GROWTH);
    char *source = (char *)input.bytes;
    char *target = start;
    size_t unread = input.size;
    size_t room = input.size * LARGEST_GROWTH;

    TRY(allocated(start != NULL, error));

    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1) {
        return clr_fail(error, CLR_UNSUPPORTED, "the C library cannot convert %s to %s: %s", from,
                        to, strerror(errno));
    }
    iconv(converter, &source, &unread, &target, &room);
    iconv_close(converter);
    *out = span_of(start, (size_t)(target - start));
    if (unread != 0) {
        return clr_fail(error, CLR_BAD_INPUT, "the text is not valid %s at byte %zu", from,
                        input.size - unread);
    }
    return CLR_OK;
}

clr_status text_to_utf16(arena *memory, byte_span utf8, byte_span *out, clr_error *error)
{
    return convert(memory, "UTF-8", "UTF-16LE", utf8, out, error);
}

clr_status text_from_utf16(arena *memory, byte_span utf16, byte_span *out, clr_error *error)
{
    return convert(memory, "UTF-16LE", "UTF-8", utf16, out, error);
}

static size_t last_line_number(const char *text)
{
    size_t line = 1;

    for (; *text != '\0'; text++) {
        line += *text == '\n';
    }
    return line;
}

clr_status text_decode(arena *memory, byte_span content, const char **out, clr_error *error)
{
    const bool is_utf16 =
        span_starts_with(content, "\xFF\xFE") || span_starts_with(content, "\xFE\xFF");
    const char *encoding = is_utf16 ? "UTF-16" : "UTF-8";
    byte_span converted = {0};
    const clr_status status = convert(memory, encoding, "UTF-8", content, &converted, error);

    if (status != CLR_OK && status != CLR_BAD_INPUT) {
        return status;
    }

    const char *text = (const char *)converted.bytes;
    if (status == CLR_BAD_INPUT || strlen(text) != converted.size) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "line %zu is not %s text\n"
                        "  fix: save the file as UTF-8, or as UTF-16 with a byte order mark",
                        last_line_number(text), encoding);
    }
    *out = span_starts_with(converted, UTF8_MARK) ? text + strlen(UTF8_MARK) : text;
    return CLR_OK;
}

clr_status text_load(arena *memory, const char *path, const char **out, clr_error *error)
{
    byte_span content = {0};

    TRY(file_load(memory, path, TEXT_SIZE_LIMIT, &content, error));

    const clr_status status = text_decode(memory, content, out, error);
    if (status != CLR_OK) {
        error_prefix(error, "%s", path);
    }
    return status;
}
