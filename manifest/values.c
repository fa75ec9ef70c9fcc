/* Checks the values of attributes and settings. */
#include "manifest/values.h"

#include <ctype.h>
#include <strings.h>

#include "base/suggest.h"

enum {
    VERSION_PARTS = 4,
    VERSION_PART_BITS = 16,
};

/* Returns the rest of text after a version, or NULL if it does not start with one. */
static const char *take_version(const char *text, uint64_t *out)
{
    *out = 0;
    for (int i = 0; text != NULL && i < VERSION_PARTS; i++) {
        uint32_t part = 0;

        if ((i > 0 && *text++ != '.') || !isdigit((uint8_t)*text)) {
            return NULL;
        }
        for (; isdigit((uint8_t)*text); text++) {
            part = part * 10 + (uint32_t)(*text - '0');
            if (part > UINT16_MAX) {
                return NULL;
            }
        }
        *out = *out << VERSION_PART_BITS | part;
    }
    return text;
}

bool parse_version(const char *text, uint64_t *out)
{
    const char *rest = take_version(text, out);

    return rest != NULL && *rest == '\0';
}

bool parse_version_range(const char *text, uint64_t *low, uint64_t *high)
{
    const char *rest = take_version(text, low);

    *high = *low;
    return rest != NULL &&
           (*rest == '\0' || (*rest == '-' && parse_version(rest + 1, high) && *low <= *high));
}

bool is_neutral_language(const char *language)
{
    return language == NULL || language[0] == '\0' || strcmp(language, "*") == 0 ||
           strcasecmp(language, "neutral") == 0;
}

const char *architecture_name(pe_machine machine)
{
    switch (machine) {
    case MACHINE_X86:
        return "x86";
    case MACHINE_X64:
        return "amd64";
    case MACHINE_ARM:
        return "arm";
    case MACHINE_ARM64:
        return "arm64";
    default:
        return "*";
    }
}

/* In pattern, "x" stands for a hexadecimal digit. */
static bool matches(const char *text, const char *pattern)
{
    for (; *pattern != '\0'; pattern++, text++) {
        if (*pattern == 'x' ? !isxdigit((uint8_t)*text) : *text != *pattern) {
            return false;
        }
    }
    return *text == '\0';
}

/* Returns what a value of this kind should be, or NULL if value is that. */
static const char *expected_form(value_form kind, const char *value)
{
    uint64_t low = 0;
    uint64_t high = 0;

    switch (kind) {
    case FORM_NAME:
        return value[0] != '\0' ? NULL : "a value that is not empty";
    case FORM_VERSION:
        return parse_version(value, &low) ? NULL : "four numbers from 0 to 65535, as in 1.0.0.0";
    case FORM_VERSION_RANGE:
        return parse_version_range(value, &low, &high)
                   ? NULL
                   : "a version, or low-high with no spaces, as in 1.0.0.0-1.0.9.0";
    case FORM_TOKEN:
        return matches(value, "xxxxxxxxxxxxxxxx") ? NULL : "16 hexadecimal digits";
    case FORM_GUID:
        return matches(value, "{xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx}")
                   ? NULL
                   : "a GUID in braces, as in {01234567-89AB-CDEF-0123-456789ABCDEF}";
    default:
        return NULL;
    }
}

static void check_choice(manifest *work, const attribute_rule *rule, const char *value,
                         location where)
{
    const bool refused = rule->form == FORM_CHOICE;
    suggestion search = suggestion_start(value);

    for (const char *const *choice = rule->choices; *choice != NULL; choice++) {
        if (strcasecmp(*choice, value) == 0) {
            return;
        }
    }

    buffer all = buffer_create(work->memory);
    for (const char *const *choice = rule->choices; *choice != NULL; choice++) {
        suggestion_offer(&search, *choice);
        buffer_format(&all, "%s%s", all.size == 0 ? "" : ", ", *choice);
    }
    if (rule->form != FORM_TEXT || search.best != NULL) {
        report(work, refused ? SEVERITY_ERROR : SEVERITY_WARNING, refused ? CODE_REFUSED : NULL,
               where, "'%s' is not a known value of %s%s\n  fix: use one of: %s", value, rule->name,
               search.best == NULL ? "" : make_text(work, "; did you mean '%s'?", search.best),
               buffer_text(&all));
    }
}

static void check_list(manifest *work, const attribute_rule *rule, const char *value,
                       location where)
{
    static const char separators[] = ", \t\r\n";

    do {
        const size_t length = strcspn(value, separators);

        check_choice(work, rule, trimmed_text(work, value, length), where);
        value += length + strspn(value + length, separators);
    } while (*value != '\0');
}

/* The documentation demands lower case, but Microsoft's own examples have "Win32", which loads. */
static void check_type(manifest *work, const char *value, location where)
{
    static const char *const types[] = {"win32", "win32-policy"};

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(value, types[i]) == 0) {
            return;
        }
    }
    report(work, SEVERITY_WARNING, NULL, where,
           "type=\"%s\" is not a documented type\n"
           "  fix: write win32, or win32-policy for a publisher policy, in lower case",
           value);
}

void check_value(manifest *work, const attribute_rule *rule, const char *value, location where)
{
    const char *expected = expected_form(rule->form, value);

    if (expected != NULL) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, where, "%s=\"%s\" is not valid\n  fix: write %s",
               rule->name, value, expected);
    } else if (rule->form == FORM_TYPE) {
        check_type(work, value, where);
    } else if (rule->form == FORM_OPEN_LIST) {
        check_list(work, rule, value, where);
    } else if (rule->choices != NULL) {
        check_choice(work, rule, value, where);
    }
}
