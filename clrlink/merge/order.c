/* A depth-first walk over the references between inputs. A cycle is cut where the walk meets it. */
#include "merge/order.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    link_input *input;
    uint32_t next_reference;
} walk_frame;

typedef struct {
    linker *link;
    link_input **order;
    size_t count;
    bool *is_seen; /* By input's number. */
    VECTOR(walk_frame) stack;
} dependency_walk;

static void enter(dependency_walk *walk, link_input *input)
{
    if (input != NULL && !walk->is_seen[input->number]) {
        walk->is_seen[input->number] = true;
        LINK_PUSH(walk->link, &walk->stack, (walk_frame){input, 1});
    }
}

static link_input *referenced(linker *link, const link_input *input, uint32_t row)
{
    return link_find_any_case(link, &link->merge.merged_assemblies,
                              md_string(input->md, COL_ASSEMBLY_REF_Name, row));
}

static void visit(dependency_walk *walk, link_input *root)
{
    enter(walk, root);
    while (walk->stack.count != 0) {
        walk_frame *frame = &walk->stack.items[walk->stack.count - 1];

        if (frame->next_reference <= md_row_count(frame->input->md, TABLE_ASSEMBLY_REF)) {
            enter(walk, referenced(walk->link, frame->input, frame->next_reference++));
        } else {
            walk->order[walk->count++] = frame->input;
            walk->stack.count--;
        }
    }
}

static int compare_libraries_first(const void *first, const void *second)
{
    const link_input *a = *(link_input *const *)first;
    const link_input *b = *(link_input *const *)second;

    if (a->unit != 0 && b->unit != 0) {
        return strcasecmp(a->assembly_names.items[0], b->assembly_names.items[0]);
    }
    if (a->unit != b->unit) {
        return a->unit != 0 ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

link_input **inputs_in_dependency_order(linker *link)
{
    const size_t count = link->managed_inputs.count;
    link_input **roots = link_checked(
        link, arena_copy(link->memory, link->managed_inputs.items, count * sizeof *roots));
    dependency_walk walk = {.link = link,
                            .order = LINK_ARRAY(link, link_input *, count),
                            .is_seen = LINK_ARRAY(link, bool, link->inputs.count + 1)};
    const link_input *primary = link->primary;

    /* A compiler lists references in the order of their first use, which is the nearest that a
     * linker can come to the order in which a program would load them. */
    if (primary != NULL) {
        walk.is_seen[primary->number] = true;
        for (uint32_t row = 1; row <= md_row_count(primary->md, TABLE_ASSEMBLY_REF); row++) {
            visit(&walk, referenced(link, primary, row));
        }
        walk.is_seen[primary->number] = false;
    }
    qsort(roots, count, sizeof *roots, compare_libraries_first);
    for (size_t i = 0; i < count; i++) {
        visit(&walk, roots[i]);
    }
    return walk.order;
}
