#include "runtime/roots.h"

#include "runtime/allocation.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/finalizer.h"

enum {
    ROOT_ALIGNMENT = 8, /* Also the room for the link to the previous chunk. */
    ROOT_CHUNK_SIZE = 2048 - HEAP_RAW_OFFSET - ROOT_ALIGNMENT,
};

/* All that a step reads of a domain. */
typedef struct domain_roots {
    domain_token *token;
    uint8_t *newest_chunk;
} domain_roots;

clr_status domain_start_heap(clr_domain *domain, clr_error *error)
{
    clr_thread *thread = thread_current();

    domain->roots = heap_allocate_roots(sizeof *domain->roots);
    TRY(allocated(domain->roots != NULL, error));
    domain->heap.wake = finalizer_wake;
    heap_add_owner(&domain->heap);
    domain->known_survivors = heap_get_statistics(NULL).survived_size;
    domain->token = domain->roots->token =
        heap_allocate_raw(&thread->mutator, NULL, sizeof *domain->token, false);
    TRY(allocated(domain->token != NULL, error));
    domain->token->domain = domain;
    return CLR_OK;
}

void domain_end_heap(clr_domain *domain)
{
    if (domain->token != NULL) {
        domain->token->domain = NULL;
    }
    if (domain->roots != NULL) {
        heap_free_roots(domain->roots);
        heap_remove_owner(&domain->heap);
    }
}

static bool add_chunk(clr_thread *thread, clr_domain *domain, size_t size)
{
    uint8_t *chunk =
        heap_allocate_raw(&thread->mutator, &domain->heap, ROOT_ALIGNMENT + size, true);

    if (chunk != NULL) {
        store_reference(thread, chunk, domain->roots->newest_chunk);
        domain->roots->newest_chunk = chunk;
        domain->charge += size;
        domain->free_roots = chunk + ROOT_ALIGNMENT;
        domain->free_root_size = size;
    }
    return chunk != NULL;
}

clr_status domain_allocate_roots(clr_domain *domain, size_t size, void **out, clr_error *error)
{
    assert(domain_is_locked());
    size = (size_t)align_up(size, ROOT_ALIGNMENT);
    if (size > domain->free_root_size) {
        clr_thread *thread = NULL;

        TRY(thread_for_caller(&thread, error));

        const thread_parking parking = thread_unpark(thread);
        const bool is_added = add_chunk(thread, domain, MAX_OF(size, (size_t)ROOT_CHUNK_SIZE));
        thread_repark(thread, parking);
        TRY(allocated(is_added, error));
    }
    *out = domain->free_roots;
    domain->free_roots += size;
    domain->free_root_size -= size;
    return CLR_OK;
}

clr_status domain_keep(clr_thread *thread, void *object, void **out, clr_error *error)
{
    void *root = NULL;

    TRY(domain_allocate_roots(thread->domain, sizeof object, &root, error));
    store_reference(thread, root, object);
    if (out != NULL) {
        *out = root;
    }
    return CLR_OK;
}

clr_status domain_new_lasting(clr_domain *domain, const char *name_space, const char *name,
                              void **out, clr_error *error)
{
    cli_type *type = NULL;
    runtime_class *class = NULL;
    clr_thread *thread = NULL;
    void *root = NULL;

    TRY(type_find_core(&domain->types, name_space, name, &type, error));
    TRY(class_load(type, &class, error));
    TRY(domain_allocate_roots(domain, sizeof(void *), &root, error));
    TRY(thread_for_caller(&thread, error));

    const thread_parking parking = thread_unpark(thread);
    *out = heap_allocate(&thread->mutator, class->size, &class->layout);
    store_reference(thread, root, *out);
    thread_repark(thread, parking);
    domain->charge += class->size;
    return allocated(*out != NULL, error);
}
