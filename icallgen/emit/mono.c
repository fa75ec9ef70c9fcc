/* Writes the function that registers every internal call with Mono, and has the assembly checked.
 */
#include "icallgen/emit/emit.h"
#include "icallgen/emit/text.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

void emit_mono_imports(buffer *output)
{
    buffer_put_text(
        output,
        "#ifdef MONO_API\n"
        "#include <mono/metadata/exception.h>\n"
        "#include <mono/metadata/loader.h>\n"
        "#include <mono/metadata/object.h>\n"
        "#else\n"
        "#ifdef __cplusplus\n"
        "extern \"C\" {\n"
        "#endif\n"
        "typedef struct _MonoException MonoException;\n"
        "void mono_add_internal_call(const char *name, const void *method);\n"
        "void mono_dangerous_add_raw_internal_call(const char *name, const void *method);\n"
        "MonoException *mono_get_exception_not_implemented(const char *message);\n"
        "int32_t mono_runtime_set_pending_exception(MonoException *thrown, int32_t overwrite);\n"
        "#ifdef __cplusplus\n"
        "}\n"
        "#endif\n"
        "#endif\n\n");
}

/* The caller removes the arguments in every ABI that Mono uses, so the function can ignore them. */
static void emit_excluded(buffer *output, const job *run, const job_method *call)
{
    buffer_put_text(output, "static ");
    c_put_type(output, run, call->shape.result);
    buffer_format(output, "%s(void)\n{\n", call->symbol);
    emit_throwing_body(output, run, call);
    buffer_put_text(output, "}\n\n");
}

/* Registers the raw calls, or else the others, from a table. */
static void emit_loop(buffer *output, const job *run, bool is_raw)
{
    bool is_started = false;

    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];

        if (call->role == ROLE_COM || (call->is_raw && call_has_code(call)) != is_raw) {
            continue;
        }
        if (!is_started) {
            buffer_put_text(output, "    {\n        static const struct { const char *key; "
                                    "void (*function)(void); } calls[] = {\n");
        }
        is_started = true;
        buffer_put_text(output, "            {");
        c_put_string(output, call->mono_key);
        buffer_format(output, ",\n             (void (*)(void))%s%s},\n",
                      call_needs_barrier(run, call) ? "clr_barrier_" : "", call->symbol);
    }
    if (is_started) {
        buffer_format(output,
                      "        };\n\n"
                      "        for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {\n"
                      "            %s(calls[i].key,\n"
                      "                (const void *)(uintptr_t)(instead != NULL ? instead : "
                      "calls[i].function));\n"
                      "        }\n    }\n",
                      is_raw ? "mono_dangerous_add_raw_internal_call" : "mono_add_internal_call");
    }
}

/* What is registered after a refusal ignores its arguments, and Mono then ignores its result. */
static void emit_watch(buffer *output, const job *run, size_t assembly_count)
{
    const char *name = run->name;
    size_t call_count = 0;

    for (size_t i = 0; i < run->calls.count; i++) {
        call_count += run->calls.items[i].role != ROLE_COM;
    }
    buffer_format(output,
                  "static void %s_refuse(void)\n{\n"
                  "    const char *refusal = %s_icalls_refusal();\n\n"
                  "    mono_runtime_set_pending_exception(mono_get_exception_invalid_operation(\n"
                  "        refusal != NULL ? refusal : \"This copy of the assembly was refused "
                  "when it was loaded.\"), 1);\n}\n\n",
                  name, name);
    buffer_format(
        output,
        "static char %s_refusals[%zu][CLR_MONO_MESSAGE_SIZE];\n"
        "static clr_mono_watch %s_watch = {%s_assumed, %s_refusals, %zu, %zu, %s_add_calls, "
        "%s_refuse, 0};\n\n",
        name, assembly_count, name, name, name, assembly_count, call_count, name, name);
    buffer_format(
        output,
        "const char *%s_icalls_refusal(void)\n{\n    return clr_mono_refusal(&%s_watch);\n}\n\n"
        "void %s_register_icalls(void)\n{\n    clr_mono_register(&%s_watch);\n}\n",
        name, name, name, name);
}

clr_status emit_mono_registration(buffer *output, job *run)
{
    size_t assembly_count = 0;

    emit_mono_imports(output);
    emit_text(output, TEXT_MONO_IMPORTS);
    emit_text(output, TEXT_MONO_FACTS);
    emit_text(output, TEXT_MONO_COMPARE);
    emit_text(output, TEXT_MONO_WATCH);
    emit_mono_barriers(output, run);
    for (size_t i = 0; i < run->calls.count; i++) {
        if (run->calls.items[i].role == ROLE_EXCLUDED) {
            emit_excluded(output, run, &run->calls.items[i]);
        }
    }
    TRY(emit_mono_facts(output, run, CALLS_OUT, job_format(run, "%s_assumed", run->name),
                        &assembly_count));
    buffer_format(output,
                  "static void %s_add_calls(void (*instead)(void))\n{\n    (void)instead;\n",
                  run->name);
    emit_loop(output, run, false);
    emit_loop(output, run, true);
    buffer_put_text(output, "}\n\n");
    emit_watch(output, run, assembly_count);
    return CLR_OK;
}
