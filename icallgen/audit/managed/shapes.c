/* The shape of one managed value. The rules of marshalling are .NET's documented defaults. */
#include "icallgen/audit/managed/shapes.h"

#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

#define INTEROP "System.Runtime.InteropServices"

static bool is_named(const cli_type *type, const char *name_space, const char *name)
{
    return type->name != NULL && type->name_space != NULL && strcmp(type->name, name) == 0 &&
           strcmp(type->name_space, name_space) == 0;
}

const shape *managed_unknown(audit *run, const char *name, const char *reason)
{
    return audit_shape(run, (shape){.kind = SHAPE_UNKNOWN, .name = name, .reason = reason});
}

const shape *managed_unloadable(audit *run, const char *name)
{
    const char *message = run->error.message;
    const char *fix = strstr(message, "\n  fix: ");

    return managed_unknown(run, name,
                           audit_format(run, "%.*s%s%s", (int)strcspn(message, "\n"), message,
                                        fix != NULL ? "; " : "",
                                        fix != NULL ? fix + strlen("\n  fix: ") : ""));
}

shape *managed_pointer(audit *run, const char *name, shape_use use, const shape *target)
{
    const uint32_t size = run->system.abi.pointer_size;

    return audit_shape(run, (shape){.kind = SHAPE_POINTER,
                                    .use = use,
                                    .width = WIDTH_POINTER,
                                    .size = size,
                                    .alignment = size,
                                    .name = name,
                                    .target = target});
}

shape *managed_integer(audit *run, const char *name, shape_use use, uint32_t size)
{
    return audit_shape(
        run, (shape){.kind = SHAPE_INTEGER,
                     .use = use,
                     .width = use == USE_ADDRESS ? WIDTH_POINTER : WIDTH_FIXED,
                     .size = size,
                     .alignment = size == sizeof(int64_t) ? run->system.abi.int64_alignment : size,
                     .name = name});
}

static const shape *address_shape(audit *run, const char *name)
{
    return managed_integer(run, name, USE_ADDRESS, run->system.abi.pointer_size);
}

static const shape *float_shape(audit *run, const char *name, uint32_t size)
{
    return audit_shape(
        run, (shape){.kind = SHAPE_FLOAT,
                     .size = size,
                     .alignment = size == sizeof(double) ? run->system.abi.double_alignment : size,
                     .name = name});
}

static const shape *enum_shape(audit *run, cli_type *type)
{
    const metadata *md = type->module->md;
    map_entry *entry = audit_entry(run, &run->managed_shapes, span_of(&type, sizeof type));

    if (entry->pointer != NULL) {
        return entry->pointer;
    }

    shape *made = managed_integer(run, type_description(type), USE_PLAIN,
                                  storage_layout(run->system.abi, type->storage).size);
    entry->pointer = made;
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        if (type_field_at(type, i, &field, NULL) != CLR_OK || !field_is_static(field)) {
            continue;
        }

        const byte_span bytes =
            md_blob(md, COL_CONSTANT_Value, md_find(md, COL_CONSTANT_Parent, field->token));
        shape_member constant = {.name = field->name};
        for (size_t j = bytes.size; j > 0; j--) {
            constant.value = constant.value << 8 | bytes.bytes[j - 1];
        }
        AUDIT_PUSH(run, &made->members, constant);
    }
    return made;
}

static const shape *text_shape(audit *run, const char *name, marshalling rules)
{
    const marshal_kind kind = rules.how.kind;
    const bool is_by_charset = kind == MARSHAL_DEFAULT || kind == MARSHAL_BY_VALUE_STRING;
    const bool is_wide = is_by_charset ? rules.is_unicode
                                       : kind == MARSHAL_LPWSTR || kind == MARSHAL_LPTSTR ||
                                             kind == MARSHAL_BSTR || kind == MARSHAL_TBSTR;
    const shape *character = managed_integer(run, "char", USE_CHARACTER, is_wide ? 2 : 1);

    if (kind == MARSHAL_BY_VALUE_STRING) {
        return audit_shape(run, (shape){.kind = SHAPE_ARRAY,
                                        .use = USE_STRING,
                                        .size = rules.how.count * character->size,
                                        .alignment = character->alignment,
                                        .name = name,
                                        .target = character,
                                        .count = rules.how.count});
    }
    return managed_pointer(run, name, USE_STRING, character);
}

static const shape *array_shape(audit *run, cli_type *type, marshalling rules)
{
    const char *name = type_description(type);
    const marshalling item_rules = {
        .view = AS_MARSHALLED, .how.kind = rules.how.item, .is_unicode = rules.is_unicode};
    const shape *item = managed_shape(run, type->element, item_rules);

    if (rules.how.kind == MARSHAL_BY_VALUE_ARRAY) {
        return item->kind == SHAPE_UNKNOWN
                   ? item
                   : audit_shape(run, (shape){.kind = SHAPE_ARRAY,
                                              .size = rules.how.count * item->size,
                                              .alignment = item->alignment,
                                              .name = name,
                                              .target = item,
                                              .count = rules.how.count});
    }
    if (rules.how.kind == MARSHAL_SAFE_ARRAY ||
        (rules.is_field && rules.how.kind == MARSHAL_DEFAULT)) {
        return address_shape(run, name);
    }
    return managed_pointer(run, name, USE_PLAIN, item);
}

static const shape *marshalled_class(audit *run, cli_type *type, marshalling rules)
{
    const char *name = type_description(type);

    if (type->kind == ELEMENT_STRING || is_named(type, "System.Text", "StringBuilder")) {
        return text_shape(run, name, rules);
    }
    if (type_is_array(type)) {
        return array_shape(run, type, rules);
    }
    if (type->kind == ELEMENT_OBJECT &&
        (rules.how.kind == MARSHAL_DEFAULT || rules.how.kind == MARSHAL_STRUCT)) {
        return managed_unknown(run, name, "an object is marshalled as a COM VARIANT");
    }
    if (type->kind == ELEMENT_OBJECT || type_is_interface(type) ||
        rules.how.kind == MARSHAL_IUNKNOWN || rules.how.kind == MARSHAL_IDISPATCH ||
        rules.how.kind == MARSHAL_INTERFACE) {
        return address_shape(run, name);
    }
    if (type_load_base(type, &run->error) != CLR_OK) {
        return managed_unloadable(run, name);
    }
    for (const cli_type *base = type; base != NULL; base = base->base) {
        if (is_named(base, INTEROP, "SafeHandle") || is_named(base, INTEROP, "CriticalHandle")) {
            return address_shape(run, name);
        }
    }
    if (is_named(type, "System", "Delegate") || is_named(type, "System", "MulticastDelegate")) {
        return address_shape(run, name);
    }
    if (type_is_delegate(type)) {
        return managed_pointer(run, name, USE_PLAIN, managed_callback(run, type));
    }
    if ((type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_AUTO_LAYOUT) {
        return managed_unknown(run, name, audit_format(run, "class %s has no StructLayout", name));
    }

    const shape *record = managed_record(run, type, AS_MARSHALLED);
    return rules.is_field ? record : managed_pointer(run, name, USE_SINGLE, record);
}

static const shape *struct_shape(audit *run, cli_type *type, marshalling rules)
{
    const char *name = type_description(type);
    const bool is_marshalled = rules.view == AS_MARSHALLED;

    if (is_named(type, INTEROP, "CLong") || is_named(type, INTEROP, "CULong")) {
        shape *number = managed_integer(run, name, USE_PLAIN,
                                        abi_is_windows(run->abi) ? sizeof(int32_t)
                                                                 : run->system.abi.pointer_size);

        number->width = WIDTH_LONG;
        return number;
    }
    if (is_named(type, INTEROP, "NFloat")) {
        return float_shape(run, name, run->system.abi.pointer_size);
    }
    if (is_marshalled &&
        (is_named(type, INTEROP, "HandleRef") || is_named(type, INTEROP, "ArrayWithOffset"))) {
        return address_shape(run, name);
    }
    if (is_marshalled && is_named(type, "System", "DateTime")) {
        return float_shape(run, name, sizeof(double));
    }
    if (is_marshalled && rules.how.kind == MARSHAL_CURRENCY) {
        return managed_integer(run, name, USE_PLAIN, sizeof(int64_t));
    }

    const shape *record = managed_record(run, type, rules.view);
    return is_marshalled && rules.how.kind == MARSHAL_LPSTRUCT
               ? managed_pointer(run, name, USE_SINGLE, record)
               : record;
}

static const shape *object_shape(audit *run, const cli_type *type)
{
    const shape_use use =
        type->kind == ELEMENT_STRING                               ? USE_STRING_OBJECT
        : type_is_array(type) || is_named(type, "System", "Array") ? USE_ARRAY_OBJECT
        : type->kind == ELEMENT_CLASS && !type_is_interface(type)  ? USE_CLASS_OBJECT
                                                                   : USE_ANY_OBJECT;

    return managed_pointer(run, type_description(type), use, NULL);
}

static const shape *indirect_shape(audit *run, cli_type *type, marshalling rules)
{
    const char *name = type_description(type);

    if (type->kind == ELEMENT_FNPTR) {
        return type->target->convention == CONVENTION_DEFAULT
                   ? address_shape(run, name)
                   : managed_pointer(run, name, USE_PLAIN, managed_callback(run, type));
    }
    if (type->kind == ELEMENT_PTR) {
        return managed_pointer(run, name, USE_PLAIN,
                               managed_shape(run, type->element, (marshalling){.view = AS_STORED}));
    }
    if (type_is_parameter(type->element)) {
        return address_shape(run, name);
    }
    return managed_pointer(run, name, USE_SINGLE, managed_shape(run, type->element, rules));
}

static const shape *shape_by_kind(audit *run, cli_type *type, marshalling rules)
{
    const bool is_marshalled = rules.view == AS_MARSHALLED;

    if (type->kind == ELEMENT_PTR || type->kind == ELEMENT_BYREF || type->kind == ELEMENT_FNPTR) {
        return indirect_shape(run, type, rules);
    }
    if (type->is_enum) {
        return enum_shape(run, type);
    }

    const char *name = type_description(type);
    if (is_marshalled && rules.how.kind == MARSHAL_CUSTOM) {
        return address_shape(run, name);
    }
    switch (type->storage) {
    case ELEMENT_VOID:
        return audit_shape(run, (shape){.kind = SHAPE_VOID, .name = name});
    case ELEMENT_BOOLEAN:
        return managed_integer(run, name, USE_BOOL,
                               is_marshalled ? marshalled_bool_size(rules.how.kind) : 1);
    case ELEMENT_CHAR:
        return managed_integer(
            run, name, USE_CHARACTER,
            is_marshalled ? marshalled_char_size(rules.how.kind, rules.is_unicode) : 2);
    case ELEMENT_I:
    case ELEMENT_U:
        return address_shape(run, name);
    case ELEMENT_R4:
    case ELEMENT_R8:
        return float_shape(run, name, element_number_size(type->storage));
    case ELEMENT_CLASS:
        return is_marshalled ? marshalled_class(run, type, rules) : object_shape(run, type);
    case ELEMENT_VALUETYPE:
        return struct_shape(run, type, rules);
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return (type->flags & GENERIC_REFERENCE_TYPE) != 0
                   ? object_shape(run, type)
                   : managed_unknown(run, name, "a type parameter has no single C type");
    default:
        return managed_integer(run, name, USE_PLAIN, element_number_size(type->storage));
    }
}

const shape *managed_shape(audit *run, cli_type *type, marshalling rules)
{
    if (run->depth > SHAPE_DEPTH_LIMIT) {
        return managed_unknown(run, type_description(type),
                               "its types point to each other too deeply");
    }
    run->depth++;

    const shape *made = shape_by_kind(run, type, rules);
    run->depth--;
    return made;
}
