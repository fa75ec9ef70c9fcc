/* Resolves type tokens and decoded signatures. */
#include "types/resolve.h"

enum {
    INLINE_ARGUMENTS = 8
};

static clr_status find_in_scope(cli_module *module, md_token token, cli_type **out,
                                clr_error *error)
{
    const metadata *md = module->md;
    const md_token scope = md_reference(md, COL_TYPE_REF_ResolutionScope, token);
    const type_name name = md_type_name(md, token);
    cli_module *home = module;
    cli_type *outer = NULL;

    if (scope == 0) {
        home = module->assembly;
    } else if (token_table(scope) == TABLE_TYPE_REF) {
        TRY(resolve_type(module, scope, NULL, &outer, error));
        return type_find_nested(outer, name, out, error);
    } else if (token_table(scope) == TABLE_MODULE_REF) {
        TRY(type_system_find_module(module, md_name(md, scope), &home, error));
    } else if (token_table(scope) == TABLE_ASSEMBLY_REF) {
        TRY(type_system_find_assembly(module->system, module, md_name(md, scope), &home, error));
    }
    return module_blame(module->file, type_find(home, name, out, error), error);
}

static clr_status resolve_type_spec(cli_module *module, md_token token,
                                    const generic_context *context, cli_type **out,
                                    clr_error *error)
{
    arena scratch = {0};
    sig_type decoded;
    clr_status status = module_blame(
        module->file,
        signature_decode_type(&scratch, md_signature(module->md, token), &decoded, error), error);

    if (status == CLR_OK) {
        status = resolve_sig_type(module, &decoded, context, out, error);
    }
    arena_destroy(&scratch);
    return status;
}

clr_status resolve_type(cli_module *module, md_token token, const generic_context *context,
                        cli_type **out, clr_error *error)
{
    type_system *system = module->system;

    switch (md_has_row(module->md, token) ? token_table(token) : TABLE_NONE) {
    case TABLE_TYPE_DEF:
        return type_define(module, token, out, error);
    case TABLE_TYPE_REF:
        if (module->type_refs[token_row(token)] == NULL) {
            TRY(type_system_enter(system, error));
            TRY(type_system_leave(system, find_in_scope(module, token, out, error)));
            module->type_refs[token_row(token)] = *out;
        }
        *out = module->type_refs[token_row(token)];
        return CLR_OK;
    case TABLE_TYPE_SPEC:
        return resolve_type_spec(module, token, context, out, error);
    default:
        return clr_fail(error, CLR_BAD_IMAGE, "%s: token 0x%08x names no type", module->file->path,
                        token);
    }
}

static clr_status resolve_parameter(const cli_module *module, const sig_type *type,
                                    const generic_context *context, cli_type **out,
                                    clr_error *error)
{
    const bool of_method = type->element == ELEMENT_MVAR;
    const type_list list = context == NULL ? (type_list){0}
                           : of_method     ? context->method
                                           : context->type;

    if (type->number >= list.count) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s: a signature uses generic parameter %s%u where there is none",
                        module->file->path, of_method ? "!!" : "!", type->number);
    }
    *out = list.items[type->number];
    return CLR_OK;
}

static clr_status resolve_list(cli_module *module, const sig_type *types, uint32_t count,
                               const generic_context *context, cli_type **out, clr_error *error)
{
    TRY(allocated(out != NULL, error));
    for (uint32_t i = 0; i < count; i++) {
        TRY(resolve_sig_type(module, &types[i], context, &out[i], error));
    }
    return CLR_OK;
}

static clr_status resolve_instance(cli_module *module, const sig_type *type,
                                   const generic_context *context, cli_type **out, clr_error *error)
{
    const uint32_t count = type->argument_count;
    cli_type *inline_items[INLINE_ARGUMENTS];
    cli_type **items = count <= INLINE_ARGUMENTS
                           ? inline_items
                           : ARENA_ARRAY(&module->system->memory, cli_type *, count);
    cli_type *definition = NULL;

    TRY(resolve_type(module, type->inner->token, context, &definition, error));
    TRY(resolve_list(module, type->arguments, count, context, items, error));
    return module_blame(module->file,
                        type_instantiate(definition, (type_list){items, count}, out, error), error);
}

static clr_status resolve_decoded(arena *memory, cli_module *module, const signature *decoded,
                                  const generic_context *context, cli_signature *out,
                                  clr_error *error)
{
    const uint32_t skipped = decoded->has_explicit_this && decoded->fixed_count != 0;
    const uint32_t count = decoded->count - skipped;
    cli_type **items = ARENA_ARRAY(memory, cli_type *, count);

    *out = (cli_signature){.convention = decoded->convention,
                           .has_this = decoded->has_this,
                           .fixed_count = decoded->fixed_count - skipped,
                           .parameters = {items, count},
                           .result = type_simple(module->system, ELEMENT_VOID)};
    if (decoded->result.element != ELEMENT_END) {
        TRY(resolve_sig_type(module, &decoded->result, context, &out->result, error));
    }
    TRY(resolve_list(module, count == 0 ? NULL : decoded->items + skipped, count, context, items,
                     error));
    for (uint32_t i = 0; i < count; i++) {
        if (items[i]->kind == ELEMENT_VOID) {
            return clr_fail(error, CLR_BAD_IMAGE, "%s: a parameter or local has the type void",
                            module->file->path);
        }
    }
    return CLR_OK;
}

/* Within G<T>, a bare G would pass for G<T> in the definition, but not in an instance of it. */
static clr_status resolve_named(cli_module *module, md_token token, const generic_context *context,
                                cli_type **out, clr_error *error)
{
    TRY(resolve_type(module, token, context, out, error));
    if (token_table(token) != TABLE_TYPE_SPEC && (*out)->arguments.count != 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: a signature names %s without type arguments",
                        module->file->path, (*out)->name);
    }
    return CLR_OK;
}

static clr_status resolve_compound(cli_module *module, const sig_type *type,
                                   const generic_context *context, cli_type **out, clr_error *error)
{
    cli_type *element = NULL;
    cli_signature target;

    switch (type->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        return resolve_named(module, type->token, context, out, error);
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return resolve_parameter(module, type, context, out, error);
    case ELEMENT_GENERICINST:
        return resolve_instance(module, type, context, out, error);
    case ELEMENT_FNPTR:
        TRY(resolve_decoded(&module->system->memory, module, type->method, context, &target,
                            error));
        return type_make_function_pointer(&target, out, error);
    case ELEMENT_ARRAY:
        TRY(resolve_sig_type(module, type->inner, context, &element, error));
        return module_blame(module->file, type_make_array(element, type->shape->rank, out, error),
                            error);
    default:
        TRY(resolve_sig_type(module, type->inner, context, &element, error));
        return module_blame(module->file, type_wrap(type->element, element, out, error), error);
    }
}

clr_status resolve_sig_type(cli_module *module, const sig_type *type,
                            const generic_context *context, cli_type **out, clr_error *error)
{
    type = sig_unmodified(type);
    if (element_is_simple(type->element)) {
        *out = type_simple(module->system, type->element);
        return CLR_OK;
    }
    TRY(module_blame(module->file, type_system_enter(module->system, error), error));
    return type_system_leave(module->system, resolve_compound(module, type, context, out, error));
}

clr_status resolve_signature(arena *memory, cli_module *module, byte_span blob,
                             const generic_context *context, cli_signature *out, clr_error *error)
{
    arena scratch = {0};
    signature decoded;
    clr_status status =
        module_blame(module->file, signature_decode(&scratch, blob, &decoded, error), error);

    if (status == CLR_OK) {
        status = resolve_decoded(memory, module, &decoded, context, out, error);
    }
    arena_destroy(&scratch);
    return status;
}
