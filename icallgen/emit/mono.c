/* Writes the function that registers every internal call with Mono. */
#include "icallgen/emit/emit.h"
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
static void emit_excluded(buffer *output, const job *run, const internal_call *call)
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
        const internal_call *call = &run->calls.items[i];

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
        buffer_format(output, ",\n             (void (*)(void))%s},\n", call->symbol);
    }
    if (is_started) {
        buffer_format(output,
                      "        };\n\n"
                      "        for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {\n"
                      "            %s(calls[i].key, (const void *)(uintptr_t)calls[i].function);\n"
                      "        }\n    }\n",
                      is_raw ? "mono_dangerous_add_raw_internal_call" : "mono_add_internal_call");
    }
}

void emit_mono_registration(buffer *output, const job *run)
{
    emit_mono_imports(output);
    for (size_t i = 0; i < run->calls.count; i++) {
        if (run->calls.items[i].role == ROLE_EXCLUDED) {
            emit_excluded(output, run, &run->calls.items[i]);
        }
    }
    buffer_format(output, "void %s_register_icalls(void)\n{\n", run->name);
    emit_loop(output, run, false);
    emit_loop(output, run, true);
    buffer_put_text(output, "}\n");
}
