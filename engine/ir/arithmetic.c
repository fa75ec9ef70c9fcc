#include "ir/arithmetic.h"

const ir_operation_info ir_operations[IR_OPERATION_COUNT] = {
#define INSTRUCTION(name, effects) {#name, (effects), IR_VOID, IR_VOID, IR_VOID},
#include "ir/instructions.def"
#undef INSTRUCTION
#define UNARY(name, result, a, expression) {#name, 0, IR_##result, IR_##a, IR_VOID},
#define BINARY(name, result, a, b, expression) {#name, 0, IR_##result, IR_##a, IR_##b},
#define CHECKED(name, type, range, builtin) {#name, EFFECT_THROWS, IR_##type, IR_##type, IR_##type},
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
};

ir_condition ir_negated(ir_condition condition, ir_type type)
{
    const ir_condition opposite = (ir_condition)(condition ^ 1);
    const uint32_t unordered = IF_ULT - IF_LT;

    if (!ir_type_is_float(type) || condition <= IF_NE) {
        return opposite;
    }
    return (ir_condition)(condition >= IF_ULT ? opposite - unordered : opposite + unordered);
}

ir_condition ir_mirrored(ir_condition condition)
{
    static const uint8_t mirrors[IF_COUNT] = {IF_EQ, IF_NE,  IF_GT,  IF_LE,  IF_LT,
                                              IF_GE, IF_UGT, IF_ULE, IF_ULT, IF_UGE};

    return (ir_condition)mirrors[condition];
}

/* order is negative, zero or positive. */
static bool order_satisfies(ir_condition condition, int32_t order)
{
    switch (condition) {
    case IF_EQ:
        return order == 0;
    case IF_NE:
        return order != 0;
    case IF_LT:
    case IF_ULT:
        return order < 0;
    case IF_GE:
    case IF_UGE:
        return order >= 0;
    case IF_GT:
    case IF_UGT:
        return order > 0;
    default:
        return order <= 0;
    }
}

bool ir_condition_holds(ir_condition condition, ir_type type, ir_cell a, ir_cell b)
{
    if (ir_type_is_float(type)) {
        const double x = type == IR_F32 ? (double)a.F32 : a.F64;
        const double y = type == IR_F32 ? (double)b.F32 : b.F64;

        return isunordered(x, y) ? condition == IF_NE || condition >= IF_ULT
                                 : order_satisfies(condition, (x > y) - (x < y));
    }

    /* Sign extension keeps the unsigned order too. */
    const int64_t x = type == IR_I32 ? a.I32 : a.I64;
    const int64_t y = type == IR_I32 ? b.I32 : b.I64;
    const bool is_less = condition >= IF_ULT ? (uint64_t)x < (uint64_t)y : x < y;
    return order_satisfies(condition, is_less ? -1 : x != y);
}

bool ir_evaluate(ir_operation operation, ir_cell first, ir_cell second, ir_cell *out)
{
    switch (operation) {
#define UNARY(name, result, a_type, expression) \
    case IR_##name: {                           \
        const cell_##a_type a = first.a_type;   \
        out->result = (expression);             \
        return true;                            \
    }
#define BINARY(name, result, a_type, b_type, expression) \
    case IR_##name: {                                    \
        const cell_##a_type a = first.a_type;            \
        const cell_##b_type b = second.b_type;           \
        out->result = (expression);                      \
        return true;                                     \
    }
#define CHECKED(name, type, range, builtin)                                            \
    case IR_##name: {                                                                  \
        range value = 0;                                                               \
        const bool overflows = builtin((range)first.type, (range)second.type, &value); \
        out->type = (cell_##type)value;                                                \
        return !overflows;                                                             \
    }
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
    default:
        return false;
    }
}
