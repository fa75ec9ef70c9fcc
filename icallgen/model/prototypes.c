/* Gives each call the names of its parameters, its type in C and its link name. */
#include <inttypes.h>

#include "base/hash.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "icallgen/model/declaration.h"
#include "icallgen/model/symbol.h"
#include "types/icall_binding.h"

enum {
    FEW_PARAMETERS = 16 /* So few that comparing each with each is quicker than a map. */
};

/* Fills in the names as they are declared; "" where there is none. */
static void read_parameter_names(const job *run, job_method *call)
{
    const metadata *md = run->module->md;
    const icall_signature *shape = &call->shape;
    const row_list list = md_list(md, COL_METHOD_DEF_ParamList, call->token);

    for (uint32_t i = 0; i < shape->count; i++) {
        call->parameter_names[i] = i < shape->has_this ? "self" : "";
    }
    for (uint32_t i = 0; i < list.count; i++) {
        const md_token row = md_list_at(md, list, i);
        const uint32_t from_end = call->decoded.count - (md_value(md, COL_PARAM_Sequence, row) - 1);

        if (from_end >= 1 && from_end <= shape->count - shape->has_this &&
            from_end <= call->decoded.count) {
            call->parameter_names[shape->count - from_end] = md_name(md, row);
        }
    }
}

/* Says whether C can have all the names as they are, which it nearly always can. */
static bool names_are_usable(const job *run, const job_method *call)
{
    for (uint32_t i = 0; i < call->shape.count; i++) {
        const char *name = call->parameter_names[i];

        if (i >= FEW_PARAMETERS || name[0] == '_' || !c_is_identifier(span_of_text(name)) ||
            c_name_is_taken(run, name) || strcmp(name, "thread") == 0) {
            return false;
        }
        for (uint32_t j = 0; j < i; j++) {
            if (name[0] == call->parameter_names[j][0] &&
                strcmp(name, call->parameter_names[j]) == 0) {
                return false;
            }
        }
    }
    return true;
}

static void rename_parameters(job *run, job_method *call, buffer *text)
{
    arena scratch = {0};
    hash_map scope = {0};

    run->is_out_of_memory |=
        !job_is_for_mono(run) && map_insert(&scratch, &scope, span_of_text("thread"), NULL) == NULL;
    for (uint32_t i = 0; i < call->shape.count; i++) {
        if (call->parameter_names[i][0] == '\0') {
            buffer_format(text, "argument%u", i - call->shape.has_this);
        } else {
            c_put_identifier(text, call->parameter_names[i]);
        }
        call->parameter_names[i] = c_claim_name(run, &scratch, &scope, text);
    }
    arena_destroy(&scratch);
}

/* Appends a prototype of name, or with no parameter names if that is "(*)". */
static void put_function(buffer *output, const job *run, const job_method *call, const char *name)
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

void c_put_prototype(buffer *output, const job *run, const job_method *call)
{
    put_function(output, run, call, call->symbol);
}

const char *c_prototype(job *run, const job_method *call)
{
    c_put_prototype(&run->scratch, run, call);
    return job_keep(run, &run->scratch);
}

void c_put_declaration_comment(buffer *output, job *run, const job_method *call)
{
    put_method_declaration(&run->scratch, run->module->md, call->token, &call->decoded);
    c_put_comment(output, job_borrow(run));
}

static uint64_t hash_value(job *run, uint64_t hash, icall_value value)
{
    return value.layout == NULL ? hash
                                : hash_mix(hash, c_reach_hash(run, job_type(run, value.layout)));
}

const char *c_name_digits(job *run)
{
    return job_format(run, "%0*" PRIx64, ICALL_HASH_NAME_DIGITS,
                      hash_bytes(0, span_of_text(run->name)) >> (64 - ICALL_HASH_NAME_DIGITS * 4));
}

/* The last digits come from the table's name, so that two assemblies may declare one method. */
static const char *make_link_suffix(job *run, const job_method *call)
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

static clr_status write_prototype(job *run, job_method *call, buffer *text)
{
    call->parameter_names = ARENA_ARRAY(&run->memory, const char *, call->shape.count);
    TRY(allocated(call->parameter_names != NULL, &run->error));
    read_parameter_names(run, call);
    if (!names_are_usable(run, call)) {
        rename_parameters(run, call, text);
    }
    put_function(text, run, call, "(*)");

    const map_entry *type =
        map_insert_copy(&run->memory, &run->function_types, buffer_span(text), NULL);
    TRY(allocated(type != NULL && !text->failed, &run->error));
    call->function_type = (const char *)type->key;
    call->function_type_number = (uint32_t)(type - run->function_types.entries.items);
    text->size = 0;
    if (run->options.header != NULL || run->options.objects.count != 0 ||
        run->options.calls.count != 0) {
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
    for (size_t i = 0; job_needs_types(run) && i < run->typed_calls.count; i++) {
        TRY(write_prototype(run, &run->typed_calls.items[i], &text));
    }
    return CLR_OK;
}
