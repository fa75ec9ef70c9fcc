#include "ir/arithmetic.h"

const ir_type_info ir_types[IR_TYPE_COUNT] = {
#define TYPE(name, letter, size, machine_type) [IR_##name] = {letter, size, machine_type},
#include "ir/types.def"
#undef TYPE
};

#define ROW(name, family, result, a, b, properties) \
    [IR_##name] = {properties, FAMILY_##family, IR_##result, IR_##a, IR_##b, #name},

const ir_operation_info ir_operations[IR_OPERATION_COUNT] = {
    [IR_NOTHING] = {0, FAMILY_NONE, IR_VOID, IR_VOID, IR_VOID, "NOTHING"},
#define INSTRUCTION(name, result, a, b, c, properties) ROW(name, NONE, VOID, VOID, VOID, properties)
#define UNARY(name, family, result, a, properties, expression) \
    BINARY(name, family, result, a, VOID, properties, expression)
#define BINARY(name, family, result, a, b, properties, expression) \
    ROW(name, family, result, a, b, IS_ARITHMETIC | IS_REUSABLE | (properties))
#define CHECKED(name, family, type, properties, range, builtin) \
    BINARY(name, family, type, type, type, MAY_THROW | (properties), builtin)
#include "ir/instructions.def"
#include "ir/operations.def"
#undef INSTRUCTION
#undef UNARY
#undef BINARY
#undef CHECKED
};

#undef ROW

static const struct {
    char name[sizeof "ULT"];
    bool is_unsigned;
    uint8_t integer_opposite;
    uint8_t float_opposite;
    uint8_t mirror;
} conditions[IF_COUNT] = {
#define CONDITION(name, operator, is_unsigned, for_floats, integer_opposite, float_opposite, \
                  mirror)                                                                    \
    [IF_##name] = {#name, is_unsigned, IF_##integer_opposite, IF_##float_opposite, IF_##mirror},
#include "ir/conditions.def"
#undef CONDITION
};

ir_operation ir_form(ir_family family, ir_type type)
{
    static const uint8_t forms[FAMILY_COUNT][IR_TYPE_COUNT] = {
#define UNARY(name, family, result, a, ...) [FAMILY_##family][IR_##a] = IR_##name,
#define BINARY UNARY
#define CHECKED(name, family, type, ...) [FAMILY_##family][IR_##type] = IR_##name,
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
    };

    return (ir_operation)forms[family][ir_machine_type(type)];
}

bool ir_is_unsigned(ir_condition condition)
{
    return conditions[condition].is_unsigned;
}

const char *ir_condition_name(ir_condition condition)
{
    return conditions[condition].name;
}

ir_condition ir_negated(ir_condition condition, ir_type type)
{
    return (ir_condition)(ir_type_is_float(type) ? conditions[condition].float_opposite
                                                 : conditions[condition].integer_opposite);
}

ir_condition ir_mirrored(ir_condition condition)
{
    return (ir_condition)conditions[condition].mirror;
}

static bool floats_satisfy(ir_condition condition, double a, double b)
{
    const bool outcomes[IF_COUNT] = {
#define CONDITION(name, operator, is_unsigned, for_floats, ...) [IF_##name] = (for_floats),
#include "ir/conditions.def"
#undef CONDITION
    };

    return outcomes[condition];
}

static bool integers_satisfy(ir_condition condition, int64_t a, int64_t b)
{
    const bool is_less = ir_is_unsigned(condition) ? (uint64_t)a < (uint64_t)b : a < b;

    return floats_satisfy(condition, is_less ? -1 : a != b, 0);
}

bool ir_condition_holds(ir_condition condition, ir_type type, ir_cell a, ir_cell b)
{
    switch (ir_machine_type(type)) {
    case IR_F32:
        return floats_satisfy(condition, (double)a.F32, (double)b.F32);
    case IR_F64:
        return floats_satisfy(condition, a.F64, b.F64);
    case IR_I32:
        return integers_satisfy(condition, a.I32, b.I32); /* Sign extension keeps both orders. */
    default:
        return integers_satisfy(condition, a.I64, b.I64);
    }
}

bool ir_evaluate(ir_operation operation, ir_cell first, ir_cell second, ir_cell *out)
{
    switch (operation) {
#define UNARY(name, family, result, a_type, properties, expression) \
    case IR_##name: {                                               \
        const cell_##a_type a = first.a_type;                       \
        out->result = (expression);                                 \
        return true;                                                \
    }
#define BINARY(name, family, result, a_type, b_type, properties, expression) \
    case IR_##name: {                                                        \
        const cell_##a_type a = first.a_type;                                \
        const cell_##b_type b = second.b_type;                               \
        out->result = (expression);                                          \
        return true;                                                         \
    }
#define CHECKED(name, family, type, properties, range, builtin)                        \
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
        assert(ir_has(operation, IS_ARITHMETIC));
        return false;
    }
}
