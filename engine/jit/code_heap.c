#include "jit/code_heap.h"

#include "runtime/domain.h"

enum {
    REACH = INT32_MAX - (1 << 28), /* Leaves room for the offset of a field. */
};

static uintptr_t reserve(jit *heap, size_t size, size_t alignment, uint8_t **writable)
{
    const size_t start = (size_t)align_up(heap->size, alignment);

    if (start > heap->pages.size || size > heap->pages.size - start) {
        return 0;
    }
    heap->size = start + size;
    *writable = heap->pages.writable + start;
    return (uintptr_t)heap->pages.executable + start;
}

uintptr_t code_heap_add_data(jit *heap, const void *bytes, size_t size)
{
    uint8_t *writable = NULL;
    const uintptr_t address = reserve(heap, size, size, &writable);

    if (address != 0) {
        memcpy(writable, bytes, size);
    }
    return address;
}

uintptr_t code_heap_add_code(jit *heap, assembler *as)
{
    uint8_t *writable = NULL;
    const uintptr_t address =
        as->code.failed ? 0 : reserve(heap, x64_lay_out(as), CODE_ALIGNMENT, &writable);

    if (address != 0) {
        x64_link(as, writable, address);
    }
    return address;
}

bool code_heap_add_region(jit *heap, uintptr_t address, code_region region)
{
    const uint32_t offset = (uint32_t)(address - (uintptr_t)heap->pages.executable);

    region.start += offset;
    region.body += offset;
    region.tail += offset;
    region.end += offset;
    return VECTOR_PUSH(&heap->domain->types.memory, &heap->unwind.regions, region);
}

void jit_at_fork(clr_domain *domain, fork_stage stage)
{
    jit *heap = domain->jit;

    if (heap == NULL) {
        return;
    }
    if (stage == FORK_BEFORE) {
        heap->forked_pages = platform_copy_code(&heap->pages, heap->size);
    } else if (stage == FORK_IN_PARENT) {
        platform_unmap(heap->forked_pages, heap->pages.size);
    } else {
        platform_adopt_code(&heap->pages, heap->forked_pages);
    }
}

bool code_heap_reaches(const jit *heap, uintptr_t address)
{
    const uintptr_t start = (uintptr_t)heap->pages.executable;

    return address >= start ? address - start < REACH : start + heap->pages.size - address < REACH;
}
