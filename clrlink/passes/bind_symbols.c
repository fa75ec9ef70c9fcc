/* Defines the external symbols that no input defines outright: common ones, the C names of managed
 * functions and variables, weak ones, and those of the C runtime. */
#include "crt/crt.h"
#include "input/decorated.h"
#include "names/offers.h"
#include "names/symbols.h"
#include "passes/bind.h"

enum {
    COMMON_ALIGNMENT_LIMIT = 32,
    ALIGNMENT_POWER_LIMIT = 13,
    FALLBACK_LIMIT = 64,
};

static void allocate_common(linker *link, link_symbol *symbol)
{
    uint32_t alignment = 1;

    while (alignment < MIN_OF(symbol->value, COMMON_ALIGNMENT_LIMIT)) {
        alignment *= 2;
    }
    symbol->chunk =
        make_chunk(link, ".bss", CHUNK_VARIABLE, alignment, (byte_span){0}, symbol->value)->chunk;
    symbol->chunk->has_field_data = symbol->token != 0;
    symbol->kind = SYMBOL_IN_CHUNK;
    symbol->value = 0;
}

/* Request = symbol, ",", the alignment as a power of two */
static void align_common(linker *link, sourced_text request)
{
    const size_t length = strcspn(request.text, ",");
    const global_name *global = map_find_pointer(&link->globals, span_of(request.text, length));
    const char *number = request.text + length + (request.text[length] == ',');
    chunk *piece = global == NULL ? NULL : symbol_chunk(global->definition);
    uint64_t power = 0;

    if (!read_option_number(&number, ALIGNMENT_POWER_LIMIT, &power) || *number != '\0') {
        link_error(link, request.origin, LNK_BAD_DIRECTIVE,
                   "/ALIGNCOMM:%s does not have the form symbol,power", request.text);
    } else if (piece != NULL && coff_alignment(piece->characteristics) < 1U << power) {
        piece->characteristics =
            (piece->characteristics & ~SECTION_ALIGNMENT_MASK) | coff_alignment_flags(1U << power);
    }
}

/* A variable of IL's that has no data gets some when native code wants its address. */
static link_symbol *address_of_field(linker *link, md_token field)
{
    const signature decoded = decode_signature(link, field);
    const element_type element = sig_unmodified(&decoded.result)->element;
    const bool is_scalar = (element >= ELEMENT_BOOLEAN && element <= ELEMENT_R8) ||
                           element == ELEMENT_I || element == ELEMENT_U || element == ELEMENT_PTR ||
                           element == ELEMENT_FNPTR;

    if (row_info(link, field)->definition == NULL && is_scalar &&
        (member_flags(link, field) & FIELD_ATTR_LITERAL) == 0) {
        bind_to_data(link, field, make_chunk(link, ".data", CHUNK_VARIABLE, 8, (byte_span){0}, 8));
    }
    return symbol_target(row_info(link, field)->definition);
}

static link_symbol *find_managed_definition(linker *link, global_name *global)
{
    const input_row *offer =
        find_offer(link, native_offer_key(link, plain_c_name(global->name, link->machine)));

    if (offer == NULL) {
        return NULL;
    }

    const char *link_name = row_link_name(offer->input, offer->token);
    global->member = offer->input->merged[token_table(offer->token)][token_row(offer->token)];
    global->is_clrcall = link_name != NULL && name_is_clrcall(link_name);
    if (token_table(global->member) == TABLE_FIELD) {
        return address_of_field(link, global->member);
    }
    return global->is_clrcall || (member_flags(link, global->member) & METHOD_ATTR_STATIC) == 0
               ? NULL
               : make_native_entry(link, named_entry_target(link, global->member), global->name);
}

static link_symbol *resolve(linker *link, global_name *global, const global_name *start,
                            uint32_t depth);

static link_symbol *find_native_definition(linker *link, global_name *global,
                                           const global_name *start, uint32_t depth)
{
    static const char import_prefix[] = "__imp_";
    const global_name *inline_thunk =
        find_global(link, link_format(link, "__t2m@%s", global->name));

    if (inline_thunk != NULL && inline_thunk->definition != NULL) {
        return inline_thunk->definition;
    }
    if (!text_starts_with(global->name, import_prefix)) {
        return find_managed_definition(link, global);
    }

    link_symbol *local =
        resolve(link, intern_global(link, global->name + strlen(import_prefix)), start, depth + 1);
    return local == NULL ? NULL : make_pointer(link, local);
}

/* The search from start visits a name once, since its paths may form a cycle, or part and meet. */
static link_symbol *resolve(linker *link, global_name *global, const global_name *start,
                            uint32_t depth)
{
    const bool is_native = link->type == IMAGE_IJW && !name_is_managed(global->name);

    if (global->definition != NULL || global->visitor == start) {
        return global->definition;
    }
    if (depth > FALLBACK_LIMIT) {
        if (!link->is_stopped) {
            link_error(link, NULL, LNK_PAST_LIMIT,
                       "%s ends a chain of more than %d weak or alternate names", global->name,
                       FALLBACK_LIMIT);
        }
        link->is_stopped = true;
        return NULL;
    }
    global->visitor = start;
    if (is_native) {
        global->definition = find_native_definition(link, global, start, depth);
    }
    if (global->definition == NULL && global->fallback != NULL) {
        global_name *other = global->fallback->global;

        global->definition =
            other == NULL ? global->fallback : resolve(link, other, start, depth + 1);
        if (other != NULL && global->definition != NULL) {
            global->member = other->member;
            global->import = other->import;
        }
    }
    if (global->definition == NULL && !name_is_managed(global->name)) {
        global->definition = supply_symbol(link, global->name);
    }
    return global->definition;
}

/* /INCLUDE may name a managed global by its C name, which needs no native entry. */
static void bind_included_member(linker *link, global_name *global)
{
    const input_row *offer =
        find_offer(link, native_offer_key(link, plain_c_name(global->name, link->machine)));

    if (offer != NULL) {
        global->member = offer->input->merged[token_table(offer->token)][token_row(offer->token)];
    }
}

void bind_symbols(linker *link)
{
    for (size_t i = 0; i < link->globals.entries.count; i++) {
        const global_name *global = link->globals.entries.items[i].pointer;

        if (global->definition != NULL && global->definition->kind == SYMBOL_COMMON) {
            allocate_common(link, global->definition);
        }
    }
    for (size_t i = 0; i < link->options.common_alignments.count; i++) {
        align_common(link, link->options.common_alignments.items[i]);
    }
    supply_thread_constructors(link);
    supply_load_configuration(link);
    for (size_t i = 0; i < link->globals.entries.count; i++) {
        global_name *global = link->globals.entries.items[i].pointer;

        if (global->is_needed || global->fallback != NULL) {
            resolve(link, global, global, 0);
        }
    }
    for (size_t i = 0; i < link->options.included_symbols.count; i++) {
        global_name *global = find_global(link, link->options.included_symbols.items[i].text);

        if (global->definition == NULL && global->member == 0 &&
            strcmp(global->name, MODULE_CONSTRUCTOR_SYMBOL) != 0) {
            bind_included_member(link, global);
        }
    }
}
