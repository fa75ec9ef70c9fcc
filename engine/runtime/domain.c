#include "runtime/domain.h"

#include <stdlib.h>
#include <strings.h>

#include "runtime/allocation.h"
#include "runtime/finalizer.h"
#include "runtime/monitor.h"
#include "runtime/open_files.h"
#include "runtime/roots.h"
#include "types/icall_binding.h"

#ifndef NDEBUG
_Thread_local uint32_t domain_locks_held;
#endif

void domain_trace(const clr_domain *domain, trace_topic topic, const char *format, ...)
{
    static const char labels[][sizeof "[icall] "] = {"[load] ", "[jit] ", "[icall] ",
                                                     "[ngen] ", "",       ""};
    arena scratch = {0};
    va_list arguments;

    if (!domain_traces(domain, topic)) {
        return;
    }
    va_start(arguments, format);

    buffer text = buffer_create(&scratch);
    buffer_put_text(&text, labels[__builtin_ctz(topic)]);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    (topic == TRACE_CODE_MAP ? domain->options.map_code : domain->options.trace)(
        domain->options.trace_context, buffer_text(&text));
    arena_destroy(&scratch);
}

clr_status domain_check_internal_calls(clr_domain *domain, cli_module *module, clr_error *error)
{
    assert(domain_is_locked());
    for (size_t i = 0; i < domain->icalls.count; i++) {
        domain_icalls *offer = &domain->icalls.items[i];

        if (offer->module == NULL && module->assembly == module &&
            strcasecmp(offer->table->assembly, module->name) == 0) {
            TRY(icall_table_check(offer->table, module, error));
            offer->module = module;
        }
    }
    return CLR_OK;
}

clr_status domain_offer_table(clr_domain *domain, const clr_icall_table *table, clr_error *error)
{
    clr_status status = allocated(
        VECTOR_PUSH(&domain->types.memory, &domain->icalls, (domain_icalls){.table = table}),
        error);

    for (size_t i = 0; status == CLR_OK && i < domain->types.modules.count; i++) {
        status = domain_check_internal_calls(domain, domain->types.modules.items[i], error);
        domain->icalls.count -= status != CLR_OK;
    }
    return status;
}

clr_status domain_add_internal_calls(clr_domain *domain, const clr_icall_table *table,
                                     clr_error *error)
{
    domain_lock(domain);

    const clr_status status = domain_offer_table(domain, table, error);
    domain_unlock(domain);
    return status;
}

clr_status domain_add_folder(clr_domain *domain, const char *folder, clr_error *error)
{
    arena *memory = &domain->types.memory;

    domain_lock(domain);
    folder = arena_copy_text(memory, folder);

    const bool is_added = folder != NULL && VECTOR_PUSH(memory, &domain->types.folders, folder);
    domain_unlock(domain);
    return allocated(is_added, error);
}

void domain_destroy(clr_domain *domain)
{
    finalizer_forget_domain(domain);
    open_files_abandon_all(domain);
    monitor_forget_domain(domain);
    domain_end_heap(domain);
    type_system_destroy(&domain->types);
    free(domain);
}
