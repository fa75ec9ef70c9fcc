/* Folds constants and applies identities, one instruction at a time. */
#include "ir/ir.h"

static bool fold_constants(ir_function *function, ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const ir_value *a = ir_value_at(function, instruction->a);
    const ir_value *b = ir_value_at(function, instruction->b);
    ir_cell value = {0};

    if (a->kind != IR_CONSTANT || (instruction->b != 0 && b->kind != IR_CONSTANT)) {
        return false;
    }
    /* A check before it throws for these, or may. */
    if (ir_has(operation, DIVIDES) && (b->constant.I64 == 0 || b->constant.I64 == -1)) {
        return false;
    }
    if (!ir_evaluate(operation, a->constant, b->constant, &value)) {
        return false;
    }
    ir_become_move(instruction, ir_constant(function, ir_operations[operation].result, value));
    return true;
}

/* Gives the address that lies offset past a slot's address, if that is inside the slot. */
static bool step_in_slot(ir_function *function, ir_ref address, int64_t offset, ir_ref *out)
{
    const ir_value base = *ir_value_at(function, address);

    if (base.kind != IR_SLOT || offset < -base.constant.I64 ||
        offset >= function->slots.items[base.number].size - base.constant.I64) {
        return false;
    }
    *out = ir_slot_address(function, base.number, base.constant.I64 + offset);
    return true;
}

static void become_binary(ir_function *function, ir_instruction *instruction, ir_family family,
                          int64_t b)
{
    const ir_operation operation = ir_form(family, ir_type_of(function, instruction->a));

    instruction->operation = (uint8_t)operation;
    instruction->b = ir_integer(function, ir_operations[operation].b, b);
}

/* The operation is on integers, and its second operand is the constant b. */
static void apply_identities(ir_function *function, ir_instruction *instruction, int64_t b)
{
    const ir_type type = ir_operations[instruction->operation].result;
    const uint64_t magnitude = type == IR_I32 ? (uint32_t)b : (uint64_t)b;
    const bool is_power = is_power_of_two(magnitude);
    const int32_t power = is_power ? __builtin_ctzll(magnitude) : 0;
    ir_ref stepped = 0;
    bool is_identity = false;

    switch (ir_family_of(instruction->operation)) {
    case FAMILY_SUB:
        become_binary(function, instruction, FAMILY_ADD, (int64_t)(0U - (uint64_t)b));
        is_identity = b == 0;
        break;
    case FAMILY_ADD:
        if (step_in_slot(function, instruction->a, b, &stepped)) {
            ir_become_move(instruction, stepped);
            return;
        }
        is_identity = b == 0;
        break;
    case FAMILY_MUL:
        if (is_power) {
            become_binary(function, instruction, FAMILY_SHL, power);
        }
        is_identity = b == 1;
        break;
    case FAMILY_UDIV:
        if (is_power) {
            become_binary(function, instruction, FAMILY_USHR, power);
        }
        is_identity = b == 1;
        break;
    case FAMILY_UREM:
        if (is_power) {
            become_binary(function, instruction, FAMILY_AND, (int64_t)(magnitude - 1));
        }
        break;
    case FAMILY_DIV:
        is_identity = b == 1;
        break;
    case FAMILY_AND:
        is_identity = b == -1;
        break;
    case FAMILY_OR:
    case FAMILY_XOR:
    case FAMILY_SHL:
    case FAMILY_SHR:
    case FAMILY_USHR:
        is_identity = b == 0;
        break;
    default:
        break;
    }
    if (is_identity) {
        ir_become_move(instruction, instruction->a);
    }
}

static void exchange_operands(ir_instruction *instruction)
{
    const ir_ref a = instruction->a;

    instruction->a = instruction->b;
    instruction->b = a;
}

static void simplify_arithmetic(ir_function *function, ir_instruction *instruction)
{
    int64_t b = 0;

    if (fold_constants(function, instruction)) {
        return;
    }
    if (ir_has(instruction->operation, COMMUTES) && ir_is(function, instruction->a, IR_CONSTANT)) {
        exchange_operands(instruction);
    }
    if (ir_is_integer(function, instruction->b, &b)) {
        apply_identities(function, instruction, b);
    }
}

bool ir_decide(const ir_function *function, ir_condition condition, ir_ref a, ir_ref b, bool *out)
{
    const ir_value *first = ir_value_at(function, a);
    const ir_value *second = ir_value_at(function, b);
    const bool is_address = first->kind == IR_SYMBOL || first->kind == IR_SLOT;

    if (first->kind == IR_CONSTANT && second->kind == IR_CONSTANT) {
        *out = ir_condition_holds(condition, first->type, first->constant, second->constant);
        return true;
    }
    if (a == b && !ir_type_is_float(first->type)) {
        *out = ir_condition_holds(condition, IR_I64, (ir_cell){.I64 = 0}, (ir_cell){.I64 = 0});
        return true;
    }
    if (is_address && ir_equals(function, b, 0) &&
        (ir_is_equality(condition) || ir_is_unsigned(condition))) {
        *out = ir_condition_holds(condition, IR_I64, (ir_cell){.I64 = 1}, (ir_cell){.I64 = 0});
        return true;
    }
    /* Two tokens may spell one string, but two types never share a class or a System.Type. */
    if (first->kind == IR_SYMBOL && second->kind == IR_SYMBOL && first->symbol == second->symbol &&
        (first->symbol == SYMBOL_TYPE || first->symbol == SYMBOL_CLASS ||
         first->symbol == SYMBOL_TYPE_OBJECT) &&
        ir_is_equality(condition)) {
        *out = condition == IF_NE;
        return true;
    }
    return false;
}

static void simplify_comparison(ir_function *function, ir_instruction *instruction)
{
    bool holds = false;

    if (!ir_is(function, instruction->a, IR_REGISTER) &&
        !ir_is(function, instruction->b, IR_CONSTANT)) {
        exchange_operands(instruction);
        instruction->condition = (uint8_t)ir_mirrored(instruction->condition);
    }
    if (ir_equals(function, instruction->b, 0) &&
        (instruction->condition == IF_UGT || instruction->condition == IF_ULE)) {
        instruction->condition = instruction->condition == IF_UGT ? IF_NE : IF_EQ;
    }
    if (!ir_decide(function, instruction->condition, instruction->a, instruction->b, &holds)) {
        return;
    }
    if (instruction->operation == IR_COMPARE) {
        ir_become_move(instruction, ir_integer(function, IR_I32, holds));
    } else if (instruction->operation == IR_CHECK && holds) {
        ir_remove(instruction);
    }
}

static void simplify_address(ir_function *function, ir_instruction *instruction)
{
    int64_t index = 0;
    ir_ref stepped = 0;

    if (ir_is_integer(function, instruction->b, &index) && index >= 0 && index < (1 << 24) &&
        instruction->offset < (1 << 30)) {
        instruction->offset += (int32_t)(index << instruction->shift);
        instruction->b = 0;
        instruction->shift = 0;
    }
    if (instruction->b != 0) {
        return;
    }
    if (instruction->offset != 0 &&
        step_in_slot(function, instruction->a, instruction->offset, &stepped)) {
        instruction->a = stepped;
        instruction->offset = 0;
    }
    if (instruction->operation == IR_ADDRESS && instruction->offset == 0 &&
        (ir_is(function, instruction->a, IR_SLOT) || ir_is(function, instruction->a, IR_SYMBOL))) {
        ir_become_move(instruction, instruction->a);
    }
}

/* The frame is the thread's own, and the collector reads all of it. */
static void simplify_reference_write(ir_function *function, ir_instruction *write)
{
    if (write->operation == IR_STORE_REF && ir_store_is_private(function, write)) {
        write->operation = IR_STORE;
    } else if (write->operation == IR_COPY_REFS && ir_is(function, write->a, IR_SLOT)) {
        write->operation = IR_COPY;
    } else if (write->operation == IR_CLEAR_REFS && ir_is(function, write->a, IR_SLOT)) {
        write->operation = IR_FILL;
        write->b = ir_integer(function, IR_I32, 0);
    }
}

void ir_simplify(ir_function *function, ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;

    if (ir_has(operation, TAKES_CONDITION)) {
        simplify_comparison(function, instruction);
    } else if (ir_has(operation, TAKES_ADDRESS)) {
        simplify_address(function, instruction);
    } else if (ir_has(operation, IS_ARITHMETIC)) {
        simplify_arithmetic(function, instruction);
    }
    if (ir_has(operation, WRITES_MEMORY)) {
        simplify_reference_write(function, instruction);
    }
}
