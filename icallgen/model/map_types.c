/* Gives each internal call its C types, and refuses those that can have none. */
#include "base/suggest.h"
#include "icallgen/model/c_types.h"
#include "metadata/describe.h"

static void refuse_generic_value(job *run, const job_method *call, const sig_type *type,
                                 bool is_result)
{
    buffer text = buffer_create(&run->memory);

    describe_sig_type(&text, run->module->md, type, call->token);

    const char *name = buffer_text(&text);
    job_report(run, (source_place){0}, FAULT_NO_C_FORM,
               "'%s' %s %s by value, which has no single C type\n"
               "  fix: use %s %s' instead, constrain the type parameter with 'class', or declare "
               "an overload for each type",
               call->description, is_result ? "returns" : "takes", name,
               is_result ? "a parameter 'out" : "'ref", name);
}

static void refuse_formless(job *run, const job_method *call)
{
    const icall_signature *shape = &call->shape;

    if (call->decoded.convention == CONVENTION_VARARG ||
        call->decoded.convention == CONVENTION_NATIVE_VARARG) {
        job_report(run, (source_place){0}, FAULT_NO_C_FORM,
                   "'%s' is vararg (__arglist), which has no single C prototype\n"
                   "  fix: take 'params object[]' instead, or declare an overload for each use",
                   call->description);
        return;
    }
    for (uint32_t i = shape->has_this; i < shape->count; i++) {
        if (shape->parameters[i].element == ELEMENT_VAR) {
            refuse_generic_value(
                run, call, &call->decoded.items[call->decoded.count - (shape->count - i)], false);
            return;
        }
    }
    if (shape->result.element == ELEMENT_VAR) {
        refuse_generic_value(run, call, &call->decoded.result, true);
    }
}

/* What throws in place of an excluded method ignores its arguments, but must return as it would. */
static void shape_excluded(job *run, job_method *call)
{
    icall_shapes trial = {.memory = &run->memory};
    signature result_only = call->decoded;

    result_only.count = 0;
    result_only.has_this = false;
    if (icall_shape_method(&trial, run->module, call->token, &result_only, &call->shape, NULL) !=
            CLR_OK ||
        call->shape.result.element == ELEMENT_VAR ||
        icall_shape_method(&run->shapes, run->module, call->token, &result_only, &call->shape,
                           NULL) != CLR_OK) {
        call->shape = (icall_signature){.result = {.element = ELEMENT_VOID, .indirection = 1}};
    }
}

/* Sets *is_stuck after a fault, such as a missing assembly, that more calls would only repeat. */
static clr_status shape_call(job *run, job_method *call, bool *is_stuck)
{
    if (call->role == ROLE_EXCLUDED && job_is_for_mono(run)) {
        shape_excluded(run, call);
    }
    if (!call_has_code(call)) {
        return CLR_OK;
    }

    const clr_status status = icall_shape_method(&run->shapes, run->module, call->token,
                                                 &call->decoded, &call->shape, &run->error);
    if (status != CLR_OK && status != CLR_NO_MEMORY) {
        const size_t length = strlen(run->options.input);
        const char *cause = run->error.message;

        cause += strncmp(cause, run->options.input, length) == 0 && cause[length] == ':'
                     ? length + 2
                     : 0;
        job_report(run, (source_place){0}, FAULT_TYPE, "the types of '%s' have no layout: %s%s",
                   call->description, cause,
                   run->system.core_is_framework && status == CLR_UNRESOLVED &&
                           run->system.missing == MISSING_TYPE
                       ? "\n  fix: use a type that the engine has, or name another runtime's core "
                         "library with -r"
                       : "");
        *is_stuck = true;
        return CLR_OK;
    }
    TRY(status);
    if (call->shape.makes_string && job_is_for_mono(run)) {
        /* Mono passes a placeholder for "this". */
        memmove(call->shape.parameters + 1, call->shape.parameters,
                call->shape.count++ * sizeof *call->shape.parameters);
        call->shape.parameters[0] = call->shape.result;
        call->shape.has_this = true;
    }
    refuse_formless(run, call);
    return CLR_OK;
}

/* The framework's reference assemblies have stand-ins for the private fields of a struct. */
static void refuse_hidden_fields(job *run, const icall_layout *layout)
{
    const cli_module *module = layout->type->module;

    for (size_t i = 0; i < layout->members.count; i++) {
        const char *name = layout->members.items[i].field->name;

        if ((strcmp(name, "_dummy") == 0 || strcmp(name, "_dummyPrimitive") == 0) &&
            module != run->module &&
            md_find_attribute(module->md, make_token(TABLE_ASSEMBLY, 1),
                              "System.Runtime.CompilerServices",
                              "ReferenceAssemblyAttribute") != 0) {
            job_report(run, (source_place){.file = module->file->path}, FAULT_TYPE,
                       "a reference assembly hides the fields of %s\n"
                       "  fix: give -r or -L the runtime's own assemblies",
                       layout->name);
            return;
        }
    }
}

static void check_type_bindings(job *run)
{
    for (size_t i = 0; i < run->shapes.layouts.count; i++) {
        const icall_layout *layout = run->types[i]->layout;
        const type_binding *binding = run->types[i]->binding;
        const size_t fields = layout->type->is_enum ? 0 : layout->members.count;

        if (binding != NULL && binding->members.count != 0 && binding->members.count != fields) {
            job_report(run, binding->place, FAULT_LIST_ENTRY,
                       "%s has %zu fields, but %zu members are listed", layout->name, fields,
                       binding->members.count);
        }
    }
    for (size_t i = 0; i < run->type_bindings.count; i++) {
        const type_binding *binding = run->type_bindings.items[i];
        suggestion search = suggestion_start(binding->managed_name);

        if (binding->is_used) {
            continue;
        }
        for (size_t j = 0; j < run->shapes.layouts.count; j++) {
            suggestion_offer(&search, run->shapes.layouts.items[j]->name);
        }
        job_report(run, binding->place, FAULT_LIST_ENTRY,
                   "'%s' is no struct or enum that a call of %s uses\n  fix: %s",
                   binding->managed_name, run->options.input,
                   search.best != NULL ? job_format(run, "did you mean '%s'?", search.best)
                                       : "give its full name, or remove the line");
    }
}

/* Mono's mono_runtime_invoke wants a Nullable in a box, and gives a copy in place of a "ref". */
static void refuse_uninvokable(job *run, const job_method *call)
{
    bool has_nullable = false;

    for (uint32_t i = 0; i <= call->shape.count; i++) {
        const icall_value value =
            i < call->shape.count ? call->shape.parameters[i] : call->shape.result;

        has_nullable |= value.element == ELEMENT_VALUETYPE &&
                        type_nullable_argument(value.layout->type) != NULL;
    }

    const icall_layout *result = icall_value_struct(call->shape.result);
    if (has_nullable || sig_unmodified(&call->decoded.result)->element == ELEMENT_BYREF ||
        (result != NULL && result->type->layout.is_by_ref_like)) {
        job_report(run, (source_place){0}, FAULT_NO_C_FORM,
                   "Mono cannot call '%s' for C: it %s\n  fix: %s", call->description,
                   has_nullable ? "takes or returns a Nullable" : "returns a ref or a ref struct",
                   has_nullable ? "pass the value and a bool instead"
                                : "return a copy or a pointer instead");
    }
}

static clr_status shape_calls(job *run, bool *is_stuck)
{
    run->shapes.memory = &run->memory;
    run->typed_shapes.memory = &run->memory;
    for (size_t i = 0; !*is_stuck && i < run->calls.count; i++) {
        TRY(shape_call(run, &run->calls.items[i], is_stuck));
    }
    run->internal_layout_count = run->shapes.layouts.count;
    for (size_t i = 0; !*is_stuck && i < run->typed_calls.count; i++) {
        job_method *call = &run->typed_calls.items[i];
        icall_signature again;

        TRY(shape_call(run, call, is_stuck));
        TRY(*is_stuck ? CLR_OK
                      : icall_shape_method(&run->typed_shapes, run->module, call->token,
                                           &call->decoded, &again, &run->error));
        if (!*is_stuck && job_is_for_mono(run)) {
            refuse_uninvokable(run, call);
        }
    }
    return CLR_OK;
}

clr_status map_types(job *run)
{
    bool is_stuck = false;

    if (!job_needs_types(run)) {
        return CLR_OK;
    }
    TRY(shape_calls(run, &is_stuck));
    if (is_stuck) {
        return CLR_OK;
    }
    for (size_t i = 0; i < run->shapes.layouts.count; i++) {
        refuse_hidden_fields(run, run->shapes.layouts.items[i]);
    }
    TRY(c_name_types(run));
    check_type_bindings(run);
    for (size_t i = 0; run->sink.error_count == 0 && i < run->shapes.layouts.count; i++) {
        TRY(c_define_type(run, run->types[i]));
    }
    return CLR_OK;
}
