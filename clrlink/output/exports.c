/* The export table. */
#include <stdlib.h>

#include "base/path.h"
#include "names/symbols.h"
#include "output/output.h"
#include "pe/directories.h"

/* The fields of the export directory. */
enum {
    FIELD_NAME = 12,
    FIELD_ORDINAL_BASE = 16,
    FIELD_ADDRESS_COUNT = 20,
    FIELD_NAME_COUNT = 24,
    FIELD_ADDRESSES = 28,
    FIELD_NAMES = 32,
    FIELD_ORDINALS = 36,
};

static int compare_exports(const void *first, const void *second)
{
    const link_export *a = first;
    const link_export *b = second;
    const int by_name = strcmp(a->name, b->name);

    return by_name != 0 ? by_name : (a->origin != NULL) - (b->origin != NULL);
}

/* Sorts by name, as the loader needs. A function is often exported by both its object and a .def
 * file; the repeats add what they say to the first. */
static void fold_repeats(linker *link)
{
    link_export *exports = link->exports.items;
    size_t count = 1;

    qsort(exports, link->exports.count, sizeof *exports, compare_exports);
    for (size_t i = 1; i < link->exports.count; i++) {
        link_export *last = &exports[count - 1];

        if (strcmp(last->name, exports[i].name) != 0) {
            exports[count++] = exports[i];
        } else if (symbol_target(last->symbol) != symbol_target(exports[i].symbol)) {
            link_error(link, exports[i].origin, LNK_DEFINED_TWICE,
                       "%s is exported as both %s and %s", last->name, last->symbol->name,
                       exports[i].symbol->name);
        } else {
            last->ordinal = MAX_OF(last->ordinal, exports[i].ordinal);
            last->is_nameless |= exports[i].is_nameless;
            last->is_private |= exports[i].is_private;
            last->is_data |= exports[i].is_data;
        }
    }
    link->exports.count = count;
}

/* Returns the highest ordinal. They start at 1. */
static uint32_t assign_ordinals(linker *link)
{
    const link_export **owners = LINK_ARRAY(link, const link_export *, UINT16_MAX + 1);
    uint32_t highest = 0;
    uint32_t next = 1;

    for (size_t i = 0; i < link->exports.count; i++) {
        const link_export *export = &link->exports.items[i];

        if (export->ordinal != 0 && owners[export->ordinal] != NULL) {
            link_error(link, export->origin, LNK_ORDINAL_CLASH,
                       "%s and %s both have the ordinal %u", owners[export->ordinal]->name,
                       export->name, export->ordinal);
        }
        owners[export->ordinal] = export;
    }
    for (size_t i = 0; i < link->exports.count; i++) {
        link_export *export = &link->exports.items[i];

        while (export->ordinal == 0 && owners[next] != NULL) {
            next++;
        }
        export->ordinal = export->ordinal != 0 ? export->ordinal : (uint16_t)next++;
        highest = MAX_OF(highest, export->ordinal);
    }
    return highest;
}

static void point_within(linker *link, chunk *table, size_t field, size_t target)
{
    add_fix(link, table, (uint32_t)field, FIX_RVA, make_symbol(link, table, (uint32_t)target));
}

static void put_name(linker *link, chunk *table, size_t field, const char *name, buffer *content)
{
    point_within(link, table, field, content->size);
    buffer_put(content, name, strlen(name) + 1);
}

void add_export_table(linker *link)
{
    if (link->exports.count == 0) {
        return;
    }
    fold_repeats(link);
    if (link->exports.count > UINT16_MAX) {
        link_error(link, link->output_path, LNK_TOO_MANY_EXPORTS,
                   "it would have more than %d exports", UINT16_MAX);
        return;
    }

    const uint32_t address_count = assign_ordinals(link);
    chunk *table = add_table(link, EXPORT_SECTION, 4, (byte_span){0}, 0)->chunk;
    buffer content = buffer_create(link->memory);
    size_t name_count = 0;
    for (size_t i = 0; i < link->exports.count; i++) {
        name_count += !link->exports.items[i].is_nameless;
    }

    const size_t names = EXPORT_DIRECTORY_SIZE + (size_t)address_count * 4;
    const size_t ordinals = names + name_count * 4;
    buffer_extend(&content, ordinals + name_count * 2);
    buffer_patch_u32(&content, FIELD_ORDINAL_BASE, 1);
    buffer_patch_u32(&content, FIELD_ADDRESS_COUNT, address_count);
    buffer_patch_u32(&content, FIELD_NAME_COUNT, (uint32_t)name_count);
    point_within(link, table, FIELD_ADDRESSES, EXPORT_DIRECTORY_SIZE);
    point_within(link, table, FIELD_NAMES, names);
    point_within(link, table, FIELD_ORDINALS, ordinals);
    put_name(link, table, FIELD_NAME, path_name(link->output_path), &content);
    for (size_t i = 0, named = 0; i < link->exports.count; i++) {
        const link_export *export = &link->exports.items[i];
        const uint16_t index = (uint16_t)(export->ordinal - 1);

        add_fix(link, table, EXPORT_DIRECTORY_SIZE + index * 4U, FIX_RVA, export->symbol);
        if (!export->is_nameless) {
            buffer_patch_u16(&content, ordinals + named * 2, index);
            put_name(link, table, names + named++ * 4, export->name, &content);
        }
    }
    table->data = link_bytes(link, &content);
    table->size = (uint32_t)content.size;
}
