/* A body's own bytes hold its input's tokens, or zeros. The merged ones are in its relocations. */
#include "behaviour/bodies.h"

#include "base/text.h"

void end_method_code(method_code *code)
{
    arena_destroy(&code->scratch);
    code->fixes = NULL;
}

static bool open_method(method_code *code)
{
    const link_input *input = code->input;
    const link_symbol *symbol = input_facts(input, code->method)->definition;
    byte_span bytes = {0};

    if (symbol == NULL || symbol->kind != SYMBOL_IN_CHUNK || symbol->chunk->is_discarded ||
        (md_value(input->md, COL_METHOD_DEF_ImplFlags, code->method) &
         METHOD_IMPL_CODE_TYPE_MASK) != METHOD_IMPL_IL) {
        return false;
    }
    code->piece = symbol->chunk;
    code->start = symbol->value;
    return span_slice(code->piece->data, code->start, code->piece->data.size - code->start,
                      &bytes) &&
           link_worked(code->link, il_body_decode(&code->scratch, bytes, &code->body, NULL));
}

bool next_method_code(method_code *code)
{
    const uint32_t count =
        code->input->is_from_cpp ? 0 : md_row_count(code->input->md, TABLE_METHOD_DEF);

    end_method_code(code);
    while (token_row(code->method) < count) {
        code->method = make_token(TABLE_METHOD_DEF, token_row(code->method) + 1);
        if (open_method(code)) {
            return true;
        }
    }
    end_method_code(code);
    return false;
}

bool next_instruction(const method_code *code, il_instruction *instruction)
{
    return instruction->next < code->body.code.size &&
           il_decode(code->body.code, instruction->next, instruction, NULL) == CLR_OK;
}

relocation *code_fix_at(method_code *code, uint32_t offset)
{
    const size_t size = code->body.whole.size;

    if (code->fixes == NULL) {
        code->fixes = link_checked(code->link, ARENA_ARRAY(&code->scratch, relocation *, size));
        for (uint32_t i = 0; i < code->piece->relocation_count; i++) {
            relocation *fix = &code->piece->relocations[i];

            if (fix->is_token && fix->offset - code->start < size) {
                code->fixes[fix->offset - code->start] = fix;
            }
        }
    }
    return offset < size ? code->fixes[offset] : NULL;
}

relocation *operand_fix(method_code *code, const il_instruction *instruction)
{
    const uint32_t header_size = (uint32_t)(code->body.code.bytes - code->body.whole.bytes);

    return il_operand_is_token((il_operand)il_opcodes[instruction->opcode].operand)
               ? code_fix_at(code, header_size + instruction->next - (uint32_t)sizeof(md_token))
               : NULL;
}

md_token operand_row(method_code *code, const il_instruction *instruction)
{
    const relocation *fix = operand_fix(code, instruction);

    return fix == NULL || token_table(fix->token) == TABLE_USER_STRING ? 0 : fix->token;
}

const char *literal_text(linker *link, const link_input *input, const relocation *fix)
{
    byte_span utf16 = {0};
    byte_span text = {0};

    if (fix->is_settled || md_user_string(input->md, fix->token, &utf16, NULL) != CLR_OK) {
        return NULL;
    }
    return link_worked(link, text_from_utf16(link->memory, utf16, &text, NULL)) &&
                   strlen((const char *)text.bytes) == text.size
               ? (const char *)text.bytes
               : NULL;
}

md_token add_literal(linker *link, const char *text)
{
    byte_span utf16 = {0};

    /* A name that is not UTF-8 has no spelling in a program, so any text will do for it. */
    link_worked(link, text_to_utf16(link->memory, span_of_text(text), &utf16, NULL));
    return builder_add_user_string(&link->md, utf16);
}

void settle_literal(linker *link, relocation *fix, const char *text)
{
    fix->token = add_literal(link, text);
    fix->is_settled = true;
}

bool is_outside_member(const linker *link, md_token member, const char *name_space,
                       const char *type, const char *name)
{
    const md_token parent = cell(link, COL_MEMBER_REF_Class, member);

    return token_table(parent) == TABLE_TYPE_REF &&
           (name == NULL || strcmp(cell_text(link, COL_MEMBER_REF_Name, member), name) == 0) &&
           strcmp(cell_text(link, COL_TYPE_REF_Name, parent), type) == 0 &&
           strcmp(cell_text(link, COL_TYPE_REF_Namespace, parent), name_space) == 0;
}
