/* Follows Windows's search for private assemblies. The target's WinSxS store cannot be seen from
 * here, so a missing assembly is an error only if it is unsigned, and thus cannot be in the store.
 */
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"
#include "manifest/input.h"
#include "manifest/values.h"

/* The key of the shared assemblies that are part of Windows, such as the common controls. */
static const char windows_key_token[] = "6595b64144ccf1df";

typedef struct {
    manifest *work;
    const char *folder;
    dependency_list queue; /* Grows as assemblies are found. */
    hash_map trees;        /* From a path to its manifest, so that each is read and queued once. */
} resolver;

static void report_missing(const resolver *search, const dependency *wanted, const char *cause,
                           const char *fix)
{
    const bool may_be_shared = element_get(wanted->identity, "publicKeyToken") != NULL;
    const bool refused = !may_be_shared && !wanted->optional;
    const char *version = element_get(wanted->identity, "version");

    report(search->work, refused ? SEVERITY_ERROR : SEVERITY_WARNING, refused ? "SXS14003" : NULL,
           wanted->identity->where, "%sdependency '%s' %s would not be found%s: %s\n  fix: %s",
           wanted->optional ? "optional " : "", element_get(wanted->identity, "name"),
           version == NULL ? "(no version)" : version,
           may_be_shared ? " unless it is installed in WinSxS" : "", cause, fix);
}

/* Returns the first file in the search order, or NULL, having listed what it tried. */
static const char *probe(const resolver *search, const xml_element *identity, buffer *tried)
{
    static const char *const extensions[] = {"dll", "manifest"};
    manifest *work = search->work;
    const char *name = element_get(identity, "name");
    const char *language = element_get(identity, "language");
    const char *places[3];
    size_t count = 0;

    if (!is_neutral_language(language)) {
        places[count++] = make_text(work, "%s/", language);
        if (strchr(language, '-') != NULL) {
            places[count++] = make_text(work, "%.*s/", (int)strcspn(language, "-"), language);
        }
    }
    places[count++] = "";
    for (size_t i = 0; i < count; i++) {
        const char *const folders[] = {places[i], make_text(work, "%s%s/", places[i], name)};

        for (size_t j = 0; j < COUNT_OF(folders) * COUNT_OF(extensions); j++) {
            const char *candidate = make_text(work, "%s%s.%s", folders[j / COUNT_OF(extensions)],
                                              name, extensions[j % COUNT_OF(extensions)]);
            const char *path = input_find(work, search->folder, candidate);

            if (path != NULL) {
                return path;
            }
            buffer_format(tried, "%s%s", tried->size == 0 ? "" : ", ", candidate);
        }
    }
    return NULL;
}

/* The search falls back from "de-CH" to "de", but not from "fil" to "fi". */
static bool falls_back_to(const char *wanted, const char *found)
{
    const size_t length = strlen(found);

    return strncasecmp(wanted, found, length) == 0 &&
           (wanted[length] == '\0' || wanted[length] == '-');
}

static bool satisfies(const char *name, const char *wanted, const char *found)
{
    uint64_t wanted_version = 0;
    uint64_t found_version = 0;

    if (strcmp(name, "language") == 0) {
        return is_neutral_language(found) ||
               (wanted != NULL && (strcmp(wanted, "*") == 0 || falls_back_to(wanted, found)));
    }
    if (strcmp(name, "processorArchitecture") == 0 && wanted != NULL && strcmp(wanted, "*") == 0) {
        return true;
    }
    if (parse_version(wanted, &wanted_version) && parse_version(found, &found_version)) {
        return wanted_version == found_version;
    }
    return wanted == NULL || found == NULL ? wanted == found : strcasecmp(wanted, found) == 0;
}

static const char *describe(manifest *work, const char *name, const char *value)
{
    return value == NULL ? make_text(work, "no %s", name)
                         : make_text(work, "%s=\"%s\"", name, value);
}

static void check_identity(const resolver *search, const dependency *wanted,
                           const xml_element *root)
{
    static const char *const parts[] = {"name",           "version", "processorArchitecture",
                                        "publicKeyToken", "type",    "language"};
    manifest *work = search->work;
    const xml_element *identity = element_child(root, TAG_IDENTITY);
    const char *place = location_text(work, (identity != NULL ? identity : root)->where);

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *asked = element_get(wanted->identity, parts[i]);
        const char *found = element_get(identity, parts[i]);

        if (!satisfies(parts[i], asked, found)) {
            report_missing(search, wanted,
                           make_text(work, "it asks for %s, but the identity at %s has %s",
                                     describe(work, parts[i], asked), place,
                                     describe(work, parts[i], found)),
                           "make the two identities the same");
            return;
        }
    }
}

/* Windows parses a private assembly's manifest as strictly as the program's. */
static void validate_found(manifest *work, xml_element *root)
{
    manifest *found = manifest_create(work->memory, work->sink);

    if (have_memory(work, found != NULL)) {
        manifest_check_inputs(found, INPUT_CHECK_AS_WINDOWS);
        input_merge(found, root, step_start(work));
        manifest_validate(found);
    }
}

static const xml_element *read_found(resolver *search, const dependency *wanted, const char *path)
{
    manifest *work = search->work;
    const char *absent = NULL;
    xml_element *root = map_find_pointer(&search->trees, span_of_text(path));

    if (root != NULL) {
        return root;
    }
    root = strcasecmp(path_extension(path), ".dll") == 0
               ? input_read_resource(work, path, MANIFEST_ID_PROGRAM, &absent)
               : input_read_file(work, path);
    if (absent != NULL) {
        report_missing(search, wanted,
                       make_text(work,
                                 "%s has no manifest resource #1 (%s), and ends the search, so "
                                 "it hides any .manifest of that name",
                                 path, absent),
                       "embed the manifest in it as #1, or name the assembly unlike the DLL");
    }

    map_entry *entry = map_insert(work->memory, &search->trees, span_of_text(path), NULL);
    if (root != NULL && have_memory(work, entry != NULL)) {
        const dependency_list more = list_dependencies(work, root);

        entry->pointer = root;
        validate_found(work, root);
        for (size_t i = 0; i < more.count; i++) {
            have_memory(work, VECTOR_PUSH(work->memory, &search->queue, more.items[i]));
        }
    }
    return root;
}

static bool is_part_of_windows(const xml_element *identity)
{
    static const char prefix[] = "Microsoft.Windows.";
    const char *token = element_get(identity, "publicKeyToken");

    return token != NULL && strcasecmp(token, windows_key_token) == 0 &&
           strncasecmp(element_get(identity, "name"), prefix, strlen(prefix)) == 0;
}

static void resolve_one(resolver *search, dependency wanted)
{
    buffer tried = buffer_create(search->work->memory);
    const char *path = probe(search, wanted.identity, &tried);

    if (path == NULL) {
        report_missing(search, &wanted,
                       make_text(search->work, "the folder '%s' has none of %s", search->folder,
                                 buffer_text(&tried)),
                       "ship the assembly under one of those names, or remove the dependency");
        return;
    }

    const xml_element *root = read_found(search, &wanted, path);
    if (root != NULL) {
        check_identity(search, &wanted, root);
    }
}

clr_status manifest_resolve(manifest *source, const char *folder)
{
    const uint32_t start = step_start(source);
    resolver search = {
        .work = source, .folder = folder, .queue = list_dependencies(source, source->root)};

    struct stat facts;
    if (stat(folder, &facts) != 0 || !S_ISDIR(facts.st_mode)) {
        report(source, SEVERITY_ERROR, NULL, (location){.origin = folder},
               "there is no such folder\n  fix: name the folder that holds the program");
        return CLR_IO_ERROR;
    }
    for (size_t i = 0; i < search.queue.count && !source->out_of_memory; i++) {
        if (!is_part_of_windows(search.queue.items[i].identity)) {
            resolve_one(&search, search.queue.items[i]);
        }
    }
    return step_status(source, start);
}
