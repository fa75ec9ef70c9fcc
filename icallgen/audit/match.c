/* Pairs each internal call with its registration and each import with its prototype, and turns
 * what the comparison says into findings. */
#include "base/suggest.h"
#include "icallgen/audit/compare/compare.h"
#include "icallgen/audit/managed/shapes.h"
#include "icallgen/model/mono_passing.h"
#include "types/member.h"
#include "types/resolve.h"

enum {
    SUGGESTION_LIMIT = 200 /* Each one reads every key. */
};

typedef struct {
    audit *run;
    hash_map by_key;                 /* The registrations whose keys are wholly known. */
    VECTOR(registration *) patterns; /* The others. */
    hash_map declared;               /* The internal calls' keys, with and without parameters. */
    hash_map by_class;               /* The first registration of each. */
    hash_map members;                /* How many internal calls have each name. */
    mono_marshalling marshalling;
    uint32_t suggestion_count;
} matcher;

static void leave_unchecked(audit *run, const managed_method *method, source_place place,
                            const char *reason)
{
    AUDIT_PUSH(
        run, &run->unchecked,
        (unchecked_item){place.file != NULL ? place : (source_place){.file = run->options.assembly},
                         method->name, reason});
}

/* Even a faithful C struct may not arrive; see mono_passing.h. */
static void judge_for_mono(matcher *state, const managed_method *method, const shape *managed,
                           verdict_vector *verdicts)
{
    audit *run = state->run;
    cli_method *resolved = NULL;

    if (managed->kind != SHAPE_FUNCTION ||
        resolve_method(run->module, method->token, NULL, &resolved, NULL) != CLR_OK ||
        method_load_signature(resolved, NULL) != CLR_OK) {
        return;
    }

    const type_list parameters = resolved->signature->parameters;
    for (uint32_t i = 0; i <= parameters.count; i++) {
        const bool is_result = i == parameters.count;
        const size_t position = i + managed->members.count - parameters.count;
        const shape *passed = is_result ? managed->target : managed->members.items[position].type;
        mono_verdict judged = {0};

        /* Only x86-64 was tried, and a struct with gaps is as the host has filled them. */
        if (passed->kind != SHAPE_RECORD || run->abi != ABI_X86_64 || passed->members.count == 0 ||
            mono_judge_struct(&state->marshalling,
                              is_result ? resolved->signature->result : parameters.items[i],
                              form_of(passed), run->abi, is_result, &judged, NULL) != CLR_OK ||
            judged.cause == NULL) {
            continue;
        }

        verdict outcome = mismatch(
            run, CODE_MONO_STRUCT,
            audit_format(run, "%s%s", is_result ? "give it through 'out'" : "pass it by 'ref'",
                         judged.other_fix),
            "Mono corrupts '%s' by value: %s", passed->name, judged.cause);
        outcome.is_about_type = true;
        AUDIT_PUSH(run, verdicts,
                   (placed_verdict){is_result
                                        ? "the result"
                                        : audit_format(run, "parameter %zu (%s)", position + 1,
                                                       managed->members.items[position].name),
                                    outcome});
    }
}

/* Returns whether all of it could be compared. */
static bool compare_pair(matcher *state, const managed_method *method,
                         const native_function *function)
{
    audit *run = state->run;
    const char *declaration = NULL;
    const shape *managed = managed_function(run, method, &declaration);
    verdict_vector verdicts = compare_signatures(run, managed, function->type, false);
    bool is_whole = true;

    if (method->key != NULL) {
        judge_for_mono(state, method, managed, &verdicts);
    } else if (function->is_mangled && function->is_defined) {
        AUDIT_PUSH(run, &verdicts,
                   (placed_verdict){
                       NULL, mismatch(run, CODE_NOT_EXPORTED, "declare it extern \"C\"",
                                      "'%s' has C++ linkage, so no library has it under that name",
                                      function->name)});
    }
    for (size_t i = 0; i < verdicts.count; i++) {
        const verdict outcome = verdicts.items[i].outcome;
        const char *where = verdicts.items[i].where;

        if (outcome.code != CODE_NONE) {
            AUDIT_PUSH(run, &run->findings,
                       (finding){.code = outcome.code,
                                 .place = function->place,
                                 .method = method->name,
                                 .where = where,
                                 .cause = outcome.cause,
                                 .managed = declaration,
                                 .native = function->declaration,
                                 .fix = outcome.fix,
                                 .is_shared = outcome.is_about_type});
        }
        if (outcome.unchecked != NULL && is_whole) {
            leave_unchecked(run, method, function->place,
                            where != NULL ? audit_format(run, "%s: %s", where, outcome.unchecked)
                                          : outcome.unchecked);
            is_whole = false;
        }
    }
    return is_whole;
}

static const native_function *find_prototype(audit *run, const managed_method *method)
{
    const metadata *md = run->module->md;
    const uint32_t flags = md_value(md, COL_IMPL_MAP_MappingFlags,
                                    md_find(md, COL_IMPL_MAP_MemberForwarded, method->token));
    const bool is_wide = (flags & PINVOKE_CHAR_SET_UNICODE) != 0;
    const native_function *exact = map_find_pointer(&run->prototypes, span_of_text(method->entry));

    if (!abi_is_windows(run->abi) || (flags & PINVOKE_NO_MANGLE) != 0) {
        return exact;
    }

    const native_function *suffixed = map_find_pointer(
        &run->prototypes,
        span_of_text(audit_format(run, "%s%c", method->entry, is_wide ? 'W' : 'A')));
    return suffixed != NULL && (is_wide || exact == NULL) ? suffixed : exact;
}

static void match_import(matcher *state, const managed_method *method)
{
    audit *run = state->run;
    const native_function *function = find_prototype(run, method);

    if (function == NULL) {
        leave_unchecked(
            run, method, (source_place){0},
            audit_format(run, "the sources declare no function '%s', which it imports from %s",
                         method->entry, method->library));
    } else if (function->is_static) {
        leave_unchecked(run, method, function->place,
                        audit_format(run, "'%s' is static here, so it is not what %s exports",
                                     method->entry, method->library));
    } else {
        run->checked_count += compare_pair(state, method, function);
    }
}

static bool fits_pattern(const char *pattern, const char *key)
{
    const char *resume = NULL;
    const char *retry = key;

    while (*key != '\0') {
        if (*pattern == UNKNOWN_TEXT[0]) {
            resume = ++pattern;
            retry = key;
        } else if (*pattern == *key) {
            pattern++;
            key++;
        } else if (resume != NULL) {
            pattern = resume;
            key = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, UNKNOWN_TEXT)] == '\0';
}

static const char *bare_key(audit *run, const char *key)
{
    return audit_format(run, "%.*s", (int)strcspn(key, "("), key);
}

static const char *member_of(const char *key)
{
    const char *colons = strstr(key, "::");

    return colons != NULL              ? colons + 2
           : strrchr(key, ':') != NULL ? strrchr(key, ':') + 1
           : strrchr(key, '.') != NULL ? strrchr(key, '.') + 1
                                       : key;
}

/* Returns a registration that matches nothing, and that was probably meant for key. */
static registration *find_near_miss(matcher *state, const char *key)
{
    audit *run = state->run;
    const char *bare = bare_key(run, key);
    suggestion search = suggestion_start(bare);
    registration *best = NULL;

    if (state->suggestion_count++ >= SUGGESTION_LIMIT) {
        return NULL;
    }
    for (size_t i = 0; i < run->registrations.count; i++) {
        registration *candidate = run->registrations.items[i];
        const byte_span whole = span_of_text(candidate->key);

        if (map_find(&state->declared, whole) != NULL ||
            map_find(&run->foreign_keys, whole) != NULL ||
            strstr(candidate->key, UNKNOWN_TEXT) != NULL) {
            continue;
        }

        const char *typed = bare_key(run, candidate->key);
        if (strcmp(member_of(typed), member_of(bare)) == 0) {
            return candidate;
        }
        best = suggestion_offer(&search, typed) ? candidate : best;
    }
    return best;
}

/* With no near miss, the finding points at where the others of its class are registered. */
static void report_unregistered(matcher *state, const managed_method *method)
{
    audit *run = state->run;
    const registration *near = find_near_miss(state, method->key);
    const char *bare = bare_key(run, method->key);
    const char *key = map_find(&state->declared, span_of_text(bare))->number > 1 ||
                              (near != NULL && strchr(near->key, '(') != NULL)
                          ? method->key
                          : bare;
    const registration *beside =
        map_find_pointer(&state->by_class, span_of(bare, (size_t)(member_of(bare) - bare)));
    const char *declaration = NULL;

    beside = near != NULL                                      ? near
             : beside != NULL || run->registrations.count == 0 ? beside
                                                               : run->registrations.items[0];
    managed_function(run, method, &declaration);
    AUDIT_PUSH(
        run, &run->findings,
        (finding){
            .code = CODE_UNREGISTERED,
            .place = beside != NULL ? beside->place : (source_place){.file = run->options.assembly},
            .method = method->name,
            .cause =
                near != NULL
                    ? audit_format(run, "nothing registers it; \"%s\" is near, but not its key",
                                   near->key)
                    : "nothing registers it",
            .managed = declaration,
            .native = near != NULL && near->function != NULL ? near->function->declaration : NULL,
            .fix = audit_format(
                run,
                near != NULL
                    ? "register it as \"%s\""
                    : "call mono_add_internal_call(\"%s\", ...), or name the source that does",
                key)});
}

/* A key with unknown parts counts as the method's if it ends with "::" and the method's name, and
 * no other class has such a method. Otherwise it only keeps the method from being unregistered. */
static registration *find_by_pattern(matcher *state, const managed_method *method, bool *is_certain)
{
    const char *bare = bare_key(state->run, method->key);
    registration *found = NULL;

    for (size_t i = 0; i < state->patterns.count; i++) {
        registration *pattern = state->patterns.items[i];
        const char *known_end = strrchr(pattern->key, UNKNOWN_TEXT[0]) + 1;

        if (!fits_pattern(pattern->key, bare) && !fits_pattern(pattern->key, method->key)) {
            continue;
        }
        *is_certain = strcmp(member_of(known_end), member_of(bare)) == 0 &&
                      map_find(&state->members, span_of_text(member_of(bare)))->number == 1;
        if (*is_certain) {
            return pattern;
        }
        found = pattern;
    }
    return found;
}

static void match_internal_call(matcher *state, const managed_method *method)
{
    audit *run = state->run;
    registration *found = map_find_pointer(&state->by_key, span_of_text(method->key));
    bool is_certain = true;
    bool is_whole = true;

    /* Mono tries the key with parameters first. */
    found = found != NULL
                ? found
                : map_find_pointer(&state->by_key, span_of(method->key, strcspn(method->key, "(")));
    found = found != NULL ? found : find_by_pattern(state, method, &is_certain);
    if (found == NULL) {
        report_unregistered(state, method);
    }
    for (; found != NULL; found = found->next) {
        found->is_used = true;
        if (!is_whole) {
            continue;
        }
        if (is_certain && found->function != NULL) {
            is_whole = compare_pair(state, method, found->function);
        } else {
            leave_unchecked(run, method, found->place,
                            is_certain ? "the function that is registered is only known at run time"
                                       : "a key that is only known at run time may be its own");
            is_whole = false;
        }
    }
    run->checked_count += is_whole;
}

static void index_keys(matcher *state)
{
    audit *run = state->run;

    for (size_t i = run->registrations.count; i > 0; i--) {
        registration *next = run->registrations.items[i - 1];

        if (strstr(next->key, UNKNOWN_TEXT) != NULL) {
            AUDIT_PUSH(run, &state->patterns, next);
            continue;
        }

        map_entry *entry = audit_entry(run, &state->by_key, span_of_text(next->key));
        next->next = entry->pointer;
        entry->pointer = next;
        audit_entry(run, &state->by_class,
                    span_of(next->key, (size_t)(member_of(next->key) - next->key)))
            ->pointer = next;
    }
    for (size_t i = 0; i < run->methods.count; i++) {
        const char *key = run->methods.items[i].key;

        if (key != NULL) {
            audit_entry(run, &state->declared, span_of_text(key));
            audit_entry(run, &state->declared, span_of(key, strcspn(key, "(")))->number++;
            audit_entry(run, &state->members, span_of_text(member_of(bare_key(run, key))))
                ->number++;
        }
    }
}

static void report_dead(matcher *state, const registration *dead)
{
    audit *run = state->run;
    const bool is_hidden = map_find(&state->declared, span_of_text(dead->key)) != NULL;

    AUDIT_PUSH(
        run, &run->findings,
        (finding){.code = CODE_DEAD,
                  .place = dead->place,
                  .method = dead->key,
                  .cause =
                      is_hidden
                          ? "each overload also has a key with its parameters, which Mono prefers"
                          : audit_format(run, "it is registered, but %s has no such internal call",
                                         run->options.assembly),
                  .native = dead->function != NULL ? dead->function->declaration : NULL,
                  .fix = is_hidden ? "remove it"
                                   : "remove it, correct its key, or name its assembly with -r"});
}

clr_status compare_methods(audit *run)
{
    matcher state = {.run = run, .marshalling.memory = &run->memory};

    index_keys(&state);
    for (size_t i = 0; i < run->methods.count; i++) {
        if (run->methods.items[i].key != NULL) {
            match_internal_call(&state, &run->methods.items[i]);
        } else {
            match_import(&state, &run->methods.items[i]);
        }
    }
    for (size_t i = 0; i < run->registrations.count; i++) {
        const registration *next = run->registrations.items[i];

        if (!next->is_used && strstr(next->key, UNKNOWN_TEXT) == NULL &&
            map_find(&run->foreign_keys, span_of_text(next->key)) == NULL) {
            report_dead(&state, next);
        }
    }
    return CLR_OK;
}
