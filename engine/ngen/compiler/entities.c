/* Names types and members in words that the loader can resolve in another process. */
#include "base/path.h"
#include "interop/native.h"
#include "ngen/compiler/compiler.h"
#include "types/member.h"

enum {
    ARGUMENT_LIMIT = 64,
    DEPTH_LIMIT = 8, /* Generic code may ask for ever deeper types. */
};

map_entry *intern(image_compiler *c, hash_map *map, const void *key, size_t size, bool *is_new)
{
    *is_new = false;

    map_entry *entry = map_insert_copy(c->memory, map, span_of(key, size), is_new);
    c->has_failed |= entry == NULL;
    return entry;
}

static uint32_t add_words(image_compiler *c, const uint32_t *words, size_t count)
{
    const uint32_t place = (uint32_t)c->words.count;

    for (size_t i = 0; i < count; i++) {
        c->has_failed |= !VECTOR_PUSH(c->memory, &c->words, words[i]);
    }
    return place;
}

static uint32_t add_entity(image_compiler *c, const uint32_t *words, size_t count)
{
    bool is_new = false;

    for (size_t i = 0; i < count; i++) {
        if (words[i] == NO_ENTITY) {
            return NO_ENTITY;
        }
    }

    map_entry *entry = intern(c, &c->entities, words, count * sizeof *words, &is_new);
    if (is_new) {
        entry->number = add_words(c, words, count);
    }
    return entry != NULL ? (uint32_t)entry->number : NO_ENTITY;
}

#define ENTITY(c, ...) \
    add_entity(c, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

uint32_t input_number(image_compiler *c, cli_module *module)
{
    for (uint32_t i = 0; i < c->inputs.count; i++) {
        if (c->inputs.items[i] == module) {
            return i;
        }
    }
    c->has_failed |= !VECTOR_PUSH(c->memory, &c->inputs, module);
    return (uint32_t)c->inputs.count - 1;
}

static uint32_t type_entity(image_compiler *c, const cli_type *type);

static uint32_t instance_entity(image_compiler *c, entity_kind kind, uint32_t definition,
                                type_list arguments)
{
    uint32_t words[ARGUMENT_LIMIT + 3] = {kind, definition, arguments.count};

    if (arguments.count > ARGUMENT_LIMIT) {
        return NO_ENTITY;
    }
    for (uint32_t i = 0; i < arguments.count; i++) {
        words[i + 3] = type_entity(c, arguments.items[i]);
    }
    return add_entity(c, words, arguments.count + 3);
}

static uint32_t type_entity(image_compiler *c, const cli_type *type)
{
    if (type->depth > DEPTH_LIMIT || type->kind == ELEMENT_FNPTR || type_is_parameter(type)) {
        return NO_ENTITY;
    }
    if (type->element != NULL) {
        const uint32_t element = type_entity(c, type->element);

        return ENTITY(c, ENTITY_WRAPPED_TYPE, element, type->kind, type->number);
    }
    if (type->definition != type) {
        return instance_entity(c, ENTITY_TYPE_INSTANCE, type_entity(c, type->definition),
                               type->arguments);
    }
    if (type->module == NULL) {
        return ENTITY(c, ENTITY_SIMPLE_TYPE, type->kind);
    }

    const uint32_t input = input_number(c, type->module);
    return ENTITY(c, ENTITY_DEFINED_TYPE, input, type->token);
}

static uint32_t method_entity(image_compiler *c, const cli_method *method)
{
    if (method->definition != method) {
        return instance_entity(c, ENTITY_METHOD_INSTANCE, method_entity(c, method->definition),
                               method->arguments);
    }

    const uint32_t parent = type_entity(c, method->parent);
    return method->array_operation != ARRAY_METHOD_NONE
               ? ENTITY(c, ENTITY_ARRAY_METHOD, parent, method->array_operation,
                        method->signature->fixed_count)
               : ENTITY(c, ENTITY_METHOD, parent, method->index);
}

uint32_t code_entity(image_compiler *c, const runtime_method *method)
{
    const uint32_t declared = method != NULL ? method_entity(c, method->method) : NO_ENTITY;

    return declared != NO_ENTITY
               ? ENTITY(c, ENTITY_CODE, declared, method->role, method->variant.number)
               : NO_ENTITY;
}

static uint32_t field_entity(image_compiler *c, const cli_field *field)
{
    const metadata *md = field->parent->module->md;
    const uint32_t parent = type_entity(c, field->parent);
    const uint32_t index =
        md_list_index(md, md_list(md, COL_TYPE_DEF_FieldList, field->parent->token), field->token);

    return ENTITY(c, ENTITY_FIELD, parent, index);
}

/* A message loses the folder of the file that it starts with, which may be another when it runs. */
static uint32_t text_entity(image_compiler *c, const char *text)
{
    const type_system *types = c->inputs.items[0]->system;
    uint32_t words[CLR_ERROR_MESSAGE_SIZE / sizeof(uint32_t) + 2] = {ENTITY_TEXT};

    for (size_t i = 0; i < types->modules.count; i++) {
        const char *path = types->modules.items[i]->file->path;

        if (strncmp(text, path, strlen(path)) == 0) {
            text += path_name(path) - path;
            break;
        }
    }

    const size_t length = strnlen(text, CLR_ERROR_MESSAGE_SIZE);
    memcpy(words + 1, text, length);
    return add_entity(c, words, length / sizeof(uint32_t) + 2);
}

static uint32_t subject_entity(image_compiler *c, uint32_t kind, void *subject)
{
    uint32_t input = 0;

    switch (kind) {
    case SYMBOL_CODE:
    case SYMBOL_INTERNAL_CALL:
    case SYMBOL_INTERNAL_INVOKER:
        return code_entity(c, subject);
    case SYMBOL_METHOD:
    case SYMBOL_METHOD_SELECTOR:
        return method_entity(c, subject);
    case SYMBOL_FIELD:
    case SYMBOL_STATIC:
        return field_entity(c, subject);
    case SYMBOL_STRING:
        input = input_number(c, subject);
        return ENTITY(c, ENTITY_MODULE, input);
    case SYMBOL_NATIVE_CALL:
        return code_entity(c, native_function_origin(subject));
    case SYMBOL_TEXT:
        return text_entity(c, subject);
    default:
        return type_entity(c, subject);
    }
}

bool name_symbol(image_compiler *c, uint32_t kind, void *subject, uint32_t number,
                 image_symbol *out)
{
    const uint32_t key[] = {kind, subject_entity(c, kind, subject), number};
    bool is_new = false;
    map_entry *entry = key[1] != NO_ENTITY ? intern(c, &c->places, key, sizeof key, &is_new) : NULL;

    if (entry == NULL) {
        return false;
    }
    if (is_new) {
        entry->number = c->table_size++;
    }
    *out = (image_symbol){(uint32_t)entry->number, kind, key[1], number};
    if (is_new && kind == SYMBOL_INTERNAL_CALL &&
        ((runtime_method *)subject)->method->parent->module != c->inputs.items[0]) {
        for (size_t i = 0; i < sizeof *out / sizeof(uint32_t); i++) {
            c->has_failed |=
                !VECTOR_PUSH(c->memory, &c->host_calls, i == 0 ? out->place : key[i - 1]);
        }
    }
    return true;
}

uint32_t add_symbol_list(image_compiler *c, const uint32_t *symbols, size_t word_count)
{
    const uint32_t header[] = {c->table_size++,
                               (uint32_t)(word_count * sizeof(uint32_t) / sizeof(image_symbol))};
    const uint32_t place = add_words(c, header, COUNT_OF(header));

    add_words(c, symbols, word_count);
    return place;
}
