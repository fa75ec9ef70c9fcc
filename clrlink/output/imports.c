/* The import table. An IL-only image imports nothing but the runtime's entry. */
#include <stdlib.h>
#include <strings.h>

#include "output/output.h"
#include "passes/symbols.h"
#include "pe/directories.h"

enum {
    DESCRIPTOR_NAME_FIELD = 12,
    DESCRIPTOR_ADDRESSES_FIELD = 16,
};

link_symbol *add_table(linker *link, const char *section, uint32_t alignment, byte_span data,
                       size_t size)
{
    link_symbol *table = make_chunk(link, section, CHUNK_CONSTANT, alignment, data, size);

    table->chunk->is_live = true;
    return table;
}

/* .NET refuses an IL-only DLL that has imports and not exactly one base relocation, so on x64 the
 * stub loads an absolute address. ARM has no stub: Windows itself starts the runtime there. */
void add_loader_stub(linker *link)
{
    static const uint8_t x86_stub[] = {0, 0, 0xFF, 0x25, 0, 0, 0, 0};
    static const uint8_t x64_stub[] = {0, 0, 0x48, 0xA1, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xE0};
    const bool is_wide = link->headers.machine == MACHINE_X64;
    const byte_span code =
        is_wide ? span_of(x64_stub, sizeof x64_stub) : span_of(x86_stub, sizeof x86_stub);
    const char *name = link->kind == OUTPUT_PROGRAM ? "_CorExeMain" : "_CorDllMain";

    if ((!is_wide && link->headers.machine != MACHINE_X86) ||
        (link->options.has_no_entry && link->type == IMAGE_IJW)) {
        return;
    }

    const link_import *import = add_import(link,
                                           (dll_import){.dll = "mscoree.dll",
                                                        .name = name,
                                                        .symbol = name,
                                                        .machine = link->headers.machine,
                                                        .is_data = true},
                                           "mscoree.lib");
    chunk *stub = make_chunk(link, ".text$stub", CHUNK_CODE, 4, code, code.size)->chunk;
    add_fix(link, stub, 4, is_wide ? FIX_ADDRESS_64 : FIX_ADDRESS_32, import->slot);
    import->slot->chunk->is_live = true;
    stub->is_live = true;
    link->loader_stub = make_symbol(link, stub, 2);
}

static int compare_imports(const void *first, const void *second)
{
    const dll_import *a = &(*(const link_import *const *)first)->entry;
    const dll_import *b = &(*(const link_import *const *)second)->entry;
    const int by_dll = strcasecmp(a->dll, b->dll);

    return by_dll != 0 ? by_dll : strcmp(a->symbol, b->symbol);
}

static link_symbol *add_name(linker *link, const uint16_t *hint, const char *name)
{
    buffer text = buffer_create(link->memory);

    if (hint != NULL) {
        buffer_put_u16(&text, *hint);
    }
    buffer_put(&text, name, strlen(name) + 1);
    return add_table(link, ".idata$6", 2, link_bytes(link, &text), text.size);
}

/* Each import's slot moves into the table of its DLL. */
static void add_dll(linker *link, link_import *const *imports, size_t count)
{
    const uint32_t width = link_pointer_size(link);
    const size_t size = (count + 1) * width;
    uint8_t *entries = LINK_ARRAY(link, uint8_t, size);
    link_symbol *lookups = add_table(link, ".idata$4", width, span_of(entries, size), size);
    link_symbol *slots =
        add_table(link, IMPORT_ADDRESS_SECTION, width, span_of(entries, size), size);
    chunk *descriptor =
        add_table(link, IMPORT_DESCRIPTOR_SECTION, 4, (byte_span){0}, IMPORT_DESCRIPTOR_SIZE)
            ->chunk;

    for (uint32_t i = 0; i < count; i++) {
        const dll_import *entry = &imports[i]->entry;

        if (entry->name == NULL) {
            store_u16(entries + (size_t)i * width, entry->ordinal);
            entries[(size_t)(i + 1) * width - 1] = 0x80;
        } else {
            link_symbol *name = add_name(link, &entry->ordinal, entry->name);

            add_fix(link, lookups->chunk, i * width, FIX_RVA, name);
            add_fix(link, slots->chunk, i * width, FIX_RVA, name);
        }
        imports[i]->slot->chunk->is_live = false;
        imports[i]->slot->chunk = slots->chunk;
        imports[i]->slot->value = i * width;
    }
    add_fix(link, descriptor, 0, FIX_RVA, lookups);
    add_fix(link, descriptor, DESCRIPTOR_NAME_FIELD, FIX_RVA,
            add_name(link, NULL, imports[0]->entry.dll));
    add_fix(link, descriptor, DESCRIPTOR_ADDRESSES_FIELD, FIX_RVA, slots);
}

void add_import_table(linker *link)
{
    link_import **used = LINK_ARRAY(link, link_import *, link->imports.count);
    size_t count = 0;

    for (size_t i = 0; i < link->imports.count; i++) {
        if (link->imports.items[i]->slot->chunk->is_live) {
            used[count++] = link->imports.items[i];
        }
    }
    qsort(used, count, sizeof *used, compare_imports);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcasecmp(used[end]->entry.dll, used[first]->entry.dll) == 0) {
            end++;
        }
        add_dll(link, used + first, end - first);
    }
    if (count != 0) {
        add_table(link, IMPORT_DESCRIPTOR_SECTION, 4, (byte_span){0}, IMPORT_DESCRIPTOR_SIZE);
    }
}
