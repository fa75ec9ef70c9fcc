/* Works out native forms. Structs may point to each other, so each is first only noted, and its
 * members are read afterwards from a work list. */
#include "types/icall_shapes.h"

#include "metadata/describe.h"
#include "types/describe.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/resolve.h"

static icall_value pointer_to(icall_value target)
{
    target.element = target.element == ELEMENT_VAR ? ELEMENT_VOID : target.element;
    target.indirection++;
    return target;
}

static icall_value array_of(icall_value item)
{
    return (icall_value){.element = ELEMENT_SZARRAY, .layout = item.layout};
}

static icall_value reference_to(const metadata *md, md_token type)
{
    const bool is_array = md_type_is(md, type, "System", "Array");

    return (icall_value){.element = is_array ? ELEMENT_SZARRAY : ELEMENT_OBJECT};
}

static clr_status note_layout(icall_shapes *shapes, cli_type *type, icall_layout **out,
                              clr_error *error)
{
    map_entry *entry =
        map_insert_copy(shapes->memory, &shapes->by_type, span_of(&type, sizeof type), NULL);

    TRY(allocated(entry != NULL, error));
    if (entry->pointer == NULL) {
        icall_layout *layout = ARENA_NEW(shapes->memory, icall_layout);
        buffer name = buffer_create(shapes->memory);

        if (type->arguments.count != 0 && ++shapes->instance_count > ICALL_INSTANCE_LIMIT) {
            return clr_fail(error, CLR_OVER_LIMIT,
                            "internal calls reach more than %d instances of generic structs, "
                            "such as of %s",
                            ICALL_INSTANCE_LIMIT, type_description(type->definition));
        }
        describe_type(&name, type);
        TRY(allocated(layout != NULL && !name.failed, error));
        *layout = (icall_layout){
            .type = type, .name = buffer_text(&name), .index = (uint32_t)shapes->layouts.count};
        TRY(allocated(VECTOR_PUSH(shapes->memory, &shapes->layouts, layout), error));
        entry->pointer = layout;
    }
    *out = entry->pointer;
    return CLR_OK;
}

static clr_status shape_value_type(icall_shapes *shapes, cli_type *type, icall_value *out,
                                   clr_error *error)
{
    const clr_status status = type_load_layout(type, error);

    if (status == CLR_UNSUPPORTED && type->is_open) {
        *out = (icall_value){.element = ELEMENT_VAR};
        return CLR_OK;
    }
    TRY(status);
    *out = (icall_value){.element = ELEMENT_VALUETYPE};
    return note_layout(shapes, type, &out->layout, error);
}

static clr_status shape_type(icall_shapes *shapes, cli_type *type, icall_value *out,
                             clr_error *error)
{
    *out = (icall_value){.element = type->kind};
    if (type->element != NULL) {
        TRY(shape_type(shapes, type->element, out, error));
        *out = type_is_array(type) ? array_of(*out) : pointer_to(*out);
    } else if (type_is_parameter(type)) {
        out->element = (type->flags & GENERIC_REFERENCE_TYPE) != 0 ? ELEMENT_OBJECT : ELEMENT_VAR;
    } else if (type->kind == ELEMENT_FNPTR) {
        *out = pointer_to((icall_value){.element = ELEMENT_VOID});
    } else if (type->kind == ELEMENT_CLASS) {
        *out = reference_to(type->module->md, type->token);
    } else if (type->kind == ELEMENT_VALUETYPE || type->kind == ELEMENT_TYPEDBYREF) {
        return shape_value_type(shapes, type, out, error);
    }
    return CLR_OK;
}

/* A signature names System.TypedReference without a token, so nothing leads to its definition. */
static clr_status load_core_library(cli_module *module, clr_error *error)
{
    cli_type *object = NULL;

    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_TYPE_REF); row++) {
        const md_token token = make_token(TABLE_TYPE_REF, row);

        if (module->system->core == NULL && md_type_is(module->md, token, "System", "Object")) {
            TRY(resolve_type(module, token, NULL, &object, error));
        }
    }
    return CLR_OK;
}

static clr_status shape_sig_type(icall_shapes *shapes, cli_module *module, const sig_type *type,
                                 const generic_context *context, icall_value *out, clr_error *error)
{
    cli_type *resolved = NULL;

    type = sig_unmodified(type);
    switch (type->element == ELEMENT_GENERICINST ? type->inner->element : type->element) {
    case ELEMENT_CLASS:
        *out = reference_to(module->md, type->element == ELEMENT_CLASS ? type->token : 0);
        return CLR_OK;
    case ELEMENT_FNPTR:
        *out = pointer_to((icall_value){.element = ELEMENT_VOID});
        return CLR_OK;
    case ELEMENT_PTR:
    case ELEMENT_BYREF:
        TRY(shape_sig_type(shapes, module, type->inner, context, out, error));
        /* A generic "ref T" is void * whatever constrains T. */
        if (sig_unmodified(type->inner)->element == ELEMENT_MVAR) {
            *out = (icall_value){.element = ELEMENT_VAR};
        }
        *out = pointer_to(*out);
        return CLR_OK;
    case ELEMENT_ARRAY:
    case ELEMENT_SZARRAY:
        TRY(shape_sig_type(shapes, module, type->inner, context, out, error));
        *out = array_of(*out);
        return CLR_OK;
    case ELEMENT_TYPEDBYREF:
        TRY(load_core_library(module, error));
        break;
    default:
        break;
    }
    TRY(resolve_sig_type(module, type, context, &resolved, error));
    return shape_type(shapes, resolved, out, error);
}

/* C# compiles "fixed float data[4]" to a struct of that size whose one field is a float. */
static clr_status shape_fixed_buffer(icall_member *member, clr_error *error)
{
    cli_field *item = NULL;

    TRY(field_load_type(member->field, error));

    cli_type *holder = member->field->type;
    if (holder->storage != ELEMENT_VALUETYPE || type_field_count(holder) != 1) {
        return CLR_OK;
    }
    TRY(type_load_layout(holder, error));
    TRY(type_field_at(holder, 0, &item, error));
    TRY(field_load_type(item, error));

    const element_type element = item->type->kind;
    const uint32_t item_size = storage_layout(holder->system->abi, element).size;
    if (element >= ELEMENT_BOOLEAN && element <= ELEMENT_R8 &&
        holder->layout.size % item_size == 0) {
        member->value.element = element;
        member->size = holder->layout.size;
        member->count = member->size / item_size;
    }
    return CLR_OK;
}

static clr_status shape_field(icall_shapes *shapes, icall_member *member, clr_error *error)
{
    const cli_field *field = member->field;
    const cli_type *parent = field->parent;
    const metadata *md = parent->module->md;
    const generic_context context = type_context(parent);
    const icall_value *value = &member->value;
    signature decoded;

    if (md_find_attribute(md, field->token, COMPILER_SERVICES, "FixedBufferAttribute") != 0) {
        TRY(shape_fixed_buffer(member, error));
    }
    if (member->count != 0) {
        return CLR_OK;
    }
    TRY(module_blame(parent->module->file,
                     signature_decode_as(shapes->memory, md_signature(md, field->token),
                                         CONVENTION_FIELD, &decoded, error),
                     error));
    TRY(shape_sig_type(shapes, parent->module, &decoded.result, &context, &member->value, error));
    member->size = value->indirection != 0 ? parent->system->abi.pointer_size
                   : value->element == ELEMENT_VALUETYPE
                       ? value->layout->type->layout.size
                       : storage_layout(parent->system->abi, value->element).size;
    member->count = parent->layout.inline_count;
    member->size *= MAX_OF(member->count, 1);
    return CLR_OK;
}

/* Says whether the field is a constant of its enum, and reads the value. */
static bool read_constant(icall_member *member)
{
    const cli_type *type = member->field->parent;
    const metadata *md = type->module->md;
    const byte_span bytes =
        md_blob(md, COL_CONSTANT_Value, md_find(md, COL_CONSTANT_Parent, member->field->token));

    if (bytes.size == 0 || bytes.size > sizeof member->constant) {
        return false;
    }

    const bool is_negative = element_is_signed(type->storage) && bytes.bytes[bytes.size - 1] > 0x7F;
    member->constant = is_negative ? UINT64_MAX : 0;
    for (size_t i = bytes.size; i > 0; i--) {
        member->constant = member->constant << 8 | bytes.bytes[i - 1];
    }
    return true;
}

static clr_status read_members(icall_shapes *shapes, icall_layout *layout, clr_error *error)
{
    const uint32_t count = type_field_count(layout->type);
    const bool is_enum = layout->type->is_enum;

    layout->members.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        icall_member member = {0};

        TRY(type_field_at(layout->type, i, &member.field, error));
        if (field_is_static(member.field) != is_enum || (is_enum && !read_constant(&member))) {
            continue;
        }
        if (!is_enum) {
            TRY(shape_field(shapes, &member, error));
        }
        TRY(allocated(VECTOR_PUSH(shapes->memory, &layout->members, member), error));
    }
    return CLR_OK;
}

clr_status icall_shape_method(icall_shapes *shapes, cli_module *module, md_token method,
                              const signature *decoded, icall_signature *out, clr_error *error)
{
    const uint32_t skipped = decoded->has_explicit_this && decoded->count != 0;
    generic_context context = {0};
    cli_type *parent = NULL;

    TRY(type_define(module, md_parent(module->md, method), &parent, error));
    context.type = parent->arguments;
    if (decoded->generic_count != 0) {
        TRY(type_define_parameters(module, method, &context.method, error));
    }
    *out = (icall_signature){
        .parameters = ARENA_ARRAY(shapes->memory, icall_value, (size_t)decoded->count + 1),
        .makes_string =
            parent->kind == ELEMENT_STRING && strcmp(md_name(module->md, method), ".ctor") == 0};
    TRY(allocated(out->parameters != NULL, error));
    out->has_this = decoded->has_this && !out->makes_string;
    if (out->has_this) {
        icall_value *self = &out->parameters[out->count++];

        TRY(shape_type(shapes, parent, self, error));
        *self = parent->is_value ? pointer_to(*self) : *self;
    }
    for (uint32_t i = skipped; i < decoded->count; i++) {
        icall_value *value = &out->parameters[out->count++];

        TRY(shape_sig_type(shapes, module, &decoded->items[i], &context, value, error));
        if (value->element == ELEMENT_VOID && value->indirection == 0) {
            return clr_fail(error, CLR_BAD_IMAGE, "%s: a parameter has the type void",
                            module->file->path);
        }
    }
    TRY(shape_sig_type(shapes, module, &decoded->result, &context, &out->result, error));
    if (out->makes_string) {
        out->result = (icall_value){.element = ELEMENT_STRING};
    }
    for (; shapes->complete_count < shapes->layouts.count; shapes->complete_count++) {
        TRY(read_members(shapes, shapes->layouts.items[shapes->complete_count], error));
    }
    return CLR_OK;
}

static void describe_field(buffer *output, const icall_member *member)
{
    const icall_value value = member->value;

    if (value.layout != NULL) {
        buffer_put_text(output, value.layout->name);
        buffer_put_text(output, value.element == ELEMENT_SZARRAY ? "[]" : "");
    } else {
        buffer_put_text(output, element_is_simple(value.element) ? element_keyword(value.element)
                                                                 : "array");
    }
    for (uint32_t i = 0; i < value.indirection; i++) {
        buffer_put_char(output, '*');
    }
    if (member->count != 0) {
        buffer_format(output, "[%u]", member->count);
    }
    buffer_format(output, " at offset %u", member->field->offset);
}

static clr_status add_fact(arena *memory, icall_fact_vector *facts, icall_fact fact,
                           clr_error *error)
{
    return allocated(fact.text.subject != NULL && fact.text.value != NULL &&
                         VECTOR_PUSH(memory, facts, fact),
                     error);
}

clr_status icall_layout_facts(arena *memory, const icall_layout *layout, icall_fact_vector *facts,
                              clr_error *error)
{
    const cli_type *type = layout->type;
    buffer text = buffer_create(memory);

    for (size_t i = 0; i < layout->members.count; i++) {
        const icall_member *member = &layout->members.items[i];
        const bool is_negative = element_is_signed(type->storage) && (int64_t)member->constant < 0;

        /* One copy holds the subject and then the value. */
        text.size = 0;
        buffer_put_text(&text, layout->name);
        buffer_put_text(&text, "::");
        buffer_put(&text, member->field->name, strlen(member->field->name) + 1);

        const size_t value_start = text.size;
        if (type->is_enum) {
            buffer_put_text(&text, is_negative ? "-" : "");
            buffer_put_number(&text, is_negative ? 0 - member->constant : member->constant, 10, 0);
        } else {
            describe_field(&text, member);
        }

        const char *both = text.failed ? NULL : arena_copy(memory, text.bytes, text.size);
        TRY(allocated(both != NULL, error));
        TRY(add_fact(memory, facts, (icall_fact){{both, both + value_start}, type->is_enum},
                     error));
    }

    const char *whole = type->is_enum
                            ? arena_format(memory, "an enum of %s", element_keyword(type->storage))
                            : arena_format(memory, "a struct of %u bytes", type->layout.size);
    return add_fact(memory, facts, (icall_fact){.text = {layout->name, whole}}, error);
}
