/* Chooses the native form of a type, from its marshalling descriptor (II.23.4) or by default. */
#include "interop/form.h"

#include "base/cursor.h"
#include "ir/shape.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"

typedef enum {
    NATIVE_DEFAULT = 0,
#define NATIVE_TYPE(id, number, name, size) NATIVE_##id = (number),
#include "interop/native_types.def"
#undef NATIVE_TYPE
    NATIVE_UNSTATED = 0x50,
} native_type;

static const struct {
    const char *name;
    uint8_t size;
} native_types[NATIVE_UNSTATED] = {
#define NATIVE_TYPE(id, number, name, size) [number] = {name, size},
#include "interop/native_types.def"
#undef NATIVE_TYPE
};

typedef struct {
    arena *memory;
    const form_request *request;
    uint32_t numbers[5]; /* The descriptor: a native_type, and then what that one takes. */
    uint32_t number_count;
    bool is_by_ref;
    bool is_in_array;
    clr_error *error;
} chooser;

static clr_status choose(chooser *c, cli_type *type, uint32_t native, const marshal_form **out);

static clr_status refuse(const chooser *c, const cli_type *type, uint32_t native)
{
    if (native == NATIVE_DEFAULT) {
        return clr_fail(c->error, CLR_UNSUPPORTED, "%s has no native form here",
                        type_description(type));
    }
    if (native >= COUNT_OF(native_types) || native_types[native].name == NULL) {
        return clr_fail(c->error, CLR_UNSUPPORTED, "%u is not an UnmanagedType", native);
    }
    return clr_fail(c->error, CLR_UNSUPPORTED, "%s cannot be marshalled as UnmanagedType.%s here",
                    type_description(type), native_types[native].name);
}

static void set_scalar(marshal_form *form, form_kind kind, uint32_t size)
{
    form->kind = kind;
    form->size = size;
    form->alignment = size;
    form->classes = byte_classes_of_scalar(size, false);
}

static clr_status choose_primitive(const chooser *c, marshal_form *form, uint32_t native)
{
    const element_type storage = form->type->storage;
    const bool is_raw = c->request->is_raw;
    uint32_t size = native < COUNT_OF(native_types) ? native_types[native].size : 0;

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
        form->classes = byte_classes_of_scalar(form->managed_size, true);
    }
    return form->size != 0 ? CLR_OK : refuse(c, form->type, native);
}

static clr_status set_repeated(const chooser *c, marshal_form *form, const marshal_form *item)
{
    form->count = c->numbers[1];
    if (!c->request->is_field || form->count == 0 ||
        (uint64_t)item->size * form->count > TYPE_SIZE_LIMIT) {
        return refuse(c, form->type, c->numbers[0]);
    }
    form->classes = byte_classes_repeat(item->classes, item->size, form->count);
    form->alignment = item->alignment;
    form->size = item->size * form->count;
    return CLR_OK;
}

static clr_status choose_text(const chooser *c, marshal_form *form, form_kind kind, uint32_t native)
{
    const bool is_narrow = native == NATIVE_STRING || native == NATIVE_UTF8_STRING ||
                           native == NATIVE_COUNTED_NARROW_STRING;
    const bool follows_char_set = native == NATIVE_DEFAULT || native == NATIVE_INLINE_STRING;

    form->is_wide = follows_char_set ? c->request->is_wide : !is_narrow;
    form->is_counted = native == NATIVE_COUNTED_STRING || native == NATIVE_COUNTED_NARROW_STRING ||
                       native == NATIVE_COUNTED_PLATFORM_STRING;
    if (kind == FORM_STRING && form->is_wide && form->copies_out && !form->is_counted &&
        c->request->is_outgoing && form->type == c->request->type) {
        return clr_fail(c->error, CLR_UNSUPPORTED,
                        "a string cannot change, so it cannot be [Out]; pass a char[] or a "
                        "StringBuilder");
    }
    if (native == NATIVE_INLINE_STRING && kind == FORM_STRING) {
        set_scalar(form, FORM_INLINE_STRING, form->is_wide ? 2 : 1);
        return set_repeated(c, form, form);
    }
    set_scalar(form, kind, sizeof(void *));
    return native == NATIVE_DEFAULT || native == NATIVE_UTF8_STRING ||
                   (native >= NATIVE_STRING && native <= NATIVE_PLATFORM_STRING) ||
                   (form->is_counted && kind == FORM_STRING)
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

static clr_status choose_by_ref(chooser *c, marshal_form *form, uint32_t native)
{
    const cli_type *target = form->type->element;

    set_scalar(form, c->request->is_raw ? FORM_SAME : FORM_BY_REF, sizeof(void *));
    form->copies_out |= (c->request->flags & PARAM_ATTR_IN) == 0;
    if (c->request->is_raw) {
        return CLR_OK;
    }
    if (target->kind != ELEMENT_SZARRAY || native == NATIVE_CUSTOM) {
        c->is_by_ref = true;
        return choose_element(c, form, native);
    }

    const marshal_form *array = NULL;
    TRY(choose(c, form->type->element, native, &array));
    form->kind = FORM_ARRAY_BY_REF;
    form->element = array->element;
    form->count = array->count;
    form->count_parameter = array->count_parameter;
    return CLR_OK;
}

static clr_status choose_array(chooser *c, marshal_form *form, uint32_t native)
{
    if (native == NATIVE_INLINE_ARRAY && form->type->kind == ELEMENT_SZARRAY) {
        form->kind = FORM_INLINE_ARRAY;
        TRY(choose_element(c, form, c->numbers[2]));
        return set_repeated(c, form, form->element);
    }
    if (c->request->is_field || (native != NATIVE_DEFAULT && native != NATIVE_ARRAY)) {
        return refuse(c, form->type, native);
    }

    /* A fifth number, which the standard lacks, says whether the parameter's index is meant. */
    const bool has_parameter = c->number_count > 2 && (c->number_count < 5 || c->numbers[4] != 0);
    set_scalar(form, FORM_ARRAY, sizeof(void *));
    c->is_in_array = true;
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
    if (type_is_core(type, "System.Text", "StringBuilder") && !c->request->is_field) {
        form->copies_out |= (c->request->flags & PARAM_ATTR_IN) == 0;
        return choose_text(
            c, form, c->is_by_ref || c->request->is_result ? FORM_OWNED_BUILDER : FORM_BUILDER,
            native);
    }
    if (type_is_delegate(type) || type_is_core(type, "System", "Delegate")) {
        form->kind = FORM_DELEGATE;
        return native == NATIVE_DEFAULT || native == NATIVE_FUNCTION ? CLR_OK
                                                                     : refuse(c, type, native);
    }
    if (descends_from(type, "SafeHandle") || descends_from(type, "CriticalHandle")) {
        form->kind = descends_from(type, "SafeHandle") ? FORM_SAFE_HANDLE : FORM_CRITICAL_HANDLE;

        /* A callback's handle would close what native code still owns, and nothing would keep an
         * array's handles open during the call. */
        return c->request->is_field || (c->request->is_outgoing && !c->is_in_array)
                   ? CLR_OK
                   : refuse(c, type, NATIVE_DEFAULT);
    }
    if (native == NATIVE_ANY && type->kind == ELEMENT_OBJECT && !c->request->is_field) {
        form->kind = FORM_ANY;
        form->is_wide = c->request->is_wide;
        return CLR_OK;
    }
    if (native != NATIVE_DEFAULT &&
        native != (c->request->is_field ? NATIVE_STRUCT : NATIVE_STRUCT_POINTER)) {
        return refuse(c, type, native);
    }
    TRY(form_for_layout(type, false, &form->element, c->error));
    if (c->request->is_field) {
        form->kind = FORM_INLINE_OBJECT;
        form->size = form->element->size;
        form->alignment = form->element->alignment;
        form->classes = form->element->classes;
    } else if (c->is_by_ref) {
        form->kind = FORM_OWNED_OBJECT;
    }
    return CLR_OK;
}

/* Returns the name under which corlib converts a struct that native code sees as a scalar. */
static const char *converter_for(const cli_type *type, uint32_t native)
{
    if (type_is_core(type, "System", "DateTime")) {
        return "Date";
    }
    if (type_is_core(type, "System", "Decimal") && native == NATIVE_CURRENCY) {
        return "Currency";
    }
    return descends_from(type, "HandleRef") || descends_from(type, "ArrayWithOffset") ? type->name
                                                                                      : NULL;
}

/* Such a struct keeps its managed layout, whatever its fields are. */
static clr_status choose_managed_struct(const chooser *c, marshal_form *form)
{
    const value_shape *shape = NULL;

    TRY(shape_of(form->type, &shape, c->error));
    set_scalar(form, FORM_SAME, shape->size);
    form->alignment = form->type->layout.alignment;
    form->classes = shape->classes;
    return CLR_OK;
}

/* The fields of these are corlib's own affair, so no C declaration can match them. */
static bool is_opaque(const cli_type *type)
{
    return type_is_core(type->definition, "System", "Nullable`1") ||
           type_is_core(type->definition, "System", "Span`1") ||
           type_is_core(type->definition, "System", "ReadOnlySpan`1");
}

static clr_status choose_struct(chooser *c, marshal_form *form, uint32_t native)
{
    cli_type *type = form->type;
    const marshal_form *inside = NULL;

    if (c->request->is_managed || (c->request->is_raw && type->layout.has_references)) {
        return choose_managed_struct(c, form);
    }
    if (!c->request->is_raw && !c->request->is_field && is_opaque(type)) {
        return refuse(c, type, NATIVE_DEFAULT);
    }
    form->converter = c->request->is_raw ? NULL : converter_for(type, native);
    if (form->converter != NULL) {
        const bool is_date = strcmp(form->converter, "Date") == 0;

        set_scalar(form, FORM_CONVERTED, sizeof(int64_t));
        form->classes = byte_classes_of_scalar(form->size, is_date);
        return CLR_OK;
    }
    TRY(form_for_layout(type, c->request->is_raw, &inside, c->error));
    if (native == NATIVE_STRUCT_POINTER && !c->request->is_field &&
        (type_is_core(type, "System", "Guid") || type_is_core(type, "System", "Decimal"))) {
        set_scalar(form, FORM_OWNED_VALUE, sizeof(void *));
        form->element = inside;
        return CLR_OK;
    }
    *form = *inside;
    return native == NATIVE_DEFAULT || native == NATIVE_STRUCT ? CLR_OK : refuse(c, type, native);
}

static clr_status fill_form(chooser *c, marshal_form *form, uint32_t native)
{
    cli_type *type = form->type;

    if (type->storage == ELEMENT_BYREF && !c->request->is_field) {
        return choose_by_ref(c, form, native);
    }
    if (type_is_reference(type) && c->request->is_managed) {
        set_scalar(form, FORM_SAME, sizeof(void *));
        return CLR_OK;
    }
    if (type_is_struct(type)) {
        return choose_struct(c, form, native);
    }
    if (native == NATIVE_CUSTOM) {
        set_scalar(form, FORM_CUSTOM, sizeof(void *));
        return type_is_reference(type) && !c->request->is_field ? CLR_OK : refuse(c, type, native);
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
    return type->storage == ELEMENT_VOID ? CLR_OK : choose_primitive(c, form, native);
}

static clr_status choose(chooser *c, cli_type *type, uint32_t native, const marshal_form **out)
{
    const uint16_t direction = c->request->flags & (PARAM_ATTR_IN | PARAM_ATTR_OUT);
    type_layout layout = {0};

    if (type->storage != ELEMENT_VOID) {
        TRY(type_value_layout(type, &layout, c->error));
    }

    marshal_form *form = ARENA_NEW(c->memory, marshal_form);
    TRY(allocated(form != NULL, c->error));
    *form = (marshal_form){.type = type,
                           .managed_size = layout.size,
                           .copies_in = direction != PARAM_ATTR_OUT,
                           .copies_out = (direction & PARAM_ATTR_OUT) != 0,
                           .abi = c->request->abi,
                           .site = c->request->site};
    *out = form;
    TRY(type_system_enter(type->system, c->error));
    return type_system_leave(type->system, fill_form(c, form, native));
}

clr_status form_choose(arena *memory, const form_request *request, const marshal_form **out,
                       clr_error *error)
{
    const marshal_site site = request->site;
    chooser c = {.memory = memory, .request = request, .error = error};
    cursor input = cursor_create(
        site.row != 0 ? md_blob(site.module->md, COL_FIELD_MARSHAL_NativeType, site.row)
                      : (byte_span){0},
        NULL);

    while (c.number_count < COUNT_OF(c.numbers) &&
           cursor_compressed(&input, "a marshalling descriptor", &c.numbers[c.number_count]) ==
               CLR_OK) {
        c.number_count++;
    }
    return choose(&c, request->type, c.numbers[0], out);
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
