/* Runs a method's blocks until their states settle, and simulates the instructions that pass
 * control on. */
#include "verify/code/simulation.h"

static clr_status spend(simulation *run, uint64_t amount)
{
    run->work += amount;
    return run->work <= WORK_LIMIT
               ? CLR_OK
               : FAULT(run, LIMIT, "found a method that takes over %d steps to verify", WORK_LIMIT);
}

clr_status count_slots(simulation *run, size_t count)
{
    run->slot_count += (uint32_t)count;
    return run->slot_count <= SLOT_LIMIT
               ? CLR_OK
               : FAULT(run, LIMIT, "found over %d stack slots and by-refs at branch targets",
                       SLOT_LIMIT);
}

static void schedule(simulation *run, block *target)
{
    target->is_pending = true;
    run->first_pending = MIN_OF(run->first_pending, (uint32_t)(target - run->blocks));
}

static clr_status reach_first(simulation *run, block *target, const machine_state *state)
{
    const size_t tracked = run->tracked.count;

    TRY(count_slots(run, state->depth + tracked));
    target->entry = *state;
    if (state->depth != 0) {
        target->entry.stack =
            arena_copy(&run->memory, state->stack, state->depth * sizeof *state->stack);
    }
    if (tracked != 0) {
        target->entry.tracked =
            arena_copy(&run->memory, state->tracked, tracked * sizeof *state->tracked);
    }
    TRY(allocated(target->entry.stack != NULL && target->entry.tracked != NULL, run->error));
    target->is_reached = true;
    schedule(run, target);
    return CLR_OK;
}

static clr_status merge_state(simulation *run, block *target, const machine_state *state)
{
    machine_state *kept = &target->entry;

    TRY(spend(run, 1 + state->depth + run->tracked.count));
    if (!target->is_reached) {
        return reach_first(run, target, state);
    }
    if (kept->depth != state->depth) {
        return FAULT(run, MERGE,
                     "found %u on the stack for IL_%04x, expected %u as on another path",
                     state->depth, target->start, kept->depth);
    }

    bool changed = (state->this_states & ~kept->this_states) != 0;
    for (uint32_t i = 0; i < state->depth; i++) {
        const bool is_kept_this = kept->stack[i].origin == ORIGIN_THIS;

        if (is_kept_this != (state->stack[i].origin == ORIGIN_THIS) &&
            ((is_kept_this ? kept : state)->this_states & THIS_UNINITIALISED) != 0) {
            return FAULT(run, INITIALISATION,
                         "found an uninitialised this merged with another value at IL_%04x, "
                         "expected a constructor to be called on it first",
                         target->start);
        }
        TRY(merge_value(run, &kept->stack[i], &state->stack[i], &changed));
    }
    for (size_t i = 0; i < run->tracked.count; i++) {
        changed |= join_provenance(&kept->tracked[i], state->tracked[i]);
    }
    kept->this_states |= state->this_states;
    if (changed) {
        schedule(run, target);
    }
    return CLR_OK;
}

static clr_status transfer(simulation *run, uint32_t offset, bool is_leave)
{
    block *target = &run->blocks[run->block_at[offset]];

    if (offset == run->body.code.size) {
        return FAULT(run, BRANCH, "found the end of the code after %s, expected an instruction",
                     opcode_name(run));
    }
    if (run->state.depth != 0 && !target->is_known_early) {
        return FAULT(run, BRANCH,
                     "found %u on the stack for IL_%04x, expected 0 where only later code leads",
                     run->state.depth, offset);
    }
    if (run->body.clause_count != 0) {
        TRY(check_transfer(run, run->current != NULL ? run->current->within : NULL, target,
                           is_leave));
    }
    return merge_state(run, target, &run->state);
}

static clr_status enter_handler(simulation *run, const region *handler)
{
    const il_clause *clause = &run->body.clauses[handler->clause];
    block *target = &run->blocks[run->block_at[handler->start]];
    stack_value exception = {.kind = STACK_OBJECT, .type = simple_type(run, ELEMENT_OBJECT)};
    machine_state state = run->state;

    state.stack = &exception;
    state.depth = handler->kind != REGION_FINALLY;
    if (clause->kind == CLAUSE_CATCH) {
        const uint32_t offset = run->offset;

        run->offset = handler->start;
        TRY(type_operand(run, clause->catch_type, &exception.type));
        if (type_is_pointer(exception.type) || type_is_by_ref_like(run->checker, exception.type)) {
            return FAULT(run, OPERAND, "found a catch of %s, expected a type that can be thrown",
                         type_description(exception.type));
        }
        run->offset = offset;
    }
    if (state.depth > run->body.max_stack) {
        run->offset = handler->start;
        return FAULT(run, STACK_DEPTH,
                     "found an exception on the stack, expected a .maxstack above 0");
    }
    return merge_state(run, target, &state);
}

/* Any instruction may throw, so handlers see each state that their try block's variables take. */
static clr_status tell_handlers(simulation *run)
{
    for (const region *area = run->current->within; area != NULL; area = area->parent) {
        for (const region *handler = area->kind == REGION_TRY ? area->handlers : NULL;
             handler != NULL; handler = handler->handlers) {
            TRY(enter_handler(run, handler));
        }
    }
    run->has_changed_variables = false;
    return CLR_OK;
}

static clr_status step_test(simulation *run)
{
    stack_value value;

    TRY(pop(run, &value));
    if (value.kind == STACK_FLOAT || value.kind == STACK_VALUE) {
        return refuse_value(run, &value, "an integer, an object or a by-ref");
    }
    return transfer(run, run->instruction.target, false);
}

static clr_status step_switch(simulation *run)
{
    TRY(pop_index(run));
    for (uint32_t i = 0; i < run->instruction.case_count; i++) {
        TRY(transfer(run, il_switch_target(run->body.code, &run->instruction, i), false));
    }
    return CLR_OK;
}

static clr_status step_end_of_handler(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    const region *area = run->current->within;
    const region_kind wanted = opcode == IL_RETHROW     ? REGION_CATCH
                               : opcode == IL_ENDFILTER ? REGION_FILTER
                                                        : REGION_FINALLY;
    stack_value verdict;

    while (opcode == IL_RETHROW && area != NULL && area->kind == REGION_TRY) {
        area = area->parent;
    }
    if (area == NULL || area->kind != wanted ||
        (opcode == IL_ENDFILTER && run->instruction.next != area->end)) {
        return FAULT(run, REGION, "found %s here, expected it %s", opcode_name(run),
                     wanted == REGION_CATCH    ? "in a catch handler"
                     : wanted == REGION_FILTER ? "at the end of a filter"
                                               : "in a finally or fault handler");
    }
    if (opcode != IL_ENDFILTER) {
        return CLR_OK;
    }
    TRY(pop(run, &verdict));
    if (verdict.kind != STACK_INT32) {
        return refuse_value(run, &verdict, "int");
    }
    return run->state.depth == 0
               ? CLR_OK
               : FAULT(run, STACK_DEPTH, "found %u on the stack, expected 1", run->state.depth + 1);
}

static clr_status step_stack(simulation *run)
{
    stack_value value;

    TRY(pop_any(run, &value));
    if (run->instruction.opcode == IL_DUP) {
        TRY(push(run, value));
        return push(run, value);
    }
    return CLR_OK;
}

static clr_status step_by_range(simulation *run, il_opcode opcode)
{
    if (opcode >= IL_BEQ && opcode <= IL_BLT_UN) {
        TRY(step_comparison(run));
        return transfer(run, run->instruction.target, false);
    }
    if (opcode >= IL_CEQ && opcode <= IL_CLT_UN) {
        TRY(step_comparison(run));
        return push(run, (stack_value){.kind = STACK_INT32});
    }
    if (opcode >= IL_LDIND_I1 && opcode <= IL_STIND_R8) {
        return step_indirect(run);
    }
    return opcode >= IL_NEWARR && opcode <= IL_STELEM ? step_array(run) : step_numeric(run);
}

static clr_status step(simulation *run)
{
    stack_value value;

    switch (run->instruction.opcode) {
    case IL_NOP:
    case IL_BREAK:
        return CLR_OK;
    case IL_LDARG:
    case IL_LDARGA:
    case IL_STARG:
    case IL_LDLOC:
    case IL_LDLOCA:
    case IL_STLOC:
        return step_variable(run);
    case IL_DUP:
    case IL_POP:
        return step_stack(run);
    case IL_CALL:
    case IL_CALLI:
    case IL_CALLVIRT:
    case IL_NEWOBJ:
        return step_call(run);
    case IL_RET:
        return step_return(run);
    case IL_LDFTN:
    case IL_LDVIRTFTN:
        return step_method_pointer(run);
    case IL_BR:
        return transfer(run, run->instruction.target, false);
    case IL_LEAVE:
        run->state.depth = 0;
        return transfer(run, run->instruction.target, true);
    case IL_BRFALSE:
    case IL_BRTRUE:
        return step_test(run);
    case IL_SWITCH:
        return step_switch(run);
    case IL_THROW:
        return pop_object(run, &value);
    case IL_RETHROW:
    case IL_ENDFILTER:
    case IL_ENDFINALLY:
        return step_end_of_handler(run);
    case IL_STIND_I:
    case IL_LDOBJ:
    case IL_STOBJ:
    case IL_CPOBJ:
    case IL_INITOBJ:
        return step_indirect(run);
    case IL_LDFLD:
    case IL_LDFLDA:
    case IL_STFLD:
    case IL_LDSFLD:
    case IL_LDSFLDA:
    case IL_STSFLD:
        return step_field(run);
    case IL_LDNULL:
    case IL_LDSTR:
    case IL_BOX:
    case IL_UNBOX:
    case IL_UNBOX_ANY:
    case IL_CASTCLASS:
    case IL_ISINST:
    case IL_SIZEOF:
    case IL_ARGLIST:
    case IL_MKREFANY:
    case IL_REFANYVAL:
    case IL_REFANYTYPE:
        return step_object(run);
    case IL_LDTOKEN:
        return load_token(run);
    case IL_JMP:
    case IL_LOCALLOC:
    case IL_CPBLK:
    case IL_INITBLK:
    case IL_NO:
        return FAULT(run, UNVERIFIABLE, "found %s, expected an instruction that can be verified",
                     opcode_name(run));
    default:
        return step_by_range(run, run->instruction.opcode);
    }
}

static uint32_t prefix_of(il_opcode opcode)
{
    switch (opcode) {
    case IL_CONSTRAINED:
        return PREFIX_CONSTRAINED;
    case IL_READONLY:
        return PREFIX_READONLY;
    case IL_TAIL:
        return PREFIX_TAIL;
    case IL_UNALIGNED:
        return PREFIX_UNALIGNED;
    default:
        return opcode == IL_VOLATILE ? PREFIX_VOLATILE : 0;
    }
}

static clr_status decode(simulation *run, uint32_t offset)
{
    il_instruction *instruction = &run->instruction;

    run->offset = offset;
    run->prefixes = 0;
    TRY(il_decode(run->body.code, offset, instruction, run->error));
    while (prefix_of(instruction->opcode) != 0) {
        run->prefixes |= prefix_of(instruction->opcode);
        if (instruction->opcode == IL_CONSTRAINED) {
            run->constraint = instruction->token;
        }
        TRY(il_decode(run->body.code, instruction->next, instruction, run->error));
    }
    il_generalise(instruction);
    return CLR_OK;
}

static clr_status run_block(simulation *run, const block *piece)
{
    const uint32_t end = piece[1].start;
    machine_state *state = &run->state;

    /* A store through a by-ref looks at every tracked variable. */
    TRY(spend(run,
              (uint64_t)(end - piece->start) * (1 + run->tracked.count / 8) + piece->entry.depth));
    run->current = piece;
    run->offset = piece->start;
    run->step_count = 0;
    state->depth = piece->entry.depth;
    state->this_states = piece->entry.this_states;
    memmove(state->stack, piece->entry.stack, state->depth * sizeof *state->stack);
    memmove(state->tracked, piece->entry.tracked, run->tracked.count * sizeof *state->tracked);
    TRY(tell_handlers(run));
    for (uint32_t offset = piece->start; offset < end; offset = run->instruction.next) {
        TRY(decode(run, offset));
        TRY(run->checker->options.proves_stack_spans && is_stack_span_step(run)
                ? step_stack_span(run)
                : step(run));
        if (run->has_changed_variables) {
            TRY(spend(run, run->tracked.count));
            TRY(tell_handlers(run));
        }
        run->history[run->step_count++ % HISTORY_LENGTH] = run->instruction;
    }
    return il_falls_through(run->instruction.opcode) ? transfer(run, end, false) : CLR_OK;
}

static clr_status settle(simulation *run)
{
    while (run->first_pending < run->block_count) {
        block *piece = &run->blocks[run->first_pending++];

        TRY(spend(run, 1));
        if (piece->is_pending) {
            piece->is_pending = false;
            TRY(run_block(run, piece));
        }
        for (uint32_t i = 0; run->has_raised_floor && i < run->block_count; i++) {
            if (run->blocks[i].is_reached) {
                schedule(run, &run->blocks[i]);
            }
        }
        run->has_raised_floor = false;
    }
    return CLR_OK;
}

static clr_status simulate(simulation *run)
{
    TRY(il_method_body(&run->memory, run->module->file, run->method->token, &run->body,
                       run->error));
    TRY(contract_of(run->checker, run->method, &run->terms));
    TRY(declare_variables(run));
    TRY(find_blocks(run));
    TRY(find_regions(run));

    /* An instruction adds at most one to the stack, and so does a handler. */
    run->state.stack = ARENA_ARRAY(&run->memory, stack_value,
                                   MIN_OF(run->body.max_stack, run->body.code.size + 1));
    TRY(allocated(run->state.stack != NULL, run->error));
    run->offset = 0;
    if (run->changes_this && run->state.this_states == THIS_UNINITIALISED) {
        return FAULT(run, INITIALISATION,
                     "found starg or ldarga of this, expected neither in a class's constructor");
    }
    TRY(transfer(run, 0, false));
    return settle(run);
}

clr_status check_body(verifier *checker, cli_method *method, uint32_t *offset)
{
    simulation run = {.checker = checker,
                      .memory = {.limit = checker->system->scratch_limit},
                      .error = &checker->error,
                      .method = method,
                      .owner = method->parent,
                      .module = method->parent->module,
                      .context = method_context(method),
                      .offset = VERIFY_NO_OFFSET};
    const clr_status status = simulate(&run);

    *offset = run.offset;
    arena_destroy(&run.memory);
    return status;
}
