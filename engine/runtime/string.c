/* Makes, converts and interns strings. */
#include <unistr.h>

#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/heap.h"

enum {
    LONGEST_UTF8_PER_UNIT = 3,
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

    clr_string *string = heap_take(thread, string_size((size_t)length), false);
    if (string != NULL) {
        string->header.class = thread->domain->string_class;
        string->length = length;
    }
    return string;
}

/* Returns the number of UTF-16 units, and stores them if there is a target. */
static size_t decode_utf8(byte_span text, uint16_t *target)
{
    uint16_t discarded[2];
    size_t length = 0;

    for (size_t i = 0; i < text.size;) {
        ucs4_t character = 0;

        i += (size_t)u8_mbtouc(&character, text.bytes + i, text.size - i);
        length += (size_t)u16_uctomb(target != NULL ? target + length : discarded, character, 2);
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
    uint8_t *text = heap_take(thread, capacity, false);
    size_t used = 0;

    for (size_t i = 0; text != NULL && i < length;) {
        ucs4_t character = 0;

        i += (size_t)u16_mbtouc(&character, string->chars + i, length - i);
        used += (size_t)u8_uctomb(text + used, character, LONGEST_UTF8_PER_UNIT + 1);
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

static clr_status intern(clr_domain *domain, clr_string **string, bool should_add, clr_error *error)
{
    clr_string *known = map_find_pointer(&domain->literals, string_bytes(*string));
    void *root = NULL;

    if (known != NULL || !should_add) {
        *string = known;
        return CLR_OK;
    }
    TRY(domain_allocate_roots(domain, sizeof(void *), &root, error));
    *(clr_string **)root = *string;
    return remember(domain, *string, error);
}

clr_string *string_intern(clr_thread *thread, clr_string *string, bool should_add)
{
    clr_error error;

    domain_lock(thread->domain);
    return unlock_or_throw(thread, intern(thread->domain, &string, should_add, &error), &error)
               ? string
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
