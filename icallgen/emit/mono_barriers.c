/* Writes the function that stands between Mono and an internal call that may store a reference
 * through a parameter. text/mono_barrier.h says how it works. */
#include <stdlib.h>

#include "icallgen/emit/emit.h"
#include "icallgen/emit/text.h"
#include "icallgen/model/c_types.h"

static bool is_reference(icall_value value)
{
    return value.indirection == 0 &&
           (value.element == ELEMENT_STRING || value.element == ELEMENT_SZARRAY ||
            value.element == ELEMENT_OBJECT);
}

/* Says whether the parameter may point at references in the heap, and gives what it points at. */
static bool is_borrowed(const job *run, const job_method *call, uint32_t index, icall_value *target)
{
    const sig_type *declared = call_declared_parameter(call, index);

    *target = call->shape.parameters[index];
    if (target->indirection != 1 || (declared != NULL && declared->element != ELEMENT_BYREF)) {
        return false;
    }
    target->indirection = 0;
    if (declared != NULL && sig_unmodified(declared->inner)->element == ELEMENT_MVAR) {
        const metadata *md = run->module->md;
        const md_token parameter =
            md_generic_parameter(md, call->token, sig_unmodified(declared->inner)->number);

        *target = (icall_value){.element = ELEMENT_OBJECT};
        return (md_value(md, COL_GENERIC_PARAM_Flags, parameter) & GENERIC_REFERENCE_TYPE) != 0;
    }

    const icall_layout *held = icall_value_struct(*target);
    return held != NULL ? held->type->layout.has_references && !held->type->layout.is_by_ref_like
                        : is_reference(*target);
}

bool call_needs_barrier(const job *run, const job_method *call)
{
    icall_value target;

    for (uint32_t i = 0; call_has_code(call) && !call->is_direct && i < call->shape.count; i++) {
        if (is_borrowed(run, call, i, &target)) {
            return true;
        }
    }
    return false;
}

static int compare_offsets(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;

    return a < b ? -1 : a > b;
}

/* Returns the offsets of the references in a struct, in order and each once. */
static const u32_vector *references_in(job *run, const icall_layout *layout)
{
    static uint32_t zero[] = {0};
    static const u32_vector itself = {zero, 1, 1};
    u32_vector *offsets = &job_type(run, layout)->references;
    size_t kept = 0;

    if (offsets->count != 0 || !layout->type->layout.has_references) {
        return offsets;
    }
    for (size_t i = 0; i < layout->members.count; i++) {
        const icall_member *member = &layout->members.items[i];
        const icall_layout *held = icall_value_struct(member->value);
        const u32_vector *inner = held != NULL                  ? references_in(run, held)
                                  : is_reference(member->value) ? &itself
                                                                : NULL;
        const uint32_t count = MAX_OF(member->count, 1);

        for (size_t j = 0; inner != NULL && j < inner->count * count; j++) {
            const size_t offset = member->field->offset +
                                  j / inner->count * (member->size / count) +
                                  inner->items[j % inner->count];

            run->is_out_of_memory |= !VECTOR_PUSH(&run->memory, offsets, (uint32_t)offset);
        }
    }
    if (offsets->count != 0) {
        qsort(offsets->items, offsets->count, sizeof *offsets->items, compare_offsets);
    }
    for (size_t i = 0; i < offsets->count; i++) {
        if (kept == 0 || offsets->items[kept - 1] != offsets->items[i]) {
            offsets->items[kept++] = offsets->items[i];
        }
    }
    offsets->count = kept;
    return offsets;
}

static uint32_t size_of(const job *run, icall_value target)
{
    return is_reference(target) ? run->system.abi.pointer_size : target.layout->type->layout.size;
}

/* Two parameters that are one variable share a copy, so each sees what is stored through the other.
 */
static void emit_borrow(buffer *output, job *run, const job_method *call, uint32_t index,
                        icall_value target)
{
    const u32_vector *offsets = is_reference(target) ? NULL : references_in(run, target.layout);
    const uint32_t size = size_of(run, target);
    icall_value earlier;

    buffer_format(output, "    static const uint32_t clr_references%u[] = {%s", index,
                  offsets == NULL ? "0" : "");
    for (size_t i = 0; offsets != NULL && i < offsets->count; i++) {
        buffer_format(output, "%s%u", i == 0 ? "" : ", ", offsets->items[i]);
    }
    buffer_format(
        output,
        "};\n    union { void *words[%u]; uint64_t aligned; } clr_copy%u;\n    void *clr_lent%u = ",
        2 * size / run->system.abi.pointer_size, index, index);
    for (uint32_t i = 0; i < index; i++) {
        if (is_borrowed(run, call, i, &earlier) && size_of(run, earlier) >= size) {
            buffer_format(
                output, "(void *)clr_argument%u == (void *)clr_argument%u ? clr_lent%u :\n        ",
                index, i, i);
        }
    }
    buffer_format(output, "clr_mono_borrow(&clr_copy%u, clr_argument%u, %u);\n", index, index,
                  size);
}

static void emit_return(buffer *output, job *run, const job_method *call, uint32_t index,
                        icall_value target)
{
    const uint32_t size = size_of(run, target);

    buffer_format(
        output,
        "    if (clr_lent%u == &clr_copy%u) {\n"
        "        clr_mono_write_back(&clr_copy%u, clr_argument%u, %u, clr_references%u, %zu);\n",
        index, index, index, index, size, index,
        is_reference(target) ? 1 : references_in(run, target.layout)->count);
    if (call->shape.result.indirection != 0) {
        buffer_put_text(output, "        clr_result = (");
        c_put_bare_type(output, run, call->shape.result);
        buffer_format(output, ")CLR_MONO_RELOCATE(clr_result, &clr_copy%u, clr_argument%u, %u);\n",
                      index, index, size);
    }
    buffer_put_text(output, "    }\n");
}

static void emit_barrier(buffer *output, job *run, const job_method *call)
{
    const bool has_result = !value_is_void(call->shape.result);
    icall_value target;

    emit_wrapper_head(output, run, call, "clr_barrier_");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        if (is_borrowed(run, call, i, &target)) {
            emit_borrow(output, run, call, i, target);
        }
    }
    buffer_put_text(output, "\n    ");
    if (has_result) {
        c_put_type(output, run, call->shape.result);
    }
    buffer_format(output, "%s%s(", has_result ? "clr_result = " : "", call->symbol);
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, i == 0 ? "" : ", ");
        if (is_borrowed(run, call, i, &target)) {
            buffer_put_char(output, '(');
            c_put_bare_type(output, run, call->shape.parameters[i]);
            buffer_format(output, ")clr_lent%u", i);
        } else {
            buffer_format(output, "clr_argument%u", i);
        }
    }
    buffer_put_text(output, ");\n");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        if (is_borrowed(run, call, i, &target)) {
            emit_return(output, run, call, i, target);
        }
    }
    buffer_put_text(output, has_result ? "    return clr_result;\n}\n\n" : "}\n\n");
}

void emit_mono_barriers(buffer *output, job *run)
{
    bool is_started = false;

    for (size_t i = 0; i < run->calls.count; i++) {
        if (!call_needs_barrier(run, &run->calls.items[i])) {
            continue;
        }
        if (!is_started) {
            emit_text(output, TEXT_MONO_BARRIER);
        }
        is_started = true;
        emit_barrier(output, run, &run->calls.items[i]);
    }
}
