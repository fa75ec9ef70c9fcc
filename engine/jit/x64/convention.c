#include "jit/x64/convention.h"

#include "interop/struct_passing.h"

static const x64_register integer_arguments[] = {RDI, RSI, RDX, RCX, R8, R9};

enum {
    FLOAT_ARGUMENT_COUNT = 8,
};

static uint32_t word_count(const value_shape *shape)
{
    return shape->size > 2 * WORD_SIZE || system_v_is_unaligned(&shape->classes)
               ? 0
               : (shape->size + WORD_SIZE - 1) / WORD_SIZE;
}

passing pass_result(const value_shape *shape)
{
    passing result = {.register_count = word_count(shape)};
    uint32_t floats = 0;

    for (uint32_t i = 0; i < result.register_count; i++) {
        result.registers[i] = system_v_word_is_float(&shape->classes, i)
                                  ? (x64_register)(XMM0 + floats++)
                              : i == floats ? RAX
                                            : RDX;
    }
    return result;
}

argument_walk start_arguments(const value_shape *result_shape, x64_register *thread)
{
    const uint32_t hidden = result_shape != NULL && word_count(result_shape) == 0;

    *thread = integer_arguments[hidden];
    return (argument_walk){.integers = hidden + 1};
}

passing pass_argument(argument_walk *walk, const ir_function *function, const ir_argument *argument)
{
    const value_shape *shape = argument->shape;
    const uint32_t count = shape != NULL ? word_count(shape) : 1;
    argument_walk after = *walk;
    passing result = {0};

    for (uint32_t i = 0; i < count; i++) {
        const bool is_float = shape != NULL
                                  ? system_v_word_is_float(&shape->classes, i)
                                  : ir_type_is_float(ir_type_of(function, argument->value));

        if (is_float && after.floats < FLOAT_ARGUMENT_COUNT) {
            result.registers[result.register_count++] = (x64_register)(XMM0 + after.floats++);
        } else if (!is_float && after.integers < COUNT_OF(integer_arguments)) {
            result.registers[result.register_count++] = integer_arguments[after.integers++];
        }
    }
    if (count != 0 && result.register_count == count) {
        *walk = after;
        return result;
    }
    result = (passing){.stack_offset = walk->stack_size};
    walk->stack_size += shape != NULL ? align_up(shape->size, WORD_SIZE) : WORD_SIZE;
    return result;
}
