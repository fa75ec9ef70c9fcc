/* Reads the bodies of an input's methods once their tokens have been merged. Objects from a C++
 * compiler are passed over: they are all in unit 0, and have no assembly's name to lose. */
#ifndef CLRLINK_BODIES_H
#define CLRLINK_BODIES_H

#include "il/body.h"
#include "il/opcode.h"
#include "merge/rows.h"

typedef struct {
    linker *link;
    link_input *input;
    md_token method; /* In input. */
    chunk *piece;
    il_body body;
    uint32_t start;     /* Of the body, within piece. */
    relocation **fixes; /* By offset from start; made on first use. */
    arena scratch;      /* Lasts for one method. */
} method_code;

/* Steps through the methods that have a body in the output:
 *
 *     for (method_code code = {.link = link, .input = input}; next_method_code(&code);) {
 *
 * A loop that stops early calls end_method_code. */
bool next_method_code(method_code *code);
void end_method_code(method_code *code);

/* Decodes the instruction after *instruction, which starts as all zero. False at the end. */
bool next_instruction(const method_code *code, il_instruction *instruction);

/* Returns the relocation of the token at an offset from the start of the body, or NULL. */
relocation *code_fix_at(method_code *code, uint32_t offset);

/* Return the relocation of an instruction's token, or NULL; and that token, merged, or 0. */
relocation *operand_fix(method_code *code, const il_instruction *instruction);
md_token operand_row(method_code *code, const il_instruction *instruction);

/* Returns the text of an ldstr's relocation, or NULL if it holds a zero or half a surrogate pair.
 */
const char *literal_text(linker *link, const link_input *input, const relocation *fix);

/* Has an ldstr load other text. Settling it with the same text stops later warnings about it. */
void settle_literal(linker *link, relocation *fix, const char *text);

/* Returns the token for ldstr of text. */
md_token add_literal(linker *link, const char *text);

/* Says whether a merged row is a MemberRef to a member of an outside type. A name may be NULL. */
bool is_outside_member(const linker *link, md_token member, const char *name_space,
                       const char *type, const char *name);

#endif
