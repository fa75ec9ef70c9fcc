/* A block of memory that is too large or too uncertain to move inline goes to a helper. */
#include "ir/passes.h"
#include "jit/compilation.h"

/* The instruction's operands, in order, become the arguments. */
static void become_helper_call(ir_function *function, ir_instruction *instruction, helper_id helper)
{
    const ir_ref operands[] = {instruction->a, instruction->b, instruction->c};
    ir_call *call =
        ir_allocate(function, 1, sizeof *call + COUNT_OF(operands) * sizeof(ir_argument));

    if (call == NULL) {
        return;
    }
    *call = (ir_call){.kind = CALL_HELPER, .helper = helper, .result_type = IR_VOID};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (operands[i] != 0) {
            call->arguments[call->count++].value = operands[i];
        }
    }
    ir_replace(instruction, (ir_instruction){.operation = IR_CALL, .call = call});
}

static void lower_instruction(ir_function *function, ir_instruction *instruction)
{
    switch (instruction->operation) {
    case IR_COPY:
    case IR_FILL:
        if (!jit_host.moves_block_inline(function, instruction)) {
            become_helper_call(function, instruction,
                               instruction->operation == IR_COPY ? HELPER_COPY : HELPER_FILL);
        }
        break;
    case IR_COPY_REFS:
        become_helper_call(function, instruction, HELPER_COPY_REFS);
        break;
    case IR_CLEAR_REFS: {
        /* Inline code stores whole words, as CLEAR_REFS must. */
        ir_instruction fill = *instruction;

        fill.operation = IR_FILL;
        fill.b = ir_integer(function, IR_I32, 0);
        if (jit_host.moves_block_inline(function, &fill)) {
            *instruction = fill;
        } else {
            become_helper_call(function, instruction, HELPER_CLEAR_REFS);
        }
        break;
    }
    default:
        break;
    }
}

void lower_function(ir_function *function)
{
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            lower_instruction(function, &block->code.items[i]);
        }
    }
    ir_finish_pass(function, PASS_LOWER);
}
