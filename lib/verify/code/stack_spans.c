/* C#'s safe stackalloc: localloc, stores of the first values, then a span over the block.
 *
 *     allocation = (count conv.u | ldc.i4) [amount mul.ovf.un] localloc
 *     offset     = amount | ldc.i4 conv.i amount mul
 *     amount     = ldc.i4 | sizeof
 *     store      = dup [offset add] VALUE (stind | stobj)
 *                | dup DATA ldc.i4 cpblk
 *                | dup VALUE ldc.i4 initblk
 *     span       = allocation store* count newobj
 *
 * A count is a constant or, with no stores, the same variable both times. Each run of instructions
 * here that computes a number is matched within one block, by looking back.
 *
 * The address is a value of a pointer type, which no other instruction accepts. A block that was
 * measured with sizeof T is a T* and holds only T. Any other is a void*, is measured in bytes and
 * holds only what may be made from arbitrary bytes. */
#include "types/layout.h"
#include "verify/code/simulation.h"

typedef struct {
    cli_type *unit; /* void stands for a byte. */
    int64_t count;
} amount;

typedef struct {
    amount factor;
    const il_instruction *count;
} allocation;

static clr_status refuse_shape(simulation *run)
{
    return FAULT(run, UNVERIFIABLE,
                 "found %s here, expected it only as C# writes a safe stackalloc",
                 opcode_name(run));
}

static bool is_address(const stack_value *value)
{
    return value->kind == STACK_VALUE && value->type->kind == ELEMENT_PTR;
}

static clr_status read_constant(simulation *run, const il_instruction *instruction, int64_t *out)
{
    *out = instruction->integer;
    return instruction->opcode == IL_LDC_I4 && *out >= 0 ? CLR_OK : refuse_shape(run);
}

static clr_status read_amount(simulation *run, const il_instruction *instruction, amount *out)
{
    *out = (amount){simple_type(run, ELEMENT_VOID), 1};
    return instruction->opcode == IL_SIZEOF ? type_operand(run, instruction->token, &out->unit)
                                            : read_constant(run, instruction, &out->count);
}

/* Reads the size that was pushed by the instructions up to that far back. */
static clr_status read_allocation(simulation *run, uint32_t distance, allocation *out)
{
    out->factor = (amount){simple_type(run, ELEMENT_VOID), 1};
    if (instruction_before(run, distance)->opcode == IL_MUL_OVF_UN) {
        TRY(read_amount(run, instruction_before(run, distance + 1), &out->factor));
        distance += 2;
    }

    const bool is_widened = instruction_before(run, distance)->opcode == IL_CONV_U;
    out->count = instruction_before(run, distance + is_widened);
    return is_widened || out->count->opcode == IL_LDC_I4 ? CLR_OK : refuse_shape(run);
}

static clr_status read_offset(simulation *run, amount *out)
{
    int64_t index = 0;

    if (instruction_before(run, 1)->opcode != IL_MUL) {
        return read_amount(run, instruction_before(run, 1), out);
    }
    TRY(read_amount(run, instruction_before(run, 2), out));
    TRY(read_constant(run, instruction_before(run, 4), &index));
    out->count *= index;
    return instruction_before(run, 3)->opcode == IL_CONV_I ? CLR_OK : refuse_shape(run);
}

/* Gives how many of the block's units one value of type takes, if the block may hold it. */
static clr_status units_of(simulation *run, const stack_value *address, cli_type *type,
                           int64_t *out)
{
    const cli_type *unit = address->type->element;
    const cli_type *guarded = NULL;
    type_layout room;

    *out = 1;
    if (unit->kind != ELEMENT_VOID) {
        return types_are_alike(unit, type)
                   ? CLR_OK
                   : FAULT(run, STACK_TYPE, "%s found a stackalloc of %s, expected one of %s",
                           opcode_name(run), type_description(unit), type_description(type));
    }
    TRY(find_guarded(run->checker, type, &guarded));
    if (guarded != NULL) {
        return FAULT(run, OVERLAP,
                     "%s found %s in a stackalloc of bytes, expected no reference or handle there",
                     opcode_name(run), type_description(guarded));
    }
    TRY(type_value_layout(type, &room, run->error));
    *out = room.size;
    return CLR_OK;
}

static clr_status require_room(simulation *run, int64_t needed, int64_t room)
{
    return needed <= room ? CLR_OK
                          : FAULT(run, BOUNDS, "%s found room for %lld, expected room for %lld",
                                  opcode_name(run), (long long)room, (long long)needed);
}

static int64_t room_at(const stack_value *address)
{
    return address->origin == ORIGIN_NONE ? 0 : address->constant;
}

static clr_status allocate(simulation *run)
{
    stack_value address = {.kind = STACK_VALUE, .origin = ORIGIN_BLOCK};
    allocation size;
    int64_t count = 0;

    for (const region *area = run->current->within; area != NULL; area = area->parent) {
        if (area->kind != REGION_TRY) {
            return FAULT(run, REGION, "found localloc in a handler, expected it outside any");
        }
    }
    if (!run->body.init_locals) {
        return FAULT(run, INITIALISATION,
                     "found a localloc that is not zeroed, expected '.locals init'");
    }
    TRY(read_allocation(run, 1, &size));
    if (size.count->opcode == IL_LDC_I4) {
        TRY(read_constant(run, size.count, &count));
    }
    TRY(pop_index(run));
    if (run->state.depth != 0) {
        return FAULT(run, STACK_DEPTH, "localloc found %u on the stack, expected 1",
                     run->state.depth + 1);
    }
    TRY(type_wrap(ELEMENT_PTR, size.factor.unit, &address.type, run->error));
    address.constant = (intptr_t)MIN_OF(count * size.factor.count, INT32_MAX);
    return push(run, address);
}

static clr_status advance(simulation *run)
{
    stack_value address;
    amount offset;

    TRY(read_offset(run, &offset));
    TRY(pop_index(run));
    TRY(pop(run, &address));
    if (offset.unit != address.type->element) {
        return refuse_shape(run);
    }
    TRY(require_room(run, offset.count, room_at(&address)));
    address.constant = (intptr_t)(room_at(&address) - offset.count);
    address.origin = ORIGIN_BLOCK_PART;
    return push(run, address);
}

static clr_status store_value(simulation *run)
{
    stack_value address;
    stack_value value;
    cli_type *type = NULL;
    int64_t units = 0;

    TRY(moved_type(run, simple_type(run, ELEMENT_OBJECT), &type));
    TRY(pop_as(run, type, &value));
    TRY(pop(run, &address));
    TRY(units_of(run, &address, type, &units));
    return require_room(run, units, room_at(&address));
}

static bool is_core_method(const simulation *run, const cli_method *method, const char *space,
                           const char *type, const char *name)
{
    return method->parent->module == run->checker->system->core &&
           type_is_framework(method->parent, space, type) && strcmp(method->name, name) == 0;
}

/* DATA = ldsflda | ldtoken, call CreateSpan, stloc, ldloca, ldc.i4.0, call get_Item */
static clr_status read_spanned_field(simulation *run, cli_field **out)
{
    static const il_opcode shape[] = {IL_LDTOKEN, IL_CALL, IL_STLOC, IL_LDLOCA, IL_LDC_I4, IL_CALL};
    const il_instruction *steps[COUNT_OF(shape)];
    cli_method *create = NULL;
    cli_method *index = NULL;

    for (uint32_t i = 0; i < COUNT_OF(shape); i++) {
        steps[i] = instruction_before(run, (uint32_t)COUNT_OF(shape) + 1 - i);
        if (steps[i]->opcode != shape[i]) {
            return refuse_shape(run);
        }
    }
    TRY(resolve_method(run->module, steps[1]->token, &run->context, &create, run->error));
    TRY(resolve_method(run->module, steps[5]->token, &run->context, &index, run->error));
    if (!is_core_method(run, create, COMPILER_SERVICES, "RuntimeHelpers", "CreateSpan") ||
        !is_core_method(run, index, "System", "ReadOnlySpan`1", "get_Item") ||
        steps[2]->integer != steps[3]->integer || steps[4]->integer != 0) {
        return refuse_shape(run);
    }
    TRY(resolve_field(run->module, steps[0]->token, &run->context, out, run->error));
    return ((*out)->flags & FIELD_ATTR_HAS_RVA) != 0 ? field_load_type(*out, run->error)
                                                     : refuse_shape(run);
}

static clr_status store_bytes(simulation *run)
{
    stack_value address;
    stack_value source;
    int64_t size = 0;

    TRY(read_constant(run, instruction_before(run, 1), &size));
    TRY(pop_index(run));
    if (run->instruction.opcode == IL_INITBLK) {
        TRY(pop_index(run));
    } else {
        type_layout data;

        TRY(pop(run, &source));
        if (source.origin != ORIGIN_DATA) {
            TRY(read_spanned_field(run, &source.data));
        }
        TRY(type_value_layout(source.data->type, &data, run->error));
        TRY(require_room(run, size, data.size));
    }
    TRY(pop(run, &address));
    return address.type->element->kind == ELEMENT_VOID ? require_room(run, size, room_at(&address))
                                                       : refuse_shape(run);
}

/* The span's constructor refuses a negative count. */
static clr_status check_variable_count(simulation *run, int64_t units)
{
    const il_instruction *count = instruction_before(run, 1);
    allocation size;

    if ((count->opcode != IL_LDLOC && count->opcode != IL_LDARG) ||
        instruction_before(run, 2)->opcode != IL_LOCALLOC) {
        return refuse_shape(run);
    }
    TRY(read_allocation(run, 3, &size));
    return size.count->opcode == count->opcode && size.count->integer == count->integer
               ? require_room(run, units, size.factor.count)
               : refuse_shape(run);
}

static clr_status make_span(simulation *run)
{
    cli_method *constructor = NULL;
    stack_value address;
    stack_value count;
    int64_t units = 0;

    TRY(method_operand(run, &constructor));
    TRY(pop(run, &count));
    TRY(pop(run, &address));

    cli_type *span = constructor->parent;
    if (address.origin != ORIGIN_BLOCK || count.kind != STACK_INT32) {
        return refuse_shape(run);
    }
    TRY(check_method_access(run->checker, run->owner, constructor, span));
    TRY(units_of(run, &address, span->arguments.items[0], &units));
    TRY(count.origin == ORIGIN_CONSTANT
            ? require_room(run, count.constant * units, address.constant)
            : check_variable_count(run, units));
    return push(run, (stack_value){.kind = STACK_VALUE, .type = span, .source.life = LIFE_FRAME});
}

/* Above an address, any other constructor is part of the value to store there. */
static bool names_span_of_pointer(const simulation *run)
{
    cli_method *method = NULL;

    if (resolve_method(run->module, run->instruction.token, &run->context, &method, NULL) !=
            CLR_OK ||
        !is_core_method(run, method, "System", "Span`1", ".ctor") ||
        method_load_signature(method, NULL) != CLR_OK) {
        return false;
    }

    const type_list parameters = method->signature->parameters;
    return parameters.count == 2 && type_is_pointer(parameters.items[0]);
}

bool is_stack_span_step(const simulation *run)
{
    const il_opcode opcode = run->instruction.opcode;
    uint32_t depth = 0;

    if (opcode == IL_LOCALLOC) {
        return true;
    }
    if (opcode == IL_CPBLK || opcode == IL_INITBLK) {
        depth = 3;
    } else if (opcode == IL_ADD || opcode == IL_NEWOBJ || opcode == IL_STOBJ ||
               opcode == IL_STIND_I || (opcode >= IL_STIND_I1 && opcode <= IL_STIND_R8)) {
        depth = 2;
    }
    if (depth == 0 || run->state.depth < depth ||
        !is_address(&run->state.stack[run->state.depth - depth])) {
        return false;
    }
    return opcode != IL_NEWOBJ || names_span_of_pointer(run);
}

clr_status step_stack_span(simulation *run)
{
    switch (run->instruction.opcode) {
    case IL_LOCALLOC:
        return allocate(run);
    case IL_ADD:
        return advance(run);
    case IL_CPBLK:
    case IL_INITBLK:
        return store_bytes(run);
    case IL_NEWOBJ:
        return make_span(run);
    default:
        return store_value(run);
    }
}
