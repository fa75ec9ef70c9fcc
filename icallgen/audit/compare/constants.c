/* Compares the constants of two enums, where their names show that they are the same one. */
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "icallgen/audit/compare/compare.h"

/* Returns the length of the words, such as "SDL_SCANCODE_", with which all the constants start. */
static size_t shared_prefix(const shape *type)
{
    const char *first = type->members.items[0].name;
    size_t length = type->members.count > 1 ? strlen(first) : 0;

    for (size_t i = 1; i < type->members.count; i++) {
        while (length != 0 && strncmp(first, type->members.items[i].name, length) != 0) {
            length--;
        }
    }
    while (length != 0 && first[length - 1] != '_' &&
           !(islower((uint8_t)first[length - 1]) && isupper((uint8_t)first[length]))) {
        length--;
    }
    return length;
}

static const char *plain_name(audit *run, const char *name)
{
    char *plain = audit_need(arena_alloc(&run->memory, strlen(name) + 1));

    for (char *end = plain; *name != '\0'; name++) {
        *end = (char)tolower((uint8_t)*name);
        end += *name != '_';
        *end = '\0';
    }
    return plain;
}

/* Such a constant grows with each version of a library, and is not passed to it. The last one may
 * have its words run together, as in NUMCOLOURS. */
static bool is_count(const shape *managed, const shape *native, const shape_member *ours,
                     const shape_member *theirs)
{
    static const char *const words[] = {"num", "count", "last", "max", "total",
                                        "end", "all",   "mask", NULL};
    const char *name = theirs->name + shared_prefix(native);
    const bool is_last = theirs == &native->members.items[native->members.count - 1];

    return name_has_word(name, words) ||
           name_has_word(ours->name + shared_prefix(managed), words) ||
           (is_last &&
            (strncasecmp(name, "num", strlen("num")) == 0 || strcasestr(name, "count") != NULL));
}

/* Names that differ only in case or underscores, such as KEY_a and KEY_A, identify nothing. */
static hash_map index_constants(audit *run, const shape *type, size_t prefix)
{
    hash_map by_name = {0};

    for (size_t i = 0; i < type->members.count; i++) {
        map_entry *entry = audit_entry(
            run, &by_name, span_of_text(plain_name(run, type->members.items[i].name + prefix)));

        entry->number = entry->number == 0 ? i + 1 : UINT64_MAX;
    }
    return by_name;
}

static const shape_member *find_constant(const shape *type, const hash_map *by_name,
                                         const char *name)
{
    const map_entry *entry = map_find(by_name, span_of_text(name));

    return entry != NULL && entry->number != UINT64_MAX ? &type->members.items[entry->number - 1]
                                                        : NULL;
}

static verdict find_difference(audit *run, const shape *managed, const shape *native)
{
    const uint64_t mask =
        managed->size >= sizeof mask ? UINT64_MAX : (UINT64_C(1) << managed->size * 8) - 1;
    const hash_map whole = index_constants(run, native, 0);
    const hash_map short_names = index_constants(run, native, shared_prefix(native));

    for (size_t i = 0; i < managed->members.count; i++) {
        const shape_member *ours = &managed->members.items[i];
        const char *name = plain_name(run, ours->name);
        const shape_member *theirs = find_constant(native, &whole, name);

        theirs = theirs != NULL ? theirs : find_constant(native, &short_names, name);
        if (theirs != NULL && ((ours->value ^ theirs->value) & mask) != 0 &&
            !is_count(managed, native, ours, theirs)) {
            return mismatch(run, CODE_ENUM, audit_format(run, "give %s C's value", ours->name),
                            "%s::%s is %" PRIu64 ", but %s (%s:%u) is %" PRIu64, managed->name,
                            ours->name, ours->value & mask, theirs->name, native->place.file,
                            native->place.line, theirs->value & mask);
        }
    }
    return (verdict){0};
}

verdict compare_constants(audit *run, const shape *managed, const shape *native)
{
    if (managed->members.count == 0 || native->members.count == 0) {
        return (verdict){0};
    }

    bool is_new = false;
    verdict *outcome = remembered_verdict(run, managed, native, 0, &is_new);
    if (is_new) {
        *outcome = find_difference(run, managed, native);
        outcome->is_about_type = true;
    }
    return *outcome;
}
