#include "tools/uses.h"

#include "base/vector.h"
#include "il/body.h"
#include "il/opcode.h"
#include "metadata/query.h"
#include "metadata/signature.h"

typedef struct {
    arena *memory;
    const module_file *file;
    const metadata *md;
    use_set *uses;
    VECTOR(md_token) pending; /* Marked, but not yet followed. */
    bool lacks_memory;
} tracer;

static void mark(tracer *t, md_token token)
{
    if (md_has_row(t->md, token) && !uses_include(t->uses, token)) {
        t->uses->rows[token_table(token)][token_row(token)] = true;
        t->lacks_memory |= !VECTOR_PUSH(t->memory, &t->pending, token);
    }
}

static void mark_signature(tracer *t, const signature *form);

/* The decoder has bounded the depth. */
static void mark_type(tracer *t, const sig_type *type)
{
    type = sig_unmodified(type);
    if (type->element == ELEMENT_CLASS || type->element == ELEMENT_VALUETYPE) {
        mark(t, type->token);
    } else if (type->element == ELEMENT_FNPTR) {
        mark_signature(t, type->method);
    } else if (type->inner != NULL) {
        mark_type(t, type->inner);
    }
    for (uint32_t i = 0; type->element == ELEMENT_GENERICINST && i < type->argument_count; i++) {
        mark_type(t, &type->arguments[i]);
    }
}

static void mark_signature(tracer *t, const signature *form)
{
    mark_type(t, &form->result);
    for (uint32_t i = 0; i < form->count; i++) {
        mark_type(t, &form->items[i]);
    }
}

static clr_status mark_body(tracer *t, md_token method, clr_error *error)
{
    il_body body;
    il_instruction instruction;

    TRY(il_method_body(t->memory, t->file, method, &body, error));
    mark(t, body.locals);
    for (uint32_t i = 0; i < body.clause_count; i++) {
        mark(t, body.clauses[i].kind == CLAUSE_CATCH ? body.clauses[i].catch_type : 0);
    }
    for (uint32_t offset = 0; offset < body.code.size; offset = instruction.next) {
        TRY(il_decode(body.code, offset, &instruction, error));
        if (il_operand_is_token((il_operand)il_opcodes[instruction.opcode].operand)) {
            mark(t, instruction.token);
        }
    }
    return CLR_OK;
}

/* Regex compiles a generated class's pattern itself. So of all that the generator writes, only the
 * constructors of its outermost classes run. */
static bool is_generated_matcher(const metadata *md, md_token method)
{
    const md_token parent = md_parent(md, method);
    md_token outermost = parent;

    for (uint32_t depth = 0; depth < TYPE_NESTING_LIMIT && md_enclosing_type(md, outermost) != 0;
         depth++) {
        outermost = md_enclosing_type(md, outermost);
    }
    return strcmp(md_type_name(md, outermost).name_space,
                  "System.Text.RegularExpressions.Generated") == 0 &&
           (outermost != parent || md_name(md, method)[0] != '.');
}

static clr_status follow(tracer *t, md_token token, clr_error *error)
{
    const metadata *md = t->md;
    signature form;
    sig_type type;

    switch (token_table(token)) {
    case TABLE_TYPE_SPEC:
        TRY(signature_decode_type(t->memory, md_signature(md, token), &type, error));
        mark_type(t, &type);
        return CLR_OK;
    case TABLE_METHOD_DEF:
        if (is_generated_matcher(md, token)) {
            return CLR_OK;
        }
        TRY(il_method_has_body(md, token) ? mark_body(t, token, error) : CLR_OK);
        break;
    case TABLE_MEMBER_REF:
        mark(t, md_parent(md, token));
        break;
    case TABLE_METHOD_SPEC:
        mark(t, md_reference(md, COL_METHOD_SPEC_Method, token));
        break;
    case TABLE_FIELD:
    case TABLE_STAND_ALONE_SIG:
        break;
    default:
        return CLR_OK;
    }
    TRY(signature_decode(t->memory, md_signature(md, token), &form, error));
    mark_signature(t, &form);
    return CLR_OK;
}

static void mark_definitions(tracer *t)
{
    static const table_id members[] = {TABLE_FIELD, TABLE_METHOD_DEF};
    static const column_id references[] = {
        COL_TYPE_DEF_Extends, COL_INTERFACE_IMPL_Interface, COL_METHOD_IMPL_MethodBody,
        COL_METHOD_IMPL_MethodDeclaration, COL_GENERIC_PARAM_CONSTRAINT_Constraint};

    for (size_t i = 0; i < COUNT_OF(members); i++) {
        for (uint32_t row = 1; row <= md_row_count(t->md, members[i]); row++) {
            mark(t, make_token(members[i], row));
        }
    }
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        for (uint32_t row = 1; row <= t->md->columns[references[i]].row_count; row++) {
            mark(t, md_reference(t->md, references[i], row));
        }
    }
}

clr_status uses_find(arena *memory, const module_file *file, const metadata *md, use_set *out,
                     clr_error *error)
{
    tracer t = {.memory = memory, .file = file, .md = md, .uses = out};

    for (size_t table = 0; table < TABLE_COUNT; table++) {
        out->rows[table] = ARENA_ARRAY(memory, bool, (size_t)md->row_counts[table] + 1);
        TRY(allocated(out->rows[table] != NULL, error));
    }
    mark_definitions(&t);
    while (t.pending.count != 0) {
        TRY(follow(&t, t.pending.items[--t.pending.count], error));
    }
    return allocated(!t.lacks_memory, error);
}
