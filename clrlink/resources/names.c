/* Gives each resource its name in the output.
 *
 * Of different resources with one name, one keeps it. The others gain their input's tag at the end,
 * as "Text<Lib>.resources" and "logo.png<Lib>" do, where it survives a prefix that is put on at run
 * time. A set and its translations are renamed together. behaviour/resource_lookups.c then has the
 * code follow. */
#include "merge/input_types.h"
#include "merge/merge.h"
#include "resources/resources.h"

/* What one unit has under one name. */
typedef struct claim {
    uint32_t unit;
    const managed_resource *main; /* NULL if it has only translations. */
    bool has_translations;
    const char *tag; /* Set if it is renamed. */
    struct claim *next;
} claim;

static bool is_same_resource(const managed_resource *a, const managed_resource *b)
{
    return span_equal(a->content, b->content) && (a->file_name == NULL) == (b->file_name == NULL) &&
           (a->place == 0 || b->place == 0
                ? a->place == b->place
                : strcmp(md_name(a->input->md, a->place), md_name(b->input->md, b->place)) == 0);
}

/* Returns the name by which code asks for a resource, or NULL for one that cannot be renamed. */
static const char *family_of(linker *link, const managed_resource *resource)
{
    if (resource->own_name == NULL || token_table(resource->place) == TABLE_ASSEMBLY_REF) {
        return NULL;
    }
    return resource_is_in_satellite(resource) ? resource_set_name(link, resource) : resource->name;
}

static claim *find_claim(linker *link, hash_map *families, const char *family, uint32_t unit)
{
    claim **next = (claim **)&link_entry(link, families, span_of_text(family))->pointer;

    while (*next != NULL && (*next)->unit != unit) {
        next = &(*next)->next;
    }
    if (*next == NULL) {
        *next = LINK_NEW(link, claim);
        (*next)->unit = unit;
    }
    return *next;
}

/* A set that is named after a type is found through that type, so the two must stay together. */
static const claim *choose_keeper(linker *link, const char *family, const claim *claims)
{
    const char *stem = link_sibling_path(link, family, "");
    const char *dot = strrchr(stem, '.');
    const md_token type =
        find_any_type(link, dot == NULL ? "" : link_format(link, "%.*s", (int)(dot - stem), stem),
                      dot == NULL ? stem : dot + 1);
    const link_input *home = row_info(link, type)->input;
    const claim *keeper = claims;

    for (const claim *next = claims; next != NULL; next = next->next) {
        if (home != NULL && next->unit == home->unit) {
            return next;
        }
        keeper = next->unit == 0 ? next : keeper;
    }
    return keeper;
}

static const char *tag_of(linker *link, hash_map *tags, uint32_t unit)
{
    const link_input *input = unit != 0               ? link->inputs.items[unit - 1]
                              : link->primary != NULL ? link->primary
                                                      : link->managed_inputs.items[0];
    const char *tag = input_tag(link, input);
    map_entry *user = link_entry(link, tags, span_of_text(tag));

    user->number = user->number != 0 ? user->number : input->number;
    return user->number == input->number ? tag : link_format(link, "%s%u", tag, input->number);
}

static void settle_family(linker *link, hash_map *tags, const char *family, claim *claims)
{
    const claim *keeper = choose_keeper(link, family, claims);

    for (claim *next = claims; next != NULL; next = next->next) {
        const bool is_same = next->main != NULL && keeper->main != NULL &&
                             !next->has_translations && !keeper->has_translations &&
                             is_same_resource(next->main, keeper->main);

        if (next != keeper && !is_same) {
            next->tag = tag_of(link, tags, next->unit);
            link_entry(link, &link->managed_resources.clashing_names, span_of_text(family));
        }
    }
}

static void rename_clashes(linker *link)
{
    managed_resource_list *all = &link->managed_resources.all;
    hash_map families = {0};
    hash_map tags = {0};

    for (size_t i = 0; i < all->count; i++) {
        const managed_resource *resource = &all->items[i];
        const char *family = family_of(link, resource);
        claim *own =
            family == NULL ? NULL : find_claim(link, &families, family, resource_unit(resource));

        if (own != NULL) {
            own->has_translations = own->has_translations || resource_is_in_satellite(resource);
            own->main = resource_is_in_satellite(resource) ? own->main : resource;
        }
    }
    for (size_t i = 0; i < families.entries.count; i++) {
        claim *claims = families.entries.items[i].pointer;

        if (claims->next != NULL) {
            settle_family(link, &tags, (const char *)families.entries.items[i].key, claims);
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        managed_resource *resource = &all->items[i];
        const char *family = family_of(link, resource);
        const char *tag = family == NULL
                              ? NULL
                              : find_claim(link, &families, family, resource_unit(resource))->tag;

        if (tag != NULL) {
            const size_t stem =
                strlen(family) -
                (text_ends_with(family, RESOURCE_SET_SUFFIX) ? strlen(RESOURCE_SET_SUFFIX) : 0);

            resource->name = link_format(link, "%.*s<%s>%s", (int)stem, resource->name, tag,
                                         resource->name + stem);
            resource->is_changed = true;
        }
    }
}

static bool reads_streams_by_type(linker *link)
{
    static const char *const readers[][2] = {{"Assembly", "GetManifestResourceStream"},
                                             {"Bitmap", ".ctor"},
                                             {"Icon", ".ctor"},
                                             {"Cursor", ".ctor"}};

    for (size_t i = 0; i < link->managed_inputs.count * COUNT_OF(readers); i++) {
        const char *const *reader = readers[i % COUNT_OF(readers)];

        if (input_refers_to(link, link->managed_inputs.items[i / COUNT_OF(readers)], reader[0],
                            reader[1])) {
            return true;
        }
    }
    return false;
}

/* Says whether a resource, without its namespace, is named after a type or one that is nested in
 * it. */
static bool is_named_after(linker *link, input_row type, const char *name)
{
    const type_outline *outline = input_outline(link, type.input);
    const char *own = md_name(type.input->md, type.token);
    bool is_match = text_starts_with(name, own) && name[strlen(own)] == '.';

    for (md_token nested = outline->first_nested[token_row(type.token)]; nested != 0 && !is_match;
         nested = outline->next_nested[token_row(nested)]) {
        is_match = is_named_after(link, (input_row){type.input, nested}, name);
    }
    return is_match;
}

/* The framework puts a type's namespace before the name that it is given, and a renamed type has a
 * new one. Its resources keep their first names too, for code that spells those out. */
static void add_second_names(linker *link, md_token type, size_t count, bool takes_any)
{
    const merged_row info = *row_info(link, type);
    const char *name_space = md_type_name(info.input->md, info.token).name_space;
    const char *prefix = link_format(link, "%s%s", name_space, name_space[0] == '\0' ? "" : ".");

    for (size_t i = 0; i < count; i++) {
        managed_resource resource = link->managed_resources.all.items[i];

        if (resource_unit(&resource) != info.input->unit ||
            !text_starts_with(resource.name, prefix) ||
            token_table(resource.place) == TABLE_ASSEMBLY_REF ||
            text_starts_with(resource.name, "ILLink.")) {
            continue;
        }
        const char *rest = resource.name + strlen(prefix);

        if (is_named_after(link, (input_row){info.input, info.token}, rest) ||
            (takes_any && !text_ends_with(rest, RESOURCE_SET_SUFFIX))) {
            resource.name =
                link_format(link, "%s.%s", cell_text(link, COL_TYPE_DEF_Namespace, type), rest);
            resource.own_name = NULL;
            resource.is_changed = true;
            LINK_PUSH(link, &link->managed_resources.all, resource);
        }
    }
}

/* What still shares a name is within one unit, or is not found by a name that code could be given.
 */
static void mark_repeats(linker *link)
{
    managed_resource_list *all = &link->managed_resources.all;
    hash_map by_culture = {0};

    for (size_t i = 0; i < all->count; i++) {
        managed_resource *resource = &all->items[i];
        const size_t culture = (size_t)(link_entry_any_case(link, &by_culture, resource->culture) -
                                        by_culture.entries.items);
        map_entry *entry = link_entry(
            link, &by_culture, span_of_text(link_format(link, "%zu/%s", culture, resource->name)));
        const managed_resource *first = entry->pointer;

        entry->pointer = first == NULL ? resource : entry->pointer;
        resource->is_repeat = first != NULL;
        if (first != NULL && !is_same_resource(first, resource)) {
            link_error(link, resource->origin, LNK_NAME_CLASH,
                       "its resource %s has the name of a different one in %s\n  fix: %s",
                       resource->name, first->origin,
                       resource_unit(first) == resource_unit(resource)
                           ? "rename one"
                           : "leave one of the two assemblies out of the link");
        }
    }
}

void name_resources(linker *link)
{
    const size_t count = link->managed_resources.all.count;
    const bool takes_any =
        link->merge.renamed_types.count != 0 && count != 0 && reads_streams_by_type(link);

    for (size_t i = 0; i < link->merge.renamed_types.count; i++) {
        const merged_row *info = row_info(link, link->merge.renamed_types.items[i]);

        /* The class that a .resx file is given is marked as generated, but a person named it. */
        if (md_name(info->input->md, info->token)[0] != '<') {
            add_second_names(link, link->merge.renamed_types.items[i], count, takes_any);
        }
    }
    rename_clashes(link);
    mark_repeats(link);
}
