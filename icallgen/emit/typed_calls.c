/* Writes --calls: a typed C function for each managed method that the host calls, and the function
 * that finds those methods in a loaded assembly. */
#include <inttypes.h>

#include "base/hash.h"
#include "icallgen/emit/emit.h"
#include "icallgen/emit/text.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "types/icall_binding.h"

static const char inline_macros[] =
    "#ifndef CLR_CALL_INLINE\n"
    "#ifdef __GNUC__\n"
    "#define CLR_CALL_INLINE static inline __attribute__((unused))\n"
    "#define CLR_CALL_KEPT static __attribute__((used))\n"
    "#else\n"
    "#define CLR_CALL_INLINE static inline\n"
    "#define CLR_CALL_KEPT static\n"
    "#endif\n"
    "#endif\n\n";

/* Says whether the object decides which method runs. */
static bool is_dispatched(const job *run, const job_method *call)
{
    const metadata *md = run->module->md;
    const uint32_t flags = md_value(md, COL_METHOD_DEF_Flags, call->token);

    return (flags & (METHOD_ATTR_VIRTUAL | METHOD_ATTR_FINAL | METHOD_ATTR_STATIC)) ==
               METHOD_ATTR_VIRTUAL &&
           (md_value(md, COL_TYPE_DEF_Flags, md_parent(md, call->token)) & TYPE_ATTR_SEALED) == 0;
}

/* C has no empty arrays. */
static size_t room_for_calls(const job *run)
{
    return MAX_OF(run->typed_calls.count, 1);
}

static void put_head(buffer *output, const job *run, const job_method *call)
{
    c_put_type(output, run, call->shape.result);
    buffer_format(output, "%s(\n    const %s_calls *clr_calls%s", call->symbol, run->name,
                  job_is_for_mono(run) ? "" : ", clr_thread *thread");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, ", ");
        c_put_type(output, run, call->shape.parameters[i]);
        buffer_put_text(output, call->parameter_names[i]);
    }
    buffer_put_text(output, job_is_for_mono(run) ? ", MonoObject **clr_exception)" : ")");
}

/* A struct may have a constructor of the host's, so its zero is made without one. */
static void emit_zero_result(buffer *output, const job *run, const job_method *call,
                             const char *indent)
{
    if (call->shape.result.element == ELEMENT_VALUETYPE && call->shape.result.indirection == 0) {
        const char *name = c_base_type_name(run, call->shape.result);

        buffer_format(output,
                      "%sstatic const uint64_t clr_zeros[sizeof(%s) / 8 + 1] = {0};\n%sconst void "
                      "*clr_zero = clr_zeros;\n%sreturn *(const %s *)clr_zero;\n",
                      indent, name, indent, indent, name);
    } else {
        buffer_format(output, "%sreturn%s;\n", indent,
                      value_is_void(call->shape.result) ? "" : " 0");
    }
}

/* A call that needs no dispatch is the one indirect call that clr_method_function allows. */
static void emit_engine_call(buffer *output, const job *run, size_t slot)
{
    const job_method *call = &run->typed_calls.items[slot];

    buffer_put_text(output, "CLR_CALL_INLINE ");
    put_head(output, run, call);
    buffer_put_text(output, "\n{\n    clr_icall_function clr_function = ");
    if (is_dispatched(run, call)) {
        buffer_format(output,
                      "clr_dispatch(thread, clr_calls->slots[%zu].method, &self);\n\n    if "
                      "(!clr_function) {\n",
                      slot);
    } else {
        buffer_format(output, "clr_calls->slots[%zu].function;\n\n", slot);
    }
    if (call->shape.has_this && !is_dispatched(run, call)) {
        buffer_put_text(
            output,
            "    if (!self) {\n        clr_throw(thread, 0); /* A NullReferenceException. */\n");
    }
    if (call->shape.has_this) {
        emit_zero_result(output, run, call, "        ");
        buffer_put_text(output, "    }\n");
    }
    buffer_format(output, "    %s((%s)clr_function)(thread",
                  value_is_void(call->shape.result) ? "" : "return ", call->function_type);
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_format(output, ", %s", call->parameter_names[i]);
    }
    buffer_put_text(output, ");\n}\n\n");
}

static uint64_t hash_calls(const job *run)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < run->typed_calls.count; i++) {
        const job_method *call = &run->typed_calls.items[i];

        hash =
            hash_bytes(hash_mix(hash, is_dispatched(run, call)), span_of_text(call->link_suffix));
    }
    return hash;
}

static void put_bind_head(buffer *output, const job *run)
{
    buffer_format(output,
                  job_is_for_mono(run)
                      ? "const char *%s_bind_calls(MonoImage *image, %s_calls *calls)"
                      : "clr_status %s_bind_calls(clr_thread *thread, clr_assembly *assembly, "
                        "%s_calls *calls,\n    clr_error *error)",
                  run->name, run->name);
}

void emit_typed_call_declarations(buffer *output, job *run)
{
    const char *name = run->name;

    buffer_put_text(output, inline_macros);
    buffer_put_text(
        output,
        "/* The methods that the functions below call, in one loaded copy of the assembly. */\n");
    if (job_is_for_mono(run)) {
        buffer_format(output,
                      "typedef struct _MonoImage MonoImage;\n"
                      "typedef struct %s_calls {\n    struct _MonoMethod *methods[%zu];\n    char "
                      "refusal[1024];\n} %s_calls;\n\n"
                      "/* Returns NULL, or why the assembly is not the one that this was generated "
                      "from. */\n",
                      name, room_for_calls(run), name);
    } else {
        buffer_format(output,
                      "typedef struct %s_calls {\n    clr_call_slot slots[%zu];\n} %s_calls;\n\n"
                      "/* Fails if the assembly is not the one that this was generated from. */\n",
                      name, room_for_calls(run), name);
    }
    buffer_format(output, "#define %s_bind_calls %s_bind_calls_abi%016" PRIx64 "\n", name, name,
                  hash_calls(run));
    put_bind_head(output, run);
    buffer_format(
        output,
        ";\n\n/* This keeps an object that was compiled for other calls from linking. */\n"
        "CLR_CALL_KEPT void (*const %s_calls_version)(void) = (void (*)(void))%s_bind_calls;\n\n",
        name, name);
    for (size_t i = 0; i < run->typed_calls.count; i++) {
        c_put_declaration_comment(output, run, &run->typed_calls.items[i]);
        buffer_put_char(output, '\n');
        if (job_is_for_mono(run)) {
            put_head(output, run, &run->typed_calls.items[i]);
            buffer_put_text(output, ";\n\n");
        } else {
            emit_engine_call(output, run, i);
        }
    }
}

static clr_status emit_engine_table(buffer *output, job *run)
{
    const metadata *md = run->module->md;
    icall_fact_vector facts = {0};

    for (size_t i = 0; i < run->typed_shapes.layouts.count; i++) {
        TRY(icall_layout_facts(&run->memory, run->typed_shapes.layouts.items[i], &facts,
                               &run->error));
    }
    put_bind_head(output, run);
    buffer_put_text(output, "\n{\n    static const clr_call_target targets[] = {\n");
    for (size_t i = 0; i < run->typed_calls.count; i++) {
        const job_method *call = &run->typed_calls.items[i];

        buffer_format(output, "        {0x%016" PRIx64 "u, ",
                      icall_identity(md, call->token, &call->decoded));
        c_put_string(output, md_name(md, call->token));
        buffer_put_text(output, ", ");
        c_put_string(output, call->description);
        buffer_format(output, ", %d},\n", is_dispatched(run, call));
    }
    buffer_put_text(output,
                    "        {0, 0, 0, 0},\n    };\n    static const clr_icall_fact facts[] = {\n");
    for (size_t i = 0; i < facts.count; i++) {
        buffer_put_text(output, "        {");
        c_put_string(output, facts.items[i].text.subject);
        buffer_put_text(output, ", ");
        c_put_string(output, facts.items[i].text.value);
        buffer_put_text(output, "},\n");
    }
    buffer_put_text(
        output,
        "        {0, 0},\n    };\n\n"
        "    return clr_bind_calls(thread, assembly, targets, facts, calls->slots, error);\n}\n");
    return CLR_OK;
}

/* Mono takes a reference, a "ref" and a pointer as they are, and the address of any other value. */
static bool is_passed_itself(icall_value value)
{
    return value.indirection != 0 || value.element == ELEMENT_STRING ||
           value.element == ELEMENT_SZARRAY || value.element == ELEMENT_OBJECT;
}

static void emit_mono_call(buffer *output, const job *run, size_t slot)
{
    const job_method *call = &run->typed_calls.items[slot];
    const icall_value result = call->shape.result;

    put_head(output, run, call);
    buffer_put_text(output, "\n{\n    void *clr_arguments[] = {");
    for (uint32_t i = call->shape.has_this; i < call->shape.count; i++) {
        buffer_format(output, "%s%s, ", is_passed_itself(call->shape.parameters[i]) ? "" : "&",
                      call->parameter_names[i]);
    }
    buffer_format(output,
                  "NULL};\n    %sclr_mono_invoke(clr_calls->methods[%zu], CLR_MONO_%s, "
                  "clr_arguments, clr_exception);\n",
                  value_is_void(result) ? "" : "MonoObject *clr_result = ", slot,
                  is_dispatched(run, call) ? "VIRTUAL, self"
                  : call->shape.has_this   ? "INSTANCE, self"
                                           : "STATIC, NULL");
    if (!value_is_void(result)) {
        const bool is_boxed = result.indirection != 0 || !is_passed_itself(result);

        buffer_put_text(output, "\n    if (clr_result == NULL) {\n");
        emit_zero_result(output, run, call, "        ");
        buffer_put_text(output, is_boxed ? "    }\n    return *(" : "    }\n    return (");
        c_put_bare_type(output, run, result);
        buffer_put_text(output,
                        is_boxed ? " *)mono_object_unbox(clr_result);\n" : ")clr_result;\n");
    }
    buffer_put_text(output, "}\n\n");
}

static clr_status emit_mono_calls(buffer *output, job *run)
{
    const char *table = job_format(run, "%s_called", run->name);
    size_t assembly_count = 0;

    emit_text(output, TEXT_MONO_CALLS);
    TRY(emit_mono_facts(output, run, CALLS_IN, table, &assembly_count));
    for (size_t i = 0; i < run->typed_calls.count; i++) {
        emit_mono_call(output, run, i);
    }
    put_bind_head(output, run);
    buffer_format(output,
                  "\n{\n    uint32_t rows[%zu] = {0};\n\n%s"
                  "    clr_mono_bind(image, %s, %zu, rows, calls->methods, %zu, calls->refusal);\n"
                  "    return calls->refusal[0] != '\\0' ? calls->refusal : NULL;\n}\n",
                  room_for_calls(run),
                  run->typed_calls.count == 0 ? "    (void)clr_mono_invoke;\n" : "", table,
                  assembly_count, run->typed_calls.count);
    return CLR_OK;
}

clr_status emit_typed_calls(buffer *output, job *run)
{
    buffer_put_char(output, '\n');
    return job_is_for_mono(run) ? emit_mono_calls(output, run) : emit_engine_table(output, run);
}
