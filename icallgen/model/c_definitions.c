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
    INDENT = 4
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

/* Defines the member's type if it must come first, and adds its traits to those of the holder. */
static clr_status place_member(struct_writer *state, size_t index)
{
    c_type *type = state->type;
    const icall_member *member = &type->layout->members.items[index];
    const icall_value value = member->value;
    const element_type storage = value.indirection != 0 ? ELEMENT_I : value.element;
    const type_layout room = storage_layout(state->run->system.abi, storage);
    const c_type scalar = {
        .alignment = room.alignment,
        .form = c_form_of_scalar(room.size, storage == ELEMENT_R4 || storage == ELEMENT_R8)};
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
    c_form_add(&type->form, held->form, member->field->offset, MAX_OF(member->count, 1));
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
    for (int i = 0; i < depth; i++) {
        buffer_put_text(state->output, "    ");
    }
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
        c_form_add(&state->type->form, c_form_of_padding(), end, offset - end);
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

static clr_status place_members(struct_writer *state)
{
    c_type *type = state->type;

    state->members = ARENA_ARRAY(&state->run->memory, placed_member, state->count);
    TRY(allocated(state->members != NULL, &state->run->error));
    type->alignment = 1;
    type->form = (c_form){.size = type->layout->type->layout.size};
    for (size_t i = 0; i < state->count; i++) {
        TRY(place_member(state, i));
    }
    qsort(state->members, state->count, sizeof *state->members, compare_places);
    state->packing = choose_packing(state);
    return CLR_OK;
}

/* An enumerator is an int in C11, so any other value is a macro. */
static void define_enum(const job *run, c_type *type, buffer *output)
{
    const icall_layout *layout = type->layout;
    const bool is_signed = element_is_signed(layout->type->storage);
    bool is_open = false;

    type->alignment = storage_layout(run->system.abi, layout->type->storage).alignment;
    type->form = c_form_of_scalar(layout->type->layout.size, false);
    for (size_t i = 0; i < layout->members.count; i++) {
        const uint64_t bits = layout->members.items[i].constant;
        const int64_t value = (int64_t)bits;

        if (bits <= INT32_MAX || (is_signed && value < 0 && value > INT32_MIN)) {
            PUT_TEXTS(output, is_open ? ",\n    " : "enum {\n    ", type->member_names[i],
                      value < 0 ? " = -" : " = ");
            buffer_put_number(output, value < 0 ? 0 - bits : bits, 10, 0);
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
    buffer *output = &run->definition_text;
    struct_writer state = {
        .run = run, .type = type, .output = output, .count = type->layout->members.count};

    if (type->definition != NULL) {
        return CLR_OK;
    }

    /* This defines the types within it, so it comes before anything is written. */
    TRY(is_enum ? CLR_OK : place_members(&state));
    output->memory = &run->memory;
    PUT_TEXTS(&run->scratch, is_enum ? "enum " : "struct ", type->layout->name);
    c_put_comment(output, job_borrow(run));
    PUT_TEXTS(output, "\n#ifndef ", type->guard, "\n#define ", type->guard, "\n");

    const size_t start = output->size;
    if (is_enum) {
        define_enum(run, type, output);
    } else {
        put_struct(&state);
        type->alignment = state.packing;
    }
    output->size = type->binding != NULL ? start : output->size; /* The host has defined it. */
    c_put_assertions(run, type, output);
    buffer_put_text(output, "#endif\n\n");
    type->definition = job_keep(run, output);
    return allocated(VECTOR_PUSH(&run->memory, &run->ordered_types, type), &run->error);
}
