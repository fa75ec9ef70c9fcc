/* Works out how Mono sees a struct, and compares where it and C would put the struct. */
#include "icallgen/model/mono_passing.h"

#include "icallgen/model/marshal_as.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/system.h"

enum {
    FLOAT_AGGREGATE_LIMIT =
        32, /* The largest struct that ARM passes in floating-point registers. */
    DEFAULT_PACKING = 8,
    STACK_COPY_UNIT = 4,
};

typedef struct marshalled_view marshalled_view;

/* A field as Mono would marshal it. */
typedef struct {
    const cli_type *type;
    uint64_t offset;
    uint64_t size;
    uint32_t alignment;
    const marshalled_view *held; /* If it is a struct. */
} marshalled_field;

/* The same for a struct or a class. */
struct marshalled_view {
    VECTOR(marshalled_field) fields;
    uint64_t size;
    uint32_t alignment;
    const cli_field *resized; /* The first whose marshalled size differs. */
};

/* The registers that Mono chooses for a struct. */
typedef struct {
    register_class classes[2];
    uint64_t used[2]; /* The bytes of each, as the last field that starts in it says. */
    bool is_in_memory;
} mono_route;

static clr_status view_type(mono_marshalling *known, cli_type *type, const marshalled_view **out,
                            clr_error *error);

static bool is_handle_class(const cli_type *type)
{
    for (const cli_type *base = type; base != NULL; base = base->base) {
        if (type_is_core(base, "System.Runtime.InteropServices", "SafeHandle")) {
            return true;
        }
    }
    return type_is_delegate(type);
}

/* Says whether a field is given the room of a whole struct or class. */
static bool is_laid_inline(const cli_type *type)
{
    return type->storage == ELEMENT_VALUETYPE ||
           (type->kind == ELEMENT_CLASS && !is_handle_class(type));
}

static clr_status measure_field(mono_marshalling *known, cli_type *type, marshal_as how,
                                bool is_unicode, marshalled_field *out, clr_error *error)
{
    const type_layout room = storage_layout(type->system->abi, type->storage);
    const marshalled_view *whole = NULL;

    *out = (marshalled_field){.size = room.size, .alignment = room.alignment};
    TRY(type->kind == ELEMENT_CLASS ? type_load_base(type, error) : CLR_OK);
    if (type->storage == ELEMENT_BOOLEAN) {
        out->size = out->alignment = marshalled_bool_size(how.kind);
    } else if (type->storage == ELEMENT_CHAR) {
        out->size = out->alignment = marshalled_char_size(how.kind, is_unicode);
    } else if (how.kind == MARSHAL_BY_VALUE_STRING) {
        out->alignment = is_unicode ? 2 : 1;
        out->size = (uint64_t)how.count * out->alignment;
    } else if (how.kind == MARSHAL_BY_VALUE_ARRAY && type_is_array(type)) {
        TRY(measure_field(known, type->element, (marshal_as){0}, is_unicode, out, error));
        out->size = MIN_OF(out->size * how.count, UINT32_MAX);
    } else if (type->kind == ELEMENT_OBJECT && how.kind == MARSHAL_DEFAULT) {
        out->size = out->alignment = 1;
    } else if (is_laid_inline(type)) {
        TRY(view_type(known, type, &whole, error));
        out->size = MAX_OF(whole->size, 1);
        out->alignment = MAX_OF(whole->alignment, 1);
    }
    out->type = type;
    out->held = type->storage == ELEMENT_VALUETYPE ? whole : NULL;
    return CLR_OK;
}

static clr_status place_field(mono_marshalling *known, marshalled_view *whole, uint32_t packing,
                              cli_field *field, clr_error *error)
{
    const cli_type *type = field->parent;
    const bool is_unicode = (type->flags & TYPE_ATTR_STRING_FORMAT_MASK) == TYPE_ATTR_UNICODE;
    const bool is_explicit = (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT;
    marshalled_field placed;
    type_layout managed;

    TRY(field_load_type(field, error));
    TRY(type_value_layout(field->type, &managed, error));
    TRY(measure_field(known, field->type, marshal_as_read(type->module->md, field->token),
                      is_unicode, &placed, error));
    if (whole->resized == NULL) {
        whole->resized = placed.held != NULL           ? placed.held->resized
                         : placed.size != managed.size ? field
                                                       : NULL;
    }
    placed.alignment = MIN_OF(placed.alignment, packing);
    placed.offset = is_explicit ? field->offset : align_up(whole->size, placed.alignment);
    whole->alignment = MAX_OF(whole->alignment, placed.alignment);
    whole->size = MIN_OF(MAX_OF(whole->size, placed.offset + placed.size), UINT32_MAX);
    return allocated(VECTOR_PUSH(known->memory, &whole->fields, placed), error);
}

static clr_status build_view(mono_marshalling *known, cli_type *type, marshalled_view *out,
                             clr_error *error)
{
    const metadata *md = type->module->md;
    const md_token row = md_find(md, COL_CLASS_LAYOUT_Parent, type->token);
    const uint32_t packing = md_value(md, COL_CLASS_LAYOUT_PackingSize, row);
    const uint32_t declared_size = md_value(md, COL_CLASS_LAYOUT_ClassSize, row);
    const bool is_explicit = (type->flags & TYPE_ATTR_LAYOUT_MASK) == TYPE_ATTR_EXPLICIT_LAYOUT;
    marshalled_view whole = {.alignment = 1};

    TRY(type_load_layout(type, error));
    if (!type->is_value && type->base != NULL && type->base->kind == ELEMENT_CLASS) {
        const marshalled_view *base = NULL;

        TRY(view_type(known, type->base, &base, error));
        whole.size = base->size;
    }
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, error));
        if (!field_is_static(field)) {
            TRY(place_field(known, &whole, packing != 0 ? packing : DEFAULT_PACKING, field, error));
        }
    }
    if (is_explicit && packing == 0 && declared_size != 0 && declared_size >= whole.size) {
        whole.alignment = 1;
    }
    whole.size = align_up(MAX_OF(whole.size, declared_size), whole.alignment);
    *out = whole;
    return CLR_OK;
}

static clr_status view_type(mono_marshalling *known, cli_type *type, const marshalled_view **out,
                            clr_error *error)
{
    const byte_span key = span_of(&type, sizeof type);

    *out = map_find_pointer(&known->views, key);
    if (*out != NULL) {
        return CLR_OK;
    }

    /* A class that leads back to itself finds this view while it is still empty. */
    map_entry *entry = map_insert_copy(known->memory, &known->views, key, NULL);
    marshalled_view *view = ARENA_NEW(known->memory, marshalled_view);
    TRY(allocated(entry != NULL && view != NULL && VECTOR_PUSH(known->memory, &known->types, type),
                  error));
    entry->pointer = view;
    *out = view;
    TRY(type_system_enter(type->system, error));
    return type_system_leave(type->system, build_view(known, type, view, error));
}

static void route_field(mono_route *route, const cli_type *type, uint64_t offset, uint64_t size)
{
    const size_t half = offset >= REGISTER_SIZE;
    const bool is_float = type->storage == ELEMENT_R4 || type->storage == ELEMENT_R8;

    route->is_in_memory |= offset < REGISTER_SIZE && offset + size > REGISTER_SIZE;
    route->used[half] = offset + size - half * REGISTER_SIZE;
    if (route->classes[half] != IN_INTEGER_REGISTER) {
        route->classes[half] = is_float ? IN_FLOAT_REGISTER : IN_INTEGER_REGISTER;
    }
}

/* The room after a struct's last field counts as more of that field, which is what a fixed buffer
 * needs. Mono measures that room from the start of the outermost struct, though, so a buffer that
 * comes after other fields is cut short. */
static void route_last_field(mono_route *route, const marshalled_field *field, uint64_t offset,
                             uint64_t end)
{
    const element_type kind = field->type->kind;
    const bool repeats =
        (kind >= ELEMENT_BOOLEAN && kind <= ELEMENT_R8) || kind == ELEMENT_I || kind == ELEMENT_U;

    route_field(route, field->type, offset,
                repeats || offset + field->size >= end ? field->size : end - offset);
    for (offset += field->size; repeats && offset < end; offset += field->size) {
        route_field(route, field->type, offset, field->size);
    }
}

/* Mono places a struct by its offset in the one that holds it, and forgets where that one starts.
 */
static clr_status route_fields(type_system *system, mono_route *route, const marshalled_view *view,
                               uint64_t start, clr_error *error)
{
    clr_status status = CLR_OK;

    TRY(type_system_enter(system, error));
    for (size_t i = 0; status == CLR_OK && i < view->fields.count; i++) {
        const marshalled_field *field = &view->fields.items[i];

        if (field->held != NULL) {
            status = route_fields(system, route, field->held, field->offset, error);
        } else if (i + 1 == view->fields.count) {
            route_last_field(route, field, start + field->offset, view->size);
        } else {
            route_field(route, field->type, start + field->offset, field->size);
        }
    }
    return type_system_leave(system, status);
}

static bool registers_agree(const mono_route *route, uint64_t size, c_form in_c, bool is_result)
{
    const bool is_empty = route->classes[0] == IN_NOTHING && route->classes[1] == IN_NOTHING;

    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t data = in_c.data_bytes >> half * REGISTER_SIZE & 0xFF;
        const bool is_given = size > half * REGISTER_SIZE && !is_empty;
        const register_class chosen = is_given ? route->classes[half] : IN_NOTHING;

        if (is_given && chosen == IN_NOTHING) {
            return false; /* Mono stops with a failed assertion. */
        }
        /* A result's last register displaces nothing, so it matters only if it holds a field. */
        if (chosen != c_form_register(in_c, half) &&
            !(is_result && in_c.data_bytes >> half * REGISTER_SIZE == 0)) {
            return false;
        }
        if (chosen == IN_FLOAT_REGISTER && route->used[half] <= sizeof(float) &&
            data >> sizeof(float) != 0) {
            return false;
        }
    }
    return true;
}

static bool arrives_on_x86_64(const mono_route *route, uint64_t size, c_form in_c, bool is_result)
{
    if (route->is_in_memory != (c_form_register(in_c, 0) == IN_MEMORY) ||
        (!route->is_in_memory && !registers_agree(route, size, in_c, is_result))) {
        return false;
    }
    /* Any argument goes on the stack once the registers have run out. */
    return is_result || (align_up(size, REGISTER_SIZE) == align_up(in_c.size, REGISTER_SIZE) &&
                         align_up(size, STACK_COPY_UNIT) >= in_c.data_end);
}

/* Other processors were not tried, so there any difference counts. */
static bool arrives_anywhere(const mono_route *route, uint64_t size, c_form in_c)
{
    return size == in_c.size && arrives_on_x86_64(route, size, in_c, false) &&
           !(in_c.has_padding && in_c.float_bytes != 0 && in_c.size <= FLOAT_AGGREGATE_LIMIT);
}

static mono_verdict blame_field(arena *memory, const cli_field *field)
{
    const bool is_reference = type_is_reference(field->type);

    return (mono_verdict){
        arena_format(memory,
                     "it chooses registers as if %s::%s, of type %s, had its marshalled size",
                     type_description(field->parent), field->name, type_description(field->type)),
        is_reference
            ? ", or pass that field as a parameter of its own"
            : ", make the field byte or ushort, or mark a bool [MarshalAs(UnmanagedType.U1)] and a "
              "char [MarshalAs(UnmanagedType.U2)]"};
}

clr_status mono_judge_struct(mono_marshalling *known, cli_type *type, c_form in_c, abi_id abi,
                             bool is_result, mono_verdict *out, clr_error *error)
{
    const marshalled_view *view = NULL;

    *out = (mono_verdict){0};
    TRY(view_type(known, type, &view, error));

    mono_route route = {.is_in_memory = view->size > REGISTER_STRUCT_LIMIT};
    TRY(route.is_in_memory ? CLR_OK : route_fields(type->system, &route, view, 0, error));
    if (abi == ABI_X86_64 ? arrives_on_x86_64(&route, view->size, in_c, is_result)
                          : arrives_anywhere(&route, view->size, in_c)) {
        return CLR_OK;
    }
    if (view->resized != NULL) {
        *out = blame_field(known->memory, view->resized);
    } else if (c_form_is_misaligned(in_c)) {
        *out = (mono_verdict){"it has a misaligned field", ", or drop Pack"};
    } else if (in_c.data_end == 0) {
        *out = (mono_verdict){"it is empty, so Mono gives it no register", ", or give it a field"};
    } else if (in_c.has_padding) {
        *out = (mono_verdict){"C needs padding for its gaps, and that changes its registers",
                              ", or fill the gaps with fields"};
    } else {
        *out = (mono_verdict){
            "it misplaces part of a fixed buffer, a union or a nested struct, and so chooses "
            "other registers than C does",
            ", or declare its numbers as fields of its own"};
    }
    return allocated(out->cause != NULL, error);
}
