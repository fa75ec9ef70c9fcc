/* Runs an assembly as a program. */
#ifndef RUNTIME_PROGRAM_H
#define RUNTIME_PROGRAM_H

#include "runtime/domain.h"
#include "runtime/thread.h"

/* Gives the method that the module's header names as its entry point. Needs the domain's lock. */
clr_status program_find_entry(cli_module *module, cli_method **out, clr_error *error);

clr_array *program_make_arguments(clr_thread *thread, const char *const *arguments, int32_t count);

/* Calls an entry point with arguments, a string[], and returns its result or the domain's exit
 * code. An exception stays pending. */
int32_t program_call_entry(clr_thread *thread, cli_method *entry, clr_array *arguments);

/* Runs the module's entry point in the thread's domain, waits for its foreground threads and gives
 * its exit code. An exception stays pending. */
clr_status program_run(clr_thread *thread, cli_module *module, const char *const *arguments,
                       int32_t argument_count, int32_t *exit_code, clr_error *error);

/* If an exception is pending, takes it and tells corlib and the domain's on_unhandled. */
bool program_report_unhandled(clr_thread *thread);

#endif
