/* Follows literals, types and assemblies through a method, to see what its calls are given.
 *
 * It is one pass over the instructions, and knows only the top of the stack, the locals that are
 * assigned once, and static readonly fields. Whatever it loses track of is TRACED_UNKNOWN, so what
 * it does report is certain.
 */
#ifndef CLRLINK_TRACE_H
#define CLRLINK_TRACE_H

#include "behaviour/bodies.h"

typedef enum {
    TRACED_UNKNOWN,
    TRACED_THIS,
    TRACED_LITERAL,
    TRACED_ASSEMBLY_NAME, /* An AssemblyName that was made from a literal. */
    TRACED_TYPE,          /* A Type, or its handle. */
    TRACED_ASSEMBLY,      /* An Assembly, or its Module. */
} traced_kind;

typedef struct {
    traced_kind kind;
    bool is_shared;      /* The literal may have other uses, so it must not be changed. */
    relocation *literal; /* Of the ldstr. */
    link_input *home;    /* Of a type or an assembly; NULL if that is outside the link. */
    md_token type;       /* A merged TypeDef. */
} traced_value;

enum {
    TRACED_ARGUMENT_LIMIT = 8
};

typedef struct {
    link_input *input;
    md_token method; /* The caller, in input. */
    chunk *piece;
    relocation *callee;
    /* Where a delegate is made, this is IL_CALL for a static method, and else IL_LDVIRTFTN. */
    il_opcode opcode;
    traced_value
        arguments[TRACED_ARGUMENT_LIMIT]; /* The first ones; "this" counts, if it is passed. */
} traced_call;

typedef struct {
    void (*see_call)(void *context, const traced_call *call);
    /* The method has made a value that stands for a type or an assembly. */
    void (*see_value)(void *context, const method_code *code, traced_value value);
    void *context;
    /* From a static readonly field to its traced_value. Tracing a type's initialiser fills it. */
    hash_map *fields;
} trace_listener;

void trace_method(method_code *code, const trace_listener *listener);

#endif
