/* The native layout of a struct, or of the inside of a class. */
#include "interop/form.h"
#include "runtime/class.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/system.h"

static clr_status choose_field(cli_field *field, bool is_raw, const marshal_form **out,
                               clr_error *error)
{
    const cli_type *type = field->parent;
    const md_token row = md_find(type->module->md, COL_FIELD_MARSHAL_Parent, field->token);

    TRY(field_load_type(field, error));

    const form_request request = {.type = field->type,
                                  .site = {type->module, is_raw ? 0 : row},
                                  .is_wide = (type->flags & TYPE_ATTR_STRING_FORMAT_MASK) ==
                                             TYPE_ATTR_UNICODE,
                                  .is_raw = is_raw,
                                  .is_field = true};
    const clr_status status = form_choose(&type->system->memory, &request, out, error);
    if (status != CLR_OK) {
        error_prefix(error, "%s::%s", type_description(type), field->name);
    }
    return status;
}

static clr_status grow(marshal_form *form, uint64_t end, clr_error *error)
{
    if (end > TYPE_SIZE_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "%s is too large", type_description(form->type));
    }
    form->size = MAX_OF(form->size, (uint32_t)end);
    return CLR_OK;
}

static clr_status add_field(marshal_form *form, cli_field *field, uint32_t packing, bool is_raw,
                            clr_error *error)
{
    const cli_type *type = field->parent;
    const bool is_explicit = (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT;
    const marshal_form *part = NULL;

    TRY(choose_field(field, is_raw, &part, error));

    const uint32_t alignment = packing != 0 ? MIN_OF(part->alignment, packing) : part->alignment;
    const uint64_t offset = is_explicit ? field->offset : align_up(form->size, alignment);
    TRY(grow(form, offset + part->size, error));
    form->alignment = MAX_OF(form->alignment, alignment);
    byte_classes_add(&form->classes, part->classes, offset);
    if (part->kind != FORM_SAME || offset != field->offset) {
        form->kind = FORM_FIELDS;
    }
    return allocated(VECTOR_PUSH(&type->system->memory, &form->fields,
                                 (marshal_field){field, (uint32_t)offset, part}),
                     error);
}

static clr_status add_fields(marshal_form *form, cli_type *type, bool is_raw, clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);
    const uint32_t packing = md_value(md, COL_CLASS_LAYOUT_PackingSize, row);
    const uint32_t declared_size = md_value(md, COL_CLASS_LAYOUT_ClassSize, row);

    if (!type->is_value && type->base != NULL && type->base->base != NULL) {
        TRY(add_fields(form, type->base, is_raw, error));
    }

    const uint32_t start = form->size;
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, error));
        if (!field_is_static(field)) {
            TRY(add_field(form, field, packing, is_raw, error));
        }
    }
    if (declared_size == 0) {
        return grow(form, align_up(form->size, form->alignment), error);
    }
    byte_classes_fill(&form->classes, form->size, declared_size);
    return grow(form, (uint64_t)start + declared_size, error);
}

/* An inline array declares only its first element. */
static clr_status repeat_field(marshal_form *form, uint32_t count, clr_error *error)
{
    const marshal_form *item = form->fields.items[0].form;

    form->kind = form->kind == FORM_SAME ? FORM_SAME : FORM_REPEATED;
    form->element = item;
    form->count = count;
    form->classes = byte_classes_repeat(item->classes, item->size, count);
    return grow(form, (uint64_t)item->size * count, error);
}

static clr_status make_layout(cli_type *type, bool is_raw, const marshal_form **out,
                              clr_error *error)
{
    marshal_form *form = ARENA_NEW(&type->system->memory, marshal_form);

    TRY(allocated(form != NULL, error));
    TRY(type_load_base(type, error));
    TRY(type_load_layout(type, error));
    *form = (marshal_form){
        .kind = FORM_SAME, .type = type, .alignment = 1, .managed_size = type->layout.size};
    TRY(type_system_enter(type->system, error));
    TRY(type_system_leave(type->system, add_fields(form, type, is_raw, error)));
    if (type->layout.inline_count > 1 && form->fields.count == 1) {
        TRY(repeat_field(form, type->layout.inline_count, error));
    }
    form->size = MAX_OF(form->size, 1U);
    if (form->kind == FORM_SAME && form->size > form->managed_size) {
        form->kind = FORM_FIELDS;
    }
    *out = form;
    return CLR_OK;
}

clr_status form_for_layout(cli_type *type, bool is_raw, const marshal_form **out, clr_error *error)
{
    type_state *state = NULL;

    if (type->module == NULL || type_is_interface(type) || type->is_open ||
        (!is_raw && !type->is_enum &&
         (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_AUTO_LAYOUT)) {
        return clr_fail(error, CLR_UNSUPPORTED, "%s has no sequential or explicit layout",
                        type_description(type));
    }
    TRY(type_state_of(type, &state, error));
    if (state->native_forms[is_raw] == NULL) {
        TRY(make_layout(type, is_raw, &state->native_forms[is_raw], error));
    }
    *out = state->native_forms[is_raw];
    return CLR_OK;
}
