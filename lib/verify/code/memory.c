/* Loads and stores through by-refs, and of fields. */
#include "verify/code/simulation.h"

clr_status require_writable(simulation *run, const stack_value *address)
{
    return address->source.right == WRITE_ANY
               ? CLR_OK
               : FAULT(run, READ_ONLY, "%s found %s, expected a by-ref that may be written through",
                       opcode_name(run), value_description(run, address));
}

clr_status pop_address(simulation *run, stack_value *out)
{
    TRY(pop(run, out));
    if (out->kind == STACK_NATIVE) {
        return FAULT(run, POINTER, "%s found an unmanaged address, expected a by-ref",
                     opcode_name(run));
    }
    if (out->kind == STACK_BY_REF && type_is_pointer(out->type) &&
        run->instruction.opcode != IL_INITOBJ) {
        return FAULT(run, POINTER, "%s found %s, expected a by-ref to a managed type",
                     opcode_name(run), value_description(run, out));
    }
    return out->kind == STACK_BY_REF ? CLR_OK : refuse_value(run, out, "a by-ref");
}

static clr_status refuse_address(simulation *run, const stack_value *address, const cli_type *type)
{
    return FAULT(run, STACK_TYPE, "%s found %s, expected ref %s", opcode_name(run),
                 value_description(run, address), type_description(type));
}

/* Returns the type that the suffix of a load or a store names, signed if it is an integer. */
static element_type suffix_type(il_opcode opcode)
{
    static const struct {
        il_opcode opcodes[6];
        element_type element;
    } suffixes[] = {
        {{IL_LDIND_I1, IL_LDIND_U1, IL_STIND_I1, IL_LDELEM_I1, IL_LDELEM_U1, IL_STELEM_I1},
         ELEMENT_I1},
        {{IL_LDIND_I2, IL_LDIND_U2, IL_STIND_I2, IL_LDELEM_I2, IL_LDELEM_U2, IL_STELEM_I2},
         ELEMENT_I2},
        {{IL_LDIND_I4, IL_LDIND_U4, IL_STIND_I4, IL_LDELEM_I4, IL_LDELEM_U4, IL_STELEM_I4},
         ELEMENT_I4},
        {{IL_LDIND_I8, IL_STIND_I8, IL_LDELEM_I8, IL_STELEM_I8}, ELEMENT_I8},
        {{IL_LDIND_I, IL_STIND_I, IL_LDELEM_I, IL_STELEM_I}, ELEMENT_I},
        {{IL_LDIND_R4, IL_STIND_R4, IL_LDELEM_R4, IL_STELEM_R4}, ELEMENT_R4},
        {{IL_LDIND_R8, IL_STIND_R8, IL_LDELEM_R8, IL_STELEM_R8}, ELEMENT_R8},
    };

    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        for (size_t j = 0; j < COUNT_OF(suffixes[i].opcodes); j++) {
            if (suffixes[i].opcodes[j] == opcode) {
                return suffixes[i].element;
            }
        }
    }
    return ELEMENT_OBJECT;
}

clr_status moved_type(simulation *run, cli_type *held, cli_type **out)
{
    if (il_opcodes[run->instruction.opcode].operand == OPERAND_TYPE) {
        return type_operand(run, run->instruction.token, out);
    }

    const element_type element = suffix_type(run->instruction.opcode);
    bool is_reference = false;
    if (element == ELEMENT_OBJECT) {
        TRY(type_is_surely_reference(held, &is_reference, run->error));
    }
    *out = is_reference ? held : simple_type(run, element);
    return CLR_OK;
}

static clr_status load_through(simulation *run, stack_value *out)
{
    stack_value address;
    cli_type *type = NULL;
    bool fits = false;

    TRY(pop_address(run, &address));
    TRY(moved_type(run, address.type, &type));
    TRY(is_copyable(run, address.type, type, &fits));
    if (!fits) {
        return refuse_address(run, &address, type);
    }
    TRY(value_of_type(run, type, out));
    out->source.life = content_life(run, &address);
    return CLR_OK;
}

/* value is NULL for zeros. */
static clr_status store_through(simulation *run, const stack_value *value)
{
    stack_value address;
    cli_type *type = NULL;
    bool fits = false;

    TRY(pop_address(run, &address));
    TRY(moved_type(run, address.type, &type));
    TRY(is_copyable(run, type, address.type, &fits));
    if (!fits) {
        return refuse_address(run, &address, type);
    }
    TRY(require_writable(run, &address));
    if (value != NULL) {
        TRY(require_assignable(run, value, type));
    }
    return store_content(run, &address, value != NULL ? value->source.life : LIFE_CALLER, true);
}

clr_status step_indirect(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    stack_value value;

    if (opcode == IL_INITOBJ) {
        return store_through(run, NULL);
    }
    if (opcode == IL_CPOBJ) {
        TRY(load_through(run, &value));
        return store_through(run, &value);
    }
    if (il_opcodes[opcode].pushes == 1) {
        TRY(load_through(run, &value));
        return push(run, value);
    }
    TRY(pop(run, &value));
    return store_through(run, &value);
}

/* Checks what holds an instance field. A constructor may use its own fields before its base's has
 * run. */
static clr_status check_holder(simulation *run, cli_field *field, const stack_value *holder)
{
    cli_type *parent = field->parent;

    if (holder->kind == STACK_NATIVE && run->instruction.opcode != IL_LDFLD) {
        return FAULT(run, POINTER, "%s found an unmanaged address, expected an object or a by-ref",
                     opcode_name(run));
    }
    if (!parent->is_value) {
        return holder->origin == ORIGIN_THIS && parent == run->owner
                   ? CLR_OK
                   : require_assignable(run, holder, parent);
    }
    if (holder->kind == STACK_BY_REF) {
        return types_are_alike(holder->type, parent) ? CLR_OK : refuse_address(run, holder, parent);
    }
    return holder->kind == STACK_VALUE && holder->type == parent &&
                   run->instruction.opcode == IL_LDFLD
               ? CLR_OK
               : refuse_address(run, holder, parent);
}

/* II.16.1.2. holder is NULL for a static field. */
static bool is_initialising(const simulation *run, const cli_field *field,
                            const stack_value *holder)
{
    if (holder == NULL) {
        return field->parent == run->owner && strcmp(run->method->name, ".cctor") == 0;
    }
    return field->parent == run->owner && run->terms->initialises && holder->origin == ORIGIN_THIS;
}

static bool is_frozen(const simulation *run, const cli_field *field, const stack_value *holder)
{
    return (field->flags & FIELD_ATTR_INIT_ONLY) != 0 && !is_initialising(run, field, holder);
}

static clr_status refuse_frozen(simulation *run, const cli_field *field)
{
    return FAULT(run, INIT_ONLY,
                 "%s found the init-only field %s, expected only its constructor to change it",
                 opcode_name(run), field->name);
}

static bool is_read_only_ref_field(const cli_field *field)
{
    return field->type->kind == ELEMENT_BYREF &&
           has_mark(field->parent->module, field->token, "IsReadOnlyAttribute");
}

static clr_status load_field(simulation *run, cli_field *field, const stack_value *holder)
{
    stack_value value;

    TRY(value_of_type(run, field->type, &value));
    if (holder != NULL &&
        (value.kind == STACK_BY_REF ||
         (value.kind == STACK_VALUE && type_is_by_ref_like(run->checker, field->type)))) {
        value.source.life = content_life(run, holder);
        value.source.right = is_read_only_ref_field(field) ? WRITE_NONE : WRITE_ANY;
    }
    return push(run, value);
}

static clr_status load_field_address(simulation *run, cli_field *field, const stack_value *holder)
{
    stack_value address = by_ref_to(field->type, LIFE_CALLER);

    if (field->type->kind == ELEMENT_BYREF) {
        return FAULT(run, OPERAND, "%s found a field of type %s, expected one that is no by-ref",
                     opcode_name(run), type_description(field->type));
    }
    if (holder != NULL && holder->kind == STACK_BY_REF) {
        address.source = holder->source;
        address.source.right = holder->source.right == WRITE_NONE ? WRITE_NONE : WRITE_ANY;
        if (!type_is_by_ref_like(run->checker, field->type)) {
            address.source.targets = 0;
        }
    }
    if (is_frozen(run, field, holder)) {
        /* The standard refuses this outright. Compilers that came later read through the address,
         * to spare a copy, so it is accepted for that purpose alone. */
        if (opcode_after(run) == IL_POP &&
            !module_facts_of(run->checker, run->module)->has_modern_references) {
            return refuse_frozen(run, field);
        }
        address.source.right = WRITE_NONE;
    }
    if ((field->flags & FIELD_ATTR_HAS_RVA) != 0) {
        address.origin = ORIGIN_DATA;
        address.data = field;
    }
    return push(run, address);
}

static clr_status store_field(simulation *run, cli_field *field, const stack_value *holder,
                              const stack_value *value)
{
    TRY(require_assignable(run, value, field->type));
    if (is_frozen(run, field, holder)) {
        return refuse_frozen(run, field);
    }
    if (value->kind == STACK_BY_REF && !is_read_only_ref_field(field)) {
        TRY(require_writable(run, value));
    }
    if (holder == NULL || holder->kind != STACK_BY_REF) {
        return value->source.life == LIFE_CALLER
                   ? CLR_OK
                   : FAULT(run, ESCAPE, "%s found %s, expected one that may reach the heap",
                           opcode_name(run), life_description(value->source.life));
    }
    if (holder->source.right == WRITE_NONE) {
        return require_writable(run, holder);
    }
    return store_content(run, holder, value->source.life, false);
}

clr_status step_field(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    const bool stores = opcode == IL_STFLD || opcode == IL_STSFLD;
    const stack_value *holder = NULL;
    stack_value instance = {0};
    stack_value value = {0};
    cli_field *field = NULL;

    TRY(field_operand(run, &field));
    if (stores) {
        TRY(pop(run, &value));
    }
    if (opcode <= IL_STFLD) {
        TRY(pop_any(run, &instance));
        TRY(check_holder(run, field, &instance));
        holder = field_is_static(field) ? NULL : &instance;
    } else if (!field_is_static(field)) {
        return FAULT(run, OPERAND, "%s found the instance field %s, expected a static one",
                     opcode_name(run), field->name);
    }
    TRY(check_field_access(run->checker, run->owner, field, holder != NULL ? holder->type : NULL));
    if (stores) {
        return store_field(run, field, holder, &value);
    }
    return opcode == IL_LDFLD || opcode == IL_LDSFLD ? load_field(run, field, holder)
                                                     : load_field_address(run, field, holder);
}
