/* Prints a function, for --dump-ir. */
#include <inttypes.h>

#include "ir/ir.h"
#include "runtime/method.h"
#include "types/describe.h"

void describe_runtime_method(buffer *output, const runtime_method *method)
{
    static const char roles[][sizeof " [to native]"] = {
        "", " [unboxer]", " [open]", " [multicast]", " [invoker]", " [filter]", " [to native]"};

    describe_method(output, method->method);
    buffer_put_text(output, roles[method->role]);
}

static void dump_symbol(buffer *output, const ir_value *value)
{
    static const char kinds[][sizeof "selector"] = {
        "type",     "class", "state",  "typeof", "selector", "code",  "method",
        "selector", "field", "static", "string", "text",     "native"};

    buffer_format(output, "%s<", kinds[value->symbol]);
    if (value->symbol <= SYMBOL_TYPE_SELECTOR) {
        describe_type(output, value->subject);
    } else if (value->symbol == SYMBOL_CODE) {
        describe_runtime_method(output, value->subject);
    } else if (value->symbol <= SYMBOL_METHOD_SELECTOR) {
        describe_method(output, value->subject);
    } else if (value->symbol <= SYMBOL_STATIC) {
        buffer_put_text(output, ((const cli_field *)value->subject)->name);
    } else if (value->symbol == SYMBOL_STRING) {
        buffer_format(output, "%08" PRIx32, value->number);
    } else if (value->symbol == SYMBOL_TEXT) {
        buffer_put_text(output, value->subject);
    }
    buffer_put_char(output, '>');
}

static void dump_value(buffer *output, const ir_function *function, ir_ref ref)
{
    const ir_value *value = ir_value_at(function, ref);

    switch ((ir_value_kind)value->kind) {
    case IR_REGISTER:
        buffer_format(output, "%c%" PRIu32, "ilfd"[value->type], ref);
        break;
    case IR_CONSTANT:
        if (ir_type_is_float(value->type)) {
            buffer_format(output, "%#g",
                          value->type == IR_F32 ? (double)value->constant.F32
                                                : value->constant.F64);
        } else {
            buffer_format(output, "%" PRId64, value->constant.I64);
        }
        break;
    case IR_SLOT:
        buffer_format(output, "&s%" PRIu32 "+%" PRId64, value->number, value->constant.I64);
        break;
    case IR_SYMBOL:
        dump_symbol(output, value);
        break;
    case IR_THREAD:
        buffer_put_text(output, "thread");
        break;
    case IR_NO_VALUE:
        break;
    }
}

static void dump_details(buffer *output, const ir_instruction *instruction)
{
    static const char conditions[IF_COUNT][4] = {"eq", "ne",  "lt",  "ge",  "gt",
                                                 "le", "ult", "uge", "ugt", "ule"};
    static const char memory_types[MEMORY_TYPE_COUNT][4] = {"i8",  "u8",  "i16", "u16",
                                                            "i32", "i64", "f32", "f64"};
    const ir_call *call = instruction->call;

    switch (instruction->operation) {
    case IR_COMPARE:
    case IR_CHECK:
    case IR_BRANCH:
        buffer_format(output, ".%s", conditions[instruction->condition]);
        break;
    case IR_LOAD:
    case IR_STORE:
        buffer_format(output, ".%s", memory_types[instruction->memory]);
        /* fall through */
    case IR_ADDRESS:
        buffer_format(output, " [<<%d %+" PRId32 "]", instruction->shift, instruction->offset);
        break;
    case IR_CALL:
        buffer_put_char(output, ' ');
        if (call->kind == CALL_HELPER) {
            buffer_put_text(output, helper_name(call->helper));
        } else if (call->kind != CALL_INDIRECT) {
            describe_runtime_method(output, call->method);
        }
        break;
    default:
        break;
    }
}

static void dump_instruction(buffer *output, const ir_function *function,
                             ir_instruction *instruction)
{
    const char *separator = " ";

    buffer_put_text(output, "\n    ");
    if (instruction->result != 0) {
        dump_value(output, function, instruction->result);
        buffer_put_text(output, " = ");
    }
    buffer_put_text(output, ir_operations[instruction->operation].name);
    dump_details(output, instruction);
    for (uint32_t i = 0; i < ir_operand_count(instruction); i++) {
        if (*ir_operand(instruction, i) != 0) {
            buffer_put_text(output, separator);
            dump_value(output, function, *ir_operand(instruction, i));
            separator = ", ";
        }
    }
}

void ir_dump(buffer *output, const ir_function *function)
{
    describe_runtime_method(output, function->method);
    buffer_put_char(output, ':');
    for (size_t i = 0; i < function->parameters.count; i++) {
        buffer_put_char(output, ' ');
        dump_value(output, function, function->parameters.items[i].value);
    }
    for (size_t i = 0; i < function->blocks.count; i++) {
        const ir_block *block = function->blocks.items[i];

        buffer_format(output, "\n  b%" PRIu32 ":%s", block->index, block->is_cold ? " cold" : "");
        if (block->loop_depth != 0) {
            buffer_format(output, " loop depth %" PRIu32, block->loop_depth);
        }
        if (block->handler != NULL) {
            buffer_format(output, " handler b%" PRIu32, block->handler->index);
        }
        for (size_t j = 0; j < block->code.count; j++) {
            dump_instruction(output, function, &block->code.items[j]);
        }
        for (uint32_t j = 0; j < block->successor_count; j++) {
            buffer_format(output, "%s b%" PRIu32, j == 0 ? " ->" : "", block->successors[j]->index);
        }
    }
}
