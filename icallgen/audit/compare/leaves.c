/* Flattens records, so that two compare equal however their fields are grouped. */
#include <stdlib.h>

#include "icallgen/audit/compare/compare.h"

enum {
    LEAF_LIMIT = 4096, /* Past this, the rest of a record is compared only by its size. */
    EXPANDED_ITEM_LIMIT =
        16, /* The items of an array of structs that are compared; the rest are alike. */
    RECORD_DEPTH_LIMIT = 64,
};

typedef struct {
    audit *run;
    record_leaves *leaves;
    uint32_t depth;
} flattener;

static void add_shape(flattener state, const shape *type, const char *path, uint64_t offset);

bool shape_is_union(const shape *record)
{
    size_t at_start = 0;

    for (size_t i = 0; i < record->members.count; i++) {
        const shape_member *member = &record->members.items[i];

        at_start += member->offset == 0 && member->bits_size == 0 && member->type->size != 0 &&
                    !(member->type->kind == SHAPE_RECORD && member->type->members.count == 0);
    }
    return at_start > 1 && at_start == record->members.count;
}

static void add_bytes(flattener state, const char *path, uint64_t offset, uint64_t size)
{
    AUDIT_PUSH(state.run, &state.leaves->list,
               (leaf){.path = path, .offset = offset, .size = size});
}

static void add_array(flattener state, const shape *array, const char *path, uint64_t offset)
{
    const shape *item = array->target;

    while (item->kind == SHAPE_ARRAY) {
        item = item->target;
    }
    if (array->size == 0 || item->size == 0) {
        state.leaves->is_open_ended = true;
    } else if (item->kind != SHAPE_RECORD && item->kind != SHAPE_UNKNOWN) {
        AUDIT_PUSH(state.run, &state.leaves->list,
                   (leaf){.type = item,
                          .path = path,
                          .offset = offset,
                          .size = array->size,
                          .is_array = true});
    } else {
        const uint64_t count = MIN_OF(array->size / item->size, EXPANDED_ITEM_LIMIT);

        for (uint64_t i = 0; i < count; i++) {
            add_shape(state, item, audit_format(state.run, "%s[%u]", path, (uint32_t)i),
                      offset + i * item->size);
        }
        if (count * item->size < array->size) {
            add_bytes(state, path, offset + count * item->size, array->size - count * item->size);
        }
    }
}

/* Returns the longest member of a union whose numbers are all of one kind, as in a vector that is
 * also a colour. NULL for any other union. */
static const shape_member *uniform_alternative(audit *run, const shape *record)
{
    const shape_member *longest = &record->members.items[0];
    const shape *first = NULL;

    for (size_t i = 0; i < record->members.count; i++) {
        const shape_member *member = &record->members.items[i];
        const record_leaves *inner = leaves_of(run, member->type);

        longest = member->type->size > longest->type->size ? member : longest;
        for (size_t j = 0; j < inner->list.count; j++) {
            const shape *type = inner->list.items[j].type;

            first = first != NULL ? first : type;
            if (type == NULL || type->kind == SHAPE_POINTER || type->kind != first->kind ||
                type->size != first->size || type->members.count != 0) {
                return NULL;
            }
        }
    }
    return longest;
}

static const char *path_to(audit *run, const char *path, const char *name)
{
    return path[0] == '\0' ? name : name[0] == '\0' ? path : audit_format(run, "%s.%s", path, name);
}

static void add_record(flattener state, const shape *record, const char *path, uint64_t offset)
{
    state.leaves->is_nontrivial |= record->is_nontrivial;
    state.leaves->is_partial |= record->is_partial;
    if (record->place.file != NULL && shape_is_union(record)) {
        const shape_member *chosen = uniform_alternative(state.run, record);

        if (chosen != NULL) {
            add_shape(state, chosen->type, path_to(state.run, path, chosen->name), offset);
        } else {
            add_bytes(state, path[0] != '\0' ? path : "a union", offset, record->size);
        }
        return;
    }
    for (size_t i = 0; i < record->members.count; i++) {
        const shape_member *member = &record->members.items[i];

        if (member->bits_size != 0) {
            add_bytes(state, path_to(state.run, path, member->name), offset + member->offset,
                      member->bits_size);
        } else {
            add_shape(state, member->type, path_to(state.run, path, member->name),
                      offset + member->offset);
        }
    }
}

static void add_shape(flattener state, const shape *type, const char *path, uint64_t offset)
{
    if (type->kind == SHAPE_UNKNOWN || ++state.depth > RECORD_DEPTH_LIMIT ||
        ++state.leaves->steps > LEAF_LIMIT) {
        state.leaves->unchecked = type->kind == SHAPE_UNKNOWN
                                      ? type->reason
                                      : "a struct has too many fields to compare them all";
        add_bytes(state, path, offset, type->size);
    } else if (type->kind == SHAPE_ARRAY) {
        add_array(state, type, path, offset);
    } else if (type->kind == SHAPE_RECORD) {
        add_record(state, type, path, offset);
    } else {
        AUDIT_PUSH(state.run, &state.leaves->list,
                   (leaf){.type = type, .path = path, .offset = offset, .size = type->size});
    }
}

static int compare_offsets(const void *left, const void *right)
{
    const leaf *a = left;
    const leaf *b = right;

    return a->offset != b->offset ? (a->offset < b->offset ? -1 : 1) : strcmp(a->path, b->path);
}

const record_leaves *leaves_of(audit *run, const shape *record)
{
    if (record->leaves != NULL) {
        return record->leaves;
    }

    record_leaves *leaves = AUDIT_NEW(run, record_leaves);
    add_shape((flattener){run, leaves, 0}, record, "", 0);
    if (leaves->list.count != 0) {
        qsort(leaves->list.items, leaves->list.count, sizeof(leaf), compare_offsets);
    }
    for (size_t i = 1, furthest = 0; i < leaves->list.count; i++) {
        leaf *reaching = &leaves->list.items[furthest];
        leaf *next = &leaves->list.items[i];

        if (next->offset < reaching->offset + reaching->size) {
            reaching->is_shared = next->is_shared = true;
        }
        furthest = next->offset + next->size > reaching->offset + reaching->size ? i : furthest;
    }
    ((shape *)record)->leaves = leaves;
    return leaves;
}

const shape *unwrapped(audit *run, const shape *type)
{
    if (type->kind != SHAPE_RECORD || type->is_incomplete || shape_is_object(type) ||
        type->size > sizeof(uint64_t)) {
        return type;
    }

    const record_leaves *leaves = leaves_of(run, type);
    const shape *only = leaves->list.count == 1 ? leaves->list.items[0].type : NULL;
    return only != NULL && only->size == type->size ? only : type;
}

static c_form form_within(const shape *type, uint32_t *steps)
{
    c_form form = {.size = (uint32_t)MIN_OF(type->size, UINT32_MAX)};

    if (type->size > REGISTER_STRUCT_LIMIT || ++*steps > LEAF_LIMIT) {
        form.data_end = form.size;
    } else if (type->kind == SHAPE_ARRAY) {
        c_form_add(&form, form_within(type->target, steps), 0, (uint32_t)type->count);
    } else if (type->kind != SHAPE_RECORD) {
        form = c_form_of_scalar(form.size, type->kind == SHAPE_FLOAT);
    }
    for (size_t i = 0; type->kind == SHAPE_RECORD && type->size <= REGISTER_STRUCT_LIMIT &&
                       *steps <= LEAF_LIMIT && i < type->members.count;
         i++) {
        const shape_member *member = &type->members.items[i];

        c_form_add(&form,
                   member->bits_size != 0 ? c_form_of_scalar(1, false)
                                          : form_within(member->type, steps),
                   (uint32_t)member->offset, MAX_OF(member->bits_size, 1));
    }
    return form;
}

c_form form_of(const shape *type)
{
    uint32_t steps = 0;

    return form_within(type, &steps);
}
