/* Makes the fields and methods of a type on demand. */
#include "types/member.h"

#include <assert.h>

#include "types/describe.h"
#include "types/name_index.h"
#include "types/resolve.h"

enum {
    /* These start keys in the table of constructed things, where no element type can. */
    KEY_METHOD_INSTANCE = 0x100,
    KEY_ARRAY_METHOD,
};

static row_list members_of(const cli_type *type, column_id column)
{
    return token_table(type->token) == TABLE_TYPE_DEF
               ? md_list(type->module->md, column, type->token)
               : (row_list){0};
}

uint32_t type_field_count(const cli_type *type)
{
    return members_of(type, COL_TYPE_DEF_FieldList).count;
}

uint32_t type_method_count(const cli_type *type)
{
    return members_of(type, COL_TYPE_DEF_MethodList).count;
}

clr_status type_field_at(cli_type *type, uint32_t index, cli_field **out, clr_error *error)
{
    assert(index < type_field_count(type));
    if (type->fields == NULL) {
        const metadata *md = type->module->md;
        const row_list rows = members_of(type, COL_TYPE_DEF_FieldList);

        type->fields = ARENA_ARRAY(&type->system->memory, cli_field, rows.count);
        TRY(allocated(type->fields != NULL, error));
        for (uint32_t i = 0; i < rows.count; i++) {
            const md_token token = md_list_at(md, rows, i);

            type->fields[i] = (cli_field){.parent = type,
                                          .token = token,
                                          .flags = (uint16_t)md_value(md, COL_FIELD_Flags, token),
                                          .name = md_string(md, COL_FIELD_Name, token)};
        }
    }
    *out = &type->fields[index];
    return CLR_OK;
}

clr_status field_load_type(cli_field *field, clr_error *error)
{
    cli_module *module = field->parent->module;
    const generic_context context = type_context(field->parent);
    cli_signature resolved;

    if (field->type != NULL) {
        return CLR_OK;
    }
    TRY(resolve_signature(&module->system->memory, module, md_signature(module->md, field->token),
                          &context, &resolved, error));
    if (resolved.convention != CONVENTION_FIELD || resolved.result->kind == ELEMENT_VOID) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: %s::%s does not have a field's signature",
                        module->file->path, type_description(field->parent), field->name);
    }
    field->type = resolved.result;
    return CLR_OK;
}

static clr_status define_method(cli_type *type, uint32_t index, clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token token = md_list_at(md, members_of(type, COL_TYPE_DEF_MethodList), index);
    const byte_span blob = md_signature(md, token);
    cli_method *method = ARENA_NEW(&type->system->memory, cli_method);

    TRY(allocated(method != NULL, error));
    *method = (cli_method){.parent = type,
                           .token = token,
                           .index = index,
                           .flags = (uint16_t)md_value(md, COL_METHOD_DEF_Flags, token),
                           .impl_flags = (uint16_t)md_value(md, COL_METHOD_DEF_ImplFlags, token),
                           .name = md_string(md, COL_METHOD_DEF_Name, token),
                           .definition = method};
    if (blob.size != 0 && (blob.bytes[0] & SIGNATURE_GENERIC) != 0) {
        TRY(type_define_parameters(type->module, token, &method->arguments, error));
    }
    type->methods[index] = method;
    return CLR_OK;
}

clr_status type_method_at(cli_type *type, uint32_t index, cli_method **out, clr_error *error)
{
    assert(index < type_method_count(type));
    if (type->methods == NULL) {
        type->methods = ARENA_ARRAY(&type->system->memory, cli_method *, type_method_count(type));
        TRY(allocated(type->methods != NULL, error));
    }
    if (type->methods[index] == NULL) {
        TRY(define_method(type, index, error));
    }
    *out = type->methods[index];
    return CLR_OK;
}

clr_status method_load_signature(cli_method *method, clr_error *error)
{
    if (method->signature != NULL) {
        return CLR_OK;
    }

    cli_module *module = method->parent->module;
    arena *memory = &module->system->memory;
    const generic_context context = method_context(method);
    cli_signature *resolved = ARENA_NEW(memory, cli_signature);

    TRY(allocated(resolved != NULL, error));
    TRY(resolve_signature(memory, module, md_signature(module->md, method->token), &context,
                          resolved, error));
    if (!convention_is_method(resolved->convention) ||
        resolved->has_this == method_is_static(method)) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: the signature of %s::%s does not suit its flags",
                        module->file->path, type_description(method->parent), method->name);
    }
    method->signature = resolved;
    return CLR_OK;
}

/* Gives the method kept under key, which starts as a copy of shape. */
static clr_status intern_method(const cli_method *shape, byte_span key, cli_method **out,
                                clr_error *error)
{
    type_system *system = shape->parent->system;
    map_entry *entry = map_insert_copy(&system->memory, &system->constructed, key, NULL);

    TRY(allocated(entry != NULL, error));
    if (entry->pointer == NULL) {
        cli_method *method = arena_copy(&system->memory, shape, sizeof *shape);
        cli_type **arguments = arena_copy(&system->memory, shape->arguments.items,
                                          shape->arguments.count * sizeof *arguments);

        TRY(allocated(method != NULL && arguments != NULL, error));
        method->arguments.items = arguments;
        method->definition = shape->definition != NULL ? shape->definition : method;
        entry->pointer = method;
    }
    *out = entry->pointer;
    return CLR_OK;
}

clr_status method_instantiate(cli_method *method, type_list arguments, cli_method **out,
                              clr_error *error)
{
    cli_method shape = *method->definition;
    const size_t size = arguments.count * sizeof *arguments.items;

    if (arguments.count != shape.arguments.count) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s takes %u type arguments, not %u",
                        method_description(method), shape.arguments.count, arguments.count);
    }
    if (size == 0 || memcmp(arguments.items, shape.arguments.items, size) == 0) {
        *out = method->definition;
        return CLR_OK;
    }
    shape.arguments = arguments;
    shape.signature = NULL;
    shape.runtime = NULL;
    shape.facts = NULL;

    arena scratch = {0};
    buffer key = buffer_create(&scratch);
    const uintptr_t head[] = {KEY_METHOD_INSTANCE, (uintptr_t)method->definition};
    buffer_put(&key, head, sizeof head);
    buffer_put(&key, arguments.items, size);

    const clr_status status =
        key.failed ? clr_no_memory(error) : intern_method(&shape, buffer_span(&key), out, error);
    arena_destroy(&scratch);
    return status;
}

uint32_t type_next_method_named(const cli_type *type, const char *name, uint32_t start)
{
    const uint32_t index = type_next_named(type, NAMES_OF_METHODS, name, start);

    return index != UINT32_MAX ? index : type_method_count(type);
}

clr_status type_find_field(cli_type *type, const char *name, cli_field **out, clr_error *error)
{
    const uint32_t index = type_next_named(type, NAMES_OF_FIELDS, name, 0);

    if (index != UINT32_MAX) {
        return type_field_at(type, index, out, error);
    }
    type->system->missing = MISSING_FIELD;
    return clr_fail(error, CLR_UNRESOLVED, "%s has no field %s", type_description(type), name);
}

clr_status type_find_method(cli_type *type, const char *name, int32_t parameter_count,
                            cli_method **out, clr_error *error)
{
    const uint32_t count = type_method_count(type);

    for (uint32_t i = type_next_method_named(type, name, 0); i < count;
         i = type_next_method_named(type, name, i + 1)) {
        TRY(type_method_at(type, i, out, error));
        TRY(method_load_signature(*out, error));
        if (parameter_count < 0 ||
            (*out)->signature->parameters.count == (uint32_t)parameter_count) {
            return CLR_OK;
        }
    }
    type->system->missing = MISSING_METHOD;
    return clr_fail(error, CLR_UNRESOLVED, "%s has no method %s", type_description(type), name);
}

static clr_status make_array_signature(cli_method *method, uint32_t count, clr_error *error)
{
    type_system *system = method->parent->system;
    cli_type *element = method->parent->element;
    cli_signature *made = ARENA_NEW(&system->memory, cli_signature);
    cli_type **items = ARENA_ARRAY(&system->memory, cli_type *, count);

    TRY(allocated(made != NULL && items != NULL, error));
    for (uint32_t i = 0; i < count; i++) {
        items[i] = type_simple(system, ELEMENT_I4);
    }
    *made = (cli_signature){.has_this = true,
                            .fixed_count = count,
                            .parameters = {items, count},
                            .result = type_simple(system, ELEMENT_VOID)};
    if (method->array_operation == ARRAY_METHOD_SET) {
        items[count - 1] = element;
    } else if (method->array_operation == ARRAY_METHOD_GET) {
        made->result = element;
    } else if (method->array_operation == ARRAY_METHOD_ADDRESS) {
        TRY(type_wrap(ELEMENT_BYREF, element, &made->result, error));
    }
    method->signature = made;
    return CLR_OK;
}

static bool array_takes(const cli_type *array, array_method operation, uint32_t count)
{
    uint32_t levels = 0;

    if (operation != ARRAY_METHOD_CONSTRUCTOR) {
        return count == array->number + (operation == ARRAY_METHOD_SET);
    }
    if (array->kind == ELEMENT_ARRAY) {
        return count == array->number || count == 2 * array->number;
    }
    /* A vector of vectors has a constructor for each depth that it can fill. */
    for (; array->kind == ELEMENT_SZARRAY; array = array->element) {
        levels++;
    }
    return count >= 1 && count <= levels;
}

clr_status type_array_method(cli_type *array, array_method operation, uint32_t parameter_count,
                             cli_method **out, clr_error *error)
{
    static const char names[][sizeof "Address"] = {"", ".ctor", "Get", "Set", "Address"};
    const uintptr_t key[] = {KEY_ARRAY_METHOD, (uintptr_t)array, operation, parameter_count};
    const cli_method shape = {.parent = array,
                              .flags = ACCESS_PUBLIC,
                              .impl_flags = METHOD_IMPL_RUNTIME,
                              .array_operation = operation,
                              .name = names[operation]};

    if (!array_takes(array, operation, parameter_count)) {
        array->system->missing = MISSING_METHOD;
        return clr_fail(error, CLR_UNRESOLVED, "%s has no method %s with %u parameters",
                        type_description(array), names[operation], parameter_count);
    }
    TRY(intern_method(&shape, span_of(key, sizeof key), out, error));
    return (*out)->signature != NULL ? CLR_OK : make_array_signature(*out, parameter_count, error);
}
