/* Lists a method body as text, with names in place of tokens. */
#ifndef IL_DISASSEMBLE_H
#define IL_DISASSEMBLE_H

#include "base/buffer.h"
#include "il/body.h"
#include "il/opcode.h"

/* Appends the stack size, locals, instructions and exception clauses of method's body, an indented
 * line each. Bytes that are no instruction end the listing with an error. */
clr_status il_disassemble(buffer *output, const metadata *md, md_token method, const il_body *body,
                          clr_error *error);

#endif
