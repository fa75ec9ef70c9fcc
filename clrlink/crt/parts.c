/* The variables and directories of an x64 C runtime, and the making of chunks from parts. */
#include "crt/parts.h"

#include <assert.h>

#include "crt/crt.h"

#define KERNEL_PREFIX "<kernel32>"
#define THREAD_CONSTRUCTORS ".CRT$XD"
#define OWN_THREAD_CONSTRUCTORS ".CRT$XE$"

enum {
    LOAD_CONFIGURATION_SIZE = 112,
    TLS_DIRECTORY_SIZE = 40,
    COOKIE_FIELD = 88,
    UNWIND_ENTRY_SIZE = 12,
};

static const char tls_directory[TLS_DIRECTORY_SIZE] = {0};
static const char load_configuration[LOAD_CONFIGURATION_SIZE] = {LOAD_CONFIGURATION_SIZE};

#define CONSTANT(place, bytes) \
    .section = (place), .characteristics = CHUNK_CONSTANT, .size = (bytes)
#define VARIABLE(place, bytes) \
    .section = (place), .characteristics = CHUNK_VARIABLE, .size = (bytes)

static const runtime_part x64_data[] = {
    /* The loader replaces this well-known value with a random one, if the load configuration points
     * to it. */
    {.name = "__security_cookie",
     VARIABLE(".data", 8),
     .bytes = "\x32\xA2\xDF\x2D\x99\x2B\0\0",
     .companion = "_load_config_used"},
    {.name = "_load_config_used",
     CONSTANT(".rdata", LOAD_CONFIGURATION_SIZE),
     .bytes = load_configuration,
     .references = {{COOKIE_FIELD, FIX_ADDRESS_64, "__security_cookie"}}},

    {.name = "??_7type_info@@6B@",
     CONSTANT(".rdata", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>keep_type_info"}}},

    {.name = "_tls_index", VARIABLE(".data", 4), .companion = "_tls_used"},
    {.name = "_tls_used",
     CONSTANT(".rdata", sizeof tls_directory),
     .bytes = tls_directory,
     .references = {{0, FIX_ADDRESS_64, TLS_START_SYMBOL},
                    {8, FIX_ADDRESS_64, "<crt>tls_end"},
                    {16, FIX_ADDRESS_64, "_tls_index"},
                    {24, FIX_ADDRESS_64, "<crt>first_callback"}}},
    {.name = TLS_START_SYMBOL, VARIABLE("", 0)}, /* The layout pass gives it its address. */
    {.name = "<crt>tls_end", VARIABLE(".tls$~", 1)},
    {.name = "_Init_thread_epoch", VARIABLE(".tls$", 4), .bytes = "\0\0\0\x80"},
    {.name = "__tls_guard", VARIABLE(".tls$", 1)},
    {.name = "<crt>destructors", VARIABLE(".tls$", 8)},

    /* Groups are sorted by name, so each table lies between its two marks. */
    {.name = "<crt>first_callback", CONSTANT(".CRT$XL", 0), .companion = "<crt>last_callback"},
    {.name = "<crt>thread_start_callback",
     CONSTANT(".CRT$XLC", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>on_thread_start"}}},
    {.name = "<crt>thread_end_callback",
     CONSTANT(".CRT$XLD", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>on_thread_end"}}},
    {.name = "<crt>last_callback", CONSTANT(".CRT$XL~", 8)},
    {.name = "<crt>first_constructor", CONSTANT(OWN_THREAD_CONSTRUCTORS, 0)},
    {.name = "<crt>last_constructor", CONSTANT(OWN_THREAD_CONSTRUCTORS "~", 8)},

    /* UNWIND_INFO: a prologue of 5 bytes, which allocates 32 bytes after it has pushed rbx. */
    {.name = "<crt>frame", CONSTANT(".xdata", 8), .bytes = "\x01\x05\x02\x00\x05\x32\x01\x30"},
};

static const runtime_part *find_part(const runtime_part *parts, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parts[i].name, name) == 0) {
            return &parts[i];
        }
    }
    return NULL;
}

link_import *kernel_import(linker *link, const char *name)
{
    const char *symbol = link_format(link, KERNEL_PREFIX "%s", name);
    const global_name *known = find_global(link, symbol);

    if (known != NULL && known->import != NULL) {
        return known->import;
    }
    return add_import(
        link,
        (dll_import){.dll = "kernel32.dll", .name = name, .symbol = symbol, .machine = MACHINE_X64},
        "kernel32.lib");
}

/* An input's definition comes first, so that parts work with another C runtime's. */
static link_symbol *find_or_supply(linker *link, const char *name)
{
    if (text_starts_with(name, KERNEL_PREFIX)) {
        return kernel_import(link, name + strlen(KERNEL_PREFIX))->slot;
    }

    link_symbol *known = intern_global(link, name)->definition;
    link_symbol *symbol = known != NULL ? known : supply_part(link, name);
    assert(symbol != NULL);
    return symbol;
}

/* An input's chunk has associates of its own, and is kept by the usual rules. */
static void associate(chunk *parent, chunk *piece)
{
    if (piece != NULL && piece->input == NULL) {
        piece->next_associate = parent->first_associate;
        parent->first_associate = piece;
    }
}

static void add_unwind_entry(linker *link, link_symbol *routine)
{
    chunk *code = routine->chunk;
    chunk *entry =
        make_chunk(link, ".pdata", CHUNK_CONSTANT, 4, (byte_span){0}, UNWIND_ENTRY_SIZE)->chunk;

    add_fix(link, entry, 0, FIX_RVA, routine);
    add_fix(link, entry, 4, FIX_RVA, make_symbol(link, code, code->size));
    add_fix(link, entry, 8, FIX_RVA, find_or_supply(link, "<crt>frame"));
    associate(code, entry);
}

link_symbol *supply_part(linker *link, const char *name)
{
    const runtime_part *part = find_part(x64_data, COUNT_OF(x64_data), name);

    part = part != NULL ? part : find_part(x64_routines, x64_routine_count, name);
    if (part == NULL || link->machine != MACHINE_X64 || link->type != IMAGE_IJW) {
        return NULL;
    }

    const byte_span data = part->bytes == NULL ? (byte_span){0} : span_of(part->bytes, part->size);
    link_symbol *symbol =
        make_chunk(link, part->section, part->characteristics, 8, data, part->size);

    /* Parts refer to each other in cycles, so the name is defined before they are followed. */
    intern_global(link, part->name)->definition = symbol;
    symbol->is_function = part->characteristics == CHUNK_CODE;
    for (size_t i = 0; i < PART_REFERENCE_LIMIT && part->references[i].name != NULL; i++) {
        const part_reference *reference = &part->references[i];

        add_fix(link, symbol->chunk, reference->offset, reference->kind,
                find_or_supply(link, reference->name));
    }
    if (part->companion != NULL) {
        associate(symbol->chunk, symbol_chunk(find_or_supply(link, part->companion)));
    }
    if (part->has_frame) {
        add_unwind_entry(link, symbol);
    }
    return symbol;
}

/* MinGW's runtime would run the table too, but keeps no note of the threads for which it has. So
 * the entries move to a table that only our routine knows. */
static bool take_thread_constructors(linker *link)
{
    bool has_any = false;

    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        for (uint32_t j = 0; input->kind <= INPUT_MANAGED_OBJECT && j < input->chunk_count; j++) {
            chunk *piece = &input->chunks[j];

            if (!piece->is_discarded && piece->relocation_count != 0 &&
                text_starts_with(piece->section, THREAD_CONSTRUCTORS)) {
                piece->section =
                    link_format(link, OWN_THREAD_CONSTRUCTORS "%s", piece->section + 1);
                has_any = true;
            }
        }
    }
    return has_any;
}

void supply_thread_constructors(linker *link)
{
    static const char name[] = "__dyn_tls_on_demand_init";
    const global_name *global = find_global(link, name);

    if (link->machine != MACHINE_X64 || link->type != IMAGE_IJW) {
        return;
    }
    if (global != NULL && symbol_chunk(global->definition) != NULL &&
        global->definition->input != NULL) {
        link->thread_constructors = global->definition;
    } else if (take_thread_constructors(link)) {
        link->thread_constructors = find_or_supply(link, name);
        LINK_PUSH(link, &link->roots,
                  (link_root){find_or_supply(link, "<crt>thread_start_callback"),
                              "a thread-local variable", NULL});
    }
}

void supply_load_configuration(linker *link)
{
    static const char name[] = "_load_config_used";

    if (link->options.dependent_load_flags == 0) {
        return;
    }

    const global_name *global = find_c_symbol(link, name);
    link_symbol *table = global != NULL ? global->definition : supply_part(link, name);
    if (table != NULL) {
        LINK_PUSH(link, &link->roots, (link_root){table, "/DEPENDENTLOADFLAG", NULL});
    }
}
