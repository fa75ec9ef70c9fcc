/* A strong handle lies in memory that the collector scans, and a weak one in memory that it does
 * not. A domain's handles are on a list, which its lock guards. */
#include "runtime/handles.h"

#include <stdlib.h>

#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

struct clr_handle {
    void *object;
    clr_domain *domain;
    clr_handle *next;
    clr_handle **link; /* What points to this one. */
    handle_kind kind;
};

static bool is_weak(handle_kind kind)
{
    return kind < HANDLE_STRONG;
}

clr_handle *handle_new(clr_thread *thread, handle_kind kind, clr_object *object)
{
    clr_domain *domain = thread->domain;
    clr_handle *handle =
        is_weak(kind) ? malloc(sizeof *handle) : heap_allocate_roots(sizeof *handle);

    if (handle == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
        return NULL;
    }
    domain_lock(domain);
    *handle = (clr_handle){
        .domain = domain, .next = domain->handles, .link = &domain->handles, .kind = kind};
    if (handle->next != NULL) {
        handle->next->link = &handle->next;
    }
    domain->handles = handle;
    domain_unlock(domain);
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
    return is_weak(handle->kind) ? heap_weak_get(&handle->object) : handle->object;
}

bool handle_set(clr_thread *thread, clr_handle *handle, clr_object *object)
{
    if (!is_weak(handle->kind)) {
        handle->object = object;
    } else if (!heap_weak_set(&handle->object, object, handle->kind != HANDLE_WEAK)) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
        return false;
    }
    return true;
}

void handle_free(clr_handle *handle)
{
    domain_lock(handle->domain);
    *handle->link = handle->next;
    if (handle->next != NULL) {
        handle->next->link = handle->link;
    }
    domain_unlock(handle->domain);
    if (is_weak(handle->kind)) {
        heap_weak_set(&handle->object, NULL, handle->kind != HANDLE_WEAK);
        free(handle);
    } else {
        heap_free_roots(handle);
    }
}

void handle_free_all(clr_domain *domain)
{
    clr_handle *next = domain->handles;

    while (next != NULL) {
        clr_handle *handle = next;

        next = handle->next;
        handle_free(handle);
    }
}
