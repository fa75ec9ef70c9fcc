/* x86-64, with the System V convention. */
#include <cpuid.h>

#include "jit/x64/generator.h"

/* The registers that calls want for their first arguments come late. */
static const uint8_t integers[] = {R10, R9, R8, RCX, RDX, RSI, RDI, RBX, RBP, R12, R13, R14, R15};

static const uint8_t floats[] = {XMM0,      XMM0 + 1,  XMM0 + 2,  XMM0 + 3, XMM0 + 4,
                                 XMM0 + 5,  XMM0 + 6,  XMM0 + 7,  XMM0 + 8, XMM0 + 9,
                                 XMM0 + 10, XMM0 + 11, XMM0 + 12, XMM0 + 13};

/* psABI 3.6.2. No float register is ever saved. */
static const uint8_t dwarf_numbers[XMM0] = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

bool processor_has(uint32_t feature)
{
    static _Atomic uint32_t features; /* 0 until they are needed: asking is slow in a VM. */

    if (features == 0) {
        uint32_t unused = 0;
        uint32_t found = 0;

        __get_cpuid(1, &unused, &unused, &found, &unused);
        features = found;
    }
    return (features & feature) != 0;
}

static machine_register needed_register(const ir_function *function,
                                        const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const ir_family family = ir_family_of(operation);

    if (ir_has(operation, SHIFTS)) {
        return ir_is(function, instruction->b, IR_CONSTANT) ? NO_REGISTER : RCX;
    }
    return ir_has(operation, DIVIDES) || family == FAMILY_MULTIPLY_HIGH ||
                   family == FAMILY_CHECKED_UMUL
               ? RDX
               : NO_REGISTER;
}

static void link_code(const compilation *unit, uint8_t *output, uintptr_t address)
{
    x64_link(unit->code, output, address);
}

const jit_target jit_host = {
    .integer_order = {integers, COUNT_OF(integers)},
    .float_order = {floats, COUNT_OF(floats)},
    .callee_saved = 1 << RBX | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15,
    .stack_pointer = RSP,
    .frame_pointer = RBP,
    .thread_register = R15,
    .callee_register = R10,
    .stack_alignment = STACK_ALIGNMENT,
    .return_address_size = WORD_SIZE,
    .largest_register_struct = 2 * WORD_SIZE,
    .reach = INT32_MAX - (1 << 28), /* Leaves room for the offset of a field. */
    .dwarf_numbers = dwarf_numbers,
    .return_address_column = 16,
    .pass_result = pass_result,
    .start_arguments = start_arguments,
    .pass_argument = pass_argument,
    .needed_register = needed_register,
    .moves_block_inline = is_inline_block,
    .emit = emit_function,
    .link = link_code,
    .add_stubs = add_stubs,
    .patch_call = patch_call,
};
