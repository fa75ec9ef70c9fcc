/* Reads --calls files, which name the managed methods that the host calls. */
#include "icallgen/input/selection.h"
#include "icallgen/model/symbol.h"
#include "types/icall_binding.h"

/* Returns why no C function can call the method, or NULL. */
static const char *find_obstacle(const job *run, const job_method *call)
{
    const metadata *md = run->module->md;
    const uint32_t flags = md_value(md, COL_METHOD_DEF_Flags, call->token);

    if (call->decoded.generic_count != 0 ||
        md_generic_parameter_count(md, md_parent(md, call->token)) != 0) {
        return "it is generic, or its type is";
    }
    if (call->decoded.convention != CONVENTION_DEFAULT) {
        return "it is vararg";
    }
    if (strcmp(md_name(md, call->token), ".cctor") == 0) {
        return "only the runtime may run a type initialiser";
    }
    if ((flags & METHOD_ATTR_STATIC) != 0 && (flags & METHOD_ATTR_ABSTRACT) != 0) {
        return "it is static and abstract";
    }
    if (icall_is_flagged(md, call->token) || (md_value(md, COL_METHOD_DEF_ImplFlags, call->token) &
                                              METHOD_IMPL_CODE_TYPE_MASK) != METHOD_IMPL_IL) {
        return "the host or the runtime implements it";
    }
    return NULL;
}

/* Lambdas and their like have names that change with unrelated edits. */
static bool is_compiler_made(const metadata *md, md_token method)
{
    md_token type = md_parent(md, method);

    while (type != 0 && md_type_name(md, type).name[0] != '<') {
        type = md_enclosing_type(md, type);
    }
    return md_name(md, method)[0] == '<' || (type != 0 && type != GLOBAL_TYPE_TOKEN);
}

/* A pattern that ends in a star passes over what cannot be called. */
static void choose(job *run, const method_pattern *pattern, job_method *call)
{
    const char *obstacle = find_obstacle(run, call);

    if (pattern->text[strlen(pattern->text) - 1] == '*') {
        call->is_found |= obstacle == NULL && !is_compiler_made(run->module->md, call->token);
    } else if (obstacle != NULL) {
        job_report(run, pattern->place, FAULT_NO_C_FORM,
                   "C cannot call '%s': %s\n  fix: name an ordinary method that calls it",
                   call->description, obstacle);
    } else {
        call->is_found = true;
    }
}

static clr_status list_methods(job *run, method_vector *methods)
{
    const metadata *md = run->module->md;
    buffer text = buffer_create(&run->memory);

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        job_method method = {.token = make_token(TABLE_METHOD_DEF, row), .role = ROLE_REQUIRED};

        TRY(describe_job_method(run, &method, SYMBOL_TYPED_CALL, &text));
        TRY(allocated(VECTOR_PUSH(&run->memory, methods, method), &run->error));
    }
    return CLR_OK;
}

clr_status read_typed_calls(job *run)
{
    line_vector lines = {0};
    pattern_vector patterns = {0};
    method_vector methods = {0};
    hash_map symbols = {0};

    if (run->options.calls.count == 0) {
        return CLR_OK;
    }
    TRY(read_list_files(&run->memory, run->options.calls, &lines, &run->error));
    for (size_t i = 0; i < lines.count; i++) {
        const method_pattern pattern = {.place = lines.items[i].place, .text = lines.items[i].text};

        TRY(allocated(VECTOR_PUSH(&run->memory, &patterns, pattern), &run->error));
    }
    TRY(list_methods(run, &methods));
    TRY(select_methods(run, &methods, &patterns, choose));
    for (size_t i = 0; i < methods.count; i++) {
        const job_method *method = &methods.items[i];
        bool is_new = false;

        if (!method->is_found) {
            continue;
        }
        TRY(allocated(map_insert(&run->memory, &symbols, span_of_text(method->symbol), &is_new) !=
                              NULL &&
                          VECTOR_PUSH(&run->memory, &run->typed_calls, *method),
                      &run->error));
        if (!is_new) {
            job_report(run, (source_place){0}, FAULT_SAME_SYMBOL,
                       "two methods are '%s'\n  fix: rename one of them", method->description);
        }
    }
    return CLR_OK;
}
