/* The phases of one generation's collection, and what they do with weak cells. */
#include "heap/state.h"

enum {
    WORK_PER_CELL = 4,
};

static void add_cell(weak_cell **list, weak_cell *cell)
{
    cell->next = *list;
    *list = cell;
}

static weak_cell *take_cell(weak_cell **list)
{
    weak_cell *cell = *list;

    *list = cell->next;
    cell->next = NULL;
    return cell;
}

void trace_meet_weak_cell(generation age, weak_cell *cell)
{
    tracer *trace = &heap.tracers[age];

    if (!is_unreached(age, cell->key)) {
        /* A young cell with a white key is not on the cycle's lists, so it holds its key until the
         * next cycle. */
        mark_object(cell->key);
        mark_object(cell->value);
    } else if (cell->value != NULL) {
        add_cell(&trace->waiting, cell);
    } else if (cell->tracks_resurrection) {
        add_cell(&trace->long_cells, cell);
    }
}

/* Marks until nothing is gray and no cell has a marked key and an unmarked value. Each round takes
 * the cells in the opposite order, and marks from one before it looks at the next, so that a chain
 * of them needs few rounds. */
static bool mark_all(generation age, work_budget *work)
{
    tracer *trace = &heap.tracers[age];

    while (mark_drain(age, work) && work_continues(work, WORK_PER_CELL)) {
        if (finalizers_mark_next(age)) {
            continue;
        }
        if (trace->waiting != NULL) {
            weak_cell *cell = take_cell(&trace->waiting);

            if (is_unreached(age, cell->key)) {
                add_cell(&trace->examined, cell);
            } else {
                mark_object(cell->value);
            }
        } else if (trace->examined != NULL && trace->scanned_count != trace->scanned_before_round) {
            trace->waiting = trace->examined;
            trace->examined = NULL;
            trace->scanned_before_round = trace->scanned_count;
        } else {
            return true;
        }
    }
    return false;
}

/* Empties a list. The cells that keep their keys go on the list kept, which may be NULL. */
static bool clear_cells(generation age, weak_cell **list, weak_cell **kept, work_budget *work)
{
    while (*list != NULL && work_continues(work, WORK_PER_CELL)) {
        weak_cell *cell = take_cell(list);

        if (is_unreached(age, cell->key)) {
            cell->key = NULL;
            cell->value = NULL;
        } else if (kept != NULL) {
            add_cell(kept, cell);
        }
    }
    return *list == NULL;
}

static bool keep_living_cells(generation age, work_budget *work)
{
    tracer *trace = &heap.tracers[age];

    while (trace->checked_cells != NULL && work_continues(work, WORK_PER_CELL)) {
        weak_cell *cell = take_cell(&trace->checked_cells);

        if (!is_unreached(age, cell)) {
            add_cell(&heap.tracers[GENERATION_OLD].short_cells, cell);
        }
    }
    return trace->checked_cells == NULL;
}

/* Says whether the current phase is over. */
static bool run_phase(generation age, work_budget *work)
{
    tracer *trace = &heap.tracers[age];

    switch (trace->phase) {
    case PHASE_MARK:
    case PHASE_REVIVE:
        return mark_all(age, work);
    case PHASE_CLEAR_SHORT:
        return clear_cells(age, &trace->short_cells, &trace->checked_cells, work);
    case PHASE_SEPARATE:
        return finalizers_separate(age, work);
    default:
        assert(trace->phase == PHASE_CLEAR_LONG);
        return keep_living_cells(age, work) && clear_cells(age, &trace->long_cells, NULL, work) &&
               clear_cells(age, &trace->examined, NULL, work);
    }
}

void trace_advance(generation age, work_budget *work)
{
    tracer *trace = &heap.tracers[age];

    while (trace->phase != PHASE_SWEEP && run_phase(age, work)) {
        if (trace->phase == PHASE_MARK) {
            trace->unseparated = trace->finalizable;
            trace->finalizable = NULL;
        } else if (trace->phase == PHASE_REVIVE) {
            assert(age == GENERATION_YOUNG || heap.stress_interval == 0 ||
                   heap_is_closed(heap.black));
            finalizers_publish(age);
            exposed_drop_dead(age);
        }
        trace->phase++;
    }
}

void heap_weak_set(weak_cell *cell, void *key, void *value, bool tracks_resurrection)
{
    assert(value == NULL || tracks_resurrection);
    heap_lock();
    cell->key = key;
    cell->value = value;
    cell->tracks_resurrection = tracks_resurrection;
    if (!tracks_resurrection) {
        add_cell(&heap.tracers[heap_is_young(cell) ? GENERATION_YOUNG : GENERATION_OLD].short_cells,
                 cell);
    }
    heap_unlock();
}

/* Cells are cleared a few at a time, but must all seem to be cleared at once. */
void *heap_weak_get(const weak_cell *cell, void **value)
{
    heap_lock();

    const trace_phase phase = heap.tracers[GENERATION_OLD].phase;
    const bool is_due =
        phase == PHASE_CLEAR_LONG || (phase == PHASE_CLEAR_SHORT && !cell->tracks_resurrection);
    const bool is_dead = is_due && is_unreached(GENERATION_OLD, cell->key) &&
                         !is_unreached(GENERATION_YOUNG, cell->key);
    void *key = is_dead ? NULL : cell->key;
    if (value != NULL) {
        *value = is_dead ? NULL : cell->value;
    }
    heap_unlock();
    return key;
}
