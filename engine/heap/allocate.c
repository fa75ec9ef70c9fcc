/* Hands memory to threads. A thread fills one block for each size of cell, and puts its free cells
 * on a list a batch at a time, so that they are still in the processor's cache when they are used.
 */
#include "heap/state.h"

enum {
    BATCH_SIZE = 4096,

    /* A larger object that holds references is old from the start, so that no step has to read the
     * whole of it. */
    LARGEST_YOUNG_WITH_REFERENCES = 256 << 10,
};

static const heap_layout ownerless_layouts[2] = {
    {.kind = LAYOUT_FIELDS},
    {.kind = LAYOUT_WORDS, .first_element = HEAP_RAW_OFFSET, .element_size = sizeof(void *)},
};

static uint32_t class_for(size_t size)
{
    const size_t granules = (size + HEAP_GRANULE - 1) / HEAP_GRANULE;

    return (uint32_t)(size <= HEAP_SMALL_LIMIT
                          ? granules
                          : HEAP_LIST_COUNT + BLOCK_SIZE / HEAP_GRANULE / granules);
}

static uint32_t cell_size_of(uint32_t size_class)
{
    return size_class < HEAP_LIST_COUNT
               ? MAX_OF(size_class * HEAP_GRANULE, (uint32_t)SMALLEST_CELL)
               : BLOCK_SIZE / HEAP_GRANULE / (size_class - HEAP_LIST_COUNT) * HEAP_GRANULE;
}

static void **list_for(heap_mutator *mutator, uint32_t size_class)
{
    return size_class < HEAP_LIST_COUNT
               ? &mutator->free_lists[size_class]
               : &mutator->owner->larger_lists[size_class - HEAP_LIST_COUNT];
}

size_t unused_size(const heap_mutator *mutator)
{
    size_t size = 0;

    for (uint32_t size_class = 0; size_class < CLASS_COUNT; size_class++) {
        for (void **cell = *list_for((heap_mutator *)mutator, size_class); cell != NULL;
             cell = *cell) {
            size += cell_size_of(size_class);
        }
    }
    return size;
}

uint64_t heap_allocated_by(const heap_mutator *mutator)
{
    return mutator->owner->handed_size - unused_size(mutator);
}

static void count_handed(heap_thread *thread, size_t size)
{
    thread->handed_size += size;
    atomic_fetch_add_explicit(&heap.young_size, size, memory_order_relaxed);
}

/* Zeroes a run of free cells, and appends them to a list. Returns the list's new last link. */
static void **link_run(void **link, uint8_t *start, const uint8_t *end, size_t cell_size)
{
    memset(start, 0, (size_t)(end - start));
    for (uint8_t *cell = start; cell != end; cell += cell_size) {
        *link = cell;
        link = (void **)cell;
    }
    return link;
}

/* Puts the free cells of the block's next batch on the list, which is empty. It may find none. */
static void list_batch(heap_thread *thread, block *source, void **list)
{
    const size_t size = source->cell_size;
    const size_t room = (BLOCK_SIZE - source->young_to) / size;
    uint8_t *cell = block_memory(source) + source->young_to;
    const uint8_t *end = cell + MIN_OF(room, MAX_OF(BATCH_SIZE / size, (size_t)1)) * size;
    size_t listed = 0;

    while (cell != end) {
        uint8_t *run = cell;

        if (source->old_size == 0) {
            cell = (uint8_t *)end;
        }
        while (cell != end && read_mark(cell) == 0) {
            cell += size;
        }
        if (cell != run) {
            list = link_run(list, run, cell, size);
            listed += (size_t)(cell - run);
        }
        while (cell != end && read_mark(cell) != 0) {
            cell += size;
        }
    }
    source->batch_from = source->young_to;
    source->young_to = (uint16_t)(end - block_memory(source));
    thread->listed_size += listed;
    count_handed(thread, listed);
}

/* Takes blocks, after a full collection if there are none to be had. */
static block *take_blocks(size_t count)
{
    block *taken = space_take(count);

    if (taken == NULL) {
        collect_everything();
        taken = space_take(count);
    }
    return taken;
}

static block *take_block_for(uint32_t size_class)
{
    block *taken = heap.partial[size_class] == NULL ? take_blocks(1) : NULL;

    if (taken != NULL) {
        taken->size_class = (uint8_t)size_class;
        taken->cell_size = (uint16_t)cell_size_of(size_class);
        taken->reciprocal = UINT32_MAX / taken->cell_size + 1;
        taken->kind = BLOCK_CELLS;
    } else if (heap.partial[size_class] != NULL) {
        taken = heap.partial[size_class];
        heap.partial[size_class] = taken->next;
    }
    return taken;
}

static bool is_used_up(const block *source)
{
    return source == NULL || source->young_to + source->cell_size > BLOCK_SIZE;
}

static bool refill(heap_mutator *mutator, uint32_t size_class)
{
    heap_thread *thread = mutator->owner;
    block **source = &thread->blocks[size_class];

    if (is_used_up(*source) || heap.young_size >= heap.nursery_size) {
        heap_lock();
        if (*source != NULL && is_used_up(*source)) {
            block_release(*source);
            *source = NULL;
        }
        collect_as_due(0);
        if (*source == NULL) {
            block *taken = take_block_for(size_class);

            *source = taken;
            if (taken != NULL) {
                taken->is_current = true;
            }
        }
        heap_unlock();
    }
    if (*source == NULL) {
        return false;
    }
    begin_busy(thread);
    list_batch(thread, *source, list_for(mutator, size_class));
    end_busy(thread);
    return true;
}

static void *allocate_cell(heap_mutator *mutator, size_t size, const heap_layout *layout)
{
    const uint32_t size_class = class_for(size);
    void **list = list_for(mutator, size_class);

    while (*list == NULL) {
        if (!refill(mutator, size_class)) {
            return NULL;
        }
    }

    void **cell = *list;
    *list = *cell;
    *(const heap_layout **)cell = layout;
    atomic_signal_fence(memory_order_seq_cst);
    return cell;
}

/* Until the object has its layout, steps leave it alone. */
static block *take_large(heap_thread *thread, size_t size, size_t count)
{
    heap_lock();
    collect_as_due(size);

    block *first = take_blocks(count);
    for (size_t i = 1; first != NULL && i < count; i++) {
        first[i].kind = BLOCK_LARGE_REST;
        first[i].span = (uint32_t)i;
    }
    if (first != NULL) {
        first->kind = BLOCK_LARGE;
        first->span = (uint32_t)count;
        first->large_size = size;
        first->young_to = 1;
        *(void **)block_memory(first) = NULL;
        block_release(first);
        count_handed(thread, size);
    }
    heap_unlock();
    return first;
}

static void *allocate_large(heap_mutator *mutator, size_t size, const heap_layout *layout)
{
    const size_t count = size <= heap.size ? (size + BLOCK_SIZE - 1) >> BLOCK_SHIFT : 0;
    const block *first = count != 0 ? take_large(mutator->owner, size, count) : NULL;

    if (first == NULL) {
        return NULL;
    }

    uint8_t *object = block_memory(first);
    for (size_t i = 0; i < count; i++) {
        const size_t from = MAX_OF(i << BLOCK_SHIFT, sizeof(void *));

        if (first[i].is_dirty) {
            memset(object + from, 0, MIN_OF((i + 1) << BLOCK_SHIFT, size) - from);
        }
    }
    begin_busy(mutator->owner);
    *(const heap_layout **)object = layout;
    if (size > LARGEST_YOUNG_WITH_REFERENCES && layout_has_references(layout)) {
        write_mark(object, heap.black);
    }
    end_busy(mutator->owner);
    return object;
}

void *heap_allocate(heap_mutator *mutator, size_t size, const heap_layout *layout)
{
    assert(mutator->running_size != 0 && size != 0);
    return size <= LARGEST_CELL ? allocate_cell(mutator, size, layout)
                                : allocate_large(mutator, size, layout);
}

/* No other object shares a mark with the address of raw memory's contents: see needs_marking. */
static size_t raw_word_count(size_t size)
{
    return (MAX_OF(size, (size_t)SMALLEST_CELL) - 1) / sizeof(void *) + 1;
}

bool heap_has_raw_cell(const heap_mutator *mutator, size_t size)
{
    return size <= HEAP_SMALL_LIMIT - HEAP_RAW_OFFSET &&
           mutator->free_lists[class_for(HEAP_RAW_OFFSET +
                                         raw_word_count(size) * sizeof(void *))] != NULL;
}

void *heap_allocate_raw(heap_mutator *mutator, const heap_owner *owner, size_t size,
                        bool has_references)
{
    const heap_layout *layouts = owner != NULL ? owner->raw_layouts : ownerless_layouts;
    const size_t word_count = raw_word_count(size);
    uint8_t *memory = word_count <= INT32_MAX && size < heap.size
                          ? heap_allocate(mutator, HEAP_RAW_OFFSET + word_count * sizeof(void *),
                                          &layouts[has_references])
                          : NULL;

    if (memory == NULL) {
        return NULL;
    }
    *(int32_t *)(memory + sizeof(void *)) = (int32_t)word_count;
    atomic_signal_fence(memory_order_seq_cst);
    return memory + HEAP_RAW_OFFSET;
}

void heap_add_owner(heap_owner *owner)
{
    for (size_t i = 0; i < COUNT_OF(ownerless_layouts); i++) {
        owner->raw_layouts[i] = ownerless_layouts[i];
        owner->raw_layouts[i].owner = owner;
    }
    heap_lock();
    owner->next = heap.owners;
    heap.owners = owner;
    heap_unlock();
}
