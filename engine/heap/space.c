/* The heap's range of addresses, and which of its blocks are free. The lowest free ones are used
 * first, so that the same few serve young objects again and again, and the highest fall idle. */
#include "heap/state.h"

enum {
    SMALLEST_HEAP = 1 << 20,
    COMMIT_BLOCKS = 256,       /* How many the usable part of the range grows by. */
    TABLE_ALIGNMENT = 1 << 16, /* No system has larger pages. */
    WORD_BITS = 64,
    TRIM_SEARCH_LIMIT = 4096, /* Blocks, in a call that has a limit. */
};

heap_state heap = {.lock = PLATFORM_MUTEX_INIT};

static struct {
    uint64_t *free_bits; /* A bit for each free block below the frontier. */
    size_t lowest_word;  /* No word before it has one. */
    size_t committed_count;
    size_t trim_cursor;
    bool is_hosts; /* The memory is the host's, so it is neither committed nor given back. */
} space;

static size_t tables_size(size_t count, size_t alignment)
{
    return (size_t)(align_up(count * MARKS_PER_BLOCK, alignment) +
                    align_up(count * sizeof(block), alignment) +
                    align_up((count / WORD_BITS + 1) * sizeof(uint64_t), alignment));
}

#ifdef __SANITIZE_THREAD__
void AnnotateBenignRaceSized(const char *file, int line, const void *start, size_t size,
                             const char *why);
#endif

static void lay_out(uint8_t *memory, size_t count, size_t alignment)
{
    heap.marks = memory;
    heap.blocks = (block *)(heap.marks + align_up(count * MARKS_PER_BLOCK, alignment));
    space.free_bits =
        (uint64_t *)((uint8_t *)heap.blocks + align_up(count * sizeof(block), alignment));
    heap.base = memory + tables_size(count, alignment);
    heap.size = count << BLOCK_SHIFT;
    heap.limit = heap.limit != 0 ? MIN_OF(heap.limit, heap.size) : heap.size;
#ifdef __SANITIZE_THREAD__
    AnnotateBenignRaceSized(__FILE__, __LINE__, heap.base, heap.size, "managed code may race");
#endif
}

bool heap_use_memory(void *memory, size_t size)
{
    const size_t alignment = 64;
    uint8_t *start = (uint8_t *)(uintptr_t)align_up((uintptr_t)memory, alignment);

    heap_lock();

    const bool is_taken = heap.base == NULL && memory != NULL && size >= SMALLEST_HEAP;
    if (is_taken) {
        const size_t count =
            (size - 8 * alignment) / (BLOCK_SIZE + MARKS_PER_BLOCK + sizeof(block) + 1);

        memset(start, 0, tables_size(count, alignment));
        lay_out(start, count, alignment);
        space.is_hosts = true;
        space.committed_count = count;
    }
    heap_unlock();
    return is_taken;
}

void heap_set_limit(size_t size)
{
    heap_lock();
    heap.limit = heap.base != NULL ? MIN_OF(size, heap.size) : size;
    heap_unlock();
}

bool space_start(void)
{
    for (size_t count = platform_reservable_size() >> BLOCK_SHIFT;
         heap.base == NULL && count >= COMMIT_BLOCKS; count /= 2) {
        uint8_t *memory =
            platform_reserve(tables_size(count, TABLE_ALIGNMENT) + (count << BLOCK_SHIFT));

        if (memory != NULL) {
            lay_out(memory, count, TABLE_ALIGNMENT);
        }
    }
    return heap.base != NULL;
}

/* Makes the first count blocks usable, with their parts of the tables. */
static bool commit(size_t count)
{
    if (count <= space.committed_count) {
        return true;
    }
    count = MIN_OF((size_t)align_up(count, COMMIT_BLOCKS), heap.size >> BLOCK_SHIFT);
    if (!platform_protect(heap.marks, count * MARKS_PER_BLOCK, PAGES_WRITE) ||
        !platform_protect(heap.blocks, count * sizeof(block), PAGES_WRITE) ||
        !platform_protect(space.free_bits, (count / WORD_BITS + 1) * sizeof(uint64_t),
                          PAGES_WRITE) ||
        !platform_protect(heap.base, count << BLOCK_SHIFT, PAGES_WRITE)) {
        return false;
    }
    space.committed_count = count;
    return true;
}

/* Returns the index of the first run of that many free blocks. It may go past the frontier. */
static size_t find_run(size_t count)
{
    const size_t word_count = (heap.frontier + WORD_BITS - 1) / WORD_BITS;
    size_t start = 0;
    size_t length = 0;

    while (space.lowest_word < word_count && space.free_bits[space.lowest_word] == 0) {
        space.lowest_word++;
    }
    for (size_t word = space.lowest_word; word < word_count; word++) {
        for (uint64_t bits = space.free_bits[word]; bits != 0; bits &= bits - 1) {
            const size_t index = word * WORD_BITS + (size_t)__builtin_ctzll(bits);

            if (index != start + length) {
                start = index;
                length = 0;
            }
            if (++length == count) {
                return start;
            }
        }
    }
    return start + length == heap.frontier ? start : heap.frontier;
}

block *space_take(size_t count)
{
    const size_t most = heap.limit >> BLOCK_SHIFT;

    if (count > most - MIN_OF(most, heap.used_count)) {
        return NULL;
    }

    const size_t start = find_run(count);
    if (count > (heap.size >> BLOCK_SHIFT) - start || !commit(start + count)) {
        return NULL;
    }
    for (size_t i = start; i < start + count; i++) {
        const bool was_used = i < heap.frontier;
        const bool is_dirty = was_used ? heap.blocks[i].is_dirty : space.is_hosts;

        assert(heap.blocks[i].kind == BLOCK_FREE);
        space.free_bits[i / WORD_BITS] &= ~(UINT64_C(1) << i % WORD_BITS);
        heap.dirty_free_count -= was_used && is_dirty;
        heap.blocks[i] = (block){.is_dirty = is_dirty, .swept_in = heap.cycle};
    }
    __atomic_store_n(&heap.frontier, MAX_OF(heap.frontier, start + count), __ATOMIC_RELEASE);
    heap.used_count += count;
    return &heap.blocks[start];
}

void space_give_back(block *first, size_t count)
{
    const size_t start = (size_t)(first - heap.blocks);

    for (size_t i = start; i < start + count; i++) {
        heap.blocks[i] = (block){.kind = BLOCK_FREE, .is_dirty = true};
        space.free_bits[i / WORD_BITS] |= UINT64_C(1) << i % WORD_BITS;
    }
    space.lowest_word = MIN_OF(space.lowest_word, start / WORD_BITS);
    heap.dirty_free_count += count;
    heap.used_count -= count;
}

static bool is_dirty_and_free(size_t index)
{
    return heap.blocks[index].kind == BLOCK_FREE && heap.blocks[index].is_dirty;
}

/* A block that shares a page with one in use keeps its memory, and so stays dirty. */
static void discard(size_t start, size_t end)
{
    const size_t group = MAX_OF((size_t)platform_page_bytes() >> BLOCK_SHIFT, (size_t)1);

    start = (size_t)align_up(start, group);
    end -= end % group;
    if (start >= end ||
        !platform_discard(block_memory(&heap.blocks[start]), (end - start) << BLOCK_SHIFT)) {
        return;
    }
    platform_discard(heap.marks + start * MARKS_PER_BLOCK, (end - start) * MARKS_PER_BLOCK);
    for (size_t i = start; i < end; i++) {
        heap.blocks[i].is_dirty = false;
    }
    heap.dirty_free_count -= end - start;
}

void space_trim(size_t kept_size, size_t most_size)
{
    const size_t kept = kept_size >> BLOCK_SHIFT;
    size_t allowed = most_size >> BLOCK_SHIFT;
    size_t searched = 0;

    if (space.trim_cursor == 0 || most_size == SIZE_MAX) {
        space.trim_cursor = heap.frontier;
    }
    while (!space.is_hosts && heap.dirty_free_count > kept && allowed != 0 &&
           space.trim_cursor != 0 && (most_size == SIZE_MAX || searched++ < TRIM_SEARCH_LIMIT)) {
        const size_t end = space.trim_cursor;
        const size_t longest = MIN_OF(MIN_OF(allowed, heap.dirty_free_count - kept), end);
        size_t length = 0;

        while (length < longest && is_dirty_and_free(end - length - 1)) {
            length++;
        }
        if (length != 0) {
            discard(end - length, end);
        }
        allowed -= length;
        space.trim_cursor -= MAX_OF(length, (size_t)1);
    }
    if (heap.dirty_free_count <= kept) {
        space.trim_cursor = 0;
    }
}

uint8_t *find_cell(uintptr_t address)
{
    const size_t offset = address - (uintptr_t)heap.base;

    if (offset >> BLOCK_SHIFT >= __atomic_load_n(&heap.frontier, __ATOMIC_ACQUIRE)) {
        return NULL;
    }

    const block *holder = &heap.blocks[offset >> BLOCK_SHIFT];
    if (holder->kind == BLOCK_CELLS) {
        const size_t start = (size_t)((uint64_t)(offset % BLOCK_SIZE) * holder->reciprocal >> 32) *
                             holder->cell_size;

        return start + holder->cell_size <= BLOCK_SIZE ? block_memory(holder) + start : NULL;
    }
    return holder->kind == BLOCK_FREE
               ? NULL
               : block_memory(holder->kind == BLOCK_LARGE ? holder : holder - holder->span);
}

static bool holds_object(const block *holder, const uint8_t *cell)
{
    const uint8_t colour = *mark_of(cell) & HEAP_COLOURS;
    const size_t offset = (size_t)(cell - heap.base) % BLOCK_SIZE;

    if (colour != 0) {
        return colour == heap.black || heap.tracers[GENERATION_OLD].phase <= PHASE_REVIVE;
    }
    return offset >= holder->young_from && offset < holder->young_to && has_layout(cell);
}

uint8_t *find_object(uintptr_t address)
{
    uint8_t *cell = find_cell(address);

    return cell != NULL && holds_object(block_of(cell), cell) ? cell : NULL;
}

void block_visit(const block *holder, object_visitor visit, void *context)
{
    uint8_t *start = block_memory(holder);

    if (holder->kind == BLOCK_LARGE && holds_object(holder, start)) {
        visit(start, holder->large_size, context);
    }
    for (size_t offset = 0; holder->kind == BLOCK_CELLS && offset + holder->cell_size <= BLOCK_SIZE;
         offset += holder->cell_size) {
        if (holds_object(holder, start + offset)) {
            visit(start + offset, holder->cell_size, context);
        }
    }
}
