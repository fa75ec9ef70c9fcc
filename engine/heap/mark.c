/* Marks objects and scans them.
 *
 * Each generation has a gray stack of a fixed size, so marking needs no memory. An object that does
 * not fit gets a bit in its mark, and its block goes on a list. A long array is scanned a piece at
 * a time: the index of the rest goes on the stack, and then its address with the low bit set. */
#include "heap/state.h"

enum {
    PIECE_WORDS = 256,
    CONTINUED = 1,
    CONTINUATION_SIZE = 2,
    WORK_BETWEEN_LOOKS = 2048, /* At the clock. */
    WORK_PER_OVERFLOW = 64,
    ROOTS_BETWEEN_DRAINS = 1024,
};

/* The inner loops work on a copy of these, which the compiler can keep in registers. */
typedef struct {
    uintptr_t base;
    size_t size;
    uint8_t *marks;
    uint8_t black;
    generation age;
    uintptr_t *top; /* Of that generation's stack. */
    const uintptr_t *end;
} marker;

void marking_start(void)
{
    static uintptr_t stacks[GENERATION_COUNT][GRAY_STACK_SIZE + CONTINUATION_SIZE];

    heap.black = 1;
    for (size_t age = 0; age < GENERATION_COUNT; age++) {
        heap.tracers[age].gray = heap.tracers[age].gray_top = stacks[age];
    }
}

bool work_continues(work_budget *work, uint64_t amount)
{
    work->done += amount;
    if (work->done >= work->next_look && work->done < work->limit) {
        work->next_look = work->done + WORK_BETWEEN_LOOKS;
        if (work->deadline != PLATFORM_NO_DEADLINE && platform_clock() >= work->deadline) {
            work->limit = work->done;
        }
    }
    return work->done < work->limit;
}

static __attribute__((noinline)) void overflow(generation age, uintptr_t object)
{
    tracer *trace = &heap.tracers[age];
    block *holder = block_of((void *)object);

    *mark_of((void *)object) |= (uint8_t)(MARK_OVERFLOWED << age);
    if (!holder->has_overflow[age]) {
        holder->has_overflow[age] = true;
        holder->next_overflow[age] = trace->overflowed;
        trace->overflowed = holder;
    }
}

static __attribute__((noinline)) void push(generation age, uintptr_t object)
{
    tracer *trace = &heap.tracers[age];

    if (trace->gray_top < trace->gray + GRAY_STACK_SIZE) {
        *trace->gray_top++ = object;
    } else {
        overflow(age, object);
    }
}

void mark_object(const void *object)
{
    if (is_unreached(GENERATION_OLD, object)) {
        uint8_t *mark = mark_of(object);
        const generation age = (*mark & HEAP_COLOURS) == 0 ? GENERATION_YOUNG : GENERATION_OLD;

        *mark = (uint8_t)((*mark & ~HEAP_COLOURS) | heap.black);
        push(age, (uintptr_t)object);
    }
}

/* The same, for the inner loops. */
static inline __attribute__((always_inline)) void follow(marker *m, uintptr_t object)
{
    const size_t offset = object - m->base;

    if (offset >= m->size || (m->marks[offset >> HEAP_MARK_SHIFT] & m->black) != 0) {
        return;
    }

    uint8_t *mark = &m->marks[offset >> HEAP_MARK_SHIFT];
    const generation age = (*mark & HEAP_COLOURS) == 0 ? GENERATION_YOUNG : GENERATION_OLD;
    *mark = (uint8_t)((*mark & ~HEAP_COLOURS) | m->black);
    if (age != m->age) {
        push(age, object);
    } else if (m->top < m->end) {
        __builtin_prefetch((void *)object);
        *m->top++ = object;
    } else {
        overflow(age, object);
    }
}

/* Returns the number of references. */
static inline __attribute__((always_inline)) size_t follow_map(marker *m, const uintptr_t *words,
                                                               const reference_map *map)
{
    uint64_t bits = map->first;
    size_t count = 0;

    for (uint32_t group = 0;; words += MAP_GROUP_SIZE) {
        for (; bits != 0; bits &= bits - 1, count++) {
            follow(m, words[__builtin_ctzll(bits)]);
        }
        if (group == map->rest_count) {
            return count;
        }
        bits = map->rest[group++];
    }
}

static size_t element_count(const uint8_t *object)
{
    return (size_t) * (const int32_t *)(object + sizeof(void *));
}

/* Scans one piece of an array or of raw words, and returns the work. */
static size_t scan_piece(marker *outer, const uint8_t *object, size_t from)
{
    marker m = *outer;
    const heap_layout *layout = layout_of(object);
    const size_t count = element_count(object);
    const size_t piece = MAX_OF(PIECE_WORDS * sizeof(void *) / layout->element_size, (size_t)1);
    const size_t to = MIN_OF(count, from + piece);
    const uint8_t *element = object + layout->first_element + from * layout->element_size;
    size_t work = to - from;

    if (to < count) {
        *m.top++ = to;
        *m.top++ = (uintptr_t)object | CONTINUED;
    }
    if (layout->kind == LAYOUT_WORDS) {
        for (size_t i = 0; i < to - from; i++) {
            follow(&m, (uintptr_t)find_object(((const uintptr_t *)element)[i]));
        }
    } else if (layout->element_size == sizeof(void *)) {
        for (size_t i = 0; i < to - from; i++) {
            follow(&m, ((const uintptr_t *)element)[i]);
        }
    } else {
        for (size_t i = from; i < to; i++, element += layout->element_size) {
            work += follow_map(&m, (const uintptr_t *)element, &layout->references);
        }
    }
    outer->top = m.top;
    return work;
}

/* Scans until the stack is empty or about that much work is done, and returns the work. */
static size_t scan_some(generation age, size_t quota)
{
    tracer *trace = &heap.tracers[age];
    const uintptr_t *bottom = trace->gray;
    marker m = {(uintptr_t)heap.base, heap.frontier << BLOCK_SHIFT, heap.marks, heap.black, age,
                trace->gray_top,      bottom + GRAY_STACK_SIZE};
    size_t work = 0;

    while (m.top != bottom && work < quota) {
        const uintptr_t entry = *--m.top;
        const size_t from = (entry & CONTINUED) != 0 ? *--m.top : 0;
        uint8_t *object = (uint8_t *)(entry & ~(uintptr_t)CONTINUED);
        const heap_layout *layout = layout_of(object);

        work++;
        if (layout->kind == LAYOUT_FIELDS) {
            work += follow_map(&m, (const uintptr_t *)object, &layout->references);
        } else if (layout->kind != LAYOUT_WEAK) {
            marker copy = m;

            work += scan_piece(&copy, object, from);
            m.top = copy.top;
        } else {
            trace->gray_top = m.top;
            trace_meet_weak_cell(age, (weak_cell *)object);
            m.top = trace->gray_top;
        }
    }
    trace->gray_top = m.top;
    trace->scanned_count += work;
    return work;
}

/* The stack is empty, and so has room for all of a block's objects. */
static void take_overflow(generation age)
{
    tracer *trace = &heap.tracers[age];
    block *holder = trace->overflowed;
    const uint8_t *start = block_memory(holder);
    uint8_t *marks = mark_of(start);
    const uint8_t bit = (uint8_t)(MARK_OVERFLOWED << age);

    trace->overflowed = holder->next_overflow[age];
    holder->has_overflow[age] = false;
    for (size_t i = 0; i < MARKS_PER_BLOCK; i++) {
        if ((marks[i] & bit) != 0) {
            marks[i] &= (uint8_t)~bit;

            /* An object need not start where its mark's bytes do, but it covers the last of them.
             */
            push(age, (uintptr_t)find_cell((uintptr_t)start + ((i + 1) << HEAP_MARK_SHIFT) - 1));
        }
    }
}

bool mark_drain(generation age, work_budget *work)
{
    const tracer *trace = &heap.tracers[age];

    while (trace->gray_top != trace->gray || trace->overflowed != NULL) {
        if (!work_continues(work, 0)) {
            return false;
        }
        if (trace->gray_top == trace->gray) {
            take_overflow(age);
            work->done += WORK_PER_OVERFLOW;
        }
        work->done +=
            scan_some(age, (size_t)MIN_OF(work->limit - MIN_OF(work->limit - 1, work->done),
                                          (uint64_t)WORK_BETWEEN_LOOKS));
    }
    return true;
}

/* A stack has gaps that a sanitizer guards, and a parked thread may be writing to it. */
__attribute__((no_sanitize("address", "thread"))) void mark_words(const uintptr_t *words,
                                                                  size_t count, work_budget *work)
{
    const uintptr_t base = (uintptr_t)heap.base;
    const size_t size = heap.frontier << BLOCK_SHIFT;

    for (size_t i = 0; i < count; i++) {
        const uintptr_t word = ((const volatile uintptr_t *)words)[i];

        if (word - base < size) {
            mark_object(find_object(word));
        }
    }
    work->done += count;
    if (heap.tracers[GENERATION_YOUNG].gray_top - heap.tracers[GENERATION_YOUNG].gray >
        ROOTS_BETWEEN_DRAINS) {
        mark_drain(GENERATION_YOUNG, work);
    }
}

static size_t visit_map(const uintptr_t *words, const reference_map *map,
                        void (*visit)(const void *target))
{
    size_t count = 0;

    for (size_t group = 0; group <= map->rest_count; group++, words += MAP_GROUP_SIZE) {
        for (uint64_t bits = group == 0 ? map->first : map->rest[group - 1]; bits != 0;
             bits &= bits - 1, count++) {
            visit((const void *)words[__builtin_ctzll(bits)]);
        }
    }
    return count;
}

size_t object_visit_references(const uint8_t *object, void (*visit)(const void *target))
{
    const heap_layout *layout = layout_of(object);
    size_t work = 0;

    if (layout->kind == LAYOUT_FIELDS || layout->kind == LAYOUT_WEAK) {
        return visit_map((const uintptr_t *)object, &layout->references, visit);
    }
    for (size_t i = 0; i < element_count(object); i++) {
        const uintptr_t *words =
            (const uintptr_t *)(object + layout->first_element + i * layout->element_size);

        if (layout->kind == LAYOUT_WORDS) {
            visit(find_object(*words));
            work++;
        } else {
            work += visit_map(words, &layout->references, visit);
        }
    }
    return work;
}
