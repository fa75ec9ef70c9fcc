/* The variables and directories of a C runtime, and the making of chunks from parts. */
#include "crt/parts.h"

#include <assert.h>

#include "crt/crt.h"

#define KERNEL_PREFIX "<kernel32>"
#define THREAD_CONSTRUCTORS ".CRT$XD"
#define OWN_THREAD_CONSTRUCTORS ".CRT$XE$"

enum {
    UNWIND_ENTRY_SIZE = 12,
    X86_LOAD_CONFIGURATION_SIZE = 72,
    X64_LOAD_CONFIGURATION_SIZE = 112,
    X86_COOKIE_FIELD = 60,
    X64_COOKIE_FIELD = 88,
    X86_TLS_DIRECTORY_SIZE = 24,
    X64_TLS_DIRECTORY_SIZE = 40,
};

static const char tls_directory[X64_TLS_DIRECTORY_SIZE] = {0};
static const char x86_load_configuration[X86_LOAD_CONFIGURATION_SIZE] = {
    X86_LOAD_CONFIGURATION_SIZE};
static const char x64_load_configuration[X64_LOAD_CONFIGURATION_SIZE] = {
    X64_LOAD_CONFIGURATION_SIZE};

#define CONSTANT(place, count) \
    .section = (place), .characteristics = CHUNK_CONSTANT, .size = (count)
#define VARIABLE(place, count) \
    .section = (place), .characteristics = CHUNK_VARIABLE, .size = (count)

static const runtime_part common_data[] = {
    {.name = "<crt>image_base", CONSTANT("", 0)},
    {.name = TLS_START_SYMBOL, VARIABLE("", 0)}, /* The layout pass gives it its address. */
    {.name = "<crt>tls_end", VARIABLE(".tls$~", 1)},
    {.name = "<crt>destructors", VARIABLE(".tls$", 8)},

    /* Groups are sorted by name, so each table lies between its two marks. */
    {.name = "<crt>first_callback", CONSTANT(".CRT$XL", 0), .companion = "<crt>last_callback"},
    {.name = "<crt>last_callback", CONSTANT(".CRT$XL~", 8)},
    {.name = "<crt>first_constructor", CONSTANT(OWN_THREAD_CONSTRUCTORS, 0)},
    {.name = "<crt>last_constructor", CONSTANT(OWN_THREAD_CONSTRUCTORS "~", 8)},
};

/* The loader replaces a cookie's well-known value with a random one, if the load configuration
 * points to it. */
static const runtime_part x86_data[] = {
    {.name = "___security_cookie",
     VARIABLE(".data", 4),
     .bytes = "\x4E\xE6\x40\xBB",
     .companion = "__load_config_used"},
    {.name = "__load_config_used",
     CONSTANT(".rdata", X86_LOAD_CONFIGURATION_SIZE),
     .bytes = x86_load_configuration,
     .references = {{X86_COOKIE_FIELD, FIX_ADDRESS_32, "___security_cookie"}}},
    {.name = "??_7type_info@@6B@",
     CONSTANT(".rdata", 4),
     .references = {{0, FIX_ADDRESS_32, "<crt>keep_type_info"}}},
    {.name = "__tls_index", VARIABLE(".data", 4), .companion = "__tls_used"},
    {.name = "__tls_used",
     CONSTANT(".rdata", X86_TLS_DIRECTORY_SIZE),
     .bytes = tls_directory,
     .references = {{0, FIX_ADDRESS_32, TLS_START_SYMBOL},
                    {4, FIX_ADDRESS_32, "<crt>tls_end"},
                    {8, FIX_ADDRESS_32, "__tls_index"},
                    {12, FIX_ADDRESS_32, "<crt>first_callback"}}},
    {.name = "__Init_thread_epoch", VARIABLE(".tls$", 4), .bytes = "\0\0\0\x80"},
    {.name = "___tls_guard", VARIABLE(".tls$", 1)},
    {.name = "<crt>thread_start_callback",
     CONSTANT(".CRT$XLC", 4),
     .references = {{0, FIX_ADDRESS_32, "<crt>on_thread_start"}}},
    {.name = "<crt>thread_end_callback",
     CONSTANT(".CRT$XLD", 4),
     .references = {{0, FIX_ADDRESS_32, "<crt>on_thread_end"}}},
};

static const runtime_part x64_data[] = {
    {.name = "__security_cookie",
     VARIABLE(".data", 8),
     .bytes = "\x32\xA2\xDF\x2D\x99\x2B\0\0",
     .companion = "_load_config_used"},
    {.name = "_load_config_used",
     CONSTANT(".rdata", X64_LOAD_CONFIGURATION_SIZE),
     .bytes = x64_load_configuration,
     .references = {{X64_COOKIE_FIELD, FIX_ADDRESS_64, "__security_cookie"}}},
    {.name = "??_7type_info@@6B@",
     CONSTANT(".rdata", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>keep_type_info"}}},
    {.name = "_tls_index", VARIABLE(".data", 4), .companion = "_tls_used"},
    {.name = "_tls_used",
     CONSTANT(".rdata", X64_TLS_DIRECTORY_SIZE),
     .bytes = tls_directory,
     .references = {{0, FIX_ADDRESS_64, TLS_START_SYMBOL},
                    {8, FIX_ADDRESS_64, "<crt>tls_end"},
                    {16, FIX_ADDRESS_64, "_tls_index"},
                    {24, FIX_ADDRESS_64, "<crt>first_callback"}}},
    {.name = "_Init_thread_epoch", VARIABLE(".tls$", 4), .bytes = "\0\0\0\x80"},
    {.name = "__tls_guard", VARIABLE(".tls$", 1)},
    {.name = "<crt>thread_start_callback",
     CONSTANT(".CRT$XLC", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>on_thread_start"}}},
    {.name = "<crt>thread_end_callback",
     CONSTANT(".CRT$XLD", 8),
     .references = {{0, FIX_ADDRESS_64, "<crt>on_thread_end"}}},

    /* UNWIND_INFO: a prologue of 5 bytes, which allocates 32 bytes after it has pushed rbx. */
    {.name = "<crt>frame", CONSTANT(".xdata", 8), .bytes = "\x01\x05\x02\x00\x05\x32\x01\x30"},
    /* A prologue of 7 bytes, which allocates 21 times 8 bytes. */
    {.name = "<crt>large_frame",
     CONSTANT(".xdata", 8),
     .bytes = "\x01\x07\x02\x00\x07\x01\x15\x00"},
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

static const runtime_part *find_machine_part(pe_machine machine, const char *name)
{
    const bool is_x86 = machine == MACHINE_X86;
    const runtime_part *part = is_x86 ? find_part(x86_data, COUNT_OF(x86_data), name)
                                      : find_part(x64_data, COUNT_OF(x64_data), name);

    if (part == NULL) {
        part = is_x86 ? find_part(x86_routines, x86_routine_count, name)
                      : find_part(x64_routines, x64_routine_count, name);
    }
    return part != NULL ? part : find_part(common_data, COUNT_OF(common_data), name);
}

bool has_parts(const linker *link)
{
    return link->type == IMAGE_IJW &&
           (link->machine == MACHINE_X86 || link->machine == MACHINE_X64);
}

static const char *c_symbol_name(linker *link, const char *name)
{
    return link->machine == MACHINE_X86 ? link_format(link, "_%s", name) : name;
}

/* The import has a symbol that no input can collide with. */
static link_import *kernel_import(linker *link, const char *name)
{
    const char *symbol = link_format(link, KERNEL_PREFIX "%s", name);
    const global_name *known = find_global(link, symbol);

    if (known != NULL && known->import != NULL) {
        return known->import;
    }
    return add_import(link,
                      (dll_import){.dll = "kernel32.dll",
                                   .name = name,
                                   .symbol = symbol,
                                   .machine = (uint16_t)link->machine},
                      "kernel32.lib");
}

/* An input's definition comes first, so that parts work with another C runtime's. */
link_symbol *find_or_supply(linker *link, const char *name)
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

static void add_unwind_entry(linker *link, link_symbol *routine, const char *frame)
{
    chunk *code = routine->chunk;
    chunk *entry =
        make_chunk(link, ".pdata", CHUNK_CONSTANT, 4, (byte_span){0}, UNWIND_ENTRY_SIZE)->chunk;

    add_fix(link, entry, 0, FIX_RVA, routine);
    add_fix(link, entry, 4, FIX_RVA, make_symbol(link, code, code->size));
    add_fix(link, entry, 8, FIX_RVA, find_or_supply(link, frame));
    associate(code, entry);
}

link_symbol *supply_part(linker *link, const char *name)
{
    const runtime_part *part = has_parts(link) ? find_machine_part(link->machine, name) : NULL;

    if (part == NULL) {
        return NULL;
    }

    const byte_span data = part->bytes == NULL ? (byte_span){0} : span_of(part->bytes, part->size);
    link_symbol *symbol = make_chunk(link, part->section, part->characteristics,
                                     link_pointer_size(link), data, part->size);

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
    if (part->frame != NULL) {
        add_unwind_entry(link, symbol, part->frame);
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
    const char *name = c_symbol_name(link, "__dyn_tls_on_demand_init");
    const global_name *global = find_global(link, name);

    if (!has_parts(link)) {
        return;
    }
    if (global != NULL && symbol_chunk(global->definition) != NULL &&
        global->definition->input != NULL) {
        link->crt.thread_constructors = global->definition;
    } else if (take_thread_constructors(link)) {
        link->crt.thread_constructors = find_or_supply(link, name);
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
    link_symbol *table =
        global != NULL ? global->definition : supply_part(link, c_symbol_name(link, name));
    if (table != NULL) {
        LINK_PUSH(link, &link->roots, (link_root){table, "/DEPENDENTLOADFLAG", NULL});
    }
}
