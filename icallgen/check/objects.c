/* --check: compares the symbols that native files define with the internal calls. */
#include <stdlib.h>

#include "base/suggest.h"
#include "icallgen/input/objects.h"
#include "icallgen/job.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "icallgen/model/demangle.h"
#include "icallgen/model/symbol.h"
#include "metadata/describe.h"

enum {
    SUFFIX_LENGTH = sizeof ICALL_HASH_MARK - 1 + ICALL_HASH_DIGITS,
    NAME_DIGITS_OFFSET = SUFFIX_LENGTH - ICALL_HASH_NAME_DIGITS,
    RENAME_DISTANCE = 3,
    CANDIDATE_LIMIT = 64, /* How many names one missing method is compared with. */
};

/* The ways in which a method may have changed, from the likeliest on. */
typedef enum {
    CHANGED_PARAMETERS,
    CHANGED_NAME,
    CHANGED_TYPE,
    CHANGE_COUNT
} change;

/* A method that is only declared, or only implemented. */
typedef struct orphan {
    const char *symbol;
    const char *file;       /* That implements it. */
    const job_method *call; /* That declares it. */
    demangled_method parts;
    struct orphan *next;
    bool is_paired;
} orphan;

typedef VECTOR(orphan) orphan_vector;

/* A definition of a call's symbol that would not link. */
typedef struct {
    const char *file;
    const char *cause;
} misfit;

typedef struct {
    job *run;
    misfit *misfits; /* By call. */
    orphan_vector undeclared;
    orphan_vector missing;
    const char *name_digits; /* With which the link names of this table end. */
} checker;

/* Returns our symbol within name: itself, after the "_" of 32-bit Windows, or mangled for C++. */
static byte_span find_symbol(const char *name, bool *is_mangled)
{
    const char *start = strstr(name, ICALL_SYMBOL_PREFIX "_");
    const char *digits = start;
    size_t length = 0;

    while (c_is_identifier_byte((uint8_t)start[length])) {
        length++;
    }
    *is_mangled = start != name && (start != name + 1 || name[0] != '_');
    while (digits != name && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    if (digits != start) {
        length = MIN_OF(length, strtoul(digits, NULL, 10));
    }
    return span_of(start, length);
}

/* Takes the hash off the end of symbol, and returns it; NULL if it has none. */
static const char *take_suffix(byte_span *symbol)
{
    if (symbol->size <= SUFFIX_LENGTH) {
        return NULL;
    }

    const char *suffix = (const char *)symbol->bytes + symbol->size - SUFFIX_LENGTH;
    const size_t mark = strlen(ICALL_HASH_MARK);
    if (strncmp(suffix, ICALL_HASH_MARK, mark) != 0 ||
        strspn(suffix + mark, "0123456789abcdef") < ICALL_HASH_DIGITS) {
        return NULL;
    }
    symbol->size -= SUFFIX_LENGTH;
    return suffix;
}

static const char *find_misfit(const job *run, const job_method *call, const char *suffix,
                               bool is_mangled)
{
    if (is_mangled) {
        return "with C++ linkage\n  fix: include the header, match its prototype exactly, and in a "
               "namespace write extern \"C\"";
    }
    if (suffix == NULL) {
        return run->options.header == NULL
                   ? NULL
                   : "without the header\n  fix: include the header and compile it again";
    }
    if (memcmp(suffix, call->link_suffix, NAME_DIGITS_OFFSET) != 0) {
        return "for another result type, struct layout, --abi or --target\n"
               "  fix: compile it again with the current header";
    }
    /* Without --header, the run cannot know which --name the real one was given. */
    if (run->options.header != NULL &&
        memcmp(suffix + NAME_DIGITS_OFFSET, call->link_suffix + NAME_DIGITS_OFFSET,
               ICALL_HASH_NAME_DIGITS) != 0) {
        return "for another --name, or when the assembly had another name\n"
               "  fix: compile it again with the current header";
    }
    return NULL;
}

static clr_status take_definition(checker *state, native_symbol defined)
{
    job *run = state->run;
    bool is_mangled = false;
    byte_span symbol = find_symbol(defined.name, &is_mangled);
    const char *suffix = take_suffix(&symbol);
    job_method *call = map_find_pointer(&run->calls_by_symbol, symbol);

    /* With --name, the hash tells this table's implementations from another's. */
    if (suffix != NULL && run->options.name != NULL &&
        memcmp(suffix + NAME_DIGITS_OFFSET, state->name_digits, ICALL_HASH_NAME_DIGITS) != 0) {
        return CLR_OK;
    }
    if (call != NULL && call->role == ROLE_REQUIRED) {
        const misfit found = {defined.file, find_misfit(run, call, suffix, is_mangled)};

        call->is_found |= found.cause == NULL;
        state->misfits[call - run->calls.items] = found;
    }
    if (call != NULL || is_mangled) {
        return CLR_OK;
    }

    const orphan extra = {.symbol =
                              job_format(run, "%.*s", (int)symbol.size, (const char *)symbol.bytes),
                          .file = defined.file};
    return allocated(VECTOR_PUSH(&run->memory, &state->undeclared, extra), &run->error);
}

static void demangle_all(job *run, const orphan_vector *orphans)
{
    for (size_t i = 0; i < orphans->count; i++) {
        orphan *method = &orphans->items[i];

        if (!demangle(&run->memory, method->symbol, &method->parts)) {
            method->parts = (demangled_method){"", method->symbol, ""};
        }
    }
}

/* Returns all that stays the same through a change. */
static byte_span unchanged_part(job *run, const orphan *method, change kind)
{
    return span_of_text(job_format(run, "%s %s %s", kind == CHANGED_TYPE ? "" : method->parts.type,
                                   kind == CHANGED_NAME ? "" : method->parts.name,
                                   kind == CHANGED_PARAMETERS ? "" : method->parts.parameters));
}

static void report_pair(job *run, orphan *before, orphan *now, change kind)
{
    const char *described =
        job_check(run, token_description(&run->memory, run->module->md, now->call->token));
    const size_t type_length = strlen(now->parts.type);
    const bool repeats_type =
        kind != CHANGED_TYPE && strncmp(described, now->parts.type, type_length) == 0;

    before->is_paired = true;
    now->is_paired = true;
    job_report(run, (source_place){.file = before->file}, FAULT_CHANGED,
               "%s%s%s is now %s\n  fix: change %s to %s", before->parts.type, before->parts.name,
               before->parts.parameters, described + (repeats_type ? type_length : 0),
               before->symbol, c_prototype(run, now->call));
}

static clr_status pair_near_misses(checker *state, change kind)
{
    job *run = state->run;
    hash_map candidates = {0};

    for (size_t i = state->undeclared.count; i > 0; i--) {
        orphan *before = &state->undeclared.items[i - 1];
        map_entry *entry =
            map_insert(&run->memory, &candidates, unchanged_part(run, before, kind), NULL);

        TRY(allocated(entry != NULL, &run->error));
        before->next = entry->pointer;
        entry->pointer = before;
    }
    for (size_t i = 0; i < state->missing.count; i++) {
        orphan *now = &state->missing.items[i];
        orphan *before = map_find_pointer(&candidates, unchanged_part(run, now, kind));
        const uint32_t slip = (uint32_t)MIN_OF(RENAME_DISTANCE, strlen(now->parts.name) / 2);

        for (int tried = 0; before != NULL && !now->is_paired && tried < CANDIDATE_LIMIT; tried++) {
            if (!before->is_paired &&
                edit_distance(before->parts.name, now->parts.name, slip) <= slip) {
                report_pair(run, before, now, kind);
            }
            before = before->next;
        }
    }
    return CLR_OK;
}

static clr_status find_missing(checker *state)
{
    job *run = state->run;

    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];
        const misfit found = state->misfits[i];

        if (call->role != ROLE_REQUIRED || call->is_found) {
            continue;
        }
        if (found.file != NULL) {
            job_report(run, (source_place){.file = found.file}, FAULT_CHANGED,
                       "'%s' is implemented, but was compiled %s", call->description, found.cause);
        } else {
            TRY(allocated(VECTOR_PUSH(&run->memory, &state->missing,
                                      (orphan){.symbol = call->symbol, .call = call}),
                          &run->error));
        }
    }
    return CLR_OK;
}

static void report_unpaired(checker *state)
{
    job *run = state->run;

    /* --stubs goes on to supply what is missing. */
    for (size_t i = 0; run->options.stubs == NULL && i < state->missing.count; i++) {
        const orphan *method = &state->missing.items[i];

        if (!method->is_paired) {
            job_report(run, (source_place){0}, FAULT_MISSING,
                       "the implementation of '%s' is missing\n  fix: define %s",
                       method->call->description, c_prototype(run, method->call));
        }
    }
    for (size_t i = 0; i < state->undeclared.count; i++) {
        const orphan *method = &state->undeclared.items[i];

        if (!method->is_paired) {
            job_report(run, (source_place){.file = method->file}, FAULT_UNDECLARED,
                       "%s%s%s is implemented, but no longer declared in %s\n  fix: remove %s",
                       method->parts.type, method->parts.name, method->parts.parameters,
                       run->options.input, method->symbol);
        }
    }
}

clr_status check_objects(job *run)
{
    checker state = {.run = run};
    symbol_vector symbols = {0};

    if (run->options.objects.count == 0) {
        return CLR_OK;
    }
    state.misfits = ARENA_ARRAY(&run->memory, misfit, run->calls.count);
    TRY(allocated(state.misfits != NULL, &run->error));
    state.name_digits = c_name_digits(run);
    for (size_t i = 0; i < run->options.objects.count; i++) {
        TRY(objects_read_symbols(&run->memory, run->options.objects.items[i],
                                 ICALL_SYMBOL_PREFIX "_", &symbols, &run->error));
    }
    for (size_t i = 0; i < symbols.count; i++) {
        TRY(take_definition(&state, symbols.items[i]));
    }
    TRY(find_missing(&state));
    demangle_all(run, &state.undeclared);
    demangle_all(run, &state.missing);
    for (change kind = 0; kind < CHANGE_COUNT; kind++) {
        TRY(pair_near_misses(&state, kind));
    }
    report_unpaired(&state);
    return CLR_OK;
}
