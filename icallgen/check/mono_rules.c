/* Refuses the structs that Mono would pass or lay out otherwise than C does.
 * The rules were found by experiment on Mono 6.8; tests/icallgen/mono_*.sh hold them to it. */
#include "icallgen/job.h"
#include "types/describe.h"

enum {
    REGISTER_STRUCT_LIMIT = 16, /* The largest struct that x86-64 passes in registers. */
    FLOAT_AGGREGATE_LIMIT = 32, /* The largest that ARM passes in floating-point registers. */
    MARSHALLED_BOOL_SIZE = 4,
    REGISTER_SIZE = 8,
};

/* Nullable<T>'s flag can grow into the padding beside it. */
static bool is_roomy_nullable(const job *run, const c_type *type)
{
    if (type_nullable_argument(type->layout->type) == NULL ||
        type->widest_scalar < MARSHALLED_BOOL_SIZE) {
        return false;
    }
    for (size_t i = 0; i < type->layout->members.count; i++) {
        const icall_layout *held = icall_value_struct(type->layout->members.items[i].value);

        if (held != NULL && job_type(run, held)->marshalled_field != NULL) {
            return false;
        }
    }
    return true;
}

/* Says whether explicit layout leaves a whole register's worth of a struct without a field. */
static bool has_empty_register(const icall_layout *layout)
{
    uint32_t first = UINT32_MAX;

    for (size_t i = 0; i < layout->members.count; i++) {
        first = MIN_OF(first, layout->members.items[i].field->offset);
    }
    return layout->members.count != 0 && first >= REGISTER_SIZE;
}

/* Returns why Mono and C disagree on how to pass type by value, and any other fix; or NULL. */
static const char *find_corruption(job *run, const c_type *type, const char **other_fix)
{
    const cli_field *field = type->marshalled_field;
    const uint32_t size = type->layout->type->layout.size;

    if (field != NULL && !is_roomy_nullable(run, type)) {
        *other_fix = ", make the field byte or ushort, or mark a bool "
                     "[MarshalAs(UnmanagedType.U1)] and a char [MarshalAs(UnmanagedType.U2)]";
        return job_format(run, "%s::%s is a bool or char, whose marshalled size differs",
                          type_description(field->parent), field->name);
    }
    if (type->is_misaligned && size <= REGISTER_STRUCT_LIMIT) {
        *other_fix = ", or drop Pack";
        return "it has a misaligned field";
    }
    if ((type->has_padding && type->has_float && size <= FLOAT_AGGREGATE_LIMIT) ||
        (has_empty_register(type->layout) && size <= REGISTER_STRUCT_LIMIT)) {
        *other_fix = ", or fill the gaps with fields";
        return "C needs padding for its gaps, and that changes its registers";
    }
    return NULL;
}

static void check_by_value(job *run, const internal_call *call, icall_value value, bool is_result)
{
    const icall_layout *layout = icall_value_struct(value);
    const char *other_fix = "";
    const char *cause =
        layout == NULL ? NULL : find_corruption(run, job_type(run, layout), &other_fix);

    if (cause != NULL) {
        job_report(run, (source_place){0}, FAULT_MONO_STRUCT,
                   "'%s' %s %s by value, which Mono corrupts: %s\n  fix: %s%s", call->description,
                   is_result ? "returns" : "takes", layout->name, cause,
                   is_result ? "give it through 'out' or 'ref'" : "pass it by 'ref'", other_fix);
    }
}

/* Mono rounds a sequential struct's declared size up to its alignment, and .NET does not. */
static void check_declared_size(job *run, const icall_layout *layout)
{
    const cli_type *type = layout->type;
    const uint64_t rounded = align_up(type->layout.size, type->layout.alignment);

    if (rounded != type->layout.size &&
        (type->flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_EXPLICIT_LAYOUT) {
        job_report(run, (source_place){0}, FAULT_MONO_STRUCT,
                   "%s declares %u bytes, but Mono gives it %u\n  fix: declare Size = %u",
                   layout->name, type->layout.size, (uint32_t)rounded, (uint32_t)rounded);
    }
}

clr_status check_for_mono(job *run)
{
    TRY(assign_mono_keys(run));
    for (size_t i = 0; job_is_for_mono(run) && i < run->calls.count; i++) {
        const internal_call *call = &run->calls.items[i];

        if (call_has_code(call)) {
            check_by_value(run, call, call->shape.result, true);
            for (uint32_t j = 0; j < call->shape.count; j++) {
                check_by_value(run, call, call->shape.parameters[j], false);
            }
        }
    }
    for (size_t i = 0; job_is_for_mono(run) && i < run->ordered_types.count; i++) {
        check_declared_size(run, run->ordered_types.items[i]->layout);
    }
    return CLR_OK;
}
