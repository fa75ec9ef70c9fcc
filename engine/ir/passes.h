/* The passes over the IR. It is not in SSA form: what is known of a register is dated instead, and
 * lapses when the register is assigned (see passes/knowledge.h). */
#ifndef IR_PASSES_H
#define IR_PASSES_H

#include "ir/ir.h"

/* Runs the others. Afterwards the blocks are tidy and no instruction is NOTHING. */
void ir_optimise(ir_function *function);

/* Folds branches, drops what nothing reaches, joins blocks, moves cold ones last and numbers them.
 */
void ir_tidy_flow(ir_function *function);

/* Propagates copies and constants, reuses values and removes checks that must pass. Says whether
 * it decided a branch. With finds_signs, it first works out which registers are never negative. */
bool ir_propagate(ir_function *function, bool finds_signs);

/* Turns the slots that are only loaded and stored into registers, and says whether there were any.
 */
bool ir_promote_slots(ir_function *function);

void ir_remove_dead_code(ir_function *function);

#endif
