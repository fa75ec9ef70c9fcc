/* Making and combining verdicts, and the words in them. */
#include "icallgen/audit/compare/compare.h"

verdict mismatch(audit *run, finding_code code, const char *fix, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *cause = audit_need(arena_vformat(&run->memory, format, arguments));
    va_end(arguments);
    return (verdict){.code = code, .cause = cause, .fix = fix};
}

static int gravity(finding_code code)
{
    return code == CODE_NONE ? 0 : code_is_error(code) ? 2 : 1;
}

verdict worse(verdict first, verdict second)
{
    verdict graver = gravity(second.code) > gravity(first.code) ? second : first;

    graver.unchecked = first.unchecked != NULL ? first.unchecked : second.unchecked;
    return graver;
}

verdict *remembered_verdict(audit *run, const shape *managed, const shape *native, uint32_t variant,
                            bool *is_new)
{
    const uintptr_t key[] = {(uintptr_t)managed, (uintptr_t)native, variant};
    map_entry *entry = audit_entry(run, &run->compared_types, span_of(key, sizeof key));

    *is_new = entry->pointer == NULL;
    if (*is_new) {
        entry->pointer = AUDIT_NEW(run, verdict);
    }
    return entry->pointer;
}

static const char *integer_spelling(const shape *native)
{
    if (native->width == WIDTH_LONG || native->width == WIDTH_POINTER) {
        return native->width == WIDTH_LONG ? "CLong or CULong" : "IntPtr or UIntPtr";
    }
    return native->size == 1   ? "byte or sbyte"
           : native->size == 2 ? "short or ushort"
           : native->size == 4 ? "int or uint"
           : native->size == 8 ? "long or ulong"
                               : "a struct of that size";
}

const char *managed_spelling(audit *run, const shape *native)
{
    switch (native->kind) {
    case SHAPE_VOID:
        return "void";
    case SHAPE_INTEGER:
        return integer_spelling(native);
    case SHAPE_FLOAT:
        return native->size == sizeof(float)    ? "float"
               : native->size == sizeof(double) ? "double"
                                                : "a type of that size";
    case SHAPE_POINTER:
        return native->target->kind == SHAPE_FUNCTION ? "a delegate or IntPtr"
                                                      : "a ref, an array, a pointer or IntPtr";
    default:
        return audit_format(run, "a struct with the fields of %s", native->name);
    }
}
