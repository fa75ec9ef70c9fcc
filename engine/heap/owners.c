/* Owners, and their objects' finalisers. */
#include <stdlib.h>

#include "heap/state.h"

enum {
    WORK_PER_NODE = 8,
    BLOCKS_PER_PAUSE = 128, /* Of a walk over the whole heap. */
};

static void push_node(object_node **list, object_node *node)
{
    node->next = *list;
    *list = node;
}

static object_node *pop_node(object_node **list)
{
    object_node *node = *list;

    *list = node->next;
    node->next = NULL;
    return node;
}

static void append(object_queue *queue, object_queue more)
{
    if (more.first != NULL) {
        *(queue->first != NULL ? &queue->last->next : &queue->first) = more.first;
        queue->last = more.last;
    }
}

static void drop(object_node *node)
{
    write_mark(node->object,
               *mark_of(node->object) & ~(uint32_t)(MARK_REGISTERED | MARK_WANTS_FINALIZER));
    push_node(&heap.spare_nodes, node);
}

bool heap_set_finalizer(void *object, bool is_wanted)
{
    heap_lock();

    const uint32_t mark = *mark_of(object);
    const bool needs_node = is_wanted && (mark & MARK_REGISTERED) == 0;
    object_node *node = needs_node ? malloc(sizeof *node) : NULL;
    const trace_phase phase = heap.tracers[GENERATION_OLD].phase;

    /* The program may have had a white object from a weak reference. If this cycle has already
     * taken its list, nothing else would keep the object until the next. */
    if (node != NULL && (mark & HEAP_COLOURS) != 0 && phase > PHASE_MARK) {
        mark_object(object);
    }

    const uint32_t bits = *mark_of(object);
    if (node != NULL) {
        node->object = object;
        push_node(&heap.tracers[(mark & HEAP_COLOURS) == 0 ? GENERATION_YOUNG : GENERATION_OLD]
                       .finalizable,
                  node);
    }
    if (!is_wanted) {
        write_mark(object, bits & ~(uint32_t)MARK_WANTS_FINALIZER);
    } else if (!needs_node || node != NULL) {
        write_mark(object, bits | MARK_REGISTERED | MARK_WANTS_FINALIZER);
    }
    heap_unlock();
    return !needs_node || node != NULL;
}

/* All the dead ones are found before any is marked, since one may refer to another. */
bool finalizers_separate(generation age, work_budget *work)
{
    tracer *trace = &heap.tracers[age];

    while (trace->unseparated != NULL && work_continues(work, WORK_PER_NODE)) {
        object_node *node = pop_node(&trace->unseparated);

        if ((*mark_of(node->object) & MARK_WANTS_FINALIZER) == 0) {
            drop(node);
        } else {
            push_node(is_unreached(age, node->object) ? &trace->doomed
                                                      : &heap.tracers[GENERATION_OLD].finalizable,
                      node);
        }
    }
    return trace->unseparated == NULL;
}

/* Marks one object that is, or is about to be, in a queue. Says whether there was one. */
bool finalizers_mark_next(generation age)
{
    tracer *trace = &heap.tracers[age];

    if (trace->doomed != NULL) {
        object_node *node = pop_node(&trace->doomed);
        const heap_layout *layout = layout_of(node->object);

        if (layout->owner == NULL) {
            drop(node);
        } else {
            mark_object(node->object);
            append(&layout->owner->staged[age][layout->is_critical], (object_queue){node, node});
            layout->owner->staged_count[age]++;
        }
        return true;
    }
    for (heap_owner *owner = heap.owners; age == GENERATION_OLD && owner != NULL;
         owner = owner->next) {
        if (owner->unmarked != NULL) {
            mark_object(owner->unmarked->object);
            owner->unmarked = owner->unmarked->next;
            return true;
        }
    }
    return false;
}

void finalizers_publish(generation age)
{
    for (heap_owner *owner = heap.owners; owner != NULL; owner = owner->next) {
        for (size_t is_critical = 0; is_critical < 2; is_critical++) {
            append(&owner->ready, owner->staged[age][is_critical]);
            owner->staged[age][is_critical] = (object_queue){0};
        }
        heap.must_wake_owners |= owner->staged_count[age] != 0;
        owner->ready_count += owner->staged_count[age];
        owner->staged_count[age] = 0;
    }
}

void finalizers_begin_cycle(void)
{
    for (heap_owner *owner = heap.owners; owner != NULL; owner = owner->next) {
        owner->unmarked = owner->ready.first;
    }
}

void owners_wake(void)
{
    for (heap_owner *owner = heap.owners; heap.must_wake_owners && owner != NULL;
         owner = owner->next) {
        if (owner->ready.first != NULL) {
            owner->wake(owner);
        }
    }
    heap.must_wake_owners = false;
    while (heap.spare_nodes != NULL) {
        free(pop_node(&heap.spare_nodes));
    }
}

bool heap_take_finalizable(heap_owner *owner, void **object, uint64_t *count)
{
    heap_lock();

    object_node *node = owner->ready.first;
    if (node != NULL) {
        owner->unmarked = owner->unmarked == node ? node->next : owner->unmarked;
        *object = (*mark_of(node->object) & MARK_WANTS_FINALIZER) != 0 ? node->object : NULL;
        drop(pop_node(&owner->ready.first));
        ++*count;
    }
    heap_unlock();
    return node != NULL;
}

uint64_t heap_finalizable_count(const heap_owner *owner)
{
    heap_lock();

    const uint64_t count = owner->ready_count;
    heap_unlock();
    return count;
}

typedef struct {
    const heap_owner *owner;
    bool should_empty;
    size_t size;
    size_t next_block;
} census;

static void count_object(uint8_t *object, size_t size, void *context)
{
    static const heap_layout empty = {.kind = LAYOUT_FIELDS};
    census *count = context;

    if (layout_of(object)->owner == count->owner) {
        count->size += size;
        if (count->should_empty) {
            *(const heap_layout **)object = &empty;
        }
    }
}

static void count_some_blocks(void *context)
{
    census *count = context;
    const size_t end = MIN_OF(heap.frontier, count->next_block + BLOCKS_PER_PAUSE);

    while (count->next_block < end) {
        block_visit(&heap.blocks[count->next_block++], count_object, count);
    }
}

/* Other owners' threads run between the pieces. */
static size_t take_census(const heap_owner *owner, bool should_empty)
{
    census count = {.owner = owner, .should_empty = should_empty};

    for (bool is_done = false; !is_done;) {
        heap_lock();
        with_threads_stopped(count_some_blocks, &count);
        is_done = count.next_block >= heap.frontier;
        heap_unlock();
    }
    return count.size;
}

size_t heap_measure_owner(const heap_owner *owner)
{
    return take_census(owner, false);
}

void heap_remove_owner(heap_owner *owner)
{
    const size_t size = take_census(owner, true);
    heap_owner **link = &heap.owners;

    heap_lock();
    while (*link != owner) {
        link = &(*link)->next;
    }
    for (generation age = 0; age < GENERATION_COUNT; age++) {
        append(&owner->ready, owner->staged[age][false]);
        append(&owner->ready, owner->staged[age][true]);
    }
    while (owner->ready.first != NULL) {
        drop(pop_node(&owner->ready.first));
    }
    *link = owner->next;
    heap.pressure += size; /* All that is garbage now, so the next cycle is worth starting. */
    heap_unlock();
}
