/* System.AppDomain. No reference crosses from one domain to another: text is copied, and a method
 * or an exception's type is found again by its image and token. */
#include <stdlib.h>

#include "corlib_icalls.h"
#include "driver/driver.h"
#include "icalls/handles.h"
#include "loader/image.h"
#include "runtime/allocation.h"
#include "runtime/domain_scopes.h"
#include "runtime/ending.h"
#include "runtime/method.h"
#include "runtime/program.h"
#include "types/resolve.h"

enum {
    UNLOAD_TIMEOUT = 10000, /* Milliseconds. */
};

/* What is to be done in the other domain, and what came of it. */
typedef struct {
    const char *path;
    const char **arguments;
    int32_t argument_count;
    const cli_method *callback;

    int32_t exit_code;
    bool has_thrown;
    const char *type_name; /* This and the next are in collected memory. */
    const char *message;
} errand;

static void run_program(clr_thread *thread, errand *task)
{
    cli_module *module = NULL;
    cli_method *entry = NULL;
    clr_error error;

    domain_lock(thread->domain);

    clr_status status = loader_load_file(thread->domain, task->path, &module, &error);
    if (status == CLR_OK) {
        status = program_find_entry(module, &entry, &error);
    }
    if (!unlock_or_throw(thread, status, &error)) {
        return;
    }
    thread->domain->entry_module = module;

    clr_array *arguments = program_make_arguments(thread, task->arguments, task->argument_count);
    if (thread->exception == NULL) {
        task->exit_code = program_call_entry(thread, entry, arguments);
    }
}

static void run_callback(clr_thread *thread, const cli_method *callback)
{
    cli_module *module = NULL;
    cli_method *method = NULL;
    clr_error error;

    domain_lock(thread->domain);

    clr_status status = loader_load_image(thread->domain, loader_image_of(callback->parent->module),
                                          &module, &error);
    if (status == CLR_OK) {
        status = resolve_method(module, callback->token, NULL, &method, &error);
    }
    if (unlock_or_throw(thread, status, &error)) {
        method_invoke(thread, method, NULL, NULL);
    }
}

static void note_exception(clr_thread *thread, errand *task)
{
    clr_object *exception = exception_barrier_leave(thread, NULL);
    runtime_method *describe = method_in_core(thread, "System", "AppDomain", "Describe", 2);

    task->has_thrown = true;
    for (uintptr_t wants_message = 0; describe != NULL && wants_message < 2; wants_message++) {
        const clr_string *text =
            (clr_string *)method_call(thread, describe, exception, (void *)wants_message, NULL);

        *(wants_message != 0 ? &task->message : &task->type_name) =
            thread->exception == NULL && text != NULL ? string_to_utf8(thread, text, NULL) : NULL;
    }
    exception_barrier_leave(thread, NULL);
}

/* corlib makes the exception again from the two strings; with neither, the domain has gone. */
static int32_t run_errand(clr_thread *thread, int64_t id, errand *task)
{
    ending_state ending = {0};
    domain_scope scope;

    if (domain_enter_by_id(thread, (uint64_t)id, &scope)) {
        if (task->callback != NULL) {
            run_callback(thread, task->callback);
        } else {
            run_program(thread, task);
        }
        if (thread->exception != NULL && !thread_is_ending(thread)) {
            note_exception(thread, task);
        }
        exception_barrier_leave(thread, NULL);
        ending = scope_swap_ending(thread, ending);
        domain_leave(thread);
    } else {
        task->has_thrown = true;
    }
    if (ending.cause.is_set) {
        const char *failure = ending.message != NULL ? ending.message : "";

        ending_raise(thread, ending.cause.status, ending.cause.is_failure ? failure : NULL);
        free(ending.message);
    } else if (task->has_thrown) {
        runtime_method *raise = method_in_core(thread, "System", "AppDomain", "RaiseAgain", 2);
        clr_string *type =
            task->type_name != NULL ? string_from_text(thread, task->type_name) : NULL;
        clr_string *message =
            task->message != NULL ? string_from_text(thread, task->message) : NULL;

        if (thread->exception == NULL) {
            method_call(thread, raise, type, message, NULL);
        }
    }
    return task->exit_code;
}

int64_t internalCall_System_AppDomain_CurrentId(clr_thread *thread)
{
    return (int64_t)thread->domain->id;
}

clr_string *internalCall_System_AppDomain_CurrentName(clr_thread *thread)
{
    const char *name = thread->domain->options.name;

    return name != NULL ? string_from_text(thread, name) : NULL;
}

/* No thread holds two domains' locks at once, so each item is read on its own. Neither list ever
 * loses one. The first table is corlib's. */
static clr_status inherit(clr_domain *domain, clr_domain *parent, clr_error *error)
{
    for (size_t i = 0;; i++) {
        domain_lock(parent);

        const char *folder =
            i < parent->types.folders.count ? parent->types.folders.items[i] : NULL;
        const clr_icall_table *table =
            i + 1 < parent->icalls.count ? parent->icalls.items[i + 1].table : NULL;
        domain_unlock(parent);
        if (folder == NULL && table == NULL) {
            return CLR_OK;
        }
        TRY(folder != NULL ? domain_add_folder(domain, folder, error) : CLR_OK);
        TRY(table != NULL ? domain_add_internal_calls(domain, table, error) : CLR_OK);
    }
}

int64_t internalCall_System_AppDomain_Create_taking_String(clr_thread *thread, clr_string *name)
{
    clr_domain *parent = thread->domain;
    domain_options options = parent->options;
    clr_domain *domain = NULL;
    clr_error error;

    options.name = string_to_utf8(thread, name, NULL);
    options.is_interruptible = true;
    if (options.name == NULL) {
        return 0;
    }

    clr_status status = domain_create(&options, &domain, &error);
    status = status == CLR_OK ? inherit(domain, parent, &error) : status;
    if (status != CLR_OK && domain != NULL) {
        domain_unload(domain->id, 0, NULL);
    }
    domain_lock(parent);
    return unlock_or_throw(thread, status, &error) ? (int64_t)domain->id : 0;
}

int32_t internalCall_System_AppDomain_Execute_taking_Int64_and_String_and_String_array(
    clr_thread *thread, int64_t id, clr_string *path, clr_array *args)
{
    clr_string **strings = array_elements(args);
    errand task = {
        .path = string_to_utf8(thread, path, NULL),
        .arguments = thread_allocate_raw(thread, ((size_t)args->length + 1) * sizeof(char *), true),
        .argument_count = args->length};

    for (int32_t i = 0; thread->exception == NULL && i < args->length; i++) {
        store_reference(thread, &task.arguments[i],
                        strings[i] != NULL ? string_to_utf8(thread, strings[i], NULL) : "");
    }
    return thread->exception == NULL ? run_errand(thread, id, &task) : 0;
}

void internalCall_System_AppDomain_Call_taking_Int64_and_System_CrossAppDomainDelegate(
    clr_thread *thread, int64_t id, clr_object *callback)
{
    const cli_method *method = ((const delegate_object *)callback)->method;

    if (method == NULL || !method_is_static(method) || method->signature->fixed_count != 0 ||
        method->arguments.count != 0 || method->parent->arguments.count != 0) {
        throw_message(thread, FAULT_ARGUMENT,
                      "Only one static method, with no parameters and not generic, can run in "
                      "another domain.");
        return;
    }
    run_errand(thread, id, &(errand){.callback = method});
}

clr_string *internalCall_System_AppDomain_TryUnload_taking_Int64(clr_thread *thread, int64_t id)
{
    clr_error error;

    return domain_unload((uint64_t)id, UNLOAD_TIMEOUT, &error) != CLR_OK
               ? string_from_text(thread, error.message)
               : NULL;
}
