/* The module constructor. Microsoft's walks the initialiser tables at run time; this one calls each
 * entry directly, in the order that the tables would have. */
#include <stdlib.h>

#include "crt/crt.h"
#include "crt/transitions.h"
#include "merge/order.h"
#include "names/symbols.h"

/* The tables of functions, in the order in which they run. */
typedef enum {
    VTABLE_INITIALISERS,
    C_INITIALISERS,
    CPP_INITIALISERS,
    GCC_CONSTRUCTORS, /* This one runs backwards. */
    PROCESS_INITIALISERS,
    DOMAIN_INITIALISERS, /* Only these run once for each domain. */
    GCC_DESTRUCTORS,
    PRE_TERMINATORS,
    TERMINATORS,
} function_table;

static const char *const tables[] = {
    [VTABLE_INITIALISERS] = ".CRTVT$",  [C_INITIALISERS] = ".CRT$XI",
    [CPP_INITIALISERS] = ".CRT$XC",     [GCC_CONSTRUCTORS] = ".ctors",
    [PROCESS_INITIALISERS] = ".CRTMP$", [DOMAIN_INITIALISERS] = ".CRTMA$",
    [GCC_DESTRUCTORS] = ".dtors",       [PRE_TERMINATORS] = ".CRT$XP",
    [TERMINATORS] = ".CRT$XT",
};

typedef struct {
    const chunk *piece;
    const relocation *slot;
    function_table table;
} initialiser;

typedef VECTOR(initialiser) initialiser_list;

static void gather_table(linker *link, const chunk *piece, initialiser_list *list)
{
    for (function_table table = 0; table < COUNT_OF(tables); table++) {
        if (!text_starts_with(piece->section, tables[table])) {
            continue;
        }
        for (uint32_t i = 0; i < piece->relocation_count; i++) {
            LINK_PUSH(link, list, (initialiser){piece, &piece->relocations[i], table});
        }
    }
}

static int compare_places(const initialiser *a, const initialiser *b)
{
    const int by_name = strcmp(a->piece->section, b->piece->section);

    if (by_name != 0) {
        return by_name;
    }
    if (a->piece->input != b->piece->input) {
        return a->piece->input->number < b->piece->input->number ? -1 : 1;
    }
    if (a->piece != b->piece) {
        return a->piece < b->piece ? -1 : 1;
    }
    return (a->slot->offset > b->slot->offset) - (a->slot->offset < b->slot->offset);
}

static int compare_initialisers(const void *first, const void *second)
{
    const initialiser *a = first;
    const initialiser *b = second;

    if (a->table != b->table) {
        return a->table < b->table ? -1 : 1;
    }
    return a->table == GCC_CONSTRUCTORS ? compare_places(b, a) : compare_places(a, b);
}

static initialiser_list gather_initialisers(linker *link)
{
    const global_name *supplied = find_global(link, MODULE_CONSTRUCTOR_SYMBOL);
    initialiser_list list = {0};

    if (link->kind == OUTPUT_OBJECT || (supplied != NULL && supplied->definition != NULL)) {
        return list;
    }
    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        for (uint32_t j = 0; j < input->chunk_count && input->kind <= INPUT_MANAGED_OBJECT; j++) {
            if (input->chunks[j].is_live) {
                gather_table(link, &input->chunks[j], &list);
            }
        }
    }
    if (list.count > 1) {
        qsort(list.items, list.count, sizeof *list.items, compare_initialisers);
    }
    return list;
}

static md_token native_initialiser(linker *link, const initialiser *entry, size_t index)
{
    chunk *code = symbol_chunk(entry->slot->symbol);
    byte_span addend = {0};

    if (code == NULL || !span_slice(entry->piece->data, entry->slot->offset, 4, &addend)) {
        return 0;
    }

    const md_token method = add_global_method(link, link_format(link, "<crt>initialiser%zu", index),
                                              make_signature(link, "sv"));
    const uint32_t offset = symbol_target(entry->slot->symbol)->value + load_u32(addend.bytes);
    bind_to_code(link, method, make_symbol(link, code, offset), "_");
    return method;
}

static void emit_initialiser(il_writer *writer, const initialiser *entry, size_t index)
{
    linker *link = writer->link;
    const md_token method = entry->slot->is_token ? final_row(link, entry->slot->token)
                                                  : native_initialiser(link, entry, index);

    if (method == 0) {
        return;
    }

    const signature called = member_signature(link, method) == 0
                                 ? (signature){.convention = CONVENTION_FIELD}
                                 : decode_signature(link, method);
    if (!convention_is_method(called.convention) || called.count != 0 || called.has_this) {
        link_error(link, entry->piece->input->name, LNK_BAD_INPUT,
                   "the initialiser table %s holds %s, which is not a function without parameters",
                   entry->piece->section, describe_row(link, method));
        return;
    }
    emit_with(writer, IL_CALL, method);
    if (sig_unmodified(&called.result)->element != ELEMENT_VOID) {
        emit(writer, IL_POP);
    }
}

static bool has_entries(const initialiser_list *list, function_table first, function_table last)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].table >= first && list->items[i].table <= last) {
            return true;
        }
    }
    return false;
}

static void emit_entries(il_writer *writer, const initialiser_list *list, function_table first,
                         function_table last)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].table >= first && list->items[i].table <= last) {
            emit_initialiser(writer, &list->items[i], i);
        }
    }
}

/* Appends code that registers a method, called name, which runs those tables at exit. */
static void emit_entries_at_exit(il_writer *writer, const initialiser_list *list,
                                 function_table first, function_table last, const char *name)
{
    linker *link = writer->link;

    if (!has_entries(list, first, last)) {
        return;
    }

    const md_token method = add_global_method(link, name, make_signature(link, "sv"));
    il_writer runner = emit_begin(link, method, 0, 1);
    emit_entries(&runner, list, first, last);
    emit_end(&runner);
    emit_call_at_exit(writer, method);
}

/* Windows tells an image only of the threads that start after it has been loaded. */
static void emit_thread_constructors(il_writer *writer)
{
    linker *link = writer->link;

    if (link->crt.thread_constructors != NULL) {
        const md_token method =
            add_global_method(link, "<crt>construct_thread_locals", make_signature(link, "sv"));

        bind_to_code(link, method, link->crt.thread_constructors, "_");
        emit_with(writer, IL_CALL, method);
    }
}

/* Data in the image belongs to the process, so a flag there outlasts any domain.
 *
 * What is registered first runs last. Microsoft's terminators follow every function that atexit was
 * given, and MinGW's destructors precede those that the initialisers gave it. */
static void emit_tables(il_writer *writer, const initialiser_list *list)
{
    linker *link = writer->link;

    if (has_entries(list, VTABLE_INITIALISERS, PROCESS_INITIALISERS) ||
        has_entries(list, GCC_DESTRUCTORS, TERMINATORS)) {
        const md_token flag =
            add_global_field(link, "<crt>is_process_initialised", make_signature(link, "f4"));

        bind_to_data(link, flag, make_chunk(link, ".data", CHUNK_VARIABLE, 4, (byte_span){0}, 4));
        emit_with(writer, IL_LDSFLD, flag);

        const size_t done = emit_branch(writer, IL_BRTRUE);
        emit(writer, IL_LDC_I4_1);
        emit_with(writer, IL_STSFLD, flag);
        emit_entries_at_exit(writer, list, PRE_TERMINATORS, TERMINATORS, "<crt>terminators");
        emit_entries(writer, list, VTABLE_INITIALISERS, PROCESS_INITIALISERS);
        emit_entries_at_exit(writer, list, GCC_DESTRUCTORS, GCC_DESTRUCTORS, "<crt>destructors");
        emit_land(writer, done);
    }
    emit_thread_constructors(writer);
    emit_entries(writer, list, DOMAIN_INITIALISERS, DOMAIN_INITIALISERS);
}

/* Makes an input's constructor an ordinary function, and calls it. */
static void emit_own_constructor(il_writer *writer, size_t index)
{
    linker *link = writer->link;
    const md_token method = link->merge.module_constructors.items[index];
    const char *name = link_format(link, "<crt>constructor_of_%s_%zu", link->assembly_name, index);

    builder_set(&link->md, COL_METHOD_DEF_Name, method, add_text(link, name));
    builder_set(&link->md, COL_METHOD_DEF_Flags, method, ACCESS_PRIVATE | METHOD_ATTR_STATIC);
    emit_with(writer, IL_CALL, method);
}

/* A library is ready before its users. The tables belong to unit 0, and run before its
 * constructors. */
static void emit_in_order(il_writer *writer, const initialiser_list *list)
{
    linker *link = writer->link;
    link_input **order = inputs_in_dependency_order(link);
    u32_vector *by_input = LINK_ARRAY(link, u32_vector, link->inputs.count + 1);
    bool has_run_tables = false;

    for (uint32_t i = 0; i < link->merge.module_constructors.count; i++) {
        LINK_PUSH(
            link,
            &by_input[row_info(link, link->merge.module_constructors.items[i])->input->number], i);
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const u32_vector *own = &by_input[order[i]->number];

        if (order[i]->unit == 0 && own->count != 0 && !has_run_tables) {
            emit_tables(writer, list);
            has_run_tables = true;
        }
        for (size_t j = 0; j < own->count; j++) {
            emit_own_constructor(writer, own->items[j]);
        }
    }
    if (!has_run_tables) {
        emit_tables(writer, list);
    }
}

void add_module_constructor(linker *link)
{
    const initialiser_list list = gather_initialisers(link);
    const size_t count = link->merge.module_constructors.count;

    if (list.count == 0 && count <= 1 && link->crt.thread_constructors == NULL) {
        return;
    }

    const md_token method = add_global_method(link, ".cctor", make_signature(link, "sv"));
    il_writer writer = emit_begin(link, method, 0, 1);
    builder_set(&link->md, COL_METHOD_DEF_Flags, method,
                ACCESS_PRIVATE | METHOD_ATTR_STATIC | METHOD_ATTR_SPECIAL_NAME |
                    METHOD_ATTR_RT_SPECIAL_NAME);
    row_info(link, method)->is_root = true;

    emit_in_order(&writer, &list);
    emit_end(&writer);
}
