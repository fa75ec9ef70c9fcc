/* Lays out fields by ECMA-335 II.10.1.2 and II.10.7. */
#include "types/layout.h"

#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/resolve.h"

enum {
    LARGEST_PACKING = 128
};

typedef struct {
    cli_type *type;
    uint32_t packing;
    uint32_t start; /* Where the base class's fields end. */
    uint64_t end;
} placement;

static clr_status fail_layout(const cli_type *type, const char *fault, clr_error *error)
{
    return clr_fail(error, CLR_BAD_IMAGE, "%s: %s %s", type->module->file->path,
                    type_description(type), fault);
}

type_layout storage_layout(target_abi abi, element_type storage)
{
    switch (storage) {
    case ELEMENT_VOID:
        return (type_layout){.size = 0, .alignment = 1};
    case ELEMENT_BOOLEAN:
    case ELEMENT_I1:
    case ELEMENT_U1:
        return (type_layout){.size = 1, .alignment = 1};
    case ELEMENT_CHAR:
    case ELEMENT_I2:
    case ELEMENT_U2:
        return (type_layout){.size = 2, .alignment = 2};
    case ELEMENT_I4:
    case ELEMENT_U4:
    case ELEMENT_R4:
        return (type_layout){.size = 4, .alignment = 4};
    case ELEMENT_I8:
    case ELEMENT_U8:
        return (type_layout){.size = 8, .alignment = abi.int64_alignment};
    case ELEMENT_R8:
        return (type_layout){.size = 8, .alignment = abi.double_alignment};
    default:
        return (type_layout){.size = abi.pointer_size,
                             .alignment = abi.pointer_size,
                             .has_references = storage == ELEMENT_CLASS || storage == ELEMENT_BYREF,
                             .is_by_ref_like = storage == ELEMENT_BYREF};
    }
}

clr_status type_value_layout(cli_type *type, type_layout *out, clr_error *error)
{
    if (type_is_parameter(type)) {
        return clr_fail(error, CLR_UNSUPPORTED, "the size of generic parameter %s is not known",
                        type->name);
    }
    if (type->storage != ELEMENT_VALUETYPE) {
        *out = storage_layout(type->system->abi, type->storage);
        return CLR_OK;
    }
    TRY(type_load_layout(type, error));
    *out = type->layout;
    return CLR_OK;
}

/* Returns how a field is held if its signature alone says so, and ELEMENT_END if not. */
static element_type evident_storage(const cli_field *field)
{
    arena scratch = {0};
    signature decoded;
    element_type element = ELEMENT_END;

    if (signature_decode_as(&scratch, md_signature(field->parent->module->md, field->token),
                            CONVENTION_FIELD, &decoded, NULL) == CLR_OK) {
        const sig_type *type = sig_unmodified(&decoded.result);

        element = type->element == ELEMENT_GENERICINST ? type->inner->element : type->element;
    }
    arena_destroy(&scratch);
    if (element == ELEMENT_CLASS || element == ELEMENT_SZARRAY || element == ELEMENT_ARRAY) {
        return ELEMENT_CLASS;
    }
    return element == ELEMENT_PTR || element == ELEMENT_FNPTR ? ELEMENT_I : ELEMENT_END;
}

/* Our core library marks a pointer field that stands for a by-ref, such as a span's. */
static bool stands_for_by_ref(const cli_field *field)
{
    const cli_module *module = field->parent->module;

    return module == module->system->core &&
           md_find_attribute(module->md, field->token, COMPILER_SERVICES, "ByRefAttribute") != 0;
}

static clr_status field_layout(cli_field *field, type_layout *out, clr_error *error)
{
    field->storage = evident_storage(field);
    if (field->storage == ELEMENT_I && stands_for_by_ref(field)) {
        field->storage = ELEMENT_BYREF;
    }
    if (field->storage != ELEMENT_END) {
        *out = storage_layout(field->parent->system->abi, field->storage);
        return CLR_OK;
    }
    TRY(field_load_type(field, error));
    field->storage = field->type->storage;
    return type_value_layout(field->type, out, error);
}

/* Offsets in a class count from the end of the object's header, which is one pointer. Where that
 * has four bytes, a long is aligned in memory only if its offset is not. A class with sequential
 * layout keeps the offsets of a C struct instead, since native code sees its fields without the
 * header. */
static uint64_t next_offset(const placement *state, uint32_t alignment)
{
    const cli_type *type = state->type;
    const bool is_free =
        !type->is_value && (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_AUTO_LAYOUT;
    const uint32_t header = is_free ? type->system->abi.pointer_size : 0;

    return align_up(header + state->end, alignment) - header;
}

static clr_status place_field(placement *state, cli_field *field, clr_error *error)
{
    cli_type *type = state->type;
    const metadata *md = type->module->md;
    type_layout room;

    TRY(field_layout(field, &room, error));

    const uint32_t alignment =
        room.has_references ? room.alignment : MIN_OF(room.alignment, state->packing);
    uint64_t offset = next_offset(state, alignment);
    if ((type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT) {
        const md_token row = md_find(md, COL_FIELD_LAYOUT_Field, field->token);

        offset = (uint64_t)state->start + md_value(md, COL_FIELD_LAYOUT_Offset, row);
        if (row == 0) {
            return fail_layout(type, "has explicit layout, but a field has no offset", error);
        }
        if (type->is_enum && offset != 0) {
            return fail_layout(type, "is an enum, but its field has an offset", error);
        }
        if (room.has_references && offset % type->system->abi.pointer_size != 0) {
            return fail_layout(type, "has an object reference at an unaligned offset", error);
        }
    }
    if (room.is_by_ref_like && !type->is_value) {
        return fail_layout(type, "is a class, but has a by-ref or by-ref-like field", error);
    }
    field->offset = (uint32_t)MIN_OF(offset, TYPE_SIZE_LIMIT);
    state->end = MAX_OF(state->end, offset + room.size);
    type->layout.alignment = MAX_OF(type->layout.alignment, alignment);
    type->layout.has_references |= room.has_references;
    type->layout.is_by_ref_like |= room.is_by_ref_like;
    return CLR_OK;
}

/* Applies the two attributes that the runtime must honour on a struct. */
static clr_status apply_attributes(placement *state, uint32_t instance_fields, clr_error *error)
{
    cli_type *type = state->type;
    const metadata *md = type->module->md;
    const md_token repeat =
        md_find_attribute(md, type->token, COMPILER_SERVICES, "InlineArrayAttribute");

    type->layout.is_by_ref_like |=
        type->kind == ELEMENT_TYPEDBYREF ||
        md_find_attribute(md, type->token, COMPILER_SERVICES, "IsByRefLikeAttribute") != 0 ||
        md_find_attribute(md, type->token, COMPILER_SERVICES, "StackOnlyAttribute") != 0;
    if (repeat == 0) {
        return CLR_OK;
    }
    type->layout.inline_count = md_attribute_number(md, repeat);
    if (instance_fields != 1 || type->layout.inline_count - 1 >= INT32_MAX ||
        (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT) {
        return fail_layout(
            type,
            "is an inline array, so it needs one field, a positive length and no explicit layout",
            error);
    }
    state->end *= type->layout.inline_count;
    return CLR_OK;
}

static clr_status start_layout(placement *state, md_token class_layout, clr_error *error)
{
    cli_type *type = state->type;
    const uint32_t packing = md_value(type->module->md, COL_CLASS_LAYOUT_PackingSize, class_layout);

    if (packing > LARGEST_PACKING || (packing != 0 && !is_power_of_two(packing))) {
        return fail_layout(type, "has a packing size that is not a power of two up to 128", error);
    }
    state->packing = packing == 0 ? LARGEST_PACKING : packing;
    type->layout = (type_layout){.alignment = 1};
    if (!type->is_value) {
        TRY(type_load_base(type, error));
        if (type->base != NULL) {
            TRY(type_load_layout(type->base, error));
            type->layout = type->base->layout;
        }
    }
    state->start = type->layout.size;
    state->end = state->start;
    return CLR_OK;
}

static clr_status lay_out(cli_type *type, clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token class_layout = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);
    const uint32_t declared_size = md_value(md, COL_CLASS_LAYOUT_ClassSize, class_layout);
    const uint32_t count = type_field_count(type);
    placement state = {.type = type};
    uint32_t instance_fields = 0;

    TRY(start_layout(&state, class_layout, error));
    for (uint32_t i = 0; i < count; i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, error));
        if (!field_is_static(field)) {
            TRY(place_field(&state, field, error));
            instance_fields++;
        }
    }
    if (type->is_value) {
        TRY(apply_attributes(&state, instance_fields, error));
    }

    /* A declared size is exact, so it is not rounded up unless references need that. A class that
     * states its layout is padded as a struct is, since native code may use it in place. */
    uint64_t size = MAX_OF(state.end, (uint64_t)state.start + declared_size);
    if (type->is_value && (declared_size == 0 || type->layout.has_references)) {
        size = align_up(MAX_OF(size, 1), type->layout.alignment);
    } else if (declared_size == 0 &&
               (type->flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_AUTO_LAYOUT) {
        size = align_up(size, type->layout.alignment);
    }
    if (size > TYPE_SIZE_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "%s: %s is larger than the limit of %d bytes",
                        type->module->file->path, type_description(type), TYPE_SIZE_LIMIT);
    }
    type->layout.size = (uint32_t)size;
    return CLR_OK;
}

clr_status type_load_layout(cli_type *type, clr_error *error)
{
    type_system *system = type->system;

    if (type->layout_state == LOAD_DONE) {
        return CLR_OK;
    }
    if (token_table(type->token) != TABLE_TYPE_DEF) {
        if (type->kind == ELEMENT_TYPEDBYREF) {
            return clr_fail(error, CLR_UNRESOLVED,
                            "System.TypedReference has no layout without the core library");
        }
        type->layout =
            storage_layout(system->abi, type_is_reference(type) ? ELEMENT_VOID : type->storage);
        return CLR_OK;
    }
    if (type->layout_state == LOAD_IN_PROGRESS) {
        return fail_layout(type, "contains itself", error);
    }
    TRY(type_system_enter(system, error));
    type->layout_state = LOAD_IN_PROGRESS;

    const clr_status status = type_system_leave(system, lay_out(type, error));
    type->layout_state = status == CLR_OK ? LOAD_DONE : LOAD_NOT_STARTED;
    return status;
}
