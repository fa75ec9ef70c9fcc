/* Writes the dispatcher and the table for clrkit's engine. See <clrkit/icall.h>. */
#include <stdlib.h>

#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "types/icall_binding.h"

enum {
    ROWS_PER_BLOCK = 32,
    ITEMS_PER_LINE = 8,
    CASES_PER_SWITCH = 1024, /* Clang's time for one switch grows faster than its cases do. */
};

typedef struct {
    const job_method *call;
    uint64_t identity;
    uint32_t number;
} slot;

typedef struct {
    job *run;
    buffer *output;
    const char *name;
    VECTOR(slot) slots;
} table_writer;

static void emit_invoker(table_writer *state, const job_method *call)
{
    const icall_signature *shape = &call->shape;
    buffer *output = state->output;

    PUT_TEXTS(output, "static void ", state->name, "_invoke_");
    buffer_put_number(output, call->function_type_number, 10, 0);
    buffer_put_text(output, "(clr_icall_function function, clr_thread *thread,\n"
                            "    void *const *arguments, void *result)\n{\n");
    buffer_put_text(output, shape->count == 0 ? "    (void)arguments;\n" : "");
    if (value_is_void(shape->result)) {
        buffer_put_text(output, "    (void)result;\n    ");
    } else {
        buffer_put_text(output, "    *(");
        c_put_type(output, state->run, shape->result);
        buffer_put_text(output, "*)result = ");
    }
    PUT_TEXTS(output, "((", call->function_type, ")function)(thread");
    for (uint32_t i = 0; i < shape->count; i++) {
        buffer_put_text(output, ",\n        *(");
        c_put_type(output, state->run, shape->parameters[i]);
        buffer_put_text(output, "*)arguments[");
        buffer_put_number(output, i, 10, 0);
        buffer_put_char(output, ']');
    }
    buffer_put_text(output, ");\n}\n\n");
}

/* Gives each call a slot, in the order of their rows, and writes an invoker for each signature. */
static clr_status assign_slots(table_writer *state)
{
    job *run = state->run;
    uint32_t invoker_count = 0; /* Function types are numbered in this order too. */

    TRY(allocated(VECTOR_RESERVE(&run->memory, &state->slots, run->calls.count), &run->error));
    for (size_t i = 0; i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];
        slot next = {.call = call,
                     .identity = icall_identity(run->module->md, call->token, &call->decoded),
                     .number = (uint32_t)state->slots.count};

        if (call_has_code(call) && call->function_type_number == invoker_count) {
            emit_invoker(state, call);
            invoker_count++;
            job_drain(run, state->output);
        }
        TRY(allocated(call->role == ROLE_COM || VECTOR_PUSH(&run->memory, &state->slots, next),
                      &run->error));
    }
    return CLR_OK;
}

static void emit_switch(table_writer *state, const char *suffix, size_t first)
{
    buffer *output = state->output;

    buffer_format(output,
                  "static clr_icall_function %s_function_of_slot%s(int32_t slot)\n{\n"
                  "    switch (slot) {\n",
                  state->name, suffix);
    for (size_t i = first; i < MIN_OF(first + CASES_PER_SWITCH, state->slots.count); i++) {
        const job_method *call = state->slots.items[i].call;

        if (call_has_code(call)) {
            buffer_put_text(output, "    case ");
            buffer_put_number(output, i, 10, 0);
            buffer_put_text(output, ": return (clr_icall_function)");
            buffer_put_text(output, call->symbol);
            buffer_put_text(output, ";\n");
            job_drain(state->run, output);
        }
    }
    buffer_put_text(output, "    default: return 0;\n    }\n}\n\n");
}

static void emit_function_switch(table_writer *state)
{
    buffer *output = state->output;
    const size_t count = (state->slots.count + CASES_PER_SWITCH - 1) / CASES_PER_SWITCH;

    if (count <= 1) {
        emit_switch(state, "", 0);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        emit_switch(state, job_format(state->run, "_%zu", i), i * CASES_PER_SWITCH);
    }
    buffer_format(output,
                  "static clr_icall_function %s_function_of_slot(int32_t slot)\n{\n"
                  "    static clr_icall_function (*const parts[])(int32_t) = {\n",
                  state->name);
    for (size_t i = 0; i < count; i++) {
        buffer_format(output, "        %s_function_of_slot_%zu,\n", state->name, i);
    }
    buffer_format(output,
                  "    };\n"
                  "    const uint32_t part = (uint32_t)slot / %d;\n\n"
                  "    return part < %zu ? parts[part](slot) : 0;\n}\n\n",
                  CASES_PER_SWITCH, count);
}

/* A switch on sparse rows would compile to a search. A row's slot is instead the number of internal
 * calls before it, which takes one look-up and a count of bits. */
static void emit_row_map(table_writer *state)
{
    buffer *output = state->output;
    const size_t count = state->slots.count;
    const uint32_t last_row = count == 0 ? 0 : token_row(state->slots.items[count - 1].call->token);
    const uint32_t block_count = last_row / ROWS_PER_BLOCK + 1;
    size_t next = 0;

    buffer_format(
        output,
        "static int32_t %s_slot_of_row(uint32_t row)\n{\n"
        "    /* For each 32 rows: a bit for each internal call, and the slot of the first. */\n"
        "    static const uint32_t blocks[][2] = {",
        state->name);
    for (uint32_t block = 0; block < block_count; block++) {
        const size_t first = next;
        uint32_t bits = 0;

        for (; next < count &&
               token_row(state->slots.items[next].call->token) / ROWS_PER_BLOCK == block;
             next++) {
            bits |= UINT32_C(1) << token_row(state->slots.items[next].call->token) % ROWS_PER_BLOCK;
        }
        buffer_put_text(output, block % ITEMS_PER_LINE == 0 ? "\n        " : " ");
        if (bits == 0) {
            buffer_put_text(output, "{0, 0},");
        } else {
            buffer_put_text(output, "{0x");
            buffer_put_number(output, bits, 16, 0);
            buffer_put_text(output, "u, ");
            buffer_put_number(output, first, 10, 0);
            buffer_put_text(output, "},");
        }
    }
    buffer_format(output,
                  "\n    };\n"
                  "    const uint32_t bit = UINT32_C(1) << row %% 32;\n"
                  "    uint32_t before;\n\n"
                  "    if (row / 32 >= %u || (blocks[row / 32][0] & bit) == 0) {\n"
                  "        return -1;\n"
                  "    }\n"
                  "    before = blocks[row / 32][0] & (bit - 1);\n"
                  "    before -= before >> 1 & 0x55555555u;\n"
                  "    before = (before & 0x33333333u) + (before >> 2 & 0x33333333u);\n"
                  "    before = ((before + (before >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;\n"
                  "    return (int32_t)(blocks[row / 32][1] + before);\n"
                  "}\n\n",
                  block_count);
}

static int compare_identities(const void *left, const void *right)
{
    const slot *a = left;
    const slot *b = right;

    return a->identity < b->identity ? -1 : a->identity > b->identity;
}

/* Leaves the slots in the order of their identities. */
static void emit_methods(table_writer *state)
{
    buffer *output = state->output;

    buffer_format(output, "static const clr_icall_method %s_methods[] = {\n", state->name);
    for (size_t i = 0; i < state->slots.count; i++) {
        const slot *entry = &state->slots.items[i];

        buffer_put_text(output, "    {0x");
        buffer_put_number(output, entry->identity, 16, 16);
        buffer_put_text(output, "u, ");
        c_put_string(output, entry->call->description);
        if (call_has_code(entry->call)) {
            buffer_put_text(output, ", ");
            buffer_put_text(output, state->name);
            buffer_put_text(output, "_invoke_");
            buffer_put_number(output, entry->call->function_type_number, 10, 0);
            buffer_put_text(output, "},\n");
        } else {
            buffer_put_text(output, ", 0},\n");
        }
        job_drain(state->run, output);
    }
    buffer_format(output, "};\n\nstatic const uint32_t %s_slots_by_identity[] = {", state->name);
    qsort(state->slots.items, state->slots.count, sizeof *state->slots.items, compare_identities);
    for (size_t i = 0; i < state->slots.count; i++) {
        buffer_put_text(output, i % ITEMS_PER_LINE == 0 ? "\n    " : " ");
        buffer_put_number(output, state->slots.items[i].number, 10, 0);
        buffer_put_char(output, ',');
    }
    buffer_put_text(output, "\n};\n\n");
}

static void emit_facts(table_writer *state)
{
    const icall_fact_vector *facts = &state->run->facts;
    buffer *output = state->output;

    buffer_format(output, "static const clr_icall_fact %s_facts[] = {\n", state->name);
    for (size_t i = 0; i < state->run->internal_fact_count; i++) {
        buffer_put_text(output, "    {");
        c_put_string(output, facts->items[i].text.subject);
        buffer_put_text(output, ", ");
        c_put_string(output, facts->items[i].text.value);
        buffer_put_text(output, "},\n");
        job_drain(state->run, output);
    }
    buffer_put_text(output, "};\n\n");
}

/* C has no empty arrays, so one that would be is left out. */
static const char *array_or_null(table_writer *state, const char *array, size_t count)
{
    return count == 0 ? "0" : job_format(state->run, "%s_%s", state->name, array);
}

clr_status emit_clrkit_table(buffer *output, job *run)
{
    table_writer state = {.run = run, .output = output, .name = run->name};

    TRY(assign_slots(&state));
    emit_function_switch(&state);
    emit_row_map(&state);
    if (state.slots.count != 0) {
        emit_methods(&state);
    }
    if (run->internal_fact_count != 0) {
        emit_facts(&state);
    }
    buffer_format(output, "const clr_icall_table %s_icalls = {\n    %d, %zu, %zu, ", run->name,
                  ICALL_TABLE_VERSION, state.slots.count, run->internal_fact_count);
    c_put_string(output, run->module->name);
    buffer_format(output,
                  ", \"%s\",\n    %s, %s, %s,\n    %s_slot_of_row, %s_function_of_slot,\n};\n",
                  abi_name(run->options.abi), array_or_null(&state, "methods", state.slots.count),
                  array_or_null(&state, "slots_by_identity", state.slots.count),
                  array_or_null(&state, "facts", run->internal_fact_count), run->name, run->name);
    return CLR_OK;
}
