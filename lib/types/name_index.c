/* An index is a type's members, sorted by name and then by position. */
#include "types/name_index.h"

#include <stdlib.h>

enum {
    SMALLEST_INDEXED_COUNT = 512 /* Below this, sorting would cost start-up more than it saves. */
};

typedef struct {
    const char *name;
    uint32_t position;
} named_member;

struct name_index {
    VECTOR(named_member) members[NAME_KIND_COUNT];
};

/* Steps through a type's members of one kind. */
typedef struct {
    const metadata *md;
    name_kind kind;
    row_list list;
    row_search overrides;
    uint32_t next;
} member_walk;

static member_walk walk_from(const cli_type *type, name_kind kind, uint32_t start)
{
    member_walk walk = {.md = type->module->md, .kind = kind, .next = start};

    if (kind == NAMES_OF_OVERRIDDEN) {
        walk.overrides = md_search(walk.md, COL_METHOD_IMPL_Class, type->token);
        walk.overrides.next_row = MAX_OF(walk.overrides.next_row, start);
    } else {
        walk.list = md_list(
            walk.md, kind == NAMES_OF_FIELDS ? COL_TYPE_DEF_FieldList : COL_TYPE_DEF_MethodList,
            type->token);
    }
    return walk;
}

static bool take_member(member_walk *walk, named_member *out)
{
    const metadata *md = walk->md;

    if (walk->kind == NAMES_OF_OVERRIDDEN) {
        const md_token row = md_search_next(&walk->overrides);

        *out = (named_member){md_name(md, md_reference(md, COL_METHOD_IMPL_MethodDeclaration, row)),
                              token_row(row)};
        return row != 0;
    }
    if (walk->next >= walk->list.count) {
        return false;
    }
    out->name = md_string(md, walk->kind == NAMES_OF_FIELDS ? COL_FIELD_Name : COL_METHOD_DEF_Name,
                          md_list_at(md, walk->list, walk->next));
    out->position = walk->next++;
    return true;
}

static int compare_members(const void *first, const void *second)
{
    const named_member *a = first;
    const named_member *b = second;
    const int by_name = strcmp(a->name, b->name);

    return by_name != 0 ? by_name : (a->position > b->position) - (a->position < b->position);
}

clr_status type_index_names(cli_type *type, clr_error *error)
{
    arena *memory = &type->system->memory;
    named_member member;

    if (walk_from(type, NAMES_OF_FIELDS, 0).list.count < SMALLEST_INDEXED_COUNT &&
        walk_from(type, NAMES_OF_METHODS, 0).list.count < SMALLEST_INDEXED_COUNT) {
        return CLR_OK;
    }

    name_index *index = ARENA_NEW(memory, name_index);
    TRY(allocated(index != NULL, error));
    for (name_kind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        for (member_walk walk = walk_from(type, kind, 0); take_member(&walk, &member);) {
            TRY(allocated(VECTOR_PUSH(memory, &index->members[kind], member), error));
        }
        if (index->members[kind].count > 1) {
            qsort(index->members[kind].items, index->members[kind].count, sizeof member,
                  compare_members);
        }
    }
    type->names = index;
    return CLR_OK;
}

static uint32_t search_index(const named_member *members, size_t count, named_member wanted)
{
    size_t low = 0;
    size_t high = count;

    while (low < high) {
        const size_t middle = low + (high - low) / 2;

        if (compare_members(&members[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && strcmp(members[low].name, wanted.name) == 0 ? members[low].position
                                                                      : UINT32_MAX;
}

uint32_t type_next_named(const cli_type *type, name_kind kind, const char *name, uint32_t start)
{
    const name_index *index = type->definition->names;
    named_member member;

    if (token_table(type->token) != TABLE_TYPE_DEF) {
        return UINT32_MAX;
    }
    if (index != NULL) {
        return search_index(index->members[kind].items, index->members[kind].count,
                            (named_member){name, start});
    }
    for (member_walk walk = walk_from(type, kind, start); take_member(&walk, &member);) {
        if (member.name[0] == name[0] && strcmp(member.name, name) == 0) {
            return member.position;
        }
    }
    return UINT32_MAX;
}
