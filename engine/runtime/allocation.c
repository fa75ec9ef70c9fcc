#include "runtime/allocation.h"

#include "runtime/budget.h"
#include "runtime/exception.h"

enum {
    REFILL_SIZE = 4096,
};

void *thread_allocate_slowly(clr_thread *thread, size_t size, bool has_references)
{
    if (!budget_charge(thread, MAX_OF(size, size <= HEAP_SMALL_LIMIT ? (size_t)REFILL_SIZE : 0))) {
        return NULL;
    }

    void *memory = heap_refill_and_take(&thread->mutator, size, has_references);
    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}
