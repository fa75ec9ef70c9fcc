/* Keep the order of everything here in step with Summary.cs. */
#include "summary.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const clr_metadata *md;
    clr_resolver *resolver;
    summary *out;
    summary_part part;
} walker;

typedef void (*visitor)(walker *state, clr_token token);

#define FOLD(hash, ...)                             \
    fold_all(hash, (const uint64_t[]){__VA_ARGS__}, \
             sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))
#define PUT(state, part, ...) \
    ((state)->out->hashes[part] = FOLD((state)->out->hashes[part], __VA_ARGS__))

static uint64_t fold(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 31;
}

static uint64_t fold_all(uint64_t hash, const uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = fold(hash, values[i]);
    }
    return hash;
}

static uint64_t of_bytes(clr_bytes bytes)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < bytes.size; i++) {
        hash = fold(hash, bytes.data[i]);
    }
    return hash;
}

static uint64_t of_text(const char *text)
{
    return of_bytes((clr_bytes){(const uint8_t *)text, strlen(text)});
}

static uint64_t of_constant(clr_constant constant)
{
    return fold(constant.element, of_bytes(constant.value));
}

static bool succeeded(walker *state, clr_status status)
{
    state->out->failure_count += status != CLR_OK;
    return status == CLR_OK;
}

static void visit_all(walker *state, clr_enumerator rows, visitor visit)
{
    for (clr_token token = clr_enumerator_next(&rows); token != 0;
         token = clr_enumerator_next(&rows)) {
        visit(state, token);
    }
}

static void visit_table(walker *state, clr_table table, visitor visit)
{
    visit_all(state, clr_metadata_rows(state->md, table), visit);
}

static void visit_children(walker *state, clr_token owner, clr_table table, visitor visit)
{
    visit_all(state, clr_metadata_children(state->md, owner, table), visit);
}

static uint64_t of_signature(const clr_signature *decoded);

static uint64_t of_type(const clr_signature_type *type)
{
    uint64_t hash = FOLD(type->element, type->token, type->number);

    hash = type->inner != NULL ? fold(hash, of_type(type->inner)) : hash;
    hash = type->method != NULL ? fold(hash, of_signature(type->method)) : hash;
    for (uint32_t i = 0; i < type->argument_count; i++) {
        hash = fold(hash, of_type(&type->arguments[i]));
    }
    for (uint32_t i = 0; i < type->size_count; i++) {
        hash = fold(hash, type->sizes[i]);
    }
    for (uint32_t i = 0; i < type->lower_bound_count; i++) {
        hash = fold(hash, (uint32_t)type->lower_bounds[i]);
    }
    return hash;
}

static uint64_t of_signature(const clr_signature *decoded)
{
    uint64_t hash = FOLD(decoded->header, decoded->generic_count, decoded->fixed_count,
                         decoded->type.element == CLR_ELEMENT_END ? 0 : of_type(&decoded->type));

    for (uint32_t i = 0; i < decoded->count; i++) {
        hash = fold(hash, of_type(&decoded->items[i]));
    }
    return hash;
}

static void visit_signature(walker *state, clr_token token)
{
    clr_signature *decoded = NULL;

    if (succeeded(state, clr_signature_decode(state->md, token, &decoded, &state->out->error))) {
        PUT(state, PART_SIGNATURES, token, of_signature(decoded));
    }
    clr_signature_free(decoded);
}

static void visit_relation(walker *state, clr_token token)
{
    clr_relation_info row;

    if (succeeded(state, clr_metadata_relation(state->md, token, &row, &state->out->error))) {
        PUT(state, state->part, token, row.owner, row.target, row.body, row.flags,
            of_bytes(row.value));
    }
}

static void visit_parameter(walker *state, clr_token token)
{
    clr_parameter_info row;

    if (succeeded(state, clr_metadata_parameter(state->md, token, &row, &state->out->error))) {
        PUT(state, state->part, token, of_text(row.name), row.owner, row.number, row.flags,
            of_bytes(row.marshal), of_constant(row.constant));
    }
    visit_children(state, token, CLR_TABLE_GENERIC_PARAM_CONSTRAINT, visit_relation);
}

static void visit_body(walker *state, clr_token method)
{
    clr_method_body *body = NULL;
    const clr_status status = clr_method_body_decode(state->md, method, &body, &state->out->error);

    if (status == CLR_NOT_FOUND || !succeeded(state, status)) {
        return;
    }
    PUT(state, PART_BODIES, method, of_bytes(body->code), body->locals, body->max_stack,
        body->init_locals);
    for (uint32_t i = 0; i < body->clause_count; i++) {
        const clr_clause *clause = &body->clauses[i];

        PUT(state, PART_BODIES, clause->kind, clause->try_start, clause->try_end,
            clause->handler_start, clause->handler_end, clause->filter_start, clause->catch_type);
    }
    clr_method_body_free(body);
}

/* The other reader gives accessors by their roles, so their order must not count. */
static void visit_accessor(walker *state, clr_token token)
{
    clr_relation_info row;

    if (succeeded(state, clr_metadata_relation(state->md, token, &row, &state->out->error))) {
        state->out->hashes[state->part] += FOLD(row.owner, row.target, row.flags);
    }
}

static void visit_member(walker *state, clr_token token)
{
    clr_member_info row;
    clr_pinvoke_info import;

    if (succeeded(state, clr_metadata_member(state->md, token, &row, &state->out->error))) {
        PUT(state, state->part, token, of_text(row.name), row.parent, row.flags,
            row.implementation_flags, row.rva, (uint64_t)row.offset, row.event_type,
            of_bytes(row.signature), of_bytes(row.marshal), of_constant(row.constant));
    }
    if (CLR_TOKEN_TABLE(token) != CLR_TABLE_EVENT) {
        visit_signature(state, token);
    }
    visit_children(state, token, CLR_TABLE_METHOD_SEMANTICS, visit_accessor);
    if (CLR_TOKEN_TABLE(token) != CLR_TABLE_METHOD_DEF) {
        return;
    }
    if (clr_metadata_pinvoke(state->md, token, &import, NULL) == CLR_OK) {
        PUT(state, state->part, of_text(import.entry_point), of_text(import.library), import.flags);
    }
    visit_children(state, token, CLR_TABLE_PARAM, visit_parameter);
    visit_children(state, token, CLR_TABLE_GENERIC_PARAM, visit_parameter);
    visit_body(state, token);
}

static void visit_type(walker *state, clr_token token)
{
    clr_type_info row;

    if (succeeded(state, clr_metadata_type(state->md, token, &row, &state->out->error))) {
        PUT(state, state->part, token, of_text(row.name_space), of_text(row.name), row.flags,
            row.enclosing, row.base, row.scope, row.packing, row.size);
    }
}

static void visit_name(walker *state, clr_token token)
{
    PUT(state, state->part, token, of_text(clr_metadata_name(state->md, token)));
}

static void visit_definition(walker *state, clr_token type)
{
    state->part = PART_TYPES;
    visit_type(state, type);
    visit_children(state, type, CLR_TABLE_TYPE_DEF, visit_name);
    visit_children(state, type, CLR_TABLE_GENERIC_PARAM, visit_parameter);
    visit_children(state, type, CLR_TABLE_INTERFACE_IMPL, visit_relation);
    visit_children(state, type, CLR_TABLE_METHOD_IMPL, visit_relation);
    state->part = PART_MEMBERS;
    visit_all(state, clr_metadata_members(state->md, type), visit_member);
    visit_children(state, type, CLR_TABLE_PROPERTY, visit_member);
    visit_children(state, type, CLR_TABLE_EVENT, visit_member);
}

static uint64_t of_value(const clr_attribute_value *value)
{
    uint64_t hash = FOLD(value->is_null, value->bits, of_bytes(value->text));

    for (uint32_t i = 0; i < value->count; i++) {
        hash = fold(hash, of_value(&value->items[i]));
    }
    return hash;
}

static void visit_attribute(walker *state, clr_token token)
{
    clr_attribute *decoded = NULL;

    visit_relation(state, token);
    if (!succeeded(state, clr_attribute_decode(state->md, token, state->resolver, &decoded,
                                               &state->out->error))) {
        return;
    }
    for (uint32_t i = 0; i < decoded->fixed_count; i++) {
        PUT(state, state->part, of_value(&decoded->fixed[i]));
    }
    for (uint32_t i = 0; i < decoded->named_count; i++) {
        const clr_attribute_value *value = &decoded->named[i];

        PUT(state, state->part, of_bytes(value->name), value->is_property, of_value(value));
    }
    clr_attribute_free(decoded);
}

static void visit_assembly(walker *state, clr_token token)
{
    clr_assembly_info row;

    if (succeeded(state, clr_metadata_assembly(state->md, token, &row, &state->out->error))) {
        PUT(state, state->part, token, of_text(row.name), of_text(row.culture), row.version[0],
            row.version[1], row.version[2], row.version[3], row.flags, row.hash_algorithm,
            of_bytes(row.public_key), of_bytes(row.hash));
    }
}

static void visit_file(walker *state, clr_token token)
{
    clr_file_info row;
    clr_bytes content = {0};

    if (!succeeded(state, clr_metadata_file(state->md, token, &row, &state->out->error))) {
        return;
    }
    if (CLR_TOKEN_TABLE(token) == CLR_TABLE_MANIFEST_RESOURCE && row.implementation == 0) {
        succeeded(state, clr_metadata_resource(state->md, token, &content, &state->out->error));
    }
    PUT(state, state->part, token, of_text(row.name), row.flags & 1, row.implementation, row.offset,
        of_bytes(row.hash), of_bytes(content));
}

static void visit_string(walker *state, clr_token token)
{
    clr_bytes text;

    if (succeeded(state, clr_metadata_user_string(state->md, token, &text, &state->out->error)) &&
        text.size != 0) {
        PUT(state, PART_STRINGS, token, of_bytes(text));
    }
}

void summarise(const clr_metadata *md, clr_resolver *resolver, summary *out)
{
    const clr_module_info *module = clr_metadata_module(md);
    walker state = {.md = md, .resolver = resolver, .out = out, .part = PART_MODULE};

    *out = (summary){0};
    PUT(&state, PART_MODULE, of_text(module->name), of_text(module->runtime_version),
        of_bytes((clr_bytes){module->version_id, sizeof module->version_id}), module->entry_point,
        module->cli_flags, module->machine, module->is_pe32_plus);
    visit_table(&state, CLR_TABLE_ASSEMBLY, visit_assembly);
    visit_table(&state, CLR_TABLE_ASSEMBLY_REF, visit_assembly);
    visit_table(&state, CLR_TABLE_FILE, visit_file);
    visit_table(&state, CLR_TABLE_MANIFEST_RESOURCE, visit_file);
    visit_table(&state, CLR_TABLE_TYPE_DEF, visit_definition);
    state.part = PART_REFERENCES;
    visit_table(&state, CLR_TABLE_MODULE_REF, visit_name);
    visit_table(&state, CLR_TABLE_TYPE_REF, visit_type);
    visit_table(&state, CLR_TABLE_EXPORTED_TYPE, visit_type);
    visit_table(&state, CLR_TABLE_MEMBER_REF, visit_member);
    visit_table(&state, CLR_TABLE_METHOD_SPEC, visit_relation);
    visit_table(&state, CLR_TABLE_METHOD_SPEC, visit_signature);
    visit_table(&state, CLR_TABLE_TYPE_SPEC, visit_signature);
    visit_table(&state, CLR_TABLE_STAND_ALONE_SIG, visit_signature);
    state.part = PART_ATTRIBUTES;
    visit_table(&state, CLR_TABLE_CUSTOM_ATTRIBUTE, visit_attribute);
    visit_table(&state, CLR_TABLE_DECL_SECURITY, visit_relation);
    visit_table(&state, CLR_TABLE_USER_STRING, visit_string);
}
