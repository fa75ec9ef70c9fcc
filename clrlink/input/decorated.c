/* A managed link name has its marker after the qualified name. Finding that place exactly would
 * take a demangler, since names nest, so each marker is offered as a reading in turn. */
#include "input/decorated.h"

#include <ctype.h>

#include "base/buffer.h"

enum {
    MARKER_LENGTH = 3,
    READING_LIMIT = 16, /* Each reading is a copy of the name, so more would take quadratic time. */
    ARGUMENT_SIZE_COUNT = 64, /* 0 to 252 bytes. */
};

/* Returns the first marker at or after text, or NULL. */
static const char *find_marker(const char *text)
{
    for (text = strstr(text, "@$$"); text != NULL; text = strstr(text + 1, "@$$")) {
        if (text[3] == 'F' || text[3] == 'H' || (text[3] == 'J' && isdigit((uint8_t)text[4]))) {
            return text + 1;
        }
    }
    return NULL;
}

/* Returns the digits that follow "$$J" and their count: the argument bytes of a stdcall function.
 */
static byte_span argument_digits(const char *marker)
{
    const char *digits = marker + MARKER_LENGTH + 1;

    return span_of(digits, strnlen(digits, (size_t)(marker[MARKER_LENGTH] - '0')));
}

static const char *after_marker(const char *marker)
{
    return marker + MARKER_LENGTH + (marker[2] == 'J' ? 1 + argument_digits(marker).size : 0);
}

bool name_is_managed(const char *name)
{
    return name[0] == '?' && find_marker(name) != NULL;
}

/* Encoding = kind, [("E" | "$A"..), this-qualifier], convention. Only members have a qualifier. */
bool name_is_clrcall(const char *name)
{
    const char *marker = find_marker(name);

    if (marker == NULL || *after_marker(marker) == '\0') {
        return false;
    }

    const char *next = after_marker(marker);
    if (strchr("YZCDKLST", *next++) == NULL) {
        next += *next == 'E';
        next += strncmp(next, "$A", 2) == 0 ? 2 : 0;
        next += *next != '\0';
    }
    return *next == 'M';
}

static const char *c_counterpart(arena *memory, const char *name, const char *marker,
                                 pe_machine machine)
{
    const int length = (int)strcspn(name + 1, "@");
    const byte_span digits = marker[2] == 'J' ? argument_digits(marker) : span_of("", 0);

    if (machine != MACHINE_X86) {
        return arena_format(memory, "%.*s", length, name + 1);
    }
    return arena_format(memory, "_%.*s%s%.*s", length, name + 1, digits.size == 0 ? "" : "@",
                        (int)digits.size, (const char *)digits.bytes);
}

const char *native_counterpart(arena *memory, const char *name, pe_machine machine, uint32_t index)
{
    const char *marker = name[0] == '?' && index < READING_LIMIT ? find_marker(name) : NULL;

    for (; marker != NULL && index != 0; index--) {
        marker = find_marker(marker);
    }
    if (marker == NULL) {
        return NULL;
    }
    if (marker[2] != 'F') {
        return c_counterpart(memory, name, marker, machine);
    }
    return arena_format(memory, "%.*s%s", (int)(marker - name), name, marker + MARKER_LENGTH);
}

const char *c_spelling(arena *memory, const char *name, pe_machine machine, uint32_t index)
{
    if (machine != MACHINE_X86 || name[0] == '?') {
        return index == 0 ? name : NULL;
    }
    if (index == 0) {
        return arena_format(memory, "_%s", name);
    }
    index--;
    return index >= 2 * ARGUMENT_SIZE_COUNT
               ? NULL
               : arena_format(memory, "%c%s@%u", index < ARGUMENT_SIZE_COUNT ? '_' : '@', name,
                              index % ARGUMENT_SIZE_COUNT * 4);
}

byte_span plain_c_name(const char *symbol, pe_machine machine)
{
    if (machine != MACHINE_X86 || (symbol[0] != '_' && symbol[0] != '@')) {
        return span_of_text(symbol);
    }
    return span_of(symbol + 1, strcspn(symbol + 1, "@"));
}

/* Name = "?", (part, "@")..., "@", with the innermost part first. */
const char *readable_cpp_name(arena *memory, const char *symbol)
{
    const char *end = strstr(symbol, "@@");
    buffer text = buffer_create(memory);

    if (symbol[0] != '?' || end == NULL || symbol + 1 + strcspn(symbol + 1, "?$") < end) {
        return NULL;
    }
    while (end > symbol) {
        const char *start = end;

        while (start > symbol + 1 && start[-1] != '@') {
            start--;
        }
        if (isdigit((uint8_t)*start)) {
            return NULL;
        }
        buffer_format(&text, "%s%.*s", text.size == 0 ? "" : "::", (int)(end - start), start);
        end = start - 1;
    }
    return buffer_text(&text);
}
