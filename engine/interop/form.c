/* Chooses the native form of a type, from its marshalling descriptor (II.23.4) or by default. */
#include "interop/form.h"

#include "base/cursor.h"
#include "ir/shape.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

/* As System.Runtime.InteropServices.UnmanagedType. */
typedef enum {
    NATIVE_DEFAULT = 0,
    NATIVE_BOOL = 0x02,
    NATIVE_I1 = 0x03,
    NATIVE_U1 = 0x04,
    NATIVE_I2 = 0x05,
    NATIVE_U2 = 0x06,
    NATIVE_I4 = 0x07,
    NATIVE_U4 = 0x08,
    NATIVE_I8 = 0x09,
    NATIVE_U8 = 0x0A,
    NATIVE_R4 = 0x0B,
    NATIVE_R8 = 0x0C,
    NATIVE_STRING = 0x14,
    NATIVE_WIDE_STRING = 0x15,
    NATIVE_PLATFORM_STRING = 0x16,
    NATIVE_INLINE_STRING = 0x17,
    NATIVE_STRUCT = 0x1B,
    NATIVE_INLINE_ARRAY = 0x1E,
    NATIVE_INT = 0x1F,
    NATIVE_UINT = 0x20,
    NATIVE_VARIANT_BOOL = 0x25,
    NATIVE_FUNCTION = 0x26,
    NATIVE_ARRAY = 0x2A,
    NATIVE_ERROR = 0x2D,
    NATIVE_UTF8_STRING = 0x30,
    NATIVE_UNSTATED = 0x50,
} native_type;

typedef struct {
    arena *memory;
    const form_request *request;
    uint32_t numbers[5]; /* The descriptor: a native_type, and then what that one takes. */
    uint32_t number_count;
    bool is_field;
    clr_error *error;
} chooser;

static clr_status choose(chooser *c, cli_type *type, uint32_t native, const marshal_form **out);

static clr_status refuse(const chooser *c, const cli_type *type, uint32_t native)
{
    if (native == NATIVE_DEFAULT) {
        return clr_fail(c->error, CLR_UNSUPPORTED, "%s has no native form here",
                        type_description(type));
    }
    return clr_fail(c->error, CLR_UNSUPPORTED, "%s cannot be marshalled as UnmanagedType %u",
                    type_description(type), native);
}

static uint64_t first_bytes(uint64_t size)
{
    return size >= 64 ? UINT64_MAX : (UINT64_C(1) << size) - 1;
}

static void set_scalar(marshal_form *form, form_kind kind, uint32_t size)
{
    form->kind = kind;
    form->size = size;
    form->alignment = size;
    form->integer_bytes = first_bytes(size);
}

static void occupy(marshal_form *whole, const marshal_form *part, uint64_t offset)
{
    if (offset < 64) {
        whole->integer_bytes |= part->integer_bytes << offset;
        whole->float_bytes |= part->float_bytes << offset;
    }
    whole->has_unaligned_field |= part->has_unaligned_field || offset % part->alignment != 0;
}

static uint32_t native_size(uint32_t native)
{
    static const uint8_t sizes[] = {
        [NATIVE_BOOL] = 4,         [NATIVE_I1] = 1,
        [NATIVE_U1] = 1,           [NATIVE_I2] = 2,
        [NATIVE_U2] = 2,           [NATIVE_I4] = 4,
        [NATIVE_U4] = 4,           [NATIVE_I8] = 8,
        [NATIVE_U8] = 8,           [NATIVE_R4] = 4,
        [NATIVE_R8] = 8,           [NATIVE_INT] = sizeof(void *),
        [NATIVE_VARIANT_BOOL] = 2, [NATIVE_UINT] = sizeof(void *),
        [NATIVE_ERROR] = 4,        [NATIVE_FUNCTION] = sizeof(void *),
    };

    return native < COUNT_OF(sizes) ? sizes[native] : 0;
}

static clr_status choose_primitive(const chooser *c, marshal_form *form, uint32_t native)
{
    const element_type storage = form->type->storage;
    const bool is_raw = c->request->is_raw;
    uint32_t size = native_size(native);

    if (storage == ELEMENT_BOOLEAN && !is_raw && size <= 4) {
        set_scalar(form, FORM_BOOL, native == NATIVE_DEFAULT ? 4 : size);
        form->is_wide = native == NATIVE_VARIANT_BOOL;
    } else if (storage == ELEMENT_CHAR && !is_raw && size <= 2) {
        size = native != NATIVE_DEFAULT ? size : c->request->is_wide ? 2 : 1;
        set_scalar(form, size == 1 ? FORM_NARROW_CHAR : FORM_SAME, size);
    } else if (native == NATIVE_DEFAULT || size == form->managed_size) {
        set_scalar(form, FORM_SAME, form->managed_size);
        form->alignment = storage_layout(form->type->system->abi, storage).alignment;
    }
    if (storage == ELEMENT_R4 || storage == ELEMENT_R8) {
        form->float_bytes = form->integer_bytes;
        form->integer_bytes = 0;
    }
    return form->size != 0 ? CLR_OK : refuse(c, form->type, native);
}

static clr_status set_repeated(const chooser *c, marshal_form *form, uint64_t item_size)
{
    form->count = c->numbers[1];
    if (!c->is_field || form->count == 0 || item_size * form->count > TYPE_SIZE_LIMIT) {
        return refuse(c, form->type, c->numbers[0]);
    }
    form->size = (uint32_t)item_size * form->count;
    return CLR_OK;
}

static clr_status choose_text(const chooser *c, marshal_form *form, form_kind kind, uint32_t native)
{
    form->is_wide =
        native == NATIVE_WIDE_STRING || native == NATIVE_PLATFORM_STRING ||
        (c->request->is_wide && native != NATIVE_STRING && native != NATIVE_UTF8_STRING);
    if (native == NATIVE_INLINE_STRING && kind == FORM_STRING) {
        set_scalar(form, FORM_INLINE_STRING, form->is_wide ? 2 : 1);
        TRY(set_repeated(c, form, form->size));
        form->integer_bytes = first_bytes(form->size);
        return CLR_OK;
    }
    set_scalar(form, kind, sizeof(void *));
    return native == NATIVE_DEFAULT || native == NATIVE_UTF8_STRING ||
                   (native >= NATIVE_STRING && native <= NATIVE_PLATFORM_STRING)
               ? CLR_OK
               : refuse(c, form->type, native);
}

/* Gives the form of what a pointer or an array holds, which must be one that a field could have. */
static clr_status choose_element(chooser *c, marshal_form *form, uint32_t native)
{
    TRY(choose(c, form->type->element, native == NATIVE_UNSTATED ? NATIVE_DEFAULT : native,
               &form->element));
    return form->element == NULL || form->element->kind == FORM_VOID ||
                   form->element->kind >= FORM_BY_REF
               ? refuse(c, form->type, NATIVE_DEFAULT)
               : CLR_OK;
}

static clr_status choose_array(chooser *c, marshal_form *form, uint32_t native)
{
    if (native == NATIVE_INLINE_ARRAY && form->type->kind == ELEMENT_SZARRAY) {
        form->kind = FORM_INLINE_ARRAY;
        TRY(choose_element(c, form, c->numbers[2]));
        TRY(set_repeated(c, form, form->element->size));
        form->alignment = form->element->alignment;
        for (uint32_t i = 0; i < form->count && i < 64; i++) {
            occupy(form, form->element, (uint64_t)i * form->element->size);
        }
        return CLR_OK;
    }
    if (c->is_field || (native != NATIVE_DEFAULT && native != NATIVE_ARRAY)) {
        return refuse(c, form->type, native);
    }

    /* A fifth number, which the standard lacks, says whether the parameter's index is meant. */
    const bool has_parameter = c->number_count > 2 && (c->number_count < 5 || c->numbers[4] != 0);
    set_scalar(form, FORM_ARRAY, sizeof(void *));
    form->count_parameter = has_parameter ? (int32_t)c->numbers[2] : -1;
    form->count = c->number_count > 2 ? c->numbers[3] : 1;
    return choose_element(c, form, c->numbers[1]);
}

static bool descends_from(const cli_type *type, const char *name)
{
    while (type != NULL && !type_is_core(type, "System.Runtime.InteropServices", name)) {
        type = type->base;
    }
    return type != NULL;
}

static clr_status choose_class(chooser *c, marshal_form *form, uint32_t native)
{
    cli_type *type = form->type;

    TRY(type_load_base(type, c->error));
    set_scalar(form, FORM_OBJECT, sizeof(void *));
    if (type_is_core(type, "System.Text", "StringBuilder") && !c->is_field) {
        form->copies_out |= (c->request->flags & PARAM_ATTR_IN) == 0;
        return choose_text(c, form, FORM_BUILDER, native);
    }
    if (type_is_delegate(type) || type_is_core(type, "System", "Delegate")) {
        form->kind = FORM_DELEGATE;
        return native == NATIVE_DEFAULT || native == NATIVE_FUNCTION ? CLR_OK
                                                                     : refuse(c, type, native);
    }
    if (descends_from(type, "SafeHandle")) {
        form->kind = FORM_SAFE_HANDLE;
        return CLR_OK;
    }
    TRY(form_for_layout(type, &form->element, c->error));
    if (c->is_field) {
        form->kind = FORM_INLINE_OBJECT;
        form->size = form->element->size;
        form->alignment = form->element->alignment;
        form->integer_bytes = 0;
        occupy(form, form->element, 0);
    }
    return CLR_OK;
}

static clr_status choose_raw_struct(const chooser *c, marshal_form *form)
{
    const value_shape *shape = NULL;

    TRY(shape_of(form->type, &shape, c->error));
    set_scalar(form, FORM_SAME, shape->size);
    form->alignment = form->type->layout.alignment;
    form->integer_bytes = shape->integer_bytes;
    form->float_bytes = shape->float_bytes;
    form->has_unaligned_field = shape->has_unaligned_field;
    for (uint32_t i = 0; i < shape->part_count && shape->parts[i].offset < 64; i++) {
        const memory_type type = shape->parts[i].type;

        *(type >= MEMORY_F32 ? &form->float_bytes : &form->integer_bytes) |=
            first_bytes(memory_size(type)) << shape->parts[i].offset;
    }
    return CLR_OK;
}

static clr_status fill_form(chooser *c, marshal_form *form, uint32_t native)
{
    cli_type *type = form->type;

    if (type->storage == ELEMENT_BYREF && !c->is_field) {
        set_scalar(form, c->request->is_raw ? FORM_SAME : FORM_BY_REF, sizeof(void *));
        form->copies_out |= (c->request->flags & PARAM_ATTR_IN) == 0;
        return c->request->is_raw ? CLR_OK : choose_element(c, form, native);
    }
    if (type_is_reference(type) && c->request->is_managed) {
        set_scalar(form, FORM_SAME, sizeof(void *));
        return CLR_OK;
    }
    if (type_is_struct(type) && c->request->is_raw) {
        return choose_raw_struct(c, form);
    }
    if (type->kind == ELEMENT_STRING) {
        return choose_text(c, form, FORM_STRING, native);
    }
    if (type_is_array(type)) {
        return choose_array(c, form, native);
    }
    if (type_is_reference(type)) {
        return choose_class(c, form, native);
    }
    if (type->storage == ELEMENT_VALUETYPE) {
        set_scalar(form, FORM_HANDLE_REF, sizeof(void *));
        return CLR_OK;
    }
    return type->storage == ELEMENT_VOID ? CLR_OK : choose_primitive(c, form, native);
}

static clr_status choose(chooser *c, cli_type *type, uint32_t native, const marshal_form **out)
{
    const uint16_t direction = c->request->flags & (PARAM_ATTR_IN | PARAM_ATTR_OUT);
    type_layout layout = {0};

    if (type->storage == ELEMENT_VALUETYPE && !c->request->is_raw &&
        !descends_from(type, "HandleRef")) {
        return native == NATIVE_DEFAULT || native == NATIVE_STRUCT
                   ? form_for_layout(type, out, c->error)
                   : refuse(c, type, native);
    }
    if (type->storage != ELEMENT_VOID) {
        TRY(type_value_layout(type, &layout, c->error));
    }

    marshal_form *form = ARENA_NEW(c->memory, marshal_form);
    TRY(allocated(form != NULL, c->error));
    *form = (marshal_form){.type = type,
                           .managed_size = layout.size,
                           .copies_in = direction != PARAM_ATTR_OUT,
                           .copies_out = (direction & PARAM_ATTR_OUT) != 0,
                           .abi = c->request->abi};
    *out = form;
    TRY(type_system_enter(type->system, c->error));
    return type_system_leave(type->system, fill_form(c, form, native));
}

static clr_status choose_for(arena *memory, const form_request *request, bool is_field,
                             const marshal_form **out, clr_error *error)
{
    chooser c = {.memory = memory, .request = request, .is_field = is_field, .error = error};
    cursor input = cursor_create(request->descriptor, NULL);

    while (c.number_count < COUNT_OF(c.numbers) &&
           cursor_compressed(&input, "a marshalling descriptor", &c.numbers[c.number_count]) ==
               CLR_OK) {
        c.number_count++;
    }
    return choose(&c, request->type, c.numbers[0], out);
}

clr_status form_for_parameter(arena *memory, const form_request *request, const marshal_form **out,
                              clr_error *error)
{
    return choose_for(memory, request, false, out, error);
}

static clr_status add_field(marshal_form *form, cli_field *field, uint32_t packing,
                            clr_error *error)
{
    const cli_type *type = field->parent;
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_FIELD_MARSHAL_Parent, field->token);
    const bool is_explicit = (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT;
    const marshal_form *part = NULL;

    TRY(field_load_type(field, error));

    const form_request request = {.type = field->type,
                                  .descriptor = md_blob(md, COL_FIELD_MARSHAL_NativeType, row),
                                  .is_wide = (type->flags & TYPE_ATTR_STRING_FORMAT_MASK) ==
                                             TYPE_ATTR_UNICODE};
    const clr_status status = choose_for(&type->system->memory, &request, true, &part, error);
    if (status != CLR_OK) {
        error_prefix(error, "%s::%s", type_description(type), field->name);
        return status;
    }

    const uint32_t alignment = packing != 0 ? MIN_OF(part->alignment, packing) : part->alignment;
    const uint64_t offset = is_explicit ? field->offset : align_up(form->size, alignment);
    if (offset + part->size > TYPE_SIZE_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "%s is too large", type_description(type));
    }
    form->size = MAX_OF(form->size, (uint32_t)offset + part->size);
    form->alignment = MAX_OF(form->alignment, alignment);
    occupy(form, part, offset);
    if (part->kind != FORM_SAME || offset != field->offset) {
        form->kind = FORM_FIELDS;
    }
    return allocated(VECTOR_PUSH(&type->system->memory, &form->fields,
                                 (marshal_field){field, (uint32_t)offset, part}),
                     error);
}

static clr_status add_fields(marshal_form *form, cli_type *type, clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);

    if (!type->is_value && type->base != NULL && type->base->base != NULL) {
        TRY(add_fields(form, type->base, error));
    }
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, error));
        if (!field_is_static(field)) {
            TRY(add_field(form, field, md_value(md, COL_CLASS_LAYOUT_PackingSize, row), error));
        }
    }

    const uint32_t declared_size = md_value(md, COL_CLASS_LAYOUT_ClassSize, row);
    form->size = MAX_OF((uint32_t)align_up(MAX_OF(form->size, 1U), form->alignment), declared_size);

    /* A fixed buffer declares only its first element. */
    if (form->float_bytes != 0 && form->integer_bytes == 0) {
        form->float_bytes |= first_bytes(declared_size);
    }
    return CLR_OK;
}

clr_status form_for_layout(cli_type *type, const marshal_form **out, clr_error *error)
{
    type_state *state = NULL;

    if (type->module == NULL || type_is_interface(type) || type->is_open ||
        (!type->is_value && (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_AUTO_LAYOUT)) {
        return clr_fail(error, CLR_UNSUPPORTED, "%s has no sequential or explicit layout",
                        type_description(type));
    }
    TRY(type_state_of(type, &state, error));
    if (state->native_form == NULL) {
        marshal_form *form = ARENA_NEW(&type->system->memory, marshal_form);

        TRY(allocated(form != NULL, error));
        TRY(type_load_base(type, error));
        TRY(type_load_layout(type, error));
        *form = (marshal_form){
            .kind = FORM_SAME, .type = type, .alignment = 1, .managed_size = type->layout.size};
        TRY(type_system_enter(type->system, error));
        TRY(type_system_leave(type->system, add_fields(form, type, error)));
        if (type->layout.inline_count > 1 && form->kind != FORM_SAME) {
            return clr_fail(error, CLR_UNSUPPORTED,
                            "%s is an inline array of values that need converting",
                            type_description(type));
        }
        for (uint32_t i = 1; i < type->layout.inline_count && form->fields.count == 1; i++) {
            occupy(form, form->fields.items[0].form, form->size);
            form->size += form->fields.items[0].form->size;
        }
        if (form->size > form->managed_size) {
            form->kind = FORM_FIELDS;
        }
        state->native_form = form;
    }
    *out = state->native_form;
    return CLR_OK;
}

bool unlock_or_refuse(clr_thread *thread, clr_status status, const clr_error *error)
{
    if (status != CLR_UNSUPPORTED) {
        return unlock_or_throw(thread, status, error);
    }
    domain_unlock(thread->domain);
    throw_message(thread, FAULT_MARSHAL_DIRECTIVE, "%s", error->message);
    return false;
}
