/* The instructions on vectors. A store of a reference is checked again when it runs, since arrays
 * are covariant. */
#include "verify/code/simulation.h"

/* Gives the element type, or NULL if the array is null. */
static clr_status pop_vector(simulation *run, cli_type **out)
{
    stack_value array;

    TRY(pop(run, &array));
    if (array.kind != STACK_NULL &&
        (array.kind != STACK_OBJECT || array.type->kind != ELEMENT_SZARRAY)) {
        return refuse_value(run, &array, "a vector");
    }
    *out = array.kind == STACK_NULL ? NULL : array.type->element;
    return CLR_OK;
}

/* Pops the index and the array. Gives the array's element type, and the type that the instruction
 * moves; for a null array, the latter twice. */
static clr_status pop_element(simulation *run, cli_type **element, cli_type **moved)
{
    TRY(pop_index(run));
    TRY(pop_vector(run, element));
    TRY(moved_type(run, *element != NULL ? *element : simple_type(run, ELEMENT_OBJECT), moved));
    *element = *element != NULL ? *element : *moved;
    return CLR_OK;
}

static clr_status refuse_element(simulation *run, const cli_type *element, const cli_type *moved)
{
    return FAULT(run, STACK_TYPE, "%s found an array of %s, expected one of %s", opcode_name(run),
                 type_description(element), type_description(moved));
}

static clr_status load_element(simulation *run)
{
    const bool is_null =
        run->state.depth >= 2 && run->state.stack[run->state.depth - 2].kind == STACK_NULL;
    cli_type *element = NULL;
    cli_type *moved = NULL;
    bool fits = false;

    TRY(pop_element(run, &element, &moved));
    TRY(is_copyable(run, element, moved, &fits));
    if (!fits) {
        return refuse_element(run, element, moved);
    }
    return is_null && run->instruction.opcode == IL_LDELEM_REF
               ? push(run, (stack_value){.kind = STACK_NULL})
               : push_type(run, moved);
}

static clr_status load_element_address(simulation *run)
{
    const bool is_read_only = (run->prefixes & PREFIX_READONLY) != 0;
    cli_type *element = NULL;
    cli_type *moved = NULL;

    TRY(pop_element(run, &element, &moved));

    bool fits = types_are_alike(element, moved);
    if (!fits && is_read_only) {
        TRY(is_copyable(run, element, moved, &fits));
    }
    if (!fits) {
        return refuse_element(run, element, moved);
    }

    stack_value address = by_ref_to(moved, LIFE_CALLER);
    address.source.right = is_read_only ? WRITE_CONTROLLED : WRITE_ANY;
    return push(run, address);
}

static clr_status store_element(simulation *run)
{
    stack_value value;
    cli_type *element = NULL;
    cli_type *moved = NULL;
    bool fits = false;

    TRY(pop(run, &value));
    TRY(pop_element(run, &element, &moved));
    TRY(is_copyable(run, moved, element, &fits));
    return fits ? require_assignable(run, &value, moved) : refuse_element(run, element, moved);
}

clr_status step_array(simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    cli_type *type = NULL;

    if (opcode == IL_NEWARR) {
        TRY(pop_index(run));
        TRY(type_operand(run, run->instruction.token, &type));
        TRY(type_wrap(ELEMENT_SZARRAY, type, &type, run->error));
        TRY(check_type_form(run->checker, type));
        return push_type(run, type);
    }
    if (opcode == IL_LDLEN) {
        TRY(pop_vector(run, &type));
        return push(run, (stack_value){.kind = STACK_NATIVE});
    }
    if (opcode == IL_LDELEMA) {
        return load_element_address(run);
    }
    return il_opcodes[opcode].pushes == 1 ? load_element(run) : store_element(run);
}
