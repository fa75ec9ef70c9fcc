/* Writes the header. The source file repeats it, so that it needs no include path. */
#include "icallgen/emit/emit.h"
#include "icallgen/emit/text.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

#define OPEN_C_LINKAGE "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
#define CLOSE_C_LINKAGE "#ifdef __cplusplus\n}\n#endif\n"

static const char mono_types[] = "#ifndef CLR_ICALL_MONO_TYPES_1\n"
                                 "#define CLR_ICALL_MONO_TYPES_1\n"
                                 "typedef struct _MonoObject MonoObject;\n"
                                 "typedef struct _MonoString MonoString;\n"
                                 "typedef struct _MonoArray MonoArray;\n"
                                 "#endif\n";

static const char layout_macros[] = "#ifndef CLR_ICALL_ASSERT\n"
                                    "#ifdef __cplusplus\n"
                                    "#define CLR_ICALL_ASSERT static_assert\n"
                                    "#else\n"
                                    "#define CLR_ICALL_ASSERT _Static_assert\n"
                                    "#endif\n"
                                    "#if defined(__GNUC__) || defined(__clang__)\n"
                                    "#define CLR_ICALL_ANONYMOUS __extension__\n"
                                    "#else\n"
                                    "#define CLR_ICALL_ANONYMOUS\n"
                                    "#endif\n"
                                    "#endif\n\n";

static const char gxx_condition[] =
    "defined(__cplusplus) && defined(__GNUC__) && !defined(__clang__) && defined(__ELF__)";

static const char gxx_preamble[] =
    "/* g++ only warns if an extern \"C\" definition in a namespace has the wrong signature. Such "
    "a\n"
    " * definition misses the link name given here, and that makes the alias an error. */\n"
    "#ifndef CLR_ICALL_LINK\n"
    "struct clr_icall_mismatch { char unused; };\n"
    "#define CLR_ICALL_LINK(name, suffix) decltype(name) name __asm__(#name suffix); \\\n"
    "    static clr_icall_mismatch name##_has_the_wrong_signature() "
    "__attribute__((weakref(#name)));\n"
    "#endif\n"
    "#pragma GCC diagnostic push\n"
    "#pragma GCC diagnostic ignored \"-Wredundant-decls\"\n"
    "#pragma GCC diagnostic error \"-Wattribute-alias\"\n";

void emit_includes(buffer *output, text_vector names)
{
    for (size_t i = 0; i < names.count; i++) {
        buffer_format(output, "#include %s\n", names.items[i]);
    }
    buffer_put_text(output, names.count != 0 ? "\n" : "");
}

void emit_cxx_demand(buffer *output, const char *host_name)
{
    buffer_format(output,
                  "#ifndef __cplusplus\n"
                  "#error \"the bindings name %s, so this file must be compiled as C++\"\n"
                  "#endif\n\n",
                  host_name);
}

static void emit_host_type_support(buffer *output, const job *run)
{
    for (size_t i = 0; i < run->type_bindings.count; i++) {
        if (strpbrk(run->type_bindings.items[i]->host_name, ":<") != NULL) {
            emit_cxx_demand(output, run->type_bindings.items[i]->host_name);
            break;
        }
    }
    emit_includes(output, run->includes);
    emit_text(output, TEXT_HOST_TYPES);
}

static void emit_typedef(buffer *output, const job *run, const c_type *type)
{
    buffer_put_text(output, "typedef ");
    if (type->binding != NULL) {
        buffer_format(output, "%s ", type->binding->host_name);
    } else if (type->layout->type->is_enum) {
        c_put_type(output, run, (icall_value){.element = type->layout->type->storage});
    } else {
        buffer_format(output, "struct %s ", type->name);
    }
    buffer_format(output, "%s;\n", type->name);
}

void emit_types(buffer *output, const job *run, const char *existing)
{
    bool is_started = false;

    if (strstr(existing, job_is_for_mono(run) ? "CLR_ICALL_MONO_TYPES_1" : "CLR_ICALL_TYPES_1") ==
        NULL) {
        buffer_put_text(output, "#include <stddef.h>\n#include <stdint.h>\n\n");
        if (job_is_for_mono(run)) {
            buffer_format(output, "%s\n", mono_types);
        } else {
            emit_text(output, TEXT_ENGINE_TYPES);
        }
    }
    for (size_t i = 0; i < run->ordered_types.count; i++) {
        if (strstr(existing, run->ordered_types.items[i]->guard) != NULL) {
            continue;
        }
        if (!is_started) {
            buffer_put_text(output, layout_macros);
            if (run->type_bindings.count != 0) {
                emit_host_type_support(output, run);
            }
        }
        is_started = true;
        emit_typedef(output, run, run->ordered_types.items[i]);
    }
    buffer_put_text(output, is_started ? "\n" : "");
    for (size_t i = 0; i < run->ordered_types.count; i++) {
        if (strstr(existing, run->ordered_types.items[i]->guard) == NULL) {
            buffer_put_text(output, run->ordered_types.items[i]->definition);
        }
    }
}

static void emit_link_macros(buffer *output, const job *run, declaration_use use)
{
    buffer_put_text(output,
                    "/* A link name holds a hash of the signature and of the layouts that "
                    "it reaches, so code\n * that was compiled for others does not link. */\n");
    if (use == DECLARE_FOR_IMPLEMENTER) {
        buffer_format(output, "#if !(%s)\n", gxx_condition);
    }
    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];
        const char *const line[] = {"#define ",   call->symbol,      " ",
                                    call->symbol, call->link_suffix, "\n"};

        put_texts(output, line, call->role == ROLE_REQUIRED ? COUNT_OF(line) : 0);
    }
    buffer_put_text(output, use == DECLARE_FOR_IMPLEMENTER ? "#endif\n\n" : "\n");
}

static void emit_link_labels(buffer *output, const job *run)
{
    buffer_format(output, "#if %s\n%s", gxx_condition, gxx_preamble);
    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];
        const char *const line[] = {"CLR_ICALL_LINK(", call->symbol, ", \"", call->link_suffix,
                                    "\")\n"};

        put_texts(output, line, call->role == ROLE_REQUIRED ? COUNT_OF(line) : 0);
    }
    buffer_put_text(output, "#pragma GCC diagnostic pop\n#endif\n\n");
}

/* An ELF library may leave a symbol undefined, unless the symbol is hidden. */
static void emit_visibility(buffer *output, declaration_use use, const char *action)
{
    if (use == DECLARE_FOR_DISPATCHER) {
        buffer_format(output,
                      "#if defined(CLR_ICALLS_HIDDEN) && defined(__ELF__)\n"
                      "#pragma GCC visibility %s\n#endif\n\n",
                      action);
    }
}

void emit_declarations(buffer *output, job *run, declaration_use use)
{
    const bool has_link_names = run->options.header != NULL;

    c_put_comment(output,
                  job_format(run, "The internal calls of %s. Generated by icallgen: do not edit.",
                             run->module->name));

    /* These come before the guard, so that they can include the header themselves. */
    if (use == DECLARE_FOR_DISPATCHER && run->included_sources.count != 0) {
        buffer_put_char(output, '\n');
        emit_includes(output, run->included_sources);
    }
    buffer_format(output, "\n#ifndef CLR_ICALLS_OF_%s\n#define CLR_ICALLS_OF_%s\n\n", run->name,
                  run->name);
    if (run->options.calls.count != 0 && !job_is_for_mono(run)) {
        buffer_put_text(output, "#include <clrkit/clrkit.h>\n");
    }
    emit_types(output, run, "");
    if (has_link_names) {
        emit_link_macros(output, run, use);
    }
    buffer_put_text(output, OPEN_C_LINKAGE "\n");
    if (job_is_for_mono(run)) {
        buffer_format(output,
                      "/* Call this after mono_jit_init and before any managed code. */\n"
                      "void %s_register_icalls(void);\n\n"
                      "/* Returns why the calls throw, if Mono has loaded an assembly that has "
                      "changed; or NULL. */\n"
                      "const char *%s_icalls_refusal(void);\n\n",
                      run->name, run->name);
    } else {
        buffer_format(output, "extern const clr_icall_table %s_icalls;\n\n", run->name);
    }
    if (run->options.calls.count != 0) {
        emit_typed_call_declarations(output, run);
    }
    emit_visibility(output, use, "push(hidden)");
    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];

        if (call->role == ROLE_REQUIRED) {
            c_put_declaration_comment(output, run, call);
            buffer_put_char(output, '\n');
            c_put_prototype(output, run, call);
            buffer_put_text(output, ";\n\n");
            job_drain(run, output);
        }
    }
    emit_visibility(output, use, "pop");
    if (has_link_names && use == DECLARE_FOR_IMPLEMENTER) {
        emit_link_labels(output, run);
    }
    buffer_put_text(output, CLOSE_C_LINKAGE "\n#endif\n");
}

void emit_throwing_body(buffer *output, const job *run, const job_method *call)
{
    const icall_value result = call->shape.result;
    const bool returns_struct = result.element == ELEMENT_VALUETYPE && result.indirection == 0;

    if (job_is_for_mono(run)) {
        buffer_put_text(output, "    mono_runtime_set_pending_exception(\n"
                                "        mono_get_exception_not_implemented(");
        c_put_string(output, call->description);
        buffer_put_text(output, "), 1);\n");
    } else {
        buffer_put_text(output, "    clr_throw_not_implemented(thread, ");
        c_put_string(output, call->description);
        buffer_put_text(output, ");\n");
    }
    if (returns_struct) {
        buffer_put_text(output, "    static ");
        c_put_type(output, run, result);
        buffer_put_text(output, "clr_no_result;\n    return clr_no_result;\n");
    } else if (!value_is_void(result)) {
        buffer_put_text(output, "    return 0;\n");
    }
}
