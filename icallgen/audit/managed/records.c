/* The shapes of managed structs, and of classes with a layout. */
#include "icallgen/audit/managed/shapes.h"
#include "types/describe.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/resolve.h"

typedef struct {
    cli_type *type;
    uintptr_t view;
} record_key;

static bool has_wide_characters(const audit *run, const cli_type *type)
{
    const uint32_t format = type->flags & TYPE_ATTR_STRING_FORMAT_MASK;

    return format == TYPE_ATTR_UNICODE ||
           (format == TYPE_ATTR_AUTO_CHAR && abi_is_windows(run->abi));
}

static const shape *repeated(audit *run, const shape *item, uint64_t count)
{
    return audit_shape(run,
                       (shape){.kind = SHAPE_ARRAY,
                               .size = item->size * count,
                               .alignment = item->alignment,
                               .name = audit_format(run, "%s[%u]", item->name, (uint32_t)count),
                               .target = item,
                               .count = count});
}

static const shape *field_shape(audit *run, cli_field *field, managed_view view)
{
    const cli_type *parent = field->parent;
    const metadata *md = parent->module->md;
    const marshalling rules = {.view = view,
                               .how = marshal_as_read(md, field->token),
                               .is_unicode = has_wide_characters(run, parent),
                               .is_field = true};

    if (field_load_type(field, &run->error) != CLR_OK) {
        return managed_unloadable(run, field->name);
    }

    /* C# compiles "fixed float data[4]" to a struct of that size whose one field is a float. */
    if (md_find_attribute(md, field->token, COMPILER_SERVICES, "FixedBufferAttribute") != 0) {
        const shape *holder = managed_shape(run, field->type, (marshalling){.view = AS_STORED});

        if (holder->kind == SHAPE_RECORD && holder->members.count == 1 &&
            holder->members.items[0].type->size != 0) {
            return repeated(run, holder->members.items[0].type,
                            holder->size / holder->members.items[0].type->size);
        }
    }

    const shape *type = managed_shape(run, field->type, rules);
    return parent->layout.inline_count != 0 && type->kind != SHAPE_UNKNOWN
               ? repeated(run, type, parent->layout.inline_count)
               : type;
}

/* Returns the shape that could not be found, or NULL. */
static const shape *add_fields(audit *run, cli_type *type, managed_view view, shape *record)
{
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);
    const uint32_t packing = md_value(md, COL_CLASS_LAYOUT_PackingSize, row);
    const uint32_t declared_size = md_value(md, COL_CLASS_LAYOUT_ClassSize, row);
    const bool is_explicit = (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT;
    const uint64_t start = record->size;

    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        if (type_field_at(type, i, &field, &run->error) != CLR_OK) {
            return managed_unloadable(run, record->name);
        }
        if (field_is_static(field)) {
            continue;
        }

        const shape *held = field_shape(run, field, view);
        if (held->kind == SHAPE_UNKNOWN || held->is_incomplete) {
            return held->is_incomplete
                       ? managed_unknown(run, record->name,
                                         audit_format(run, "%s contains itself", held->name))
                       : held;
        }

        const uint32_t alignment =
            MAX_OF(packing != 0 ? MIN_OF(held->alignment, packing) : held->alignment, 1);
        const uint64_t offset =
            view == AS_STORED ? field->offset
            : is_explicit     ? start + md_value(md, COL_FIELD_LAYOUT_Offset,
                                                 md_find(md, COL_FIELD_LAYOUT_Field, field->token))
                              : align_up(record->size, alignment);
        AUDIT_PUSH(run, &record->members,
                   (shape_member){.name = field->name, .type = held, .offset = offset});
        record->alignment = MAX_OF(record->alignment, alignment);
        record->size = MAX_OF(record->size, offset + held->size);
    }
    record->is_partial |= is_explicit || declared_size > record->size;
    record->size = declared_size != 0 && declared_size >= record->size
                       ? declared_size
                       : align_up(MAX_OF(record->size, 1), record->alignment);
    return record->size > TYPE_SIZE_LIMIT
               ? managed_unknown(run, record->name,
                                 audit_format(run, "%s is too large", record->name))
               : NULL;
}

static const shape *add_base_and_fields(audit *run, cli_type *type, managed_view view,
                                        shape *record)
{
    if (type_load_layout(type, &run->error) != CLR_OK) {
        return managed_unloadable(run, record->name);
    }
    if (type->module != run->module && type_field_count(type) != 0 &&
        md_find_attribute(type->module->md, make_token(TABLE_ASSEMBLY, 1), COMPILER_SERVICES,
                          "ReferenceAssemblyAttribute") != 0) {
        return managed_unknown(
            run, record->name,
            audit_format(run,
                         "%s is a reference assembly, which may hide fields; give -L the real one",
                         type->module->file->path));
    }
    if (!type->is_value && type->base != NULL && type->base->kind == ELEMENT_CLASS) {
        const shape *fault = add_base_and_fields(run, type->base, view, record);

        if (fault != NULL) {
            return fault;
        }
        record->size = record->members.count != 0 ? record->size : 0;
    }
    return add_fields(run, type, view, record);
}

const shape *managed_record(audit *run, cli_type *type, managed_view view)
{
    const record_key key = {type, view};
    map_entry *entry = audit_entry(run, &run->managed_shapes, span_of(&key, sizeof key));

    if (entry->pointer != NULL) {
        return entry->pointer;
    }

    /* A field may lead back to this record, which is incomplete until its fields are placed. */
    shape *record = audit_shape(run, (shape){.kind = SHAPE_RECORD,
                                             .alignment = 1,
                                             .name = type_description(type),
                                             .is_incomplete = true});
    entry->pointer = record;

    const shape *fault = add_base_and_fields(run, type, view, record);
    record->is_incomplete = false;
    if (fault != NULL) {
        *record = (shape){.kind = SHAPE_UNKNOWN, .name = record->name, .reason = fault->reason};
    } else if (view == AS_STORED) {
        record->size = type->layout.size;
    }
    return record;
}
