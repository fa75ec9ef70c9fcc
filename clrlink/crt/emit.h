/* Writes the bodies of the methods that the linker makes. */
#ifndef CLRLINK_EMIT_H
#define CLRLINK_EMIT_H

#include "il/opcode.h"
#include "merge/rows.h"

typedef struct {
    linker *link;
    md_token method;
    link_symbol *start;
    buffer body;
} il_writer;

/* Starts the body of a MethodDef. locals is the blob of a signature, or 0. */
il_writer emit_begin(linker *link, md_token method, uint32_t locals, uint32_t max_stack);

/* Appends an instruction with no operand, or with a number or a merged token. */
void emit(il_writer *writer, il_opcode opcode);
void emit_with(il_writer *writer, il_opcode opcode, uint32_t operand);

/* Appends a call to a method of the framework. shape is as for make_signature, with no tokens. */
void emit_core_call(il_writer *writer, const char *name_space, const char *type, const char *name,
                    const char *shape);

/* Appends a branch whose target emit_land will give, and returns what emit_land needs. */
size_t emit_branch(il_writer *writer, il_opcode opcode);
void emit_land(il_writer *writer, size_t branch);

/* Appends a branch to where the body ended when its size was place. */
void emit_branch_back(il_writer *writer, il_opcode opcode, size_t place);

/* Appends "ret", and makes the body the method's definition. */
void emit_end(il_writer *writer);

/* The same for a body that ends with a fault handler, which starts where the body ended when its
 * size was handler, and protects all the code before it. */
void emit_end_after_fault(il_writer *writer, size_t handler);

/* Gives method a body that passes its arguments on to target. */
void emit_forwarder(linker *link, md_token method, md_token target);

/* Returns a signature with modopt(System.Runtime.CompilerServices.<convention>) on its result. */
uint32_t signature_with_convention(linker *link, uint32_t signature_blob, const char *convention);

/* Returns the PINVOKE_ convention that the modifiers of a method's result ask for, or 0. */
uint32_t declared_convention(linker *link, const signature *method);

#endif
