/* Prints a function, for --dump-ir and --dump-after. */
#include <ctype.h>
#include <inttypes.h>

#include "ir/ir.h"
#include "runtime/method.h"
#include "types/describe.h"

enum {
    COMMENT_COLUMN = 52,
};

void describe_runtime_method(buffer *output, const runtime_method *method)
{
    static const char roles[][sizeof " [to native]"] = {
        "", " [unboxer]", " [open]", " [multicast]", " [invoker]", " [filter]", " [to native]"};

    describe_method(output, method->method);
    buffer_put_text(output, roles[method->role]);
}

static void dump_symbol(buffer *output, const ir_value *value)
{
    static const char kinds[SYMBOL_KIND_COUNT][sizeof "selector"] = {
        [SYMBOL_TYPE] = "type",
        [SYMBOL_CLASS] = "class",
        [SYMBOL_TYPE_STATE] = "state",
        [SYMBOL_TYPE_OBJECT] = "typeof",
        [SYMBOL_TYPE_SELECTOR] = "selector",
        [SYMBOL_CODE] = "code",
        [SYMBOL_METHOD] = "method",
        [SYMBOL_METHOD_SELECTOR] = "selector",
        [SYMBOL_FIELD] = "field",
        [SYMBOL_STATIC] = "static",
        [SYMBOL_STRING] = "string",
        [SYMBOL_TEXT] = "text",
        [SYMBOL_NATIVE_CALL] = "native"};

    buffer_format(output, "%s<", kinds[value->symbol]);
    switch ((ir_symbol_kind)value->symbol) {
    case SYMBOL_CODE:
        describe_runtime_method(output, value->subject);
        break;
    case SYMBOL_METHOD:
    case SYMBOL_METHOD_SELECTOR:
        describe_method(output, value->subject);
        break;
    case SYMBOL_FIELD:
    case SYMBOL_STATIC:
        buffer_put_text(output, ((const cli_field *)value->subject)->name);
        break;
    case SYMBOL_STRING:
        buffer_format(output, "%08" PRIx32, value->number);
        break;
    case SYMBOL_TEXT:
        buffer_put_text(output, value->subject);
        break;
    case SYMBOL_NATIVE_CALL:
        break;
    default:
        describe_type(output, value->subject);
        break;
    }
    buffer_put_char(output, '>');
}

static void dump_value(buffer *output, const ir_function *function, ir_ref ref)
{
    const ir_value *value = ir_value_at(function, ref);

    switch ((ir_value_kind)value->kind) {
    case IR_REGISTER:
        buffer_format(output, "%c%" PRIu32, ir_types[value->type].letter, ref);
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

static void dump_suffix(buffer *output, const char *name)
{
    buffer_put_char(output, '.');
    for (; *name != '\0'; name++) {
        buffer_put_char(output, (char)tolower(*name));
    }
}

static void dump_details(buffer *output, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const ir_call *call = instruction->call;

    if (ir_has(operation, TAKES_CONDITION)) {
        dump_suffix(output, ir_condition_name(instruction->condition));
    }
    if (operation == IR_LOAD || operation == IR_STORE || ir_has(operation, IS_ATOMIC)) {
        dump_suffix(output, memory_types[instruction->memory].name);
    }
    if (ir_has(operation, TAKES_ADDRESS)) {
        buffer_format(output, " [<<%d %+" PRId32 "]", instruction->shift, instruction->offset);
    }
    if (call != NULL && call->kind == CALL_HELPER) {
        buffer_format(output, " %s", helper_name(call->helper));
    } else if (call != NULL && call->kind != CALL_INDIRECT) {
        buffer_put_char(output, ' ');
        describe_runtime_method(output, call->method);
    }
}

/* For example "; Square IL_0002 < IL_0005": offset 2 of Square, which was inlined at offset 5. */
static void dump_origin(buffer *output, const ir_function *function, ir_origin origin,
                        size_t line_start)
{
    const size_t length = output->size - line_start;

    if (origin.inlining == 0 || (origin.inlining == 1 && origin.il_offset == IL_OFFSET_NONE)) {
        return;
    }
    buffer_format(output, "%*s;", length < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - length) : 1, "");
    while (origin.inlining != 0) {
        const ir_inlining *copy = &function->inlinings.items[origin.inlining];

        if (copy->call.inlining != 0) {
            buffer_format(output, " %s", copy->method->name);
        }
        if (origin.il_offset != IL_OFFSET_NONE) {
            buffer_format(output, " IL_%04" PRIx32, origin.il_offset);
        }
        origin = copy->call;
        buffer_put_text(output, origin.inlining != 0 ? " <" : "");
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

static void dump_block(buffer *output, const ir_function *function, const ir_block *block)
{
    buffer_format(output, "\n  b%" PRIu32 ":%s", block->index, block->is_cold ? " cold" : "");
    if (block->loop_depth != 0) {
        buffer_format(output, " loop depth %" PRIu32, block->loop_depth);
    }
    if (block->handler != NULL) {
        buffer_format(output, " handler b%" PRIu32, block->handler->index);
    }
    for (size_t i = 0; i < block->code.count; i++) {
        const size_t line_start = output->size;

        dump_instruction(output, function, &block->code.items[i]);
        for (uint32_t j = 0; i + 1 == block->code.count && j < block->successor_count; j++) {
            buffer_format(output, "%s b%" PRIu32, j == 0 ? " ->" : "", block->successors[j]->index);
        }
        dump_origin(output, function, block->code.items[i].origin, line_start);
    }
}

void ir_dump(buffer *output, ir_function *function)
{
    uint32_t count = 0;

    describe_runtime_method(output, function->method);
    buffer_put_char(output, ':');
    for (size_t i = 0; i < function->parameters.count; i++) {
        buffer_put_char(output, ' ');
        dump_value(output, function, function->parameters.items[i].value);
    }

    /* Blocks have no numbers until they are first tidied, and then they have these. */
    for (ir_block *block = function->entry; block != NULL; block = block->next) {
        block->index = count++;
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        dump_block(output, function, block);
    }
}
