/* Writes the function that stands between the runtime and one of the host's own.
 *
 * C and C++ would convert a wrong argument silently, so the host's function must have one of a few
 * exact types: the prototype's, or that with "bool" for uint8_t, with const pointers, or both. */
#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

enum {
    VARIANT_BOOL = 1,
    VARIANT_CONST = 2,
    VARIANT_COUNT = 4,
};

static bool is_bool(icall_value value)
{
    return value.element == ELEMENT_BOOLEAN && value.indirection == 0;
}

static bool may_be_const(icall_value value)
{
    return value.indirection == 1 && value.element != ELEMENT_STRING &&
           value.element != ELEMENT_SZARRAY && value.element != ELEMENT_OBJECT;
}

/* Returns the variants that make a difference to call. */
static uint32_t possible_variants(const internal_call *call)
{
    uint32_t variants = is_bool(call->shape.result) ? VARIANT_BOOL : 0;

    for (uint32_t i = 0; i < call->shape.count; i++) {
        variants |= is_bool(call->shape.parameters[i]) ? VARIANT_BOOL : 0;
        variants |= may_be_const(call->shape.parameters[i]) ? VARIANT_CONST : 0;
    }
    return variants;
}

static void put_variant_type(buffer *output, const job *run, icall_value value, uint32_t variant)
{
    if ((variant & VARIANT_BOOL) != 0 && is_bool(value)) {
        buffer_put_text(output, "bool");
        return;
    }
    buffer_put_text(output, (variant & VARIANT_CONST) != 0 && may_be_const(value) ? "const " : "");
    c_put_bare_type(output, run, value);
}

static void emit_variant(buffer *output, const job *run, const internal_call *call,
                         uint32_t variant)
{
    buffer_put_text(output, "typedef ");
    put_variant_type(output, run, call->shape.result, variant & VARIANT_BOOL);
    buffer_format(output, " (*%s_form%u)(%s", call->symbol, variant,
                  call->host_takes_thread  ? "clr_thread *"
                  : call->shape.count == 0 ? "void"
                                           : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, i != 0 || call->host_takes_thread ? ", " : "");
        put_variant_type(output, run, call->shape.parameters[i], variant);
    }
    buffer_put_text(output, ");\n");
}

static void emit_signature_check(buffer *output, job *run, const internal_call *call)
{
    const uint32_t variants = possible_variants(call);
    buffer overloads = buffer_create(&run->memory);
    buffer choices = buffer_create(&run->memory);

    for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++) {
        if ((variant & variants) == variant) {
            const char *form = job_format(run, "%s_form%u", call->symbol, variant);

            emit_variant(output, run, call, variant);
            buffer_format(&overloads,
                          "    static %s must_match(%s function) { return function; }\n", form,
                          form);
            buffer_format(&choices, "%s: 1, ", form);
        }
    }
    buffer_format(output, "#ifdef __cplusplus\nstruct %s_signature {\n%s};\n#else\n", call->symbol,
                  job_keep(run, &overloads));
    buffer_format(output, "_Static_assert(_Generic(&%s, %sdefault: 0),\n    ", call->host_function,
                  job_keep(run, &choices));
    c_put_string(output, job_format(run, "%s does not have the signature of %s",
                                    call->host_function, call->description));
    buffer_put_text(output, ");\n#endif\n");
}

static void emit_bound_function(buffer *output, job *run, const internal_call *call)
{
    const icall_value result = call->shape.result;
    const bool has_thread = !job_is_for_mono(run);
    const char *start = result.element == ELEMENT_VOID && result.indirection == 0 ? "" : "return ";
    buffer arguments = buffer_create(&run->memory);

    c_put_comment(output, call->declaration);
    buffer_put_char(output, '\n');
    emit_signature_check(output, run, call);

    /* The real names of the parameters could hide the host's function. */
    buffer_put_text(output, "static ");
    c_put_type(output, run, result);
    buffer_format(output, "%s(%s", call->symbol,
                  has_thread               ? "clr_thread *thread"
                  : call->shape.count == 0 ? "void"
                                           : "");
    buffer_put_text(&arguments, call->host_takes_thread ? "thread" : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, has_thread || i != 0 ? ", " : "");
        c_put_type(output, run, call->shape.parameters[i]);
        buffer_format(output, "clr_argument%u", i);
        buffer_format(&arguments, "%sclr_argument%u%s", arguments.size != 0 ? ", " : "", i,
                      is_bool(call->shape.parameters[i]) ? " != 0" : "");
    }

    const char *passed = job_keep(run, &arguments);
    buffer_format(output,
                  ")\n{\n%s#ifdef __cplusplus\n    %s%s_signature::must_match(&%s)(%s);\n"
                  "#else\n    %s%s(%s);\n#endif\n}\n\n",
                  has_thread && !call->host_takes_thread ? "    (void)thread;\n" : "", start,
                  call->symbol, call->host_function, passed, start, call->host_function, passed);
}

void emit_bound_functions(buffer *output, job *run)
{
    bool is_started = false;
    bool demands_cxx = false;

    for (size_t i = 0; i < run->calls.count; i++) {
        const internal_call *call = &run->calls.items[i];

        if (call->role != ROLE_BOUND) {
            continue;
        }
        if (!is_started) {
            buffer_put_text(output, "#ifndef __cplusplus\n#include <stdbool.h>\n#endif\n\n");
        }
        if (!is_started && run->type_bindings.count == 0) {
            emit_includes(output, run);
        }
        if (!demands_cxx && strpbrk(call->host_function, ":<") != NULL) {
            emit_cxx_demand(output, call->host_function);
            demands_cxx = true;
        }
        is_started = true;
        emit_bound_function(output, run, call);
    }
}
