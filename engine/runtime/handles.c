/* A handle lies among its domain's roots. Free ones are on a list, which the domain's lock guards.
 */
#include "runtime/handles.h"

#include "runtime/allocation.h"
#include "runtime/budget.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/roots.h"

struct clr_handle {
    void *object; /* For a weak handle, a weak_cell or NULL. */
    clr_domain *domain;
    union {
        handle_kind kind;
        clr_handle *next_free;
    };
};

static bool is_weak(handle_kind kind)
{
    return kind < HANDLE_STRONG;
}

static clr_status take_handle(clr_domain *domain, void **out, clr_error *error)
{
    if (domain->free_handles == NULL) {
        return domain_allocate_roots(domain, sizeof(clr_handle), out, error);
    }
    *out = domain->free_handles;
    domain->free_handles = domain->free_handles->next_free;
    return CLR_OK;
}

clr_handle *handle_new(clr_thread *thread, handle_kind kind, clr_object *object)
{
    void *memory = NULL;
    clr_error error;

    if (!budget_charge(thread, 0)) {
        return NULL;
    }
    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, take_handle(thread->domain, &memory, &error), &error)) {
        return NULL;
    }

    clr_handle *handle = memory;
    *handle = (clr_handle){.domain = thread->domain, .next_free = NULL};
    handle->kind = kind;
    if (!handle_set(thread, handle, object)) {
        handle_free(handle);
        return NULL;
    }
    return handle;
}

handle_kind handle_kind_of(const clr_handle *handle)
{
    return handle->kind;
}

clr_object *handle_get(const clr_handle *handle)
{
    void *object = handle->object;

    return is_weak(handle->kind) && object != NULL ? heap_weak_get(object, NULL) : object;
}

bool handle_set(clr_thread *thread, clr_handle *handle, clr_object *object)
{
    void *held = is_weak(handle->kind) && object != NULL
                     ? (void *)weak_cell_new(thread, object, NULL, handle->kind != HANDLE_WEAK)
                     : object;

    if (held == NULL && object != NULL) {
        return false;
    }
    store_reference(thread, &handle->object, held);
    return true;
}

/* The link needs no barrier, since every root is alive anyway. */
void handle_free(clr_handle *handle)
{
    clr_domain *domain = handle->domain;

    heap_publish(&handle->object, NULL);
    domain_lock(domain);
    handle->next_free = domain->free_handles;
    domain->free_handles = handle;
    domain_unlock(domain);
}
