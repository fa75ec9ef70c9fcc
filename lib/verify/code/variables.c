/* Arguments and locals. The state follows what each by-ref or by-ref-like one holds, since
 * compilers reuse one local for references of different lives. */
#include "verify/code/simulation.h"

static uint64_t target_of(int32_t index)
{
    return UINT64_C(1) << MIN_OF(index, LAST_TARGET);
}

bool join_provenance(provenance *kept, provenance other)
{
    const bool changes = (other.targets & ~kept->targets) != 0 || other.life > kept->life ||
                         other.right > kept->right;

    kept->targets |= other.targets;
    kept->life = MAX_OF(kept->life, other.life);
    kept->right = MAX_OF(kept->right, other.right);
    return changes;
}

const char *life_description(lifetime life)
{
    return life == LIFE_FRAME ? "a reference into this method's frame, or a scoped one"
                              : "a reference that may only be returned";
}

static provenance read_tracked(const simulation *run, int32_t index)
{
    provenance held = run->state.tracked[index];

    join_provenance(&held, run->tracked.items[index].floor);
    return held;
}

/* A filter runs before the code that threw has unwound, and a finally between any leave and its
 * target. So what they store is taken to be there always. */
static void write_tracked(simulation *run, int32_t index, provenance held)
{
    const region *area = run->current->within;

    run->state.tracked[index] = held;
    run->has_changed_variables = true;
    if (area != NULL && area->is_interleaved) {
        run->has_raised_floor |= join_provenance(&run->tracked.items[index].floor, held);
    }
}

lifetime content_life(const simulation *run, const stack_value *value)
{
    lifetime life = LIFE_CALLER;

    if (value->kind != STACK_BY_REF) {
        return value->source.life;
    }
    for (int32_t i = 0; value->source.targets != 0 && i < (int32_t)run->tracked.count; i++) {
        if ((value->source.targets & target_of(i)) != 0 &&
            run->tracked.items[i].type->kind != ELEMENT_BYREF) {
            life = MAX_OF(life, read_tracked(run, i).life);
        }
    }
    return life;
}

static clr_status refuse_store(simulation *run, const stack_value *address, lifetime life)
{
    return FAULT(run, ESCAPE, "%s may store %s in the caller's %s, expected one that lives as long",
                 opcode_name(run), life_description(life), type_description(address->type));
}

clr_status store_content(simulation *run, const stack_value *address, lifetime life, bool replaces)
{
    const uint64_t targets = address->source.targets;

    if (!type_is_by_ref_like(run->checker, address->type)) {
        return CLR_OK;
    }
    if (targets == 0) {
        return life == LIFE_CALLER ? CLR_OK : refuse_store(run, address, life);
    }
    for (int32_t i = 0; i < (int32_t)run->tracked.count; i++) {
        const tracked_variable *target = &run->tracked.items[i];
        provenance held = {.life = life};

        if ((targets & target_of(i)) == 0 || target->type->kind == ELEMENT_BYREF) {
            continue;
        }
        if (target->is_callers && life > target->floor.life) {
            return refuse_store(run, address, life);
        }
        if (!replaces || targets != target_of(i) || i >= LAST_TARGET ||
            target->type != address->type) {
            join_provenance(&held, run->state.tracked[i]);
        }
        write_tracked(run, i, held);
    }
    return CLR_OK;
}

typedef VECTOR(provenance) provenance_vector;

static clr_status track(simulation *run, provenance_vector *initial, tracked_variable added,
                        provenance held)
{
    return allocated(VECTOR_PUSH(&run->memory, &run->tracked, added) &&
                         VECTOR_PUSH(&run->memory, initial, held),
                     run->error);
}

/* term says what an argument starts as. A local starts as zero, which refers to nothing. */
static clr_status declare(simulation *run, provenance_vector *initial, cli_type *type,
                          contract_term term, variable *out)
{
    provenance held = {.life = term.is_by_ref ? term.address : term.content,
                       .right = term.is_read_only ? WRITE_NONE : WRITE_ANY};

    *out = (variable){type, UNTRACKED};
    TRY(admit_type(run, type));
    if (type->kind != ELEMENT_BYREF && !type_is_by_ref_like(run->checker, type)) {
        return CLR_OK;
    }
    if (term.is_by_ref && term.has_content) {
        const provenance content = {.life = term.content};

        held.targets = target_of((int32_t)run->tracked.count);
        TRY(track(run, initial, (tracked_variable){type->element, true, content}, content));
    }
    out->tracked = (int32_t)run->tracked.count;
    return track(run, initial, (tracked_variable){.type = type}, held);
}

static clr_status declare_arguments(simulation *run, provenance_vector *initial)
{
    const cli_signature *declared = run->method->signature;
    cli_type *this_type = run->owner;

    if (declared->convention != CONVENTION_DEFAULT && declared->convention != CONVENTION_VARARG) {
        return FAULT(run, CALL, "found an unmanaged calling convention, expected a managed one");
    }
    run->argument_count = declared->has_this + declared->parameters.count;
    run->arguments = ARENA_ARRAY(&run->memory, variable, run->argument_count);
    TRY(allocated(run->arguments != NULL, run->error));
    if (declared->has_this) {
        if (this_type->is_value) {
            TRY(type_wrap(ELEMENT_BYREF, this_type, &this_type, run->error));
        }
        TRY(declare(run, initial, this_type, run->terms->terms[0], &run->arguments[0]));
    }
    for (uint32_t i = 0; i < declared->parameters.count; i++) {
        TRY(declare(run, initial, declared->parameters.items[i],
                    contract_term_at(run->terms, i + 1), &run->arguments[declared->has_this + i]));
    }
    return admit_type(run, declared->result);
}

static clr_status declare_locals(simulation *run, provenance_vector *initial)
{
    const md_token token = run->body.locals;
    cli_signature declared = {0};

    if (token == 0) {
        return CLR_OK;
    }
    if (token_table(token) == TABLE_STAND_ALONE_SIG && md_has_row(run->module->md, token)) {
        TRY(resolve_signature(&run->memory, run->module, md_signature(run->module->md, token),
                              &run->context, &declared, run->error));
    }
    if (declared.convention != CONVENTION_LOCALS) {
        return FAULT(run, FORMAT, "found token 0x%08x, expected the signature of locals", token);
    }
    run->local_count = declared.parameters.count;
    if (run->local_count != 0 && !run->body.init_locals) {
        return FAULT(run, INITIALISATION,
                     "found locals that are not zeroed, expected '.locals init'");
    }
    run->locals = ARENA_ARRAY(&run->memory, variable, run->local_count);
    TRY(allocated(run->locals != NULL, run->error));
    for (uint32_t i = 0; i < run->local_count; i++) {
        TRY(declare(run, initial, declared.parameters.items[i], (contract_term){0},
                    &run->locals[i]));
    }
    return CLR_OK;
}

clr_status declare_variables(simulation *run)
{
    provenance_vector initial = {0};

    TRY(allocated(VECTOR_RESERVE(&run->memory, &initial, 1), run->error));
    TRY(type_load_base(run->owner, run->error));
    TRY(declare_arguments(run, &initial));
    TRY(declare_locals(run, &initial));
    if (run->tracked.count > TRACKED_LIMIT) {
        return FAULT(run, LIMIT, "found more than %d by-ref or by-ref-like variables",
                     TRACKED_LIMIT);
    }
    run->state.tracked = initial.items;
    run->state.this_states = method_is_constructor(run->method) && !method_is_static(run->method) &&
                                     !run->owner->is_value && run->owner->base != NULL
                                 ? THIS_UNINITIALISED
                                 : THIS_INITIALISED;
    return CLR_OK;
}

static clr_status load_variable(simulation *run, const variable *slot, bool is_this)
{
    stack_value value;

    TRY(value_of_type(run, slot->type, &value));
    if (slot->tracked != UNTRACKED) {
        value.source = read_tracked(run, slot->tracked);
    }
    value.origin = is_this ? ORIGIN_THIS : ORIGIN_NONE;
    return push(run, value);
}

static clr_status load_address(simulation *run, const variable *slot)
{
    stack_value address = by_ref_to(slot->type, LIFE_FRAME);

    if (slot->type->kind == ELEMENT_BYREF) {
        return FAULT(run, OPERAND, "%s found a variable of type %s, expected one that is no by-ref",
                     opcode_name(run), type_description(slot->type));
    }
    if (slot->tracked != UNTRACKED) {
        address.source.targets = target_of(slot->tracked);
    }
    return push(run, address);
}

static clr_status store_variable(simulation *run, const variable *slot)
{
    stack_value value;

    TRY(pop_as(run, slot->type, &value));
    if (slot->tracked == UNTRACKED) {
        return CLR_OK;
    }
    if (value.source.right == WRITE_CONTROLLED) {
        /* The standard forbids this. Compilers that came later write it for a ref readonly. */
        if (!module_facts_of(run->checker, run->module)->has_modern_references) {
            return require_writable(run, &value);
        }
        value.source.right = WRITE_NONE;
    }
    write_tracked(run, slot->tracked, value.source);
    return CLR_OK;
}

clr_status step_variable(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    const bool is_argument = opcode <= IL_STARG;
    const uint32_t index = (uint32_t)run->instruction.integer;
    const uint32_t count = is_argument ? run->argument_count : run->local_count;

    if (index >= count) {
        return FAULT(run, OPERAND, "%s found the index %u, expected one below %u", opcode_name(run),
                     index, count);
    }

    const variable *slot = is_argument ? &run->arguments[index] : &run->locals[index];
    if (opcode == IL_LDARG || opcode == IL_LDLOC) {
        return load_variable(run, slot,
                             is_argument && index == 0 && !method_is_static(run->method) &&
                                 !run->changes_this);
    }
    return opcode == IL_LDARGA || opcode == IL_LDLOCA ? load_address(run, slot)
                                                      : store_variable(run, slot);
}
