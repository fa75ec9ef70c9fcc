/* Finds the calls by which code asks the runtime for a type, an assembly or a resource by name.
 *
 * After a merge such a name may be out of date. A literal that is used for nothing else is changed.
 * Any other name is changed as the program runs, by a wrapper, so that the same text still prints
 * and compares as it did. */
#include "behaviour/lookups.h"

#include "behaviour/behaviour.h"
#include "merge/merge.h"
#include "merge/signatures.h"
#include "resources/resources.h"

#define REFLECTION "System.Reflection"

typedef struct {
    const char *name_space;
    const char *type;
    const char *method;
    lookup_kind kind;
    element_type first_parameter; /* It tells overloads apart; ELEMENT_END if there is none. */
    int name;                     /* Counted among the parameters, with -1 for "this". */
    int scope;
} lookup_method;

enum {
    THIS = -1,
    NONE = -2,
};

static const lookup_method lookup_methods[] = {
    {"System", "Type", "GetType", LOOKUP_TYPE, ELEMENT_STRING, 0, NONE},
    {REFLECTION, "Assembly", "GetType", LOOKUP_TYPE_IN_ASSEMBLY, ELEMENT_STRING, 0, THIS},
    {REFLECTION, "Module", "GetType", LOOKUP_TYPE_IN_ASSEMBLY, ELEMENT_STRING, 0, THIS},
    {REFLECTION, "Assembly", "CreateInstance", LOOKUP_TYPE_IN_ASSEMBLY, ELEMENT_STRING, 0, THIS},
    {"System", "Activator", "CreateInstance", LOOKUP_TYPE_BY_ASSEMBLY_NAME, ELEMENT_STRING, 1, 0},
    {"System", "AppDomain", "CreateInstance", LOOKUP_TYPE_BY_ASSEMBLY_NAME, ELEMENT_STRING, 1, 0},
    {"System", "AppDomain", "CreateInstanceAndUnwrap", LOOKUP_TYPE_BY_ASSEMBLY_NAME, ELEMENT_STRING,
     1, 0},
    {"System.ComponentModel", "TypeConverterAttribute", ".ctor", LOOKUP_TYPE_LATER, ELEMENT_STRING,
     0, NONE},
    {"System.ComponentModel", "EditorAttribute", ".ctor", LOOKUP_TYPE_LATER, ELEMENT_STRING, 0,
     NONE},
    {"System.ComponentModel", "DesignerAttribute", ".ctor", LOOKUP_TYPE_LATER, ELEMENT_STRING, 0,
     NONE},
    {REFLECTION, "Assembly", "Load", LOOKUP_ASSEMBLY, ELEMENT_STRING, 0, NONE},
    {REFLECTION, "Assembly", "Load", LOOKUP_ASSEMBLY, ELEMENT_CLASS, 0, NONE},
    {REFLECTION, "Assembly", "LoadWithPartialName", LOOKUP_ASSEMBLY, ELEMENT_STRING, 0, NONE},
    {"System", "AppDomain", "Load", LOOKUP_ASSEMBLY, ELEMENT_STRING, 0, NONE},
    {"System", "AppDomain", "Load", LOOKUP_ASSEMBLY, ELEMENT_CLASS, 0, NONE},
    {"System.Runtime.Loader", "AssemblyLoadContext", "LoadFromAssemblyName", LOOKUP_ASSEMBLY,
     ELEMENT_CLASS, 0, NONE},
    {"System.Runtime.InteropServices", "NativeLibrary", "SetDllImportResolver", LOOKUP_RESOLVER,
     ELEMENT_CLASS, NONE, 0},
    {REFLECTION, "Assembly", "GetManifestResourceStream", LOOKUP_RESOURCE, ELEMENT_STRING, 0, THIS},
    {REFLECTION, "Assembly", "GetManifestResourceInfo", LOOKUP_RESOURCE, ELEMENT_STRING, 0, THIS},
    {"System.Resources", "ResourceManager", ".ctor", LOOKUP_RESOURCE_SET, ELEMENT_STRING, 0, 1},
    {REFLECTION, "Assembly", "GetManifestResourceStream", LOOKUP_RESOURCE_OF_TYPE, ELEMENT_CLASS, 1,
     0},
    {"System.Drawing", "Bitmap", ".ctor", LOOKUP_RESOURCE_OF_TYPE, ELEMENT_CLASS, 1, 0},
    {"System.Drawing", "Icon", ".ctor", LOOKUP_RESOURCE_OF_TYPE, ELEMENT_CLASS, 1, 0},
    {"System.Windows.Forms", "Cursor", ".ctor", LOOKUP_RESOURCE_OF_TYPE, ELEMENT_CLASS, 1, 0},
    {REFLECTION, "Assembly", "GetManifestResourceNames", LOOKUP_RESOURCE_NAMES, ELEMENT_END, NONE,
     THIS},
};

/* It stands for all the methods that reads_assembly_attributes accepts. */
static const lookup_method attribute_reader = {
    .kind = LOOKUP_ATTRIBUTES, .name = NONE, .scope = NONE};

typedef struct {
    lookup_state state;
    const lookup_method **methods; /* By merged MemberRef row. */
    uint32_t reference_count;
} lookup_search;

static bool fits(linker *link, md_token member, const lookup_method *method)
{
    const signature called = decode_signature(link, member);
    const bool is_static =
        method->kind == LOOKUP_TYPE || method->kind == LOOKUP_RESOLVER ||
        (method->kind == LOOKUP_ASSEMBLY && strcmp(method->type, "Assembly") == 0) ||
        strcmp(method->type, "Activator") == 0;

    for (uint32_t i = 0; i <= called.count; i++) {
        if (!is_writable_type(i == called.count ? &called.result : &called.items[i])) {
            return false;
        }
    }
    return called.has_this != is_static && called.generic_count == 0 &&
           (int)called.count > MAX_OF(method->name, method->scope) &&
           (called.count == 0 ? ELEMENT_END : called.items[0].element) == method->first_parameter &&
           (method->name == NONE || method->kind == LOOKUP_ASSEMBLY ||
            called.items[method->name].element == ELEMENT_STRING);
}

static bool find_lookup_methods(lookup_search *search)
{
    linker *link = search->state.link;
    bool has_any = false;

    search->reference_count = builder_row_count(&link->md, TABLE_MEMBER_REF);
    search->methods = LINK_ARRAY(link, const lookup_method *, (size_t)search->reference_count + 1);
    for (uint32_t row = 1; row <= search->reference_count; row++) {
        const md_token member = make_token(TABLE_MEMBER_REF, row);

        if (reads_assembly_attributes(link, member)) {
            search->methods[row] = &attribute_reader;
            has_any = true;
        }
        for (size_t i = 0; i < COUNT_OF(lookup_methods) &&
                           token_table(cell(link, COL_MEMBER_REF_Class, member)) == TABLE_TYPE_REF;
             i++) {
            const lookup_method *method = &lookup_methods[i];

            if (is_outside_member(link, member, method->name_space, method->type, method->method) &&
                fits(link, member, method)) {
                search->methods[row] = method;
                has_any = true;
            }
        }
    }
    return has_any;
}

static const lookup_method *method_of(const lookup_search *search, const relocation *fix)
{
    md_token callee = fix != NULL && fix->is_token ? fix->token : 0;

    if (token_table(callee) == TABLE_METHOD_SPEC) {
        callee = cell(search->state.link, COL_METHOD_SPEC_Method, callee);
    }
    return token_table(callee) == TABLE_MEMBER_REF && token_row(callee) <= search->reference_count
               ? search->methods[token_row(callee)]
               : NULL;
}

static void note_sight(lookup_state *state, uint32_t unit, traced_value value)
{
    if ((value.kind == TRACED_TYPE || value.kind == TRACED_ASSEMBLY) && value.home != NULL &&
        value.home->unit != unit && state->has_clash[value.home->unit]) {
        state->sees_others[unit] = true;
    }
}

static void see_value(void *context, const method_code *code, traced_value value)
{
    note_sight(&((lookup_search *)context)->state, code->input->unit, value);
}

/* Returns the input that defines a method which is called, or NULL. */
static const link_input *callee_home(const linker *link, md_token callee)
{
    callee = token_table(callee) == TABLE_METHOD_SPEC ? cell(link, COL_METHOD_SPEC_Method, callee)
                                                      : callee;
    return row_info(link, token_table(callee) == TABLE_METHOD_DEF
                              ? callee
                              : local_definition(link, cell(link, COL_MEMBER_REF_Class, callee)))
        ->input;
}

static void see_call(void *context, const traced_call *call)
{
    lookup_search *search = context;
    linker *link = search->state.link;
    const lookup_method *method = method_of(search, call->callee);
    const link_input *home = call->callee == NULL ? NULL : callee_home(link, call->callee->token);

    for (size_t i = 0; home != NULL && i < TRACED_ARGUMENT_LIMIT; i++) {
        note_sight(&search->state, home->unit, call->arguments[i]);
    }
    if (method == NULL) {
        return;
    }
    const int first = method != &attribute_reader &&
                      decode_signature(link, call->callee->token).has_this &&
                      call->opcode != IL_NEWOBJ;
    lookup site = {.kind = method->kind,
                   .call = *call,
                   .name = method->name == NONE ? NO_ARGUMENT : first + method->name,
                   .scope = method->scope == NONE ? NO_ARGUMENT : first + method->scope};
    const traced_value name = lookup_argument(&site, site.name);

    site.text = name.literal == NULL ? NULL : literal_text(link, call->input, name.literal);
    LINK_PUSH(link, &search->state.lookups, site);
}

static void ignore_call(void *context, const traced_call *call)
{
    (void)context;
    (void)call;
}

/* Learns what static readonly fields hold, before any method that reads them is traced. */
static void trace_initialisers(lookup_search *search, hash_map *fields)
{
    linker *link = search->state.link;
    const trace_listener listener = {ignore_call, see_value, search, fields};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        for (method_code code = {.link = link, .input = link->managed_inputs.items[i]};
             next_method_code(&code);) {
            if (strcmp(md_name(code.input->md, code.method), ".cctor") == 0) {
                trace_method(&code, &listener);
            }
        }
    }
}

static bool makes_lookup(const lookup_search *search, const chunk *piece)
{
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        if (method_of(search, &piece->relocations[i]) != NULL) {
            return true;
        }
    }
    return false;
}

bool change_name(linker *link, const lookup *site, const char *text)
{
    const traced_value name = lookup_argument(site, site->name);

    if (name.kind == TRACED_LITERAL && !name.is_shared) {
        settle_literal(link, name.literal, text);
    }
    return name.kind == TRACED_LITERAL && !name.is_shared;
}

const char *find_change(const name_changes *changes, const char *name)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (strcmp(changes->items[i].from, name) == 0) {
            return changes->items[i].to;
        }
    }
    return NULL;
}

void visit_literals(linker *link, link_input *input, literal_filter wanted, literal_visitor visit,
                    void *context)
{
    for (method_code code = {.link = link, .input = input}; next_method_code(&code);) {
        for (uint32_t i = 0; i < code.piece->relocation_count; i++) {
            relocation *fix = &code.piece->relocations[i];
            byte_span utf16 = {0};

            if (!fix->is_token || token_table(fix->token) != TABLE_USER_STRING || fix->is_settled ||
                md_user_string(input->md, fix->token, &utf16, NULL) != CLR_OK ||
                (wanted != NULL && !wanted(utf16))) {
                continue;
            }
            const char *text = literal_text(link, input, fix);

            if (text != NULL) {
                visit(context, (input_row){input, code.method}, fix, text);
            }
        }
    }
}

void redirect_lookups(linker *link)
{
    const bool has_clashes = link->managed_resources.clashing_names.entries.count != 0;
    lookup_search search = {
        .state = {.link = link, .wrappers.link = link, .unit_limit = link->inputs.count + 1}};
    hash_map fields = {0};
    const trace_listener listener = {see_call, see_value, &search, &fields};
    lookup_state *state = &search.state;

    if (!has_lost_assemblies(link) && link->merge.renamed_types.count == 0) {
        return;
    }
    state->has_clash = LINK_ARRAY(link, bool, state->unit_limit);
    state->sees_others = LINK_ARRAY(link, bool, state->unit_limit);
    for (size_t i = 0; i < link->managed_resources.all.count; i++) {
        const managed_resource *resource = &link->managed_resources.all.items[i];

        if (resource->own_name != NULL && map_find(&link->managed_resources.clashing_names,
                                                   span_of_text(resource->own_name)) != NULL) {
            state->has_clash[resource_unit(resource)] = true;
        }
    }
    const bool has_lookups = find_lookup_methods(&search);

    if (has_lookups) {
        trace_initialisers(&search, &fields);
    }
    for (size_t i = 0; i < link->managed_inputs.count && has_lookups; i++) {
        for (method_code code = {.link = link, .input = link->managed_inputs.items[i]};
             next_method_code(&code);) {
            if (has_clashes || makes_lookup(&search, code.piece)) {
                trace_method(&code, &listener);
            }
        }
    }
    redirect_assembly_lookups(state);
    redirect_type_lookups(state);
    redirect_resource_lookups(state);
}
