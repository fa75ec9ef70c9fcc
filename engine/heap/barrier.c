/* What becomes of the stores that the barrier logs, and of those that no barrier sees.
 *
 * A full log is first thinned out, with no lock, to the slots in old objects that now hold
 * something young or white. Those join a set that the next step treats as roots. The set is
 * bounded, since filling it causes a step. */
#include <stdlib.h>

#include "heap/state.h"

enum {
    REMEMBERED_LIMIT = 4096,
    RECENT_COUNT = 1024,
    COPY_PIECE = 128 * sizeof(void *), /* In bytes. Its slots must fit in a log. */
};

static struct {
    void **slots;
    size_t count;
    size_t capacity;
    uint32_t recent[RECENT_COUNT]; /* Where a slot with that hash was put last. */
    bool has_lost_slots;           /* For want of memory. The next step reads every old object. */
    object_node *exposed;
    bool has_lost_exposure; /* Likewise, and so does every later one. */
} remembered;

static uintptr_t read_slot(const void *slot)
{
    return __atomic_load_n((const uintptr_t *)slot, __ATOMIC_RELAXED);
}

/* A word in raw memory may be the address of other raw memory, which lies past its header. The mark
 * at that address is always empty, which errs on the safe side. */
static bool needs_marking(uintptr_t word)
{
    return word - (uintptr_t)heap.base < __atomic_load_n(&heap.frontier, __ATOMIC_ACQUIRE)
                                             << BLOCK_SHIFT &&
           (read_mark((void *)word) & heap.black) == 0;
}

static bool is_in_old_object(const void *slot)
{
    const uint8_t *holder = find_cell((uintptr_t)slot);

    return holder != NULL && (read_mark(holder) & HEAP_COLOURS) != 0;
}

static bool make_room(void)
{
    const size_t capacity = MAX_OF(remembered.capacity * 2, (size_t)LOG_SIZE);
    void **slots = realloc(remembered.slots, capacity * sizeof *slots);

    if (slots != NULL) {
        remembered.slots = slots;
        remembered.capacity = capacity;
    }
    return slots != NULL;
}

static void remember(void *slot)
{
    uint32_t *place = &remembered.recent[(uintptr_t)slot / sizeof(void *) % RECENT_COUNT];

    if (*place < remembered.count && remembered.slots[*place] == slot) {
        return;
    }
    if (remembered.count == remembered.capacity && !make_room()) {
        remembered.has_lost_slots = true;
        return;
    }
    *place = (uint32_t)remembered.count;
    remembered.slots[remembered.count++] = slot;
}

void log_keep(heap_thread *thread)
{
    for (size_t i = 0; i < LOG_SIZE; i++) {
        if (thread->log[i] != NULL && is_in_old_object(thread->log[i])) {
            remember(thread->log[i]);
        }
        thread->log[i] = NULL;
    }
}

/* Returns how many entries are left. A loop often stores in the same few slots. */
static size_t thin_log(heap_thread *thread)
{
    const void *previous[2] = {NULL, NULL};
    size_t kept = 0;

    for (size_t i = 0; i < LOG_SIZE; i++) {
        void *slot = thread->log[i];

        thread->log[i] = NULL;
        if (slot != previous[0] && slot != previous[1] && is_in_heap((uintptr_t)slot)) {
            previous[1] = previous[0];
            previous[0] = slot;
            if (needs_marking(read_slot(slot)) && is_in_old_object(slot)) {
                thread->log[kept++] = slot;
            }
        }
    }
    return kept;
}

void heap_flush_log(heap_mutator *mutator)
{
    heap_thread *thread = mutator->owner;

    assert(mutator->running_size != 0);
    begin_busy(thread);

    size_t kept = thin_log(thread);
    end_busy(thread);
    if (kept > LOG_SIZE / 8) {
        heap_lock();
        log_keep(thread);
        if (remembered.count >= REMEMBERED_LIMIT && !collection_is_put_off()) {
            collect_one_step();
        }
        heap_unlock();
        kept = 0;
    }
    mutator->log_next = thread->log + kept;
}

static void copy_piece(heap_mutator *mutator, uint8_t *target, const uint8_t *source, size_t size)
{
    if ((size_t)(mutator->log_end - mutator->log_next) < size / sizeof(void *)) {
        heap_flush_log(mutator);
    }
    begin_busy(mutator->owner);
    memmove(target, source, size);
    if (is_in_old_object(target)) {
        for (uint8_t *slot = target; slot < target + size; slot += sizeof(void *)) {
            if (needs_marking(read_slot(slot))) {
                *mutator->log_next++ = slot;
            }
        }
    }
    end_busy(mutator->owner);
}

/* The C library moves a small aligned piece in whole words, and no step sees one half done. */
void heap_copy_references(heap_mutator *mutator, void *target, const void *source, size_t size)
{
    const bool goes_down = (uintptr_t)target - (uintptr_t)source < size;

    assert(size % sizeof(void *) == 0);
    atomic_thread_fence(memory_order_release);
    for (size_t done = 0; done < size; done += COPY_PIECE) {
        const size_t piece = MIN_OF(size - done, (size_t)COPY_PIECE);
        const size_t offset = goes_down ? size - done - piece : done;

        copy_piece(mutator, (uint8_t *)target + offset, (const uint8_t *)source + offset, piece);
    }
}

void heap_clear_references(heap_mutator *mutator, void *target, size_t size)
{
    for (size_t done = 0; done < size; done += COPY_PIECE) {
        begin_busy(mutator->owner);
        memset((uint8_t *)target + done, 0, MIN_OF(size - done, (size_t)COPY_PIECE));
        end_busy(mutator->owner);
    }
}

static void mark_if_young(const void *target)
{
    if (is_unreached(GENERATION_YOUNG, target)) {
        mark_object(target);
    }
}

/* A white object may be dead, and must not keep white ones alive. If it is reached after all, it is
 * scanned then. */
static void rescan(uint8_t *object, size_t size, void *context)
{
    work_budget *work = context;
    const uint8_t colour = *mark_of(object) & HEAP_COLOURS;

    (void)size;
    work->done++;
    if (colour != 0) {
        work->done +=
            object_visit_references(object, colour == heap.black ? mark_object : mark_if_young);
    }
}

static void mark_slot(const void *slot, work_budget *work)
{
    if (slot != NULL && is_in_old_object(slot)) {
        mark_words(slot, 1, work);
    }
}

void logs_mark(work_budget *work)
{
    for (heap_thread *thread = heap.threads; thread != NULL; thread = thread->next) {
        for (size_t i = 0; thread->has_run && i < LOG_SIZE; i++) {
            mark_slot(thread->log[i], work);
            thread->log[i] = NULL;
        }
    }
    for (size_t i = 0; i < remembered.count; i++) {
        mark_slot(remembered.slots[i], work);
    }
    remembered.count = 0;
    for (size_t i = 0; remembered.has_lost_slots && i < heap.frontier; i++) {
        block_visit(&heap.blocks[i], rescan, work);
    }
    remembered.has_lost_slots = remembered.has_lost_exposure;
}

void heap_expose(const void *address)
{
    uint8_t *object = heap.base != NULL ? find_cell((uintptr_t)address) : NULL;

    if (object == NULL || (read_mark(object) & MARK_EXPOSED) != 0 || !has_layout(object) ||
        !layout_has_references(layout_of(object))) {
        return;
    }

    object_node *node = malloc(sizeof *node);
    heap_lock();
    if (node == NULL) {
        remembered.has_lost_slots = remembered.has_lost_exposure = true;
    } else if ((*mark_of(object) & MARK_EXPOSED) == 0) {
        *node = (object_node){object, remembered.exposed};
        remembered.exposed = node;
        node = NULL;
        write_mark(object, *mark_of(object) | MARK_EXPOSED);
    }
    heap_unlock();
    free(node);
}

void exposed_mark(work_budget *work)
{
    for (const object_node *node = remembered.exposed; node != NULL; node = node->next) {
        rescan(node->object, 0, work);
    }
}

void exposed_drop_dead(generation age)
{
    for (object_node **link = &remembered.exposed; *link != NULL;) {
        object_node *node = *link;

        if (is_unreached(age, node->object)) {
            *mark_of(node->object) &= (uint8_t)~MARK_EXPOSED;
            *link = node->next;
            node->next = heap.spare_nodes;
            heap.spare_nodes = node;
        } else {
            link = &node->next;
        }
    }
}
