/* Decides when to run a step and how much it does.
 *
 * A step is due when the nursery's worth of bytes has been allocated, which bounds the young
 * objects that it may have to mark. Only survivors make the heap grow, so they decide when a cycle
 * starts. Each step then gives the cycle one slice of work. If the cycle falls behind the
 * survivors, the nursery shrinks, so the steps come more often and none gets longer. */
#include "heap/state.h"

enum {
    LARGEST_NURSERY = 2 << 20,
    HURRIED_NURSERY = 256 << 10, /* The least while a cycle is behind. */
    SMALLEST_NURSERY = 64 << 10, /* The least while it is overdue. */
    SLICE_WORK = 192 << 10,
    SLICE_NANOSECONDS = 400 * 1000,
    LEAST_SLICE_WORK = 256, /* What a slice does whatever the clock says. */

    /* A cycle starts when the survivors since the last one come to a quarter of what that left
     * alive. A small heap is allowed more, since its cycles would otherwise come too often. */
    GROWTH_DIVISOR = 4,
    SMALLEST_ALLOWANCE = 8 << 20,
    GENEROUS_ALLOWANCE = 48 << 20,
    LOW_LATENCY_FACTOR = 4,

    TRIM_PER_STEP = 512 << 10,
    CHECK_DIVISOR = 16, /* A check reads the heap, so it waits for that share of allocation. */
};

typedef struct {
    work_budget slice; /* For the old generation. */
    int64_t duration;  /* If it is not 0, it sets the slice's deadline once the young are done. */
    bool starts_cycle;
    uint64_t young_work;
} step_plan;

static struct {
    size_t live_size;  /* As the latest cycle left it, and likewise the next two. */
    size_t live_count; /* Of blocks. */
    uint64_t expected_work;
    uint64_t cycle_work;
    size_t grown_in_cycle;
    size_t unchecked_size;
    heap_latency latency;
    region_state region;
    heap_statistics totals;
} pace = {.latency = LATENCY_INTERACTIVE};

static bool is_in_cycle(void)
{
    return heap.tracers[GENERATION_OLD].phase != PHASE_IDLE;
}

static size_t room_left(void)
{
    return heap.limit - MIN_OF(heap.limit, heap.used_count << BLOCK_SHIFT);
}

static size_t allowance(void)
{
    const size_t live = pace.live_size;
    const size_t generous = MIN_OF(live, (size_t)GENEROUS_ALLOWANCE) * 2 + SMALLEST_ALLOWANCE;
    const size_t wanted =
        MAX_OF(live / GROWTH_DIVISOR, MIN_OF(generous, (size_t)GENEROUS_ALLOWANCE));
    const size_t room = heap.limit - MIN_OF(heap.limit, pace.live_count << BLOCK_SHIFT);
    const bool puts_off = pace.latency == LATENCY_LOW || pace.latency == LATENCY_SUSTAINED_LOW;

    return MIN_OF(wanted, room / 3 / (puts_off ? LOW_LATENCY_FACTOR : 1)) *
           (puts_off ? LOW_LATENCY_FACTOR : 1);
}

static size_t growth(void)
{
    return heap.old_size - MIN_OF(heap.old_size, pace.live_size) + heap.pressure;
}

/* The cycle should be over by the time that half an allowance more has survived. */
static bool is_behind(void)
{
    const double spent = (double)pace.grown_in_cycle / ((double)allowance() / 2 + 1);

    return is_in_cycle() &&
           (spent > 1 || spent * (double)pace.expected_work > (double)pace.cycle_work);
}

/* Until then, short frames matter more than the memory that hurrying would save. */
static bool is_overdue(void)
{
    return is_in_cycle() && pace.grown_in_cycle > allowance();
}

/* The heap has about doubled during this cycle, or is running out of room. */
static bool is_running_away(void)
{
    return is_overdue() &&
           pace.grown_in_cycle > MIN_OF(pace.live_size + allowance() * 4, room_left());
}

static void size_nursery(void)
{
    const size_t smallest = is_overdue() ? SMALLEST_NURSERY : HURRIED_NURSERY;
    const size_t largest = MIN_OF((size_t)LARGEST_NURSERY, heap.limit / 8);
    const size_t size = is_behind() ? heap.nursery_size / 2 : heap.nursery_size * 2;

    heap.nursery_size = heap.stress_interval != 0 ? heap.stress_interval
                        : is_in_cycle()           ? MIN_OF(MAX_OF(size, smallest), largest)
                                                  : largest;
}

static void begin_cycle(void)
{
    /* Until a cycle has shown otherwise, the heap is taken to be a third references. */
    const double density = pace.live_size != 0 ? (double)pace.cycle_work / (double)pace.live_size
                                               : 1.0 / (3 * sizeof(void *));

    pace.expected_work = (uint64_t)(density * (double)heap.old_size);
    pace.cycle_work = 0;
    pace.grown_in_cycle = 0;
    heap.pressure = 0;
    heap.black ^= HEAP_COLOURS;
    heap.tracers[GENERATION_OLD].phase = PHASE_MARK;
    finalizers_begin_cycle();
}

#ifndef NDEBUG
static bool passes_occasional_check(size_t allocated)
{
    pace.unchecked_size += allocated;
    if (heap.stress_interval == 0 || pace.unchecked_size < heap.old_size / CHECK_DIVISOR) {
        return true;
    }
    pace.unchecked_size = 0;
    return heap_is_closed(HEAP_COLOURS);
}
#endif

static void collect_young(work_budget *work)
{
    tracer *young = &heap.tracers[GENERATION_YOUNG];
    const size_t allocated = atomic_exchange(&heap.young_size, 0);
    const size_t old_size = heap.old_size;

    young->phase = PHASE_MARK;
    roots_mark(work);
    logs_mark(work);
    exposed_mark(work);
    trace_advance(GENERATION_YOUNG, work);
    assert(young->phase == PHASE_SWEEP && passes_occasional_check(allocated));
    sweep_young(work);
    young->phase = PHASE_IDLE;
    pace.totals.allocated_size += allocated;
    pace.grown_in_cycle += heap.old_size - MIN_OF(heap.old_size, old_size);
}

static void continue_cycle(work_budget *work)
{
    tracer *old = &heap.tracers[GENERATION_OLD];

    if (old->phase != PHASE_SWEEP) {
        trace_advance(GENERATION_OLD, work);
        if (old->phase == PHASE_SWEEP) {
            sweep_begin();
        }
    }
    if (old->phase == PHASE_SWEEP && sweep_old(work)) {
        old->phase = PHASE_IDLE;
        pace.live_size = heap.old_size;
        pace.live_count = heap.used_count;
        pace.totals.cycle_count++;
    }
    pace.cycle_work += work->done;
}

static work_budget unbounded(void)
{
    return (work_budget){
        .limit = UINT64_MAX, .next_look = UINT64_MAX, .deadline = PLATFORM_NO_DEADLINE};
}

static void do_step(void *context)
{
    step_plan *plan = context;
    work_budget young = unbounded();

    if (plan->starts_cycle && !is_in_cycle()) {
        begin_cycle();
    }
    collect_young(&young);
    plan->young_work = young.done;
    if (is_in_cycle()) {
        if (plan->duration != 0) {
            plan->slice.deadline = platform_clock() + plan->duration;
        }
        continue_cycle(&plan->slice);
    }
}

static void note_pause(int64_t start)
{
    const int64_t pause = platform_clock() - start;

    pace.totals.total_pause += pause;
    pace.totals.longest_pause = MAX_OF(pace.totals.longest_pause, pause);
    pace.totals.step_count++;
    pace.region = pace.region == REGION_OPEN ? REGION_COLLECTED : pace.region;
    size_nursery();
    owners_wake();
}

static void trim_a_little(void)
{
    space_trim(allowance() + allowance() / 2 + LARGEST_NURSERY, TRIM_PER_STEP);
}

/* Returns the work that it did. */
static uint64_t run_step(step_plan plan)
{
    const int64_t start = platform_clock();

    with_threads_stopped(do_step, &plan);
    trim_a_little();
    note_pause(start);
    return plan.young_work + plan.slice.done;
}

static work_budget slice_of(uint64_t limit, int64_t deadline)
{
    return (work_budget){.limit = limit, .next_look = LEAST_SLICE_WORK, .deadline = deadline};
}

void collect_one_step(void)
{
    const bool is_stressed = heap.stress_interval != 0;
    step_plan plan = {.slice = unbounded(), .starts_cycle = is_stressed || growth() >= allowance()};

    if (pace.latency != LATENCY_BATCH) {
        plan.slice = slice_of(is_stressed && !is_behind() ? LEAST_SLICE_WORK : SLICE_WORK,
                              PLATFORM_NO_DEADLINE);
        plan.duration = SLICE_NANOSECONDS;
    }

    const uint64_t work = run_step(plan);
    pace.totals.most_work = MAX_OF(pace.totals.most_work, work);
}

bool collection_is_put_off(void)
{
    return pace.region == REGION_OPEN;
}

void collect_as_due(size_t size)
{
    if (heap.nursery_size == 0) {
        size_nursery();
    }
    if (heap.young_size + size < heap.nursery_size) {
        return;
    }
    pace.region = pace.region == REGION_OPEN ? REGION_OUTGROWN : pace.region;

    /* A program may allocate nothing but large objects, and then those must pay for the cycle. */
    do {
        size -= MIN_OF(size, (size_t)HURRIED_NURSERY);
        collect_one_step();
    } while (size != 0 && is_running_away());
}

/* What a cycle under way has already marked may since have died, and so may what a young weak cell
 * refers to. So that cycle is finished, and a whole one follows. */
static void do_full_collection(void *unused)
{
    step_plan rest = {.slice = unbounded()};
    step_plan whole = {.slice = unbounded(), .starts_cycle = true};

    (void)unused;
    do_step(&rest);
    do_step(&whole);
}

void collect_everything(void)
{
    const int64_t start = platform_clock();

    with_threads_stopped(do_full_collection, NULL);
    note_pause(start);
}

void heap_collect(heap_mutator *mutator)
{
    assert(mutator->running_size != 0);
    (void)mutator;
    heap_scrub_stack();
    heap_lock();
    collect_everything();
    space_trim((size_t)2 * LARGEST_NURSERY, SIZE_MAX);
    heap_unlock();
}

void heap_collect_young(heap_mutator *mutator)
{
    assert(mutator->running_size != 0);
    (void)mutator;
    heap_scrub_stack();
    heap_lock();
    collect_one_step();
    heap_unlock();
}

bool heap_collect_for(heap_mutator *mutator, int64_t nanoseconds)
{
    const int64_t deadline = platform_clock() + nanoseconds;

    assert(mutator->running_size != 0);
    (void)mutator;
    heap_lock();

    /* A cycle starts early here, so that the host's own time is enough for it. */
    const bool starts_cycle = growth() >= allowance() / 2;
    if (!collection_is_put_off() && nanoseconds > 0 &&
        (is_in_cycle() || starts_cycle || heap.young_size >= heap.nursery_size / 4)) {
        run_step(
            (step_plan){.slice = slice_of(UINT64_MAX, deadline), .starts_cycle = starts_cycle});
    } else if (nanoseconds > 0) {
        trim_a_little();
    }

    const bool is_unfinished = is_in_cycle();
    heap_unlock();
    return is_unfinished;
}

void heap_add_pressure(heap_mutator *mutator, size_t size)
{
    assert(mutator->running_size != 0);
    (void)mutator;
    heap_lock();
    size = MIN_OF(size, allowance());
    heap.pressure += size;
    pace.grown_in_cycle += size;
    if (!collection_is_put_off() && (is_in_cycle() ? is_behind() : growth() >= allowance())) {
        collect_one_step();
    }
    heap_unlock();
}

void heap_remove_pressure(size_t size)
{
    heap_lock();
    size = MIN_OF(MIN_OF(size, allowance()), heap.pressure);
    heap.pressure -= size;
    pace.grown_in_cycle -= MIN_OF(size, pace.grown_in_cycle);
    heap_unlock();
}

void heap_set_stress(size_t interval)
{
    heap_lock();
    heap.stress_interval = interval;
    heap.nursery_size = interval;
    heap_unlock();
}

heap_latency heap_get_latency(void)
{
    heap_lock();

    const heap_latency latency = collection_is_put_off() ? LATENCY_NO_COLLECTION : pace.latency;
    heap_unlock();
    return latency;
}

void heap_set_latency(heap_latency latency)
{
    assert(latency != LATENCY_NO_COLLECTION);
    heap_lock();
    pace.latency = latency;
    heap_unlock();
}

static bool has_room_for(size_t size)
{
    return size <= room_left() / 2; /* A block may be left half empty. */
}

bool heap_begin_region(heap_mutator *mutator, size_t size, bool may_collect)
{
    /* A batch of cells counts as allocated before it is. */
    const size_t slack = (size_t)CLASS_COUNT * LARGEST_CELL;

    assert(mutator->running_size != 0);
    (void)mutator;
    heap_lock();
    if (may_collect && !has_room_for(size)) {
        collect_everything();
    }

    const bool has_begun = has_room_for(size);
    if (has_begun) {
        pace.region = REGION_OPEN;
        heap.nursery_size = heap.young_size + size + size / 2 + slack;
    }
    heap_unlock();
    return has_begun;
}

region_state heap_end_region(void)
{
    heap_lock();

    const region_state state = pace.region;
    pace.region = REGION_NONE;
    size_nursery();
    heap_unlock();
    return state;
}

heap_statistics heap_get_statistics(const heap_mutator *mutator)
{
    const size_t unused = mutator != NULL ? unused_size(mutator) : 0;

    heap_lock();

    heap_statistics statistics = pace.totals;
    const size_t young = heap.young_size;

    /* Cells that were listed before the latest step are not part of the young size. */
    const size_t listed = mutator != NULL ? mutator->owner->listed_size : 0;
    statistics.used_size = heap.old_size + young - MIN_OF(young, MIN_OF(listed, unused));
    statistics.survived_size = heap.old_size + heap.freed_size + young;
    statistics.live_size = pace.live_size;
    statistics.resident_size = (uint64_t)(heap.used_count + heap.dirty_free_count) << BLOCK_SHIFT;
    statistics.allocated_size += young;
    statistics.allocated_size -= unused;
    heap_unlock();
    return statistics;
}

bool heap_is_young(const void *object)
{
    return is_in_heap((uintptr_t)object) && (read_mark(object) & HEAP_COLOURS) == 0;
}
