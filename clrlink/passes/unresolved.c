/* The check pass: reports what the output uses and nothing defines, with who uses it and what they
 * may have meant. */
#include <stdio.h>

#include "base/suggest.h"
#include "crt/crt.h"
#include "input/decorated.h"
#include "mark/mark.h"
#include "merge/merge.h"
#include "names/symbols.h"
#include "passes/passes.h"

enum {
    BARE_NAME_CAPACITY = 128,
    SUGGESTION_LIMIT = 100, /* Each takes a walk over all names, and later ones are rarely read. */
};

/* C++/CLI writes const, long and calling conventions as optional modifiers, which bury the name.
 * This keeps const, as C++ spells it, and drops the others. */
static const char *without_modifiers(linker *link, const char *description)
{
    static const char opening[] = " modopt(";
    buffer text = buffer_create(link->memory);

    for (const char *start = strstr(description, opening);
         start != NULL && strchr(start, ')') != NULL; start = strstr(description, opening)) {
        const char *end = strchr(start, ')') + 1;

        buffer_put(&text, description, (size_t)(start - description));
        if (text_starts_with(end - strlen("IsConst)"), "IsConst)")) {
            buffer_put_text(&text, " const");
        }
        description = end;
    }
    buffer_put_text(&text, description);
    return buffer_text(&text);
}

static void put_sites(linker *link, const missing_item *item, buffer *text)
{
    const char *previous = "";

    for (uint32_t i = 0; i < MIN_OF(item->site_count, SITES_KEPT); i++) {
        const char *origin = site_origin(link, item->sites[i]);
        const char *line = link_format(link, "%s%s%s",
                                       without_modifiers(link, describe_site(link, item->sites[i])),
                                       origin == NULL ? "" : " in ", origin == NULL ? "" : origin);

        if (strcmp(line, previous) != 0) {
            buffer_format(text, "\n  referenced by %s", line);
        }
        previous = line;
    }
    if (item->site_count > SITES_KEPT) {
        buffer_format(text, "\n  and in %u more places", item->site_count - SITES_KEPT);
    }
}

/* Returns the name without what a convention or a language adds to it. */
static const char *bare_name(linker *link, const char *name)
{
    const byte_span plain = name[0] == '?' ? span_of(name + 1, strcspn(name + 1, "@"))
                                           : plain_c_name(name, naming_machine(link));

    return link_format(link, "%.*s", (int)plain.size, (const char *)plain.bytes);
}

/* Decorations make unrelated C++ names look alike, so the names within must be near too. */
static void offer_symbol(suggestion *nearest, const char *bare, const char *candidate)
{
    char own[BARE_NAME_CAPACITY];
    suggestion within = suggestion_start(bare);

    if (candidate[0] == '?') {
        snprintf(own, sizeof own, "%.*s", (int)strcspn(candidate + 1, "@"), candidate + 1);
        if (strcmp(own, bare) != 0 && !suggestion_offer(&within, own)) {
            return;
        }
    }
    suggestion_offer(nearest, candidate);
}

static void put_nearest_symbol(linker *link, const char *name, buffer *text)
{
    const char *bare = bare_name(link, name);
    const size_t length = strlen(bare);
    suggestion nearest = suggestion_start(name);
    const char *namesake = NULL;

    for (size_t i = 0; i < link->globals.entries.count; i++) {
        const global_name *global = link->globals.entries.items[i].pointer;
        const char *other =
            global->name + (strchr("?_@", global->name[0]) != NULL && global->name[0] != '\0');

        if (global->definition == NULL || strcmp(global->name, name) == 0) {
            continue;
        }
        offer_symbol(&nearest, bare, global->name);
        if (bare[0] != '?' && strncmp(other, bare, length) == 0 &&
            (other[length] == '@' || other[length] == '\0')) {
            namesake = global->name;
        }
    }
    for (size_t i = 0; i < link->libraries.count; i++) {
        const hash_map *symbols = &link->libraries.items[i]->content.symbols;

        for (size_t j = 0; j < symbols->entries.count; j++) {
            const char *other = (const char *)symbols->entries.items[j].key;

            if (strcmp(other, name) != 0) {
                offer_symbol(&nearest, bare, other);
            }
        }
    }
    if (namesake != NULL || nearest.best != NULL) {
        buffer_format(text, "\n  did you mean %s?",
                      describe_link_name(link, namesake != NULL ? namesake : nearest.best));
    }
}

/* Returns a definition in table whose name is the same or nearly so, or 0. */
static md_token nearest_row(linker *link, table_id table, const char *name, md_token parent)
{
    suggestion nearest = suggestion_start(name);
    md_token best = 0;
    md_token namesake = 0;

    for (uint32_t row = 1; row <= builder_row_count(&link->md, table); row++) {
        const md_token other = make_token(table, row);
        const merged_row *info = row_info(link, other);
        const md_token owner = builder_owner(&link->md, other);

        if (info->input == NULL || info->is_unresolved || info->stand_in != 0 ||
            (owner != parent && owner > GLOBAL_TYPE_TOKEN)) {
            continue;
        }

        const char *own = md_name(info->input->md, info->token);
        if (strcmp(own, name) == 0) {
            namesake = other;
        } else if (suggestion_offer(&nearest, own)) {
            best = other;
        }
    }
    return namesake != 0 ? namesake : best;
}

static bool put_nearest_row(linker *link, table_id table, const char *name, md_token parent,
                            buffer *text)
{
    const md_token nearest = nearest_row(link, table, name, parent);

    if (nearest != 0) {
        buffer_format(text, "\n  did you mean %s, in %s?", describe_row(link, nearest),
                      row_origin(link, nearest));
    }
    return nearest != 0;
}

static void put_library_note(const linker *link, buffer *text)
{
    for (size_t i = 0; i < MIN_OF(link->load.missing_libraries.count, 8); i++) {
        buffer_format(text, "%s%s", i == 0 ? "\n  note: these libraries were not found: " : ", ",
                      link->load.missing_libraries.items[i]);
    }
    buffer_put_text(text, link->load.missing_libraries.count > 8 ? ", ..." : "");
    for (size_t i = 0; link->machine != MACHINE_UNKNOWN && i < link->libraries.count; i++) {
        const link_library *library = link->libraries.items[i];

        if (library->machine != MACHINE_UNKNOWN && library->machine != link->machine) {
            buffer_format(text, "\n  note: %s is for %s, but %s makes the link %s", library->path,
                          machine_name(library->machine), link->machine_origin,
                          machine_name(link->machine));
        }
    }
}

static const char *item_origin(const linker *link, const missing_item *item)
{
    const char *origin = item->site_count == 0 ? NULL : site_origin(link, item->sites[0]);

    return origin != NULL ? origin : row_origin(link, item->row);
}

static void report_symbol(linker *link, const missing_item *item, bool suggests, buffer *details)
{
    global_name *global = item->symbol->global;
    const char *name = item->symbol->name != NULL ? item->symbol->name : "";
    const chunk *user = item->sites[0].piece;
    const uint32_t code = user != NULL && (user->characteristics & SECTION_CODE) != 0
                              ? LNK_UNRESOLVED_SYMBOL_IN_CODE
                              : LNK_UNRESOLVED_SYMBOL;

    if (global != NULL && global->is_clrcall) {
        buffer_format(details,
                      "\n  %s is a __clrcall function, which has no native entry point\n"
                      "  fix: declare it __cdecl, or call it from managed code",
                      describe_row(link, global->member));
    } else if (global != NULL && token_table(global->member) == TABLE_FIELD) {
        buffer_format(details,
                      "\n  %s is a managed variable with no address in the image\n"
                      "  fix: give it data, with \"at\" in IL",
                      describe_row(link, global->member));
    } else if (symbol_chunk(item->symbol) != NULL) {
        buffer_put_text(details, "\n  it lies in a section that was discarded");
    } else if (suggests &&
               !put_nearest_row(link, TABLE_METHOD_DEF, bare_name(link, name), 0, details)) {
        put_nearest_symbol(link, name, details);
    }
    if (link->options.forces_unresolved && global != NULL && global->definition == NULL) {
        /* The headers are neither executable nor writable, so a call or a store there faults. */
        global->definition = image_base_symbol(link);
        link_warning(link, item_origin(link, item), LNK_FORCED,
                     "unresolved external symbol %s, so the code that uses it will fail%s",
                     describe_link_name(link, name), buffer_text(details));
        return;
    }
    link_error(link, item_origin(link, item), code, "unresolved external symbol %s%s",
               describe_link_name(link, name), buffer_text(details));
}

static void report_type(linker *link, const missing_item *item, bool suggests, buffer *details)
{
    const md_token scope = cell(link, COL_TYPE_REF_ResolutionScope, item->row);
    const char *origin = row_origin(link, item->row);
    const char *name = describe_row(link, item->row);

    if (suggests) {
        put_nearest_row(link, TABLE_TYPE_DEF, cell_text(link, COL_TYPE_REF_Name, item->row), 0,
                        details);
    }
    if (token_table(scope) == TABLE_MODULE_REF) {
        link_error(link, origin, LNK_MISSING_MODULE,
                   "unresolved type %s: it is expected in the module %s or its siblings%s\n"
                   "  fix: link the module that defines it, or name it with /ASSEMBLYMODULE",
                   name, cell_text(link, COL_MODULE_REF_Name, scope), buffer_text(details));
    } else if (scope != 0 || link->type == IMAGE_SAFE) {
        link_error(link, origin, scope != 0 ? LNK_UNRESOLVED_TOKEN : LNK_UNDEFINED_TYPE_IN_SAFE,
                   "unresolved type %s%s", name, buffer_text(details));
    } else {
        link_warning(
            link, origin, LNK_UNDEFINED_TYPE,
            "the type %s is declared but never defined, so code that uses it may not run%s", name,
            buffer_text(details));
    }
}

static void report_member(linker *link, const missing_item *item, bool suggests, buffer *details)
{
    const md_token row = item->row;
    const char *link_name = row_info(link, row)->link_name;
    const char *name = link_format(link, "%s", builder_string(&link->md, member_name(link, row)));
    const md_token parent = builder_owner(&link->md, row) | cell(link, COL_MEMBER_REF_Class, row);
    const bool is_field = member_is_field(link, row);
    const bool is_called = !is_field && item->site_count != 0 && item->sites[0].piece != NULL;

    if (suggests &&
        !put_nearest_row(link, is_field ? TABLE_FIELD : TABLE_METHOD_DEF, name, parent, details)) {
        put_nearest_symbol(link, link_name != NULL ? link_name : name, details);
    }
    link_error(
        link, item_origin(link, item), is_called ? LNK_UNRESOLVED_CALL : LNK_UNRESOLVED_TOKEN,
        "unresolved %s %s%s%s", is_field ? "field" : "method",
        link_name == NULL ? describe_row(link, row)
                          : without_modifiers(link, describe_row(link, row)),
        link_name == NULL ? "" : link_format(link, " (%s)", link_name), buffer_text(details));
}

void report_unresolved(linker *link)
{
    const missing_list *missing = missing_items(link);
    bool has_noted_libraries = false;

    for (size_t i = 0; link->kind != OUTPUT_OBJECT && i < missing->count; i++) {
        const missing_item *item = &missing->items[i];
        buffer details = buffer_create(link->memory);

        put_sites(link, item, &details);
        if (token_table(item->row) == TABLE_TYPE_REF) {
            report_type(link, item, i < SUGGESTION_LIMIT, &details);
            continue;
        }
        if (!has_noted_libraries) {
            put_library_note(link, &details);
            has_noted_libraries = true;
        }
        (item->symbol != NULL ? report_symbol : report_member)(link, item, i < SUGGESTION_LIMIT,
                                                               &details);
    }
}
