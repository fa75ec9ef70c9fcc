/* Makes, converts and interns strings. */
#include <utf8proc.h>

#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/roots.h"
#include "runtime/utf.h"

enum {
    LONGEST_UTF8_PER_UNIT = 3,
    LONGEST_UTF8_SEQUENCE = 4,
    UTF8_CONTINUATION = 0x80,
};

static size_t string_size(size_t length)
{
    return offsetof(clr_string, chars) + (length + 1) * sizeof(uint16_t);
}

static byte_span string_bytes(const clr_string *string)
{
    return span_of(string->chars, (size_t)string->length * sizeof(uint16_t));
}

clr_string *string_new(clr_thread *thread, int32_t length)
{
    if (length < 0 || length > STRING_LENGTH_LIMIT) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
        return NULL;
    }

    clr_string *string =
        thread_allocate(thread, string_size((size_t)length), thread->domain->string_class);
    if (string != NULL) {
        string->length = length;
    }
    return string;
}

/* Returns how many bytes of a malformed sequence one U+FFFD replaces: all that could have begun a
 * character. Section 3.9 of the Unicode Standard calls this the maximal subpart. */
static size_t malformed_size(const uint8_t *bytes, size_t available)
{
    uint8_t completed[LONGEST_UTF8_SEQUENCE] = {bytes[0], UTF8_CONTINUATION, UTF8_CONTINUATION,
                                                UTF8_CONTINUATION};
    int32_t character = 0;
    size_t size = 1;

    for (; size < MIN_OF(available, sizeof completed); size++) {
        completed[size] = bytes[size];
        if (utf8proc_iterate(completed, sizeof completed, &character) < 0) {
            break;
        }
    }
    return size;
}

/* Returns the number of UTF-16 units, and stores them if there is a target. */
static size_t decode_utf8(byte_span text, uint16_t *target)
{
    uint16_t discarded[2];
    size_t length = 0;

    for (size_t i = 0; i < text.size;) {
        int32_t character = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate(text.bytes + i, (utf8proc_ssize_t)(text.size - i), &character);

        i += size > 0 ? (size_t)size : malformed_size(text.bytes + i, text.size - i);
        length += utf16_put(size > 0 ? character : UTF_REPLACEMENT,
                            target != NULL ? target + length : discarded);
    }
    return length;
}

clr_string *string_from_utf8(clr_thread *thread, byte_span text)
{
    const size_t length = decode_utf8(text, NULL);
    clr_string *string = string_new(thread, (int32_t)MIN_OF(length, INT32_MAX));

    if (string != NULL) {
        decode_utf8(text, string->chars);
    }
    return string;
}

clr_string *string_from_text(clr_thread *thread, const char *text)
{
    return string_from_utf8(thread, span_of_text(text));
}

char *string_to_utf8(clr_thread *thread, const clr_string *string, size_t *size)
{
    const size_t length = (size_t)string->length;
    const size_t capacity = length * LONGEST_UTF8_PER_UNIT + 1;
    uint8_t *text = thread_allocate_raw(thread, capacity, false);
    size_t used = 0;

    for (size_t i = 0; text != NULL && i < length;) {
        used += (size_t)utf8proc_encode_char(utf16_next(string->chars, length, &i), text + used);
    }
    if (size != NULL) {
        *size = used;
    }
    return (char *)text;
}

static clr_status remember(clr_domain *domain, clr_string *string, clr_error *error)
{
    map_entry *entry =
        map_insert(&domain->types.memory, &domain->literals, string_bytes(string), NULL);

    TRY(allocated(entry != NULL, error));
    entry->pointer = string;
    return CLR_OK;
}

static clr_status intern(clr_thread *thread, clr_string **string, bool should_add, clr_error *error)
{
    clr_domain *domain = thread->domain;
    clr_string *known = map_find_pointer(&domain->literals, string_bytes(*string));

    if (known != NULL || !should_add) {
        *string = known;
        return CLR_OK;
    }
    TRY(domain_keep(thread, *string, NULL, error));
    return remember(domain, *string, error);
}

clr_string *string_intern(clr_thread *thread, clr_string *string, bool should_add)
{
    clr_error error;

    domain_lock(thread->domain);
    return unlock_or_throw(thread, intern(thread, &string, should_add, &error), &error) ? string
                                                                                        : NULL;
}

/* A literal lies in the domain's own memory, where it costs the collector nothing. */
clr_status string_literal(clr_domain *domain, byte_span utf16, clr_string **out, clr_error *error)
{
    const size_t length = utf16.size / sizeof(uint16_t);

    utf16.size = length * sizeof(uint16_t);
    *out = map_find_pointer(&domain->literals, utf16);
    if (*out != NULL) {
        return CLR_OK;
    }
    *out = arena_alloc(&domain->types.memory, string_size(length));
    TRY(allocated(*out != NULL, error));
    (*out)->header.class = domain->string_class;
    (*out)->length = (int32_t)length;
    if (length != 0) {
        memcpy((*out)->chars, utf16.bytes, utf16.size);
    }
    return remember(domain, *out, error);
}
