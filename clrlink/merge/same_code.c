/* Each body is spelled out with names in place of tokens, and the two spellings are compared. */
#include "merge/same_code.h"

#include "il/body.h"
#include "il/opcode.h"
#include "metadata/describe.h"

typedef struct {
    linker *link;
    link_input *input;
    buffer text;
    md_token *tokens;   /* By offset in the body, whose own bytes may hold zeros for them. */
    type_visitor visit; /* May be NULL. */
    void *context;
} code_spelling;

static void visit_owner(const code_spelling *spelling, md_token token)
{
    const metadata *md = spelling->input->md;

    if (token_table(token) == TABLE_METHOD_SPEC) {
        input_visit_types(spelling->input, token, spelling->visit, spelling->context);
        token = md_reference(md, COL_METHOD_SPEC_Method, token);
    }
    if (token_table(token) == TABLE_MEMBER_REF) {
        token = md_reference(md, COL_MEMBER_REF_Class, token);
    }
    if (token_table(token) == TABLE_METHOD_DEF || token_table(token) == TABLE_FIELD) {
        token = md_parent(md, token);
    }
    input_visit_types(spelling->input, token, spelling->visit, spelling->context);
}

static void spell_token(code_spelling *spelling, md_token token)
{
    const metadata *md = spelling->input->md;
    byte_span literal = {0};

    if (token_table(token) == TABLE_USER_STRING) {
        link_worked(spelling->link, md_user_string(md, token, &literal, NULL));
        buffer_put_u32(&spelling->text, (uint32_t)literal.size);
        buffer_put_span(&spelling->text, literal);
    } else if (md_has_row(md, token)) {
        describe_token(&spelling->text, md, token);
        buffer_put_text(&spelling->text, "\n");
        if (spelling->visit != NULL) {
            visit_owner(spelling, token);
        }
    }
}

static bool spell_body(code_spelling *spelling, const il_body *body)
{
    const size_t header_size = (size_t)(body->code.bytes - body->whole.bytes);
    il_instruction instruction = {0};

    while (instruction.next < body->code.size) {
        if (il_decode(body->code, instruction.next, &instruction, NULL) != CLR_OK) {
            return false;
        }
        const bool has_token =
            il_operand_is_token((il_operand)il_opcodes[instruction.opcode].operand);
        const size_t end = instruction.next - (has_token ? sizeof(md_token) : 0);

        if (instruction.opcode != IL_NOP) {
            buffer_put(&spelling->text, body->code.bytes + instruction.offset,
                       end - instruction.offset);
        }
        if (has_token) {
            spell_token(spelling, spelling->tokens[header_size + end]);
        }
    }
    for (uint32_t i = 0; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        buffer_format(&spelling->text, "%d %u %u %u %u ", (int)clause->kind, clause->try_start,
                      clause->try_end, clause->handler_start, clause->handler_end);
        if (clause->kind == CLAUSE_CATCH) {
            spell_token(spelling, spelling->tokens[clause->token_offset]);
        }
    }
    return true;
}

/* Returns false for a body that cannot be read. A method with none is spelled as nothing. */
static bool spell_method(code_spelling *spelling, md_token method)
{
    linker *link = spelling->link;
    const link_symbol *symbol = input_facts(spelling->input, method)->definition;
    byte_span bytes = {0};
    il_body body;

    spelling->text = buffer_create(link->memory);
    if (symbol == NULL || symbol->kind != SYMBOL_IN_CHUNK) {
        return true;
    }
    const chunk *piece = symbol->chunk;

    if (!span_slice(piece->data, symbol->value, piece->data.size - symbol->value, &bytes) ||
        !link_worked(link, il_body_decode(link->memory, bytes, &body, NULL))) {
        return false;
    }
    spelling->tokens = LINK_ARRAY(link, md_token, body.whole.size);
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        const relocation *fix = &piece->relocations[i];

        if (fix->is_token && fix->offset - symbol->value < body.whole.size) {
            spelling->tokens[fix->offset - symbol->value] = fix->token;
        }
    }
    return spell_body(spelling, &body);
}

bool have_same_code(linker *link, input_row first, input_row second, type_visitor visit,
                    void *context)
{
    code_spelling ours = {.link = link, .input = first.input};
    code_spelling theirs = {
        .link = link, .input = second.input, .visit = visit, .context = context};

    return spell_method(&ours, first.token) && spell_method(&theirs, second.token) &&
           span_equal(link_bytes(link, &ours.text), link_bytes(link, &theirs.text));
}
