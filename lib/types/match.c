/* Walks two signature trees together. */
#include "types/match.h"

#include "types/resolve.h"

typedef struct {
    const signature_source *a;
    const signature_source *b;
    match_rule rule;
} comparison;

static bool decoded_match(const comparison *sides, const signature *a, const signature *b);

static cli_type *resolve_side(const signature_source *side, const sig_type *type)
{
    const generic_context context = {.type = side->type_arguments};
    cli_type *resolved = NULL;

    /* A bare token may be the definition within a generic instance, which is no type by itself. */
    const clr_status status =
        type->element == ELEMENT_CLASS || type->element == ELEMENT_VALUETYPE
            ? resolve_type(side->module, type->token, &context, &resolved, NULL)
            : resolve_sig_type(side->module, type, &context, &resolved, NULL);
    return status == CLR_OK ? resolved : NULL;
}

static bool resolve_alike(const comparison *sides, const sig_type *a, const sig_type *b)
{
    const cli_type *resolved = resolve_side(sides->a, a);

    return resolved != NULL && resolved == resolve_side(sides->b, b);
}

static bool names_match(const comparison *sides, const sig_type *a, const sig_type *b)
{
    const type_name name = md_type_name(sides->a->module->md, a->token);

    return md_type_is(sides->b->module->md, b->token, name.name_space, name.name);
}

static bool tokens_match(const comparison *sides, const sig_type *a, const sig_type *b)
{
    if (token_table(a->token) == TABLE_TYPE_SPEC || token_table(b->token) == TABLE_TYPE_SPEC) {
        return resolve_alike(sides, a, b);
    }
    return (sides->a->module == sides->b->module && a->token == b->token) ||
           (names_match(sides, a, b) && resolve_alike(sides, a, b));
}

static bool is_modifier(const sig_type *type)
{
    return type->element == ELEMENT_CMOD_OPT || type->element == ELEMENT_CMOD_REQD;
}

static bool types_match(const comparison *sides, const sig_type *a, const sig_type *b);

static bool lists_match(const comparison *sides, const sig_type *a, const sig_type *b,
                        uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!types_match(sides, &a[i], &b[i])) {
            return false;
        }
    }
    return true;
}

static bool types_match(const comparison *sides, const sig_type *a, const sig_type *b)
{
    if (sides->rule == MATCH_IGNORING_MODIFIERS) {
        a = sig_unmodified(a);
        b = sig_unmodified(b);
    }
    if (is_modifier(a) || is_modifier(b)) {
        /* By name, since compilers declare private copies of modifiers that a framework lacks. */
        return a->element == b->element && names_match(sides, a, b) &&
               types_match(sides, a->inner, b->inner);
    }
    if ((a->element == ELEMENT_VAR && sides->a->type_arguments.count != 0) ||
        (b->element == ELEMENT_VAR && sides->b->type_arguments.count != 0)) {
        return resolve_alike(sides, a, b);
    }
    if (a->element != b->element) {
        return false;
    }
    switch (a->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        return tokens_match(sides, a, b);
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return a->number == b->number;
    case ELEMENT_GENERICINST:
        return a->argument_count == b->argument_count && tokens_match(sides, a->inner, b->inner) &&
               lists_match(sides, a->arguments, b->arguments, a->argument_count);
    case ELEMENT_ARRAY:
        return a->shape->rank == b->shape->rank && types_match(sides, a->inner, b->inner);
    case ELEMENT_FNPTR:
        return decoded_match(sides, a->method, b->method);
    default:
        return a->inner == NULL || types_match(sides, a->inner, b->inner);
    }
}

static bool decoded_match(const comparison *sides, const signature *a, const signature *b)
{
    return a->convention == b->convention && a->has_this == b->has_this &&
           a->generic_count == b->generic_count && a->fixed_count == b->fixed_count &&
           lists_match(sides, a->items, b->items, a->fixed_count) &&
           types_match(sides, &a->result, &b->result);
}

bool signatures_match(const signature_source *a, const signature_source *b, match_rule rule)
{
    const comparison sides = {.a = a, .b = b, .rule = rule};
    arena scratch = {0};
    signature decoded_a;
    signature decoded_b;
    clr_status status = signature_decode(&scratch, a->blob, &decoded_a, NULL);

    if (status == CLR_OK) {
        status = signature_decode(&scratch, b->blob, &decoded_b, NULL);
    }
    a->module->system->lacked_memory |= status == CLR_NO_MEMORY;

    const bool match = status == CLR_OK && decoded_match(&sides, &decoded_a, &decoded_b);
    arena_destroy(&scratch);
    return match;
}

signature_source method_signature_source(const cli_method *method)
{
    cli_module *module = method->parent->module;

    return (signature_source){.module = module,
                              .blob = md_signature(module->md, method->token),
                              .type_arguments = method->parent->arguments};
}
