/* Compares two functions, part by part. */
#include "icallgen/audit/compare/compare.h"

static void add(audit *run, verdict_vector *verdicts, const char *where, verdict outcome)
{
    if (outcome.code != CODE_NONE || outcome.unchecked != NULL) {
        AUDIT_PUSH(run, verdicts, (placed_verdict){where, outcome});
    }
}

/* A caller may ignore a result that comes back in an ordinary register. */
static verdict compare_ignored_result(audit *run, const shape *result)
{
    const bool is_32_bit_x86 = run->abi == ABI_I386 || run->abi == ABI_WIN32;
    bool breaks = result->kind == SHAPE_FLOAT && is_32_bit_x86;

    if (result->kind == SHAPE_RECORD && !result->is_incomplete) {
        const uint64_t limit = abi_is_windows(run->abi) ? sizeof(uint64_t)
                               : run->abi == ABI_ARM    ? sizeof(uint32_t)
                               : run->system.abi.pointer_size == sizeof(uint64_t)
                                   ? REGISTER_STRUCT_LIMIT
                                   : 0;

        breaks = result->size > limit || leaves_of(run, result)->is_nontrivial;
    } else if (result->kind != SHAPE_FLOAT) {
        return (verdict){0};
    }
    return mismatch(
        run, breaks ? CODE_CONVENTION : CODE_OTHER_ABI, "declare the result on both sides",
        "the caller ignores a result of type '%s', for which %s %s", result->name,
        breaks ? abi_name(run->abi) : "i386",
        result->kind == SHAPE_FLOAT ? "has it pop a register" : "has it pass a hidden pointer");
}

static verdict compare_results(audit *run, const shape *managed, const shape *native,
                               bool is_callback)
{
    const shape *expected = is_callback ? native : managed;
    const shape *given = is_callback ? managed : native;

    if (expected->kind == SHAPE_VOID) {
        return compare_ignored_result(run, given);
    }
    if (given->kind == SHAPE_VOID) {
        return mismatch(
            run, CODE_COUNT, audit_format(run, "declare it as %s", managed_spelling(run, native)),
            "%s expects '%s', but the %s returns nothing", is_callback ? "C" : "the method",
            expected->name, is_callback ? "delegate" : "function");
    }
    return compare_values(run, managed, native, AS_RESULT);
}

/* C reads a float among the variable arguments as a double. */
static verdict compare_variable_argument(audit *run, const shape *argument)
{
    if (argument->kind == SHAPE_FLOAT && argument->size == sizeof(float)) {
        return mismatch(run, CODE_NUMBER, "declare it as double",
                        "'%s' is passed for C's '...', which has no float", argument->name);
    }
    return not_checked("C's '...' does not say what it takes");
}

static verdict compare_styles(audit *run, const shape *managed, const shape *native)
{
    static const char *const names[] = {[CALL_CDECL] = "Cdecl",
                                        [CALL_STDCALL] = "StdCall",
                                        [CALL_THISCALL] = "ThisCall",
                                        [CALL_FASTCALL] = "FastCall"};

    if (run->abi != ABI_WIN32 || managed->style == native->style || managed->members.count == 0) {
        return (verdict){0};
    }
    if (managed->has_unknown_style) {
        return not_checked("its calling convention is given by a modifier or an attribute");
    }
    return mismatch(run, CODE_CONVENTION,
                    audit_format(run, "declare CallingConvention.%s", names[native->style]),
                    "its calling convention is %s, but C's is %s", names[managed->style],
                    names[native->style]);
}

verdict_vector compare_signatures(audit *run, const shape *managed, const shape *native,
                                  bool is_callback)
{
    const size_t count = managed->members.count;
    verdict_vector verdicts = {0};

    if (managed->kind != SHAPE_FUNCTION || native->kind != SHAPE_FUNCTION) {
        add(run, &verdicts, NULL,
            not_checked(managed->kind != SHAPE_FUNCTION ? managed->reason
                                                        : "its type in C is not known"));
        return verdicts;
    }
    add(run, &verdicts, "the result",
        compare_results(run, managed->target, native->target, is_callback));
    add(run, &verdicts, NULL, compare_styles(run, managed, native));
    if (native->is_incomplete) {
        add(run, &verdicts, NULL,
            not_checked(count != 0 ? "C declares it with no prototype" : NULL));
        return verdicts;
    }
    if (count < native->members.count || (count > native->members.count && !native->is_variadic)) {
        const bool lacks_this = count == native->members.count + 1 &&
                                strcmp(managed->members.items[0].name, "this") == 0;

        add(run, &verdicts, NULL,
            mismatch(run, CODE_COUNT,
                     lacks_this ? "make the method static, or have the function take 'this' first"
                                : "give both the same parameters",
                     "it has %zu parameter%s%s, but C has %zu", count, count == 1 ? "" : "s",
                     lacks_this ? ", counting 'this'" : "", native->members.count));
        return verdicts;
    }
    for (size_t i = 0; i < count; i++) {
        const shape_member *ours = &managed->members.items[i];
        const verdict outcome =
            i < native->members.count
                ? compare_values(run, ours->type, native->members.items[i].type, AS_ARGUMENT)
                : compare_variable_argument(run, ours->type);

        if (outcome.code != CODE_NONE || outcome.unchecked != NULL) {
            add(run, &verdicts,
                audit_format(run, ours->name[0] != '\0' ? "parameter %zu (%s)" : "parameter %zu%s",
                             i + 1, ours->name),
                outcome);
        }
    }
    return verdicts;
}

verdict compare_callbacks(audit *run, const shape *managed, const shape *native)
{
    bool is_new = false;
    verdict *outcome = remembered_verdict(run, managed, native, 0, &is_new);
    const verdict_vector parts =
        is_new ? compare_signatures(run, managed, native, true) : (verdict_vector){0};

    for (size_t i = 0; i < parts.count; i++) {
        verdict part = parts.items[i].outcome;
        const char *where = parts.items[i].where;

        if (part.code != CODE_NONE && !part.is_about_type) {
            part.code = code_is_error(part.code) ? CODE_CALLBACK : part.code;
            part.cause = audit_format(run, "callback %s differs from C's '%s'%s%s: %s",
                                      managed->name, native->name, where != NULL ? " in " : "",
                                      where != NULL ? where : "", part.cause);
            part.is_about_type = true;
        }
        *outcome = worse(*outcome, part);
    }
    return *outcome;
}
