/* The four normalisation forms of Unicode's annex 15: decompose, put combining marks in order, and
 * perhaps compose. utf8proc does the first and last steps. Its own ordering is a bubble sort, which
 * would take quadratic time on a long run of marks. */
#include <utf8proc.h>

#include "corlib_icalls.h"
#include "runtime/allocation.h"
#include "runtime/utf.h"

enum {
    COMBINING_CLASS_COUNT = 256,
    HANGUL_BEFORE_FINALS = 0x11A7,
};

/* Returns the number of characters, and stores as many as capacity allows. */
static size_t decompose(const clr_string *text, utf8proc_option_t options, int32_t *characters,
                        size_t capacity)
{
    size_t count = 0;

    for (size_t i = 0; i < (size_t)text->length;) {
        const size_t used = MIN_OF(count, capacity);
        int unused_boundary = 0;

        count += (size_t)utf8proc_decompose_char(
            utf16_next(text->chars, (size_t)text->length, &i), characters + used,
            (utf8proc_ssize_t)(capacity - used), options, &unused_boundary);
    }
    return count;
}

static size_t class_of_mark(int32_t character)
{
    return (size_t)utf8proc_get_property(character)->combining_class;
}

/* A counting sort, which keeps marks of one class in their order. */
static void sort_marks(int32_t *marks, size_t count, int32_t *scratch)
{
    size_t places[COMBINING_CLASS_COUNT + 1] = {0};

    for (size_t i = 0; i < count; i++) {
        places[class_of_mark(marks[i]) + 1]++;
    }
    for (size_t i = 1; i < COUNT_OF(places); i++) {
        places[i] += places[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        scratch[places[class_of_mark(marks[i])]++] = marks[i];
    }
    memcpy(marks, scratch, count * sizeof *marks);
}

static void order_marks(int32_t *characters, size_t count, int32_t *scratch)
{
    for (size_t start = 0; start < count;) {
        size_t end = start;
        bool is_ordered = true;

        for (; end < count && class_of_mark(characters[end]) != 0; end++) {
            is_ordered &= end == start ||
                          class_of_mark(characters[end - 1]) <= class_of_mark(characters[end]);
        }
        if (!is_ordered) {
            sort_marks(characters + start, end - start, scratch);
        }
        start = end + 1;
    }
}

/* utf8proc 2.8 drops U+11A7 after a Hangul syllable. That letter combines with nothing, so the text
 * is composed in pieces that start at it. */
static size_t compose(int32_t *characters, size_t count)
{
    size_t kept = 0;

    for (size_t start = 0; start < count;) {
        size_t end = start + 1;

        while (end < count && characters[end] != HANGUL_BEFORE_FINALS) {
            end++;
        }
        memmove(characters + kept, characters + start, (end - start) * sizeof *characters);
        kept += (size_t)utf8proc_normalize_utf32(characters + kept, (utf8proc_ssize_t)(end - start),
                                                 UTF8PROC_COMPOSE | UTF8PROC_STABLE);
        start = end;
    }
    return kept;
}

static clr_string *string_of(clr_thread *thread, const int32_t *characters, size_t count)
{
    size_t length = count;

    for (size_t i = 0; i < count; i++) {
        length += characters[i] >= UTF_FIRST_PAIRED;
    }

    clr_string *result = string_new(thread, (int32_t)MIN_OF(length, INT32_MAX));
    for (size_t i = 0, used = 0; result != NULL && i < count; i++) {
        used += utf16_put(characters[i], result->chars + used);
    }
    return result;
}

clr_string *internalCall_System_Text_Normalizer_Transform_taking_String_and_Boolean_and_Boolean(
    clr_thread *thread, clr_string *text, uint8_t isCompatible, uint8_t composes)
{
    const utf8proc_option_t options = UTF8PROC_DECOMPOSE | (isCompatible ? UTF8PROC_COMPAT : 0);
    int32_t nowhere = 0;
    size_t count = decompose(text, options, &nowhere, 0);

    /* The second half is room for sorting. */
    int32_t *characters = thread_allocate_raw(thread, (2 * count + 1) * sizeof *characters, false);

    if (characters == NULL) {
        return NULL;
    }
    decompose(text, options, characters, count);
    order_marks(characters, count, characters + count);
    if (composes) {
        count = compose(characters, count);
    }
    return string_of(thread, characters, count);
}
