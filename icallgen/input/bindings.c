/* Reads --bindings files, a directive a line:
 *
 *     include "file.h" | <file.h>
 *     type NAME = HOST-TYPE [{ MEMBER, ... }]
 *     method PATTERN = HOST-FUNCTION [with thread]
 *     raw PATTERN
 *     direct PATTERN
 *
 * What is copied into C is first checked to be a name, so that it cannot be anything else. */
#include <strings.h>

#include "base/path.h"
#include "icallgen/input/selection.h"
#include "icallgen/model/c_text.h"

typedef struct {
    const char *function; /* NULL for "raw" and "direct". A star stands for the method's name. */
    bool takes_thread;
    bool is_direct;
} method_directive;

typedef struct {
    job *run;
    source_place place;
    pattern_vector patterns;
} binding_reader;

static clr_status refuse(binding_reader *state, const char *text, const char *expected)
{
    job_report(state->run, state->place, FAULT_LIST_ENTRY, "'%s' is not %s", text, expected);
    return CLR_OK;
}

/* Says whether text starts like an identifier and has only those bytes and the given others. */
static bool is_host_name(const char *text, const char *others)
{
    for (const char *next = text; *next != '\0'; next++) {
        if (!c_is_identifier_byte((uint8_t)*next) && strchr(others, *next) == NULL) {
            return false;
        }
    }
    return text[0] != '\0' &&
           (text[0] == ':' || text[0] == '*' || c_is_identifier(span_of(text, 1)));
}

/* Ends text at its last "=", and returns what followed; NULL if there is none. */
static char *split_assignment(char *text)
{
    char *sign = strrchr(text, '=');

    if (sign == NULL) {
        return NULL;
    }
    *sign = '\0';
    return trim_blanks(sign + 1);
}

/* name ends with its closing quote or bracket. */
static bool is_source_file(const char *name)
{
    static const char *const extensions[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".m", ".mm"};
    const char *extension = path_extension(name);

    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strlen(extension) == strlen(extensions[i]) + 1 &&
            strncasecmp(extension, extensions[i], strlen(extensions[i])) == 0) {
            return true;
        }
    }
    return false;
}

static clr_status read_include(binding_reader *state, char *text)
{
    const size_t length = strlen(text);
    const char closing = text[0] == '<' ? '>' : '"';
    bool is_plain = length > 2 && (text[0] == '<' || text[0] == '"') &&
                    strchr(text + 1, closing) == text + length - 1;

    for (char *next = text; *next != '\0'; next++) {
        is_plain &= (uint8_t)*next >= ' ';
        if (*next == '\\') {
            *next = '/';
        }
    }
    if (!is_plain) {
        return refuse(state, text, "a header's name in \"\" or <>");
    }

    text_vector *list =
        is_source_file(text) ? &state->run->included_sources : &state->run->includes;
    return allocated(VECTOR_PUSH(&state->run->memory, list, text), &state->run->error);
}

static clr_status read_members(binding_reader *state, char *text, text_vector *members)
{
    const size_t length = strlen(text);

    if (length == 0 || text[length - 1] != '}') {
        return refuse(state, text, "a list of members that ends with '}'");
    }
    text[length - 1] = '\0';
    while (text != NULL) {
        const char *member = trim_blanks(strsep(&text, ","));

        if (!is_host_name(member, ".[]")) {
            return refuse(state, member, "the name of a member");
        }
        TRY(allocated(VECTOR_PUSH(&state->run->memory, members, member), &state->run->error));
    }
    return CLR_OK;
}

static clr_status read_type(binding_reader *state, char *text)
{
    job *run = state->run;
    char *members = split_assignment(text);
    type_binding *binding = ARENA_NEW(&run->memory, type_binding);

    TRY(allocated(binding != NULL, &run->error));
    if (members == NULL) {
        return refuse(state, text, "of the form 'Game.Vec3 = vec3'");
    }
    *binding = (type_binding){.place = state->place,
                              .managed_name = trim_blanks(text),
                              .host_name = trim_blanks(strsep(&members, "{"))};
    if (!is_host_name(binding->host_name, ":<>, ")) {
        return refuse(state, binding->host_name, "the name of a C or C++ type");
    }
    if (members != NULL) {
        TRY(read_members(state, members, &binding->members));
    }

    map_entry *entry = map_insert(&run->memory, &run->type_bindings_by_name,
                                  span_of_text(canonical_name(run, binding->managed_name)), NULL);
    TRY(allocated(entry != NULL, &run->error));
    if (entry->pointer != NULL) {
        job_report(run, state->place, FAULT_LIST_ENTRY, "%s is already bound to %s",
                   binding->managed_name, ((const type_binding *)entry->pointer)->host_name);
        return CLR_OK;
    }
    entry->pointer = binding;
    return allocated(VECTOR_PUSH(&run->memory, &run->type_bindings, binding), &run->error);
}

static clr_status add_pattern(binding_reader *state, char *text, method_directive directive)
{
    job *run = state->run;
    const method_pattern pattern = {.place = state->place,
                                    .text = trim_blanks(text),
                                    .may_omit_namespace = true,
                                    .context =
                                        arena_copy(&run->memory, &directive, sizeof directive)};

    return allocated(pattern.context != NULL &&
                         VECTOR_PUSH(&run->memory, &state->patterns, pattern),
                     &run->error);
}

static clr_status read_method(binding_reader *state, char *text)
{
    char *rest = split_assignment(text);

    if (rest == NULL) {
        return refuse(state, text, "of the form 'Game.Player::Jump(float) = game::jump'");
    }

    const char *function = strsep(&rest, " \t");
    if (!is_host_name(function, ":<>,*") || strchr(function, '*') != strrchr(function, '*')) {
        return refuse(state, function, "the name of a C or C++ function");
    }
    if (rest != NULL && strcasecmp(canonical_name(state->run, rest), "withthread") != 0) {
        return refuse(state, rest, "'with thread', which is all that may follow the function");
    }
    if (rest != NULL && job_is_for_mono(state->run)) {
        return refuse(state, rest, "possible with --target mono, which passes no thread");
    }
    return add_pattern(state, text,
                       (method_directive){.function = function, .takes_thread = rest != NULL});
}

static clr_status read_raw(binding_reader *state, char *text)
{
    if (!job_is_for_mono(state->run)) {
        return refuse(state, "raw", "possible without --target mono");
    }
    return add_pattern(state, text, (method_directive){0});
}

static clr_status read_direct(binding_reader *state, char *text)
{
    if (!job_is_for_mono(state->run)) {
        return refuse(state, "direct", "needed without --target mono");
    }
    return add_pattern(state, text, (method_directive){.is_direct = true});
}

/* Returns the function with the method's name in place of its star. */
static const char *function_for(job *run, const method_pattern *pattern, const job_method *call)
{
    const char *function = ((const method_directive *)pattern->context)->function;
    const char *star = strchr(function, '*');
    const char *name = md_name(run->module->md, call->token);

    if (star == NULL) {
        return function;
    }
    if (!c_is_identifier(span_of_text(name))) {
        job_report(run, pattern->place, FAULT_LIST_ENTRY,
                   "the name of '%s' cannot be part of a function's\n  fix: give that method a "
                   "line of its own",
                   call->description);
    }
    return job_format(run, "%.*s%s%s", (int)(star - function), function, name, star + 1);
}

/* A function with a star gives way to one without, and to one from a longer pattern. */
static void bind_method(job *run, const method_pattern *pattern, job_method *call)
{
    const method_directive *directive = pattern->context;

    if (directive->function == NULL) {
        call->is_raw |= !directive->is_direct;
        call->is_direct |= directive->is_direct;
        return;
    }

    const size_t length =
        strchr(directive->function, '*') != NULL ? strlen(pattern->text) : SIZE_MAX;
    if (call->role == ROLE_BOUND && call->pattern_length == length) {
        job_report(run, pattern->place, FAULT_LIST_ENTRY, "'%s' is already bound to %s",
                   call->description, call->host_function);
    } else if (call_has_code(call) && call->pattern_length < length) {
        call->role = ROLE_BOUND;
        call->host_function = function_for(run, pattern, call);
        call->host_takes_thread = directive->takes_thread;
        call->pattern_length = length;
    }
}

static clr_status read_directive(binding_reader *state, char *line)
{
    static const struct {
        const char *word;
        clr_status (*read)(binding_reader *state, char *text);
    } directives[] = {
        {"include", read_include}, {"type", read_type},     {"method", read_method},
        {"raw", read_raw},         {"direct", read_direct},
    };
    const size_t length = strcspn(line, " \t\"<");

    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (length == strlen(directives[i].word) &&
            strncasecmp(line, directives[i].word, length) == 0) {
            return directives[i].read(state, trim_blanks(line + length));
        }
    }
    return refuse(state, line, "a line that starts with include, type, method, raw or direct");
}

clr_status read_bindings(job *run)
{
    binding_reader state = {.run = run};
    line_vector lines = {0};

    TRY(read_list_files(&run->memory, run->options.bindings, &lines, &run->error));
    for (size_t i = 0; i < lines.count; i++) {
        state.place = lines.items[i].place;
        TRY(read_directive(&state, lines.items[i].text));
    }
    return select_methods(run, &run->calls, &state.patterns, bind_method);
}
