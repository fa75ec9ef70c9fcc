/* What the names of fields and constants tell. */
#include <ctype.h>
#include <strings.h>

#include "icallgen/audit/compare/compare.h"

/* Steps over what does not count at the start of each part of a path: "m_", "_", and the "<" of a
 * property's field. */
static const char *skip_prefix(const char *name)
{
    name += name[0] == '<';
    return name + (strncmp(name, "m_", 2) == 0 ? 2 : 0);
}

static const char *skip_ignored(const char *name)
{
    name += name[0] == '>' ? strcspn(name, ".[") : 0;
    return name + strspn(name, "_");
}

bool names_match(const char *a, const char *b)
{
    a = skip_ignored(skip_prefix(a));
    b = skip_ignored(skip_prefix(b));
    while (*a != '\0' && tolower((uint8_t)*a) == tolower((uint8_t)*b)) {
        const bool ends_part = *a == '.';

        a = skip_ignored(ends_part ? skip_prefix(a + 1) : a + 1);
        b = skip_ignored(ends_part ? skip_prefix(b + 1) : b + 1);
    }
    return *a == *b;
}

bool names_differ_only_in_numbers(const char *a, const char *b)
{
    static const char ignored[] = "0123456789_";

    a = skip_prefix(a);
    b = skip_prefix(b);
    for (;; a++, b++) {
        a += strspn(a, ignored);
        b += strspn(b, ignored);
        if (*a == '\0' || tolower((uint8_t)*a) != tolower((uint8_t)*b)) {
            return *a == *b;
        }
    }
}

/* Words are parted by anything but a letter, and by a capital after a small letter. */
static size_t word_length(const char *word)
{
    size_t length = 0;

    while (isalpha((uint8_t)word[length]) &&
           !(length != 0 && isupper((uint8_t)word[length]) && islower((uint8_t)word[length - 1]))) {
        length++;
    }
    return length;
}

bool name_has_word(const char *name, const char *const *words)
{
    while (*name != '\0') {
        const size_t length = word_length(name);

        for (const char *const *word = words; *word != NULL; word++) {
            if (strlen(*word) == length && strncasecmp(name, *word, length) == 0) {
                return true;
            }
        }
        name += MAX_OF(length, 1);
    }
    return false;
}
