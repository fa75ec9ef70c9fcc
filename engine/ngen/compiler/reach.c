/* Decides what an image covers: the assembly's own methods, what they call, and each override for
 * which the code has both a virtual call and a class that might receive it. */
#include "ir/import/summary.h"
#include "ngen/compiler/compiler.h"
#include "runtime/statics.h"
#include "types/hierarchy.h"
#include "types/member.h"

typedef struct {
    VECTOR(cli_type *) classes;
    VECTOR(cli_method *) calls;
} family;

uint32_t want_method(image_compiler *c, runtime_method *method)
{
    bool is_new = false;
    map_entry *entry = intern(c, &c->method_numbers, &method, sizeof(void *), &is_new);

    if (is_new) {
        const wanted_method wanted = {.method = method, .entity = code_entity(c, method)};

        entry->number = wanted.entity != NO_ENTITY ? c->methods.count : NO_ENTITY;
        c->has_failed |= wanted.entity != NO_ENTITY && !VECTOR_PUSH(c->memory, &c->methods, wanted);
    }
    return c->has_failed ? NO_ENTITY : (uint32_t)entry->number;
}

static void want_role(image_compiler *c, cli_method *method, method_role role, uint32_t variant)
{
    runtime_method *code = NULL;

    if (method != NULL && method_load_signature(method, NULL) == CLR_OK &&
        method_in_role(method, role, variant, &code, NULL) == CLR_OK) {
        want_method(c, code);
    }
}

static bool is_new_subject(image_compiler *c, const void *subject)
{
    bool is_new = false;

    intern(c, &c->seen, &subject, sizeof subject, &is_new);
    return is_new;
}

static family *family_of(image_compiler *c, const cli_type *type)
{
    bool is_new = false;
    map_entry *entry = intern(c, &c->families, &type->definition, sizeof(void *), &is_new);

    if (is_new) {
        entry->pointer = ARENA_NEW(c->memory, family);
        c->has_failed |= entry->pointer == NULL;
    }
    return c->has_failed ? NULL : entry->pointer;
}

static void want_override(image_compiler *c, cli_type *class, cli_method *declared)
{
    runtime_method *found = NULL;
    bool receives = false;

    if (type_is_assignable(class, declared->parent, &receives, NULL) == CLR_OK && receives &&
        type_find_override(class, declared, &found, NULL) == CLR_OK &&
        method_load_signature(found->method, NULL) == CLR_OK) {
        want_method(c, found);
    }
}

static void join_family(image_compiler *c, cli_type *class, const cli_type *ancestor)
{
    family *kin = family_of(c, ancestor);

    c->has_failed |= kin == NULL || !VECTOR_PUSH(c->memory, &kin->classes, class);
    for (size_t i = 0; !c->has_failed && i < kin->calls.count; i++) {
        want_override(c, class, kin->calls.items[i]);
    }
}

static void note_class(image_compiler *c, cli_type *class)
{
    if ((class->flags & TYPE_ATTR_ABSTRACT) != 0 || !is_new_subject(c, class) ||
        type_load_interfaces(class, NULL) != CLR_OK) {
        return;
    }
    for (const cli_type *ancestor = class; ancestor != NULL; ancestor = ancestor->base) {
        join_family(c, class, ancestor);
    }
    for (uint32_t i = 0; i < class->interfaces.count; i++) {
        join_family(c, class, class->interfaces.items[i]);
    }
}

static void note_virtual_call(image_compiler *c, cli_method *declared)
{
    family *kin = is_new_subject(c, declared) ? family_of(c, declared->parent) : NULL;

    if (kin != NULL) {
        c->has_failed |= !VECTOR_PUSH(c->memory, &kin->calls, declared);
        for (size_t i = 0; i < kin->classes.count; i++) {
            want_override(c, kin->classes.items[i], declared);
        }
    }
}

static void note_symbol(image_compiler *c, const ir_value *value)
{
    if (value->symbol == SYMBOL_CODE) {
        want_method(c, value->subject);
    } else if (value->symbol == SYMBOL_CLASS) {
        note_class(c, value->subject);
    } else if (value->symbol == SYMBOL_TYPE_STATE) {
        want_role(c, type_initialiser(value->subject), ROLE_BODY, 0);
    }
}

void want_what_is_used(image_compiler *c, const ir_function *function)
{
    cli_method *own = function->method->method;
    const method_summary *summary = NULL;

    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            for (uint32_t j = 0; j < ir_operand_count(&block->code.items[i]); j++) {
                const ir_value *value =
                    ir_value_at(function, *ir_operand(&block->code.items[i], j));

                if (value->kind == IR_SYMBOL) {
                    note_symbol(c, value);
                }
            }
        }
    }
    for (size_t i = 0; i < function->virtual_calls.count; i++) {
        note_virtual_call(c, function->virtual_calls.items[i]);
    }
    if (function->method->role == ROLE_BODY &&
        il_method_has_body(own->parent->module->md, own->token) &&
        method_summarise(own, &summary, NULL) == CLR_OK) {
        for (uint32_t i = 0; i < summary->body.clause_count; i++) {
            if (summary->body.clauses[i].kind == CLAUSE_FILTER) {
                want_role(c, own, ROLE_FILTER, i);
            }
        }
    }
}

void want_assembly(image_compiler *c, cli_module *module)
{
    cli_type *type = NULL;
    cli_method *method = NULL;

    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_TYPE_DEF); row++) {
        if (type_define(module, make_token(TABLE_TYPE_DEF, row), &type, NULL) != CLR_OK ||
            type->is_open) {
            continue;
        }
        for (uint32_t i = 0; i < type_method_count(type); i++) {
            if (type_method_at(type, i, &method, NULL) == CLR_OK && method->arguments.count == 0 &&
                il_method_has_body(module->md, method->token)) {
                want_role(c, method, ROLE_BODY, 0);
            }
        }
    }

    /* The engine makes objects of these itself. */
    note_class(c, type_simple(module->system, ELEMENT_STRING));
    if (type_find_core(module->system, "System", "RuntimeType", &type, NULL) == CLR_OK) {
        note_class(c, type);
    }
}
