/* NeutralResourcesLanguage tells ResourceManager to stop looking for satellites once it reaches
 * that culture, and whether the last resort is in the assembly or in that culture's satellite.
 *
 * No attribute says that of some resources only. But putting copies where ResourceManager would
 * look without the attribute has the same effect. */
#include <strings.h>

#include "base/cursor.h"
#include "resources/resources.h"

#define SETTING "System.Resources.NeutralResourcesLanguageAttribute"

enum {
    FALLBACK_IN_SATELLITE = 1
};

typedef struct {
    const char *culture; /* "" if there is none. */
    bool is_in_satellite;
} neutral_language;

static neutral_language language_of(linker *link, uint32_t unit)
{
    const assembly_attribute *attribute = find_assembly_attribute(link, unit, SETTING);
    neutral_language language = {attribute == NULL ? "" : assembly_attribute_text(link, attribute),
                                 false};
    cursor blob =
        cursor_create(builder_blob(&link->md, attribute == NULL ? 0 : attribute->value), NULL);
    uint32_t location = 0;

    /* The constructor that takes only a culture leaves too few bytes here. */
    language.is_in_satellite =
        cursor_skip(&blob, ATTRIBUTE_PROLOG_SIZE + 1 + strlen(language.culture), "") == CLR_OK &&
        cursor_u32(&blob, "", &location) == CLR_OK && location == FALLBACK_IN_SATELLITE;
    return language;
}

static bool is_same_language(neutral_language a, neutral_language b)
{
    return strcasecmp(a.culture, b.culture) == 0 && a.is_in_satellite == b.is_in_satellite;
}

/* Says whether a search that starts at culture would, if nothing stopped it, reach other. */
static bool falls_back_to(const char *culture, const char *other)
{
    const size_t length = strlen(other);

    return length != 0 && strncasecmp(culture, other, length) == 0 &&
           (culture[length] == '\0' || culture[length] == '-');
}

/* Says whether a language for the whole output would hide a resource that its unit could reach. */
static bool hides_resource(linker *link, neutral_language language)
{
    for (size_t i = 0; i < link->managed_resources.all.count && language.culture[0] != '\0'; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        if ((language.is_in_satellite || falls_back_to(language.culture, resource->culture)) &&
            resource_set_name(link, resource) != NULL &&
            !is_same_language(language, language_of(link, resource_unit(resource)))) {
            return true;
        }
    }
    return false;
}

static void add_copy(linker *link, managed_resource resource, const char *name, const char *culture)
{
    resource.name = name;
    resource.own_name = name;
    resource.culture = culture;
    resource.is_changed = true;
    LINK_PUSH(link, &link->managed_resources.all, resource);
}

static void do_without_attribute(linker *link, uint32_t unit, neutral_language language)
{
    managed_resource_list *all = &link->managed_resources.all;
    const size_t count = all->count;
    const char *last_resort = language.is_in_satellite ? language.culture : "";
    const char *unreached = language.is_in_satellite ? "" : language.culture;
    hash_map overshadowed = {0}; /* The sets that have a satellite for a parent of the language. */

    for (size_t i = 0; i < count; i++) {
        managed_resource *resource = &all->items[i];
        const char *set =
            resource_unit(resource) == unit ? resource_set_name(link, resource) : NULL;

        if (set != NULL && strcasecmp(resource->culture, unreached) == 0) {
            resource->name = NULL;
        } else if (set != NULL && falls_back_to(language.culture, resource->culture)) {
            link_entry(link, &overshadowed, span_of_text(set));
        }
    }
    for (size_t i = 0; i < count; i++) {
        const managed_resource resource = all->items[i];
        const char *set = resource.name != NULL && resource_unit(&resource) == unit &&
                                  strcasecmp(resource.culture, last_resort) == 0
                              ? resource_set_name(link, &resource)
                              : NULL;

        if (set != NULL && language.is_in_satellite) {
            add_copy(link, resource, set, "");
        } else if (set != NULL && map_find(&overshadowed, span_of_text(set)) != NULL &&
                   is_culture_name(language.culture)) {
            add_copy(link, resource,
                     link_format(link, "%.*s.%s" RESOURCE_SET_SUFFIX,
                                 (int)(strlen(set) - strlen(RESOURCE_SET_SUFFIX)), set,
                                 language.culture),
                     language.culture);
        }
    }
    remove_dropped_resources(link);
}

void settle_neutral_languages(linker *link)
{
    neutral_language kept = language_of(link, 0);

    if (hides_resource(link, kept)) {
        choose_assembly_attribute(link, SETTING, NULL);
        do_without_attribute(link, 0, kept);
        kept = (neutral_language){"", false};
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const uint32_t unit = link->managed_inputs.items[i]->unit;
        const neutral_language own = unit == 0 ? kept : language_of(link, unit);

        if (own.culture[0] != '\0' && !is_same_language(own, kept)) {
            do_without_attribute(link, unit, own);
        }
    }
}
