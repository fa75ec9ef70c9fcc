/* Writes the names of resolved types and methods. */
#include "types/describe.h"

#include "metadata/describe.h"
#include "types/member.h"
#include "types/system.h"

enum {
    /* Pair<T, T> doubles a name at each level, so a name may be far longer than any input. */
    NAME_LENGTH_LIMIT = 4096
};

static void put_type(buffer *output, const cli_type *type, size_t limit);

static void put_list(buffer *output, type_list list, const char *brackets, size_t limit)
{
    buffer_put_char(output, brackets[0]);
    for (uint32_t i = 0; i < list.count; i++) {
        buffer_put_text(output, i == 0 ? "" : ", ");
        put_type(output, list.items[i], limit);
    }
    buffer_put_char(output, brackets[1]);
}

static void put_rank(buffer *output, const cli_type *type)
{
    buffer_put_text(output, type->kind == ELEMENT_ARRAY && type->number == 1 ? "[*" : "[");
    for (uint32_t i = 1; i < type->number; i++) {
        buffer_put_char(output, ',');
    }
    buffer_put_char(output, ']');
}

static void put_named_type(buffer *output, const cli_type *type, size_t limit)
{
    const char *tick = strrchr(type->name, '`');

    describe_token(output, type->module->md, type->token);
    if (type->arguments.count != 0 && !output->failed) {
        output->size -= tick != NULL ? strlen(tick) : 0;
        put_list(output, type->arguments, "<>", limit);
    }
}

static void put_type(buffer *output, const cli_type *type, size_t limit)
{
    if (output->size > limit || output->failed) {
        buffer_put_text(output, "...");
    } else if (element_is_simple(type->kind)) {
        buffer_put_text(output, element_keyword(type->kind));
    } else if (type_is_parameter(type)) {
        buffer_put_text(output, type->name);
    } else if (type->kind == ELEMENT_FNPTR) {
        buffer_put_text(output, "method ");
        put_type(output, type->target->result, limit);
        put_list(output, type->target->parameters, "()", limit);
    } else if (type->kind == ELEMENT_BYREF) {
        buffer_put_text(output, "ref ");
        put_type(output, type->element, limit);
    } else if (type->kind == ELEMENT_PTR) {
        put_type(output, type->element, limit);
        buffer_put_char(output, '*');
    } else if (type_is_array(type)) {
        put_type(output, type->element, limit);
        put_rank(output, type);
    } else {
        put_named_type(output, type, limit);
    }
}

void describe_type(buffer *output, const cli_type *type)
{
    put_type(output, type, output->size + NAME_LENGTH_LIMIT);
}

static void put_nested_name(buffer *output, const metadata *md, md_token token, uint32_t depth)
{
    const md_token enclosing = md_enclosing_type(md, token);
    const type_name name = md_type_name(md, token);

    if (enclosing != 0 && depth < TYPE_NESTING_LIMIT) {
        put_nested_name(output, md, enclosing, depth + 1);
        buffer_put_char(output, '+');
    }
    buffer_format(output, "%s%s%s", name.name_space, name.name_space[0] != '\0' ? "." : "",
                  name.name);
}

static void put_full_name(buffer *output, const cli_type *type, size_t limit)
{
    if (output->size > limit || output->failed) {
        buffer_put_text(output, "...");
    } else if (type_is_array(type)) {
        put_full_name(output, type->element, limit);
        put_rank(output, type);
    } else if (token_table(type->token) != TABLE_TYPE_DEF) {
        put_type(output, type, limit);
    } else {
        put_nested_name(output, type->module->md, type->token, 0);
        for (uint32_t i = 0; i < type->arguments.count; i++) {
            buffer_put_char(output, i == 0 ? '[' : ',');
            put_full_name(output, type->arguments.items[i], limit);
        }
        buffer_put_text(output, type->arguments.count != 0 ? "]" : "");
    }
}

void describe_full_name(buffer *output, const cli_type *type)
{
    put_full_name(output, type, output->size + NAME_LENGTH_LIMIT);
}

void describe_type_list(buffer *output, type_list types)
{
    buffer_put_char(output, '(');
    for (uint32_t i = 0; i < types.count; i++) {
        buffer_put_text(output, i == 0 ? "" : ", ");
        describe_type(output, types.items[i]);
    }
    buffer_put_char(output, ')');
}

void describe_method(buffer *output, cli_method *method)
{
    const size_t limit = output->size + NAME_LENGTH_LIMIT;

    if (method->parent->token != GLOBAL_TYPE_TOKEN) {
        put_type(output, method->parent, limit);
        buffer_put_text(output, "::");
    }
    buffer_put_text(output, method->name);
    if (method->arguments.count != 0) {
        put_list(output, method->arguments, "<>", limit);
    }

    /* Describing a method must not change what the failure being described was about. */
    const missing_kind missing = method->parent->system->missing;
    if (method_load_signature(method, NULL) == CLR_OK) {
        put_list(output, method->signature->parameters, "()", limit);
    }
    method->parent->system->missing = missing;
}

const char *type_description(const cli_type *type)
{
    buffer text = buffer_create(&type->system->memory);

    describe_type(&text, type);
    return buffer_text(&text);
}

const char *method_description(cli_method *method)
{
    buffer text = buffer_create(&method->parent->system->memory);

    describe_method(&text, method);
    return buffer_text(&text);
}
