#include "runtime/reference_map.h"

#include "runtime/class.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/system.h"

typedef struct {
    uint64_t *groups;
    uint32_t count; /* Up to the last that is not zero. */
} map_builder;

static void add_map(map_builder *builder, const reference_map *part, size_t offset)
{
    for (size_t group = 0; group <= part->rest_count; group++) {
        for (uint64_t bits = group == 0 ? part->first : part->rest[group - 1]; bits != 0;
             bits &= bits - 1) {
            const size_t word =
                offset / sizeof(void *) + group * MAP_GROUP_SIZE + (size_t)__builtin_ctzll(bits);

            builder->groups[word / MAP_GROUP_SIZE] |= UINT64_C(1) << word % MAP_GROUP_SIZE;
            builder->count = MAX_OF(builder->count, (uint32_t)(word / MAP_GROUP_SIZE) + 1);
        }
    }
}

static clr_status add_fields(map_builder *builder, cli_type *type, size_t start, clr_error *error)
{
    const uint32_t copies = MAX_OF(type->layout.inline_count, 1U);

    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;
        reference_map part = {.first = 1};

        TRY(type_field_at(type, i, &field, error));
        if (field_is_static(field) ||
            (field->storage != ELEMENT_CLASS && field->storage != ELEMENT_VALUETYPE)) {
            continue;
        }

        size_t stride = sizeof(void *);
        if (field->storage == ELEMENT_VALUETYPE) {
            TRY(reference_map_of_value(field->type, &part, error));
            stride = field->type->layout.size;
        }
        for (size_t copy = 0; copy < copies && !reference_map_is_empty(&part); copy++) {
            add_map(builder, &part, start + field->offset + copy * stride);
        }
    }
    return CLR_OK;
}

/* The fields of type and of its ancestors lie from start on. */
static clr_status build_map(cli_type *type, size_t start, reference_map *out, clr_error *error)
{
    const size_t group_count = (start + type->layout.size) / sizeof(void *) / MAP_GROUP_SIZE + 1;
    uint64_t only_group = 0;
    map_builder builder = {
        .groups = group_count == 1 ? &only_group
                                   : ARENA_ARRAY(&type->system->memory, uint64_t, group_count)};

    TRY(allocated(builder.groups != NULL, error));
    for (cli_type *owner = type; owner != NULL && owner->layout.has_references;
         owner = owner->is_value ? NULL : owner->base) {
        TRY(add_fields(&builder, owner, start, error));
    }
    *out = (reference_map){.first = builder.groups[0]};
    if (builder.count > 1) {
        out->rest = builder.groups + 1;
        out->rest_count = builder.count - 1;
    }
    return CLR_OK;
}

clr_status reference_map_of_object(cli_type *type, reference_map *out, clr_error *error)
{
    *out = (reference_map){0};
    TRY(type_load_layout(type, error));
    return type->layout.has_references ? build_map(type, sizeof(clr_object), out, error) : CLR_OK;
}

/* A struct's map is kept, since overlapping fields could otherwise make the work exponential. */
clr_status reference_map_of_value(cli_type *type, reference_map *out, clr_error *error)
{
    type_state *state = NULL;

    *out = (reference_map){.first = type_is_reference(type)};
    if (type->storage != ELEMENT_VALUETYPE) {
        return CLR_OK;
    }
    TRY(type_load_layout(type, error));
    if (!type->layout.has_references) {
        return CLR_OK;
    }
    TRY(type_state_of(type, &state, error));
    if (state->value_references == NULL) {
        TRY(build_map(type, 0, out, error));
        state->value_references = arena_copy(&type->system->memory, out, sizeof *out);
        TRY(allocated(state->value_references != NULL, error));
    }
    *out = *state->value_references;
    return CLR_OK;
}
