/* Compares two structs by their bytes. Names only help to explain a difference, but for one case:
 * the same names in another order are a fault that the bytes cannot show. */
#include <inttypes.h>

#include "icallgen/audit/compare/compare.h"

enum {
    UNION_DEPTH_LIMIT = 4 /* The structs around a union that are searched for it. */
};

typedef struct {
    audit *run;
    const shape *managed;
    const shape *native;
    const record_leaves *ours;
    const record_leaves *theirs;
} record_pair;

static const char *native_name(const record_pair *pair)
{
    return audit_format(pair->run, "%s (%s:%u)", pair->native->name,
                        pair->native->place.file != NULL ? pair->native->place.file : "built in",
                        pair->native->place.line);
}

static const char *describe(audit *run, const leaf *field)
{
    if (field->type == NULL) {
        return audit_format(run, "'%s'", field->path);
    }
    return field->is_array ? audit_format(run, "'%s %s[%" PRIu64 "]'", field->type->name,
                                          field->path, field->size / field->type->size)
                           : audit_format(run, "'%s %s'", field->type->name, field->path);
}

static bool is_bytes(const leaf *field)
{
    return field->type == NULL ||
           (field->is_array && field->type->size == 1 && field->type->use != USE_BOOL);
}

static bool is_filler(const leaf *field)
{
    static const char *const words[] = {"pad",   "pads",  "padding", "reserved", "unused",
                                        "dummy", "spare", "filler",  NULL};

    return name_has_word(field->path, words);
}

static bool is_text(const leaf *field)
{
    return field->type != NULL && (field->type->use == USE_STRING ||
                                   (field->is_array && field->type->use == USE_CHARACTER));
}

/* Without MarshalAs, a managed array is never laid out within its struct. */
static bool is_array_reference(const leaf *field)
{
    return field->type != NULL && field->type->use == USE_ADDRESS && !field->is_array &&
           strstr(field->type->name, "[]") != NULL;
}

/* The two overlap. */
static verdict compare_leaves(const record_pair *pair, const leaf *ours, const leaf *theirs)
{
    audit *run = pair->run;
    const bool are_texts = is_text(ours) && theirs->type != NULL &&
                           (is_text(theirs) || theirs->type->kind == SHAPE_POINTER);

    if (are_texts && ours->is_array != theirs->is_array) {
        return mismatch(run, CODE_STRING,
                        theirs->is_array
                            ? "mark it [MarshalAs(UnmanagedType.ByValTStr, SizeConst = ...)]"
                            : "drop ByValTStr",
                        "%s::%s is %s, but %s has %s there", pair->managed->name, ours->path,
                        ours->is_array ? "text within the struct" : "a pointer to text",
                        native_name(pair), describe(run, theirs));
    }
    if (is_array_reference(ours) && theirs->is_array && !is_filler(theirs)) {
        return mismatch(run, CODE_LAYOUT,
                        "mark it [MarshalAs(UnmanagedType.ByValArray, SizeConst = ...)]",
                        "%s::%s is a reference to an array, but %s has %s there",
                        pair->managed->name, ours->path, native_name(pair), describe(run, theirs));
    }
    if (are_texts && ours->is_array && ours->type->size == theirs->type->size &&
        ours->offset > theirs->offset && !is_filler(ours) && !is_filler(theirs)) {
        return mismatch(run, CODE_LAYOUT, "give each text the length that it has in C",
                        "%s::%s is at offset %" PRIu64 ", where %s has part of %s",
                        pair->managed->name, ours->path, ours->offset, native_name(pair),
                        describe(run, theirs));
    }
    if ((!are_texts && (is_bytes(ours) || is_bytes(theirs))) ||
        (is_filler(ours) && is_filler(theirs))) {
        return (verdict){0};
    }

    verdict outcome = compare_values(run, ours->type, theirs->type, IN_PLACE);
    const uint64_t distance =
        MAX_OF(ours->offset, theirs->offset) - MIN_OF(ours->offset, theirs->offset);
    if (distance % MAX_OF(ours->type->size, 1) != 0 ||
        (distance != 0 && !ours->is_array && !theirs->is_array)) {
        return mismatch(run, CODE_LAYOUT, "give both structs the same fields and packing",
                        "%s::%s is at offset %" PRIu64 ", where %s has part of %s",
                        pair->managed->name, ours->path, ours->offset, native_name(pair),
                        describe(run, theirs));
    }
    if (outcome.code != CODE_NONE && !outcome.is_about_type) {
        outcome.code = outcome.code == CODE_NUMBER || outcome.code == CODE_INDIRECTION
                           ? CODE_LAYOUT
                           : outcome.code;
        outcome.cause = audit_format(
            run, "%s::%s, at offset %" PRIu64 ", differs from '%s' of %s: %s", pair->managed->name,
            ours->path, ours->offset, theirs->path, native_name(pair), outcome.cause);
    }
    return outcome;
}

/* Bindings may declare the low byte of an integer, and its other bytes as padding. Says whether
 * the managed leaf at index is either part of such an integer. */
static bool is_padded_number(const record_pair *pair, size_t index, const leaf *theirs)
{
    const leaf *ours = &pair->ours->list.items[index];
    const leaf *next = index + 1 < pair->ours->list.count ? ours + 1 : NULL;

    if (theirs->type == NULL || theirs->is_array || theirs->type->kind != SHAPE_INTEGER ||
        ours->type == NULL || ours->type->kind != SHAPE_INTEGER) {
        return false;
    }
    if (ours->offset > theirs->offset) {
        return is_filler(ours);
    }
    return ours->offset == theirs->offset && next != NULL && is_filler(next) &&
           next->offset == ours->offset + ours->size && ours->size < theirs->size;
}

/* Of managed fields that overlap each other, it is enough that one fits. */
static verdict compare_native_leaf(const record_pair *pair, const leaf *theirs, extent_rule extent)
{
    verdict outcome = {0};
    verdict of_shared = {0};
    bool is_covered = false;
    bool has_fitting_shared = false;

    for (size_t i = 0; i < pair->ours->list.count &&
                       pair->ours->list.items[i].offset < theirs->offset + theirs->size;
         i++) {
        const leaf *ours = &pair->ours->list.items[i];

        if (ours->offset + ours->size <= theirs->offset) {
            continue;
        }

        const verdict next =
            is_padded_number(pair, i, theirs) ? (verdict){0} : compare_leaves(pair, ours, theirs);
        is_covered = true;
        has_fitting_shared |= ours->is_shared && !code_is_error(next.code);
        of_shared = ours->is_shared ? worse(of_shared, next) : of_shared;
        outcome = ours->is_shared ? outcome : worse(outcome, next);
    }

    const bool may_lack =
        is_filler(theirs) || (theirs->offset < pair->managed->size ? pair->ours->is_partial
                                                                   : extent == EXTENT_ALTERNATIVE);
    if (!is_covered && !may_lack) {
        return mismatch(pair->run, CODE_LAYOUT,
                        audit_format(pair->run, "add that field to %s", pair->managed->name),
                        "%s lacks the field %s, which %s has at offset %" PRIu64,
                        pair->managed->name, describe(pair->run, theirs), native_name(pair),
                        theirs->offset);
    }
    return has_fitting_shared ? outcome : worse(outcome, of_shared);
}

static const leaf *find_named(const record_leaves *leaves, const char *path)
{
    for (size_t i = 0; i < leaves->list.count; i++) {
        if (names_match(leaves->list.items[i].path, path)) {
            return &leaves->list.items[i];
        }
    }
    return NULL;
}

static const leaf *find_at(const record_leaves *leaves, uint64_t offset)
{
    for (size_t i = 0; i < leaves->list.count && leaves->list.items[i].offset <= offset; i++) {
        if (leaves->list.items[i].offset == offset) {
            return &leaves->list.items[i];
        }
    }
    return NULL;
}

/* Looks, up to limit, for a field that C has under the same name at another offset. */
static verdict find_misplaced(const record_pair *pair, uint64_t limit, bool needs_swap)
{
    audit *run = pair->run;

    for (size_t i = 0; i < pair->ours->list.count && pair->ours->list.items[i].offset <= limit;
         i++) {
        const leaf *ours = &pair->ours->list.items[i];
        const leaf *there = find_at(pair->theirs, ours->offset);

        /* Each library numbers the items of a matrix in its own way. */
        if (ours->is_shared || is_filler(ours) ||
            (there != NULL && (names_match(there->path, ours->path) ||
                               names_differ_only_in_numbers(there->path, ours->path)))) {
            continue;
        }

        const leaf *namesake = find_named(pair->theirs, ours->path);
        const bool is_swapped =
            there != NULL && namesake != NULL && find_named(pair->ours, there->path) != NULL;
        if (namesake != NULL && namesake->type != NULL && (is_swapped || !needs_swap)) {
            const char *fix =
                is_swapped ? "put the fields in C's order"
                : there != NULL && namesake->offset > ours->offset
                    ? audit_format(run, "add the missing field %s before it", describe(run, there))
                    : "give both structs the same fields and packing";

            return mismatch(
                run, CODE_LAYOUT, fix, "%s::%s is at offset %" PRIu64 ", but %s has it at %" PRIu64,
                pair->managed->name, ours->path, ours->offset, native_name(pair), namesake->offset);
        }
    }
    return (verdict){0};
}

static verdict compare_sizes(const record_pair *pair, extent_rule extent)
{
    const uint64_t size = pair->managed->size;
    const leaf *last =
        pair->ours->list.count != 0 ? &pair->ours->list.items[pair->ours->list.count - 1] : NULL;
    const bool has_more_fields =
        last != NULL && last->offset >= pair->native->size && !is_filler(last);
    const bool is_only_roomier =
        size > pair->native->size && extent != EXTENT_EXACT && !has_more_fields;

    if (size == pair->native->size || is_only_roomier ||
        (size < pair->native->size && extent == EXTENT_ALTERNATIVE) ||
        (size > pair->native->size && pair->theirs->is_open_ended)) {
        return (verdict){0};
    }
    if (has_more_fields) {
        return mismatch(pair->run, CODE_LAYOUT,
                        "remove that field, or check that the header is of the right version",
                        "%s::%s is at offset %" PRIu64 ", but %s has only %" PRIu64 " bytes",
                        pair->managed->name, last->path, last->offset, native_name(pair),
                        pair->native->size);
    }
    return mismatch(pair->run, CODE_LAYOUT,
                    "give both structs the same fields, array lengths and packing",
                    "%s has %" PRIu64 " bytes, but %s has %" PRIu64, pair->managed->name, size,
                    native_name(pair), pair->native->size);
}

/* A union counts as bytes that fit anything, so its members are paired here, by name. */
static verdict compare_alternatives(audit *run, const shape *managed, const shape *native,
                                    uint64_t start, uint32_t depth)
{
    const bool is_union = shape_is_union(native);
    verdict outcome = {0};

    for (size_t i = 0; depth < UNION_DEPTH_LIMIT && i < native->members.count; i++) {
        const shape_member *theirs = &native->members.items[i];

        if (theirs->name[0] == '\0' && theirs->type->kind == SHAPE_RECORD) {
            outcome = worse(outcome, compare_alternatives(run, managed, theirs->type,
                                                          start + theirs->offset, depth + 1));
        }
        for (size_t j = 0;
             (is_union || theirs->type->kind == SHAPE_RECORD) && j < managed->members.count; j++) {
            const shape_member *ours = &managed->members.items[j];
            const bool are_records =
                ours->type->kind == SHAPE_RECORD && theirs->type->kind == SHAPE_RECORD;

            if (ours->offset != start + theirs->offset ||
                (is_union && !names_match(ours->name, theirs->name))) {
                continue;
            }
            if (are_records) {
                outcome = worse(
                    outcome,
                    is_union ? compare_records(run, ours->type, theirs->type, EXTENT_ALTERNATIVE)
                             : compare_alternatives(run, ours->type, theirs->type, 0, depth + 1));
            } else if (is_union && theirs->bits_size == 0 && ours->type->kind <= SHAPE_POINTER &&
                       theirs->type->kind <= SHAPE_POINTER && ours->type->kind != SHAPE_UNKNOWN) {
                const record_pair pair = {.run = run, .managed = managed, .native = native};

                outcome = worse(
                    outcome,
                    compare_leaves(
                        &pair,
                        &(leaf){.type = ours->type, .path = ours->name, .offset = ours->offset},
                        &(leaf){
                            .type = theirs->type, .path = theirs->name, .offset = ours->offset}));
            }
        }
    }
    return outcome;
}

static verdict compare_fields(const record_pair *pair, extent_rule extent)
{
    verdict outcome =
        worse(not_checked(pair->ours->unchecked), not_checked(pair->theirs->unchecked));
    uint64_t reached = 0;

    for (size_t i = 0; !code_is_error(outcome.code) && i < pair->theirs->list.count; i++) {
        reached = pair->theirs->list.items[i].offset;
        outcome = worse(outcome, compare_native_leaf(pair, &pair->theirs->list.items[i], extent));
    }
    if (!code_is_error(outcome.code)) {
        reached = UINT64_MAX;
        outcome = worse(outcome, compare_sizes(pair, extent));
    }
    if (outcome.code == CODE_LAYOUT && !outcome.is_about_type) {
        return worse(find_misplaced(pair, reached, false), outcome);
    }
    outcome = worse(outcome, find_misplaced(pair, UINT64_MAX, true));
    return worse(outcome, compare_alternatives(pair->run, pair->managed, pair->native, 0, 0));
}

verdict compare_records(audit *run, const shape *managed, const shape *native, extent_rule extent)
{
    bool is_new = false;
    verdict *outcome = remembered_verdict(run, managed, native, extent, &is_new);

    if (native->is_incomplete) {
        return not_checked(audit_format(run, "the sources do not define %s", native->name));
    }
    if (is_new) {
        const record_pair pair = {run, managed, native, leaves_of(run, managed),
                                  leaves_of(run, native)};

        *outcome = compare_fields(&pair, extent);
        outcome->is_about_type = true;
    }
    return *outcome;
}
