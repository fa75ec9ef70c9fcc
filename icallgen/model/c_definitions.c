/* Writes the C definition of a struct or an enum, with assertions of its managed layout.
 *
 * A struct is written as plainly as its offsets allow: #pragma pack only if natural alignment
 * cannot give them, padding only for gaps that alignment does not leave, and unions only for
 * overlaps. */
#include <inttypes.h>
#include <stdlib.h>

#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"
#include "types/layout.h"

enum {
    INDENT = 4,
    NATIVE_BOOL_I1 = 0x03, /* ECMA-335 II.23.4. Each unsigned type follows its signed one. */
    NATIVE_CHAR_I2 = 0x05,
};

typedef struct {
    const icall_member *member;
    const char *name;
    uint32_t offset;
    uint32_t alignment; /* As C has it, before packing. */
    bool is_written;
} placed_member;

typedef struct {
    job *run;
    c_type *type;
    buffer *output;
    placed_member *members; /* By offset. */
    size_t count;
    uint32_t packing;
    uint32_t padding_count;
} struct_writer;

static int compare_places(const void *left, const void *right)
{
    const placed_member *a = left;
    const placed_member *b = right;

    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->member < b->member ? -1 : a->member > b->member;
}

/* Says whether marshalling, which Mono consults to assign registers, resizes the field. */
static bool is_resized_by_marshalling(const icall_member *member)
{
    const cli_field *field = member->field;
    const metadata *md = field->parent->module->md;
    const element_type element = member->value.element;

    if (member->value.indirection != 0 || (element != ELEMENT_BOOLEAN && element != ELEMENT_CHAR)) {
        return false;
    }

    const byte_span native = md_blob(md, COL_FIELD_MARSHAL_NativeType,
                                     md_find(md, COL_FIELD_MARSHAL_Parent, field->token));
    const uint8_t same_size = element == ELEMENT_BOOLEAN ? NATIVE_BOOL_I1 : NATIVE_CHAR_I2;
    if (native.size != 0) {
        return native.bytes[0] != same_size && native.bytes[0] != same_size + 1;
    }
    return element == ELEMENT_BOOLEAN ||
           (field->parent->flags & TYPE_ATTR_STRING_FORMAT_MASK) != TYPE_ATTR_UNICODE;
}

/* Defines the member's type if it must come first, and adds its traits to those of the holder. */
static clr_status place_member(struct_writer *state, size_t index)
{
    c_type *type = state->type;
    const icall_member *member = &type->layout->members.items[index];
    const icall_value value = member->value;
    const element_type storage = value.indirection != 0 ? ELEMENT_I : value.element;
    const uint32_t alignment = storage_layout(state->run->options.abi, storage).alignment;
    const c_type scalar = {.alignment = alignment,
                           .widest_scalar = alignment,
                           .has_float = storage == ELEMENT_R4 || storage == ELEMENT_R8,
                           .marshalled_field =
                               is_resized_by_marshalling(member) ? member->field : NULL};
    const c_type *held = &scalar;

    if (storage == ELEMENT_VALUETYPE) {
        TRY(c_define_type(state->run, job_type(state->run, value.layout)));
        held = job_type(state->run, value.layout);
    }
    state->members[index] = (placed_member){.member = member,
                                            .name = type->member_names[index],
                                            .offset = member->field->offset,
                                            .alignment = held->alignment};
    type->alignment = MAX_OF(type->alignment, held->alignment);
    type->widest_scalar = MAX_OF(type->widest_scalar, held->widest_scalar);
    type->has_float |= held->has_float;
    type->has_padding |= held->has_padding;
    type->is_misaligned |= held->is_misaligned || member->field->offset % held->widest_scalar != 0;
    if (type->marshalled_field == NULL) {
        type->marshalled_field = held->marshalled_field;
    }
    return CLR_OK;
}

/* Returns the largest packing under which C can give every member its offset. */
static uint32_t choose_packing(const struct_writer *state)
{
    const type_layout room = state->type->layout->type->layout;
    uint32_t packing = MIN_OF(state->type->alignment, room.alignment);

    while (room.size % packing != 0) {
        packing /= 2;
    }
    for (size_t i = 0; i < state->count; i++) {
        while (state->members[i].offset % MIN_OF(packing, state->members[i].alignment) != 0) {
            packing /= 2;
        }
    }
    return packing;
}

static void put_member(struct_writer *state, placed_member *placed, int depth)
{
    buffer_format(state->output, "%*s", depth * INDENT, "");
    c_put_type(state->output, state->run, placed->member->value);
    buffer_put_text(state->output, placed->name);
    if (placed->member->count != 0) {
        buffer_format(state->output, "[%u]", placed->member->count);
    }
    buffer_put_text(state->output, ";\n");
    placed->is_written = true;
}

/* Pads from end to offset, unless alignment alone leads there. */
static void put_padding(struct_writer *state, uint32_t end, uint32_t offset, uint32_t alignment,
                        int depth)
{
    if (align_up(end, MIN_OF(alignment, state->packing)) < offset) {
        buffer_format(state->output, "%*suint8_t clr_padding_%u[%u];\n", depth * INDENT, "",
                      state->padding_count++, offset - end);
        state->type->has_padding = true;
    }
}

/* The members that start at one offset, which an anonymous union holds if there are several. */
typedef struct {
    size_t after;
    uint32_t end;
    uint32_t alignment;
} member_group;

static member_group group_at(const struct_writer *state, size_t first)
{
    const uint32_t offset = state->members[first].offset;
    member_group group = {.after = first, .alignment = 1};
    uint32_t size = 0;

    for (; group.after < state->count && state->members[group.after].offset == offset;
         group.after++) {
        size = MAX_OF(size, state->members[group.after].member->size);
        group.alignment = MAX_OF(group.alignment, state->members[group.after].alignment);
    }
    group.end = offset + (uint32_t)align_up(size, MIN_OF(group.alignment, state->packing));
    return group;
}

static bool groups_overlap(const struct_writer *state)
{
    for (size_t i = 0; i < state->count;) {
        const member_group group = group_at(state, i);

        i = group.after;
        if (i < state->count && state->members[i].offset < group.end) {
            return true;
        }
    }
    return false;
}

/* Returns where the members end. */
static uint32_t put_groups(struct_writer *state)
{
    uint32_t end = 0;

    for (size_t i = 0; i < state->count;) {
        const member_group group = group_at(state, i);
        const bool is_union = group.after > i + 1;

        put_padding(state, end, state->members[i].offset, group.alignment, 1);
        buffer_put_text(state->output, is_union ? "    union {\n" : "");
        for (; i < group.after; i++) {
            put_member(state, &state->members[i], is_union ? 2 : 1);
        }
        buffer_put_text(state->output, is_union ? "    };\n" : "");
        end = group.end;
    }
    return end;
}

/* Writes a union of anonymous structs, each with members that do not overlap. C11 has those, and
 * every C++ compiler takes them as an extension. Returns where the members end. */
static uint32_t put_overlays(struct_writer *state)
{
    uint32_t furthest = 0;

    buffer_put_text(state->output, "    CLR_ICALL_ANONYMOUS union {\n");
    for (size_t first = 0; first < state->count; first++) {
        uint32_t end = 0;

        if (state->members[first].is_written) {
            continue;
        }
        buffer_put_text(state->output, "        CLR_ICALL_ANONYMOUS struct {\n");
        for (size_t i = first; i < state->count; i++) {
            placed_member *placed = &state->members[i];

            if (!placed->is_written && placed->offset >= end) {
                put_padding(state, end, placed->offset, placed->alignment, 3);
                put_member(state, placed, 3);
                end = placed->offset + placed->member->size;
            }
        }
        buffer_put_text(state->output, "        };\n");
        furthest = MAX_OF(furthest, end);
    }
    buffer_put_text(state->output, "    };\n");
    return (uint32_t)align_up(furthest, state->packing);
}

static void put_struct(struct_writer *state)
{
    const bool is_packed = state->packing < state->type->alignment;

    if (is_packed) {
        buffer_format(state->output, "#pragma pack(push, %u)\n", state->packing);
    }
    buffer_format(state->output, "struct %s {\n", state->type->name);

    const uint32_t end = groups_overlap(state) ? put_overlays(state) : put_groups(state);
    put_padding(state, end, state->type->layout->type->layout.size, state->packing, 1);
    buffer_put_text(state->output, is_packed ? "};\n#pragma pack(pop)\n" : "};\n");
}

/* Appends an assertion whose message is "subject claim". */
static void put_assertion(job *run, buffer *output, const char *condition, const char *subject,
                          const char *claim)
{
    buffer_format(output, "CLR_ICALL_ASSERT(%s, ", condition);
    c_put_string(output, job_format(run, "%s %s", subject, claim));
    buffer_put_text(output, ");\n");
}

/* A host's member must hold the same kind of number, since that decides its register. */
static void put_host_member_assertions(job *run, const c_type *type, const icall_member *member,
                                       const char *name, const char *subject, buffer *output)
{
    const icall_value value = member->value;
    const char *place = job_format(run, "((%s *)0)->%s", type->name, name);
    const bool is_float =
        value.indirection == 0 && (value.element == ELEMENT_R4 || value.element == ELEMENT_R8);

    put_assertion(run, output, job_format(run, "sizeof(%s) == %u", place, member->size), subject,
                  job_format(run, "takes %u bytes", member->size));
    if (icall_value_struct(value) == NULL) {
        put_assertion(run, output,
                      job_format(run, "%sCLR_ICALL_IS_FLOAT(%s%s)", is_float ? "" : "!", place,
                                 member->count != 0 ? "[0]" : ""),
                      subject, is_float ? "is floating-point" : "is not floating-point");
    }
}

static void put_assertions(job *run, const c_type *type, buffer *output)
{
    const icall_layout *layout = type->layout;
    const type_layout room = layout->type->layout;
    const type_binding *binding = type->binding;

    put_assertion(run, output, job_format(run, "sizeof(%s) == %u", type->name, room.size),
                  layout->name,
                  job_format(run, "takes %u bytes for --abi %s", room.size, run->options.abi_name));
    if (binding != NULL) {
        put_assertion(run, output, job_format(run, "CLR_ICALL_IS_PLAIN(%s)", type->name),
                      binding->host_name, "must be trivially copyable, with a standard layout");
        put_assertion(run, output,
                      job_format(run, "CLR_ICALL_ALIGNMENT(%s) <= %u", type->name, room.alignment),
                      layout->name, job_format(run, "is aligned to only %u bytes", room.alignment));
    }
    for (size_t i = 0; !layout->type->is_enum && i < layout->members.count; i++) {
        const icall_member *member = &layout->members.items[i];
        const char *name = binding != NULL && binding->members.count != 0
                               ? binding->members.items[i]
                               : type->member_names[i];
        const char *subject = job_format(run, "%s::%s", layout->name, member->field->name);

        put_assertion(
            run, output,
            job_format(run, "offsetof(%s, %s) == %u", type->name, name, member->field->offset),
            subject, job_format(run, "is at offset %u", member->field->offset));
        if (binding != NULL) {
            put_host_member_assertions(run, type, member, name, subject, output);
        }
    }
}

static clr_status define_struct(job *run, c_type *type, buffer *output)
{
    struct_writer state = {
        .run = run, .type = type, .output = output, .count = type->layout->members.count};

    state.members = ARENA_ARRAY(&run->memory, placed_member, state.count);
    TRY(allocated(state.members != NULL, &run->error));
    type->alignment = 1;
    type->widest_scalar = 1;
    for (size_t i = 0; i < state.count; i++) {
        TRY(place_member(&state, i));
    }
    qsort(state.members, state.count, sizeof *state.members, compare_places);
    state.packing = choose_packing(&state);
    put_struct(&state);
    type->alignment = state.packing;
    return CLR_OK;
}

/* An enumerator is an int in C11, so any other value is a macro. */
static void define_enum(const job *run, c_type *type, buffer *output)
{
    const icall_layout *layout = type->layout;
    const bool is_signed = element_is_signed(layout->type->storage);
    bool is_open = false;

    type->alignment = storage_layout(run->options.abi, layout->type->storage).alignment;
    type->widest_scalar = type->alignment;
    for (size_t i = 0; i < layout->members.count; i++) {
        const uint64_t bits = layout->members.items[i].constant;
        const int64_t value = (int64_t)bits;

        if (bits <= INT32_MAX || (is_signed && value < 0 && value > INT32_MIN)) {
            buffer_format(output, "%s    %s = %" PRId64, is_open ? ",\n" : "enum {\n",
                          type->member_names[i], value);
            is_open = true;
            continue;
        }
        buffer_format(output, "%s#define %s ((%s)", is_open ? "\n};\n" : "", type->member_names[i],
                      type->name);
        if (is_signed && value < 0) {
            buffer_format(output, "(-INT64_C(%" PRIu64 ") - 1))\n", ~bits);
        } else {
            buffer_format(output, "UINT64_C(0x%" PRIx64 "))\n", bits);
        }
        is_open = false;
    }
    buffer_put_text(output, is_open ? "\n};\n" : "");
}

clr_status c_define_type(job *run, c_type *type)
{
    const bool is_enum = type->layout->type->is_enum;
    buffer body = buffer_create(&run->memory);
    buffer output = buffer_create(&run->memory);

    if (type->definition != NULL) {
        return CLR_OK;
    }
    if (is_enum) {
        define_enum(run, type, &body);
    } else {
        TRY(define_struct(run, type, &body));
    }
    c_put_comment(&output,
                  job_format(run, "%s %s", is_enum ? "enum" : "struct", type->layout->name));
    buffer_format(&output, "\n#ifndef %s\n#define %s\n", type->guard, type->guard);
    if (type->binding == NULL) {
        buffer_put_span(&output, buffer_span(&body));
    }
    put_assertions(run, type, &output);
    buffer_put_text(&output, "#endif\n\n");
    type->definition = buffer_text(&output);
    return allocated(!body.failed && !output.failed &&
                         VECTOR_PUSH(&run->memory, &run->ordered_types, type),
                     &run->error);
}
