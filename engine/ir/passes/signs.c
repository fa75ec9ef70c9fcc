/* Finds the I32 registers that no assignment makes negative. It assumes that of all of them, and
 * withdraws it until nothing changes, so that a counter which starts at zero is found. */
#include "ir/passes/facts.h"

static bool value_is_non_negative(const ir_function *function, const bool *is_non_negative,
                                  ir_ref ref)
{
    int64_t number = 0;

    return ir_is_integer(function, ref, &number) ? number >= 0 : is_non_negative[ref];
}

static bool gives_non_negative(const ir_function *function, const bool *is_non_negative,
                               const ir_instruction *instruction)
{
    const bool a = value_is_non_negative(function, is_non_negative, instruction->a);
    const bool b = value_is_non_negative(function, is_non_negative, instruction->b);
    int64_t count = 0;

    switch (instruction->operation) {
    case IR_COMPARE:
    case IR_LENGTH:
    case IR_EXTEND_U8:
    case IR_EXTEND_U16:
        return true;
    case IR_LOAD:
        return instruction->memory == MEMORY_U8 || instruction->memory == MEMORY_U16;
    case IR_MOVE:
    case IR_SHR_I32:
    case IR_REM_I32:
    case IR_UDIV_I32:
        return a;
    case IR_USHR_I32:
        return a || (ir_is_integer(function, instruction->b, &count) && (count & 31) != 0);
    case IR_AND_I32:
    case IR_UREM_I32:
        return a || b;
    case IR_ADD_I32:
        return a && b && instruction->cannot_overflow;
    case IR_OR_I32:
    case IR_XOR_I32:
    case IR_DIV_I32:
    case IR_CHECKED_ADD_I32:
    case IR_CHECKED_MUL_I32:
        return a && b;
    default:
        return false;
    }
}

static bool withdraw(const ir_function *function, bool *is_non_negative)
{
    bool has_changed = false;

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            const ir_instruction *instruction = &block->code.items[i];

            if (is_non_negative[instruction->result] &&
                !gives_non_negative(function, is_non_negative, instruction)) {
                is_non_negative[instruction->result] = false;
                has_changed = true;
            }
        }
    }
    return has_changed;
}

bool *ir_find_non_negatives(ir_function *function)
{
    const uint32_t round_limit = 16;
    bool *is_non_negative = IR_ARRAY(function, bool, function->values.count);

    if (is_non_negative == NULL) {
        return NULL;
    }
    for (ir_ref ref = 0; ref < function->values.count; ref++) {
        is_non_negative[ref] =
            ir_is(function, ref, IR_REGISTER) && ir_type_of(function, ref) == IR_I32;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        is_non_negative[function->parameters.items[i].value] = false;
    }
    for (uint32_t round = 0; round < round_limit; round++) {
        if (!withdraw(function, is_non_negative)) {
            return is_non_negative;
        }
    }
    return NULL;
}
