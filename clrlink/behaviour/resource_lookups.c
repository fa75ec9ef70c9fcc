/* Has each call that names a resource find the one that it found before.
 *
 * Which of two namesakes a call meant depended on the Assembly that it was given, and there is now
 * only one of those. So the assembly is traced. One that cannot be traced is taken for the caller's
 * own, unless that code is seen to handle another's; the link then stops. */
#include "behaviour/lookups.h"
#include "merge/input_types.h"
#include "metadata/describe.h"
#include "resources/resources.h"

typedef struct {
    lookup_state *state;
    hash_map views;      /* From a unit and a way of naming resources, to name_changes. */
    bool *has_lookup;    /* By unit. */
    input_row *mentions; /* By unit: a method with another literal that is a name that clashes. */
    const char **mentioned;
    hash_map direct_names; /* The relocations of the literals that go straight to a lookup. */
    const char *any_mention;
    bool reads_names; /* Some input asks for the name of an assembly. */
} resource_redirection;

/* How a call spells the names of resources: without this start and this end. */
typedef struct {
    const char *prefix;
    const char *suffix;
    bool has_unchanged; /* The view also lists the names that stay as they are. */
} spelling;

/* Returns name as a call would spell it, or NULL if it could not. */
static const char *spell(linker *link, const char *name, spelling how)
{
    const size_t length = strlen(name);
    const size_t ends = strlen(how.prefix) + strlen(how.suffix);

    return length >= ends && text_starts_with(name, how.prefix) &&
                   strcmp(name + length - strlen(how.suffix), how.suffix) == 0
               ? link_text(link, span_of(name + strlen(how.prefix), length - ends))
               : NULL;
}

static const name_changes *view_of(resource_redirection *work, uint32_t unit, spelling how)
{
    linker *link = work->state->link;
    const char *key =
        link_format(link, "%u %d %s/%s", unit, how.has_unchanged, how.prefix, how.suffix);
    name_changes *view = map_find_pointer(&work->views, span_of_text(key));

    if (view != NULL) {
        return view;
    }
    view = LINK_NEW(link, name_changes);
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        if (resource_unit(resource) != unit || resource->own_name == NULL ||
            resource->culture[0] != '\0' ||
            (!how.has_unchanged && strcmp(resource->own_name, resource->name) == 0)) {
            continue;
        }
        const name_change change = {spell(link, resource->own_name, how),
                                    spell(link, resource->name, how)};

        if (change.from != NULL && change.to != NULL) {
            LINK_PUSH(link, view, change);
        }
    }
    link_entry(link, &work->views, span_of_text(key))->pointer = view;
    return view;
}

/* Returns the name that several resources have and that text may stand for, or NULL. */
static const char *find_clash(linker *link, const char *text, lookup_kind kind)
{
    const hash_map *names = &link->managed_resources.clashing_names;
    const map_entry *entry =
        map_find(names, span_of_text(kind == LOOKUP_RESOURCE_SET
                                         ? link_format(link, "%s" RESOURCE_SET_SUFFIX, text)
                                         : text));

    for (size_t i = 0; entry == NULL && kind == LOOKUP_RESOURCE_OF_TYPE && i < names->entries.count;
         i++) {
        if (spell(link, (const char *)names->entries.items[i].key,
                  (spelling){"", link_format(link, ".%s", text), false}) != NULL) {
            entry = &names->entries.items[i];
        }
    }
    return entry == NULL ? NULL : (const char *)entry->key;
}

static bool suits(const lookup *site, const char *name)
{
    return text_ends_with(name, RESOURCE_SET_SUFFIX) == (site->kind == LOOKUP_RESOURCE_SET);
}

static void refuse(linker *link, input_row method, const char *name)
{
    link_error(
        link, method.input->name, LNK_NAME_CLASH,
        "several inputs have a resource %s, and it cannot be told which of them %s asks for\n"
        "  fix: have it ask typeof(T).Assembly directly, rename the resource, or leave one of "
        "those inputs out of the link",
        name, token_description(link->memory, method.input->md, method.token));
}

static void note_mention(void *context, input_row method, relocation *fix, const char *text)
{
    resource_redirection *work = context;
    linker *link = work->state->link;
    const char *name = find_clash(link, text, LOOKUP_RESOURCE);

    name = name != NULL ? name : find_clash(link, text, LOOKUP_RESOURCE_SET);
    if (name != NULL && map_find(&work->direct_names, span_of(&fix, sizeof fix)) == NULL) {
        work->mentions[method.input->unit] = method;
        work->mentioned[method.input->unit] = name;
        work->any_mention = name;
    }
}

/* Returns a name that clashes and that a call whose assembly is unknown may ask for, or NULL. A
 * name that is worked out may be one of the caller's own, or one that some code has spelled out and
 * handed on. Sets are not read as plain streams. */
static const char *possible_clash(const resource_redirection *work, const lookup *site)
{
    const lookup_state *state = work->state;
    const resource_state *resources = &state->link->managed_resources;
    const uint32_t unit = site->call.input->unit;

    if (site->text != NULL) {
        return find_clash(state->link, site->text, site->kind);
    }
    for (size_t i = 0; i < resources->all.count && state->has_clash[unit]; i++) {
        const managed_resource *own = &resources->all.items[i];

        if (resource_unit(own) == unit && own->own_name != NULL && suits(site, own->own_name) &&
            map_find(&resources->clashing_names, span_of_text(own->own_name)) != NULL) {
            return own->own_name;
        }
    }
    return state->sees_others[unit] && work->any_mention != NULL && suits(site, work->any_mention)
               ? work->any_mention
               : NULL;
}

static spelling spelling_of(linker *link, const lookup *site, traced_value scope)
{
    const char *name_space = "";

    if (site->kind == LOOKUP_RESOURCE_OF_TYPE) {
        const merged_row *info = row_info(link, scope.type);
        md_token type = info->token;

        while (info->input != NULL && info->input->enclosing_types[token_row(type)] != 0) {
            type = info->input->enclosing_types[token_row(type)];
        }
        type = info->input == NULL ? 0 : info->input->merged[TABLE_TYPE_DEF][token_row(type)];
        name_space = cell_text(link, COL_TYPE_DEF_Namespace, type);
    }
    return (spelling){link_format(link, "%s%s", name_space, name_space[0] == '\0' ? "" : "."),
                      site->kind == LOOKUP_RESOURCE_SET ? RESOURCE_SET_SUFFIX : "", false};
}

static bool asks_assembly_name(const linker *link, const chunk *piece)
{
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        const relocation *fix = &piece->relocations[i];

        if (fix->is_token && token_table(fix->token) == TABLE_MEMBER_REF &&
            is_outside_member(link, fix->token, "System.Reflection", "AssemblyName", "get_Name")) {
            return true;
        }
    }
    return false;
}

/* Code that asks for GetName().Name + ".x" meant "Lib.x", and now says "OUTPUT.x". */
typedef struct {
    name_changes changes;
    const char *doubtful; /* A resource whose new spelling would be another's too. */
} prefixed_view;

/* Lists the new spellings of the resources of home's unit, or of all if home is NULL. */
static void list_prefixed(linker *link, const link_input *home, spelling how, name_changes *out)
{
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];
        const link_input *owner = resource->input;

        if (owner == NULL || resource->own_name == NULL || resource_is_in_satellite(resource) ||
            (home != NULL && owner->unit != home->unit)) {
            continue;
        }
        for (size_t j = 0; j < owner->assembly_names.count; j++) {
            const char *prefix = link_format(link, "%s.", owner->assembly_names.items[j]);
            /* An object keeps the names of its assemblies in lower case. */
            const char *rest = strncasecmp(resource->own_name, prefix, strlen(prefix)) == 0
                                   ? spell(link, resource->own_name + strlen(prefix), how)
                                   : NULL;
            const char *name = spell(link, resource->name, how);

            if (rest != NULL && name != NULL) {
                LINK_PUSH(
                    link, out,
                    (name_change){link_format(link, "%s.%s", link->assembly_name, rest), name});
            }
        }
    }
}

/* Returns the changes of view, and after them the new spellings that can mean only one resource. */
static const prefixed_view *prefixed_view_of(resource_redirection *work, const link_input *home,
                                             spelling how, const name_changes *view)
{
    linker *link = work->state->link;
    const uintptr_t key[] = {0, (uintptr_t)view, home == NULL}; /* No text starts with zero. */
    prefixed_view *result = map_find_pointer(&work->views, span_of(key, sizeof key));
    name_changes spellings = {0};
    hash_map counts = {0};

    if (result != NULL) {
        return result;
    }
    result = LINK_NEW(link, prefixed_view);
    for (size_t i = 0; i < view->count; i++) {
        LINK_PUSH(link, &result->changes, view->items[i]);
    }
    list_prefixed(link, home, how, &spellings);
    for (size_t i = 0; i < spellings.count; i++) {
        link_entry(link, &counts, span_of_text(spellings.items[i].from))->number++;
    }
    for (size_t i = 0; i < spellings.count; i++) {
        const name_change change = spellings.items[i];

        if (link_entry(link, &counts, span_of_text(change.from))->number > 1) {
            result->doubtful = change.to;
        } else if (strcmp(change.from, change.to) != 0) {
            LINK_PUSH(link, &result->changes, change);
        }
    }
    link_entry(link, &work->views, span_of(key, sizeof key))->pointer = result;
    return result;
}

/* Returns view, with what a name that starts with its assembly's needs besides. */
static const name_changes *with_prefixes(resource_redirection *work, const lookup *site,
                                         const name_changes *view)
{
    linker *link = work->state->link;
    const traced_value scope = lookup_argument(site, site->scope);

    if (site->text != NULL || site->kind == LOOKUP_RESOURCE_OF_TYPE || !work->reads_names) {
        return view;
    }
    const bool is_likely = asks_assembly_name(link, site->call.piece);
    const prefixed_view *prefixed =
        prefixed_view_of(work, scope.kind == TRACED_ASSEMBLY ? scope.home : NULL,
                         spelling_of(link, site, scope), view);

    if (is_likely && prefixed->doubtful != NULL) {
        link_error(link, site->call.input->name, LNK_NAME_CLASH,
                   "%s makes a resource's name from an assembly's, and it cannot be told whether "
                   "it means %s or another input's\n"
                   "  fix: have it ask typeof(T).Assembly directly, or leave one of those inputs "
                   "out of the link",
                   token_description(link->memory, site->call.input->md, site->call.method),
                   prefixed->doubtful);
    }
    /* A call that cannot be wrapped is refused if it has changes, which a mere chance is not worth.
     */
    return is_likely || site->call.opcode == IL_CALLVIRT || site->call.opcode == IL_NEWOBJ
               ? &prefixed->changes
               : view;
}

static void redirect_named(resource_redirection *work, const lookup *site)
{
    lookup_state *state = work->state;
    linker *link = state->link;
    const traced_value scope = lookup_argument(site, site->scope);
    const bool is_traced =
        scope.kind == (site->kind == LOOKUP_RESOURCE_OF_TYPE ? TRACED_TYPE : TRACED_ASSEMBLY);
    const link_input *home = is_traced ? scope.home : site->call.input;
    const input_row method = {site->call.input, site->call.method};

    if (home == NULL) {
        return;
    }
    const char *clash = is_traced ? NULL : possible_clash(work, site);

    if (clash != NULL && (state->sees_others[home->unit] || !state->has_clash[home->unit] ||
                          (site->kind == LOOKUP_RESOURCE_OF_TYPE && site->text != NULL))) {
        refuse(link, method, clash);
        return;
    }
    const name_changes *changes =
        with_prefixes(work, site, view_of(work, home->unit, spelling_of(link, site, scope)));
    const char *name = site->text == NULL ? NULL : find_change(changes, site->text);

    work->has_lookup[home->unit] = true;
    if (changes->count == 0 || (site->text != NULL && name == NULL)) {
        return;
    }
    /* The constructor of a base class can be called only from where it is. */
    const bool can_wrap = site->call.opcode != IL_CALL;

    if ((is_traced || !can_wrap) && name != NULL && change_name(link, site, name)) {
        return;
    }
    if (can_wrap) {
        wrap_with_changes(&state->wrappers, &site->call, site->name,
                          site->kind == LOOKUP_RESOURCE_OF_TYPE ? NO_ARGUMENT : site->scope,
                          changes);
    } else {
        refuse(link, method, changes->items[0].from);
    }
}

/* Code often picks its resource from the list, by a part of the name that others' may share. A
 * primary assembly that has none of its own can only be asking for everybody's. */
static void redirect_listing(resource_redirection *work, const lookup *site)
{
    lookup_state *state = work->state;
    const managed_resource_list *all = &state->link->managed_resources.all;
    const traced_value scope = lookup_argument(site, site->scope);
    const uint32_t caller = site->call.input->unit;
    const bool is_assumed =
        scope.kind != TRACED_ASSEMBLY && state->has_clash[caller] && !state->sees_others[caller];
    const link_input *home = scope.kind == TRACED_ASSEMBLY ? scope.home
                             : is_assumed                  ? site->call.input
                                                           : NULL;
    bool has_others = false;

    if (home == NULL || site->call.opcode != IL_CALLVIRT) {
        return;
    }
    const name_changes *own = view_of(work, home->unit, (spelling){"", "", true});

    for (size_t i = 0; i < all->count; i++) {
        has_others =
            has_others ||
            (all->items[i].culture[0] == '\0' &&
             (resource_unit(&all->items[i]) != home->unit || all->items[i].own_name == NULL));
    }
    work->has_lookup[home->unit] = true;
    if (has_others && (home->unit != 0 || own->count != 0)) {
        wrap_resource_listing(&state->wrappers, &site->call, own);
    }
}

/* A unit whose resource was renamed, and that makes no lookup of its own, must leave that to
 * others. */
static void check_unit(resource_redirection *work, const link_input *input)
{
    linker *link = work->state->link;
    const name_changes *changes = view_of(work, input->unit, (spelling){"", "", false});

    if (changes->count == 0 || work->has_lookup[input->unit]) {
        return;
    }
    work->has_lookup[input->unit] = true;
    if (work->mentioned[input->unit] != NULL &&
        find_change(changes, work->mentioned[input->unit]) != NULL) {
        refuse(link, work->mentions[input->unit], work->mentioned[input->unit]);
        return;
    }
    for (size_t i = 0; i < changes->count; i++) {
        link_explain(link, "Resource %s of %s becomes %s", changes->items[i].from, input->name,
                     changes->items[i].to);
    }
}

void redirect_resource_lookups(lookup_state *state)
{
    linker *link = state->link;
    const bool has_clashes = link->managed_resources.clashing_names.entries.count != 0;
    resource_redirection work = {.state = state,
                                 .has_lookup = LINK_ARRAY(link, bool, state->unit_limit),
                                 .mentions = LINK_ARRAY(link, input_row, state->unit_limit),
                                 .mentioned = LINK_ARRAY(link, const char *, state->unit_limit)};

    for (size_t i = 0; i < state->lookups.count; i++) {
        const traced_value name =
            lookup_argument(&state->lookups.items[i], state->lookups.items[i].name);

        link_entry(link, &work.direct_names, span_of(&name.literal, sizeof name.literal));
    }
    for (size_t i = 0; i < link->managed_inputs.count && link_is_assembly(link); i++) {
        work.reads_names = work.reads_names || input_refers_to(link, link->managed_inputs.items[i],
                                                               "AssemblyName", "get_Name");
    }
    for (size_t i = 0; i < link->managed_inputs.count && has_clashes; i++) {
        visit_literals(link, link->managed_inputs.items[i], NULL, note_mention, &work);
    }
    for (size_t i = 0; i < state->lookups.count; i++) {
        const lookup *site = &state->lookups.items[i];

        if (site->kind == LOOKUP_RESOURCE_NAMES) {
            redirect_listing(&work, site);
        } else if (site->kind >= LOOKUP_RESOURCE && (has_clashes || work.reads_names)) {
            redirect_named(&work, site);
        }
    }
    for (size_t i = 0; i < link->managed_inputs.count && has_clashes; i++) {
        check_unit(&work, link->managed_inputs.items[i]);
    }
}
