/* Protected regions: how they may nest, and how control may enter and leave them (ECMA-335
 * I.12.4.2.7 and I.12.4.2.8). */
#include <stdlib.h>

#include "verify/code/simulation.h"

static const char *const region_names[] = {
    [REGION_TRY] = "a try block",
    [REGION_CATCH] = "a catch handler",
    [REGION_FILTER] = "a filter",
    [REGION_FINALLY] = "a finally or fault handler",
};

static bool contains(const region *area, uint32_t offset)
{
    return area == NULL || (offset >= area->start && offset < area->end);
}

/* Outer regions come before those within them. */
static int compare_regions(const void *left, const void *right)
{
    const region *a = *(region *const *)left;
    const region *b = *(region *const *)right;

    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    if (a->end != b->end) {
        return a->end > b->end ? -1 : 1;
    }
    return a < b ? -1 : a > b;
}

static size_t list_regions(const il_body *body, region *regions)
{
    size_t count = 0;

    for (uint32_t i = 0; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];
        region *protected = &regions[count];

        regions[count++] = (region){
            .kind = REGION_TRY, .start = clause->try_start, .end = clause->try_end, .clause = i};
        if (clause->kind == CLAUSE_FILTER) {
            regions[count++] = (region){.kind = REGION_FILTER,
                                        .start = clause->filter_start,
                                        .end = clause->handler_start,
                                        .clause = i,
                                        .protected = protected};
        }
        regions[count++] =
            (region){.kind = clause->kind <= CLAUSE_FILTER ? REGION_CATCH : REGION_FINALLY,
                     .start = clause->handler_start,
                     .end = clause->handler_end,
                     .clause = i,
                     .protected = protected};
    }
    return count;
}

/* Places area within *open, the innermost region around the previous one's start. A try that
 * repeats an earlier one's range just points to that one. */
static clr_status nest(simulation *run, region *area, region **open)
{
    region *outer = *open;

    run->offset = area->start;
    while (outer != NULL && !contains(outer, area->start)) {
        outer = outer->parent;
    }
    if (area->end <= area->start) {
        return FAULT(run, REGION, "found nothing in %s, expected code", region_names[area->kind]);
    }

    const bool is_same = outer != NULL && outer->start == area->start && outer->end == area->end;
    if (is_same && outer->kind == REGION_TRY && area->kind == REGION_TRY) {
        area->protected = outer;
        return CLR_OK;
    }
    if (is_same || (outer != NULL && (area->end > outer->end || outer->kind == REGION_FILTER))) {
        return FAULT(run, REGION, "found %s that overlaps %s, expected them to be apart or nested",
                     region_names[area->kind], region_names[outer->kind]);
    }
    area->parent = outer;
    area->depth = outer != NULL ? outer->depth + 1 : 1;
    area->is_interleaved = area->kind >= REGION_FILTER || (outer != NULL && outer->is_interleaved);
    *open = area;
    return area->depth <= REGION_DEPTH_LIMIT
               ? CLR_OK
               : FAULT(run, LIMIT, "found regions nested more than %d deep", REGION_DEPTH_LIMIT);
}

static clr_status attach_handler(simulation *run, region *handler)
{
    region *protected = handler->protected;

    run->offset = handler->start;
    protected = protected->protected != NULL ? protected->protected : protected;
    if (handler->parent != protected->parent) {
        return FAULT(run, REGION, "found %s and its try block in different regions, expected one",
                     region_names[handler->kind]);
    }
    for (const region *outer = handler->parent; outer != NULL; outer = outer->parent) {
        if (outer->kind == REGION_TRY && outer->clause < handler->clause) {
            return FAULT(run, REGION, "found a clause after one that encloses it, expected before");
        }
    }
    handler->protected = protected;
    handler->handlers = protected->handlers;
    protected->handlers = handler;
    return CLR_OK;
}

static void place_blocks(simulation *run, region *const *order, size_t count)
{
    const region *open = NULL;
    size_t next = 0;

    for (uint32_t i = 0; i < run->block_count; i++) {
        block *piece = &run->blocks[i];

        while (!contains(open, piece->start)) {
            open = open->parent;
        }
        for (; next < count && order[next]->start == piece->start; next++) {
            open = order[next]->depth != 0 ? order[next] : open;
        }
        piece->within = open;
    }
}

clr_status find_regions(simulation *run)
{
    const size_t capacity = (size_t)run->body.clause_count * 3;
    region *open = NULL;

    if (capacity == 0) {
        return CLR_OK;
    }

    region *regions = ARENA_ARRAY(&run->memory, region, capacity);
    region **order = ARENA_ARRAY(&run->memory, region *, capacity);
    TRY(allocated(regions != NULL && order != NULL, run->error));

    const size_t count = list_regions(&run->body, regions);
    for (size_t i = 0; i < count; i++) {
        order[i] = &regions[i];
    }
    qsort(order, count, sizeof *order, compare_regions);
    for (size_t i = 0; i < count; i++) {
        TRY(nest(run, order[i], &open));
    }
    for (size_t i = 0; i < count; i++) {
        if (regions[i].kind != REGION_TRY) {
            TRY(attach_handler(run, &regions[i]));
        }
    }
    place_blocks(run, order, count);
    return CLR_OK;
}

clr_status check_transfer(simulation *run, const region *from, const block *to, bool is_leave)
{
    const region *resumed = NULL;

    for (; !contains(from, to->start); from = from->parent) {
        if (!is_leave || from->kind >= REGION_FILTER) {
            return FAULT(run, REGION, "found control passing out of %s to IL_%04x, expected %s",
                         region_names[from->kind], to->start,
                         from->kind == REGION_FILTER    ? "endfilter"
                         : from->kind == REGION_FINALLY ? "endfinally"
                                                        : "leave");
        }
        resumed = from->protected; /* A catch handler may leave to anywhere in its try block. */
    }
    for (const region *entered = to->within; entered != from; entered = entered->parent) {
        if (entered->kind != REGION_TRY || (entered->start != to->start && entered != resumed)) {
            return FAULT(run, REGION, "found control passing into %s at IL_%04x, expected %s",
                         region_names[entered->kind], to->start,
                         entered->kind == REGION_TRY ? "it to enter at the start"
                                                     : "only an exception to enter");
        }
    }
    if (to->within != NULL && to->within->kind == REGION_TRY && to->within->start == to->start &&
        run->state.depth != 0) {
        return FAULT(run, REGION, "found %u on the stack at the start of a try block, expected 0",
                     run->state.depth);
    }
    return CLR_OK;
}
