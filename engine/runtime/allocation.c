#include "runtime/allocation.h"

#include "runtime/budget.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

enum {
    REFILL_SIZE = 4096,
};

static void *checked(clr_thread *thread, void *memory)
{
    if (memory == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return memory;
}

void *thread_allocate_slowly(clr_thread *thread, size_t size, runtime_class *class)
{
    return budget_charge(thread, size <= HEAP_SMALL_LIMIT ? (size_t)REFILL_SIZE : size)
               ? checked(thread, heap_allocate(&thread->mutator, size, &class->layout))
               : NULL;
}

/* This may take a whole batch of cells, which objects then use unseen. It is charged for a small
 * piece at that rate only if it does. */
static size_t raw_charge(const clr_thread *thread, size_t size)
{
    return heap_has_raw_cell(&thread->mutator, size) ? 0 : MAX_OF(size, (size_t)REFILL_SIZE);
}

void *thread_allocate_raw(clr_thread *thread, size_t size, bool has_references)
{
    return budget_charge(thread, raw_charge(thread, size))
               ? checked(thread, heap_allocate_raw(&thread->mutator, &thread->domain->heap, size,
                                                   has_references))
               : NULL;
}

void copy_values(clr_thread *thread, const runtime_class *class, void *target, const void *source,
                 size_t size)
{
    if (class->has_references) {
        heap_copy_references(&thread->mutator, target, source, size);
    } else {
        memmove(target, source, size);
    }
}

static clr_status load_weak_cell_class(clr_domain *domain, clr_error *error)
{
    cli_type *type = NULL;
    runtime_class *class = NULL;

    TRY(type_find_core(&domain->types, "System", "WeakCell", &type, error));
    TRY(class_load(type, &class, error));
    class->layout.kind = LAYOUT_WEAK;
    domain->weak_cell_class = class;
    return CLR_OK;
}

weak_cell *weak_cell_new(clr_thread *thread, clr_object *key, clr_object *value,
                         bool tracks_resurrection)
{
    clr_domain *domain = thread->domain;
    clr_error error;

    if (domain->weak_cell_class == NULL) {
        domain_lock(domain);
        if (!unlock_or_throw(thread, load_weak_cell_class(domain, &error), &error)) {
            return NULL;
        }
    }

    weak_cell *cell = thread_allocate(thread, sizeof *cell, domain->weak_cell_class);
    if (cell != NULL) {
        heap_weak_set(cell, key, value, tracks_resurrection);
    }
    return cell;
}
