/* Says whether a managed shape and a native one agree.
 *
 * A false error costs more than a missed one, since it teaches people to ignore the rest. So where
 * a difference may well be meant, as when an array of shorts is passed for a buffer of bytes, the
 * verdict is that it could not be checked. */
#ifndef AUDIT_COMPARE_H
#define AUDIT_COMPARE_H

#include "icallgen/audit/audit.h"
#include "icallgen/model/c_form.h"

typedef struct {
    finding_code code; /* CODE_NONE if no difference was found. */
    const char *cause;
    const char *fix;
    bool is_about_type;    /* It holds wherever the two types meet. */
    const char *unchecked; /* Why some part was not compared, or NULL. */
} verdict;

typedef enum {
    AS_ARGUMENT,
    AS_RESULT,
    IN_PLACE, /* A field, or what a pointer points at. */
} value_position;

typedef enum {
    EXTENT_EXACT,
    EXTENT_ONE,         /* One struct behind a pointer: the managed one may reserve more room. */
    EXTENT_ALTERNATIVE, /* A member of a union: the managed one may stop early. */
} extent_rule;

verdict compare_values(audit *run, const shape *managed, const shape *native, value_position where);

/* Both are pointers. */
verdict compare_targets(audit *run, const shape *managed, const shape *native);

verdict compare_records(audit *run, const shape *managed, const shape *native, extent_rule extent);

/* Both are integers of one size. */
verdict compare_constants(audit *run, const shape *managed, const shape *native);

typedef struct {
    const char *where; /* "parameter 2 (body)", "the result", or NULL for the whole. */
    verdict outcome;
} placed_verdict;

typedef VECTOR(placed_verdict) verdict_vector;

/* Returns a verdict for each part of two functions. Native code calls a callback. */
verdict_vector compare_signatures(audit *run, const shape *managed, const shape *native,
                                  bool is_callback);

/* Returns the worst of those, with its place in its cause. */
verdict compare_callbacks(audit *run, const shape *managed, const shape *native);

verdict mismatch(audit *run, finding_code code, const char *fix, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline verdict not_checked(const char *reason)
{
    return (verdict){.unchecked = reason};
}

/* Returns the graver of two verdicts, or else the first, with either's reason for not checking. */
verdict worse(verdict first, verdict second);

/* Returns where the verdict on two types is kept. *is_new says that it has yet to be reached; until
 * then it reads as agreement, which ends any cycle. */
verdict *remembered_verdict(audit *run, const shape *managed, const shape *native, uint32_t variant,
                            bool *is_new);

/* Returns the C# that fits a native type, for advice. */
const char *managed_spelling(audit *run, const shape *native);

/* Says whether two names differ only in letter case, underscores and a prefix such as "m_". */
bool names_match(const char *a, const char *b);

/* Says whether two names are alike but for their digits, as "M12" and "m4" are. */
bool names_differ_only_in_numbers(const char *a, const char *b);

/* Says whether one of words, which end with NULL, is a whole word of name. "pad" is one of
 * "dwPad2", but not of "gamepad". */
bool name_has_word(const char *name, const char *const *words);

/* A run of numbers or pointers within a record, however deeply it is nested. */
typedef struct {
    const shape *type; /* NULL for bytes that fit anything, such as a union's or a bit-field's. */
    const char *path;  /* "bounds.min.x". */
    uint64_t offset;
    uint64_t size; /* Of the whole run. */
    bool is_array;
    bool is_shared; /* Another leaf overlaps it. */
} leaf;

typedef struct record_leaves {
    VECTOR(leaf) list; /* By offset. */
    const char *unchecked;
    bool is_nontrivial; /* The record is, or one within it. */
    bool is_partial;
    bool is_open_ended; /* It ends with an array of no fixed length. */
    uint32_t steps;
} record_leaves;

const record_leaves *leaves_of(audit *run, const shape *record);

bool shape_is_union(const shape *record);

/* Returns the one number or pointer that a record consists of, or else type itself. */
const shape *unwrapped(audit *run, const shape *type);

/* Only the first REGISTER_STRUCT_LIMIT bytes are described. */
c_form form_of(const shape *type);

#endif
