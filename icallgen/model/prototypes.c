/* Gives each internal call its declaration in C#, its prototype in C and its link name. */
#include <inttypes.h>

#include "base/hash.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "icallgen/model/symbol.h"
#include "metadata/describe.h"
#include "types/icall_binding.h"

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

clr_status write_prototypes(job *run)
{
    buffer text = buffer_create(&run->memory);

    for (size_t i = 0; job_needs_types(run) && i < run->calls.count; i++) {
        if (call_has_code(&run->calls.items[i])) {
            TRY(write_prototype(run, &run->calls.items[i], &text));
        }
    }
    return CLR_OK;
}
