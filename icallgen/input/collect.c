/* Opens the assemblies, finds the internal calls and gives each its symbol. */
#include "base/path.h"
#include "icallgen/job.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/symbol.h"
#include "types/icall_binding.h"

/* Follows CMake's MAKE_C_IDENTIFIER, so that both choose one name. */
static const char *default_name(job *run)
{
    const bool is_assembly = md_row_count(run->module->md, TABLE_ASSEMBLY) != 0;
    const char *name = run->module->name;
    const char *end = is_assembly ? name + strlen(name) : path_extension(name);
    buffer text = buffer_create(&run->memory);

    buffer_put_text(&text, name[0] >= '0' && name[0] <= '9' ? "_" : "");
    for (; name < end; name++) {
        buffer_put(&text, c_is_identifier_byte((uint8_t)*name) ? name : "_", 1);
    }
    return job_keep(run, &text);
}

clr_status load_assemblies(job *run)
{
    const icallgen_options *options = &run->options;
    cli_module *reference = NULL;

    type_system_init(&run->system, options->abi);
    run->system.folders = options->folders;
    run->system.missing_assembly_fix = "name it with -r FILE, or its folder with -L DIR";
    TRY(type_system_load(&run->system, options->input, &run->module, &run->error));
    for (size_t i = 0; i < options->references.count; i++) {
        TRY(type_system_load(&run->system, options->references.items[i], &reference, &run->error));
    }
    /* The engine binds every name of the framework to its own core library. */
    run->system.core_is_framework = !job_is_for_mono(run) && run->system.core != NULL &&
                                    strcmp(run->system.core->name, "corlib") == 0;
    run->name = options->name != NULL ? options->name : default_name(run);
    return CLR_OK;
}

static clr_status add_call(job *run, md_token token, buffer *text)
{
    const metadata *md = run->module->md;
    internal_call call = {.token = token,
                          .role = icall_needs_implementation(md, token) ? ROLE_REQUIRED : ROLE_COM};
    const clr_status status =
        signature_decode_method(&run->memory, md_signature(md, token), &call.decoded, &run->error);

    if (status != CLR_OK) {
        error_prefix(&run->error, "%s: method %s", run->options.input, md_name(md, token));
        return status;
    }
    icall_put_symbol(text, md, token, &call.decoded, SYMBOL_USUAL);
    call.symbol = job_keep(run, text);
    icall_describe(text, md, token, &call.decoded);
    call.description = job_keep(run, text);
    return allocated(VECTOR_PUSH(&run->memory, &run->calls, call), &run->error);
}

/* Indexes the calls by symbol. Sets is_shared for each call whose symbol another has too. */
static clr_status index_symbols(job *run, bool *is_shared, bool *any_shared)
{
    run->calls_by_symbol = (hash_map){0};
    *any_shared = false;
    for (size_t i = 0; i < run->calls.count; i++) {
        internal_call *call = &run->calls.items[i];
        map_entry *entry =
            map_insert(&run->memory, &run->calls_by_symbol, span_of_text(call->symbol), NULL);

        TRY(allocated(entry != NULL, &run->error));
        is_shared[i] = entry->pointer != NULL;
        if (is_shared[i]) {
            is_shared[(internal_call *)entry->pointer - run->calls.items] = true;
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
        internal_call *call = &run->calls.items[i];

        if (is_shared[i]) {
            icall_put_symbol(text, run->module->md, call->token, &call->decoded, SYMBOL_FULL);
            call->symbol = job_keep(run, text);
        }
    }
    TRY(index_symbols(run, is_shared, &any_shared));
    for (size_t i = 0; i < run->calls.count; i++) {
        const internal_call *call = &run->calls.items[i];
        const internal_call *first =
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
    const metadata *md = run->module->md;
    const uint32_t count = md_row_count(md, TABLE_METHOD_DEF);
    buffer text = buffer_create(&run->memory);

    for (uint32_t row = 1; row <= count; row++) {
        if (icall_is_flagged(md, row)) {
            TRY(add_call(run, make_token(TABLE_METHOD_DEF, row), &text));
        }
    }
    return separate_overloads(run, &text);
}
