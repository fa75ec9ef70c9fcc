/* External symbols, and the choice among copies of a COMDAT. */
#include "names/symbols.h"

#include "input/decorated.h"
#include "metadata/describe.h"

global_name *find_global(const linker *link, const char *name)
{
    return map_find_pointer(&link->globals, span_of_text(name));
}

global_name *intern_global(linker *link, const char *name)
{
    map_entry *entry =
        link_checked(link, map_insert(link->memory, &link->globals, span_of_text(name), NULL));

    if (entry->pointer == NULL) {
        global_name *global = LINK_NEW(link, global_name);

        global->name = name;
        entry->pointer = global;
    }
    return entry->pointer;
}

link_symbol *need_symbol(linker *link, const char *name)
{
    link_symbol *symbol = LINK_NEW(link, link_symbol);

    *symbol = (link_symbol){.name = name, .global = intern_global(link, name), .is_external = true};
    symbol->global->is_needed = true;
    return symbol;
}

pe_machine naming_machine(const linker *link)
{
    return link->machine != MACHINE_UNKNOWN || link->imports.count == 0
               ? link->machine
               : (pe_machine)link->imports.items[0]->entry.machine;
}

global_name *find_c_symbol(linker *link, const char *name)
{
    arena scratch = {0};
    global_name *found = NULL;
    const char *spelling = name;

    for (uint32_t i = 0; spelling != NULL && found == NULL; i++) {
        spelling = c_spelling(&scratch, name, naming_machine(link), i);

        global_name *global = spelling == NULL ? NULL : find_global(link, spelling);
        found = global != NULL && global->definition != NULL ? global : NULL;
    }
    arena_destroy(&scratch);
    return found;
}

/* Discards root and all that is associated with it, however deeply. */
static void discard(chunk *root)
{
    chunk *piece = root;

    if (root->is_discarded) {
        return;
    }
    root->is_discarded = true;
    for (chunk *next = root->first_associate; next != NULL || piece != root;) {
        if (next == NULL) {
            next = piece->next_associate;
            piece = piece->parent;
        } else if (next->is_discarded) {
            next = next->next_associate;
        } else {
            piece = next;
            piece->is_discarded = true;
            next = piece->first_associate;
        }
    }
}

static bool is_comdat(const link_symbol *symbol)
{
    return symbol->kind == SYMBOL_IN_CHUNK && symbol->chunk->selection != COMDAT_NONE;
}

static void report_duplicate(linker *link, const link_symbol *symbol, const char *detail)
{
    const global_name *global = symbol->global;
    const char *readable = symbol->token != 0
                               ? token_description(link->memory, symbol->input->md, symbol->token)
                               : readable_cpp_name(link->memory, global->name);
    const char *other =
        global->import != NULL ? global->import->library : global->definition->input->name;
    const char *name =
        readable == NULL ? global->name : link_format(link, "%s (%s)", readable, global->name);

    if (link->options.forces_multiple && symbol->token == 0 && global->definition->token == 0) {
        link_warning(link, symbol->input->name, LNK_SECOND_DEFINITION_IGNORED,
                     "%s is already defined in %s%s, so this definition is ignored", name, other,
                     detail);
    } else {
        link_error(link, symbol->input->name, LNK_DEFINED_TWICE, "%s is already defined in %s%s",
                   name, other, detail);
    }
}

/* Says whether symbol's copy of a COMDAT takes the place of the one already chosen. */
static bool comdat_wins(linker *link, const link_symbol *symbol)
{
    const chunk *ours = symbol->chunk;
    const chunk *theirs = symbol->global->definition->chunk;

    if (ours->selection == COMDAT_NO_DUPLICATES || theirs->selection == COMDAT_NO_DUPLICATES) {
        report_duplicate(link, symbol, "");
    } else if (ours->selection == COMDAT_LARGEST || theirs->selection == COMDAT_LARGEST) {
        return ours->size > theirs->size;
    } else if (ours->selection == COMDAT_SAME_SIZE && ours->size != theirs->size) {
        report_duplicate(link, symbol, ", with another size");
    } else if (ours->selection == COMDAT_EXACT_MATCH &&
               (ours->size != theirs->size || !span_equal(ours->data, theirs->data))) {
        report_duplicate(link, symbol, ", with other content");
    }
    return false;
}

static void define(linker *link, link_symbol *symbol)
{
    global_name *global = symbol->global;
    link_symbol *old = global->definition;

    if (old == NULL || (old->kind == SYMBOL_IN_CHUNK && old->chunk->is_discarded)) {
        global->definition = symbol;
    } else if (symbol->kind == SYMBOL_COMMON || old->kind == SYMBOL_COMMON) {
        if (old->kind == SYMBOL_COMMON &&
            (symbol->kind != SYMBOL_COMMON || symbol->value > old->value)) {
            global->definition = symbol;
        }
    } else if (is_comdat(old) && (is_comdat(symbol) ? comdat_wins(link, symbol)
                                                    : old->chunk->selection == COMDAT_ANY)) {
        discard(old->chunk);
        global->definition = symbol;
    } else if (is_comdat(symbol) && (is_comdat(old) || symbol->chunk->selection == COMDAT_ANY)) {
        discard(symbol->chunk);
    } else if (symbol->kind != SYMBOL_ABSOLUTE || old->kind != SYMBOL_ABSOLUTE ||
               symbol->value != old->value) {
        report_duplicate(link, symbol, "");
    }
}

static bool is_leader(const link_symbol *symbol)
{
    return symbol->kind == SYMBOL_IN_CHUNK && symbol->chunk->leader == symbol &&
           symbol->chunk->parent == NULL;
}

static void add_symbol(linker *link, link_symbol *symbol)
{
    global_name *global = intern_global(link, symbol->name);

    symbol->global = global;
    if (symbol->kind == SYMBOL_WEAK) {
        global->fallback = global->fallback != NULL ? global->fallback : symbol->fallback;
    } else if (symbol->kind == SYMBOL_UNDEFINED) {
        global->is_needed = true;
    } else if (symbol->kind != SYMBOL_IN_CHUNK || !symbol->chunk->is_discarded) {
        define(link, symbol);
    }
}

/* Leaders come first, so that the other symbols of a copy that loses define nothing. */
void add_symbols(linker *link, link_input *input)
{
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < input->symbol_count; i++) {
            link_symbol *symbol = &input->symbols[i];

            if (symbol->is_external && is_leader(symbol) == (round == 0)) {
                add_symbol(link, symbol);
            }
        }
    }
}

static void define_import(linker *link, const char *name, link_symbol *symbol, link_import *import)
{
    global_name *global = intern_global(link, name);

    symbol->name = name;
    if (global->definition == NULL) {
        global->definition = symbol;
        global->import = import;
    }
}

link_import *add_import(linker *link, dll_import entry, const char *library)
{
    link_import *import = LINK_NEW(link, link_import);
    const uint32_t size = entry.machine == MACHINE_X86 ? 4 : 8;

    *import = (link_import){
        .entry = entry,
        .library = library,
        .slot = make_chunk(link, ".idata$5", CHUNK_CONSTANT, size, (byte_span){0}, size),
    };
    define_import(link, link_format(link, "__imp_%s", entry.symbol), import->slot, import);
    if (!entry.is_data) {
        import->thunk = make_jump(link, (pe_machine)entry.machine, import->slot);
        define_import(link, entry.symbol, import->thunk, import);
    }
    LINK_PUSH(link, &link->imports, import);
    return import;
}
