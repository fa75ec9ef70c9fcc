/* Makes arrays, pointers and generic instances, each once. */
#include "types/describe.h"
#include "types/system.h"

enum {
    INLINE_KEY_WORDS = 16
};

/* Finds the type that shape describes from its parts, or makes it from shape. */
static clr_status intern(const cli_type *shape, uintptr_t detail, const void *head, type_list parts,
                         cli_type **out, bool *added, clr_error *error)
{
    type_system *system = shape->system;
    arena scratch = {0};
    uintptr_t inline_key[INLINE_KEY_WORDS];
    const size_t words = (size_t)parts.count + 3;
    uintptr_t *key =
        words <= INLINE_KEY_WORDS ? inline_key : ARENA_ARRAY(&scratch, uintptr_t, words);

    TRY(allocated(key != NULL, error));
    key[0] = shape->kind;
    key[1] = detail;
    key[2] = (uintptr_t)head;
    for (uint32_t i = 0; i < parts.count; i++) {
        key[3 + i] = (uintptr_t)parts.items[i];
    }

    map_entry *entry = map_insert_copy(&system->memory, &system->constructed,
                                       span_of(key, words * sizeof *key), NULL);
    arena_destroy(&scratch);
    TRY(allocated(entry != NULL, error));
    *added = entry->pointer == NULL;
    if (*added) {
        cli_type *type = ARENA_NEW(&system->memory, cli_type);
        cli_type **kept = arena_copy(&system->memory, parts.items, parts.count * sizeof *kept);

        TRY(allocated(type != NULL && kept != NULL, error));
        *type = *shape;
        type->arguments = (type_list){.items = kept, .count = parts.count};
        type->definition = shape->definition != NULL ? shape->definition : type;
        entry->pointer = type;
    }
    *out = entry->pointer;
    return CLR_OK;
}

/* Records in shape that it is built from part. */
static clr_status include_part(cli_type *shape, const cli_type *part, clr_error *error)
{
    if (part->depth >= TYPE_DEPTH_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "a type is nested in others more than %d deep",
                        TYPE_DEPTH_LIMIT);
    }
    shape->depth = MAX_OF(shape->depth, (uint16_t)(part->depth + 1));
    shape->is_open |= part->is_open;
    return CLR_OK;
}

static clr_status make_wrapper(element_type kind, cli_type *element, uint32_t rank, cli_type **out,
                               clr_error *error)
{
    cli_type shape = {.system = element->system,
                      .kind = kind,
                      .storage = kind == ELEMENT_PTR     ? ELEMENT_I
                                 : kind == ELEMENT_BYREF ? ELEMENT_BYREF
                                                         : ELEMENT_CLASS,
                      .flags = TYPE_ATTR_PUBLIC | TYPE_ATTR_SEALED,
                      .name_space = element->name_space,
                      .name = element->name,
                      .element = element,
                      .number = rank};
    bool added = false;

    if (element->kind == ELEMENT_BYREF ||
        (type_is_array(&shape) &&
         (element->kind == ELEMENT_VOID || element->kind == ELEMENT_TYPEDBYREF))) {
        return clr_fail(error, CLR_BAD_IMAGE, "there can be no array of, or pointer to, %s",
                        type_description(element));
    }
    TRY(include_part(&shape, element, error));
    return intern(&shape, rank, element, (type_list){0}, out, &added, error);
}

clr_status type_wrap(element_type kind, cli_type *element, cli_type **out, clr_error *error)
{
    cli_type **cached = kind == ELEMENT_SZARRAY ? &element->vector
                        : kind == ELEMENT_PTR   ? &element->pointer
                                                : &element->by_ref;

    if (*cached == NULL) {
        TRY(make_wrapper(kind, element, kind == ELEMENT_SZARRAY, cached, error));
    }
    *out = *cached;
    return CLR_OK;
}

clr_status type_make_array(cli_type *element, uint32_t rank, cli_type **out, clr_error *error)
{
    if (rank == 0 || rank > ARRAY_RANK_LIMIT) {
        return clr_fail(error, CLR_BAD_IMAGE, "an array cannot have %u dimensions", rank);
    }
    return make_wrapper(ELEMENT_ARRAY, element, rank, out, error);
}

clr_status type_make_function_pointer(const cli_signature *target, cli_type **out, clr_error *error)
{
    type_system *system = target->result->system;
    cli_type shape = {.system = system,
                      .kind = ELEMENT_FNPTR,
                      .storage = ELEMENT_I,
                      .name_space = "",
                      .name = "",
                      .target = arena_copy(&system->memory, target, sizeof *target)};
    bool added = false;

    TRY(allocated(shape.target != NULL, error));
    TRY(include_part(&shape, target->result, error));
    for (uint32_t i = 0; i < target->parameters.count; i++) {
        TRY(include_part(&shape, target->parameters.items[i], error));
    }
    TRY(intern(&shape, (uintptr_t)target->convention << 1 | target->has_this, target->result,
               target->parameters, out, &added, error));
    if (added) {
        ((cli_signature *)shape.target)->parameters = (*out)->arguments;
        (*out)->arguments = (type_list){0};
    }
    return CLR_OK;
}

clr_status type_instantiate(cli_type *definition, type_list arguments, cli_type **out,
                            clr_error *error)
{
    cli_type shape = {.system = definition->system,
                      .kind = definition->kind,
                      .storage = definition->storage,
                      .is_value = definition->is_value,
                      .is_enum = definition->is_enum,
                      .module = definition->module,
                      .token = definition->token,
                      .flags = definition->flags,
                      .name_space = definition->name_space,
                      .name = definition->name,
                      .definition = definition->definition};
    bool is_definition = true;
    bool added = false;

    if (arguments.count != definition->arguments.count) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s takes %u type arguments, not %u",
                        type_description(definition), definition->arguments.count, arguments.count);
    }
    for (uint32_t i = 0; i < arguments.count; i++) {
        const cli_type *argument = arguments.items[i];

        if (argument->kind == ELEMENT_BYREF || argument->kind == ELEMENT_VOID) {
            return clr_fail(error, CLR_BAD_IMAGE, "%s cannot be a type argument of %s",
                            type_description(argument), type_description(definition));
        }
        TRY(include_part(&shape, argument, error));
        is_definition &= argument == shape.definition->arguments.items[i];
    }
    if (is_definition) {
        *out = shape.definition;
        return CLR_OK;
    }
    return intern(&shape, 0, shape.definition, arguments, out, &added, error);
}

static clr_status substitute_list(arena *scratch, type_list list, const generic_context *context,
                                  type_list *out, clr_error *error)
{
    cli_type **items = ARENA_ARRAY(scratch, cli_type *, list.count);

    TRY(allocated(items != NULL, error));
    for (uint32_t i = 0; i < list.count; i++) {
        TRY(type_substitute(list.items[i], context, &items[i], error));
    }
    *out = (type_list){.items = items, .count = list.count};
    return CLR_OK;
}

static clr_status substitute_parts(arena *scratch, cli_type *type, const generic_context *context,
                                   cli_type **out, clr_error *error)
{
    type_list arguments = {0};
    cli_type *element = NULL;

    if (type->kind == ELEMENT_FNPTR) {
        cli_signature target = *type->target;

        TRY(type_substitute(target.result, context, &target.result, error));
        TRY(substitute_list(scratch, target.parameters, context, &target.parameters, error));
        return type_make_function_pointer(&target, out, error);
    }
    if (type->element == NULL) {
        TRY(substitute_list(scratch, type->arguments, context, &arguments, error));
        return type_instantiate(type->definition, arguments, out, error);
    }
    TRY(type_substitute(type->element, context, &element, error));
    return type->kind == ELEMENT_ARRAY ? type_make_array(element, type->number, out, error)
                                       : type_wrap(type->kind, element, out, error);
}

clr_status type_substitute(cli_type *type, const generic_context *context, cli_type **out,
                           clr_error *error)
{
    if (!type->is_open) {
        *out = type;
        return CLR_OK;
    }
    if (type_is_parameter(type)) {
        const type_list list = type->kind == ELEMENT_VAR ? context->type : context->method;

        *out = type->number < list.count ? list.items[type->number] : type;
        return CLR_OK;
    }

    arena scratch = {0};
    const clr_status status = substitute_parts(&scratch, type, context, out, error);
    arena_destroy(&scratch);
    return status;
}
