/* Finds which blocks have room. A dead object costs nothing by itself: its cell is free as soon as
 * its mark has no colour, so sweeping reads only the marks. */
#include "heap/state.h"

enum {
    WORK_PER_BLOCK = 96,
    LEAST_USEFUL_ROOM = BLOCK_SIZE / 8,
};

#define EACH_BYTE UINT64_C(0x0101010101010101)

static size_t sweep_cursor;

static uint8_t white(void)
{
    return heap.black ^ HEAP_COLOURS;
}

static bool is_unswept(const block *holder)
{
    return holder->swept_in != heap.cycle;
}

static void set_old_size(block *holder, size_t size)
{
    heap.old_size += size - holder->old_size;
    holder->old_size = size;
}

/* Returns the size of a block's cells that have either colour. */
static size_t coloured_size(const block *holder)
{
    const uint64_t *marks = (const uint64_t *)mark_of(block_memory(holder));
    uint64_t lanes = 0; /* A count in each byte, which cannot pass 128. */
    size_t count = 0;

    for (size_t i = 0; i < MARKS_PER_BLOCK / sizeof *marks; i++) {
        lanes += (marks[i] | marks[i] >> 1) & EACH_BYTE;
    }
    for (; lanes != 0; lanes >>= 8) {
        count += (size_t)(lanes & UINT8_MAX);
    }
    return count * (size_t)holder->cell_size;
}

/* Counts a block's old cells, after freeing the white ones if their sweep is due. */
static void count_cells(block *holder)
{
    size_t size = coloured_size(holder);

    if (is_unswept(holder)) {
        uint64_t *marks = (uint64_t *)mark_of(block_memory(holder));
        const uint64_t dead = EACH_BYTE * white();

        for (size_t i = 0; i < MARKS_PER_BLOCK / sizeof *marks; i++) {
            marks[i] &= ~dead;
        }
        holder->swept_in = heap.cycle;
        heap.freed_size += size;
        size = coloured_size(holder);
        heap.freed_size -= size;
    }
    set_old_size(holder, size);
}

/* For a block that no thread is filling. */
static void sort_cells(block *holder)
{
    holder->young_from = holder->young_to = holder->batch_from = 0;
    count_cells(holder);
    if (holder->old_size == 0) {
        space_give_back(holder, 1);
    } else if ((size_t)(BLOCK_SIZE - BLOCK_SIZE % holder->cell_size) - holder->old_size >=
               LEAST_USEFUL_ROOM) {
        holder->next = heap.partial[holder->size_class];
        heap.partial[holder->size_class] = holder;
    }
}

static void sort_large(block *first, work_budget *work)
{
    uint8_t *mark = mark_of(block_memory(first));

    if (is_unswept(first)) {
        *mark &= (uint8_t)~white();
        first->swept_in = heap.cycle;
    }
    first->young_to = 0;
    heap.freed_size += *mark == 0 ? first->old_size : 0;
    set_old_size(first, *mark != 0 ? first->large_size : 0);
    if (*mark == 0) {
        work->done += first->span;
        space_give_back(first, first->span);
    }
}

/* A thread may have been stopped half way through taking a cell, so it keeps its block and its
 * list. The dead objects in that batch lose their layouts, so that no stale pointer revives them.
 */
static void settle_current(block *current)
{
    uint8_t *start = block_memory(current);

    assert(current->batch_from <= current->young_to);
    count_cells(current);
    current->young_from = current->batch_from;
    for (size_t offset = current->young_from; offset < current->young_to;
         offset += current->cell_size) {
        if (*mark_of(start + offset) == 0 && has_layout(start + offset)) {
            *(void **)(start + offset) = NULL;
        }
    }
}

void block_release(block *finished)
{
    finished->is_current = false;
    finished->next = heap.filled;
    heap.filled = finished;
}

void sweep_young(work_budget *work)
{
    block *next = heap.filled;

    heap.filled = NULL;
    while (next != NULL) {
        block *holder = next;

        next = holder->next;
        work->done += WORK_PER_BLOCK;
        if (holder->kind == BLOCK_CELLS) {
            sort_cells(holder);
        } else if (layout_of(block_memory(holder)) != NULL) {
            sort_large(holder, work);
        } else {
            block_release(holder); /* Its thread is still clearing it. */
        }
    }
    for (heap_thread *thread = heap.threads; thread != NULL; thread = thread->next) {
        for (uint32_t i = 0; thread->has_run && i < CLASS_COUNT; i++) {
            if (thread->blocks[i] != NULL) {
                settle_current(thread->blocks[i]);
                work->done += WORK_PER_BLOCK;
            }
        }
        thread->listed_size = 0;
        thread->has_run = thread->state != THREAD_HELD;
    }
}

/* The sweep puts each block with room back on its list. */
void sweep_begin(void)
{
    heap.cycle++;
    sweep_cursor = 0;
    memset(heap.partial, 0, sizeof heap.partial);
}

bool sweep_old(work_budget *work)
{
    while (sweep_cursor < heap.frontier && work_continues(work, 1)) {
        block *holder = &heap.blocks[sweep_cursor];

        sweep_cursor += holder->kind == BLOCK_LARGE ? holder->span : 1;
        if (!is_unswept(holder) || holder->kind == BLOCK_FREE || holder->kind == BLOCK_LARGE_REST) {
            continue;
        }
        work->done += WORK_PER_BLOCK;
        if (holder->kind == BLOCK_CELLS) {
            (holder->is_current ? settle_current : sort_cells)(holder);
        } else if (layout_of(block_memory(holder)) != NULL) {
            sort_large(holder, work);
        } else {
            holder->swept_in = heap.cycle;
        }
    }
    return sweep_cursor >= heap.frontier;
}
