/* Writes the function that stands between the runtime and one of the host's own.
 *
 * C and C++ would convert a wrong argument silently, so the host's function is checked first. In
 * C++, text/bindings.hpp says which types fit. C has no templates, so there the function must have
 * one of a few exact forms: the prototype's, with "bool" for uint8_t, and with const pointers. */
#include "icallgen/emit/emit.h"
#include "icallgen/emit/text.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

enum {
    /* A form has a bit for "bool", and one for each pointer that is const. Past the limit, the
     * remaining pointers share a bit. */
    FORM_BOOL = 1,
    CONST_BIT_LIMIT = 4,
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

/* Returns the bits that make a difference to call. */
static uint32_t form_bits(const job_method *call)
{
    uint32_t bits = is_bool(call->shape.result) ? FORM_BOOL : 0;
    uint32_t pointers = 0;

    for (uint32_t i = 0; i < call->shape.count; i++) {
        pointers += may_be_const(call->shape.parameters[i]) && pointers < CONST_BIT_LIMIT;
        bits |= is_bool(call->shape.parameters[i]) ? FORM_BOOL : 0;
    }
    return bits | ((UINT32_C(1) << pointers) - 1) << 1;
}

static void put_form_type(buffer *output, const job *run, icall_value value, uint32_t form)
{
    if ((form & FORM_BOOL) != 0 && is_bool(value)) {
        buffer_put_text(output, "bool");
    } else {
        c_put_bare_type(output, run, value);
    }
}

static void emit_form(buffer *output, const job *run, const job_method *call, uint32_t form)
{
    uint32_t pointers = 0;

    buffer_put_text(output, "    typedef ");
    put_form_type(output, run, call->shape.result, form);
    buffer_format(output, " (*clr_form%u)(%s", form,
                  call->host_takes_thread  ? "clr_thread *"
                  : call->shape.count == 0 ? "void"
                                           : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        const icall_value value = call->shape.parameters[i];

        pointers += may_be_const(value) && pointers < CONST_BIT_LIMIT;
        buffer_put_text(output, i != 0 || call->host_takes_thread ? ", " : "");
        buffer_put_text(output, may_be_const(value) && (form >> pointers & 1) != 0 ? "const " : "");
        put_form_type(output, run, value, form);
    }
    buffer_put_text(output, ");\n");
}

/* Appends the typedef of each form, and to uses an overload or a choice of _Generic for each. */
static void emit_forms(buffer *output, const job *run, const job_method *call, buffer *uses,
                       bool is_cxx)
{
    const uint32_t bits = form_bits(call);

    for (uint32_t form = 0; form <= bits; form++) {
        if ((form & bits) != form) {
            continue;
        }
        emit_form(output, run, call, form);
        if (is_cxx) {
            buffer_format(uses,
                          "    static clr_form%u pick(clr_form%u function) { return function; }\n",
                          form, form);
        } else {
            buffer_format(uses, "clr_form%u: 1, ", form);
        }
    }
}

/* Of a set of overloads, this picks the one of an exact form, or else the one with as many
 * parameters. Any lone function is picked, so that the assertions can say what is wrong with it. */
static void emit_picker(buffer *output, job *run, const job_method *call)
{
    buffer exact = buffer_create(&run->memory);
    buffer names = buffer_create(&run->memory);

    buffer_format(output, "#ifdef __cplusplus\nstruct clr_overloads_%s {\n", call->symbol);
    emit_forms(output, run, call, &exact, true);
    buffer_format(output, "%s    template <class Returned", job_keep(run, &exact));
    for (uint32_t i = 0; i < call->shape.count + call->host_takes_thread; i++) {
        buffer_format(output, ", class P%u", i);
        buffer_format(&names, "%sP%u", i == 0 ? "" : ", ", i);
    }
    buffer_format(output,
                  ">\n    static auto pick(Returned (*function)(%s)) -> decltype(function) { "
                  "return function; }\n"
                  "    template <class Returned, class... P>\n"
                  "    static auto pick(Returned (*function)(P...)) -> decltype(function) { return "
                  "function; }\n"
                  "};\n#endif\n",
                  job_keep(run, &names));
}

/* Returns Mono's own C struct for a class. Any other class may be a delegate. */
static const char *mono_struct_for(const metadata *md, const sig_type *type)
{
    static const struct {
        const char *name_space;
        const char *name;
        const char *tag;
    } known[] = {
        {"System", "Type", "_MonoReflectionType"},
        {"System", "AppDomain", "_MonoAppDomain"},
        {"System.Reflection", "Assembly", "_MonoReflectionAssembly"},
        {"System.Reflection", "ConstructorInfo", "_MonoReflectionMethod"},
        {"System.Reflection", "EventInfo", "_MonoReflectionEvent"},
        {"System.Reflection", "FieldInfo", "_MonoReflectionField"},
        {"System.Reflection", "MethodBase", "_MonoReflectionMethod"},
        {"System.Reflection", "MethodInfo", "_MonoReflectionMethod"},
        {"System.Reflection", "Module", "_MonoReflectionModule"},
        {"System.Reflection", "PropertyInfo", "_MonoReflectionProperty"},
        {"System.Threading", "Thread", "_MonoThread"},
    };

    while (type->element == ELEMENT_BYREF || type->element == ELEMENT_GENERICINST) {
        type = sig_unmodified(type->inner);
    }
    if (type->element != ELEMENT_CLASS) {
        return "_MonoObject";
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (md_type_is(md, type->token, known[i].name_space, known[i].name)) {
            return known[i].tag;
        }
    }
    return strstr(md_type_name(md, type->token).name, "Exception") != NULL ? "_MonoException"
                                                                           : "_MonoDelegate";
}

/* Appends the value's tag of text/bindings.hpp. declared is NULL for "this". Mono's structs are
 * declared in tags, since the host need not have included them. */
static void put_tag(buffer *output, buffer *tags, const job *run, icall_value value,
                    const sig_type *declared)
{
    const char *base = job_is_for_mono(run) ? "MonoObject" : "clr_object";
    const uint32_t indirection = value.indirection;

    for (; value.indirection != 0; value.indirection--) {
        buffer_put_text(output, "clr_icall::pointer<");
    }
    if (value.element == ELEMENT_VOID || value.element == ELEMENT_BOOLEAN) {
        buffer_put_text(output, value.element == ELEMENT_VOID ? "clr_icall::nothing"
                                                              : "clr_icall::boolean");
    } else if (value.element == ELEMENT_I || value.element == ELEMENT_U) {
        buffer_put_text(output, "clr_icall::address");
    } else if (value.element == ELEMENT_STRING || value.element == ELEMENT_SZARRAY ||
               value.element == ELEMENT_OBJECT) {
        const char *special =
            job_is_for_mono(run) && declared != NULL && value.element == ELEMENT_OBJECT
                ? mono_struct_for(run->module->md, declared)
                : NULL;

        if (special != NULL) {
            buffer_format(tags, "struct %s;\n", special);
        }
        buffer_format(output, "clr_icall::object<%s, %s, %s>", c_base_type_name(run, value), base,
                      special != NULL ? special : base);
    } else if (icall_value_struct(value) != NULL) {
        buffer_format(output, "clr_icall::value<%s>", c_base_type_name(run, value));
    } else {
        value.element = value.layout != NULL ? value.layout->type->storage : value.element;
        buffer_format(output, "clr_icall::number<%s>", c_base_type_name(run, value));
    }
    for (uint32_t i = 0; i < indirection; i++) {
        buffer_put_char(output, '>');
    }
}

static const char *method_tags(buffer *output, job *run, const job_method *call)
{
    buffer text = buffer_create(&run->memory);

    put_tag(&text, output, run, call->shape.result, sig_unmodified(&call->decoded.result));
    buffer_put_text(&text, call->host_takes_thread ? ", clr_icall::value<clr_thread *>" : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(&text, ",\n        ");
        put_tag(&text, output, run, call->shape.parameters[i], call_declared_parameter(call, i));
    }
    return job_keep(run, &text);
}

static void emit_assertion(buffer *output, job *run, const job_method *call, const char *misfit,
                           const char *fault)
{
    buffer_format(output, "    static_assert(int(clr_misfit) != %s,\n        ", misfit);
    c_put_string(output, job_format(run, "%s does not match %s: %s", call->host_function,
                                    call->description, fault));
    buffer_put_text(output, ");\n");
}

static const char *describe_need(job *run, icall_value value)
{
    const icall_layout *layout = value.element == ELEMENT_VALUETYPE ? value.layout : NULL;
    const c_type *type = layout != NULL ? job_type(run, layout) : NULL;
    buffer text = buffer_create(&run->memory);

    if (type != NULL && type->binding != NULL) {
        buffer_format(&text, "%s%s", type->binding->host_name, value.indirection != 0 ? " *" : "");
    } else if (layout != NULL && layout->type->is_enum) {
        c_put_bare_type(&text, run, (icall_value){layout->type->storage, value.indirection, NULL});
    } else {
        c_put_bare_type(&text, run, value);
    }
    if (type != NULL && type->binding == NULL && !layout->type->is_enum) {
        buffer_format(&text, "; a line 'type %s = ...' names a struct of your own", layout->name);
    }
    return job_keep(run, &text);
}

static void emit_cxx_body(buffer *output, job *run, const job_method *call, const char *tags,
                          const char *arguments)
{
    const uint32_t first = 1 + call->host_takes_thread;
    const uint32_t count = call->host_takes_thread + call->shape.count;

    buffer_format(output,
                  "    typedef clr_icall::method<%s> clr_binding;\n"
                  "    auto clr_host = clr_overloads_%s::pick(\n        &%s);\n"
                  "    enum { clr_misfit = int(sizeof(clr_binding::judge(clr_host))) - 3 };\n\n",
                  tags, call->symbol, call->host_function);
    emit_assertion(output, run, call, "clr_icall::wrong_count",
                   job_format(run, "it must have %u parameter%s", count, count == 1 ? "" : "s"));
    emit_assertion(
        output, run, call, "clr_icall::wrong_result",
        job_format(run, "its result must be %s", describe_need(run, call->shape.result)));
    if (call->host_takes_thread) {
        emit_assertion(output, run, call, "1", "parameter 1 must be clr_thread *");
    }
    for (uint32_t i = 0; i < call->shape.count; i++) {
        emit_assertion(output, run, call, job_format(run, "%u", first + i),
                       job_format(run, "parameter %u (%s) must be %s", first + i,
                                  call->parameter_names[i],
                                  describe_need(run, call->shape.parameters[i])));
    }
    buffer_put_text(output, "    return clr_binding::call<");
    c_put_bare_type(output, run, call->shape.result);
    buffer_format(output, ">(clr_host%s%s);\n", arguments[0] != '\0' ? ", " : "", arguments);
}

/* The call goes through the form that matched, so a function that matches none has one message. */
static void emit_c_body(buffer *output, job *run, const job_method *call, const char *arguments)
{
    buffer choices = buffer_create(&run->memory);
    const uint32_t bits = form_bits(call);

    emit_forms(output, run, call, &choices, false);
    buffer_format(output, "    _Static_assert(_Generic(&%s, %sdefault: 0),\n        ",
                  call->host_function, job_keep(run, &choices));
    c_put_string(output, job_format(run, "%s does not have the signature of %s",
                                    call->host_function, call->description));
    buffer_format(output, ");\n    %s_Generic(&%s, ",
                  value_is_void(call->shape.result) ? "" : "return ", call->host_function);
    for (uint32_t form = 0; form <= bits; form++) {
        if ((form & bits) == form) {
            buffer_format(output, "clr_form%u: %s, ", form, call->host_function);
        }
    }
    buffer_format(output, "default: (clr_form0)0)(%s);\n", arguments);
}

void emit_wrapper_head(buffer *output, const job *run, const job_method *call, const char *prefix)
{
    const bool has_thread = !job_is_for_mono(run);

    /* The real names of the parameters could hide the host's function. */
    buffer_put_text(output, "static ");
    c_put_type(output, run, call->shape.result);
    buffer_format(output, "%s%s(%s", prefix, call->symbol,
                  has_thread               ? "clr_thread *thread"
                  : call->shape.count == 0 ? "void"
                                           : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, has_thread || i != 0 ? ", " : "");
        c_put_type(output, run, call->shape.parameters[i]);
        buffer_format(output, "clr_argument%u", i);
    }
    buffer_put_text(output, ")\n{\n");
}

static void emit_bound_function(buffer *output, job *run, const job_method *call)
{
    buffer list = buffer_create(&run->memory);

    buffer_put_text(&list, call->host_takes_thread ? "thread" : "");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_format(&list,
                      is_bool(call->shape.parameters[i]) ? "%s(uint8_t)(clr_argument%u != 0)"
                                                         : "%sclr_argument%u",
                      list.size != 0 ? ", " : "", i);
    }

    const char *arguments = job_keep(run, &list);
    c_put_declaration_comment(output, run, call);
    buffer_put_char(output, '\n');

    const char *tags = method_tags(output, run, call);
    emit_picker(output, run, call);
    emit_wrapper_head(output, run, call, "");
    buffer_put_text(output,
                    !job_is_for_mono(run) && !call->host_takes_thread ? "    (void)thread;\n" : "");
    buffer_put_text(output, "#ifdef __cplusplus\n");
    emit_cxx_body(output, run, call, tags, arguments);
    buffer_put_text(output, "#else\n");
    emit_c_body(output, run, call, arguments);
    buffer_put_text(output, "#endif\n}\n\n");
}

void emit_bound_functions(buffer *output, job *run)
{
    bool is_started = false;
    bool demands_cxx = false;

    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];

        if (call->role != ROLE_BOUND) {
            continue;
        }
        if (!demands_cxx && strpbrk(call->host_function, ":<") != NULL) {
            emit_cxx_demand(output, call->host_function);
            demands_cxx = true;
        }
        if (!is_started) {
            buffer_put_text(output, "#ifndef __cplusplus\n#include <stdbool.h>\n#endif\n\n");
            if (run->type_bindings.count == 0) {
                emit_includes(output, run->includes);
            }
            emit_text(output, TEXT_BINDINGS);
        }
        is_started = true;
        emit_bound_function(output, run, call);
    }
}
