#include "ngen/binding.h"

#include "interop/native.h"
#include "types/describe.h"
#include "types/member.h"

/* words is a count, and then entities. */
static clr_status resolve_types(bound_image *bound, const uint32_t *words, type_list *out,
                                clr_error *error)
{
    cli_type **types = ARENA_ARRAY(&bound->inputs[0]->system->memory, cli_type *, words[0]);

    TRY(allocated(types != NULL, error));
    for (uint32_t i = 0; i < words[0]; i++) {
        TRY(image_resolve(bound, words[i + 1], (void **)&types[i], error));
    }
    *out = (type_list){types, words[0]};
    return CLR_OK;
}

static clr_status resolve_within(bound_image *bound, const uint32_t *words, void *first, void **out,
                                 clr_error *error)
{
    type_list arguments = {0};

    switch ((entity_kind)words[0]) {
    case ENTITY_WRAPPED_TYPE:
        return words[2] == ELEMENT_ARRAY
                   ? type_make_array(first, words[3], (cli_type **)out, error)
                   : type_wrap((element_type)words[2], first, (cli_type **)out, error);
    case ENTITY_TYPE_INSTANCE:
        TRY(resolve_types(bound, words + 2, &arguments, error));
        return type_instantiate(first, arguments, (cli_type **)out, error);
    case ENTITY_FIELD:
        return type_field_at(first, words[2], (cli_field **)out, error);
    case ENTITY_METHOD:
        return type_method_at(first, words[2], (cli_method **)out, error);
    case ENTITY_ARRAY_METHOD:
        return type_array_method(first, (array_method)words[2], words[3], (cli_method **)out,
                                 error);
    case ENTITY_METHOD_INSTANCE:
        TRY(resolve_types(bound, words + 2, &arguments, error));
        return method_instantiate(first, arguments, (cli_method **)out, error);
    default:
        TRY(method_load_signature(first, error));
        return method_in_role(first, (method_role)words[2], words[3], (runtime_method **)out,
                              error);
    }
}

clr_status image_resolve(bound_image *bound, uint32_t entity, void **out, clr_error *error)
{
    const uint32_t *words = bound->image->words + entity;
    void *first = NULL;

    *out = bound->entities[entity];
    if (*out != NULL) {
        return CLR_OK;
    }
    if (words[0] == ENTITY_SIMPLE_TYPE) {
        *out = type_simple(bound->inputs[0]->system, (element_type)words[1]);
    } else if (words[0] == ENTITY_TEXT) {
        *out = (void *)(words + 1);
    } else if (words[0] == ENTITY_MODULE) {
        *out = bound->inputs[words[1]];
    } else if (words[0] == ENTITY_DEFINED_TYPE) {
        TRY(type_define(bound->inputs[words[1]], words[2], (cli_type **)out, error));
    } else {
        TRY(image_resolve(bound, words[1], &first, error));
        TRY(resolve_within(bound, words, first, out, error));
    }
    bound->entities[entity] = *out;
    return CLR_OK;
}

static clr_status bind_symbol(bound_image *bound, const image_symbol *symbol, uintptr_t *out,
                              clr_error *error)
{
    ir_value value = {.kind = IR_SYMBOL, .symbol = (uint8_t)symbol->kind, .number = symbol->number};

    TRY(image_resolve(bound, symbol->entity, &value.subject, error));
    if (symbol->kind == SYMBOL_NATIVE_CALL) {
        TRY(native_function_for_method(value.subject, (native_function **)&value.subject, error));
    } else if (symbol->kind == SYMBOL_METHOD || symbol->kind == SYMBOL_METHOD_SELECTOR) {
        TRY(method_load_signature(value.subject, error));
    } else if (symbol->kind == SYMBOL_INTERNAL_CALL || symbol->kind == SYMBOL_INTERNAL_INVOKER) {
        runtime_method *method = value.subject;

        TRY(method_bind_internal_call(method, error));
        if (method->internal_call == NULL) {
            return clr_fail(error, CLR_UNSUPPORTED, "%s is not implemented",
                            method_description(method->method));
        }
        *out = symbol->kind == SYMBOL_INTERNAL_CALL ? (uintptr_t)method->internal_call
                                                    : (uintptr_t)method->internal_invoker;
        return CLR_OK;
    }
    return ir_bind_symbol(&value, out, error);
}

clr_status image_bind_symbols(bound_image *bound, uint32_t list, clr_error *error)
{
    const uint32_t *words = bound->image->words + list;
    const image_symbol *symbols = (const image_symbol *)(words + 2);

    for (uint32_t i = 0; i < words[1]; i++) {
        if (bound->table[symbols[i].place] == 0) {
            TRY(bind_symbol(bound, &symbols[i], &bound->table[symbols[i].place], error));
        }
    }
    __atomic_store_n(&bound->table[words[0]], 1, __ATOMIC_RELEASE);
    return CLR_OK;
}
