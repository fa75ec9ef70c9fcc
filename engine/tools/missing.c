#include "tools/missing.h"

#include <stdlib.h>

#include "metadata/describe.h"
#include "tools/uses.h"
#include "types/resolve.h"

enum {
    GENERIC_PARAMETER_LIMIT = 256,
};

typedef struct {
    cli_module *module;
    arena *memory;
    generic_context context; /* Any types will do for the parameters that a reference mentions. */
    use_set uses;
    text_vector lines;
} survey;

static bool is_in_framework(const metadata *md, md_token type)
{
    for (uint32_t depth = 0; depth < TYPE_NESTING_LIMIT && md_enclosing_type(md, type) != 0;
         depth++) {
        type = md_enclosing_type(md, type);
    }

    const md_token scope = md_reference(md, COL_TYPE_REF_ResolutionScope, type);
    return token_table(type) == TABLE_TYPE_REF && token_table(scope) == TABLE_ASSEMBLY_REF &&
           assembly_name_is_framework(md_name(md, scope));
}

/* Gives the TypeRef that a member's parent names or instantiates; any other parent gives itself. */
static clr_status named_type(const survey *s, md_token parent, md_token *out, clr_error *error)
{
    sig_type type = {0};

    *out = parent;
    if (token_table(parent) == TABLE_TYPE_SPEC) {
        TRY(signature_decode_type(s->memory, md_signature(s->module->md, parent), &type, error));
        *out = type.element == ELEMENT_GENERICINST ? type.inner->token : parent;
    }
    return CLR_OK;
}

static clr_status note(survey *s, clr_status status, const char *kind, md_token token,
                       clr_error *error)
{
    if (status != CLR_UNRESOLVED) {
        return status;
    }

    const char *line = arena_format(s->memory, "%s %s\n", kind,
                                    token_description(s->memory, s->module->md, token));
    return allocated(line != NULL && VECTOR_PUSH(s->memory, &s->lines, line), error);
}

static clr_status check_member(survey *s, md_token member, clr_error *error)
{
    cli_module *module = s->module;
    const bool is_field = token_is_field(module->md, member);
    md_token parent = 0;
    cli_type *type = NULL;
    cli_field *field = NULL;
    cli_method *method = NULL;

    TRY(named_type(s, md_parent(module->md, member), &parent, error));

    /* A member that no code uses is an attribute's constructor. It runs only if the program asks
     * for that attribute, which it does by naming the type. */
    const bool may_run = uses_include(&s->uses, member) ||
                         (strcmp(md_name(module->md, member), ".ctor") == 0 &&
                          md_has_row(module->md, parent) && uses_include(&s->uses, parent));
    if (!may_run || !is_in_framework(module->md, parent) ||
        resolve_type(module, parent, NULL, &type, NULL) != CLR_OK) {
        return CLR_OK;
    }

    const clr_status status = is_field
                                  ? resolve_field(module, member, &s->context, &field, error)
                                  : resolve_method(module, member, &s->context, &method, error);
    const bool lacks_member = module->system->missing >= MISSING_FIELD;
    return status == CLR_UNRESOLVED && !lacks_member
               ? CLR_OK
               : note(s, status, is_field ? "field" : "method", member, error);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

clr_status list_missing(cli_module *module, buffer *output, clr_error *error)
{
    survey s = {.module = module, .memory = output->memory};
    cli_type *objects[GENERIC_PARAMETER_LIMIT];
    cli_type *type = NULL;

    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        objects[i] = type_simple(module->system, ELEMENT_OBJECT);
    }
    s.context.type = s.context.method = (type_list){objects, COUNT_OF(objects)};
    TRY(uses_find(s.memory, module->file, module->md, &s.uses, error));
    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_TYPE_REF); row++) {
        const md_token token = make_token(TABLE_TYPE_REF, row);

        if (uses_include(&s.uses, token) && is_in_framework(module->md, token)) {
            TRY(note(&s, resolve_type(module, token, NULL, &type, error), "type", token, error));
        }
    }
    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_MEMBER_REF); row++) {
        TRY(check_member(&s, make_token(TABLE_MEMBER_REF, row), error));
    }
    if (s.lines.count != 0) {
        qsort(s.lines.items, s.lines.count, sizeof *s.lines.items, compare_lines);
    }
    for (size_t i = 0; i < s.lines.count; i++) {
        if (i == 0 || strcmp(s.lines.items[i], s.lines.items[i - 1]) != 0) {
            buffer_put_text(output, s.lines.items[i]);
        }
    }
    return buffer_status(output, error);
}
