/* Patterns go into a map, and each call looks up every way to name it, so matching is linear. */
#include "icallgen/input/selection.h"

#include "base/suggest.h"
#include "base/text.h"
#include "metadata/describe.h"

#define BLANKS " \t\r\f\v"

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
    void (*apply)(job *run, const method_pattern *pattern, internal_call *call);
} selector;

char *trim_blanks(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && strchr(BLANKS, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text + strspn(text, BLANKS);
}

static void cut_comment(char *line)
{
    for (char *mark = strchr(line, '#'); mark != NULL; mark = strchr(mark + 1, '#')) {
        if (mark == line || strchr(BLANKS, mark[-1]) != NULL) {
            *mark = '\0';
            return;
        }
    }
}

clr_status read_list_files(job *run, text_vector paths, line_vector *lines)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *text = NULL;

        TRY(text_load(&run->memory, paths.items[i], &text, &run->error));
        for (uint32_t number = 1; *text != '\0'; number++) {
            const size_t length = strcspn(text, "\r\n");
            list_line line = {{paths.items[i], number}, arena_copy(&run->memory, text, length)};

            TRY(allocated(line.text != NULL, &run->error));
            text += length;
            text += *text == '\r';
            text += *text == '\n';
            cut_comment(line.text);
            line.text = trim_blanks(line.text);
            TRY(allocated(line.text[0] == '\0' || VECTOR_PUSH(&run->memory, lines, line),
                          &run->error));
        }
    }
    return CLR_OK;
}

const char *canonical_name(job *run, const char *name)
{
    char *result = arena_alloc(&run->memory, strlen(name) + 1);
    char *end = result;

    run->is_out_of_memory |= result == NULL;
    for (; result != NULL && *name != '\0'; name++) {
        if (*name == '/' || *name == '+' || (name[0] == ':' && name[1] == ':')) {
            name += *name == ':';
            *end++ = '.';
        } else if (strchr(BLANKS, *name) == NULL) {
            *end++ = *name;
        }
    }
    return result != NULL ? result : "";
}

static void spell(job *run, const internal_call *call, const char *spellings[SPELLING_COUNT])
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

static void apply_named(selector *state, byte_span name, internal_call *call)
{
    for (method_pattern *pattern = map_find_pointer(&state->by_name, name); pattern != NULL;
         pattern = pattern->next) {
        pattern->is_used = true;
        state->apply(state->run, pattern, call);
    }
}

static void match_call(selector *state, internal_call *call)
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

static const char *suggest(job *run, const char *typed)
{
    const char *opening = strchr(typed, '(');
    const char *name = canonical_name(run, typed);
    suggestion search = suggestion_start(typed);
    const char *overload = NULL;

    for (size_t i = 0; i < run->calls.count; i++) {
        const char *spellings[SPELLING_COUNT];

        spell(run, &run->calls.items[i], spellings);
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

clr_status select_methods(job *run, const pattern_vector *patterns,
                          void (*apply)(job *run, const method_pattern *pattern,
                                        internal_call *call))
{
    selector state = {.run = run, .apply = apply};
    uint32_t unused_count = 0;

    for (size_t i = patterns->count; i > 0; i--) {
        method_pattern *pattern = &patterns->items[i - 1];
        byte_span name = span_of_text(canonical_name(run, pattern->text));

        name.size -= name.size >= 2 && memcmp(name.bytes + name.size - 2, ".*", 2) == 0;

        map_entry *entry = map_insert(&run->memory, &state.by_name, name, NULL);
        TRY(allocated(entry != NULL, &run->error));
        pattern->next = entry->pointer;
        entry->pointer = pattern;
    }
    for (size_t i = 0; patterns->count != 0 && i < run->calls.count; i++) {
        match_call(&state, &run->calls.items[i]);
    }
    for (size_t i = 0; i < patterns->count; i++) {
        const method_pattern *pattern = &patterns->items[i];

        if (!pattern->is_used) {
            const char *meant =
                unused_count++ < SUGGESTION_LIMIT ? suggest(run, pattern->text) : NULL;

            job_report(run, pattern->place, FAULT_LIST_ENTRY,
                       "'%s' matches no internal call of %s\n  fix: %s", pattern->text,
                       run->options.input,
                       meant != NULL ? job_format(run, "did you mean '%s'?", meant)
                                     : "remove it, or copy its spelling from icallgen --list");
        }
    }
    return CLR_OK;
}
