/* Compares one parameter, result or field. */
#include <inttypes.h>

#include "icallgen/audit/compare/compare.h"

static const char *declare_as(audit *run, const shape *native)
{
    return audit_format(run, "declare it as %s, or change the C side",
                        managed_spelling(run, native));
}

static const char *bytes(audit *run, uint64_t size)
{
    return audit_format(run, "%" PRIu64 " byte%s", size, size == 1 ? "" : "s");
}

static verdict sizes_differ(audit *run, const shape *managed, const shape *native)
{
    const bool is_text = managed->use == USE_CHARACTER && native->use == USE_CHARACTER;
    const char *fix = declare_as(run, native);

    if (managed->use == USE_BOOL && native->kind == SHAPE_INTEGER &&
        native->size <= sizeof(int32_t)) {
        fix = native->size == 1    ? "mark the bool [MarshalAs(UnmanagedType.U1)]"
              : managed->size == 1 ? "use bool or uint8_t in C, or int in C#"
                                   : "declare it as short";
    } else if (managed->members.count != 0 && native->kind == SHAPE_INTEGER) {
        fix = audit_format(run, "make the enum's base type %s, or change the C side",
                           managed_spelling(run, native));
    } else if (is_text && native->size <= 2) {
        fix = native->size == 1 ? "use CharSet.Ansi or bytes, or a two-byte character in C"
                                : "use CharSet.Unicode";
    }
    return mismatch(run, is_text ? CODE_STRING : CODE_NUMBER, fix,
                    "'%s' has %s, but C's '%s' has %s", managed->name, bytes(run, managed->size),
                    native->name, bytes(run, native->size));
}

/* The sizes are equal here, but would not be everywhere. */
static verdict compare_widths(audit *run, const shape *managed, const shape *native)
{
    const width_rule ours = managed->width;
    const width_rule theirs = native->width;

    if (ours == theirs || theirs == WIDTH_UNKNOWN) {
        return (verdict){0};
    }

    const bool is_wide = managed->size == sizeof(int64_t);
    const char *others = is_wide ? "32-bit ABIs" : "64-bit ABIs";
    if (theirs == WIDTH_WCHAR) {
        others = abi_is_windows(run->abi) ? "systems other than Windows" : "Windows";
    } else if (ours != WIDTH_FIXED && theirs != WIDTH_FIXED) {
        others = "win64";
    } else if (ours == WIDTH_LONG || theirs == WIDTH_LONG) {
        others = is_wide ? "win64 and 32-bit ABIs" : "x86-64 and aarch64";
    }
    return mismatch(run, CODE_OTHER_ABI,
                    native->kind == SHAPE_POINTER ? "declare it as IntPtr"
                    : theirs == WIDTH_WCHAR       ? "use a character of fixed size in C"
                                                  : declare_as(run, native),
                    "'%s' and C's '%s' agree on %s, but differ in size on %s", managed->name,
                    native->name, abi_name(run->abi), others);
}

static verdict value_for_pointer(audit *run, const shape *managed, const shape *native)
{
    const char *fix = shape_is_object(native->target)
                          ? "take the value itself in C"
                          : "pass it by 'ref', or take it by value in C";

    return mismatch(run, CODE_INDIRECTION,
                    native->target->kind == SHAPE_VOID || native->target->is_incomplete
                        ? "declare it as IntPtr"
                        : fix,
                    "'%s' is a value, but C's '%s' is a pointer", managed->name, native->name);
}

static verdict pointer_for_value(audit *run, const shape *managed, const shape *native)
{
    if (shape_is_object(managed)) {
        return mismatch(run, CODE_OBJECT,
                        "take a MonoObject *, a MonoString * or a MonoArray * in C",
                        "'%s' is a reference to an object, but C's '%s' is no pointer",
                        managed->name, native->name);
    }
    return mismatch(run, CODE_INDIRECTION, "pass it by value, or take a pointer in C",
                    "'%s' is a pointer, but C's '%s' is a value", managed->name, native->name);
}

/* A number of a pointer's size may be a handle, unless C points at a number. */
static verdict integer_against_pointer(audit *run, const shape *managed, const shape *native)
{
    const shape *target = unwrapped(run, native->target);
    const bool points_at_number =
        (target->kind == SHAPE_INTEGER && target->size != 1) || target->kind == SHAPE_FLOAT;

    if (managed->use == USE_ADDRESS) {
        return (verdict){0};
    }
    if (managed->size != native->size || points_at_number || native->use == USE_SINGLE ||
        shape_is_object(target) || managed->use == USE_BOOL) {
        return value_for_pointer(run, managed, native);
    }
    return compare_widths(run, managed, native);
}

static verdict pointer_against_integer(audit *run, const shape *managed, const shape *native)
{
    const shape *target = managed->target != NULL ? unwrapped(run, managed->target) : NULL;
    const bool points_at_same = target != NULL && target->kind == SHAPE_INTEGER &&
                                target->size == native->size && managed->use == USE_SINGLE;
    const bool is_address = native->width == WIDTH_POINTER ||
                            (target != NULL && managed->use == USE_PLAIN &&
                             (target->kind == SHAPE_VOID || target->kind == SHAPE_RECORD));

    if (managed->size != native->size || points_at_same || !is_address) {
        return pointer_for_value(run, managed, native);
    }
    return compare_widths(run, managed, native);
}

static verdict compare_scalars(audit *run, const shape *managed, const shape *native)
{
    if (managed->kind == SHAPE_POINTER && native->kind == SHAPE_POINTER) {
        return compare_targets(run, managed, native);
    }
    if (managed->kind == SHAPE_POINTER) {
        return native->kind == SHAPE_INTEGER ? pointer_against_integer(run, managed, native)
                                             : pointer_for_value(run, managed, native);
    }
    if (native->kind == SHAPE_POINTER) {
        return managed->kind == SHAPE_INTEGER ? integer_against_pointer(run, managed, native)
                                              : value_for_pointer(run, managed, native);
    }
    if (managed->kind != native->kind) {
        return mismatch(
            run, CODE_NUMBER, declare_as(run, native), "'%s' is %s, but C's '%s' is %s",
            managed->name, managed->kind == SHAPE_FLOAT ? "floating-point" : "an integer",
            native->name, native->kind == SHAPE_FLOAT ? "floating-point" : "an integer");
    }
    if (managed->size != native->size) {
        return sizes_differ(run, managed, native);
    }
    return managed->kind == SHAPE_FLOAT ? (verdict){0}
                                        : worse(compare_constants(run, managed, native),
                                                compare_widths(run, managed, native));
}

/* Says whether the ABI returns a struct through a hidden pointer where a number of its size comes
 * back in registers. */
static bool is_returned_apart(const audit *run, const shape *record)
{
    if (run->has_microsoft_cxx && record->place.file != NULL && !record->is_plain_c) {
        return true;
    }
    return run->abi == ABI_I386 || run->abi == ABI_MIPSEL ||
           (run->abi == ABI_ARM && record->size > sizeof(int32_t) &&
            form_of(record).float_bytes == 0);
}

/* One side has a struct, and the other a number or a pointer with the same bytes. */
static verdict compare_passing(audit *run, const shape *managed, const shape *native,
                               value_position where)
{
    const shape *record = managed->kind == SHAPE_RECORD ? managed : native;
    const shape *scalar = managed->kind == SHAPE_RECORD ? native : managed;
    const bool uses_float_register =
        scalar->kind == SHAPE_FLOAT && (run->abi == ABI_WIN64 || run->abi == ABI_MIPSEL ||
                                        (run->abi == ABI_WIN32 && where == AS_RESULT));

    if (where != IN_PLACE &&
        (uses_float_register || (where == AS_RESULT && is_returned_apart(run, record)))) {
        return mismatch(run, CODE_CONVENTION, "use the plain number on both sides",
                        "%s %s the struct '%s' otherwise than '%s'", abi_name(run->abi),
                        where == AS_RESULT ? "returns" : "passes", record->name, scalar->name);
    }
    return (verdict){0};
}

/* Two ABIs pass a large struct as a pointer to a copy. */
static bool is_passed_as_pointer(const audit *run, const shape *record)
{
    return run->abi == ABI_WIN64
               ? record->size > sizeof(uint64_t) || !is_power_of_two(record->size)
               : run->abi == ABI_AARCH64 && record->size > REGISTER_STRUCT_LIMIT * 4;
}

static verdict record_against_scalar(audit *run, const shape *managed, const shape *native,
                                     value_position where)
{
    const shape *record = managed->kind == SHAPE_RECORD ? managed : native;
    const shape *scalar = managed->kind == SHAPE_RECORD ? native : managed;

    if (record->is_incomplete) {
        return not_checked(audit_format(run, "the sources do not define %s", record->name));
    }
    if (unwrapped(run, record) != record) {
        return worse(compare_scalars(run, unwrapped(run, managed), unwrapped(run, native)),
                     compare_passing(run, managed, native, where));
    }
    if (scalar->kind == SHAPE_POINTER && where == AS_ARGUMENT &&
        is_passed_as_pointer(run, record) && scalar->target != NULL &&
        scalar->target->kind == SHAPE_RECORD) {
        return worse(
            managed == record ? compare_records(run, record, scalar->target, EXTENT_EXACT)
                              : compare_records(run, scalar->target, record, EXTENT_EXACT),
            mismatch(run, CODE_OTHER_ABI, "pass a pointer on both sides, or on neither",
                     "'%s' and C's '%s' agree only because %s passes a large struct as a pointer",
                     managed->name, native->name, abi_name(run->abi)));
    }

    /* A number may stand for a small struct or union, if they travel in the same register. */
    const bool is_union_of_pointer =
        scalar->kind == SHAPE_POINTER && scalar->size == record->size && shape_is_union(record);
    if (scalar->kind == SHAPE_POINTER && !is_union_of_pointer) {
        return managed == record ? value_for_pointer(run, managed, native)
                                 : pointer_for_value(run, managed, native);
    }
    if (scalar->size == record->size &&
        (where == IN_PLACE ||
         (form_of(record).integer_bytes == 0) == (scalar->kind == SHAPE_FLOAT))) {
        return compare_passing(run, managed, native, where);
    }
    if (scalar->use == USE_ADDRESS) {
        return pointer_for_value(run, managed, native);
    }
    return mismatch(run, CODE_LAYOUT, declare_as(run, native),
                    "'%s' (%s) and C's '%s' (%s) do not hold the same numbers", managed->name,
                    bytes(run, managed->size), native->name, bytes(run, native->size));
}

static verdict compare_registers(audit *run, const shape *managed, const shape *native,
                                 value_position where)
{
    const c_form ours = form_of(managed);
    const c_form theirs = form_of(native);

    if (where == AS_RESULT && run->has_microsoft_cxx && !native->is_plain_c &&
        native->size <= sizeof(uint64_t) && is_power_of_two(native->size)) {
        return mismatch(
            run, CODE_CONVENTION, "give it through 'out', or return a plain C struct",
            "Microsoft's C++ returns '%s', which is no plain C struct, through a hidden pointer",
            native->name);
    }
    for (uint32_t half = 0;
         run->abi == ABI_X86_64 && leaves_of(run, native)->unchecked == NULL && half < 2; half++) {
        const register_class a = c_form_register(ours, half);
        const register_class b = c_form_register(theirs, half);

        if (a != b && a != IN_NOTHING && b != IN_NOTHING) {
            return mismatch(run, CODE_LAYOUT,
                            "give the managed struct all of C's fields, with their types",
                            "'%s' and C's '%s' travel in different registers, since one has "
                            "integers where the other has only floating-point numbers",
                            managed->name, native->name);
        }
    }
    return (verdict){0};
}

/* C++ passes a pointer to a copy, and the caller destroys that. */
static verdict compare_with_nontrivial(audit *run, const shape *managed, const shape *native,
                                       value_position where)
{
    if (where == AS_ARGUMENT && !abi_is_windows(run->abi) && managed->kind == SHAPE_POINTER &&
        managed->use == USE_SINGLE && managed->target->kind == SHAPE_RECORD) {
        return compare_records(run, managed->target, native, EXTENT_ONE);
    }
    if (where == AS_ARGUMENT && managed->use == USE_ADDRESS && !abi_is_windows(run->abi)) {
        return (verdict){0};
    }
    if (where == AS_RESULT && managed->kind == SHAPE_RECORD &&
        managed->size > REGISTER_STRUCT_LIMIT) {
        return compare_records(run, managed, native,
                               EXTENT_EXACT); /* It is in memory either way. */
    }
    return mismatch(
        run, CODE_CONVENTION,
        shape_is_object(managed)
            ? "take Mono's own type, such as MonoString *, and convert it"
            : "use a type with the default copy constructor and destructor, or a pointer",
        "C++ copies or destroys '%s' with code of its own, so it is never passed as '%s' is",
        native->name, managed->name);
}

static verdict compare_any(audit *run, const shape *managed, const shape *native,
                           value_position where)
{
    if (managed->kind == SHAPE_UNKNOWN || native->kind == SHAPE_UNKNOWN) {
        return not_checked(managed->kind == SHAPE_UNKNOWN ? managed->reason : native->reason);
    }
    if (where != IN_PLACE && native->kind == SHAPE_RECORD && !native->is_incomplete &&
        leaves_of(run, native)->is_nontrivial) {
        return compare_with_nontrivial(run, managed, native, where);
    }
    if (managed->kind == SHAPE_RECORD && native->kind == SHAPE_RECORD) {
        const verdict outcome = compare_records(run, managed, native, EXTENT_EXACT);

        return where == IN_PLACE || native->is_incomplete
                   ? outcome
                   : worse(outcome, compare_registers(run, managed, native, where));
    }
    if (managed->kind == SHAPE_ARRAY || managed->kind == SHAPE_VOID ||
        native->kind == SHAPE_ARRAY || native->kind == SHAPE_VOID ||
        native->kind == SHAPE_FUNCTION) {
        return not_checked(
            audit_format(run, "'%s' and C's '%s' cannot be compared", managed->name, native->name));
    }
    if (managed->kind == SHAPE_RECORD || native->kind == SHAPE_RECORD) {
        return record_against_scalar(run, managed, native, where);
    }
    return compare_scalars(run, managed, native);
}

verdict compare_values(audit *run, const shape *managed, const shape *native, value_position where)
{
    if (run->depth > SHAPE_DEPTH_LIMIT) {
        return not_checked("its types point to each other too deeply");
    }
    run->depth++;

    const verdict outcome = compare_any(run, managed, native, where);
    run->depth--;
    return outcome;
}
