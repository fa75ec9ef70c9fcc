/* The verification types: the stack, assignment and merging (ECMA-335 III.1.8.1.2 and III.1.8.1.3).
 */
#include "verify/code/simulation.h"

static stack_kind kind_of(const cli_type *type)
{
    switch (type->storage) {
    case ELEMENT_I8:
    case ELEMENT_U8:
        return STACK_INT64;
    case ELEMENT_I:
    case ELEMENT_U:
        return STACK_NATIVE;
    case ELEMENT_R4:
    case ELEMENT_R8:
        return STACK_FLOAT;
    case ELEMENT_CLASS:
        return STACK_OBJECT;
    case ELEMENT_BYREF:
        return STACK_BY_REF;
    default:
        return type->storage >= ELEMENT_BOOLEAN && type->storage <= ELEMENT_U4 ? STACK_INT32
                                                                               : STACK_VALUE;
    }
}

static clr_status refuse_pointer(simulation *run, const cli_type *type)
{
    return FAULT(run, POINTER, "found the unmanaged pointer %s, expected a managed type",
                 type_description(type));
}

clr_status value_of_type(simulation *run, cli_type *type, stack_value *out)
{
    *out = (stack_value){.kind = kind_of(type)};
    if (out->kind >= STACK_OBJECT) {
        out->type = out->kind == STACK_BY_REF ? type->element : type;
    }
    return type_is_pointer(type) ? refuse_pointer(run, type) : CLR_OK;
}

const char *value_description(simulation *run, const stack_value *value)
{
    static const char *const names[] = {"int", "long", "nint", "a floating-point number", "null"};

    if (value->kind < STACK_OBJECT) {
        return names[value->kind];
    }

    const char *qualifier = "";
    if (value->kind == STACK_BY_REF) {
        qualifier = value->source.right == WRITE_ANY ? "ref " : "ref readonly ";
    } else if (value->kind == STACK_OBJECT && !type_is_reference(value->type)) {
        qualifier = "boxed ";
    }

    const char *text = arena_format(&run->memory, "%s%s", qualifier, type_description(value->type));
    return text != NULL ? text : qualifier;
}

clr_status refuse_value(simulation *run, const stack_value *found, const char *expected)
{
    return FAULT(run, STACK_TYPE, "%s found %s, expected %s", opcode_name(run),
                 value_description(run, found), expected);
}

clr_status push(simulation *run, stack_value value)
{
    if (run->state.depth == run->body.max_stack) {
        return FAULT(run, STACK_DEPTH, "%s found the stack full, expected a .maxstack above %u",
                     opcode_name(run), run->body.max_stack);
    }
    run->state.stack[run->state.depth++] = value;
    return CLR_OK;
}

clr_status push_type(simulation *run, cli_type *type)
{
    stack_value value;

    TRY(value_of_type(run, type, &value));
    return push(run, value);
}

clr_status pop_any(simulation *run, stack_value *out)
{
    if (run->state.depth == 0) {
        return FAULT(run, STACK_DEPTH, "%s found the stack empty, expected a value",
                     opcode_name(run));
    }
    *out = run->state.stack[--run->state.depth];
    return CLR_OK;
}

/* With a primary constructor, C# 12 hands this to a lambda before the base's constructor has run.
 * That is harmless where no base class belongs to anyone else. */
static bool may_share_this_early(simulation *run)
{
    const cli_type *base = run->owner->base;

    while (base->base != NULL && base->module->assembly == run->module->assembly) {
        base = base->base;
    }
    return base->kind == ELEMENT_OBJECT &&
           module_facts_of(run->checker, run->module)->has_modern_references;
}

clr_status require_initialised(simulation *run, const stack_value *value)
{
    return value->origin != ORIGIN_THIS || (run->state.this_states & THIS_UNINITIALISED) == 0 ||
                   may_share_this_early(run)
               ? CLR_OK
               : FAULT(run, INITIALISATION,
                       "%s found this uninitialised, expected a constructor to be called on it "
                       "first",
                       opcode_name(run));
}

clr_status pop(simulation *run, stack_value *out)
{
    TRY(pop_any(run, out));
    return require_initialised(run, out);
}

clr_status pop_object(simulation *run, stack_value *out)
{
    TRY(pop(run, out));
    return out->kind == STACK_OBJECT || out->kind == STACK_NULL
               ? CLR_OK
               : refuse_value(run, out, "an object");
}

clr_status pop_index(simulation *run)
{
    stack_value index;

    TRY(pop(run, &index));
    return index.kind == STACK_INT32 || index.kind == STACK_NATIVE
               ? CLR_OK
               : refuse_value(run, &index, "int or nint");
}

/* Returns the signed integer or the float that a type is held as, or ELEMENT_END. */
static element_type primitive_of(const cli_type *type)
{
    if (!type->is_value || type->storage == ELEMENT_VALUETYPE) {
        return ELEMENT_END;
    }
    switch (type->storage) {
    case ELEMENT_BOOLEAN:
        return ELEMENT_I1;
    case ELEMENT_CHAR:
        return ELEMENT_I2;
    case ELEMENT_R4:
    case ELEMENT_R8:
        return type->storage;
    default:
        return type->storage & ~1U; /* An unsigned type follows its signed one. */
    }
}

bool types_are_alike(const cli_type *a, const cli_type *b)
{
    return a == b || (primitive_of(a) != ELEMENT_END && primitive_of(a) == primitive_of(b));
}

clr_status is_copyable(simulation *run, cli_type *source, cli_type *target, bool *out)
{
    *out = types_are_alike(source, target);
    if (*out || source->is_value) {
        return CLR_OK;
    }
    return type_is_element_compatible(source, target, out, run->error);
}

static clr_status is_object_assignable(simulation *run, const stack_value *value, cli_type *type,
                                       bool *out)
{
    TRY(type_is_assignable(value->type, type, out, run->error));
    if (!*out && value->merged != NULL) {
        *out = true;
        for (uint32_t i = 0; *out && i < value->merged->count; i++) {
            TRY(type_is_assignable(value->merged->items[i], type, out, run->error));
        }
    }
    return CLR_OK;
}

clr_status is_assignable(simulation *run, const stack_value *value, cli_type *type, bool *out)
{
    const stack_kind wanted = kind_of(type);

    if (type_is_pointer(type)) {
        return refuse_pointer(run, type);
    }
    switch (value->kind) {
    case STACK_INT32:
    case STACK_NATIVE:
        *out = wanted == STACK_INT32 || wanted == STACK_NATIVE;
        return CLR_OK;
    case STACK_NULL:
        return type_is_surely_reference(type, out, run->error);
    case STACK_OBJECT:
        if (wanted == STACK_OBJECT) {
            *out = value->type == type;
            return *out ? CLR_OK : is_object_assignable(run, value, type, out);
        }
        /* Boxing does nothing to a parameter that is always a reference. */
        *out = false;
        return value->type == type ? type_is_surely_reference(type, out, run->error) : CLR_OK;
    case STACK_VALUE:
        *out = value->type == type;
        return CLR_OK;
    case STACK_BY_REF:
        *out = wanted == STACK_BY_REF && types_are_alike(value->type, type->element);
        return CLR_OK;
    default:
        *out = wanted == value->kind;
        return CLR_OK;
    }
}

clr_status require_assignable(simulation *run, const stack_value *value, cli_type *type)
{
    bool fits = false;

    TRY(require_initialised(run, value));
    TRY(is_assignable(run, value, type, &fits));
    return fits ? CLR_OK : refuse_value(run, value, type_description(type));
}

clr_status pop_as(simulation *run, cli_type *type, stack_value *out)
{
    TRY(pop_any(run, out));
    return require_assignable(run, out, type);
}

/* A generic parameter's nearest class is that of its constraints. */
static clr_status next_ancestor(simulation *run, cli_type *type, cli_type **out)
{
    type_list constraints = {0};

    TRY(type_load_base(type, run->error));
    *out = type->base != NULL ? type->base : simple_type(run, ELEMENT_OBJECT);
    if (type_is_parameter(type)) {
        TRY(type_own_constraints(type, &constraints, run->error));
    }
    for (uint32_t i = 0; i < constraints.count; i++) {
        if (type_is_reference(constraints.items[i]) && !type_is_interface(constraints.items[i])) {
            *out = constraints.items[i];
        }
    }
    return CLR_OK;
}

/* Gives the nearest type that holds both: one of them, an array or a base class. */
static clr_status common_type(simulation *run, cli_type *a, cli_type *b, cli_type **out)
{
    bool holds = false;

    TRY(type_is_assignable(b, a, &holds, run->error));
    *out = a;
    if (holds) {
        return CLR_OK;
    }
    TRY(type_is_assignable(a, b, &holds, run->error));
    *out = b;
    if (holds) {
        return CLR_OK;
    }
    if (type_is_array(a) && a->kind == b->kind && a->number == b->number &&
        type_is_reference(a->element) && type_is_reference(b->element)) {
        TRY(common_type(run, a->element, b->element, out));
        return a->kind == ELEMENT_SZARRAY ? type_wrap(ELEMENT_SZARRAY, *out, out, run->error)
                                          : type_make_array(*out, a->number, out, run->error);
    }
    for (*out = a; !holds && (*out)->kind != ELEMENT_OBJECT;) {
        TRY(next_ancestor(run, *out, out));
        TRY(type_is_assignable(b, *out, &holds, run->error));
    }
    return CLR_OK;
}

static type_list possible_types(const stack_value *value)
{
    return value->merged != NULL ? *value->merged : (type_list){&value->type, 1};
}

/* Two classes may share several interfaces, none closer than the rest, so the merge keeps both. */
static clr_status merge_objects(simulation *run, stack_value *kept, const stack_value *value,
                                bool *changed)
{
    const type_list old = possible_types(kept);
    const type_list new = possible_types(value);
    cli_type *items[2 * MERGED_TYPE_LIMIT];
    uint32_t count = old.count;
    cli_type *common = NULL;

    memcpy(items, old.items, old.count * sizeof *items);
    for (uint32_t i = 0; i < new.count; i++) {
        bool is_covered = false;

        for (uint32_t j = 0; !is_covered && j < old.count; j++) {
            TRY(type_is_assignable(new.items[i], old.items[j], &is_covered, run->error));
        }
        if (!is_covered) {
            items[count++] = new.items[i];
        }
    }
    if (count == old.count) {
        return CLR_OK;
    }
    TRY(common_type(run, kept->type, value->type, &common));
    kept->type = common;
    kept->merged = NULL;
    *changed = true;
    if (count <= MERGED_TYPE_LIMIT) {
        const type_list list = {arena_copy(&run->memory, items, count * sizeof *items), count};

        kept->merged = arena_copy(&run->memory, &list, sizeof list);
        TRY(allocated(list.items != NULL && kept->merged != NULL, run->error));
        return count_slots(run, count);
    }
    return CLR_OK;
}

clr_status merge_value(simulation *run, stack_value *kept, const stack_value *value, bool *changed)
{
    const stack_kind kind = value->kind;

    if (kept->origin != ORIGIN_NONE &&
        (kept->origin != value->origin || kept->detail != value->detail)) {
        kept->origin = ORIGIN_NONE;
        *changed = true;
    }
    if (kept->kind == STACK_NULL && kind == STACK_OBJECT) {
        *kept = (stack_value){.kind = STACK_OBJECT, .type = value->type, .merged = value->merged};
        *changed = true;
        return CLR_OK;
    }
    if (kept->kind == STACK_OBJECT && kind == STACK_OBJECT) {
        return kept->type == value->type && kept->merged == NULL
                   ? CLR_OK
                   : merge_objects(run, kept, value, changed);
    }
    if (kept->kind == STACK_INT32 && kind == STACK_NATIVE) {
        kept->kind = STACK_NATIVE;
        *changed = true;
    }
    if ((kept->kind == STACK_OBJECT && kind == STACK_NULL) ||
        (kept->kind == STACK_NATIVE && kind == STACK_INT32)) {
        return CLR_OK;
    }
    if (kept->kind != kind || (kind >= STACK_VALUE && !types_are_alike(kept->type, value->type))) {
        return FAULT(run, MERGE, "found %s on the stack, expected %s as on another path",
                     value_description(run, value), value_description(run, kept));
    }
    *changed |= join_provenance(&kept->source, value->source);
    return CLR_OK;
}
