#include "jit/code_heap.h"

#include "jit/target.h"
#include "runtime/domain.h"

enum {
    CODE_HEAP_SIZE = 256 << 20, /* Of addresses: a page costs nothing until it is used. */
};

static void release_pages(void *heap)
{
    unwind_index_release(&((jit *)heap)->unwind);
    platform_unmap_code(&((jit *)heap)->pages);
}

clr_status code_heap_create(clr_domain *domain, clr_error *error)
{
    jit *heap = ARENA_NEW(&domain->types.memory, jit);

    TRY(allocated(heap != NULL, error));
    heap->domain = domain;
    if (!platform_map_code(CODE_HEAP_SIZE, &heap->pages)) {
        return clr_fail(error, CLR_NO_MEMORY,
                        "the system gives no pages for machine code\n  fix: use the interpreter");
    }
    TRY(allocated(arena_defer(&domain->types.memory, release_pages, heap) &&
                      jit_host.add_stubs(heap),
                  error));
    domain->jit = heap;
    domain->first_call_stub = (machine_code)heap->lazy_stub;
    return CLR_OK;
}

uintptr_t code_heap_reserve(jit *heap, size_t size, uint8_t **writable)
{
    const size_t start = (size_t)align_up(heap->size, CODE_ALIGNMENT);

    assert(domain_is_locked());
    if (start > heap->pages.size || size > heap->pages.size - start) {
        return 0;
    }
    heap->size = start + size;
    heap->domain->code_size = heap->size;
    *writable = heap->pages.writable + start;
    return (uintptr_t)heap->pages.executable + start;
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

void code_heap_at_fork(clr_domain *domain, fork_stage stage)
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

    return address >= start ? address - start < jit_host.reach
                            : start + heap->pages.size - address < jit_host.reach;
}
