#include "ir/passes/facts.h"

enum {
    PROBE_LIMIT = 8,
};

bool facts_init(fact_table *known, ir_function *function)
{
    size_t size = 0;
    uint32_t capacity = 16;

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        size += block->code.count;
    }
    while (capacity < size * 2 && capacity < (1U << 16)) {
        capacity *= 2;
    }
    *known = (fact_table){.function = function,
                          .clock = 1,
                          .value_count = function->values.count,
                          .assignments = IR_ARRAY(function, assignment, function->values.count),
                          .facts = IR_ARRAY(function, fact, capacity),
                          .fact_mask = capacity - 1};
    if (!flow_graph_build(function, &known->graph)) {
        return false;
    }
    known->exit_memory_times = IR_ARRAY(function, uint32_t, (size_t)known->graph.count * 3);
    if (known->exit_memory_times == NULL) {
        return false;
    }
    known->loop_marks = known->exit_memory_times + known->graph.count;
    known->pending = known->loop_marks + known->graph.count;
    return true;
}

static uint32_t time_of(const fact_table *known, ir_ref ref)
{
    return ref < known->value_count ? known->assignments[ref].time : 0;
}

static fact key_of(const ir_instruction *instruction)
{
    const uint32_t shift = instruction->operation != IR_CHECK ? instruction->shift : 0;

    return (fact){.kind =
                      instruction->operation | (uint32_t)instruction->condition << 8 | shift << 16,
                  .a = instruction->a,
                  .b = instruction->b,
                  .offset = instruction->offset};
}

static fact check_key(ir_condition condition, ir_ref a, ir_ref b)
{
    return (fact){.kind = IR_CHECK | (uint32_t)condition << 8, .a = a, .b = b};
}

static bool has_key(const fact *entry, const fact *key)
{
    return entry->kind == key->kind && entry->a == key->a && entry->b == key->b &&
           entry->offset == key->offset;
}

/* Returns the entry that has the key, or else the one that it would take. To forget a fact is safe,
 * so a crowded table drops an old one. But two keys that merely hash alike must both be kept, or
 * the checks that a loop loses would depend on how operations and registers happen to be numbered.
 */
static fact *home_of(const fact_table *known, const fact *key)
{
    const uint32_t mixed = key->kind * 0x85EBCA6BU + key->a * 0x9E3779B1U + key->b * 0xC2B2AE35U +
                           (uint32_t)key->offset * 0x27D4EB2FU;
    fact *oldest = &known->facts[(mixed >> 16) & known->fact_mask];

    for (uint32_t i = 0; i < PROBE_LIMIT; i++) {
        fact *entry = &known->facts[((mixed >> 16) + i) & known->fact_mask];

        if (entry->time == 0 || has_key(entry, key)) {
            return entry;
        }
        oldest = entry->time < oldest->time ? entry : oldest;
    }
    return oldest;
}

static void establish(fact_table *known, fact key, ir_ref value)
{
    key.value = value;
    key.time = known->clock;
    key.place = known->place;
    *home_of(known, &key) = key;
}

static const fact *recall(const fact_table *known, fact key)
{
    const fact *found = home_of(known, &key);

    return has_key(found, &key) && time_of(known, key.a) < found->time &&
                   time_of(known, key.b) < found->time &&
                   time_of(known, found->value) <= found->time &&
                   flow_dominates(&known->graph, found->place, known->place)
               ? found
               : NULL;
}

static void establish_comparison(fact_table *known, ir_condition condition, ir_ref a, ir_ref b)
{
    establish(known, check_key(condition, a, b), 0);
    if (ir_is(known->function, b, IR_REGISTER)) {
        establish(known, check_key(ir_mirrored(condition), b, a), 0);
    }
    if (condition == IF_LT || condition == IF_GT) {
        establish(known, check_key(IF_LT, condition == IF_LT ? a : b, 0), 0);
    }
}

static bool writes_memory(const ir_instruction *instruction)
{
    return ir_has(instruction->operation, WRITES_MEMORY);
}

static void forget_block(fact_table *known, const ir_block *block)
{
    for (size_t i = 0; i < block->code.count; i++) {
        const ir_instruction *instruction = &block->code.items[i];

        if (instruction->result != 0) {
            known->assignments[instruction->result] = (assignment){.time = known->clock};
        }
        if (writes_memory(instruction)) {
            known->memory_time = known->clock;
        }
    }
}

/* Forgets what is assigned in the blocks that reach source without passing the current one. */
static void forget_loop(fact_table *known, uint32_t source)
{
    uint32_t count = 0;

    if (known->loop_marks[known->place] != known->place) {
        known->loop_marks[known->place] = known->place;
        forget_block(known, known->graph.nodes[known->place].block);
    }
    if (known->loop_marks[source] != known->place) {
        known->loop_marks[source] = known->place;
        known->pending[count++] = source;
    }
    while (count != 0) {
        const flow_node *node = &known->graph.nodes[known->pending[--count]];

        forget_block(known, node->block);
        for (uint32_t i = 0; i < node->predecessor_count; i++) {
            if (known->loop_marks[node->predecessors[i]] != known->place) {
                known->loop_marks[node->predecessors[i]] = known->place;
                known->pending[count++] = node->predecessors[i];
            }
        }
    }
}

static void learn_from_edge(fact_table *known, const ir_block *source, const ir_block *target)
{
    const ir_instruction *branch = ir_last(source);

    if (branch->operation == IR_BRANCH) {
        const ir_type type = ir_type_of(known->function, branch->a);

        establish_comparison(known,
                             source->successors[0] == target ? branch->condition
                                                             : ir_negated(branch->condition, type),
                             branch->a, branch->b);
    }
}

void facts_enter(fact_table *known, uint32_t place)
{
    const flow_node *node = &known->graph.nodes[place];

    known->place = place;
    known->clock++;
    known->memory_time = 0;
    for (uint32_t i = 0; i < node->predecessor_count; i++) {
        const uint32_t source = node->predecessors[i];

        if (source >= place) {
            forget_loop(known, source);
        } else {
            known->memory_time = MAX_OF(known->memory_time, known->exit_memory_times[source]);
        }
    }
    known->clock++;
    if (node->block->predecessor_count == 1) {
        learn_from_edge(known, known->graph.nodes[node->predecessors[0]].block, node->block);
    }
}

void facts_leave(fact_table *known)
{
    known->exit_memory_times[known->place] = known->memory_time;
}

static bool is_reusable(ir_operation operation)
{
    return ir_has(operation, IS_REUSABLE);
}

/* A new vector's length is the number that it was made with. */
static void learn_length(fact_table *known, ir_ref array, ir_ref length)
{
    const ir_instruction *widening = known_definition(known, length);
    int64_t number = 0;

    if (ir_is_integer(known->function, length, &number)) {
        length = ir_integer(known->function, IR_I32, number);
    } else if (widening != NULL && widening->operation == IR_I32_TO_I64) {
        length = widening->a;
    } else {
        return;
    }
    known->clock++;
    establish(known, (fact){.kind = IR_LENGTH, .a = array}, length);
}

void facts_learn(fact_table *known, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    ir_instruction load = *instruction;

    known->clock++;
    if (writes_memory(instruction)) {
        known->memory_time = known->clock;
    }
    if (instruction->result != 0) {
        known->assignments[instruction->result] =
            (assignment){instruction, known->clock, known->place};
    }
    if (operation == IR_CHECK) {
        establish_comparison(known, instruction->condition, instruction->a, instruction->b);
    } else if (operation == IR_STORE_REF ||
               (operation == IR_STORE && !memory_is_narrow(instruction->memory))) {
        load.operation = IR_LOAD;
        establish(known, key_of(&load), instruction->c);
    } else if (operation == IR_BOUNDS) {
        establish(known, key_of(instruction), 0);
        establish(known, check_key(IF_LT, instruction->b, 0), 0);
    } else if (operation == IR_INITIALISE || (is_reusable(operation) && instruction->result != 0)) {
        establish(known, key_of(instruction), instruction->result);
    } else if (operation == IR_NEW_ARRAY && instruction->result != instruction->b) {
        learn_length(known, instruction->result, instruction->b);
    }
}

const ir_instruction *known_origin(const fact_table *known, ir_ref ref)
{
    const assignment *latest = &known->assignments[ref < known->value_count ? ref : 0];

    return latest->instruction != NULL && flow_dominates(&known->graph, latest->place, known->place)
               ? latest->instruction
               : NULL;
}

const ir_instruction *known_definition(const fact_table *known, ir_ref ref)
{
    const ir_instruction *origin = known_origin(known, ref);
    const uint32_t time = time_of(known, ref);

    return origin != NULL && time_of(known, origin->a) < time && time_of(known, origin->b) < time
               ? origin
               : NULL;
}

ir_ref known_result(const fact_table *known, const ir_instruction *instruction)
{
    if (instruction->operation == IR_INITIALISE) {
        return recall(known, key_of(instruction)) != NULL ? instruction->a : 0;
    }

    const fact *found =
        is_reusable(instruction->operation) ? recall(known, key_of(instruction)) : NULL;
    const bool can_change = instruction->operation == IR_LOAD && !instruction->is_invariant;
    return found != NULL && (!can_change || known->memory_time <= found->time) ? found->value : 0;
}

bool known_non_negative(const fact_table *known, ir_ref ref)
{
    int64_t number = 0;

    if (ir_is_integer(known->function, ref, &number)) {
        return number >= 0;
    }
    return known->is_non_negative != NULL && ref < known->value_count &&
           known->is_non_negative[ref];
}

bool known_below_highest(const fact_table *known, ir_ref ref)
{
    return recall(known, check_key(IF_LT, ref, 0)) != NULL;
}

static bool is_fresh_address(const fact_table *known, ir_ref ref)
{
    const ir_instruction *origin = known_origin(known, ref);

    return origin != NULL && (origin->operation == IR_NEW || origin->operation == IR_NEW_ARRAY ||
                              origin->operation == IR_ADDRESS);
}

static bool surely_holds(const fact_table *known, ir_condition condition, ir_ref a, ir_ref b)
{
    const ir_function *function = known->function;

    if (recall(known, check_key(condition, a, b)) != NULL) {
        return true;
    }
    if (condition == IF_ULT || condition == IF_UGT) {
        const ir_ref lesser = condition == IF_ULT ? a : b;

        return known_non_negative(known, lesser) &&
               recall(known, check_key(IF_LT, lesser, condition == IF_ULT ? b : a)) != NULL;
    }
    if (!ir_equals(function, b, 0)) {
        return false;
    }
    return (condition == IF_NE && is_fresh_address(known, a)) ||
           (condition == IF_GE && known_non_negative(known, a));
}

bool known_outcome(const fact_table *known, ir_condition condition, ir_ref a, ir_ref b, bool *out)
{
    if (ir_decide(known->function, condition, a, b, out)) {
        return true;
    }
    *out = surely_holds(known, condition, a, b);
    return *out || surely_holds(known, ir_negated(condition, ir_type_of(known->function, a)), a, b);
}

bool known_in_bounds(const fact_table *known, ir_ref array, ir_ref index)
{
    const fact *length = recall(known, (fact){.kind = IR_LENGTH, .a = array});
    bool is_below = false;

    return recall(known, (fact){.kind = IR_BOUNDS, .a = array, .b = index}) != NULL ||
           (length != NULL && known_outcome(known, IF_ULT, index, length->value, &is_below) &&
            is_below);
}
