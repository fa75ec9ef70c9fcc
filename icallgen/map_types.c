/* Gives each internal call its C types, its prototype and its link name. */
#include <inttypes.h>

#include "base/hash.h"
#include "base/suggest.h"
#include "icallgen/c_text.h"
#include "icallgen/c_types.h"
#include "icallgen/symbol.h"
#include "metadata/describe.h"
#include "types/icall_binding.h"

static void refuse_generic_value(job *run, const internal_call *call, const sig_type *type,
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

static void refuse_formless(job *run, const internal_call *call)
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
static void shape_excluded(job *run, internal_call *call)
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
static clr_status shape_call(job *run, internal_call *call, bool *is_stuck)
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
        job_report(run, (source_place){0}, FAULT_TYPE, "the types of '%s' have no layout: %s",
                   call->description, cause);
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
                   "'%s' is no struct or enum that an internal call of %s uses\n  fix: %s",
                   binding->managed_name, run->options.input,
                   search.best != NULL ? job_format(run, "did you mean '%s'?", search.best)
                                       : "give its full name, or remove the line");
    }
}

static void put_declared_parameter(buffer *output, const metadata *md, const internal_call *call,
                                   uint32_t index, md_token row)
{
    const sig_type *type = sig_unmodified(&call->decoded.items[index]);
    const uint32_t direction =
        md_value(md, COL_PARAM_Flags, row) & (PARAM_ATTR_IN | PARAM_ATTR_OUT);

    buffer_put_text(output, index == 0 ? "" : ", ");
    if (type->element == ELEMENT_BYREF &&
        (direction == PARAM_ATTR_IN || direction == PARAM_ATTR_OUT)) {
        buffer_put_text(output, direction == PARAM_ATTR_IN ? "in " : "out ");
        type = type->inner;
    }
    describe_sig_type(output, md, type, call->token);
    buffer_put_text(output, md_name(md, row)[0] != '\0' ? " " : "");
    buffer_put_text(output, md_name(md, row));
}

/* rows has the Param row of each parameter, or 0. */
static void put_declaration(buffer *output, const metadata *md, const internal_call *call,
                            const md_token *rows)
{
    const md_token type = md_parent(md, call->token);

    buffer_put_text(output, call->decoded.has_this ? "extern " : "static extern ");
    describe_sig_type(output, md, &call->decoded.result, call->token);
    buffer_put_char(output, ' ');
    if (type != GLOBAL_TYPE_TOKEN) {
        describe_token(output, md, type);
        buffer_put_char(output, '.');
    }
    buffer_put_text(output, md_name(md, call->token));

    const uint32_t generic_count = MIN_OF(call->decoded.generic_count, UINT16_MAX);
    for (uint32_t i = 0; i < generic_count; i++) {
        buffer_put_text(output, i == 0 ? "<" : ", ");
        buffer_put_text(output, md_name(md, md_generic_parameter(md, call->token, i)));
    }
    buffer_put_text(output, generic_count == 0 ? "(" : ">(");
    for (uint32_t i = 0; i < call->decoded.count; i++) {
        put_declared_parameter(output, md, call, i, rows[i]);
    }
    buffer_put_char(output, ')');
}

static clr_status name_parameters(job *run, internal_call *call, arena *scratch, buffer *text)
{
    const metadata *md = run->module->md;
    const icall_signature *shape = &call->shape;
    const row_list list = md_list(md, COL_METHOD_DEF_ParamList, call->token);
    md_token *rows = ARENA_ARRAY(scratch, md_token, call->decoded.count);
    hash_map scope = {0};

    call->parameter_names = ARENA_ARRAY(&run->memory, const char *, shape->count);
    TRY(allocated(rows != NULL && call->parameter_names != NULL &&
                      (job_is_for_mono(run) ||
                       map_insert(scratch, &scope, span_of_text("thread"), NULL) != NULL),
                  &run->error));
    for (uint32_t i = 0; i < list.count; i++) {
        const md_token row = md_list_at(md, list, i);
        const uint32_t index = md_value(md, COL_PARAM_Sequence, row) - 1;

        if (index < call->decoded.count) {
            rows[index] = row;
        }
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        const char *name = i < shape->has_this
                               ? "self"
                               : md_name(md, rows[call->decoded.count - (shape->count - i)]);

        if (name[0] == '\0') {
            buffer_format(text, "argument%u", i - shape->has_this);
        } else {
            c_put_identifier(text, name);
        }
        call->parameter_names[i] = c_claim_name(run, scratch, &scope, text);
    }
    put_declaration(text, md, call, rows);
    call->declaration = job_keep(run, text);
    return CLR_OK;
}

/* Appends a prototype of name, or with no parameter names if that is "(*)". */
static void put_function(buffer *output, const job *run, const internal_call *call,
                         const char *name)
{
    const bool is_type = name[0] == '(';
    const bool has_thread = !job_is_for_mono(run);

    c_put_type(output, run, call->shape.result);
    buffer_put_text(output, name);
    buffer_put_text(output, !has_thread ? "(" : is_type ? "(clr_thread *" : "(clr_thread *thread");
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_put_text(output, has_thread || i != 0 ? ", " : "");
        if (is_type) {
            c_put_bare_type(output, run, call->shape.parameters[i]);
        } else {
            c_put_type(output, run, call->shape.parameters[i]);
            buffer_put_text(output, call->parameter_names[i]);
        }
    }
    buffer_put_text(output, has_thread || call->shape.count != 0 ? ")" : "void)");
}

static uint64_t hash_value(job *run, uint64_t hash, icall_value value)
{
    return value.layout == NULL ? hash
                                : hash_mix(hash, c_reach_hash(run, job_type(run, value.layout)));
}

/* The last digits come from the table's name, so that two assemblies may declare one method. */
static const char *make_link_suffix(job *run, const internal_call *call)
{
    const unsigned name_bits = ICALL_HASH_NAME_DIGITS * 4;
    const uint64_t name_hash = hash_bytes(0, span_of_text(run->name)) >> (64 - name_bits);
    uint64_t hash = icall_identity(run->module->md, call->token, &call->decoded);

    hash = hash_value(run, hash_bytes(hash, span_of_text(call->function_type)), call->shape.result);
    for (uint32_t i = 0; i < call->shape.count; i++) {
        hash = hash_value(run, hash, call->shape.parameters[i]);
    }
    return job_format(run, ICALL_HASH_MARK "%016" PRIx64, hash << name_bits | name_hash);
}

static clr_status write_prototype(job *run, internal_call *call, buffer *text)
{
    arena scratch = {0};
    const clr_status status = name_parameters(run, call, &scratch, text);

    arena_destroy(&scratch);
    TRY(status);
    put_function(text, run, call, "(*)");
    call->function_type = job_keep(run, text);
    put_function(text, run, call, call->symbol);
    call->prototype = job_keep(run, text);
    if (run->options.header != NULL || run->options.objects.count != 0) {
        call->link_suffix = make_link_suffix(run, call);
    }
    return CLR_OK;
}

clr_status map_types(job *run)
{
    buffer text = buffer_create(&run->memory);

    if (!job_needs_types(run)) {
        return CLR_OK;
    }
    run->shapes.memory = &run->memory;
    for (size_t i = 0; i < run->calls.count; i++) {
        bool is_stuck = false;

        TRY(shape_call(run, &run->calls.items[i], &is_stuck));
        if (is_stuck) {
            return CLR_OK;
        }
    }
    for (size_t i = 0; i < run->shapes.layouts.count; i++) {
        refuse_hidden_fields(run, run->shapes.layouts.items[i]);
    }
    TRY(c_name_types(run));
    check_type_bindings(run);
    for (size_t i = 0; run->sink.error_count == 0 && i < run->shapes.layouts.count; i++) {
        TRY(c_define_type(run, run->types[i]));
    }
    for (size_t i = 0; run->sink.error_count == 0 && i < run->calls.count; i++) {
        if (call_has_code(&run->calls.items[i])) {
            TRY(write_prototype(run, &run->calls.items[i], &text));
        }
    }
    return CLR_OK;
}
