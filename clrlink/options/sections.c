/* The value of /SECTION. */
#include <ctype.h>

#include "options/options.h"

#define SECTION_ACCESS (SECTION_EXECUTE | SECTION_READ | SECTION_WRITE)
#define SECTION_NOT_CACHED 0x04000000U
#define SECTION_NOT_PAGED 0x08000000U
#define SECTION_SHARED 0x10000000U

/* Request = name, ",", (["!"], letter)... */
bool read_section_request(const char *text, section_request *out)
{
    static const char letters[] = "DEKPRSW";
    static const uint32_t flags[] = {SECTION_DISCARDABLE, SECTION_EXECUTE, SECTION_NOT_CACHED,
                                     SECTION_NOT_PAGED,   SECTION_READ,    SECTION_SHARED,
                                     SECTION_WRITE};
    const size_t length = strcspn(text, ",");

    *out = (section_request){.name = span_of(text, length)};
    if (length == 0 || text[length] == '\0' || text[length + 1] == '\0') {
        return false;
    }
    for (const char *next = text + length + 1; *next != '\0'; next++) {
        const bool is_negated = *next == '!';

        next += is_negated;

        const char *letter = *next == '\0' ? NULL : strchr(letters, toupper((uint8_t)*next));
        if (letter == NULL) {
            return false;
        }

        /* K and P ask for caching and paging, whose flags say the opposite. */
        const uint32_t flag = flags[letter - letters];
        const bool is_inverted = flag == SECTION_NOT_CACHED || flag == SECTION_NOT_PAGED;
        if (is_negated == is_inverted) {
            out->set |= flag;
        } else {
            out->cleared |= flag;
        }
    }
    if ((out->set & SECTION_ACCESS) != 0) {
        out->cleared |= SECTION_ACCESS;
    }
    return true;
}
