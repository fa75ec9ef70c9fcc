/* Finds the internal calls and gives each its symbol. */
#include "icallgen/job.h"
#include "types/icall_binding.h"

clr_status describe_job_method(job *run, job_method *method, symbol_form form, buffer *text)
{
    const metadata *md = run->module->md;
    const md_token token = method->token;
    const clr_status status = signature_decode_method(&run->memory, md_signature(md, token),
                                                      &method->decoded, &run->error);

    if (status != CLR_OK) {
        error_prefix(&run->error, "%s: method %s", run->options.input, md_name(md, token));
        return status;
    }
    icall_put_symbol(text, md, token, &method->decoded, form);
    method->symbol = job_keep(run, text);
    icall_describe(text, md, token, &method->decoded);
    method->description = job_keep(run, text);
    return CLR_OK;
}

static clr_status add_call(job *run, md_token token, buffer *text)
{
    job_method call = {.token = token,
                       .role = icall_needs_implementation(run->module->md, token) ? ROLE_REQUIRED
                                                                                  : ROLE_COM};

    TRY(describe_job_method(run, &call, SYMBOL_USUAL, text));
    return allocated(VECTOR_PUSH(&run->memory, &run->calls, call), &run->error);
}

/* Indexes the calls by symbol. Sets is_shared for each call whose symbol another has too. */
static clr_status index_symbols(job *run, bool *is_shared, bool *any_shared)
{
    run->calls_by_symbol = (hash_map){0};
    *any_shared = false;
    for (size_t i = 0; i < run->calls.count; i++) {
        job_method *call = &run->calls.items[i];
        map_entry *entry =
            map_insert(&run->memory, &run->calls_by_symbol, span_of_text(call->symbol), NULL);

        TRY(allocated(entry != NULL, &run->error));
        is_shared[i] = entry->pointer != NULL;
        if (is_shared[i]) {
            is_shared[(job_method *)entry->pointer - run->calls.items] = true;
            *any_shared = true;
        } else {
            entry->pointer = call;
        }
    }
    return CLR_OK;
}

/* IL allows overloads that differ only in their result or in "this". Those spell both out. */
static clr_status separate_overloads(job *run, buffer *text)
{
    bool *is_shared = ARENA_ARRAY(&run->memory, bool, run->calls.count);
    bool any_shared = false;

    TRY(allocated(is_shared != NULL, &run->error));
    TRY(index_symbols(run, is_shared, &any_shared));
    if (!any_shared) {
        return CLR_OK;
    }
    for (size_t i = 0; i < run->calls.count; i++) {
        job_method *call = &run->calls.items[i];

        if (is_shared[i]) {
            icall_put_symbol(text, run->module->md, call->token, &call->decoded, SYMBOL_FULL);
            call->symbol = job_keep(run, text);
        }
    }
    TRY(index_symbols(run, is_shared, &any_shared));
    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];
        const job_method *first =
            map_find_pointer(&run->calls_by_symbol, span_of_text(call->symbol));

        if (first != call) {
            job_report(run, (source_place){0}, FAULT_SAME_SYMBOL,
                       "methods %08x and %08x are both '%s'\n  fix: rename one of them",
                       first->token, call->token, call->description);
        }
    }
    return CLR_OK;
}

clr_status collect(job *run)
{
    const column_cells flags = run->module->md->columns[COL_METHOD_DEF_ImplFlags];
    buffer text = buffer_create(&run->memory);

    for (uint32_t i = 0; i < flags.row_count; i++) {
        if ((cells_at(flags, i) & METHOD_IMPL_INTERNAL_CALL) != 0) {
            TRY(add_call(run, make_token(TABLE_METHOD_DEF, i + 1), &text));
        }
    }
    return separate_overloads(run, &text);
}
