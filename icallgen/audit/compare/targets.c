/* Compares what two pointers point at. */
#include <inttypes.h>

#include "icallgen/audit/compare/compare.h"

static const char *mono_spelling(const shape *object)
{
    return object->use == USE_STRING_OBJECT  ? "MonoString *"
           : object->use == USE_ARRAY_OBJECT ? "MonoArray *"
                                             : "MonoObject *";
}

/* A host may have its own struct for a class, which starts with Mono's header. */
static bool starts_as_object(audit *run, const shape *record)
{
    for (uint32_t depth = 0; depth < SHAPE_DEPTH_LIMIT && record->kind == SHAPE_RECORD &&
                             !shape_is_object(record) && record->members.count != 0;
         depth++) {
        const record_leaves *leaves = leaves_of(run, record);

        if (leaves->list.count >= 2 && leaves->list.items[0].type != NULL &&
            leaves->list.items[0].type->kind == SHAPE_POINTER &&
            leaves->list.items[1].type != NULL &&
            leaves->list.items[1].type->kind == SHAPE_POINTER) {
            return true;
        }
        record = record->members.items[0].type;
    }
    return shape_is_object(record);
}

static verdict compare_object(audit *run, const shape *managed, const shape *native)
{
    const shape *target = native->target;
    const bool fits =
        shape_is_object(target) ? target->use == managed->use || target->use == USE_ANY_OBJECT ||
                                      managed->use == USE_ANY_OBJECT
        : target->kind == SHAPE_RECORD
            ? target->is_incomplete ||
                  (starts_as_object(run, target) && strstr(target->name, "std::") == NULL)
            : target->kind == SHAPE_VOID;

    if (fits) {
        return (verdict){0};
    }
    return mismatch(run, CODE_OBJECT, audit_format(run, "take a %s in C", mono_spelling(managed)),
                    "an internal call has '%s' as a %s, not as '%s'", managed->name,
                    mono_spelling(managed), native->name);
}

static verdict compare_text(audit *run, const shape *managed, const shape *native)
{
    const shape *ours = managed->target;
    const shape *theirs = unwrapped(run, native->target);

    if (theirs->kind != SHAPE_INTEGER) {
        return mismatch(run, theirs->kind == SHAPE_POINTER ? CODE_INDIRECTION : CODE_STRING,
                        theirs->kind == SHAPE_POINTER
                            ? "pass an array of strings, or 'out IntPtr'"
                            : "declare it as IntPtr, or take characters in C",
                        "'%s' is passed as a pointer to characters, but C's '%s' is not one",
                        managed->name, native->name);
    }
    if (ours->size != theirs->size) {
        const char *fix =
            theirs->size == 1
                ? "marshal it as LPUTF8Str, or use CharSet.Ansi or StringMarshalling.Utf8"
            : theirs->size == 2
                ? "marshal it as LPWStr, or use CharSet.Unicode or StringMarshalling.Utf16"
                : "no string is marshalled so: pass an array from Encoding.UTF32, or take char or "
                  "char16_t in C";

        return mismatch(run, CODE_STRING, fix,
                        "'%s' is passed as %s text, of %" PRIu64
                        "-byte characters, but C's '%s' has %" PRIu64 "-byte ones",
                        managed->name, ours->size == 1 ? "narrow" : "wide", ours->size,
                        native->name, theirs->size);
    }
    return theirs->width == WIDTH_WCHAR ? compare_values(run, ours, theirs, IN_PLACE)
                                        : (verdict){0};
}

static bool is_byte(const shape *type)
{
    return type->kind == SHAPE_INTEGER && type->size == 1 && type->use != USE_BOOL;
}

/* Returns the worst verdict on a number against each number of a struct. */
static verdict compare_each(audit *run, const shape *managed, const shape *native)
{
    const record_leaves *leaves = leaves_of(run, managed->kind == SHAPE_RECORD ? managed : native);
    verdict outcome = {0};

    for (size_t i = 0; i < leaves->list.count; i++) {
        const shape *type = leaves->list.items[i].type;

        if (type == NULL) {
            return not_checked(
                audit_format(run, "'%s' stands for C's '%s'", managed->name, native->name));
        }
        outcome = worse(outcome, managed->kind == SHAPE_RECORD
                                     ? compare_values(run, type, native, IN_PLACE)
                                     : compare_values(run, managed, type, IN_PLACE));
    }
    return outcome;
}

/* A struct may extend the one that C takes, by having it as its first field. */
static verdict compare_pointed_records(audit *run, const shape *ours, const shape *theirs,
                                       bool is_single)
{
    const verdict outcome =
        compare_records(run, ours, theirs, is_single ? EXTENT_ONE : EXTENT_EXACT);
    const shape *first = ours->members.items[0].type;

    if (code_is_error(outcome.code) && first->kind == SHAPE_RECORD && first->size == theirs->size &&
        ours->members.items[0].offset == 0 &&
        (theirs->members.count == 0 || theirs->members.items[0].type->size != theirs->size) &&
        !code_is_error(compare_records(run, first, theirs, EXTENT_ONE).code)) {
        return (verdict){0};
    }
    return outcome;
}

static verdict compare_data(audit *run, const shape *managed, const shape *ours,
                            const shape *theirs)
{
    const bool is_single = managed->use == USE_SINGLE;

    /* Bytes that C only reads may be those of any variable. */
    const bool is_typed = ours->kind == SHAPE_POINTER || ours->use == USE_BOOL ||
                          ours->use == USE_CHARACTER ||
                          (is_single && ours->kind != SHAPE_RECORD &&
                           strncmp(theirs->name, "const ", strlen("const ")) != 0);

    if (ours->kind == SHAPE_RECORD && theirs->kind == SHAPE_RECORD) {
        return compare_pointed_records(run, ours, theirs, is_single);
    }
    if ((is_byte(theirs) && !is_byte(ours) && !is_typed) ||
        (is_byte(ours) && !is_single &&
         (theirs->kind == SHAPE_RECORD || theirs->use == USE_CHARACTER) && theirs->size != 1)) {
        return not_checked(audit_format(run, "'%s' is used as a buffer of bytes", managed->name));
    }
    if (unwrapped(run, ours)->kind != SHAPE_RECORD &&
        unwrapped(run, theirs)->kind != SHAPE_RECORD) {
        return compare_values(run, unwrapped(run, ours), unwrapped(run, theirs), IN_PLACE);
    }

    if (is_single && ours->kind == SHAPE_RECORD && theirs->kind == SHAPE_POINTER &&
        theirs->target->kind == SHAPE_RECORD && theirs->target->size == ours->size) {
        return mismatch(run, CODE_INDIRECTION, "pass a 'ref' or 'out' to an IntPtr",
                        "'%s' is a struct, but C's '%s' is a pointer to one", ours->name,
                        theirs->name);
    }

    /* An array of floats may stand for vectors, and a vector for floats; one float cannot. */
    if (ours->kind == SHAPE_RECORD || (!is_single && ours->size != theirs->size)) {
        return compare_each(run, ours, theirs);
    }
    if (ours->size == theirs->size) {
        return (verdict){0};
    }
    if (ours->kind == SHAPE_POINTER) {
        return mismatch(
            run, CODE_INDIRECTION, "drop 'ref' or 'out': a class is already passed as a pointer",
            "'%s' is itself a pointer, but C's '%s' is a struct", ours->name, theirs->name);
    }
    return mismatch(run, ours->use == USE_ADDRESS ? CODE_INDIRECTION : CODE_LAYOUT,
                    ours->use == USE_ADDRESS
                        ? "pass the IntPtr itself, or a ref to a struct with C's fields"
                        : audit_format(run, "pass a struct with the fields of %s", theirs->name),
                    "'%s' has %" PRIu64 " bytes, but C's '%s' has %" PRIu64, ours->name, ours->size,
                    theirs->name, theirs->size);
}

static verdict compare_with_undefined(audit *run, const shape *managed, const shape *native)
{
    const shape *ours = unwrapped(run, managed->target);

    if (managed->use == USE_SINGLE && managed->target->use == USE_ADDRESS) {
        return mismatch(run, CODE_INDIRECTION, "pass the handle itself, without 'ref' or 'out'",
                        "'%s' is a pointer to a handle, but C's '%s' is the handle", managed->name,
                        native->name);
    }
    return not_checked(audit_format(run, "the sources do not define %s, to compare with '%s'",
                                    native->target->name, ours->name));
}

verdict compare_targets(audit *run, const shape *managed, const shape *native)
{
    const shape *ours = managed->target;
    const shape *theirs = native->target;

    while (theirs->kind == SHAPE_ARRAY) {
        theirs = theirs->target;
    }
    if (theirs->kind == SHAPE_UNKNOWN) {
        return not_checked(theirs->reason);
    }
    if (shape_is_object(managed)) {
        return compare_object(run, managed, native);
    }
    if (theirs->kind == SHAPE_VOID || ours->kind == SHAPE_VOID ||
        (ours->kind == SHAPE_RECORD && ours->members.count == 0)) {
        return (verdict){0};
    }
    if (ours->kind == SHAPE_UNKNOWN) {
        return not_checked(ours->reason);
    }
    if (ours->kind == SHAPE_FUNCTION && theirs->kind == SHAPE_FUNCTION) {
        const bool is_any_function = strstr(native->name, "GCallback") != NULL ||
                                     strstr(native->name, "VoidFunction") != NULL ||
                                     strstr(native->name, "FunctionPointer") != NULL;

        return is_any_function && theirs->members.count == 0
                   ? not_checked(
                         audit_format(run, "C's '%s' stands for any function", native->name))
                   : compare_callbacks(run, ours, theirs);
    }
    if (ours->kind == SHAPE_FUNCTION || theirs->kind == SHAPE_FUNCTION) {
        return mismatch(run, CODE_CALLBACK,
                        audit_format(run, "declare it as %s", managed_spelling(run, native)),
                        "'%s' points to %s, but C's '%s' points to %s", managed->name,
                        ours->kind == SHAPE_FUNCTION ? "a function" : "data", native->name,
                        ours->kind == SHAPE_FUNCTION ? "data" : "a function");
    }
    if (shape_is_object(theirs) && managed->use != USE_PLAIN) {
        return mismatch(run, CODE_OBJECT,
                        shape_is_object(ours)
                            ? audit_format(run, "take a %s* in C", mono_spelling(ours))
                        : managed->use == USE_STRING ? "take characters in C"
                                                     : "take a pointer to the value in C",
                        "'%s' points at %s, but C's '%s' is an object", managed->name,
                        managed->use == USE_STRING ? "characters" : "a variable", native->name);
    }
    if (managed->use == USE_STRING) {
        return compare_text(run, managed, native);
    }
    if (theirs->kind == SHAPE_RECORD && theirs->is_incomplete) {
        return compare_with_undefined(run, managed, native);
    }

    verdict outcome = compare_data(run, managed, ours, theirs);
    if (outcome.code != CODE_NONE && !outcome.is_about_type) {
        outcome.cause = audit_format(run, "'%s' and C's '%s' point at different things: %s",
                                     managed->name, native->name, outcome.cause);
    }
    return outcome;
}
