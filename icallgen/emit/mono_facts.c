/* Writes the tables of facts with which generated code checks the assemblies that Mono loads. */
#include <stdlib.h>

#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"

typedef const metadata clr_mono_image;

static uint32_t clr_mono_rows(const metadata *md, int table)
{
    return md_row_count(md, (table_id)table);
}

/* Mono counts the padding after a constant's type as a column. */
static uint32_t clr_mono_cell(const metadata *md, int table, uint32_t row, uint32_t column)
{
    column -= table == TABLE_CONSTANT && column != 0;
    return row > ROW_LIMIT ? 0 : md_value(md, table_first_column((table_id)table) + column, row);
}

static const char *clr_mono_string(const metadata *md, uint32_t index)
{
    return md_string_at(md, index);
}

static const uint8_t *clr_mono_blob(const metadata *md, uint32_t index, uint32_t *size)
{
    byte_span blob = {0};

    *size = heap_entry(md->blobs, index, &blob) ? (uint32_t)blob.size : 0;
    return blob.bytes;
}

#include "icallgen/emit/text/mono_facts.h"

typedef struct {
    const char *subject;
    const char *value;
    int32_t slot;
} mono_fact;

typedef struct {
    job *run;
    const cli_module *module;
    VECTOR(mono_fact) facts;
    int32_t slot; /* For the next fact. */
} assembly_facts;

typedef struct {
    job *run;
    VECTOR(assembly_facts *) assemblies;
    hash_map described; /* By type definition. */
} fact_collector;

static void add_fact(void *context, const char *subject, const char *value, int is_optional)
{
    assembly_facts *assembly = context;
    job *run = assembly->run;
    const mono_fact fact = {job_check(run, arena_copy_text(&run->memory, subject)),
                            job_check(run, arena_copy_text(&run->memory, value)), assembly->slot};

    (void)is_optional;
    run->is_out_of_memory |= !VECTOR_PUSH(&run->memory, &assembly->facts, fact);
}

/* Returns NULL if memory ran out. */
static assembly_facts *facts_of(fact_collector *state, const cli_module *module)
{
    for (size_t i = 0; i < state->assemblies.count; i++) {
        if (state->assemblies.items[i]->module == module) {
            return state->assemblies.items[i];
        }
    }

    assembly_facts *assembly = ARENA_NEW(&state->run->memory, assembly_facts);
    if (assembly == NULL || !VECTOR_PUSH(&state->run->memory, &state->assemblies, assembly)) {
        return NULL;
    }
    *assembly = (assembly_facts){.run = state->run, .module = module, .slot = -1};
    return assembly;
}

/* The framework is Mono's own, and need not be the one that icallgen was shown. A fixed buffer's
 * type is described with its field. */
static clr_status describe_type(fact_collector *state, const cli_type *type)
{
    job *run = state->run;
    const cli_module *module = type->module;
    bool is_new = false;

    if ((module != run->module &&
         (assembly_name_is_framework(module->name) || module->assembly != module)) ||
        strstr(type->name, "__FixedBuffer") != NULL) {
        return CLR_OK;
    }

    assembly_facts *assembly = facts_of(state, module);
    TRY(allocated(assembly != NULL &&
                      map_insert(&run->memory, &state->described,
                                 span_of(&type->definition, sizeof type->definition),
                                 &is_new) != NULL,
                  &run->error));
    if (is_new) {
        clr_mono_describe_type(module->md, token_row(type->token), add_fact, assembly);
    }
    return CLR_OK;
}

static clr_status collect_facts(fact_collector *state, call_direction direction)
{
    job *run = state->run;
    const method_vector *methods = direction == CALLS_OUT ? &run->calls : &run->typed_calls;
    const icall_shapes *reached = direction == CALLS_OUT ? &run->shapes : &run->typed_shapes;
    const size_t layout_count =
        direction == CALLS_OUT ? run->internal_layout_count : reached->layouts.count;
    const metadata *md = run->module->md;
    assembly_facts *own = facts_of(state, run->module);

    TRY(allocated(own != NULL, &run->error));
    for (size_t i = 0; i < methods->count; i++) {
        const md_token method = methods->items[i].token;

        own->slot = direction == CALLS_IN ? (int32_t)i : -1;
        if (methods->items[i].role != ROLE_COM) {
            clr_mono_describe_method(md, token_row(md_parent(md, method)), token_row(method),
                                     add_fact, own);
        }
    }
    own->slot = -1;
    for (size_t i = 0; i < layout_count; i++) {
        TRY(describe_type(state, reached->layouts.items[i]->type));
    }
    for (size_t i = 0; direction == CALLS_OUT && i < run->marshalling.types.count; i++) {
        TRY(describe_type(state, run->marshalling.types.items[i]));
    }
    return CLR_OK;
}

static int compare_facts(const void *left, const void *right)
{
    const mono_fact *a = left;
    const mono_fact *b = right;
    const int order = strcmp(a->subject, b->subject);

    return order != 0 ? order : strcmp(a->value, b->value);
}

static void emit_fact_table(buffer *output, const char *name, size_t number,
                            assembly_facts *assembly)
{
    qsort(assembly->facts.items, assembly->facts.count, sizeof(mono_fact), compare_facts);
    buffer_format(output, "static const clr_mono_fact %s_%zu[] = {\n", name, number);
    for (size_t i = 0; i < assembly->facts.count; i++) {
        buffer_put_text(output, "    {");
        c_put_string(output, assembly->facts.items[i].subject);
        buffer_put_text(output, ", ");
        c_put_string(output, assembly->facts.items[i].value);
        buffer_format(output, ", %d},\n", assembly->facts.items[i].slot);
    }
    buffer_put_text(output, "};\n\n");
}

clr_status emit_mono_facts(buffer *output, job *run, call_direction direction, const char *name,
                           size_t *assembly_count)
{
    const char *methods =
        direction == CALLS_OUT ? "CLR_MONO_INTERNAL_CALLS" : "CLR_MONO_ALL_METHODS";
    fact_collector state = {.run = run};

    TRY(collect_facts(&state, direction));
    for (size_t i = 0; i < state.assemblies.count; i++) {
        if (state.assemblies.items[i]->facts.count != 0) {
            emit_fact_table(output, name, i, state.assemblies.items[i]);
        }
    }
    buffer_format(output, "static const clr_mono_assembly %s[] = {\n", name);
    for (size_t i = 0; i < state.assemblies.count; i++) {
        const assembly_facts *assembly = state.assemblies.items[i];

        buffer_put_text(output, "    {");
        c_put_string(output, assembly->module->name);
        buffer_format(output, ", %s, %zu, %s},\n",
                      assembly->facts.count != 0 ? job_format(run, "%s_%zu", name, i) : "NULL",
                      assembly->facts.count, i == 0 ? methods : "CLR_MONO_NO_METHODS");
    }
    buffer_put_text(output, "};\n\n");
    *assembly_count = state.assemblies.count;
    return CLR_OK;
}
