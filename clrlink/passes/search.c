/* Searches the libraries, in order, for each symbol, type and method that no input defines. */
#include "crt/crt.h"
#include "input/decorated.h"
#include "names/offers.h"
#include "names/symbols.h"
#include "passes/load.h"

static bool is_defined(const linker *link, const char *name)
{
    const global_name *global = find_global(link, name);

    return global != NULL && global->definition != NULL;
}

/* Returns where a search of the libraries for name may start. */
static size_t first_library(const linker *link, const char *name)
{
    const map_entry *entry = map_find(&link->load.library_symbols, span_of_text(name));

    return entry == NULL ? link->libraries.count : (size_t)entry->number;
}

typedef const char *(*speller)(arena *memory, const char *name, pe_machine machine, uint32_t index);

/* The same for a name that each machine spells in its own ways. */
static size_t first_library_for_any(const linker *link, speller spell, const char *name)
{
    static const pe_machine machines[] = {MACHINE_UNKNOWN, MACHINE_X86};
    size_t first = link->libraries.count;
    arena scratch = {0};

    for (size_t i = 0; i < (link->load.has_x86_library ? 2U : 1U); i++) {
        const char *spelling = spell(&scratch, name, machines[i], 0);

        for (uint32_t next = 1; spelling != NULL && first != 0; next++) {
            const size_t found = is_defined(link, spelling) ? 0 : first_library(link, spelling);

            first = MIN_OF(first, found);
            spelling = spell(&scratch, name, machines[i], next);
        }
    }
    arena_destroy(&scratch);
    return first;
}

static bool pull_any_symbol(linker *link, const char *name)
{
    for (size_t i = first_library(link, name); i < link->libraries.count; i++) {
        if (pull_symbol(link, link->libraries.items[i], name)) {
            return true;
        }
    }
    return false;
}

/* Says whether the link has, or now gets, a managed definition for key. */
static bool satisfy_offer(linker *link, byte_span key)
{
    bool is_found = find_offer(link, key) != NULL;

    for (size_t i = 0; !is_found && i < link->libraries.count; i++) {
        is_found = pull_offer(link, link->libraries.items[i], key);
    }
    return is_found;
}

static bool satisfy_c_name(linker *link, const char *name)
{
    arena scratch = {0};
    bool is_found = find_c_symbol(link, name) != NULL;

    for (size_t i = is_found ? 0 : first_library_for_any(link, c_spelling, name);
         !is_found && i < link->libraries.count; i++) {
        link_library *library = link->libraries.items[i];
        const char *spelling = name;

        for (uint32_t j = 0; !is_found && spelling != NULL; j++) {
            spelling = c_spelling(&scratch, name, library->machine, j);
            is_found = spelling != NULL && pull_symbol(link, library, spelling);
        }
    }
    arena_destroy(&scratch);
    return is_found;
}

/* A managed call takes a managed definition if there is one, and else the native function. */
static void satisfy_managed_name(linker *link, const char *name)
{
    const char *plain = native_counterpart(link->memory, name, MACHINE_UNKNOWN, 0);

    if (is_defined(link, name) || pull_any_symbol(link, name) || plain == NULL ||
        (plain[0] != '?' &&
         find_offer(link, native_offer_key(link, span_of_text(plain))) != NULL)) {
        return;
    }
    if (wrapped_runtime_function(name) != NULL) {
        satisfy_c_name(link, wrapped_runtime_function(name));
        return;
    }
    for (size_t i = first_library_for_any(link, native_counterpart, name);
         !name_is_clrcall(name) && i < link->libraries.count; i++) {
        link_library *library = link->libraries.items[i];
        const char *native = plain;

        for (uint32_t j = 0; native != NULL; j++) {
            native = native_counterpart(link->memory, name, library->machine, j);
            if (native != NULL &&
                (is_defined(link, native) || pull_symbol(link, library, native))) {
                return;
            }
        }
    }
    if (plain[0] != '?') {
        satisfy_offer(link, native_offer_key(link, span_of_text(plain)));
    }
}

static void satisfy_symbol(linker *link, const global_name *global)
{
    static const char import_prefix[] = "__imp_";
    const char *name = global->name;

    if (name_is_managed(name)) {
        satisfy_managed_name(link, name);
        return;
    }

    const bool is_slot = text_starts_with(name, import_prefix);
    const char *bare = name + (is_slot ? strlen(import_prefix) : 0);
    const byte_span key = native_offer_key(link, plain_c_name(bare, link->machine));
    if (is_defined(link, link_format(link, "__t2m@%s", name)) ||
        (!is_slot && find_offer(link, key) != NULL) || pull_any_symbol(link, name) ||
        (is_slot && (is_defined(link, bare) || pull_any_symbol(link, bare))) ||
        satisfy_offer(link, key)) {
        return;
    }

    const global_name *fallback = global->fallback == NULL ? NULL : global->fallback->global;
    if (fallback != NULL && fallback->definition == NULL) {
        pull_any_symbol(link, fallback->name);
    }
}

/* In C++, a global declaration comes from a header, and a use of it has a symbol of its own. */
static void satisfy_declaration(linker *link, const link_input *input, md_token method)
{
    const metadata *md = input->md;
    const bool is_global = md_parent(md, method) == GLOBAL_TYPE_TOKEN;
    const char *link_name = row_link_name(input, method);

    if (link_name != NULL) {
        if (name_is_managed(link_name)) {
            satisfy_managed_name(link, link_name);
        } else if (!satisfy_offer(link, native_offer_key(link, span_of_text(link_name)))) {
            satisfy_c_name(link, link_name);
        }
        return;
    }
    if ((!is_global && satisfy_offer(link, method_offer_key(link, md, method, false))) ||
        input->is_from_cpp ||
        (md_value(md, COL_METHOD_DEF_Flags, method) & METHOD_ATTR_STATIC) == 0) {
        return;
    }
    if (!satisfy_offer(link, method_offer_key(link, md, method, true)) &&
        !satisfy_c_name(link, md_name(md, method))) {
        satisfy_offer(link, native_offer_key(link, span_of_text(md_name(md, method))));
    }
}

static void satisfy_metadata(linker *link, const link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_TYPE_REF); row++) {
        const md_token scope = md_reference(md, COL_TYPE_REF_ResolutionScope, row);

        if (token_table(scope) == TABLE_MODULE_REF || input_means_this_link(input, scope)) {
            satisfy_offer(link, type_offer_key(link, md, make_token(TABLE_TYPE_REF, row)));
        }
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        if (method_is_forward_reference(md, row)) {
            satisfy_declaration(link, input, make_token(TABLE_METHOD_DEF, row));
        }
    }
}

/* Microsoft's libraries have start-up code for each form of main. */
static void pull_start_up(linker *link)
{
    static const char *const forms[][2] = {
        {"?main@@$$HYMHP$01AP$AAVString@System@@@Z",
         "?mainCRTStartupStrArray@@$$FYMHP$01AP$AAVString@System@@@Z"},
        {"?main@@$$HYMHP$01EAPE$AAVString@System@@@Z",
         "?mainCRTStartupStrArray@@$$FYMHP$01EAPE$AAVString@System@@@Z"},
        {"?main@@$$HYMHXZ", "?mainCRTStartup@@$$FYMHXZ"},
        {"?main@@$$HYMHHPAPAD@Z", "?mainCRTStartup@@$$FYMHXZ"},
        {"main", "mainCRTStartup"},
        {"_main", "_mainCRTStartup"},
        {"wmain", "wmainCRTStartup"},
        {"_wmain", "_wmainCRTStartup"},
        {"WinMain", "WinMainCRTStartup"},
        {"_WinMain@16", "_WinMainCRTStartup"},
        {"wWinMain", "wWinMainCRTStartup"},
        {"_wWinMain@16", "_wWinMainCRTStartup"},
    };
    const link_options *options = &link->options;

    if (options->entry != NULL) {
        const byte_span key = native_offer_key(link, span_of_text(options->entry));

        if (strchr(options->entry, '.') == NULL && !satisfy_offer(link, key)) {
            satisfy_c_name(link, options->entry);
        }
        return;
    }
    for (size_t i = 0; i < COUNT_OF(forms) && !options->is_dll && !options->is_module; i++) {
        if (is_defined(link, forms[i][0]) && !is_defined(link, forms[i][1])) {
            pull_any_symbol(link, forms[i][1]);
        }
    }
}

/* A new library may define what earlier ones did not, and a new input may need a name that was only
 * a weak reference before; either starts the walk over the symbols again. */
bool search_libraries(linker *link, load_progress *progress)
{
    const size_t before = link->inputs.count + link->imports.count;

    if (link->libraries.count == 0) {
        return false;
    }
    if (progress->libraries != link->libraries.count) {
        progress->libraries = link->libraries.count;
        progress->inputs = 0;
    }
    for (size_t next = 0;
         next < link->globals.entries.count || progress->inputs < link->managed_inputs.count;) {
        if (next == link->globals.entries.count) {
            satisfy_metadata(link, link->managed_inputs.items[progress->inputs++]);
            continue;
        }

        const global_name *global = link->globals.entries.items[next++].pointer;
        if (global->is_needed && global->definition == NULL) {
            satisfy_symbol(link, global);
        }
    }
    pull_start_up(link);
    return link->inputs.count + link->imports.count != before;
}
