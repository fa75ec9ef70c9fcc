/* The readers of switches' values. */
#include "options/values.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

enum {
    BASE_ALIGNMENT = 0x10000,
    LEAST_FILE_ALIGNMENT = 0x200,
    GREATEST_FILE_ALIGNMENT = 0x1000, /* It may not exceed the alignment in memory. */
};

static clr_status accepted(bool fits)
{
    return fits ? CLR_OK : CLR_BAD_ARGUMENT;
}

bool read_option_number(const char **text, uint64_t limit, uint64_t *out)
{
    char *end = NULL;

    if (!isdigit((uint8_t)(*text)[0])) {
        return false;
    }
    errno = 0;
    *out = strtoull(*text, &end, strncasecmp(*text, "0x", 2) == 0 ? 16 : 10);
    *text = end;
    return errno == 0 && *out <= limit;
}

/* Returns the place of the first length characters of word among choices, from 1, or 0. */
static uint32_t find_keyword(const char *choices, const char *word, size_t length)
{
    for (uint32_t place = 1;; place++) {
        const size_t size = strcspn(choices, "|");

        if (size == length && strncasecmp(choices, word, length) == 0) {
            return place;
        }
        if (choices[size] == '\0') {
            return 0;
        }
        choices += size + 1;
    }
}

static const char *value_of(const switch_use *use)
{
    return use->value == NULL ? "" : use->value;
}

static uint32_t keyword_of(const switch_use *use)
{
    return find_keyword(use->syntax, value_of(use), strlen(value_of(use)));
}

clr_status read_flag(const switch_use *use)
{
    *(bool *)use->field = true;
    return CLR_OK;
}

clr_status read_text(const switch_use *use)
{
    *(const char **)use->field = value_of(use);
    return CLR_OK;
}

clr_status read_list_item(const switch_use *use)
{
    sourced_list *list = use->field;

    return allocated(VECTOR_PUSH(use->memory, list, (sourced_text){value_of(use), use->origin}),
                     NULL);
}

clr_status read_pair(const switch_use *use)
{
    const char *equals = strchr(use->value, '=');

    TRY(accepted(equals != NULL && equals != use->value && equals[1] != '\0'));
    return read_list_item(use);
}

clr_status read_keyword(const switch_use *use)
{
    const unsigned place = keyword_of(use);

    _Static_assert(sizeof(choice) == sizeof place, "the field is an enum");
    memcpy(use->field, &place, sizeof place);
    return accepted(place != 0);
}

clr_status read_no_effect(const switch_use *use)
{
    return accepted(strchr(use->syntax, '|') == NULL || keyword_of(use) != 0);
}

clr_status read_debug(const switch_use *use)
{
    use->options->symbols = strcasecmp(value_of(use), "NONE") == 0       ? SYMBOLS_OMITTED
                            : strcasecmp(value_of(use), "EMBEDDED") == 0 ? SYMBOLS_EMBEDDED
                                                                         : SYMBOLS_BESIDE;
    return accepted(keyword_of(use) != 0);
}

clr_status read_warning_numbers(const switch_use *use)
{
    TRY(accepted(use->value[strspn(use->value, "0123456789,")] == '\0'));
    return read_list_item(use);
}

/* Identical functions are never folded and long branches never need it, so only REF matters. */
clr_status read_optimisations(const switch_use *use)
{
    for (const char *word = use->value;; word += strcspn(word, ",") + 1) {
        const uint32_t place = find_keyword(use->syntax, word, strcspn(word, ",="));

        TRY(accepted(place != 0));
        if (place <= CHOICE_YES) {
            use->options->drops_unreferenced = (choice)place;
        }
        if (strchr(word, ',') == NULL) {
            return CLR_OK;
        }
    }
}

clr_status read_machine(const switch_use *use)
{
    static const pe_machine machines[] = {MACHINE_UNKNOWN, MACHINE_X86, MACHINE_X64, MACHINE_ARM64,
                                          MACHINE_X86,     MACHINE_X86, MACHINE_X64};
    const uint32_t place =
        find_keyword("X86|X64|ARM64|I386|IX86|AMD64", use->value, strlen(use->value));

    use->options->machine = machines[place];
    return accepted(place != 0);
}

/* Version = major, [".", minor] */
static clr_status parse_version(const char *text, pe_version *out)
{
    uint64_t major = 0;
    uint64_t minor = 0;

    TRY(accepted(read_option_number(&text, UINT16_MAX, &major)));
    if (*text == '.') {
        text++;
        TRY(accepted(read_option_number(&text, UINT16_MAX, &minor)));
    }
    *out = (pe_version){(uint16_t)major, (uint16_t)minor};
    return accepted(*text == '\0');
}

clr_status read_version(const switch_use *use)
{
    return parse_version(use->value, use->field);
}

clr_status read_subsystem(const switch_use *use)
{
    const size_t length = strcspn(use->value, ",");
    const uint32_t place = find_keyword("CONSOLE|WINDOWS", use->value, length);

    TRY(accepted(place != 0));
    use->options->subsystem = place == 1 ? SUBSYSTEM_CONSOLE : SUBSYSTEM_WINDOWS;
    return use->value[length] == '\0'
               ? CLR_OK
               : parse_version(use->value + length + 1, &use->options->subsystem_version);
}

clr_status read_manifest(const switch_use *use)
{
    static const char with_id[] = "EMBED,ID=";
    const char *text = value_of(use);
    uint64_t id = 0;

    if (strncasecmp(text, with_id, strlen(with_id)) == 0) {
        text += strlen(with_id);
        TRY(accepted(read_option_number(&text, UINT16_MAX, &id) && id != 0 && *text == '\0'));
        text = "EMBED";
    }
    use->options->manifest = (manifest_place)find_keyword("NO||EMBED", text, strlen(text));
    use->options->manifest_id = (uint16_t)id;
    return accepted(use->options->manifest != MANIFEST_BY_TYPE);
}

clr_status read_allocation(const switch_use *use)
{
    pe_allocation *sizes = use->field;
    const char *text = use->value;

    TRY(accepted(read_option_number(&text, UINT32_MAX, &sizes->reserve) && sizes->reserve != 0));
    if (*text == ',') {
        text++;
        TRY(accepted(read_option_number(&text, sizes->reserve, &sizes->commit)));
    }
    return accepted(*text == '\0');
}

clr_status read_base(const switch_use *use)
{
    const char *text = use->value;
    uint64_t *base = &use->options->base;

    return accepted(read_option_number(&text, INT64_MAX, base) && *text == '\0' && *base != 0 &&
                    *base % BASE_ALIGNMENT == 0);
}

clr_status read_section(const switch_use *use)
{
    section_request request;

    TRY(accepted(read_section_request(use->value, &request)));
    return read_list_item(use);
}

clr_status read_force(const switch_use *use)
{
    use->options->forces_multiple |= strcasecmp(value_of(use), "UNRESOLVED") != 0;
    use->options->forces_unresolved |= strcasecmp(value_of(use), "MULTIPLE") != 0;
    return accepted(keyword_of(use) != 0);
}

/* A profiler rewrites the image, for which link.exe drops what is unused and keeps relocations. */
clr_status read_profile(const switch_use *use)
{
    link_options *options = use->options;

    if (options->drops_unreferenced == CHOICE_DEFAULT) {
        options->drops_unreferenced = CHOICE_YES;
    }
    options->fixed = CHOICE_NO;
    return CLR_OK;
}

clr_status read_file_alignment(const switch_use *use)
{
    const char *text = use->value;
    uint64_t size = 0;

    TRY(accepted(read_option_number(&text, GREATEST_FILE_ALIGNMENT, &size) && *text == '\0'));
    use->options->file_alignment = (uint32_t)size;
    return accepted(size >= LEAST_FILE_ALIGNMENT && is_power_of_two(size));
}

clr_status read_load_flags(const switch_use *use)
{
    const char *text = use->value == NULL ? "0" : use->value;
    uint64_t flags = 0;

    TRY(accepted(read_option_number(&text, UINT16_MAX, &flags) && *text == '\0'));
    use->options->dependent_load_flags = (uint16_t)flags;
    return CLR_OK;
}
