/* The disassembler. Its text is for people and for diff; it is not input for an assembler. */
#include "il/disassemble.h"

#include <inttypes.h>

#include "metadata/describe.h"

/* Anything but printable ASCII is escaped, since a literal need not be valid UTF-16. */
static void put_literal(buffer *output, const metadata *md, md_token token)
{
    byte_span text = {0};

    if (md_user_string(md, token, &text, NULL) != CLR_OK) {
        describe_token(output, md, token);
        return;
    }
    buffer_put_char(output, '"');
    for (size_t i = 0; i < text.size; i += 2) {
        const uint16_t unit = load_u16(text.bytes + i);

        if (unit < ' ' || unit > '~') {
            buffer_format(output, "\\u%04x", unit);
        } else {
            buffer_put_text(output, unit == '"' || unit == '\\' ? "\\" : "");
            buffer_put_char(output, (char)unit);
        }
    }
    buffer_put_char(output, '"');
}

static void put_call_site(buffer *output, const metadata *md, md_token token)
{
    arena scratch = {0};
    signature site;

    if (signature_decode_method(&scratch, md_signature(md, token), &site, NULL) == CLR_OK) {
        describe_sig_type(output, md, &(sig_type){.element = ELEMENT_FNPTR, .method = &site}, 0);
    } else {
        describe_token(output, md, token);
    }
    arena_destroy(&scratch);
}

static void put_switch(buffer *output, byte_span code, const il_instruction *instruction)
{
    buffer_put_char(output, '(');
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        buffer_format(output, "%sIL_%04x", i == 0 ? "" : ", ",
                      il_switch_target(code, instruction, i));
    }
    buffer_put_char(output, ')');
}

static void il_put_instruction(buffer *output, const metadata *md, byte_span code,
                               const il_instruction *instruction)
{
    const il_opcode_info *info = &il_opcodes[instruction->opcode];
    const il_operand operand = (il_operand)info->operand;

    buffer_format(output, "IL_%04x: %s%s", instruction->offset, info->name,
                  operand == OPERAND_NONE ? "" : " ");
    if (operand == OPERAND_STRING) {
        put_literal(output, md, instruction->token);
    } else if (operand == OPERAND_SIGNATURE) {
        put_call_site(output, md, instruction->token);
    } else if (il_operand_is_token(operand)) {
        describe_token(output, md, instruction->token);
    } else if (il_operand_is_branch(operand)) {
        buffer_format(output, "IL_%04x", instruction->target);
    } else if (operand == OPERAND_SWITCH) {
        put_switch(output, code, instruction);
    } else if (operand == OPERAND_FLOAT32 || operand == OPERAND_FLOAT64) {
        buffer_format(output, "%.*g", operand == OPERAND_FLOAT32 ? 9 : 17, instruction->real);
    } else if (operand != OPERAND_NONE) {
        buffer_format(output, "%" PRId64, instruction->integer);
    }
}

static clr_status put_locals(buffer *output, const metadata *md, md_token method,
                             const il_body *body, clr_error *error)
{
    arena scratch = {0};
    signature locals = {0};
    const clr_status status = signature_decode_as(&scratch, md_signature(md, body->locals),
                                                  CONVENTION_LOCALS, &locals, error);

    for (uint32_t i = 0; status == CLR_OK && i < locals.count; i++) {
        buffer_format(output, "  .local %s[%u] ", body->init_locals ? "init " : "", i);
        describe_sig_type(output, md, &locals.items[i], method);
        buffer_put_char(output, '\n');
    }
    arena_destroy(&scratch);
    return status;
}

static void put_clause(buffer *output, const metadata *md, const il_clause *clause)
{
    buffer_format(output, "  .try IL_%04x to IL_%04x ", clause->try_start, clause->try_end);
    if (clause->kind == CLAUSE_CATCH) {
        buffer_put_text(output, "catch ");
        describe_token(output, md, clause->catch_type);
    } else if (clause->kind == CLAUSE_FILTER) {
        buffer_format(output, "filter IL_%04x", clause->filter_start);
    } else {
        buffer_put_text(output, clause->kind == CLAUSE_FINALLY ? "finally" : "fault");
    }
    buffer_format(output, " handler IL_%04x to IL_%04x\n", clause->handler_start,
                  clause->handler_end);
}

clr_status il_disassemble(buffer *output, const metadata *md, md_token method, const il_body *body,
                          clr_error *error)
{
    il_instruction instruction = {0};

    buffer_format(output, "  .maxstack %u\n", body->max_stack);
    if (token_row(body->locals) != 0) {
        TRY(put_locals(output, md, method, body, error));
    }
    while (instruction.next < body->code.size) {
        TRY(il_decode(body->code, instruction.next, &instruction, error));
        buffer_put_text(output, "  ");
        il_put_instruction(output, md, body->code, &instruction);
        buffer_put_char(output, '\n');
    }
    for (uint32_t i = 0; i < body->clause_count; i++) {
        put_clause(output, md, &body->clauses[i]);
    }
    return buffer_status(output, error);
}
