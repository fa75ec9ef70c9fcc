/* What is known at a point of a walk over the blocks in reverse postorder.
 *
 * A clock ticks at each instruction, and every assignment and fact bears its time. A fact holds if
 * the block that established it dominates this one and nothing that it mentions has been assigned
 * since. Every path between the two blocks has then been walked, except around loops, so the head
 * of a loop counts as assigning all that the loop assigns. */
#ifndef IR_PASSES_FACTS_H
#define IR_PASSES_FACTS_H

#include "ir/passes/dominance.h"

typedef struct {
    const ir_instruction *instruction; /* NULL if the value may come from several. */
    uint32_t time;
    uint32_t place;
} assignment;

/* An expression and the value that holds it, or with no value, a check that has passed. */
typedef struct {
    uint32_t kind;
    ir_ref a;
    ir_ref b;
    int32_t offset;
    ir_ref value;
    uint32_t time;
    uint32_t place;
} fact;

typedef struct {
    ir_function *function;
    flow_graph graph;
    uint32_t place;
    uint32_t clock;
    uint32_t memory_time; /* Of the latest write that can have run before this point. */
    size_t value_count;   /* Values that are made during the walk are not registers. */
    assignment *assignments;
    bool *is_non_negative; /* An I32 register that is never negative; may be NULL. */
    fact *facts;           /* A fact replaces any other with the same hash. */
    uint32_t fact_mask;
    uint32_t *exit_memory_times;
    uint32_t *loop_marks;
    uint32_t *pending;
} fact_table;

bool facts_init(fact_table *known, ir_function *function);

/* Bracket the walk of the block at place. */
void facts_enter(fact_table *known, uint32_t place);
void facts_leave(fact_table *known);

/* Takes in what an instruction, in its final form, assigns and establishes. */
void facts_learn(fact_table *known, const ir_instruction *instruction);

/* Returns the instruction that gave a register its value, or NULL. */
const ir_instruction *known_origin(const fact_table *known, ir_ref ref);

/* The same, if that instruction's operands still have their values too. */
const ir_instruction *known_definition(const fact_table *known, ir_ref ref);

/* Returns a value that already holds what the instruction would compute, or 0. */
ir_ref known_result(const fact_table *known, const ir_instruction *instruction);

bool known_outcome(const fact_table *known, ir_condition condition, ir_ref a, ir_ref b, bool *out);
bool known_in_bounds(const fact_table *known, ir_ref array, ir_ref index);
bool known_non_negative(const fact_table *known, ir_ref ref);

/* Says whether an I32 is less than some other, so that one can be added to it. */
bool known_below_highest(const fact_table *known, ir_ref ref);

/* signs.c. Returns, for each value, whether it is a register that is never negative. */
bool *ir_find_non_negatives(ir_function *function);

#endif
