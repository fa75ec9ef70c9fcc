#include "ir/shape.h"

#include "runtime/class.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/system.h"

typedef struct {
    value_shape *shape;
    bool is_splittable;
    uint32_t end; /* Of the fields. */
} shape_builder;

const memory_type_info memory_types[MEMORY_TYPE_COUNT] = {
#define MEMORY(name, c_type, value_type, member, extension) \
    [MEMORY_##name] = {#name, sizeof(c_type), IR_##value_type, IR_##extension},
#include "ir/memory.def"
#undef MEMORY
};

memory_type memory_for_value(ir_type type)
{
    static const uint8_t memories[IR_TYPE_COUNT] = {
        [IR_I32] = MEMORY_I32, [IR_I64] = MEMORY_I64, [IR_F32] = MEMORY_F32,
        [IR_F64] = MEMORY_F64, [IR_REF] = MEMORY_REF, [IR_BYREF] = MEMORY_BYREF};

    return (memory_type)memories[type];
}

bool memory_of_extension(ir_operation operation, memory_type *out)
{
    const bool is_candidate =
        ir_operations[operation].a == IR_I32 && ir_operations[operation].b == IR_VOID;

    for (memory_type type = 0; is_candidate && type < MEMORY_TYPE_COUNT; type++) {
        if (memory_extension(type) == operation) {
            *out = type;
            return true;
        }
    }
    return false;
}

memory_type memory_for_storage(element_type storage)
{
    switch (storage) {
    case ELEMENT_I1:
        return MEMORY_I8;
    case ELEMENT_BOOLEAN:
    case ELEMENT_U1:
        return MEMORY_U8;
    case ELEMENT_I2:
        return MEMORY_I16;
    case ELEMENT_CHAR:
    case ELEMENT_U2:
        return MEMORY_U16;
    case ELEMENT_I4:
    case ELEMENT_U4:
        return MEMORY_I32;
    case ELEMENT_I8:
    case ELEMENT_U8:
        return MEMORY_I64;
    case ELEMENT_R4:
        return MEMORY_F32;
    case ELEMENT_R8:
        return MEMORY_F64;
    case ELEMENT_CLASS:
        return MEMORY_REF;
    case ELEMENT_BYREF:
        return MEMORY_BYREF;
    default:
        return MEMORY_POINTER;
    }
}

static void add_part(shape_builder *builder, uint32_t offset, memory_type type)
{
    value_shape *shape = builder->shape;

    if (shape->part_count == SHAPE_PART_LIMIT || offset > UINT8_MAX) {
        builder->is_splittable = false;
    } else {
        shape->parts[shape->part_count++] = (shape_part){(uint8_t)offset, (uint8_t)type};
    }
}

static clr_status add_field(shape_builder *builder, cli_field *field, uint32_t offset,
                            clr_error *error)
{
    value_shape *shape = builder->shape;
    const value_shape *inner = NULL;

    if (field->storage == ELEMENT_VALUETYPE) {
        TRY(shape_of(field->type, &inner, error));
        builder->is_splittable &= inner->part_count != 0;
        for (uint32_t i = 0; i < inner->part_count; i++) {
            add_part(builder, offset + inner->parts[i].offset, inner->parts[i].type);
        }
        byte_classes_add(&shape->classes, inner->classes, offset);
        shape->has_stated_layout |= inner->has_stated_layout;
        shape->has_references |= inner->has_references;
        builder->end = MAX_OF(builder->end, offset + inner->size);
        return CLR_OK;
    }

    const memory_type scalar = memory_for_storage(field->storage);
    shape->has_references |= scalar == MEMORY_REF;
    add_part(builder, offset, scalar);
    builder->end = MAX_OF(builder->end, offset + memory_size(scalar));
    byte_classes_add(
        &shape->classes,
        byte_classes_of_scalar(memory_size(scalar), ir_type_is_float(memory_value_type(scalar))),
        offset);
    return CLR_OK;
}

static bool has_stated_size(const cli_type *type)
{
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);

    return md_value(md, COL_CLASS_LAYOUT_ClassSize, row) > 1;
}

/* Explicit layouts may overlap, and the bytes that a stated size adds may hold data. */
static bool has_only_fields(const cli_type *type)
{
    return (type->flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_EXPLICIT_LAYOUT &&
           type->layout.inline_count == 0 && !has_stated_size(type);
}

static clr_status build_shape(value_shape *shape, clr_error *error)
{
    cli_type *type = shape->type;
    shape_builder builder = {.shape = shape, .is_splittable = has_only_fields(type)};
    const uint32_t count = type_field_count(type);

    for (uint32_t i = 0; i < count; i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, error));
        if (!field_is_static(field)) {
            TRY(add_field(&builder, field, field->offset, error));
        }
    }
    if (shape->part_count == 0 && shape->size == 1) {
        add_part(&builder, 0, MEMORY_U8);
    }
    if (type->layout.inline_count != 0) {
        shape->classes = byte_classes_repeat(
            shape->classes, shape->size / type->layout.inline_count, type->layout.inline_count);
    } else if (!has_only_fields(type)) {
        byte_classes_fill(&shape->classes, builder.end, has_stated_size(type) ? shape->size : 0);
        shape->has_stated_layout = true;
    }
    if (!builder.is_splittable) {
        shape->part_count = 0;
    }
    return CLR_OK;
}

clr_status shape_of(cli_type *type, const value_shape **out, clr_error *error)
{
    type_state *state = NULL;

    TRY(type_state_of(type, &state, error));
    if (state->shape == NULL) {
        value_shape *shape = ARENA_NEW(&type->system->memory, value_shape);

        TRY(allocated(shape != NULL, error));
        TRY(type_load_layout(type, error));
        *shape = (value_shape){.type = type, .size = type->layout.size};
        TRY(build_shape(shape, error));
        state->shape = shape;
    }
    *out = state->shape;
    return CLR_OK;
}
