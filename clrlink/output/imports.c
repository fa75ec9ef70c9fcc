/* The import table. An IL-only image imports nothing but the runtime's entry. */
#include <stdlib.h>
#include <strings.h>

#include "names/symbols.h"
#include "output/output.h"
#include "pe/directories.h"

enum {
    DESCRIPTOR_NAME_FIELD = 12,
    DESCRIPTOR_ADDRESSES_FIELD = 16,
    DELAY_NAME_FIELD = 4,
    DELAY_HANDLE_FIELD = 8,
    DELAY_ADDRESSES_FIELD = 12,
    DELAY_LOOKUPS_FIELD = 16,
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
    const bool is_wide = link->layout.headers.machine == MACHINE_X64;
    const byte_span code =
        is_wide ? span_of(x64_stub, sizeof x64_stub) : span_of(x86_stub, sizeof x86_stub);
    const char *name = link->kind == OUTPUT_PROGRAM ? "_CorExeMain" : "_CorDllMain";

    if ((!is_wide && link->layout.headers.machine != MACHINE_X86) ||
        (link->options.has_no_entry && link->type == IMAGE_IJW)) {
        return;
    }

    const link_import *import = add_import(link,
                                           (dll_import){.dll = "mscoree.dll",
                                                        .name = name,
                                                        .symbol = name,
                                                        .machine = link->layout.headers.machine,
                                                        .is_data = true},
                                           "mscoree.lib");
    chunk *stub = make_chunk(link, ".text$stub", CHUNK_CODE, 4, code, code.size)->chunk;
    add_fix(link, stub, 4, is_wide ? FIX_ADDRESS_64 : FIX_ADDRESS_32, import->slot);
    import->slot->chunk->is_live = true;
    stub->is_live = true;
    link->layout.loader_stub = make_symbol(link, stub, 2);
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

/* Returns a table with the name or the ordinal of each import, which ends with a zero. */
static link_symbol *add_lookups(linker *link, link_import *const *imports, size_t count)
{
    const uint32_t width = link_pointer_size(link);
    const size_t size = (count + 1) * width;
    uint8_t *entries = LINK_ARRAY(link, uint8_t, size);
    link_symbol *lookups = add_table(link, ".idata$4", width, span_of(entries, size), size);

    for (uint32_t i = 0; i < count; i++) {
        const dll_import *entry = &imports[i]->entry;

        if (entry->name == NULL) {
            store_u16(entries + (size_t)i * width, entry->ordinal);
            entries[(size_t)(i + 1) * width - 1] = 0x80;
        } else {
            add_fix(link, lookups->chunk, i * width, FIX_RVA,
                    add_name(link, &entry->ordinal, entry->name));
        }
    }
    return lookups;
}

/* Each import's slot moves into the table of its DLL. */
static void move_slots(linker *link, link_import *const *imports, size_t count, chunk *slots)
{
    for (uint32_t i = 0; i < count; i++) {
        imports[i]->slot->chunk->is_live = false;
        imports[i]->slot->chunk = slots;
        imports[i]->slot->value = i * link_pointer_size(link);
    }
}

/* Until the loader fills them, the slots are a copy of the lookup table. */
static void add_dll(linker *link, link_import *const *imports, size_t count)
{
    link_symbol *lookups = add_lookups(link, imports, count);
    const chunk *names = lookups->chunk;
    link_symbol *slots =
        add_table(link, IMPORT_ADDRESS_SECTION, link_pointer_size(link), names->data, names->size);
    chunk *descriptor =
        add_table(link, IMPORT_DESCRIPTOR_SECTION, 4, (byte_span){0}, IMPORT_DESCRIPTOR_SIZE)
            ->chunk;

    slots->chunk->relocations = names->relocations;
    slots->chunk->relocation_count = names->relocation_count;
    move_slots(link, imports, count, slots->chunk);
    add_fix(link, descriptor, 0, FIX_RVA, lookups);
    add_fix(link, descriptor, DESCRIPTOR_NAME_FIELD, FIX_RVA,
            add_name(link, NULL, imports[0]->entry.dll));
    add_fix(link, descriptor, DESCRIPTOR_ADDRESSES_FIELD, FIX_RVA, slots);
}

static link_symbol *add_variable(linker *link, size_t size)
{
    link_symbol *variable =
        make_chunk(link, ".data", CHUNK_VARIABLE, link_pointer_size(link), (byte_span){0}, size);

    variable->chunk->is_live = true;
    return variable;
}

/* The descriptor starts with a 1, which says that its addresses are relative to the image's. */
static void add_delayed_dll(linker *link, link_import *const *imports, size_t count)
{
    static const uint8_t attributes[] = {1};
    const uint32_t width = link_pointer_size(link);
    chunk *descriptor = imports[0]->delay_descriptor->chunk;
    link_symbol *slots = add_variable(link, (count + 1) * width);

    for (uint32_t i = 0; i < count; i++) {
        add_fix(link, slots->chunk, i * width, width == 8 ? FIX_ADDRESS_64 : FIX_ADDRESS_32,
                imports[i]->first_call);
    }
    move_slots(link, imports, count, slots->chunk);
    descriptor->data = span_of(attributes, sizeof attributes);
    add_fix(link, descriptor, DELAY_NAME_FIELD, FIX_RVA,
            add_name(link, NULL, imports[0]->entry.dll));
    add_fix(link, descriptor, DELAY_HANDLE_FIELD, FIX_RVA, add_variable(link, width));
    add_fix(link, descriptor, DELAY_ADDRESSES_FIELD, FIX_RVA, slots);
    add_fix(link, descriptor, DELAY_LOOKUPS_FIELD, FIX_RVA, add_lookups(link, imports, count));
}

/* Adds the DLLs that are delayed, or those that are not, and says whether there were any. */
static bool add_dlls(linker *link, bool is_delayed)
{
    link_import **used = LINK_ARRAY(link, link_import *, link->imports.count);
    size_t count = 0;

    for (size_t i = 0; i < link->imports.count; i++) {
        link_import *import = link->imports.items[i];

        if (import->slot->chunk->is_live && (import->first_call != NULL) == is_delayed) {
            used[count++] = import;
        }
    }
    qsort(used, count, sizeof *used, compare_imports);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcasecmp(used[end]->entry.dll, used[first]->entry.dll) == 0) {
            end++;
        }
        (is_delayed ? add_delayed_dll : add_dll)(link, used + first, end - first);
    }
    return count != 0;
}

void add_import_table(linker *link)
{
    if (add_dlls(link, false)) {
        add_table(link, IMPORT_DESCRIPTOR_SECTION, 4, (byte_span){0}, IMPORT_DESCRIPTOR_SIZE);
    }
    if (add_dlls(link, true)) {
        add_table(link, DELAY_DESCRIPTOR_SECTION, 4, (byte_span){0}, DELAY_DESCRIPTOR_SIZE);
    }
}
