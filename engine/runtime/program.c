#include "runtime/program.h"

#include "runtime/allocation.h"
#include "runtime/domain_scopes.h"
#include "runtime/ending.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "types/describe.h"
#include "types/member.h"
#include "types/resolve.h"

/* II.15.4.1.2. */
static bool suits_entry_point(const cli_method *method)
{
    const cli_signature *form = method->signature;
    const element_type result = form->result->storage;
    const cli_type *parameter = form->fixed_count == 1 ? form->parameters.items[0] : NULL;

    return method_is_static(method) && method->arguments.count == 0 && !method->parent->is_open &&
           (result == ELEMENT_VOID || result == ELEMENT_I4 || result == ELEMENT_U4) &&
           (form->fixed_count == 0 || (parameter != NULL && parameter->kind == ELEMENT_SZARRAY &&
                                       parameter->element->kind == ELEMENT_STRING));
}

/* A File token says that the entry point is in another module of the assembly. */
static clr_status find_entry_module(cli_module **module, clr_error *error)
{
    const md_token token = (*module)->file->cli.entry_point;

    return token_table(token) != TABLE_FILE
               ? CLR_OK
               : type_system_find_module(*module, md_name((*module)->md, token), module, error);
}

clr_status program_find_entry(cli_module *module, cli_method **out, clr_error *error)
{
    const char *path = module->file->path;

    if (md_row_count(module->md, TABLE_ASSEMBLY) == 0) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "%s: it is a module with no assembly, so it cannot run\n"
                        "  fix: link it with clrlink",
                        path);
    }
    TRY(find_entry_module(&module, error));

    const cli_header *header = &module->file->cli;
    if ((header->flags & CLI_NATIVE_ENTRY_POINT) != 0 ||
        token_table(header->entry_point) != TABLE_METHOD_DEF ||
        !md_has_row(module->md, header->entry_point)) {
        return clr_fail(error, CLR_BAD_INPUT, "%s: it has no managed entry point", path);
    }
    TRY(resolve_method(module, header->entry_point, NULL, out, error));
    TRY(method_load_signature(*out, error));
    if (!suits_entry_point(*out)) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "%s: its entry point, %s, must be static, take nothing or a string[], "
                        "and return void or an int",
                        path, method_description(*out));
    }
    return CLR_OK;
}

int32_t program_call_entry(clr_thread *thread, cli_method *entry, clr_array *arguments)
{
    runtime_method *body = method_for(thread, entry, ROLE_BODY);
    const int32_t result =
        body != NULL ? (int32_t)method_call(thread, body, arguments, NULL, NULL) : 0;

    return entry->signature->result->storage != ELEMENT_VOID ? result : thread->domain->exit_code;
}

clr_array *program_make_arguments(clr_thread *thread, const char *const *arguments, int32_t count)
{
    clr_array *array =
        array_new_of(thread, type_simple(&thread->domain->types, ELEMENT_STRING), count);

    for (int32_t i = 0; thread->exception == NULL && i < count; i++) {
        store_reference(thread, (clr_string **)array_elements(array) + i,
                        string_from_text(thread, arguments[i]));
    }
    return array;
}

static void call_lifetime(clr_thread *thread, const char *name, clr_object *argument)
{
    runtime_method *method = method_in_core(thread, "System", "Lifetime", name, -1);

    if (method != NULL) {
        method_call(thread, method, argument, NULL, NULL);
    }
}

bool program_report_unhandled(clr_thread *thread)
{
    const domain_options *options = &thread->domain->options;
    clr_object *exception = exception_barrier_leave(thread, thread->handlers);

    if (exception == NULL || thread->scope->is_interrupted) {
        return exception != NULL;
    }
    if (!thread_is_ending(thread)) {
        handler_record *outer = exception_barrier_enter(thread);

        call_lifetime(thread, "OnUnhandled", exception);
        exception_barrier_leave(thread, outer);
    }

    /* A handler may have begun an ending too, as may the exception's ToString. */
    const char *text = exception_is_ending(thread, exception) ? ending_describe(thread)
                       : options->on_unhandled != NULL ? exception_describe(thread, exception)
                                                       : NULL;
    const bool is_ending = thread_is_ending(thread);
    if (is_ending) {
        domain_end_host_calls(thread);
    }
    if (options->on_unhandled != NULL) {
        options->on_unhandled(options->context, text);
    }
    if (is_ending) {
        ending_finish(thread);
    }
    return true;
}

clr_status program_run(clr_thread *thread, cli_module *module, const char *const *arguments,
                       int32_t argument_count, int32_t *exit_code, clr_error *error)
{
    clr_domain *domain = thread->domain;
    cli_method *entry = NULL;

    domain_lock(domain);

    const clr_status status = program_find_entry(module, &entry, error);
    domain_unlock(domain);
    TRY(status);
    domain->entry_module = module;
    domain->entry_thread = thread;
    domain->arguments = arguments;
    domain->argument_count = argument_count;

    clr_array *strings = entry->signature->fixed_count != 0
                             ? program_make_arguments(thread, arguments, argument_count)
                             : NULL;
    if (thread->exception == NULL) {
        domain->exit_code = program_call_entry(thread, entry, strings);
    }
    if (thread->exception == NULL && domain->needs_shutdown) {
        call_lifetime(thread, "Shutdown", NULL);
    }
    domain->argument_count = 0; /* The caller may free them. */
    *exit_code = domain->exit_code;
    return CLR_OK;
}
