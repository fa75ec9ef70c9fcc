/* Appends instructions and blocks at the importer's current position, and records failure. */
#include "ir/import/importer.h"

#include "runtime/statics.h"
#include "sandbox/sandbox.h"
#include "types/describe.h"

void import_fail(importer *im, fault_kind fault, const char *format, ...)
{
    va_list arguments;

    if (im->has_failed) {
        return;
    }
    va_start(arguments, format);
    im->message = arena_vformat(&im->types->memory, format, arguments);
    va_end(arguments);
    im->has_failed = true;
    im->fault = fault;
    im->function->has_failed |= im->message == NULL;
}

bool succeeds(importer *im, clr_status status)
{
    if (status != CLR_OK) {
        import_fail(im, fault_for_status(im->domain, status), "%s", im->error.message);
        im->function->has_failed |= status == CLR_NO_MEMORY;
    }
    return status == CLR_OK;
}

bool is_admitted(importer *im, cli_method *method)
{
    fault_kind fault = FAULT_SECURITY;
    const clr_status status = sandbox_admit_method(method, &fault, &im->error);

    im->function->has_failed |= status == CLR_NO_MEMORY;
    if (status != CLR_OK) {
        import_fail(im, fault, "%s", im->error.message);
    }
    return !im->has_failed;
}

void import_invalid(importer *im, const char *cause)
{
    import_fail(im, FAULT_INVALID_PROGRAM, "%s: invalid IL at IL_%04x: %s",
                method_description(im->frame->method), im->frame->instruction.offset, cause);
}

void emit_failure(importer *im, ir_block *block, size_t count)
{
    /* A missing type or member stays missing for as long as the assemblies stay the same. */
    im->function->is_partial |= im->fault != FAULT_TYPE_LOAD && im->fault != FAULT_MISSING_FIELD &&
                                im->fault != FAULT_MISSING_METHOD;
    im->has_failed = false;
    im->block = block;
    block->code.count = count;
    block->successor_count = 0;
    emit_helper(im, HELPER_THROW_MESSAGE, native_integer(im, im->fault),
                symbol(im, SYMBOL_TEXT, (char *)im->message), 0);
    emit_unwind(im);
}

/* After a call that never returns, the rest of an instruction goes where nothing reaches. */
static ir_block *current_block(importer *im)
{
    return im->block != NULL ? im->block : &im->function->spare_block;
}

static void append(importer *im, ir_instruction instruction)
{
    instruction.origin = im->frame->origin;
    ir_append(im->function, current_block(im), instruction);
}

ir_ref emit(importer *im, ir_type type, ir_instruction instruction)
{
    ir_simplify(im->function, &instruction);
    if (instruction.operation == IR_MOVE) {
        return instruction.a;
    }
    instruction.result = type == IR_VOID ? 0 : ir_register(im->function, type);
    if (instruction.operation != IR_NOTHING) {
        append(im, instruction);
    }
    return instruction.result;
}

void emit_effect(importer *im, ir_instruction instruction)
{
    emit(im, IR_VOID, instruction);
}

ir_ref emit_arithmetic(importer *im, ir_operation operation, ir_ref a, ir_ref b)
{
    return emit(im, ir_operations[operation].result,
                (ir_instruction){.operation = (uint8_t)operation, .a = a, .b = b});
}

void emit_move(importer *im, ir_ref target, ir_ref value)
{
    append(im, (ir_instruction){.operation = IR_MOVE, .result = target, .a = value});
}

void emit_check(importer *im, ir_condition condition, ir_ref a, ir_ref b, fault_kind fault)
{
    emit_effect(im, (ir_instruction){.operation = IR_CHECK,
                                     .condition = (uint8_t)condition,
                                     .fault = (uint8_t)fault,
                                     .a = a,
                                     .b = b});
}

ir_call *new_call(importer *im, ir_call_kind kind, uint32_t count)
{
    ir_call *call = ir_allocate(im->function, 1, sizeof(ir_call) + count * sizeof(ir_argument));

    if (call != NULL) {
        call->kind = kind;
        call->count = count;
    }
    return call;
}

ir_ref emit_helper(importer *im, helper_id helper, ir_ref a, ir_ref b, ir_ref c)
{
    const ir_ref values[] = {a, b, c};
    ir_call *call = new_call(im, CALL_HELPER, c != 0 ? 3 : b != 0 ? 2 : 1);

    if (call == NULL) {
        return 0;
    }
    call->helper = helper;
    call->result_type = helper_result_type(helper);
    for (uint32_t i = 0; i < call->count; i++) {
        call->arguments[i].value = values[i];
    }
    return emit(im, call->result_type, (ir_instruction){.operation = IR_CALL, .call = call});
}

ir_ref integer(importer *im, int32_t value)
{
    return ir_integer(im->function, IR_I32, value);
}

ir_ref native_integer(importer *im, int64_t value)
{
    return ir_integer(im->function, IR_POINTER, value);
}

/* Binding it now means that no later stage needs the type system. */
ir_ref checked_symbol(importer *im, ir_ref ref)
{
    ir_value *value = &im->function->values.items[ref];

    if (im->has_failed || ref == 0 ||
        !succeeds(im, ir_bind_symbol(value, &value->binding, &im->error))) {
        return native_integer(im, 0);
    }
    return ref;
}

ir_ref symbol(importer *im, ir_symbol_kind kind, void *subject)
{
    return checked_symbol(im, ir_symbol(im->function, kind, subject, 0));
}

ir_ref code_symbol(importer *im, cli_method *method, method_role role)
{
    runtime_method *code = NULL;

    succeeds(im, method_in_role(method, role, 0, &code, &im->error));
    return symbol(im, SYMBOL_CODE, code);
}

void emit_initialise(importer *im, cli_type *type)
{
    const runtime_method *own = im->function->method;
    const cli_method *initialiser = type != NULL ? type_initialiser(type) : NULL;

    /* A domain that makes a native image runs nothing, so there no initialiser has run. */
    if (initialiser != NULL && !type_is_initialised(type) &&
        (initialiser != own->method || own->role != ROLE_BODY)) {
        emit_effect(im, (ir_instruction){.operation = IR_INITIALISE,
                                         .a = symbol(im, SYMBOL_TYPE_STATE, type)});
    }
}

ir_block *new_block(importer *im)
{
    return ir_new_block(im->function, current_block(im));
}

ir_block *new_cold_block(importer *im)
{
    ir_block *block = new_block(im);

    block->is_cold = true;
    return block;
}

static void end_block(importer *im, ir_instruction last, ir_block *const *successors,
                      uint32_t count)
{
    ir_simplify(im->function, &last);
    append(im, last);
    ir_set_successors(im->function, current_block(im), successors, count);
    im->block = NULL;
}

void emit_jump(importer *im, ir_block *target)
{
    end_block(im, (ir_instruction){.operation = IR_JUMP}, &target, 1);
}

void emit_branch(importer *im, ir_condition condition, ir_ref a, ir_ref b, ir_block *yes,
                 ir_block *no)
{
    ir_block *const successors[] = {yes, no};

    end_block(
        im,
        (ir_instruction){.operation = IR_BRANCH, .condition = (uint8_t)condition, .a = a, .b = b},
        successors, 2);
}

void emit_unwind(importer *im)
{
    end_block(im, (ir_instruction){.operation = IR_UNWIND}, NULL, 0);
}
