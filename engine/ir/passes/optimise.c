/* The order of the passes, and what happens between them. */
#include <stdio.h>

#include "ir/passes.h"
#include "runtime/domain.h"

enum {
    ROUND_LIMIT = 4,
};

const char *const ir_pass_names[PASS_COUNT + 1] = {
    [PASS_IMPORT] = "import",       [PASS_TIDY] = "tidy",   [PASS_PROMOTE] = "promote",
    [PASS_PROPAGATE] = "propagate", [PASS_SWEEP] = "sweep", [PASS_LOWER] = "lower",
};

/* pass_name may be NULL. */
static void trace_function(ir_function *function, const char *pass_name)
{
    clr_domain *domain = domain_of(function->method->method->parent);
    buffer text = buffer_create(function->memory);

    if (pass_name != NULL) {
        buffer_format(&text, "after %s: ", pass_name);
    }
    domain_lock(domain); /* Describing a method may load its signature. */
    ir_dump(&text, function);
    domain->options.trace(domain->options.trace_context, buffer_text(&text));
    domain_unlock(domain);
}

#ifndef NDEBUG
/* It adds to the message of the assertion that is about to fail. */
static bool passes_check(ir_function *function, ir_pass pass)
{
    buffer text = buffer_create(function->memory);
    clr_error error;

    if (ir_check(function, &error) == CLR_OK) {
        return true;
    }
    if (!domain_is_locked()) {
        domain_lock(domain_of(function->method->method->parent));
    }
    ir_dump(&text, function);
    fprintf(stderr, "%s\nafter %s: %s\n", buffer_text(&text), ir_pass_names[pass], error.message);
    return false;
}
#endif

void ir_finish_pass(ir_function *function, ir_pass pass)
{
    if (function->has_failed) {
        return;
    }
    if ((domain_of(function->method->method->parent)->options.dumped_passes >> pass & 1) != 0) {
        trace_function(function, ir_pass_names[pass]);
    }
    assert(passes_check(function, pass));
}

/* Says whether the pass found something that may give the others more to do. */
static bool run_pass(ir_function *function, ir_pass pass, uint32_t round)
{
    bool has_progressed = false;

    if (function->has_failed) {
        return false;
    }
    switch (pass) {
    case PASS_TIDY:
        ir_tidy_flow(function);
        break;
    case PASS_PROMOTE:
        has_progressed = ir_promote_slots(function);
        break;
    case PASS_PROPAGATE:
        has_progressed = ir_propagate(function, round > 0 && function->has_loop);
        break;
    default:
        assert(pass == PASS_SWEEP);
        ir_remove_dead_code(function);
        break;
    }
    ir_finish_pass(function, pass);
    return has_progressed;
}

/* One round prepares the next: a slot is promoted once its address has been propagated away, and an
 * index is known not to be negative once its increment is known not to overflow. */
static bool run_round(ir_function *function, uint32_t round)
{
    const bool has_decided = run_pass(function, PASS_PROPAGATE, round);

    if (has_decided) {
        run_pass(function, PASS_TIDY, round);
    }
    run_pass(function, PASS_SWEEP, round);
    return round + 1 < ROUND_LIMIT && (run_pass(function, PASS_PROMOTE, round) ||
                                       (round == 0 && (has_decided || function->has_loop)));
}

static void mark_used_slots(ir_function *function)
{
    for (ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            ir_instruction *instruction = &block->code.items[i];

            for (uint32_t j = 0; j < ir_operand_count(instruction); j++) {
                const ir_value *value = ir_value_at(function, *ir_operand(instruction, j));

                if (value->kind == IR_SLOT) {
                    function->slots.items[value->number].is_used = true;
                }
            }
        }
    }
}

clr_status ir_optimise(ir_function *function, clr_error *error)
{
    uint32_t round = 0;

    ir_finish_pass(function, PASS_IMPORT);
    run_pass(function, PASS_TIDY, round);
    if (!function->is_draft) {
        run_pass(function, PASS_PROMOTE, round);
        while (run_round(function, round)) {
            round++;
        }
        run_pass(function, PASS_TIDY, round);
    }
    TRY(allocated(!function->has_failed, error));
    if (function->slots.count != 0) {
        mark_used_slots(function);
    }
    if (domain_traces(domain_of(function->method->method->parent), TRACE_IR)) {
        trace_function(function, NULL);
    }
    return CLR_OK;
}
