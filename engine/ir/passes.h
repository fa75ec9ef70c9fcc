/* The passes over the IR. None of them needs the domain's lock.
 *
 * The IR is not in SSA form, so a register may be assigned many times. The optimiser stamps each
 * fact that it learns, such as "r3 is not null", and ignores the fact once r3 has been assigned
 * again: see passes/facts.h. */
#ifndef IR_PASSES_H
#define IR_PASSES_H

#include "ir/ir.h"

typedef enum {
    PASS_IMPORT,
    PASS_TIDY,
    PASS_PROMOTE,
    PASS_PROPAGATE,
    PASS_SWEEP,
    PASS_LOWER, /* The JIT's own. */
    PASS_COUNT,
} ir_pass;

/* The names that --dump-after takes, and then NULL. */
extern const char *const ir_pass_names[PASS_COUNT + 1];

/* Runs the passes on what ir_import made. Afterwards the blocks are tidy and no instruction is
 * NOTHING. The domain's lock must not be held if the IR is being dumped. */
clr_status ir_optimise(ir_function *function, clr_error *error);

/* Dumps the function if that was asked for. A build with assertions also checks it. */
void ir_finish_pass(ir_function *function, ir_pass pass);

/* Says which rule of the IR the function breaks, if any, and where. */
clr_status ir_check(const ir_function *function, clr_error *error);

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
