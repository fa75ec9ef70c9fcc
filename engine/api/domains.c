/* <clrkit/clrkit.h>: domains, threads and loading. */
#include <clrkit/clrkit.h>
#include <stdlib.h>

#include "driver/driver.h"
#include "loader/image.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"

enum {
    KNOWN_FLAGS = CLR_DOMAIN_INTERPRET | CLR_DOMAIN_UNTRUSTED | CLR_DOMAIN_NO_NATIVE_IMAGES,
};

clr_status clr_domain_create(uint32_t flags, const char *corlib_path, clr_domain **out,
                             clr_error *error)
{
    const domain_options options = {.corlib_path = corlib_path,
                                    .should_interpret = (flags & CLR_DOMAIN_INTERPRET) != 0,
                                    .is_untrusted = (flags & CLR_DOMAIN_UNTRUSTED) != 0,
                                    .ignores_native_images =
                                        (flags & CLR_DOMAIN_NO_NATIVE_IMAGES) != 0,
                                    .is_interruptible = true};

    *out = NULL;
    if ((flags & ~(uint32_t)KNOWN_FLAGS) != 0) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "0x%x holds a flag that this engine does not know",
                        flags);
    }
    return domain_create(&options, out, error);
}

clr_status clr_domain_unload(clr_domain *domain, int32_t milliseconds, clr_error *error)
{
    return domain_unload(domain->id, milliseconds, error);
}

void clr_domain_interrupt(clr_domain *domain)
{
    domain_interrupt(domain);
}

clr_status clr_domain_add_internal_calls(clr_domain *domain, const clr_icall_table *table,
                                         clr_error *error)
{
    return domain_add_internal_calls(domain, table, error);
}

clr_status clr_domain_add_native_image(clr_domain *domain, const clr_native_image *image,
                                       clr_error *error)
{
    return domain_add_native_image(domain, image, error);
}

clr_status clr_domain_add_search_folder(clr_domain *domain, const char *folder, clr_error *error)
{
    return domain_add_folder(domain, folder, error);
}

void clr_domain_limit_memory(clr_domain *domain, size_t size)
{
    domain->memory_limit = size;
}

void clr_domain_on_unhandled(clr_domain *domain, void (*report)(void *context, const char *text),
                             void *context)
{
    domain->options.on_unhandled = report;
    domain->options.context = context;
}

void clr_domain_trace(clr_domain *domain, uint32_t topics,
                      void (*report)(void *context, const char *text), void *context)
{
    domain->options.trace_topics =
        report != NULL ? topics & (TRACE_LOAD | TRACE_JIT | TRACE_ICALL | TRACE_NGEN) : 0;
    domain->options.trace = report;
    domain->options.trace_context = context;
}

void clr_domain_on_import(clr_domain *domain,
                          void *(*find)(void *context, const char *dll, const char *name),
                          void *context)
{
    domain->options.find_dll_function = find;
    domain->options.dll_function_context = context;
}

clr_status clr_enter(clr_domain *domain, clr_thread **out, clr_error *error)
{
    clr_thread *thread = NULL;

    *out = NULL;
    TRY(thread_for_caller(&thread, error));

    domain_scope *scope = malloc(sizeof *scope);
    TRY(allocated(scope != NULL, error));
    if (!domain_enter_for_host(thread, domain, scope)) {
        free(scope);
        return clr_fail(error, CLR_BAD_ARGUMENT, "the domain is being unloaded");
    }
    heap_forget_registers(&thread->mutator);
    *out = thread;
    return CLR_OK;
}

void clr_leave(clr_thread *thread)
{
    domain_scope *scope = thread->scope;
    const thread_parking parking = scope->parking;

    heap_unpark(&thread->mutator);
    exception_barrier_leave(thread, NULL);
    domain_leave_running(thread);
    free(scope);

    /* The host's variables go on keeping their objects alive. */
    if (parking.heap.was_parked) {
        heap_park_here(&thread->mutator, (uintptr_t)__builtin_dwarf_cfa());
    }
    thread_repark(thread, parking);
}

clr_status clr_load_file(clr_thread *thread, const char *path, clr_assembly **out, clr_error *error)
{
    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);

    const clr_status status = loader_load_file(thread->domain, path, out, error);
    domain_unlock(thread->domain);
    return status;
}

clr_status clr_load_memory(clr_thread *thread, const char *name, const void *bytes, size_t size,
                           clr_assembly **out, clr_error *error)
{
    TRY(thread_resume(thread, error));
    domain_lock(thread->domain);

    const clr_status status =
        loader_load_bytes(thread->domain, name, span_of(bytes, size), out, error);
    domain_unlock(thread->domain);
    return status;
}
