/* Has calls that name a type or an assembly go on finding it. */
#include "behaviour/lookups.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"

typedef struct {
    lookup_state *state;
    hash_map qualified; /* The literals that name a type with its assembly, to their new text. */
    name_changes *complete; /* By unit: what its calls of Type.GetType change. */
    bool has_open_lookup;   /* Some call of Type.GetType may be given any name. */
} type_redirection;

static void add_renamed(linker *link, name_changes *changes, input_row type, const char *new_name)
{
    const type_outline *outline = input_outline(link, type.input);

    LINK_PUSH(link, changes,
              (name_change){input_type_name(link, type.input->md, type.token), new_name});
    for (md_token nested = outline->first_nested[token_row(type.token)]; nested != 0;
         nested = outline->next_nested[token_row(nested)]) {
        if (!input_type_is_generated(type.input, nested)) {
            add_renamed(link, changes, (input_row){type.input, nested},
                        link_format(link, "%s+%s", new_name, md_name(type.input->md, nested)));
        }
    }
}

static name_changes *list_renamed_types(const lookup_state *state)
{
    linker *link = state->link;
    name_changes *by_unit = LINK_ARRAY(link, name_changes, state->unit_limit);

    for (size_t i = 0; i < link->merge.renamed_types.count; i++) {
        const md_token type = link->merge.renamed_types.items[i];
        const merged_row info = *row_info(link, type);

        if (!input_type_is_generated(info.input, info.token)) {
            add_renamed(link, &by_unit[info.input->unit], (input_row){info.input, info.token},
                        full_type_name(link, type));
        }
    }
    return by_unit;
}

/* The names of an object's assemblies are lost only in the link that takes the object. */
static bool loses_names(linker *link)
{
    return link->kind != OUTPUT_OBJECT && has_lost_assemblies(link);
}

static const char *new_type_name(linker *link, link_input *input, const char *text)
{
    return merged_type_name(link, input, text,
                            link->kind == OUTPUT_OBJECT ? READER_ELSEWHERE : READER_IN_OUTPUT);
}

static bool has_separator(byte_span utf16)
{
    return memchr(utf16.bytes, ',', utf16.size) != NULL ||
           memchr(utf16.bytes, ';', utf16.size) != NULL;
}

/* WPF finds "/Lib;component/logo.png" by loading the assembly Lib. */
static void check_pack_uri(linker *link, input_row method, const char *text)
{
    const char *end = strcasestr(text, ";component/");
    const char *start = end;

    if (end == NULL) {
        return;
    }
    while (start > text && start[-1] != '/') {
        start--;
    }
    const char *name = link_format(link, "%.*s", (int)strcspn(start, ";"), start);

    if (lost_assembly(link, name) != NULL && link->kind != OUTPUT_OBJECT) {
        link_error(link, method.input->name, LNK_NEEDS_OWN_ASSEMBLY,
                   "%s has the pack URI \"%.200s\", by which WPF loads the assembly %s\n"
                   "  fix: leave that assembly out of the link, and ship it beside the output",
                   token_description(link->memory, method.input->md, method.token), text, name);
    }
}

static void gather_literal(void *context, input_row method, relocation *fix, const char *text)
{
    type_redirection *work = context;
    linker *link = work->state->link;
    const char *reader =
        map_find_pointer(&link->managed_resources.reader_names, span_of_text(text));

    check_pack_uri(link, method, text);
    if (reader != NULL) {
        /* A reader of .resources files checks that the file's header names it. */
        settle_literal(link, fix, reader);
        return;
    }
    const char *name = work->has_open_lookup ? new_type_name(link, method.input, text) : NULL;

    if (name != NULL) {
        link_entry(link, &work->qualified, span_of_text(text))->pointer = (void *)name;
        settle_literal(link, fix, text);
    }
}

/* A wrapper takes the assembly off a plain name by itself. It is told of names with arguments. */
static const name_changes *changes_for_caller(type_redirection *work, uint32_t unit)
{
    linker *link = work->state->link;
    const name_changes *renamed = &work->state->wrappers.types[unit];
    name_changes *changes = &work->complete[unit];

    if (changes->count != 0) {
        return changes;
    }
    for (size_t i = 0; i < renamed->count; i++) {
        LINK_PUSH(link, changes, renamed->items[i]);
    }
    for (size_t i = 0; i < work->qualified.entries.count; i++) {
        const map_entry *entry = &work->qualified.entries.items[i];

        if (strchr((const char *)entry->key, '[') != NULL) {
            LINK_PUSH(link, changes, (name_change){(const char *)entry->key, entry->pointer});
        }
    }
    return changes;
}

/* Says whether a plain name is that of a type which only another input has. A name of the
 * framework's is passed over, since the caller may have found it in the core library. */
static bool is_foreign_type(linker *link, const link_input *caller, const char *text)
{
    const char *dot = strrchr(text, '.');
    const char *name = dot == NULL ? text : dot + 1;
    bool is_foreign = false;

    if (text_starts_with(text, "System.") || text_starts_with(text, "Microsoft.") ||
        md_row_count(caller->md, TABLE_EXPORTED_TYPE) != 0) {
        return false;
    }
    for (uint32_t row = 2; row <= builder_row_count(&link->md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        const merged_row info = *row_info(link, type);

        if (info.input != NULL && strcmp(cell_text(link, COL_TYPE_DEF_Name, type), name) == 0 &&
            strcmp(input_type_name(link, info.input->md, info.token), text) == 0) {
            if (info.is_folded || info.input->unit == caller->unit) {
                return false;
            }
            is_foreign = true;
        }
    }
    return is_foreign;
}

/* Changes the literal of a call of Type.GetType. Says whether the call needs a wrapper instead. */
static bool needs_wrapper(linker *link, const lookup *site)
{
    const bool is_exact = site->text != NULL && case_argument(link, &site->call) == NO_ARGUMENT &&
                          !takes_resolvers(link, &site->call);
    const char *name = is_exact ? new_type_name(link, site->call.input, site->text) : NULL;

    if (is_exact && name == NULL && is_foreign_type(link, site->call.input, site->text)) {
        /* The call looked in its own assembly and then the core library, and found nothing. */
        change_name(link, site, link_format(link, "%s, mscorlib", site->text));
    }
    return !is_exact ? loses_names(link) || link->merge.renamed_types.count != 0
                     : name != NULL && !change_name(link, site, name);
}

/* Says whether a literal names a renamed type in other letter case, for a call that may ignore it.
 */
static bool differs_in_case(linker *link, const lookup *site, const name_changes *changes)
{
    for (size_t i = 0; site->text != NULL && i < changes->count; i++) {
        if (strcasecmp(changes->items[i].from, site->text) == 0 &&
            strcmp(changes->items[i].from, site->text) != 0) {
            return case_argument(link, &site->call) != NO_ARGUMENT;
        }
    }
    return false;
}

/* A computed name, for an assembly that cannot be traced, is usually none of the caller's. It may
 * well be one if the method spells out the namespace of a type that was renamed. Copies of the
 * framework's internal types, which many libraries have, are not what "System." is written for. */
static void check_computed_name(linker *link, const lookup *site, const name_changes *changes)
{
    const traced_call *call = &site->call;

    for (uint32_t i = 0; i < call->piece->relocation_count; i++) {
        const relocation *fix = &call->piece->relocations[i];
        const char *text = fix->is_token && token_table(fix->token) == TABLE_USER_STRING
                               ? literal_text(link, call->input, fix)
                               : NULL;

        if (text == NULL || strchr(text, '.') == NULL || text_starts_with(text, "System.")) {
            continue;
        }
        for (size_t j = 0; j < changes->count; j++) {
            if (text_starts_with(changes->items[j].from, text)) {
                link_error(link, call->input->name, LNK_NAME_CLASH,
                           "several inputs have a type %s, and it cannot be told which of them %s "
                           "asks for\n"
                           "  fix: have it ask typeof(T).Assembly directly, rename the type, or "
                           "leave one of those inputs out of the link",
                           changes->items[j].from,
                           token_description(link->memory, call->input->md, call->method));
                return;
            }
        }
    }
}

static void redirect_in_assembly(lookup_state *state, const lookup *site)
{
    const traced_value assembly = lookup_argument(site, site->scope);
    const link_input *home = assembly.kind == TRACED_ASSEMBLY ? assembly.home : site->call.input;

    if (home == NULL || site->call.opcode == IL_CALL) {
        return;
    }
    const name_changes *changes = &state->wrappers.types[home->unit];
    const char *name = site->text == NULL ? NULL : find_change(changes, site->text);

    if (assembly.kind != TRACED_ASSEMBLY && site->text == NULL) {
        check_computed_name(state->link, site, changes);
        return;
    }
    /* An assembly that cannot be traced is taken for the caller's only if the name is a sign of it.
     */
    if (differs_in_case(state->link, site, changes) ||
        (assembly.kind == TRACED_ASSEMBLY
             ? (site->text == NULL ? changes->count != 0
                                   : name != NULL && !change_name(state->link, site, name))
             : name != NULL)) {
        wrap_with_changes(&state->wrappers, &site->call, site->name, site->scope, changes);
    }
}

static void redirect_by_assembly_name(lookup_state *state, const lookup *site)
{
    linker *link = state->link;
    const traced_value assembly = lookup_argument(site, site->scope);
    const char *text = assembly.kind == TRACED_LITERAL && !assembly.is_shared
                           ? literal_text(link, site->call.input, assembly.literal)
                           : NULL;
    const link_input *home = text == NULL ? NULL : input_for_assembly(link, text);

    if (text == NULL) {
        wrap_activation(&state->wrappers, &site->call, site->name, site->scope);
    }
    if (home == NULL) {
        return;
    }
    const name_changes *changes = &state->wrappers.types[home->unit];
    const char *name = site->text == NULL ? NULL : find_change(changes, site->text);

    if (link_is_assembly(link) && lost_assembly(link, text) != NULL) {
        settle_literal(link, assembly.literal, link->assembly_name);
    }
    if (differs_in_case(link, site, changes) ||
        (site->text == NULL ? changes->count != 0
                            : name != NULL && !change_name(link, site, name))) {
        wrap_with_changes(&state->wrappers, &site->call, site->name, NO_ARGUMENT, changes);
    }
}

static void redirect_load(lookup_state *state, const lookup *site)
{
    linker *link = state->link;
    const traced_value name = lookup_argument(site, site->name);

    if (!loses_names(link) || (site->text != NULL && lost_assembly(link, site->text) == NULL)) {
        return;
    }
    if (site->text != NULL) {
        settle_literal(link, name.literal, site->text);
    }
    wrap_assembly_load(&state->wrappers, &site->call);
}

static void redirect_later(linker *link, const lookup *site)
{
    const char *name = site->text == NULL
                           ? NULL
                           : merged_type_name(link, site->call.input, site->text, READER_ELSEWHERE);

    if (name != NULL) {
        change_name(link, site, name);
    }
}

void redirect_type_lookups(lookup_state *state)
{
    linker *link = state->link;
    type_redirection work = {.state = state,
                             .complete = LINK_ARRAY(link, name_changes, state->unit_limit)};
    VECTOR(const lookup *) open = {0};

    state->wrappers.types = list_renamed_types(state);
    for (size_t i = 0; i < state->lookups.count; i++) {
        const lookup *site = &state->lookups.items[i];

        if (site->kind == LOOKUP_TYPE && needs_wrapper(link, site)) {
            LINK_PUSH(link, &open, site);
        } else if (site->kind == LOOKUP_TYPE_IN_ASSEMBLY) {
            redirect_in_assembly(state, site);
        } else if (site->kind == LOOKUP_TYPE_BY_ASSEMBLY_NAME) {
            redirect_by_assembly_name(state, site);
        } else if (site->kind == LOOKUP_TYPE_LATER) {
            redirect_later(link, site);
        } else if (site->kind == LOOKUP_ASSEMBLY) {
            redirect_load(state, site);
        }
    }
    work.has_open_lookup = open.count != 0;
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        visit_literals(link, link->managed_inputs.items[i], has_separator, gather_literal, &work);
    }
    for (size_t i = 0; i < open.count; i++) {
        wrap_type_lookup(&state->wrappers, &open.items[i]->call,
                         changes_for_caller(&work, open.items[i]->call.input->unit));
    }
}
