/* Describes the JIT's frames as an .eh_frame section does (Linux Standard Base Core, 10.6). */
#include "jit/unwind.h"

#include "jit/code_heap.h"
#include "runtime/domain.h"

/* DWARF 5, 6.4.2. */
enum {
    CFA_ADVANCE = 0x04,
    CFA_DEFINE = 0x0C,
    CFA_SAVED_AT = 0x80,
    CFA_RESTORE = 0xC0,
    MINUS_ONE_WORD = 0x80 - sizeof(void *), /* As a signed LEB128. */
    WORD_SIZE = sizeof(void *),
};

static void put_leb128(buffer *output, uint32_t value)
{
    for (; value >= 0x80; value >>= 7) {
        buffer_put_u8(output, (uint8_t)(value | 0x80));
    }
    buffer_put_u8(output, (uint8_t)value);
}

static void put_frame_top(buffer *output, machine_register base, uint32_t distance)
{
    buffer_put_u8(output, CFA_DEFINE);
    buffer_put_u8(output, jit_host.dwarf_numbers[base]);
    put_leb128(output, distance);
}

static void put_saved(buffer *output, uint8_t column, uint32_t distance_below_top)
{
    buffer_put_u8(output, CFA_SAVED_AT | column);
    put_leb128(output, distance_below_top / WORD_SIZE);
}

static void put_advance(buffer *output, uint32_t distance)
{
    buffer_put_u8(output, CFA_ADVANCE);
    buffer_put_u32(output, distance);
}

static void end_entry(buffer *output, size_t start)
{
    buffer_align(output, WORD_SIZE);
    buffer_patch_u32(output, start, (uint32_t)(output->size - start - sizeof(uint32_t)));
}

/* The common entry holds the state just after a call. */
static void put_common_entry(buffer *output)
{
    const uint8_t header[] = {1, '\0', 1, MINUS_ONE_WORD, jit_host.return_address_column};

    buffer_put_u64(output, 0);
    buffer_put(output, header, sizeof header);
    put_frame_top(output, jit_host.stack_pointer, jit_host.return_address_size);
    put_saved(output, jit_host.return_address_column, WORD_SIZE);
    end_entry(output, 0);
}

static void put_region(buffer *output, uintptr_t heap_start, const code_region *region)
{
    const size_t start = output->size;
    uint32_t depth = region->popped_size + jit_host.return_address_size;

    buffer_put_u32(output, 0);
    buffer_put_u32(output, (uint32_t)output->size); /* The distance back to the common entry. */
    buffer_put_u64(output, heap_start + region->start);
    buffer_put_u64(output, region->end - region->start);
    put_advance(output, region->body - region->start);
    put_saved(output, jit_host.return_address_column, depth);
    for (machine_register number = 0; number < REGISTER_LIMIT; number++) {
        if ((region->pushed >> number & 1) != 0) {
            depth += WORD_SIZE;
            put_saved(output, jit_host.dwarf_numbers[number], depth);
        }
    }
    put_frame_top(output,
                  region->uses_frame_pointer ? jit_host.frame_pointer : jit_host.stack_pointer,
                  depth + region->frame_size);
    put_advance(output, region->tail - region->body);
    put_frame_top(output, jit_host.stack_pointer, jit_host.return_address_size);
    for (machine_register number = 0; number < REGISTER_LIMIT; number++) {
        if ((region->pushed >> number & 1) != 0) {
            buffer_put_u8(output, CFA_RESTORE | jit_host.dwarf_numbers[number]);
        }
    }
    end_entry(output, start);
}

static unwind_table *describe_regions(const jit *heap, size_t first)
{
    arena *memory = &heap->domain->types.memory;
    unwind_table *table = ARENA_NEW(memory, unwind_table);
    buffer output = buffer_create(memory);

    put_common_entry(&output);
    for (size_t i = first; i < heap->unwind.regions.count; i++) {
        put_region(&output, (uintptr_t)heap->pages.executable, &heap->unwind.regions.items[i]);
    }
    buffer_put_u32(&output, 0);
    if (table == NULL || output.failed) {
        return NULL;
    }
    table->eh_frame = output.bytes;
    return table;
}

/* The unwinder tries its tables one by one. So a new batch takes in each earlier one that is no
 * larger, which keeps their number logarithmic. With no memory, a walk ends early. */
void jit_describe_frames(clr_domain *domain)
{
    unwind_index *index = domain->jit != NULL ? &domain->jit->unwind : NULL;

    if (index == NULL || index->described_count == index->regions.count) {
        return;
    }

    size_t kept = index->batches.count;
    size_t first = index->described_count;
    while (kept != 0 &&
           first - index->batches.items[kept - 1].first <= index->regions.count - first) {
        first = index->batches.items[--kept].first;
    }

    unwind_table *table = describe_regions(domain->jit, first);
    if (table == NULL || !VECTOR_RESERVE(&domain->types.memory, &index->batches, 1)) {
        return;
    }
    platform_add_unwind_table(table);
    while (index->batches.count > kept) {
        platform_remove_unwind_table(index->batches.items[--index->batches.count].table);
    }
    index->batches.items[index->batches.count++] = (unwind_batch){table, first};
    index->described_count = index->regions.count;
}

void unwind_index_release(unwind_index *index)
{
    while (index->batches.count != 0) {
        platform_remove_unwind_table(index->batches.items[--index->batches.count].table);
    }
}

const runtime_method *jit_method_at(clr_domain *domain, const machine_frame *frame)
{
    const jit *heap = domain->jit;
    const uintptr_t offset = heap != NULL ? frame->position - (uintptr_t)heap->pages.executable : 0;

    if (heap == NULL || offset >= heap->size) {
        return NULL;
    }

    size_t low = 0;
    size_t high = heap->unwind.regions.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;

        *(heap->unwind.regions.items[middle].start <= offset ? &low : &high) = middle;
    }
    return heap->unwind.regions.items[low].method;
}
