/* Source Link tells a debugger where to fetch each source file: {"documents": {path: URL}}. A path
 * may end in a star, whose text replaces the star in the URL. The longest path that fits wins, in
 * any letter case.
 *
 * Reproducible builds all call their root "/_/", so the inputs' patterns often collide. A pattern
 * is kept only if it is right for every document of the output that it fits. Documents that are
 * then left without the right URL get an entry of their own. */
#include <jansson.h>
#include <strings.h>

#include "base/text.h"
#include "debug/debug.h"

typedef struct {
    const char *path;
    const char *url; /* As its own input gives it, or NULL. */
} linked_document;

typedef struct {
    linker *link;
    VECTOR(linked_document) documents;
    VECTOR(json_t *) maps;
    json_t *merged;
} link_merger;

static void release_json(void *value)
{
    json_decref(value);
}

static json_t *keep(linker *link, json_t *value)
{
    return link_checked(
        link, value != NULL && arena_defer(link->memory, release_json, value) ? value : NULL);
}

/* Returns the URL that one entry gives for path, or NULL if it does not fit. */
static const char *apply_entry(linker *link, const char *pattern, const json_t *value,
                               const char *path)
{
    const char *url = json_string_value(value);
    const size_t length = strcspn(pattern, "*");

    if (url == NULL || strncasecmp(pattern, path, length) != 0) {
        return NULL;
    }
    if (pattern[length] == '\0') {
        return path[length] == '\0' ? url : NULL;
    }
    const size_t star = strcspn(url, "*");
    char *rest = link_format(link, "%s", url[star] == '\0' ? "" : path + length);

    for (char *slash = strchr(rest, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return link_format(link, "%.*s%s%s", (int)star, url, rest, url + star + (url[star] != '\0'));
}

static const char *look_up(linker *link, json_t *map, const char *path)
{
    const char *best =
        strchr(path, '*') == NULL ? json_string_value(json_object_get(map, path)) : NULL;
    size_t best_length = 0;
    const char *pattern = NULL;
    json_t *value = NULL;

    if (best != NULL) {
        return best;
    }
    json_object_foreach(map, pattern, value)
    {
        const char *url =
            strlen(pattern) > best_length ? apply_entry(link, pattern, value, path) : NULL;

        best = url != NULL ? url : best;
        best_length = url != NULL ? strlen(pattern) : best_length;
    }
    return best;
}

static json_t *read_map(linker *link, const input_symbols *symbols)
{
    const byte_span text =
        symbols_custom(&symbols->file, make_token(TABLE_MODULE, 1), CUSTOM_SOURCE_LINK);
    const size_t mark = span_starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    json_t *root = text.size == 0
                       ? NULL
                       : json_loadb((const char *)text.bytes + mark, text.size - mark, 0, NULL);
    json_t *map = root == NULL ? NULL : json_object_get(keep(link, root), "documents");

    if (text.size != 0 && !json_is_object(map)) {
        link_warning(link, symbols->file.path, LNK_SYMBOLS_LEFT_OUT,
                     "its Source Link is left out: it is not JSON with a \"documents\" object");
        return NULL;
    }
    return map;
}

static void gather_input(link_merger *merger, const input_symbols *symbols)
{
    linker *link = merger->link;
    json_t *map = read_map(link, symbols);

    if (map != NULL) {
        LINK_PUSH(link, &merger->maps, map);
    }
    for (uint32_t row = 1; row <= md_row_count(&symbols->file.md, TABLE_DOCUMENT); row++) {
        const char *path =
            link_checked(link, (char *)symbols_document_name(link->memory, &symbols->file, row));

        LINK_PUSH(link, &merger->documents, (linked_document){path, look_up(link, map, path)});
    }
}

static bool is_right_for_all(const link_merger *merger, const char *pattern, const json_t *value)
{
    for (size_t i = 0; i < merger->documents.count; i++) {
        const linked_document *document = &merger->documents.items[i];
        const char *url = apply_entry(merger->link, pattern, value, document->path);

        if (url != NULL && (document->url == NULL || strcmp(url, document->url) != 0)) {
            return false;
        }
    }
    return true;
}

static void add_patterns(link_merger *merger, json_t *map)
{
    const char *pattern = NULL;
    json_t *value = NULL;

    json_object_foreach(map, pattern, value)
    {
        if (strchr(pattern, '*') != NULL && json_object_get(merger->merged, pattern) == NULL &&
            is_right_for_all(merger, pattern, value) &&
            json_object_set(merger->merged, pattern, value) != 0) {
            link_out_of_memory(merger->link);
        }
    }
}

/* Two files of one path can have only one URL. A debugger sees from the hash that it is the wrong
 * file for the second. A path that is not UTF-8 cannot be written, and had no URL before either. */
static void add_documents(link_merger *merger)
{
    linker *link = merger->link;
    json_t *patterns = keep(link, json_copy(merger->merged));

    for (size_t i = 0; i < merger->documents.count; i++) {
        const linked_document *document = &merger->documents.items[i];

        if (document->url != NULL && look_up(link, patterns, document->path) == NULL &&
            json_object_get(merger->merged, document->path) == NULL) {
            json_object_set_new(merger->merged, document->path, json_string(document->url));
        }
    }
}

void merge_source_links(linker *link, symbol_writer *writer)
{
    link_merger merger = {.link = link};
    bool has_any = false;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const input_symbols *symbols = &link->debug.inputs[i];

        has_any =
            has_any ||
            (symbols->is_read &&
             symbols_custom(&symbols->file, make_token(TABLE_MODULE, 1), CUSTOM_SOURCE_LINK).size !=
                 0);
    }
    for (size_t i = 0; i < link->managed_inputs.count && has_any; i++) {
        if (link->debug.inputs[i].is_read) {
            gather_input(&merger, &link->debug.inputs[i]);
        }
    }
    if (merger.maps.count == 0) {
        return;
    }
    json_t *root = keep(link, json_pack("{s{}}", "documents"));

    merger.merged = json_object_get(root, "documents");
    for (size_t i = 0; i < merger.maps.count; i++) {
        add_patterns(&merger, merger.maps.items[i]);
    }
    add_documents(&merger);
    char *text = link_checked(link, json_dumps(root, JSON_COMPACT));

    symbol_writer_add_custom(writer, make_token(TABLE_MODULE, 1),
                             custom_kind_guids[CUSTOM_SOURCE_LINK], span_of_text(text));
    free(text);
}
