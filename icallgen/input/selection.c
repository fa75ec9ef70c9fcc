/* Patterns go into a map, and each call looks up every way to name it, so matching is linear. */
#include "icallgen/input/selection.h"

#include "base/suggest.h"
#include "metadata/describe.h"

enum {
    SUGGESTION_LIMIT = 20 /* Each one reads every call. */
};

typedef enum {
    SPELLING_SYMBOL,
    SPELLING_WITH_RESULT,
    SPELLING_WITH_PARAMETERS,
    SPELLING_NAME,
    SPELLING_COUNT
} spelling;

typedef struct {
    job *run;
    hash_map by_name;
    void (*apply)(job *run, const method_pattern *pattern, job_method *call);
} selector;

const char *canonical_name(job *run, const char *name)
{
    return job_check(run, list_canonical_name(&run->memory, name));
}

static void spell(job *run, const job_method *call, const char *spellings[SPELLING_COUNT])
{
    const metadata *md = run->module->md;
    const md_token type = md_parent(md, call->token);
    buffer text = buffer_create(&run->memory);

    spellings[SPELLING_SYMBOL] = call->symbol;
    spellings[SPELLING_WITH_RESULT] = call->description;
    describe_token(&text, md, call->token);
    spellings[SPELLING_WITH_PARAMETERS] = job_keep(run, &text);
    if (type != GLOBAL_TYPE_TOKEN) {
        describe_token(&text, md, type);
        buffer_put_text(&text, "::");
    }
    buffer_put_text(&text, md_name(md, call->token));
    spellings[SPELLING_NAME] = job_keep(run, &text);
}

static void apply_named(selector *state, byte_span name, job_method *call)
{
    for (method_pattern *pattern = map_find_pointer(&state->by_name, name); pattern != NULL;
         pattern = pattern->next) {
        pattern->is_used = true;
        state->apply(state->run, pattern, call);
    }
}

static void match_call(selector *state, job_method *call)
{
    const char *spellings[SPELLING_COUNT];
    const char *name = "";

    spell(state->run, call, spellings);
    for (spelling i = 0; i < SPELLING_COUNT; i++) {
        name = canonical_name(state->run, spellings[i]);
        apply_named(state, span_of_text(name), call);
    }

    /* A pattern that ends in ".*" is kept without the star. */
    for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        apply_named(state, span_of(name, (size_t)(dot + 1 - name)), call);
    }
}

/* Matches the patterns that are left against each name from its type on. */
static void match_without_namespace(selector *state, job_method *call)
{
    const char *spellings[SPELLING_COUNT];

    spell(state->run, call, spellings);

    const char *name = canonical_name(state->run, spellings[SPELLING_NAME]);
    const size_t own_length =
        strlen(canonical_name(state->run, md_name(state->run->module->md, call->token)));
    const char *end = name + strlen(name) - MIN_OF(own_length, strlen(name));
    for (const char *dot = strchr(name, '.'); dot != NULL && dot + 1 < end;
         dot = strchr(dot + 1, '.')) {
        apply_named(state, span_of(dot + 1, (size_t)(end - dot - 1)), call);
    }
}

static const char *suggest(job *run, const method_vector *methods, const char *typed)
{
    const char *opening = strchr(typed, '(');
    const char *name = canonical_name(run, typed);
    suggestion search = suggestion_start(typed);
    const char *overload = NULL;

    for (size_t i = 0; i < methods->count; i++) {
        const char *spellings[SPELLING_COUNT];

        spell(run, &methods->items[i], spellings);
        for (spelling j = 0; j < SPELLING_COUNT; j++) {
            suggestion_offer(&search, spellings[j]);
        }

        const char *candidate = canonical_name(run, spellings[SPELLING_NAME]);
        const size_t length = strlen(candidate);
        const size_t head = strcspn(name, "(");
        if (opening != NULL && overload == NULL && head >= length &&
            memcmp(name + head - length, candidate, length) == 0) {
            overload = spellings[SPELLING_WITH_PARAMETERS];
        }
    }
    return overload != NULL ? overload : search.best;
}

static clr_status index_patterns(selector *state, const pattern_vector *patterns,
                                 bool is_second_try)
{
    job *run = state->run;

    state->by_name = (hash_map){0};
    for (size_t i = patterns->count; i > 0; i--) {
        method_pattern *pattern = &patterns->items[i - 1];
        byte_span name = span_of_text(canonical_name(run, pattern->text));

        if (is_second_try && (pattern->is_used || !pattern->may_omit_namespace)) {
            continue;
        }
        name.size -= name.size >= 2 && memcmp(name.bytes + name.size - 2, ".*", 2) == 0;

        map_entry *entry = map_insert(&run->memory, &state->by_name, name, NULL);
        TRY(allocated(entry != NULL, &run->error));
        pattern->next = entry->pointer;
        entry->pointer = pattern;
    }
    return CLR_OK;
}

clr_status select_methods(job *run, const method_vector *methods, const pattern_vector *patterns,
                          void (*apply)(job *run, const method_pattern *pattern, job_method *call))
{
    const bool are_internal = methods == &run->calls;
    selector state = {.run = run, .apply = apply};
    uint32_t unused_count = 0;

    TRY(index_patterns(&state, patterns, false));
    for (size_t i = 0; patterns->count != 0 && i < methods->count; i++) {
        match_call(&state, &methods->items[i]);
    }
    TRY(index_patterns(&state, patterns, true));
    for (size_t i = 0; state.by_name.entries.count != 0 && i < methods->count; i++) {
        match_without_namespace(&state, &methods->items[i]);
    }
    for (size_t i = 0; i < patterns->count; i++) {
        const method_pattern *pattern = &patterns->items[i];

        if (!pattern->is_used) {
            const char *meant =
                unused_count++ < SUGGESTION_LIMIT ? suggest(run, methods, pattern->text) : NULL;

            job_report(run, pattern->place, FAULT_LIST_ENTRY, "'%s' matches no %s of %s\n  fix: %s",
                       pattern->text, are_internal ? "internal call" : "method", run->options.input,
                       meant != NULL  ? job_format(run, "did you mean '%s'?", meant)
                       : are_internal ? "remove it, or copy its spelling from icallgen --list"
                                      : "remove it, or write it as Namespace.Type::Method");
        }
    }
    return CLR_OK;
}
