/* Method bodies and their exception clauses (ECMA-335 II.25.4). */
#ifndef IL_BODY_H
#define IL_BODY_H

#include "metadata/module.h"

typedef enum {
    CLAUSE_CATCH = 0,
    CLAUSE_FILTER = 1,
    CLAUSE_FINALLY = 2,
    CLAUSE_FAULT = 4,
} il_clause_kind;

/* Each range is within the code. */
typedef struct {
    il_clause_kind kind;
    uint32_t try_start;
    uint32_t try_end;
    uint32_t handler_start;
    uint32_t handler_end;
    union {
        md_token catch_type;
        uint32_t filter_start; /* The filter ends where the handler starts. */
    };
    uint32_t token_offset; /* Where catch_type is stored, from the start of the body. */
} il_clause;

enum {
    IL_FAT_HEADER_SIZE = 12,
    IL_LOCALS_TOKEN_OFFSET = 8, /* Within a fat header. */
};

typedef struct {
    byte_span whole; /* Header, code and clauses. */
    byte_span code;
    bool is_fat; /* Then the body must start on a multiple of four. */
    bool init_locals;
    uint16_t max_stack;
    md_token locals; /* A StandAloneSig, or 0. */
    uint32_t clause_count;
    const il_clause *clauses;
} il_body;

/* Decodes the body at the start of bytes, which may go on past it. Only clauses allocate. */
clr_status il_body_decode(arena *memory, byte_span bytes, il_body *out, clr_error *error);

/* Says whether a MethodDef of an image has a body in IL. */
bool il_method_has_body(const metadata *md, md_token method);

/* Decodes the body of a MethodDef of an image. The message names the file and the method. */
clr_status il_method_body(arena *memory, const module_file *module, md_token method, il_body *out,
                          clr_error *error);

#endif
