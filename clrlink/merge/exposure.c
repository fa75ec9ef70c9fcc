/* Finds the types of merged libraries that /INTERNALIZE must leave public: those that a caller of
 * the output needs in order to use its public API, and those that the switch's file names. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"

#define OPT_OUT_ATTRIBUTE "RepackExcludeInternalizeAttribute"

enum {
    MESSAGE_CAPACITY = 256
};

/* A line of the file: the name of an assembly, or a regular expression for types. */
typedef struct {
    const char *text;
    pcre2_code *pattern;
    uint32_t line;
} exclusion;

typedef struct {
    linker *link;
    VECTOR(input_row) waiting;
    input_row user; /* The row whose types are being exposed. */
    VECTOR(exclusion) exclusions;
    pcre2_match_data *match;
} exposure;

static bool is_visible_type(const metadata *md, md_token type)
{
    const uint32_t visibility = md_value(md, COL_TYPE_DEF_Flags, type) & TYPE_ATTR_VISIBILITY_MASK;

    return visibility == TYPE_ATTR_PUBLIC || visibility == TYPE_ATTR_NESTED_PUBLIC ||
           visibility == TYPE_ATTR_NESTED_FAMILY ||
           visibility == TYPE_ATTR_NESTED_FAMILY_OR_ASSEMBLY;
}

static void expose(exposure *state, input_row type, const char *reason)
{
    linker *link = state->link;
    uint8_t *traits = &input_outline(link, type.input)->traits[token_row(type.token)];

    if ((*traits & TRAIT_EXPOSED) != 0 || !is_visible_type(type.input->md, type.token)) {
        return;
    }
    *traits |= TRAIT_EXPOSED;
    LINK_PUSH(link, &state->waiting, type);
    if (link->options.verbose != NULL && type.input->unit != 0 &&
        type.input->enclosing_types[token_row(type.token)] == 0) {
        link_explain(link, "Type %s stays public, for %s",
                     input_type_name(link, type.input->md, type.token),
                     reason != NULL ? reason
                                    : token_description(link->memory, state->user.input->md,
                                                        state->user.token));
    }
}

static void expose_used_type(void *context, link_input *input, md_token token)
{
    exposure *state = context;
    const input_row type = input_resolve_type(state->link, input, token);

    if (type.input != NULL) {
        expose(state, (input_row){type.input, input_outermost_type(type.input, type.token)}, NULL);
    }
}

/* Exposes the types in one column of the rows whose key is owner. */
static void expose_listed(exposure *state, column_id key, md_token owner, column_id column)
{
    link_input *input = state->user.input;
    row_search rows = md_search(input->md, key, owner);

    for (md_token row = md_search_next(&rows); row != 0; row = md_search_next(&rows)) {
        input_visit_types(input, md_reference(input->md, column, row), expose_used_type, state);
    }
}

static void expose_constraints(exposure *state, md_token owner)
{
    row_search parameters = md_search(state->user.input->md, COL_GENERIC_PARAM_Owner, owner);

    for (md_token row = md_search_next(&parameters); row != 0; row = md_search_next(&parameters)) {
        expose_listed(state, COL_GENERIC_PARAM_CONSTRAINT_Owner, row,
                      COL_GENERIC_PARAM_CONSTRAINT_Constraint);
    }
}

/* Properties and events are seen through their accessors. */
static void expose_members(exposure *state, input_row type, column_id list, column_id flags)
{
    const metadata *md = type.input->md;
    const row_list members = md_list(md, list, type.token);

    for (uint32_t i = 0; i < members.count; i++) {
        const md_token member = md_list_at(md, members, i);

        if ((md_value(md, flags, member) & ACCESS_MASK) >= ACCESS_FAMILY) {
            state->user.token = member;
            input_visit_types(type.input, member, expose_used_type, state);
            expose_constraints(state, member);
        }
    }
}

static void follow_type(exposure *state, input_row type)
{
    const type_outline *outline = type.input->outline;

    state->user = type;
    input_visit_types(type.input, md_reference(type.input->md, COL_TYPE_DEF_Extends, type.token),
                      expose_used_type, state);
    expose_listed(state, COL_INTERFACE_IMPL_Class, type.token, COL_INTERFACE_IMPL_Interface);
    expose_constraints(state, type.token);
    expose_members(state, type, COL_TYPE_DEF_FieldList, COL_FIELD_Flags);
    expose_members(state, type, COL_TYPE_DEF_MethodList, COL_METHOD_DEF_Flags);
    for (md_token nested = outline->first_nested[token_row(type.token)]; nested != 0;
         nested = outline->next_nested[token_row(nested)]) {
        expose(state, (input_row){type.input, nested}, NULL);
    }
}

static void release_pattern(void *pattern)
{
    pcre2_code_free(pattern);
}

static void report_pattern(exposure *state, uint32_t line, int code)
{
    linker *link = state->link;
    PCRE2_UCHAR message[MESSAGE_CAPACITY];

    pcre2_get_error_message(code, message, sizeof message);
    diagnose(link->sink,
             (diagnostic){SEVERITY_ERROR, link->options.internalize_file, line, "LNK1118"},
             "it cannot be used as a regular expression: %s\n"
             "  fix: put a backslash before punctuation that stands for itself",
             (const char *)message);
}

static void add_exclusion(exposure *state, const char *text, uint32_t line)
{
    linker *link = state->link;
    PCRE2_SIZE offset = 0;
    int code = 0;
    pcre2_code *pattern =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &code, &offset, NULL);

    if (pattern == NULL) {
        report_pattern(state, line, code);
        return;
    }
    link_checked(link, arena_defer(link->memory, release_pattern, pattern) ? pattern : NULL);
    LINK_PUSH(link, &state->exclusions, (exclusion){text, pattern, line});
}

static void read_exclusions(exposure *state, const char *path)
{
    linker *link = state->link;
    byte_span content = {0};
    const char *text = "";

    if (!link_load_file(link, path, &content) ||
        !link_succeeded(link, text_decode(link->memory, content, &text, &link->error), path,
                        LNK_BAD_INPUT)) {
        return;
    }
    for (uint32_t line = 1; *text != '\0'; line++) {
        const size_t length = strcspn(text, "\r\n");
        const char *start = text + strspn(text, " \t");
        const char *end = text + length;

        while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
            end--;
        }
        if (end > start && *start != '#') {
            add_exclusion(state, link_text(link, span_of(start, (size_t)(end - start))), line);
        }
        text += length;
        text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
}

static bool names_assembly(const char *text, const link_input *input)
{
    const char *name = input->assembly_names.items[0];
    const size_t length = strlen(name);

    return strncasecmp(text, name, length) == 0 &&
           (text[length] == '\0' || strcasecmp(text + length, ".dll") == 0 ||
            strcasecmp(text + length, ".exe") == 0);
}

static bool matches(exposure *state, exclusion *rule, const char *name)
{
    const int result = rule->pattern == NULL
                           ? PCRE2_ERROR_NOMATCH
                           : pcre2_match(rule->pattern, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0,
                                         0, state->match, NULL);

    if (result < 0 && result != PCRE2_ERROR_NOMATCH) {
        report_pattern(state, rule->line, result);
        rule->pattern = NULL;
    }
    return result >= 0;
}

/* A pattern may match anywhere in the full name, or in that name between square brackets. */
static bool is_excluded(exposure *state, input_row type)
{
    const metadata *md = type.input->md;
    const char *name = input_type_name(state->link, md, type.token);
    const char *bracketed = link_format(state->link, "[%s]", name);
    row_search attributes = md_search(md, COL_CUSTOM_ATTRIBUTE_Parent, type.token);

    for (size_t i = 0; i < state->exclusions.count; i++) {
        exclusion *rule = &state->exclusions.items[i];

        if (names_assembly(rule->text, type.input) || matches(state, rule, name) ||
            matches(state, rule, bracketed)) {
            return true;
        }
    }
    for (md_token row = md_search_next(&attributes); row != 0; row = md_search_next(&attributes)) {
        if (strcmp(md_name(md, md_attribute_type(md, row)), OPT_OUT_ATTRIBUTE) == 0) {
            return true;
        }
    }
    return false;
}

static void expose_roots(exposure *state, link_input *input)
{
    const type_outline *outline = input_outline(state->link, input);

    for (md_token type = outline->first_nested[0]; type != 0;
         type = outline->next_nested[token_row(type)]) {
        if (is_visible_type(input->md, type) &&
            (input->unit == 0 || is_excluded(state, (input_row){input, type}))) {
            expose(state, (input_row){input, type}, "an exclusion");
        }
    }
    /* Callers of the primary assembly find a forwarded type through it. */
    for (uint32_t row = 1; input->unit == 0 && row <= md_row_count(input->md, TABLE_EXPORTED_TYPE);
         row++) {
        state->user = (input_row){input, make_token(TABLE_EXPORTED_TYPE, row)};
        expose_used_type(state, input, state->user.token);
    }
}

void find_exposed_types(linker *link)
{
    const char *path = link->options.internalize_file;
    exposure state = {.link = link};

    if (path != NULL && path[0] != '\0') {
        read_exclusions(&state, path);
    }
    if (path == NULL || !has_several_units(link)) {
        return;
    }
    state.match = link_checked(link, pcre2_match_data_create(1, NULL));
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        expose_roots(&state, link->managed_inputs.items[i]);
    }
    pcre2_match_data_free(state.match);
    while (state.waiting.count != 0) {
        follow_type(&state, state.waiting.items[--state.waiting.count]);
    }
}
