/* Rewrites deps.json, from which .NET's host learns which files make up a program.
 *
 *   { "targets": { framework: { "Name/version": { "dependencies": { name: version },
 *                                                 "runtime": { path: {} }, "native": ... } } },
 *     "libraries": { "Name/version": {} } }
 *
 * The primary assembly's library becomes the output's. A merged library goes, unless one that is
 * still a file of its own depends on it, or it has other assets, such as native code. */
#include <jansson.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "companions/companions.h"
#include "resources/resources.h"
#include "resources/satellites.h"

typedef struct {
    linker *link;
    const char *path;
    json_t *target;
    const char *own_key; /* Of the primary assembly's library, in target. */
    hash_map keys;       /* From a library's name to its key. */
    hash_map needed;     /* The keys of the libraries that unmerged code depends on. */
    hash_map *removed;   /* The keys of those that are gone, over all targets. */
} target_rewriter;

static const char *const managed_groups[] = {"runtime", "compile", "resources", "runtimeTargets"};

static void release_json(void *value)
{
    json_decref(value);
}

static json_t *keep(linker *link, json_t *value)
{
    return link_checked(
        link, value != NULL && arena_defer(link->memory, release_json, value) ? value : NULL);
}

static void set_member(linker *link, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_nocheck(object, key, value) != 0) {
        link_out_of_memory(link);
    }
}

/* Returns the object that is a member of parent, adding it if need be. */
static json_t *member_object(linker *link, json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key))) {
        set_member(link, parent, key, keep(link, json_object()));
    }
    return json_object_get(parent, key);
}

static const char *name_in_key(linker *link, const char *key)
{
    return link_format(link, "%.*s", (int)strcspn(key, "/"), key);
}

/* Returns the input that an asset is, or that it is a satellite of, or NULL. */
static link_input *merged_input(linker *link, const char *path, const json_t *asset)
{
    const char *type = json_string_value(json_object_get(asset, "assetType"));
    const char *stem = link_sibling_path(link, path_name(path), "");

    if (type != NULL && strcmp(type, "native") == 0) {
        return NULL;
    }
    if (json_object_get(asset, "locale") != NULL &&
        strcasecmp(path_extension(stem), RESOURCE_SET_SUFFIX) == 0) {
        stem = link_sibling_path(link, stem, "");
    }
    return link_find_any_case(link, &link->merge.merged_assemblies, stem);
}

/* Says whether a library has code that is the input's; with NULL, code that is no input's. */
static bool has_code_of(linker *link, json_t *library, const link_input *input)
{
    const char *path = NULL;
    json_t *asset = NULL;

    json_object_foreach(json_object_get(library, "runtime"), path, asset)
    {
        if (merged_input(link, path, asset) == input) {
            return true;
        }
    }
    return false;
}

static void find_needed(target_rewriter *state)
{
    linker *link = state->link;
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach(state->target, key, value)
    {
        link_entry_any_case(link, &state->keys, name_in_key(link, key))->pointer =
            link_format(link, "%s", key);
        if (state->own_key == NULL && has_code_of(link, value, link->primary)) {
            state->own_key = link_format(link, "%s", key);
        } else if (has_code_of(link, value, NULL)) {
            link_entry(link, &state->needed, span_of_text(key));
        }
    }
    for (size_t i = 0; i < state->needed.entries.count; i++) {
        json_t *library =
            json_object_get(state->target, (const char *)state->needed.entries.items[i].key);

        json_object_foreach(json_object_get(library, "dependencies"), key, value)
        {
            const char *used = link_find_any_case(link, &state->keys, key);

            if (used != NULL && (state->own_key == NULL || strcmp(used, state->own_key) != 0)) {
                link_entry(link, &state->needed, span_of_text(used));
            }
        }
    }
}

/* The host prefers an assembly for its own system to the general one, which is often only a stub.
 */
static void check_system_variants(const target_rewriter *state, json_t *assets)
{
    linker *link = state->link;
    const char *folder = link_checked(link, path_folder(link->memory, state->path));
    const char *path = NULL;
    json_t *asset = NULL;

    json_object_foreach(assets, path, asset)
    {
        const link_input *input = merged_input(link, path, asset);
        const char *system = json_string_value(json_object_get(asset, "rid"));
        const char *variant =
            input == NULL || system == NULL ? NULL : link_find_file(link, folder, path);

        if (variant == NULL || json_object_get(asset, "locale") != NULL ||
            file_has_content(variant, input->module->content)) {
            continue;
        }
        /* The output is for this kind of system, unless the user has chosen another's variant. */
        const bool is_for_here =
            (text_starts_with(system, "linux") || strcmp(system, "unix") == 0) &&
            strstr(input->name, "runtimes/") == NULL;

        (is_for_here ? link_error : link_warning)(
            link, input->name, is_for_here ? LNK_NEEDS_OWN_ASSEMBLY : LNK_OUTSIDER_AFFECTED,
            "on %s the program uses %s in its place, and the output cannot\n"
            "  fix: link the one for the system that the output is for, or leave this library out",
            system, variant);
    }
}

/* Says whether it removed any. */
static bool remove_merged_assets(linker *link, json_t *library)
{
    bool has_removed = false;

    for (size_t i = 0; i < COUNT_OF(managed_groups); i++) {
        json_t *assets = json_object_get(library, managed_groups[i]);
        const char *path = NULL;
        json_t *asset = NULL;
        void *next = NULL;

        json_object_foreach_safe(assets, next, path, asset)
        {
            if (merged_input(link, path, asset) != NULL) {
                json_object_del(assets, path);
                has_removed = true;
            }
        }
        if (json_object_size(assets) == 0) {
            json_object_del(library, managed_groups[i]);
        }
    }
    return has_removed;
}

static void describe_output(linker *link, json_t *library)
{
    const text_vector cultures = satellite_cultures(link);
    const bool is_compiled_against = json_object_get(library, "compile") != NULL;
    json_t *details = keep(link, json_object());
    const char *path = NULL;
    json_t *asset = NULL;

    json_object_foreach(json_object_get(library, "runtime"), path, asset)
    {
        details = merged_input(link, path, asset) == link->primary ? keep(link, json_incref(asset))
                                                                   : details;
    }
    remove_merged_assets(link, library);
    set_member(link, member_object(link, library, "runtime"), path_name(link->output_path),
               details);
    if (is_compiled_against) {
        member_object(link, member_object(link, library, "compile"), path_name(link->output_path));
    }
    for (size_t i = 0; i < cultures.count; i++) {
        const char *satellite = link_format(link, "%s/%s" RESOURCE_SET_SUFFIX ".dll",
                                            cultures.items[i], link->assembly_name);

        set_member(link, member_object(link, member_object(link, library, "resources"), satellite),
                   "locale", keep(link, json_string(cultures.items[i])));
    }
}

/* What a library depended on, the output now does. */
static void remove_library(target_rewriter *state, const char *key, json_t *library)
{
    linker *link = state->link;
    json_t *own = json_object_get(state->target, state->own_key);
    json_t *dependencies = json_object_get(library, "dependencies");

    if (json_is_object(dependencies) &&
        json_object_update_missing(member_object(link, own, "dependencies"), dependencies) != 0) {
        link_out_of_memory(link);
    }
    link_entry(link, state->removed, span_of_text(key));
    json_object_del(state->target, key);
}

static void remove_dependencies_on_removed(target_rewriter *state, json_t *library)
{
    json_t *dependencies = json_object_get(library, "dependencies");
    const char *name = NULL;
    json_t *version = NULL;
    void *next = NULL;

    json_object_foreach_safe(dependencies, next, name, version)
    {
        const char *key = link_find_any_case(state->link, &state->keys, name);

        if (key != NULL && map_find(state->removed, span_of_text(key)) != NULL) {
            json_object_del(dependencies, name);
        }
    }
    if (json_object_size(dependencies) == 0) {
        json_object_del(library, "dependencies");
    }
}

static void rewrite_target(target_rewriter *state)
{
    const char *key = NULL;
    json_t *library = NULL;
    void *next = NULL;

    find_needed(state);
    if (state->own_key == NULL) {
        return;
    }
    json_object_foreach_safe(state->target, next, key, library)
    {
        check_system_variants(state, json_object_get(library, "runtimeTargets"));
        if (strcmp(key, state->own_key) == 0) {
            describe_output(state->link, library);
        } else if (map_find(&state->needed, span_of_text(key)) == NULL &&
                   remove_merged_assets(state->link, library) &&
                   json_object_size(library) ==
                       (json_object_get(library, "dependencies") != NULL)) {
            remove_library(state, key, library);
        }
    }
    json_object_foreach(state->target, key, library)
    {
        remove_dependencies_on_removed(state, library);
    }
}

/* Returns a copy of a table of libraries in which the primary assembly's has the output's name. */
static json_t *with_output_name(linker *link, json_t *libraries, const char *own_key)
{
    const char *version = own_key + strcspn(own_key, "/");
    const char *new_key = strcmp(link->primary->assembly_names.items[0], link->assembly_name) == 0
                              ? own_key
                              : link_format(link, "%s%s", link->assembly_name, version);
    json_t *copy = keep(link, json_object());
    const char *key = NULL;
    json_t *library = NULL;

    json_object_foreach(libraries, key, library)
    {
        set_member(link, copy, strcmp(key, own_key) == 0 ? new_key : key, library);
    }
    return copy;
}

static bool is_in_any_target(json_t *targets, const char *library)
{
    const char *name = NULL;
    json_t *target = NULL;

    json_object_foreach(targets, name, target)
    {
        if (json_object_get(target, library) != NULL) {
            return true;
        }
    }
    return false;
}

static void rewrite_root(linker *link, const char *path, json_t *root)
{
    json_t *targets = json_object_get(root, "targets");
    json_t *libraries = member_object(link, root, "libraries");
    hash_map removed = {0};
    const char *own_key = NULL;
    const char *name = NULL;
    json_t *target = NULL;

    json_object_foreach(targets, name, target)
    {
        target_rewriter state = {.link = link, .path = path, .target = target, .removed = &removed};

        rewrite_target(&state);
        own_key = state.own_key != NULL ? state.own_key : own_key;
    }
    if (own_key == NULL) {
        return;
    }
    /* A program for one system has a second target, for compiling, that lists the same libraries.
     */
    json_object_foreach(targets, name, target)
    {
        for (size_t i = 0; i < removed.entries.count; i++) {
            const char *key = (const char *)removed.entries.items[i].key;

            if (!is_in_any_target(targets, key)) {
                json_object_del(libraries, key);
            }
        }
        set_member(link, targets, name, with_output_name(link, target, own_key));
    }
    set_member(link, root, "libraries", with_output_name(link, libraries, own_key));
}

byte_span rewrite_dependencies(linker *link, const char *path, byte_span content)
{
    const char *text = NULL;
    json_error_t error;

    if (!link_succeeded(link, text_decode(link->memory, content, &text, &link->error), path,
                        LNK_BAD_INPUT)) {
        return (byte_span){0};
    }
    json_t *root = json_loads(text, 0, &error);

    if (root != NULL) {
        keep(link, root);
    }
    if (!json_is_object(root)) {
        link_error(link, path, LNK_BAD_INPUT,
                   "it is not the JSON of a deps.json: %s\n  fix: build the program again, or "
                   "delete the file",
                   root == NULL ? link_format(link, "line %d: %s", error.line, error.text)
                                : "it is a list");
        return (byte_span){0};
    }
    const json_t *old = keep(link, json_deep_copy(root));

    rewrite_root(link, path, root);
    if (json_equal(old, root)) {
        return content;
    }
    const size_t size = json_dumpb(root, NULL, 0, JSON_INDENT(2));
    char *result = LINK_ARRAY(link, char, size + 1);

    if (size == 0 || json_dumpb(root, result, size, JSON_INDENT(2)) != size) {
        link_error(link, link->output_path, LNK_FILE_UNAVAILABLE,
                   "its name is not UTF-8, so deps.json cannot hold it");
    }
    result[size] = '\n';
    return span_of(result, size + 1);
}
